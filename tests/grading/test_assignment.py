"""A teacher's own assignment: its cases, its forbidden predicates and its mistakes."""

import json
import shutil

import pytest
from support.command import pybridge
from support.students import EXAMPLE, book, confining, write

from pybridge import InputError, grade, regress

pytestmark = confining

PART = '[[part]]\nname = "one"\nweight = 1\n'


def assignment(tmp_path, settings, reference, **others):
    files = {"assignment.toml": settings, "reference.pl": reference}
    files |= {f"{name}.plt": text for name, text in others.items()}
    return write(tmp_path / "task", files)


def faults(tmp_path, task, program):
    """What is said of each case, which is nothing if it passes."""
    path = write(tmp_path, {"mine.pl": program}) / "mine.pl"
    results = regress(assignment=task, program=path)
    assert all(bool(r.faults) == r.failed for r in results)
    return {result.name: "\n".join(result.faults) for result in results}


def test_the_example(tmp_path):
    out = tmp_path / "out"
    done = pybridge(
        "grade", EXAMPLE / "submissions", "--assignment", EXAMPLE, "--out", out
    )
    assert done.returncode == 1
    marks = {n: [r["sublists"], r["sorting"], r["total"]] for n, r in book(out).items()}
    assert marks == {
        "careless": ["37.5", "75", "52.5"],
        "right": ["100", "100", "100"],
        "shortcut": ["25", "25", "25"],
    }
    page = (out / "feedback" / "careless.html").read_text()
    assert "?- sublist(Sub, [a, b])." in page
    assert "Sub = [b]" in page and "sublist([b], [a, b]) fails" in page
    assert "insert(Rest" not in page and "reference" not in page
    page = (out / "feedback" / "shortcut.html").read_text()
    assert "shortcut.pl:11: msort/2 is forbidden" in page and "repeated answer" in page


def test_a_goal_with_a_list_is_chosen_by_its_name():
    [result] = regress(
        assignment=EXAMPLE, names="sublist(Sub, [a, b])", parts="Sublists"
    )
    assert (result.name, result.verdict) == ("sublist(Sub, [a, b])", "pass")


def test_each_way_to_compare_answers(tmp_path):
    ways = ["set", "bag", "list", "first"]
    names = ["same", "turned", "twice", "fewer"]
    goals = json.dumps([f"{name}(X)" for name in names])
    settings = "".join(
        f'[[part]]\nname = "{way}"\nweight = 1\nanswers = "{way}"\ngoals = {goals}\n'
        for way in ways
    )
    task = assignment(
        tmp_path, settings, "".join(f"{n}(1). {n}(f(A, A)). " for n in names)
    )
    program = """:- op(200, fy, f).
    same(1). same(f(B, B)). turned(f(B, B)). turned(1).
    twice(1). twice(1). twice(f(B, B)). fewer(1). fewer(f(_, _))."""
    path = write(tmp_path, {"mine.pl": program}) / "mine.pl"
    results = regress(assignment=task, program=path)
    passed = {
        w: {r.name[:-3] for r in results if r.puzzle == w and not r.failed}
        for w in ways
    }
    assert passed == {
        "set": {"same", "turned", "twice"},
        "bag": {"same", "turned"},
        "list": {"same"},
        "first": {"same", "twice", "fewer"},
    }


def test_what_goes_wrong_is_told_apart(tmp_path):
    programs = {
        "wrong": ("wrong(1). wrong(X) :- X is 1 + 1.", "wrong answer:\nX = 2\nwhy it"),
        "endless": ("endless(X) :- between(1, inf, X).", "endless answers"),
        "again": ("again(1) :- repeat.", "endless answers"),
        "loops": ("loops(1). loops(_) :- repeat, fail.", "after the right answers"),
        "raises": (
            "raises(X) :-\n Y = a,\n X is Y + 1, true.",
            "mine.pl:7: the program raised",
        ),
        "halts": ("halts(_) :- halt.", "called halt(0)"),
        "reads": ("reads(X) :- read(X).", "read standard input"),
        "cut": ("cut(X) :- var(X), !, fail. cut(1).", "filled in, the goal succeeds"),
        "sum_list": ("", "does not define sum_list/1"),
        "right": ("right(1).", ""),
    }
    goals = json.dumps([f"{name}(X)" for name in programs])
    reference = "".join(f"{name}(1).\n" for name in programs)
    task = assignment(tmp_path, f"{PART}timeout = 0.3\ngoals = {goals}", reference)
    found = faults(tmp_path, task, "\n".join(text for text, _ in programs.values()))
    for name, (_, fault) in programs.items():
        assert fault in found[f"{name}(X)"]
    assert found["right(X)"] == ""


def test_a_library_never_answers_in_a_students_place(tmp_path):
    settings = PART + 'goals = ["findall(X, last([1], X), Xs)", "p"]\ntests = "a.plt"'
    tests = """:- include(reference). :- begin_tests(a).
    test(t) :- ends([1], 1).
    ends(L, X) :- last(L, X).
    :- end_tests(a)."""
    task = assignment(tmp_path, settings, "last([X], X). p.", a=tests)
    found = faults(tmp_path, task, ":- use_module(library(lists)). p.")
    assert [bool(fault) for fault in found.values()] == [False, True, True]


def test_limit_output_operators_libraries_and_state(tmp_path):
    settings = f"""{PART}limit = 3
goals = ["nat(N)", "a likes X", "add(1), all(Xs)", "add(2), all(Xs)", "X #> 1, low(X)"]
[[part]]
name = "two"
weight = 1
answers = "output"
goals = ["show(a)", "show(b)", "show(c)"]
"""
    shared = ":- dynamic n/1. add(N) :- assertz(n(N)). all(L) :- findall(N, n(N), L).\n"
    reference = """:- op(700, xfx, likes). a likes b.
    :- use_module(library(clpfd)). low(X) :- X #< 3.
    nat(N) :- between(0, inf, N). show(X) :- writeln(X), writeln(end)."""
    program = """likes(a, b). low(2). nat(0). nat(N) :- length(_, N).
    show(a) :- format(user_output, "a  ~nend", []).
    show(b) :- format("b~nEnd~n").
    show(c) :- format("c~nend~n"), fail."""
    task = assignment(tmp_path, settings, shared + reference)
    found = {n: f for n, f in faults(tmp_path, task, shared + program).items() if f}
    assert list(found) == ["show(b)", "show(c)"]
    assert (
        "differs at line 2" in found["show(b)"] and "should succeed" in found["show(c)"]
    )


FORBIDDEN = {
    "direct": "direct(L, S) :-\n  true,\n  msort(L, S).",
    "helper": "helper(L, S) :- direct(L, S).",
    "built": "built(L, S) :- atom_concat(m, sort, N), G =.. [N, L, S], run(G).\n"
    "run(G) :- G.",
    "closure": "closure(L, S) :- maplist(msort, [L], [S]).",
    "lambda": "lambda(L, S) :- call([A, B]>>msort(A, B), L, S).",
    "qualified": "qualified(L, S) :- catch(system:msort(L, S), _, true).",
    "asserted": "asserted(L, S) :- assertz((t(A, B) :- msort(A, B))), t(L, S).",
    "grammar": "grammar(L, S) :- phrase(g(L, S), []).\ng(L, S) --> { msort(L, S) }.",
    "bagged": "bagged(L, S) :- setof(X, Y^(Y = L, msort(Y, X)), [S]).",
    "renamed": ":- use_module(library(lists), [reverse/2 as r]).\n"
    "renamed(L, S) :- r(L, S).",
    "directive": ":- assertz((directive(L, S) :- msort(L, S))).",
    "wide": "wide(L, S) :-\n"
    "foldl([A, _, _, _, _, B]>>msort(A, B), [L], _, _, _, 0, S).",
    "passed": "passed(L, S) :- C = (u(A, B) :- msort(A, B)), assertz(C), u(L, S).",
    "guard": "guard(L, S), msort(L, M) => S = M.",
    "cuts": "cuts(L, S) :- permutation(L, S), S = [1|_], !.",
}
ALLOWED = {
    "a": ":- initialization(direct([], _)).\na([A, B], [B, A]).",
    "library": "library(L, S) :- predsort(compare, L, S).",
    "own": "own(L, S) :- partition(1, L, S, _), last(_, _).\n"
    "partition(1, [A, B], [B, A], _). last(_, _).",
    "unneeded": "unneeded([], S) :- !, msort([], S).\nunneeded([A, B], [B, A]).",
    "meta": "meta([A, B], [B, A]) :- clause(m(G), (a, call(G, 1), !, b)).\n"
    "m(G) :- a, call(G, 1), !, b.",
    "global": "global([A, B], S) :- call([X]>>(X = [B, A], A > B), S).",
    "unbound": "unbound([A, B], [B, A]) :- catch(phrase(_, []), error(_, _), true).",
    "arrow": "arrow([A, B], [B, A]) :- assertz((x --> y)), retract((x --> y)).",
    "conditional": "conditional(L, S) :- ( L = [A, B] -> S = [B, A] ; S = L ).",
}


def test_forbidden_predicates(tmp_path):
    names = [*FORBIDDEN, *ALLOWED]
    goals = json.dumps([f"{name}([2, 1], S)" for name in names])
    settings = 'forbid = ["msort/2", "!/0", "last/2", "reverse/2", "length/2"]\n'
    reference = "".join(f"{name}(_, [1, 2]).\n" for name in names)
    task = assignment(tmp_path, f"{settings}{PART}goals = {goals}", reference)
    found = faults(tmp_path, task, "\n".join([*FORBIDDEN.values(), *ALLOWED.values()]))
    said = {name.partition("(")[0]: fault for name, fault in found.items()}
    assert {name for name in said if "is forbidden" in said[name]} == set(FORBIDDEN)
    assert {name for name in said if not said[name]} == set(ALLOWED)
    assert said["helper"] == "mine.pl:3: msort/2 is forbidden\nmsort(L, S)."
    assert "the cut is forbidden" in said["cuts"]


def test_plunit_tests_are_the_teachers_whatever_the_student_has(tmp_path):
    tests = """:- use_module(reference).
    :- begin_tests(p).
    test(t, X == 1) :- p(X).
    test(t) :- p(_).
    test(later, blocked(why)) :- fail.
    :- end_tests(p)."""
    reference = ":- module(reference, [p/1]). p(1)."
    task = assignment(tmp_path, PART + 'tests = "a.plt"', reference, a=tests)
    own = (
        ":- module(m, []).\np(2).\n:- begin_tests(p). test(t) :- true. :- end_tests(p)."
    )
    found = faults(tmp_path, task, own)
    assert list(found) == ["test t", "test t, line 4"]
    assert "the test failed" in found["test t"] and not found["test t, line 4"]


def test_weights_extra_credit_seeds_and_gradescope(tmp_path):
    settings = """
[[part]]
name = "a"
weight = 3
goals = ["a(X)", "a(2)"]
[[part]]
name = "b"
weight = 1
generate = "random_between(1, 1000000, N), Goal = b(N)"
[[part]]
name = "c"
weight = 0.4
extra = true
goals = ["c"]
"""
    task = assignment(tmp_path, settings, "a(1). b(_). c.")
    work = write(tmp_path / "work", {"a.pl": "a(3).", "rest.pl": "b(_). c."})
    results = tmp_path / "results.json"
    [ann] = grade(work, tmp_path / "out", assignment=task, gradescope=results)
    assert (ann.marks, ann.extra, ann.total) == (
        {"a": 50, "b": 100, "c": 100},
        10,
        72.5,
    )
    report = json.loads(results.read_text())
    assert report["score"] == sum(test["score"] for test in report["tests"]) == 72.5
    assert [test["max_score"] for test in report["tests"]] == [37.5, 37.5, 25, 0]
    assert "X = 3" in report["tests"][0]["output"]

    seeds = ann.seed, ann.seed + 1
    same, other = (regress(assignment=task, parts="b", seed=s)[0].name for s in seeds)
    assert report["tests"][2]["name"] == f"b: {same}" != f"b: {other}"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (
            PART + 'gaols = ["p(X)"]',
            "toml: part one: there is no key 'gaols'; try goals",
        ),
        (PART + 'forbid = ["a/1"]', "must stand above the first"),
        (PART.replace("1", "-1"), "weight must be a number above 0"),
        (PART.replace("1", "true"), "weight must be"),
        (PART.replace("one", "Total") + 'goals = ["p(X)"]', "a column of that name"),
        (PART + 'answers = "sets"', "answers must be set or bag"),
        ('forbid = ["msort"]', "forbid must be"),
        (PART, "needs goals, generate or tests"),
        ("title = ", "not TOML"),
        ("", r"needs a \[\[part"),
        (PART + 'tests = "none.plt"', "none.plt: no such file"),
        (PART + 'tests = "reference.pl"', "a file of their own"),
        (PART + 'goals = ["p(X"]', r"toml: part one: cannot read the goal p\(X"),
        (PART + 'goals = ["p(X). p(Y)"]', "cannot read the goal"),
        (PART + 'goals = ["q(X)"]', "reference.pl: .*Unknown procedure: q/1"),
        (PART + 'goals = ["atom(a)"]', "calls no predicate of reference.pl"),
        (
            PART + 'goals = ["loop"]\ntimeout = 0.1',
            "reference.pl: on loop .* time limit",
        ),
        (PART + 'goals = ["p(_), repeat"]\ntimeout = 0.3', "do not end"),
        (PART + 'generate = "fail, Goal = p(_)"', "generate gives no Goal"),
        (PART + 'generate = "G = p(_)"', "no variable Goal"),
        (PART + 'generate = "repeat, Goal = p(_)"', "more cases than the limit"),
        (
            PART + 'tests = "a.plt"',
            "reference.pl: must get full marks, but fails test t",
        ),
        ('forbid = ["!/0"]\n' + PART + 'goals = ["p(X)"]', "the cut is forbidden"),
    ],
)
def test_a_teachers_mistake_is_refused_before_anything_is_written(
    tmp_path, monkeypatch, settings, cause
):
    monkeypatch.setattr("pybridge.grading._folder._MOST_CASES", 50)
    tests = ":- begin_tests(a). test(t) :- p(2). :- end_tests(a)."
    task = assignment(tmp_path, settings, "p(1) :- !. loop :- loop.", a=tests)
    with pytest.raises(InputError, match=cause):
        grade(EXAMPLE / "submissions", tmp_path / "out", assignment=task)
    assert not (tmp_path / "out").exists()


def test_a_reference_with_a_syntax_error_is_refused(tmp_path):
    task = shutil.copytree(EXAMPLE, tmp_path / "task")
    write(task, {"reference.pl": "\np :- a b."})
    with pytest.raises(InputError, match=r"reference\.pl:2: Syntax error"):
        regress(assignment=task)


def test_given_files_shadowed_libraries_and_other_habits_of_right_programs(tmp_path):
    settings = f"""given = ["facts.pl"]
{PART}goals = ["p(L), last(L, X), msort(L, S)", "d(X, Y)"]
tests = "a.plt"
[[part]]
name = "two"
weight = 1
answers = "output"
goals = ["row(a)", "row(b)"]
"""
    tests = ":- begin_tests(a). test(t) :- p(L), last(L, 1). :- end_tests(a)."
    shared = ':- [facts]. p(L) :- f(L). row(X) :- format("~w~t~8|x", [X]).\n'
    task = assignment(tmp_path, settings, shared + "d(X, Y) :- dif(X, Y).", a=tests)
    write(task, {"facts.pl": "f([2, 1])."})
    own = "d(X, Y) :- dif(Y, X). last(X, [X]). msort(_, mine)."
    with pytest.warns(UserWarning, match="have constraints"):
        assert set(faults(tmp_path, task, shared + own).values()) == {""}


def test_a_self_test_that_never_ends_is_skipped(tmp_path, monkeypatch):
    monkeypatch.setattr("pybridge.grading._regress._LEAST_LOAD_SECONDS", 0)
    task = assignment(tmp_path, PART + 'goals = ["p"]', "p.")
    own = "p. main :- repeat, catch(read(_), _, fail). :- initialization(main)."
    path = write(tmp_path, {"mine.pl": own}) / "mine.pl"
    assert not regress(assignment=task, program=path, timeout=0.5)[0].failed
