:- module(nurikabe_cells,
          [ new_cells/2,                % +Grid, -Cells
            cells_grid/2,               % +Cells, -Grid
            room_literal/2,             % +Index, -Literal
            wall_literal/2,             % +Index, -Literal
            add_owner/4,                % +Index, +Island, +Literal, !Cells
            owners/3,                   % +Cells, +Index, -Owners
            cell_reactions/3,           % +Cells, +Board, +Reactions
            owned/5,                    % +Island, +Index, +Literal, +Cells, ...
            disowned/3,                 % +Index, +Cells, !Engine
            new_board/3,                % +Grid, +Ceiling, -Board
            board_walls/2,              % +Board, -Walls
            outer_score/3,              % +Grid, +Set, -Score
            fence/5                     % +Grid, +Ground, +Here, +There, -Fence
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../../shared/bitset',
              [first_cell/2, set_indices/2, singleton/2, without/3]).
:- use_module('../../../shared/inline', [fields/1, inline/1]).
:- use_module('../../connectivity', [keep_connected/7, new_memo/2]).
:- use_module('../../grid',
              [ block_at/3, blocks/3, flood/4, grid_cells/2, grid_corners/2,
                grid_frame/2, grid_rim/2, grid_stride/2, grown/3
              ]).
:- use_module(engine,
              [ conflict/2, forbid/2, imply/3, imply_all/3, opposite/2,
                postpone/2, value/3
              ]).
:- set_prolog_flag(optimise, true).

/** <module> The rules about cells, with reasons

There is a literal for "cell I is a room", and one for "cell I belongs to
island K" wherever K can reach. The _owners_ of a cell list the latter as
K-Literal. A room has one owner and a wall none, two cells side by side have
no different owners, and the walls are connected but form no pool.
*/

%   Argument I of `owners` lists those of cell I. That of `orphans` has the
%   literals that would make it a room without an owner.

:- fields(cells(grid, stride, owners, orphans)).
:- fields(board(grid, ceiling, mutable(rooms), mutable(walls), mutable(memo),
                mutable(due))).
:- inline([room_literal/2, wall_literal/2, owners/3]).

%!  cells_grid(+Cells, -Grid) is det.
%!  board_walls(+Board, -Walls) is det.
%
%   The fields that others need.

%!  new_cells(+Grid, -Cells) is det.
%
%   No cell has an owner yet.

new_cells(Grid, cells(Grid, Stride, Owners, Orphans)) :-
    grid_stride(Grid, Stride),
    grid_frame(Grid, Frame),
    Last is msb(Frame),
    length(Lists, Last),
    maplist(=([]), Lists),
    Owners =.. [owners|Lists],
    functor(Orphans, orphans, Last).

%!  new_board(+Grid, +Ceiling, -Board) is det.
%
%   Board will hold the sets of the cells that are known. Its rooms may score
%   no more than Ceiling: see ../learning.pl.

new_board(Grid, Ceiling, board(Grid, Ceiling, 0, 0, Memo, false)) :-
    new_memo(Grid, Memo).

%!  room_literal(+Index, -Literal) is det.
%!  wall_literal(+Index, -Literal) is det.
%
%   Literal says that the cell numbered Index is a room, or a wall.

room_literal(Index, Literal) :-
    Literal is 2*Index.

wall_literal(Index, Literal) :-
    Literal is 2*Index + 1.

%!  owners(+Cells, +Index, -Owners:list) is det.
%
%   Owners has Island-Literal for each island that cell Index may belong to.

owners(Cells, Index, Owners) :-
    cells_owners(Cells, All),
    arg(Index, All, Owners).

%!  add_owner(+Index, +Island, +Literal, !Cells) is det.
%
%   Literal is to say that cell Index belongs to the island numbered Island.

add_owner(Index, Island, Literal, Cells) :-
    cells_owners(Cells, All),
    arg(Index, All, Owners),
    setarg(Index, All, [Island-Literal|Owners]).

%!  cell_reactions(+Cells, +Board, +Reactions) is det.
%
%   Fill in the Reactions to rooms and walls. All owners have been added.

cell_reactions(Cells, Board, Reactions) :-
    cells_grid(Cells, Grid),
    grid_cells(Grid, All),
    set_indices(All, Indices),
    maplist(cell_reactions(Cells, Board, Reactions), Indices).

cell_reactions(Cells, Board, Reactions, Index) :-
    room_literal(Index, Room),
    wall_literal(Index, Wall),
    owners(Cells, Index, Owners),
    not_theirs(Owners, Room, Orphan),
    cells_orphans(Cells, Orphans),
    arg(Index, Orphans, Orphan),
    cells_stride(Cells, Stride),
    arg(Room, Reactions, nurikabe_cells:room(Index, Orphan, Board)),
    arg(Wall, Reactions, nurikabe_cells:wall(Index, Owners, Stride, Board)).

not_theirs([], Room, [Room]).
not_theirs([_-In|Owners], Room, [Out|Literals]) :-
    opposite(In, Out),
    not_theirs(Owners, Room, Literals).

:- public room/5, wall/6.

room(Index, Orphan, Board, _, Engine) :-
    board_rooms(Board, Rooms0),
    Rooms is Rooms0 \/ (1 << Index),
    put_board_rooms(Rooms, Board),
    wake(Board, Engine),
    forbid(Orphan, Engine).

wall(Index, Owners, Stride, Board, Wall, Engine) :-
    board_walls(Board, Walls0),
    Walls is Walls0 \/ (1 << Index),
    put_board_walls(Walls, Board),
    wake(Board, Engine),
    keep_out(Owners, nobody, [Wall], Engine),
    Up is -2*Stride,
    Down is 2*Stride,
    no_pool(Wall, -2, Up, Engine),
    no_pool(Wall, 2, Up, Engine),
    no_pool(Wall, -2, Down, Engine),
    no_pool(Wall, 2, Down, Engine).

%   A block that sticks out has two cells in the frame, which stay undecided.

no_pool(Wall, Across, Along, Engine) :-
    Beside is Wall + Across,
    Next is Wall + Along,
    Diagonal is Next + Across,
    forbid([Beside, Next, Diagonal, Wall], Engine).

%!  owned(+Island, +Index, +Literal, +Cells, !Engine) is semidet.
%
%   React to Literal, which gives cell Index to Island.

owned(Island, Index, In, Cells, Engine) :-
    Reason = [In],
    room_literal(Index, Room),
    cells_stride(Cells, Stride),
    claim(Index, Island, Reason, Cells, Engine),
    imply(Room, Reason, Engine),
    claim(Index - Stride, Island, Reason, Cells, Engine),
    claim(Index - 1, Island, Reason, Cells, Engine),
    claim(Index + 1, Island, Reason, Cells, Engine),
    claim(Index + Stride, Island, Reason, Cells, Engine).

claim(Place, Island, Reason, Cells, Engine) :-
    Index is Place,
    owners(Cells, Index, Owners),
    keep_out(Owners, Island, Reason, Engine).

%!  disowned(+Index, +Cells, !Engine) is semidet.
%
%   React to the loss of a possible owner of cell Index.

disowned(Index, Cells, Engine) :-
    cells_orphans(Cells, Orphans),
    arg(Index, Orphans, Orphan),
    forbid(Orphan, Engine).

%   For Reason, their cell belongs to none of Owners but Island.

keep_out([], _, _, _).
keep_out([Owner-In|Owners], Island, Reason, Engine) :-
    (   Owner == Island
    ->  true
    ;   value(Engine, In, Value),
        Value == false
    ->  true
    ;   opposite(In, Out),
        imply(Out, Reason, Engine)
    ),
    keep_out(Owners, Island, Reason, Engine).

wake(Board, Engine) :-
    (   board_due(Board, true)
    ->  true
    ;   put_board_due(true, Board),
        postpone(nurikabe_cells:check(Board), Engine)
    ).

:- public check/2.

check(Board, Engine) :-
    put_board_due(false, Board),
    keep_under_ceiling(Board, Engine),
    connect_walls(Board, Engine).

keep_under_ceiling(Board, Engine) :-
    Board = board(Grid, Ceiling, Rooms, _, _, _),
    blocks(Grid, Rooms, Blocks),
    outer_score(Grid, Rooms, Outer),
    (   popcount(Blocks) + Outer > Ceiling
    ->  block_at(Grid, Blocks, InBlocks),
        grid_rim(Grid, Rim),
        literals(InBlocks \/ (Rooms /\ Rim), room_literal, Literals),
        conflict(Literals, Engine)
    ;   true
    ).

%!  outer_score(+Grid, +Set, -Score) is det.
%
%   Score is that of the cells of Set on the rim and in the corners.

outer_score(Grid, Set, Score) :-
    grid_rim(Grid, Rim),
    grid_corners(Grid, Corners),
    Score is popcount(Set /\ Rim) + popcount(Set /\ Corners).

connect_walls(Board, Engine) :-
    Board = board(Grid, _, Rooms, Walls, Memo0, _),
    (   keep_connected(Grid, Rooms, Walls, Links, CutOff, Memo0, Memo)
    ->  put_board_memo(Memo, Board),
        Reason = later(nurikabe_cells:else_split(Grid, Rooms, Walls, Engine)),
        literals(Links, wall_literal, NewWalls),
        literals(CutOff, room_literal, NewRooms),
        append(NewWalls, NewRooms, Literals),
        imply_all(Literals, Reason, Engine)
    ;   split(Grid, Rooms, Walls, Engine, Literals),
        conflict(Literals, Engine)
    ).

literals(Set, Kind, Literals) :-
    set_indices(Set, Indices),
    maplist(Kind, Indices, Literals).

:- public else_split/6.

else_split(Grid, Rooms0, Walls0, Engine, Literal, Literals) :-
    Index is Literal // 2,
    singleton(Index, Cell),
    (   room_literal(Index, Literal)
    ->  Rooms = Rooms0,
        Walls is Walls0 \/ Cell
    ;   Rooms is Rooms0 \/ Cell,
        Walls = Walls0
    ),
    split(Grid, Rooms, Walls, Engine, All),
    opposite(Literal, Supposed),
    findall(Other, (member(Other, All), Other \== Supposed), Literals).

%   Literals are a fence of rooms, and a wall on each side of it.

split(Grid, Rooms, Walls, Engine, [Wall1, Wall2|FenceRooms]) :-
    grid_cells(Grid, Cells),
    Open is Cells xor Rooms,
    first_cell(Walls, First),
    flood(Grid, First, Open, Here),
    without(Walls, Here, Beyond),
    first_cell(Beyond, Second),
    flood(Grid, Second, Open, There),
    fence(Grid, Cells, Here, There, Fence),
    literals(Fence, room_literal, FenceRooms),
    oldest_wall(Walls /\ Here, Engine, Wall1),
    oldest_wall(Walls /\ There, Engine, Wall2).

oldest_wall(Walls, Engine, Oldest) :-
    literals(Walls, wall_literal, [First|Others]),
    oldest(Others, Engine, First, Oldest).

oldest([], _, Oldest, Oldest).
oldest([Literal|Literals], Engine, Oldest0, Oldest) :-
    value(Engine, Literal, Value),
    value(Engine, Oldest0, Value0),
    (   Value = fact(Time, _, _, _),
        Value0 = fact(Time0, _, _, _),
        Time < Time0
    ->  oldest(Literals, Engine, Literal, Oldest)
    ;   oldest(Literals, Engine, Oldest0, Oldest)
    ).

%!  fence(+Grid, +Ground, +Here, +There, -Fence) is det.
%
%   Fence holds cells beside There that every way from Here to There within
%   Ground must cross, and no needless ones. Here and There do not touch.

fence(Grid, Ground, Here, There, Fence) :-
    grown(Grid, There, Around),
    without(Ground, Around, Outside),
    flood(Grid, Here, Outside, Side),
    grown(Grid, Side, Edge),
    Fence is Edge /\ Around /\ Ground.
