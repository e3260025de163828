:- module(nurikabe_learning,
          [ new_learner/2,              % +State, -Learner
            take_as_given/2,            % +Given, !Learner
            learnt_solution/5           % !Learner, +Given, +Wished, ...
          ]).
:- use_module(library(apply),
              [ foldl/4, foldl/5, include/3, maplist/2, maplist/3, maplist/4,
                partition/4
              ]).
:- use_module(library(lists),
              [ append/3, max_list/2, member/2, reverse/2, selectchk/3,
                sum_list/2
              ]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../shared/bitset', [has_index/2, set_indices/2]).
:- use_module('../../shared/inline', [fields/1]).
:- use_module('../grid',
              [ components/3, grid_cells/2, grid_frame/2, grid_rim/2,
                grid_size/3
              ]).
:- use_module('learning/cells',
              [ add_owner/4, board_walls/2, cell_reactions/3, cells_grid/2,
                disowned/3, new_board/3, new_cells/2, owned/5, room_literal/2,
                wall_literal/2
              ]).
:- use_module('learning/contacts', [contacts/7, new_chains/2, touch/3]).
:- use_module('learning/engine',
              [ conflict/2, imply/3, imply_all/3, new_engine/3, opposite/2,
                propagate/1, schedule/2, search/4
              ]).
:- use_module('learning/guessing', [new_guesser/4]).
:- use_module('learning/large_islands', [large_island/6]).
:- use_module('learning/small_islands', [small_island/5]).
:- use_module(propagation,
              [ finished_rooms/2, state_free/2, state_grid/2, state_rooms/2,
                state_unknown/2, state_walls/2, unfinished_islands/2
              ]).
:- set_prolog_flag(optimise, true).

/** <module> Nurikabe for the search that learns

The deductions of propagation.pl are quick, but do not say why they hold. Here
the puzzle is stated again, as literals whose consequences all have reasons:

    | "cell I is a room"           | learning/cells.pl                    |
    | "cell I belongs to island K" | learning/small_islands.pl, or else   |
    |                              | learning/large_islands.pl            |
    | "island K scores at least N" | the last section of this file        |

learning/engine.pl does the search. A _learner_ is such a model with all that
has been learnt about it, which holds for every later question too.
*/

%!  new_learner(+State, -Learner) is semidet.
%
%   Learner is ready for questions about the solutions that State allows. Fails
%   if it sees at once that there are none.

new_learner(State, learner(Engine, Board)) :-
    state_grid(State, Grid),
    new_cells(Grid, Cells),
    islands(State, Cells, Islands, Target, Ceiling),
    new_board(Grid, Ceiling, Board),
    grid_frame(Grid, Frame),
    First is 2*msb(Frame) + 2,
    foldl(number_traits(Cells), Islands, First, Last),
    functor(Reactions, reactions, Last),
    cell_reactions(Cells, Board, Reactions),
    length(Islands, Count),
    new_chains(Count, Chains),
    grid_rim(Grid, Rim),
    maplist(island_reactions(Cells, Rim, Chains, Reactions), Islands, Scores),
    score_reactions(Target, Scores, Reactions, Balance, Crowded),
    guesser(Crowded, State, Islands, Last, Guesser),
    new_engine(Reactions, Guesser, Engine),
    schedule(Balance, Engine),
    maplist(start_island(Engine), Islands),
    state_facts(State, Cells, Islands, Engine),
    propagate(Engine).

%   On a crowded board the islands go first, and try for high scores. On any
%   other that leaves pools, so we guess walls and let them force the rooms.

guesser(Crowded, State, Islands, Literals, Guesser) :-
    state_unknown(State, Unknown),
    cell_literals(Unknown-Unknown, Walls),
    trait_literals(cell(_), Islands, Owners),
    trait_literals(score(_), Islands, Rising),
    reverse(Rising, Scores),
    (   Crowded == true
    ->  new_guesser(Literals, [Scores, Owners, Walls], fixed, Guesser)
    ;   new_guesser(Literals, [Walls, Owners, Scores], last, Guesser)
    ).

trait_literals(What, Islands, Literals) :-
    findall(Literal,
            ( member(island(_, _, _, Traits, _), Islands),
              member(trait(What, Literal, _, _), Traits)
            ),
            Literals).

%   An island is island(Number, Own, Least, Traits, Start): see large_island/6.
%   In a draft, number 0 stands for all the islands that have no clue yet.

islands(State, Cells, Islands, Target, Ceiling) :-
    state_grid(State, Grid),
    finished_rooms(State, Rooms),
    components(Grid, Rooms, Regions),
    maplist(finished_island, Regions, Finished),
    unfinished_islands(State, Unfinished),
    append(Finished, Unfinished, Known),
    foldl(island(Cells), Known, Clued, 1, _),
    state_free(State, Free),
    maplist(arg(1), Known, Sizes),
    (   Free == 0
    ->  Islands = Clued,
        total_score(Grid, Sizes, Target, Ceiling)
    ;   set_indices(Free, Indices),
        findall(trait(cell(Index), _, none, none), member(Index, Indices),
                Traits),
        append(Clued, [island(0, 0, 0, Traits, none)], Islands),
        total_score(Grid, [?|Sizes], Target, Ceiling)
    ).

finished_island(Cells, known(Size, Cells, Cells, Cells)) :-
    Size is popcount(Cells).

island(Cells, Known, island(Number, Own, Least, Traits, Start), Number, Next) :-
    Known = known(_, _, Own, _),
    cells_grid(Cells, Grid),
    (   small_island(Grid, Known, Least, Traits, Start)
    ->  true
    ;   large_island(Cells, Number, Known, Least, Traits, Start)
    ),
    Next is Number + 1.

number_traits(Cells, island(Number, _, _, Traits, _), First, Next) :-
    foldl(number_trait(Cells, Number), Traits, First, Next).

number_trait(Cells, Island, trait(What, Literal, _, _), Literal, Next) :-
    Next is Literal + 2,
    (   What = cell(Index)
    ->  add_owner(Index, Island, Literal, Cells)
    ;   true
    ).

island_reactions(Cells, Rim, Chains, Reactions,
                 island(Number, _, Least, Traits, _),
                 scores(Number, Least, ScoreTraits)) :-
    partition(about_cell, Traits, CellTraits, ScoreTraits),
    maplist(owner_reactions(Cells, Rim, Chains, Reactions, Number), CellTraits).

about_cell(trait(cell(_), _, _, _)).

owner_reactions(Cells, Rim, Chains, Reactions, Island,
                trait(cell(Index), In, IfIn, IfOut)) :-
    opposite(In, Out),
    (   Island =:= 0
    ->  arg(In, Reactions, nurikabe_learning:free_in(Index, Cells)),
        arg(Out, Reactions, nurikabe_learning:free_out(Index, Cells))
    ;   contacts(Island, Index, In, Cells, Rim, Chains, Contacts),
        arg(In, Reactions,
            nurikabe_learning:in(Island, Index, Cells, Contacts, IfIn)),
        arg(Out, Reactions, nurikabe_learning:out(Index, Cells, IfOut))
    ).

:- public in/7, out/5, free_in/4, free_out/4.

in(Island, Index, Cells, Contacts, Shape, In, Engine) :-
    call(Shape, In, Engine),
    owned(Island, Index, In, Cells, Engine),
    touch(Contacts, In, Engine).

out(Index, Cells, Shape, Out, Engine) :-
    call(Shape, Out, Engine),
    disowned(Index, Cells, Engine).

free_in(Index, Cells, In, Engine) :-
    owned(0, Index, In, Cells, Engine).

free_out(Index, Cells, _, Engine) :-
    disowned(Index, Cells, Engine).

start_island(Engine, island(_, _, _, _, Start)) :-
    (   Start == none
    ->  true
    ;   schedule(Start, Engine)
    ).

state_facts(State, Cells, Islands, Engine) :-
    maplist(own_facts(Engine), Islands),
    state_walls(State, Walls),
    state_rooms(State, Rooms),
    cell_literals((Walls \/ Rooms)-Walls, Literals),
    imply_all(Literals, [], Engine),
    state_grid(State, Grid),
    grid_cells(Grid, All),
    set_indices(All, Indices),
    maplist(check_owners(Cells, Engine), Indices).

own_facts(Engine, island(_, Own, _, Traits, _)) :-
    findall(In,
            ( member(trait(cell(Index), In, _, _), Traits),
              has_index(Own, Index)
            ),
            Literals),
    imply_all(Literals, [], Engine).

check_owners(Cells, Engine, Index) :-
    disowned(Index, Cells, Engine).

cell_literals(Cells-Pattern, Literals) :-
    Walls is Cells /\ Pattern,
    set_indices(Walls, WallIndices),
    set_indices(Cells xor Walls, RoomIndices),
    maplist(wall_literal, WallIndices, WallLiterals),
    maplist(room_literal, RoomIndices, RoomLiterals),
    append(WallLiterals, RoomLiterals, Literals).

%!  take_as_given(+Given, !Learner) is semidet.
%
%   Every solution agrees with Given, as learnt_solution/5 takes it.

take_as_given(Given, learner(Engine, _)) :-
    cell_literals(Given, Literals),
    imply_all(Literals, [], Engine),
    propagate(Engine).

%!  learnt_solution(!Learner, +Given, +Wished, +Patience, -Walls) is nondet.
%
%   Walls are those of a solution that agrees with Given. The first is likely
%   to agree much with Wished. Both are Cells-Pattern, which says that of these
%   Cells, those in the set Pattern are walls and the others rooms.
%
%   @throws out_of_patience after Patience conflicts, which may be `inf`.

learnt_solution(learner(Engine, Board), Given, Wished, Patience, Walls) :-
    cell_literals(Given, Assumptions),
    cell_literals(Wished, Wishes),
    search(Assumptions, Wishes, Patience, Engine),
    board_walls(Board, Walls).


                /*******************************
                *            SCORES            *
                *******************************/

%   Crowded islands must be compact, or keep to the rim.
%
%   An island _scores_ a point for each 2x2 block within it, each of its cells
%   on the rim, and each in a corner of the board. In a solution the scores add
%   up to
%
%       2 * (rooms + islands) - (Width - 1) * (Height - 1) - contacts.
%
%   To see why, count the points where grid lines cross. An island of N cells
%   touches 2N + 2 of them, less one for each block within it. If it is on the
%   rim, its score there, and one more, are on the board's edge. The islands
%   cover each inner point, as there is no pool, and cover it twice where they
%   are in contact. Contacts form no loop, so there is at most one for each
%   island, those with the frame included. That gives a _target_, which we hold
%   the islands to here, and a _ceiling_, which cells.pl holds the rooms to.
%
%   Learning is poor at counting, and would find this out one case at a time. It
%   is the budget of counting.pl, in a form that has short reasons.
%
%   `slack` is by how much the best scores that are still possible beat the
%   target. `caps` has Island-Literal for the literals that took some away.
%   A ladder has the literals "scores at least Least + 1", "... + 2" and so on,
%   of which the first `height` may yet be true.

:- fields(account(mutable(slack), mutable(caps), tallest, ladders)).
:- fields(ladder(island, rungs, mutable(height))).

%   total_score(+Grid, +Sizes:list, -Target, -Ceiling) is det.
%
%   The islands of these Sizes that are numbers score from Target to Ceiling in
%   all. Any others add more to the sum than they can score, so the target
%   holds whatever they are, but the ceiling is then `inf`.

total_score(Grid, Sizes, Target, Ceiling) :-
    grid_size(Grid, Width, Height),
    include(integer, Sizes, Numbers),
    (   min(Width, Height) >= 3,        % else the rim is no ring
        max_list(Numbers, Largest)
    ->  (   Largest >= 2*(Width + Height) - 4
        ->  Hole = 1                    % it may hold the whole rim
        ;   Hole = 0
        ),
        sum_list(Numbers, Rooms),
        length(Numbers, Islands),
        Most is 2*(Rooms + Islands) - (Width - 1)*(Height - 1),
        Target is Most - Islands - Hole,
        (   Numbers == Sizes
        ->  Ceiling = Most
        ;   Ceiling = inf
        )
    ;   Target = 0,
        Ceiling = inf
    ).

%   score_reactions(+Target, +Scores:list, +Reactions, -Start,
%                   -Crowded:boolean) is det.
%
%   Fill in the Reactions to the literals about scores. Scores has
%   scores(Island, Least, Traits) for each island, as large_island/6 gives them.
%   The goal Start is to be scheduled. The board is Crowded if the target is
%   nearer to the best scores than to the worst.

score_reactions(Target, Scores, Reactions, nurikabe_learning:balance(Account),
                Crowded) :-
    maplist(ladder(Account, Reactions), Scores, Ladders, Bests),
    sum_list(Bests, Best),
    Slack is Best - Target,
    maplist(ladder_height, Ladders, Heights),
    max_list([0|Heights], Tallest),
    Account = account(Slack, [], Tallest, Ladders),
    sum_list(Heights, Range),
    (   2*Slack < Range
    ->  Crowded = true
    ;   Crowded = false
    ).

ladder(Account, Reactions, scores(Island, Least, Traits), Ladder, Best) :-
    maplist(arg(2), Traits, Literals),
    Rungs =.. [rungs|Literals],
    length(Literals, Height),
    Best is Least + Height,
    Ladder = ladder(Island, Rungs, Height),
    foldl(rung_reactions(Account, Ladder, Reactions), Traits, 1, _).

rung_reactions(Account, Ladder, Reactions, trait(_, Literal, IfTrue, IfFalse),
               Rung, Next) :-
    opposite(Literal, Opposite),
    arg(Literal, Reactions, nurikabe_learning:reached(Ladder, Rung, IfTrue)),
    arg(Opposite, Reactions,
        nurikabe_learning:missed(Account, Ladder, Rung, IfFalse)),
    Next is Rung + 1.

:- public reached/5, missed/6, balance/2, others_caps/4.

reached(Ladder, Rung, Island, Literal, Engine) :-
    tell(Island, Literal, Engine),
    ladder_rungs(Ladder, Rungs),
    Below is Rung - 1,
    (   arg(Below, Rungs, Lower)
    ->  imply(Lower, [Literal], Engine)
    ;   true
    ).

missed(Account, Ladder, Rung, Island, Literal, Engine) :-
    tell(Island, Literal, Engine),
    ladder_height(Ladder, Height0),
    (   Rung =< Height0
    ->  Height is Rung - 1,
        put_ladder_height(Height, Ladder),
        Account = account(Slack0, Caps, _, _),
        Slack is Slack0 - (Height0 - Height),
        put_account_slack(Slack, Account),
        ladder_island(Ladder, Number),
        put_account_caps([Number-Literal|Caps], Account),
        balance(Account, Engine)
    ;   true
    ),
    ladder_rungs(Ladder, Rungs),
    Above is Rung + 1,
    (   arg(Above, Rungs, Higher)
    ->  opposite(Higher, Missed),
        imply(Missed, [Literal], Engine)
    ;   true
    ).

tell(Reaction, Literal, Engine) :-
    (   Reaction == none
    ->  true
    ;   call(Reaction, Literal, Engine)
    ).

%   No island can fall short of its best by more than the slack.

balance(Account, Engine) :-
    Account = account(Slack, Caps, Tallest, Ladders),
    (   Slack >= Tallest
    ->  true
    ;   Slack < 0
    ->  others_caps(nobody, Caps, _, Literals),
        conflict(Literals, Engine)
    ;   demands(Ladders, Slack, Demands),
        demand_all(Demands, Caps, Engine)
    ).

demands([], _, []).
demands([ladder(Island, Rungs, Height)|Ladders], Slack, Demands) :-
    (   Height > Slack
    ->  Rung is Height - Slack,
        arg(Rung, Rungs, Literal),
        Demands = [Island-Literal|Others]
    ;   Demands = Others
    ),
    demands(Ladders, Slack, Others).

demand_all([], _, _).
demand_all([Island-Literal|Demands], Caps, Engine) :-
    imply(Literal, later(nurikabe_learning:others_caps(Island, Caps)), Engine),
    demand_all(Demands, Caps, Engine).

others_caps(Island, Caps, _, Literals) :-
    sort(1, @<, Caps, Latest),
    (   selectchk(Island-_, Latest, Others)
    ->  pairs_values(Others, Literals)
    ;   pairs_values(Latest, Literals)
    ).
