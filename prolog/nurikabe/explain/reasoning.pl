:- module(nurikabe_reasoning,
          [ rule/3,                     % ?Rule, ?Level, ?Points
            prepared/4,                 % +Highest, ?Level, +Board0, -Board
            deduction/4,                % +Level, +Board, +Wanted, -Deduction
            contradiction/3,            % +Level, +Board, -Reason
            rule_name/2,                % +Reason, -Rule
            deduced/3,                  % +Deductions, -Walls, -Rooms
            apply_all/3,                % +Deductions, +Board0, -Board
            settled/4,                  % +Level, +Wanted, +Board0, -Board
            supposed/5                  % +Walls, +Rooms, +Allowed, +Board, ...
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../shared/bitset', [cell_of/2, overlaps/2, without/3]).
:- use_module('../../shared/inline', [inline/1]).
:- use_module('../grid',
              [ grown/3, grown_diagonally/3, pinches/2, region_of/4, ways_out/3
              ]).
:- use_module(basic, [basic_contradiction/5, board_rule/5, island_rule/7]).
:- use_module(hard, [hard_contradiction/2, hard_rule/5]).
:- use_module(paper_board,
              [ board_fresh/2, board_grid/2, board_islands/2, board_unknown/2,
                board_walls/2, either/3, island_exits/2, mark/4, survey/2,
                trace_walls/2
              ]).
:- set_prolog_flag(optimise, true).

/** <module> Applying the rules, one at a time or all at once

A _deduction_ is decided(Kind, Cells, Reason), where Kind is `wall` or
`room`.
*/

%!  rule(?Rule, ?Level, ?Points) is nondet.
%
%   The rules, from the simplest. A step by Rule adds Points to a rating.

rule(complete_island,    easy,     1).
rule(between_islands,    easy,     1).
rule(island_exit,        easy,     1).
rule(pool,               easy,     1).
rule(enclosed_cell,      easy,     1).
rule(wall_exit,          easy,     2).
rule(room_exit,          easy,     2).
rule(either_exit,        easy,     3).
rule(too_big,            easy,     3).
rule(unreachable,        medium,   2).
rule(exact_fit,          medium,   2).
rule(wall_link,          medium,   3).
rule(no_wall_access,     medium,   3).
rule(bottleneck,         medium,   3).
rule(only_route,         medium,   4).
rule(pool_route,         hard,    10).
rule(needed_route,       hard,    10).
rule(needed_space,       hard,    10).
rule(wrong_way,          hard,    10).
rule(in_the_way,         hard,    10).
rule(wall_count,         hard,    15).
rule(every_shape,        hard,    15).
rule(beside_every_shape, hard,    15).
rule(no_shape,           hard,    15).
rule(probe,              hard,    15).
rule(search,             hard,   200).

%   sweep(?Sweep, ?Rules)
%
%   Sweep has these board rules, and the island rules that name it. What they
%   read of the board is made ready by ready/7.

sweep(exits,   [between_islands, pool]).
sweep(regions, [enclosed_cell, wall_exit, room_exit, too_big]).
sweep(pinches, [wall_exit]).
sweep(reach,   [unreachable]).
sweep(paths,   [wall_link, no_wall_access, only_route]).

%!  prepared(+Highest, ?Level, +Board0, -Board) is nondet.
%
%   Level is each from `easy` to Highest, and Board is Board0 made ready for
%   its rules.

prepared(_, easy, Board, Board).
prepared(Highest, Level, Board0, Board) :-
    Highest \== easy,
    Level \== easy,
    survey(Board0, Surveyed),
    trace_walls(Surveyed, Board),
    (   Level = medium
    ;   Highest == hard,
        Level = hard
    ).

%!  deduction(+Level, +Board, +Wanted, -Deduction) is nondet.
%
%   A rule of Level decides cells of Wanted, a part of the prepared Board's
%   window. The simplest rules come first.

deduction(Level, Board, Wanted, decided(Kind, Cells, Reason)) :-
    board_unknown(Board, Unknown),
    Open is Wanted /\ Unknown,
    (   Level == hard
    ->  hard_rule(Board, Wanted, Kind, Piece, Reason)
    ;   rule(Rule, Level, _),
        basic_rule(Rule, Board, Open, Kind, Found, Reason),
        overlaps(Found, Open),
        New is Found /\ Unknown,
        piece(Reason, Board, New, Piece)
    ),
    Cells is Piece /\ Open,
    Cells =\= 0.

basic_rule(Rule, Board, Wanted, Kind, Cells, Reason) :-
    board_grid(Board, Grid),
    board_walls(Board, Walls),
    Focus = focus(Walls, Wanted, Wanted),
    (   sweep(_, Rules),
        memberchk(Rule, Rules)
    ->  board_rule(Rule, Board, Focus, Kind, Found),
        member(Cells-Reason, Found)
    ;   functor(Reason, Rule, 1),
        board_islands(Board, Islands),
        member(Island, Islands),
        island_rule(_, Island, Grid, Focus, Kind, Cells, Reason)
    ).

%   piece(+Reason, +Board, +Cells, -Piece) is nondet.
%
%   A rule may find Cells all over the board. One sentence tells of a Piece.

piece(Reason, Board, Cells, Piece) :-
    (   Reason = between_islands(One, Other)
    ->  board_islands(Board, Islands),
        append(_, [One|Later], Islands),
        island_exits(One, Exits),
        overlaps(Exits, Cells),
        member(Other, Later),
        island_exits(Other, OtherExits),
        Piece is Exits /\ OtherExits
    ;   memberchk(Reason, [unreachable, no_wall_access])
    ->  board_grid(Board, Grid),
        region_of(Grid, Cells, Cells, Piece)
    ;   memberchk(Reason, [pool, enclosed_cell, wall_link, bottleneck(_)])
    ->  cell_of(Cells, Piece)
    ;   Piece = Cells
    ).

%!  contradiction(+Level, +Board, -Reason) is nondet.
%
%   The rules of Level show that the prepared Board has no solution.

contradiction(Level, Board, Reason) :-
    (   Level == hard
    ->  hard_contradiction(Board, Reason)
    ;   board_islands(Board, Islands),
        basic_contradiction(Level, _, Board, Islands, Reason)
    ).

%!  rule_name(+Reason, -Rule:atom) is det.
%
%   Reason is an instance of Rule. The reason at_once(Kind, End) is that of a
%   probe with nothing between assumption and contradiction. It comes under
%   the hard rule that looks for such a contradiction.

rule_name(Reason, Rule) :-
    (   Reason = at_once(Kind, Trouble-_)
    ->  once(at_once(Trouble, Kind, Rule))
    ;   functor(Reason, Rule, _)
    ).

at_once(too_few_walls(_), _, wall_count).
at_once(shapeless(_, _), room, every_shape).
at_once(shapeless(_, _), wall, no_shape).
at_once(cramped(_), room, needed_space).
at_once(_, room, needed_route).
at_once(_, wall, in_the_way).

%!  apply_all(+Deductions:list, +Board0, -Board) is det.
%
%   Board has the marks of Deductions.

apply_all(Deductions, Board0, Board) :-
    deduced(Deductions, Walls, Rooms),
    mark(Walls, Rooms, Board0, Board).

%!  deduced(+Deductions:list, -Walls, -Rooms) is det.
%
%   The marks of Deductions. If two disagree, the first counts.

deduced(Deductions, Walls, Rooms) :-
    collect(Deductions, 0, 0, Walls, Rooms).

collect([], Walls, Rooms, Walls, Rooms).
collect([decided(Kind, Cells, _)|Deductions], Walls0, Rooms0, Walls, Rooms) :-
    (   Kind == wall
    ->  without(Walls0 \/ Cells, Rooms0, Walls1),
        collect(Deductions, Walls1, Rooms0, Walls, Rooms)
    ;   without(Rooms0 \/ Cells, Walls0, Rooms1),
        collect(Deductions, Walls0, Rooms1, Walls, Rooms)
    ).


                /*******************************
                *          ALL AT ONCE         *
                *******************************/

%   The generator asks thousands of times how far the basic rules get, and so
%   does the search for a probe. A mark never stops a cell from being deduced,
%   so that does not depend on their order. Here we take the cheapest sweep that
%   finds anything, mark all that it finds, and look again only at what changed.
%
%   The order does decide how much is marked before a contradiction shows. That
%   chooses the probes, and so ratings and seeds depend on it.

sweeps(easy, [exits, regions, pinches]).
sweeps(medium, [exits, regions, reach, paths]).

%!  settled(+Level, +Wanted, +Board0, -Board) is det.
%
%   Board has all that the rules up to Level, `easy` or `medium`, add to the
%   new Board0, which has a solution. Wanted is Walls-Rooms: the unknown cells
%   that they may find to be such. Knowing the solution saves them much work.

settled(Level, Wanted, Board0, Board) :-
    board_unknown(Board0, Unknown),
    sweeps(Level, Sweeps),
    settle(Sweeps, trusted(Sweeps), Wanted, Unknown, Board0, stuck(Board)).

%!  supposed(+Walls, +Rooms, +Allowed, +Board, -Outcome) is det.
%
%   Outcome is what the basic rules make of Board with these new marks, if they
%   may mark only cells of Allowed, and have nothing to say of Board itself. It
%   is stuck(Final), or refuted(Unknown) with the cells that are still unknown
%   at a contradiction.

supposed(Walls, Rooms, Allowed, Board, Outcome) :-
    board_unknown(Board, Unknown),
    sweeps(medium, Sweeps),
    marked(Walls, Rooms, doubted(Sweeps), Allowed-Allowed, Unknown, Board,
           Outcome).

%   Job holds all the sweeps, and says whether to look for contradictions. Seen
%   are the cells that were unknown at the last sweep of the `regions`.

marked(Walls, Rooms, Job, Walls0-Rooms0, Seen, Board0, Outcome) :-
    mark(Walls, Rooms, Board0, Board),
    board_unknown(Board, Unknown),
    WantedWalls is Walls0 /\ Unknown,
    WantedRooms is Rooms0 /\ Unknown,
    (   Job = doubted(_),
        overlaps(Walls, Rooms)
    ->  Outcome = refuted(Unknown)
    ;   Job = trusted(_),
        WantedWalls == 0,
        WantedRooms == 0
    ->  Outcome = stuck(Board)
    ;   arg(1, Job, Sweeps),
        settle(Sweeps, Job, WantedWalls-WantedRooms, Seen, Board, Outcome)
    ).

settle([], _, _, _, Board, stuck(Board)).
settle([Sweep|Sweeps], Job, Wanted, Seen0, Board0, Outcome) :-
    ready(Sweep, Seen0, Seen, Board0, Board, Islands, Near),
    (   Job = doubted(_),
        basic_contradiction(_, Sweep, Board, Islands, _)
    ->  board_unknown(Board, Unknown),
        Outcome = refuted(Unknown)
    ;   Wanted = WantedWalls-WantedRooms,
        Focus = focus(Near, WantedWalls, WantedRooms),
        board_grid(Board, Grid),
        sweep(Sweep, Rules),
        by_board(Rules, Board, Focus, 0-0, Found),
        by_islands(Islands, Sweep, Grid, Focus, Found, AllWalls-AllRooms),
        Walls is AllWalls /\ WantedWalls,
        Rooms is AllRooms /\ WantedRooms,
        (   Walls == 0,
            Rooms == 0
        ->  settle(Sweeps, Job, Wanted, Seen, Board, Outcome)
        ;   marked(Walls, Rooms, Job, Wanted, Seen, Board, Outcome)
        )
    ).

:- inline([add/4]).

add(Kind, Cells, Walls0-Rooms0, Marks) :-
    (   Kind == wall
    ->  either(Walls0, Cells, Walls),
        Marks = Walls-Rooms0
    ;   either(Rooms0, Cells, Rooms),
        Marks = Walls0-Rooms
    ).

by_board([], _, _, Marks, Marks).
by_board([Rule|Rules], Board, Focus, Marks0, Marks) :-
    (   board_rule(Rule, Board, Focus, Kind, Found)
    ->  add_all(Found, Kind, Marks0, Marks1)
    ;   Marks1 = Marks0
    ),
    by_board(Rules, Board, Focus, Marks1, Marks).

add_all([], _, Marks, Marks).
add_all([Cells-_|Found], Kind, Marks0, Marks) :-
    add(Kind, Cells, Marks0, Marks1),
    add_all(Found, Kind, Marks1, Marks).

by_islands([], _, _, _, Marks, Marks).
by_islands([Island|Islands], Sweep, Grid, Focus, Marks0, Marks) :-
    (   island_rule(Sweep, Island, Grid, Focus, Kind, Cells, _)
    ->  add(Kind, Cells, Marks0, Marks1)
    ;   Marks1 = Marks0
    ),
    by_islands(Islands, Sweep, Grid, Focus, Marks1, Marks).

%   Board is ready for Sweep, which need only look at Islands and Near.
%
%   The sweep `regions` keeps near the latest marks, and so misses a wall that
%   loses an exit far from its last. `wall_link` finds that too. Without it we
%   look at the `pinches`: where there is a solution, an only exit is one.

ready(exits, Seen, Seen, Board, Board, Islands, 0) :-
    board_fresh(Board, Islands).
ready(regions, Seen, Unknown, Board, Board, [], Near) :-
    board_grid(Board, Grid),
    board_unknown(Board, Unknown),
    Marked is Seen xor Unknown,
    grown_diagonally(Grid, Marked, Near).
ready(pinches, Seen, Seen, Board, Board, [], Near) :-
    board_grid(Board, Grid),
    board_walls(Board, Walls),
    board_unknown(Board, Unknown),
    Open is Walls \/ Unknown,
    ways_out(Grid, Open, Ways),
    pinches(Ways, Pinches),
    Cuts is Pinches /\ Unknown,
    grown(Grid, Cuts, Near).
ready(reach, Seen, Seen, Board0, Board, Islands, 0) :-
    survey(Board0, Board),
    board_fresh(Board, Islands).
ready(paths, Seen, Seen, Board0, Board, [], 0) :-
    trace_walls(Board0, Board).
