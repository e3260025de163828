/*  A proof must agree with once/1, on programs made at random. What proofs
    hold is tested in tests/engine/test_proof.py. agrees_on/2 takes other seeds
    too, but SWI-Prolog itself hangs on about one program in 2,000, or gets it
    wrong, under plain once/1.
*/

:- use_module(library(plunit)).
:- use_module(library(clpfd)).
:- use_module('../../prolog/proof').

:- begin_tests(proof).

test(agrees_with_once) :-
    agrees_on(1, 100).

test(unusual_programs, forall(unusual(Text, Goal))) :-
    gensym(unusual_, Module),
    load(Module, Text),
    agree(Module, Text, Goal).

:- end_tests(proof).

% Prolog gives the first three back without the link between X and the head.
unusual("p(X, Z) :- X = 0, Y is X + 1, Z = Y.", p(_, _)).
unusual("p(X) :- X = f(_), nonvar(X).", p(_)).
unusual("p(X) :- X = 0, ( X == 1 -> true ; X = 2 ).", p(_)).
unusual("p(X), X = f(Y) => Y = X.  p(X) => X = other.", p(_)).
unusual("p(f(X, X)) => true.", p(f(_, _))).
unusual("p(X, Y), X > 0, Y = 1 => true.  p(_, Y) => Y = 2.", p(1, _)).
unusual(":- det(p/1).  p(1).  p(2).", p(_)).
unusual("p(X) :- $, ( X = 1 ; X = 2 ).", p(_)).
unusual("p(X) :- prolog_current_choice(C), (X = 1 ; X = 2), prolog_cut_to(C).",
        ( p(X), X = 2 )).
unusual("p :- assertz(d), d, abolish(d/0), d.", p).
unusual("p :- assertz((d :- retractall(d))), assertz((d :- write(2), fail)),
              d, fail.", p).
unusual(":- module_transparent m:p/1.  m:(p(M) :- context_module(M)).", m:p(_)).
unusual(":- dynamic d/1.  d(1).  d(2) :- !.  d(3).
         p :- \\+ ( ( d(X) *-> write(X) ; true ), fail ).", p).
unusual("p :- missing.", p).
unusual("p :- G = (write(early), 1), G.", p).
unusual("p :- call(_).", p).
unusual("p :- phrase(p, no_list).", p).
unusual("p(X) :- Y = f(Y), \\+ Y = a, ( Y = b ; X = 1 ).", p(_)).
unusual("p(X) :- D = _{a: [1, 2]}, ( D = 1 ; X = D.a ).", p(_)).

agrees_on(First, Last) :-
    forall(between(First, Last, Seed), agrees(Seed)).

agrees(Seed) :-
    set_random(seed(Seed)),
    atom_concat(program_, Seed, Module),
    b_setval(program, Module),
    program(Module, Text),
    load(Module, Text),
    forall(( between(1, 6, _), query(Goal) ), agree(Module, Text, Goal)),
    unload_file(Module).

load(Module, Text) :-
    setup_call_cleanup(open_string(Text, In),
                       load_files(Module:Module, [stream(In)]),
                       close(In)).

% With a limit of five nodes, most of a goal runs past the limit.
agree(Module, Text, Goal) :-
    outcome(plain, Module, Goal, Plain),
    forall(( member(Limit, [100_000, 5]),
             outcome(explained(Limit), Module, Goal, Explained),
             Explained \=@= Plain
           ),
           ( format("~s~n~q, limit ~d~n~q~n~q~n",
                    [Text, Module:Goal, Limit, Plain, Explained]),
             fail
           )).

%   outcome(+How, +Module, +Goal, -Outcome): the answer with its constraints,
%   or the exception; what was printed; and what is left in the database.

outcome(How, Module, Goal0, [Result, Output, Clauses]) :-
    copy_term(Goal0, Goal),
    retractall(Module:stored(_)),
    assertz(Module:stored(1)),
    assertz(Module:(stored(X) :- X = 2, write(rule))),
    with_output_to(string(Output),
                   catch(run(How, Module:Goal, Verdict), Ball, true)),
    (   var(Ball)
    ->  copy_term(Goal, Answer, Constraints),
        length(Constraints, Count),
        term_variables(Goal, Variables),
        maplist(fd_dom_or_free, Variables, Domains),
        Result = Verdict-Answer-Count-Domains
    ;   Ball = error(Formal, _)
    ->  copy_term_nat(Formal, Result)
    ;   copy_term_nat(Ball, Result)
    ),
    findall(Y-Body, clause(Module:stored(Y), Body), Clauses).

fd_dom_or_free(Variable, Domain) :-
    (   fd_var(Variable)
    ->  fd_dom(Variable, Domain)
    ;   Domain = free
    ).

run(plain, Goal, Verdict) :-
    (   once(Goal)
    ->  Verdict = holds
    ;   Verdict = fails
    ).
run(explained(Limit), Goal, Verdict) :-
    why_prover:proof_within(Limit, Goal, Proof),
    assertion(well_formed(Proof)),
    functor(Proof, Verdict, _).

well_formed(holds(_, _, Children)) :-
    forall(member(Child, Children), Child = holds(_, _, _)),
    maplist(well_formed, Children).
well_formed(fails(_, How, Children)) :-
    (   How = clause(_)
    ->  Children = [_|_]
    ;   How == clauses
    ->  forall(member(Child, Children), Child = fails(_, clause(_), _))
    ;   true
    ),
    maplist(well_formed, Children).

%   program(+Module, -Text): predicates p1/2 to p4/2. Each calls only those
%   before it, so that all goals end.

program(Module, Text) :-
    atom_concat(Module, '_other', Other),
    findall(Clause, ( between(1, 4, Level), definition(Level, Clause) ), Terms),
    with_output_to(
        string(Text),
        forall(member(Term,
                      [ (:- style_check(-singleton)),
                        (:- style_check(-no_effect)),
                        (:- use_module(library(clpfd))),
                        (:- dynamic(stored/1)),
                        (:- meta_predicate((twice(0), try(0, 0)))),
                        (twice(Goal) :- Goal, Goal),
                        (try(Goal, Else) :- catch(Goal, error(_, _), Else)),
                        (Other:whose(Whose) :- !, context_module(Whose)),
                        (:- export(Other:whose/1), import(Other:whose/1)),
                        (ones --> [] | [1], ones, !)
                      | Terms
                      ]),
               portray_clause(Term))).

definition(Level, Term) :-
    atom_concat(p, Level, Name),
    random_member(Style, [static, static, static, dynamic, rules]),
    (   Style == (dynamic),
        Term = (:- dynamic(Name/2))
    ;   random_between(1, 3, Count),
        between(1, Count, _),
        length(Variables, 3),
        maplist(value(Variables), [A, B]),
        Head =.. [Name, A, B],
        body(3, Level, Variables, Body),
        body(1, Level, Variables, Guard),
        (   Style == rules
        ->  random_member(Term, [(Head => Body), (Head, Guard => Body)])
        ;   random_member(Term, [Head, (Head :- Body), (Head :- Guard, Body)])
        )
    ).

query(Goal) :-
    length(Variables, 3),
    body(2, 5, Variables, Body),
    maplist(value(Variables), [A, B]),
    random_member(Goal, [ Body, p4(A, B), (p4(A, B), Body), (Body, p3(A, B)),
                          (p4(A, B), fail)
                        ]).

value(Variables, Value) :-
    random_member(X, Variables),
    random_member(Value, [X, X, X, X, X, 1, 2, f(_)]).

body(0, Level, Variables, Goal) :-
    !,
    simple(Level, Variables, Goal).
body(Depth, Level, Variables, Goal) :-
    b_getval(program, Module),
    random_member(X, Variables),
    random_member(Goal,
                  [ (A, B), (A, B), (A, B), (A, B), (A, B, C), (A, !, B), A, A,
                    (A ; B), (A ; B), (A -> B ; C), (A -> B), (A *-> B ; C),
                    (A *-> B), \+ A, not(A), once(A), ignore(A), call(A),
                    call(;, A, B), call(',', A, B), forall(A, B), twice(A),
                    catch(A, ball(X), B), try(A, B),
                    findall(X, A, _), freeze(X, A), Module:(A, B),
                    (G = A, G), call((G = !, A, G)), (G = (A -> B), (G ; C)),
                    setup_call_cleanup(true, A, write(cleaned))
                  ]),
    term_variables(Goal, Holes),
    include(is_among([A, B, C]), Holes, Bodies),
    Deeper is Depth - 1,
    maplist(body(Deeper, Level, Variables), Bodies).

is_among(Variables, Variable) :-
    member(Other, Variables),
    Other == Variable,
    !.

simple(Level, Variables, Goal) :-
    Level > 1,
    maybe(0.35),
    !,
    Top is Level - 1,
    random_between(1, Top, Lower),
    atom_concat(p, Lower, Name),
    maplist(value(Variables), [A, B]),
    Call =.. [Name, A, B],
    random_member(Goal, [Call, Call, Call, call(Name, A, B)]).
simple(_, Variables, Goal) :-
    random_member(X, Variables),
    random_member(Y, Variables),
    random_between(1, 3, N),
    (   maybe(0.06)
    ->  random_member(Goal, [ throw(ball(N)), X is Y + 1, missing(X), call(X),
                              whose(X), phrase(ones, [1], X)
                            ])
    ;   random_member(Goal,
                      [ true, fail, !, !, X = N, X = Y, X = f(_), X == N,
                        X \= N, var(X), member(X, [1, 2, 3]), member(X, [2, 1]),
                        write(N), write(N), write(-), dif(X, N), dif(X, Y),
                        X #> N, X #= Y + 1, X #\= N, X in 1..N,
                        freeze(X, write(woken)), stored(X), stored(N),
                        asserta(stored(N)), retract(stored(X)),
                        phrase(ones, [1, N], _)
                      ])
    ).
