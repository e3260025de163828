:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/hexiom_assist').

pair([0,2,0,0,0,0,0]).

:- begin_tests(hexiom_assist).

test(check_leaves_the_grid_unbound,
     Findings == [solution([[1,1,7]]), images(2), solutions(unique)]) :-
    pair(Counts),
    hexiom_check(Counts, [[X,_,_]], [], Findings),
    var(X).

test(check_a_layout,
     Findings == [ layout(unsolved),
                   fault(wrong_neighbours(1-1, 1, 0)),
                   fault(wrong_neighbours(3-1, 1, 0)),
                   solution([[1,1,7]]), images(1), solutions(unique)
                 ]) :-
    pair(Counts),
    hexiom_check(Counts, [[1,_,_]], [layout([[_,_,1]])], Findings).

test(hint, Move-Rule-Because-After ==
           swap(2-1, 3-1)-short_lock-[1-1]-[[1,1,7]]) :-
    pair(Counts),
    hexiom_hint(Counts, [[1,_,_]], [layout([[1,7,1]])],
                hint(Move, Rule, _, Because, After, _)).

test(a_chosen_seed_gives_the_level_again) :-
    hexiom_generate(3, [seed(Seed)], Level),
    hexiom_generate(3, [seed(Seed)], Again),
    Level =@= Again.

test(errors, [ forall(member(Goal-Error,
    [ hexiom_check([0,2], [[_]], [], _) - domain_error(hexiom_counts, _),
      hexiom_check([0,0,0,0,0,0,0], [[_]], [layout([[7,7]])], _)
        - domain_error(hexiom_layout, _),
      hexiom_hint([0,0,0,0,0,0,0], [[_]], [layout(_)], _) - instantiation_error,
      hexiom_hint([0,0,0,0,0,0,0], [[_]], [lay([[7]])], _)
        - domain_error(hexiom_option, _),
      hexiom_generate(1, [], _) - domain_error(between(2, 10), 1),
      hexiom_generate(3, [seed(x)], _) - type_error(integer, x),
      hexiom_generate(3, [sed(1)], _) - domain_error(hexiom_generate_option, _)
    ])), error(Error)]) :-
    call(Goal).

test(an_unknown_option_names_the_layout_too) :-
    catch(hexiom_check([0,0,0,0,0,0,0], [[_]], [lay([[7]])], _),
          error(_, context(_, Why)),
          true),
    once(sub_atom(Why, _, _, _, 'layout(Grid)')).

:- end_tests(hexiom_assist).
