:- module(nurikabe_solver,
          [ solution/2,                 % +Puzzle, -Walls
            outlook/2,                  % +Puzzle, -Outlook
            all_solutions/3,            % +Puzzle, -Walls, -Ambiguous
            ambiguous_cells/4           % +Puzzle, +Walls, +Other, -Ambiguous
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(debug), [debug/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../shared/bitset', [cell_of/2, disjoint/2, without/3]).
:- use_module('../shared/inline', [fields/1]).
:- use_module(grid, [around/4]).
:- use_module('solver/placements',
              [ cover_state/2, loosest_island/2, meet_need/3, new_cover/3,
                scarcest_need/2
              ]).
:- use_module('solver/probing',
              [guess/4, likeliest/3, near_changes/3, probe/3]).
:- use_module('solver/propagation',
              [ assume/4, scarce_walls/1, start/2, state_grid/2, state_rooms/2,
                state_unknown/2, state_walls/2
              ]).
:- autoload('solver/learning',
            [learnt_solution/5, new_learner/2, take_as_given/2]).
:- set_prolog_flag(optimise, true).

/** <module> The search for solutions

A puzzle is as puzzle/4 makes it, and a solution is the set of its walls. In
draft(Puzzle) more clues are to come, so that islands may lack one.

When the deductions have stalled, we backtrack over _nodes_ of two kinds:

  - open(State, Agenda): we probe, and guess at a cell;
  - placing(Cover): few placements are left, so we place whole islands.

That is quickest for most puzzles, but learns nothing from a dead end. So each
dead end uses up some _patience_, and when none is left we call in the _learner_
of solver/learning.pl. It costs more to start, and is loaded only then.

No solution may come twice. A _part_ is the whole puzzle, or a branch that we
enter after its sibling has given solutions. The learner takes over just those
parts that have not given any yet, each from its beginning.
*/

:- fields(search(root, lasting(patience), lasting(solutions), lasting(learner),
                 lasting(batch))).

patience(2000).

%   What a dead end at each kind of node costs us in patience.

cost(open(_, _), 700).
cost(placing(_), 1).

%   A small table of placements is quicker than probing, and a larger one than
%   guessing at cells. After each guess a table may well be built in vain, which
%   is worth more of a risk where there are many solutions.

table_effort(before_probing, 600).
table_effort(before_guessing, 1500).
table_effort(few_solutions, 150).
table_effort(many_solutions, 600).

first_batch(32).

%!  solution(+Puzzle, -Walls) is nondet.
%
%   Walls are those of a solution of Puzzle that keeps its marks. Each is
%   given once.

solution(Puzzle, Walls) :-
    start(Puzzle, Start),
    (   state_unknown(Start, 0)
    ->  state_walls(Start, Walls)
    ;   first_node(Start, Root, Node),
        patience(Patience),
        first_batch(Batch),
        part(Node, search(Root, Patience, 0, none, Batch), Walls)
    ).

first_node(Start, Root, Node) :-
    (   placing(before_probing, Start, Node)
    ->  Root = Start
    ;   probe_all(Start, Root),
        (   placing(before_guessing, Root, Node)
        ->  true
        ;   Node = open(Root, 0)
        )
    ).

placing(When, State, placing(Cover)) :-
    table_effort(When, Effort),
    new_cover(State, Effort, Cover).

probe_all(State0, State) :-
    state_unknown(State0, Unknown),
    probe(Unknown, State0, State).

part(Node, Search, Walls) :-
    search_solutions(Search, Before),
    (   explore(Node, Search, Walls)
    ;   search_solutions(Search, Before),
        search_patience(Search, Patience),
        Patience =< 0,
        try_harder(Node, Search, Walls)
    ).

%   Among many solutions, a dead end in a table is mostly due to an earlier
%   guess that the deductions can refute. If not, a new table is smaller.

try_harder(open(State, _), Search, Walls) :-
    learn(State, Search, Walls).
try_harder(placing(Cover), Search, Walls) :-
    cover_state(Cover, State0),
    (   search_solutions(Search, 0)
    ->  learn(State0, Search, Walls)
    ;   probe_all(State0, State),
        renew_patience(Search),
        part(open(State, 0), Search, Walls)
    ).

explore(Node, Search, Walls) :-
    search_patience(Search, Patience),
    Patience > 0,
    search_solutions(Search, Before),
    (   examine(Node, Before, Outcome)
    ->  (   Outcome = solved(Walls)
        ->  count_solution(Search),
            renew_patience(Search)
        ;   child(Outcome, Child)
        *-> (   search_solutions(Search, Before)
            ->  explore(Child, Search, Walls)
            ;   part(Child, Search, Walls)
            )
        ;   dead_end(Node, Search)
        )
    ;   dead_end(Node, Search)
    ).

dead_end(Node, Search) :-
    search_patience(Search, Patience),
    cost(Node, Cost),
    Less is Patience - Cost,
    put_search_patience(Less, Search),
    fail.

count_solution(Search) :-
    search_solutions(Search, Before),
    Solutions is Before + 1,
    put_search_solutions(Solutions, Search).

%   Where there has been a solution, more are likely, so we wait longer.

renew_patience(Search) :-
    patience(First),
    Patience is 4 * First,
    put_search_patience(Patience, Search).

%   examine(+Node, +Solutions, -Outcome) is semidet.
%
%   Outcome is solved(Walls), or else says how to branch. Fails at a dead end.

examine(placing(Cover), _, Outcome) :-
    scarcest_need(Cover, Outcome).
examine(open(State0, Agenda), Solutions, Outcome) :-
    (   Solutions < 2
    ->  Mode = few_solutions
    ;   Mode = many_solutions
    ),
    (   placing(Mode, State0, Node)
    ->  examine(Node, Solutions, Outcome)
    ;   probe(Agenda, State0, State),
        (   state_unknown(State, 0)
        ->  state_walls(State, Walls),
            Outcome = solved(Walls)
        ;   choose(Mode, State, Cell),
            Outcome = guess(Cell, State)
        )
    ).

%   Where there are many solutions, it pays to get to a table soon.

choose(Mode, State, Cell) :-
    (   Mode == many_solutions,
        loosest_island(State, Core)
    ->  Liked = Core
    ;   state_rooms(State, Liked)
    ),
    likeliest(State, Liked, Cell).

child(meet(Need, Cover0), placing(Cover)) :-
    meet_need(Need, Cover0, Cover).
child(guess(Cell, State0), open(State, Agenda)) :-
    guess(Cell, State0, State, Agenda).


                /*******************************
                *          THE LEARNER         *
                *******************************/

%   The learner is slow to list solutions. So if it finds a whole batch in one
%   part, we take the part back, and pass over that batch. Where this happens
%   often we gain little, and so the batches grow. Where walls are scarce,
%   solutions lie far apart, and the learner is best at listing too.

learn(State, Search, Walls) :-
    (   scarce_walls(State)
    ->  learnt(State, Search, Walls)
    ;   learn_batch(State, Search, Walls)
    ).

learn_batch(State, Search, Walls) :-
    search_batch(Search, Batch),
    Found =.. [found, []],              % outlives backtracking
    (   limit(Batch, learnt(State, Search, Walls)),
        arg(1, Found, Earlier),
        nb_setarg(1, Found, [Walls|Earlier])
    ;   arg(1, Found, Given),
        length(Given, Batch),
        Larger is min(1000, 2 * Batch),
        put_search_batch(Larger, Search),
        renew_patience(Search),
        Given = [Guide|_],
        follow(Guide, State, Search, Walls),
        \+ ( member(Old, Given),
             Old =:= Walls
           )
    ).

%   Guess as the solution Guide has it, which meets no dead end.

follow(Guide, State0, Search, Walls) :-
    (   state_unknown(State0, 0)
    ->  Walls = Guide
    ;   choose(many_solutions, State0, Cell),
        Wall is Cell /\ Guide,
        Room is Cell xor Wall,
        (   assume(Wall, Room, State0, State),
            (   placing(many_solutions, State, Node)
            ->  part(Node, Search, Walls)
            ;   follow(Guide, State, Search, Walls)
            )
        ;   assume(Room, Wall, State0, State),
            near_changes(State0, State, Agenda),
            part(open(State, Agenda), Search, Walls)
        )
    ).

%   One learner serves all the parts, so that none starts afresh.

learnt(State, Search, Walls) :-
    search_root(Search, Root),
    (   search_learner(Search, none)
    ->  debug(nurikabe, "out of patience: the learner takes over", []),
        learner(Root, New),
        put_search_learner(New, Search)
    ;   true
    ),
    search_learner(Search, Learner),
    state_unknown(Root, Open),
    state_unknown(State, Unknown),
    Guessed is Open xor Unknown,
    state_walls(State, Known),
    learnt_solution(Learner, Guessed-Known, 0-0, inf, Walls),
    count_solution(Search).

%   A caller's inference limit would leave the learner half loaded, and useless
%   from then on. An engine is not held to that limit.

learner(State, Learner) :-
    Load = predicate_property(new_learner(_, _), defined),
    setup_call_cleanup(engine_create(_, Load, Engine),
                       engine_next(Engine, _),
                       engine_destroy(Engine)),
    new_learner(State, Learner).


                /*******************************
                *QUESTIONS ABOUT ALL SOLUTIONS *
                *******************************/

%!  outlook(+Puzzle, -Outlook) is det.
%
%   Outlook is `solvable` or `hopeless`, or `unsure` if about a second's worth
%   of search cannot tell. The first steps of such a puzzle may yet be easy.

outlook(Puzzle, Outlook) :-
    (   call_with_inference_limit(solution(Puzzle, Walls), 4_000_000, _)
    ->  (   var(Walls)
        ->  Outlook = unsure
        ;   Outlook = solvable
        )
    ;   Outlook = hopeless
    ).

%!  all_solutions(+Puzzle, -Walls, -Ambiguous) is semidet.
%
%   Walls is a solution, and the others differ from it only at Ambiguous.

all_solutions(Puzzle, Walls, Ambiguous) :-
    findall(Found, limit(2, solution(Puzzle, Found)), [Walls|Others]),
    (   Others = [Other]
    ->  ambiguous_cells(Puzzle, Walls, Other, Ambiguous)
    ;   Ambiguous = 0
    ).

%!  ambiguous_cells(+Puzzle, +Walls, +Other, -Ambiguous) is det.
%
%   Ambiguous holds the cells that are a wall in one solution and a room in
%   another. Walls and Other are any two solutions.
%
%   There may be millions more, so we ask about cells instead: is there a
%   solution that differs from ours here? A yes also settles every other cell
%   where the two differ, so we wish for many such. A no makes later questions
%   easier, so we go over the board several times, and put off the questions
%   that prove hard. One learner answers them all, and keeps what it learns.

ambiguous_cells(Puzzle, Walls, Other, Ambiguous) :-
    start(Puzzle, Start),
    probe_all(Start, Root),
    learner(Root, Learner),
    state_grid(Root, Grid),
    state_unknown(Root, Open),
    Different is Walls xor Other,
    findall(Distance-Patience, pass(Distance, Patience), Passes),
    foldl(ask_all(Grid, Learner), Passes, known(Walls, Open, Different),
          known(_, _, Ambiguous)).

%   pass(?Distance, ?Patience)
%
%   Look for a solution that differs only within Distance of the cell, which
%   is much quicker, and give up after Patience conflicts.

pass(5, 50).
pass(anywhere, 300).
pass(10, 1000).
pass(anywhere, inf).

%   In known(Walls, Open, Ambiguous), Walls is the latest solution, and all
%   agree outside Open.

ask_all(Grid, Learner, Pass, Known0, Known) :-
    Known0 = known(_, Open, _),
    findall(Cell, (worth_while(Pass, Open), cell_of(Open, Cell)), Cells),
    foldl(ask(Grid, Learner, Pass), Cells, Known0, Known).

%   To keep near the cell gains nothing unless that leaves out most others.

worth_while(Distance-_, Open) :-
    (   integer(Distance)
    ->  2 * (2*Distance + 1)**2 < popcount(Open)
    ;   true
    ).

ask(Grid, Learner, Distance-Patience, Cell, Known0, Known) :-
    Known0 = known(Walls, Open, Ambiguous0),
    (   disjoint(Cell, Ambiguous0)
    ->  far_cells(Distance, Grid, Cell, Open, Far),
        without(Open, Ambiguous0 \/ Far, Unsettled),
        answer(Learner, (Far \/ Cell)-(Walls xor Cell),
               Unsettled-(Walls xor Unsettled), Patience, Answer)
    ;   Answer = known
    ),
    (   Answer = yes(Other)
    ->  Ambiguous is Ambiguous0 \/ (Walls xor Other),
        Known = known(Other, Open, Ambiguous)
    ;   Answer == no,
        Far == 0
    ->  take_as_given(Cell-Walls, Learner),
        Fewer is Open xor Cell,
        Known = known(Walls, Fewer, Ambiguous0)
    ;   Known = Known0
    ).

far_cells(Distance, Grid, Cell, Open, Far) :-
    (   Distance == anywhere
    ->  Far = 0
    ;   around(Grid, Cell, Distance, Near),
        without(Open, Near, Far)
    ).

%   Answer is yes(Walls), `no` or `later`.

answer(Learner, Given, Wished, Patience, Answer) :-
    catch(findall(yes(Walls),
                  once(learnt_solution(Learner, Given, Wished, Patience,
                                       Walls)),
                  [Answer|_], [no]),
          out_of_patience,
          Answer = later).
