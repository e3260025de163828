"""The solver against exhaustive enumeration, and on boards too large for that."""

import random

import pytest
from support import hexiom_model as model

from pybridge import hexiom

STAGGERS = ["even", "odd"]


def irregular(rng):
    width, height = rng.randint(1, 6), rng.randint(1, 6)
    places = [(x, y) for x in range(width) for y in range(height)]
    free = rng.sample(places, min(len(places), rng.randint(5, 11)))
    return [
        [None if (x, y) in free else 7 for x in range(width)] for y in range(height)
    ]


def nearby(rng, counts):
    """The counts with two tiles changed, which often leaves no solution."""
    values = [value for value, count in enumerate(counts) for _ in range(count)]
    for index in rng.sample(range(len(values)), min(2, len(values))):
        values[index] = (
            abs(values[index] - 1) if index % 2 else min(values[index] + 1, 6)
        )
    return model.counts_of([values])


def assert_same_solutions(rng, grid, stagger, tries):
    expected = model.solutions_by_counts(grid, stagger)
    solvable = rng.choices(sorted(expected), k=tries)
    for counts in {*solvable, *(nearby(rng, counts) for counts in solvable)}:
        found = [s.grid for s in hexiom.solutions(counts, grid, stagger=stagger)]
        assert sorted(found) == sorted(expected.get(counts, ())), (counts, grid)


@pytest.mark.parametrize("stagger", STAGGERS)
@pytest.mark.parametrize("seed", range(4))
def test_irregular_boards_give_every_solution_once(seed, stagger):
    rng = random.Random(seed)
    for _ in range(12):
        locked = rng.choice([0, 0.2])
        _, grid = model.planted(rng, irregular(rng), stagger, 0.7, locked)
        assert_same_solutions(rng, grid, stagger, tries=5)


@pytest.mark.parametrize("stagger", STAGGERS)
@pytest.mark.parametrize(
    "rows",
    [
        "__7 ___ __7",
        "7__ ___ 7__",
        "____ ___7 7__7 7_77",
        "___ ___ ___ ___",
        "_____ _____",
        "7__7 ___7 _7__ ___7 7__7",
        "7_2_ ____ 7_2_",
        "7___ __4_ 7___",
        "________",
    ],
)
def test_symmetric_boards_lose_no_image(rows, stagger):
    grid = [[None if c == "_" else int(c) for c in row] for row in rows.split()]
    assert_same_solutions(random.Random(rows), grid, stagger, tries=12)


@pytest.mark.parametrize("edge", range(3, 10))
def test_planted_hexagons_are_solved(edge):
    rng = random.Random(edge)
    for stagger in STAGGERS:
        outline = model.hexagon(edge, stagger)
        for density, locked in [(0.1, 0), (0.5, 0.2), (0.65, 0), (0.8, 0.1)]:
            counts, grid = model.planted(rng, outline, stagger, density, locked)
            solution = hexiom.solve(counts, grid, stagger=stagger)
            assert model.obeys_rules(solution.puzzle, solution.grid)


def test_a_large_board_goes_on_giving_different_solutions():
    counts, grid = model.planted(random.Random(1), model.hexagon(7), "even", 0.6, 0.1)
    found = list(hexiom.solutions(counts, grid, limit=20))
    assert len(set(found)) == 20
    assert all(model.obeys_rules(s.puzzle, s.grid) for s in found)


def test_the_largest_grid():
    grid = hexiom.solve([1, 2, 3, 0, 0, 0, 0], [[None] * 64] * 64).grid
    assert model.obeys_rules(hexiom.Puzzle([1, 2, 3, 0, 0, 0, 0], grid), grid)
