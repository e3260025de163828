:- module(bridge_messages,
          [ exception_message/2,        % +Exception, -Message
            exception_line/2,           % +Exception, -Line
            complaints/2                % :Goal, -Complaints
          ]).
:- set_module(base(system)).

/** <module> Prolog's messages as text for Python

Private to the bridge.
*/

:- meta_predicate complaints(0, -).
:- dynamic complaint/2.                 % Key, Complaint

%!  exception_message(+Exception, -Message:string) is det.
%
%   Message is what Prolog would print for Exception.

exception_message(Exception, Message) :-
    (   Exception = error(Formal, Context),
        nonvar(Formal),
        is_ours(Context)
    ->  without_caller(Context, Rest),
        worded(error(Formal, Rest), Message)
    ;   worded(Exception, Message)
    ).

% The bridge's own frames mean nothing to a user.
is_ours(Context) :-
    (   subsumes_term(context(prolog_stack(_), _), Context)
    ;   subsumes_term(context(_:'<meta-call>'/_, _), Context)
    ;   subsumes_term(context(_:_, _), Context),
        Context = context(Module:Indicator, _),
        atom(Module),
        (   sub_atom(Module, 0, _, _, bridge_)
        ;   memberchk(Indicator, [catch/3, once/1, setup_call_catcher_cleanup/4,
                                  call_cleanup/2])
        ;   memberchk(Module, ['$bags', '$tabling'])
        )
    ),
    !.

% A program's own message rules may fail, or raise.
worded(Exception, Message) :-
    (   catch(message_to_string(Exception, Text), error(_, _), fail),
        \+ sub_string(Text, 0, _, _, "Unknown message")
    ->  Message = Text
    ;   brief("Unhandled exception:", Exception, Message)
    ).

brief(Words, Term, Text) :-
    format(string(Text), "~w ~W", [Words, Term, [quoted(true), max_depth(10)]]).

%!  exception_line(+Exception, -Line:string) is det.
%
%   The same on one line, and without the predicate that raised it.

exception_line(Exception, Line) :-
    (   \+ subsumes_term(error(_, _), Exception)
    ->  brief("uncaught exception", Exception, Line)
    ;   arg(2, Exception, Context),
        is_dict(Context),
        is_dict(Context, stack_overflow)
    ->  current_prolog_flag(stack_limit, Bytes),
        Megabytes is Bytes >> 20,
        format(string(Line),
               "stack overflow: Prolog's stacks outgrew ~d MB", [Megabytes])
    ;   Exception = error(Formal, Context),
        without_caller(Context, Rest),
        worded(error(Formal, Rest), Message),
        normalize_space(string(Line), Message)
    ).

without_caller(Context, Rest) :-
    (   nonvar(Context),
        Context = context(_, Comment)
    ->  Rest = context(_, Comment)
    ;   Rest = Context
    ).

%!  complaints(:Goal, -Complaints:list) is semidet.
%
%   Run Goal once, which loads something, and keep its errors and warnings
%   from being printed. Each is complaint(Kind, File, Line, Text, Term), where
%   Kind is syntax, error or warning. File and Line may be @(none).

complaints(Goal, Complaints) :-
    flag('$bridge_loads', Key, Key + 1),
    setup_call_cleanup(
        asserta(( user:thread_message_hook(Term, Level, Lines) :-
                      bridge_messages:note(Key, Term, Level, Lines)
                ), Hook),
        ( once(Goal),
          findall(Complaint, complaint(Key, Complaint), Complaints)
        ),
        ( ignore(catch(erase(Hook), error(_, _), true)),
          retractall(complaint(Key, _))
        )).

:- public note/4.

% Loading prints whatever a directive throws, and carries on.
note(_, Term, _, _) :-
    (   Term == stopped_by_python
    ;   Term == unhandled_exception(stopped_by_python)
    ;   subsumes_term(initialization_error(_, stopped_by_python, _), Term)
    ),
    throw(stopped_by_python).
note(Key, Term, Level, Lines) :-
    memberchk(Level, [error, warning]),
    Lines \== [],
    described(Term, Level, Lines, Complaint),
    assertz(complaint(Key, Complaint)).

described(error(syntax_error(What), Where), error, _,
          complaint(syntax, File, Line, Text, Exception)) :-
    nonvar(Where),
    (   Where = file(File, Line, _, _)
    ;   Where = stream(_, Line, _, _),
        location(File, _)
    ),
    !,
    Exception = error(syntax_error(What), Where),
    exception_line(error(syntax_error(What), _), Text).
described(initialization_error(_, Exception, File:Line), _, _,
          complaint(error, File, Line, Text, Plain)) :-
    !,
    exception_line(Exception, Text),
    plain(Exception, Plain).
described(Term, Level, Lines, complaint(Level, File, Line, Text, Plain)) :-
    location(File, Line),
    plain(Term, Plain),
    (   subsumes_term(error(_, _), Term)
    ->  exception_line(Term, Text)
    ;   with_output_to(string(Printed),
                       print_message_lines(current_output, '', Lines)),
        split_string(Printed, "", " \n", [Text])
    ).

location(File, Line) :-
    (   source_location(File, Line)
    ->  true
    ;   File = @(none),
        Line = @(none)
    ).

plain(Term, Plain) :-
    (   \+ acyclic_term(Term)
    ->  true
    ;   subsumes_term(error(_, context(prolog_stack(_), _)), Term)
    ->  Term = error(Formal, Context),
        without_caller(Context, Rest),
        Plain = error(Formal, Rest)
    ;   Plain = Term
    ).
