"""Counts, open clues, edits, drafts and repair, against brute force."""

import itertools
import json
from dataclasses import replace

import pytest
from support.command import pybridge
from support.drafts import all_solutions, cells, draft, groups, shadings

from pybridge import nurikabe
from pybridge.nurikabe import Puzzle

TWOFOLD = "solve(4,4,[type(1,1,2),type(3,1,2),type(4,4,5)])"
SIZES = (3, 4), (6, 2), (4, 3)


@pytest.fixture(scope="module")
def drafts():
    return [replace(draft(seed, SIZES), walls=(), rooms=()) for seed in range(120)]


def completions(puzzle, clues):
    """The walls of every finished board that has these clues, and any others."""
    sizes = {(x, y): size for x, y, size in clues}

    def right(island):
        inside = [sizes[cell] for cell in island if cell in sizes]
        return inside in ([], [None], [len(island)])

    return [
        walls
        for walls, islands in shadings(puzzle.width, puzzle.height)
        if not walls & sizes.keys() and all(map(right, islands))
    ]


def test_advice_on_ambiguous_puzzles(drafts):
    actions, cut_short = set(), 0
    for puzzle in drafts:
        solutions = all_solutions(puzzle)
        report = nurikabe.check(puzzle, limit=3)
        assert report.count == min(3, len(solutions))
        assert report.counted_all == (len(solutions) <= 3)
        if len(solutions) < 2:
            assert not (report.edits or report.open_clues)
            continue
        board = set(cells(puzzle.width, puzzle.height))
        islands = [i for walls in solutions for i in groups(board - walls)]
        assert [(c.cell, set(c.sizes), c.complete) for c in report.open_clues] == [
            ((x, y), {len(i) for i in islands if (x, y) in i}, True)
            for x, y, size in puzzle.clues
            if size is None
        ]
        cut_short += bool(report.open_clues) and not report.counted_all
        for edit in report.edits:
            assert len(all_solutions(edit.applied(puzzle))) == 1, (puzzle, edit)
            actions.add(edit.action)
    assert actions == {"add", "move", "remove", "resize"} and cut_short


def test_drafts_force_cells_or_clash(drafts):
    clashes = set()
    for whole, other in itertools.pairwise(drafts):
        more = [c for c in other.clues if c.x <= whole.width and c.y <= whole.height]
        clues = {clue[:2]: clue for clue in (*whole.clues[1:], *more)}.values()
        puzzle = replace(whole, clues=clues)
        found = nurikabe.check_draft(puzzle)
        if boards := completions(puzzle, clues):
            never = set(cells(puzzle.width, puzzle.height)).difference(*boards)
            always = frozenset.intersection(*boards)
            assert found.forced == replace(puzzle, walls=always, rooms=never)
        else:
            assert found.smallest and not completions(puzzle, found.clash)
            fewer = itertools.combinations(clues, len(found.clash) - 1)
            assert all(completions(puzzle, some) for some in fewer), repr(puzzle)
            clashes.add(len(found.clash))
    assert {2, 3} <= clashes


def test_a_clash_is_the_smallest_wherever_it_lies():
    three = [(1, 1, 2), (1, 3, 1), (3, 1, 1)]
    for y, shift in ((1, 5), (9, 0)):
        pair = [(5, y, 3), (6, y, 3)]
        others = [(x, 10 - row if shift else row, size) for x, row, size in three]
        assert len(nurikabe.check_draft(Puzzle(6, 9, others)).clash) == 3
        assert list(nurikabe.check_draft(Puzzle(6, 9, others + pair)).clash) == pair


def test_repairs_are_unique_and_their_edits_true(drafts):
    odd = [Puzzle(4, 3, []), Puzzle(4, 3, [(1, 1, 2), (2, 1, 2), (3, 1, 99)])]
    for puzzle in (*drafts[:60], *odd):
        made = nurikabe.repair(puzzle)
        assert len(all_solutions(made.puzzle)) == 1, repr(puzzle)
        assert bool(made.edits) == (len(all_solutions(puzzle)) != 1)
        assert len(made.edits) <= (3 if puzzle in odd else 2)
        for edit in made.edits:
            puzzle = edit.applied(puzzle)
        assert puzzle == made.puzzle


def test_a_spoilt_puzzle_is_mended_with_one_edit():
    puzzle = nurikabe.generate(8, 8, seed=1)
    (x, y, size), *others = puzzle.clues
    for clues in (others, [(x, y, size + 2), *others]):
        spoilt = replace(puzzle, clues=clues)
        made = nurikabe.repair(spoilt, seed=3)
        assert len(made.edits) == 1 and nurikabe.check(made.puzzle, quick=True).ok
        assert made == nurikabe.repair(spoilt, seed=3)


def test_the_repair_command():
    done = pybridge("nurikabe", "repair", TWOFOLD)
    document = json.loads(pybridge("nurikabe", "repair", TWOFOLD, "--json").stdout)
    [edit] = document["edits"]
    assert (done.returncode, done.stderr) == (0, f"pybridge: {edit['text']}\n")
    made = nurikabe.parse(done.stdout)
    assert len(all_solutions(made)) == 1
    assert edit["new"] in document["puzzle"]["clues"]
    assert nurikabe.Clue(**edit["new"]) in made.clues


def test_the_draft_command():
    fit, clash = "solve(3,3,[type(1,1,1)])", "solve(3,3,[type(1,1,2),type(2,2,2)])"
    done = pybridge("nurikabe", "check", "--draft", fit)
    assert done.returncode == 0 and done.stdout.endswith("1 X .\nX . .\n. . .\n")
    done = pybridge("nurikabe", "check", "--draft", fit, clash, "missing", "--json")
    first, second, missing = json.loads(done.stdout)["results"]
    assert first["forced"] == {"walls": [[2, 1], [1, 2]], "rooms": []}
    assert second["clash"] == second["puzzle"]["clues"] and second["smallest"]
    assert missing.keys() == first.keys()
