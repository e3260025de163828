/*  The plain solvers and the fast ones share no code, so on small boards
    each checks the other. The rules check both.
*/

:- use_module(library(plunit)).
:- use_module('../../prolog/hexiom', []).
:- use_module('../../prolog/hexiom/rules', []).
:- use_module('../../prolog/hexiom/simple', []).
:- use_module('../../prolog/nurikabe', []).
:- use_module('../../prolog/nurikabe/rules', []).
:- use_module('../../prolog/nurikabe/simple', []).

%   agree(+Template, :Plain, :Fast, -Solutions): both goals have the same
%   Solutions, each once.

agree(Template, Plain, Fast, Solutions) :-
    findall(Template, Plain, PlainFound),
    findall(Template, Fast, FastFound),
    msort(PlainFound, Solutions),
    assertion(agreed(Plain, Solutions, FastFound)).

agreed(_Goal, Solutions, Found) :-
    sort(Found, Solutions),
    same_length(Found, Solutions).

%   A sample is worth little unless it has every outcome, many times.

has_every_outcome(Counts) :-
    forall(member(Low-High, [0-0, 1-1, 2-inf]),
           ( aggregate_all(count,
                           ( member(Count, Counts),
                             between(Low, High, Count)
                           ),
                           Times),
             assertion(Times >= 10)
           )).

:- begin_tests(simple_nurikabe).

random_puzzle(Width, Height, Clues) :-
    random_between(1, 5, Width),
    random_between(1, 4, Height),
    findall(X-Y, (between(1, Width, X), between(1, Height, Y)), Cells),
    random_permutation(Cells, Shuffled),
    random_between(0, 3, Most),
    Largest is max(1, Width * Height // max(1, Most)),
    findall(type(X, Y, Size),
            ( limit(Most, member(X-Y, Shuffled)),
              random_between(1, Largest, Size)
            ),
            Clues).

solution_count(Count) :-
    random_puzzle(Width, Height, Clues),
    agree(Rows,
          nurikabe_simple:nurikabe(Width, Height, Clues, Rows),
          nurikabe:nurikabe(Width, Height, Clues, Rows),
          Solutions),
    forall(member(Solution, Solutions),
           assertion(\+ nurikabe_rules:broken_rule(Solution, _, _))),
    length(Solutions, Count).

test(agrees_with_the_fast_solver) :-
    set_random(seed(1)),
    length(Counts, 200),
    once(maplist(solution_count, Counts)),
    has_every_outcome(Counts).

test(prints_test_3_as_the_assignment_does,
     Text == "2X2`\n`XXX\nXX`X\n```5\n\n2X2`\n`XXX\nXX``\nX``5\n") :-
    with_output_to(string(Text), nurikabe_simple:basictest(3)).

test(has_the_same_examples, forall(member(Number, [1, 2, 4, 5, 6, 7]))) :-
    with_output_to(string(Plain), nurikabe_simple:basictest(Number)),
    with_output_to(string(Fast), nurikabe:basictest(Number)),
    assertion(Plain == Fast).

test(says_no_solution, Text == "no solution\n") :-
    with_output_to(string(Text), nurikabe_simple:solve(2, 2, [])).

test(needs_no_wall, all(Rows == [[[room, 2]]])) :-
    nurikabe_simple:nurikabe(2, 1, [type(2,1,2)], Rows).

test(refuses_a_clue_off_the_board, error(_)) :-
    nurikabe_simple:solve(2, 2, [type(3,1,1)]).

:- end_tests(simple_nurikabe).

:- begin_tests(simple_hexiom).

%   Lay tiles at random, number them by the rules, and hide most cells. One
%   time in three the counts are then shuffled, which seldom leaves a solution.

random_puzzle(Counts, Width, Height, Puzzle) :-
    random_between(1, 4, Width),
    random_between(1, 4, Height),
    findall(X-Y, (between(1, Width, X), between(1, Height, Y), maybe), Tiles),
    findall(Row,
            ( between(1, Height, Y),
              findall(Value,
                      ( between(1, Width, X),
                        value(Tiles, X-Y, Value)
                      ),
                      Row)
            ),
            Solved),
    append(Solved, Values),
    findall(Count,
            ( between(0, 6, Value),
              aggregate_all(count, member(Value, Values), Count)
            ),
            True),
    (   maybe(1, 3)
    ->  random_permutation(True, Counts)
    ;   Counts = True
    ),
    maplist(maplist(mostly_hidden), Solved, Puzzle).

value(Tiles, Cell, Value) :-
    (   memberchk(Cell, Tiles)
    ->  aggregate_all(count,
                      ( hexiom_rules:adjacent(even, Cell, Other),
                        memberchk(Other, Tiles)
                      ),
                      Value)
    ;   Value = 7
    ).

mostly_hidden(Value, Shown) :-
    (   maybe(1, 5)
    ->  Shown = Value
    ;   true
    ).

solution_count(Count) :-
    random_puzzle(Counts, Width, Height, Puzzle),
    append(Counts, [Width, Height, Puzzle], Arguments),
    Goal =.. [solver|Arguments],
    agree(Puzzle, hexiom_simple:Goal, hexiom:Goal, Solutions),
    forall(member(Solution, Solutions),
           assertion(\+ hexiom_rules:broken_rule(Counts, even, Solution, _))),
    length(Solutions, Count).

test(agrees_with_the_fast_solver) :-
    set_random(seed(1)),
    length(Counts, 200),
    once(maplist(solution_count, Counts)),
    has_every_outcome(Counts).

:- end_tests(simple_hexiom).
