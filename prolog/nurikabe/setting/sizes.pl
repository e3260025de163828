:- module(nurikabe_sizes,
          [ wanted_sizes/4,             % +Random, +Grid, +Clues, -Wanted
            misfit/3,                   % +Wanted, +Census, -Misfit
            counted/4,                  % +Change, +Size, +Census0, -Census
            tolerance/2                 % +Grid, -Misfit
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [nth0/4, nth1/3]).
:- use_module('../../shared/inline', [inline/1]).
:- use_module('../../shared/random', [draw/3]).
:- use_module('../grid', [grid_cells/2]).
:- set_prolog_flag(optimise, true).

/** <module> What a published puzzle looks like

Small islands are the easiest to deduce, so a generator left to itself ends
with a field of 1s and 2s. Ours first draws a list of sizes, and is then held
to it. The figures are from the 298 puzzles of 10x10 at janko.at.

A _census_ lists how many islands have at least 1 cell, at least 2, and so on.
*/

%   Of 100 cells, so many are rooms.

room_share(45).

%   Of 100 clues, so many are at most 1, at most 2, and so on. There are
%   fewer 1s than in print, since the stage `solve` adds some.

size_shares([7, 30, 55, 72, 83, 89, 93, 96, 99, 100]).

%!  wanted_sizes(+Random, +Grid, +Clues, -Wanted:list) is det.
%
%   Wanted is a census of random sizes for the islands of a board. Their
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
    foldl(counted(1), Sizes, [0], Wanted).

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

:- inline([first_count/3]).

first_count(Census, Count, Counts) :-
    (   Census = [Count|Counts]
    ->  true
    ;   Count = 0,
        Counts = []
    ).

%!  counted(+Change, +Size, +Census0:list, -Census:list) is det.
%
%   Census has Change more islands of Size.

counted(Change, Size, Census0, Census) :-
    (   Size =:= 0
    ->  Census = Census0
    ;   first_count(Census0, Count0, Counts0),
        Count is Count0 + Change,
        Census = [Count|Counts],
        Smaller is Size - 1,
        counted(Change, Smaller, Counts0, Counts)
    ).

%!  misfit(+Wanted:list, +Census:list, -Misfit) is det.
%
%   Misfit is how far Census is from Wanted: the cells by which their islands
%   differ, when paired in order of size. An island's first two cells count
%   thrice, since one more 1 changes the look of a puzzle far more than a 7
%   in place of a 6.

misfit(Wanted, Census, Misfit) :-
    distance(Census, Wanted, 1, 0, Misfit).

distance(Census0, Wanted0, Size, Sum0, Sum) :-
    (   Census0 == [],
        Wanted0 == []
    ->  Sum = Sum0
    ;   first_count(Census0, Count, Census),
        first_count(Wanted0, Aim, Wanted),
        (   Size =< 2
        ->  Sum1 is Sum0 + 3 * abs(Count - Aim)
        ;   Sum1 is Sum0 + abs(Count - Aim)
        ),
        Larger is Size + 1,
        distance(Census, Wanted, Larger, Sum1, Sum)
    ).
