:- module(bridge_notebook,
          [ split_cell/2,               % +Text, -Parts
            edit_of/3,                  % +Program, +Earlier, -Yes
            shared_predicates/2         % +Source, -Shared
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(generate_debug_info, false).
:- use_module(library(apply), [convlist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(database, [defines/3]).

/** <module> A notebook's cells

Private to the bridge; pybridge/notebook.py is the other half.
*/

%!  split_cell(+Text:string, -Parts:list) is det.
%
%   Parts is [Program, Queries]. Program is Text without its queries, and with
%   each clause still on its line. Queries has a [Line, Text] for each.
%
%   The queries are asked once Program has loaded. But a declaration such as
%   `?- op(...)` stays in Program if clauses follow, for they may depend on it.

split_cell(Text, [Program, Queries]) :-
    parts(Text, Parts),
    separate(Parts, Pieces, Queries, _),
    atomics_to_string(Pieces, Program).

separate([], [], [], no_clause).
separate([Part|Parts], [Piece|Pieces], Queries0, Holds) :-
    separate(Parts, Pieces, Queries, Follows),
    Part = part(Kind, Line, Text),
    (   Kind == query,
        \+ ( Follows == clause, is_declaration(Text) )
    ->  line_ends(Text, Piece),
        Queries0 = [[Line, Text]|Queries]
    ;   Piece = Text,
        Queries0 = Queries
    ),
    (   Kind == clause
    ->  Holds = clause
    ;   Holds = Follows
    ).

line_ends(Text, Ends) :-
    findall("\n", sub_string(Text, _, _, _, "\n"), Each),
    atomics_to_string(Each, Ends).

is_declaration(Text) :-
    readable(Text, (?- Goal)),
    compound(Goal),
    compound_name_arity(Goal, Name, _),
    memberchk(Name, [ op, use_module, ensure_loaded, set_prolog_flag,
                      dynamic, discontiguous, multifile, table
                    ]).

readable(Text, Term) :-
    catch(term_string(Term, Text, [module(user)]), error(_, _), fail).

%   parts(+Text, -Parts) is det.
%
%   Parts make up Text. Each is part(Kind, Line, String), where Kind is layout,
%   query or clause. Prolog's reader finds the full stop before it parses, so
%   it also gets past a term whose operators have yet to be declared.

parts(Text, Parts) :-
    setup_call_cleanup(open_string(Text, In),
                       read_parts(In, Text, Parts),
                       close(In)).

read_parts(In, _, []) :-
    at_end_of_stream(In),
    !.
read_parts(In, Text, [part(Kind, Line, String)|Parts]) :-
    line_count(In, Line),
    character_count(In, Start),
    skip_part(In, Kind),
    character_count(In, End),
    Length is End - Start,
    sub_string(Text, Start, Length, _, String),
    read_parts(In, Text, Parts).

skip_part(In, Kind) :-
    peek_string(In, 2, Next),
    (   skip_layout(Next, In)
    ->  Kind = layout
    ;   ignore(read_term(In, _, [ module(user),
                                  syntax_errors(quiet),
                                  quasi_quotations(_)
                                ])),
        (   Next == "?-"
        ->  Kind = query
        ;   Kind = clause
        )
    ).

skip_layout("/*", In) :-
    !,
    read_string(In, 2, _),
    skip_comment(In).
skip_layout(Next, In) :-
    string_code(1, Next, Code),
    (   Code == 0'%
    ->  skip(In, 0'\n)
    ;   ( code_type(Code, space) ; Code == 0xA0 )       % No-break space
    ->  get_code(In, _)
    ).

skip_comment(In) :-
    skip(In, 0'*),
    (   peek_char(In, Char),
        memberchk(Char, [/, end_of_file])
    ->  get_char(In, _)
    ;   skip_comment(In)
    ).

%!  edit_of(+Program:string, +Earlier:string, -Yes) is semidet.
%
%   Program seems to be a new version of Earlier: it repeats one of its
%   clauses, or defines all of its predicates.

edit_of(Program, Earlier, yes) :-
    definitions(Program, New),
    definitions(Earlier, Old),
    Old \== [],
    (   member(Clause, Old),
        memberchk(Clause, New)
    ->  true
    ;   forall(member(Predicate-_, Old), memberchk(Predicate-_, New))
    ).

definitions(Program, Definitions) :-
    parts(Program, Parts),
    convlist(definition, Parts, Definitions).

definition(part(clause, _, Text), Name/Arity-Text) :-
    readable(Text, Clause),
    Clause \= (:- _),
    defines(Clause, user, _:Head),
    functor(Head, Name, Arity, _).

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
