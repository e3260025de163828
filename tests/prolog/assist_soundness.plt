% Every rule on random boards, against the list of all their solutions.

:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../prolog/nurikabe/explain/paper_board',
              [board/2, board_unknown/2]).
:- use_module('../../prolog/nurikabe/explain/reasoning',
              [ apply_all/3, contradiction/3, deduction/4, prepared/4,
                rule_name/2, settled/4
              ]).
:- use_module('../../prolog/nurikabe/setting/layout',
              [altered/6, lattice/3, layout_puzzle/2, layout_walls/2]).
:- use_module('../../prolog/nurikabe/grid', [grid/3, grid_cells/2]).
:- use_module('../../prolog/nurikabe/explain/marks', [part_solved/4]).
:- use_module('../../prolog/nurikabe/solver', [solution/2]).
:- use_module('../../prolog/shared/bitset', [cell_of/2]).
:- use_module('../../prolog/shared/random', [draw/3, generator/2]).

% A solvable puzzle with some of its cells marked, and now and then a `?`.
random_puzzle(Seed, Puzzle) :-
    generator(Seed, Random),
    Width is 4 + Seed mod 4,
    grid(Width, 5, Grid),
    grid_cells(Grid, Cells),
    lattice(Random, Grid, Lattice),
    Changes is 10 + Seed mod 7 * 15,
    length(Tries, Changes),
    foldl(shake(Random, Cells), Tries, Lattice, Layout),
    layout_puzzle(Layout, puzzle(_, [Index-Size|Others], _, _)),
    (   Seed mod 9 =:= 0
    ->  Sizes = [Index-(?)|Others]
    ;   Sizes = [Index-Size|Others]
    ),
    layout_walls(Layout, Walls),
    findall(Cell, (cell_of(Cells, Cell), \+ draw(Random, 6, 0)), Blanks),
    foldl(plus, Blanks, 0, Blank),
    part_solved(puzzle(Grid, Sizes, 0, 0), Walls, Blank, Puzzle).

shake(Random, Cells, _, Layout0, Layout) :-
    (   altered(Random, any, Cells, Layout0, Changed, _)
    ->  Layout = Changed
    ;   Layout = Layout0
    ).

step_by_step(Highest, Board0, Board) :-
    (   prepared(Highest, Level, Board0, Board1),
        board_unknown(Board1, Unknown),
        deduction(Level, Board1, Unknown, Deduction)
    ->  apply_all([Deduction], Board1, Board2),
        step_by_step(Highest, Board2, Board)
    ;   Board = Board0
    ).

% What each rule says of a board, at the start and when the others are stuck.
claim(Seed, Rule, Truth) :-
    random_puzzle(Seed, Puzzle),
    findall(Walls, limit(400, solution(Puzzle, Walls)), Solutions),
    board(Puzzle, Start),
    (   Board0 = Start
    ;   step_by_step(medium, Start, Board0)
    ),
    prepared(hard, Level, Board0, Board),
    board_unknown(Board, Unknown),
    (   contradiction(Level, Board, Rule),
        Truth = false
    ;   deduction(Level, Board, Unknown, decided(Kind, Cells, Reason)),
        rule_name(Reason, Rule),
        (   forall(member(Walls, Solutions), has(Kind, Cells, Walls))
        ->  Truth = true
        ;   Truth = false
        )
    ).

has(wall, Cells, Walls) :-
    Cells /\ Walls =:= Cells.
has(room, Cells, Walls) :-
    Cells /\ Walls =:= 0.

:- begin_tests(assist_soundness).

test(all_24_rules_apply_and_none_is_wrong, Wrong-Count == []-24) :-
    findall(Truth-Rule, (between(1, 250, Seed), claim(Seed, Rule, Truth)), All),
    sort(All, Claims),
    findall(Rule, member(false-Rule, Claims), Wrong),
    length(Claims, Count).

test(the_rules_get_as_far_all_at_once, Different == []) :-
    findall(Seed-Level,
            ( between(1, 250, Seed),
              random_puzzle(Seed, Puzzle),
              member(Level, [easy, medium]),
              board(Puzzle, Start),
              step_by_step(Level, Start, Board),
              board_unknown(Board, Unknown),
              board_unknown(Start, Open),
              settled(Level, Open-Open, Start, Settled),
              \+ board_unknown(Settled, Unknown)
            ),
            Different).

:- end_tests(assist_soundness).
