:- module(bridge_terms,
          [ read_request/2,             % +Line, -Request
            link/1,                     % +Links
            json_shape/2,               % +Term, -Shape
            write_shape/2,              % +Stream, +Shape
            sent_copy/4                 % +Term, +Sent, -Copy, -Constraints
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(generate_debug_info, false).
:- set_prolog_flag(optimise, true).

/** <module> Terms on their way from and to Python

Private to the bridge; pybridge/engine/_wire.py is the other half.

A term comes in as Prolog text without operators, in which "a" is an atom and
`a` a string. It goes out as JSON, which Python reads fastest. No flag,
operator or hook of a user's has a say in either. Deep parts travel apart from
the rest, so depth is no limit.
*/

:- dynamic handle/2.                    % Name, Blob

%!  read_request(+Line:string, -Request) is det.

read_request(Line, Request) :-
    current_prolog_flag(char_conversion, true),
    !,
    setup_call_cleanup(set_prolog_flag(char_conversion, false),
                       read_request(Line, Request),
                       set_prolog_flag(char_conversion, true)).
read_request(Line, Request) :-
    read_term_from_atom(Line, Request,
                        [ module(bridge_terms),
                          double_quotes(atom),
                          back_quotes(string)
                        ]).

%!  link(+Links:list) is det.
%
%   Fill in the parts that the text left as variables: those nested too
%   deeply for the reader, and those with no syntax that it always takes.

link([]) :-
    !.
link(Links) :-
    link_all(Links),
    (   acyclic_term(Links)
    ->  true
    ;   throw(error(representation_error(acyclic_term),
                    context(_, 'a value contains itself')))
    ).

link_all([]).
link_all([Link|Links]) :-
    linked(Link),
    link_all(Links).

linked(term(Term, Term)).
linked(dict(Dict, [Pairs|Tags])) :-
    ignore(Tags = [Tag]),
    dict_pairs(Dict, Tag, Pairs).
linked(rational(Rational, [Numerator, Denominator])) :-
    Rational is Numerator rdiv Denominator.
linked(blob(Blob, Name)) :-
    (   handle(Name, Found)
    ->  Blob = Found
    ;   throw(error(existence_error(blob, Name), _))
    ).

%!  sent_copy(+Term, +Sent:list, -Copy, -Constraints:list) is det.
%
%   As copy_term/3. Sent has Name=Variable pairs. Those that are still unbound
%   are named in Copy, so that Python gets back the Var that it sent.

sent_copy(Term, Sent, Copy, Constraints) :-
    copy_term(Term-Sent, Copy-Copies, Constraints),
    name_variables(Copies).

name_variables([]).
name_variables([Name=Variable|Sent]) :-
    atom_string(Name, Label),
    label(Variable, Label),
    name_variables(Sent).

number_variables([], _).
number_variables([Variable|Variables], Number) :-
    label(Variable, Number),
    Next is Number + 1,
    number_variables(Variables, Next).

label(Variable, Label) :-
    (   var(Variable),
        \+ get_attr(Variable, bridge_terms, _)
    ->  put_attr(Variable, bridge_terms, Label)
    ;   true
    ).

%!  json_shape(+Term, -Shape:list) is det.
%
%   Shape is written as JSON by write_shape/2. Its last element stands for
%   Term. A small integer is itself, an atom is a string, and a list is a list.
%   Anything else is an object with one key:
%
%     | Key | Part                     | Value                               |
%     | t   | compound                 | its name and arguments              |
%     | s   | string                   | itself                              |
%     | f   | float                    | its digits                          |
%     | i   | large integer            | its digits, in hexadecimal          |
%     | r   | rational                 | numerator and denominator           |
%     | d   | dict                     | its tag, then each key and value    |
%     | p   | partial list             | its elements, then its tail         |
%     | v   | variable                 | a number, or the name it came with  |
%     | c   | false, true or none      | 0, 1 or 2                           |
%     | k   | a part nested too deeply | its number and its shape            |
%     | l   | the place of such a part | its number                          |
%
%   Those parts come first in Shape. The variables of Term stay numbered until
%   backtracking.
%
%   @error representation_error if Term is cyclic or too large.

json_shape(Term, Shape) :-
    (   acyclic_term(Term)
    ->  true
    ;   throw(error(representation_error(acyclic_term),
                    context(_, 'a cyclic term has no value in Python')))
    ),
    term_variables(Term, Variables),
    number_variables(Variables, 0),
    Deep = deep(0, open(Shape)),
    statistics(globalused, Before),
    (   catch(shapes([Term], 0, Deep, Last), error(resource_error(_), _), fail),
        arg(2, Deep, open(Last)),
        statistics(globalused, After),
        After - Before =< 256 << 20
    ->  true
    ;   throw(error(representation_error(answer_size),
                    context(_, 'the answer is past the limit of 256 MiB')))
    ).

%   shapes(+Terms, +Depth, !Deep, -Shapes) is det.
%
%   The commonest parts are dealt with here, as a call costs as much again.

shapes([], _, _, []).
shapes([Term|Terms], Depth, Deep, [Shape|Shapes]) :-
    (   integer(Term),
        abs(Term) < 0x80000000000000
    ->  Shape = Term
    ;   atom(Term)
    ->  atom_string(Term, Shape)
    ;   Depth > 50
    ->  set_aside(Term, Deep, Shape)
    ;   Deeper is Depth + 1,
        (   is_list(Term)
        ->  shapes(Term, Deeper, Deep, Shape)
        ;   leaf(Term, Key, Value)
        ->  Shape = {Key:Value}
        ;   made_of(Term, Key, Parts),
            Shape = {Key:Inner},
            shapes(Parts, Deeper, Deep, Inner)
        )
    ),
    shapes(Terms, Depth, Deep, Shapes).

%   Deep is deep(Count, open(Tail)), with the open end of the whole shape.

set_aside(Term, Deep, {"l":Number}) :-
    shapes([Term], 0, Deep, [Shape]),
    Deep = deep(Number, open([{"k":[Number, Shape]}|Tail])),
    Count is Number + 1,
    setarg(1, Deep, Count),
    setarg(2, Deep, open(Tail)).

leaf(Term, Key, Value) :-
    (   var(Term)
    ->  Key = "v",
        get_attr(Term, bridge_terms, Value)
    ;   string(Term)
    ->  Key = "s",
        Value = Term
    ;   float(Term)
    ->  Key = "f",
        format(string(Value), "~17g", [Term])
    ;   integer(Term)
    ->  Key = "i",
        format(string(Value), "~16r", [Term])
    ;   Term = @(Name),
        atom(Name),
        Key = "c",
        constant(Name, Value)
    ).

constant(false, 0).
constant(true, 1).
constant(none, 2).

made_of(Term, Key, Parts) :-
    (   Term = [_|_]
    ->  Key = "p",
        cells(Term, Parts)
    ;   is_dict(Term)
    ->  Key = "d",
        dict_pairs(Term, Tag, Pairs),
        keys_and_values(Pairs, Entries),
        Parts = [Tag|Entries]
    ;   compound(Term)
    ->  Key = "t",
        compound_name_arguments(Term, Name, Arguments),
        (   atom(Name)
        ->  Parts = [Name|Arguments]
        ;   term_to_atom(Name, Atom),   % as in [](a)
            Parts = [Atom|Arguments]
        )
    ;   rational(Term, Numerator, Denominator)
    ->  Key = "r",
        Parts = [Numerator, Denominator]
    ;   Key = "t",
        blob_name(Term, Name),
        Parts = ['$blob', Name]
    ).

cells(Term, Parts) :-
    (   nonvar(Term),
        Term = [Head|Tail]
    ->  Parts = [Head|Rest],
        cells(Tail, Rest)
    ;   Parts = [Term]
    ).

keys_and_values([], []).
keys_and_values([Key-Value|Pairs], [Key, Value|Parts]) :-
    keys_and_values(Pairs, Parts).

% A stream or a clause reference stays here, and Python gets its name.
blob_name(Blob, Name) :-
    (   handle(Known, Blob)
    ->  Name = Known
    ;   format(atom(Name), "~w", [Blob]),
        asserta(handle(Name, Blob))
    ).

%!  write_shape(+Stream, +Shape) is det.
%
%   Write it on one line. Only the escapes in its strings are not all JSON's.

write_shape(Stream, Shape) :-
    write_term(Stream, Shape,
               [quoted(true), module(bridge_terms), cycles(true), nl(true)]).
