:- module(hexiom_faults,
          [ layout_fault/6              % +Counts, +Stagger, +Grid, +Layout,
                                        % -Fault, -Text
          ]).
:- use_module(library(lists), [nth1/3]).
:- use_module('../shared/english', [counted/3]).
:- use_module(rules, [broken_rule/4]).

/** <module> What is wrong with a layout, in words
*/

%!  layout_fault(+Counts:list, +Stagger, +Grid, +Layout, -Fault,
%!               -Text:string) is nondet.
%
%   Layout, a grid of the same size that may hold anything, does not solve
%   the puzzle Grid. Fault is changed(Cell, Given) or one of broken_rule/4.

layout_fault(_, _, Grid, Layout, changed(X-Y, Given), Text) :-
    content(Grid, X-Y, Given),
    nonvar(Given),
    content(Layout, X-Y, Content),
    nonvar(Content),
    Content \== Given,
    format(string(Text), "the given ~d at ~d,~d was changed to ~w",
           [Given, X, Y, Content]).
layout_fault(Counts, Stagger, _, Layout, Fault, Text) :-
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
