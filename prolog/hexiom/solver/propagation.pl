:- module(hexiom_propagation,
          [ start/3,                    % +Board, +Counts, -State
            assume/4,                   % +Fact, +Cells, +State0, -State
            vacant_homes/2,             % +State, -Vacant
            confirm/2,                  % +State, +Tiles
            state_board/2,              % +State, -Board
            state_stride/2,             % +State, -Stride
            state_counts/2,             % +State, -Counts
            state_tiles/2,              % +State, -Tiles
            state_possible/2,           % +State, -Possible
            state_open/2,               % +State, -Open
            state_homes/2,              % +State, -Homes
            state_sure/2,               % +State, -Sure
            state_least/2,              % +State, -Least
            state_most/2                % +State, -Most
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(debug), [debug/3, debugging/1]).
:- use_module(library(lists), [member/2, nth0/3, nth0/4]).
:- use_module('../../shared/bitset',
              [cell_count/2, overlaps/2, singleton/2, within/2, without/3]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module('../hexagons',
              [ beside/3, board_cells/2, board_locks/2, board_stride/2,
                board_ties/2, cells_text/3, tally/3, touching_pairs/3
              ]).
:- set_prolog_flag(optimise, true).

/** <module> What is known about a board, and all that follows from it

It is enough to decide which cells hold a tile, for the values follow. A cell
that holds none is a _hole_, and one that is not yet decided is _open_. The
_homes_ of a value are the cells that may still hold it.

Each deduction is a function of sets, and treats all cells at once. Homes,
counts and tallies rise by value, so most deductions walk them side by side.
*/

%!  state_board(+State, -Board) is det.
%!  state_stride(+State, -Stride) is det.
%!  state_counts(+State, -Counts:list) is det.
%!  state_tiles(+State, -Tiles) is det.
%!  state_possible(+State, -Possible) is det.
%!  state_open(+State, -Open) is det.
%!  state_homes(+State, -Homes:list) is det.
%!  state_sure(+State, -Sure) is det.
%!  state_least(+State, -Least:list) is det.
%!  state_most(+State, -Most:list) is det.
%
%   The parts of State, which is a solution once no cell is Open. Possible are
%   the Tiles and the Open cells, and Sure the tiles whose value is known.
%   Least is the tally of Tiles and Most that of Possible: they give the least
%   and the most neighbours that each cell can end up with.

:- fields(state(board, counts, total, pairs, tiles, possible, homes, sure,
                least, most)).
:- inline([state_stride/2, state_open/2, retally/5, rationed/4]).

state_stride(State, Stride) :-
    state_board(State, Board),
    board_stride(Board, Stride).

state_open(State, Open) :-
    state_tiles(State, Tiles),
    state_possible(State, Possible),
    Open is Possible xor Tiles.

%!  vacant_homes(+State, -Vacant:list) is det.
%
%   Vacant has, for each value, its homes but for the tiles that surely hold it.

vacant_homes(State, Vacant) :-
    state_homes(State, Homes),
    state_sure(State, Sure),
    maplist(evict(Sure), Homes, Vacant).

%!  start(+Board, +Counts:list, -State) is semidet.
%
%   State is what follows from the puzzle alone. Each of the Pairs of tiles
%   that touch adds 1 to two values, so the values must have an even sum.

start(Board, Counts, State) :-
    Counts = [C0, C1, C2, C3, C4, C5, C6],
    Total is C0 + C1 + C2 + C3 + C4 + C5 + C6,
    Sum is C1 + 2*C2 + 3*C3 + 4*C4 + 5*C5 + 6*C6,
    divmod(Sum, 2, Pairs, 0),
    board_cells(Board, Cells),
    length(Homes, 7),
    maplist(=(Cells), Homes),
    board_locks(Board, Locks),
    foldl(note_lock, Locks, known(0, Cells, Homes), Known),
    propagate(Known, state(Board, Counts, Total, Pairs, _, _, _, _, _, _),
              State).

note_lock(Index-Value, Known0, Known) :-
    singleton(Index, Cell),
    note(value(Value), Cell, Known0, Known).

%!  assume(+Fact, +Cells, +State0, -State) is semidet.
%
%   State adds to State0 that Fact holds for each of Cells, and all that
%   follows. Fails on a contradiction. Fact is `tile`, `hole`, value(Value)
%   or not_value(Value).

assume(Fact, Cells, State0, State) :-
    State0 = state(_, _, _, _, Tiles, Possible, Homes, _, _, _),
    note(Fact, Cells, known(Tiles, Possible, Homes), Known),
    propagate(Known, State0, State).

note(tile, Cells, known(Tiles0, Possible, Homes),
     known(Tiles, Possible, Homes)) :-
    Tiles is Tiles0 \/ Cells.
note(hole, Cells, known(Tiles, Possible0, Homes),
     known(Tiles, Possible, Homes)) :-
    without(Possible0, Cells, Possible).
note(value(Value), Cells, known(Tiles0, Possible, Homes0),
     known(Tiles, Possible, Homes)) :-
    Tiles is Tiles0 \/ Cells,
    nth0(Value, Homes0, Home, Others0),
    maplist(evict(Cells), Others0, Others),
    nth0(Value, Homes, Home, Others).
note(not_value(Value), Cells, known(Tiles, Possible, Homes0),
     known(Tiles, Possible, Homes)) :-
    nth0(Value, Homes0, Home0, Others),
    evict(Cells, Home0, Home),
    nth0(Value, Homes, Home, Others).

evict(Cells, Home0, Home) :-
    without(Home0, Cells, Home).

%!  confirm(+State, +Tiles) is semidet.
%
%   Tiles, with holes everywhere else, is a solution of State.

confirm(State, Tiles) :-
    State = state(_, _, _, _, Placed, Possible, Homes, _, _, _),
    within(Placed, Tiles),
    within(Tiles, Possible),
    propagate(known(Tiles, Tiles, Homes), State, _).

%   A pass often changes only one of the two sets: keep the other's tally.

retally(Stride, Set, Old, OldTally, Tally) :-
    (   Set == Old
    ->  Tally = OldTally
    ;   tally(Stride, Set, Tally)
    ).

%   propagate(+Known, +Before, -State) is semidet.
%
%   Deduce until no more cells get decided. The homes might shrink further
%   after that, but rarely by enough to pay for another pass.

propagate(known(Tiles, Possible, Homes0), Before, State) :-
    Before = state(Board, Counts, Total, Pairs, OldTiles, OldPossible, _, _,
                   OldLeast, OldMost),
    Now = state(Board, Counts, Total, Pairs, Tiles, Possible, Homes, Sure,
                Least, Most),
    within(Tiles, Possible),
    board_stride(Board, Stride),
    retally(Stride, Tiles, OldTiles, OldLeast, Least),
    retally(Stride, Possible, OldPossible, OldMost, Most),
    rationed(Tiles, Total, Possible, Allowed),
    fit(Homes0, Counts, Least, [Possible|Most], Tiles, Total, Allowed, Homes1),
    middle_homes(Homes1, Counts, Tiles, Possible, Homes2),
    sure_tiles(Homes2, Tiles, Sure),
    counted_homes(Homes2, Counts, Sure, Homes),
    decide_cells(Now, Decided),
    board_ties(Board, Ties),
    tie_all(Ties, Decided, Known),
    (   Known == known(Tiles, Possible, Homes)
    ->  State = Now
    ;   propagate(Known, Now, State)
    ).

decide_cells(State, known(Tiles, Possible, Homes)) :-
    State = state(Board, _, _, _, Tiles0, _, Homes, _, Least, Most),
    state_open(State, Open),
    handshakes(State, MustFill),
    leeway(Homes, Tiles0, Least, Most, Housed, Hungry, Sated),
    board_stride(Board, Stride),
    beside(Stride, Hungry, Wanted),
    beside(Stride, Sated, Unwanted),
    Tiles is Tiles0 \/ MustFill \/ (Open /\ Wanted),
    without(Housed, Open /\ Unwanted, Possible),
    (   debugging(hexiom)
    ->  report(Board, Open,
               [ hole-(Open xor Housed)-'as no value fits',
                 tile-MustFill-'for the number of tiles and pairs',
                 tile-Wanted-'beside a tile that needs all it can get',
                 hole-Unwanted-'beside a tile that can take no more'
               ])
    ;   true
    ).

report(Board, Open, Findings) :-
    forall(( member(Fact-Set-Why, Findings),
             overlaps(Set, Open),
             cells_text(Board, Set /\ Open, Text)
           ),
           debug(hexiom, '  ~w at ~w, ~w', [Fact, Text, Why])).

%   rationed(+Needy, +Supply, +Allowed0, -Allowed) is semidet.
%
%   The tiles Needy can have only some of the values, of which there are Supply
%   in all. If that is only just enough, no other cell is Allowed to have one.

rationed(Needy, Supply, Allowed0, Allowed) :-
    cell_count(Needy, Count),
    (   Count < Supply
    ->  Allowed = Allowed0
    ;   Count =:= Supply,
        Allowed = Needy
    ).

%   fit(+Homes0, +Counts, +Least, +Most, +High, +Supply, +Allowed,
%       -Homes) is semidet.
%
%   A cell is a home for value V only if at most V of its neighbours are
%   tiles, and at least V can be.
%
%       T T
%      . c ?     c can hold a 2, a 3 or a 4
%       . ?
%
%   On the way up, High are the tiles that fit no value so far. The Supply
%   of higher values must go round.

fit([Home0|Homes0], [Count|Counts], Least0, [Enough|Most], High0, Supply0,
    Allowed0, [Home|Homes]) :-
    (   Least0 = [TooMany|Least]
    ->  Home is Home0 /\ Allowed0 /\ (Enough xor TooMany),
        without(High0, Home, High),
        Supply is Supply0 - Count,
        rationed(High, Supply, Allowed0, Allowed),
        fit(Homes0, Counts, Least, Most, High, Supply, Allowed, Homes)
    ;   Home is Home0 /\ Allowed0 /\ Enough,
        within(High0, Home),
        Homes = []
    ).

%   middle_homes(+Homes0, +Counts, +Tiles, +Possible, -Homes) is semidet.
%
%   The rim of a group of tiles is made of 2s, 3s and 4s, which are scarce on
%   a hard board. They must go round, and so must the 3s and 4s alone.

middle_homes([H0, H1, Old2, Old3, Old4, H5, H6],
             [_, _, Twos, Threes, Fours, _, _], Tiles, Possible,
             [H0, H1, H2, H3, H4, H5, H6]) :-
    without(Tiles, H0 \/ H1 \/ H5 \/ H6, From2),
    rationed(From2, Twos + Threes + Fours, Possible, Allowed2),
    H2 is Old2 /\ Allowed2,
    without(From2, H2, From3),
    rationed(From3, Threes + Fours, Allowed2, Allowed3),
    H3 is Old3 /\ Allowed3,
    H4 is Old4 /\ Allowed3.

%   sure_tiles(+Homes, +Tiles, -Sure) is det.
%
%   Sure are the Tiles that are a home for only one value.

sure_tiles([H0, H1, H2, H3, H4, H5, H6], Tiles, Sure) :-
    To1 is H0 \/ H1,
    To2 is To1 \/ H2,
    To3 is To2 \/ H3,
    To4 is To3 \/ H4,
    Several is (H0 /\ H1) \/ (To1 /\ H2) \/ (To2 /\ H3) \/ (To3 /\ H4)
            \/ (To4 /\ H5) \/ ((To4 \/ H5) /\ H6),
    without(Tiles, Several, Sure).

%   counted_homes(+Homes0, +Counts, +Sure, -Homes) is semidet.
%
%   A value whose tiles are all placed has no other homes. Any other needs at
%   least as many homes as it has tiles.

counted_homes([], [], _, []).
counted_homes([Home0|Homes0], [Count|Counts], Sure, [Home|Homes]) :-
    Placed is Home0 /\ Sure,
    (   popcount(Placed) < Count
    ->  popcount(Home0) >= Count,
        Home = Home0
    ;   cell_count(Placed, Count),
        Home = Placed
    ),
    counted_homes(Homes0, Counts, Sure, Homes).

%   leeway(+Homes, +Tiles, +Least, +Most, -Housed, -Hungry, -Sated) is det.
%
%   Housed are the cells that are a home for some value. Hungry are the
%   Tiles that need every neighbour they can get, because no lower value is
%   left to them. Sated are those that can take no more.
%
%       T ?             T ?
%      . 3 ?  hungry   . 1 ?  sated
%       . .             . .

leeway([H0, H1, H2, H3, H4, H5, H6], Tiles,
       [L1, L2, L3, L4, L5, L6], [M1, M2, M3, M4, M5, M6],
       Housed, Hungry, Sated) :-
    Housed is H0 \/ H1 \/ H2 \/ H3 \/ H4 \/ H5 \/ H6,
    CanMiss is (H0 /\ M1) \/ (H1 /\ M2) \/ (H2 /\ M3)
            \/ (H3 /\ M4) \/ (H4 /\ M5) \/ (H5 /\ M6),
    without(Tiles, CanMiss, Hungry),
    without(H1, L1, G1),
    without(H2, L2, G2),
    without(H3, L3, G3),
    without(H4, L4, G4),
    without(H5, L5, G5),
    without(H6, L6, G6),
    CanGain is G1 \/ G2 \/ G3 \/ G4 \/ G5 \/ G6,
    without(Tiles, CanGain, Sated).

%   handshakes(+State, -Fill) is semidet.
%
%   The numbers of holes and of touching pairs are fixed. A new hole breaks up
%   to six of the possible pairs, and enough must be broken. It _wastes_ one
%   chance for each neighbour that is a hole already. Fill are the cells where
%   a hole would waste too many, or be one too many.

handshakes(State, Fill) :-
    State = state(Board, _, Total, Pairs, Tiles, Possible, _, _, _,
                  [M1, M2, M3, M4, M5, M6]),
    NewHoles is popcount(Possible) - Total,
    Open is Possible xor Tiles,
    (   NewHoles =:= 0
    ->  Fill = Open
    ;   NewHoles > 0,
        NewTiles is Total - popcount(Tiles),
        board_stride(Board, Stride),
        touching_pairs(Stride, Possible, Unbroken),
        Budget is 6 * NewHoles - (Unbroken - Pairs),
        too_wasteful([M6, M5, M4, M3, M2, M1], Open, NewTiles, Budget, Fill)
    ).

%   too_wasteful(+Crowded:list, +Open, +NewTiles, +Budget, -Fill) is semidet.
%
%   Crowded lists the cells that would waste nothing, at most 1, at most 2, and
%   so on. The best choice gives the NewTiles to the most wasteful cells, and
%   still pays at each level for those that it cannot cover. Fill are the cells
%   that would waste more than that choice, by more than is then left.

too_wasteful([], _, _, Budget, 0) :-
    Budget >= 0.
too_wasteful([Thrifty|Others], Open, NewTiles, Budget, Fill) :-
    without(Open, Thrifty, Wasteful),
    Uncovered is popcount(Wasteful) - NewTiles,
    (   Uncovered > 0
    ->  Left is Budget - Uncovered,
        too_wasteful(Others, Open, NewTiles, Left, Fill)
    ;   Budget >= 0,
        (   Budget < 6,
            nth0(Budget, [Thrifty|Others], Affordable)
        ->  without(Open, Affordable, Fill)
        ;   Fill = 0
        )
    ).

%   tie_all(+Ties, +Known0, -Known) is det.
%
%   Cells that share a variable can only do what all of them can.

tie_all([], Known, Known).
tie_all([Tie|Ties], known(Tiles0, Possible, Homes0), Known) :-
    (   overlaps(Tie, Tiles0)
    ->  Tiles is Tiles0 \/ Tie
    ;   Tiles = Tiles0
    ),
    maplist(all_or_none(Tie), Homes0, Homes),
    tie_all(Ties, known(Tiles, Possible, Homes), Known).

all_or_none(Tie, Home0, Home) :-
    (   within(Tie, Home0)
    ->  Home = Home0
    ;   without(Home0, Tie, Home)
    ).
