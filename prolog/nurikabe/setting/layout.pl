:- module(nurikabe_layout,
          [ lattice/3,                  % +Random, +Grid, -Layout
            layout_puzzle/2,            % +Layout, -Puzzle
            layout_puzzle/3,            % +Layout, +Area, -Puzzle
            layout_walls/2,             % +Layout, -Walls
            altered/6,                  % +Random, +Symmetry, +Area, ...
            symmetric/5,                % +Random, +Symmetry, +Layout0, ...
            wanted_sizes/4,             % +Random, +Grid, +Clues, -Wanted
            misfit/4                    % +Wanted, +Layout, -Count, -Misfit
          ]).
:- use_module(library(apply), [foldl/4, maplist/3, partition/4]).
:- use_module(library(lists), [nth0/4, nth1/3, select/3]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, disjoint/2, first_cell/2,
                first_index/2, overlaps/2, union_of/2, without/3
              ]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module('../../shared/random', [draw/3, draw_cell/3]).
:- use_module('../grid',
              [ blocks/3, connects/3, flood/4, grid_cells/2, grid_size/3,
                grown/3, grown_diagonally/3, positions_set/3, set_positions/3
              ]).
:- set_prolog_flag(optimise, true).

/** <module> A finished board, and small changes that keep it right

A _layout_ is layout(Grid, Walls, Islands, Census). Each island is
island(Size, Clue, Cells), where Clue is the cell that shows its number. The
_census_ lists how many islands have at least 1 cell, at least 2, and so on.
Every layout obeys the rules, so the puzzle read off it has at least that
solution.
*/

%!  lattice(+Random, +Grid, -Layout) is det.
%
%   Layout has a 1 in every other column of every other row.

lattice(Random, Grid, layout(Grid, Walls, Islands, [Count])) :-
    draw(Random, 2, ColumnParity),
    draw(Random, 2, RowParity),
    grid_size(Grid, Width, Height),
    findall(X-Y,
            ( between(1, Height, Y),
              Y mod 2 =:= RowParity,
              between(1, Width, X),
              X mod 2 =:= ColumnParity
            ),
            Positions),
    positions_set(Grid, Positions, Rooms),
    grid_cells(Grid, Cells),
    Walls is Cells xor Rooms,
    cell_count(Rooms, Count),
    findall(island(1, Cell, Cell), cell_of(Rooms, Cell), Islands).

%!  layout_walls(+Layout, -Walls) is det.
%
%   Walls are those of Layout.

:- fields(layout(grid, walls, islands, census)).

%!  layout_puzzle(+Layout, -Puzzle) is det.
%!  layout_puzzle(+Layout, +Area, -Puzzle) is det.
%
%   Puzzle has the clues of Layout, or of its islands that overlap Area.

layout_puzzle(layout(Grid, _, Islands, _), puzzle(Grid, Sizes, 0, 0)) :-
    clues(Islands, Unsorted),
    keysort(Unsorted, Sizes).

layout_puzzle(layout(Grid, Walls, Islands, _), Area, Puzzle) :-
    without(Area, Walls, Rooms),
    lifted(Islands, Rooms, Near, _),
    layout_puzzle(layout(Grid, Walls, Near, _), Puzzle).

clues([], []).
clues([island(Size, Clue, _)|Islands], [Index-Size|Sizes]) :-
    first_index(Clue, Index),
    clues(Islands, Sizes).

%!  altered(+Random, +Symmetry, +Area, +Layout0, -Layout,
%!          -Changed) is semidet.
%
%   Layout is Layout0 after one random change at a cell of Area: the clue of
%   its island moves there, or it flips between wall and room, alone or with
%   others nearby, and perhaps with their images. Changed holds the islands
%   affected, before and after. Fails if the change would break a rule.

altered(Random, Symmetry, Area, Layout0, Layout, Changed) :-
    draw_cell(Random, Area, Cell),
    draw(Random, 8, Choice),
    (   Choice =:= 0
    ->  clue_moved(Cell, Layout0, Layout, Changed)
    ;   layout_grid(Layout0, Grid),
        Others is Choice // 2,
        cluster(Others, Random, Grid, Cell, Cluster),
        (   Symmetry \== any,
            draw(Random, 4, 0)
        ->  image(Symmetry, Grid, Cluster, Image),
            Flips is Cluster \/ Image
        ;   Flips = Cluster
        ),
        flipped(Random, Flips, Layout0, Layout, Changed)
    ).

%!  symmetric(+Random, +Symmetry, +Layout0, -Layout, -Odd) is det.
%
%   Layout has clues moved so that all but Odd of them have Symmetry.

symmetric(Random, Symmetry, layout(Grid, Walls, Islands0, Census),
          layout(Grid, Walls, Islands, Census), Odd) :-
    (   Symmetry == any
    ->  Islands = Islands0,
        Odd = 0
    ;   matched(Random, Symmetry, Grid, Islands0, Islands, Odd)
    ).

cluster(Count, Random, Grid, Cells0, Cells) :-
    (   Count =:= 0
    ->  Cells = Cells0
    ;   grid_cells(Grid, All),
        grown_diagonally(Grid, Cells0, Grown),
        Near is Grown /\ All,
        draw_cell(Random, Near, Cell),
        Cells1 is Cells0 \/ Cell,
        Left is Count - 1,
        cluster(Left, Random, Grid, Cells1, Cells)
    ).

clue_moved(Cell, layout(Grid, Walls, Islands0, Census), Layout, Island) :-
    disjoint(Cell, Walls),
    lifted(Islands0, Cell, [island(Size, Clue, Island)], Others),
    Clue =\= Cell,
    Layout = layout(Grid, Walls, [island(Size, Cell, Island)|Others], Census).

flipped(Random, Flips, layout(Grid, Walls0, Islands0, Census0),
        layout(Grid, Walls, Islands, Census), Changed) :-
    Walls is Walls0 xor Flips,
    Walls \== 0,
    blocks(Grid, Walls, Pools),
    Pools == 0,
    grown(Grid, Flips, Touched),
    overlaps(Touched, Walls0),
    Ends is Touched /\ Walls,
    connects(Grid, Walls, Ends),
    grid_cells(Grid, Cells),
    without(Touched /\ Cells, Walls0, TouchedRooms),
    lifted(Islands0, TouchedRooms, Lifted, Others),
    dissolved(Lifted, 0, Clues, Flips, Changed, Census0, Census1),
    without(Changed, Walls, Rooms),
    formed(Rooms, Random, Grid, Clues, Islands, Others, Census1, Census).

%   lifted(+Islands, +Rooms, -Lifted, -Others) is det.
%
%   Lifted are the islands that hold Rooms. Others keep their order.

lifted(Islands, Rooms, Lifted, Others) :-
    (   Rooms == 0
    ->  Lifted = [],
        Others = Islands
    ;   Islands = [Island|Later],
        Island = island(_, _, Own),
        (   popcount(Own /\ Rooms) =:= 0    % quicker than disjoint/2 if big
        ->  Others = [Island|Rest],
            lifted(Later, Rooms, Lifted, Rest)
        ;   Lifted = [Island|Rest],
            without(Rooms, Own, Left),
            lifted(Later, Left, Rest, Others)
        )
    ).

dissolved([], Clues, Clues, Cells, Cells, Census, Census).
dissolved([island(Size, Clue, Own)|Islands], Clues0, Clues, Cells0, Cells,
          Census0, Census) :-
    Clues1 is Clues0 \/ Clue,
    Cells1 is Cells0 \/ Own,
    tallied(-1, Size, Census0, Census1),
    dissolved(Islands, Clues1, Clues, Cells1, Cells, Census1, Census).

%   Islands are the regions of Rooms, and then the Others.

formed(Rooms, Random, Grid, OldClues, Islands, Others, Census0, Census) :-
    (   Rooms == 0
    ->  Islands = Others,
        Census = Census0
    ;   first_cell(Rooms, Seed),
        flood(Grid, Seed, Rooms, Own),
        cell_count(Own, Size),
        clue_for(Random, Own, OldClues, Clue),
        Islands = [island(Size, Clue, Own)|Later],
        tallied(1, Size, Census0, Census1),
        Left is Rooms xor Own,
        formed(Left, Random, Grid, OldClues, Later, Others, Census1, Census)
    ).

clue_for(Random, Island, OldClues, Clue) :-
    Kept is Island /\ OldClues,
    (   Kept =:= 0
    ->  draw_cell(Random, Island, Clue)
    ;   draw_cell(Random, Kept, Clue)
    ).


                /*******************************
                *           SYMMETRY           *
                *******************************/

%   A symmetry is `half_turn` or `mirror`, which swaps left and right. Only the
%   places of the clues are symmetric, not their numbers or the solution. An
%   island is _odd_ if there is no clue at the image of its own.

%   image(+Symmetry, +Grid, +Set, -Image) is det.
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

%   matched(+Random, +Symmetry, +Grid, +Islands0, -Islands, -Count) is det.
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


                /*******************************
                *             SIZES            *
                *******************************/

%   Small islands are the easiest to deduce, so a generator left to itself ends
%   with a field of 1s and 2s. Ours first draws a list of sizes, and is then
%   held to it. The figures are from the 298 puzzles of 10x10 at janko.at.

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
    foldl(tallied(1), Sizes, [0], Wanted).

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

:- inline([first_count/3]).

first_count(Census, Count, Counts) :-
    (   Census = [Count|Counts]
    ->  true
    ;   Count = 0,
        Counts = []
    ).

%   Census has Change more islands of Size.

tallied(Change, Size, Census0, Census) :-
    (   Size =:= 0
    ->  Census = Census0
    ;   first_count(Census0, Count0, Counts0),
        Count is Count0 + Change,
        Census = [Count|Counts],
        Smaller is Size - 1,
        tallied(Change, Smaller, Counts0, Counts)
    ).

%!  misfit(+Wanted:list, +Layout, -Count, -Misfit) is det.
%
%   Layout has Count islands, and Misfit is how far they are from the census
%   Wanted: the cells by which the two differ, when paired in order of size. An
%   island's first two cells count thrice, since one more 1 changes the look of
%   a puzzle far more than a 7 in place of a 6.

misfit(Wanted, Layout, Count, Misfit) :-
    layout_census(Layout, Census),
    Census = [Count|_],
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
