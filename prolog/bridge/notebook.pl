:- module(bridge_notebook,
          [ terms_of/2,                 % +Text, -Terms
            shared_predicates/2         % +Source, -Shared
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(generate_debug_info, false).
:- use_module(database, [defines/3]).

/** <module> A notebook's cells

Private to the bridge; pybridge/notebook.py is the other half.
*/

%!  terms_of(+Text:string, -Terms:list) is det.
%
%   Terms has an [End, Role] for each term of Text, which ends after End
%   characters. Role is the Name/Arity of a clause, `declaration` for a query
%   such as `?- op(...)`, or else @(none). Prolog's reader finds the full stop
%   before it parses, so it gets past a term that it cannot yet read.

terms_of(Text, Terms) :-
    setup_call_cleanup(open_string(Text, In),
                       read_terms(In, Terms),
                       close(In)).

read_terms(In, []) :-
    at_end_of_stream(In),
    !.
read_terms(In, [[End, Role]|Terms]) :-
    (   read_term(In, Term,
                  [module(user), syntax_errors(quiet), quasi_quotations(_)]),
        role(Term, Found)
    ->  Role = Found
    ;   Role = @(none)
    ),
    character_count(In, End),
    read_terms(In, Terms).

role((?- Goal), Role) =>
    compound(Goal),
    compound_name_arity(Goal, Name, _),
    memberchk(Name, [ op, use_module, ensure_loaded, set_prolog_flag,
                      dynamic, discontiguous, multifile, table
                    ]),
    Role = declaration.
role(Clause, Role) =>
    Clause \= (:- _),
    defines(Clause, user, _:Head),
    functor(Head, Name, Arity, _),
    Role = Name/Arity.

%!  shared_predicates(+Source:atom, -Shared:list) is det.
%
%   Shared has an [Indicator, Other] where both Source and Other have clauses
%   of a predicate that is not declared discontiguous. Hooks and the records of
%   tabling are meant to be shared.

shared_predicates(Source, Shared) :-
    findall([Indicator, Other],
            ( source_file(user:Head, Source),
              \+ predicate_property(user:Head, discontiguous),
              functor(Head, Name, Arity, _),
              \+ sub_atom(Name, 0, _, _, $),
              source_file(user:Head, Other),
              Other \== Source,
              \+ module_property(_, file(Other)),
              format(string(Indicator), "~q", [Name/Arity])
            ),
            Shared).
