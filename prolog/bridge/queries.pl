:- module(bridge_queries,
          [ each/2,                     % +Query, -Answers
            first/2,                    % +Query, -Answers
            ran/2,                      % +Query, -Done
            batch/3,                    % +Query, +Limit, -Answers
            shown/2,                    % +Query, -Shown
            consult_file/2,             % +Path, -Complaints
            load_text/3,                % +Name, +Text, -Complaints
            register/4                  % +Name, +Inputs, +Outputs, -Done
          ]).
:- set_module(base(system)).
:- use_module(library(wfs), [call_delays/2]).
:- use_module(messages, [complaints/2]).
:- use_module(server, [ask_python/3, tell_python/2]).
:- use_module(terms, [sent_copy/4]).

/** <module> What pybridge.Prolog asks

Private to the bridge. A Query is query(Text, Inputs, Sent): the text of a
goal, a [Name, Value] for some of its variables, and the
variables within those values.

Answers is [Names|Rows]. A row has a value for each name, and after them any
constraints that are pending, or the condition of an undefined answer.
*/

%!  each(+Query, -Answers:list) is nondet.
%!  first(+Query, -Answers:list) is semidet.
%
%   Answers has one row.

each(Query, [Names, Row]) :-
    prepared(Query, Names, Row, Goal),
    call(Goal).

first(Query, Answers) :-
    each(Query, Answers),
    !.

%!  ran(+Query, -Done) is semidet.
%
%   The goal succeeded, whatever its answer is.

ran(Query, done) :-
    prepared(Query, _, _, run(Goal, _, _, _)),
    once(user:Goal).

%!  batch(+Query, +Limit, -Answers:list) is nondet.
%
%   Answers has the next rows, of which there are at most Limit in all. If
%   Python stops the goal, those found until then are still given.

batch(Query, Limit, [Names|Rows]) :-
    prepared(Query, Names, Row, Goal),
    findnsols(1000, Row, catch(limited(Limit, Goal), stopped_by_python, fail),
              Rows).

limited(@(none), Goal) :-
    !,
    call(Goal).
limited(Limit, Goal) :-
    Found = found(0),
    call(Goal),
    arg(1, Found, Before),
    Count is Before + 1,
    nb_setarg(1, Found, Count),
    (   Count =:= Limit
    ->  !
    ;   true
    ).

prepared(query(Text, Inputs, Sent), Names, Row, run(Goal, Values, Sent, Row)) :-
    read_goal(Text, Goal, Bindings),
    bind(Inputs, Bindings),
    outputs(Bindings, Inputs, Names, Values).

:- public run/4.

run(Goal, Values, Sent, Row) :-
    call_delays(user:Goal, user:Condition),
    (   Condition == true,
        ground(Values)
    ->  Row = Values
    ;   sent_copy(Values-Condition, Sent, Copy-Undefined, Constraints),
        (   Undefined == true
        ->  unqualified(Constraints, Goals)
        ;   unqualified([Undefined|Constraints], Goals)
        ),
        joined(Copy, Goals, Row)
    ).

unqualified([], []).
unqualified([Constraint|Constraints], [Goal|Goals]) :-
    (   Constraint = Module:Plain,
        predicate_property(user:Plain, imported_from(Module))
    ->  Goal = Plain
    ;   Goal = Constraint
    ),
    unqualified(Constraints, Goals).

% The goal is expanded as at the top level, but before the inputs are bound,
% for they are data.

read_goal(Text, Goal, Bindings) :-
    \+ sub_string(Text, _, _, _, "."),
    \+ clause(user:goal_expansion(_, _), _),
    \+ clause(system:goal_expansion(_, _), _),
    !,                                  % One term, and nothing to expand.
    read_term_from_atom(Text, Goal, [module(user), variable_names(Bindings)]).
read_goal(Text, Goal, Bindings) :-
    read_term_from_atom(Text, Term,
                        [ module(user),
                          variable_names(Bindings),
                          subterm_positions(Position)
                        ]),
    arg(2, Position, End),
    (   sub_string(Text, End, _, 0, Rest),
        nothing_more(Rest)
    ->  true
    ;   throw(error(syntax_error(end_of_clause_expected), string(Text, End)))
    ),
    expand_goal(user:Term, Goal).

nothing_more("") :-
    !.
nothing_more(Rest) :-
    split_string(Rest, "", ". \t\r\n", [More]),
    catch(term_string(end_of_file, More), error(_, _), fail).

bind([], _).
bind([[Name, Value]|Inputs], Bindings) :-
    (   memberchk(Name=Variable, Bindings)
    ->  Variable = Value
    ;   throw(error(existence_error(input, Name), python))
    ),
    bind(Inputs, Bindings).

outputs([], _, [], []).
outputs([Name=Value|Bindings], Inputs, Names0, Values0) :-
    (   ( sub_atom(Name, 0, _, _, '_') ; memberchk([Name, _], Inputs) )
    ->  Names0 = Names,
        Values0 = Values
    ;   Names0 = [Name|Names],
        Values0 = [Value|Values]
    ),
    outputs(Bindings, Inputs, Names, Values).

%!  shown(+Query, -Shown:list) is nondet.
%
%   Shown is [Text, Last] for each answer. Text has it in the words of the
%   top level, but never abridged. Last says that no choice point is left.

shown(query(Source, _, _), [Text, @(Last)]) :-
    read_goal(Source, Goal, Bindings),
    (   call_cleanup(call_delays(user:Goal, user:Condition), Exited = true),
        format(user_output, "~N", [])
    ;   format(user_output, "~N", []),
        fail
    ),
    (   Exited == true
    ->  Last = true
    ;   Last = false
    ),
    findall(Found, answer_text(Bindings, Condition, Found), [Text]).

answer_text(Bindings0, Condition, Text) :-
    prolog:translate_bindings(Bindings0, Bindings, [], [], user:Residuals),
    term_singletons(Bindings-Residuals, Singletons),
    name_variables(Singletons, '_'),
    term_variables(Bindings-Residuals, Shared),
    name_variables(Shared, 0),
    set_prolog_flag(answer_write_options,
                    [ quoted(true), portray(true), numbervars(true),
                      spacing(next_argument)
                    ]),
    message_to_string(query(more(Bindings, Condition, Residuals)), Message),
    split_string(Message, "", " \n", [Text]),
    !.

name_variables([], _).
name_variables(['$VAR'(Name)|Variables], Count) :-
    (   integer(Count)
    ->  format(atom(Name), "_~W", ['$VAR'(Count), [numbervars(true)]]),
        Next is Count + 1
    ;   Name = Count,
        Next = Count
    ),
    name_variables(Variables, Next).

%!  consult_file(+Path:atom, -Complaints:list) is det.
%
%   Consult the file into user. It is opened here, because Prolog holds back
%   signals while it loads a file by name, and so a time limit too.

consult_file(Path, Complaints) :-
    (   file_name_extension(_, qlf, Path)
    ->  complaints(load_files(user:Path, []), Complaints)
    ;   time_file(Path, Time),
        load_stream(open(Path, read), Path, [modified(Time)], Complaints)
    ).

load_stream(Open, Name, Options, Complaints) :-
    setup_call_cleanup(
        call(Open, In),
        complaints(load_files(user:Name, [stream(In)|Options]), Complaints),
        close(In, [force(true)])),
    % They would hide what the new clauses imply.
    catch(abolish_all_tables, error(_, _), true).

%!  load_text(+Name:atom, +Text:string, -Complaints:list) is det.
%
%   Consult Text as if it were the file Name, except that its clauses join
%   those that a predicate already has, where a file's would replace them.

load_text(Name, Text, Complaints) :-
    setup_call_cleanup(
        asserta(( user:term_expansion(Clause, _) :-
                      bridge_queries:join(Name, Clause)
                ), Hook),
        load_stream(open_string(Text), Name, [], Complaints),
        erase(Hook)).

:- public join/2.

join(Name, Clause) :-
    prolog_load_context(source, Name),
    prolog_load_context(module, Context),
    defines(Clause, Context, Module:Head),
    functor(Head, Predicate, Arity, _),
    current_predicate(Module:Predicate/Arity),
    predicate_property(Module:Head, implementation_module(Module)),
    \+ predicate_property(Module:Head, multifile),
    \+ predicate_property(Module:Head, file(Name)),
    multifile(Module:Predicate/Arity),
    fail.

defines(Qualified, Context, Defined) :-
    strip_module(Context:Qualified, Module, Clause),
    callable(Clause),
    (   Clause = (Left --> _)
    ->  defines(Left, Module, Owner:Nonterminal),
        functor(Nonterminal, Name, Visible, _),
        Arity is Visible + 2,
        functor(Head, Name, Arity),
        Defined = Owner:Head
    ;   ( Clause = (Left :- _) ; Clause = (Left => _) ; Clause = (Left, _) )
    ->  defines(Left, Module, Defined)
    ;   Defined = Module:Clause
    ).

%!  register(+Name:atom, +Inputs:integer, +Outputs:integer, -Done) is det.
%
%   Define a predicate of user that calls the Python function of that name.

register(Name, InputCount, OutputCount, done) :-
    length(Inputs, InputCount),
    length(Results, OutputCount),
    joined(Inputs, Results, All),
    Head =.. [Name|All],
    functor(Head, _, Arity),
    dynamic(user:Name/Arity),
    retractall(user:Head),
    assertz(user:(Head :- bridge_queries:python(Name/Arity, Inputs, Results))).

joined([], List, List).
joined([Item|Items], List, [Item|Joined]) :-
    joined(Items, List, Joined).

:- public python/3.

python(Indicator, Inputs, Results) :-
    term_variables(Inputs, Variables),
    ask_python(call, [Indicator, Inputs, Variables], Reply),
    (   Reply = generator(Handle)
    ->  call_cleanup(generated(Handle, Variables, Results),
                     tell_python(drop, Handle))
    ;   returned(Reply, Variables, Results)
    ).

generated(Handle, Variables, Results) :-
    repeat,
    ask_python(resume, Handle, Reply),
    (   Reply == exhausted
    ->  !,
        fail
    ;   returned(Reply, Variables, Results)
    ).

% The atom `false` has no clause: it is the reply of a test that failed.
returned(values(Values, Same), Variables, Results) :-
    Same = Variables,
    Results = Values.
returned(raised(Exception), _, _) :-
    throw(Exception).
