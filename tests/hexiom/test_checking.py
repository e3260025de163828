"""Judging other programs' answers."""

import random

import pytest
from support import hexiom_model as model

from pybridge import hexiom
from pybridge.engine import Term
from pybridge.hexiom import faults, restagger

_ = None
PUZZLE = hexiom.Puzzle([0, 2, 0, 0, 0, 0, 0], [[1, _], [_, 7]])


def test_a_solution_has_no_faults():
    assert faults(PUZZLE, [[1, 7], [1, 7]]) == []


def test_each_broken_rule_is_named_with_its_place():
    assert faults(PUZZLE, [[1, 7], [7, 1]]) == [
        "the given 7 at 2,2 was changed to 1",
        "rule 4: the 1 at 1,1 touches 0 tiles",
        "rule 4: the 1 at 2,2 touches 0 tiles",
    ]
    assert faults(PUZZLE, [[1, 0], [7, 7]]) == [
        "rule 2: the count of 0s is 1, but must be 0",
        "rule 2: the count of 1s is 1, but must be 2",
        "rule 4: the 0 at 2,1 touches 1 tile",
    ]


@pytest.mark.parametrize("junk", [None, 8, -1, 1.0, "x", 10**50, [1], Term("f", 1)])
def test_junk_breaks_rule_1(junk):
    (fault,) = faults(PUZZLE, [[1, 1], [junk, 7]])
    assert fault.startswith("rule 1: the cell at 1,2 ")


@pytest.mark.parametrize("grid", [None, "ab", [], [[1, 1]], [[1, 1], [7]], [1, 1]])
def test_a_grid_of_another_shape(grid):
    assert faults(PUZZLE, grid) == ["the grid is not 2 rows of 2 cells"]


@pytest.mark.parametrize("stagger", ["even", "odd"])
def test_the_rules_agree_with_the_model(stagger):
    rng = random.Random(1)
    for _turn in range(40):
        counts, grid = model.planted(rng, [[_] * 4] * 3, stagger, 0.6, 1)
        grid[rng.randrange(3)][rng.randrange(4)] = rng.choice([1, 2, 7, 7])
        puzzle = hexiom.Puzzle(counts, grid, stagger)
        assert (not faults(puzzle, grid)) == model.obeys_rules(puzzle, puzzle.grid)


def contacts(puzzle):
    """Each cell's content and neighbours, with cells known by reading order."""
    near = model.touching(puzzle.grid, puzzle.stagger)
    order = {cell: number for number, cell in enumerate(near)}
    return [(puzzle.grid[y][x], {order[c] for c in near[x, y]}) for x, y in near]


@pytest.mark.parametrize("after", ["even", "odd"])
@pytest.mark.parametrize("before", ["even", "odd"])
def test_restagger_keeps_the_board(before, after):
    rng = random.Random(2)
    outlines = [[[_]], [[7]], [[_] * 4] * 3, [[_]] * 4, model.hexagon(3, before)]
    for outline in outlines * 5:
        puzzle = hexiom.Puzzle(*model.planted(rng, outline, before, 0.6, 0.3), before)
        moved = restagger(puzzle, after)
        assert (moved.counts, moved.stagger) == (puzzle.counts, after)
        assert contacts(moved) == contacts(puzzle)
        sides = [row[x] for row in moved.grid for x in (0, -1)]
        assert {*moved.grid[0], *moved.grid[-1], *sides} == {7}


@pytest.mark.parametrize("edge", [2, 3, 4])
def test_a_restaggered_hexagon_stays_square(edge):
    even, odd = (
        hexiom.Puzzle([0] * 7, model.hexagon(edge, s), s) for s in ("even", "odd")
    )
    assert (restagger(even, "odd"), restagger(odd, "even")) == (odd, even)
