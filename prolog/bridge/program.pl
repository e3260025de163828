:- module(bridge_program,
          [ load_program/3,             % +Path, +Wanted, -Event
            run_program/3               % +Name, +Arguments, -Event
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(prolog_stream), [open_prolog_stream/4]).
:- use_module(messages, [exception_text/2, lines_text/2]).

/** <module> Someone else's program, loaded and watched

Private to the bridge, which gives each run a fresh process. Both predicates
tell what the program did, as an Event:

  - exited(Value): it succeeded
  - failed: it has no more answers
  - raised(Text): an exception escaped from it
  - read_input: it tried to read standard input
*/

:- dynamic
    loading/0,
    load_error/4,                       % Kind, File, Line, Text
    program_module/1,
    input_was_read/0.

%!  load_program(+Path:string, +Wanted:list, -Event) is det.
%
%   Consult the file at Path into user. Wanted is a list of Name/Arity. The
%   value of the event is [Defined, Errors]: those of Wanted that now exist,
%   and a term error(Kind, File, Line, Text) for each error on the way, where
%   Kind is syntax or other.

load_program(Path, Wanted, Event) :-
    atom_string(File, Path),
    guard_input,
    setup_call_cleanup(assertz(loading),
                       once(watched(load_files(user:File, []), Watched)),
                       retractall(loading)),
    (   Watched == exited
    ->  forall(source_file_property(File, module(Module)),
               assertz(program_module(Module))),
        assertz(program_module(user)),
        include(is_defined, Wanted, Defined),
        findall(error(Kind, In, Line, Text),
                load_error(Kind, In, Line, Text),
                Errors),
        Event = exited([Defined, Errors])
    ;   Event = Watched
    ).

is_defined(Indicator) :-
    defining_module(Indicator, _).

defining_module(Indicator, Module) :-
    program_module(Module),
    current_predicate(Module:Indicator),
    !.

% Consulting only prints its errors, and then succeeds.

:- multifile user:message_hook/3.

user:message_hook(Message, error, Lines) :-
    loading,
    note_error(Message, Lines).

note_error(Message, Lines) :-
    (   Message = error(syntax_error(What), file(File, Line, _, _))
    ->  Kind = syntax,
        exception_text(error(syntax_error(What), _), Text)
    ;   Kind = other,
        lines_text(Lines, Text),
        ignore(source_location(File, Line))
    ),
    assertz(load_error(Kind, File, Line, Text)).

%!  run_program(+Name:atom, +Arguments:list, -Event) is multi.
%
%   Call the program's predicate. Each answer is an event whose value is
%   Arguments, with anything but lists and small integers turned into text.

run_program(Name, Arguments, Event) :-
    length(Arguments, Arity),
    defining_module(Name/Arity, Module),
    Goal =.. [Name|Arguments],
    watched(Module:Goal, Watched),
    (   Watched == exited
    ->  plain(3, Arguments, Value),
        Event = exited(Value)
    ;   Event = Watched
    ).

watched(Goal, Event) :-
    (   catch(( Goal, Ending = exited ),
              Exception,
              ( exception_text(Exception, Text), Ending = raised(Text) ))
    ;   Ending = failed
    ),
    catch(flush_output(user_output), error(_, _), true),
    (   input_was_read
    ->  Event = read_input
    ;   Event = Ending
    ).

% The program may have left anything in a cell: cyclic, attributed or huge.

plain(Depth, Term, Plain) :-
    (   var(Term)
    ->  true
    ;   integer(Term),
        abs(Term) < 1<<31
    ->  Plain = Term
    ;   Depth > 0,
        is_list(Term)
    ->  Deeper is Depth - 1,
        maplist(plain(Deeper), Term, Plain)
    ;   format(string(Text), "~W", [Term, [quoted(true), max_depth(4)]]),
        (   sub_string(Text, 0, 40, _, Start)
        ->  Plain = Start
        ;   Plain = Text
        )
    ).

% Reading meets a stream that notes the attempt and raises. At a plain end of
% file, most programs would loop and be reported as merely slow.

guard_input :-
    open_prolog_stream(bridge_program, read, Input, []),
    set_stream(Input, alias(user_input)),
    set_input(Input).

:- public
    stream_read/2,
    stream_close/1.

stream_read(_, _) :-
    (   input_was_read
    ->  true
    ;   assertz(input_was_read)
    ),
    throw(error(permission_error(read, stream, user_input), _)).

stream_close(_).
