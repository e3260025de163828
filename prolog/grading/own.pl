:- module(grading_own,
          [ own_predicate/1,            % :Head
            extended/3,                 % :Closure, +More, -Goal
            asked_for/2,                % :Goal, -Asked
            libraries_for/2,            % :Goal, -Code
            provide/2                   % +Code, -Module
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- use_module('../bridge/plain_lists', [element/2, joined/3]).

/** <module> What a goal calls: the program's own predicates, or a library's

The modules of this folder share a process with a student's program, which may
redefine much in `user` and even call its own module `lists`. So they inherit
from `system`, and do without library(lists).
*/

:- meta_predicate
    own_predicate(:), extended(:, +, -), asked_for(:, -), libraries_for(:, -).

%!  own_predicate(:Head) is semidet.
%
%   A call of Head reaches the program's own definition, and no library's.

own_predicate(Module:Head) :-
    predicate_property(Module:Head, implementation_module(Home)),
    functor(Head, Name, Arity),
    current_predicate(Home:Name/Arity),
    module_property(Home, class(user)).

%!  extended(:Closure, +More:list, -Goal) is semidet.
%
%   Goal is what call/N makes of Closure and More arguments.

extended(Module:Closure, More, Module:Goal) :-
    callable(Closure),
    Closure =.. Start,
    joined(Start, More, Whole),
    Goal =.. Whole.

%!  asked_for(:Goal, -Asked:list) is det.
%
%   Asked has a [Name, Arity] for each of the program's predicates that Goal
%   calls: itself, through findall/3 and the like, or through a helper of the
%   teacher's tests.

asked_for(Goal, Asked) :-
    findall([Name, Arity],
            ( calls(Goal, [], Head),
              own_predicate(user:Head),
              functor(Head, Name, Arity)
            ),
            Found),
    sort(Found, Asked).

calls(Qualified, Helpers, Head) :-
    strip_module(Qualified, Module, Goal),
    callable(Goal),
    (   Goal = _^Inner
    ->  calls(Module:Inner, Helpers, Head)
    ;   is_helper(Module:Goal, Home)
    ->  functor(Goal, Name, Arity),
        \+ memberchk(Name/Arity, Helpers),
        clause(Home:Goal, Body),
        calls(Home:Body, [Name/Arity|Helpers], Head)
    ;   (   Head = Goal
        ;   inner_goal(Module:Goal, Inner),
            calls(Inner, Helpers, Head)
        )
    ).

inner_goal(Module:Goal, Inner) :-
    predicate_property(Module:Goal, meta_predicate(Spec)),
    arg(Place, Spec, Kind),
    arg(Place, Goal, Argument),
    nonvar(Argument),
    argument_goal(Kind, Module:Argument, Inner).

is_helper(Module:Goal, Home) :-
    Module \== user,
    predicate_property(Module:Goal, implementation_module(Home)),
    memberchk(Home, [Module, teacher]).

argument_goal(^, Goal, Goal).
argument_goal(//, Module:Body, Module:Goal) :-
    dcg_translate_rule((phrase --> Body), (_ :- Goal)).
argument_goal(Count, Closure, Goal) :-
    integer(Count),
    length(More, Count),
    extended(Closure, More, Goal).

%!  libraries_for(:Goal, -Code:string) is det.
%!  provide(+Code:string, -Module:atom) is det.
%
%   Code says which library's or built-in predicates Goal calls beside the
%   reference. A student may not load that library, or may have a helper of the
%   same name. After provide/2, they are the same in Module all the same.

libraries_for(Goal, Code) :-
    findall(Import, imported_for(Goal, Import), Found),
    sort(Found, Imports),
    format(string(Code), "~k", [Imports]).

imported_for(Goal, import(File, Library:Name/Arity)) :-
    calls(Goal, [], Head),
    predicate_property(user:Head, defined),
    \+ own_predicate(user:Head),
    \+ predicate_property(user:Head, iso),
    predicate_property(user:Head, implementation_module(Library)),
    functor(Head, Name, Arity),
    (   module_property(Library, class(library))
    ->  module_property(Library, file(File))
    ;   File = none
    ).

provide(Code, Module) :-
    term_string(Imports, Code, [module(grading_own)]),
    findall(Import, ( element(Import, Imports), is_shadowed(Import) ),
            Shadowed),
    forall(element(Import, Shadowed), import_into(teacher, Import)),
    forall(( element(Import, Imports), is_lacking(Import) ),
           import_into(user, Import)),
    (   Shadowed == []
    ->  Module = user
    ;   Module = teacher
    ).

is_shadowed(import(_, _:Name/Arity)) :-
    functor(Head, Name, Arity),
    own_predicate(user:Head).

is_lacking(import(File, _:Predicate)) :-
    File \== none,
    \+ current_predicate(user:Predicate).

import_into(Module, import(File, Library:Name/Arity)) :-
    (   File \== none
    ->  Module:use_module(File, [Name/Arity])
    ;   functor(Head, Name, Arity),
        \+ predicate_property(Module:Head, implementation_module(Module))
    ->  assertz(Module:(Head :- @(Library:Head, user)))
    ;   true
    ).
