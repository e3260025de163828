:- module(nurikabe_propagation,
          [ start/2,                    % +Puzzle, -State
            assume/4,                   % +Walls, +Rooms, +State0, -State
            state_grid/2,               % +State, -Grid
            state_walls/2,              % +State, -Walls
            state_rooms/2,              % +State, -Rooms
            state_unknown/2,            % +State, -Unknown
            state_forks/2,              % +State, -Forks
            state_free/2,               % +State, -Free
            scarce_walls/1,             % +State
            finished_rooms/2,           % +State, -Rooms
            unfinished_islands/2        % +State, -Known
          ]).
:- use_module('../../shared/bitset', [disjoint/2, without/3]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module('../connectivity', [keep_connected/7, new_coast/4, new_memo/2]).
:- use_module('../deductions', [pool_guards/3, stray_exits/4]).
:- use_module('../grid', [grid_cells/2]).
:- use_module(counting,
              [ beyond_walls/5, enough_rooms/3, new_budget/4, over_budget/7,
                quota/4
              ]).
:- use_module(islands,
              [ board_claimed/2, board_forks/2, board_owned/2, board_rooms/2,
                board_walls/2, deduced/4, known_islands/2, mark/4,
                new_islands/5, reached/3, revise_near/7
              ]).
:- set_prolog_flag(optimise, true).

/** <module> Applying the deductions until none has more to say

A _state_ is all that is known about a puzzle. It is never changed in place,
so trying something out needs no undoing. A state in which no cell is
unknown is a solution: the deductions fail on any broken rule.
*/

:- fields(state(grid, board, islands, memo, quota, budget, draft)).
:- inline([ state_walls/2, state_rooms/2, state_unknown/2, mark_state/4,
            private_cells/4
          ]).

%!  state_grid(+State, -Grid) is det.
%
%   Grid is the geometry of State's board.

%!  state_walls(+State, -Walls) is det.
%!  state_rooms(+State, -Rooms) is det.
%!  state_unknown(+State, -Unknown) is det.
%!  state_forks(+State, -Forks) is det.
%
%   The cells that are walls, rooms (clues too), and undecided. An undecided
%   cell of Forks is one of the last two exits of an island.

state_walls(State, Walls) :-
    state_board(State, Board),
    board_walls(Board, Walls).

state_rooms(State, Rooms) :-
    state_board(State, Board),
    board_rooms(Board, Rooms).

state_unknown(State, Unknown) :-
    state_grid(State, Grid),
    grid_cells(Grid, Cells),
    state_walls(State, Walls),
    state_rooms(State, Rooms),
    Unknown is Cells xor (Walls \/ Rooms).

state_forks(State, Forks) :-
    state_board(State, Board),
    board_forks(Board, Forks).

%!  state_free(+State, -Free) is det.
%
%   Free are the cells that may belong to an island without a clue, which only
%   a draft can have.

state_free(State, Free) :-
    (   state_draft(State, true)
    ->  state_grid(State, Grid),
        grid_cells(Grid, Cells),
        state_board(State, Board),
        board_claimed(Board, Claimed),
        board_walls(Board, Walls),
        Free is Cells xor (Claimed \/ Walls)
    ;   Free = 0
    ).

%!  scarce_walls(+State) is semidet.
%
%   The puzzle has so few walls that its islands are held to a budget.

scarce_walls(State) :-
    \+ state_budget(State, none).

%!  finished_rooms(+State, -Rooms) is det.
%!  unfinished_islands(+State, -Known:list) is det.
%
%   Rooms are the cells of the finished islands. Known has
%   known(Size, Core, Own, Reach) for each other clue, in reading order.

finished_rooms(State, Rooms) :-
    state_board(State, Board),
    board_owned(Board, Owned),
    state_islands(State, Islands),
    reached(Islands, Reached, _),
    without(Owned, Reached, Rooms).

unfinished_islands(State, Known) :-
    state_islands(State, Islands),
    known_islands(Islands, Known).

mark_state(Walls, Rooms, State0, State) :-
    state_board(State0, Board0),
    mark(Walls, Rooms, Board0, Board),
    set_state_board(Board, State0, State).

%   Just one island can have a Private cell. In a draft, any cell that is not
%   claimed may yet get a clue of its own.

private_cells(Draft, Islands, Board, Private) :-
    reached(Islands, Reached, Shared),
    (   Draft == false
    ->  Private is Reached xor Shared
    ;   board_claimed(Board, Claimed),
        Private is (Reached xor Shared) /\ Claimed
    ).

%!  start(+Puzzle, -State) is semidet.
%
%   State holds what follows from Puzzle. Fails on a contradiction. In
%   draft(Puzzle), more clues are to come, so an island may lack one.

start(Given, State) :-
    (   Given = draft(puzzle(Grid, Sizes, Walls, Rooms))
    ->  Draft = true
    ;   Given = puzzle(Grid, Sizes, Walls, Rooms),
        Draft = false
    ),
    new_islands(Grid, Sizes, Walls-Rooms, Islands, Board),
    new_memo(Grid, Memo),
    quota(Grid, Sizes, Draft, Quota),
    new_budget(Grid, Sizes, Quota, Budget),
    propagate(none, state(Grid, Board, Islands, Memo, Quota, Budget, Draft),
              State).

%!  assume(+Walls, +Rooms, +State0, -State) is semidet.
%
%   State holds what follows from State0 if these cells are Walls and Rooms.
%   Fails on a contradiction.

assume(Walls, Rooms, State0, State) :-
    mark_state(Walls, Rooms, State0, State1),
    propagate(State0, State1, State).

%   propagate(+Seen, +State0, -State) is semidet.
%
%   Apply the deductions, cheapest first, and start again whenever one learns
%   something. The islands were last scrutinised in the state Seen, and need it
%   again only where the board has changed since.

propagate(Seen, State0, State) :-
    State0 = state(Grid, Board0, Islands0, Memo0, Quota, Budget, Draft),
    settle(Grid, Draft, Islands0, Islands, Board0, Board),
    board_rooms(Board, Rooms),
    board_walls(Board, Walls),
    keep_connected(Grid, Rooms, Walls, Links, CutOff, Memo0, Memo),
    State1 = state(Grid, Board, Islands, Memo, Quota, Budget, Draft),
    (   Links == 0,
        CutOff == 0
    ->  (   reached(Islands, 0, _)
        ->  State = State1
        ;   look_harder([scrutinise(Seen), count, budget], State1, State)
        )
    ;   deduced(walls, Links, "to keep the walls connected", Board),
        deduced(rooms, CutOff, "cut off from the walls", Board),
        mark_state(Links, CutOff, State1, State2),
        propagate(Seen, State2, State)
    ).

%   Decide what cells we can, and update the islands that are out of date: those
%   that reach a wall, a cell that another has claimed, or a room to be gained.

settle(Grid, Draft, Islands0, Islands, Board0, Board) :-
    reached(Islands0, Reached, Shared),
    decide_cells(Draft, Grid, Reached, Board0, Board1),
    board_rooms(Board1, Rooms),
    board_walls(Board1, Walls),
    board_claimed(Board1, Claimed),
    board_owned(Board1, Owned),
    Lost is (Reached /\ Walls) \/ (Shared /\ Claimed),
    (   Rooms == Owned
    ->  Update = update(0, 0),
        Stale = Lost
    ;   Loose is Rooms xor Owned,
        private_cells(Draft, Islands0, Board1, Private),
        Update = update(Loose, Private),
        Stale is Lost \/ (Loose /\ (Claimed \/ Private))
    ),
    (   Stale == 0
    ->  Islands = Islands0,
        Board = Board1
    ;   revise_near(Stale, Update, Grid, Islands0, Islands1, Board1, Board2),
        settle(Grid, Draft, Islands1, Islands, Board2, Board)
    ).

%   A cell that no island has or can reach is a wall. Walls in turn force rooms.

decide_cells(Draft, Grid, Reached, Board0, Board) :-
    Board0 = board(Rooms0, Walls0, Claimed, Owned, Forks),
    (   Draft == false
    ->  grid_cells(Grid, Cells),
        Walls is Walls0 \/ (Cells xor (Reached \/ Owned))
    ;   without(Claimed, Reached \/ Owned, Unreached),
        Walls is Walls0 \/ Unreached
    ),
    deduced(walls, Walls, "which no island can reach", Board0),
    pool_guards(Grid, Walls, Guards),
    deduced(rooms, Guards, "to keep a block from being a pool", Board0),
    Rooms1 is Rooms0 \/ Guards,
    (   Rooms1 \== Owned,
        Draft == false,
        without(Rooms1, Claimed, Strays),
        Strays \== 0
    ->  stray_exits(Grid, Strays, Walls, Exits),
        Rooms is Rooms1 \/ Exits,
        deduced(rooms, Rooms xor Rooms1, "the way out for a room", Board0)
    ;   Rooms = Rooms1
    ),
    disjoint(Rooms, Walls),
    Board = board(Rooms, Walls, Claimed, Owned, Forks).

look_harder([], State, State).
look_harder([Stage|Stages], State0, State) :-
    stage(Stage, State0, State1),
    (   state_board(State0, Board),
        state_board(State1, Board),
        state_islands(State0, Islands),
        state_islands(State1, Islands)
    ->  look_harder(Stages, State1, State)
    ;   propagate(State0, State1, State)
    ).

%   The memo does not look at the chains until a wall is known, and scrutiny
%   needs them.

stage(scrutinise(Seen), State0, State) :-
    (   state_walls(State0, 0)
    ->  State = State0
    ;   State0 = state(_, Board, Islands, Memo, _, _, Draft),
        private_cells(Draft, Islands, Board, Private0),
        board_rooms(Board, Rooms),
        without(Private0, Rooms, Private),
        changes(Seen, State0, Cells),
        revise_state(Cells, scrutinise(Memo, Private), State0, State)
    ).
stage(count, State0, State) :-
    State0 = state(Grid, Board, _, _, Quota, _, _),
    board_rooms(Board, Rooms),
    board_walls(Board, Walls),
    enough_rooms(Grid, Quota, Rooms),
    beyond_walls(Grid, Quota, Rooms, Walls, Beyond),
    deduced(rooms, Beyond, "as no walls are left to get there", Board),
    (   Beyond == 0
    ->  State = State0
    ;   mark_state(0, Beyond, State0, State)
    ).
stage(budget, State0, State) :-
    state_budget(State0, Budget0),
    (   Budget0 == none
    ->  State = State0
    ;   state_grid(State0, Grid),
        state_walls(State0, Walls),
        finished_rooms(State0, Finished),
        unfinished_islands(State0, Known),
        over_budget(Grid, Walls, Finished, Known, Bans, Budget0, Budget),
        set_state_budget(Budget, State0, State1),
        grid_cells(Grid, Cells),
        revise_state(Cells, confine(Bans), State1, State)
    ).

changes(Seen, state(Grid, Board, _, Memo, _, _, _), Cells) :-
    (   Seen = state(_, Board0, _, Memo0, _, _, _)
    ->  new_coast(Grid, Memo0, Memo, Coast),
        board_rooms(Board0, Rooms0),
        board_rooms(Board, Rooms),
        board_claimed(Board0, Claimed0),
        board_claimed(Board, Claimed),
        Cells is Coast \/ (Rooms xor Rooms0) \/ (Claimed xor Claimed0)
    ;   grid_cells(Grid, Cells)
    ).

revise_state(Cells, Revision, State0, State) :-
    State0 = state(Grid, Board0, Islands0, Memo, Quota, Budget, Draft),
    revise_near(Cells, Revision, Grid, Islands0, Islands, Board0, Board),
    State = state(Grid, Board, Islands, Memo, Quota, Budget, Draft).
