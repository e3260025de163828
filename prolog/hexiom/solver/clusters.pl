:- module(hexiom_clusters,
          [ pack_clusters/2             % +State, -Answer
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(debug), [debug/3]).
:- use_module(library(lists), [member/2, nth0/4, sum_list/2]).
:- use_module(library(nb_set), [add_nb_set/3, empty_nb_set/1]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, first_index/2, overlaps/2, set_indices/2,
                singleton/2, take_cell/3, without/3
              ]).
:- use_module('../hexagons', [beside/3]).
:- use_module(propagation,
              [ confirm/2, state_counts/2, state_homes/2, state_open/2,
                state_stride/2, state_tiles/2
              ]).
:- use_module(scheduler, [pause/1]).
:- set_prolog_flag(optimise, true).

/** <module> A layout built from small clusters

A _cluster_ is a connected group of tiles. On a roomy board it does not
matter where the clusters lie, but a search would try every place for each.
So this one forgets the board, and takes three steps:

  1. List the clusters that the tiles can form on an endless board, the
     smallest first.
  2. Find some whose counts add up to the puzzle's. A hundred 2s are thirty
     triangles and a ring of ten, say.
  3. Put them on the board, each in the first place that is free.

If no clusters add up, there is no solution on a board of any size.
*/

%!  pack_clusters(+State, -Answer) is semidet.
%
%   Answer is the set of tiles of a solution of State, or `exhausted` if it
%   has none. Fails if the clusters do not fit.

pack_clusters(State, Answer) :-
    state_counts(State, Counts),
    sum_list(Counts, Total),
    starts(State, Starts),
    between(1, Total, Size),
    debug(hexiom, 'clusters of up to ~d tiles', [Size]),
    findall(Used-Shape, distinct(Used, cluster(Size, Counts, Used, Shape)),
            Clusters),
    empty_nb_set(Tried),
    (   member(Tiles-Left, Starts),
        parts(Clusters, Tried, Left, Shapes)
    ->  !,
        pack(Shapes, State, Tiles, Answer)
    ;   Size =:= Total,
        \+ parts(Clusters, Tried, Counts, _),
        Answer = exhausted
    ).

%   The clusters of the locks cannot move. Starts has Tiles-Left for some
%   small ways to complete them, where Left counts the other tiles.

starts(State, Starts) :-
    state_stride(State, Stride),
    state_tiles(State, Placed),
    state_open(State, Open),
    state_counts(State, Counts),
    state_homes(State, Homes),
    between(2, 6, Each),
    Size is Each * popcount(Placed),
    findall(Tiles-Left,
            limit(30, grow(room(Stride, Size, Homes), Placed, Open, Placed,
                           Tiles, Counts, Left)),
            Starts),
    Starts \== [],
    !.

%   cluster(+Size, +Counts, -Used, -Shape) is nondet.
%
%   Shape lists the tiles of a cluster of at most Size, as Down/Right from
%   its first. Used counts their values. It grows in a plane that it cannot
%   leave, and only into the cells that come after its first.

cluster(Size, Counts, Used, Shape) :-
    Stride is 2 * Size + 1,
    singleton(Size, First),
    Plane is (1 << (Stride * (Size + 1))) - 1,
    Open is Plane - (2 * First - 1),
    length(Homes, 7),
    maplist(=(Plane), Homes),
    grow(room(Stride, Size, Homes), First, Open, First, Tiles, Counts, Left),
    maplist(plus, Used, Left, Counts),
    set_indices(Tiles, Indices),
    maplist(offset(Stride, Size), Indices, Shape).

offset(Stride, First, Index, Down/Right) :-
    Down is Index // Stride,
    Right is Index mod Stride - First.

%   grow(+Room, +Waiting, +Open, +Tiles0, -Tiles, +Counts, -Left) is nondet.
%
%   Decide the Open cells around each Waiting tile, which gives it its value.
%   New tiles wait in their turn, until the cluster is complete.

grow(Room, Waiting0, Open0, Tiles0, Tiles, Counts0, Left) :-
    (   take_cell(Waiting0, Cell, Others)
    ->  pause(1),
        Room = room(Stride, Size, Homes),
        beside(Stride, Cell, Around),
        Spare is Size - popcount(Tiles0),
        some_of(Open0 /\ Around, Spare, New),
        Tiles1 is Tiles0 \/ New,
        cell_count(Tiles1 /\ Around, Value),
        take(Value, Cell, Homes, Counts0, Counts),
        without(Open0, Around, Open),
        Waiting is Others \/ New,
        grow(Room, Waiting, Open, Tiles1, Tiles, Counts, Left)
    ;   Tiles-Left = Tiles0-Counts0
    ).

some_of(Cells, Most, Some) :-
    (   Most > 0,
        take_cell(Cells, Cell, Others)
    ->  (   some_of(Others, Most, Some)
        ;   some_of(Others, Most - 1, Rest),
            Some is Rest \/ Cell
        )
    ;   Some = 0
    ).

take(Value, Cell, Homes, Counts0, Counts) :-
    nth0(Value, Counts0, Count0, Others),
    Count0 > 0,
    nth0(Value, Homes, Home, _),
    overlaps(Home, Cell),
    Count is Count0 - 1,
    nth0(Value, Counts, Count, Others).

%   parts(+Clusters, !Tried, +Counts, -Shapes) is nondet.
%
%   Shapes are those of some Clusters that add up to Counts. Any Counts that
%   have been Tried before have failed.

parts(_, _, [0, 0, 0, 0, 0, 0, 0], []).
parts(Clusters, Tried, Counts, [Shape|Shapes]) :-
    add_nb_set(Counts, Tried, true),
    length(Clusters, Length),
    pause(1 + Length // 16),
    member(Used-Shape, Clusters),
    has_highest(Counts, Used),
    maplist(take_away, Used, Counts, Left),
    parts(Clusters, Tried, Left, Shapes).

has_highest([_|Counts], [Count|Used]) :-
    (   sum_list(Counts, 0)
    ->  Count > 0
    ;   has_highest(Counts, Used)
    ).

take_away(Used, Count, Left) :-
    Left is Count - Used,
    Left >= 0.

%   The smallest come last, where search_from/3 will move them first.

pack(Shapes0, State, Tiles0, Tiles) :-
    map_list_to_pairs(length, Shapes0, Pairs),
    sort(1, @>=, Pairs, LargestFirst),
    pairs_values(LargestFirst, Shapes),
    state_stride(State, Stride),
    state_open(State, Open),
    clear_of(Stride, Tiles0, Open, Free),
    foldl(place(Stride), Shapes, Tiles0-Free, Tiles-_),
    confirm(State, Tiles).

place(Stride, Shape, Tiles0-Free0, Tiles-Free) :-
    foldl(fit(Stride, Free0), Shape, Free0-0, Fits-Outline),
    Fits =\= 0,
    first_index(Fits, Index),
    Cluster is Outline << Index,
    Tiles is Tiles0 \/ Cluster,
    clear_of(Stride, Cluster, Free0, Free).

fit(Stride, Free, Down/Right, Fits0-Outline0, Fits-Outline) :-
    Offset is Down * Stride + Right,
    Offset >= 0,
    Fits is Fits0 /\ (Free >> Offset),
    Outline is Outline0 \/ (1 << Offset).

clear_of(Stride, Tiles, Free0, Free) :-
    beside(Stride, Tiles, Beside),
    without(Free0, Tiles \/ Beside, Free).
