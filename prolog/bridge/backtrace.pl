:- module(bridge_backtrace,
          [ program_frames/2,           % +Stack, -Frames
            raiser/2                    % +Stack, -Indicator
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- use_module(library(prolog_stack), [prolog_stack_frame_property/2]).
:- use_module(plain_lists, [element/2]).

/** <module> Where in a user's program an error arose

Private to the bridge. A Stack is a backtrace of library(prolog_stack).
*/

:- multifile prolog_stack:stack_guard/1.

prolog_stack:stack_guard(bridge_server:answer/2).

%!  raiser(+Stack:list, -Indicator) is semidet.
%
%   Indicator is the built-in predicate that raised the error.

raiser([Frame|_], system:Name/Arity) :-
    frame_goal(Frame, system, Goal),
    functor(Goal, Name, Arity, _),
    Name \== throw.

%!  program_frames(+Stack:list, -Frames:list) is det.
%
%   Frames has [Goal, File, Line] for each goal that was running, innermost
%   first, down to the query. File and Line are @(none) outside the program.

program_frames([], []).
program_frames([Frame|Stack], Frames) :-
    frame_goal(Frame, Module, Goal),
    functor(Goal, Name, _, _),
    (   sub_atom(Module, 0, _, _, bridge_)
    ->  Frames = []
    ;   memberchk(Module, [why_and_why_not, why_prover])
    ->  (   translated_from(Goal, Head, File, Line)
        ->  goal_text(Head, Text),
            Frames = [[Text, File, Line]|Rest]
        ;   Frames = Rest
        ),
        program_frames(Stack, Rest)
    ;   ( Name == 0 ; Name == '<meta-call>' ; sub_atom(Name, 0, _, _, $) )
    ->  program_frames(Stack, Frames)
    ;   (   in_program(Module),
            frame_place(Frame, File, Line)
        ->  Frames = [[Text, File, Line]|Rest]
        ;   lost_caller(Frame, Stack, Caller, File, Line)
        ->  goal_text(Caller, CallerText),
            Frames = [[Text, @(none), @(none)], [CallerText, File, Line]|Rest]
        ;   Frames = [[Text, @(none), @(none)]|Rest]
        ),
        goal_text(Goal, Text),
        program_frames(Stack, Rest)
    ).

frame_goal(Frame, Module, Goal) :-
    Frame = frame(_, _, Qualified),
    strip_module(Qualified, _, Goal),
    (   prolog_stack_frame_property(Frame, predicate(Indicator)),
        Indicator = Owner:_
    ->  Module = Owner
    ;   Module = user
    ).

frame_place(Frame, File, Line) :-
    (   prolog_stack_frame_property(Frame, location(File:Line))
    ->  true
    ;   Frame = frame(_, clause(Clause, _), _), % Its text is in no file.
        clause_place(Clause, File, Line)
    ).

% proof.pl runs a translation of each clause, which names the original.
translated_from(Goal, Head, File, Line) :-
    compound(Goal),
    arg(_, Goal, How),
    subsumes_term(clause(_), How),
    How = clause(Clause),
    blob(Clause, clause),
    clause_place(Clause, File, Line),
    clause(Qualified, _, Clause),
    strip_module(Qualified, _, Head).

clause_place(Clause, File, Line) :-
    clause_property(Clause, file(File)),
    clause_property(Clause, line_count(Line)).

in_program(Module) :-
    (   module_property(Module, class(user))
    ;   module_property(Module, class(test))
    ).

goal_text(Goal, Text) :-
    copy_term(Goal, Copy, _),
    numbervars(Copy, 0, _, [singletons(true)]),
    format(string(Text), "~W",
           [Copy, [quoted(true), numbervars(true), max_depth(10)]]).

%   lost_caller(+Frame, +Stack, -Head, -File, -Line) is semidet.
%
%   The last goal of a clause takes over its frame, so the clause is missing
%   from the backtrace. But often only one clause ends in such a goal.

lost_caller(Frame, [Parent|_], Head, File, Line) :-
    prolog_stack_frame_property(Frame, level(Level)),
    prolog_stack_frame_property(Parent, level(ParentLevel)),
    Level > ParentLevel + 1,
    frame_goal(Frame, _, Goal),
    findall(Head-Clause, ends_in(Goal, Head, Clause), [Head-Clause]),
    clause_place(Clause, File, Line).

ends_in(Goal, Head, Clause) :-
    in_program(Module),
    current_predicate(_, Module:Head),
    \+ predicate_property(Module:Head, imported_from(_)),
    predicate_property(Module:Head, number_of_rules(Rules)),
    Rules > 0,
    clause(Module:Head, Body, Clause),
    once(last_goal(Body, Goal)).

last_goal(Body, Goal) :-
    nonvar(Body),
    (   element(Body, [(_, Last), (_ -> Last), (_ *-> Last), _:Last,
                       (Last ; _), (_ ; Last)])
    *-> last_goal(Last, Goal)
    ;   Body = Goal
    ).
