:- module(nurikabe_sea,
          [ new_sea/2,                  % +Grid, -Sea
            keep_connected/8,           % +Grid, +Rooms, +Walls, ...
            chain/5,                    % +Grid, +Sea, +Rooms, +Seed, -Chain
            sea_shore/2,
            cut_off/4,                  % +Grid, +Rooms, +Walls, -Cells
            wall_links/4                % +Grid, +Rooms, +Walls, -Cells
          ]).
:- use_module('../shared/bitset').
:- use_module(grid).
:- set_prolog_flag(optimise, true).

/** <module> Keeping the walls connected
*/

new_sea(Grid, sea(0, Frame, 0)) :-
    grid_frame(Grid, Frame).

sea_shore(sea(_,Shore,_), Shore).

chain(Grid, sea(_, Shore, _), Rooms, Seed, Chain) :-
    (   overlaps(Seed, Shore)
    ->  Chain = Shore
    ;   flood_diagonally(Grid, Seed, Rooms, Chain)
    ).

%!  wall_links(+Grid, +Rooms, +Walls, -Cells) is semidet.

wall_links(Grid, Rooms, Walls, Cells) :-
    new_sea(Grid, Sea),
    keep_connected(Grid, Rooms, Walls, Sea, _, _, Cells, _).

keep_connected(Grid, Rooms, Walls, Sea0, Sea, NewRooms, NewWalls, Touched) :-
    Sea0 = sea(Seen, Shore0, Pockets0),
    Wet is Pockets0 /\ Walls,
    (   (   Walls == 0
        ;   Seen == Rooms,
            Wet == 0
        )
    ->  Sea = Sea0,
        NewRooms = 0,
        NewWalls = 0,
        Touched = 0
    ;   New is Rooms xor Seen,
        grid_cells(Grid, Cells),
        (   Wet == 0
        ->  Pockets1 = Pockets0,
            Again = 0
        ;   flood(Grid, Wet, Pockets0, Flooded),
            Pockets1 is Pockets0 xor Flooded,
            grown_diagonally(Grid, Flooded, Again)
        ),
        grown_diagonally(Grid, Shore0, Coast),
        Landed is New /\ Coast,
        (   Landed == 0
        ->  Joined = 0
        ;   without(Rooms, Shore0, Inland),
            flood_diagonally(Grid, Landed, Inland, Joined)
        ),
        Shore is Shore0 \/ Joined,
        Unknown is Cells xor (Rooms \/ Walls),
        grown_diagonally(Grid, Joined, Near),
        Suspects is Unknown /\ (Near \/ Again),
        (   Seen == 0
        ->  Suspects1 = Unknown
        ;   Suspects1 = Suspects
        ),
        (   Joined == 0, Suspects1 == 0
        ->  Found1 = found(whole, 0, Pockets1)
        ;   examine(Grid, Shore, 1, Suspects1, Walls, found(whole, 0, Pockets1), Found1)
        ),
        without(New \/ (Again /\ Rooms), Shore, Seeds),
        inland_chains(Seeds, Grid, Rooms, Walls, Unknown, Found1, found(Whole, NewWalls, Pockets)),
        (   Whole == whole
        ->  NewRooms = 0
        ;   cut_off(Grid, Rooms, Walls, NewRooms)
        ),
        Touched = Near,
        Sea = sea(Rooms, Shore, Pockets)
    ).

inland_chains(Seeds, Grid, Rooms, Walls, Unknown, Found0, Found) :-
    (   Seeds == 0
    ->  Found = Found0
    ;   first_cell(Seeds, Seed),
        flood_diagonally(Grid, Seed, Rooms, Chain),
        (   popcount(Chain) < 3
        ->  Found1 = Found0
        ;   examine(Grid, Chain, 0, Unknown, Walls, Found0, Found1)
        ),
        without(Seeds, Chain, Rest),
        inland_chains(Rest, Grid, Rooms, Walls, Unknown, Found1, Found)
    ).

examine(Grid, Chain, Euler, Suspects, Walls, found(Whole0, Links0, Pockets0), found(Whole, Links, Pockets)) :-
    grid_cells(Grid, Cells),
    without(Cells, Chain, Open),
    (   euler_number(Grid, Open, Euler)
    ->  Whole = Whole0
    ;   Whole = split
    ),
    grid_stride(Grid, S),
    Tall is Chain \/ (Chain << S),
    Wide is Chain \/ (Chain << 1),
    North is (Open << S) /\ (Tall >> 1),
    East is (Open >> 1) /\ (Wide >> (S+1)),
    South is (Open >> S) /\ (Tall >> (S-1)),
    West is (Open << 1) /\ (Wide << S),
    Pinches is (((North \/ South) /\ (East \/ West)) \/ (North /\ South) \/ (East /\ West)) /\ Suspects,
    (   Pinches == 0
    ->  Links = Links0, Pockets = Pockets0
    ;   Up is -S,
        pinches(Pinches, [North-Up, East-1, South-S, West-(-1)], Grid, Open, Walls, Links0, Links, Pockets0, Pockets)
    ).

pinches(Pinches, Gaps, Grid, Open, Walls, Links0, Links, Pockets0, Pockets) :-
    (   take_cell(Pinches, Pinch, Rest)
    ->  first_index(Pinch, Index),
        Apart is Open xor Pinch,
        sides(Gaps, Index, Grid, Apart, Walls, 0, Wet, Pockets0, Pockets1),
        (   Wet >= 2
        ->  Links1 is Links0 \/ Pinch,
            Pockets2 = Pockets0
        ;   Links1 = Links0,
            Pockets2 = Pockets1
        ),
        pinches(Rest, Gaps, Grid, Open, Walls, Links1, Links, Pockets2, Pockets)
    ;   Links = Links0,
        Pockets = Pockets0
    ).

sides([], _, _, _, _, Wet, Wet, Pockets, Pockets).
sides([Gap-Offset|Gaps], Index, Grid, Open, Walls, Wet0, Wet, Pockets0, Pockets) :-
    (   has_index(Gap, Index)
    ->  Side is 1 << (Index + Offset),
        (   leads_to(Grid, Side, Open, Walls)
        ->  Wet1 is Wet0 + 1,
            Pockets1 = Pockets0
        ;   flood(Grid, Side, Open, Pocket),
            Pockets1 is Pockets0 \/ Pocket,
            Wet1 = Wet0
        ),
        sides(Gaps, Index, Grid, Open, Walls, Wet1, Wet, Pockets1, Pockets)
    ;   sides(Gaps, Index, Grid, Open, Walls, Wet0, Wet, Pockets0, Pockets)
    ).

%!  cut_off(+Grid, +Rooms, +Walls, -Cells) is semidet.

cut_off(Grid, Rooms, Walls, Cells) :-
    grid_cells(Grid, All),
    Open is All xor Rooms,
    first_cell(Walls, Wall),
    flood(Grid, Wall, Open, Sea),
    within(Walls, Sea),
    Cells is Open xor Sea.
