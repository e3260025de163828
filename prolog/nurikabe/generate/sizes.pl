:- module(nurikabe_sizes,
          [ wanted_sizes/4,             % +Random, +Grid, +Clues, -Wanted
            misfit/3,                   % +Wanted, +Layout, -Misfit
            tolerance/2                 % +Grid, -Misfit
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [nth0/4, nth1/3]).
:- use_module('../../shared/random', [draw/3]).
:- use_module('../grid', [grid_cells/2]).
:- use_module(layout, [layout_islands/2]).
:- set_prolog_flag(optimise, true).

/** <module> What a published puzzle looks like

Small islands are the easiest to deduce, so a generator left to itself ends
with a field of 1s and 2s. Ours first draws a list of sizes, and is then held
to it. The figures are from the 298 puzzles of 10x10 at janko.at.
*/

%   Of 100 cells, so many are rooms.

room_share(45).

%   Of 100 clues, so many are at most 1, at most 2, and so on. There are
%   fewer 1s than in print, since the stage `solve` adds some.

size_shares([7, 30, 55, 72, 83, 89, 93, 96, 99, 100]).

%!  wanted_sizes(+Random, +Grid, +Clues, -Wanted:list) is det.
%
%   Wanted are random sizes for the islands of a board, largest first. Their
%   number is in the range Clues, unless that is `any`.

wanted_sizes(Random, Grid, Clues, Wanted) :-
    grid_cells(Grid, Cells),
    room_share(Share),
    Rooms is popcount(Cells) * Share // 100,
    sizes_filling(Rooms, Random, Usual),
    length(Usual, Count),
    (   Clues = Least-Most,
        \+ between(Least, Most, Count)
    ->  Other is max(Least, min(Most, Count)),
        Total is max(Other, popcount(Cells) * 60 // 100 - Other * 4 // 3),
        findall(1, between(1, Other, _), Ones),
        Spare is Total - Other,
        shared_out(Spare, Random, Ones, Sizes)
    ;   Sizes = Usual
    ),
    sort(0, @>=, Sizes, Wanted).

%   More islands take more walls to part them, which leaves fewer rooms. The
%   rooms go by twos and threes, so that the sizes vary.

shared_out(Spare, Random, Sizes0, Sizes) :-
    (   Spare =:= 0
    ->  Sizes = Sizes0
    ;   length(Sizes0, Count),
        draw(Random, Count, Place),
        draw(Random, 3, Extra),
        Given is min(Spare, Extra + 1),
        nth0(Place, Sizes0, Size0, Others),
        Size is Size0 + Given,
        Left is Spare - Given,
        shared_out(Left, Random, [Size|Others], Sizes)
    ).

sizes_filling(Rooms, Random, Sizes) :-
    (   Rooms =< 1
    ->  Sizes = []
    ;   size_shares(Shares),
        draw(Random, 100, Rank),
        once(( nth1(Size, Shares, Share),
               Rank < Share
             )),
        Sizes = [Size|Others],
        Left is Rooms - Size,
        sizes_filling(Left, Random, Others)
    ).

%!  tolerance(+Grid, -Misfit) is det.
%
%   Misfit is small enough not to show on a board of this size.

tolerance(Grid, Misfit) :-
    grid_cells(Grid, Cells),
    Misfit is 6 + popcount(Cells) // 40.

%!  misfit(+Wanted:list, +Layout, -Misfit) is det.
%
%   Misfit is how far the islands of Layout are from Wanted, when the two are
%   paired in order of size. A missing island has the size 0.

misfit(Wanted, Layout, Misfit) :-
    layout_islands(Layout, Unsorted),
    sort(1, @>=, Unsorted, Islands),
    distance(Islands, Wanted, 0, Misfit).

distance([], Wanted, Sum0, Sum) :-
    foldl(add_gap(0), Wanted, Sum0, Sum).
distance([island(Size, _, _)|Islands], Wanted0, Sum0, Sum) :-
    (   Wanted0 = [Size|Wanted]
    ->  Sum1 = Sum0
    ;   Wanted0 = [Other|Wanted]
    ->  add_gap(Size, Other, Sum0, Sum1)
    ;   Wanted = [],
        add_gap(Size, 0, Sum0, Sum1)
    ),
    distance(Islands, Wanted, Sum1, Sum).

%   The scale is stretched at the bottom. One more 1 changes the look of a
%   puzzle far more than a 7 in place of a 6.

add_gap(One, Other, Sum0, Sum) :-
    Sum is Sum0 + abs(One - Other) + 2 * abs(min(One, 2) - min(Other, 2)).
