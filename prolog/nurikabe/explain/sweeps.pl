:- module(nurikabe_sweeps,
          [ marked/6,                   % +Walls, +Rooms, +Job, +State0, ...
            regions/5,                  % +Grid, +Near, +Foresight, +State, ...
            survey/8,                   % +Grid, +NoRooms, +Free0, -Free, ...
            paths/8,                    % +Grid, +NoRooms, +State0, ...
            state_walls/2,              % +State, -Walls
            state_unknown/2,            % +State, -Unknown
            state_islands/2             % +State, -Islands
          ]).
:- use_module(library(apply), [foldl/5]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, disjoint/2, first_cell/2, overlaps/2,
                take_cell/3, union_of/2, within/2, without/3
              ]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module('../connectivity', [keep_connected/7]).
:- use_module('../deductions',
              [ bottlenecks/6, pool_guards/3, reach/6, size_bounds/3,
                steps_left/3
              ]).
:- use_module('../grid',
              [beside/3, beside_two/3, flood/5, grid_cells/2, grown/3]).
:- set_prolog_flag(optimise, true).

/** <module> The rules that settle.pl applies, in four sweeps of the board

Each sweep finds Walls-Rooms, or fails on a contradiction. They come here in
order of cost. settle.pl describes the terms that they work on.
*/

%!  state_walls(+State, -Walls) is det.
%!  state_unknown(+State, -Unknown) is det.
%!  state_islands(+State, -Islands:list) is det.

:- fields(state(walls, unknown, strays, claimed, islands)).
:- inline([by_exits/8]).

by_exits(Size, Count, Exits, Grid, Walls0, Walls, Rooms0, Rooms) :-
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

%!  marked(+Walls, +Rooms, +Job, +State0, -State, -Found) is semidet.
%
%   State has the new Walls and Rooms. Found is what follows by `pool` and by
%   the rules about the exits of an island.

marked(NewWalls, NewRooms, job(_, Grid, Allowed, _), State0, State,
       FoundWalls-FoundRooms) :-
    State0 = state(Walls0, Unknown0, Strays0, Claimed0, Islands0),
    New is NewWalls \/ NewRooms,
    Walls is Walls0 \/ NewWalls,
    without(Unknown0, New, Unknown),
    Loose is Strays0 \/ NewRooms,
    (   NewWalls == 0
    ->  Guards = 0
    ;   pool_guards(Grid, Walls, Guards),
        disjoint(Guards, Walls)
    ),
    Found0 = found(Loose, Claimed0, 0, Guards),
    Found = found(Strays, Claimed, FoundWalls, FoundRooms),
    (   overlaps(New, Claimed0)
    ->  redraw(Islands0, New, now(Grid, Allowed, Unknown, NewRooms), Islands,
               Found0, Found)
    ;   Islands = Islands0,
        Found = Found0
    ),
    State = state(Walls, Unknown, Strays, Claimed, Islands).

redraw([], _, _, [], Found, Found).
redraw([Island|Islands0], New, Now, Islands, Found0, Found) :-
    Island = island(_, _, Exits, _, _),
    (   popcount(Exits /\ New) =:= 0    % quicker than disjoint/2 if big
    ->  Islands = [Island|Others],
        redraw(Islands0, New, Now, Others, Found0, Found)
    ;   redrawn(Island, Now, Islands, Others, Found0, Found1),
        redraw(Islands0, New, Now, Others, Found1, Found)
    ).

redrawn(island(Size, Core0, Exits0, _, _),
        now(Grid, Allowed, Unknown, NewRooms), Islands, Others,
        found(Strays0, Claimed0, Walls0, Rooms0),
        found(Strays, Claimed, Walls, Rooms)) :-
    Taken is Exits0 /\ NewRooms,
    (   Taken == 0
    ->  Core = Core0,
        Exits is Exits0 /\ Unknown,
        Strays = Strays0,
        Claimed = Claimed0,
        Walls1 = Walls0
    ;   within(Taken, Strays0),         % or another island has it
        Seed is Core0 \/ Taken,
        joined(Grid, Seed, Strays0, Core, Beside),
        Exits is Beside /\ Unknown,
        without(Strays0, Core, Strays),
        Walls1 is Walls0 \/ (Exits /\ (Claimed0 xor Exits0)),
        Claimed is Claimed0 \/ Exits
    ),
    cell_count(Core, Count),
    by_exits(Size, Count, Exits, Grid, Walls1, Walls, Rooms0, Rooms),
    (   Count == Size,
        within(Exits, Allowed)
    ->  Islands = Others
    ;   Exits == 0
    ->  Size == ?,
        Islands = Others
    ;   Count @=< Size,
        Islands = [island(Size, Core, Exits, stale, none)|Others]
    ).

joined(Grid, Seed, Strays, Core, Beside) :-
    beside(Grid, Seed, Near),
    Wider is Seed \/ (Near /\ Strays),
    (   Wider == Seed
    ->  Core = Seed,
        Beside = Near
    ;   joined(Grid, Wider, Strays, Core, Beside)
    ).

%!  regions(+Grid, +Near, +Foresight, +State, -Found) is det.
%
%   The other easy rules: `wall_exit`, `room_exit`, `enclosed_cell` and
%   `too_big`. Only walls in Near are looked at. At the medium level,
%   `wall_link` finds what that misses.

regions(Grid, Near, foresight(NoWalls, NoRooms, _), State,
        NewWalls-NewRooms) :-
    State = state(Walls, Unknown, Strays, Claimed, Islands),
    beside(Grid, Unknown, Beside),
    beside_two(Grid, Unknown, Roomy),
    Barred is Unknown /\ NoWalls,
    beside(Grid, Barred, Vain),
    Seeds is (Roomy \/ Vain) /\ Walls,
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
    ;   Shut is Unknown /\ NoRooms,
        beside(Grid, Shut, BesideShut),
        Loose is Roomy \/ BesideShut,
        without(Beside /\ Strays, Loose, TightStrays),
        Rooms is Open xor Unknown,
        sole_exits(TightStrays, Grid, Rooms, Loose, Unknown, 0, NewRooms),
        beside(Grid, Strays, BesideStrays),
        Changed is Near /\ Strays,
        joined(Grid, Changed, Strays, _, BesideChanged),
        stale_exits(Islands, BesideChanged, Suspects),
        Links is Suspects /\ BesideStrays /\ Claimed /\ (Unknown xor Barred),
        too_big(Links, Grid, Strays, Islands, 0, TooBig),
        NewWalls is WallExits \/ Enclosed \/ TooBig
    ).

%   Exits are the only ones of those regions of Set that hold one of Seeds,
%   and are not all of Set. A region with a Safe cell has none to find.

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

stale_exits([], Exits, Exits).
stale_exits([island(_, _, More, Reach, _)|Islands], Exits0, Exits) :-
    (   Reach == stale
    ->  Exits1 is Exits0 \/ More
    ;   Exits1 = Exits0
    ),
    stale_exits(Islands, Exits1, Exits).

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

outgrows([island(Size, Core, Exits, _, _)|Islands], Link, Gained) :-
    (   overlaps(Exits, Link)
    ->  integer(Size),
        popcount(Core) + popcount(Gained) > Size
    ;   outgrows(Islands, Link, Gained)
    ).

%!  survey(+Grid, +NoRooms, +Free0, -Free, +State0, -State, -Sole,
%!         -Found) is semidet.
%
%   The rules `unreachable`, `exact_fit` and `bottleneck`. Sole are the
%   strays that just one island can reach.

survey(Grid, NoRooms, Free0, Free, State0, State, Sole, Walls-Rooms) :-
    State0 = state(_, Unknown, Strays, Claimed, Islands0),
    without(Unknown, Claimed, Unclaimed),
    Free is Unclaimed \/ Strays,
    Lost is Free0 xor Free,
    resurvey(Islands0, now(Grid, NoRooms, Free), Lost, Islands, 0, Taken),
    set_state_islands(Islands, State0, State),
    reached(Islands, 0, Once, 0, Twice),
    within(Strays, Once),
    without(Unknown, Once, Walls),
    without(Strays, Twice, Sole),
    Rooms is Taken /\ Unknown.

resurvey([], _, _, [], Rooms, Rooms).
resurvey([Island0|Islands0], Now, Lost, [Island|Islands], Rooms0, Rooms) :-
    Island0 = island(_, _, _, Reach, _),
    (   Reach \== stale,
        disjoint(Reach, Lost)
    ->  Island = Island0,
        Rooms1 = Rooms0
    ;   surveyed(Island0, Now, Island, Rooms0, Rooms1)
    ),
    resurvey(Islands0, Now, Lost, Islands, Rooms1, Rooms).

surveyed(island(Size, Core, Exits, _, _), now(Grid, NoRooms, Free),
         island(Size, Core, Exits, Reach, none), Rooms0, Rooms) :-
    Near is Core \/ Exits,
    Open is Free \/ Near,
    steps_left(Size, Core, Steps),
    Further is Steps - 1,
    (   Steps == 0
    ->  Reach = Core
    ;   flood(Grid, Near, Open, Further, Reach)
    ),
    size_bounds(Size, Least, _),
    cell_count(Reach, Count),
    Count >= Least,
    (   Count == Size
    ->  Rooms is Rooms0 \/ Reach
    ;   integer(Size),
        Further > 0,
        popcount(Exits) =< Steps,
        \+ within(Exits, NoRooms),
        \+ spacious(Grid, Size, Exits, Near, Reach, NoRooms)
    ->  bottlenecks(Grid, Size, Core, Core, Reach, Needed),
        Rooms is Rooms0 \/ Needed
    ;   Rooms = Rooms0
    ).

%   The exits that will not be rooms lead to enough space by themselves.

spacious(Grid, Size, Exits, Near, Reach, NoRooms) :-
    overlaps(Exits, NoRooms),
    Seed is Near xor Exits xor (Exits /\ NoRooms),
    Open is (Reach xor Near) \/ Seed,
    flood(Grid, Seed, Open, 2, Space),
    popcount(Space \/ Exits) > Size.

reached([], Once, Once, Twice, Twice).
reached([island(_, _, _, Reach, _)|Islands], Once0, Once, Twice0, Twice) :-
    Twice1 is Twice0 \/ (Once0 /\ Reach),
    Once1 is Once0 \/ Reach,
    reached(Islands, Once1, Once, Twice1, Twice).

%!  paths(+Grid, +NoRooms, +State0, -State, +Sole, +Memo0, -Memo,
%!        -Found) is semidet.
%
%   The rules `only_route`, `wall_link` and `no_wall_access`.

paths(Grid, NoRooms, State0, State, Sole, Memo0, Memo, Links-NewRooms) :-
    State0 = state(Walls, Unknown, Strays, _, Islands0),
    grid_cells(Grid, All),
    Rooms is All xor (Walls \/ Unknown),
    keep_connected(Grid, Rooms, Walls, Links, CutOff, Memo0, Memo),
    (   Sole == 0
    ->  NewRooms = CutOff,
        State = State0
    ;   without(Unknown, NoRooms, Possible),
        foldl(routes(Grid, Possible, Strays, Sole), Islands0, Islands,
              CutOff, NewRooms),
        set_state_islands(Islands, State0, State)
    ).

routes(Grid, Possible, Strays, Sole, Island0, Island, Rooms0, Rooms) :-
    Island0 = island(Size, Core, Exits, Reach, Routed),
    (   Goals is Sole /\ Reach,
        Goals \== 0,
        Met is Strays /\ Reach,
        Routed \== Goals-Met
    ->  Island = island(Size, Core, Exits, Reach, Goals-Met),
        joined(Grid, Goals, Strays, _, Beside),
        Cells is (Exits \/ (Beside /\ Reach)) /\ Possible,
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
        union_of(Needed, Route),
        Rooms is Rooms0 \/ Route
    ;   Island = Island0,
        Rooms = Rooms0
    ).
