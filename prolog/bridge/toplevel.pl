:- module(bridge_toplevel,
          [ loading_library/0
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(generate_debug_info, false).
:- use_module(library(prolog_stream), [open_prolog_stream/4]).
:- use_module(backtrace, []).
:- use_module(server, [ask_python/3, undisturbed/1]).

/** <module> What a user's program finds round it, as it would in swipl

Private to the bridge. The puzzles' own workers do without all this.
*/

:- public prepare/1, stream_read/2, stream_close/1.

%!  prepare(-Done) is det.
%
%   Standard input comes from Python, a trace does not wait for keys, and
%   errors have a backtrace.

prepare(done) :-
    leash([-all, -exception, -unify]),
    open_input.

open_input :-
    open_prolog_stream(bridge_toplevel, read, Input, []),
    set_stream(Input, eof_action(reset)),
    set_stream(Input, alias(user_input)),
    set_input(Input).

% The stream would keep an exception, and raise it again at the next read.
stream_read(_, Text) :-
    setup_call_catcher_cleanup(true, ask_python(input, [], Text),
                               exception(_), open_input).

stream_close(_).

% A trace shows the program, and not the bridge or the built-ins that it calls.

:- multifile user:prolog_trace_interception/4.

user:prolog_trace_interception(_, Frame, _, continue) :-
    bridge_toplevel:is_ours(Frame).

:- public is_ours/1.

is_ours(Frame) :-
    prolog_frame_attribute(Frame, predicate_indicator, Indicator),
    Indicator = Module:Name/_,
    (   sub_atom(Module, 0, _, _, bridge_)
    ->  true
    ;   module_property(Module, class(system)),
        \+ sub_atom(Name, 0, _, _, '$wfs'), % Below it is the user's goal.
        prolog_frame_attribute(Frame, parent, Parent),
        is_ours(Parent)
    ).

% Prolog heeds no signal while it loads a library, which may take seconds. The
% goal must not be killed for that, and the database with it.

:- multifile user:prolog_load_file/2.

user:prolog_load_file(Module:File, Options) :-
    bridge_toplevel:load_library(Module:File, Options).

:- public load_library/2.
:- multifile watch_library/1.           % :Goal

load_library(Module:File, Options) :-
    \+ loading_library,
    (   subsumes_term(library(_), File)
    ->  true
    ;   atom(File),
        current_prolog_flag(home, Home),
        sub_atom(File, 0, _, _, Home)
    ),
    Load = undisturbed(load_files(Module:File, Options)),
    b_setval('$bridge_library', true),
    (   watch_library(bridge_toplevel:Load)
    ->  true
    ;   call(Load)
    ),
    b_setval('$bridge_library', false).

%!  loading_library is semidet.
%
%   What is being loaded is a library, or a module of the project's.

loading_library :-
    nb_current('$bridge_library', true).
