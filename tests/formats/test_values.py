"""Puzzle and Solution as values."""

import dataclasses
import json
import pickle

import pytest

from pybridge import InputError
from pybridge.core import to_json
from pybridge.nurikabe import Clue, Puzzle, Solution

PUZZLE = Puzzle(3, 2, [(1, 1, 2), (3, 2, None)], walls=[(2, 2)], name="mine")
SOLUTION = Solution(PUZZLE, [[1, 2], [2, 2], [3, 1]])


def test_any_iterables_give_the_same_value():
    same = Puzzle(3, 2, iter([[3, 2, None], Clue(1, 1, 2)]), {(2, 2)}, [[1, 1]])
    assert same == PUZZLE
    assert hash(same) == hash(PUZZLE)
    assert same.clues == (Clue(1, 1, 2), Clue(3, 2, None))


@pytest.mark.parametrize("value", [PUZZLE, SOLUTION])
def test_values_are_frozen_and_survive_pickle_and_repr(value):
    assert {pickle.loads(pickle.dumps(value)), eval(repr(value))} == {value}
    with pytest.raises(dataclasses.FrozenInstanceError):
        value.walls = frozenset()


def test_a_solution_prints_as_the_assignment_does():
    assert str(SOLUTION) == "2`X\nXX?"
    assert SOLUTION.rooms == {(1, 1), (2, 1), (3, 2)}


def test_the_json_shapes():
    assert json.loads(to_json(PUZZLE)) == {
        "name": "mine",
        "width": 3,
        "height": 2,
        "clues": [{"x": 1, "y": 1, "size": 2}, {"x": 3, "y": 2, "size": None}],
        "walls": [[2, 2]],
        "rooms": [],
    }
    assert json.loads(to_json(SOLUTION)) == {
        "rows": ["2`X", "XX?"],
        "walls": [[3, 1], [1, 2], [2, 2]],
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 3, []), "at least 1x1"),
        ((101, 3, []), "101x3, but a board is at most 100x100"),
        ((10**5000, 3, []), "at most 100x100"),
        (("3", 3, []), "width must be an integer, not '3'"),
        ((3, True, []), "height must be an integer"),
        ((3, 3, None), "clues must be a list"),
        ((3, 3, [(1, 1)]), r"not \(1, 1\)"),
        ((3, 3, [(0, 1, 1)]), "coordinates start at 1"),
        ((3, 3, [(1, 4, 1)]), "1,4 is outside the 3x3 board"),
        ((3, 3, [(1, 1, 0)]), "clue at 1,1 is 0"),
        ((3, 3, [(1, 1, 2.0)]), "clue at 1,1 must be an integer"),
        ((3, 3, [(1, 1, 2), (1, 1, 2)]), "two clues at 1,1"),
        ((3, 3, [], [(4, 4)]), "wall at 4,4 is outside"),
        ((3, 3, [(1, 1, 2)], [(1, 1)]), "1,1 is both a wall and a clue"),
        ((3, 3, [], [(2, 1)], [(2, 1)]), "2,1 is both a wall and a room"),
    ],
)
def test_a_bad_puzzle_names_the_culprit(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Puzzle(*arguments)


@pytest.mark.parametrize(
    ("wall", "cause"),
    [((3, 1), "outside"), ((0, 0), "start at 1"), ((1, 1), "a wall and a clue")],
)
def test_a_solution_refuses_a_wall_that_it_could_not_show(wall, cause):
    with pytest.raises(InputError, match=cause):
        Solution(Puzzle(2, 2, [(1, 1, 2)]), [wall])
