:- module(bridge_unit_tests,
          [ written_tests/2,            % +File, -Tests
            loaded_tests/2,             % +File, -Tests
            run_test/3                  % +Unit, +Name, -Outcome
          ]).
:- set_module(base(system)).
:- use_module(library(plunit),
              [ current_test/5, current_test_unit/2, run_tests/1,
                set_test_options/1
              ]).
:- use_module(messages, [complaints/2]).

/** <module> The plunit tests of a file, one at a time

Private to the bridge: pybridge/testing.py makes a pytest item of each. A test
is [Unit, Name, Line].
*/

%!  written_tests(+File:atom, -Tests:list) is semidet.
%
%   Tests are found by reading File, which is much quicker than loading it
%   and all that it uses. Fails if only loading can tell.

written_tests(File, Tests) :-
    setup_call_cleanup(open(File, read, In),
                       catch(read_tests(In, [], Tests), error(_, _), fail),
                       close(In)).

read_tests(In, Units0, Tests0) :-
    read_term(In, Term, [term_position(Position)]),
    nonvar(Term),
    (   Term == end_of_file
    ->  Tests0 = []
    ;   Term = (:- Directive)
    ->  plain_directive(Directive, Units0, Units),
        read_tests(In, Units, Tests0)
    ;   Units0 = [Unit|_],
        ( Term = (test(Name) :- _) ; Term = (test(Name, _) :- _) )
    ->  ground(Name),
        stream_position_data(line_count, Position, Line),
        Tests0 = [[Unit, Name, Line]|Tests],
        read_tests(In, Units0, Tests)
    ;   \+ expands(Term),
        read_tests(In, Units0, Tests0)
    ).

plain_directive(begin_tests(Unit), Units, [Unit|Units]).
plain_directive(begin_tests(Unit, _), Units, [Unit|Units]).
plain_directive(end_tests(_), [_|Units], Units).
plain_directive(Directive, Units, Units) :-
    functor(Directive, Name, _),
    memberchk(Name, [ module, use_module, ensure_loaded, dynamic, table,
                      discontiguous, meta_predicate
                    ]).

expands(Clause) :-
    (   ( Clause = (Head :- _) ; Clause = _:Head )
    ->  expands(Head)
    ;   functor(Clause, term_expansion, _)
    ).

%!  loaded_tests(+File:atom, -Tests:list) is det.
%
%   Tests are those of the units that the loaded File has defined.

loaded_tests(File, Tests) :-
    findall([Unit, Name, Line],
            ( current_test(Unit, Name, Line, Body, _),
              once(source_file(Body, File))
            ),
            Tests).

%!  run_test(+Unit:atom, +Name, -Outcome:list) is det.
%
%   Outcome is [Verdict, Text]. Verdict is passed, failed, skipped, or fixme
%   for a failure that was expected. Text is the reason, or any warnings.

run_test(Unit, Name, [Verdict, Text]) :-
    set_test_options([cleanup(false)]), % not_passed/4 needs the records
    complaints(ignore(( run_tests(Unit:[Name]), Succeeded = true )),
               Complaints),
    (   ( Succeeded \== true ; could_not_run(Complaints) )
    ->  Verdict = failed,
        report(Complaints, Text)
    ;   not_passed(Unit, Name, Verdict, Reason)
    ->  format(string(Text), "~w", [Reason])
    ;   Verdict = passed,
        findall(Warning, plunit_says(Complaints, warning, Warning), Warnings),
        report(Warnings, Text)
    ).

% run_tests/1 succeeds if it was only a setup or a condition that went wrong.
could_not_run(Complaints) :-
    (   plunit_says(Complaints, error, _)
    ;   memberchk(complaint(error, _, _, _, error(goal_failed(_), _)),
                  Complaints)
    ),
    !.

plunit_says([Complaint|Complaints], Kind, Found) :-
    (   subsumes_term(complaint(Kind, _, _, _, plunit(_)), Complaint),
        Found = Complaint
    ;   plunit_says(Complaints, Kind, Found)
    ).

% plunit has no public record of these in every version.
not_passed(_, _, fixme, Reason) :-
    plunit:fixme(_, _, _, Reason, failed).
not_passed(Unit, Name, skipped, Reason) :-
    \+ plunit:passed(_, _, _, _, _),
    \+ plunit:fixme(_, _, _, _, _),
    (   ( current_test_unit(Unit, Options)
        ; current_test(Unit, Name, _, _, Options)
        ),
        memberchk(blocked(Reason), Options)
    ->  true
    ;   Reason = 'its condition does not hold'
    ).

report([], "").
report([complaint(_, _, _, Text, _)|Complaints], Report) :-
    report(Complaints, Rest),
    atomics_to_string([Text, "\n", Rest], Report).
