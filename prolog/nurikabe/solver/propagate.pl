:- module(nurikabe_propagate,
          [ start/2,                    % +Puzzle, -State
            assume/4,                   % +Walls, +Rooms, +State0, -State
            state_grid/2,               % +State, -Grid
            state_walls/2,              % +State, -Walls
            state_rooms/2,              % +State, -Rooms
            state_unknown/2             % +State, -Unknown
          ]).
:- use_module(library(apply), [foldl/4, foldl/5]).
:- use_module('../../shared/bitset', [without/3]).
:- use_module('../../shared/inline', [inline/1]).
:- use_module(archipelago,
              [archipelago/2, island_list/2, reached/3, revise_near/6]).
:- use_module(board,
              [ blank_board/1, board_claimed/2, board_rooms/2, board_walls/2,
                mark/4, news/3, set_private/3
              ]).
:- use_module(counting, [beyond_walls/5, enough_rooms/3, quota/3]).
:- use_module('../deductions', [pool_guards/3, stray_exits/4]).
:- use_module('../grid', [grid_cells/2]).
:- use_module(island,
              [confine/6, new_island/5, revise/5, scrutinise/6, stake_clue/4]).
:- use_module(perimeter, [new_budget/4, over_budget/7]).
:- use_module('../connectivity', [keep_connected/7, new_coast/4, new_sea/2]).
:- set_prolog_flag(optimise, true).

/** <module> Applying the deductions until none has more to say

A _state_ is all that is known about a puzzle. It is never changed in place,
so trying something out needs no undoing. A state in which no cell is
unknown is a solution: the deductions fail on any broken rule.
*/

:- inline([ state_grid/2, state_board/2, state_islands/2, state_sea/2,
            state_quota/2, state_budget/2, set_board/3, set_islands/3,
            set_sea/3, set_budget/3, state_walls/2, state_rooms/2,
            state_unknown/2, mark_state/4, learnt/2, board_news/3
          ]).

%!  state_grid(+State, -Grid) is det.
%
%   Grid is the geometry of State's board.

state_grid(state(Grid, _, _, _, _, _), Grid).
state_board(state(_, Board, _, _, _, _), Board).
state_islands(state(_, _, Islands, _, _, _), Islands).
state_sea(state(_, _, _, Sea, _, _), Sea).
state_quota(state(_, _, _, _, Quota, _), Quota).
state_budget(state(_, _, _, _, _, Budget), Budget).

set_board(Board, state(G, _, I, S, Q, P), state(G, Board, I, S, Q, P)).
set_islands(Islands, state(G, B, _, S, Q, P), state(G, B, Islands, S, Q, P)).
set_sea(Sea, state(G, B, I, _, Q, P), state(G, B, I, Sea, Q, P)).
set_budget(Budget, state(G, B, I, S, Q, _), state(G, B, I, S, Q, Budget)).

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

mark_state(Walls, Rooms, State0, State) :-
    state_board(State0, Board0),
    mark(Walls, Rooms, Board0, Board),
    set_board(Board, State0, State).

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
%   State holds what follows from Puzzle. Fails on a contradiction.

start(puzzle(Grid, Sizes, Walls, Rooms), State) :-
    blank_board(Blank),
    mark(Walls, Rooms, Blank, Marked),
    foldl(stake_clue(Grid), Sizes, Marked, Staked),
    foldl(new_island(Grid), Sizes, List, Staked, Board),
    archipelago(List, Islands),
    new_sea(Grid, Sea),
    quota(Grid, Sizes, Quota),
    new_budget(Grid, Sizes, Quota, Budget),
    State0 = state(Grid, Board, Islands, Sea, Quota, Budget),
    set_board(Blank, State0, Unseen),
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
%   rooms.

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
    Walls is Walls0 \/ (Cells xor (Reached \/ Owned)),
    pool_guards(Grid, Walls, Guards),
    Strays is (Rooms xor Owned) \/ Guards,
    without(Strays, Claimed, Unclaimed),
    stray_exits(Grid, Unclaimed, Walls, Exits),
    mark(Walls, Guards \/ Exits, Board0, Board1),
    Private is Reached xor Shared,
    set_private(Private, Board1, Board),
    set_board(Board, State0, State).

revise_islands(Revised, State0, State) :-
    state_grid(State0, Grid),
    board_news(Revised, State0, News),
    revise_state(News, revise(Grid), State0, State).

connect_walls(State0, State) :-
    state_grid(State0, Grid),
    state_rooms(State0, Rooms),
    state_walls(State0, Walls),
    state_sea(State0, Sea0),
    keep_connected(Grid, Rooms, Walls, Links, CutOff, Sea0, Sea),
    set_sea(Sea, State0, State1),
    mark_state(Links, CutOff, State1, State).

%   The sea does not look at the chains until a wall is known, and the
%   thorough revision needs them.

stage(scrutinise(Scrutinised), State0, State) :-
    (   state_walls(State0, 0)
    ->  State = State0
    ;   state_grid(State0, Grid),
        state_sea(Scrutinised, Earlier),
        state_sea(State0, Sea),
        new_coast(Grid, Earlier, Sea, Coast),
        board_news(Scrutinised, State0, News),
        Cells is News \/ Coast,
        revise_state(Cells, scrutinise(Grid, Sea), State0, State)
    ).
stage(count, State0, State) :-
    state_grid(State0, Grid),
    state_quota(State0, Quota),
    state_rooms(State0, Rooms),
    state_walls(State0, Walls),
    enough_rooms(Grid, Quota, Rooms),
    beyond_walls(Grid, Quota, Rooms, Walls, Beyond),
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
        set_budget(Budget, State0, State1),
        revise_state(Reached, confine(Grid, Bans), State1, State)
    ).

revise_state(Cells, Revision, State0, State) :-
    state_board(State0, Board0),
    state_islands(State0, Islands0),
    revise_near(Cells, Revision, Islands0, Islands, Board0, Board),
    set_board(Board, State0, State1),
    set_islands(Islands, State1, State).
