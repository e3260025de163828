:- module(nurikabe_faults,
          [ faults/2,                   % +Rows, -Faults
            marks_faults/2              % +Rows, -Verdict
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/2]).
:- use_module(library(pairs), [map_list_to_pairs/3]).
:- use_module('../../shared/english', [counted/3, enumeration/2]).
:- use_module('../rules', [broken_rule/3]).
:- use_module(phrases, [positions_text/2]).

/** <module> The broken rules of a board, in words

    ?- faults([[1, room], [wall, wall]], Faults).
    Faults = [[wrong_size, [1-1, 2-1],
               "The island of the 1 at 1,1 has 2 cells: 1,1 and 2,1."]]
*/

%!  faults(+Rows, -Faults:list) is det.
%
%   Faults has [Rule, Cells, Sentence] for each answer of broken_rule/3. The
%   Sentence says what is wrong and where.

faults(Rows, Faults) :-
    findall([Rule, Cells, Sentence],
            ( broken_rule(Rows, Rule, Cells),
              sentence(Rule, Rows, Cells, Sentence)
            ),
            Faults).

%!  marks_faults(+Rows, -Verdict:list) is det.
%
%   Rows may have `unknown` squares. Verdict is [Faults, Solved], and Faults
%   has each rule that is broken whatever those become. To find them, each rule
%   is judged with the unknown squares filled in the way that suits it best.
%
%   As in print, rooms need no mark: Solved says whether the walls alone are a
%   solution.

marks_faults(Rows, [Faults, Solved]) :-
    broken_when(room, Rows, AsRooms),
    (   AsRooms == []
    ->  Solved = true,
        Faults = []
    ;   Solved = false,
        broken_when(wall, Rows, AsWalls),
        findall([Rule, Cells, Sentence],
                ( lasting(Rule, Rows, AsRooms, AsWalls, Cells),
                  sentence(Rule, Rows, Cells, Sentence)
                ),
                Faults)
    ).

broken_when(Filling, Rows, Broken) :-
    maplist(maplist(filled(Filling)), Rows, Finished),
    findall(Rule-Cells, broken_rule(Finished, Rule, Cells), Broken).

filled(Filling, Square, Filled) :-
    (   Square == unknown
    ->  Filled = Filling
    ;   Filled = Square
    ).

lasting(pool, _, AsRooms, _, Cells) :-
    member(pool-Cells, AsRooms).
lasting(joined_clues, _, _, AsWalls, Cells) :-
    member(joined_clues-Cells, AsWalls).
lasting(wrong_size, Rows, _, AsWalls, Cells) :-
    member(wrong_size-Cells, AsWalls),
    compared_with_clue(>, Rows, Cells).
lasting(too_little_space, Rows, AsRooms, _, Cells) :-
    member(wrong_size-Cells, AsRooms),
    compared_with_clue(<, Rows, Cells).
lasting(no_clue, Rows, AsRooms, _, Cells) :-
    member(no_clue-Region, AsRooms),
    include(holds(Rows, room), Region, Cells),
    Cells \== [].
lasting(split_wall, Rows, _, AsWalls, Cells) :-
    findall(Walls,
            ( member(split_wall-Region, AsWalls),
              include(holds(Rows, wall), Region, Walls)
            ),
            Apart),
    setof(Cell, holds(Rows, wall, Cell), All),
    ord_union(Apart, Elsewhere),
    ord_subtract(All, Elsewhere, InLargestRegion),
    map_list_to_pairs(length, [InLargestRegion|Apart], Sized),
    sort(1, @>=, Sized, [_Most|Others]),
    member(_-Cells, Others),
    Cells \== [].

compared_with_clue(Order, Rows, Island) :-
    member(Cell, Island),
    holds(Rows, Clue, Cell),
    integer(Clue),
    length(Island, Size),
    compare(Order, Size, Clue).

holds(Rows, Square, X-Y) :-
    nth1(Y, Rows, Row),
    nth1(X, Row, Square).

sentence(Rule, Rows, Cells, Sentence) :-
    positions_text(Cells, Where),
    wording(Rule, Rows, Cells, Where, Format-Arguments),
    format(string(Sentence), Format, Arguments).

wording(undecided, _, _, Where,
        "Neither wall nor room: ~w."-[Where]).
wording(pool, _, _, Where,
        "The walls at ~w form a 2x2 block."-[Where]).
wording(split_wall, _, _, Where,
        "The wall at ~w is not connected to the other walls."-[Where]).
wording(no_clue, _, _, Where,
        "The island at ~w has no clue."-[Where]).
wording(joined_clues, Rows, Cells, _,
        "One island holds several clues: ~w."-[Clues]) :-
    clues_text(Rows, Cells, Clues).
wording(wrong_size, Rows, Cells, Where,
        "The island of ~w has ~w: ~w."-[Clue, Count, Where]) :-
    clues_text(Rows, Cells, Clue),
    length(Cells, Size),
    counted(Size, cell, Count).
wording(too_little_space, Rows, Cells, _,
        "The walls leave ~w space for only ~w."-[Clue, Count]) :-
    clues_text(Rows, Cells, Clue),
    length(Cells, Size),
    counted(Size, cell, Count).

clues_text(Rows, Cells, Text) :-
    findall(Named,
            ( member(X-Y, Cells),
              holds(Rows, Clue, X-Y),
              Clue \== room,
              Clue \== unknown,
              format(string(Named), "the ~w at ~d,~d", [Clue, X, Y])
            ),
            Clues),
    enumeration(Clues, Text).
