:- module(bridge_messages,
          [ exception_text/2,           % +Exception, -Text
            lines_text/2                % +Lines, -Text
          ]).

/** <module> Prolog's messages as one line of text

Private to the bridge.
*/

%!  exception_text(+Exception, -Text:string) is det.
%
%   Text is what Prolog would print for Exception, on one line and without
%   the name of the predicate that raised it.

exception_text(Exception, Text) :-
    (   Exception = error(resource_error(_), Context),
        is_dict(Context, stack_overflow)
    ->  current_prolog_flag(stack_limit, Bytes),
        Megabytes is Bytes >> 20,
        format(string(Text),
               "stack overflow: Prolog's stacks outgrew ~d MB", [Megabytes])
    ;   Exception = error(Formal, Context)
    ->  without_caller(Context, Rest),
        phrase(prolog:translate_message(error(Formal, Rest)), Lines),
        lines_text(Lines, Text)
    ;   format(string(Text), "uncaught exception ~W",
               [Exception, [quoted(true), max_depth(10)]])
    ).

without_caller(Context, Rest) :-
    (   nonvar(Context),
        Context = context(_, Comment)
    ->  Rest = context(_, Comment)
    ;   Rest = Context
    ).

%!  lines_text(+Lines:list, -Text:string) is det.
%
%   Text is the message Lines, as print_message_lines/3 takes them, on one
%   line.

lines_text(Lines, Text) :-
    with_output_to(string(Printed),
                   print_message_lines(current_output, '', Lines)),
    normalize_space(string(Text), Printed).
