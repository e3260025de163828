:- module(nurikabe_phrases,
          [ sentence/3,                 % +Puzzle, +Parts, -Text
            sentence/4,                 % +Puzzle, +Parts, -Text, -Mentioned
            positions_text/2            % +Positions, -Text
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../../shared/bitset',
              [ cell_of/2, first_cell/2, first_index/2, single_cell/1,
                union_of/2
              ]).
:- use_module('../../shared/english', [counted/3, enumeration/2]).
:- use_module('../grid', [set_positions/3]).
:- use_module(paper_board, [island_clue/2, island_core/2]).

/** <module> Naming cells, islands and walls in a sentence

A sentence is a list of _parts_, each a text, a list of parts or one of these:

    | `cells(Set)`             | (1,2), (3,2) and (4,4)                 |
    | `clues(Set)`             | the 2 at 1,1 and the 3 at 3,1          |
    | `all_clues(Set)`         | the same, and never cut short          |
    | `clue(Island)`           | the 2 at 1,1                           |
    | `island(Island)`         | the island of the 2 at 1,1             |
    | `wall(Set)`, `room(Set)` | the wall at 1,2                        |
    | `block(Set)`             | the 2x2 block from 1,1 to 2,2          |
    | `goals(Goals)`           | those of hard.pl                       |
    | `count(N, Noun)`         | 2 cells                                |
    | `agreeing(Set, A, B)`    | A if Set has one cell, else B          |
    | `showing(Set)`           | nothing: Set only counts as mentioned  |
*/

%!  sentence(+Puzzle, +Parts, -Text:string) is det.
%!  sentence(+Puzzle, +Parts, -Text:string, -Mentioned) is det.
%
%   Text is Parts as a sentence, with its capital and its full stop. It speaks
%   of the cells Mentioned, which a picture may point out.

sentence(Puzzle, Parts, Text) :-
    sentence(Puzzle, Parts, Text, _).

sentence(Puzzle, Parts, Text, Mentioned) :-
    phrase(words(Puzzle, Parts, 0, Mentioned), Words),
    atomics_to_string(Words, Plain),
    sub_string(Plain, 0, 1, _, Initial),
    sub_string(Plain, 1, _, 0, Rest),
    string_upper(Initial, Capital),
    atomics_to_string([Capital, Rest, "."], Text).

words(Puzzle, Part, Cells0, Cells) -->
    (   { Part = [First|Others] }
    ->  words(Puzzle, First, Cells0, Cells1),
        words(Puzzle, Others, Cells1, Cells)
    ;   { Part == [] }
    ->  { Cells = Cells0 }
    ;   { atomic(Part) }
    ->  [Part],
        { Cells = Cells0 }
    ;   { Part = showing(Set) }
    ->  { Cells is Cells0 \/ Set }
    ;   { meaning(Part, Puzzle, Parts) }
    ->  words(Puzzle, Parts, Cells0, Cells)
    ).

meaning(cells(Set), puzzle(Grid, _, _, _), [Text, showing(Set)]) :-
    set_positions(Grid, Set, Positions),
    positions_text(Positions, Text).
meaning(clues(Set), Puzzle, [Text, showing(Set)]) :-
    clue_texts(Puzzle, Set, Clues),
    enumeration(Clues, Text).
meaning(all_clues(Set), Puzzle, Text) :-
    clue_texts(Puzzle, Set, Clues),
    atomic_list_concat(Clues, '; ', Text).
meaning(clue(Island), _, [clues(Clue), showing(Core)]) :-
    island_clue(Island, Clue),
    island_core(Island, Core).
meaning(island(Island), _,
        [agreeing(Core, "", "the island of "), clue(Island)]) :-
    island_core(Island, Core).
meaning(wall(Set), _, ["the wall at ", cells(First), showing(Set)]) :-
    first_cell(Set, First).
meaning(room(Set), _,
        [agreeing(Set, "the room at ", "the rooms at "), cells(Set)]).
meaning(block(Set), puzzle(Grid, _, _, _),
        ["the 2x2 block from ", First, " to ", Last, showing(Set)]) :-
    set_positions(Grid, Set, [First, _, _, Last]).
meaning(goals([Goal|Goals]), _,
        [Goal, Others, ", which no other island can reach"]) :-
    (   Goals == []
    ->  Others = []
    ;   Goals = [Other]
    ->  Others = [" and ", Other]
    ;   length(Goals, Count),
        maplist(arg(1), Goals, Places),
        union_of(Places, Cells),
        Others = [" and ", count(Count, "more place"), showing(Cells)]
    ).
meaning(count(Count, Noun), _, Text) :-
    counted(Count, Noun, Text).
meaning(agreeing(Set, Singular, Plural), _, Text) :-
    (   single_cell(Set)
    ->  Text = Singular
    ;   Text = Plural
    ).
meaning(X-Y, _, [X, ",", Y]).

clue_texts(puzzle(Grid, Sizes, _, _), Set, Texts) :-
    findall(Text,
            ( cell_of(Set, Cell),
              first_index(Cell, Index),
              memberchk(Index-Size, Sizes),
              set_positions(Grid, Cell, [X-Y]),
              format(string(Text), "the ~w at ~d,~d", [Size, X, Y])
            ),
            Texts).

%!  positions_text(+Positions:list, -Text:string) is det.
%
%   Text is "6,7" or "6,7 and 5,8". In a longer list the commas would run
%   together, so it has brackets: "(6,7), (5,8) and (1,9)".

positions_text(Positions, Text) :-
    (   Positions = [_, _, _|_]
    ->  Format = "(~d,~d)"
    ;   Format = "~d,~d"
    ),
    maplist(position_text(Format), Positions, Texts),
    enumeration(Texts, Text).

position_text(Format, X-Y, Text) :-
    format(string(Text), Format, [X, Y]).
