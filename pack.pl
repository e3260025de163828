name(prolog_puzzles).
version('0.1.0').
title('Nurikabe, Hexiom and sliding tiles in pure Prolog').
keywords([puzzle, nurikabe, hexiom, 'sliding tiles', solver, teaching]).
requires(prolog >= '9.0.4').
