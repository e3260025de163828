:- module(nurikabe_paper_board,
          [ board/2,                    % +Puzzle, -Board
            revised/4,                  % +Puzzle, +Area, +Board0, -Board
            board_grid/2,               % +Board, -Grid
            board_sizes/2,              % +Board, -Sizes
            board_clues/2,              % +Board, -Clues
            board_window/2,             % +Board, -Window
            board_walls/2,              % +Board, -Walls
            board_rooms/2,              % +Board, -Rooms
            board_unknown/2,            % +Board, -Unknown
            board_strays/2,             % +Board, -Strays
            board_exits/3,              % +Board, -Exits, -Shared
            board_reach/3,              % +Board, -Reached, -Shared
            board_links/3,              % +Board, -Links, -CutOff
            board_islands/2,            % +Board, -Islands
            board_fresh/2,              % +Board, -Islands
            island_clue/2,              % +Island, -Clue
            island_size/2,              % +Island, -Size
            island_core/2,              % +Island, -Core
            island_exits/2,             % +Island, -Exits
            island_reach/2,             % +Island, -Reach
            missing/2,                  % +Island, -Count
            either/3,                   % +Set1, +Set2, -Union
            with_strays/3,              % +Board, +Cells, -Joined
            mark/4,                     % +Walls, +Rooms, +Board0, -Board
            survey/2,                   % +Board0, -Board
            trace_walls/2,              % +Board0, -Board
            narrow/3                    % +Window, +Board0, -Board
          ]).
:- use_module(library(apply), [include/3]).
:- use_module('../../shared/bitset',
              [disjoint/2, overlaps/2, singleton/2, within/2, without/3]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module('../connectivity', [keep_connected/7, new_memo/2]).
:- use_module('../deductions', [steps_left/3]).
:- use_module('../grid', [beside/3, flood/4, flood/5, grid_cells/2, grown/3]).
:- use_module(marks, [clue_cells/2]).
:- set_prolog_flag(optimise, true).

/** <module> A puzzle as a person sees it on paper

The solver's state knows more than it shows, and draws every conclusion at
once. A _board_ holds only the marks and what can be read off them, and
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

%!  board_grid(+Board, -Grid) is det.
%!  board_sizes(+Board, -Sizes:list) is det.
%!  board_clues(+Board, -Clues) is det.
%!  board_window(+Board, -Window) is det.
%!  board_walls(+Board, -Walls) is det.
%!  board_rooms(+Board, -Rooms) is det.
%!  board_unknown(+Board, -Unknown) is det.
%!  board_strays(+Board, -Strays) is det.
%!  board_islands(+Board, -Islands:list) is det.
%!  board_fresh(+Board, -Islands:list) is det.
%
%   Sizes are those of the puzzle, and Rooms include the Clues. The islands
%   leave out those that are right and walled in, as nothing more follows from
%   them. The fresh ones were changed by the latest mark/4 or survey/2, and on a
%   new board all are.

:- fields(board(grid, sizes, clues, window, walls, rooms, unknown, strays,
                claims, islands, fresh, survey, trace)).

%!  island_clue(+Island, -Clue) is det.
%!  island_size(+Island, -Size) is det.
%!  island_core(+Island, -Core) is det.
%!  island_exits(+Island, -Exits) is det.
%!  island_reach(+Island, -Reach) is det.
%
%   Clue is a cell, and Size a number or `?`. Reach is `stale` from a change
%   of the island until the next survey/2.

:- fields(island(clue, size, lack, core, exits, reach)).

:- inline([either/3, missing/2, board_exits/3, board_reach/3, board_links/3]).

%!  either(+Set1, +Set2, -Union) is det.
%
%   As `\/`, which is slow if one set is empty and the other a big integer.

either(Set1, Set2, Union) :-
    (   Set1 == 0
    ->  Union = Set2
    ;   Set2 == 0
    ->  Union = Set1
    ;   Union is Set1 \/ Set2
    ).

%!  missing(+Island, ?Count) is semidet.
%
%   Island needs Count more cells. Fails if its clue is `?`.

missing(Island, Count) :-
    island_lack(Island, Count),
    Count \== (?).

%!  board_exits(+Board, -Exits, -Shared) is det.
%!  board_reach(+Board, -Reached, -Shared) is det.
%
%   An unknown cell is in Exits if it is an exit of some island, and in Reached
%   if one could reach it at the latest survey. It is Shared if several do.

board_exits(Board, Exits, Shared) :-
    board_claims(Board, Exits-Shared).

board_reach(Board, Reached, Shared) :-
    board_survey(Board, survey(_, Reached, Shared)).

%!  board_links(+Board, -Links, -CutOff) is semidet.
%
%   The latest trace_walls/2 found that each of Links is the only way between
%   two walls, and that CutOff has no way to any. Fails if the walls are split.

board_links(Board, Links, CutOff) :-
    board_trace(Board, trace(_, Links, CutOff)).

%!  with_strays(+Board, +Cells, -Joined) is det.
%
%   Joined holds Cells and the strays that they would join as rooms.

with_strays(Board, Cells, Joined) :-
    board_grid(Board, Grid),
    board_strays(Board, Strays),
    joined(Grid, Cells, Strays, Joined, _).

%!  board(+Puzzle, -Board) is det.
%
%   Board shows the clues and marks of Puzzle, in which no cell is both a
%   wall and a room.

board(Puzzle, Board) :-
    Puzzle = puzzle(Grid, Sizes, _, Marked),
    clue_cells(Sizes, Clues),
    Rooms is Clues \/ Marked,
    grid_cells(Grid, Cells),
    drawn(Puzzle, Clues, Rooms, [], 0-0, survey(Cells, 0, 0), Board).

%!  revised(+Puzzle, +Area, +Board0, -Board) is det.
%
%   As board/2, but quicker, for a Puzzle whose marks are right and which
%   differs from Board0 only in Area. The islands elsewhere are kept, so
%   Puzzle may show one that is over two cells away as plain rooms. Board then
%   lacks those clues, and will not do for the hard rules.

revised(Puzzle, Area, Board0, Board) :-
    Puzzle = puzzle(Grid, Sizes, Walls, Marked),
    board_islands(Board0, Islands),
    grown(Grid, Area, Near),
    untouched(Islands, Near, Kept, 0, Held),
    clue_cells(Sizes, Clues),
    grid_cells(Grid, Cells),
    Rooms is Clues \/ Marked,
    Unknown is Cells xor (Walls \/ Rooms),
    beside(Grid, Unknown, Beside),
    without(Beside /\ Rooms, Held, Seeds),
    flood(Grid, Seeds, Rooms, Unfinished),
    board_survey(Board0, Survey),
    board_exits(Board0, _, Shared0),
    without(Shared0, Near, Shared),
    drawn(Puzzle, Clues, Unfinished, Kept, Held-Shared, Survey, Board).

untouched([], _, [], Held, Held).
untouched([Island|Islands], Near, Kept, Held0, Held) :-
    island_core(Island, Core),
    island_exits(Island, Exits),
    Own is Core \/ Exits,
    (   disjoint(Own, Near)
    ->  Kept = [Island|Others],
        Held1 is Held0 \/ Own,
        untouched(Islands, Near, Others, Held1, Held)
    ;   untouched(Islands, Near, Kept, Held0, Held)
    ).

%   Only the rooms New are yet to be looked at. The Kept islands have the
%   cores and exits Held, and some exits Shared. A clue passes for an exit, so
%   that marking it sets its island up.

drawn(puzzle(Grid, Sizes, Walls, Marked), Clues, New, Kept, Held-Shared, Survey,
      Board) :-
    new_islands(Sizes, New, Islands, Kept),
    grid_cells(Grid, Cells),
    Rooms is (Clues \/ Marked) xor New,
    Unknown is Cells xor (Walls \/ Rooms),
    Exits is Clues \/ Held,
    new_memo(Grid, Memo),
    Start = board(Grid, Sizes, Clues, Cells, Walls, Rooms, Unknown, 0,
                  Exits-Shared, Islands, [], Survey, trace(Memo, 0, 0)),
    mark(0, New, Start, Drawn),
    board_islands(Drawn, Fresh),
    set_board_fresh(Fresh, Drawn, Board).

new_islands([], _, Kept, Kept).
new_islands([Index-Size|Sizes], Rooms, Islands, Kept) :-
    singleton(Index, Clue),
    (   overlaps(Clue, Rooms)
    ->  Islands = [island(Clue, Size, Size, Clue, Clue, stale)|Others]
    ;   Islands = Others
    ),
    new_islands(Sizes, Rooms, Others, Kept).

%!  mark(+Walls, +Rooms, +Board0, -Board) is det.
%
%   Board is Board0 with these unknown cells of its window marked.

mark(NewWalls, NewRooms, Board0, Board) :-
    Board0 = board(Grid, Sizes, Clues, Window, Walls0, Rooms0, Unknown0,
                   Strays0, Claims0, Islands0, _, Survey, Trace),
    Board = board(Grid, Sizes, Clues, Window, Walls, Rooms, Unknown,
                  Strays, Claims, Islands, Fresh, Survey, Trace),
    either(NewWalls, NewRooms, New),
    either(Walls0, NewWalls, Walls),
    either(Rooms0, NewRooms, Rooms),
    either(Strays0, NewRooms, Loose),
    Unknown is Unknown0 xor New,
    board_exits(Board0, Exits, _),
    (   overlaps(New, Exits)
    ->  redraw(Islands0, New, Board, Islands, Fresh, Loose-Claims0,
               Strays-Claims)
    ;   Islands-Fresh = Islands0-[],
        Strays-Claims = Loose-Claims0
    ).

redraw([], _, _, [], [], Sets, Sets).
redraw([Island0|Islands0], New, Board, Islands, Fresh, Sets0, Sets) :-
    island_exits(Island0, Exits),
    (   popcount(Exits /\ New) =:= 0    % quicker than disjoint/2 if big
    ->  Islands = [Island0|Others],
        redraw(Islands0, New, Board, Others, Fresh, Sets0, Sets)
    ;   redrawn(Island0, Board, Island, Sets0, Sets1),
        (   island_exits(Island, 0),
            finished(Board, Island)
        ->  redraw(Islands0, New, Board, Islands, Fresh, Sets1, Sets)
        ;   Islands = [Island|Others],
            Fresh = [Island|Later],
            redraw(Islands0, New, Board, Others, Later, Sets1, Sets)
        )
    ).

redrawn(island(Clue, Size, Lack0, Core0, Exits0, _), Board,
        island(Clue, Size, Lack, Core, Exits, stale), Sets0, Sets) :-
    board_grid(Board, Grid),
    board_rooms(Board, Rooms),
    board_unknown(Board, Unknown),
    Taken is Exits0 /\ Rooms,
    (   Taken == 0
    ->  Exits is Exits0 /\ Unknown,
        Lack = Lack0,
        Core = Core0,
        Sets = Sets0
    ;   Seed is Core0 \/ Taken,
        joined(Grid, Seed, Rooms, Core, Beside),
        Exits is Beside /\ Unknown,
        (   Size == ?
        ->  Lack = Size
        ;   Lack is Size - popcount(Core)
        ),
        Sets0 = Strays0-(Claimed0-Shared0),
        without(Strays0, Core, Strays),
        Claimed is Claimed0 \/ Exits,
        Disputed is Exits /\ (Claimed0 xor Exits0),
        either(Shared0, Disputed, Shared),
        Sets = Strays-(Claimed-Shared)
    ).

%   A flood that also gives the cells Beside its result.

joined(Grid, Seed, Rooms, Core, Beside) :-
    beside(Grid, Seed, Near),
    Wider is Seed \/ (Near /\ Rooms),
    (   Wider == Seed
    ->  Core = Seed,
        Beside = Near
    ;   joined(Grid, Wider, Rooms, Core, Beside)
    ).

finished(Board, island(Clue, _, Lack, Core, 0, _)) :-
    (   Lack == 0
    ->  true
    ;   Lack == ?
    ),
    board_clues(Board, Clues),
    within(Core /\ Clues, Clue).

%!  survey(+Board0, -Board) is det.
%
%   Bring each island's reach up to date: the cells that it can get to with
%   the rooms that it lacks, never passing a wall or another island's exit.
%   This costs too much to do at every mark. A reach still holds if the island
%   is the same, and so are the _free_ cells there.

survey(Board0, Board) :-
    board_grid(Board0, Grid),
    board_unknown(Board0, Unknown),
    board_strays(Board0, Strays),
    board_exits(Board0, Exits, _),
    board_survey(Board0, survey(Free0, _, _)),
    without(Unknown, Exits, Unclaimed),
    either(Unclaimed, Strays, Free),
    (   within(Free, Free0)
    ->  Changed is Free0 xor Free
    ;   grown(Grid, Free0 xor Free, Changed)
    ),
    board_islands(Board0, Islands0),
    resurvey(Islands0, Grid, Free, Changed, Islands, Fresh),
    overlay(Islands, 0, Reached, 0, Shared),
    set_board_islands(Islands, Board0, Board1),
    set_board_fresh(Fresh, Board1, Board2),
    set_board_survey(survey(Free, Reached, Shared), Board2, Board).

resurvey([], _, _, _, [], []).
resurvey([Island0|Islands0], Grid, Free, Changed, [Island|Islands], Fresh) :-
    Island0 = island(_, Size, _, Core, Exits, Reach0),
    (   Reach0 \== stale,
        disjoint(Reach0, Changed)
    ->  Island = Island0,
        Fresh = Later
    ;   steps_left(Size, Core, Steps),
        (   Steps =< 0
        ->  Reach = Core
        ;   Near is Core \/ Exits,
            Open is Free \/ Near,
            Further is Steps - 1,
            flood(Grid, Near, Open, Further, Reach)
        ),
        set_island_reach(Reach, Island0, Island),
        Fresh = [Island|Later]
    ),
    resurvey(Islands0, Grid, Free, Changed, Islands, Later).

overlay([], Once, Once, Twice, Twice).
overlay([Island|Islands], Once0, Once, Twice0, Twice) :-
    island_reach(Island, Reach),
    Twice1 is Twice0 \/ (Once0 /\ Reach),
    Once1 is Once0 \/ Reach,
    overlay(Islands, Once1, Once, Twice1, Twice).

%!  trace_walls(+Board0, -Board) is det.
%
%   Bring board_links/3 up to date. What was once a link or cut off stays so.

trace_walls(Board0, Board) :-
    board_grid(Board0, Grid),
    board_rooms(Board0, Rooms),
    board_walls(Board0, Walls),
    (   board_trace(Board0, trace(Memo0, Links0, CutOff0)),
        disjoint(CutOff0, Walls),
        keep_connected(Grid, Rooms, Walls, NewLinks, NewCutOff, Memo0, Memo)
    ->  either(Links0, NewLinks, Links),
        either(CutOff0, NewCutOff, CutOff),
        Trace = trace(Memo, Links, CutOff)
    ;   Trace = split
    ),
    set_board_trace(Trace, Board0, Board).

%!  narrow(+Window, +Board0, -Board) is det.
%
%   Board looks only at the cells of Window, and forgets the islands that the
%   surveyed Board0 shows cannot get there. Work on it costs little however
%   large the board is.

narrow(Window, Board0, Board) :-
    board_islands(Board0, Islands0),
    include(concerns(Window), Islands0, Islands),
    untouched(Islands, 0, _, 0, Exits),
    board_exits(Board0, _, SharedExits),
    board_survey(Board0, survey(Free, _, _)),
    overlay(Islands, 0, Reached, 0, Shared),
    set_board_islands(Islands, Board0, Board1),
    set_board_claims(Exits-SharedExits, Board1, Board2),
    set_board_survey(survey(Free, Reached, Shared), Board2, Board3),
    set_board_window(Window, Board3, Board).

concerns(Window, Island) :-
    island_exits(Island, Exits),
    island_reach(Island, Reach),
    overlaps(Window, Exits \/ Reach).
