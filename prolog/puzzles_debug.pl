/*  All the puzzles, compiled as they are written, for the debugger:

        $ swipl prolog/puzzles_debug.pl
        ?- debug(nurikabe), basictest(3).
        ?- spy(pool_guards/3).
        ?- basictest(2).
        ?- listing(nurikabe_deductions:pool_guards/3).
        ?- debug(hexiom), hexiom_simple:solver(0,2,0,0,0,0,0, 3,1, [[_,_,_]]).

    The solvers keep a set of cells as one integer. Here the debugger shows it
    as cells, such as {1-1,2-1}. It goes by the looks of the number: one that
    fits the board, and is too large to be a count.
*/

:- create_prolog_flag(puzzles_inline, false, []).

:- multifile
    user:term_expansion/2,
    user:portray/1.

user:term_expansion((:- set_prolog_flag(optimise, true)), []).

:- use_module(library(apply), [maplist/3]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(hexiom_assist).
:- use_module(nurikabe).
:- use_module(nurikabe_assist).
:- use_module(tiles).

% The plain solvers export the same names as the fast ones, so they are called
% with their module.

:- use_module('hexiom/simple', []).
:- use_module('nurikabe/simple', []).

% These are otherwise loaded when first needed, too late for spy/1.

:- use_module('hexiom/solver/annealing', []).
:- use_module('hexiom/solver/clusters', []).
:- use_module('hexiom/solver/sweep', []).

% To show a set we need its board, so we note each as it is made.

noting(Goal, Key, Value) :-
    wrap_predicate(Goal, debug, Call, (Call, b_setval(Key, Value))).

:- initialization
    noting(nurikabe_grid:grid(_, _, Grid), puzzles_board, nurikabe(Grid)),
    noting(hexiom_hexagons:grid_board(_, _, Board), puzzles_board,
           hexiom(Board)),
    noting(learner_engine:new_engine(Reactions, _, _), puzzles_literals,
           Reactions).

user:portray(Term) :-
    nb_current(puzzles_board, Board),
    portray_on(Board, Term).

portray_on(Board, Set) :-
    integer(Set),
    looks_like_set(Board, Set),
    portray_on(Board, cells(Set)).
portray_on(Board, cells(Set)) :-
    integer(Set),
    positions(Board, Set, Positions),
    maplist(term_to_atom, Positions, Texts),
    atomic_list_concat(Texts, ',', Text),
    format("{~w}", [Text]).
portray_on(nurikabe(Grid), Term) :-
    Term == Grid,
    nurikabe_grid:grid_size(Grid, Width, Height),
    format("grid(~dx~d)", [Width, Height]).
portray_on(nurikabe(Grid), literals(Literals)) :-
    nb_current(puzzles_literals, Reactions),
    maplist(statement(Grid, Reactions), Literals, Statements),
    atomic_list_concat(Statements, ', ', Text),
    write(Text).

looks_like_set(nurikabe(Grid), Set) :-
    nurikabe_grid:grid_cells(Grid, Cells),
    nurikabe_grid:grid_frame(Grid, Frame),
    Set >= 1 << lsb(Cells),
    Set =< Cells \/ Frame.
looks_like_set(hexiom(Board), Set) :-
    hexiom_hexagons:board_cells(Board, Cells),
    Set > 6 * popcount(Cells),
    Set /\ Cells =:= Set.

positions(nurikabe(Grid), Set, Positions) :-
    nurikabe_grid:grid_cells(Grid, Cells),
    OnBoard is Set /\ Cells,
    nurikabe_grid:set_positions(Grid, OnBoard, Positions).
positions(hexiom(Board), Set, Positions) :-
    hexiom_hexagons:set_cells(Board, Set, Positions).

% A literal's reaction tells what it is about.

statement(Grid, Reactions, Literal, Text) :-
    divmod(Literal, 2, Pair, Negated),
    Even is 2*Pair,
    arg(Even, Reactions, _:Reaction),
    (   Reaction = reached(ladder(Island, _, _), Rung, _)
    ->  arg(_, words(0-"at least", 1-"less than"), Negated-Word),
        format(string(Text), "island ~d scores ~w ~d extra",
               [Island, Word, Rung])
    ;   (   Reaction = in(Island, Index, _, _, _)
        ->  format(string(What), "in island ~d", [Island])
        ;   Reaction = room(Index, _, _)
        ->  What = "a room"
        ;   Reaction = free_in(Index, _),
            What = "in an island without a clue"
        ),
        Cell is 1 << Index,
        nurikabe_grid:set_positions(Grid, Cell, [Position]),
        arg(_, words(0-"is", 1-"is not"), Negated-Word),
        format(string(Text), "~w ~w ~w", [Position, Word, What])
    ).
