:- module(nurikabe_propagation,
          [ start/2,                    % +Puzzle, -State
            assume/4,                   % +Walls, +Rooms, +State0, -State
            state_grid/2,               % +State, -Grid
            state_walls/2,              % +State, -Walls
            state_rooms/2,              % +State, -Rooms
            state_unknown/2,            % +State, -Unknown
            state_free/2,               % +State, -Free
            state_known_islands/2       % +State, -Known
          ]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../../shared/bitset', [indices_set/2, without/3]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module(board,
              [ blank_board/1, board_claimed/2, board_rooms/2, board_walls/2,
                deduced/4, mark/4, news/3, set_board_private/3
              ]).
:- use_module(counting, [beyond_walls/5, enough_rooms/3, quota/4]).
:- use_module('../deductions', [pool_guards/3, stray_exits/4]).
:- use_module('../grid', [components/3, flood/4, grid_cells/2]).
:- use_module(islands,
              [ confine/6, island_list/2, island_tree/2, known_island/2,
                new_island/5, reached/3, revise/5, revise_near/6, scrutinise/6,
                stake_clue/4
              ]).
:- use_module(perimeter, [new_budget/4, over_budget/7]).
:- use_module('../connectivity', [keep_connected/7, new_coast/4, new_memo/2]).
:- set_prolog_flag(optimise, true).

/** <module> Applying the deductions until none has more to say

A _state_ is all that is known about a puzzle. It is never changed in place,
so trying something out needs no undoing. A state in which no cell is
unknown is a solution: the deductions fail on any broken rule.
*/

:- fields(state(grid, board, islands, memo, quota, budget, clues, draft)).
:- inline([ state_walls/2, state_rooms/2, state_unknown/2, mark_state/4,
            learnt/2, board_news/3
          ]).

%!  state_grid(+State, -Grid) is det.
%
%   Grid is the geometry of State's board.

%!  state_walls(+State, -Walls) is det.
%!  state_rooms(+State, -Rooms) is det.
%!  state_unknown(+State, -Unknown) is det.
%
%   The cells that are walls, rooms (clues too), and undecided.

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

%!  state_known_islands(+State, -Known:list) is det.
%
%   Known has known(Size, Core, Own, Reach) for each clue's island.

state_known_islands(State, Known) :-
    state_islands(State, Islands),
    island_list(Islands, List),
    maplist(known_island, List, Unfinished),
    reached(Islands, Reached, _),
    state_clues(State, Clues),
    without(Clues, Reached, Done),
    state_grid(State, Grid),
    state_rooms(State, Rooms),
    flood(Grid, Done, Rooms, Cells),
    components(Grid, Cells, Regions),
    maplist(finished_island, Regions, Finished),
    append(Finished, Unfinished, Known).

finished_island(Cells, known(Size, Cells, Cells, Cells)) :-
    Size is popcount(Cells).

mark_state(Walls, Rooms, State0, State) :-
    state_board(State0, Board0),
    mark(Walls, Rooms, Board0, Board),
    set_state_board(Board, State0, State).

learnt(State0, State) :-
    state_board(State0, Board0),
    state_board(State, Board),
    state_islands(State0, Islands0),
    state_islands(State, Islands),
    (   same_term(Islands, Islands0)
    ->  Board \== Board0
    ;   true
    ).

board_news(Earlier, State, News) :-
    state_board(Earlier, Board0),
    state_board(State, Board),
    news(Board0, Board, News).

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
    blank_board(Blank),
    mark(Walls, Rooms, Blank, Marked),
    foldl(stake_clue(Grid), Sizes, Marked, Staked),
    foldl(new_island(Grid), Sizes, List, Staked, Board),
    island_tree(List, Islands),
    new_memo(Grid, Memo),
    quota(Grid, Sizes, Draft, Quota),
    new_budget(Grid, Sizes, Quota, Budget),
    pairs_keys(Sizes, Indices),
    indices_set(Indices, Clues),
    State0 = state(Grid, Board, Islands, Memo, Quota, Budget, Clues, Draft),
    set_state_board(Blank, State0, Unseen),
    propagate(Unseen, Unseen, State0, State).

%!  assume(+Walls, +Rooms, +State0, -State) is semidet.
%
%   State holds what follows from State0 if these cells are Walls and Rooms.
%   Fails on a contradiction.

assume(Walls, Rooms, State0, State) :-
    mark_state(Walls, Rooms, State0, State1),
    propagate(State0, State0, State1, State).

%   propagate(+Revised, +Scrutinised, +State0, -State) is semidet.
%
%   Run the stages, cheapest first, and start again whenever one learns
%   something. The islands last had their quick revision in the state
%   Revised and their thorough one in Scrutinised, and need it again only
%   where the board has changed since.

propagate(Revised, Scrutinised, State0, State) :-
    cover(State0, Covered),
    revise_islands(Revised, Covered, State1),
    (   learnt(Covered, State1)
    ->  propagate(Covered, Scrutinised, State1, State)
    ;   connect_walls(State1, State2),
        (   learnt(State1, State2)
        ->  propagate(Covered, Scrutinised, State2, State)
        ;   look_harder([scrutinise(Scrutinised), count, budget],
                        State2, State)
        )
    ).

look_harder([], State, State).
look_harder([Stage|Stages], State0, State) :-
    stage(Stage, State0, State1),
    (   learnt(State0, State1)
    ->  propagate(State0, State0, State1, State)
    ;   look_harder(Stages, State1, State)
    ).

%   A cell that no island has or can reach is a wall. Walls in turn force
%   rooms. In a draft, any cell that is not claimed may yet get a clue.

cover(State0, State) :-
    state_grid(State0, Grid),
    state_board(State0, Board0),
    state_islands(State0, Islands),
    grid_cells(Grid, Cells),
    board_rooms(Board0, Rooms),
    board_walls(Board0, Walls0),
    board_claimed(Board0, Claimed),
    reached(Islands, Reached, Shared),
    Owned is Rooms /\ Claimed,
    (   state_draft(State0, false)
    ->  Walls is Walls0 \/ (Cells xor (Reached \/ Owned)),
        pool_guards(Grid, Walls, Guards),
        without((Rooms xor Owned) \/ Guards, Claimed, Strays),
        stray_exits(Grid, Strays, Walls, Exits),
        Private is Reached xor Shared
    ;   without(Claimed, Reached \/ Owned, Unreached),
        Walls is Walls0 \/ Unreached,
        pool_guards(Grid, Walls, Guards),
        Exits = 0,
        Private is (Reached xor Shared) /\ Claimed
    ),
    deduced(walls, Walls, "which no island can reach", Board0),
    deduced(rooms, Guards, "to keep a block from being a pool", Board0),
    deduced(rooms, Exits, "the way out for a room without a clue", Board0),
    mark(Walls, Guards \/ Exits, Board0, Board1),
    set_board_private(Private, Board1, Board),
    set_state_board(Board, State0, State).

revise_islands(Revised, State0, State) :-
    state_grid(State0, Grid),
    board_news(Revised, State0, News),
    revise_state(News, revise(Grid), State0, State).

connect_walls(State0, State) :-
    state_grid(State0, Grid),
    state_rooms(State0, Rooms),
    state_walls(State0, Walls),
    state_memo(State0, Memo0),
    keep_connected(Grid, Rooms, Walls, Links, CutOff, Memo0, Memo),
    set_state_memo(Memo, State0, State1),
    state_board(State0, Board),
    deduced(walls, Links, "to keep the walls connected", Board),
    deduced(rooms, CutOff, "cut off from the walls", Board),
    mark_state(Links, CutOff, State1, State).

%   The memo does not look at the chains until a wall is known, and the
%   thorough revision needs them.

stage(scrutinise(Scrutinised), State0, State) :-
    (   state_walls(State0, 0)
    ->  State = State0
    ;   state_grid(State0, Grid),
        state_memo(Scrutinised, Earlier),
        state_memo(State0, Memo),
        new_coast(Grid, Earlier, Memo, Coast),
        board_news(Scrutinised, State0, News),
        Cells is News \/ Coast,
        revise_state(Cells, scrutinise(Grid, Memo), State0, State)
    ).
stage(count, State0, State) :-
    state_grid(State0, Grid),
    state_quota(State0, Quota),
    state_rooms(State0, Rooms),
    state_walls(State0, Walls),
    enough_rooms(Grid, Quota, Rooms),
    beyond_walls(Grid, Quota, Rooms, Walls, Beyond),
    state_board(State0, Board),
    deduced(rooms, Beyond, "as no walls are left to get there", Board),
    mark_state(0, Beyond, State0, State).
stage(budget, State0, State) :-
    state_budget(State0, Budget0),
    (   Budget0 == none
    ->  State = State0
    ;   state_grid(State0, Grid),
        state_rooms(State0, Rooms),
        state_walls(State0, Walls),
        state_islands(State0, Islands),
        reached(Islands, Reached, _),
        without(Rooms, Reached, Finished),
        island_list(Islands, List),
        over_budget(Grid, Walls, Finished, List, Bans, Budget0, Budget),
        set_state_budget(Budget, State0, State1),
        revise_state(Reached, confine(Grid, Bans), State1, State)
    ).

revise_state(Cells, Revision, State0, State) :-
    state_board(State0, Board0),
    state_islands(State0, Islands0),
    revise_near(Cells, Revision, Islands0, Islands, Board0, Board),
    set_state_board(Board, State0, State1),
    set_state_islands(Islands, State1, State).
