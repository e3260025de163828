:- module(hexiom_board,
          [ grid_board/3,               % +Grid, +Stagger, -Board
            fill_board/2,               % +Board, +Tiles
            board_stride/2,             % +Board, -Stride
            board_cells/2,              % +Board, -Cells
            board_places/2,             % +Board, -Places
            board_locks/2,              % +Board, -Locks
            board_ties/2                % +Board, -Ties
          ]).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [max_list/2, min_list/2, same_length/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../shared/bitset', [cell_count/2, has_index/2, indices_set/2]).
:- use_module(neighbours, [around/3]).
:- set_prolog_flag(optimise, true).

/** <module> From the caller's grid to numbered cells, and back

A given 7 is like the world beyond the grid, so the _board_ is only the
wildcards and the given tiles, which we call _locks_. Its cells have a row
and a column. Columns count half cells, which makes the stagger vanish:

    column  0 1 2 3 4
    row 0   a   b   c
    row 1     d   e
    row 2   f   g   h

Row and column are both even or both odd. So where the first row is the one
that sits to the right, we call it row 1.
*/

%!  board_stride(+Board, -Stride) is det.
%!  board_cells(+Board, -Cells) is det.
%!  board_places(+Board, -Places:list) is det.
%!  board_locks(+Board, -Locks:list(pair)) is det.
%!  board_ties(+Board, -Ties:list) is det.
%
%   Stride is as in neighbours.pl, and Cells the set of all cells. Places
%   has place(Row, Column, Content, Index) for each, in reading order, where
%   Content is the grid's variable or tile. Locks has Index-Value for each
%   given tile. Ties has the set of cells of each repeated variable.

board_stride(board(Stride, _, _, _, _), Stride).
board_cells( board(_, Cells, _, _, _),  Cells).
board_places(board(_, _, Places, _, _), Places).
board_locks( board(_, _, _, Locks, _),  Locks).
board_ties(  board(_, _, _, _, Ties),   Ties).

%!  grid_board(+Grid:list(list), +Stagger, -Board) is det.
%
%   Board describes Grid, and shares its variables.

grid_board(Grid, Stagger, board(Stride, Cells, Places, Locks, Ties)) :-
    first_row(Stagger, Row),
    phrase(rows(Grid, Row), Places),
    number_places(Places, Stride, Indices),
    indices_set(Indices, Cells),
    convlist(lock, Places, Locks),
    ties(Places, Ties).

first_row(even, 0).
first_row(odd, 1).

rows([], _) -->
    [].
rows([Contents|Grid], Row) -->
    { Column is Row mod 2,
      Next is Row + 1
    },
    places(Contents, Row, Column),
    rows(Grid, Next).

places([], _, _) -->
    [].
places([Content|Contents], Row, Column) -->
    (   { Content == 7 }
    ->  []
    ;   [place(Row, Column, Content, _Index)]
    ),
    { Next is Column + 2 },
    places(Contents, Row, Next).

%   The stride is the least that leaves a gap between the rows. A hexagon of
%   edge 4 then takes 49 bits, and its sets fit in a machine word.

number_places([], 2, []).
number_places([First|Others], Stride, Indices) :-
    maplist(arg(2), [First|Others], Columns),
    min_list(Columns, Left),
    max_list(Columns, Right),
    Stride is (Right - Left + 1) // 2 + 2,
    maplist(number_place(Stride, First), [First|Others], Indices).

number_place(Stride, place(Row0, Column0, _, _),
             place(Row, Column, _, Index), Index) :-
    Index is ((Row - Row0) * (2 * Stride - 1) + Column - Column0) // 2.

lock(place(_, _, Value, Index), Index-Value) :-
    nonvar(Value).

wildcard(place(_, _, Variable, Index), Variable-Index) :-
    var(Variable).

ties(Places, Ties) :-
    convlist(wildcard, Places, Wildcards),
    term_variables(Wildcards, Variables),
    (   same_length(Wildcards, Variables)
    ->  Ties = []
    ;   keysort(Wildcards, Sorted),
        group_pairs_by_key(Sorted, Groups),
        pairs_values(Groups, IndexLists),
        convlist(tie, IndexLists, Ties)
    ).

tie([First, Second|Others], Tie) :-
    indices_set([First, Second|Others], Tie).

%!  fill_board(+Board, +Tiles) is semidet.
%
%   Bind the grid's variables, given the set of cells that hold a tile.
%   Fails only if a constraint of the caller's, such as dif/2, objects.

fill_board(board(Stride, _, Places, _, _), Tiles) :-
    fill_places(Places, Stride, Tiles).

fill_places([], _, _).
fill_places([place(_, _, Content, Index)|Places], Stride, Tiles) :-
    (   has_index(Tiles, Index)
    ->  around(Stride, Index, Around),
        cell_count(Around /\ Tiles, Value)
    ;   Value = 7
    ),
    Content = Value,
    fill_places(Places, Stride, Tiles).
