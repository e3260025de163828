:- module(hexiom_check,
          [ finding/4                   % +Puzzle, +Layout, -Finding, -Text
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../explain/faults', [layout_finding/4]).
:- use_module('../hexagons', [filled_grid/4, grid_board/3]).
:- use_module('../solver', [family/4]).

/** <module> Whether a puzzle has no solution, one or several

Puzzles and layouts are as in explain/faults.pl.
*/

%!  finding(+Puzzle, +Layout, -Finding, -Text:string) is multi.
%
%   Finding is each of those of hexiom_check/4, the quick ones first. Text
%   says it in words, or is empty. Layout may be `none`.

finding(Puzzle, Layout, Finding, Text) :-
    layout_finding(Puzzle, Layout, Finding, Text).
finding(puzzle(Counts, Grid, Stagger), _, Finding, Text) :-
    grid_board(Grid, Stagger, Board),
    event(Board, Counts, Event),
    (   Event = solution(Tiles)
    ->  filled_grid(Grid, Stagger, Tiles, Rows),
        Finding-Text = solution(Rows)-""
    ;   verdict(Event, Finding, Text)
    ).

%   event(+Board, +Counts, -Event) is multi.
%
%   Event is solution(Tiles) for each of the first two families of solutions,
%   as far as they exist, and then the verdict.

event(Board, Counts, Event) :-
    Verdict = images(0),
    (   family(Board, Counts, [], [Tiles|Others]),
        (   Verdict = images(0)
        ->  length([Tiles|Others], Count),
            nb_setarg(1, Verdict, Count),
            Event = solution(Tiles)
        ;   !,
            member(Event, [solution(Tiles), several])
        )
    ;   Event = Verdict
    ).

verdict(several, solutions(several), "The puzzle has several solutions.").
verdict(images(Count), Finding, Text) :-
    (   Count =:= 0
    ->  Finding-Text = solutions(none)-"The puzzle has no solution."
    ;   uniqueness(Count, Unique),
        member(Finding-Text, [images(Count)-"", solutions(unique)-Unique])
    ).

uniqueness(Count, Text) :-
    (   Count =:= 1
    ->  Text = "The puzzle has a unique solution."
    ;   format(string(Text),
               "The puzzle has a unique solution, up to the symmetries of \c
                the board: ~d with its turns and reflections.",
               [Count])
    ).
