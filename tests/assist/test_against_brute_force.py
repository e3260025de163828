"""check, hint and explain on small random boards whose solutions are all known."""

from collections import Counter
from dataclasses import replace

import pytest
from support.drafts import all_solutions, cells, draft

from pybridge import nurikabe

SEEDS = range(300)
MEDIUM = {"unreachable", "exact_fit", "wall_link", "no_wall_access"}
MEDIUM |= {"bottleneck", "only_route"}
HARD = {"pool_route", "needed_route", "needed_space", "wrong_way", "in_the_way"}
HARD |= {"wall_count", "every_shape", "beside_every_shape", "no_shape"}


def fitting(puzzle, solutions):
    return [s for s in solutions if puzzle.walls <= s and not puzzle.rooms & s]


def differing(solutions):
    return {cell for walls in solutions for cell in walls ^ solutions[0]}


def wrong_marks(puzzle, solutions):
    ever, always = frozenset.union(*solutions), frozenset.intersection(*solutions)
    return puzzle.walls - ever | puzzle.rooms & always


@pytest.fixture(scope="module")
def boards():
    return [(puzzle, all_solutions(puzzle)) for puzzle in map(draft, SEEDS)]


@pytest.fixture(scope="module")
def explained(boards):
    return {puzzle: nurikabe.explain(puzzle) for puzzle, _ in boards}


def test_check(boards):
    seen = set()
    for puzzle, solutions in boards:
        report = nurikabe.check(puzzle, quick=True)
        assert report.verdict == ["none", "unique", "several"][min(2, len(solutions))]
        shown = {solution.walls for solution in report.solutions}
        assert shown <= set(solutions) and len(shown) == min(2, len(solutions))
        assert report.ambiguous == differing(solutions), repr(puzzle)
        if solutions:
            assert report.common.walls == frozenset.intersection(*solutions)
        if solutions and (puzzle.walls or puzzle.rooms):
            assert report.completable == bool(fitting(puzzle, solutions))
            assert report.wrong == wrong_marks(puzzle, solutions)
        else:
            assert report.completable is None
        seen.add((report.verdict, report.completable))
    assert len(seen) == 7


def test_explain_decides_each_determined_cell_once(boards, explained):
    endings = set()
    for puzzle, unmarked in boards:
        explanation = explained[puzzle]
        end, solutions = explanation.end, fitting(puzzle, unmarked)
        endings.add(end.rule)
        if not unmarked:
            assert end.rule == "no_solution", repr(puzzle)
        elif not solutions:
            assert end.rule == "mistake"
            assert end.walls | end.rooms == wrong_marks(puzzle, unmarked)
        else:
            assert end.rule == ("ambiguous" if solutions[1:] else "solved")
            fixed = set(cells(puzzle.width, puzzle.height)) - differing(solutions)
            fixed -= {(x, y) for x, y, _ in puzzle.clues}
            walls = [cell for step in explanation.steps for cell in step.walls]
            rooms = [cell for step in explanation.steps for cell in step.rooms]
            assert sorted(walls) == sorted(fixed & solutions[0]), repr(puzzle)
            assert sorted(rooms) == sorted(fixed - solutions[0]), repr(puzzle)
    assert len(endings) == 4


def test_difficulty_and_rating_are_what_explain_needs(boards):
    grades = set()
    for puzzle, solutions in boards:
        if len(solutions) == 1:
            bare = replace(puzzle, walls=(), rooms=())
            steps = nurikabe.explain(bare).steps
            rules = {step.rule for step in steps}
            needed = "medium" if rules & MEDIUM else "easy"
            needed = "hard" if rules & {*HARD, "probe", "search"} else needed
            report = nurikabe.check(puzzle)
            assert report.difficulty == needed, repr(puzzle)
            score, techniques, depth = vars(report.rating).values()
            assert dict(techniques) == Counter(step.rule for step in steps)
            assert depth == max([0, *(len(step.trial) - 2 for step in steps)])
            assert ("easy", "medium", "hard")[min(2, score // 20)] == needed
            grades.add(needed)
    assert len(grades) == 3


def test_following_hints_retraces_the_explanation(boards, explained):
    for puzzle, solutions in boards[:80]:
        if fitting(puzzle, solutions):
            explanation, board = explained[puzzle], puzzle
            for step in (*explanation.steps, explanation.end):
                if step.rule != "given":
                    assert nurikabe.hint(board) == step, repr(board)
                    walls, rooms = board.walls | step.walls, board.rooms | step.rooms
                    board = replace(board, walls=walls, rooms=rooms)


def test_a_probe_runs_from_the_opposite_to_a_contradiction(boards, explained):
    steps = [step for puzzle, _ in boards for step in explained[puzzle].steps]
    probes = [step for step in steps if step.rule == "probe"]
    assert len(probes) > 20
    for probe in probes:
        first, *chain, last = probe.trial
        assert (first.rule, last.rule) == ("assumption", "contradiction")
        assert (first.walls, first.rooms) == (probe.rooms, probe.walls)
        assert probe.text.count("; then ") == len(chain) > 0
        assert probe.text.endswith(last.text.replace("But", "; but"))


def test_a_chosen_cell_is_explained_or_is_ambiguous(boards):
    led_up_to = 0
    for puzzle, unmarked in boards[:60]:
        solutions = fitting(puzzle, unmarked)
        for cell in cells(puzzle.width, puzzle.height)[::3] if solutions else ():
            step = nurikabe.hint(puzzle, cell=cell)
            if any(cell == clue[:2] for clue in puzzle.clues):
                assert step.rule == "given"
            elif step.rule == "ambiguous":
                bare = replace(
                    puzzle, walls=puzzle.walls - {cell}, rooms=puzzle.rooms - {cell}
                )
                assert cell in differing(fitting(bare, unmarked))
            else:
                assert cell in step.walls | step.rooms
                assert fitting(step.applied(puzzle), unmarked) == solutions
                led_up_to += bool(step.before)
    assert led_up_to > 20


def test_a_wrong_mark_is_corrected_with_a_reason(boards):
    corrected = 0
    for puzzle, solutions in boards:
        if solutions and (wrong := wrong_marks(puzzle, solutions)):
            step = nurikabe.hint(puzzle)
            assert (step.rule, step.walls | step.rooms) == ("mistake", wrong)
            claim = step.text.split(" wrong. ")[1].split(":")[0]
            assert any(f"{x},{y}" in claim for x, y in wrong), step.text
            assert not wrong_marks(step.applied(puzzle), solutions)
            corrected += 1
    assert corrected > 10


def test_a_nudge_names_the_rule_but_no_cell_that_it_decides(boards):
    for puzzle, solutions in boards[:100]:
        step = nurikabe.hint(puzzle)
        if fitting(puzzle, solutions) and (decided := step.walls | step.rooms):
            nudge = nurikabe.hint(puzzle, nudge=True)
            assert (nudge.rule, nudge.applied(puzzle)) == (step.rule, puzzle)
            assert nudge.evidence and not nudge.evidence & decided
