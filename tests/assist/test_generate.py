"""Generated puzzles: unique, of the right difficulty, repeatable, and varied."""

import random

import pytest
from support.drafts import all_solutions

from pybridge import InputError, TimeLimitError, nurikabe

DIFFICULTIES = ("easy", "medium", "hard")


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_small_puzzles_are_unique_by_brute_force(difficulty):
    for seed in range(8):
        puzzle = nurikabe.generate(4, 4, difficulty=difficulty, seed=seed)
        assert len(all_solutions(puzzle)) == 1


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_puzzles_are_unique_graded_and_varied(difficulty):
    puzzles = [nurikabe.generate(9, 7, difficulty=difficulty, seed=n) for n in range(4)]
    assert len(set(puzzles)) == 4
    for puzzle in puzzles:
        report = nurikabe.check(puzzle)
        assert (report.verdict, report.difficulty) == ("unique", difficulty)
        assert "search" not in dict(report.rating.techniques)
    sizes = [clue.size for puzzle in puzzles for clue in puzzle.clues]
    assert sum(sizes) / len(sizes) > 2.5 and len(set(sizes)) >= 5


# Recorded, not derived: people keep seeds, so no later change may alter these.
@pytest.mark.parametrize(
    ("difficulty", "recorded"),
    [
        ("easy", "nurikabe/8/8/s3j3n1j2l6i2h4g1p2g2h"),
        ("medium", "nurikabe/8/8/l5i7h2s1n1q2i6q"),
        ("hard", "nurikabe/8/8/o1i1k3i43t2h5h1s4h3g"),
    ],
)
def test_a_seed_keeps_its_puzzle(difficulty, recorded):
    puzzle = nurikabe.generate(8, 8, difficulty=difficulty, seed=1)
    assert puzzle == nurikabe.parse(f"https://puzz.link/p?{recorded}")


def test_a_seed_keeps_its_puzzle_with_every_option():
    asked = {"symmetry": "half-turn", "clues": (4, 6), "rating": (45, 60)}
    recorded = nurikabe.parse("https://puzz.link/p?nurikabe/6/6/l1h4g3r3g1h6l")
    assert nurikabe.generate(6, 6, seed=1, **asked) == recorded


@pytest.mark.parametrize(("width", "height"), [(6, 6), (5, 5)])
@pytest.mark.parametrize("symmetry", ["half-turn", "mirror"])
def test_symmetry(width, height, symmetry):
    puzzle = nurikabe.generate(width, height, seed=1, symmetry=symmetry)
    places = {(x, y) for x, y, _ in puzzle.clues}
    assert places == {
        (width + 1 - x, y if symmetry == "mirror" else height + 1 - y)
        for x, y in places
    }
    assert nurikabe.check(puzzle, quick=True).difficulty == "medium"


@pytest.mark.parametrize("clues", [(3, 3), (8, 9)])
def test_number_of_clues(clues):
    puzzle = nurikabe.generate(6, 6, seed=2, clues=clues)
    assert clues[0] <= len(puzzle.clues) <= clues[1] and nurikabe.check(puzzle).ok


@pytest.mark.parametrize("rating", [(1, 19), (29, 29), (55, 58)])
def test_a_rating_chooses_the_difficulty(rating):
    puzzle = nurikabe.generate(6, 6, seed=2, rating=rating)
    assert rating[0] <= nurikabe.check(puzzle).rating.score <= rating[1]
    assert puzzle.name == "6x6 rating {}-{}, seed 2".format(*rating)


def test_the_name_tells_a_chosen_seed():
    state = random.getstate()
    puzzle = nurikabe.generate(5, 5)
    assert random.getstate() == state
    assert nurikabe.generate(5, 5, seed=int(puzzle.name.split()[-1])) == puzzle


@pytest.mark.parametrize("seed", [-1, 10**30])
def test_any_integer_is_a_seed(seed):
    assert nurikabe.check(nurikabe.generate(4, 4, seed=seed)).ok


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"width": 2}, "cannot generate a 2x5 puzzle: a side is from 3 to 40"),
        ({"width": 40, "height": 40}, "at most 900 cells"),
        ({"width": "5"}, "the width must be an integer"),
        ({"difficulty": "evil"}, "easy, medium or hard, not 'evil'"),
        ({"symmetry": "spiral"}, "half-turn or mirror, not 'spiral'"),
        ({"clues": (20, 30)}, "a generated 5x5 has from 2 to 7 clues"),
        ({"clues": (5, 3)}, "the smaller first"),
        ({"clues": 4}, r"must be \(least, most\)"),
        ({"width": 6, "clues": (5, 5), "symmetry": "mirror"}, "come in pairs"),
        ({"rating": (95, 100)}, "a generated 5x5 rates .* if hard"),
        ({"rating": (50, 60), "difficulty": "medium"}, "rates .* 20-30 if medium"),
        ({"seed": 1.5}, "the seed must be an integer"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(InputError, match=cause):
        nurikabe.generate(**{"width": 5, "height": 5} | arguments)


def test_time_limit():
    with pytest.raises(TimeLimitError):
        nurikabe.generate(30, 30, seed=1, timeout=0.05)
