/*  The solver against an enumeration that shares only rules.pl with it.

    For each small grid we list every pattern of walls that is connected and
    has no pool, with its islands. A puzzle's solutions are then the patterns
    that agree with its clues and marks.
*/

:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(debug), [assertion/1]).
:- use_module(library(lists), [clumped/2, member/2, nth1/3]).
:- use_module(library(plunit)).
:- use_module(library(random),
              [maybe/1, random_between/3, random_member/2, random_select/3]).
:- use_module('../../prolog/nurikabe').
:- use_module('../../prolog/nurikabe/rules').

%   pattern(+Width, +Height, -Pattern) is nondet.
%
%   Pattern is Walls-Islands. Having no clue, each island is reported.

pattern(Width, Height, Walls-Islands) :-
    length(Rows, Height),
    maplist(row(Width), Rows),
    fill(Rows, none),
    findall(Rule-Cells, broken_rule(Rows, Rule, Cells), Broken),
    maplist(clueless, Broken, Islands),
    walls(Rows, Walls).

row(Width, Row) :-
    length(Row, Width).

fill([], _).
fill([Row|Rows], Above) :-
    maplist(wall_or_room, Row),
    \+ pool(Above, Row),
    fill(Rows, Row).

wall_or_room(wall).
wall_or_room(room).

pool([wall, wall|_], [wall, wall|_]).
pool([_|Above], [_|Row]) :-
    pool(Above, Row).

clueless(no_clue-Island, Island).

walls(Rows, Walls) :-
    findall(X-Y, (nth1(Y, Rows, Row), nth1(X, Row, wall)), Unsorted),
    sort(Unsorted, Walls).

agrees(Clues, Walls-Islands) :-
    include(is_clue, Clues, Numbers),
    length(Numbers, Count),
    length(Islands, Count),
    forall(member(wall(X, Y), Clues), memberchk(X-Y, Walls)),
    forall(member(room(X, Y), Clues), \+ memberchk(X-Y, Walls)),
    forall(member(Island, Islands), has_its_clue(Numbers, Island)).

is_clue(type(_, _, _)).

has_its_clue(Numbers, Island) :-
    member(type(X, Y, Size), Numbers),
    memberchk(X-Y, Island),
    (   Size == ?
    ->  true
    ;   length(Island, Size)
    ).

%   A puzzle for a random pattern, often spoilt, and sometimes with marks.

random_puzzle(Width, Height, Patterns, Clues) :-
    random_member(_-Islands, Patterns),
    maplist(random_clue, Islands, Clues0),
    (   maybe(0.35),
        random_select(Clue, Clues0, Others),
        spoilt(Width, Height, Clue, type(X, Y, Size)),
        \+ memberchk(type(X, Y, _), Others)
    ->  Clues1 = [type(X, Y, Size)|Others]
    ;   Clues1 = Clues0
    ),
    findall(Mark,
            ( member(Kind, [wall, room]),
              maybe(0.15),
              random_cell(Width, Height, MarkX-MarkY),
              Mark =.. [Kind, MarkX, MarkY]
            ),
            Clues, Clues1).

random_clue(Island, type(X, Y, Size)) :-
    random_member(X-Y, Island),
    (   maybe(0.1)
    ->  Size = ?
    ;   length(Island, Size)
    ).

spoilt(Width, Height, type(X0, Y0, Size0), type(X, Y, Size)) :-
    (   maybe(0.5)
    ->  random_cell(Width, Height, X-Y),
        Size = Size0
    ;   X-Y = X0-Y0,
        random_between(1, 9, Size)
    ).

random_cell(Width, Height, X-Y) :-
    random_between(1, Width, X),
    random_between(1, Height, Y).

solver_walls(Width, Height, Clues, Sorted) :-
    findall(Walls,
            ( nurikabe(Width, Height, Clues, Rows),
              walls(Rows, Walls)
            ),
            Found),
    msort(Found, Sorted).

%   Outcome is none, one or many, or else wrong(Puzzle).

outcome(Outcome) :-
    member(Width*Height-Boards,
           [ 1*7-40, 6*1-40, 2*5-80, 6*2-80,
             3*3-160, 4*3-250, 3*5-250, 4*4-300
           ]),
    findall(Pattern, pattern(Width, Height, Pattern), Patterns),
    between(1, Boards, _),
    random_puzzle(Width, Height, Patterns, Clues),
    findall(Walls,
            ( member(Walls-Islands, Patterns),
              agrees(Clues, Walls-Islands)
            ),
            Unsorted),
    msort(Unsorted, Expected),
    (   solver_walls(Width, Height, Clues, Expected)
    ->  how_many(Expected, Outcome)
    ;   Outcome = wrong(solve(Width, Height, Clues))
    ).

how_many([], none).
how_many([_], one).
how_many([_, _|_], many).

:- begin_tests(nurikabe_exhaustive).

test(the_solver_finds_exactly_the_solutions) :-
    set_random(seed(2006)),
    findall(Outcome, outcome(Outcome), Outcomes),
    msort(Outcomes, Sorted),
    clumped(Sorted, Counts),
    assertion(Counts = [many-_, none-_, one-_]),
    forall(member(_-Count, Counts), assertion(Count >= 150)).

:- end_tests(nurikabe_exhaustive).
