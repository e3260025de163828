:- module(nurikabe_island,
          [ new_island/6,
            revise/5,
            scrutinise/6
          ]).
:- use_module('../shared/bitset').
:- use_module(archipelago).
:- use_module(deductions).
:- use_module(grid).
:- use_module(sea).
:- set_prolog_flag(optimise, true).

/** <module> One island
*/

new_island(Grid, Clue, Size, Board0, Board, Leaf) :-
    grid_cells(Grid, Cells),
    grown(Grid, Clue, Grown),
    Claim is Grown /\ Cells,
    Board0 = board(_, Walls, Claimed, _),
    without(Cells, Walls \/ (Claimed xor Claim), Open),
    tighten(Size, Clue, Clue, Open, Claim, Grid, Board0, Board, Leaf).

revise(island(Size, Core, Own0, Reach0, Claim), Grid, Board0, Board, Leaf) :-
    Board0 = board(Rooms, Walls, Claimed, Private),
    Lost is Reach0 /\ (Walls \/ (Claimed xor Claim)),
    Reach is Reach0 xor Lost,
    Own is Rooms /\ (Claim \/ (Reach /\ Private)),
    (   Lost == 0,
        Own == Own0
    ->  Board = Board0,
        Leaf = unchanged
    ;   tighten(Size, Core, Own, Reach, Claim, Grid, Board0, Board, Leaf)
    ).

scrutinise(Sea, island(Size, Core, Own, Reach0, Claim), Grid, Board0, Board, Leaf) :-
    Board0 = board(Rooms, _, _, _),
    chain(Grid, Sea, Rooms, Core, Chain),
    off_contour(Grid, Size, Core, Chain, Reach0, Lost),
    Reach is Reach0 xor Lost,
    within(Own, Reach),
    bottlenecks(Grid, Size, Core, Own, Reach, Taken),
    (   Lost == 0,
        Taken == 0
    ->  Board = Board0,
        Leaf = unchanged
    ;   Own1 is Own \/ Taken,
        tighten(Size, Core, Own1, Reach, Claim, Grid, Board0, Board, Leaf)
    ).

tighten(Size, Core0, Own0, Open, Claim0, Grid, Board0, Board, Leaf) :-
    Board0 = board(Rooms, _, _, _),
    Rooms1 is Rooms \/ Own0,
    extend(Grid, Size, Core0, Own0, Open, Rooms1, Core, Own1, Exits),
    within(Own1, Open),
    cell_count(Own1, Count),
    (   (   Count == Size
        ;   Exits == 0
        )
    ->  Core == Own1,
        ( Size == ? -> true ; Count == Size ),
        no_islands(Leaf),
        publish(Grid, Core, Core, Claim0, _, Board0, Board)
    ;   ( Size == ? -> true ; Count < Size ),
        reach(Grid, Size, Core, Own1, Open, Reach),
        within(Own1, Reach),
        cell_count(Reach, Space),
        (   Space == Size
        ->  tighten(Size, Core, Reach, Reach, Claim0, Grid, Board0, Board, Leaf)
        ;   ( Size == ? -> true ; Space > Size ),
            publish(Grid, Own1, Reach, Claim0, Claim, Board0, Board),
            alone(island(Size, Core, Own1, Reach, Claim), Reach, Leaf)
        )
    ).

extend(Grid, Size, Core0, Own0, Open, Rooms, Core, Own, Exits) :-
    grown(Grid, Core0, Grown),
    Joined is Grown /\ Rooms,
    (   Joined \== Core0
    ->  extend(Grid, Size, Joined, Own0, Open, Rooms, Core, Own, Exits)
    ;   Exits0 is (Grown /\ Open) xor Core0,
        Own1 is Own0 \/ Core0,
        (   single_cell(Exits0),
            (   Size == ?
            ->  Own1 \== Core0
            ;   popcount(Own1) < Size
            )
        ->  Core1 is Core0 \/ Exits0,
            Rooms1 is Rooms \/ Exits0,
            extend(Grid, Size, Core1, Own1, Open, Rooms1, Core, Own, Exits)
        ;   Core = Core0,
            Own = Own1,
            Exits = Exits0
        )
    ).

publish(Grid, Own, Reach, Claim0, Claim, board(Rooms0, Walls0, Claimed0, Private), board(Rooms, Walls, Claimed, Private)) :-
    grid_cells(Grid, Cells),
    grown(Grid, Own, Grown),
    Claim is Claim0 \/ (Grown /\ Cells),
    Rooms is Rooms0 \/ Own,
    Walls is Walls0 \/ (Claim xor (Claim /\ Reach)) \/ ((Claim xor Claim0) /\ Claimed0),
    disjoint(Rooms, Walls),
    Claimed is Claimed0 \/ Claim.
