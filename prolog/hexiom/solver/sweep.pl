:- module(hexiom_sweep,
          [ sweep/3                     % +Symmetries, +State, -Answer
          ]).
:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(debug), [debug/3]).
:- use_module(library(lists), [max_member/2]).
:- use_module(library(nb_set),
              [add_nb_set/2, add_nb_set/3, empty_nb_set/1, size_nb_set/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../shared/bitset', [indices_set/2]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module(annealing, [settled_prices/3]).
:- use_module(frontier,
              [best_rest/4, best_tables/3, frontier_moves/3, make_move/6]).
:- use_module(propagation,
              [ confirm/2, state_counts/2, state_open/2, state_tiles/2,
                vacant_homes/2
              ]).
:- use_module(scheduler, [pause/1]).
:- use_module(search, [place_tile/4]).
:- set_prolog_flag(optimise, true).

/** <module> A search row by row, within bounds that it learns first

A board is hard when its tiles only just fit, or only just do not. Say what
"fit" means by giving each value a weight, such as the room that it takes.
Then frontier.pl can tell exactly the most that the rest of the board can
weigh. If the tiles left to place weigh more, the search turns back.

Any weights give a sound _bound_, but only some give a useful one. The
_slack_ of a bound is how much more the rest could weigh than it has to. So
we first look for weights that leave little slack. A few such bounds often do
the work of a million guesses.

No bound can rule out counts that lie halfway between those of two layouts,
such as a board of 0s and a heap of 6s. So we split the puzzle into _cases_, by
where a high tile lies. The layouts of one case are more alike, which makes its
bounds tighter, and its tables are smaller too.
*/

%   A _node_ has made `depth` moves, which led to this `key` and put tiles on
%   the `chosen` cells. `left` counts the tiles that are not yet finished.

:- fields(node(depth, key, chosen, left)).
:- inline([weigh/3, slack/3]).

weigh([W0, W1, W2, W3, W4, W5, W6], [C0, C1, C2, C3, C4, C5, C6], Weight) :-
    Weight is W0*C0 + W1*C1 + W2*C2 + W3*C3 + W4*C4 + W5*C5 + W6*C6.

slack(bound(Weights, Tables), node(Depth, Key, _, Left), Slack) :-
    best_rest(Tables, Depth, Key, Most),
    weigh(Weights, Left, Needed),
    Slack is Most - Needed.

%!  sweep(+Symmetries, +State, -Answer) is nondet.
%
%   Answer is the set of tiles of each solution of State, or else of an
%   image of it, and at last `exhausted`. Fails if the board is too wide
%   for the tables.

sweep(Symmetries0, State0, Answer) :-
    frontier_moves(State0, _, Entries),
    Entries =< 5_000_000,
    collect_garbage_early,
    Rounds is 33 + Entries // 7500,
    settled_prices(Rounds, State0, Prices),
    maplist(scarcity, Prices, Weights),
    (   opening(Symmetries0, State0, Symmetries, State),
        sweep_case(Weights, Symmetries, State, Answer)
    ;   Answer = exhausted
    ).

%   An empty hexagon is split at once, as only a few of its cells really differ.

opening(Symmetries0, State0, Symmetries, State) :-
    (   length(Symmetries0, 11),
        state_tiles(State0, 0)
    ->  place_tile(Symmetries0, State0, Symmetries, State)
    ;   Symmetries-State = Symmetries0-State0
    ).

%   By default this engine would let its garbage grow to twice its tables.

collect_garbage_early :-
    set_prolog_stack(global, factor(1)),
    set_prolog_stack(global, low(1_000_000)).

%   The first weights come from annealing: what is hard to come by is heavy.

scarcity(_-Price, Weight) :-
    Weight is -Price.

%   A value whose tiles are all placed weighs nothing. It would give a bound
%   that has no slack, and yet says nothing.

if_vacant(Vacant, Weight0, Weight) :-
    Weight is Weight0 * sign(Vacant).

%   On a small board, a case whose best bound has much slack is split again.

sweep_case(Weights0, Symmetries0, State0, Tiles) :-
    state_open(State0, Open),
    state_tiles(State0, Placed),
    (   Open =:= 0
    ->  Tiles = Placed
    ;   frontier_moves(State0, Moves, Entries),
        state_counts(State0, Counts),
        Root = node(0, 0, [], Counts),
        Cost is 100 + Entries // 2500,
        vacant_homes(State0, Vacant),
        maplist(if_vacant, Vacant, Weights0, Direction),
        learn(Direction, case(Moves, Root, Cost), [], [], Rated),
        (   Rated = [Slack-bound(Weights, _)|_],
            Slack > 150,
            popcount(Open) =< 64
        ->  place_tile(Symmetries0, State0, Symmetries, State),
            sweep_case(Weights, Symmetries, State, Tiles)
        ;   pairs_values(Rated, Bounds),
            empty_nb_set(Dead),
            descend(Moves, Bounds, Dead, Root, Chosen),
            indices_set(Chosen, New),
            Tiles is Placed \/ New,
            confirm(State0, Tiles)  % The moves ignore repeated variables.
        )
    ).

%   descend(+Moves, +Bounds, !Dead, +Node, -Chosen:list) is nondet.
%
%   Chosen are the open cells that get a tile in a solution below Node. The low
%   tiles can often reach one frontier in thousands of ways, so we remember the
%   first of the Dead ends.

descend([], _, _, node(_, _, Chosen, [0, 0, 0, 0, 0, 0, 0]), Chosen).
descend([Move|Moves], Bounds, Dead, Node, Chosen) :-
    pause(1),
    child(Move, Node, Child),
    Child = node(Depth, Key, _, [C0, C1, C2, C3, C4, C5, C6]),
    min(min(min(C0, C1), min(C2, C3)), min(min(C4, C5), C6)) >= 0,
    within_bounds(Bounds, Child),
    End = end(Depth, Key, C0, C1, C2, C3, C4, C5, C6),
    \+ add_nb_set(End, Dead, false),
    (   descend(Moves, Bounds, Dead, Child, Chosen)
    *-> true
    ;   size_nb_set(Dead, Size),
        Size < 100_000,
        add_nb_set(End, Dead),
        fail
    ).

child(Move, node(Depth0, Key0, Chosen0, Left0),
      node(Depth, Key, Chosen, Left)) :-
    make_move(Move, Key0, Key, Chosen0, Chosen, Values),
    use_up(Values, Left0, Left),
    Depth is Depth0 + 1.

within_bounds([], _).
within_bounds([Bound|Bounds], Node) :-
    slack(Bound, Node, Slack),
    Slack >= 0,
    within_bounds(Bounds, Node).

use_up([], Left, Left).
use_up([Value|Values], Left0, Left) :-
    one_fewer(Value, Left0, Left1),
    use_up(Values, Left1, Left).

one_fewer(Value, [Count0|Counts0], [Count|Counts]) :-
    (   Value =:= 0
    ->  Count is Count0 - 1,
        Counts = Counts0
    ;   Count = Count0,
        Lower is Value - 1,
        one_fewer(Lower, Counts0, Counts)
    ).

%   learn(+Direction, +Case, +Misses, +Rated0, -Rated) is semidet.
%
%   Rated has Slack-Bound for some bounds, the tightest first: five, and up to
%   twelve while each is tighter than all before it. Fails if one of them shows
%   that the Case has no solution.
%
%   The heaviest layout under a bound uses too many of some values and too few
%   of others, and that _miss_ is what its slack consists of. For the next
%   bound, turn the best weights so far until none of the Misses would leave
%   more than half their slack.

learn(Direction, Case, Misses, Rated0, Rated) :-
    Case = case([Move|Moves], Root, Cost),
    pause(Cost),
    new_bound([Move|Moves], Direction, Bound),
    heaviest(Bound, Move, _-Root, Slack-Child),
    Slack >= 0,
    keysort([Slack-Bound|Rated0], Rated1),
    Rated1 = [Least-bound(Weights, _)|_],
    length(Rated1, Count),
    (   (   Count < 5
        ->  true
        ;   Count < 12,
            Slack =:= Least
        ),
        foldl(heaviest(Bound), Moves, Slack-Child, _-Leaf),
        node_left(Leaf, Miss),
        \+ memberchk(Miss, [[0, 0, 0, 0, 0, 0, 0]|Misses])
    ->  Aim is Least / 2 - 2,
        turn_weights(100, [Miss|Misses], Aim, Weights, Turned),
        learn(Turned, Case, [Miss|Misses], Rated1, Rated)
    ;   Rated = Rated1
    ).

new_bound(Moves, Direction, bound(Weights, Tables)) :-
    normalised(Direction, Scaled),
    maplist(rounded, Scaled, Weights),
    debug(hexiom, 'new bound, with the weights ~w', [Weights]),
    best_tables(Moves, Weights, Tables).

rounded(Number, Integer) :-
    Integer is round(Number).

%   Best is Slack-Child for the child of Node that has the most slack.

heaviest(Bound, Move, _-Node, Best) :-
    findall(Slack-Child,
            ( child(Move, Node, Child),
              slack(Bound, Child, Slack)
            ),
            Children),
    max_member(Best, Children).

turn_weights(Tries, Misses, Aim, Weights0, Weights) :-
    (   Tries > 0,
        maplist(distance(Weights0, Aim), Misses, Distances),
        max_member(Distance-Length-Miss, Distances),
        Distance > 0.01
    ->  Factor is 1.5 * Distance / Length,
        maplist(add_multiple(Factor), Miss, Weights0, Turned),
        normalised(Turned, Weights1),
        Fewer is Tries - 1,
        turn_weights(Fewer, Misses, Aim, Weights1, Weights)
    ;   Weights = Weights0
    ).

%   Weights must move by Distance towards Miss, for its slack to be Aim.

distance(Weights, Aim, Miss, Distance-Length-Miss) :-
    weigh(Weights, Miss, Weight),
    weigh(Miss, Miss, Square),
    Length is sqrt(Square),
    Distance is (-Weight - Aim) / Length.

normalised(Weights0, Weights) :-
    weigh(Weights0, Weights0, Square),
    Factor is 127 / sqrt(Square + 1.0e-9),
    maplist(add_multiple(Factor), Weights0, [0, 0, 0, 0, 0, 0, 0], Weights).

add_multiple(Factor, Number, Sum0, Sum) :-
    Sum is Sum0 + Factor * Number.
