:- module(nurikabe_small_islands,
          [ small_island/5              % +Grid, +Known, -Least, -Traits, ...
          ]).
:- use_module(library(apply),
              [convlist/3, foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, nth1/3]).
:- use_module('../../../shared/bitset', [disjoint/2, set_indices/2]).
:- use_module('../../../shared/inline', [fields/1, inline/1]).
:- use_module('../../grid',
              [ blocks/3, grid_corners/2, grid_frame/2, grid_rim/2,
                grid_stride/2
              ]).
:- use_module('../placements', [holders/3, placement_table/6, table_all/2]).
:- use_module(engine,
              [conflict/2, imply/3, opposite/2, schedule/2, value/3]).
:- set_prolog_flag(optimise, true).

/** <module> An island whose placements can all be listed

../placements.pl explains placements, and the _column_ of a cell. Here each
literal has a column too: the set of the placements in which it is true.

A literal that becomes true narrows the _live_ placements to its column. One
that is true in all live placements follows.
*/

%   `history` has step(Literal, Column, Before) for each narrowing, latest
%   first. `columns` loses its entries as they are decided.

:- fields(shapes(all, mutable(live), mutable(history), mutable(columns),
                 mutable(due))).
:- inline([none_left/3]).

most_lacking(8).
table_effort(2500).

%!  small_island(+Grid, +Known, -Least, -Traits:list, -Start) is semidet.
%
%   As large_island/6, but fails if there are too many placements, or none.

small_island(Grid, Known, Least, Traits,
             nurikabe_small_islands:revise(Shapes)) :-
    Known = known(Size, Core, Own, Reach),
    integer(Size),
    most_lacking(Most),
    Size - popcount(Core) =< Most,
    grid_frame(Grid, Frame),
    table_effort(Effort),
    placement_table(Grid, [Known], Own, Frame, Effort, Table),
    table_all(Table, Live),
    Live \== 0,
    cell_columns(Reach, Table, CellColumns),
    score_columns(Grid, Reach, Table, Live, Least, ScoreColumns),
    append([CellColumns, ScoreColumns], Described),
    maplist(trait(Shapes, Live), Described, Columns, Traits),
    Shapes = shapes(Live, Live, [], Columns, true).

trait(Shapes, Live, What-Column, Literal-Column,
      trait(What, Literal, nurikabe_small_islands:narrow(Shapes, Column),
            nurikabe_small_islands:narrow(Shapes, Others))) :-
    Others is Live xor Column.


                /*******************************
                *      COLUMNS OF LITERALS     *
                *******************************/

%   at_least(+Columns, +Live, -Counts) is det.
%
%   Element N of Counts has those of Live that are in at least N Columns.

at_least(Columns, Live, Counts) :-
    foldl(count_column(Live), Columns, [], Counts).

count_column(Live, Column, Counts0, Counts) :-
    Carry is Column /\ Live,
    carry(Counts0, Carry, Counts).

carry(Counts0, Carry, Counts) :-
    (   Carry == 0
    ->  Counts = Counts0
    ;   Counts0 = [Count0|Higher0]
    ->  Count is Count0 \/ Carry,
        Next is Count0 /\ Carry,
        Counts = [Count|Higher],
        carry(Higher0, Next, Higher)
    ;   Counts = [Carry]
    ).

cell_columns(Reach, Table, Columns) :-
    set_indices(Reach, Indices),
    convlist(cell_column(Table), Indices, Columns).

cell_column(Table, Index, cell(Index)-Column) :-
    holders(Table, Index, Column),
    Column \== 0.

score_columns(Grid, Reach, Table, Live, Least, Columns) :-
    blocks(Grid, Reach, Blocks),
    grid_rim(Grid, Rim),
    grid_corners(Grid, Corners),
    maplist(set_indices, [Blocks, Reach /\ Rim, Reach /\ Corners],
            [BlockIndices, RimIndices, CornerIndices]),
    maplist(holding_block(Grid, Table), BlockIndices, BlockPoints),
    maplist(holders(Table), RimIndices, RimPoints),
    maplist(holders(Table), CornerIndices, CornerPoints),
    append([BlockPoints, RimPoints, CornerPoints], Points),
    at_least(Points, Live, Counts),
    findall(score(Score)-Column,
            ( nth1(Score, Counts, Column),
              Column =\= Live
            ),
            Columns),
    length(Counts, Most),
    length(Columns, Open),
    Least is Most - Open.

holding_block(Grid, Table, Corner, Column) :-
    grid_stride(Grid, Stride),
    holders(Table, Corner, A),
    holders(Table, Corner + 1, B),
    holders(Table, Corner + Stride, C),
    holders(Table, Corner + Stride + 1, D),
    Column is A /\ B /\ C /\ D.


                /*******************************
                *        USING THE TABLE       *
                *******************************/

:- public narrow/4, revise/2, ruled_out/4.

none_left(History, Placements,
          later(nurikabe_small_islands:ruled_out(History, Placements))).

narrow(Shapes, Column, Literal, Engine) :-
    shapes_live(Shapes, Before),
    Live is Before /\ Column,
    (   Live == Before
    ->  true
    ;   shapes_history(Shapes, History),
        (   Live == 0
        ->  ruled_out(History, Column, _, Literals),
            conflict([Literal|Literals], Engine)
        ;   put_shapes_live(Live, Shapes),
            put_shapes_history([step(Literal, Column, Before)|History], Shapes),
            (   shapes_due(Shapes, true)
            ->  true
            ;   put_shapes_due(true, Shapes),
                schedule(nurikabe_small_islands:revise(Shapes), Engine)
            )
        )
    ).

revise(Shapes, Engine) :-
    Shapes = shapes(All, Live, History, Columns0, _),
    put_shapes_due(false, Shapes),
    decide(Columns0, All, Live, History, Engine, Columns),
    put_shapes_columns(Columns, Shapes).

decide([], _, _, _, _, []).
decide([Entry|Entries], All, Live, History, Engine, Open) :-
    Entry = Literal-Column,
    value(Engine, Literal, Value),
    (   nonvar(Value)
    ->  Open = Later
    ;   Support is Live /\ Column,
        (   Support == 0
        ->  opposite(Literal, Opposite),
            none_left(History, Column, Reason),
            imply(Opposite, Reason, Engine),
            Open = Later
        ;   Support =:= Live
        ->  Others is All xor Column,
            none_left(History, Others, Reason),
            imply(Literal, Reason, Engine),
            Open = Later
        ;   Open = [Entry|Later]
        )
    ),
    decide(Entries, All, Live, History, Engine, Later).

%   Literals rule out all of Placements. We name a literal only if the older
%   ones do not suffice, since an old reason makes for a long jump.

ruled_out([], _, _, []).
ruled_out([step(Literal, Column, Before)|History], Placements, Implied,
          Literals) :-
    (   disjoint(Placements, Before)
    ->  ruled_out(History, Placements, Implied, Literals)
    ;   Literals = [Literal|Others],
        Left is Placements /\ Column,
        ruled_out(History, Left, Implied, Others)
    ).
