:- module(nurikabe_phrases,
          [ sentence/3,                 % +Puzzle, +Parts, -Text
            mentioned/2                 % +Parts, -Cells
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(dcg/basics), [atom//1, integer//1]).
:- use_module(library(lists), [append/3, last/2]).
:- use_module('../../shared/bitset',
              [set_indices/2, single_cell/1, singleton/2]).
:- use_module('../grid', [set_positions/3]).
:- use_module(sheet, [island_clue/3, island_core/2]).

/** <module> Naming cells, islands and walls in a sentence

A sentence is a list of _parts_, each a string or one of these:

    | `cells(Set)`             | 1,2, 3,2 and 4,4                       |
    | `clues(Set)`             | the 2 at 1,1 and the 3 at 3,1          |
    | `clue(Island)`           | the 2 at 1,1                           |
    | `island(Island)`         | the island of the 2 at 1,1             |
    | `wall(Set)`, `room(Set)` | the wall at 1,2                        |
    | `block(Set)`             | the 2x2 block from 1,1 to 2,2          |
    | `count(N, Noun)`         | 2 cells                                |
    | `agreeing(Set, A, B)`    | A if Set has one cell, else B          |
    | `showing(Set)`           | nothing: Set only counts as mentioned  |
*/

%!  sentence(+Puzzle, +Parts:list, -Text:string) is det.
%
%   Text is Parts as a sentence, with its capital and its full stop.

sentence(Puzzle, Parts, Text) :-
    once(phrase(parts(Parts, Puzzle), [First|Codes])),
    format(string(Initial), "~c", [First]),
    string_upper(Initial, Capital),
    format(string(Text), "~s~s.", [Capital, Codes]).

parts([], _) -->
    [].
parts([Part|Parts], Puzzle) -->
    part(Part, Puzzle),
    parts(Parts, Puzzle).

part(Text, _) -->
    { string(Text) },
    atom(Text).
part(cells(Set), Puzzle) -->
    { positions(Puzzle, Set, Positions) },
    enumeration(Positions, Puzzle).
part(clues(Set), Puzzle) -->
    { set_indices(Set, Indices),
      maplist(numbered, Indices, Clues)
    },
    enumeration(Clues, Puzzle).
part(clue(Island), Puzzle) -->
    { island_clue(Island, Clue, _) },
    part(clues(Clue), Puzzle).
part(island(Island), Puzzle) -->
    { island_core(Island, Core) },
    part(agreeing(Core, "", "the island of "), Puzzle),
    part(clue(Island), Puzzle).
part(wall(Set), Puzzle) -->
    { positions(Puzzle, Set, [First|_]) },
    parts(["the wall at ", First], Puzzle).
part(room(Set), Puzzle) -->
    parts([agreeing(Set, "the room at ", "the rooms at "), cells(Set)], Puzzle).
part(block(Set), Puzzle) -->
    { positions(Puzzle, Set, [First|Others]),
      last(Others, Last)
    },
    parts(["the 2x2 block from ", First, " to ", Last], Puzzle).
part(count(Count, Noun), _) -->
    integer(Count), " ", atom(Noun),
    (   { Count =:= 1 }
    ->  []
    ;   "s"
    ).
part(agreeing(Set, Singular, Plural), _) -->
    (   { single_cell(Set) }
    ->  atom(Singular)
    ;   atom(Plural)
    ).
part(showing(_), _) -->
    [].
part(X-Y, _) -->
    integer(X), ",", integer(Y).
part(numbered(Index), Puzzle) -->
    { Puzzle = puzzle(_, Sizes, _, _),
      memberchk(Index-Size, Sizes),
      singleton(Index, Cell)
    },
    "the ", atom(Size), " at ", part(cells(Cell), Puzzle).

numbered(Index, numbered(Index)).

positions(puzzle(Grid, _, _, _), Set, Positions) :-
    set_positions(Grid, Set, Positions).

%   "a, b and c". Of more than eight items, the first six are named.

enumeration(Items, Puzzle) -->
    { length(Items, Count) },
    (   { Count > 8 }
    ->  { length(Named, 6),
          append(Named, _, Items),
          Left is Count - 6,
          append(Named, [count(Left, "more cell")], Fewer)
        },
        series(Fewer, Puzzle)
    ;   series(Items, Puzzle)
    ).

series([Only], Puzzle) -->
    part(Only, Puzzle).
series([One, Other], Puzzle) -->
    parts([One, " and ", Other], Puzzle).
series([First|Others], Puzzle) -->
    parts([First, ", "], Puzzle),
    series(Others, Puzzle).

%!  mentioned(+Parts:list, -Cells) is det.
%
%   Cells are those that Parts speak of, for a picture to point out.

mentioned(Parts, Cells) :-
    foldl(add_mentioned, Parts, 0, Cells).

add_mentioned(Part, Cells0, Cells) :-
    (   part_cells(Part, More)
    ->  Cells is Cells0 \/ More
    ;   Cells = Cells0
    ).

part_cells(cells(Set), Set).
part_cells(clues(Set), Set).
part_cells(wall(Set), Set).
part_cells(room(Set), Set).
part_cells(block(Set), Set).
part_cells(showing(Set), Set).
part_cells(clue(Island), Core) :-
    island_core(Island, Core).
part_cells(island(Island), Core) :-
    island_core(Island, Core).
