:- module(nurikabe_archipelago,
          [ archipelago/2,              % +List, -Islands
            reached/3,                  % +Islands, -Reached, -Shared
            island_list/2,              % +Islands, -List
            revise_near/6               % +Cells, :Revision, +Islands0, ...
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../../shared/bitset', [disjoint/2]).
:- use_module('../../shared/inline', [inline/1]).
:- use_module(island, [island_reach/2]).
:- set_prolog_flag(optimise, true).

/** <module> The unfinished islands, in a tree

A node is islands(Reached, Shared, Content), where Content is `none`,
one(Island) or two(Left, Right). Reached holds the cells that some island
below it can reach, and Shared those that several can.

A change to the board concerns only the islands that reach it. The tree
finds those, and keeps both sets up to date, without visiting the others.
*/

:- meta_predicate revise_near(+, 4, +, -, +, -).
:- inline([reached/3]).

%!  reached(+Islands, -Reached, -Shared) is det.
%
%   Some island can reach each cell of Reached, and several each of Shared.

reached(islands(Reached, Shared, _), Reached, Shared).

%!  archipelago(+List, -Islands) is det.
%
%   Islands is a balanced tree of the unfinished islands in List.

archipelago(List, Islands) :-
    maplist(leaf, [finished|List], Leaves),
    join_all(Leaves, Islands).

leaf(Island, Leaf) :-
    (   Island == finished
    ->  Leaf = islands(0, 0, none)
    ;   island_reach(Island, Reach),
        Leaf = islands(Reach, 0, one(Island))
    ).

join_all(Trees, Tree) :-
    (   Trees = [Tree]
    ->  true
    ;   join_pairs(Trees, Fewer),
        join_all(Fewer, Tree)
    ).

join_pairs(Trees, Joined) :-
    (   Trees = [Left, Right|Rest]
    ->  join(Left, Right, Both),
        Joined = [Both|Others],
        join_pairs(Rest, Others)
    ;   Joined = Trees
    ).

join(Left, Right, Both) :-
    reached(Left, Reached1, Shared1),
    reached(Right, Reached2, Shared2),
    (   Reached1 == 0
    ->  Both = Right
    ;   Reached2 == 0
    ->  Both = Left
    ;   Reached is Reached1 \/ Reached2,
        Shared is (Reached1 /\ Reached2) \/ Shared1 \/ Shared2,
        Both = islands(Reached, Shared, two(Left, Right))
    ).

%!  island_list(+Islands, -List) is det.
%
%   List holds the islands, in the order that archipelago/2 was given them.

island_list(Islands, List) :-
    island_list(Islands, List, []).

island_list(islands(_, _, Content), List, Tail) :-
    (   Content = two(Left, Right)
    ->  island_list(Left, List, Middle),
        island_list(Right, Middle, Tail)
    ;   Content = one(Island)
    ->  List = [Island|Tail]
    ;   List = Tail
    ).

%!  revise_near(+Cells, :Revision, +Islands0, -Islands,
%!              +Board0, -Board) is semidet.
%
%   Apply Revision, as island.pl defines it, to each island that can reach
%   one of Cells. If none changes, Islands is the very same term as Islands0.

revise_near(Cells, Revision, Islands0, Islands, Board0, Board) :-
    Islands0 = islands(Reached, _, Content),
    (   disjoint(Reached, Cells)
    ->  Islands = Islands0,
        Board = Board0
    ;   Content = two(Left0, Right0)
    ->  revise_near(Cells, Revision, Left0, Left, Board0, Board1),
        revise_near(Cells, Revision, Right0, Right, Board1, Board),
        (   same_term(Left, Left0),
            same_term(Right, Right0)
        ->  Islands = Islands0
        ;   join(Left, Right, Islands)
        )
    ;   Content = one(Island0),
        call(Revision, Island0, Island, Board0, Board),
        (   same_term(Island, Island0)
        ->  Islands = Islands0
        ;   leaf(Island, Islands)
        )
    ).
