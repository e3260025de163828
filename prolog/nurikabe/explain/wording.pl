:- module(nurikabe_wording,
          [ deduction_step/3,           % +Puzzle, +Deduction-Sheet, -Step
            contradiction_step/3,       % +Puzzle, +Reason-Sheet, -Step
            worded_step/6               % +Puzzle, +Rule, +Parts, +Walls, ...
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module('../../shared/bitset', [cell_count/2, take_cell/3, without/3]).
:- use_module('../grid', [flood/4, grid_cells/2, grown/3, set_positions/3]).
:- use_module(phrases, [mentioned/2, sentence/3]).
:- use_module('../shapes', [beside/3, region_of/4]).
:- use_module(sheet,
              [ island_clue/3, island_core/2, island_exits/2, island_reach/2,
                missing/2, sheet_grid/2, sheet_unknown/2, sheet_walls/2
              ]).

/** <module> Deductions and contradictions in words

A _step_ is step(Rule, Text, Walls, Rooms, Evidence, Trial). Walls and Rooms
list the cells that it decides, as X-Y, and Evidence the other cells that its
Text speaks of. Trial lists the steps within a probe, and is otherwise empty.
*/

%!  deduction_step(+Puzzle, +Deduction-Sheet, -Step) is det.
%
%   Step tells of Deduction, which was read from Sheet.

deduction_step(Puzzle, decided(Kind, Cells, Reason)-Sheet, Step) :-
    functor(Reason, Rule, _),
    claim(Kind, Cells, Claim),
    once(because(Reason, Kind, Cells, Sheet, Because)),
    append(Claim, [": "|Because], Parts),
    kind_marks(Kind, Cells, Walls, Rooms),
    worded_step(Puzzle, Rule, Parts, Walls, Rooms, Plain),
    (   Reason = probe(Chain, End)
    ->  Plain = step(Rule, Text, WallList, RoomList, _, _),
        trial_steps(Puzzle, Kind, Cells, Chain, End, Trial),
        Step = step(Rule, Text, WallList, RoomList, [], Trial)
    ;   Step = Plain
    ).

%!  contradiction_step(+Puzzle, +Reason-Sheet, -Step) is det.
%
%   Step says that Puzzle has no solution, since Sheet shows Reason.

contradiction_step(Puzzle, Reason-Sheet, Step) :-
    once(trouble(Reason, Sheet, Trouble)),
    worded_step(Puzzle, no_solution, ["there is no solution: "|Trouble],
                0, 0, Step).

%!  worded_step(+Puzzle, +Rule, +Parts, +Walls, +Rooms, -Step) is det.
%
%   Step decides the sets Walls and Rooms, and has Parts for its sentence.

worded_step(Puzzle, Rule, Parts, Walls, Rooms, Step) :-
    Puzzle = puzzle(Grid, _, _, _),
    sentence(Puzzle, Parts, Text),
    mentioned(Parts, Mentioned),
    without(Mentioned, Walls \/ Rooms, Evidence),
    maplist(set_positions(Grid), [Walls, Rooms, Evidence], [Ws, Rs, Es]),
    Step = step(Rule, Text, Ws, Rs, Es, []).

trial_steps(Puzzle, Kind, Cell, Chain, Reason-Sheet, [First|Steps]) :-
    opposite(Kind, Supposed),
    claim(Supposed, Cell, Claim),
    kind_marks(Supposed, Cell, Walls, Rooms),
    worded_step(Puzzle, assumption, ["suppose "|Claim], Walls, Rooms, First),
    maplist(deduction_step(Puzzle), Chain, Middle),
    once(trouble(Reason, Sheet, Trouble)),
    worded_step(Puzzle, contradiction, ["but then "|Trouble], 0, 0, Last),
    append(Middle, [Last], Steps).

claim(wall, Cells, [cells(Cells), agreeing(Cells, " is a wall", " are walls")]).
claim(room, Cells, [cells(Cells), agreeing(Cells, " is a room", " are rooms")]).

kind_marks(wall, Cells, Cells, 0).
kind_marks(room, Cells, 0, Cells).

opposite(wall, room).
opposite(room, wall).

%   because(+Reason, +Kind, +Cells, +Sheet, -Parts)
%
%   Parts say why Cells are of Kind.

because(complete_island(Island), _, Cells, _,
        [ agreeing(Cells, "it borders ", "they border "), island(Island),
          ", which is complete"
        ]).
because(between_islands(One, Other), _, Cells, _,
        [ agreeing(Cells, "it", "each"), " touches both ", island(One),
          " and ", island(Other)
        ]).
because(island_exit(Island), _, _, _,
        [ "it is the only way out for ", clue(Island), ", which needs ",
          count(Missing, "more cell")
        ]) :-
    missing(Island, Missing).
because(pool(Block), _, _, _,
        ["otherwise ", block(Block), " would be all wall"]).
because(enclosed_cell, _, Cell, Sheet,
        ["it is walled in, so no island can get to it", showing(Sides)]) :-
    sheet_grid(Sheet, Grid),
    sheet_walls(Sheet, Walls),
    beside(Grid, Cell, Beside),
    Sides is Beside /\ Walls.
because(wall_exit(Wall), _, Exit, Sheet,
        [ "it is the only way for ", wall(Tip), " to join the other walls",
          showing(Wall)
        ]) :-
    sheet_grid(Sheet, Grid),
    beside(Grid, Exit, Beside),
    Tip is Beside /\ Wall.
because(room_exit(Stray), _, _, _,
        ["it is the only way for ", room(Stray), " to join a clue"]).
because(either_exit(Island), _, _, _,
        [ clue(Island), " takes its last cell at ", cells(One), " or ",
          cells(Other), ", and either way will border it"
        ]) :-
    island_exits(Island, Exits),
    take_cell(Exits, One, Other).
because(too_big(Island, Joined), _, _, _,
        [ "otherwise it would join ", clue(Island), " to ", room(Joined),
          ", making ", count(Count, cell)
        ]) :-
    island_core(Island, Core),
    Count is popcount(Core \/ Joined) + 1.
because(unreachable, _, Cells, _,
        ["no island can reach ", agreeing(Cells, "it", "them")]).
because(exact_fit(Island), _, _, _,
        [ clue(Island), " has space for just ", count(Size, cell),
          ", so it takes them all"
        ]) :-
    island_clue(Island, _, Size).
because(wall_link, _, Link, Sheet,
        ["every path from ", wall(One), " to ", wall(Other), " crosses it"]) :-
    parted_walls(Sheet, Link, One, Other).
because(no_wall_access, _, Cells, _,
        ["rooms cut ", agreeing(Cells, "it", "them"), " off from the walls"]).
because(bottleneck(Island), _, Exit, Sheet,
        [ "without it ", clue(Island), " would have space for only ",
          count(Count, cell), showing(Space)
        ]) :-
    sheet_grid(Sheet, Grid),
    island_core(Island, Core),
    island_reach(Island, Reach),
    Open is Reach xor Exit,
    flood(Grid, Core, Open, Space),
    cell_count(Space, Count).
because(only_route(Island, Room), _, Cell, _,
        [ "only ", clue(Island), " can reach ", room(Room),
          ", and only by way of ", cells(Cell)
        ]).
because(probe(Chain, Reason-Sheet), Kind, _, _, Parts) :-
    opposite(Kind, Supposed),
    atom_string(Supposed, Noun),
    maplist(consequence, Chain, Consequences),
    append(Consequences, Middle),
    trouble(Reason, Sheet, Trouble),
    append([["suppose it is a ", Noun], Middle, ["; but then "], Trouble],
           Parts).
because(search, Kind, _, _,
        [ "no short argument was found, but a search shows that no \c
           solution has a ", Noun, " there"
        ]) :-
    opposite(Kind, Other),
    atom_string(Other, Noun).

consequence(decided(Kind, Cells, Reason)-Sheet, Parts) :-
    claim(Kind, Cells, Claim),
    because(Reason, Kind, Cells, Sheet, Because),
    append([["; then "], Claim, [" ("], Because, [")"]], Parts).

%   trouble(+Reason, +Sheet, -Parts)
%
%   Parts say what is wrong with Sheet.

trouble(full_pool(Block), _, [block(Block), " is all wall"]).
trouble(joined(Clues, Core), _,
        [clues(Clues), " are in one island", showing(Core)]).
trouble(overgrown(Island), _, [clue(Island), " has ", count(Count, cell)]) :-
    island_core(Island, Core),
    cell_count(Core, Count).
trouble(stunted(Island), _,
        [clue(Island), " is walled in with only ", count(Count, cell)]) :-
    island_core(Island, Core),
    cell_count(Core, Count).
trouble(shut_in(Stray), _,
        [ room(Stray), agreeing(Stray, " is", " are"),
          " walled in with no clue"
        ]).
trouble(orphan(Room), _, ["no island can reach ", room(Room)]).
trouble(cramped(Island), _,
        [ clue(Island), " has space for only ", count(Count, cell),
          showing(Reach)
        ]) :-
    island_reach(Island, Reach),
    cell_count(Reach, Count).
trouble(parted, Sheet, ["rooms cut ", wall(One), " off from ", wall(Other)]) :-
    parted_walls(Sheet, 0, One, Other).

%   parted_walls(+Sheet, +Gap, -One, -Other) is semidet.
%
%   One and Other are walls that cannot meet if Gap is a room. We name the
%   two nearest to Gap, or with no Gap to the smallest part that is cut off.

parted_walls(Sheet, Gap, One, Other) :-
    sheet_grid(Sheet, Grid),
    sheet_walls(Sheet, Walls),
    sheet_unknown(Sheet, Unknown),
    Open is (Walls \/ Unknown) xor Gap,
    findall(Size-Side,
            ( region_of(Grid, Open, Walls, Side),
              cell_count(Side, Size)
            ),
            Sides),
    keysort(Sides, [_-Smallest|_]),
    Inside is Walls /\ Smallest,
    Outside is Walls xor Inside,
    once(( member(Centre, [Gap, Inside]),
           Centre =\= 0
         )),
    nearest(Grid, Centre, Outside, Other),
    Near is Gap \/ Other,
    nearest(Grid, Near, Inside, One).

nearest(Grid, From, Set, Cell) :-
    Found is From /\ Set,
    (   take_cell(Found, Cell, _)
    ->  true
    ;   grid_cells(Grid, Cells),
        grown(Grid, From, Grown),
        Wider is Grown /\ Cells,
        nearest(Grid, Wider, Set, Cell)
    ).
