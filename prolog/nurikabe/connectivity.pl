:- module(nurikabe_connectivity,
          [ new_memo/2,                 % +Grid, -Memo
            keep_connected/7,           % +Grid, +Rooms, +Walls, ...
            chain/4,                    % +Grid, +Memo, +Seed, -Chain
            new_coast/4                 % +Grid, +Earlier, +Memo, -Cells
          ]).
:- use_module('../shared/bitset',
              [ disjoint/2, first_cell/2, overlaps/2, take_cell/3, within/2,
                without/3
              ]).
:- use_module(grid,
              [ flood/4, flood_diagonally/4, grid_cells/2, grid_frame/2,
                grid_rim/2, grown_diagonally/3, leads_to/4, pinches/2,
                way_starts/4, ways_out/4
              ]).
:- set_prolog_flag(optimise, true).

/** <module> Keeping the walls connected

Flooding all the walls after every change would be slow, so we watch the
rooms instead. A _chain_ is a group of rooms linked by sides or corners. The
_shore_ is the chain that includes the frame. Only a chain that closes into
a loop can split the walls, and only a chain that has changed can have done.

A memo is memo(Rooms, Shore-Coast, Pockets). It has the rooms at the last look,
their shore with the cells that touch it, and the _pockets_ that are worth
another look once they hold a wall.
*/

%!  new_memo(+Grid, -Memo) is det.
%
%   Memo has seen nothing yet.

new_memo(Grid, memo(0, Frame-Rim, Cells)) :-
    grid_frame(Grid, Frame),
    grid_rim(Grid, Rim),
    grid_cells(Grid, Cells).

%!  chain(+Grid, +Memo, +Seed, -Chain) is det.
%
%   Chain is the one that held the rooms Seed at Memo's last look.

chain(Grid, memo(Rooms, Shore-_, _), Seed, Chain) :-
    (   overlaps(Seed, Shore)
    ->  Chain = Shore
    ;   flood_diagonally(Grid, Seed, Rooms, Chain)
    ).

%!  new_coast(+Grid, +Earlier, +Memo, -Cells) is det.
%
%   Cells touch the rooms that have joined the shore since the Earlier memo.

new_coast(Grid, memo(_, Shore0-_, _), memo(_, Shore-_, _), Cells) :-
    (   Shore == Shore0
    ->  Cells = 0
    ;   Joined is Shore xor Shore0,
        grown_diagonally(Grid, Joined, Cells)
    ).

%!  keep_connected(+Grid, +Rooms, +Walls, -Links, -CutOff,
%!                 +Memo0, -Memo) is semidet.
%
%   Links are walls because each, as a room, would close a loop with walls on
%   both sides. CutOff are rooms because they have no way to Walls. Only what
%   has changed since Memo0 is looked at. Fails if Rooms split Walls already.
%
%       ` X `
%       ` . `  <- the upper wall's only link to the lower
%       . X .

keep_connected(Grid, Rooms, Walls, Links, CutOff, Memo0, Memo) :-
    Memo0 = memo(Rooms0, Shore0, Pockets0),
    (   (   Walls == 0
        ;   Rooms == Rooms0,
            disjoint(Pockets0, Walls)
        )
    ->  Links = 0,
        CutOff = 0,
        Memo = Memo0
    ;   reopen(Grid, Walls, Pockets0, Pockets1, Reopened),
        Changed is (Rooms xor Rooms0) \/ Reopened,
        changed_chains(Grid, Rooms, Changed, Shore0, Shore, Chains),
        examine(Chains, Grid, Walls, Looped, 0-Pockets1, Links-Pockets),
        (   Looped == true
        ->  cut_off(Grid, Rooms, Walls, CutOff)
        ;   CutOff = 0
        ),
        Memo = memo(Rooms, Shore, Pockets)
    ).

cut_off(Grid, Rooms, Walls, Cells) :-
    grid_cells(Grid, All),
    Open is All xor Rooms,
    first_cell(Walls, Wall),
    flood(Grid, Wall, Open, Connected),
    within(Walls, Connected),
    Cells is Open xor Connected.

%   Reopened holds the pockets that now have a wall, and the cells round them.

reopen(Grid, Walls, Pockets0, Pockets, Reopened) :-
    Seeds is Pockets0 /\ Walls,
    (   Seeds == 0
    ->  Pockets = Pockets0,
        Reopened = 0
    ;   flood(Grid, Seeds, Pockets0, Flooded),
        Pockets is Pockets0 xor Flooded,
        grown_diagonally(Grid, Flooded, Reopened)
    ).

%   changed_chains(+Grid, +Rooms, +Changed, +Shore0, -Shore, -Chains)
%
%   Chains has chain(Cells, Euler, Suspects) for each chain near Changed.
%   Euler is the Euler number of all else while the chain has no loop. For an
%   inland chain that includes the frame, which joins up like a tube. Any new
%   link is among Suspects.

changed_chains(Grid, Rooms, Changed, Shore0-Coast0, Shore-Coast, Chains) :-
    Coastal is Changed /\ Coast0,
    (   Coastal == 0
    ->  Shore = Shore0,
        Coast = Coast0,
        Chains = Inland
    ;   without(Rooms, Shore0, Offshore),
        Landed is Coastal /\ Offshore,
        flood_diagonally(Grid, Landed, Offshore, Joined),
        Shore is Shore0 \/ Joined,
        grown_diagonally(Grid, Joined, Near),
        Coast is Coast0 \/ Near,
        Suspects is Near \/ Coastal,
        Chains = [chain(Shore, 1, Suspects)|Inland]
    ),
    without(Changed /\ Rooms, Shore, Seeds),
    inland_chains(Seeds, Grid, Rooms, Inland).

inland_chains(Seeds, Grid, Rooms, Chains) :-
    (   Seeds == 0
    ->  Chains = []
    ;   first_cell(Seeds, Seed),
        flood_diagonally(Grid, Seed, Rooms, Chain),
        (   popcount(Chain) < 3         % the smallest loop has four rooms
        ->  Chains = Others
        ;   grid_cells(Grid, Cells),
            Chains = [chain(Chain, -1, Cells)|Others]
        ),
        without(Seeds, Chain, Rest),
        inland_chains(Rest, Grid, Rooms, Others)
    ).

%   Looped is bound to true if a chain has closed a loop. A pinch between
%   two parts of one chain would close one.

examine([], _, _, _, Found, Found).
examine([chain(Chain, Euler, Suspects)|Chains], Grid, Walls, Looped,
        Found0, Found) :-
    grid_cells(Grid, Cells),
    grid_frame(Grid, Frame),
    OffChain is (Cells \/ Frame) xor Chain,
    ways_out(Grid, OffChain, Ways, Number),
    (   Number == Euler
    ->  true
    ;   Looped = true
    ),
    pinches(Ways, Pinches),
    Suspected is Pinches /\ Suspects,
    (   within(Suspected, Walls)
    ->  Found1 = Found0
    ;   without(Suspected, Walls, Undecided),
        Open is OffChain /\ Cells,
        judge_pinches(Undecided, Grid, Ways, Open, Walls, Found0, Found1)
    ),
    examine(Chains, Grid, Walls, Looped, Found1, Found).

judge_pinches(Pinches, Grid, Ways, Open, Walls, Found0, Found) :-
    (   take_cell(Pinches, Pinch, Others)
    ->  way_starts(Grid, Ways, Pinch, Starts),
        Apart is Open xor Pinch,
        sides(Starts, Grid, Apart, Walls, Walled, Pocket),
        Found0 = Links0-Pockets0,
        (   Walled >= 2
        ->  Links is Links0 \/ Pinch,
            Found1 = Links-Pockets0
        ;   Pockets is Pockets0 \/ Pocket,
            Found1 = Links0-Pockets
        ),
        judge_pinches(Others, Grid, Ways, Open, Walls, Found1, Found)
    ;   Found = Found0
    ).

%   Walled of the Starts lead to a wall. The others lead into Pocket.

sides(Starts, Grid, Open, Walls, Walled, Pocket) :-
    (   take_cell(Starts, Start, Others)
    ->  sides(Others, Grid, Open, Walls, Walled0, Pocket0),
        (   leads_to(Grid, Start, Open, Walls)
        ->  Walled is Walled0 + 1,
            Pocket = Pocket0
        ;   flood(Grid, Start, Open, Side),
            Walled = Walled0,
            Pocket is Pocket0 \/ Side
        )
    ;   Walled = 0,
        Pocket = 0
    ).
