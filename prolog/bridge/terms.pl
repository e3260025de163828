:- module(bridge_terms,
          [ text_term/2,                % +JSON, -Term
            term_text/2                 % +Term, -JSON
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(http/json), [atom_json_dict/3, json_write/3]).

/** <module> Terms as tagged JSON

Private to the bridge; pybridge/engine/_terms.py is the other half.

    | Prolog           | JSON                          |
    | number           | number                        |
    | string           | string                        |
    | list             | array                         |
    | variable         | null                          |
    | f(1,2)           | {"name": "f", "args": [1, 2]} |
    | atom, coming in  | {"name": "a", "args": []}     |
    | atom, going out  | string                        |
*/

%!  text_term(+JSON:string, -Term) is det.
%
%   Term is what the text JSON stands for.

text_term(Text, Term) :-
    atom_json_dict(Text, Value, []),
    value_term(Value, Term).

value_term(Value, Term) :-
    (   Value == null
    ->  true
    ;   string(Value)
    ->  atom_string(Term, Value)
    ;   is_dict(Value),
        get_dict(string, Value, String)
    ->  Term = String
    ;   atomic(Value)
    ->  Term = Value
    ;   is_list(Value)
    ->  maplist(value_term, Value, Term)
    ;   get_dict(name, Value, String),
        get_dict(args, Value, Values),
        atom_string(Name, String),
        maplist(value_term, Values, Arguments),
        Term =.. [Name|Arguments]
    ).

%!  term_text(+Term, -JSON:string) is det.
%
%   JSON is one line of text that stands for the acyclic Term.

term_text(Term, Text) :-
    term_value(Term, Value),
    with_output_to(string(Text),
                   json_write(current_output, Value, [width(0)])).

term_value(Term, Value) :-
    (   var(Term)
    ->  Value = @(null)
    ;   ( number(Term) ; string(Term) )
    ->  Value = Term
    ;   is_list(Term)
    ->  maplist(term_value, Term, Value)
    ;   atomic(Term)
    ->  atom_string(Term, Value)
    ;   compound_name_arguments(Term, Name, Arguments),
        atom_string(Name, String),
        maplist(term_value, Arguments, Values),
        Value = json([name=String, args=Values])
    ).
