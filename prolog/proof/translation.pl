:- module(why_translation,
          [ translated_rule/5,          % +Rule, +Ref, +Home, +Name, -Clause
            translated_body/5,          % +Body, +Module, +Cut, ?Extra, -Code
            renamed/4,                  % +Goal, +Name, +Extra, -Renamed
            body_goal/2,                % +Body, -Goal
            plain_goal/1                % +Body
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(optimise, true).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [contains_var/2]).
:- autoload(library(vm), [clause_vm/2]).

/** <module> Clauses that build their own proofs

Each clause that a goal uses is translated, much as a grammar rule is, into
one that does the same and also builds its part of the proof. Cuts, branches
and built-in goals stay as they are. In outline,

    adult(P) :- age(P, A), A >= 18.

becomes

    adult(P, [Age, holds(A >= 18)]) :-
        goal(age(P, A), Age),
        (   A >= 18
        *-> true
        ;   stuck(A >= 18)
        ).

where `stuck` leaves a note that survives backtracking, if the clause has
never got so far before, and then fails. The code is run in prover.pl, which
defines the goals that it adds.

A translated predicate has five extra arguments: +Watch, -How, -Children, +Room0
and -Room. Watch takes the notes, How and Children are those of its node, and
Room is how many more nodes the proof may have.
*/

%!  translated_rule(+Rule, +Ref, +Home:atom, +Name:atom, -Clause) is semidet.
%
%   Clause, of the predicate Name, is the translation of the clause Ref, which
%   rule/3 gives as Rule. This fails if there can be none.

translated_rule(Rule, Ref, Home, Name, Clause) :-
    rule_parts(Rule, Head, Guard, Body),
    faithful(Head, (Guard, Body), Ref),
    (   Rule = (_ => _)
    ->  renamed(Head, Name, [Watch, How, Nodes, Room0, Room], New),
        In = in(Home, !, Watch, clause(Ref), 0),
        code(Guard, In, 0, Position, Nodes-Room0, State, GuardCode),
        code(Body, In, Position, _, State, []-Room, BodyCode),
        % Prolog would take a leading `=` for a part of the head.
        Clause = ?=>(New, ( nonvar(Watch), GuardCode, !,
                            How = clause(Ref), BodyCode ))
    ;   Extra = [_, clause(Ref), _, _, _],
        renamed(Head, Name, Extra, New),
        translated_body(Body, Home, !, Extra, Code),
        Clause = (New :- Code)
    ).

% A guard's first `=` may have been compiled either to match or to unify.
rule_parts(((Head, Guard) => Body), Head, Guard, Body) :-
    !,
    once(body_goal(Guard, First)),
    First \= (_ = _).
rule_parts((Head => Body), Head, true, Body) :-
    !.
rule_parts((Head :- Body), Head, true, Body) :-
    !.
rule_parts(Head, Head, true, true) :-
    \+ functor(Head, ?=>, 2).

%!  renamed(+Goal, +Name:atom, +Extra:list, -Renamed) is det.
%
%   Renamed has that Name, and the Extra arguments after those of Goal.

renamed(Goal, Name, Extra, Renamed) :-
    (   compound(Goal)
    ->  compound_name_arguments(Goal, _, Arguments0)
    ;   Arguments0 = []
    ),
    append(Arguments0, Extra, Arguments),
    Renamed =.. [Name|Arguments].

%   faithful(+Head, +Body, +Ref) is semidet.
%
%   Head and Body say all that the clause does. Prolog compiles
%   `p(X) :- X = 1, X == 1` as `p(1)` and a test, and gives that back as
%   `p(1) :- _ == 1`. It loses a variable so only if all the goals that have it
%   are compiled in line, and such a predicate is therefore left as a leaf.

faithful(_, (true, true), _) :-
    !.
faithful(Head, Body, Ref) :-
    \+ ( compound(Head),
         \+ \+ ( arg(_, Head, Argument), nonvar(Argument) ),
         term_variables(Body, Variables),
         member(Variable, Variables),
         \+ contains_var(Variable, Head),
         forall(( body_goal(Body, Goal), contains_var(Variable, Goal) ),
                compiled_in_line(Goal, Variable, Ref))
       ).

compiled_in_line(Goal, Variable, Ref) :-
    compound_name_arguments(Goal, Name, Arguments),
    (   memberchk(Name, [is, <, >, =<, >=, =:=, =\=])
    ->  \+ ( Goal = (Result is _), Result == Variable ),
        clause_vm(Ref, Instructions),
        member(vmi(Instruction, _), Instructions),
        functor(Instruction, Operation, _),
        sub_atom(Operation, 0, _, _, a_)
    ;   memberchk(Name, [ =, ==, \==, arg, var, nonvar, atom, atomic, callable,
                          compound, float, integer, number, rational, string
                        ]),
        member(Argument, Arguments),
        Argument == Variable
    ).

%!  translated_body(+Body, +Module:atom, +Cut, ?Extra:list, -Code) is semidet.
%
%   Code does what Body does in Module, and adds a node for each goal. Cut is
%   the code for `!`, and Extra has the five extra arguments. This fails if
%   Body is not callable.

translated_body(Body, Module, Cut, [Watch, How, Nodes, Room0, Room], Code) :-
    code(Body, in(Module, Cut, Watch, How, 0), 0, _, Nodes-Room0, []-Room,
         Code).

%   code(+Body, +In, +Position0, -Position, ?State0, ?State, -Code) is semidet.
%
%   Positions count the goals from left to right, and a State is Nodes-Room.
%   In is in(Module, Cut, Watch, How, Branch), where Branch is the first
%   position of the present branch.

code(Goal, In, P0, P, S0, S, Code) :-
    var(Goal),
    !,
    code(call(Goal), In, P0, P, S0, S, Code).
code(true, _, P, P, Nodes0-Room0, Nodes-Room, (Nodes0 = Nodes, Room0 = Room)) :-
    !.
code(X = Y, In, P0, P, S0, S, Code) :-   % The compiler leaves these behind.
    var(X),
    X == Y,
    !,
    code(true, In, P0, P, S0, S, Code).
code((A, B), In, P0, P, S0, S, (CodeA, CodeB)) :-
    !,
    code(A, In, P0, P1, S0, S1, CodeA),
    code(B, In, P1, P, S1, S, CodeB).
code(!, in(_, Cut, _, _, _), P, P, S0, S, (Cut, Add)) :-
    !,
    add_leaf(!, S0, S, Add).
code(Goal, _, _, _, _, _, _) :-         % These would see our choice points.
    ( Goal = ($) ; Goal = prolog_current_choice(_) ),
    !,
    fail.
code(Body, In, P0, P, S0, S, Code) :-
    expanded_constraint(Body, Constraint),
    !,
    arg(1, In, Module),
    leaf_code(Module:Body, Constraint, In, P0, P, S0, S, Code).
code('|'(A, B), In, P0, P, S0, S, Code) :-
    !,
    code((A ; B), In, P0, P, S0, S, Code).
code((A ; B), In, P0, P, S0, S, (CodeA ; CodeB)) :-
    !,
    code(A, In, P0, P1, S0, S, CodeA),
    In = in(Module, Cut, Watch, How, _),
    InB = in(Module, Cut, Watch, How, P1),
    (   nonvar(A),
        ( A = (If -> _) ; A = (If *-> _) )
    ->  add_leaf(\+ If, S0, S1, Add),
        code(B, InB, P1, P, S1, S, Else),
        CodeB = (Add, Else)
    ;   code(B, InB, P1, P, S0, S, CodeB)
    ).
code((If -> Then), In, P0, P, S0, S, (IfCode -> ThenCode)) :-
    !,
    condition_code(If, In, P0, P1, S0, S1, IfCode),
    code(Then, In, P1, P, S1, S, ThenCode).
code((If *-> Then), In, P0, P, S0, S, (Choice, IfCode *-> ThenCode)) :-
    !,
    Choice = (true ; fail),             % For clauses/7: *-> removes its own.
    condition_code(If, In, P0, P1, S0, S1, IfCode),
    code(Then, In, P1, P, S1, S, ThenCode).
code(\+ Body, In, P0, P, S0, S, ((Proved -> Refuted ; Add), true)) :-
    !,
    place(In, Module, At, P0, P),
    S0 = _-Room0,
    translated_body(Body, Module, !, [off, control, Nodes, Room0, Room],
                    Proved),
    Refuted = refuted(At, \+ Body, Nodes, Room0, Room),
    add_leaf(\+ Body, S0, S, Add).
code(Module:Body, in(_, Cut, Watch, How, Branch), P0, P, S0, S, (Code, true)) :-
    \+ plain_goal(Module:Body),
    !,
    atom(Module),
    code(Body, in(Module, Cut, Watch, How, Branch), P0, P, S0, S, Code).
code(Goal, In, P0, P, S0, S, Code) :-
    arg(1, In, Module),
    built_in(Goal, Module),
    !,
    (   as_written(Goal, Shown)
    ->  true
    ;   Shown = Goal
    ),
    leaf_code(Goal, Shown, In, P0, P, S0, S, Code).
code(Goal, In, P0, P, Nodes0-Room0, Nodes-Room, Code) :-
    callable(Goal),
    place(In, Module, At, P0, P),
    Code = goal(Goal, Module, At, Nodes0, Nodes, Room0, Room).

% A cut in a condition reaches no further than the condition.
condition_code(If, in(Module, _, Watch, How, Branch), P0, P, S0, S, Code) :-
    code(If, in(Module, !, Watch, How, Branch), P0, P, S0, S, Code).

leaf_code(Goal, Shown, In, P0, P, S0, S, (Run, Add)) :-
    place(In, _, At, P0, P),
    Run = ( Goal *-> true ; stuck(At, Shown, native) ),
    add_leaf(Shown, S0, S, Add).

add_leaf(Goal, Nodes0-Room0, Nodes-Room, Code) :-
    Code = ( Nodes0 = [holds(Goal, native, [])|Nodes],
             Room is Room0 - 1
           ).

place(in(Module, _, Watch, How, Branch), Module, At, Position, Next) :-
    At = at(Watch, How, Branch, Position),
    Next is Position + 1.

% Goal means the same in any module, so that it can stay in the code.
built_in(Goal, Module) :-
    callable(Goal),
    functor(Goal, Name, Arity, _),
    current_predicate(system:Name/Arity),
    predicate_property(Module:Goal, implementation_module(system)),
    \+ predicate_property(system:Goal, transparent),
    Name \== call.

% Prolog compiles `N - 1` as `N + -1`.
as_written(Result is Sum, Result is Number - Positive) :-
    nonvar(Sum),
    Sum = Number + Negative,
    integer(Negative),
    Negative < 0,
    Positive is -Negative.

%!  body_goal(+Body, -Goal) is multi.
%
%   Goal is within the control constructs of Body.

body_goal(Body, Goal) :-
    (   nonvar(Body),
        made_of(Body, Parts)
    ->  member(Part, Parts),
        body_goal(Part, Goal)
    ;   Goal = Body
    ).

made_of((A, B), [A, B]).
made_of((A ; B), [A, B]).
made_of('|'(A, B), [A, B]).
made_of((A -> B), [A, B]).
made_of((A *-> B), [A, B]).
made_of(\+ A, [A]).
made_of(_:A, [A]).

%!  plain_goal(+Body) is semidet.
%
%   Body is a single goal, and no cut.

plain_goal(Body) :-
    nonvar(Body),
    (   Body = _:Goal
    ->  plain_goal(Goal)
    ;   Body \== !,
        callable(Body),
        \+ made_of(Body, _)
    ).

%   expanded_constraint(+Body, -Constraint) is semidet.
%
%   library(clpfd) compiles a constraint into tests for integers, whose last
%   branch posts it. A proof should show the constraint.

expanded_constraint(Body, Constraint) :-
    last_branch(Body, Name, Left, Right),
    memberchk(Name-Operator, [clpfd_equal-(#=), clpfd_geq-(#>=), clpfd_in-in]),
    forall(body_goal(Body, Goal),
           ( built_in(Goal, system) ; callable(Goal), functor(Goal, Name, 2) )),
    Constraint =.. [Operator, Left, Right].

last_branch(Body, Name, Left, Right) :-
    nonvar(Body),
    (   Body = (Branch ; Else)
    ->  once(body_goal(Branch, Test)),
        nonvar(Test),
        ( Test = integer(_) ; Test = var(_) ),
        last_branch(Else, Name, Left, Right)
    ;   Body = (Binding, Post)
    ->  nonvar(Binding),
        Binding = (Variable = Value),
        last_branch(Post, Name, Left0, Right0),
        (   Left0 == Variable
        ->  Left-Right = Value-Right0
        ;   Right0 == Variable,
            Left-Right = Left0-Value
        )
    ;   Body = Module:Post,
        Module == clpfd,
        compound(Post),
        compound_name_arguments(Post, Name, [Left, Right])
    ).
