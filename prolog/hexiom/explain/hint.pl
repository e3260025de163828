:- module(hexiom_hint,
          [ hint/3                      % +Puzzle, +Layout, -Hint
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply),
              [exclude/3, foldl/4, foldl/5, maplist/3, maplist/4]).
:- use_module(library(lists),
              [append/2, member/2, min_member/2, nth1/3, nth1/4]).
:- use_module('../../shared/bitset',
              [first_index/2, overlaps/2, set_indices/2, singleton/2]).
:- use_module('../../shared/english', [counted/3, enumeration/2]).
:- use_module('../../shared/errors', [refuse/3]).
:- use_module('../puzzle', [full_layout/3]).
:- use_module('../hexagons',
              [ beside/3, board_cells/2, board_locks/2, board_stride/2,
                filled_grid/4, grid_board/3, set_cells/3
              ]).
:- use_module(faults, [layout_fault/4]).
:- use_module(deductions, [board_position/3, deduction/3]).
:- use_module('../solver', [family/4, solution_near/4]).

/** <module> The next move, and the reason for it

A hint aims at a solution near the player's layout, and its move brings the
layout nearer still. So following the hints solves the puzzle.

The reason is the first deduction from the locks that the layout goes
against. All before it the layout has right, so the reason rests only on
what the player can see.

A layout may lack tiles, which are then _in hand_. Each cell of the board is
described by a spot(Cell, Set, Has, Wants): its X-Y, the set of just that
cell, its content, and its content in the solution.
*/

%!  hint(+Puzzle, +Layout, -Hint) is det.
%
%   As hexiom_hint/4. Puzzle is as in faults.pl, and Layout may be `none`.

hint(Puzzle, Given, Hint) :-
    Puzzle = puzzle(_, Grid, _),
    (   Given == none
    ->  full_layout(Grid, Grid, Layout)
    ;   Layout = Given,
        forall(layout_fault(Puzzle, Layout, Fault, Text), accept(Fault, Text))
    ),
    (   subsumes_term(Grid, Layout),
        \+ layout_fault(Puzzle, Layout, _, _)
    ->  Found = hint(none, solved, "The layout is a solution.", [], Layout,
                     Layout)
    ;   aim(Puzzle, Layout, Board, Solution)
    ->  once(next_move(Puzzle, Board, Layout, Solution, Found))
    ;   Found = hint(none, no_solution, "The puzzle has no solution.", [],
                     Layout, none)
    ),
    Hint = Found.

next_move(puzzle(Counts, _, _), Board, Layout, Solution,
          hint(Move, Rule, Text, Because, After, Solution)) :-
    spots(Board, Layout, Solution, Spots),
    exclude(is_right, Spots, Wrong),
    reason(Board, Counts, Wrong, Spot, Rule, Why, Because),
    move(Spot, Wrong, Move),
    move_text(Move, Spots, What),
    format(string(Text), "~w ~w", [What, Why]),
    moved(Move, Layout, After).

%   No move mends a layout that changes a lock or has a tile too many.

accept(Fault, Text) :-
    (   (   Fault = changed(_, _)
        ;   Fault = wrong_count(_, Wanted, Found),
            Found > Wanted
        )
    ->  refuse(domain_error(hexiom_layout, Fault), "~w", [Text])
    ;   true
    ).

spots(Board, Layout, Solution, Spots) :-
    board_cells(Board, Set),
    set_indices(Set, Indices),
    set_cells(Board, Set, Cells),
    maplist(spot(Layout, Solution), Cells, Indices, Spots).

spot(Layout, Solution, Cell, Index, spot(Cell, Set, Has, Wants)) :-
    singleton(Index, Set),
    content(Layout, Cell, Has),
    content(Solution, Cell, Wants).

content(Grid, X-Y, Content) :-
    nth1(Y, Grid, Row),
    nth1(X, Row, Content).

is_right(spot(_, _, Content, Content)).

%   aim(+Puzzle, +Layout, -Board, -Solution) is semidet.
%
%   Solution is the nearest if one is a few moves away. Otherwise it is the
%   nearest image of the solver's first, which is the same from move to move.

aim(puzzle(Counts, Grid, Stagger), Layout, Board, Solution) :-
    grid_board(Grid, Stagger, Board),
    spots(Board, Layout, Layout, Spots),
    foldl(add_tile, Spots, 0, Laid),
    (   solution_near(Board, Counts, Laid, Tiles)
    ->  filled_grid(Grid, Stagger, Tiles, Solution)
    ;   once(family(Board, Counts, [], Images)),
        findall(Distance-Filled,
                ( member(Image, Images),
                  filled_grid(Grid, Stagger, Image, Filled),
                  distance(Layout, Filled, Distance)
                ),
                Candidates),
        min_member(_-Solution, Candidates)
    ).

add_tile(spot(_, Set, Has, _), Tiles0, Tiles) :-
    (   Has =:= 7
    ->  Tiles = Tiles0
    ;   Tiles is Tiles0 \/ Set
    ).

distance(Grid1, Grid2, Distance) :-
    append(Grid1, Contents1),
    append(Grid2, Contents2),
    foldl(add_difference, Contents1, Contents2, 0, Distance).

add_difference(Content1, Content2, Sum0, Sum) :-
    Sum is Sum0 + abs(sign(Content1 - Content2)).

%   reason(+Board, +Counts, +Wrong, -Spot, -Rule, -Text, -Because) is det.
%
%   Spot is the one of the Wrong spots to mend next. Because lists the cells
%   that the reason names.

reason(Board, Counts, Wrong, Spot, Rule, Text, Because) :-
    board_position(Board, Counts, Position),
    foldl(add_spot, Wrong, 0, Amiss),
    (   deduction(Position, probing, Finding),
        found_cells(Finding, Cells),
        overlaps(Cells, Amiss),
        member(Spot, Wrong),
        goes_against(Finding, Spot)
    ->  explained(Finding, Board, Spot, Rule, Text, Because)
    ;   (   member(Spot, Wrong),
            Spot = spot(_, _, _, 7)
        ->  true
        ;   Wrong = [Spot|_]
        ),
        Rule = search,
        Text = "No deduction shows this, but it leads to a solution.",
        Because = []
    ).

add_spot(spot(_, Set, _, _), Cells0, Cells) :-
    Cells is Cells0 \/ Set.

found_cells(tile(Cells, _), Cells).
found_cells(hole(Cells, _), Cells).
found_cells(value(_, Cells), Cells).

goes_against(Finding, spot(_, Set, Has, _)) :-
    found_cells(Finding, Cells),
    overlaps(Cells, Set),
    (   Finding = tile(_, _)
    ->  Has =:= 7
    ;   true
    ).

%   move(+Spot, +Wrong, -Move) is det.
%
%   Move makes Spot right, and no right cell wrong. If it can, it makes a
%   second one right too.

move(spot(Cell, _, Has, Wants), Wrong, Move) :-
    (   memberchk(spot(Other, _, Wants, Has), Wrong)
    ->  Move = swap(Cell, Other)
    ;   Wants < 7,
        in_hand(Wants, Wrong)
    ->  Move = place(Cell, Wants)
    ;   memberchk(spot(Other, _, Wants, 7), Wrong)
    ->  Move = swap(Cell, Other)
    ;   memberchk(spot(Other, _, Wants, _), Wrong),
        Move = swap(Cell, Other)
    ).

in_hand(Value, Wrong) :-
    aggregate_all(count, member(spot(_, _, _, Value), Wrong), Needed),
    aggregate_all(count, member(spot(_, _, Value, _), Wrong), Misplaced),
    Needed > Misplaced.

moved(place(Cell, Value), Layout0, Layout) :-
    replaced(Cell, _, Value, Layout0, Layout).
moved(swap(Cell, Other), Layout0, Layout) :-
    replaced(Cell, Content, OtherContent, Layout0, Layout1),
    replaced(Other, OtherContent, Content, Layout1, Layout).

replaced(X-Y, Old, New, Grid0, Grid) :-
    nth1(Y, Grid0, Row0, Rows),
    nth1(X, Row0, Old, Contents),
    nth1(X, Row, New, Contents),
    nth1(Y, Grid, Row, Rows).

move_text(place(X-Y, Value), Spots, Text) :-
    memberchk(spot(X-Y, _, Has, _), Spots),
    (   Has =:= 7
    ->  format(string(Text), "Place a ~d at ~d,~d.", [Value, X, Y])
    ;   format(string(Text), "Place a ~d at ~d,~d, instead of the ~d.",
               [Value, X, Y, Has])
    ).
move_text(swap(X-Y, U-V), Spots, Text) :-
    memberchk(spot(X-Y, _, Here, _), Spots),
    memberchk(spot(U-V, _, There, _), Spots),
    (   Here =:= 7
    ->  move_text(swap(U-V, X-Y), Spots, Text)
    ;   There =:= 7
    ->  format(string(Text), "Move the ~d at ~d,~d to ~d,~d.",
               [Here, X, Y, U, V])
    ;   format(string(Text), "Swap the ~d at ~d,~d with the ~d at ~d,~d.",
               [Here, X, Y, There, U, V])
    ).

%   explained(+Finding, +Board, +Spot, -Rule, -Text, -Because) is det.
%
%   `all_placed` needs no words: a layout that has those tiles has no more.

explained(value(Value, _), _, spot(X-Y, _, _, _), settled, Text, []) :-
    counted(Value, tile, Tiles),
    format(string(Text),
           "~d,~d needs a ~d: all around it is decided, and it touches ~w.",
           [X, Y, Value, Tiles]).
explained(tile(_, Why), Board, spot(X-Y, Set, _, _), Rule, Text, Because) :-
    why(Why, Board, Set, "it were empty", Rule, Reason, Because),
    format(string(Text), "~d,~d needs a tile: ~w.", [X, Y, Reason]).
explained(hole(_, Why), Board, spot(X-Y, Set, _, _), Rule, Text, Because) :-
    why(Why, Board, Set, "it held a tile", Rule, Reason, Because),
    format(string(Text), "~d,~d must be empty: ~w.", [X, Y, Reason]).

why(beside(Rule, Tiles), Board, Set, _, Rule, Text, [X-Y]) :-
    board_stride(Board, Stride),
    beside(Stride, Set, Around),
    set_cells(Board, Around /\ Tiles, [X-Y|_]),
    neighbourly(Rule, Format),
    format(string(Text), Format, [X, Y]).
why(no_holes_left, _, _, _, no_holes_left,
    "the tiles need every cell that can still hold one", []).
why(nothing_fits, _, _, _, nothing_fits,
    "none of the values that are left could be satisfied there", []).
why(last_homes(Value, Homes), Board, _, _, last_homes, Text, Cells) :-
    set_cells(Board, Homes, Cells),
    maplist(cell_name, Cells, Names),
    enumeration(Names, Listed),
    (   Cells = [_]
    ->  format(string(Text), "the last ~d fits nowhere else", [Value])
    ;   format(string(Text), "the ~ds that are left fit only at ~w",
               [Value, Listed])
    ).
why(probe(Clash), Board, Set, Assumption, probe, Text, Cells) :-
    (   Clash = unsatisfied(Homeless),
        overlaps(Homeless, Set)
    ->  Consequence = "no value that is left fits there",
        Cells = []
    ;   clash_text(Clash, Board, Consequence, Cells)
    ),
    format(string(Text), "if ~w, it would follow that ~w",
           [Assumption, Consequence]).

neighbourly(full_lock,
            "the locked tile at ~d,~d has its neighbours without it").
neighbourly(short_lock,
            "the locked tile at ~d,~d needs every neighbour it can still get").
neighbourly(full_tile,
            "with one more neighbour, no value that is left would fit ~d,~d").
neighbourly(short_tile,
            "with one neighbour fewer, no value that is left would fit ~d,~d").

%   Unless it is locked, the tile that cannot be satisfied may exist only
%   under the assumption, and the player sees an empty cell.

clash_text(unsatisfied(Set), Board, Text, [X-Y]) :-
    set_cells(Board, Set, [X-Y]),
    board_locks(Board, Locks),
    first_index(Set, Index),
    (   memberchk(Index-_, Locks)
    ->  Format = "the locked tile at ~d,~d cannot be satisfied"
    ;   Format = "~d,~d needs a tile, but no value that is left fits there"
    ),
    format(string(Text), Format, [X, Y]).
clash_text(too_many(What), _, Text, []) :-
    plural(What, Plural),
    format(string(Text), "more ~w are needed than there are", [Plural]).
clash_text(too_few(What), _, Text, []) :-
    plural(What, Plural),
    format(string(Text), "there is no room for all the ~w", [Plural]).

plural(What, Plural) :-
    (   What == tiles
    ->  Plural = tiles
    ;   atom_concat(What, s, Plural)
    ).

cell_name(X-Y, Name) :-
    format(string(Name), "~d,~d", [X, Y]).
