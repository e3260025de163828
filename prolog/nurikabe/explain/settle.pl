:- module(nurikabe_settle,
          [ undecided/3,                % +Level, +Puzzle, -Cells
            undecided/4                 % +Level, +Puzzle, +Spared, -Cells
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [sum_list/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, disjoint/2, first_cell/2, overlaps/2,
                singleton/2, take_cell/3, within/2, without/3
              ]).
:- use_module('../../shared/inline', [fields/1]).
:- use_module('../connectivity', [keep_connected/7, new_sea/2]).
:- use_module('../deductions',
              [bottlenecks/6, pool_guards/3, reach/6, steps_left/3]).
:- use_module('../grid',
              [ beside/3, beside_two/3, flood/4, flood/5, grid_cells/2, grown/3,
                grown_diagonally/3
              ]).
:- use_module('../marks', [clue_cells/2]).
:- set_prolog_flag(optimise, true).

/** <module> The easy and medium rules, all at once and without reasons

The generator asks thousands of times how far the rules get. A mark never
stops a cell from being deduced, so that does not depend on their order, and
here we take the cheapest first and look again only at what has changed.
The answer is that of easy.pl and medium.pl, where the rules are explained.

_Claimed_ cells are or were exits of an island. An island's reach is brought
up to date only if it is `stale`, or a cell of it is no longer _free_.
*/

:- fields(state(walls, unknown, strays, claimed, islands)).

%!  undecided(+Level, +Puzzle, -Cells) is det.
%!  undecided(+Level, +Puzzle, +Spared, -Cells) is det.
%
%   The rules up to Level, `easy` or `medium`, decide all but Cells. Puzzle
%   has a solution that keeps its marks. The work stops early if only cells
%   of Spared are left.

undecided(Level, Puzzle, Cells) :-
    undecided(Level, Puzzle, 0, Cells).

undecided(Level, puzzle(Grid, Sizes, Walls, Marked), Spared, Cells) :-
    clue_cells(Sizes, Clues),
    grid_cells(Grid, All),
    Rooms is Clues \/ Marked,
    Unknown is All xor (Walls \/ Rooms),
    beside(Grid, Unknown, Beside),
    Seeds is Beside /\ Rooms,
    flood(Grid, Seeds, Rooms, Unfinished),
    new_islands(Sizes, Unfinished, Islands),
    new_sea(Grid, Sea),
    Blank = state(0, Unknown, 0, Clues, Islands),
    spread(Walls, Unfinished, Grid, Blank, State),
    settle(job(Level, Grid, Spared), seen(All, All, Sea), State, Cells).

%   An island is island(Size, Core, Exits, Reach). Its clue passes for an
%   exit, so that marking it sets the island up.

new_islands([], _, []).
new_islands([Index-Size|Sizes], Unfinished, Islands) :-
    singleton(Index, Clue),
    (   overlaps(Clue, Unfinished)
    ->  Islands = [island(Size, Clue, Clue, stale)|Others]
    ;   Islands = Others
    ),
    new_islands(Sizes, Unfinished, Others).

%   Seen is seen(Unknown, Free, Sea), as each was when last looked at.

settle(Job, Seen0, State0, Cells) :-
    Job = job(Level, Grid, Spared),
    state_unknown(State0, Unknown),
    (   \+ within(Unknown, Spared),
        progress(Level, Grid, Seen0, Seen, State0, State1, Walls, Rooms),
        Walls \/ Rooms =\= 0
    ->  spread(Walls, Rooms, Grid, State1, State),
        settle(Job, Seen, State, Cells)
    ;   Cells = Unknown
    ).

progress(Level, Grid, Seen0, Seen, State0, State, Walls, Rooms) :-
    Seen0 = seen(Unknown0, Free0, Sea0),
    state_unknown(State0, Unknown),
    (   Marked is Unknown0 xor Unknown,
        grown_diagonally(Grid, Marked, Near),
        regions(Grid, Near, State0, Walls, Rooms),
        Seen-State = seen(Unknown, Free0, Sea0)-State0
    ;   Level == easy
    ->  grid_cells(Grid, Everywhere),
        regions(Grid, Everywhere, State0, Walls, Rooms),
        Seen-State = seen(Unknown, Free0, Sea0)-State0
    ;   survey(Grid, Free0, Free, State0, State, Sole, FoundWalls, FoundRooms),
        Seen = seen(Unknown, Free, Sea),
        (   Walls-Rooms-Sea = FoundWalls-FoundRooms-Sea0
        ;   paths(Grid, State, Sole, Sea0, Sea, Walls, Rooms)
        )
    ).

%   spread(+Walls, +Rooms, +Grid, +State0, -State) is det.
%
%   Mark Walls and Rooms, and what follows by `pool` and by the rules about
%   the exits of an island.

spread(NewWalls, NewRooms, Grid, State0, State) :-
    State0 = state(Walls0, Unknown0, Strays0, Claimed0, Islands0),
    New is NewWalls \/ NewRooms,
    Walls is Walls0 \/ NewWalls,
    without(Unknown0, New, Unknown),
    Loose is Strays0 \/ NewRooms,
    (   NewWalls == 0
    ->  Guards = 0
    ;   pool_guards(Grid, Walls, Guards)
    ),
    Found0 = found(Loose, Claimed0, 0, Guards),
    Found = found(Strays, Claimed, FoundWalls, FoundRooms),
    (   overlaps(New, Claimed0)
    ->  redraw(Islands0, New, Grid, Unknown, Islands, Found0, Found)
    ;   Islands-Found = Islands0-Found0
    ),
    NextWalls is FoundWalls /\ Unknown,
    NextRooms is FoundRooms /\ Unknown,
    State1 = state(Walls, Unknown, Strays, Claimed, Islands),
    (   NextWalls == 0,
        NextRooms == 0
    ->  State = State1
    ;   spread(NextWalls, NextRooms, Grid, State1, State)
    ).

redraw([], _, _, _, [], Found, Found).
redraw([Island|Islands0], New, Grid, Unknown, Islands, Found0, Found) :-
    Island = island(Size, Core0, Exits0, _),
    (   disjoint(Exits0, New)
    ->  Islands = [Island|Others],
        Found2 = Found0
    ;   Found0 = found(Strays0, Claimed0, Walls0, Rooms),
        (   disjoint(Exits0, Strays0)
        ->  Core = Core0,
            Exits is Exits0 /\ Unknown,
            Found1 = Found0
        ;   Seed is Core0 \/ (Exits0 /\ Strays0),
            joined(Grid, Seed, Strays0, Core, Beside),
            Exits is Beside /\ Unknown,
            without(Strays0, Core, Strays),
            without(Exits /\ Claimed0, Exits0, Shared),
            Claimed is Claimed0 \/ Exits,
            Walls is Walls0 \/ Shared,
            Found1 = found(Strays, Claimed, Walls, Rooms)
        ),
        cell_count(Core, Count),
        by_exits(Size, Count, Exits, Grid, Found1, Found2),
        (   (   Count == Size
            ;   Exits == 0
            )
        ->  Islands = Others
        ;   Islands = [island(Size, Core, Exits, stale)|Others]
        )
    ),
    redraw(Islands0, New, Grid, Unknown, Others, Found2, Found).

joined(Grid, Seed, Strays, Core, Beside) :-
    beside(Grid, Seed, Near),
    Wider is Seed \/ (Near /\ Strays),
    (   Wider == Seed
    ->  Core = Seed,
        Beside = Near
    ;   joined(Grid, Wider, Strays, Core, Beside)
    ).

by_exits(Size, Count, Exits, Grid, found(Strays, Claimed, Walls0, Rooms0),
         found(Strays, Claimed, Walls, Rooms)) :-
    cell_count(Exits, Ways),
    (   Count == Size
    ->  Walls is Walls0 \/ Exits,
        Rooms = Rooms0
    ;   Ways == 1,
        Size \== ?
    ->  Walls = Walls0,
        Rooms is Rooms0 \/ Exits
    ;   Ways == 2,
        succ(Count, Next),
        Next == Size
    ->  beside_two(Grid, Exits, Beside),
        Walls is Walls0 \/ Beside,
        Rooms = Rooms0
    ;   Walls = Walls0,
        Rooms = Rooms0
    ).

%   regions(+Grid, +Near, +State, -Walls, -Rooms) is det.
%
%   The other easy rules: `wall_exit`, `room_exit`, `enclosed_cell` and
%   `too_big`. Only walls in Near are looked at. At the medium level,
%   `wall_link` finds what that misses.

regions(Grid, Near, State, NewWalls, NewRooms) :-
    State = state(Walls, Unknown, Strays, Claimed, Islands),
    beside(Grid, Unknown, Beside),
    beside_two(Grid, Unknown, Roomy),
    Seeds is Roomy /\ Walls,
    grown(Grid, Seeds, Safe),
    without(Beside /\ Walls /\ Near, Safe, TightWalls),
    sole_exits(TightWalls, Grid, Walls, Safe, Unknown, 0, WallExits),
    grid_cells(Grid, All),
    Open is All xor Walls,
    beside(Grid, Open, Accessible),
    without(Unknown, Accessible, Enclosed),
    (   Strays == 0
    ->  NewWalls is WallExits \/ Enclosed,
        NewRooms = 0
    ;   without(Beside /\ Strays, Roomy, TightStrays),
        Rooms is Open xor Unknown,
        sole_exits(TightStrays, Grid, Rooms, Roomy, Unknown, 0, NewRooms),
        beside(Grid, Strays, BesideStrays),
        Links is BesideStrays /\ Claimed /\ Unknown,
        too_big(Links, Grid, Strays, Islands, 0, TooBig),
        NewWalls is WallExits \/ Enclosed \/ TooBig
    ).

%   Exits are the only ones of those regions of Set that hold one of Seeds,
%   and are not all of Set. A region with a Safe cell has several.

sole_exits(Seeds, Grid, Set, Safe0, Unknown, Exits0, Exits) :-
    (   Seeds == 0
    ->  Exits = Exits0
    ;   first_cell(Seeds, Seed),
        sole_exit_from(Seed, Grid, Set, Safe0, Unknown, Seen, Exit),
        Exits1 is Exits0 \/ Exit,
        Safe is Safe0 \/ Seen,
        without(Seeds, Seen, Others),
        sole_exits(Others, Grid, Set, Safe, Unknown, Exits1, Exits)
    ).

sole_exit_from(Seed, Grid, Set, Safe, Unknown, Seen, Exit) :-
    grown(Grid, Seed, Grown),
    Wider is Grown /\ Set,
    (   (   overlaps(Wider, Safe)
        ;   popcount(Grown /\ Unknown) > 1
        ;   Seed == Set
        )
    ->  Seen = Wider,
        Exit = 0
    ;   Wider == Seed
    ->  Seen = Seed,
        Exit is Grown /\ Unknown
    ;   sole_exit_from(Wider, Grid, Set, Safe, Unknown, Seen, Exit)
    ).

too_big(Links, Grid, Strays, Islands, Walls0, Walls) :-
    (   take_cell(Links, Link, Others)
    ->  joined(Grid, Link, Strays, Gained, _),
        (   outgrows(Islands, Link, Gained)
        ->  Walls1 is Walls0 \/ Link
        ;   Walls1 = Walls0
        ),
        too_big(Others, Grid, Strays, Islands, Walls1, Walls)
    ;   Walls = Walls0
    ).

outgrows([island(Size, Core, Exits, _)|Islands], Link, Gained) :-
    (   overlaps(Exits, Link)
    ->  integer(Size),
        popcount(Core) + popcount(Gained) > Size
    ;   outgrows(Islands, Link, Gained)
    ).

%   survey(+Grid, +Free0, -Free, +State0, -State, -Sole, -Walls, -Rooms)
%
%   The rules `unreachable`, `exact_fit` and `bottleneck`. Sole are the
%   strays that just one island can reach.

survey(Grid, Free0, Free, State0, State, Sole, Walls, Rooms) :-
    State0 = state(_, Unknown, Strays, Claimed, Islands0),
    without(Unknown, Claimed, Unclaimed),
    Free is Unclaimed \/ Strays,
    Lost is Free0 xor Free,
    resurvey(Islands0, Grid, Free, Lost, Islands, 0, Taken),
    set_state_islands(Islands, State0, State),
    reached(Islands, 0, Once, 0, Twice),
    without(Unknown, Once, Walls),
    without(Strays, Twice, Sole),
    Rooms is Taken /\ Unknown.

resurvey([], _, _, _, [], Rooms, Rooms).
resurvey([Island0|Islands0], Grid, Free, Lost, [Island|Islands], Rooms0,
         Rooms) :-
    Island0 = island(Size, Core, Exits, Reach0),
    (   Reach0 \== stale,
        disjoint(Reach0, Lost)
    ->  Island = Island0,
        Rooms1 = Rooms0
    ;   Near is Core \/ Exits,
        Open is Free \/ Near,
        steps_left(Size, Core, Steps),
        Further is Steps - 1,
        flood(Grid, Near, Open, Further, Reach),
        Island = island(Size, Core, Exits, Reach),
        (   cell_count(Reach, Size)
        ->  Rooms1 is Rooms0 \/ Reach
        ;   integer(Size),
            Further > 0,
            popcount(Exits) =< Steps
        ->  bottlenecks(Grid, Size, Core, Core, Reach, Needed),
            Rooms1 is Rooms0 \/ Needed
        ;   Rooms1 = Rooms0
        )
    ),
    resurvey(Islands0, Grid, Free, Lost, Islands, Rooms1, Rooms).

reached([], Once, Once, Twice, Twice).
reached([island(_, _, _, Reach)|Islands], Once0, Once, Twice0, Twice) :-
    Twice1 is Twice0 \/ (Once0 /\ Reach),
    Once1 is Once0 \/ Reach,
    reached(Islands, Once1, Once, Twice1, Twice).

%   paths(+Grid, +State, +Sole, +Sea0, -Sea, -Walls, -Rooms) is det.
%
%   The rules `only_route`, `wall_link` and `no_wall_access`.

paths(Grid, State, Sole, Sea0, Sea, Links, NewRooms) :-
    State = state(Walls, Unknown, Strays, _, Islands),
    grid_cells(Grid, All),
    Rooms is All xor (Walls \/ Unknown),
    keep_connected(Grid, Rooms, Walls, Links, CutOff, Sea0, Sea),
    foldl(routes(Grid, Unknown, Strays, Sole), Islands, CutOff, NewRooms).

routes(Grid, Unknown, Strays, Sole, Island, Rooms0, Rooms) :-
    Island = island(Size, Core, Exits, Reach),
    (   overlaps(Sole, Reach)
    ->  Goals is Sole /\ Reach,
        joined(Grid, Goals, Strays, _, Beside),
        Cells is Exits \/ (Beside /\ Reach /\ Unknown),
        findall(Cell,
                ( cell_of(Cells, Cell),
                  Detour is Reach xor Cell,
                  reach(Grid, Size, Core, Core, Detour, Reached),
                  without(Goals, Reached, Missed),
                  Missed =\= 0,
                  joined(Grid, Missed, Strays, _, Ends),
                  overlaps(Cell, Exits \/ Ends)
                ),
                Needed),
        sum_list(Needed, Route),
        Rooms is Rooms0 \/ Route
    ;   Rooms = Rooms0
    ).
