/*  Inlining must change the code, never its meaning, and only where asked.
*/

:- use_module(library(plunit)).
:- use_module('../../prolog/shared/inline', []).

%   load(+Module, +Exports, +Clauses): compile Clauses as the source of Module.

load(Module, Exports, Clauses) :-
    with_output_to(string(Text),
                   forall(member(Clause,
                                 [(:- module(Module, Exports))|Clauses]),
                          portray_clause(Clause))),
    setup_call_cleanup(open_string(Text, In),
                       load_files(Module, [stream(In), imports([])]),
                       close(In)).

calls(Head, Name/Arity) :-
    clause(Head, Body),
    sub_term(Goal, Body),
    callable(Goal),
    functor(Goal, Name, Arity).

:- load(tricks, [double/2, same/2, point_y/2, set_point_x/3],
        [ (:- import(shared_inline:inline/1)),
          (:- import(shared_inline:fields/1)),
          (:- inline([double/2, quadruple/2, same/2])),
          (:- fields(point(x, y))),
          (double(A, B) :- B is 2 * A),
          (quadruple(A, C) :- double(A, B), double(B, C)),
          same(A, A),
          (octuple(A, C) :- quadruple(A, B), double(B, C)),
          (either(A, B, C) :- ( same(A, B) -> C = alike ; C = unlike ))
        ]).

:- load(importer, [],
        [ (:- import(tricks:double/2)),
          (:- import(tricks:point_y/2)),
          (height(Point, H) :- point_y(Point, Y), double(Y, H))
        ]).

:- begin_tests(shared_inline).

test(calls_are_replaced, X == 24) :-
    \+ calls(tricks:octuple(_, _), double/2),
    \+ calls(tricks:octuple(_, _), quadruple/2),
    tricks:octuple(3, X).

test(also_in_an_importer, H == 8) :-
    \+ calls(importer:height(_, _), double/2),
    \+ calls(importer:height(_, _), point_y/2),
    importer:height(point(1, 4), H).

test(the_predicate_remains, Doubles == [2, 4]) :-
    maplist(tricks:double, [1, 2], Doubles).

test(a_head_is_unified_at_run_time, First-Second == unlike-alike) :-
    tricks:either(1, 2, First),
    tricks:either(1, 1, Second).

test(fields, Y-Moved == 2-point(9, 2)) :-
    tricks:point_y(point(1, 2), Y),
    tricks:set_point_x(9, point(1, 2), Moved).

test(the_flag_keeps_the_calls,
     [ setup(set_prolog_flag(puzzles_inline, false)),
       cleanup(set_prolog_flag(puzzles_inline, true))
     ]) :-
    load(debugged, [],
         [ (:- import(tricks:double/2)),
           (six(X) :- double(3, X))
         ]),
    once(calls(debugged:six(_), double/2)),
    debugged:six(6).

test(a_namesake_is_left_alone, Early-Late == mine-mine) :-
    load(stranger, [],
         [ (early(X) :- double(1, X)),
           double(_, mine),
           (late(X) :- double(1, X))
         ]),
    stranger:early(Early),
    stranger:late(Late).

%   Every module inherits from `user`, until it defines the name itself.

test(a_namesake_is_left_alone_though_user_imports_ours, Early == mine) :-
    user:import(tricks:double/2),
    load(heir, [],
         [ (early(X) :- double(1, X)),
           double(_, mine)
         ]),
    heir:early(Early).

:- end_tests(shared_inline).
