:- module(shared_inline,
          [ inline/1,                   % :Indicators
            fields/1                    % +Template
          ]).

/** <module> Small predicates at no cost

A bit trick deserves a name, but in an inner loop the call would cost as
much as the trick. After

    :- inline([overlaps/2]).

    overlaps(A, B) :-
        A /\ B =\= 0.

each later call of overlaps/2 is compiled as its body, in this module and
in those that import it. The predicate remains an ordinary one, and the
program means the same without the declaration.

An inlined predicate is defined after the declaration. It has one clause, no
cut and no recursion, and calls only built-in predicates and inlined ones
defined before it.

The same goes for the fields of a term. See fields/1.
*/

:- meta_predicate inline(:).
:- create_prolog_flag(puzzles_inline, true, [keep(true)]).
:- multifile
    inlined/2,                          % Head, Module
    definition/4.                       % Name, Module, Head, Body

%!  inline(:Indicators:list) is det.
%
%   Directive: compile calls of each Name/Arity as the predicate's body.
%   puzzles_debug.pl turns that off, with the flag `puzzles_inline`.

inline(Module:Indicators) :-
    declarations(Indicators, Module, Declarations),
    compile_aux_clauses(Declarations).

declarations([], _, []).
declarations([Name/Arity|Indicators], Module,
             [shared_inline:inlined(Head, Module)|Declarations]) :-
    functor(Head, Name, Arity),
    declarations(Indicators, Module, Declarations).

%!  fields(+Template) is det.
%
%   Directive: name the arguments of a term. `:- fields(point(x, y))` defines
%   these, and the same for y:
%
%       point_x(point(X, _), X).
%       set_point_x(X, point(_, Y), point(X, Y)).
%
%   A field written mutable(y) is changed in place, by put_point_y(Y, Point),
%   until backtracking undoes that. One written lasting(y) stays changed.
%
%   library(record) does much the same, but its predicates cannot be inlined.

fields(Template) :-
    prolog_load_context(module, Module),
    findall(Accessor, accessor(Template, Accessor), Accessors),
    define_all(Accessors, Module).

accessor(Template, Accessor) :-
    Template =.. [Name|Fields],
    field(Fields, Field, Old, Olds, New, News),
    Term0 =.. [Name|Olds],
    Term =.. [Name|News],
    (   in_place(Field, Label, Update)
    ->  (   head([Name, Label], [Term0, Old], Accessor)
        ;   head([put, Name, Label], [Value, Holder], Head),
            arg(Place, Template, Field),
            Body =.. [Update, Place, Holder, Value],
            Accessor = (Head :- Body)
        )
    ;   (   head([Name, Field], [Term0, Old], Accessor)
        ;   head([set, Name, Field], [New, Term0, Term], Accessor)
        )
    ).

in_place(mutable(Label), Label, setarg).
in_place(lasting(Label), Label, nb_setarg).

head(Words, Arguments, Head) :-
    atomic_list_concat(Words, '_', Name),
    Head =.. [Name|Arguments].

%   Olds and News are the same variables, but for Old and New at Field.

field([Field|Fields], Field, Old, [Old|Others], New, [New|Others]) :-
    length(Fields, Count),
    length(Others, Count).
field([_|Fields], Field, Old, [Same|Olds], New, [Same|News]) :-
    field(Fields, Field, Old, Olds, New, News).

define_all([], _).
define_all([Accessor|Accessors], Module) :-
    (   Accessor = (Head :- _)
    ->  true
    ;   Head = Accessor
    ),
    functor(Head, Name, Arity),
    inline(Module:[Name/Arity]),
    remembered(Accessor, Definition),
    compile_aux_clauses([Definition, Accessor]),
    define_all(Accessors, Module).

%   remembered(+Clause, -Definition) is semidet.
%
%   Definition records the Clause of an inlined predicate. clause/2 would
%   not do: it garbles some clauses whose unifications were optimised.

remembered(Clause, shared_inline:definition(Name, Module, Head, Body)) :-
    (   Clause = (Head :- Body0)
    ->  true
    ;   Head = Clause,
        Body0 = true
    ),
    callable(Head),
    prolog_load_context(module, Module),
    inlined(Head, Module),
    functor(Head, Name, _),
    expand_goal(Body0, Body).

%   unfolded(+Goal, -Body) is semidet.
%
%   Body does what Goal does, where Goal calls an inlined predicate.

unfolded(Goal, Body) :-
    inlined(Goal, Module),
    current_prolog_flag(puzzles_inline, true),
    prolog_load_context(module, Caller),
    functor(Goal, Name, Arity),
    has_own(Caller, Name, Arity),
    predicate_property(Caller:Goal, implementation_module(Module)),
    functor(Head, Name, Arity),
    definition(Name, Module, Head, Body0),
    Head =.. [_|Parameters],
    Goal =.. [_|Arguments],
    pass(Parameters, Arguments, [], Body0, Body).

%   Module defines or imports the predicate. One that it only inherits from
%   `user` does not count, as Module may yet define its own. Leaving the head
%   unbound keeps current_predicate/2 from looking there.

has_own(Module, Name, Arity) :-
    current_predicate(Name, Module:Head),
    functor(Head, Name, Arity),
    !.

%   A parameter that is a new variable is replaced by its argument. Any
%   other is unified at run time, lest we bind the caller's variables now.

pass([], [], _, Body, Body).
pass([Parameter|Parameters], [Argument|Arguments], Passed, Body0, Body) :-
    (   var(Parameter),
        \+ occurs_in(Passed, Parameter)
    ->  Parameter = Argument,
        Body = Body1
    ;   Body = (Argument = Parameter, Body1)
    ),
    pass(Parameters, Arguments, [Argument|Passed], Body0, Body1).

occurs_in(Term, Variable) :-
    \+ unify_with_occurs_check(Variable, holding(Term)).

:- multifile
    system:term_expansion/2,
    system:goal_expansion/2.

system:term_expansion(Clause, [Definition, Clause]) :-
    remembered(Clause, Definition).

system:goal_expansion(Goal, Body) :-
    unfolded(Goal, Body).
