:- module(nurikabe_steps,
          [ simplest/5,                 % +Effort, +Board, +Walls, +Rooms, ...
            steps_to/6                  % +Effort, +Board, +Walls, +Rooms, ...
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, overlaps/2, take_cell/3, union_of/2,
                within/2, without/3
              ]).
:- use_module('../grid', [around/4, grown/3]).
:- use_module(paper_board,
              [ board_grid/2, board_rooms/2, board_unknown/2, board_walls/2,
                mark/4, narrow/3
              ]).
:- use_module(reasoning,
              [ apply_all/3, contradiction/3, deduced/3, deduction/4,
                prepared/4, supposed/5
              ]).
:- set_prolog_flag(optimise, true).

/** <module> Choosing the next deduction: a rule, a probe or a search

A _finding_ is Deduction-Board: a deduction, and the board that it was read
from. The _means_ of finding one are these, from the simplest:

    | `rule(Level)`  | a rule of Level                               |
    | `probe(Level)` | a probe that uses the rules up to Level       |
    | `search`       | the solver's word for it                      |

An _effort_ is the last of them that may be used.

Walls and Rooms hold the cells that may turn out to be such. For a `search`
they must be known to be.
*/

%!  simplest(+Effort, +Board, +Walls, +Rooms, -Finding) is semidet.
%
%   Finding decides some of Walls or Rooms as simply as can be.

simplest(Effort, Board, Walls, Rooms, Finding) :-
    once(( means_up_to(Effort, Means),
           found(Means, Board, Walls, Rooms, Finding)
         )).

means_up_to(Effort, Means) :-
    All = [ rule(easy), rule(medium), rule(hard), probe(medium), probe(hard),
            search
          ],
    once(append(Simpler, [Effort|_], All)),
    (   member(Means, Simpler)
    ;   Means = Effort
    ).

found(Means, Board0, Walls, Rooms, Deduction-Board) :-
    board_unknown(Board0, Unknown),
    Wanted is Unknown /\ (Walls \/ Rooms),
    Wanted =\= 0,
    (   Means = rule(Level)
    ->  once(prepared(Level, Level, Board0, Board)),
        deduction(Level, Board, Wanted, Deduction)
    ;   once(prepared(medium, medium, Board0, Board)),
        (   Means = probe(Level)
        ->  shortest_probe(Level, Board, Walls, Rooms, Deduction)
        ;   given_away(Board, Walls, Rooms, Deduction)
        )
    ).


                /*******************************
                *            PROBES            *
                *******************************/

%   A _probe_ shows that a cell is of one kind by marking it as the other, and
%   following the rules to a contradiction. We find one in three stages:
%
%     1. A _trial_ of each cell, by supposed/5, tells which fail, and the cells
%        that were marked on the way: the _used_ ones.
%     2. For the smallest trials, we do without as many of those as we can.
%     3. The best is told again one deduction at a time, with the reasons.

%   compared(?Level, -Count, -Few)
%
%   Count failing trials are compared, and the smallest Few are shortened.

compared(medium, 8, 3).
compared(hard, 3, 1).

%   A trial turns to the hard rules at most so many times.

hard_turns(8).

%   shortest_probe(+Level, +Board, +Walls, +Rooms, -Deduction) is semidet.
%
%   Deduction proves one of Walls to be a wall, or one of Rooms a room, by
%   the rules up to Level. No rule applies to these cells as Board stands.

shortest_probe(Level, Board, Walls, Rooms, Deduction) :-
    board_unknown(Board, Unknown),
    candidates(Board, Unknown, Candidates),
    OpenWalls is Walls /\ Candidates,
    OpenRooms is Rooms /\ Candidates,
    Job = job(Level, Board),
    compared(Level, Count, Few),
    failing(Count, Job, OpenWalls, OpenRooms, Trials),
    keysort(Trials, Smallest),
    (   findall(Short,
                ( limit(Few, member(Trial, Smallest)),
                  shorten(Job, Trial, Short)
                ),
                Shorts),
        keysort(Shorts, Sorted),
        member(Best, Sorted)
    ;   member(Best, Smallest)
    ),
    told(Job, Best, Deduction),
    !.

%   Where hundreds of cells are open, those beside a room are tried first. The
%   trial of any other seldom fails.

candidates(Board, Unknown, Cells) :-
    popcount(Unknown) > 200,
    board_grid(Board, Grid),
    board_rooms(Board, Rooms),
    grown(Grid, Rooms, Grown),
    Cells is Grown /\ Unknown.
candidates(_, Unknown, Unknown).

%   failing(+Count, +Job, +Walls, +Rooms, -Trials) is det.
%
%   Trials are the first Count that fail, each Size-trial(Kind, Cell, Used).
%   If a trial does not fail, neither would one of any mark that it made.

failing(Count, Job, Walls, Rooms, Trials) :-
    (   Count > 0,
        take_cell(Walls \/ Rooms, Cell, _)
    ->  (   overlaps(Cell, Walls)
        ->  Kind = wall
        ;   Kind = room
        ),
        Job = job(_, Board),
        board_unknown(Board, Unknown),
        tried(Job, Kind, Cell, Unknown, Outcome),
        (   Outcome = refuted(Left)
        ->  Used is Unknown xor Left xor Cell,
            cell_count(Used, Size),
            Trials = [Size-trial(Kind, Cell, Used)|Others],
            Fewer is Count - 1,
            without(Walls, Cell, Walls1),
            without(Rooms, Cell, Rooms1)
        ;   Outcome = stuck(Stuck),
            board_walls(Stuck, MarkedWalls),
            board_rooms(Stuck, MarkedRooms),
            Trials = Others,
            Fewer = Count,
            without(Walls, MarkedRooms, Walls1),
            without(Rooms, MarkedWalls, Rooms1)
        ),
        failing(Fewer, Job, Walls1, Rooms1, Others)
    ;   Trials = []
    ).

%   tried(+Job, +Kind, +Cell, +Allowed, -Outcome) is det.
%
%   Outcome follows if Cell is not of Kind, marking only cells of Allowed.

tried(job(Level, Board), Kind, Cell, Allowed, Outcome) :-
    opposite_marks(Kind, Cell, Walls, Rooms),
    supposed(Walls, Rooms, Allowed, Board, Outcome0),
    (   Level == hard
    ->  hard_turns(Turns),
        by_hard_rules(Turns, Board, Allowed, Outcome0, Outcome)
    ;   Outcome = Outcome0
    ).

opposite_marks(wall, Cell, 0, Cell).
opposite_marks(room, Cell, Cell, 0).

%   The hard rules found nothing on Board0, so they look only near new marks.

by_hard_rules(Turns, Board0, Allowed, Outcome0, Outcome) :-
    (   Turns > 0,
        Outcome0 = stuck(Board)
    ->  board_grid(Board, Grid),
        board_unknown(Board0, Unknown0),
        board_unknown(Board, Unknown),
        around(Grid, Unknown0 xor Unknown, 2, Window),
        narrow(Window, Board, Near),
        Wanted is Window /\ Allowed,
        (   findall(Found, deduction(hard, Near, Wanted, Found), Deductions),
            deduced(Deductions, Walls, Rooms),
            Walls \/ Rooms =\= 0
        ->  supposed(Walls, Rooms, Allowed, Board, Outcome1),
            Fewer is Turns - 1,
            by_hard_rules(Fewer, Board, Allowed, Outcome1, Outcome)
        ;   contradiction(hard, Near, _)
        ->  Outcome = refuted(Unknown)
        ;   Outcome = Outcome0
        )
    ;   Outcome = Outcome0
    ).

%   shorten(+Job, +Trial0, -Trial) is det.
%
%   Try to do without each used cell in turn, the furthest first.

shorten(Job, _-trial(Kind, Cell, Used0), Size-trial(Kind, Cell, Used)) :-
    Job = job(_, Board),
    board_grid(Board, Grid),
    furthest_first(Grid, Cell, Used0, [], Omissions),
    foldl(omit(Job, Kind, Cell), Omissions, Used0, Used),
    cell_count(Used, Size).

%   Each ring round the cell is tried as a whole, and then cell by cell.

furthest_first(Grid, Area, Cells, Nearer, Omissions) :-
    (   Cells =:= 0
    ->  Omissions = Nearer
    ;   around(Grid, Area, 1, Wider),
        Ring is Cells /\ Wider,
        findall(Cell, cell_of(Ring, Cell), Singly, Nearer),
        Further is Cells xor Ring,
        (   popcount(Ring) > 1
        ->  furthest_first(Grid, Wider, Further, [Ring|Singly], Omissions)
        ;   furthest_first(Grid, Wider, Further, Singly, Omissions)
        )
    ).

omit(Job, Kind, Cell, Omitted, Used0, Used) :-
    (   overlaps(Used0, Omitted),
        without(Used0, Omitted, Allowed),
        tried(Job, Kind, Cell, Allowed, refuted(Left))
    ->  without(Allowed, Left, Used)
    ;   Used = Used0
    ).

%   told(+Job, +Trial, -Deduction) is nondet.
%
%   Deduction has the reason probe(Chain, End). Chain lists each
%   Deduction-Board that follows from the assumption, and End is the
%   Reason-Board of the contradiction. One deduction at a time, the rules may
%   take another way there, which needs a few more cells.

told(job(Level, Board), _-trial(Kind, Cell, Used), Deduction) :-
    board_grid(Board, Grid),
    opposite_marks(Kind, Cell, Walls, Rooms),
    mark(Walls, Rooms, Board, Start),
    between(0, 1, Margin),
    around(Grid, Used, Margin, Allowed),
    chain(Level, Start, Allowed, Chain, End),
    (   Chain == []
    ->  Deduction = decided(Kind, Cell, at_once(Kind, End))
    ;   Deduction = decided(Kind, Cell, probe(Chain, End))
    ).

chain(Level, Board0, Allowed, Chain, End) :-
    once(( prepared(Level, Tried, Board0, Board),
           (   contradiction(Tried, Board, Reason)
           ;   deduction(Tried, Board, Allowed, Deduction)
           )
         )),
    (   nonvar(Reason)
    ->  Chain = [],
        End = Reason-Board
    ;   Chain = [Deduction-Board|Later],
        apply_all([Deduction], Board, Next),
        chain(Level, Next, Allowed, Later, End)
    ).

%   given_away(+Board, +Walls, +Rooms, -Deduction) is semidet.
%
%   Deduction gives away one of Walls or Rooms, which only a search could
%   decide: the one that takes the rules furthest, so that few are needed.
%   Of equals a wall is better, since a puzzle that needs this has few.

given_away(Board, Walls, Rooms, Deduction) :-
    board_unknown(Board, Unknown),
    findall(Count-decided(Kind, Cell, search),
            ( member(Kind-Fixed, [wall-Walls, room-Rooms]),
              cell_of(Fixed /\ Unknown, Cell),
              opposite_marks(Kind, Cell, Room, Wall),
              supposed(Wall, Room, Unknown, Board, stuck(Stuck)),
              board_unknown(Stuck, Left),
              cell_count(Left, Count)
            ),
            Choices),
    keysort(Choices, [_-Deduction|_]).


                /*******************************
                *      THE WAY TO A CELL       *
                *******************************/

%   So many steps to a cell are worth thinning out, at so many inferences each.

most_thinned(60).
thinning_effort(300_000).

%!  steps_to(+Effort, +Board, +Walls, +Rooms, +Targets, -Findings) is semidet.
%
%   The last of Findings decides a cell of Targets, and the others lead up to
%   it. We work in a small area round Targets and widen it only when stuck.
%   Then we try to do without each step.

steps_to(Effort, Board, Walls, Rooms, Targets, Findings) :-
    board_grid(Board, Grid),
    findall(Area,
            ( member(Distance, [0, 1, 2, 4, 8, 16, 100]),
              around(Grid, Targets, Distance, Area)
            ),
            Repeated),
    sort(Repeated, Areas),
    Job = job(Effort, Walls, Rooms, Targets),
    within_areas(Job, Board, Areas, 0, All),
    reverse(All, [_|Earlier]),
    length(Earlier, Count),
    most_thinned(Most),
    (   Count =< Most
    ->  foldl(thinned(Job, Board), Earlier, All, Findings)
    ;   Findings = All
    ).

%   The rules have got stuck in the areas smaller than Least.

within_areas(Job, Board0, Areas, Least0, [Finding|Later]) :-
    Job = job(Effort, Walls, Rooms, Targets),
    once(( attempt(Effort, Targets, Areas, Least0, Means, Area),
           NearWalls is Walls /\ Area,
           NearRooms is Rooms /\ Area,
           found(Means, Board0, NearWalls, NearRooms, Finding)
         )),
    Finding = Deduction-Board1,
    (   arg(2, Deduction, Cells),
        overlaps(Cells, Targets)
    ->  Later = []
    ;   apply_all([Deduction], Board1, Board),
        (   Means = rule(_)
        ->  Least = Area
        ;   Least = 0
        ),
        within_areas(Job, Board, Areas, Least, Later)
    ).

%   A rule close by is better than a simpler one far off. A probe comes after
%   every rule, as it may be long.

attempt(_, Targets, _, _, rule(Level), Targets) :-
    member(Level, [easy, medium]).
attempt(Effort, _, Areas, Least, rule(Level), Area) :-
    member(Area, Areas),
    within(Least, Area),
    means_up_to(Effort, rule(Level)).
attempt(Effort, _, Areas, _, Means, Area) :-
    means_up_to(Effort, Means),
    Means \= rule(_),
    member(Area, Areas).

thinned(Job, Board, decided(_, Omitted, _)-_, Findings0, Findings) :-
    findall(Cells, member(decided(_, Cells, _)-_, Findings0), Sets),
    union_of(Sets, Used),
    without(Used, Omitted, Allowed),
    Job = job(Effort0, Walls, Rooms, Targets),
    (   Effort0 == search
    ->  Effort = probe(medium)
    ;   Effort = Effort0
    ),
    thinning_effort(Limit),
    (   Allowed =\= Used,
        call_with_inference_limit(
            within_areas(job(Effort, Walls, Rooms, Targets), Board,
                         [Allowed], 0, Fewer),
            Limit, _),
        nonvar(Fewer),
        length(Fewer, Count),
        length(Findings0, Count0),
        Count < Count0
    ->  Findings = Fewer
    ;   Findings = Findings0
    ).
