:- module(shared_english,
          [ enumeration/2,              % +Items, -Text
            counted/3                   % +Count, +Noun, -Text
          ]).
:- use_module(library(lists), [append/3]).

/** <module> Lists and numbers in a sentence
*/

%!  enumeration(+Items:list, -Text:string) is det.
%
%   Text is "a, b and c", for at least one item. Of more than eight, six are
%   named: "a, b, c, d, e, f and 3 more".

enumeration(Items, Text) :-
    length(Items, Count),
    (   Count > 8
    ->  length(Leading, 6),
        append(Leading, _, Items),
        Others is Count - 6,
        format(string(Last), "~d more", [Others])
    ;   once(append(Leading, [Last], Items))
    ),
    (   Leading == []
    ->  format(string(Text), "~w", [Last])
    ;   atomic_list_concat(Leading, ', ', Start),
        format(string(Text), "~w and ~w", [Start, Last])
    ).

%!  counted(+Count:integer, +Noun, -Text:string) is det.
%
%   Text is "1 cell" or "2 cells".

counted(Count, Noun, Text) :-
    (   Count =:= 1
    ->  format(string(Text), "1 ~w", [Noun])
    ;   format(string(Text), "~d ~ws", [Count, Noun])
    ).
