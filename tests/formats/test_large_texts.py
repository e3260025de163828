"""Texts within the size limit that would take minutes to read to their end."""

import tracemalloc

import pytest

from pybridge import InputError, hexiom, nurikabe
from pybridge.core.entries import MOST_BROKEN, MOST_LINES


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (nurikabe, ".\n" * (MOST_LINES + 1), "limit of 250,000"),
        (hexiom, ".\n" * (MOST_LINES + 1), "limit of 250,000"),
        (hexiom, ".\n.\n", "only under its edge length"),
        (nurikabe, "nurikabe/1/1/1\n" * 5000, "found over 1,000"),
        (hexiom, "1\n0\n" * 5000, "found over 1,000"),
        (nurikabe, "[[" + "0," * 60_000, "over 50,000 items"),
        (hexiom, "solver([" + "_," * 60_000, "over 50,000 items"),
    ],
    ids=lambda value: getattr(value, "__name__", value)[:20],
)
def test_refusals_name_the_limit(kind, text, cause):
    with pytest.raises(InputError, match=cause):
        kind.parse(text)


@pytest.mark.parametrize("padding", ["\n", "\r\n", " ", " \t\n", "% a\n", "# ab\n"])
@pytest.mark.parametrize(("kind", "text"), [(nurikabe, "1 ."), (hexiom, "1\n0")])
def test_padding_costs_little_memory_and_keeps_line_numbers(kind, text, padding):
    puzzle = kind.parse(text)
    padding *= 200_000 // len(padding)
    padded = f"{padding}\n{text}\n{padding}"
    tracemalloc.start()
    try:
        assert kind.parse(padded) == puzzle
        assert tracemalloc.get_traced_memory()[1] < 2 * len(padded)
    finally:
        tracemalloc.stop()
    with pytest.raises(InputError) as refusal:
        kind.parse(f"{padding}\n{text}\n{padding}\n* *\n{padding}")
    assert refusal.value.line == 2 * padding.count("\n") + text.count("\n") + 4


def test_empty_lines_and_comments_do_not_count():
    assert nurikabe.parse("%\n\n" * MOST_LINES + "1 .").width == 2


@pytest.mark.parametrize(
    ("kind", "good"),
    [
        (nurikabe, "solve(1,1,[]).\n"),
        (hexiom, "solver(1,0,0,0,0,0,0,1,1,[[_]]).\n"),
    ],
)
def test_reading_gives_up_only_on_a_long_run_of_broken_entries(kind, good):
    broken = ").\n" * MOST_BROKEN
    found = kind.entries(broken + good + broken * 2 + good, "f")
    assert [n for n, entry in enumerate(found) if entry.puzzle] == [MOST_BROKEN]
    assert str(found[-1].error).startswith("f:2002: gave up reading here")
