:- module(nurikabe_steps,
          [ simplest/5,                 % +Effort, +Board, +Walls, +Rooms, ...
            steps_to/6                  % +Effort, +Board, +Walls, +Rooms, ...
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module('../../shared/bitset',
              [overlaps/2, union_of/2, within/2, without/3]).
:- use_module('../grid', [around/4]).
:- use_module(paper_board, [board_grid/2, board_unknown/2]).
:- use_module(probing, [given_away/4, shortest_probe/5]).
:- use_module(reasoning, [apply_all/3, deduction/4, prepared/4]).

/** <module> Choosing the next deduction, and the way to a given cell

A _finding_ is Deduction-Board: a deduction, and the board that it was read
from. The _means_ of finding one are these, from the simplest:

    | `rule(Level)`  | a rule of Level                               |
    | `probe(Level)` | a probe that uses the rules up to Level       |
    | `search`       | the solver's word for it                      |

An _effort_ is the last of them that may be used.

Walls and Rooms hold the cells that may turn out to be such. For a `search`
they must be known to be.
*/

%   So many steps to a cell are worth thinning out, at so many inferences each.

most_thinned(60).
thinning_effort(300_000).

%!  simplest(+Effort, +Board, +Walls, +Rooms, -Finding) is semidet.
%
%   Finding decides some of Walls or Rooms as simply as can be.

simplest(Effort, Board, Walls, Rooms, Finding) :-
    once(( means_up_to(Effort, Means),
           found(Means, Board, Walls, Rooms, Finding)
         )).

means_up_to(Effort, Means) :-
    All = [ rule(easy), rule(medium), rule(hard), probe(medium), probe(hard),
            search
          ],
    once(append(Simpler, [Effort|_], All)),
    (   member(Means, Simpler)
    ;   Means = Effort
    ).

found(Means, Board0, Walls, Rooms, Deduction-Board) :-
    board_unknown(Board0, Unknown),
    Wanted is Unknown /\ (Walls \/ Rooms),
    Wanted =\= 0,
    (   Means = rule(Level)
    ->  once(prepared(Level, Level, Board0, Board)),
        deduction(Level, Board, Wanted, Deduction)
    ;   Board = Board0,
        (   Means = probe(Level)
        ->  shortest_probe(Level, Board, Walls, Rooms, Deduction)
        ;   given_away(Board, Walls, Rooms, Deduction)
        )
    ).

%!  steps_to(+Effort, +Board, +Walls, +Rooms, +Targets, -Findings) is semidet.
%
%   The last of Findings decides a cell of Targets, and the others lead up to
%   it. We work in a small area round Targets and widen it only when stuck.
%   Then we try to do without each step.

steps_to(Effort, Board, Walls, Rooms, Targets, Findings) :-
    board_grid(Board, Grid),
    findall(Area,
            ( member(Distance, [0, 1, 2, 4, 8, 16, 100]),
              around(Grid, Targets, Distance, Area)
            ),
            Repeated),
    sort(Repeated, Areas),
    Job = job(Effort, Walls, Rooms, Targets),
    within_areas(Job, Board, Areas, 0, All),
    reverse(All, [_|Earlier]),
    length(Earlier, Count),
    most_thinned(Most),
    (   Count =< Most
    ->  foldl(omit(Job, Board), Earlier, All, Findings)
    ;   Findings = All
    ).

%   The rules have got stuck in the areas smaller than Least.

within_areas(Job, Board0, Areas, Least0, [Finding|Later]) :-
    Job = job(Effort, Walls, Rooms, Targets),
    once(( attempt(Effort, Targets, Areas, Least0, Means, Area),
           NearWalls is Walls /\ Area,
           NearRooms is Rooms /\ Area,
           found(Means, Board0, NearWalls, NearRooms, Finding)
         )),
    Finding = Deduction-Board1,
    (   arg(2, Deduction, Cells),
        overlaps(Cells, Targets)
    ->  Later = []
    ;   apply_all([Deduction], Board1, Board),
        (   Means = rule(_)
        ->  Least = Area
        ;   Least = 0
        ),
        within_areas(Job, Board, Areas, Least, Later)
    ).

%   A rule close by is better than a simpler one far off. A probe comes after
%   every rule, as it may be long.

attempt(_, Targets, _, _, rule(Level), Targets) :-
    member(Level, [easy, medium]).
attempt(Effort, _, Areas, Least, rule(Level), Area) :-
    member(Area, Areas),
    within(Least, Area),
    means_up_to(Effort, rule(Level)).
attempt(Effort, _, Areas, _, Means, Area) :-
    means_up_to(Effort, Means),
    Means \= rule(_),
    member(Area, Areas).

omit(Job, Board, decided(_, Omitted, _)-_, Findings0, Findings) :-
    findall(Cells, member(decided(_, Cells, _)-_, Findings0), Sets),
    union_of(Sets, Used),
    without(Used, Omitted, Allowed),
    Job = job(Effort0, Walls, Rooms, Targets),
    (   Effort0 == search
    ->  Effort = probe(medium)
    ;   Effort = Effort0
    ),
    thinning_effort(Limit),
    (   Allowed =\= Used,
        call_with_inference_limit(
            within_areas(job(Effort, Walls, Rooms, Targets), Board,
                         [Allowed], 0, Fewer),
            Limit, _),
        nonvar(Fewer),
        length(Fewer, Count),
        length(Findings0, Count0),
        Count < Count0
    ->  Findings = Fewer
    ;   Findings = Findings0
    ).
