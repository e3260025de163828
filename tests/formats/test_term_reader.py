"""The reader of Prolog text as data."""

import re

import pytest

from pybridge import InputError, nurikabe
from pybridge.core.term_reader import Compound, Variable, describe, read_clauses


def test_terms_keep_their_lines():
    [clause] = read_clauses("% one\nt(1) :- /* two\n*/ f([-1, 2.5, _,\n'a b'], \"s\").")
    assert (describe(clause.head), clause.line) == ("t(1)", 2)
    items = [-1, 2.5, Variable("_", 3), Compound("a b", (), 4)]
    assert clause.goals == [Compound("f", (items, "s"), 3)]


def test_equations_are_applied_to_the_other_goals():
    [clause] = read_clauses("?- P = [Row, Row], Row = [7, A], time(solver(P))")
    assert [describe(goal, 3) for goal in clause.goals] == ["solver([[7,A],[7,A]])"]


def test_shared_terms_do_not_blow_up():
    doubling = "".join(f"V{n} = [V{n + 1}, V{n + 1}], " for n in range(40))
    [clause] = read_clauses(doubling + "f(V0).")
    assert describe(clause.goals[0]) == "f([[...],[...]])"


def test_a_message_shows_only_the_start_of_a_shared_term():
    doubling = "".join(f"V{n} = [V{n + 1}, V{n + 1}], " for n in range(10))
    with pytest.raises(InputError, match=re.escape("not [[[...],[...]],[[...],[")):
        nurikabe.parse(doubling + "solve(V0, 2, []).")


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("f(1,", "expected a term but found a full stop"),
        ("f(1 2)", "expected ',' or ')' but found '2'"),
        ("f(1) g", "expected a full stop"),
        ("X = [X], f(X)", "contains itself"),
        ("[" * 5000, "nested over"),
        ("1" + "+1" * 5000, "nested over"),
        ("9" * 5000, "digits"),
    ],
    ids=lambda text: text[:20],
)
def test_reading_goes_on_after_a_broken_clause(broken, cause):
    error, clause = read_clauses(f"\n{broken}.\nok.")
    assert isinstance(error, InputError)
    assert cause in error.cause
    assert error.line == 2
    assert clause.goals == [Compound("ok", (), 3)]


def test_an_unclosed_comment_is_an_error():
    _, error = read_clauses("a.\n/* b.\nc.")
    assert str(error) == "line 2: the /* comment is never closed"


def test_an_endless_broken_term_is_not_skipped_to_its_end():
    with pytest.raises(InputError, match="gave up reading"):
        list(read_clauses("solver(" + "[" * 1_000_000 + ". a."))
