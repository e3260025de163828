:- module(hexiom_check,
          [ finding/4,                  % +Puzzle, +Layout, -Finding, -Text
            layout_finding/4,           % +Puzzle, +Layout, -Finding, -Text
            layout_fault/4              % +Puzzle, +Layout, -Fault, -Text
          ]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../shared/english', [counted/3]).
:- use_module(board, [filled_grid/4, grid_board/3]).
:- use_module(rules, [broken_rule/4]).
:- use_module(solver, [solution/3, solution_images/3]).

/** <module> How many solutions a puzzle has, and what is wrong with a layout

A puzzle is puzzle(Counts, Grid, Stagger). A _layout_ is a grid of the same
size, with the tiles where a player has put them.
*/

%!  finding(+Puzzle, +Layout, -Finding, -Text:string) is multi.
%
%   Finding is each of those of hexiom_check/4, the quick ones first. Text
%   says it in words, or is empty. Layout may be `none`.

finding(Puzzle, Layout, Finding, Text) :-
    layout_finding(Puzzle, Layout, Finding, Text).
finding(puzzle(Counts, Grid, Stagger), _, Finding, Text) :-
    grid_board(Grid, Stagger, Board),
    family(Board, Counts, Event),
    (   Event = solution(Tiles)
    ->  filled_grid(Grid, Stagger, Tiles, Rows),
        Finding-Text = solution(Rows)-""
    ;   verdict(Event, Finding, Text)
    ).

%   family(+Board, +Counts, -Event) is multi.
%
%   Event is solution(Tiles) for the first solution and for one that is no
%   image of it, as far as they exist, and then the verdict.

family(Board, Counts, Event) :-
    First = first([]),
    (   solution(Board, Counts, Tiles),
        arg(1, First, Known),
        (   Known == []
        ->  solution_images(Board, Tiles, Images),
            nb_setarg(1, First, Images),
            Event = solution(Tiles)
        ;   \+ memberchk(Tiles, Known),
            !,
            member(Event, [solution(Tiles), several])
        )
    ;   arg(1, First, Images),
        length(Images, Count),
        Event = images(Count)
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

%!  layout_finding(+Puzzle, +Layout, -Finding, -Text:string) is nondet.
%
%   As finding/4, but only about the layout, so that nothing is solved.

layout_finding(Puzzle, Layout0, Finding, Text) :-
    Puzzle = puzzle(_, Grid, _),
    (   Layout0 \== none
    ->  Layout = Layout0
    ;   ground(Grid),
        Layout = Grid
    ),
    findall(fault(Fault)-Why, layout_fault(Puzzle, Layout, Fault, Why), Faults),
    (   Faults == []
    ->  Finding-Text = layout(solved)-"The layout is a solution."
    ;   length(Faults, Count),
        counted(Count, fault, Counted),
        format(string(Heading), "The layout has ~w:", [Counted]),
        member(Finding-Text, [layout(unsolved)-Heading|Faults])
    ).

%!  layout_fault(+Puzzle, +Layout, -Fault, -Text:string) is nondet.
%
%   Layout, whose cells may hold anything, does not solve Puzzle. Fault is
%   changed(Cell, Given), or one of broken_rule/4.

layout_fault(puzzle(_, Grid, _), Layout, changed(X-Y, Given), Text) :-
    content(Grid, X-Y, Given),
    nonvar(Given),
    content(Layout, X-Y, Content),
    nonvar(Content),
    Content \== Given,
    format(string(Text), "the given ~d at ~d,~d was changed to ~w",
           [Given, X, Y, Content]).
layout_fault(puzzle(Counts, _, Stagger), Layout, Fault, Text) :-
    broken_rule(Counts, Stagger, Layout, Fault),
    wording(Fault, Layout, Text).

wording(not_a_value(X-Y), Layout, Text) :-
    content(Layout, X-Y, Content),
    (   var(Content)
    ->  State = "was left unbound"
    ;   format(string(State), "holds ~w", [Content])
    ),
    format(string(Text),
           "rule 1: the cell at ~d,~d ~w, but must be from 0 to 7",
           [X, Y, State]).
wording(wrong_count(Value, Wanted, Found), _, Text) :-
    format(string(Text), "rule 2: the count of ~ds is ~d, but must be ~d",
           [Value, Found, Wanted]).
wording(wrong_neighbours(X-Y, Value, Found), _, Text) :-
    counted(Found, tile, Tiles),
    format(string(Text), "rule 4: the ~d at ~d,~d touches ~w",
           [Value, X, Y, Tiles]).

content(Grid, X-Y, Content) :-
    nth1(Y, Grid, Row),
    nth1(X, Row, Content).
