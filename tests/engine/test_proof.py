"""What proofs hold. That they agree with once/1 is in tests/prolog/proof.plt."""

import dataclasses
import json
import pickle
from fractions import Fraction
from html.parser import HTMLParser
from textwrap import dedent

import pytest
from support.command import run

from pybridge import Prolog, PrologError, Term, TimeLimitError, Var
from pybridge.core import PROLOG
from pybridge.engine._json import json_text
from pybridge.engine._proof import proof_of

RENT = """\
may_rent(P) :- age(P, A), A >= 21, \\+ banned(P).
may_rent(P) :- guarantor(P, G), may_rent(G).
age(ann, 30).
age(bob, 19).
age(cy, 40).
banned(P) :- crashes(P, N), N > 2.
crashes(cy, 3).
guarantor(dan, bob).
"""
COUNT = "count(0).\ncount(N) :- N > 0, M is N - 1, count(M).\n"


@pytest.fixture
def prolog():
    with Prolog() as prolog:
        yield prolog


@pytest.fixture
def explain(prolog, tmp_path):
    def explain(goal, program=None, **options):
        if program is not None:
            (tmp_path / "p.pl").write_text(dedent(program))
            prolog.consult(tmp_path / "p.pl")
        return prolog.explain(goal, **options)

    return explain


def lines(proof):
    return str(proof).splitlines()


def test_a_goal_that_holds_shows_its_clauses(explain, tmp_path):
    proof = explain("may_rent(_P)", RENT)
    assert lines(proof) == [
        "may_rent(ann)  (p.pl:1)",
        "  age(ann, 30)  (p.pl:3)",
        "  30>=21",
        "  \\+banned(ann)",
    ]
    assert proof and proof.holds and proof.complete
    assert (proof.goal, proof.line) == (Term("may_rent", "ann"), 1)
    assert proof.source == str(tmp_path / "p.pl")
    test = proof.children[1]
    assert (test.goal, test.source, test.line) == (Term(">=", 30, 21), None, None)


def test_a_goal_that_fails_shows_where_each_clause_got_stuck(explain):
    proof = explain("may_rent(cy)", RENT)
    assert not proof
    assert lines(proof) == [
        "may_rent(cy) fails",
        "  by the clause  (p.pl:1)",
        "    \\+banned(cy) fails",
        "      banned(cy)  (p.pl:6)",
        "        crashes(cy, 3)  (p.pl:7)",
        "        3>2",
        "  by the clause  (p.pl:2)",
        "    guarantor(cy, _) fails: no clause matches",
    ]


CASES = {
    "the furthest of all attempts": (
        "p :- member(X, [1, 5, 2]), X > 3, X > 7, true.",
        "p",
        ["p fails", "  by the clause  (p.pl:1)", "    5>7 fails"],
    ),
    "each branch": (
        "p(X) :- ( X > 0, X > 5 ; X < 0 ).",
        "p(1)",
        ["p(1) fails", "  by the clause  (p.pl:1)", "    1>5 fails", "    1<0 fails"],
    ),
    "past a branch that failed": (
        "p(X) :- ( X > 0, X > 0, X > 5 ; true ), X = 2.",
        "p(1)",
        ["p(1) fails", "  by the clause  (p.pl:1)", "    1=2 fails"],
    ),
    "no clause after a cut": (
        "p(X) :- X > 0, !, X > 5.\np(_).",
        "p(1)",
        ["p(1) fails", "  by the clause  (p.pl:1)", "    1>5 fails"],
    ),
    "the condition that did not hold": (
        "p(X, Y) :- ( X > 5 -> Y = 0 ; Y is X - 1 ).",
        "p(1, _)",
        ["p(1, 0)  (p.pl:1)", "  \\+1>5", "  0 is 1-1"],
    ),
    "a counterexample": (
        "p(1).\np(2).",
        "forall(p(_X), _X < 2)",
        ["forall(p(A), A<2) fails", "  p(2)  (p.pl:2)", "  \\+2<2"],
    ),
    "recovery": (
        "p :- throw(oops).\nq.",
        "catch(p, oops, q)",
        ["catch(p, oops, q)", "  q  (p.pl:2)"],
    ),
    "a closure": (
        ":- meta_predicate on(1, ?).\non(G, X) :- call(G, X).\np(1).",
        "on(p, _)",
        ["on(p, 1)  (p.pl:2)", "  call(user:p, 1)", "    p(1)  (p.pl:3)"],
    ),
    "a grammar": (
        "s --> w, w.\nw --> [_].",
        "phrase(s, [a])",
        [
            "phrase(s, [a]) fails",
            "  s([a], []) fails",
            "    by the clause  (p.pl:1)",
            "      w([], []) fails: no clause matches",
        ],
    ),
    "rules that match without binding": (
        "p(f(X, X)) => fail.\np(f(X, _)), X > 0 => true.",
        "p(f(1, _))",
        ["p(f(1, _))  (p.pl:2)", "  1>0"],
    ),
    "constraints as constraints": (
        ":- use_module(library(clpfd)).\np(X, Y) :- X in 1..5, X #= Y+1, Y #>= 4.",
        "p(_, _)",
        ["p(5, 4)  (p.pl:2)", "  5 in 1..5", "  5#=4+1", "  4#>=4"],
    ),
    "the program's operators": (
        ":- op(700, xfx, likes).\nann likes 'Bob B'.",
        "_ likes _",
        ["ann likes 'Bob B'  (p.pl:2)"],
    ),
    "a tabled goal is a leaf": (
        ":- table t/1.\nt(X) :- t(X).\nt(1).\np :- t(_).",
        "p",
        ["p  (p.pl:4)", "  t(1)"],
    ),
    "an undefined answer": (
        ":- table t/0.\nt :- tnot(t).\np :- t.",
        "p",
        ["p is undefined  (p.pl:3)", "  t"],
    ),
    "a CHR constraint is a leaf": (
        ":- use_module(library(chr)).\n:- chr_constraint c/1.\n"
        "c(X) <=> X = 1.\np(X) :- c(X).",
        "p(_)",
        ["p(1)  (p.pl:4)", "  c(1)"],
    ),
    "a clause that erases itself": (
        "p :- assertz((d :- retractall(d))), d.",
        "p",
        [
            "p  (p.pl:1)",
            "  assertz((d:-retractall(d)))",
            "  d  (asserted)",
            "    retractall(d)",
        ],
    ),
    "the program's own library predicates": (
        "member(mine, _).\nappend(_, _, _) :- fail.\nignore(mine).",
        "member(_, []), ignore(_)",
        [
            "member(mine, []), ignore(mine)",
            "  member(mine, [])  (p.pl:1)",
            "  ignore(mine)  (p.pl:3)",
        ],
    ),
    "a variable that only the branches set": (
        "p(t(A, B), D) :- ( A > B -> M = A ; M = B ), D is M + 1.",
        "p(t(2, 1), _)",
        ["p(t(2, 1), 3)  (p.pl:1)", "  2>1", "  2=2", "  3 is 2+1"],
    ),
}


@pytest.mark.filterwarnings("ignore::pybridge.PrologWarning")
@pytest.mark.parametrize("name", CASES)
def test_the_tree(explain, name):
    program, goal, expected = CASES[name]
    assert lines(explain(goal, program)) == expected


def test_a_changed_program_gives_a_changed_proof(prolog, explain, tmp_path):
    assert explain("p(_)", "p(1) :- true, 1 > 0.\np(2).").goal == Term("p", 1)
    assert explain("p(_)", "p(2).").goal == Term("p", 2)
    (tmp_path / "p.pl").write_text("p(3).")
    assert explain("p(2), consult(F), p(3)", F=tmp_path / "p.pl").holds


def test_a_text_without_a_name_is_called_as_in_errors(prolog):
    prolog.load("\np.")
    proof = prolog.explain("p")
    assert (str(proof), proof.source) == ("p  (<text>:2)", "<text>")


def test_a_python_function_is_a_leaf_and_runs_once(prolog, explain):
    calls = []
    prolog.register(lambda x: calls.append(x) or x + 1, "next")
    proof = explain("p(_)", "p(Y) :- next(1, Y).")
    assert (lines(proof), calls) == (["p(2)  (p.pl:1)", "  next(1, 2)"], [1])


def test_a_program_may_be_called_proof(explain):
    assert (
        explain("proof(a, _)", ":- module(proof, [proof/2]).\nproof(a, b).").line == 2
    )


def test_a_time_limit_stops_it(explain):
    with pytest.raises(TimeLimitError):
        explain("p", "p :- repeat, q.\nq :- fail.", timeout=0.2)
    assert not explain("q").holds


def test_an_exception_is_the_programs_own(explain):
    with pytest.raises(PrologError) as raised:
        explain("p", "p :- throw(oops(1)).")
    assert raised.value.term == Term("oops", 1)


def test_hidden_clauses_make_a_leaf(explain):
    program = "p(1).\n:- set_prolog_flag(protect_static_code, true)."
    assert lines(explain("p(_)", program)) == ["p(1)"]


def test_backtracking_does_not_use_up_the_limit(explain):
    proof = explain("between(1, 60000, _N), p(_N)", "p(N) :- N > 0, N >= 60000.")
    assert proof.holds and proof.complete


def test_past_the_limit_it_says_where_it_was_cut(prolog, explain):
    proof = explain("count(200000), flag(after, _, 1)", COUNT)
    nodes = list(proof.walk())
    assert proof.holds and not proof.complete and len(nodes) == 100_000
    assert proof.children[1].text == "flag(after, 0, 1)"
    [cut] = [node for node in nodes if node.kind == "limit"]
    assert cut.goal.name == "count" and "the proof is cut here" in cut.text


def test_a_failure_has_a_limit_too(prolog, explain):
    explain("true", "p(N) :- N > 0, M is N - 1, ( p(M) ; p(M) ).")
    found = prolog.once(  # Only the size comes to Python, which is quicker.
        "why_and_why_not:proof_rows(user:p(17), _Rows), length(_Rows, Count),"
        "_Rows = [[_, Text|_]|_]"
    )
    assert 50_000 < found["Count"] <= 100_000
    assert found["Text"] == "p(17) fails, but the proof is cut here"


def test_what_the_program_drops_does_not_fill_the_stacks(prolog, explain):
    program = """\
        p(0) :- !.
        p(N) :- numlist(1, 1000, _), M is N - 1, p(M).
    """
    prolog.once("set_prolog_flag(stack_limit, 20 000 000)")
    proof = explain("p(2000)", program)
    assert proof.holds and not proof.complete


@pytest.mark.parametrize("last", [1, 0])
def test_large_goals_are_abridged_below_the_root(explain, last):
    program = "p([], _).\np([X|Xs], Text) :- X > 0, p(Xs, Text)."
    items, text = [1] * 2000 + [last], "x" * 1_000_000
    proof = explain("p(L, T)", program, L=items, T=text)
    assert (proof.goal, proof.holds) == (Term("p", items, text), bool(last))
    middle = [node.goal for node in proof.walk() if node.goal.name == "p"][1000]
    assert middle.args[0][-1] == middle.args[1] == "..."


def test_why_in_plain_swipl(tmp_path):
    (tmp_path / "rent.pl").write_text(RENT)
    goal = "why(may_rent(P)), print(P), \\+ why(age(dan, _))"
    files = [PROLOG / "proof.pl", tmp_path / "rent.pl"]
    done = run(["swipl", "-f", "none", "-g", goal, "-t", "halt", *files])
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[-3:] == [
        "  \\+banned(ann)",
        "ann",
        "age(dan, _) fails: no clause matches",
    ]


def row(goal="g", text="g", children=0):
    return [goal, text, "holds", "clause", "p.pl", 1, children]


def chain(depth):
    return proof_of([row(n, str(n), int(n < depth - 1)) for n in range(depth)])


def test_depth_is_no_limit_in_python():
    proof = chain(20_000)
    assert lines(proof)[-1] == " " * 80 + "[19999] 19999"
    assert b"_proof" not in pickle.dumps(chain(2))
    assert pickle.loads(pickle.dumps(proof)) == proof != chain(19_999)
    assert proof in {proof} and repr(proof) == "<Proof: 0>"
    assert proof._repr_html_().count("<details") == 101

    root = node = json.loads(proof.to_json())
    for depth in range(19_999):
        assert node["goal"] == depth
        [node] = node["children"] or root["continuations"][node["continued"]]
    assert node["children"] == []


def test_a_deep_goal_pickles_and_converts():
    goal = 0
    for _ in range(3000):
        goal = Term("s", [{"k": goal}])
    proof = proof_of([row(goal)])
    assert pickle.loads(pickle.dumps(proof)).goal == goal
    assert json.loads(proof.to_json())["goal"]["functor"] == "s"


def test_json(explain):
    found = json.loads(explain("age(bob, _)", RENT).to_json())
    assert found.pop("source").endswith("p.pl")
    assert found == {
        "goal": {"functor": "age", "args": ["bob", 19]},
        "holds": True,
        "line": 4,
        "children": [],
        "kind": "clause",
        "text": "age(bob, 19)  (p.pl:4)",
    }


def test_json_has_every_value():
    value = [Var("X"), Fraction(1, 3), float("inf"), 0.5, None, True, {1: "é"}, []]
    assert json.loads(json_text(value)) == [
        {"var": "X"},
        {"numerator": 1, "denominator": 3},
        {"float": "inf"},
        *[0.5, None, True, {"1": "é"}, []],
    ]
    assert json_text(-(10**5000)) == "-1" + "0" * 5000
    assert json_text([[1, [2]]], deepest=2) == '[[1, "..."]]'


def test_html_folds_and_keeps_text_as_text():
    texts = ["<script>alert(1)</script>", "a<b & 'c'", "</details>"]
    rows = [row(text=texts[0], children=2), row(text=texts[1]), row(text=texts[2])]
    tags, found = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.handle_data = found.append
    parser.feed(proof_of(rows)._repr_html_())
    assert found == texts
    assert set(tags) == {"div", "details", "summary", "code"}


def test_a_proof_is_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        chain(1).holds = False


@pytest.mark.parametrize(
    "rows",
    [
        None,
        [],
        ["1234567"],
        [row()[:-1]],
        [row(text=1)],
        [row(children=1)],
        [row(children=-1), row()],
        [row(), row()],
        [row(), row(children=1)],
        [["g", "g", "maybe", "clause", "", 0, 0]],
        [["g", "g", "holds", "magic", "", 0, 0]],
        [row(children=100_000)] + [row()] * 100_000,
    ],
)
def test_a_malformed_proof_is_refused(rows):
    with pytest.raises(PrologError, match="garbled"):
        proof_of(rows)
