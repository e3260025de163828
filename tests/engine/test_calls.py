"""The puzzles' calls: laziness, limits and errors."""

import pickle

import pytest
from support.processes import PROBES

from pybridge import InputError, PrologError, TimeLimitError, engine
from pybridge.core import keeping_solutions


def test_an_endless_stream_is_lazy():
    numbers = engine.stream(PROBES, "natural", convert=int)
    assert [next(numbers), next(numbers)] == [1, 2]


@pytest.mark.parametrize("limit", [0, 1, 3])
def test_limit_does_not_search_past_the_last_result(limit):
    numbers = engine.stream(PROBES, "three_then_hang", convert=int, limit=limit)
    assert list(numbers) == [1, 2, 3][:limit]


def test_time_limit_carries_what_was_found():
    with pytest.raises(TimeLimitError) as raised:
        list(keeping_solutions(engine.stream(PROBES, "three_then_hang", timeout=1), 1))
    assert raised.value.solutions == [1, 2, 3]
    assert pickle.loads(pickle.dumps(raised.value)).solutions == [1, 2, 3]


def test_time_limit_covers_the_whole_stream():
    with pytest.raises(TimeLimitError):
        list(engine.stream(PROBES, "natural", convert=int, timeout=0.1))


@pytest.mark.parametrize(
    "limits",
    [
        {"limit": -1},
        {"limit": 1.5},
        {"timeout": "1"},
        {"timeout": float("nan")},
        {"timeout": 10**5000},
    ],
)
def test_senseless_limits_are_refused_at_once(limits):
    with pytest.raises(InputError, match=next(iter(limits))):
        engine.stream(PROBES, "natural", convert=int, **limits)


def test_a_type_error_is_bad_input():
    with pytest.raises(InputError, match=r"integer.*seven"):
        engine.call(PROBES, "integer_only", "seven")


def test_stack_overflow_is_reported_and_survived():
    with pytest.raises(PrologError, match="stack overflow"):
        engine.call(PROBES, "overflow")
    assert engine.call(PROBES, "echo", 1) == 1


def test_a_file_with_a_syntax_error_is_not_used(tmp_path):
    (tmp_path / "bad.pl").write_text(":- module(bad, [p/1]).\np(1).\np(a b).\n")
    with pytest.raises(PrologError, match="has errors"):
        engine.call(str(tmp_path / "bad"), "p")
