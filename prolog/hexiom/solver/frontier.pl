:- module(hexiom_frontier,
          [ frontier_moves/3,           % +State, -Moves, -Entries
            make_move/6,                % +Move, +Key0, -Key, +Chosen0, ...
            best_tables/3,              % +Moves, +Weights, -Tables
            best_rest/4                 % +Tables, +Depth, +Key, -Weight
          ]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/3, maplist/4]).
:- use_module(library(lists),
              [append/2, append/3, member/2, nth0/3, numlist/3, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, has_index/2, indices_set/2, overlaps/2,
                set_indices/2, singleton/2, within/2, without/3
              ]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module('../hexagons', [around/3, board_places/2]).
:- use_module(propagation,
              [ state_board/2, state_homes/2, state_open/2, state_stride/2,
                state_tiles/2
              ]).
:- set_prolog_flag(optimise, true).

/** <module> The most that the rest of a board can weigh

Decide the open cells row by row, one in each _step_. A cell is _finished_
when it and its neighbours are decided, for then it has its value. Of the
cells decided so far only the last two rows, the _frontier_, still matter:

        . . . . .           .  decided, and no longer of interest
       . . . f f f          f  the frontier
      f f f c f f f         x  the cell of this step
     f f f f x ? ? ?        c  is finished by it, and in the frontier too

Each cell of the frontier has a _slot_, and a _key_ is the set of the slots
that hold a tile. Give each value a weight. The _table_ of a step has, for
every key, the most that the tiles still to be finished can weigh. It
follows from the table of the next step, by trying x as a tile and as a hole.

On a hexagon of edge 5 a table has up to 2^18 entries. They lie side by side
in one integer, a _vector_, so that a few operations compute them all. To
save memory, three steps make a _move_, and only the table after each move is
kept.
*/

%   A step decides the cell numbered `index`. There are `before` slots before
%   it and `after` after. The cell takes slot number `slot`, whose old cell
%   moves to a new one at the top. Then the cells in `finished` get their
%   values, and all slots from `after` up are forgotten.

:- fields(step(index, slot, before, after, finished)).
:- inline([best_rest/4]).

%!  frontier_moves(+State, -Moves:list, -Entries) is semidet.
%
%   Moves decide the open cells of State, in whichever of the three
%   directions of rows has the fewest Entries in its tables. Fails if so
%   many cells are open that a plan is not worth making.

frontier_moves(State, Moves, Entries) :-
    state_open(State, Open),
    popcount(Open) =< 300,
    findall(Count-Plan,
            ( member(Direction, [2/0, 1/1, 1/(-1)]),
              plan(State, Direction, Plan),
              foldl(add_entries, Plan, 0, Count)
            ),
            Plans),
    keysort(Plans, [Entries-Steps|_]),
    in_threes(Steps, Moves).

in_threes(Steps, Moves) :-
    (   Steps = [First, Second, Third, Next|Later]
    ->  Moves = [[First, Second, Third]|Others],
        in_threes([Next|Later], Others)
    ;   Moves = [Steps]
    ).

add_entries(Step, Sum0, Sum) :-
    step_before(Step, Slots),
    Sum is Sum0 + (1 << Slots).

plan(State, Down/Right, Steps) :-
    state_board(State, Board),
    board_places(Board, Places),
    state_open(State, Open),
    findall((Line-Column)-Index,
            ( member(place(Row, Column, _, Index), Places),
              has_index(Open, Index),
              Line is Down * Row + Right * Column
            ),
            Keyed),
    sort(0, @>, Keyed, LastFirst),
    pairs_values(LastFirst, Indices),
    state_tiles(State, Tiles),
    Unfinished is Tiles \/ Open,
    steps_back(Indices, State, Unfinished, [], [], Steps).

%   Work from the last step to the first, which also finishes the tiles that
%   have no open cell beside them. Later lists the frontier after the step.

steps_back([], _, _, _, Steps, Steps).
steps_back([Index|Indices], State, Unfinished0, Later, Steps0, Steps) :-
    (   Indices == []
    ->  Finishing = Unfinished0
    ;   with_neighbours(State, Index, Near),
        Finishing is Near /\ Unfinished0
    ),
    without(Unfinished0, Finishing, Unfinished),
    set_indices(Finishing, Centres),
    foldl(add_to_frontier(State), Centres, Later, During),
    maplist(finished(State, During), Centres, Finished),
    give_up_slot(Index, During, Slot, Earlier),
    length(Earlier, Before),
    length(Later, After),
    Step = step(Index, Slot, Before, After, Finished),
    steps_back(Indices, State, Unfinished, Earlier, [Step|Steps0], Steps).

with_neighbours(State, Index, Near) :-
    state_stride(State, Stride),
    around(Stride, Index, Around),
    singleton(Index, Cell),
    Near is Around \/ Cell.

add_to_frontier(State, Centre, Frontier0, Frontier) :-
    with_neighbours(State, Centre, Near),
    state_open(State, Open),
    indices_set(Frontier0, Present),
    without(Near /\ Open, Present, Missing),
    set_indices(Missing, Indices),
    append(Frontier0, Indices, Frontier).

give_up_slot(Index, During, Slot, Earlier) :-
    once(append(Below, [Index|Above], During)),
    length(Below, Slot),
    (   append(Between, [Top], Above)
    ->  append(Below, [Top|Between], Earlier)
    ;   Earlier = Below
    ).

%   Own is the slot of the cell itself, or empty if it is a tile for sure.
%   Beside are the slots of its open neighbours, and Base more are tiles.
%   Allowed is the set of the values that it may have.

finished(State, Frontier, Index, finished(Own, Beside, Base, Allowed)) :-
    singleton(Index, Cell),
    with_neighbours(State, Index, Near),
    without(Near, Cell, Around),
    slots(Frontier, Cell, Own),
    slots(Frontier, Around, Beside),
    state_tiles(State, Tiles),
    cell_count(Around /\ Tiles, Base),
    state_homes(State, Homes),
    findall(Value, ( nth0(Value, Homes, Home), overlaps(Home, Cell) ), Values),
    indices_set(Values, Allowed).

slots(Frontier, Cells, Slots) :-
    findall(Slot,
            ( nth0(Slot, Frontier, Index),
              has_index(Cells, Index)
            ),
            Numbers),
    indices_set(Numbers, Slots).

%!  make_move(+Move, +Key0, -Key, +Chosen0:list, -Chosen:list,
%!            -Values:list) is nondet.
%
%   Decide the cells of Move in each way. Chosen gains those that get a tile.
%   That finishes tiles of these Values, which are allowed where they are.

make_move([], Key, Key, Chosen, Chosen, []).
make_move([step(Index, Slot, Before, After, Finished)|Steps], Key0, Key,
          Chosen0, Chosen, Values0) :-
    (   Bit = 0,
        Chosen1 = Chosen0
    ;   Bit = 1,
        Chosen1 = [Index|Chosen0]
    ),
    Old is (Key0 >> Slot) /\ 1,
    During is (Key0 xor ((Old xor Bit) << Slot)) \/ (Old << Before),
    values(Finished, During, Values0, Values),
    Key1 is During /\ ((1 << After) - 1),
    make_move(Steps, Key1, Key, Chosen1, Chosen, Values).

values([], _) -->
    [].
values([finished(Own, Beside, Base, Allowed)|Finished], Key) -->
    (   { within(Own, Key) }
    ->  { Value is Base + popcount(Key /\ Beside),
          has_index(Allowed, Value)
        },
        [Value]
    ;   []
    ),
    values(Finished, Key).

%!  best_tables(+Moves:list, +Weights:list, -Tables) is det.
%
%   Tables has the table after each of Moves. Weights are seven integers
%   between -128 and 128.
%
%   An entry cannot be negative, so each finished cell adds a bonus, unless
%   its value is not allowed. An entry is Width bits wide, and its highest
%   bit is always free.

best_tables(Moves, Weights, Tables) :-
    append(Moves, Steps),
    foldl(add_finished, Steps, 0, Cells),
    bonus(Bonus),
    Width is msb(Cells * (Bonus + 128)) + 2,
    tables(Moves, Weights, Width, _, _, List),
    Tables =.. [tables|List].

bonus(384).

add_finished(Step, Sum0, Sum) :-
    step_finished(Step, Finished),
    length(Finished, Count),
    Sum is Sum0 + Count.

%   Vector is the table before the Moves, in which Cells are finished.

tables([], _, _, 0, 0, []).
tables([Move|Moves], Weights, Width, Vector, Cells, [Table|Tables]) :-
    tables(Moves, Weights, Width, Next, LaterCells, Tables),
    foldl(add_finished, Move, LaterCells, Cells),
    bonus(Bonus),
    Bonuses is Bonus * LaterCells,
    Table = table(Width, Bonuses, Pages),
    reverse(Move, [Last|Earlier]),
    step_after(Last, After),
    pages(Width, After, Next, Pages),
    foldl(step_back(Weights, Width), [Last|Earlier], Next, Vector).

step_back(Weights, Width, step(_, Slot, Before, After, Finished), Next,
          Vector) :-
    During is Before + 1,
    widen(Width, After, During, Next, Later),
    foldl(add_gains(Weights, Width, During), Finished, Later, Sums),
    split(Width, Before, Slot, Sums, AsHole, AsTile),
    greater(Width, Before, AsHole, AsTile, Vector).

%   widen(+Width, +Slots0, +Slots, +Vector0, -Vector) is det.
%
%   Vector has more slots than Vector0, on which its entries do not depend.

widen(Width, Slots0, Slots, Vector0, Vector) :-
    (   Slots0 >= Slots
    ->  Vector = Vector0
    ;   Vector1 is Vector0 \/ (Vector0 << (Width << Slots0)),
        Slots1 is Slots0 + 1,
        widen(Width, Slots1, Slots, Vector1, Vector)
    ).

%   Add what one finished cell weighs. That vector grows slot by slot, in a
%   version for each number of tiles among the neighbours still to come.

add_gains(Weights, Width, Slots, finished(Own, Beside, Base, Allowed), Sums0,
          Sums) :-
    Most is Base + popcount(Beside),
    numlist(Base, Most, Values),
    maplist(gain(Weights, Allowed), Values, Versions),
    gains(0, Slots, Width, Own, Beside, Versions, Gains),
    Sums is Sums0 + Gains.

gain(Weights, Allowed, Value, Gain) :-
    (   has_index(Allowed, Value)
    ->  nth0(Value, Weights, Weight),
        bonus(Bonus),
        Gain is Bonus + Weight
    ;   Gain = 0
    ).

gains(Slot, Slots, Width, Own, Beside, Versions0, Gains) :-
    (   Slot =:= Slots
    ->  Versions0 = [Gains]
    ;   Bits is Width << Slot,
        (   has_index(Beside, Slot)
        ->  Versions0 = [First|Others],
            foldl(join_next(Bits), Others, Versions, First, _)
        ;   has_index(Own, Slot)
        ->  bonus(Bonus),
            widen(Width, 0, Slot, Bonus, AsHole),
            maplist(join(Bits, AsHole), Versions0, Versions)
        ;   maplist(join(Bits), Versions0, Versions0, Versions)
        ),
        Next is Slot + 1,
        gains(Next, Slots, Width, Own, Beside, Versions, Gains)
    ).

join(Bits, Low, High, Vector) :-
    Vector is Low \/ (High << Bits).

join_next(Bits, High, Vector, Low, High) :-
    join(Bits, Low, High, Vector).

halves(Bits, Vector, Low, High) :-
    Low is Vector /\ ((1 << Bits) - 1),
    High is Vector >> Bits.

%   split(+Width, +Top, +Slot, +Vector, -Without, -With) is det.
%
%   Without are the entries whose key lacks Slot, and With the others. In
%   both, slot Top has taken its place. Halving the vector splits it by Top,
%   so the halves then trade the entries in which the two slots differ.

split(Width, Top, Slot, Vector, Without, With) :-
    halves(Width << Top, Vector, Low, High),
    (   Slot =:= Top
    ->  Without = Low,
        With = High
    ;   Bits is Width << Slot,
        Run is (1 << Bits) - 1,
        Above is Slot + 1,
        widen(Width, Above, Top, Run, LacksSlot),
        Trade is ((Low >> Bits) xor High) /\ LacksSlot,
        Without is Low xor (Trade << Bits),
        With is High xor Trade
    ).

%   greater(+Width, +Slots, +A, +B, -Vector) is det.
%
%   Vector has the greater of each two entries. Set the free bit of each in
%   A and subtract B: the bit survives where A is at least B.

greater(Width, Slots, A, B, Vector) :-
    Highest is 1 << (Width - 1),
    widen(Width, 0, Slots, Highest, Free),
    Excess is (A \/ Free) - B,
    Wins is Excess /\ Free,
    Vector is B + (Excess /\ (Wins - (Wins >> (Width - 1)))).

%   Reading an entry copies the integer that holds it, so a vector is cut
%   into pages of 256 entries.

pages(Width, Slots, Vector, Pages) :-
    phrase(cut(Width, Slots, Vector), List),
    Pages =.. [pages|List].

cut(Width, Slots, Vector) -->
    (   { Slots =< 8 }
    ->  [Vector]
    ;   { Fewer is Slots - 1,
          halves(Width << Fewer, Vector, Low, High)
        },
        cut(Width, Fewer, Low),
        cut(Width, Fewer, High)
    ).

%!  best_rest(+Tables, +Depth, +Key, -Weight) is det.
%
%   After Depth moves that led to Key, the tiles that are not yet finished
%   have at most this Weight.

best_rest(Tables, Depth, Key, Weight) :-
    arg(Depth, Tables, Table),
    Table = table(Width, Bonuses, Pages),
    Number is (Key >> 8) + 1,
    arg(Number, Pages, Page),
    Entry is (Page >> (Width * (Key /\ 255))) /\ ((1 << Width) - 1),
    Weight is Entry - Bonuses.
