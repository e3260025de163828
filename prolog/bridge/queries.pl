:- module(bridge_queries,
          [ each/2,                     % +Query, -Answers
            ran/2,                      % +Query, -Done
            batch/3,                    % +Query, +Limit, -Answers
            proved/3,                   % +Query, +File, -Rows
            shown/3,                    % +Query, +Form, -Shown
            read_goal/3                 % +Text, -Goal, -Bindings
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(generate_debug_info, false).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module(library(wfs), [call_delays/2]).
:- use_module(plain_lists, [element/2, joined/3]).
:- use_module(server, [load/2, stop_tracing/0, stopped/0]).
:- use_module(terms, [sent_copy/4]).

/** <module> A user's goals, asked as at the top level

Private to the bridge. A Query is query(Goal, Inputs, Sent, Input):

  - Goal is a string with its text, or else the term itself.
  - Inputs has a Name=Value for some of the goal's variables.
  - Sent has a Name=Variable for each variable that Python sent.
  - Input is the text that the goal reads, or @(none) for standard input.

Answers is [Names|Rows]. A row has a value for each name. If the answer is
undefined or has constraints, the row goes on with whether it is undefined,
and the goals that are pending.
*/

%!  each(+Query, -Answers:list) is nondet.
%
%   Answers has one row.

each(Query, [Names, Row]) :-
    prepared(Query, Goal, Names, Values),
    row(Query, Goal, Values, Row).

%!  ran(+Query, -Done) is nondet.
%
%   The goal succeeded, whatever its answer is.

ran(Query, done) :-
    prepared(Query, Goal, _, _),
    solved(Query, Goal, _).

%!  batch(+Query, +Limit, -Answers:list) is nondet.
%
%   Answers has the next rows, of which there are at most Limit in all. If
%   Python stops the goal, those found until then are still given.

batch(Query, Limit, [Names|Rows]) :-
    prepared(Query, Goal, Names, Values),
    Each = limited(Limit, row(Query, Goal, Values, Row)),
    findnsols(1000, Row, catch(Each, stopped_by_python, fail), Rows).

limited(Limit, Goal) :-
    (   Limit == @(none)
    ->  call(Goal)
    ;   limit(Limit, Goal)
    ).

%!  proved(+Query, +File:atom, -Rows:list) is det.
%
%   Rows say why the goal holds or fails. File is proof.pl, which the program
%   may have loaded itself.

proved(Query, File, Rows) :-
    (   module_property(Prover, exports(Exports)),
        memberchk(proof_rows/2, Exports)
    ->  true
    ;   load(File, Prover)
    ),
    prepared(Query, Goal, _, _),
    Query = query(_, _, Sent, Input),
    once(reading(Input, Prover:proof_rows(user:Goal, Found))),
    sent_copy(Found, Sent, Rows, _).

%   prepared(+Query, -Goal, -Names, -Values-Hidden) is det.
%
%   Names and Values are those of the variables that an answer shows. Only the
%   constraints of the Hidden ones are shown.

prepared(query(Given, Inputs, Sent, _), Goal, Names, Values-Hidden) :-
    (   string(Given)
    ->  read_goal(Given, Goal, Bindings),
        by_name(Sent, Inputs, Bindings, Others)
    ;   Goal-Bindings-Others = Given-Sent-[]
    ),
    bind(Inputs, Bindings),
    outputs(Bindings, Inputs, Names-Values, Rest, Hidden),
    outputs(Others, [], Rest, []-[], _).

% A variable within an input is the goal's variable of that name, unless that
% is an input itself.

by_name([], _, _, []).
by_name([Name=Variable|Sent], Inputs, Bindings, Others0) :-
    (   \+ hidden(Name, Inputs),
        memberchk(Name=Same, Bindings)
    ->  Variable = Same,
        Others0 = Others
    ;   Others0 = [Name=Variable|Others]
    ),
    by_name(Sent, Inputs, Bindings, Others).

bind([], _).
bind([Name=Value|Inputs], Bindings) :-
    (   memberchk(Name=Variable, Bindings)
    ->  Variable = Value
    ;   throw(error(existence_error(input, Name), python))
    ),
    bind(Inputs, Bindings).

outputs([], _, Shown, Shown, []).
outputs([Name=Value|Bindings], Inputs, Shown0, Shown, Hidden0) :-
    (   \+ hidden(Name, Inputs)
    ->  Shown0 = [Name|Names]-[Value|Values],
        outputs(Bindings, Inputs, Names-Values, Shown, Hidden0)
    ;   var(Value),
        hidden(Name, [])
    ->  Hidden0 = [Value|Hidden],
        outputs(Bindings, Inputs, Shown0, Shown, Hidden)
    ;   outputs(Bindings, Inputs, Shown0, Shown, Hidden0)
    ).

hidden(Name, Inputs) :-
    (   sub_atom(Name, 0, _, _, '_')
    ->  true
    ;   memberchk(Name=_, Inputs)
    ).

%!  read_goal(+Text:string, -Goal, -Bindings:list) is det.
%
%   Text is one goal, with or without its full stop. It is expanded as at the
%   top level, and before the inputs are bound, for they are data.

read_goal(Text, Goal, Bindings) :-
    read_term_from_atom(Text, Term,
                        [ module(user),
                          variable_names(Bindings),
                          subterm_positions(Position)
                        ]),
    arg(2, Position, End),
    (   sub_string(Text, End, _, 0, Rest),
        nothing_more(Rest)
    ->  expand_goal(user:Term, Goal)
    ;   throw(error(syntax_error(end_of_clause_expected), string(Text, End)))
    ).

nothing_more("") :-
    !.
nothing_more(Rest) :-
    split_string(Rest, "", ". \t\r\n", [More]),
    setup_call_cleanup(open_string(More, In),
                       read_term(In, Next, [syntax_errors(quiet)]),
                       close(In)),
    Next == end_of_file.

%   reading(+Input, :Goal) is nondet.
%
%   Goal reads Input, but only while it runs: others come between its answers.

reading(@(none), Goal) :-
    !,
    call(Goal).
reading(Text, Goal) :-
    stream_property(Standard, alias(user_input)),
    !,
    current_input(Current),
    Outside = read_from(Standard, Current),
    setup_call_cleanup(
        open_string(Text, In),
        ( read_from(In, In),
          call_cleanup(Goal, Exited = true),
          (   Exited == true
          ->  true
          ;   current_input(Inside),
              ( call(Outside) ; read_from(In, Inside), fail )
          )
        ),
        ( catch(Outside, error(_, _), true),
          close(In, [force(true)])
        )).

read_from(Standard, Current) :-
    set_stream(Standard, alias(user_input)),
    set_input(Current).

%   solved(+Query, +Goal, -Condition) is nondet.
%
%   Condition is `true`, or what the answer is undefined for. A trace that the
%   goal began pauses between its answers.

solved(query(_, _, _, Input), Goal, Condition) :-
    reading(Input, call_delays(user:Goal, user:Condition)),
    (   tracing
    ->  ( stop_tracing ; trace, fail )
    ;   true
    ),
    (   stopped
    ->  throw(stopped_by_python)
    ;   true
    ).

row(Query, Goal, Values-Hidden, Row) :-
    solved(Query, Goal, Condition),
    prolog:residual_goals(Stored, []),
    attributed(Hidden, Constrained),
    (   Condition == true,
        Stored == [],
        Constrained == [],
        ground(Values)
    ->  Row = Values
    ;   arg(3, Query, Sent),
        sent_copy(Values-Condition-Stored-Constrained, Sent,
                  Copy-Delays-Store-_, Attached),
        joined(Store, Attached, Constraints),
        (   Delays \== true
        ->  unqualified([Delays|Constraints], Goals),
            joined(Copy, [@(true)|Goals], Row)
        ;   Constraints \== []
        ->  unqualified(Constraints, Goals),
            joined(Copy, [@(false)|Goals], Row)
        ;   Row = Copy
        )
    ).

attributed([], []).
attributed([Value|Values], Variables0) :-
    (   attvar(Value)
    ->  Variables0 = [Value|Variables]
    ;   Variables0 = Variables
    ),
    attributed(Values, Variables).

% Constraints name a module only where `user` would not find them without it.

unqualified([], []).
unqualified([Constraint|Constraints], [Goal|Goals]) :-
    (   Constraint = Module:Plain,
        (   Module == user
        ;   predicate_property(user:Plain, imported_from(Module))
        )
    ->  Goal = Plain
    ;   Goal = Constraint
    ),
    unqualified(Constraints, Goals).

%!  shown(+Query, +Form:atom, -Shown:list) is nondet.
%
%   Shown is [Words, Last] for each answer, as the top level words it, but
%   never abridged. Last says that no choice point is left. If Form is `text`,
%   Words are all of it. For a `table` they are [Bindings, Conditions], with a
%   [Name, Value] for each variable that is not hidden, and the constraints.

shown(Query, Form, [Words, @(Last)]) :-
    arg(1, Query, Text),
    read_goal(Text, Goal, Bindings),
    (   call_cleanup(solved(Query, Goal, Condition), Exited = true),
        format(user_output, "~N", [])
    ;   format(user_output, "~N", []),
        fail
    ),
    (   Exited == true
    ->  Last = true
    ;   Last = false
    ),
    findall(Found, once(worded(Form, Bindings, Condition, Found)), [Words]).

worded(Form, Bindings, Condition, Words) :-
    prolog:residual_goals(Stored, []),
    prolog:translate_bindings(Bindings, Bound, [], Stored, user:Residuals),
    term_singletons(Bound-Residuals, Singletons),
    name_variables(Singletons, '_'),
    term_variables(Bound-Residuals, Shared),
    name_variables(Shared, 0),
    (   Form == text
    ->  write_options(Options),
        set_prolog_flag(answer_write_options, Options),
        unqualified([Condition], [Delays]),
        message_to_string(query(more(Bound, Delays, Residuals)), Message),
        split_string(Message, "", " \n", [Words])
    ;   findall(Cell, table_cell(Bindings, Bound, Cell), Cells),
        findall(Text, condition(Condition, Bound, Residuals, Text), Conditions),
        Words = [Cells, Conditions]
    ).

table_cell(Bindings, Bound, [Name, Text]) :-
    element(Name=_, Bindings),
    \+ hidden(Name, []),
    (   element(binding(Names, Value, _), Bound),
        memberchk(Name, Names)
    ->  written(699, Value, Text)
    ;   Text = Name
    ).

condition(Condition, _, _, "undefined") :-
    Condition \== true.
condition(_, Bound, Residuals-_, Text) :-
    (   element(binding(_, _, Cycles), Bound),
        element(Goal, Cycles)
    ;   element(Goal, Residuals)
    ),
    written(999, Goal, Text).

written(Priority, Term, Text) :-
    write_options(Options),
    format(string(Text), "~W",
           [Term, [module(user), priority(Priority)|Options]]).

write_options(
    [quoted(true), portray(true), numbervars(true), spacing(next_argument)]).

name_variables([], _).
name_variables(['$VAR'(Name)|Variables], Count) :-
    (   integer(Count)
    ->  format(atom(Name), "_~W", ['$VAR'(Count), [numbervars(true)]]),
        Next is Count + 1
    ;   Name = Count,
        Next = Count
    ),
    name_variables(Variables, Next).
