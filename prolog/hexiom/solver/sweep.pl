:- module(hexiom_sweep,
          [ sweep/3                     % +Symmetries, +State, -Answer
          ]).
:- use_module(library(apply), [convlist/3, foldl/4, maplist/3, maplist/4]).
:- use_module(library(debug), [debug/3]).
:- use_module(library(lists), [append/3, max_member/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../../shared/bitset',
              [cell_count/2, disjoint/2, indices_set/2, overlaps/2]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module(annealing, [settled_prices/4]).
:- use_module(frontier,
              [ best_rest/4, best_tables/3, decides/4, frontier_moves/3,
                make_move/7
              ]).
:- use_module(propagation, [confirm/2, state_counts/2, state_tiles/2]).
:- use_module(scheduler, [pause/1]).
:- set_prolog_flag(optimise, true).

/** <module> A search row by row, which learns bounds as it goes

A board is hard when its tiles only just fit, or only just do not. Say what
"fit" means by giving each value a weight, such as the room that it takes.
Then frontier.pl can tell exactly the most that the rest of the board can
weigh. If the tiles left to place weigh more, the search turns back.

Any weights give a sound _bound_, but only some give a useful one. The
_slack_ of a bound is how much more the rest could weigh than it has to.
Every so often the search stops, and looks for weights that would leave less
slack where it is now. Then it goes on from that path. A few such bounds often
do the work of a million guesses.
*/

%   A _node_ has made `depth` moves, which took this `path` to this `key`.
%   `left` counts the tiles of each value that are not yet finished.

:- fields(node(depth, path, key, left)).

%   A round searches the paths `from` one on, for so many `visits` to nodes.

:- fields(round(from, bounds, lasting(visits))).
:- inline([weigh/3, slack/3]).

weigh([W0, W1, W2, W3, W4, W5, W6], [C0, C1, C2, C3, C4, C5, C6], Weight) :-
    Weight is W0*C0 + W1*C1 + W2*C2 + W3*C3 + W4*C4 + W5*C5 + W6*C6.

slack(bound(Weights, Tables), node(Depth, _, Key, Left), Slack) :-
    best_rest(Tables, Depth, Key, Most),
    weigh(Weights, Left, Needed),
    Slack is Most - Needed.

%!  sweep(+Symmetries, +State, -Answer) is nondet.
%
%   Answer is the set of tiles of each solution of State, or else of an
%   image of it, and at last `exhausted`. Fails if the board is too wide
%   for the tables.

sweep(Symmetries, State, Answer) :-
    state_counts(State, Counts),
    frontier_moves(State, Moves, Entries),
    collect_garbage_early,
    maplist(mirror(Moves), Symmetries, Mirrors),
    Cost is 100 + Entries // 2500,
    Rounds is Cost // 3,
    settled_prices(Counts, Rounds, State, Prices),
    maplist(scarcity, Counts, Prices, Weights),
    new_bound(Moves, Cost, Weights, Bound),
    Root = node(0, 0, 0, Counts),
    rounds(1, 0, [Bound], sweep(State, Moves, Mirrors, Root, Cost), Answer).

%   By default this engine would let its garbage grow to twice its tables.

collect_garbage_early :-
    set_prolog_stack(global, factor(1)),
    set_prolog_stack(global, low(1_000_000)).

%   The first weights come from annealing: what is hard to come by is heavy.

scarcity(Count, Price, Weight) :-
    Weight is -Price * sign(Count).

new_bound(Moves, Cost, Direction, bound(Weights, Tables)) :-
    pause(Cost),
    normalised(Direction, Scaled),
    maplist(rounded, Scaled, Weights),
    debug(hexiom, 'new bound, with the weights ~w', [Weights]),
    best_tables(Moves, Weights, Tables).

rounded(Number, Integer) :-
    Integer is round(Number).

normalised(Weights0, Weights) :-
    weigh(Weights0, Weights0, Square),
    Factor is 127 / sqrt(Square + 1.0e-9),
    maplist(add_multiple(Factor), Weights0, [0, 0, 0, 0, 0, 0, 0], Weights).

add_multiple(Factor, Number, Sum0, Sum) :-
    Sum is Sum0 + Factor * Number.

%   rounds(+Number, +From, +Bounds, +Sweep, -Answer) is multi.
%
%   The first round takes about as long as a new bound, and later ones longer,
%   as bounds bring less and less.

rounds(Number, From, Bounds0, Sweep, Answer) :-
    Sweep = sweep(State, Moves, Mirrors, Root, Cost),
    Visits is Cost + Cost * Number * Number // 24,
    descend(Moves, Root, Mirrors, round(From, Bounds0, Visits), Outcome),
    (   Outcome = stopped(Path)
    ->  !,
        focus(Number, Path, Moves, Root, Focus),
        tightest_first(Focus, Bounds0, Bounds),
        better_weights(Focus, Bounds, Weights),
        new_bound(Moves, Cost, Weights, Bound),
        Next is Number + 1,
        rounds(Next, Path, [Bound|Bounds], Sweep, Answer)
    ;   Outcome = found(Path),
        path_tiles(Moves, State, Path, Answer),
        confirm(State, Answer)      % The moves ignore repeated variables.
    ).
rounds(_, _, _, _, exhausted).

path_tiles(Moves, State, Path, Tiles) :-
    findall(Index, ( decides(Moves, _, Index, Digit), overlaps(Path, Digit) ),
            Indices),
    indices_set(Indices, Chosen),
    state_tiles(State, Placed),
    Tiles is Placed \/ Chosen.

%   descend(+Moves, +Node, +Mirrors, !Round, -Outcome) is nondet.
%
%   Outcome is found(Path) for each solution below Node, or stopped(Path) once
%   the Round has no visits left.

descend([], node(_, Path, _, [0, 0, 0, 0, 0, 0, 0]), _, _, found(Path)).
descend([Move|Moves], Node, Mirrors0, Round, Outcome) :-
    Round = round(From, Bounds, Visits),
    (   Visits =< 0,
        node_path(Node, Here),
        Here > From
    ->  Outcome = stopped(Here)
    ;   count_visit(Round),
        child(From, Move, Node, Child),
        Child = node(Depth, Path, _, [C0, C1, C2, C3, C4, C5, C6]),
        min(min(min(C0, C1), min(C2, C3)), min(min(C4, C5), C6)) >= 0,
        within_bounds(Bounds, Child),
        compare_twins(Mirrors0, Depth, Path, Mirrors),
        descend(Moves, Child, Mirrors, Round, Outcome)
    ).

child(From, Move, node(Depth0, Path0, Key0, Left0),
      node(Depth, Path, Key, Left)) :-
    make_move(Move, From, Path0, Path, Key0, Key, Values),
    use_up(Values, Left0, Left),
    Depth is Depth0 + 1.

count_visit(Round) :-
    round_visits(Round, Visits0),
    Visits is Visits0 - 1,
    put_round_visits(Visits, Round),
    (   Visits mod 32 =:= 0
    ->  pause(24)
    ;   true
    ).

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

%   Of a layout and its images we need only one. We take the one that has a
%   hole at the first cell where they differ. A _mirror_ lists the cells in
%   order as twins(Depth, Own, Both): Own is the cell's digit, and Both adds
%   that of its image. They are decided after Depth moves.

mirror(Moves, Symmetry, Mirror) :-
    findall(twins(Depth, Own, Both),
            ( decides(Moves, OwnDepth, Index, Own),
              get_dict(Index, Symmetry, Image),
              Image =\= Index,
              decides(Moves, ImageDepth, Image, Other),
              Depth is max(OwnDepth, ImageDepth),
              Both is Own \/ Other
            ),
            Mirror).

%   compare_twins(+Mirrors0, +Depth, +Path, -Mirrors) is semidet.
%
%   No image comes before Path. Mirrors are what is left to compare.

compare_twins([], _, _, []).
compare_twins([Mirror|Mirrors0], Depth, Path, Mirrors) :-
    (   Mirror = [twins(Needed, Own, Both)|Twins],
        Needed =< Depth
    ->  (   cell_count(Path /\ Both, 1)
        ->  disjoint(Path, Own),
            compare_twins(Mirrors0, Depth, Path, Mirrors)
        ;   compare_twins([Twins|Mirrors0], Depth, Path, Mirrors)
        )
    ;   Mirrors = [Mirror|Others],
        compare_twins(Mirrors0, Depth, Path, Others)
    ).


                /*******************************
                *        BETTER WEIGHTS        *
                *******************************/

%   focus(+Round, +Path, +Moves, +Root, -Focus) is det.
%
%   The next bound is made for Focus, a node and the moves after it. That is
%   the root at first, and then mostly the node 40% of the way down Path.

focus(Round, Path, Moves, Root, Focus) :-
    (   Round > 4,
        Round mod 4 =\= 0,
        length(Moves, Length),
        Depth is Length * 2 // 5,
        length(Earlier, Depth),
        append(Earlier, Later, Moves),
        foldl(child(Path), Earlier, Root, Node)
    ->  Focus = Node-Later
    ;   Focus = Root-Moves
    ).

%   Each bound takes some 3 MB, so only the tightest are kept.

tightest_first(Focus, Bounds0, Bounds) :-
    map_list_to_pairs(best_slack(Focus), Bounds0, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, All),
    (   length(Bounds, 11),
        append(Bounds, _, All)
    ->  true
    ;   Bounds = All
    ).

best_slack(Node-[Move|_], Bound, Slack) :-
    (   best_child(Bound, Move, Node, Best, _)
    ->  Slack = Best
    ;   Slack = 0
    ).

best_child(Bound, Move, Node, Best, BestChild) :-
    findall(Slack-Child,
            ( child(0, Move, Node, Child),
              slack(Bound, Child, Slack)
            ),
            Rated),
    max_member(Best-BestChild, Rated).

%   better_weights(+Focus, +Bounds, -Weights) is det.
%
%   The heaviest layout under a bound uses too many of some values and too
%   few of others, and that _miss_ is what its slack consists of. Start from
%   the tightest bound, and turn its weights until none of the known misses
%   would leave more than half its slack. Below the root, aim beyond none:
%   most nodes there have no solution.

better_weights(Focus, Bounds, Weights) :-
    Bounds = [Tightest|_],
    Tightest = bound(Weights0, _),
    best_slack(Focus, Tightest, Slack),
    (   Focus = node(0, _, _, _)-_
    ->  Aim is Slack / 2 - 2
    ;   Aim is -abs(Slack) / 2 - 2
    ),
    convlist(miss(Focus), Bounds, Misses),
    turn_weights(100, Misses, Aim, Weights0, Weights).

%   Miss has, for each value, how many tiles the heaviest layout leaves over.

miss(Node-Moves, Bound, Miss) :-
    foldl(heaviest_child(Bound), Moves, Node, Leaf),
    node_left(Leaf, Miss),
    Miss \== [0, 0, 0, 0, 0, 0, 0].

heaviest_child(Bound, Move, Node, Child) :-
    best_child(Bound, Move, Node, _, Child).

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
