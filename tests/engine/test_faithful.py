"""A program gives through the bridge what it gives in swipl, whoever else asks."""

import asyncio
import contextlib
import io
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.command import environment, python, run, spawned

from pybridge import (
    AsyncProlog,
    Dict,
    Prolog,
    PrologError,
    String,
    Term,
    TimeLimitError,
    Var,
)
from pybridge.engine._installation import installation

PROGRAM = """
:- use_module(library(chr)).
:- use_module(library(clpfd)).
:- chr_constraint total/1.
total(A), total(B) <=> C is A + B, total(C).

:- table path/2, liar/0.
path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).
edge(1, 2). edge(2, 3). edge(3, 1). edge(3, 4).
liar :- tnot(liar).

:- initialization(nb_setval(base, box(7))).
depth(N) :- ( nb_current(depth, N) -> true ; N = 0 ).
deeper(By) :- depth(N), M is N + By, b_setval(depth, M).
"""
# Each has a state of its own between its answers, and shows it in X.
GOALS = [
    "total({n}), member(_N, [1, 2, 3]), total(_N), find_chr_constraint(total(X))",
    "between(1, 3, _), \\+ find_chr_constraint(total(_)), total({n}), X = {n}",
    "deeper({n}), between(1, 3, _N), deeper(_N), depth(X)",
    "nb_getval(base, _B), arg(1, _B, _Old), setarg(1, _B, {n}), between(1, 3, _N),"
    "nb_getval(base, box(_Now)), X = [_Old, _Now, _N]",
    "setof(_Y, path(1, _Y), _L), member(_Z, _L), setof(_V, path(_V, _Z), X)",
    "X = [_A, _B], X ins 0..{n}, _A + _B #= {n}, _A #< _B, label(X)",
    "_A #> {n}, total(1), between(1, 2, _), fd_inf(_A, X)",
]
SPIN = "total(5), deeper(9), path(1, _), repeat, fail"
ALONE = """
answers(Text) :-
    term_string(Goal, Text, [variable_names(Bindings)]),
    memberchk('X'=X, Bindings),
    findall(X, Goal, All),
    print(All), nl.
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("faithful") / "program.pl"
    path.write_text(PROGRAM)
    return path


@pytest.fixture(scope="module")
def shared(program):
    with Prolog(program) as prolog:
        yield prolog


@pytest.fixture(scope="module")
def expected(program):
    """The answers of each goal by itself, in plain swipl."""
    goals = [goal.format(n=n) for goal in GOALS for n in (4, 9, 20)]
    script = program.with_name("alone.pl")
    asked = "".join(f":- {Term('answers', String(goal))}.\n" for goal in goals)
    script.write_text(ALONE + asked)
    words = [installation()["swipl"], "-q", "-f", "none", "-g", "halt"]
    lines = run([*words, program, script]).stdout.splitlines()
    return dict(zip(goals, map(eval, lines), strict=True))


def column(answers):
    return [answer["X"] for answer in answers]


def test_any_mixture_of_calls(program, expected):
    async def mix(prolog, chance):
        opened = []
        for _ in range(250):
            goal, answers = chance.choice(list(expected.items()))
            action = chance.choices(range(7), [4, 4, 4, 10, 1, 0.3, 0.3])[0]
            if action == 0:
                assert (await prolog.once(goal))["X"] == answers[0], goal
            elif action == 1:
                assert column(await prolog.all(goal)) == answers, goal
            elif action == 2 or not opened:
                opened.append((goal, prolog.query(goal), list(answers)))
            elif action == 3:
                goal, query, rest = entry = chance.choice(opened)
                answer = await anext(query, None)
                assert (answer and answer["X"]) == (rest.pop(0) if rest else None), goal
                if answer is None:
                    opened.remove(entry)
            elif action == 4:
                await opened.pop(chance.randrange(len(opened)))[1].aclose()
            elif action == 5:
                with pytest.raises(TimeLimitError):
                    await prolog.all(SPIN, timeout=chance.random() / 100)
            else:
                spinning = chance.choice(
                    [prolog.once, lambda g: anext(prolog.query(g))]
                )
                with pytest.raises(asyncio.TimeoutError):
                    await asyncio.wait_for(spinning(SPIN), chance.random() / 100)

    async def main():
        async with AsyncProlog(program) as prolog:
            for seed in range(3):
                await mix(prolog, random.Random(seed))

    asyncio.run(main())


def test_many_threads_at_once(shared, expected):
    goals = list(expected) * 2
    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(lambda goal: column(shared.query(goal)), goals))
    assert found == [expected[goal] for goal in goals]


def test_a_registered_function_asks_as_if_alone(shared):
    sums = "total(1), total(2), find_chr_constraint(total(N)), depth(D)"
    shared.register(lambda: list(shared.once(sums).values()), "inner")
    assert shared.once("total(100), deeper(4), inner(X)")["X"] == [3, 0]


@pytest.mark.parametrize("outer", ["true", "total(1), deeper(1)"])
def test_lasting_changes_are_shared_with_open_queries(shared, outer):
    shared.load(":- thread_local mine/1.")
    change = """
        retractall(mine(_)), assertz(mine(N)), nb_setval(count, N),
        create_prolog_flag(level, N, []), set_random(seed(N))
    """
    look = """
        findall(_M, mine(_M), Mine), nb_getval(count, Count),
        current_prolog_flag(level, Level), Drawn is random(1000000)
    """

    def alone(number):
        shared.once(change, N=number)
        return shared.once(look)

    first, second, third = map(alone, (1, 2, 3))
    opened = shared.query(f"{outer}, ( {change} ; {look} ; true )", N=1)
    next(opened)
    assert next(shared.query(look)) == first
    next(shared.query(change, N=2))
    assert next(opened) == second
    shared.once(change, N=3)
    opened.close()
    assert shared.once(look) == third


def test_tables_follow_what_another_query_asserts(shared):
    shared.load(":- table seen/1 as incremental.\n:- dynamic fact/1 as incremental.")
    shared.load("seen(X) :- fact(X).")
    opened = shared.query("between(1, 2, _), findall(_S, seen(_S), X)")
    assert next(opened) == {"X": []}
    list(shared.query("assertz(fact(1))"))
    assert next(opened) == {"X": [1]}


def test_abolishing_tables_reaches_every_query(shared):
    shared.load(":- table stored/1.\nstored(X) :- nb_getval(stored, X).")
    opened = shared.query("between(1, 2, _)")
    next(opened)
    for number in (1, 2):
        shared.once("nb_setval(stored, N), abolish_all_tables", N=number)
        assert column(shared.query("stored(X)")) == [number]


def test_a_text_that_is_loaded_again_is_still_tabled(shared):
    for number in (1, 2):
        shared.load(f":- table loop/1.\nloop({number}).\nloop(X) :- loop(X).", name="t")
        assert column(shared.all("loop(X)", limit=3)) == [number]


def test_a_cleanup_handler_may_call_python(shared):
    log = []
    shared.register(lambda n: log.append(n) or True, "release", outputs=0)
    guarded = (
        "setup_call_cleanup(true, (true ; repeat, fail), (release(1), release(2)))"
    )
    one, two = shared.query(guarded), shared.query(guarded)
    next(one), next(two), two.close(), one.close()
    with pytest.raises(TimeLimitError, match=r"ran out$"):
        shared.all(guarded, timeout=0.05)
    assert log == [1, 2] * 3


def test_a_function_may_close_its_prolog():
    prolog = Prolog()
    prolog.register(prolog.close, "quit", outputs=0)
    with pytest.raises(PrologError, match="closed"):
        prolog.once("quit")


def test_a_stop_during_an_autoload_does_no_harm():
    for seconds in (0.0005, 0.002, 0.004, 0.008):
        with Prolog() as prolog:
            with contextlib.suppress(TimeLimitError):
                prolog.once(
                    "aggregate_all(max(X), member(X,[1,2]), _)", timeout=seconds
                )
            assert prolog.once("member(X, [1]), sumlist([X], _)") == {"X": 1}


def test_a_stop_waits_for_a_slow_library(tmp_path):
    (tmp_path / "slow.pl").write_text(":- module(slow, []).\n:- sleep(1.5).\n")
    with Prolog() as prolog:
        prolog.once("assertz(file_search_path(library, F))", F=tmp_path)
        with pytest.raises(TimeLimitError, match=r"ran out$"):
            prolog.once("use_module(library(slow)), repeat, fail", timeout=0.2)
        assert prolog.once("current_module(slow)")


def test_a_caught_stop_gives_no_answer(shared):
    with pytest.raises(TimeLimitError) as raised:
        shared.all("X = 1 ; catch((repeat, fail), _, X = 2)", timeout=0.2)
    assert column(raised.value.solutions) == [1]


def test_the_store_of_chr_is_shown(shared, program):
    assert shared.once("total(1), total(2)").constraints == (Term("total", 3),)
    assert shared.once("dif(_X, a)").constraints[0].name == "dif"
    assert spawned("query", program, "total(1), total(2)").stdout == "total(3).\n"


def test_truth(shared):
    plain, undefined = shared.once("atom(a)"), shared.once("liar")
    assert plain and plain == {} and not plain.undefined
    assert not undefined and undefined.undefined
    assert undefined != plain and undefined not in [{}]
    assert repr(undefined) == "undefined({})"
    assert spawned("query", "undefined").stdout == "undefined.\n"
    assert [bool(answer) for answer in shared.all("liar ; true")] == [False, True]


def test_input(shared, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("one. two.\n"))
    reads = "between(1, 2, _), read(X)"
    opened = shared.query(reads, input="a. b. c.")
    assert next(opened) == {"X": "a"}
    assert shared.once("read(X)") == {"X": "one"}
    assert column(shared.all(reads, input="é.")) == ["é", "end_of_file"]
    assert column(opened) == ["b"]
    assert column(shared.all(reads)) == ["two", "end_of_file"]
    monkeypatch.setattr("builtins.input", lambda: "typed.")
    assert shared.output("read(user_input, _X), write(_X)") == "typed"


def test_the_shell_reads_standard_input():
    assert spawned("query", "read(X)", stdin="yes.\n").stdout == "X = yes.\n"


def test_a_time_limit_ends_the_wait_for_input():
    source = """
import pybridge
prolog = pybridge.Prolog()
print(input(), prolog.once("read(X)", timeout=30))
try:
    prolog.once("read(X)", timeout=0.1)
except pybridge.TimeLimitError:
    print("late", flush=True)
print(prolog.once("read(X)"))
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    words = [sys.executable, "-c", source]
    with subprocess.Popen(words, env=environment(), **pipes) as child:
        child.stdin.write("mine\nits.\n")
        child.stdin.flush()
        assert child.stdout.readline() == "mine {'X': 'its'}\n"
        assert child.stdout.readline() == "late\n"
        assert child.communicate("next.\n")[0] == "{'X': 'next'}\n"


def test_a_function_does_not_replace_clauses(shared):
    shared.load(":- dynamic rate/2. rate(eur, 1).")
    with pytest.raises(PrologError, match=r"rate/2.*already has clauses"):
        shared.register(lambda currency: 2, "rate")
    assert shared.all("rate(C, R)") == [{"C": "eur", "R": 1}]
    for number in (1, 2):
        shared.register(lambda n=number: n, "latest")
    assert column(shared.all("latest(X)")) == [2]


def test_a_named_text_replaces_itself(shared):
    shared.load("rule(a). rule(b). gone.", name="rules")
    shared.load("rule(other).", name="more")
    shared.load("rule(c).", name="rules")
    assert sorted(column(shared.all("rule(X)"))) == ["c", "other"]
    assert not shared.once("catch(gone, _, fail)")
    shared.load("", name="more")
    assert column(shared.all("rule(X)")) == ["c"]
    with pytest.raises(PrologError, match=r"^rules:2: Syntax"):
        shared.load("\nrule(a b).", name="rules")


def test_a_trace_goes_to_standard_error(shared, capsys):
    shared.load("twice(X, Y) :- Y is 2 * X.")
    assert shared.once("trace, twice(2, X), append([1], [2], _)") == {"X": 4}
    ports = re.findall(r"(\w+:) \(\d+\) (.*)", capsys.readouterr().err)
    assert [port for port, goal in ports if "twice(2" in goal] == ["Call:", "Exit:"]
    assert any("append([1], [2], [1, 2])" in goal for _, goal in ports)
    assert not [goal for _, goal in ports if "bridge" in goal or "wfs" in goal]
    shared.all("trace, member(_, [1, 2])")
    assert "Redo" in capsys.readouterr().err
    assert shared.once("twice(1, _)") and capsys.readouterr().err == ""


@pytest.mark.parametrize("last", ["", ", write(Y)"])
def test_an_error_names_its_place(tmp_path, last):
    path = tmp_path / "deep.pl"
    path.write_text(f"a(X) :- b(X, _), nl.\n\nb(X, Y) :- Y is 1/X{last}.\n")
    with Prolog(path) as prolog, pytest.raises(PrologError) as raised:
        prolog.once("a(0)")
    error = raised.value
    assert (error.source, error.line) == (str(path), 3)
    assert str(error).startswith(f"{path}:3: ") and f"a(0) at {path}:1" in str(error)
    assert error.backtrace[0] == "_ is 1/0"
    assert str(error.term).startswith("error(evaluation_error(zero_divisor), context(")


def test_terms_are_written_with_operators(shared):
    for text in ["1+2*3", "(1+2)*3", "a-(b-c)", "1- -1", "-a", "[a, b|c]", "a :- b, c"]:
        assert str(shared.once(f"X = ({text})")["X"]) == text


def test_a_variable_within_an_input_is_answered(shared):
    assert shared.once("X = f(1, 2)", X=Term("f", Var("Y"), Var())) == {"Y": 1}
    assert shared.once("X = [1], Z is Y + 1", X=[Var("Y")]) == {"Z": 2, "Y": 1}
    assert shared.once("X = 1", X=Var("X")) == {"X": 1}
    assert shared.all(Term("edge", Var("A"), Var("B")), A=3) == [{"B": 1}, {"B": 4}]


def test_a_dict_keeps_its_tag(shared):
    found = shared.once("X = t{a: 1}")["X"]
    assert (found.tag, found, repr(found)) == ("t", {"a": 1}, "Dict('t', {'a': 1})")
    assert shared.once("is_dict(D, Tag)", D=found) == {"Tag": "t"}
    assert str(Term("f", Dict("t", a=1))) == "f(t{a: 1})"


@pytest.mark.parametrize("end", [".", ".\n", "\n", " % a. b", ". % done", " /* c. */"])
def test_the_end_of_a_goal(shared, end):
    assert shared.once(f"X = 1.5{end}") == {"X": 1.5}
    assert shared.once(f"X = 1{end}") == {"X": 1}


def test_the_surroundings_are_those_of_swipl(shared, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    with Prolog() as prolog:
        assert prolog.once("expand_file_name('~', [X])") == {"X": str(tmp_path)}
        assert not prolog.once("current_predicate(pyrun/2) ; getenv('SWI_HOME_DIR', _)")
        prolog.load("wrap(_, Inner, f(Inner)).")
        deep = "numlist(1, 300000, _L), foldl(wrap, _L, a, _T)"
        assert prolog.once(f"{deep}, catch(term_to_atom(_T, _), error(_, _), true)")
        with pytest.raises(PrologError, match="Time limit"):
            prolog.once("call_with_time_limit(0.05, sleep(1000))", timeout=60)


def test_a_fork_during_a_call():
    source = """
import os, threading, pybridge
prolog, inside, done = pybridge.Prolog(), threading.Event(), threading.Event()
prolog.register(lambda: inside.set() or done.wait(), "wait", outputs=0)
threading.Thread(target=prolog.once, args=["wait"]).start()
inside.wait()
if os.fork() == 0:
    try:
        prolog.once("true")
    except pybridge.PrologError as error:
        print(error, flush=True)
    os._exit(0)
os.wait()
done.set()
"""
    assert "parent process" in python(source).stdout


def test_a_proof_agrees_on_undefined_answers_and_errors(shared):
    assert not shared.explain("liar").holds
    shared.load("\nlong(X) :- atom_length(X, _).", name="long")
    with pytest.raises(PrologError, match=r"^long:2: ") as raised:
        shared.explain("long(_)")
    assert "watch" not in str(raised.value)
    shared.load("lost :- nowhere, true.", name="lost")
    with pytest.raises(PrologError, match=r"^lost:1: Unknown procedure") as raised:
        shared.explain("lost")
    assert raised.value.backtrace == ("nowhere", "lost at lost:1")
