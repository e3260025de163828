:- module(nurikabe_settle,
          [ undecided/3,                % +Level, +Puzzle, -Cells
            outcome/4,                  % +Level, +Puzzle, +Foresight, ...
            revised/6,                  % +Level, +Puzzle, +Foresight, ...
            settled/2,                  % +Puzzle, -Outcome
            supposed/5,                 % +Walls, +Rooms, +Allowed, ...
            outcome_marks/3             % +Outcome, -Walls, -Unknown
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../../shared/bitset',
              [disjoint/2, overlaps/2, singleton/2, within/2, without/3]).
:- use_module('../../shared/inline', [inline/1]).
:- use_module('../connectivity', [new_memo/2]).
:- use_module('../grid',
              [beside/3, flood/4, grid_cells/2, grown/3, grown_diagonally/3]).
:- use_module('../marks', [clue_cells/2]).
:- use_module(sweeps,
              [ marked/6, paths/8, regions/5, state_islands/2, state_unknown/2,
                state_walls/2, survey/8
              ]).
:- set_prolog_flag(optimise, true).

/** <module> The easy and medium rules, all at once and without reasons

The generator asks thousands of times how far the rules get, and so does the
search for a probe. A mark never stops a cell from being deduced, so that
does not depend on their order. Here we take the cheapest first, and look
again only at what has changed. The answer is that of easy.pl and medium.pl,
where the rules are explained.

An _outcome_ is stuck(Grid, Seen, State) when no rule applies any more, or
refuted(Walls, Unknown) with the marks that show a contradiction.

_Claimed_ cells are or were exits of an island. An island's reach is brought
up to date only if it is `stale`, or a cell of it is no longer _free_.

A caller who knows the solution can save the rules a vain search. In its
_foresight_, foresight(NoWalls, NoRooms, Spared), they will find no wall in
NoWalls and no room in NoRooms, and may stop once only Spared cells are left.
*/

:- inline([news/3]).

news(FoundWalls-FoundRooms, Wanted, Walls-Rooms) :-
    Walls is FoundWalls /\ Wanted,
    Rooms is FoundRooms /\ Wanted,
    \+ ( Walls == 0,
         Rooms == 0
       ).

%!  undecided(+Level, +Puzzle, -Cells) is det.
%
%   The rules up to Level, `easy` or `medium`, decide all but Cells. Puzzle
%   has a solution that keeps its marks.

undecided(Level, Puzzle, Cells) :-
    outcome(Level, Puzzle, foresight(0, 0, 0), Outcome),
    outcome_marks(Outcome, _, Cells).

%!  settled(+Puzzle, -Outcome) is det.
%
%   Outcome is what the rules make of Puzzle and its marks.

settled(Puzzle, Outcome) :-
    outcome(medium, Puzzle, foresight(0, 0, 0), Outcome).

%!  supposed(+Walls, +Rooms, +Allowed, +Stuck, -Outcome) is det.
%
%   Outcome follows from the outcome Stuck and these new marks, if the rules
%   may mark only cells of Allowed.

supposed(Walls, Rooms, Allowed, stuck(Grid, Seen, State), Outcome) :-
    Job = job(medium, Grid, Allowed, foresight(0, 0, none)),
    settle(Walls, Rooms, Job, Seen, State, Outcome).

%!  outcome_marks(+Outcome, -Walls, -Unknown) is det.
%
%   The cells of Outcome that are not rooms.

outcome_marks(stuck(_, _, State), Walls, Unknown) :-
    state_walls(State, Walls),
    state_unknown(State, Unknown).
outcome_marks(refuted(Walls, Unknown), Walls, Unknown).

%!  outcome(+Level, +Puzzle, +Foresight, -Outcome) is det.
%
%   As settled/2, by the rules up to Level.

outcome(Level, Puzzle, Foresight, Outcome) :-
    arg(1, Puzzle, Grid),
    grid_cells(Grid, All),
    start(Level, Puzzle, Foresight, All, All, []-0, Outcome).

%!  revised(+Level, +Puzzle, +Foresight, +Area, +Stuck, -Outcome) is det.
%
%   As outcome/4, for a Puzzle that differs from the outcome Stuck only in
%   Area. What is known of the islands elsewhere is kept, so Puzzle may show
%   one that is over two cells away as plain rooms.

revised(Level, Puzzle, Foresight, Area, Stuck, Outcome) :-
    Stuck = stuck(Grid, seen(_, Free, _), State),
    state_islands(State, Islands0),
    grown(Grid, Area, Near),
    untouched(Islands0, Near, Untouched, 0-Area, Held-Freed),
    grown(Grid, Freed, Opened),
    maplist(outdated(Opened), Untouched, Islands),
    start(Level, Puzzle, Foresight, Near, Free, Islands-Held, Outcome).

%   Held are the cores and exits of the Islands kept, Freed those of the rest.

untouched([], _, [], Cells, Cells).
untouched([Island|Islands0], Near, Islands, Held0-Freed0, Cells) :-
    Island = island(_, Core, Exits, _, _),
    Own is Core \/ Exits,
    (   disjoint(Own, Near)
    ->  Islands = [Island|Others],
        Held is Held0 \/ Own,
        untouched(Islands0, Near, Others, Held-Freed0, Cells)
    ;   Freed is Freed0 \/ Own,
        untouched(Islands0, Near, Islands, Held0-Freed, Cells)
    ).

outdated(Opened, Island0, Island) :-
    Island0 = island(Size, Core, Exits, Reach, _),
    (   Reach \== stale,
        overlaps(Reach, Opened)
    ->  Island = island(Size, Core, Exits, stale, none)
    ;   Island = Island0
    ).

start(Level, puzzle(Grid, Sizes, Walls, Marked), Foresight, Unseen, Free,
      Kept-Held, Outcome) :-
    clue_cells(Sizes, Clues),
    grid_cells(Grid, All),
    Rooms is Clues \/ Marked,
    Unknown is All xor (Walls \/ Rooms),
    beside(Grid, Unknown, Beside),
    without(Beside /\ Rooms, Held, Seeds),
    flood(Grid, Seeds, Rooms, Unfinished),
    new_islands(Sizes, Unfinished, Islands, Kept),
    Claimed is Clues \/ Held,
    Earlier is Unknown \/ Unseen,
    new_memo(Grid, Memo),
    settle(Walls, Unfinished, job(Level, Grid, All, Foresight),
           seen(Earlier, Free, Memo), state(0, Unknown, 0, Claimed, Islands),
           Outcome).

%   An island is island(Size, Core, Exits, Reach, Routed), where Routed are
%   the strays in its reach when routes/8 last saw it. Its clue passes for an
%   exit, so that marking it sets the island up.

new_islands([], _, Kept, Kept).
new_islands([Index-Size|Sizes], Unfinished, Islands, Kept) :-
    singleton(Index, Clue),
    (   overlaps(Clue, Unfinished)
    ->  Islands = [island(Size, Clue, Clue, stale, none)|Others]
    ;   Islands = Others
    ),
    new_islands(Sizes, Unfinished, Others, Kept).

%   settle(+Walls, +Rooms, +Job, +Seen, +State, -Outcome) is det.
%
%   Seen is seen(Unknown, Free, Memo), as each was when last looked at.

settle(Walls0, Rooms0, Job, Seen0, State0, Outcome) :-
    (   disjoint(Walls0, Rooms0),
        marked(Walls0, Rooms0, Job, State0, State1, Found),
        next(Found, Job, Seen0, Seen, State1, State, Next)
    ->  (   Next = Walls-Rooms
        ->  settle(Walls, Rooms, Job, Seen, State, Outcome)
        ;   arg(2, Job, Grid),
            Outcome = stuck(Grid, Seen, State)
        )
    ;   State0 = state(Walls1, Unknown0, _, _, _),
        Walls is Walls1 \/ Walls0,
        without(Unknown0, Walls0 \/ Rooms0, Unknown),
        Outcome = refuted(Walls, Unknown)
    ).

%   Next is Walls-Rooms by the cheapest rules that find any, or `none`.

next(Found, Job, Seen0, Seen, State0, State, Next) :-
    Job = job(Level, Grid, Allowed, Foresight),
    Foresight = foresight(_, NoRooms, Spared),
    Seen0 = seen(Unknown0, Free0, Memo0),
    state_unknown(State0, Unknown),
    Wanted is Unknown /\ Allowed,
    (   news(Found, Wanted, Next)
    ->  Seen = Seen0,
        State = State0
    ;   Spared \== none,
        within(Unknown, Spared)
    ->  Seen-State-Next = Seen0-State0-none
    ;   (   Marked is Unknown0 xor Unknown,
            grown_diagonally(Grid, Marked, Near)
        ;   Level == easy,
            grid_cells(Grid, Near)
        ),
        regions(Grid, Near, Foresight, State0, ByRegions),
        news(ByRegions, Wanted, Next)
    ->  Seen = seen(Unknown, Free0, Memo0),
        State = State0
    ;   Level == easy
    ->  Seen-State-Next = Seen0-State0-none
    ;   survey(Grid, NoRooms, Free0, Free, State0, State1, Sole, ByReach),
        Seen = seen(Unknown, Free, Memo),
        (   news(ByReach, Wanted, Next)
        ->  Memo = Memo0,
            State = State1
        ;   paths(Grid, NoRooms, State1, State, Sole, Memo0, Memo, ByPaths),
            (   news(ByPaths, Wanted, Next)
            ->  true
            ;   Next = none
            )
        )
    ).
