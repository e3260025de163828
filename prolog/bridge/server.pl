:- module(bridge_server,
          [ reply/2                     % +Request, -Reply
          ]).
:- use_module(messages, [exception_text/2]).
:- use_module(terms, [term_text/2, text_term/2]).

/** <module> The one predicate that a worker calls

Private to the bridge. pybridge/engine/_worker.py passes each request here,
and backtracks into reply/2 whenever Python asks for one more result.
*/

%!  reply(+Request:string, -Reply:string) is multi.
%
%   Both are tagged JSON. Request is load(File), or results(File, Goal)
%   for a Goal of the module in File that lacks its last argument. Reply is
%   [result, Result] for each solution, and at last one of
%
%     - [done]
%     - [bad_input, Message], where an argument was at fault
%     - [error, Message]

reply(Request, Reply) :-
    catch(attempt(Request, Reply),
          Exception,
          exception_reply(Exception, Reply)).

attempt(Text, Reply) :-
    text_term(Text, Request),
    (   result(Request, Result),
        term_text([result, Result], Reply)
    ;   term_text([done], Reply)
    ).

result(load(Path), loaded) :-
    atom_string(File, Path),
    statistics(errors, Before),
    use_module(File, []),
    statistics(errors, After),
    (   After =:= Before
    ->  true
    ;   throw(error(format("~w has errors: load it in swipl", [File]), _))
    ).
result(results(Path, Goal), Result) :-
    atom_string(File, Path),
    once(source_file_property(File, module(Module))),
    call(Module:Goal, Result).

exception_reply(Exception, Reply) :-
    (   Exception = error(Formal, _),
        blames_argument(Formal)
    ->  Kind = bad_input
    ;   Kind = error
    ),
    exception_text(Exception, Message),
    term_text([Kind, Message], Reply).

blames_argument(instantiation_error).
blames_argument(type_error(_, _)).
blames_argument(domain_error(_, _)).
