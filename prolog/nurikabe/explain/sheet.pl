:- module(nurikabe_sheet,
          [ sheet/2,                    % +Puzzle, -Sheet
            sheet_grid/2,               % +Sheet, -Grid
            sheet_clues/2,              % +Sheet, -Clues
            sheet_walls/2,              % +Sheet, -Walls
            sheet_rooms/2,              % +Sheet, -Rooms
            sheet_unknown/2,            % +Sheet, -Unknown
            sheet_strays/2,             % +Sheet, -Strays
            sheet_islands/2,            % +Sheet, -Islands
            sheet_window/2,             % +Sheet, -Window
            island_clue/3,              % +Island, -Clue, -Size
            island_core/2,              % +Island, -Core
            island_exits/2,             % +Island, -Exits
            island_reach/2,             % +Island, -Reach
            missing/2,                  % +Island, -Count
            mark/4,                     % +Walls, +Rooms, +Sheet0, -Sheet
            survey/2,                   % +Sheet0, -Sheet
            narrow/3                    % +Window, +Sheet0, -Sheet
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, disjoint/2, indices_set/2, overlaps/2,
                singleton/2, without/3
              ]).
:- use_module('../../shared/inline', [inline/1]).
:- use_module('../deductions', [reach/6]).
:- use_module('../grid', [flood/4, grid_cells/2, grown/3]).
:- set_prolog_flag(optimise, true).

/** <module> A puzzle as a person sees it on paper

The solver's state knows more than it shows, and draws every conclusion at
once. A _sheet_ holds only the marks and what can be read off them, and
never adds a mark by itself.

    X X X X .      X  a wall      `  a room      .  unknown
    X 4 ` . .
    . . X . `

  - An island's _core_ is its clue and the rooms connected to it: here the
    4 and the room beside it.
  - Its _exits_ are the unknown cells beside the core: here two.
  - Its _reach_ is the cells that it may yet hold. See survey/2.
  - A _stray_ is a room in no core: here the last cell.
  - The _window_ is the part of the board being looked at. See narrow/3.
*/

:- inline([ sheet_grid/2, sheet_clues/2, sheet_walls/2, sheet_rooms/2,
            sheet_unknown/2, sheet_strays/2, sheet_islands/2, sheet_window/2,
            island_clue/3, island_core/2, island_exits/2, island_reach/2,
            missing/2
          ]).

%!  sheet_grid(+Sheet, -Grid) is det.
%!  sheet_clues(+Sheet, -Clues) is det.
%!  sheet_window(+Sheet, -Window) is det.
%!  sheet_walls(+Sheet, -Walls) is det.
%!  sheet_rooms(+Sheet, -Rooms) is det.
%!  sheet_unknown(+Sheet, -Unknown) is det.
%!  sheet_strays(+Sheet, -Strays) is det.
%!  sheet_islands(+Sheet, -Islands:list) is det.
%
%   The fields of a sheet. Rooms include the Clues. Islands leaves out those
%   that are right and walled in, as nothing more follows from them.

sheet_grid(sheet(view(Grid, _, _), _, _), Grid).
sheet_clues(sheet(view(_, Clues, _), _, _), Clues).
sheet_window(sheet(view(_, _, Window), _, _), Window).
sheet_walls(sheet(_, marks(Walls, _, _, _), _), Walls).
sheet_rooms(sheet(_, marks(_, Rooms, _, _), _), Rooms).
sheet_unknown(sheet(_, marks(_, _, Unknown, _), _), Unknown).
sheet_strays(sheet(_, marks(_, _, _, Strays), _), Strays).
sheet_islands(sheet(_, _, Islands), Islands).

%!  island_clue(+Island, -Clue, -Size) is det.
%!  island_core(+Island, -Core) is det.
%!  island_exits(+Island, -Exits) is det.
%!  island_reach(+Island, -Reach) is det.
%
%   The fields of an island. Clue is a cell, and Size a number or `?`.

island_clue(island(Clue, Size, _, _, _), Clue, Size).
island_core(island(_, _, Core, _, _), Core).
island_exits(island(_, _, _, Exits, _), Exits).
island_reach(island(_, _, _, _, Reach), Reach).

%!  missing(+Island, -Count) is semidet.
%
%   Island needs Count more cells. Fails if its clue is `?`.

missing(island(_, Size, Core, _, _), Count) :-
    integer(Size),
    Count is Size - popcount(Core).

%!  sheet(+Puzzle, -Sheet) is det.
%
%   Sheet shows the clues and marks of Puzzle, in which no cell is both a
%   wall and a room.

sheet(puzzle(Grid, Sizes, Walls, Marked), Sheet) :-
    grid_cells(Grid, Cells),
    pairs_keys(Sizes, Indices),
    indices_set(Indices, Clues),
    maplist(new_island(Cells), Sizes, Islands),
    Blank = sheet(view(Grid, Clues, Cells), marks(0, 0, Cells, 0), Islands),
    Rooms is Clues \/ Marked,
    mark(Walls, Rooms, Blank, Sheet).

%   The clue passes for an exit, so that marking it sets the island up.

new_island(Cells, Index-Size, island(Clue, Size, Clue, Clue, Cells)) :-
    singleton(Index, Clue).

%!  mark(+Walls, +Rooms, +Sheet0, -Sheet) is det.
%
%   Sheet is Sheet0 with these unknown cells of its window marked.

mark(NewWalls, NewRooms, sheet(View, Marks0, Islands0), Sheet) :-
    Marks0 = marks(Walls0, Rooms0, Unknown0, Strays0),
    New is NewWalls \/ NewRooms,
    Walls is Walls0 \/ NewWalls,
    Rooms is Rooms0 \/ NewRooms,
    Unknown is Unknown0 xor New,
    Loose is Strays0 \/ NewRooms,
    Sheet = sheet(View, marks(Walls, Rooms, Unknown, Strays), Islands),
    update(Islands0, New, Sheet, Islands, Loose, Strays).

update([], _, _, [], Strays, Strays).
update([Island0|Islands0], New, Sheet, Islands, Strays0, Strays) :-
    island_exits(Island0, Exits),
    (   disjoint(Exits, New)
    ->  Islands = [Island0|Rest],
        Strays1 = Strays0
    ;   redrawn(Sheet, Island0, Island),
        island_core(Island, Core),
        without(Strays0, Core, Strays1),
        (   finished(Sheet, Island)
        ->  Islands = Rest
        ;   Islands = [Island|Rest]
        )
    ),
    update(Islands0, New, Sheet, Rest, Strays1, Strays).

redrawn(Sheet, island(Clue, Size, Core0, _, Reach), Island) :-
    sheet_grid(Sheet, Grid),
    sheet_rooms(Sheet, Rooms),
    sheet_unknown(Sheet, Unknown),
    flood(Grid, Core0, Rooms, Core),
    grown(Grid, Core, Grown),
    Exits is Grown /\ Unknown,
    Island = island(Clue, Size, Core, Exits, Reach).

finished(Sheet, island(Clue, Size, Core, 0, _)) :-
    sheet_clues(Sheet, Clues),
    Core /\ Clues =:= Clue,
    (   Size == ?
    ->  true
    ;   cell_count(Core, Size)
    ).

%!  survey(+Sheet0, -Sheet) is det.
%
%   Bring each island's reach up to date: the cells that it can get to with
%   the rooms that it lacks, never passing a wall or another island's exit.
%   This costs too much to do at every mark.

survey(Sheet0, sheet(View, Marks, Islands)) :-
    Sheet0 = sheet(View, Marks, Islands0),
    Marks = marks(_, _, Unknown, Strays),
    sheet_grid(Sheet0, Grid),
    foldl(add_exits, Islands0, 0, Exits),
    Free is (Unknown xor Exits) \/ Strays,
    maplist(surveyed(Grid, Free), Islands0, Islands).

add_exits(Island, Exits0, Exits) :-
    island_exits(Island, More),
    Exits is Exits0 \/ More.

surveyed(Grid, Free, island(Clue, Size, Core, Exits, _), Island) :-
    Open is Free \/ Core \/ Exits,
    reach(Grid, Size, Core, Core, Open, Reach),
    Island = island(Clue, Size, Core, Exits, Reach).

%!  narrow(+Window, +Sheet0, -Sheet) is det.
%
%   Sheet looks only at the cells of Window, and forgets the islands that
%   cannot get there. Work on it costs little however large the board is.

narrow(Window, sheet(view(Grid, Clues, _), Marks, Islands0), Sheet) :-
    include(concerns(Window), Islands0, Islands),
    Sheet = sheet(view(Grid, Clues, Window), Marks, Islands).

concerns(Window, island(_, _, _, Exits, Reach)) :-
    overlaps(Window, Exits \/ Reach).
