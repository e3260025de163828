:- module(why_abridging,
          [ abridged/3                  % +Size, +Goal, -Short
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(terms), [term_size/2]).

/** <module> Goals cut down to size

A proof has a goal in each node, so whole ones could take quadratic space.
*/

%!  abridged(+Size:integer, +Goal, -Short) is det.
%
%   Short is Goal with about Size parts of each argument, and `...` for the
%   rest. It takes time in proportion to Size, even if Goal is cyclic.

abridged(Size, Goal, Short) :-
    (   compound(Goal)
    ->  compound_name_arguments(Goal, Name, Arguments),
        abridged_arguments(Arguments, Size, Shorter),
        compound_name_arguments(Short, Name, Shorter)
    ;   Short = Goal
    ).

abridged_arguments([], _, []).
abridged_arguments([Term|Terms], Size, [Short|Shorter]) :-
    part(Term, Short, Size, _),
    abridged_arguments(Terms, Size, Shorter).

part(Term, Short, Size0, Size) :-
    (   compound(Term)
    ->  compound_part(Term, Short, Size0, Size)
    ;   (   atom(Term)
        ->  atom_length(Term, Length),
            Cost is Length // 32
        ;   integer(Term),
            abs(Term) < 1 << 48
        ->  Cost = 0
        ;   var(Term)
        ->  Cost = 0
        ;   term_size(Term, Cells),
            Cost is Cells // 4
        ),
        Cost =< Size0
    ->  Short = Term,
        Size is Size0 - Cost
    ;   Short = '...',
        Size = Size0
    ).

compound_part([Head|Tail], Short, Size0, Size) :-
    !,
    (   Size0 > 0
    ->  Short = [ShortHead|ShortTail],
        Size1 is Size0 - 1,
        part(Head, ShortHead, Size1, Size2),
        part(Tail, ShortTail, Size2, Size)
    ;   Short = ['...'],
        Size = 0
    ).
compound_part(Term, Short, Size0, Size) :-
    compound_name_arity(Term, Name, Arity),
    Size1 is Size0 - Arity,
    (   Size1 < 0
    ->  Short = '...',
        Size = Size0
    ;   is_dict(Term)
    ->  dict_pairs(Term, Tag, Pairs),
        pairs_keys_values(Pairs, Keys, Values),
        foldl(part, Values, Shorter, Size1, Size),
        pairs_keys_values(ShortPairs, Keys, Shorter),
        dict_pairs(Short, Tag, ShortPairs)
    ;   compound_name_arguments(Term, Name, Arguments),
        foldl(part, Arguments, Shorter, Size1, Size),
        compound_name_arguments(Short, Name, Shorter)
    ).
