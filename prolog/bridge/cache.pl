:- module(bridge_cache, []).
:- set_module(base(system)).

/** <module> The project's own files, compiled once

Private to the bridge, and the first file that a worker loads. Reading a .qlf
file is several times as quick as compiling its source. Only the loads that go
through load_cached/1 see the cache: never a user's, so never the debug load.
*/

:- dynamic folders/2.                   % Sources, Cache
:- public start/2, load_cached/1.

%!  start(+Sources:atom, +Cache:atom) is det.
%
%   Load the server. Cache is a folder that belongs to this SWI-Prolog and to
%   this state of the files under Sources. It need not exist.

start(Sources, Cache) :-
    assertz(folders(Sources, Cache)),
    atom_concat(Sources, '/bridge/server.pl', Server),
    load_cached(Server).

%!  load_cached(+File:atom) is semidet.
%
%   Load the module in File, importing nothing. Fails if that gave errors.

load_cached(File) :-
    statistics(errors, Errors),
    setup_call_cleanup(
        asserta(( user:prolog_load_file(Spec, Options) :-
                      bridge_cache:load(Spec, Options)
                ), Hook),
        use_module(File, []),
        erase(Hook)),
    statistics(errors, Errors).

:- public load/2.

load(Module:Spec, Options) :-
    \+ memberchk('$qlf'(_), Options),
    absolute_file_name(Spec, File,
                       [extensions([pl]), access(read), file_errors(fail)]),
    \+ source_file(File),
    compiled_name(File, Compiled),
    (   exists_file(Compiled)
    ->  load_files(Module:Compiled, Options)
    ;   access_file(Compiled, write),
        compile(Module:File, Options, Compiled)
    ).

compiled_name(File, Compiled) :-
    folders(Sources, Cache),
    current_prolog_flag(home, Home),
    once(( atom_concat(Sources, _, File) ; atom_concat(Home, _, File) )),
    variant_sha1(File, Name),
    atomic_list_concat([Cache, /, Name, '.qlf'], Compiled).

% Other workers may be at the same file, and this one may be killed, so only a
% whole and faultless result gets the name. '$qlf' is how qcompile/2 says where
% to write; by itself it writes only beside the source.

compile(File, Options, Compiled) :-
    current_prolog_flag(pid, Pid),
    atomic_list_concat([Compiled, Pid], '.', Draft),
    statistics(errors, Errors),
    load_files(File, ['$qlf'(Draft)|Options]),
    (   statistics(errors, Errors)
    ->  catch(rename_file(Draft, Compiled), error(_, _), true)
    ;   true
    ).
