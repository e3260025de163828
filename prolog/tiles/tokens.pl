:- module(tiles_tokens,
          [ skip_blanks/1,              % +In
            read_token/2,               % +In, -Token
            skip_words/2                % +In, -Token
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(limits, [limit/2]).

:- set_prolog_flag(optimise, true).

/** <module> From characters to tokens

A token is token(Meaning, Spelling, Line). The grammar looks only at Meaning;
Spelling and Line are kept for error messages.

  | Meaning      | Spelling                                              |
  | word(move)   | a run of letters in any case, such as `MOVE`          |
  | word(',')    | any other single mark                                 |
  | number(7)    | a run of digits                                       |
  | fraction     | `.5`, which no sentence may have                      |
  | stop         | `.` or `?`                                            |
  | newline      | the end of a line, with any `%` or `#` comment on it  |
  | end_of_input |                                                       |

The first character decides what kind of token it starts, and one character
of look-ahead decides where it ends. Nothing is read beyond the end of a line,
so a person at a terminal gets an answer as soon as they press Enter.
*/

%!  skip_blanks(+In) is det.
%
%   Read up to the first character of the next token.

skip_blanks(In) :-
    (   next_is(blank, In)
    ->  get_code(In, _),
        skip_blanks(In)
    ;   true
    ).

%!  read_token(+In, -Token) is det.
%
%   Token is the next token on the stream In.

read_token(In, token(Meaning, Spelling, Line)) :-
    skip_blanks(In),
    line_count(In, Line),
    get_code(In, First),
    token_from(First, In, Meaning, Spelling).

%!  skip_words(+In, -Token) is det.
%
%   Token is the next token that might end a sentence. All before it is
%   dropped, much faster than it could be read as tokens.

skip_words(In, token(Meaning, Spelling, Line)) :-
    read_string(In, "\n.?%#\uFF0E\uFF1F\uFF05\uFF03", "", First, _),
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
    skip_comment(In).
token(newline, _, _, newline, []).
token(end_of_input, _, _, end_of_input, []).

skip_comment(In) :-
    get_code(In, Code),
    (   memberchk(Code, [0'\n, 0'\r, -1])
    ->  true
    ;   skip_comment(In)
    ).

%   run(+Class, +In, -Codes) is det.
%
%   Codes are the next characters, for as long as they are of Class. A run
%   that no sentence has room for is cut short, so it cannot fill the memory.

run(Class, In, Codes) :-
    limit(characters, Room),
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
    plain(Code, Plain),
    (   Plain >= 0'a,
        Plain =< 0'z
    ->  Class = letter
    ;   Plain >= 0'0,
        Plain =< 0'9
    ->  Class = digit
    ;   special(Plain, Special)
    ->  Class = Special
    ;   Plain < 0xA0
    ->  Class = mark
    ;   between(0x2000, 0x200B, Plain)  % typographic spaces
    ->  Class = blank
    ;   Class = letter
    ).

special(-1, end_of_input).
special(0'\n, newline).
special(0'., stop).
special(0'?, stop).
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
    ;   Plain = Code
    ).
