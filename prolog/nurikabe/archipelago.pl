:- module(nurikabe_archipelago,
          [ archipelago/2,              % +Leaves, -Islands
            alone/3,                    % +Island, +Reach, -Islands
            no_islands/1,               % ?Islands
            reached/3,                  % +Islands, -Reached, -Shared
            island_list/2,              % +Islands, -List
            revise_near/7               % +Islands0, :Rule, +Cells, ...
          ]).
:- use_module('../shared/bitset').
:- use_module('../shared/inline', [inline/1]).
:- set_prolog_flag(optimise, true).

/** <module> The unfinished islands, in a tree
*/

:- meta_predicate revise_near(+, 5, +, +, +, -, -).
:- inline([alone/3, no_islands/1, reached/3]).

alone(Island, Reach, islands(Reach, 0, one(Island))).
no_islands(islands(0, 0, none)).
reached(islands(Reached, Shared, _), Reached, Shared).

archipelago(Leaves, Islands) :-
    (   Leaves == []
    ->  no_islands(Islands)
    ;   Leaves = [Islands]
    ->  true
    ;   join_pairs(Leaves, Fewer),
        archipelago(Fewer, Islands)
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

revise_near(Islands0, Rule, Cells, Grid, Board0, Board, Islands) :-
    near(Islands0, Rule, Cells, Grid, Board0, Board, Islands).

near(Islands0, Rule, Cells, Grid, Board0, Board, Islands) :-
    Islands0 = islands(Reached, _, Content),
    (   disjoint(Reached, Cells)
    ->  Islands = Islands0,
        Board = Board0
    ;   Content = two(Left0, Right0)
    ->  near(Left0, Rule, Cells, Grid, Board0, Board1, Left),
        near(Right0, Rule, Cells, Grid, Board1, Board, Right),
        (   same_term(Left, Left0),
            same_term(Right, Right0)
        ->  Islands = Islands0
        ;   join(Left, Right, Islands)
        )
    ;   Content = one(Island),
        call(Rule, Island, Grid, Board0, Board, Revised),
        (   Revised == unchanged
        ->  Islands = Islands0
        ;   Islands = Revised
        )
    ).
