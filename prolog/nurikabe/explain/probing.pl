:- module(nurikabe_explain_probing,
          [ shortest_probe/5,           % +Level, +Board, +Walls, +Rooms, ...
            given_away/4,               % +Board, +Walls, +Rooms, -Deduction
            probes_needed/3             % +Board, +Solution, -Count
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../shared/bitset',
              [cell_count/2, cell_of/2, overlaps/2, take_cell/3, without/3]).
:- use_module('../grid', [around/4, grid_cells/2, grown/3]).
:- use_module(paper_board,
              [ board_grid/2, board_rooms/2, board_unknown/2, board_walls/2,
                mark/4, narrow/3
              ]).
:- use_module(reasoning,
              [ apply_all/3, contradiction/3, deduced/3, deduction/4,
                prepared/4, settled/4, supposed/5
              ]).
:- set_prolog_flag(optimise, true).

/** <module> When no rule applies: suppose the opposite, and see it fail

A _probe_ shows that a cell is of one kind by marking it as the other, and
following the rules to a contradiction. We find one in three stages:

  1. A _trial_ of each cell, by supposed/5, tells which fail, and the cells
     that were marked on the way: the _used_ ones.
  2. For the smallest trials, we do without as many of those as we can.
  3. The best is told again one deduction at a time, with the reasons.
*/

%   compared(?Level, -Count, -Few)
%
%   Count failing trials are compared, and the smallest Few are shortened.

compared(medium, 8, 3).
compared(hard, 3, 1).

%   A trial turns to the hard rules at most so many times.

hard_turns(8).

%!  shortest_probe(+Level, +Board, +Walls, +Rooms, -Deduction) is semidet.
%
%   Deduction proves one of Walls to be a wall, or one of Rooms a room, by
%   the rules up to Level. No rule applies to these cells as Board stands.

shortest_probe(Level, Board0, Walls, Rooms, Deduction) :-
    once(prepared(medium, medium, Board0, Board)),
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

%!  given_away(+Board, +Walls, +Rooms, -Deduction) is semidet.
%
%   Deduction gives away one of Walls or Rooms, which only a search could
%   decide: the one that takes the rules furthest, so that few are needed.
%   Of equals a wall is better, since a puzzle that needs this has few.

given_away(Board0, Walls, Rooms, Deduction) :-
    once(prepared(medium, medium, Board0, Board)),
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

%!  probes_needed(+Board, +Solution, -Count) is semidet.
%
%   The basic rules and Count short probes lead from the new Board to the walls
%   of Solution. This is much quicker than a rating.

probes_needed(Board0, Solution, Count) :-
    board_unknown(Board0, Unknown),
    Walls is Unknown /\ Solution,
    Rooms is Unknown xor Walls,
    settled(medium, Walls-Rooms, Board0, Board),
    (   board_unknown(Board, 0)
    ->  Count = 0
    ;   short_probe(Board, Solution, Cell),
        Wall is Cell /\ Solution,
        Room is Cell xor Wall,
        mark(Wall, Room, Board, Further),
        probes_needed(Further, Solution, Others),
        Count is Others + 1
    ).

%   Cell is the first, of those that touch a mark, whose opposite fails within
%   4 cells and 8 rounds of the basic rules. Each round makes all the deductions
%   at hand. Seeds depend on exactly this. A trial, which has no limit on
%   rounds, weeds out most cells first.

short_probe(Board, Solution, Cell) :-
    board_grid(Board, Grid),
    board_unknown(Board, Unknown),
    grid_cells(Grid, Cells),
    Marked is Cells xor Unknown,
    around(Grid, Marked, 1, Touching),
    cell_of(Touching /\ Unknown, Cell),
    around(Grid, Cell, 4, Window),
    Room is Cell /\ Solution,
    Wall is Cell xor Room,
    supposed(Wall, Room, Window, Board, refuted(_)),
    narrow(Window, Board, Near),
    mark(Wall, Room, Near, Start),
    fails_within(8, Start, Window),
    !.

fails_within(Rounds, Board0, Window) :-
    once(( prepared(medium, Level, Board0, Board),
           (   contradiction(Level, Board, _)
           ->  Deductions = []
           ;   findall(Found, deduction(Level, Board, Window, Found),
                       Deductions),
               Deductions \== []
           )
         )),
    (   Deductions == []
    ->  true
    ;   Rounds > 0,
        apply_all(Deductions, Board, Next),
        Fewer is Rounds - 1,
        fails_within(Fewer, Next, Window)
    ).
