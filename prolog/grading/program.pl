:- module(grading_program,
          [ load_program/5,             % +Folder, +Files, +Asked, +Forbid, -L
            refuse_commands/1,          % -Done
            skip_self_tests/1,          % -Done
            asked_call/3,               % +Name, +Arguments, -Bound
            conversation/3,             % +Name, +Input, -Done
            before_cases/1,             % -Done
            after_case/1                % -Outcome
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- use_module(library(prolog_stream), [open_prolog_stream/4]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../bridge/database', [consult_file/2]).
:- use_module('../bridge/forgetting', [forget/1, remember/1]).
:- use_module('../bridge/server', [ask_python/3]).
:- use_module(forbidden, [forbid/2, forbidden_uses/1]).
:- use_module('../bridge/plain_lists', [element/2]).
:- use_module(own, [asked_for/2, own_predicate/1]).

/** <module> A student's program, loaded and called

pybridge/regression/_program.py is the other half. One process runs case after
case, for as long as what they do can be undone.
*/

:- dynamic closed/1.                    % Stream

%!  load_program(+Folder:atom, +Files:list, +Asked:list, +Forbid:list,
%!               -Loaded:list) is det.
%
%   Consult Files, which lie below Folder, as their author would: from the
%   folder of the last. Asked and Forbid hold predicates as [Name, Arity].
%   Loaded is [Defined, Errors], with those of Asked that the program defines
%   and a [Kind, File, Line, Text] for each error.

load_program(Folder, Files, Asked, Forbid, [Defined, Errors]) :-
    forall(element(File, Files),
           ( file_directory_name(File, Home),
             working_directory(_, Home)
           )),
    forbid(Forbid, Folder),
    set_random(seed(0)),
    without_self_tests(consult_all(Files, Complaints)),
    findall([Name, Arity],
            ( element([Name, Arity], Asked),
              once(made_visible(Name/Arity, Folder))
            ),
            Defined),
    findall(Error, load_error(Complaints, Error), Errors).

consult_all(Files, Complaints) :-
    findall(Complaint,
            ( element(File, Files),
              consult_file(File, Some),
              element(Complaint, Some)
            ),
            Complaints).

load_error(Complaints, [Kind, File, Line, Text]) :-
    element(complaint(Level, File, Line, Lines, Term), Complaints),
    Level \== warning,
    \+ subsumes_term(error(directive_left, _), Term),
    (   element(Outside, [source_sink, process]),
        subsumes_term(error(permission_error(_, Outside, _), _), Term)
    ->  Kind = refused
    ;   Kind = Level
    ),
    normalize_space(string(Text), Lines).

% A module need not export what the assignment asks for.

made_visible(Name/Arity, _) :-
    functor(Head, Name, Arity),
    own_predicate(user:Head).
made_visible(Name/Arity, Folder) :-
    functor(Head, Name, Arity),
    module_property(Module, file(File)),
    sub_atom(File, 0, _, _, Folder),
    own_predicate(Module:Head),
    Module:export(Name/Arity),
    user:import(Module:Name/Arity).

%   without_self_tests(:Goal) is det.
%
%   Many programs end in a directive that tries them out, and then halts or
%   reads what is typed. While Goal runs, either ends only that directive.

:- meta_predicate without_self_tests(0).

without_self_tests(Goal) :-
    stream_property(Input, alias(user_input)),
    open_prolog_stream(grading_program, read, Closed, []),
    assertz(closed(Closed)),
    setup_call_cleanup(
        ( wrap_predicate(system:halt(_), loading, _,
                         throw(error(directive_left, _))),
          read_from(Closed)
        ),
        Goal,
        ( unwrap_predicate(system:halt/1, loading),
          read_from(Input)
        )).

%!  refuse_commands(-Done) is det.
%
%   From now on, shell/1 raises an error. Where it may start no process, it
%   would otherwise succeed. To clear the screen is harmless, and does nothing.

refuse_commands(done) :-
    wrap_predicate(system:shell(Command, Status), confined, _,
                   grading_program:refused(Command, Status)).

:- public refused/2.

refused(Command, Status) :-
    text_to_string(Command, Text),
    (   memberchk(Text, ["clear", "cls"])
    ->  Status = 0
    ;   throw(error(permission_error(start, process, Command), _))
    ).

%!  skip_self_tests(-Done) is det.
%
%   From now on, no directive runs that calls the program's own predicates.

skip_self_tests(done) :-
    assertz(( system:term_expansion((:- Goal), []) :-
                  grading_program:is_self_test(Goal)
            )).

:- public is_self_test/1.

is_self_test(Goal) :-
    prolog_load_context(module, Module),
    module_property(Module, class(user)),
    (   subsumes_term(initialization(_), Goal)
    ;   subsumes_term(initialization(_, _), Goal)
    ;   asked_for(Module:Goal, [_|_])
    ),
    !.

read_from(Stream) :-
    set_stream(Stream, alias(user_input)),
    set_input(Stream).

:- public stream_read/2, stream_close/1.

stream_read(Stream, Text) :-
    (   closed(Stream)
    ->  throw(error(directive_left, _))
    ;   ask_python(input, [], Text)
    ).

stream_close(_).

%!  conversation(+Name:atom, +Input:atom, -Done) is semidet.
%
%   Call the program's goal Name, which reads what Python gives it. If Input
%   is `new`, nothing of an earlier conversation is left to read.

conversation(Name, Input, done) :-
    (   Input == new
    ->  open_prolog_stream(grading_program, read, Stream, []),
        read_from(Stream)
    ;   true
    ),
    once(user:Name).

%!  asked_call(+Name:atom, +Arguments:list, -Bound:list) is nondet.
%
%   Call the program's predicate. Bound is Arguments as each answer leaves
%   them, with anything but lists and small integers turned into text.

asked_call(Name, Arguments, Bound) :-
    Goal =.. [Name|Arguments],
    call(user:Goal),
    plain(3, Arguments, Bound).

% The program may have left anything in a cell: cyclic, attributed or huge.

plain(Depth, Term, Plain) :-
    (   var(Term)
    ->  Plain = @(none)
    ;   integer(Term),
        abs(Term) < 1<<31
    ->  Plain = Term
    ;   Depth > 0,
        is_list(Term)
    ->  Deeper is Depth - 1,
        findall(Item, ( element(Part, Term), plain(Deeper, Part, Item) ), Plain)
    ;   format(string(Text), "~W", [Term, [quoted(true), max_depth(4)]]),
        (   sub_string(Text, 0, 40, _, Start)
        ->  Plain = Start
        ;   Plain = Text
        )
    ).

%!  before_cases(-Done) is det.
%
%   The present state is the one that each case starts from.

before_cases(Done) :-
    forbidden_uses(_),                  % Those of a self-test.
    remember(Done),
    start_afresh.

%!  after_case(-Outcome:list) is det.
%
%   Outcome is [State, Uses]. State is `clean` if all that the case did has
%   been undone, and Uses are those of forbidden_uses/1.

after_case([State, Uses]) :-
    forbidden_uses(Uses),
    (   forget(_)
    ->  State = clean
    ;   State = spoiled
    ),
    start_afresh.

% The column decides what ~N and ~t print.
start_afresh :-
    set_random(seed(0)),
    set_stream(user_output, line_position(0)).
