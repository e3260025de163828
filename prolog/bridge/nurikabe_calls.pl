:- module(nurikabe_calls,
          [ solution/4,                 % +Width, +Height, +Clues, -Cells
            basictest_output/2          % +Number, -Text
          ]).
:- use_module('../nurikabe', [basictest/1, nurikabe/4]).

/** <module> The Nurikabe solver as Python calls it

Private to the bridge.
*/

%!  solution(+Width, +Height, +Clues, -Cells:string) is nondet.
%
%   As nurikabe/4, but Cells has one character for each cell in reading
%   order, X for a wall. One string crosses much faster than nested lists.

solution(Width, Height, Clues, Cells) :-
    nurikabe(Width, Height, Clues, Rows),
    rows_codes(Rows, Codes),
    string_codes(Cells, Codes).

rows_codes([], []).
rows_codes([Row|Rows], Codes) :-
    row_codes(Row, Codes, Rest),
    rows_codes(Rows, Rest).

row_codes([], Codes, Codes).
row_codes([Cell|Cells], [Code|Codes], Rest) :-
    (   Cell == wall
    ->  Code = 0'X
    ;   Code = 0'.
    ),
    row_codes(Cells, Codes, Rest).

%!  basictest_output(+Number, -Text:string) is det.
%
%   Text is what basictest(Number) prints.

basictest_output(Number, Text) :-
    with_output_to(string(Text), basictest(Number)).
