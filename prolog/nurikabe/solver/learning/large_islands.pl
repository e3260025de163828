:- module(nurikabe_large_islands,
          [ large_island/6              % +Cells, +Island, +Known, -Least, ...
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../../shared/bitset',
              [ cell_count/2, disjoint/2, set_indices/2, take_cell/3,
                without/3
              ]).
:- use_module('../../../shared/inline', [fields/1]).
:- use_module('../../deductions', [bottlenecks/6, size_bounds/3, steps_left/3]).
:- use_module('../../grid',
              [blocks/3, flood/4, flood/5, grid_rim/2, grid_stride/2, grown/3]).
:- use_module(cells, [cells_grid/2, fence/5, outer_score/3, owners/3]).
:- use_module(engine,
              [conflict/2, imply/3, opposite/2, postpone/2]).
:- set_prolog_flag(optimise, true).

/** <module> An island with too many placements to list

We keep its _own_ cells and those still _open_ to it as sets, and apply the
floods of deductions.pl. The reason for a deduction is found when it is asked
for, by supposing the opposite and seeing which cells stop the flood.
*/

%   `root` and `ground` are the core and the reach at the start. Each cell of
%   the ground has a literal.
%   `scores` has Score-Literal, highest first, as far as they may be true.

:- fields(region(island, cells, grid, size, root, ground, mutable(own),
                 mutable(open), mutable(scores), mutable(due))).

%!  large_island(+Cells, +Island, +Known, -Least, -Traits:list, -Start) is det.
%
%   Traits are the statements about the island numbered Island that need a
%   literal. Each is trait(What, Literal, IfTrue, IfFalse), with the reactions
%   to Literal and its opposite. What is cell(Index), or score(N) for "scores at
%   least N", with N from Least + 1. Known is known(Size, Core, Own, Reach).
%   The goal Start is to be scheduled once the literals are bound.

large_island(Cells, Island, known(Size, Core, Own, Reach), Least, Traits,
             nurikabe_large_islands:revise(Region)) :-
    cells_grid(Cells, Grid),
    Region = region(Island, Cells, Grid, Size, Core, Reach, Own, Reach, Scores,
                    true),
    (   integer(Size)
    ->  best_score(Region, Own, Reach, Most, _),
        Least is max(0, Most - 24)      % lower ones seldom bind
    ;   Least = 0,
        Most = 0
    ),
    findall(Score-_, (between(Least, Most, Score), Score > Least), Rising),
    sort(1, @>, Rising, Scores),
    set_indices(Reach, Indices),
    maplist(cell_trait(Region), Indices, CellTraits),
    maplist(score_trait, Rising, ScoreTraits),
    append(CellTraits, ScoreTraits, Traits).

cell_trait(Region, Index,
           trait(cell(Index), _, nurikabe_large_islands:gain(Region, Index),
                 nurikabe_large_islands:lose(Region, Index))).

score_trait(Score-Literal, trait(score(Score), Literal, none, none)).

:- public gain/4, lose/4, revise/2, why/7.

gain(Region, Index, _, Engine) :-
    region_own(Region, Own0),
    Own is Own0 \/ (1 << Index),
    put_region_own(Own, Region),
    wake(Region, Engine).

lose(Region, Index, _, Engine) :-
    region_open(Region, Open0),
    without(Open0, 1 << Index, Open),
    put_region_open(Open, Region),
    wake(Region, Engine).

wake(Region, Engine) :-
    (   region_due(Region, true)
    ->  true
    ;   put_region_due(true, Region),
        postpone(nurikabe_large_islands:revise(Region), Engine)
    ).


                /*******************************
                *          DEDUCTIONS          *
                *******************************/

%   What the island deduces about itself need not wake it again.

revise(Region, Engine) :-
    Region = region(_, _, Grid, Size, Root, _, Own, Open0, _, _),
    size_bounds(Size, Least, Most),
    flood(Grid, Root, Own, Core),
    (   popcount(Own) > Most
    ->  literals(Region, Own, 0, TooMany),
        conflict(TooMany, Engine)
    ;   rules(Most, Own, Core, Open0, Rules),
        foldl(prune(Region, Own, Engine), Rules, Open0, Open)
    ),
    (   popcount(Open) < Least
    ->  hemmed_in(Region, Open, Fence),
        conflict(Fence, Engine)
    ;   cell_count(Open, Least)
    ->  Needed is Open xor Own
    ;   bottlenecks(Grid, Size, Core, Own, Open, Needed)
    ),
    literals(Region, Needed, 0, Literals),
    decide(Literals, Needed, needed, Region, Own, Open, Engine),
    bound_score(Region, Own, Open, Engine),
    put_region_due(false, Region),
    region_own(Region, OwnNow),
    region_open(Region, OpenNow),
    (   OwnNow =:= Own,
        OpenNow =:= Open
    ->  true
    ;   wake(Region, Engine)
    ).

%   The last rule leaves only cells that are connected to the core.

rules(Most, Own, Core, Open, Rules) :-
    (   Own =:= Core,
        (   Own =:= Open
        ;   cell_count(Own, Most)
        )
    ->  Rules = [far(Core)]
    ;   Own =:= Core
    ->  Rules = [off_stretch, far(Core)]
    ;   Rules = [off_stretch, far(Own), far(Core)]
    ).

prune(Region, Own, Engine, Rule, Open0, Open) :-
    (   excluded(Rule, Region, Own, Open0, Cells)
    ->  Open is Open0 xor Cells,
        literals(Region, 0, Cells, Literals),
        decide(Literals, Cells, Rule, Region, Own, Open0, Engine)
    ;   Open = Open0
    ).

decide([], _, _, _, _, _, _).
decide([Literal|Literals], Cells, Rule, Region, Own, Open, Engine) :-
    take_cell(Cells, Cell, Others),
    Reason = later(nurikabe_large_islands:why(Rule, Cell, Region, Own, Open)),
    imply(Literal, Reason, Engine),
    decide(Literals, Others, Rule, Region, Own, Open, Engine).

%   excluded(+Rule, +Region, +Own, +Open, -Cells) is semidet.
%
%   By Rule, the open Cells are not the island's:
%
%     - off_stretch: touching the frame in two stretches would split the walls;
%     - far(Seed): each step from its own cells Seed uses up a cell.

excluded(off_stretch, Region, Own, Open, Cells) :-
    stretch(Region, Own, Open, _, OpenRim, Stretch),
    Cells is OpenRim xor Stretch.
excluded(far(Seed), Region, _, Open, Cells) :-
    region_grid(Region, Grid),
    region_size(Region, Size),
    steps_left(Size, Seed, Steps),
    flood(Grid, Seed, Open, Steps, Reach),
    Cells is Open xor Reach.

stretch(Region, Own, Open, Landing, OpenRim, Stretch) :-
    region_grid(Region, Grid),
    grid_rim(Grid, Rim),
    take_cell(Own /\ Rim, Landing, _),
    OpenRim is Open /\ Rim,
    flood(Grid, Landing, OpenRim, Stretch).

bound_score(Region, Own, Open, Engine) :-
    region_scores(Region, Scores0),
    (   Scores0 == []
    ->  true
    ;   best_score(Region, Own, Open, Most, Limit),
        Why = nurikabe_large_islands:why(Limit, 0, Region, Own, Open),
        cap(Scores0, Most, later(Why), Engine, Scores),
        put_region_scores(Scores, Region),
        (   Own =:= Open,
            Scores = [_-Literal|_]
        ->  Whole = nurikabe_large_islands:why(whole, 0, Region, Own, Open),
            imply(Literal, later(Whole), Engine)
        ;   true
        )
    ).

cap(Scores0, Most, Reason, Engine, Scores) :-
    (   Scores0 = [Score-Literal|Lower],
        Score > Most
    ->  cap(Lower, Most, Reason, Engine, Scores),
        opposite(Literal, Opposite),
        imply(Opposite, Reason, Engine)
    ;   Scores = Scores0
    ).

%   The island cannot score more than Most. Its blocks are limited by the
%   `space` that is open. They also number its size + 1 less its half
%   perimeter, which is at least that of a `square`, and that of the box
%   round the cells that show its `extent`.

best_score(Region, Own, Open, Most, Limit) :-
    region_grid(Region, Grid),
    region_size(Region, Size),
    blocks(Grid, Open, Blocks),
    extent(Grid, Own, Extent, _),
    Square is Size + 1 - ceiling(2 * sqrt(Size)),
    (   Square =< min(popcount(Blocks), Size + 1 - Extent)
    ->  Inner = Square,
        Limit = square
    ;   Size + 1 - Extent =< popcount(Blocks)
    ->  Inner is Size + 1 - Extent,
        Limit = extent
    ;   cell_count(Blocks, Inner),
        Limit = space
    ),
    outer_score(Grid, Open, Outer),
    Most is Inner + Outer.

%   The box round Set has Extent rows and columns. Outermost has a cell of Set
%   on each of its sides.

extent(Grid, Set, Extent, Outermost) :-
    grid_stride(Grid, Stride),
    Top is lsb(Set),
    Bottom is msb(Set),
    sides(Set, Stride, Top, Top, Left, Right),
    Extent is Bottom // Stride - Top // Stride + 1
            + Right mod Stride - Left mod Stride + 1,
    Outermost is (1 << Top) \/ (1 << Bottom) \/ (1 << Left) \/ (1 << Right).

sides(Set, Stride, Left0, Right0, Left, Right) :-
    (   Set == 0
    ->  Left = Left0,
        Right = Right0
    ;   First is lsb(Set),
        NextRow is (First // Stride + 1) * Stride,
        Below is (Set >> NextRow) << NextRow,
        Last is msb(Set xor Below),
        (   First mod Stride < Left0 mod Stride
        ->  Left1 = First
        ;   Left1 = Left0
        ),
        (   Last mod Stride > Right0 mod Stride
        ->  Right1 = Last
        ;   Right1 = Right0
        ),
        sides(Below, Stride, Left1, Right1, Left, Right)
    ).


                /*******************************
                *            REASONS           *
                *******************************/

%   why(+Rule, +Cell, +Region, +Own, +Open, +Literal, -Literals) is det.
%
%   The less that a reason says of the island's shape, the more often it will
%   apply again. So we try the root first.

why(far(Seed), Cell, Region, Own, Open, _, Literals) :-
    Region = region(_, _, Grid, Size, Root, _, _, _, _, _),
    flood(Grid, Root, Open, Connected),
    (   steps_left(Size, Own, 0),
        disjoint(Own, Cell)
    ->  literals(Region, Own, 0, Literals)
    ;   disjoint(Cell, Connected)
    ->  cut_off(Region, Open, Connected, Cell, Literals)
    ;   member(From, [Root, Seed]),
        steps_left(Size, From, Steps),
        blockers(Region, Open, From, Cell, Steps, Blockers)
    ->  literals(Region, From, Blockers, Literals)
    ).
why(off_stretch, Cell, Region, Own, Open, _, Literals) :-
    stretch(Region, Own, Open, Landing, OpenRim, Stretch),
    region_grid(Region, Grid),
    region_ground(Region, Ground),
    grid_rim(Grid, Rim),
    flood(Grid, Cell, OpenRim, Other),
    fence(Grid, Ground /\ Rim, Other, Stretch, Ends),
    literals(Region, Landing, Ends, Literals).
why(needed, Cell, Region, Own, Open0, _, Literals) :-
    Region = region(_, _, Grid, _, Root, _, _, _, _, _),
    Open is Open0 xor Cell,
    flood(Grid, Root, Open, Connected),
    without(Own, Connected, Stranded),
    (   take_cell(Stranded, Stray, _)
    ->  literal(Region, Stray, In),
        cut_off(Region, Open, Connected, Stray, Fence),
        All = [In|Fence]
    ;   hemmed_in(Region, Connected, All)
    ),
    literal(Region, Cell, Taken),
    opposite(Taken, Supposed),
    exclude(==(Supposed), All, Literals).
why(whole, _, Region, Own, _, _, Literals) :-
    literals(Region, Own, 0, Literals).
why(square, _, Region, _, Open, _, Literals) :-
    lost_rim(Region, Open, Lost),
    literals(Region, 0, Lost, Literals).
why(extent, _, Region, Own, Open, _, Literals) :-
    region_grid(Region, Grid),
    extent(Grid, Own, _, Outermost),
    lost_rim(Region, Open, Lost),
    literals(Region, Outermost, Lost, Literals).
why(space, _, Region, _, Open, _, Literals) :-
    hemmed_in(Region, Open, Literals).

%   Cell is more than Steps from Seed, and still would be if only Blockers
%   were closed: those that are on a way that is short enough.

blockers(Region, Open, Seed, Cell, Steps, Blockers) :-
    region_grid(Region, Grid),
    region_ground(Region, Ground),
    blockers(Steps, Grid, Ground, Open, Seed, Cell, _, Blockers).

blockers(Steps, Grid, Ground, Open, Reached, Cell, Near, Blockers) :-
    disjoint(Reached, Cell),
    (   Steps =:= 0
    ->  Near = Cell,
        Blockers = 0
    ;   grown(Grid, Reached, Grown),
        Next is Grown /\ Open,
        Left is Steps - 1,
        blockers(Left, Grid, Ground, Open, Next, Cell, Nearer, Later),
        Blockers is Later \/ ((Grown xor Next) /\ Nearer),
        without(Ground, Blockers, Passable),
        without(Nearer, Blockers, Passed),
        grown(Grid, Passed, Around),
        Near is Around /\ Passable
    ).

cut_off(Region, Open, Connected, Cell, Literals) :-
    region_grid(Region, Grid),
    region_ground(Region, Ground),
    flood(Grid, Cell, Open, Beyond),
    fence(Grid, Ground, Beyond, Connected, Fence),
    literals(Region, 0, Fence, Literals).

hemmed_in(Region, Space, Literals) :-
    region_grid(Region, Grid),
    region_ground(Region, Ground),
    grown(Grid, Space, Grown),
    without(Grown /\ Ground, Space, Fence),
    literals(Region, 0, Fence, Literals).

lost_rim(Region, Open, Lost) :-
    region_grid(Region, Grid),
    region_ground(Region, Ground),
    grid_rim(Grid, Rim),
    Lost is (Ground xor Open) /\ Rim.

%   Literals say that the cells In are the island's, and the cells Out not.

literals(Region, In, Out, Literals) :-
    signed(In, 0, Region, Literals, Outs),
    signed(Out, 1, Region, Outs, []).

signed(Set, Sign, Region, Literals, Rest) :-
    (   take_cell(Set, Cell, Others)
    ->  literal(Region, Cell, In),
        Literal is In + Sign,
        Literals = [Literal|Later],
        signed(Others, Sign, Region, Later, Rest)
    ;   Literals = Rest
    ).

literal(Region, Cell, In) :-
    region_island(Region, Island),
    region_cells(Region, Cells),
    Index is lsb(Cell),
    owners(Cells, Index, Owners),
    memberchk(Island-In, Owners).
