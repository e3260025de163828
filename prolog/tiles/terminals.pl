:- module(tiles_terminals,
          [ parse/3,                    % :Rule, +Tokens, -Outcome
            word//1,                    % +Word
            numeral//1,                 % -Number
            stop//0,
            unlisted//1                 % +Word
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, reverse/2]).

/** <module> Terminals that remember what was wanted

A grammar that fails says only "no". To say where and why, each token gets a
slot, and a terminal that does not match writes what it wanted into that slot.
If the parse fails, the last token with anything in its slot is as far as any
rule got, and the slot lists all that could have stood there.

    Move   7   sideways   .
                  `-- up, down, left, right, stop

So error messages follow from the grammar, and cannot fall out of step with
it. The slots are written with nb_setarg/3, because they have to outlast the
backtracking that they record.
*/

:- meta_predicate parse(//, +, -).

%!  parse(:Rule, +Tokens, -Outcome) is det.
%
%   Outcome is `parsed` if Tokens, which end in a stop, are a Rule. If not,
%   it is stuck(Before, Token, Wanted): no rule got past Token, where they
%   wanted one of the meanings in Wanted. Before is the token before it, or
%   `start`.

parse(Rule, Tokens, Outcome) :-
    maplist(empty_slot, Tokens, Slots),
    (   phrase(Rule, Slots)
    ->  Outcome = parsed
    ;   reverse([slot(start, [])|Slots], Backwards),
        furthest(Backwards, Outcome)
    ).

empty_slot(Token, slot(Token, [])).

furthest([slot(Token, Wanted)|Earlier], Outcome) :-
    (   Wanted == []
    ->  furthest(Earlier, Outcome)
    ;   Earlier = [slot(Before, _)|_],
        Outcome = stuck(Before, Token, Wanted)
    ).

%!  word(+Word)// is semidet.
%
%   The word or mark Word.

word(Word) -->
    terminal(word(Word)).

%!  numeral(-Number)// is semidet.
%
%   A whole number.

numeral(Number) -->
    terminal(number(Number)).

%!  stop// is semidet.
%
%   The end of the sentence.

stop -->
    terminal(stop).

%!  unlisted(+Word)// is semidet.
%
%   As word//1, for a mark that is allowed but not worth suggesting.

unlisted(Word) -->
    [slot(token(word(Word), _, _), _)].

terminal(Meaning) -->
    [Slot],
    (   { Slot = slot(token(Meaning, _, _), _) }
    ->  []
    ;   { note_wanted(Meaning, Slot),
          fail
        }
    ).

note_wanted(Meaning, Slot) :-
    Slot = slot(_, Wanted0),
    (   memberchk(Meaning, Wanted0)
    ->  true
    ;   append(Wanted0, [Meaning], Wanted),
        nb_setarg(2, Slot, Wanted)
    ).
