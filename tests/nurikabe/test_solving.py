"""Nurikabe from Python."""

import pickle
from xml.etree import ElementTree

import pytest

import pybridge
from pybridge import InputError, TimeLimitError, nurikabe

TEST_3 = (4, 4, [(1, 1, 2), (3, 1, 2), (4, 4, 5)])
ANSWERS_3 = {"2X2`\n`XXX\nXX`X\n```5", "2X2`\n`XXX\nXX``\nX``5"}


def test_basictest_gives_what_solve_gives():
    found = pybridge.basictest(3)
    assert set(map(str, found)) == ANSWERS_3
    assert found == nurikabe.solve(*TEST_3)
    assert set(pickle.loads(pickle.dumps(found))) == set(found)


def test_basictest_counts():
    counts = [len(pybridge.basictest(number)) for number in range(1, 9)]
    assert counts == [1, 1, 2, 0, 0, 0, 1, 1]


@pytest.mark.parametrize("number", [0, 9, "3", None, True])
def test_no_such_basictest(number):
    with pytest.raises(InputError, match=str(number)):
        pybridge.basictest(number)


def test_arguments_by_name():
    found = nurikabe.solve(width=2, height=1, clues=[(1, 1, 1)])
    assert found == nurikabe.solve(puzzle=found[0].puzzle)
    assert str(found[0]) == "1X"


def test_marks_and_unknown_sizes_reach_prolog():
    puzzle = nurikabe.Puzzle(4, 1, [(1, 1, None)], walls=[(4, 1)], rooms=[(2, 1)])
    assert set(map(str, nurikabe.solve(puzzle))) == {"?`XX", "?``X"}


@pytest.mark.parametrize("arguments", [(), (4, 4), ("2 . .",), (4, 4, [(5, 1, 1)])])
def test_bad_arguments_raise_before_iteration(arguments):
    with pytest.raises(InputError):
        nurikabe.solutions(*arguments)


def test_a_time_limit_is_not_no_solution():
    with pytest.raises(TimeLimitError) as raised:
        nurikabe.solve(7, 7, [(1, 1, None), (4, 4, None), (7, 7, None)], timeout=0.5)
    found = raised.value.solutions
    assert len(set(found)) == len(found) > 0


def test_a_list_of_solutions_shows_as_pictures_and_is_still_a_list():
    found = pybridge.basictest(3)
    assert isinstance(found, list) and found == [found[0], found[1]]
    assert type(pickle.loads(pickle.dumps(found))) is list
    sheet = ElementTree.fromstring(found._repr_svg_())
    assert len(sheet.findall("{*}g/{*}svg")) == 2

    many = nurikabe.solve(4, 4, [(1, 1, None)], limit=50)
    captions = ElementTree.fromstring(many._repr_svg_()).findall("{*}text")
    assert [text.text for text in captions] == [f"{n} of 50" for n in range(1, 13)]
    many.insert(0, "no board")
    assert many._repr_svg_() is None
