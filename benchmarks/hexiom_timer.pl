:- module(hexiom_timer, [serve/0]).
:- use_module(library(lists), [append/2]).
:- use_module(library(thread), [first_solution/3]).
:- use_module('../prolog/hexiom', [solver/10]).
:- use_module('../prolog/hexiom/hexagons', [fill_board/2, grid_board/3]).
:- use_module('../prolog/hexiom/solver', [family/4]).

/** <module> Times solver/10 for hexiom.py

Reads board(Strategies, Counts, Grid, Seconds) terms. Answers each with a
line: the CPU seconds, then `unknown`, `none` or the digits of a solution.
*/

%!  serve is det.
%
%   Answer each board on standard input.

serve :-
    prompt(_, ''),
    read(Request),
    (   Request = board(Strategies, Counts, Grid, Limit)
    ->  statistics(process_cputime, Start),
        Deadline is Start + Limit,
        first_solution(Answer,
                       [ answer(Strategies, Counts, Grid, Answer),
                         give_up_at(Deadline, Answer)
                       ],
                       []),
        statistics(process_cputime, End),
        Seconds is End - Start,
        format('~6f ~w~n', [Seconds, Answer]),
        flush_output,
        serve
    ;   true
    ).

%   The limit is on CPU time, so that a busy machine gives the same verdicts.

give_up_at(Deadline, unknown) :-
    repeat,
    sleep(0.1),
    statistics(process_cputime, Now),
    Now > Deadline,
    !.

answer(Strategies, Counts, Grid, Answer) :-
    (   solve(Strategies, Counts, Grid)
    ->  append(Grid, Cells),
        atomics_to_string(Cells, Answer)
    ;   Answer = none
    ).

solve(all, [A, B, C, D, E, F, G], Grid) :-
    Grid = [Row|_],
    length(Row, Xsize),
    length(Grid, Ysize),
    solver(A, B, C, D, E, F, G, Xsize, Ysize, Grid).
solve([Strategy|Others], Counts, Grid) :-
    grid_board(Grid, even, Board),
    family(Board, Counts, [strategies([Strategy|Others])], [Tiles|_]),
    fill_board(Board, Tiles).
