:- module(nurikabe_shapes, []).
:- reexport('../shared/bitset', [cell_of/2]).
:- reexport(grid, [around/4]).
