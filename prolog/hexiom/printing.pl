:- module(hexiom_printing,
          [ print_grid/2                % +Grid, +Stagger
          ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [member/2, min_member/2, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).

/** <module> A grid as text

A _spot_ is Y-(Column-Content), where Column counts half cells.
*/

%!  print_grid(+Grid:list(list), +Stagger) is det.
%
%   Print Grid, less its perimeter if that is all 7s. If what remains is a
%   hexagon with only 7s around it, print just the hexagon.

print_grid(Grid, Stagger) :-
    findall(Spot, spot(Grid, Stagger, Spot), All),
    Grid = [Row|_],
    length(Row, Width),
    length(Grid, Height),
    (   trimmed(inside(Width, Height), All, Spots0)
    ->  Side is Width - 2
    ;   Spots0 = All,
        Side = Width
    ),
    (   Width =:= Height,
        Side mod 2 =:= 1,
        Middle is (Height + 1) // 2,
        column(Stagger, Middle, Middle, Centre),
        trimmed(in_hexagon(Middle, Centre, Side), Spots0, Spots)
    ->  print_spots(Spots)
    ;   print_spots(Spots0)
    ).

spot(Grid, Stagger, Y-(Column-Content)) :-
    nth1(Y, Grid, Row),
    nth1(X, Row, Content),
    column(Stagger, X, Y, Column).

column(even, X, Y, Column) :-
    Column is 2 * X + (Y + 1) mod 2.
column(odd, X, Y, Column) :-
    Column is 2 * X + Y mod 2.

%   trimmed(:Shape, +Spots0, -Spots) is semidet.
%
%   Spots are those in Shape. There are some, and all others hold a 7.

trimmed(Shape, Spots0, Spots) :-
    exclude(Shape, Spots0, Outside),
    forall(member(_-(_-Content), Outside), Content == 7),
    include(Shape, Spots0, Spots),
    Spots \== [].

inside(Width, Height, Y-(Column-_)) :-
    Y > 1,
    Y < Height,
    Column // 2 > 1,
    Column // 2 < Width.

in_hexagon(Middle, Centre, Side, Y-(Column-_)) :-
    abs(Y - Middle) + abs(Column - Centre) < Side.

print_spots(Spots) :-
    findall(Column, member(_-(Column-_), Spots), Columns),
    min_member(Left, Columns),
    group_pairs_by_key(Spots, Rows),
    forall(member(_-Row, Rows), print_row(Left, Row)).

print_row(Left, Row) :-
    Row = [Column-_|_],
    Indent is Column - Left,
    pairs_values(Row, Contents),
    maplist(symbol, Contents, Symbols),
    atomic_list_concat(Symbols, ' ', Text),
    format('~*c~w~n', [Indent, 0'\s, Text]).

symbol(Content, Symbol) :-
    (   var(Content)
    ->  Symbol = '_'
    ;   Content =:= 7
    ->  Symbol = '.'
    ;   Symbol = Content
    ).
