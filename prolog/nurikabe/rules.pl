:- module(nurikabe_rules,
          [ broken_rule/3               % +Rows, -Rule, -Cells
          ]).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(assoc),
              [del_assoc/4, del_min_assoc/4, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(pairs),
              [map_list_to_pairs/3, pairs_keys/2, pairs_values/2]).

/** <module> The rules of Nurikabe

Read this first. Each rule of the assignment is one predicate, which finds
the places where a finished board breaks it. A solution is a board that
breaks none. The solver uses nothing from here, so each checks the other.

A board is a list of rows. A _square_ is `wall`, `room` or a clue: a number,
or `?` for an island of any size. A _cell_ is a position X-Y, with 1-1 at
the top left. A _region_ is a largest connected group of walls or of rooms,
as a sorted list of Cell-Square. An _island_ is a region of rooms.

    ?- broken_rule([[2, wall], [wall, room]], Rule, Cells).
    Rule = split_wall, Cells = [2-1] ;
    Rule = wrong_size, Cells = [1-1] ;
    Rule = no_clue, Cells = [2-2].
*/

%!  broken_rule(+Rows:list(list), -Rule:atom, -Cells:list) is nondet.
%
%   The board Rows breaks Rule at Cells, a sorted list of X-Y.
%
%     | *Rule*         | *Cells*                                      |
%     | `undecided`    | all that are neither wall, room nor clue     |
%     | `pool`         | a 2x2 block of walls                         |
%     | `split_wall`   | a region of walls apart from the largest one |
%     | `wrong_size`   | an island whose size is not its clue         |
%     | `joined_clues` | an island with several clues                 |
%     | `no_clue`      | an island without a clue                     |
%
%   The other rules are judged only once no cell is undecided.

broken_rule(Rows, Rule, Cells) :-
    findall(Cell-Square, square_at(Rows, Cell, Square), Unsorted),
    keysort(Unsorted, Squares),
    (   undecided(Squares, Undecided)
    ->  Rule = undecided,
        Cells = Undecided
    ;   regions(is_wall, Squares, Walls),
        regions(is_room, Squares, Islands),
        broken(Rule, Rows, Walls, Islands, Cells)
    ).

broken(pool, Rows, _, _, Cells) :-
    pool(Rows, Cells).
broken(split_wall, _, Walls, _, Cells) :-
    split_wall(Walls, Region),
    pairs_keys(Region, Cells).
broken(Rule, _, _, Islands, Cells) :-
    member(Island, Islands),
    broken_island(Rule, Island),
    pairs_keys(Island, Cells).

broken_island(wrong_size, Island) :-
    wrong_size(Island).
broken_island(joined_clues, Island) :-
    joined_clues(Island).
broken_island(no_clue, Island) :-
    no_clue(Island).


                /*******************************
                *           THE RULES          *
                *******************************/

%   Every square is a wall or a room.

undecided(Squares, Cells) :-
    findall(Cell,
            ( member(Cell-Square, Squares),
              \+ is_wall(Square),
              \+ is_room(Square)
            ),
            Cells),
    Cells \== [].

%   No 2x2 block is all wall.

pool(Rows, [X-Y, X-Y1, X1-Y, X1-Y1]) :-
    append(RowsAbove, [Upper, Lower|_], Rows),
    four_walls(Upper, Lower, 1, X),
    length([Upper|RowsAbove], Y),
    X1 is X + 1,
    Y1 is Y + 1.

four_walls([wall, wall|_], [wall, wall|_], X, X).
four_walls([_|Upper], [_|Lower], X0, X) :-
    X1 is X0 + 1,
    four_walls(Upper, Lower, X1, X).

%   All walls are connected.

split_wall(Walls, Region) :-
    map_list_to_pairs(length, Walls, Sized),
    sort(1, @>=, Sized, [_Largest|Others]),
    member(_-Region, Others).

%   A number is the size of its island.

wrong_size(Island) :-
    clues(Island, [Size]),
    integer(Size),
    \+ length(Island, Size).

%   No two clues are connected.

joined_clues(Island) :-
    clues(Island, [_, _|_]).

%   Every room is connected to a clue.

no_clue(Island) :-
    clues(Island, []).


                /*******************************
                *      SQUARES AND REGIONS     *
                *******************************/

square_at(Rows, X-Y, Square) :-
    nth1(Y, Rows, Row),
    nth1(X, Row, Square).

is_wall(Square) :-
    Square == wall.

is_room(Square) :-
    (   Square == room
    ->  true
    ;   is_clue(Square)
    ).

is_clue(Square) :-
    (   Square == ?
    ->  true
    ;   integer(Square)
    ).

clues(Island, Clues) :-
    pairs_values(Island, Squares),
    include(is_clue, Squares, Clues).

adjacent(X-Y, [Left-Y, Right-Y, X-Up, X-Down]) :-
    Left is X - 1,
    Right is X + 1,
    Up is Y - 1,
    Down is Y + 1.

%   regions(+Kind, +Squares, -Regions) is det.
%
%   Two squares of a Kind are connected if they are adjacent, or both
%   connected to a third.

regions(Kind, Squares, Regions) :-
    include(of_kind(Kind), Squares, Alike),
    ord_list_to_assoc(Alike, Unvisited),
    unvisited_regions(Unvisited, Regions).

of_kind(Kind, _-Square) :-
    call(Kind, Square).

unvisited_regions(Unvisited0, Regions) :-
    (   del_min_assoc(Unvisited0, Cell, Square, Unvisited1)
    ->  connected([Cell-Square], Unvisited1, Unvisited, Found),
        keysort(Found, Region),
        Regions = [Region|Others],
        unvisited_regions(Unvisited, Others)
    ;   Regions = []
    ).

connected([], Unvisited, Unvisited, []).
connected([Cell-Square|Stack0], Unvisited0, Unvisited, [Cell-Square|Found]) :-
    adjacent(Cell, Cells),
    foldl(visit, Cells, Stack0-Unvisited0, Stack-Unvisited1),
    connected(Stack, Unvisited1, Unvisited, Found).

visit(Cell, Stack0-Unvisited0, Stack-Unvisited) :-
    (   del_assoc(Cell, Unvisited0, Square, Unvisited)
    ->  Stack = [Cell-Square|Stack0]
    ;   Stack = Stack0,
        Unvisited = Unvisited0
    ).
