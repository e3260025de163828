:- module(bridge_messages,
          [ described_exception/2,      % +Exception, -Description
            complaints/2,               % :Goal, -Complaints
            complaints/3                % :Goal, :Noted, -Complaints
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(generate_debug_info, false).
:- autoload(backtrace, [program_frames/2, raiser/2]).

/** <module> Prolog's messages as text for Python

Private to the bridge.
*/

:- meta_predicate
    complaints(0, -),
    complaints(0, 2, -).
:- dynamic complaint/2.                 % Key, Complaint

%!  described_exception(+Exception, -Description:list) is det.
%
%   Description is [Term, Message, Line, Frames]: the exception without its
%   backtrace, what Prolog would print for it, the same on one line, and the
%   backtrace as program_frames/2 gives it.

described_exception(Exception, [Term, Message, Line, Frames]) :-
    (   subsumes_term(error(_, context(prolog_stack(_), _)), Exception),
        Exception = error(_, context(prolog_stack(Stack), _)),
        catch(program_frames(Stack, Frames), error(_, _), fail)
    ->  true
    ;   Frames = []
    ),
    plain(Exception, Term),
    exception_message(Term, Message),
    exception_line(Term, Line).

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
    (   subsumes_term(context(_:'<meta-call>'/_, _), Context)
    ;   subsumes_term(context(_:_, _), Context),
        Context = context(Module:Indicator, _),
        atom(Module),
        (   sub_atom(Module, 0, _, _, bridge_)
        ;   Indicator = Name/_,
            atom(Name),
            sub_atom(Name, 0, _, _, $)
        ;   memberchk(Indicator, [catch/3, once/1, setup_call_catcher_cleanup/4,
                                  call_cleanup/2])
        ;   memberchk(Module, ['$bags', '$tabling', wfs, why_prover])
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

%   exception_line(+Exception, -Line) is det.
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
%!  complaints(:Goal, :Noted, -Complaints:list) is semidet.
%
%   Run Goal once, which loads something, and keep its errors and warnings
%   from being printed. Each is complaint(Kind, File, Line, Text, Term), where
%   Kind is syntax, error or warning. File and Line may be @(none).
%   Among them is the Note of each message with call(Noted, Message, Note).

complaints(Goal, Complaints) :-
    complaints(Goal, nothing, Complaints).

nothing(_, _) :-
    fail.

complaints(Goal, Noted, Complaints) :-
    flag('$bridge_loads', Key, Key + 1),
    setup_call_cleanup(
        asserta(( user:thread_message_hook(Term, Level, Lines) :-
                      bridge_messages:note(Key, Noted, Term, Level, Lines)
                ), Hook),
        ( once(Goal),
          findall(Complaint, complaint(Key, Complaint), Complaints)
        ),
        ( ignore(catch(erase(Hook), error(_, _), true)),
          retractall(complaint(Key, _))
        )).

:- public note/5.

% Loading prints whatever a directive throws, and carries on.
note(_, _, Term, _, _) :-
    (   Term == stopped_by_python
    ;   Term == unhandled_exception(stopped_by_python)
    ;   subsumes_term(initialization_error(_, stopped_by_python, _), Term)
    ),
    throw(stopped_by_python).
note(Key, Noted, Term, _, _) :-
    call(Noted, Term, Note),
    !,
    assertz(complaint(Key, Note)).
note(Key, _, Term, Level, Lines) :-
    memberchk(Level, [error, warning]),
    Lines \== [],
    described(Term, Level, Lines, complaint(Kind, File, Line, Text, Found)),
    (   acyclic_term(Found)
    ->  Kept = Found
    ;   true
    ),
    assertz(complaint(Key, complaint(Kind, File, Line, Text, Kept))).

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

% A backtrace takes the place of the predicate that raised the error, which is
% that of its first frame.

plain(Term, Plain) :-
    (   subsumes_term(error(_, context(prolog_stack(_), _)), Term)
    ->  Term = error(Formal, context(prolog_stack(Stack), Comment)),
        ignore(catch(raiser(Stack, Raiser), error(_, _), fail)),
        Plain = error(Formal, context(Raiser, Comment))
    ;   Plain = Term
    ).
