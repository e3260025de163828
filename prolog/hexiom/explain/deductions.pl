:- module(hexiom_deductions,
          [ position/5,                 % +Board, +Counts, +Locks, +Holes,
                                        % -Position
            board_position/3,           % +Board, +Counts, -Position
            deduction/3,                % +Position, +Depth, -Finding
            deduced_solution/3          % +Position, +Depth, -Tiles
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2, numlist/3, sum_list/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, first_cell/2, indices_set/2,
                overlaps/2, take_cell/3, without/3
              ]).
:- use_module('../../shared/inline', [fields/1]).
:- use_module('../hexagons',
              [ beside/3, board_cells/2, board_locks/2, board_stride/2,
                tally/3
              ]).
:- set_prolog_flag(optimise, true).

/** <module> Deductions that a player can follow

Hints give these as their reasons, and a generated level is one that they
solve. The solver has stronger ones, and shares none. That is on purpose: a
seed's level is promised for good, so **what follows from these deductions
must never change**, while the solver is free to improve.

A _position_ has the cells known to hold a tile, and the _open_ ones that
are not yet decided. A tile is _settled_ if it is locked or has no open cell
beside it. The values of the other tiles are the ones that are _left_. A
value _fits_ a cell if it is left, and the cell can touch so many tiles.

A _finding_ is one of these:

    | `tile(Cells, Why)`    | open cells that hold a tile |
    | `hole(Cells, Why)`    | open cells that do not      |
    | `value(Value, Cells)` | settled tiles               |

Depth is `direct`, or `probing` to try cells one at a time as well.
*/

:- fields(position(stride, counts, locks, tiles, open)).
:- fields(value(number, settled, left, fits, homes, gain, miss)).

%!  position(+Board, +Counts:list, +Locks:list, +Holes, -Position) is det.
%!  board_position(+Board, +Counts:list, -Position) is det.
%
%   Position knows only the locks: those of Board, or else the set of Holes
%   and a set of Locks for each value.

position(Board, Counts, Locks, Holes,
         position(Stride, Counts, Locks, Tiles, Open)) :-
    board_stride(Board, Stride),
    board_cells(Board, Cells),
    sum_list(Locks, Tiles),
    without(Cells, Tiles \/ Holes, Open).

board_position(Board, Counts, Position) :-
    numlist(0, 6, Values),
    maplist(locks_of(Board), Values, Locks),
    position(Board, Counts, Locks, 0, Position).

locks_of(Board, Value, Cells) :-
    board_locks(Board, Locks),
    findall(Index, member(Index-Value, Locks), Indices),
    indices_set(Indices, Cells).

%!  deduction(+Position, +Depth, -Finding) is nondet.
%
%   Finding follows from Position and the findings before it. The simplest
%   come first. They stop at a contradiction.

deduction(Position0, Depth, Finding) :-
    look(Position0, seen(Settled, Direct)),
    (   Direct \== []
    ->  Findings = Direct
    ;   Depth == probing,
        probe(Position0, Probed)
    ->  Findings = [Probed]
    ;   Findings = []
    ),
    (   member(Finding, Settled)
    ;   member(Finding, Findings)
    ;   Findings \== [],
        foldl(apply_finding, Findings, Position0, Position),
        deduction(Position, Depth, Finding)
    ).

%!  deduced_solution(+Position, +Depth, -Tiles) is semidet.
%
%   The deductions decide every cell, so Tiles is the only solution.

deduced_solution(Position0, Depth, Tiles) :-
    settle(Position0, stuck(Position1)),
    (   position_open(Position1, 0)
    ->  position_tiles(Position1, Tiles)
    ;   Depth == probing,
        candidates(Position1, Cells),
        probe_all(Cells, Position1, Position),
        Position \== Position1,
        deduced_solution(Position, Depth, Tiles)
    ).

probe_all(Cells, Position0, Position) :-
    position_open(Position0, Open),
    (   take_cell(Cells /\ Open, Cell, Others)
    ->  (   probe_cell(Position0, Cell, Finding)
        ->  apply_finding(Finding, Position0, Position1),
            settle(Position1, stuck(Position2))
        ;   Position2 = Position0
        ),
        probe_all(Others, Position2, Position)
    ;   Position = Position0
    ).

%   settle(+Position, -End) is det.
%
%   The direct deductions End in stuck(Position), or in a clash(Clash).

settle(Position0, End) :-
    look(Position0, Sight),
    (   Sight = seen(_, [])
    ->  End = stuck(Position0)
    ;   Sight = seen(_, Findings)
    ->  foldl(apply_finding, Findings, Position0, Position),
        settle(Position, End)
    ;   End = Sight
    ).

%   Of two findings that disagree the first wins, and the next look clashes.

apply_finding(tile(Cells, _), position(Stride, Counts, Locks, Tiles0, Open0),
              position(Stride, Counts, Locks, Tiles, Open)) :-
    Tiles is Tiles0 \/ (Cells /\ Open0),
    without(Open0, Cells, Open).
apply_finding(hole(Cells, _), Position0, Position) :-
    position_open(Position0, Open0),
    without(Open0, Cells, Open),
    set_position_open(Open, Position0, Position).

%   probe(+Position, -Finding) is nondet.
%
%   Try an open cell beside a tile. If it clashes as a hole it is a tile,
%   and the other way round.

probe(Position, Finding) :-
    candidates(Position, Cells),
    cell_of(Cells, Cell),
    probe_cell(Position, Cell, Finding).

candidates(position(Stride, _, _, Tiles, Open), Cells) :-
    beside(Stride, Tiles, Beside),
    Cells is Beside /\ Open.

probe_cell(Position, Cell, Finding) :-
    (   clashes(hole(Cell, _), Position, Clash)
    ->  Finding = tile(Cell, probe(Clash))
    ;   clashes(tile(Cell, _), Position, Clash),
        Finding = hole(Cell, probe(Clash))
    ).

clashes(Assumption, Position0, Clash) :-
    apply_finding(Assumption, Position0, Position),
    settle(Position, clash(Clash)).

%   look(+Position, -Sight) is det.
%
%   Sight is seen(Settled, Findings), or clash(Clash) for one of
%   unsatisfied(Cell), too_many(Value), too_few(Value), too_many(tiles) and
%   too_few(tiles).

look(position(Stride, Counts, Locks, Tiles, Open), Sight) :-
    Possible is Tiles \/ Open,
    tally(Stride, Tiles, Least0),
    tally(Stride, Possible, Most0),
    append(Least0, [0], Least),
    append(Most0, [0], Most),
    sum_list(Locks, Locked),
    beside(Stride, Open, Restless),
    without(Tiles, Locked \/ Restless, Enclosed),
    without(Possible, Locked \/ Enclosed, Unsettled),
    values(Counts, Locks, [Possible|Least], [Possible|Most], 0,
           Enclosed-Unsettled, Values),
    foldl(add_leeway, Values, leeway(0, 0, 0), Leeway),
    sum_list(Counts, Total),
    (   clash(Values, Leeway, Total, Tiles, Possible, Clash)
    ->  Sight = clash(Clash)
    ;   maplist(settled, Values, Settled),
        phrase(findings(Values, Leeway, Stride, Locked, Total, Tiles, Open),
               Findings),
        Sight = seen(Settled, Findings)
    ).

%   For each value: the tiles that are `settled` on it, how many are `left`,
%   the other cells that it `fits`, and the cells that may be `homes` for it.
%   Of those, `gain` could have it with more neighbours than they have, and
%   `miss` with fewer than they can get.

values([], _, _, _, _, _, []).
values([Count|Counts], [Lock|Locks], [Has, HasMore|Least], [Can, CanMore|Most],
       Number, Enclosed-Unsettled, [Value|Values]) :-
    Value = value(Number, Settled, Left, Fits, Homes, Gain, Miss),
    without(Can, HasMore, InRange),
    Settled is Lock \/ (Enclosed /\ InRange),
    Left is Count - popcount(Settled),
    (   Left > 0
    ->  Fits is Unsettled /\ InRange
    ;   Fits = 0
    ),
    Homes is Fits \/ (Settled /\ InRange),
    without(Homes, Has, Gain),
    Miss is Homes /\ CanMore,
    Next is Number + 1,
    values(Counts, Locks, [HasMore|Least], [CanMore|Most], Next,
           Enclosed-Unsettled, Values).

add_leeway(value(_, _, _, _, Homes, Gain, Miss), leeway(Homes0, Gain0, Miss0),
           leeway(Homes1, Gain1, Miss1)) :-
    Homes1 is Homes0 \/ Homes,
    Gain1 is Gain0 \/ Gain,
    Miss1 is Miss0 \/ Miss.

settled(Value, value(Number, Cells)) :-
    value_number(Value, Number),
    value_settled(Value, Cells).

clash(_, leeway(Homes, _, _), _, Tiles, _, unsatisfied(Cell)) :-
    without(Tiles, Homes, Homeless),
    Homeless =\= 0,
    first_cell(Homeless, Cell).
clash(Values, _, _, _, _, Clash) :-
    member(value(Number, _, Left, Fits, _, _, _), Values),
    (   Left < 0
    ->  Clash = too_many(Number)
    ;   popcount(Fits) < Left,
        Clash = too_few(Number)
    ).
clash(_, _, Total, Tiles, _, too_many(tiles)) :-
    popcount(Tiles) > Total.
clash(_, _, Total, _, Possible, too_few(tiles)) :-
    popcount(Possible) < Total.

%   The direct deductions:
%
%     - A tile is _full_ if no value that it may have needs more neighbours.
%       The open cells beside it are holes.
%     - It is _short_ if each needs all that it can get. They are tiles.
%     - Once all tiles are placed, the rest are holes; and the reverse.
%     - A cell that no value fits is a hole.
%     - A value that fits only as many cells as it has tiles left takes them.

findings(Values, leeway(Homes, Gain, Miss), Stride, Locked, Total, Tiles,
         Open) -->
    { without(Tiles, Gain, Full),
      without(Tiles, Miss, Short),
      without(Open, Homes, Unfit),
      cell_count(Tiles, Placed)
    },
    next_to(hole, full_lock, Stride, Full /\ Locked, Open),
    next_to(tile, short_lock, Stride, Short /\ Locked, Open),
    (   { Placed =:= Total }
    ->  finding(hole, Open, all_placed)
    ;   { Placed + popcount(Open) =:= Total }
    ->  finding(tile, Open, no_holes_left)
    ;   []
    ),
    finding(hole, Unfit, nothing_fits),
    next_to(hole, full_tile, Stride, Full xor (Full /\ Locked), Open),
    next_to(tile, short_tile, Stride, Short xor (Short /\ Locked), Open),
    last_homes(Values, Open).

next_to(Fact, Rule, Stride, Set, Open) -->
    { Tiles is Set,
      beside(Stride, Tiles, Beside),
      Cells is Beside /\ Open
    },
    finding(Fact, Cells, beside(Rule, Tiles)).

last_homes([], _) -->
    [].
last_homes([value(Number, _, Left, Fits, _, _, _)|Values], Open) -->
    (   { overlaps(Fits, Open),
          cell_count(Fits, Left)
        }
    ->  { Cells is Fits /\ Open },
        finding(tile, Cells, last_homes(Number, Fits))
    ;   []
    ),
    last_homes(Values, Open).

finding(Fact, Cells, Why) -->
    (   { Cells =:= 0 }
    ->  []
    ;   { Finding =.. [Fact, Cells, Why] },
        [Finding]
    ).
