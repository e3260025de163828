"""Check, hint and generate, against exhaustive enumeration."""

import hashlib
import json
import math
import pickle
import random
import re
from dataclasses import replace
from itertools import combinations

import pytest
from support import hexiom_model as model
from support.command import pybridge

from pybridge import InputError, TimeLimitError, hexiom

_ = None
PAIR = (0, 2, 0, 0, 0, 0, 0)
REASONS = {
    *("full_lock", "short_lock", "full_tile", "short_tile", "nothing_fits"),
    *("no_holes_left", "last_homes", "probe", "settled", "search"),
}


def small_puzzles(seed, count):
    """Puzzles with a shuffled layout, each with all its solutions."""
    rng = random.Random(seed)
    for _turn in range(count):
        stagger = rng.choice(["even", "odd"])
        outline = rng.choice([model.hexagon(2, stagger), [[_] * 4] * 3, [[_] * 5] * 2])
        share = rng.choice([0, 0.15, 0.3])
        counts, grid = model.planted(
            rng, outline, stagger, rng.uniform(0.4, 0.9), share
        )
        puzzle = hexiom.shuffled(
            hexiom.Puzzle(counts, grid, stagger), rng.randrange(99)
        )
        yield puzzle, model.solutions_by_counts(grid, stagger)


def shape(puzzle, grid):
    """The distances between all cells, with their contents. Images share them."""
    cells = [
        (x + (y % 2 == (puzzle.stagger == "even")) / 2, y * 0.75**0.5, str((given, v)))
        for y, rows in enumerate(zip(puzzle.grid, grid, strict=True))
        for x, (given, v) in enumerate(zip(*rows, strict=True))
        if given != 7
    ]
    return sorted(
        (round(math.dist(a[:2], b[:2]), 6), *sorted([a[2], b[2]]))
        for a, b in combinations(cells, 2)
    )


def test_verdicts_agree_with_enumeration():
    seen = set()
    for puzzle, by_counts in small_puzzles(1, 25):
        for counts in (puzzle.counts, (*puzzle.counts[1:], puzzle.counts[0])):
            expected = by_counts.get(counts, set())
            families = len({str(shape(puzzle, grid)) for grid in expected})
            report = hexiom.check(replace(puzzle, counts=counts))
            assert report.verdict == ["none", "unique", "several"][min(families, 2)]
            assert len(report.solutions) == min(families, 2)
            assert {solution.grid for solution in report.solutions} <= expected
            assert report.images == (len(expected) if families == 1 else None)
            assert report.solved == (puzzle.layout in expected)
            seen.add((report.verdict, (report.images or 0) > 1))
    assert len(seen) == 4


def test_faults_name_the_tiles_that_are_not_satisfied():
    level = hexiom.generate(4, seed=3)
    near = model.touching(level.layout, "even")
    unhappy = {(x + 1, y + 1) for x, y in near if len(near[x, y]) != level.layout[y][x]}
    assert {fault.cell for fault in hexiom.check(level).faults} == unhappy != set()
    report = hexiom.check(hexiom.Puzzle(PAIR, [[1, _, _]], layout=[[7, _, 0]]))
    assert [(fault.rule, fault.cell) for fault in report.faults] == [
        ("changed", (1, 1)),
        ("wrong_count", None),
        ("wrong_count", None),
    ]
    assert hexiom.check(hexiom.solve(level)).solved
    assert hexiom.check(hexiom.Puzzle(PAIR, [[1, _]])).solved is None


def follow(puzzle):
    """Each hint and the layout before it, until there is no move."""
    for _move in range(2 * len(puzzle.grid) * len(puzzle.grid[0])):
        hint = hexiom.hint(puzzle)
        if hint.rule == "solved":
            assert model.obeys_rules(puzzle, hint.after.layout)
            return
        yield hint, puzzle.layout or puzzle.grid
        puzzle = hint.after
    pytest.fail("the hints go round in circles")


def test_hints_lead_to_a_solution_and_their_reasons_hold_in_all():
    rules = set()
    cases = [(puzzle, found[puzzle.counts]) for puzzle, found in small_puzzles(2, 50)]
    for level in (hexiom.generate(3, seed=seed) for seed in range(40)):
        cases.append((level, {found.grid for found in hexiom.solutions(level)}))
    for number, (puzzle, solutions) in enumerate(cases):
        start = puzzle if number % 3 else replace(puzzle, layout=None)
        for hint, before in follow(start):
            rules.add(hint.rule)
            x, y = hint.cell
            contents = {grid[y - 1][x - 1] for grid in solutions}
            assert hint.solution.grid in solutions
            assert hint.value == hint.solution.grid[y - 1][x - 1]
            for u, v in re.findall(r"the (?:locked )?tile at (\d+),(\d+)", hint.text):
                assert before[int(v) - 1][int(u) - 1] not in (7, None)
            if f"{x},{y} needs a tile:" in hint.text:
                assert 7 not in contents and before[y - 1][x - 1] in (7, None)
            elif hint.rule != "search":
                assert contents == {hint.value}
            if hint.other:
                u, v = hint.other
                assert before[v - 1][u - 1] in (hint.value, None)
                assert hint.after.layout[v - 1][u - 1] == (before[y - 1][x - 1])
    assert rules == REASONS


def test_a_hint_keeps_to_the_solution_that_the_player_has_nearly_made():
    counts, grid = model.planted(random.Random(4), model.hexagon(5), "even", 0.6, 1)
    layout = [list(row) for row in grid]
    row = layout[5]
    tile = next(x for x in range(1, 10) if row[x] < 7)
    hole = row.index(7, 1)
    row[tile], row[hole] = 7, row[tile]
    assert (
        len(list(follow(hexiom.Puzzle(counts, model.hexagon(5), layout=layout)))) == 1
    )


def test_hints_solve_a_board_with_many_solutions():
    counts, grid = model.planted(random.Random(5), model.hexagon(4), "even", 0.6, 0)
    assert list(follow(hexiom.shuffled(hexiom.Puzzle(counts, grid), 1)))


@pytest.mark.parametrize(
    ("counts", "grid", "stagger", "can_be_unsolved"),
    [
        ((0, 2, 1), [[_, _, _]], "even", True),
        ((2,), [[_, 7, _, 7, _, 7, _, 7, _, _]], "even", True),
        ((2,), [[7, _, 7, _], [_, 7, 7, 7]], "even", True),
        ((2,), [[_, 7, 7, _], [7, _, 7, 7]], "odd", True),
        ((2,), [[0, _] + [7, _] * 20], "even", True),
        ((2,), [[_] * 30] * 30, "even", True),
        ((1,), [[_] * 64] * 64, "even", False),
        ((0, 2), [[1, _]], "even", False),
    ],
)
def test_a_shuffle_is_solved_only_if_it_must_be(counts, grid, stagger, can_be_unsolved):
    puzzle = hexiom.Puzzle((*counts, *[0] * (7 - len(counts))), grid, stagger)
    for seed in range(8 if can_be_unsolved else 1):
        layout = hexiom.shuffled(puzzle, seed).layout
        assert model.counts_of(layout) == puzzle.counts
        assert model.obeys_rules(puzzle, layout) != can_be_unsolved


def test_no_hint_for_an_impossible_puzzle_or_layout():
    hint = hexiom.hint(hexiom.Puzzle(PAIR, [[_]]))
    assert (hint.rule, hint.cell, hint.solution) == ("no_solution", None, None)
    with pytest.raises(InputError, match=r"^the given 1 at 1,1 was changed to 7$"):
        hexiom.hint(hexiom.Puzzle(PAIR, [[1, _, _]], layout=[[7, 1, 1]]))
    with pytest.raises(InputError, match="the count of 1s is 3"):
        hexiom.hint(hexiom.Puzzle(PAIR, [[1, _, _]], layout=[[1, 1, 1]]))
    with pytest.raises(InputError, match="a layout must have the size"):
        hexiom.Puzzle(PAIR, [[1, _, _]], layout=[[1, 1]])


@pytest.mark.parametrize("edge", range(2, 7))
def test_a_level_is_unique_and_needs_no_guess(edge):
    for seed in range(12 // edge):
        level = hexiom.generate(edge, seed=seed)
        (solution,) = hexiom.solutions(level)
        assert model.obeys_rules(level, solution.grid)
        assert model.counts_of(level.layout) == level.counts
        assert level.layout != solution.grid
        assert [list(row) for row in level.grid] != model.hexagon(edge)
        assert "search" not in {hint.rule for hint, _ in follow(level)}
        if edge == 2 or (edge, seed) == (3, 2):
            by_counts = model.solutions_by_counts(level.grid, "even")
            assert by_counts[level.counts] == {solution.grid}


def test_each_seed_keeps_its_level_for_good():
    """Never update this digest: users have stored their seeds."""
    given = [(edge, seed) for edge in range(2, 7) for seed in (0, 1, 7, -3, 10**20)]
    texts = [hexiom.to_text(hexiom.generate(edge, seed=seed)) for edge, seed in given]
    assert len(set(texts)) == len(texts)
    assert (
        hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16] == "5703e4321e15f4ac"
    )


def test_a_layout_survives_text_and_pickles():
    level = hexiom.generate(3, seed=1)
    for copy in (
        hexiom.parse(hexiom.to_text(level)),
        pickle.loads(pickle.dumps(level)),
    ):
        assert (copy, copy.layout) == (level, level.layout)
    with pytest.raises(InputError, match="only a hexagon"):
        hexiom.to_text(hexiom.Puzzle(PAIR, [[1, 1]]))
    with pytest.raises(InputError, match="all its tiles"):
        hexiom.to_text(replace(level, layout=None))


@pytest.mark.parametrize(
    ("edge", "seed", "message"),
    [
        (1, 0, "from 2 to 10"),
        (11, 0, "from 2 to 10"),
        ("3", 0, "edge"),
        (3, 0.5, "seed"),
    ],
)
def test_generate_refuses(edge, seed, message):
    with pytest.raises(InputError, match=message):
        hexiom.generate(edge, seed=seed)


def test_time_limits():
    counts = [0, 0, 0, 101 * 2, 0, 0, 0]
    for work in (hexiom.check, hexiom.hint):
        with pytest.raises(TimeLimitError):
            work(hexiom.Puzzle(counts, [[_] * 30] * 30), timeout=0.05)


def test_the_commands_pipe_into_each_other():
    level = pybridge("hexiom", "generate", "2", "--seed", "1").stdout
    assert level.startswith("% edge 2, seed 1\n2\n")
    checked = pybridge("hexiom", "check", "-", stdin=level)
    assert checked.returncode == 0
    assert checked.stdout.startswith(
        "The puzzle has a unique solution.\nThe layout has"
    )
    assert pybridge("hexiom", "check", "--layout", "-", stdin=level).returncode == 1
    for _hint in follow(hexiom.parse(level)):
        level = pybridge("hexiom", "hint", "-", stdin=level).stdout
    assert pybridge("hexiom", "check", "--layout", "-", stdin=level).returncode == 0


def test_a_terminal_shows_the_cells_that_are_meant():
    solution = hexiom.solve(PAIR, [[1, _, _]])
    assert hexiom.terminal(solution, colour=False, marked={(2, 1)}) == "[1] (1)  ."


@pytest.mark.parametrize(
    ("edge", "seconds", "status"), [("10", "0.000001", 3), ("2", "60", 0)]
)
def test_the_json_of_generate_says_if_it_is_complete(edge, seconds, status):
    done = pybridge("hexiom", "generate", edge, "--json", "--timeout", seconds)
    assert done.returncode == status
    assert json.loads(done.stdout)["complete"] is (status == 0)


def test_json_and_exit_statuses():
    several = "solver(0,2,0,0,0,0,0, 4,1, [[_,_,_,_]])"
    none = "solver(0,2,0,0,0,0,0, 2,1, [[1,7]])"
    done = pybridge("hexiom", "check", "--json", several, none)
    results = json.loads(done.stdout)["results"]
    assert done.returncode == 1
    assert [result["verdict"] for result in results] == ["several", "none"]
    assert results[1]["faults"][1]["cell"] == [1, 1]
    assert list(results[0])[3:6] == ["puzzle", "layout", "verdict"]
    done = pybridge("hexiom", "hint", "--json", several, none)
    first, second = (result["hint"] for result in json.loads(done.stdout)["results"])
    assert (done.returncode, first["value"], second["rule"]) == (1, 1, "no_solution")
    made = json.loads(pybridge("hexiom", "generate", "3", "--json").stdout)
    level = hexiom.Puzzle(**made["puzzle"], layout=made["layout"])
    assert level.layout == hexiom.generate(3, seed=made["seed"]).layout
