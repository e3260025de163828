/*  The learner on boards that are large enough for it to jump, restart and
    forget. The counts of solutions are clingo's.
*/

:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/nurikabe', [nurikabe/4]).
:- use_module('../../prolog/nurikabe/rules', [broken_rule/3]).
:- use_module(nurikabe_methods, [counting/3, under/2]).

%   board(?Name, ?Width, ?Height, ?Clues, ?Count)

board(loose, 10, 10,
      [ type(3,4,4), type(2,6,2), type(6,5,8), type(6,9,7), type(4,2,2),
        type(4,5,1), type(5,3,5), type(9,5,4), type(8,7,4), type(10,3,2)
      ],
      34).
board(crowded, 9, 9,
      [ type(2,1,5), type(9,4,5), type(4,4,4), type(7,5,6), type(5,9,6),
        type(8,9,6), type(5,2,6), type(6,7,4)
      ],
      91).
board(one_big, 7, 7,
      [ type(6,6,7), type(2,6,6), type(7,1,5), type(3,1,16)
      ],
      15).
board(hopeless, 10, 10,
      [ type(2,10,4), type(6,4,4), type(8,9,5), type(1,7,5), type(6,8,4),
        type(2,3,5), type(8,3,6), type(3,5,5), type(7,1,5), type(10,2,5),
        type(10,10,6)
      ],
      0).

%   The solver gives Count different solutions, and none breaks a rule.

solves(Method, Name) :-
    board(Name, Width, Height, Clues, Count),
    under(Method, findall(Rows, nurikabe(Width, Height, Clues, Rows), All)),
    length(All, Count),
    sort(All, Distinct),
    length(Distinct, Count),
    \+ ( member(Rows, All),
         broken_rule(Rows, _, _)
       ).

:- begin_tests(nurikabe_learning).

test(every_method_finds_every_solution,
     forall(( board(Name, _, _, _, _),
              member(Method, [as_it_comes, late_tables, impatient,
                              large_islands])
            ))) :-
    solves(Method, Name).

test(restarts_lose_and_repeat_nothing, true(Turns > 1)) :-
    counting(learner_guessing:turn_round(_), solves(restless, loose), Turns).

test(forgetting_loses_and_repeats_nothing, true(Times > 2)) :-
    counting(learner_nogoods:forget_half(_), solves(forgetful, crowded),
             Times).

test(one_learner_takes_over_several_parts, true(Parts > 4)) :-
    counting(nurikabe_solver:learn(_, _, _),
             forall(board(Name, _, _, _, _), solves(impatient, Name)), Parts).

test(a_part_taken_back_loses_and_repeats_nothing, true(Steps > 10)) :-
    counting(nurikabe_solver:follow(_, _, _, _),
             forall(board(Name, _, _, _, _), solves(taking_back, Name)), Steps).

test(each_reason_of_a_large_island_is_used,
     [ forall(member(Rule, [far(_), off_stretch, needed, extent])),
       true(Calls > 0)
     ]) :-
    counting(nurikabe_large_islands:why(Rule, _, _, _, _, _, _),
             solves(large_islands, one_big), Calls).

% Plain backtracking takes thousands of probes to refute this one.
test(learning_needs_few_conflicts, true(Conflicts < 400)) :-
    counting(learner_engine:conflict(_, _), solves(learner, hopeless),
             Conflicts).

:- end_tests(nurikabe_learning).
