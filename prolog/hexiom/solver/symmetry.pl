:- module(hexiom_symmetry,
          [ symmetries/2,               % +Board, -Symmetries
            image/3,                    % +Set, +Symmetry, -Image
            orbit/3,                    % +Symmetries, +Set, -Orbit
            stabiliser/3,               % +Symmetries, +Set, -Stabiliser
            cycles/3                    % +Cells, +Symmetry, -Cycles
          ]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../../shared/bitset',
              [ singleton/2, take_cell/3, take_index/3, union_of/2, within/2,
                without/3
              ]).
:- use_module('../hexagons', [board_places/2, board_ties/2]).
:- set_prolog_flag(optimise, true).

/** <module> The turns and reflections that leave a board as it is

A symmetry maps the outline onto itself and each lock onto an equal one, so
it maps solutions to solutions. It is a dict from each cell's number to that
of its image. Lists of symmetries leave out the identity.
*/

%!  symmetries(+Board, -Symmetries:list(dict)) is det.
%
%   Symmetries are all those of Board. A board with a repeated variable is
%   treated as having none.

symmetries(Board, Symmetries) :-
    board_places(Board, Places),
    copy_term_nat(Places, Copy),
    term_variables(Copy, Wildcards),
    maplist(=(wildcard), Wildcards),
    findall(Symmetry, ( board_ties(Board, []), symmetry(Copy, Symmetry) ),
            Symmetries).

%   Move every place, and sort the result into reading order. The motion is
%   a symmetry if that is the same board, only shifted.

symmetry(Places, Symmetry) :-
    Places = [place(Row, Column, _, _)|_],
    motion(Motion),
    maplist(moved(Motion), Places, Unsorted),
    msort(Unsorted, Moved),
    Moved = [place(MovedRow, MovedColumn, _, _)|_],
    Down is MovedRow - Row,
    Right is MovedColumn - Column,
    maplist(shifted(Down, Right), Places, Moved, Pairs),
    dict_pairs(Symmetry, symmetry, Pairs).

%   A motion turns the grid by a multiple of 60 degrees, and reflects it first
%   if Hand is -1. Cos is twice the cosine, and Sin is the sign of the sine.

motion(motion(Cos, Sin, Hand)) :-
    member(Cos-Sin, [2-0, 1-1, -1-1, -2-0, -1-(-1), 1-(-1)]),
    member(Hand, [1, -1]),
    Cos-Hand \== 2-1.

moved(motion(Cos, Sin, Hand), place(Row0, Column0, Given, Index),
      place(Row, Column, Given, Index)) :-
    Row is (Cos * Row0 + Sin * Hand * Column0) // 2,
    Column is (Cos * Hand * Column0 - 3 * Sin * Row0) // 2.

shifted(Down, Right, place(Row0, Column0, Given, To),
        place(Row, Column, Given, From), From-To) :-
    Row =:= Row0 + Down,
    Column =:= Column0 + Right.

%!  image(+Set, +Symmetry, -Image) is det.
%
%   Symmetry moves the cells of Set to those of Image.

image(Set, Symmetry, Image) :-
    (   take_index(Set, From, Rest)
    ->  image(Rest, Symmetry, Others),
        get_dict(From, Symmetry, To),
        singleton(To, Cell),
        Image is Others \/ Cell
    ;   Image = 0
    ).

%!  orbit(+Symmetries, +Set, -Orbit) is det.
%
%   Orbit has the cells of Set and of its images.

orbit(Symmetries, Set, Orbit) :-
    maplist(image(Set), Symmetries, Images),
    union_of([Set|Images], Orbit).

%!  stabiliser(+Symmetries, +Set, -Stabiliser) is det.
%
%   Stabiliser are the Symmetries that leave Set where it is.

stabiliser(Symmetries, Set, Stabiliser) :-
    include(keeps(Set), Symmetries, Stabiliser).

keeps(Set, Symmetry) :-
    image(Set, Symmetry, Image),
    Image =:= Set.

%!  cycles(+Cells, +Symmetry, -Cycles:list) is det.
%
%   Cycles are the sets of Cells that take each other's places when Symmetry
%   is repeated. A layout has that symmetry if each is all tiles or all holes.

cycles(Cells, Symmetry, Cycles) :-
    (   take_cell(Cells, Cell, _)
    ->  cycle(Cell, Symmetry, 0, Cycle),
        without(Cells, Cycle, Rest),
        Cycles = [Cycle|Others],
        cycles(Rest, Symmetry, Others)
    ;   Cycles = []
    ).

cycle(Cell, Symmetry, Cycle0, Cycle) :-
    (   within(Cell, Cycle0)
    ->  Cycle = Cycle0
    ;   Cycle1 is Cycle0 \/ Cell,
        image(Cell, Symmetry, Next),
        cycle(Next, Symmetry, Cycle1, Cycle)
    ).
