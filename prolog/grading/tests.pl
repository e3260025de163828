:- module(grading_tests,
          [ load_tests/2,               % +Sources, -Errors
            tests_in/2,                 % +File, -Tests
            run_test/4                  % +Unit, +Name, +Libraries, -Outcome
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- use_module('../bridge/messages', [complaints/2]).
:- use_module('../bridge/unit_tests', [run_tests_of/3]).
:- use_module('../bridge/plain_lists', [element/2]).
:- use_module(goals, [typed/3]).
:- use_module(own, [asked_for/2, libraries_for/2, provide/2]).

/** <module> A teacher's plunit tests, run on someone else's program

The tests load into a module of their own, which sees the program in `user`.
*/

:- dynamic
    loading/1,                          % File
    unit/1,                             % Name, of the unit that is being read
    test/5.                             % File, Unit, Name, Body, VariableNames

%!  load_tests(+Sources:list, -Errors:list) is det.
%
%   Load each [File, Text] of Sources. Errors has a [File, Line, Text] for each
%   error.

load_tests(Sources, Errors) :-
    complaints(forall(element([File, Text], Sources), load(File, Text)),
               Complaints),
    findall([File, Line, Text],
            ( element(complaint(Level, File, Line, Text, _), Complaints),
              Level \== warning
            ),
            Errors).

load(File, Text) :-
    setup_call_cleanup(
        ( open_string(Text, In),
          asserta(loading(File))
        ),
        load_files(teacher:File, [stream(In)]),
        ( retractall(loading(_)),
          close(In)
        )).

%!  tests_in(+File:atom, -Tests:list) is det.
%
%   Tests has a [Unit, Name, Typed, Asked, Libraries] for each test of the
%   loaded File that is neither blocked nor known to fail. See own.pl.

tests_in(File, Tests) :-
    findall([Unit, Name, Typed, Asked, Libraries],
            ( test(File, Unit, Name, Module:Body, Names),
              typed(Body, Names, Typed),
              asked_for(Module:Body, Asked),
              libraries_for(Module:Body, Libraries)
            ),
            Tests).

:- multifile user:term_expansion/2, user:prolog_load_file/2.

user:term_expansion(Term, Adapted) :-
    loading(File),
    source_location(File, Line),
    adapted(Term, File, Line, Adapted).

% The tests may well load the reference. The program stands in its place.
user:prolog_load_file(_:Name, _) :-
    loading(File),
    source_location(File, _),
    \+ subsumes_term(library(_), Name),
    \+ is_absolute_file_name(Name).     % As the autoloader gives them.

%   adapted(+Term, +File, +Line, -Adapted) is semidet.
%
%   A unit gets a name that the student's own units will not have, and each
%   test a name of its own, so that it can run alone.

adapted((:- Directive), File, _, (:- Adapted)) :-
    nonvar(Directive),
    adapted_directive(Directive, File, Adapted).
adapted((Head :- Body), File, Line, (Renamed :- Body)) :-
    Head =.. [test, Given|Options],
    unit(Unit),
    \+ is_left_out(Options),
    format(atom(Plain), "~w", [Given]),
    (   test(_, Unit, Plain, _, _)
    ->  format(atom(Name), "~w, line ~d", [Plain, Line])
    ;   Name = Plain
    ),
    Renamed =.. [test, Name|Options],
    prolog_load_context(variable_names, Names),
    prolog_load_context(module, Module),
    assertz(test(File, Unit, Name, Module:Body, Names)).

adapted_directive(begin_tests(Unit), File, Adapted) :-
    adapted_directive(begin_tests(Unit, []), File, Adapted).
adapted_directive(begin_tests(Unit, Options), File,
                  plunit:begin_tests(Name, Options)) :-
    atomic_list_concat([File, Unit], ' ', Name),
    (   is_left_out([Options])
    ->  true
    ;   asserta(unit(Name))
    ).
adapted_directive(end_tests(Unit), File, plunit:end_tests(Name)) :-
    atomic_list_concat([File, Unit], ' ', Name),
    retractall(unit(Name)).
adapted_directive(include(_), _, true).  % It is the reference, or is loaded.
adapted_directive(run_tests, _, true).
adapted_directive(initialization(run_tests), _, true).

is_left_out([Options]) :-
    nonvar(Options),
    (   Option = Options
    ;   element(Option, Options)
    ),
    (   subsumes_term(blocked(_), Option)
    ;   subsumes_term(fixme(_), Option)
    ).

%!  run_test(+Unit:atom, +Name:atom, +Libraries:string, -Outcome:list) is det.
%
%   Outcome is [Verdict, Text], as for run_tests_of/3.

run_test(Unit, Name, Libraries, Outcome) :-
    provide(Libraries, _),
    run_tests_of(Unit, [Name], [Outcome]).
