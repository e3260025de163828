:- module(bridge_database,
          [ consult_file/2,             % +Path, -Complaints
            consult_text/3,             % +Path, +Text, -Complaints
            load_text/3,                % +Name, +Text, -Complaints
            defines/3,                  % +Clause, +Module, -Head
            stage_facts/3,              % +Key, +Facts, -Done
            add_facts/5,                % +Key, +Facts, +Indicator, ...
            drop_facts/2,               % +Key, -Done
            register/4                  % +Name, +Inputs, +Outputs, -Done
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(generate_debug_info, false).
:- use_module(messages, [complaints/2]).
:- use_module(plain_lists, [joined/3]).
:- use_module(server, [ask_python/3, tell_python/2, undisturbed/1]).

/** <module> What Python adds to the database: programs, facts and functions

Private to the bridge. Complaints are those of complaints/2.
*/

%!  consult_file(+Path:atom, -Complaints:list) is det.
%!  consult_text(+Path:atom, +Text:string, -Complaints:list) is det.
%
%   Consult the file into user. It is opened here, because Prolog holds back
%   signals while it loads a file by name, and so a time limit too.

consult_file(Path, Complaints) :-
    (   file_name_extension(_, qlf, Path)
    ->  complaints(load_files(user:Path, []), Complaints)
    ;   time_file(Path, Time),
        load_stream(open(Path, read), Path, [modified(Time)], Complaints)
    ).

consult_text(Path, Text, Complaints) :-
    load_stream(open_string(Text), Path, [], Complaints).

load_stream(Open, Name, Options, Complaints) :-
    setup_call_cleanup(
        call(Open, In),
        complaints(load_files(user:Name, [stream(In)|Options]), Complaints),
        close(In, [force(true)])),
    drop_tables.

% They would hide what the new clauses imply.
drop_tables :-
    catch(abolish_all_tables, error(_, _), true).

%!  load_text(+Name:atom, +Text:string, -Complaints:list) is det.
%
%   Consult Text as if it were the file Name, except that its clauses join
%   those that a predicate already has, where a file's would replace them.

load_text(Name, Text, Complaints) :-
    (   source_file(Module:Head, Name),
        predicate_property(Module:Head, tabled)
    ->  unload_file(Name)               % SWI-Prolog 9.0 would stop tabling it.
    ;   true
    ),
    setup_call_cleanup(
        asserta(( user:term_expansion(Clause, _) :-
                      bridge_database:join(Name, Clause)
                ), Hook),
        consult_text(Name, Text, Complaints),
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

%!  defines(+Clause, +Module:atom, -Head) is semidet.
%
%   Clause, read in Module, belongs to the predicate of the qualified Head.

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

%!  stage_facts(+Key:integer, +Facts:list, -Done) is det.
%!  drop_facts(+Key:integer, -Done) is det.
%
%   Facts come in batches, and wait under Key until the last has come.

stage_facts(Key, Facts, done) :-
    recordz('$bridge_facts', Key-Facts).

drop_facts(Key, done) :-
    forall(recorded('$bridge_facts', Key-_, Batch), erase(Batch)).

%!  add_facts(+Key, +Facts:list, +Indicator, +Replace, -Done) is det.
%
%   Add the staged facts and then Facts, all at once. If Replace is @(true),
%   they replace the facts that the predicate had, but not its rules. The arity
%   is unbound if no row showed it.

add_facts(Key, Facts, Name/Arity, @(Replace), done) :-
    findall(Head, open_for_facts(Name/Arity, Head), Heads),
    (   var(Arity),
        \+ recorded(bridge_empty_facts, Name)
    ->  recordz(bridge_empty_facts, Name)
    ;   true
    ),
    Add = ( clear(Replace, Heads),
            forall(recorded('$bridge_facts', Key-Staged, Batch),
                   ( assert_all(Staged), erase(Batch) )),
            assert_all(Facts),
            drop_tables
          ),
    (   ( Replace == true ; recorded('$bridge_facts', _) )
    ->  undisturbed(Add)
    ;   sig_atomic(Add)
    ).

open_for_facts(Name/Arity, Module:Head) :-
    (   var(Arity)
    ->  current_functor(Name, Arity),
        functor(Head, Name, Arity),
        \+ ( predicate_property(user:Head, implementation_module(Owner)),
             \+ module_property(Owner, class(user))
           )
    ;   functor(Head, Name, Arity)
    ),
    (   current_predicate(user:Name/Arity),
        predicate_property(user:Head, imported_from(Module)),
        module_property(Module, class(user))
    ->  true
    ;   Module = user
    ),
    make_dynamic(Module:Name/Arity).

% As in a file, a definition takes the place of a library's. So it makes no
% difference whether someone has called that before.

make_dynamic(Module:Name/Arity) :-
    functor(Head, Name, Arity),
    (   \+ current_predicate(Module:Name/Arity)
    ->  dynamic(Module:Name/Arity)
    ;   predicate_property(Module:Head, dynamic)
    ->  true
    ;   predicate_property(Module:Head, imported_from(Library)),
        module_property(Library, class(library))
    ->  abolish(Module:Name/Arity),     % Only the import.
        dynamic(Module:Name/Arity)
    ;   dynamic(Module:Name/Arity)
    ).

% With no row to show the arity, a later goal may be the first to do so.

:- multifile user:exception/3.

user:exception(undefined_predicate, Name/Arity, retry) :-
    recorded(bridge_empty_facts, Name),
    dynamic(user:Name/Arity).

clear(false, _).
clear(true, Heads) :-
    (   Heads = [Head|Others]
    ->  forall(retract(Head), true),
        clear(true, Others)
    ;   true
    ).

assert_all([]).
assert_all([Fact|Facts]) :-
    assertz(user:Fact),
    assert_all(Facts).

%!  register(+Name:atom, +Inputs:integer, +Outputs:integer, -Done) is det.
%
%   Define a predicate of user that calls the Python function of that name.
%
%   @error permission_error if it has clauses of the program's.

register(Name, InputCount, OutputCount, done) :-
    length(Inputs, InputCount),
    length(Results, OutputCount),
    joined(Inputs, Results, All),
    Head =.. [Name|All],
    functor(Head, _, Arity),
    Call = bridge_database:python(Name/Arity, Inputs, Results),
    (   \+ ( current_predicate(user:Name/Arity),
             predicate_property(user:Head, implementation_module(Module)),
             module_property(Module, class(user)),
             clause(user:Head, _)
           )
    ->  make_dynamic(user:Name/Arity),
        assertz(user:(Head :- Call))
    ;   clause(user:Head, Body),
        subsumes_term(bridge_database:python(_, _, _), Body)
    ->  retract(user:(Head :- Body)),
        asserta(user:(Head :- Call))
    ;   throw(error(permission_error(register, procedure, Name/Arity),
                    context(_, 'it already has clauses')))
    ).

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
