:- module(hexiom_sweep,
          [ sweep/4                     % +Symmetries, +Counts, +State, -Answer
          ]).
:- use_module(library(apply), [convlist/3, maplist/3, maplist/4]).
:- use_module(library(debug), [debug/3]).
:- use_module(library(lists), [append/3, max_member/2, member/2, nth1/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../../shared/bitset',
              [cell_count/2, disjoint/2, first_index/2, singleton/2]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module(frontier,
              [ best_rest/4, best_tables/3, frontier_steps/3, step_cell/2,
                take_step/5
              ]).
:- use_module(propagation, [confirm/2, state_tiles/2]).
:- use_module(symmetry, [image_index/3]).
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
slack where it is now. A few such bounds often do the work of a million
guesses.
*/

%   A node has taken `depth` steps from the root, and has `steps` to go.
%   `left` counts the tiles of each value that are not yet finished. At the
%   cells in `pending`, the other choice has yet to be tried.

:- fields(node(steps, depth, key, left, tiles, pending, parent)).
:- inline([weigh/3, slack/3]).

weigh([W0, W1, W2, W3, W4, W5, W6], [C0, C1, C2, C3, C4, C5, C6], Weight) :-
    Weight is W0*C0 + W1*C1 + W2*C2 + W3*C3 + W4*C4 + W5*C5 + W6*C6.

slack(bound(Weights, Tables), node(_, Depth, Key, Left, _, _, _), Slack) :-
    best_rest(Tables, Depth, Key, Most),
    weigh(Weights, Left, Needed),
    Slack is Most - Needed.

%!  sweep(+Symmetries, +Counts:list, +State, -Answer) is nondet.
%
%   Answer is the set of tiles of each solution of State, or else of an
%   image of it, and at last `exhausted`. Fails if the board is too wide
%   for the tables.

sweep(Symmetries, Counts, State, Answer) :-
    frontier_steps(State, Steps, Entries),
    state_tiles(State, Tiles),
    Root = node(Steps, 0, 0, Counts, Tiles, 0, none),
    maplist(step_cell, Steps, Cells),
    maplist(mirror(Cells), Symmetries, Mirrors),
    Cost is 100 + Entries // 2500,
    room_taken(Room),
    maplist(weight_if_present, Counts, Room, Weights),
    new_bound(Steps, Cost, Weights, Bound),
    rounds([Root], [Bound], 1, sweep(State, Steps, Cost, Mirrors), Answer).

%   The room that a tile takes on a full board, with its share of the holes
%   around it. These are the weights that such boards tend to end up with.

room_taken([3.5, 2.5, 1.75, 1.5, 1.25, 1.125, 1]).

weight_if_present(Count, Room, Weight) :-
    Weight is Room * sign(Count).

new_bound(Steps, Cost, Direction, bound(Weights, Tables)) :-
    pause(Cost),
    normalised(Direction, Scaled),
    maplist(rounded, Scaled, Weights),
    debug(hexiom, 'new bound, with the weights ~w', [Weights]),
    best_tables(Steps, Weights, Tables).

rounded(Number, Integer) :-
    Integer is round(Number).

normalised(Weights0, Weights) :-
    weigh(Weights0, Weights0, Square),
    Factor is 127 / sqrt(Square + 1.0e-9),
    maplist(add_multiple(Factor), Weights0, [0, 0, 0, 0, 0, 0, 0], Weights).

add_multiple(Factor, Number, Sum0, Sum) :-
    Sum is Sum0 + Factor * Number.

%   rounds(+Agenda, +Bounds, +Round, +Sweep, -Answer) is multi.
%
%   Agenda has the nodes still to visit. The first round takes about half as
%   long as a new bound, and later ones longer, as bounds bring less and less.

rounds(Agenda0, Bounds0, Round, Sweep, Answer) :-
    Sweep = sweep(State, Steps, Cost, Mirrors),
    Visits is Cost * (2 + Round * Round // 12),
    visit(Agenda0, Visits, Bounds0, Mirrors, Outcome),
    (   Outcome = found(Tiles)
    ->  confirm(State, Tiles),      % The steps ignore repeated variables.
        Answer = Tiles
    ;   Outcome = stopped(Agenda)
    ->  Agenda = [Node|_],
        focus(Round, Node, Focus),
        tightest_first(Focus, Bounds0, Bounds),
        better_weights(Focus, Bounds, Weights),
        new_bound(Steps, Cost, Weights, Bound),
        Next is Round + 1,
        rounds(Agenda, [Bound|Bounds], Next, Sweep, Answer)
    ;   Answer = Outcome
    ).

%   visit(+Agenda, +Visits, +Bounds, +Mirrors, -Outcome) is multi.
%
%   Outcome is found(Tiles) for each solution within so many Visits. Last
%   comes stopped(Agenda), or `exhausted`.

visit([], _, _, _, exhausted).
visit([Node|Nodes], Visits0, Bounds, Mirrors, Outcome) :-
    (   Visits0 =:= 0
    ->  Outcome = stopped([Node|Nodes])
    ;   node_steps(Node, [])
    ->  (   node_left(Node, [0, 0, 0, 0, 0, 0, 0]),
            node_tiles(Node, Tiles),
            Outcome = found(Tiles)
        ;   visit(Nodes, Visits0, Bounds, Mirrors, Outcome)
        )
    ;   (   Visits0 mod 32 =:= 0
        ->  pause(8)
        ;   true
        ),
        (   seen_in_mirror(Mirrors, Node)
        ->  Agenda = Nodes
        ;   expand(Node, Bounds, Nodes, Agenda)
        ),
        Visits is Visits0 - 1,
        visit(Agenda, Visits, Bounds, Mirrors, Outcome)
    ).

%   Put the children that pass every bound on the agenda, the one with more
%   slack first.

expand(Node, Bounds, Nodes, Agenda) :-
    (   viable_child(Node, 0, Bounds, Hole, HoleSlack)
    ->  (   viable_child(Node, 1, Bounds, Tile, TileSlack)
        ->  (   TileSlack > HoleSlack
            ->  both(Tile, Hole, Nodes, Agenda)
            ;   both(Hole, Tile, Nodes, Agenda)
            )
        ;   Agenda = [Hole|Nodes]
        )
    ;   viable_child(Node, 1, Bounds, Tile, _)
    ->  Agenda = [Tile|Nodes]
    ;   Agenda = Nodes
    ).

both(First0, Second, Nodes, [First, Second|Nodes]) :-
    node_tiles(First0, Tiles1),
    node_tiles(Second, Tiles2),
    node_pending(First0, Pending0),
    Pending is Pending0 \/ (Tiles1 xor Tiles2),
    set_node_pending(Pending, First0, First).

viable_child(Node, Bit, Bounds, Child, Slack) :-
    child(Node, Bit, Child),
    node_left(Child, [C0, C1, C2, C3, C4, C5, C6]),
    min(min(min(C0, C1), min(C2, C3)), min(min(C4, C5), C6)) >= 0,
    least_slack(Bounds, Child, 1_000_000, Slack).

least_slack([], _, Least, Least).
least_slack([Bound|Bounds], Node, Least0, Least) :-
    slack(Bound, Node, Slack),
    Slack >= 0,
    Least1 is min(Least0, Slack),
    least_slack(Bounds, Node, Least1, Least).

child(Node, Bit, node(Steps, Depth, Key, Left, Tiles, Pending, Node)) :-
    Node = node([Step|Steps], Depth0, Key0, Left0, Tiles0, Pending, _),
    take_step(Step, Bit, Key0, Key, Values),
    use_up(Values, Left0, Left),
    Depth is Depth0 + 1,
    (   Bit =:= 0
    ->  Tiles = Tiles0
    ;   step_cell(Step, Cell),
        Tiles is Tiles0 \/ Cell
    ).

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

%   A _mirror_ has twins(Depth, Cell, Both) for the cell of each step: Both is
%   that cell and its image, which are decided after Depth steps.

mirror(Cells, Symmetry, Mirror) :-
    findall(twins(Depth, Cell, Both),
            ( nth1(Own, Cells, Cell),
              first_index(Cell, Index),
              image_index(Symmetry, Index, ImageIndex),
              singleton(ImageIndex, Image),
              nth1(Other, Cells, Image),
              Other =\= Own,
              Depth is max(Own, Other),
              Both is Cell \/ Image
            ),
            Mirror).

%   An image of Node parts from it at a cell whose other choice is done with,
%   so all that lies below Node has been seen. To ask at every step would
%   cost more than it saves.

seen_in_mirror(Mirrors, Node) :-
    node_depth(Node, Depth),
    Depth mod 3 =:= 0,
    node_tiles(Node, Tiles),
    node_pending(Node, Pending),
    member(Mirror, Mirrors),
    first_difference(Mirror, Depth, Tiles, Cell),
    disjoint(Cell, Pending),
    !.

first_difference([twins(Needed, Own, Both)|Mirror], Depth, Tiles, Cell) :-
    Needed =< Depth,
    (   cell_count(Tiles /\ Both, 1)
    ->  Cell = Own
    ;   first_difference(Mirror, Depth, Tiles, Cell)
    ).

%   focus(+Round, +Node, -Focus) is det.
%
%   The next bound is made for Focus. That is the root at first, and then
%   mostly the node from which Node comes, 40% of the way down.

focus(Round, Node, Focus) :-
    (   ( Round < 4 ; Round mod 4 =:= 1 )
    ->  Depth = 0
    ;   node_depth(Node, Taken),
        node_steps(Node, Steps),
        length(Steps, ToGo),
        Depth is (Taken + ToGo) * 2 // 5
    ),
    ancestor(Node, Depth, Focus).

ancestor(Node, Depth, Ancestor) :-
    (   node_depth(Node, Taken),
        Taken > Depth
    ->  node_parent(Node, Parent),
        ancestor(Parent, Depth, Ancestor)
    ;   Ancestor = Node
    ).

%   Each bound takes some 10 MB, so only the tightest seven are kept.

tightest_first(Focus, Bounds0, Bounds) :-
    map_list_to_pairs(best_slack(Focus), Bounds0, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, All),
    (   length(Bounds, 7),
        append(Bounds, _, All)
    ->  true
    ;   Bounds = All
    ).

best_slack(Node, Bound, Slack) :-
    (   best_child(Bound, Node, Best, _)
    ->  Slack = Best
    ;   Slack = 0
    ).

best_child(Bound, Node, Slack, Child) :-
    (   child(Node, 0, Hole)
    ->  slack(Bound, Hole, HoleSlack),
        (   child(Node, 1, Tile),
            slack(Bound, Tile, Slack),
            Slack > HoleSlack
        ->  Child = Tile
        ;   Slack-Child = HoleSlack-Hole
        )
    ;   child(Node, 1, Child),
        slack(Bound, Child, Slack)
    ).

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
    (   node_depth(Focus, 0)
    ->  Aim is Slack / 2 - 2
    ;   Aim is -abs(Slack) / 2 - 2
    ),
    convlist(miss(Focus), Bounds, Misses),
    turn_weights(100, Misses, Aim, Weights0, Weights).

%   Miss has, for each value, how many tiles the heaviest layout leaves over.

miss(Node, Bound, Miss) :-
    (   node_steps(Node, [])
    ->  node_left(Node, Miss),
        Miss \== [0, 0, 0, 0, 0, 0, 0]
    ;   best_child(Bound, Node, _, Child),
        miss(Child, Bound, Miss)
    ).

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
