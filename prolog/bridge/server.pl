:- module(bridge_server,
          [ ask_python/3,               % +Kind, +Question, -Reply
            tell_python/2               % +Kind, +Value
          ]).
:- set_module(base(system)).
:- use_module(cache, []).
:- use_module(messages, [exception_line/2, exception_message/2]).
:- use_module(terms, [flatten_term/3, link/1, read_request/2]).

/** <module> The loop that answers a worker's requests

Private to the bridge; pybridge/engine/_protocol.py is the other half.

    | Request                      | Reply                              |
    | ask(Id, Place, Goal, Links)  | more, last, done or error          |
    | next(Id)                     | the same                           |
    | close(Id, Token)             | closed, with the Token             |
    | reply(Value, Links)          | none: it answers ask_python/3      |
    | halt                         | none                               |

Goal lacks its last argument, whose value `more` and `last` carry.

A user's program shares this process, and may redefine in `user` almost any
predicate, operator or flag. So the modules that run beside it inherit from
`system`, and do without library(lists) and its like.
*/

:- dynamic
    pipe/3,                             % Mode, Path, Stream
    engine/2.                           % Id, Engine
:- public start/2, serve/1, interrupt/1, load/2, result/3, first/3.

%!  start(+Requests:atom, +Replies:atom) is det.
%
%   Open the pipes at these two paths.

start(Requests, Replies) :-
    open_pipe(read, Requests, _),
    open_pipe(write, Replies, _),
    on_signal(usr1, _, bridge_server:interrupt),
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

%!  serve(+Greeting:atom) is det.
%
%   Send Greeting, and answer requests. Succeeds when Python has gone or a
%   program has broken the server. Only abort/0 passes as an exception.

serve(Greeting) :-
    ignore(catch(( tell_python(Greeting, []), serve(top, _) ), _, true)).

%   serve(+Context, -Outcome) is det.
%
%   Answer requests until one is for the Context, which is suspended(Id)
%   between two answers of a query, or asking(Id) while it waits for Python.

serve(Context, Outcome) :-
    repeat,
    catch(( next_line(Line),
            Line \== "",
            read_request(Line, Request)
          ),
          error(Formal, _),
          ( send_exception(unreadable, error(Formal, _)),
            fail
          )),
    obey(Request, Line, Context, Outcome),
    !.

next_line(Line) :-
    get_flag('$bridge_postponed', Postponed),
    (   Postponed == 0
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

obey(ask(Id, Place, Goal, Links), _, _, _) :-
    set_flag('$bridge_query', Id),
    (   Place == main
    ->  answer(Goal, Links, suspend(Id))
    ;   engine_create(State, engine_answers(Goal, Links, State), Engine),
        assertz(engine(Id, Engine)),
        resume(Id, Engine)
    ),
    fail.
obey(next(Id), _, Context, next) :-
    set_flag('$bridge_query', Id),
    (   Context == suspended(Id)
    ->  true
    ;   engine(Id, Engine)
    ->  resume(Id, Engine),
        fail
    ;   tell_python(aborted, []),
        fail
    ).
obey(close(Id, Token), Line, Context, close) :-
    (   ( Context == suspended(Id) ; Context == asking(Id) )
    ->  % Unwind first. The loop that is then innermost sees it again.
        atom_string(Postponed, Line),
        set_flag('$bridge_postponed', Postponed)
    ;   catch(destroy_engine(Id), _, true),
        tell_python(closed, Token),
        fail
    ).
obey(reply(Value, Links), _, asking(_), reply(Value, Links)).
obey(halt, _, _, _) :-
    halt.

%   answer(+Goal, +Links, +Pause) is det.
%
%   Send the answers of Goal. Between two, Pause fails to get the next one.

answer(Goal, Links, Pause) :-
    catch(answers(Goal, Links, Pause), Exception, raised(Exception)).

answers(Goal, Links, Pause) :-
    (   interruptible(true),
        link(Links),
        call_cleanup(call(Goal, Value), Exited = true),
        flatten_term(Value, Shape, Text),
        interruptible(false),
        (   Exited == true
        ->  send(last, Shape, Text)
        ;   send(more, Shape, Text),
            call(Pause)
        )
    ->  true
    ;   send(done, [5], "")
    ).

suspend(Id) :-
    serve(suspended(Id), Outcome),
    Outcome == close.

raised(Exception) :-
    (   ( Exception == '$aborted' ; subsumes_term(unwind(_), Exception) )
    ->  true                            % Prolog throws these on by itself.
    ;   send_exception(error, Exception)
    ).

send_exception(Kind, Exception) :-
    exception_message(Exception, Message),
    exception_line(Exception, Line),
    (   catch(tell_python(Kind, [Exception, Message, Line]), error(_, _), fail)
    ->  true
    ;   tell_python(Kind, [_, Message, Line])
    ).

% Python's signal may come at any moment, but must stop only a goal. The mark
% is undone by backtracking, so it holds again when the goal is retried.

interruptible(Boolean) :-
    b_setval('$bridge_interruptible', Boolean).

interrupt(_Signal) :-
    (   nb_current('$bridge_interruptible', true)
    ->  throw(stopped_by_python)
    ;   true
    ).

%!  tell_python(+Kind:atom, +Value) is det.
%
%   Send a message that needs no reply.

tell_python(Kind, Value) :-
    \+ \+ ( flatten_term(Value, Shape, Text),
            interruptible(false),
            send(Kind, Shape, Text)
          ).

% A message ends with byte 255, which UTF-8 never uses.
send(Kind, Shape, Text) :-
    catch(flush_output(user_output), error(_, _), true),
    pipe(write, Out),
    format(Out, "~a ~w~n~s", [Kind, Shape, Text]),
    set_stream(Out, encoding(octet)),
    put_byte(Out, 255),
    set_stream(Out, encoding(utf8)),
    flush_output(Out).

%!  ask_python(+Kind:atom, +Question, -Reply) is det.
%
%   From within a goal, send Question and wait for Python's Reply. Python
%   may ask queries of its own in the meantime.

ask_python(Kind, Question, Reply) :-
    thread_self(Thread),
    (   ( Thread == main ; is_engine(Thread) )
    ->  true
    ;   throw(error(permission_error(call, python, Thread),
                    context(_, 'only the thread of the query can')))
    ),
    get_flag('$bridge_query', Id),
    interruptible(false),
    tell_python(Kind, Question),
    serve(asking(Id), Outcome),
    set_flag('$bridge_query', Id),
    interruptible(true),
    (   Outcome = reply(Value, Links)
    ->  link(Links),
        Reply = Value
    ;   throw(stopped_by_python)
    ).

% One stack cannot retry two queries in any order, so a query that opens beside
% another gets an engine. An engine has global variables of its own, so they
% are handed over each way, as if there were one set.

resume(Id, Engine) :-
    globals(Ours),
    engine_post(Engine, Ours, State-Theirs),
    adopt(Theirs),
    (   State == finished
    ->  destroy_engine(Id)
    ;   true
    ).

% SWI-Prolog 9.2 starts an engine with a limit of 0 on the size of its integers.

engine_answers(Goal, Links, finished-Globals) :-
    set_prolog_flag(max_integer_size, infinite),
    fetch_globals,
    answer(Goal, Links, yield),
    globals(Globals).

yield :-
    globals(Globals),
    engine_yield(suspended-Globals),
    fetch_globals,
    fail.

destroy_engine(Id) :-
    forall(retract(engine(Id, Engine)), engine_destroy(Engine)).

fetch_globals :-
    engine_fetch(Globals),
    adopt(Globals).

globals(Globals) :-
    findall(Name-Value,
            ( nb_current(Name, Value),
              \+ sub_atom(Name, 0, _, _, $)
            ),
            Globals).

adopt([]).
adopt([Name-Value|Globals]) :-
    (   nb_current(Name, Old),
        Old =@= Value
    ->  true
    ;   nb_setval(Name, Value)
    ),
    adopt(Globals).

%!  load(+File:atom, -Loaded) is det.
%!  result(+File:atom, +Goal, -Result) is nondet.
%!  first(+File:atom, +Goal, -Result) is semidet.
%
%   The goals by which Python loads a module of the project, and calls it.

load(File, loaded) :-
    (   bridge_cache:load_cached(File)
    ->  true
    ;   throw(error(format("~w has errors: load it in swipl", [File]), _))
    ).

result(File, Goal, Result) :-
    once(source_file_property(File, module(Module))),
    call(Module:Goal, Result).

first(File, Goal, Result) :-
    once(result(File, Goal, Result)).
