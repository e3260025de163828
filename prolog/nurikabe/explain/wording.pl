:- module(nurikabe_wording,
          [ deduction_step/3,           % +Puzzle, +Finding, -Step
            nudge_step/3,               % +Puzzle, +Finding, -Step
            contradiction_step/3,       % +Puzzle, +End, -Step
            worded_step/6               % +Puzzle, +Rule, +Parts, +Walls, ...
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, first_cell/2, overlaps/2, take_cell/3,
                union_of/2, without/3
              ]).
:- use_module('../grid',
              [ around/4, beside/3, block_at/3, blocks/3, blocks_touching/3,
                flood/4, grid_cells/2, grown/3, region_of/4, set_positions/3
              ]).
:- use_module(paper_board,
              [ board_clues/2, board_grid/2, board_islands/2, board_rooms/2,
                board_unknown/2, board_walls/2, island_core/2, island_exits/2,
                island_reach/2, island_size/2, missing/2
              ]).
:- use_module(phrases, [sentence/4]).
:- use_module(reasoning, [rule_name/2]).

/** <module> Deductions and contradictions in words

A _step_ is step(Rule, Text, Walls, Rooms, Evidence, Trial). Walls and Rooms
list the cells that it decides, as X-Y, and Evidence the other cells that its
Text speaks of. Trial lists the steps within a probe, and is otherwise empty.
*/

%!  deduction_step(+Puzzle, +Finding, -Step) is det.
%
%   Finding is Deduction-Board, and Step tells of Deduction as read from Board.

deduction_step(Puzzle, Finding, Step) :-
    Finding = decided(Kind, Cells, Reason)-_,
    rule_name(Reason, Rule),
    told(Finding, Claim, Because),
    kind_marks(Kind, Cells, Walls, Rooms),
    worded_step(Puzzle, Rule, [Claim, ": ", Because], Walls, Rooms, Plain),
    (   Reason = probe(Chain, End)
    ->  Plain = step(Rule, Text, WallList, RoomList, Evidence, _),
        trial_steps(Puzzle, Kind, Cells, Chain, End, Trial),
        Step = step(Rule, Text, WallList, RoomList, Evidence, Trial)
    ;   Step = Plain
    ).

told(decided(Kind, Cells, Reason)-Board, Claim, Because) :-
    claim(Kind, Cells, Claim),
    once(because(Reason, Kind, Cells, Board, Because)).

%!  nudge_step(+Puzzle, +Finding, -Step) is det.
%
%   Step decides nothing. It names the clue or the mark that is nearest to
%   Finding, and what to look for there.

nudge_step(Puzzle, Finding, Step) :-
    Finding = decided(_, Cells, Reason)-Board,
    rule_name(Reason, Rule),
    told(Finding, _, Because),
    sentence(Puzzle, Because, _, Mentioned),
    board_grid(Board, Grid),
    board_clues(Board, Clues),
    board_walls(Board, Walls),
    board_rooms(Board, Rooms),
    once(( member(Landmarks, [Mentioned /\ Clues, Walls \/ Rooms, Cells]),
           Landmarks =\= 0
         )),
    nearest(Grid, Cells, Landmarks, Nearest, _),
    first_cell(Nearest, Landmark),
    (   overlaps(Landmark, Clues)
    ->  Place = clues(Landmark)
    ;   Place = cells(Landmark)
    ),
    once(( tip(Rules, Tip),
           memberchk(Rule, Rules)
         )),
    worded_step(Puzzle, Rule, ["look near ", Place, ". ", Tip], 0, 0, Step).

tip([complete_island], "An island has all its cells").
tip([between_islands], "Two islands must not touch").
tip([island_exit, exact_fit, bottleneck, needed_space],
    "An island needs space to grow").
tip([pool, pool_route], "No 2x2 block may be all wall").
tip([enclosed_cell, unreachable], "Not every cell can be part of an island").
tip([wall_exit, wall_link, no_wall_access], "All walls must be connected").
tip([room_exit, only_route, needed_route], "Every room needs a way to a clue").
tip([too_big, wrong_way], "An island has no cells to spare").
tip([in_the_way], "One island must not block another").
tip([wall_count], "Count the walls that are left").
tip([either_exit, every_shape, beside_every_shape, no_shape],
    "Compare the shapes that an island can take").
tip([probe, search], "Suppose that a cell is a wall or a room, and follow it").

%!  contradiction_step(+Puzzle, +End, -Step) is det.
%
%   End is Reason-Board. Step says that Puzzle has no solution, for Reason.

contradiction_step(Puzzle, Reason-Board, Step) :-
    once(trouble(Reason, 0, Board, Trouble)),
    worded_step(Puzzle, no_solution, ["there is no solution: "|Trouble],
                0, 0, Step).

%!  worded_step(+Puzzle, +Rule, +Parts, +Walls, +Rooms, -Step) is det.
%
%   Step decides the sets Walls and Rooms, and has Parts for its sentence.

worded_step(Puzzle, Rule, Parts, Walls, Rooms, Step) :-
    Puzzle = puzzle(Grid, _, _, _),
    sentence(Puzzle, Parts, Text, Mentioned),
    without(Mentioned, Walls \/ Rooms, Evidence),
    maplist(set_positions(Grid), [Walls, Rooms, Evidence], [Ws, Rs, Es]),
    Step = step(Rule, Text, Ws, Rs, Es, []).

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
because(pool, _, Cell, Board,
        ["otherwise ", block(Block), " would be all wall"]) :-
    board_grid(Board, Grid),
    board_walls(Board, Walls),
    Pooled is Walls \/ Cell,
    blocks(Grid, Pooled, Pools),
    blocks_touching(Grid, Cell, Corners),
    first_cell(Pools /\ Corners, Corner),
    block_at(Grid, Corner, Block).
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
because(unreachable, _, Cells, Board,
        [ "no island can reach ", agreeing(Cells, "it", "them"),
          showing(Bounds)
        ]) :-
    bounds(Board, Cells, Bounds).
because(exact_fit(Island), _, _, _,
        [ clue(Island), " has space for just ", count(Size, cell),
          ", so it takes them all"
        ]) :-
    island_size(Island, Size).
because(wall_link, _, Link, Board,
        ["every path from ", wall(One), " to ", wall(Other), " crosses it"]) :-
    parted_walls(Board, Link, One, Other).
because(no_wall_access, _, Cells, Board,
        [ "rooms cut ", agreeing(Cells, "it", "them"), " off from the walls",
          showing(Ring)
        ]) :-
    board_grid(Board, Grid),
    board_rooms(Board, Rooms),
    beside(Grid, Cells, Beside),
    Ring is Beside /\ Rooms.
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
because(pool_route(Island, Block), _, Cell, _,
        [ block(Block), " needs a room, and only ", clue(Island),
          " can reach it, and only by way of ", cells(Cell)
        ]).
because(needed_route(Island, Room), Kind, Cell, Board, Parts) :-
    because(only_route(Island, Room), Kind, Cell, Board, Parts).
because(needed_space(Island), Kind, Cell, Board, Parts) :-
    because(bottleneck(Island), Kind, Cell, Board, Parts).
because(wrong_way(Island, Goal), _, _, _,
        [ "if ", clue(Island), " took it, it would have too few cells left \c
           to get to ", goals([Goal])
        ]).
because(in_the_way(Other, Island, Need), _, _, _,
        ["if ", clue(Other), " took it, ", clue(Island), Lack]) :-
    (   Need == space
    ->  island_reach(Island, Reach),
        Lack = [" would have too little space", showing(Reach)]
    ;   Lack = [" could not get to ", goals([Need])]
    ).
because(wall_count(Left, Spare), _, Cells, Board,
        ["the clues leave ", Count, Why, showing(Walls)]) :-
    board_walls(Board, Walls),
    Joining is Left - Spare,
    Others = ["too few to get to ", agreeing(Cells, "it", "them")],
    (   Left =:= 0
    ->  Count-Why = "no more walls"-[]
    ;   Count = ["only ", count(Left, "more wall")],
        (   Joining =:= 0
        ->  Why = [", which is ", Others]
        ;   Why = [ ", and joining the walls up takes ", Joining,
                    ", which leaves ", Others
                  ]
        )
    ).
because(every_shape(Island, Goals, Shapes), _, Cells, _,
        [Choice, " holds ", agreeing(Cells, "it", "them")]) :-
    shapes(Island, Goals, Shapes, Choice).
because(beside_every_shape(Island, Goals, Shapes), _, Cells, _,
        [Choice, " borders ", agreeing(Cells, "it", "them")]) :-
    shapes(Island, Goals, Shapes, Choice).
because(no_shape(Island, Goals, Shapes), _, Cells, _,
        [ Choice, " leaves ", agreeing(Cells, "it", "them"),
          " out, and no other island is near enough"
        ]) :-
    shapes(Island, Goals, Shapes, Choice).
because(at_once(Kind, End), _, Cell, _,
        ["if it is a ", Supposed, ", then ", Trouble]) :-
    opposite(Kind, Supposed),
    trial_trouble(Cell, [], End, Trouble).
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

shapes(Island, Goals, Shapes,
       [ clue(Island), Duty, " has only ", count(Count, shape), Each,
         showing(Cells)
       ]) :-
    duty(Goals, Duty),
    length(Shapes, Count),
    union_of(Shapes, Cells),
    (   Count =:= 1
    ->  Each = " that breaks no rule, and that one"
    ;   Each = " that break no rule, and each"
    ).

duty([], []).
duty([Goal|Goals], [" must get to ", goals([Goal|Goals]), ", so it"]).

consequence(Finding, ["; then ", Claim, " (", Because, ")"]) :-
    told(Finding, Claim, Because).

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

trouble(full_pool(Corners), _, Board, [block(Block), " is all wall"]) :-
    board_grid(Board, Grid),
    first_cell(Corners, Corner),
    block_at(Grid, Corner, Block).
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
trouble(shapeless(Island, Goals), _, _,
        [ clue(Island), Duty, " breaks a rule whatever its shape",
          showing(Reach)
        ]) :-
    duty(Goals, Duty),
    island_reach(Island, Reach).
trouble(too_few_walls(Left), _, Board, [Parts, showing(Walls)]) :-
    board_walls(Board, Walls),
    (   Left < 0
    ->  Parts = "there are more walls than the clues leave cells for"
    ;   Parts = [ "the clues leave ", count(Left, "more wall"),
                  ", too few to join the walls up"
                ]
    ).
trouble(orphan(Room), _, Board,
        ["no island can reach ", room(Room), showing(Bounds)]) :-
    bounds(Board, Room, Bounds).
trouble(cramped(Island), _, _,
        [ clue(Island), " has space for only ", count(Count, cell),
          showing(Reach)
        ]) :-
    island_reach(Island, Reach),
    cell_count(Reach, Count).
trouble(parted, New, Board,
        ["rooms cut ", wall(One), " off from ", wall(Other)]) :-
    parted_walls(Board, New, One, Other).

%   Bounds show why no island gets to Cells: the walls beside them, and the
%   islands that come nearest.

bounds(Board, Cells, Bounds) :-
    board_grid(Board, Grid),
    board_walls(Board, Walls),
    board_islands(Board, Islands),
    around(Grid, Cells, 1, Near),
    findall(Core,
            ( member(Island, Islands),
              island_reach(Island, Reach),
              overlaps(Reach, Near),
              island_core(Island, Core)
            ),
            Cores),
    Beside is Near /\ Walls,
    union_of([Beside|Cores], Bounds).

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
