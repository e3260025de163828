:- module(nurikabe_solver, []).
:- reexport('solver/questions',
            [all_solutions/3, ambiguous_cells/4, outlook/2]).
:- reexport('solver/search', [solution/2]).

/** <module> The fast solver, as the tools for setters and learners see it

A puzzle is as puzzle/4 makes it, and a solution is the set of its walls. In
draft(Puzzle) more clues are to come, so that islands may lack one.

nurikabe.pl takes solution/2 straight from solver/search.pl, so as to load no
more than most puzzles need.
*/
