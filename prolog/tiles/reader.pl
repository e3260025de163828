:- module(tiles_reader,
          [ read_sentences/3            % +In, +Mode, -Read
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, last/2, reverse/2, select/3]).
:- use_module(library(pairs),
              [group_pairs_by_key/2, map_list_to_pairs/3, pairs_values/2]).
:- use_module(grammar, [parse/2]).

:- set_prolog_flag(optimise, true).

/** <module> From characters to sentences

A sentence ends at a stop, or with the input. In a script the end of a line is
only a space. At a terminal it also ends the sentence, unless the words so far
are a good start that needs more.
*/

most_characters(100_000).               % from the first word to the end
most_nesting(1_000).                    % of ifs, repeats and references

%!  read_sentences(+In, +Mode, -Read) is det.
%
%   Read the stream In up to the next end of a sentence. Mode is `script`,
%   `terminal`, or `piece` for whole lines of a script that will go on. Read
%   is one of:
%
%     - heard(Sentences)
%       Usually one, and none for an empty line. Each is command(Command),
%       as grammar.pl reads it, or misread(Line, Why).
%     - unfinished(Start)
%       A piece, or what was typed at a terminal, ends in a sentence that
%       needs more. It began after Start characters.
%     - end_of_input

read_sentences(In, Mode, Read) :-
    skip_blanks(In),
    character_count(In, Start),
    read_token(In, First),
    (   ending(First, end_of_input)
    ->  Read = end_of_input
    ;   ending(First, _)
    ->  Read = heard([])
    ;   read_rest(source(In, Mode, Start), [First], Read)
    ).

ending(token(stop, _, _), stop).
ending(token(newline, _, _), newline).
ending(token(end_of_input, _, _), end_of_input).

%   read_rest(+Source, +SoFar, -Read) is det.
%
%   SoFar holds the tokens read so far, the latest first.

read_rest(Source, SoFar, Read) :-
    Source = source(In, _, Start),
    read_token(In, Token),
    character_count(In, Here),
    most_characters(Most),
    (   Here - Start > Most
    ->  overlong(Token, Here, Source, SoFar, Read)
    ;   ending(Token, Ending)
    ->  at_ending(Ending, Source, SoFar, Read)
    ;   read_rest(Source, [Token|SoFar], Read)
    ).

%   This is too much for one sentence. But it may be many lines without their
%   stops, so the line is first read to its end, if that comes soon enough.

overlong(Token, Here, Source, SoFar, Read) :-
    Source = source(In, Mode, Start),
    most_characters(Most),
    (   \+ ending(Token, _),
        Here - Start < 2 * Most
    ->  read_rest(Source, [Token|SoFar], Read)
    ;   ending(Token, _),
        at_ending(stop, Source, SoFar, Lines),
        Lines = heard([_, _|_])
    ->  Read = Lines
    ;   skip_rest(Token, In, Mode, Last),
        (   Last-Mode == end_of_input-piece
        ->  Read = unfinished(Start)
        ;   SoFar = [token(_, _, Line)|_],
            Read = heard([misread(Line, too_long(Most))])
        )
    ).

at_ending(stop, _, SoFar, heard(Sentences)) :-
    reverse(SoFar, Tokens),
    sentences(Tokens, Sentences).
at_ending(newline, Source, SoFar, Read) :-
    (   Source = source(_, terminal, _),
        at_ending(stop, Source, SoFar, Typed),
        Typed \= heard([misread(_, stuck(_, token(stop, _, _), _))])
    ->  Read = Typed
    ;   read_rest(Source, SoFar, Read)
    ).
at_ending(end_of_input, Source, SoFar, Read) :-
    Source = source(_, Mode, Start),
    (   Mode == script
    ->  at_ending(stop, Source, SoFar, Read)
    ;   Read = unfinished(Start)
    ).

skip_rest(Token, In, Mode, Last) :-
    (   ending(Token, Ending),
        ( Ending \== newline ; Mode == terminal )
    ->  Last = Ending
    ;   skip_words(In, Next),
        skip_rest(Next, In, Mode, Last)
    ).

%   sentences(+Tokens, -Sentences) is det.
%
%   People leave out their stops. So words that are no sentence are read a
%   line at a time, if that makes sense of two lines or more.

sentences(Tokens, Sentences) :-
    understood(Tokens, Whole),
    (   Whole = misread(_, stuck(_, _, _)),
        lines(Tokens, [First, Second|Others]),
        maplist(understood, [First, Second|Others], Each),
        select(command(_), Each, Rest),
        memberchk(command(_), Rest)
    ->  Sentences = Each
    ;   Sentences = [Whole]
    ).

lines(Tokens, Lines) :-
    map_list_to_pairs(arg(3), Tokens, Numbered),
    group_pairs_by_key(Numbered, Groups),
    pairs_values(Groups, Lines).

understood(Words, Sentence) :-
    last(Words, token(_, _, LastLine)),
    append(Words, [token(stop, "", LastLine)], Tokens),
    parse(Tokens, Outcome),
    (   Outcome = stuck(_, token(_, _, Line), _)
    ->  Sentence = misread(Line, Outcome)
    ;   nesting([Outcome], Depth),
        most_nesting(Most),
        Depth > Most
    ->  Words = [token(_, _, FirstLine)|_],
        Sentence = misread(FirstLine, too_deep(Most))
    ;   Sentence = Outcome
    ).

% Depth is that of the most deeply nested term in the list.
nesting([], 0).
nesting([Term|Terms], Depth) :-
    Term =.. [Name|Parts],
    nesting(Parts, Inner),
    nesting(Terms, Others),
    (   nests(Name)
    ->  Depth is max(Inner + 1, Others)
    ;   Depth is max(Inner, Others)
    ).

nests(if).
nests(repeat).
nests(beside).


                 /*******************************
                 *            TOKENS            *
                 *******************************/

%   A token is token(Meaning, Spelling, Line). The grammar looks only at
%   Meaning; Spelling and Line are kept for error messages.
%
%     | word(move)   | a run of letters in any case, such as `MOVE`       |
%     | word(',')    | any other single mark                              |
%     | number(7)    | a run of digits                                    |
%     | fraction     | `.5`, which no sentence may have                   |
%     | stop         | `.`, `?` or `!`                                    |
%     | newline      | the end of a line, with any `%` or `#` comment     |
%     | end_of_input |                                                    |
%
%   The first character decides what kind of token it starts, and one character
%   of look-ahead decides where it ends. Nothing is read beyond the end of a
%   line, so a person at a terminal gets an answer as soon as they press Enter.

%   skip_blanks(+In) is det.
%
%   Read up to the first character of the next token.

skip_blanks(In) :-
    (   next_is(blank, In)
    ->  get_code(In, _),
        skip_blanks(In)
    ;   true
    ).

%   read_token(+In, -Token) is det.
%
%   Token is the next token on the stream In.

read_token(In, token(Meaning, Spelling, Line)) :-
    skip_blanks(In),
    line_count(In, Line),
    get_code(In, First),
    token_from(First, In, Meaning, Spelling).

%   skip_words(+In, -Token) is det.
%
%   Token is the next token that might end a sentence. All before it is
%   dropped, much faster than it could be read as tokens.

skip_words(In, token(Meaning, Spelling, Line)) :-
    read_string(In, "\n.?!%#\uFF0E\uFF1F\uFF01\uFF05\uFF03", "", First, _),
    line_count(In, Line),
    token_from(First, In, Meaning, Spelling).

token_from(First, In, Meaning, Spelling) :-
    class(First, Class),
    token(Class, First, In, Meaning, Codes),
    string_codes(Spelling, Codes).

token(letter, First, In, word(Word), [First|Rest]) :-
    run(letter, In, Rest),
    maplist(plain, [First|Rest], Plain),
    atom_codes(Word, Plain).
token(digit, First, In, number(Number), [First|Rest]) :-
    run(digit, In, Rest),
    maplist(plain, [First|Rest], Plain),
    number_codes(Number, Plain).
token(mark, Code, _, word(Mark), [Code]) :-
    plain(Code, Plain),
    char_code(Mark, Plain).
token(stop, Code, In, Meaning, [Code|Digits]) :-
    (   Code == 0'.,                    % "Shuffle 2.5" is not "Shuffle 2."
        next_is(digit, In)
    ->  run(digit, In, Digits),
        Meaning = fraction
    ;   Digits = [],
        Meaning = stop
    ).
token(comment, _, In, newline, []) :-
    read_string(In, "\n\r", "", _, _).
token(newline, _, _, newline, []).
token(end_of_input, _, _, end_of_input, []).

%   run(+Class, +In, -Codes) is det.
%
%   Codes are the next characters, for as long as they are of Class. A run
%   that no sentence has room for is cut short, so it cannot fill the memory.

run(Class, In, Codes) :-
    most_characters(Room),
    run(Class, In, Room, Codes).

run(Class, In, Room0, Codes) :-
    (   Room0 > 0,
        next_is(Class, In)
    ->  get_code(In, Code),
        Codes = [Code|Rest],
        Room is Room0 - 1,
        run(Class, In, Room, Rest)
    ;   Codes = []
    ).

next_is(Class, In) :-
    peek_code(In, Code),
    class(Code, Class).

%   class(+Code, ?Class) is semidet.
%
%   The classes are spelled out because code_type/2 depends on the locale.
%   Any character beyond ASCII that is not a space counts as a letter, so
%   that a foreign word is quoted whole in the error message.

class(Code, Class) :-
    (   Code >= 0'a,
        Code =< 0'z
    ->  Class = letter
    ;   Code >= 0'0,
        Code =< 0'9
    ->  Class = digit
    ;   special(Code, Special)
    ->  Class = Special
    ;   plain(Code, Plain),
        Plain \== Code
    ->  class(Plain, Class)
    ;   Code < 0xA0
    ->  Class = mark
    ;   between(0x2000, 0x200B, Code)   % typographic spaces
    ->  Class = blank
    ;   Class = letter
    ).

special(-1, end_of_input).
special(0'\n, newline).
special(0'., stop).
special(0'?, stop).
special(0'!, stop).
special(0'\', letter).
special(0'%, comment).
special(0'#, comment).
special(0'\s, blank).
special(0'\t, blank).
special(0'\r, blank).
special(0'\f, blank).
special(0x00A0, blank).                 % no-break space
special(0x202F, blank).                 % narrow no-break space
special(0x3000, blank).                 % full-width space
special(0xFEFF, blank).                 % byte-order mark

%   plain(+Code, -Plain) is det.
%
%   Plain is Code in lower case, and in ASCII if it is one of the full-width
%   forms that East Asian keyboards type.

plain(Code, Plain) :-
    (   Code >= 0'A,
        Code =< 0'Z
    ->  Plain is Code - 0'A + 0'a
    ;   Code >= 0xFF01,
        Code =< 0xFF5E
    ->  Narrow is Code - 0xFF01 + 0'!,
        plain(Narrow, Plain)
    ;   Code =:= 0x2019                 % typographic apostrophe
    ->  Plain = 0'\'
    ;   Plain = Code
    ).
