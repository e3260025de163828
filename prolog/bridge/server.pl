:- module(bridge_server,
          [ ask_python/3,               % +Kind, +Question, -Reply
            tell_python/2,              % +Kind, +Value
            undisturbed/1,              % :Goal
            load/2,                     % +File, -Module
            stop_tracing/0,
            stopped/0
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(generate_debug_info, false).
:- use_module(messages, [described_exception/2]).
:- use_module(plain_lists, [element/2]).
:- use_module(stacks,
              [ close_engine/1, keep_ledger/0, nothing_to_undo/0,
                pause_engine/0, resume_engine/1, start_engine/2,
                update_ledger/0
              ]).
:- use_module(terms,
              [json_shape/2, link/1, read_request/2, write_shape/2]).

/** <module> The loop that answers a worker's requests

Private to the bridge; pybridge/engine/_query.py is the other half.

    | Request                                      | Reply                    |
    | ask(Id, Place, Wanted, Module, Goal, Links)  | more, last, done, error  |
    | next(Id)                                     | the same                 |
    | close(Id, Token)                             | closed, with the Token   |
    | reply(Value, Links)                          | none: see ask_python/3   |
    | halt                                         | none                     |

Goal lacks its last argument, whose value `more` and `last` carry. If Wanted is
`first`, it gives no more than one. Place is described at asked/3.

A user's program shares this process, and may redefine in `user` almost any
predicate, operator or flag. So the modules that run beside it inherit from
`system`, and do without library(lists) and its like. They are of the class
`library`, which tells them from the program's own.
*/

:- meta_predicate undisturbed(0).
:- dynamic pipe/3.                      % Mode, Path, Stream
:- public start/3, serve/1, interrupt/1.

%!  start(+Requests:integer, +Replies:integer, +Files:list(codes)) is det.
%
%   Open the pipes that have these two descriptors, load the modules, and
%   send their names. No thread starts before serve/1, as confinement covers
%   only later ones.

start(Requests, Replies, Files) :-
    set_prolog_gc_thread(false),
    forall(element(Mode-Descriptor, [read-Requests, write-Replies]),
           ( atom_concat('/dev/fd/', Descriptor, Path),
             open_pipe(Mode, Path, _)
           )),
    forall(( element(Codes, Files), atom_codes(File, Codes) ),
           catch(( load(File, Module), tell_python(loaded, Module) ),
                 Exception,
                 send_exception(error, Exception))),
    on_signal(usr1, _, bridge_server:interrupt),
    at_halt(announce_halt),
    set_prolog_flag(debug_on_error, false),
    prompt(_, '').

open_pipe(Mode, Path, Stream) :-
    open(Path, Mode, Stream, [encoding(utf8), bom(false)]),
    set_stream(Stream, newline(posix)),
    set_stream(Stream, record_position(false)),
    set_stream(Stream, buffer_size(65536)),
    asserta(pipe(Mode, Path, Stream)).

% Some programs tidy up by closing every stream.
pipe(Mode, Stream) :-
    pipe(Mode, Path, Known),
    !,
    (   is_stream(Known)
    ->  Stream = Known
    ;   open_pipe(Mode, Path, Stream)
    ).
pipe(Mode, _) :-
    throw(no_pipe(Mode)).

% Halting may hang after this, as it does beside an alarm from SWI-Prolog 9.2.
announce_halt :-
    current_prolog_flag(exit_status, Status),
    tell_python(halting, Status).

%!  serve(+Greeting:atom) is det.
%
%   Send Greeting, and answer requests. Succeeds when Python has gone or a
%   program has broken the server. Only abort/0 passes as an exception.

serve(Greeting) :-
    (   Greeting == ready
    ->  abolish(user:pyrun/2)           % It is pyswip's.
    ;   true
    ),
    set_prolog_gc_thread(true),
    ignore(catch(( tell_python(Greeting, []), serve(top, _) ),
                 Exception,
                 unwound(Exception))).

% In SWI-Prolog 10, halt/1 may leave the rest to whoever called Prolog.
unwound(Exception) :-
    (   subsumes_term(unwind(halt(_)), Exception)
    ->  Exception = unwind(Halt),
        sig_atomic(Halt)
    ;   true
    ).

%   serve(+Context, -Outcome) is det.
%
%   Answer requests until one is for the Context, which is suspended(Id)
%   between two answers of a query, or asking(Id) while it waits for Python.
%   It is cleaning(Id) if the query is ending, and a cleanup handler waits.

serve(Context, Outcome) :-
    repeat,
    catch(( next_line(Context, Line),
            Line \== "",
            read_request(Line, Request)
          ),
          error(Formal, _),
          ( send_exception(unreadable, error(Formal, _)),
            fail
          )),
    obey(Request, Line, Context, Outcome),
    !.

next_line(Context, Line) :-
    get_flag('$bridge_postponed', Postponed),
    (   ( Postponed == 0 ; Context = cleaning(_) )
    ->  pipe(read, In),
        read_string(In, "\n", "", End, Read),
        (   End == -1
        ->  throw(python_has_gone)
        ;   Line = Read
        )
    ;   set_flag('$bridge_postponed', 0),
        Line = Postponed
    ).

%   obey(+Request, +Line, +Context, -Outcome) is semidet.
%
%   Fails, and so frees the request's terms, unless it ends the Context.

obey(ask(Id, Place, Wanted, Module, Goal, Links), _, _, _) :-
    set_flag('$bridge_query', Id),
    asked(Place, Id, value(Wanted, Module:Goal, Links)),
    fail.
obey(next(Id), _, Context, next) :-
    set_flag('$bridge_query', Id),
    (   Context == suspended(Id)
    ->  true
    ;   resume_engine(Id)
    ->  fail
    ;   tell_python(aborted, []),
        fail
    ).
obey(close(Id, Token), Line, Context, close) :-
    set_flag('$bridge_query', Id),
    flag('$bridge_ending', Before, max(Before, 1)),
    (   Context =.. [Waiting, Id]
    ->  % Unwind first. The loop that is then innermost sees it again.
        atom_string(Postponed, Line),
        set_flag('$bridge_postponed', Postponed),
        Waiting \== cleaning
    ;   close_engine(Id),
        set_flag('$bridge_ending', 0),
        tell_python(closed, Token),
        fail
    ).
obey(reply(Value, Links), _, asking(_), reply(Value, Links)).
obey(reply(Value, Links), _, cleaning(_), reply(Value, Links)).
obey(halt, _, _, _) :-
    halt.

%   asked(+Place, +Id, +Goal) is det.
%
%   The query is `alone` until it ends, or the `lowest` of those that may
%   come to be open. Beside others, it is `nested` if it ends before any of
%   them goes on, and otherwise `apart`.

asked(alone, Id, Goal) :-
    answer(Goal, suspend(Id)).
asked(lowest, Id, Goal) :-
    keep_ledger,
    answer(Goal, suspend(Id)).
asked(nested, Id, Goal) :-
    (   nothing_to_undo
    ->  \+ \+ answer(Goal, suspend(Id)),
        update_ledger
    ;   asked(apart, Id, Goal)
    ).
asked(apart, Id, Goal) :-
    start_engine(Id, answer(Goal, pause_engine)).

suspend(Id) :-
    serve(suspended(Id), Outcome),
    Outcome == close.

%   answer(+Goal, +Pause) is det.
%
%   Send the answers of Goal. Between two, Pause fails to get the next one.

answer(Goal, Pause) :-
    catch(answers(Goal, Pause), Exception, raised(Exception)),
    keep_frame.

% backtrace.pl knows this catch by its frame, which a last call would replace.
keep_frame.

answers(Goal, Pause) :-
    (   interruptible(true),
        call_cleanup(call(Goal, Value), Exited = true),
        stop_tracing,
        json_shape(Value, Shape),
        interruptible(false),
        (   Exited == true
        ->  send(last, Shape)
        ;   send(more, Shape),
            call(Pause)
        )
    ->  true
    ;   stop_tracing,
        send(done, [[]])
    ).

value(Wanted, Goal, Links, Value) :-
    link(Links),
    call(Goal, Value),
    (   Wanted == first
    ->  !
    ;   true
    ).

raised(Exception) :-
    stop_tracing,
    (   ( Exception == '$aborted' ; subsumes_term(unwind(_), Exception) )
    ->  true                            % Prolog throws these on by itself.
    ;   send_exception(error, Exception)
    ).

%!  stop_tracing is det.
%
%   A trace ends with the goal that began it.

stop_tracing :-
    (   tracing
    ->  notrace,
        nodebug
    ;   true
    ).

send_exception(Kind, Exception) :-
    described_exception(Exception, [Term|Words]),
    (   catch(tell_python(Kind, [Term|Words]), error(_, _), fail)
    ->  true
    ;   tell_python(Kind, [_|Words])
    ).

% Python's signal may come at any moment, but must stop only a goal. The mark
% is undone by backtracking, so it holds again when the goal is retried. Python
% signals again until the goal has stopped.

interruptible(Boolean) :-
    b_setval('$bridge_interruptible', Boolean).

interrupt(_Signal) :-
    (   nb_current('$bridge_interruptible', true),
        prolog_current_frame(Frame),
        \+ in_autoloader(Frame, 100)
    ->  set_flag('$bridge_ending', 2),
        throw(stopped_by_python)
    ;   true
    ).

% An exception there leaves the index of the library half read, for good.
in_autoloader(Frame, Levels) :-
    prolog_frame_attribute(Frame, predicate_indicator, Indicator),
    (   Indicator = '$autoload':_
    ->  true
    ;   Levels > 0,
        prolog_frame_attribute(Frame, parent, Parent),
        Fewer is Levels - 1,
        in_autoloader(Parent, Fewer)
    ).

%!  stopped is semidet.
%
%   Python has tried to stop the goal. If that goes on, it has caught the
%   exception, and its answers no longer count.

stopped :-
    get_flag('$bridge_ending', 2).      % It is 1 while a query is being closed.

%!  undisturbed(:Goal) is semidet.
%
%   Run Goal once, to its end. If Python wants to stop the query meanwhile,
%   it has patience, as it knows that this will end.

undisturbed(Goal) :-
    (   serves_python
    ->  setup_call_cleanup(tell_python(busy, 1),
                           sig_atomic(Goal),
                           tell_python(busy, -1))
    ;   once(Goal)
    ).

serves_python :-
    \+ \+ pipe(_, _, _),
    thread_self(Thread),
    (   Thread == main
    ->  true
    ;   nb_current('$bridge_engine', true)
    ).

%!  tell_python(+Kind:atom, +Value) is det.
%
%   Send a message that needs no reply.

tell_python(Kind, Value) :-
    \+ \+ ( json_shape(Value, Shape),
            interruptible(false),
            send(Kind, Shape)
          ).

send(Kind, Shape) :-
    catch(flush_output(user_output), error(_, _), true),
    pipe(write, Out),
    format(Out, "~a ", [Kind]),
    write_shape(Out, Shape),
    flush_output(Out).

%!  ask_python(+Kind:atom, +Question, -Reply) is det.
%
%   From within a goal, send Question and wait for Python's Reply. Python
%   may ask queries of its own in the meantime.

ask_python(Kind, Question, Reply) :-
    tracing,
    !,
    setup_call_cleanup(notrace, ask_python(Kind, Question, Reply), trace).
ask_python(Kind, Question, Reply) :-
    thread_self(Thread),
    (   ( Thread == main ; is_engine(Thread) )
    ->  true
    ;   throw(error(permission_error(call, python, Thread),
                    context(_, 'only the thread of the query can')))
    ),
    get_flag('$bridge_query', Id),
    interruptible(false),
    (   get_flag('$bridge_ending', 0)
    ->  Waiting = asking
    ;   Waiting = cleaning
    ),
    tell_python(Waiting, [Kind, Question]),
    Context =.. [Waiting, Id],
    serve(Context, Outcome),
    set_flag('$bridge_query', Id),
    interruptible(true),
    (   Outcome = reply(Value, Links)
    ->  link(Links),
        Reply = Value
    ;   set_flag('$bridge_ending', 2),
        throw(stopped_by_python)
    ).

%!  load(+File:atom, -Module:atom) is det.
%
%   Load a module of the project's.

load(File, Module) :-
    statistics(errors, Errors),
    \+ \+ ( b_setval('$bridge_library', true),
            use_module(File, [])
          ),
    (   statistics(errors, Errors),
        file_name_extension(File, pl, Source),
        module_property(Module, file(Loaded)),
        same_file(Source, Loaded)
    ->  true
    ;   throw(error(format("~w has errors: load it in swipl", [File]), _))
    ).
