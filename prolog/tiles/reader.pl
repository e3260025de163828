:- module(tiles_reader,
          [ read_sentence/3             % +In, +Mode, -Heard
          ]).
:- use_module(library(lists), [reverse/2]).
:- use_module(grammar, [sentence//1, nesting/2]).
:- use_module(limits, [limit/2]).
:- use_module(terminals, [parse/3]).
:- use_module(tokens, [skip_blanks/1, read_token/2, skip_words/2]).

/** <module> Where a sentence ends

A sentence ends at `.` or `?`, or with the input. In a script the end of a
line is only a space. At a terminal it also ends the sentence, unless the
words so far are a good start that needs more.
*/

%!  read_sentence(+In, +Mode, -Heard) is det.
%
%   Read the next sentence from the stream In. Mode is `script`,
%   `terminal`, or `piece` for whole lines of a script that will go on. Heard
%   is one of:
%
%     - command(Command)
%       The sentence, as grammar.pl reads it.
%     - misread(Line, Why)
%       The sentence went wrong on Line. All of it has been read.
%     - unfinished(Start)
%       A piece, or what was typed at a terminal, ends in a sentence that
%       needs more. It began after Start characters.
%     - nothing
%       An empty line, a comment, or a stop with no words before it.
%     - end_of_input

read_sentence(In, Mode, Heard) :-
    skip_blanks(In),
    character_count(In, Start),
    read_token(In, First),
    (   ending(First, end_of_input)
    ->  Heard = end_of_input
    ;   ending(First, _)
    ->  Heard = nothing
    ;   read_rest(source(In, Mode, Start), [First], Heard)
    ).

ending(token(stop, _, _), stop).
ending(token(newline, _, _), newline).
ending(token(end_of_input, _, _), end_of_input).

%   read_rest(+Source, +SoFar, -Heard) is det.
%
%   SoFar holds the tokens read so far, the latest first.

read_rest(Source, SoFar, Heard) :-
    Source = source(In, Mode, Start),
    read_token(In, Token),
    (   too_long(In, Start)
    ->  skip_rest(Token, In, Mode, Last),
        (   Last-Mode == end_of_input-piece
        ->  Heard = unfinished(Start)
        ;   SoFar = [token(_, _, Line)|_],
            Heard = misread(Line, too_long)
        )
    ;   ending(Token, Ending)
    ->  at_ending(Ending, Source, SoFar, Heard)
    ;   read_rest(Source, [Token|SoFar], Heard)
    ).

at_ending(stop, _, SoFar, Heard) :-
    understand(SoFar, Heard).
at_ending(newline, Source, SoFar, Heard) :-
    (   Source = source(_, terminal, _),
        understand(SoFar, Understood),
        Understood \= misread(_, stuck(_, token(stop, _, _), _))
    ->  Heard = Understood
    ;   read_rest(Source, SoFar, Heard)
    ).
at_ending(end_of_input, source(_, Mode, Start), SoFar, Heard) :-
    (   Mode == script
    ->  understand(SoFar, Heard)
    ;   Heard = unfinished(Start)
    ).

too_long(In, Start) :-
    character_count(In, Here),
    limit(characters, Most),
    Here - Start > Most.

skip_rest(Token, In, Mode, Last) :-
    (   ending(Token, Ending),
        ( Ending \== newline ; Mode == terminal )
    ->  Last = Ending
    ;   skip_words(In, Next),
        skip_rest(Next, In, Mode, Last)
    ).

understand(SoFar, Heard) :-
    SoFar = [token(_, _, LastLine)|_],
    reverse([token(stop, "", LastLine)|SoFar], Tokens),
    parse(sentence(Command), Tokens, Outcome),
    (   Outcome = stuck(_, token(_, _, Line), _)
    ->  Heard = misread(Line, Outcome)
    ;   too_deep(Command)
    ->  Tokens = [token(_, _, FirstLine)|_],
        Heard = misread(FirstLine, too_deep)
    ;   Heard = command(Command)
    ).

too_deep(Command) :-
    nesting(Command, Depth),
    limit(depth, Most),
    Depth > Most.
