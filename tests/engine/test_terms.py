"""Whatever is sent to Prolog comes back equal."""

import copy
import math
import pickle
from datetime import date
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from signal import Signals

import pytest
from hypothesis import given, seed, settings, strategies as st

from pybridge import Dict, InputError, Prolog, PrologError, String, Term, Var

texts = st.text(max_size=6) | st.sampled_from(
    ["[]", "{}", "|", ",", "-", "a.", "/*", "'\"`\\", "\0\r\n", "%s", "end_of_file"]
)
leaves = st.one_of(
    st.integers(),
    st.integers(-(2**200), 2**200),
    st.floats(allow_nan=False),
    st.fractions().filter(lambda number: number.denominator > 1),
    texts,
    st.sampled_from(["-", "mod", "dynamic", "$", "a"]),
    texts.map(String),
    st.sampled_from([True, False, None, Var("A"), Var("B")]),
)
operators = st.sampled_from(
    [
        r"-",
        r"+",
        r"*",
        r"^",
        r",",
        r";",
        r":",
        r"=",
        r":-",
        r"\+",
        r"mod",
        r"is",
        r"dynamic",
        r"table",
    ]
)
names = (texts | operators).filter(lambda name: name not in ("[|]", "@"))
values = st.recursive(
    leaves,
    lambda parts: st.one_of(
        st.lists(parts, max_size=4),
        st.builds(lambda n, args: Term(n, *args), names, st.lists(parts, max_size=3)),
        st.dictionaries(texts | st.integers(-99, 99), parts, max_size=3),
    ),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def prolog():
    with Prolog() as prolog:
        yield prolog


def echoed(prolog, value):
    return prolog.once("Y = X", X=value)["Y"]


def typed(value):
    """Tells apart what == does not: 1, 1.0 and True; an atom and a string."""
    if isinstance(value, Term):
        return Term, value.name, typed(list(value.args))
    if isinstance(value, list):
        return [typed(item) for item in value]
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    return type(value), repr(value)


def nested(depth, wrap):
    value = "core"
    for _ in range(depth):
        value = wrap(value)
    return value


@seed(13)
@settings(max_examples=200, deadline=None, database=None)
@given(values | values.map(lambda row: [row] * 20))  # Written by column.
def test_round_trip(prolog, value):
    assert typed(echoed(prolog, value)) == typed(value)
    term = Term("t", value)
    same = prolog.once("term_string(_R, S), _R =@= T", S=String(term), T=term)
    assert same or "_{" in str(term)  # Dicts get tags that are not shared.


@pytest.mark.parametrize(
    "make",
    [
        lambda: -(7**20_000),
        lambda: [Fraction(10**5000, 3), -0.0, 5e-324, math.inf],
        lambda: 'it\'s "quoted"), halt(3). %\\\n\0é😀\ufeff\u2028' * 20_000,
        lambda: "".join(map(chr, [*range(0xD800), *range(0xE000, 0x110000, 97)])),
        lambda: list(range(1_000_000)),
        lambda: [Term("50%", n, f"n{n}", [n / 2, String(n)]) for n in range(100)],
        lambda: nested(100_000, lambda inner: Term("s", inner)),
        lambda: Term("t", nested(5000, lambda inner: [{"k": inner}, Var("A")])),
        lambda: nested(5000, lambda tail: Term("[|]", 1, tail)),
    ],
)
def test_large_values(prolog, make):
    value = make()
    same = echoed(prolog, value) == value
    assert same


def test_prolog_sees_the_documented_types(prolog):
    goal = 'X = [a, "a", 1r3, f(), @(true), @(none), [1,2], _{k:1}, [1|b], 1.5NaN]'
    sent = ["a", String("a"), Fraction(1, 3), Term("f"), True, None, (1, 2), {"k": 1}]
    assert prolog.once(goal, X=[*sent, Term("[|]", 1, "b"), math.nan]) == {}


def test_a_compound_may_be_named_by_the_empty_list(prolog):
    assert prolog.once("X = [](a)") == {"X": Term("[]", "a")}


def test_variables_stay_shared(prolog):
    answer = prolog.once("T = f(A, B, A)")
    assert answer["T"].args == (answer["A"], answer["B"], answer["A"])
    assert answer["A"] != answer["B"]
    one = Var()
    assert prolog.once("X = 1, Y = 2", X=one, Y=one) is None
    assert prolog.all("member(Y, [X, 1])", X=one) == [{"Y": one}, {"Y": 1}]


def test_pending_constraints(prolog):
    answer = prolog.once("dif(X, a), Y = 1")
    assert answer.constraints == (Term("dif", answer["X"], "a"),)
    assert prolog.once("dif(X, a), X = b").constraints == ()


def test_an_undefined_answer_does_not_pass_for_true(prolog):
    prolog.load(":- table liar/1.\nliar(1) :- tnot(liar(1)).")
    assert prolog.once("liar(1)").constraints == (Term("liar", 1),)


def test_a_stream_can_be_handed_back(prolog):
    stream = prolog.once('open_string("hello. ", S)')["S"]
    assert prolog.once("read(S, T), close(S)", S=stream) == {"T": "hello"}


@pytest.mark.parametrize("value", [{1}, object(), {1.5: 1}, "\ud800"])
def test_what_prolog_has_no_term_for(prolog, value):
    with pytest.raises(InputError):
        echoed(prolog, [value])


@pytest.mark.parametrize("length", [1, 70])
def test_a_list_that_contains_itself(prolog, length):
    inner = []
    outer = nested(length, lambda part: inner if part == "core" else [part])
    inner.append(outer)
    with pytest.raises((InputError, PrologError), match="contains itself"):
        echoed(prolog, outer)


@pytest.mark.parametrize(
    ("goal", "fault"),
    [
        ("X = f(X)", "cyclic"),
        (
            "format(atom(_A), '~*c', [1000000, 0'a]), findall(_A, between(1,300,_), X)",
            "256",
        ),
    ],
)
def test_answers_that_cannot_cross(prolog, goal, fault):
    with pytest.raises(PrologError, match=fault):
        prolog.once(goal)
    assert echoed(prolog, 1) == 1


def test_terms_are_values():
    term = Term("point", 1, [Var("X"), String("a b"), "a b"])
    assert str(term) == "point(1, [X, \"a b\", 'a b'])"
    assert eval(repr(term)) == term == pickle.loads(pickle.dumps(term))
    assert len({term, Term("point", 1, tuple(term.args[1])), Term("point", 1)}) == 2
    with pytest.raises(AttributeError):
        term.name = "line"
    match term:
        case Term("point", (x, [Var(name), *_])):
            assert (x, name) == (1, "X")
        case _:
            pytest.fail("no match")
    assert str(nested(5000, lambda inner: Term("s", inner))).endswith(
        "core" + ")" * 5000
    )


def test_the_text_of_a_term_is_what_prolog_is_sent(prolog):
    values = date(2020, 1, 2), Decimal("1.5"), Path("/a b"), Signals.SIGINT, range(2)
    term = Term("f", *values)
    assert prolog.once("term_string(_R, S), _R == T", S=String(term), T=term)
    assert str(Term("f", {1})) == "f({1})"


def test_a_deep_term_pickles_and_copies():
    term = nested(2000, lambda inner: Term("s", [{"k": inner}]))
    assert pickle.loads(pickle.dumps(term)) == term == copy.deepcopy(term)
    mixed = Term("f", (), [String("a"), None], Dict("t", b=(1,), a=Var("X")), Term("g"))
    assert repr(pickle.loads(pickle.dumps(mixed))) == repr(mixed)
    assert b"engine" not in pickle.dumps(mixed)
