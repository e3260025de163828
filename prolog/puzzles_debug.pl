/*  All the puzzles, compiled as they are written, for the debugger:

        $ swipl prolog/puzzles_debug.pl
        ?- spy(pool_guards/3), basictest(2).
        ?- debug(nurikabe), basictest(3).
*/

:- create_prolog_flag(puzzles_inline, false, []).

:- multifile user:term_expansion/2.

user:term_expansion((:- set_prolog_flag(optimise, true)), []).

:- use_module(hexiom).
:- use_module(nurikabe).
:- use_module(nurikabe_assist).
:- use_module(tiles).
