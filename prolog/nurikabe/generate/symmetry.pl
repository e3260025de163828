:- module(nurikabe_symmetry,
          [ image/4,                    % +Symmetry, +Grid, +Set, -Image
            matched/6                   % +Random, +Symmetry, +Grid, ...
          ]).
:- use_module(library(apply), [maplist/3, partition/4]).
:- use_module(library(lists), [select/3]).
:- use_module('../../shared/bitset', [cell_of/2, overlaps/2, union_of/2]).
:- use_module('../../shared/random', [draw_cell/3]).
:- use_module('../grid', [grid_size/3, positions_set/3, set_positions/3]).
:- set_prolog_flag(optimise, true).

/** <module> Placing the clues symmetrically

A symmetry is `half_turn` or `mirror`, which swaps left and right. Only the
places of the clues are symmetric, not their numbers or the solution. An
island is _odd_ if there is no clue at the image of its own.
*/

%!  image(+Symmetry, +Grid, +Set, -Image) is det.
%
%   Symmetry takes the cells of Set to those of Image.

image(Symmetry, Grid, Set, Image) :-
    set_positions(Grid, Set, Positions),
    grid_size(Grid, Width, Height),
    maplist(opposite(Symmetry, Width, Height), Positions, Opposites),
    positions_set(Grid, Opposites, Image).

opposite(Symmetry, Width, Height, X0-Y0, X-Y) :-
    X is Width + 1 - X0,
    (   Symmetry == mirror
    ->  Y = Y0
    ;   Y is Height + 1 - Y0
    ).

%!  matched(+Random, +Symmetry, +Grid, +Islands0, -Islands, -Count) is det.
%
%   Islands have the clues of the odd ones moved so that they face each other,
%   where that can be done. Count remain odd.

matched(Random, Symmetry, Grid, Islands0, Islands, Count) :-
    maplist(arg(2), Islands0, Each),
    union_of(Each, Clues),
    image(Symmetry, Grid, Clues, Images),
    partition(faces(Images), Islands0, Even, Odd),
    paired(Odd, job(Random, Symmetry, Grid), Islands, Even, 0, Count).

faces(Images, island(_, Clue, _)) :-
    overlaps(Clue, Images).

paired([], _, Islands, Islands, Count, Count).
paired([Island|Odd0], Job, Islands0, Islands, Count0, Count) :-
    (   partnered(Job, Island, Odd0, Odd, Islands0, Islands1)
    ->  paired(Odd, Job, Islands1, Islands, Count0, Count)
    ;   Islands0 = [Island|Islands1],
        Count1 is Count0 + 1,
        paired(Odd0, Job, Islands1, Islands, Count1, Count)
    ).

%   The clue stays where it is if it can. On the axis it is its own partner.

partnered(job(Random, Symmetry, Grid), island(Size, Clue0, Cells), Odd0, Odd,
          [island(Size, Clue, Cells)|Islands0], Islands) :-
    maplist(arg(3), Odd0, Each),
    union_of(Each, Others),
    image(Symmetry, Grid, Cells, Image),
    Facing is Image /\ Others,
    (   Facing =\= 0
    ->  image(Symmetry, Grid, Facing, Places),
        (   overlaps(Clue0, Places)
        ->  Clue = Clue0
        ;   draw_cell(Random, Places, Clue)
        ),
        image(Symmetry, Grid, Clue, Opposite),
        once(( select(island(ItsSize, _, Its), Odd0, Odd),
               overlaps(Its, Opposite)
             )),
        Islands0 = [island(ItsSize, Opposite, Its)|Islands]
    ;   once(( cell_of(Cells /\ Image, Clue),
               image(Symmetry, Grid, Clue, Clue)
             )),
        Odd = Odd0,
        Islands0 = Islands
    ).
