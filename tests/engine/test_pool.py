"""A pool's worker is the same for each borrower, whatever the last one did."""

import asyncio
import contextlib
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.processes import has_ended

from pybridge import Prolog, PrologError, PrologPool, PybridgeError, TimeLimitError
from pybridge.engine import _pool

PID = "current_prolog_flag(pid, P)"
RULES = """
:- dynamic count/1, empty/1.
:- thread_local mine/1.
:- table known/1.
:- initialization((nb_setval(base, [1]), flag(visits, _, 3), recordz(notes, first))).
count(0). count(1).
colour(red). colour(blue).
known(X) :- count(X).
adult(P) :- age(P, A), A >= 18.
"""
LOOK = """
    findall(_G, ( member(_G, [count(_), empty(_), mine(_), known(_), colour(_),
                              age(_, _), new(_), other:new(_), portray(_)]),
                  catch(_G, _, _G = _) ), _Facts),
    findall(_P, ( member(_P, [colour(_), age(_, _), new(_)]),
                  predicate_property(_P, dynamic) ), _Dynamic),
    findall(_K-_V, ( member(_K, [base, made]), nb_current(_K, _V) ), _Globals),
    findall(_F-_V, ( member(_F, [occurs_check, double_quotes, made]),
                     current_prolog_flag(_F, _V) ), _Flags),
    findall(_R, recorded(notes, _R), _Records), flag(visits, _Visits, _Visits),
    findall(_O, current_op(_O, _, likes), _Operators), gensym(n, _Symbol),
    findall(_E, getenv('MADE', _E), _Environment), working_directory(_D, _D),
    findall(_S, ( stream_property(_S, alias(note)) ), _Streams),
    mutex_create(_, [alias(lock)]), catch((nowhere, fail), error(_, _), true),
    \\+ current_alarm(_, _, _, _), \\+ predicate_property(colour(_), tabled),
    current_output(_Out), stream_property(_Out, alias(user_output)),
    _All = [_Facts, _Dynamic, _Globals, _Flags, _Records, _Visits, _Operators,
            _Symbol, _Environment, _D, _Streams],
    numbervars(_All, 0, _), format(string(Seen), "~q", [_All])
"""
CLEANED = [
    "assertz(count(2)), asserta(count(3)), assertz(empty(1)), known(_)",
    "retract(count(0)), assertz(count(5)), retractall(count(_))",
    "assertz(count(2)), retract(count(2))",
    "assertz(new(1)), assertz(other:new(1)), assertz(mine(1)), assertz(portray(_))",
    "nb_setval(base, 2), nb_setval(made, 1), flag(visits, _, 9), recordz(notes, x)",
    "nb_delete(base), set_prolog_flag(occurs_check, true)",
    "set_prolog_flag(double_quotes, codes), working_directory(_, /)",
    "open('/dev/null', write, _S, [alias(note)]), set_output(_S)",
    "foldl([_A, _B, _C]>>(_C is _A + _B), [1], 0, _), assertz(new(1))",
    "assertz(new(1)), adult(_)",
    "assertz(new(1)), repeat, fail",
    "use_module(library(time)), alarm(0.01, throw(boom), _A), uninstall_alarm(_A)",
    "set_prolog_flag(user:unknown, fail), mutex_create(_, [alias(lock)])",
    lambda prolog: prolog.facts("member", [("ann", "club")]),
    lambda prolog: prolog.facts("age", []),
    lambda prolog: prolog.facts("age", [("ann", 30)]),
    lambda prolog: prolog.facts("colour", ["green"]),
    lambda prolog: prolog.facts("colour", ["green"], replace=True),
    lambda prolog: prolog.register(lambda: 1, "new"),
]
REPLACED = [
    "op(700, xfx, likes)",
    "setenv('MADE', yes)",
    "sumlist([], _), create_prolog_flag(made, 1, [])",
    "abolish(count/1), assertz(count(7))",
    "abolish(colour/1)",
    "table(colour/1)",
    "dynamic(colour/1)",
    "recorded(notes, _, _R), erase(_R)",
    "thread_create((sleep(100), assertz(new(1))), _)",
    "assertz(new(1)), halt",
    lambda prolog: prolog.load("count(9). colour(green)."),
    lambda prolog: (prolog.reset(), prolog.once("assertz(new(1))")),
    lambda prolog: prolog.close(),
]


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("pool") / "rules.pl"
    path.write_text(RULES)
    return path


@pytest.fixture(scope="module")
def fresh(rules):
    with Prolog(rules) as prolog:
        return prolog.once(LOOK)


@pytest.fixture(scope="module")
def pool(rules):
    with PrologPool(rules, size=1) as pool:
        yield pool


@pytest.mark.parametrize("deed", CLEANED + REPLACED)
def test_the_next_borrower_finds_nothing(pool, fresh, deed):
    with pool.borrow() as prolog, contextlib.suppress(PybridgeError):
        before = prolog.once(PID)
        if callable(deed):
            deed(prolog)
        else:
            prolog.once(deed, timeout=0.05 if "repeat" in deed else None)
    with pool.borrow() as prolog:
        assert prolog.once(LOOK) == fresh
        assert (prolog.once(PID) == before) == (deed in CLEANED)


def test_open_queries_see_the_facts_and_end_with_the_block(pool):
    with pool.borrow() as prolog:
        prolog.facts("age", [("ann", 30), ("bob", 40), ("cy", 50)])
        one, two, unstarted = (prolog.query("adult(P)") for _ in range(3))
        assert next(one) == next(two) == {"P": "ann"}
        worker = prolog.once(PID)
    with pool.borrow() as other:
        assert other.once(PID) == worker
        other.facts("age", [("dee", 30)])
        for call in (one.__next__, two.__next__, unstarted.__next__, prolog.reset):
            with pytest.raises(PrologError):
                call()
        with pytest.raises(PrologError, match="gone back"):
            prolog.once("adult(P)")
        prolog.close()
        assert other.all("adult(P)") == [{"P": "dee"}]


def test_no_rows_after_some(pool):
    for rows in ([("ann", 30)], []):
        with pool.borrow() as prolog:
            prolog.facts("age", rows)
            assert len(prolog.all("adult(_)")) == len(rows)


def test_libraries_that_keep_a_state(tmp_path):
    (tmp_path / "rules.pl").write_text(
        ":- use_module(library(clpfd)).\n:- use_module(library(clpb)).\n"
        "asked(N) :- sat(_ + _), A #> 2, fd_inf(A, N)."
    )
    workers = set()
    with PrologPool(tmp_path / "rules.pl", size=1) as pool:
        for _ in range(3):
            with pool.borrow() as prolog:
                assert prolog.once("asked(N)") == {"N": 3}
                workers.add(prolog.once(PID)["P"])
    assert len(workers) == 1


def test_borrowers_draw_different_numbers(pool):
    drawn = set()
    for _ in range(3):
        with pool.borrow() as prolog:
            drawn.add(prolog.once("X is random(1 << 60), set_random(seed(1))")["X"])
    assert len(drawn) == 3


def test_a_goal_reads_only_its_input(pool, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda: "secret.")
    with pool.borrow() as prolog:
        assert prolog.once("read(X)") == {"X": "end_of_file"}
        assert prolog.once("read(X)", input="a.") == {"X": "a"}


def test_the_time_limit_covers_waiting_and_goals(pool):
    with pool.borrow(), pytest.raises(TimeLimitError, match="no worker"):
        pool.borrow(timeout=0.05).__enter__()
    with pool.borrow(timeout=0.3) as prolog:
        time.sleep(0.35)
        with pytest.raises(TimeLimitError):
            prolog.once("assertz(new(1)), repeat, fail")
    with pool.borrow() as prolog:
        assert not prolog.once("current_predicate(new/1)")


def test_a_very_long_wait_is_allowed(pool):
    def served():
        with pool.borrow(timeout=1e300) as prolog:
            return prolog.once("true")

    with ThreadPoolExecutor(1) as threads, pool.borrow():
        answer = threads.submit(served)
        while not (pool._waiting or answer.done()):
            time.sleep(0.01)
    assert answer.result()


def test_a_worker_that_died_while_idle_is_passed_over(pool):
    with pool.borrow() as prolog:
        worker = prolog.once(PID)["P"]
    os.kill(worker, signal.SIGKILL)
    with pool.borrow() as prolog:
        assert prolog.once(PID)["P"] != worker


def test_threads_and_tasks(rules):
    def served(number):
        with pool.borrow() as prolog:
            prolog.facts("age", [(number, 30)])
            return [answer["P"] for answer in prolog.query("adult(P)")]

    async def awaited(number):
        async with pool.borrow() as prolog:
            await prolog.facts("age", [(number, 30)])
            if number % 5 == 0:
                await prolog.once("repeat, fail")
            return [answer["P"] for answer in await prolog.all("adult(P)")]

    async def main():
        tasks = [asyncio.create_task(awaited(number)) for number in range(20)]
        await asyncio.sleep(0.1)
        for task in tasks[::5]:
            task.cancel()
        return await asyncio.gather(*(task for task in tasks if task not in tasks[::5]))

    with PrologPool(rules, size=2) as pool, ThreadPoolExecutor(6) as threads:
        assert asyncio.run(main()) == [[n] for n in range(20) if n % 5]
        assert list(threads.map(served, range(60))) == [[n] for n in range(60)]
        with pool.borrow() as one, pool.borrow() as two:
            workers = {one.once(PID)["P"], two.once(PID)["P"]}
    assert len(workers) == 2 and all(map(has_ended, workers))
    with pytest.raises(PrologError, match="closed"):
        served(1)


def test_a_rule_base_that_does_not_load(tmp_path):
    path = tmp_path / "rules.pl"
    path.write_text("p(1).")
    with PrologPool(path, size=1) as pool:
        with pool.borrow() as prolog:
            path.write_text("p(a b).")
            prolog.close()
        with pytest.raises(PrologError, match="Syntax"), pool.borrow():
            pass
    with pytest.raises(PrologError, match="Syntax"):
        PrologPool(path, size=1)


def test_a_pool_that_cannot_start_leaves_no_worker(monkeypatch):
    started, real = [], _pool._Worker
    permits = [False, True]

    def start(*given):
        if not permits.pop():
            raise PrologError("no room")
        started.append(real(*given))
        return started[0]

    monkeypatch.setattr(_pool, "_Worker", start)
    with pytest.raises(PrologError, match="no room"):
        PrologPool(size=2)
    with pytest.raises(PrologError, match="closed"):
        started[0].once("true")
