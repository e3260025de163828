"""The rules that a part-marked board breaks."""

import random

import pytest

from pybridge import nurikabe


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("X X . / X X . / . . 4", {"pool": {(1, 1), (2, 1), (1, 2), (2, 2)}}),
        ("2 + 2 / . . .", {"joined_clues": {(1, 1), (2, 1), (3, 1)}}),
        ("1 + . / . . .", {"wrong_size": {(1, 1), (2, 1)}}),
        ("3 . X / X X .", {"too_little_space": {(1, 1), (2, 1)}}),
        ("+ X . / X . . / . . 3", {"no_clue": {(1, 1)}}),
        ("X + . / + ? X / . . X", {"split_wall": {(1, 1)}}),
        # The cells that are cut off, or walled in, may yet become what suits.
        ("X + . / + 7 . / . . .", {}),
        (". + X / + 7 . / . . .", {}),
        (". X . / X . . / . . 3", {}),
        ("3 + . / . . +", {}),
    ],
)
def test_only_what_no_further_mark_can_mend(rows, expected):
    broken, solved = nurikabe.judge_marks(nurikabe.parse(rows.replace(" / ", "\n")))
    assert {rule.rule: set(rule.cells) for rule in broken} == expected
    assert not solved


def test_marks_from_a_solution_break_nothing_and_all_its_walls_solve():
    chance = random.Random(1)
    puzzle = nurikabe.Puzzle(5, 4, [(1, 1, 3), (4, 2, None), (2, 4, 2)])
    solutions = list(nurikabe.solutions(puzzle))
    assert len(solutions) > 20
    for solution in solutions[:40]:
        walls, rooms = (
            {cell for cell in sorted(cells) if chance.random() < 0.85}
            for cells in (solution.walls, solution.rooms)
        )
        marked = nurikabe.Puzzle(5, 4, puzzle.clues, walls, rooms)
        solved = any(walls == other.walls for other in solutions)
        assert nurikabe.judge_marks(marked) == ([], solved)
