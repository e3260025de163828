:- module(nurikabe_wording,
          [ deduction_step/3,           % +Puzzle, +Deduction-Board, -Step
            contradiction_step/3,       % +Puzzle, +Reason-Board, -Step
            worded_step/6               % +Puzzle, +Rule, +Parts, +Walls, ...
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, flatten/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, first_cell/2, overlaps/2, take_cell/3,
                without/3
              ]).
:- use_module('../grid',
              [ beside/3, flood/4, grid_cells/2, grown/3, region_of/4,
                set_positions/3
              ]).
:- use_module('../phrases', [mentioned/2, sentence/3]).
:- use_module(board,
              [ board_grid/2, board_rooms/2, board_unknown/2, board_walls/2,
                island_clue/2, island_core/2, island_exits/2, island_reach/2,
                island_size/2, missing/2
              ]).

/** <module> Deductions and contradictions in words

A _step_ is step(Rule, Text, Walls, Rooms, Evidence, Trial). Walls and Rooms
list the cells that it decides, as X-Y, and Evidence the other cells that its
Text speaks of. Trial lists the steps within a probe, and is otherwise empty.
*/

%!  deduction_step(+Puzzle, +Deduction-Board, -Step) is det.
%
%   Step tells of Deduction, which was read from Board.

deduction_step(Puzzle, decided(Kind, Cells, Reason)-Board, Step) :-
    functor(Reason, Rule, _),
    claim(Kind, Cells, Claim),
    once(because(Reason, Kind, Cells, Board, Because)),
    kind_marks(Kind, Cells, Walls, Rooms),
    worded_step(Puzzle, Rule, [Claim, ": ", Because], Walls, Rooms, Plain),
    (   Reason = probe(Chain, End)
    ->  Plain = step(Rule, Text, WallList, RoomList, _, _),
        trial_steps(Puzzle, Kind, Cells, Chain, End, Trial),
        Step = step(Rule, Text, WallList, RoomList, [], Trial)
    ;   Step = Plain
    ).

%!  contradiction_step(+Puzzle, +Reason-Board, -Step) is det.
%
%   Step says that Puzzle has no solution, since Board shows Reason.

contradiction_step(Puzzle, Reason-Board, Step) :-
    once(trouble(Reason, 0, Board, Trouble)),
    worded_step(Puzzle, no_solution, ["there is no solution: "|Trouble],
                0, 0, Step).

%!  worded_step(+Puzzle, +Rule, +Parts, +Walls, +Rooms, -Step) is det.
%
%   Step decides the sets Walls and Rooms, and has Parts for its sentence.
%   To those of sentence/3 we add clue(Island), "the 2 at 1,1", and
%   island(Island), "the island of the 2 at 1,1".

worded_step(Puzzle, Rule, Nested, Walls, Rooms, Step) :-
    Puzzle = puzzle(Grid, _, _, _),
    flatten(Nested, Flat),
    maplist(island_named, Flat, Parts),
    sentence(Puzzle, Parts, Text),
    mentioned(Parts, Mentioned),
    without(Mentioned, Walls \/ Rooms, Evidence),
    maplist(set_positions(Grid), [Walls, Rooms, Evidence], [Ws, Rs, Es]),
    Step = step(Rule, Text, Ws, Rs, Es, []).

island_named(Part, Named) :-
    (   Part = clue(Island)
    ->  island_clue(Island, Clue),
        island_core(Island, Core),
        Named = [clues(Clue), showing(Core)]
    ;   Part = island(Island)
    ->  island_core(Island, Core),
        island_named(clue(Island), Clue),
        Named = [agreeing(Core, "", "the island of "), Clue]
    ;   Named = Part
    ).

trial_steps(Puzzle, Kind, Cell, Chain, Reason-Board, [First|Steps]) :-
    opposite(Kind, Supposed),
    claim(Supposed, Cell, Claim),
    kind_marks(Supposed, Cell, Walls, Rooms),
    worded_step(Puzzle, assumption, ["suppose "|Claim], Walls, Rooms, First),
    maplist(deduction_step(Puzzle), Chain, Middle),
    trial_trouble(Cell, Chain, Reason-Board, Trouble),
    worded_step(Puzzle, contradiction, ["but then "|Trouble], 0, 0, Last),
    append(Middle, [Last], Steps).

claim(wall, Cells, [cells(Cells), agreeing(Cells, " is a wall", " are walls")]).
claim(room, Cells, [cells(Cells), agreeing(Cells, " is a room", " are rooms")]).

kind_marks(wall, Cells, Cells, 0).
kind_marks(room, Cells, 0, Cells).

opposite(wall, room).
opposite(room, wall).

%   because(+Reason, +Kind, +Cells, +Board, -Parts)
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
because(enclosed_cell, _, Cell, Board,
        ["it is walled in, so no island can get to it", showing(Sides)]) :-
    board_grid(Board, Grid),
    board_walls(Board, Walls),
    beside(Grid, Cell, Beside),
    Sides is Beside /\ Walls.
because(wall_exit(Wall), _, Exit, Board,
        [ "it is the only way for ", wall(Tip), " to join the other walls",
          showing(Wall)
        ]) :-
    board_grid(Board, Grid),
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
    island_size(Island, Size).
because(wall_link, _, Link, Board,
        ["every path from ", wall(One), " to ", wall(Other), " crosses it"]) :-
    parted_walls(Board, Link, One, Other).
because(no_wall_access, _, Cells, _,
        ["rooms cut ", agreeing(Cells, "it", "them"), " off from the walls"]).
because(bottleneck(Island), _, Exit, Board,
        [ "without it ", clue(Island), " would have space for only ",
          count(Count, cell), showing(Space)
        ]) :-
    board_grid(Board, Grid),
    island_core(Island, Core),
    island_reach(Island, Reach),
    Open is Reach xor Exit,
    flood(Grid, Core, Open, Space),
    cell_count(Space, Count).
because(only_route(Island, Room), _, Cell, _,
        [ "only ", clue(Island), " can reach ", room(Room),
          ", and only by way of ", cells(Cell)
        ]).
because(probe(Chain, End), Kind, Cell, _,
        ["suppose it is a ", Supposed, Consequences, "; but then ", Trouble]) :-
    opposite(Kind, Supposed),
    maplist(consequence, Chain, Consequences),
    trial_trouble(Cell, Chain, End, Trouble).
because(search, Kind, _, _,
        [ "no short argument was found, but a search shows that no \c
           solution has a ", Noun, " there"
        ]) :-
    opposite(Kind, Noun).

consequence(decided(Kind, Cells, Reason)-Board, Parts) :-
    claim(Kind, Cells, Claim),
    because(Reason, Kind, Cells, Board, Because),
    Parts = ["; then ", Claim, " (", Because, ")"].

trial_trouble(Cell, Chain, Reason-Board, Parts) :-
    foldl(add_decided, Chain, Cell, Marked),
    board_rooms(Board, Rooms),
    New is Marked /\ Rooms,
    once(trouble(Reason, New, Board, Parts)).

add_decided(decided(_, Cells, _)-_, Marked0, Marked) :-
    Marked is Marked0 \/ Cells.

%   trouble(+Reason, +New, +Board, -Parts)
%
%   Parts say what is wrong with Board, since the New rooms were marked.

trouble(full_pool(Block), _, _, [block(Block), " is all wall"]).
trouble(joined(Clues, Core), _, _,
        [clues(Clues), " are in one island", showing(Core)]).
trouble(overgrown(Island), _, _,
        [clue(Island), " has ", count(Count, cell)]) :-
    island_core(Island, Core),
    cell_count(Core, Count).
trouble(stunted(Island), _, _,
        [clue(Island), " is walled in with only ", count(Count, cell)]) :-
    island_core(Island, Core),
    cell_count(Core, Count).
trouble(shut_in(Stray), _, _,
        [ room(Stray), agreeing(Stray, " is", " are"),
          " walled in with no clue"
        ]).
trouble(orphan(Room), _, _, ["no island can reach ", room(Room)]).
trouble(cramped(Island), _, _,
        [ clue(Island), " has space for only ", count(Count, cell),
          showing(Reach)
        ]) :-
    island_reach(Island, Reach),
    cell_count(Reach, Count).
trouble(parted, New, Board,
        ["rooms cut ", wall(One), " off from ", wall(Other)]) :-
    parted_walls(Board, New, One, Other).

%   parted_walls(+Board, +Cut, -One, -Other) is semidet.
%
%   One and Other are walls that cannot meet if the cells of Cut are rooms.
%   Of all such pairs, they are the nearest by way of a cell of Cut, or to
%   each other if Cut is empty.

parted_walls(Board, Cut, One, Other) :-
    board_grid(Board, Grid),
    board_walls(Board, Walls),
    board_unknown(Board, Unknown),
    without(Walls \/ Unknown, Cut, Open),
    findall(Apart-(First-Second),
            ( region_of(Grid, Open, Walls, Side),
              Inside is Walls /\ Side,
              Outside is Walls xor Inside,
              Outside =\= 0,
              pair_across(Grid, Cut, Inside, Outside, First, Second, Apart)
            ),
            Pairs),
    keysort(Pairs, [_-(One-Other)|_]).

pair_across(Grid, Cut, Inside, Outside, One, Other, ByCut-Direct) :-
    (   Cut =:= 0
    ->  Centre = Inside
    ;   cell_of(Cut, Centre)
    ),
    nearest(Grid, Centre, Inside, Ones, ToOne),
    nearest(Grid, Centre, Outside, Others, ToOther),
    ByCut is ToOne + ToOther,
    cell_of(Others, Other),
    nearest(Grid, Other, Ones, Closest, Direct),
    first_cell(Closest, One).

%   Nearest are the cells of Set that are fewest Steps from the set From.

nearest(Grid, From, Set, Nearest, Steps) :-
    (   overlaps(From, Set)
    ->  Nearest is From /\ Set,
        Steps = 0
    ;   grid_cells(Grid, Cells),
        grown(Grid, From, Grown),
        Wider is Grown /\ Cells,
        nearest(Grid, Wider, Set, Nearest, Fewer),
        Steps is Fewer + 1
    ).
