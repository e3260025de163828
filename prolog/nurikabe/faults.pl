:- module(nurikabe_faults,
          [ fault/4                     % +Rows, -Rule, -Cells, -Sentence
          ]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../shared/english', [counted/3, enumeration/2]).
:- use_module(phrases, [positions_text/2]).
:- use_module(rules, [broken_rule/3]).

/** <module> The broken rules of a finished board, in words

    ?- fault([[1, room], [wall, wall]], Rule, Cells, Sentence).
    Rule = wrong_size,
    Cells = [1-1, 2-1],
    Sentence = "The island of the 1 at 1,1 has 2 cells: 1,1 and 2,1."
*/

%!  fault(+Rows, -Rule:atom, -Cells:list, -Sentence:string) is nondet.
%
%   As broken_rule/3, with a Sentence that says what is wrong and where.

fault(Rows, Rule, Cells, Sentence) :-
    broken_rule(Rows, Rule, Cells),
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

clues_text(Rows, Cells, Text) :-
    findall(Named,
            ( member(X-Y, Cells),
              nth1(Y, Rows, Row),
              nth1(X, Row, Clue),
              Clue \== room,
              format(string(Named), "the ~w at ~d,~d", [Clue, X, Y])
            ),
            Clues),
    enumeration(Clues, Text).
