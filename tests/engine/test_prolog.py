"""pybridge.Prolog and AsyncProlog, as their users call them."""

import asyncio
import gc
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.command import python
from support.processes import PROBES, has_ended, resident_kib

from pybridge import (
    AsyncProlog,
    InputError,
    Prolog,
    PrologError,
    PrologWarning,
    String,
    Term,
    TimeLimitError,
    engine,
)

SPIN = "repeat, fail"
RESIST = "repeat, catch((repeat, fail), _, true), fail"
PID = "current_prolog_flag(pid, P)"


@pytest.fixture(scope="module")
def shared():
    """For tests that leave the database usable. `kept` shows that it is the same."""
    with Prolog() as prolog:
        prolog.once("assertz(kept)")
        yield prolog
        assert prolog.once("kept") == {}


@pytest.fixture
def family(tmp_path):
    path = tmp_path / "o'brien café.pl"
    path.write_text("parent(tom, bob).\nparent(tom, liz).\nparent(bob, ann).\n")
    return path


def column(answers, name="X"):
    return [answer[name] for answer in answers]


def test_a_file_of_ones_own(family):
    with Prolog(family) as prolog, Prolog() as other:
        for _ in range(2):
            prolog.load("parent(ann, joe).")
        assert list(prolog.query("parent(P, C)", P="tom")) == [
            {"C": "bob"},
            {"C": "liz"},
        ]
        assert prolog.all("parent(_, joe).") == [{}]
        assert prolog.once("parent(joe, _)") is None
        assert prolog.all("parent(P, _C)", limit=1) == [{"P": "tom"}]
        assert "parent(ann, joe)." in prolog.output("listing(parent/2)")
        assert other.once("current_predicate(parent/2)") is None
        prolog.reset()
        assert len(prolog.all("parent(_, _)")) == 3
    with pytest.raises(PrologError, match="closed"):
        prolog.once("true")


def test_programs_behave_as_in_swipl(shared):
    shared.load("""
        :- use_module(library(clpfd)).
        :- op(700, xfx, likes).
        :- table path/2.
        :- initialization(nb_setval(count, 7)).
        ann likes joe.
        path(X, Y) :- path(X, Z), path(Z, Y).
        path(a, b). path(b, a).
        greeting --> [hello], [_].
    """)
    assert shared.once("X likes joe") == {"X": "ann"}
    assert sorted(column(shared.all("path(a, X)"))) == ["a", "b"]
    shared.load("path(b, c).")
    assert sorted(column(shared.all("path(a, X)"))) == ["a", "b", "c"]
    assert shared.once("phrase(greeting, L)", L=["hello", "you"]) == {}
    assert shared.once("nb_getval(count, X), Y = _{a: X}.a") == {"X": 7, "Y": 7}
    answer = shared.once("X #> 3")
    assert answer.constraints == (Term("in", answer["X"], Term("..", 4, "sup")),)


def test_query_is_strictly_lazy(shared, capsys):
    goal = "setup_call_cleanup(true, between(1, inf, X), write(end)), write(X)"
    answers = shared.query(goal)
    assert shared.once("true") == {} and capsys.readouterr().out == ""
    assert column([next(answers), next(answers)]) == [1, 2]
    assert capsys.readouterr().out == "12"
    answers.close()
    assert capsys.readouterr().out == "end"
    assert len(shared.all(goal, limit=2)) == len(list(shared.query(goal, limit=2))) == 2
    assert capsys.readouterr().out == "12end" * 2


def test_queries_nest_and_interleave(shared):
    shared.once("nb_setval(n, 0)")
    count = "between(1, 3, _), nb_getval(n, _N), X is _N + 1, nb_setval(n, X)"
    one, two, three = (shared.query(count) for _ in range(3))
    order = [one, two, three, one, three, two, one, two]
    assert column(map(next, order)) == list(range(1, 9))
    assert column(shared.all("nb_getval(n, X)")) == [8]
    assert (list(one), list(two), column(three)) == ([], [], [9])


def test_a_query_beside_another_has_big_integers(shared):
    outer = shared.query("between(1, 2, X)")
    next(outer)
    assert column(shared.query("X is popcount((1 << N) - 1)", N=20_000)) == [20_000]
    assert column(outer) == [2]


def test_all_gives_every_batch(shared):
    for count in (0, 999, 1000, 2001):
        assert column(shared.all("between(1, N, X)", N=count)) == [*range(1, count + 1)]


def test_any_thread_may_call(shared):
    def total(count):
        return sum(column(shared.query("between(1, N, X)", N=count)))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(total, range(30))) == [n * (n + 1) // 2 for n in range(30)]


def test_an_exception_has_its_term_and_message(shared):
    with pytest.raises(PrologError, match="Arithmetic: evaluation error") as raised:
        shared.all("member(X, [1, 0]), _ is 1 / X")
    assert raised.value.term.args[0] == Term("evaluation_error", "zero_divisor")
    with pytest.raises(PrologError, match=r"^Unknown procedure: nowhere/1"):
        next(shared.query("nowhere(_)"))
    with pytest.raises(PrologError, match="Unhandled exception") as raised:
        shared.once("throw(mine(X))", X=[1])
    stored = pickle.loads(pickle.dumps(raised.value))
    assert (type(stored), str(stored)) == (PrologError, str(raised.value))
    assert stored.term == raised.value.term == Term("mine", [1])
    for goal in ("foo(", "true. halt.", "abort"):
        with pytest.raises(PrologError, match=r"Syntax error|aborted"):
            shared.once(goal)
    with pytest.raises(InputError, match="no variable Y"):
        shared.once("X = 1", Y=1)


def test_faults_of_a_program_have_their_place(shared, tmp_path):
    path = tmp_path / "bad.pl"
    path.write_text("fine.\n\nbad(a b).\n")
    with pytest.raises(PrologError, match=r"bad\.pl:3: Syntax error") as raised:
        shared.consult(path)
    assert (raised.value.source, raised.value.line) == (str(path), 3)
    with pytest.raises(PrologError, match="<text>:2: Unknown procedure"):
        shared.load("\n:- nowhere.")
    with pytest.warns(PrologWarning, match="Singleton") as warned:
        shared.load("\nlonely(X).")
    assert warned[0].lineno == 2
    with pytest.raises(InputError, match="no such file"):
        Prolog(tmp_path / "missing.pl")


@pytest.mark.parametrize("goal", [SPIN, "sleep(1000)"])
def test_a_time_limit_keeps_the_database(shared, goal):
    outer = shared.query("between(1, 2, X)")
    next(outer)
    for call in (shared.once, lambda *a, **k: next(shared.query(*a, **k))):
        with pytest.raises(TimeLimitError, match=r"of 0\.05 s ran out$"):
            call(goal, timeout=0.05)
    with pytest.raises(TimeLimitError, match=r"ran out$"):
        shared.load(f":- {goal}.\n:- retract(kept).", timeout=0.05)
    assert column(outer) == [2]


def test_a_time_limit_keeps_the_answers_so_far(shared):
    with pytest.raises(TimeLimitError) as raised:
        shared.all(f"between(1, 3, X) ; {SPIN}", timeout=0.5)
    assert column(raised.value.solutions) == [1, 2, 3]


@pytest.mark.parametrize("goal", [SPIN, "between(1, inf, _)"])
def test_ctrl_c_keeps_the_database(shared, goal):
    gc.disable()  # Python loses a Ctrl-C that comes in a finalizer or a gc callback.
    try:
        threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            shared.all(goal, timeout=20)
    finally:
        gc.enable()
    assert shared.once("kept") == {}


@pytest.mark.parametrize(
    ("goal", "timeout", "error"),
    [(RESIST, 0.1, TimeLimitError), ("halt", 60, PrologError)],
)
def test_a_lost_database_is_never_silently_empty(family, goal, timeout, error):
    with Prolog(family) as prolog:
        opened = prolog.query("parent(_, _)")
        next(opened)
        with pytest.raises(error, match="database is lost"):
            prolog.once(goal, timeout=timeout)
        for call in (lambda: prolog.all("parent(_, _)"), lambda: next(opened)):
            with pytest.raises(PrologError, match="database is lost until reset"):
                call()
        prolog.reset()
        assert len(prolog.all("parent(_, _)")) == 3


def test_output(shared, capsys):
    assert shared.output("write(é), format(user_output, b, []), fail") == "éb"
    shared.once("write(out), format(user_error, err, [])")
    assert tuple(capsys.readouterr()) == ("out", "err")


def test_python_predicates(shared):
    closed = []

    def evens(start):
        try:
            yield from range(start, 10**9, 2)
        finally:
            closed.append(start)

    shared.register(evens)
    shared.register(divmod, "py_divmod", outputs=2)
    shared.register(lambda text: text.isupper(), "upper", outputs=0)
    shared.register(lambda term: term, "same")
    shared.register(lambda n: shared.once("X is N * 2", N=n)["X"], "twice")
    assert shared.once("once(evens(4, X)), py_divmod(7, X, Q, R), twice(R, T)") == {
        "X": 4,
        "Q": 1,
        "R": 3,
        "T": 6,
    }
    assert column(shared.query("evens(0, X)", limit=3)) == [0, 2, 4]
    assert closed == [4, 0]
    assert column(shared.all("member(X, [a, 'B']), upper(X)")) == ["B"]
    assert shared.once("same(f(_V), f(_W)), _V == _W") == {}
    with pytest.raises(TimeLimitError, match=r"ran out$"):
        shared.once("evens(2, 1)", timeout=0.05)
    assert closed == [4, 0, 2]


def test_a_python_exception_arrives_as_itself(shared):
    errors = [KeyError("mine"), TimeoutError(), KeyboardInterrupt()]

    @shared.register
    def fault(index):
        raise errors[index]

    for index, error in enumerate(errors):
        with pytest.raises(type(error)) as raised:
            shared.all("fault(I, _)", I=index)
        assert raised.value is error
    caught = shared.once("catch(fault(0, _), error(python_error(X, _), _), true)")
    assert caught == {"X": "KeyError"}


def test_no_program_breaks_the_bridge():
    with Prolog() as prolog:
        prolog.load("""
            forall(_, _) :- fail.  compound_name_arguments(_, _, _) :- fail.
            format(_, _, _) :- fail.  is_list(_) :- fail.  portray(_) :- write(x).
            message_hook(_, _, _).  term_expansion(_, []).
        """)
        prolog.once("""
            op(0, xfx, =), op(200, xfy, ask), set_prolog_flag(double_quotes, codes),
            set_prolog_flag(occurs_check, error), set_prolog_flag(float_format, '~1f'),
            set_prolog_flag(iso, true), tell('/dev/null'),
            \\+ (stream_property(S, file_name(_)), close(S), fail)
        """)
        value = [Term("f", 0.125, "a", [], {"k": None})]
        assert prolog.all("=(Y, X)", X=value) == [{"Y": value}]
        with pytest.raises(PrologError, match="instantiated"):
            prolog.once("atom_length(_, _)")


def test_instances_leave_nothing_behind(tmp_path):
    before = len(os.listdir("/dev/fd"))
    with Prolog() as prolog:
        closed = prolog.once(PID)["P"]
        prolog.once("open(F, write, _S), write(_S, unflushed)", F=tmp_path / "note")
    dropped = Prolog().once(PID)["P"]
    gc.collect()
    assert has_ended(closed) and has_ended(dropped)
    assert len(os.listdir("/dev/fd")) <= before
    assert (tmp_path / "note").read_text() == "unflushed"


def test_calls_leak_nothing(shared):
    def calls(count):
        for number in range(count):
            next(shared.query("member(Y, [X, X])", X=String(f"{number:020000}")))

    calls(100)
    processes = [os.getpid(), shared.once(PID)["P"]]
    before = sum(map(resident_kib, processes))
    calls(600)
    assert sum(map(resident_kib, processes)) - before < 4000  # Of 12 MB sent.


def test_exit_with_open_queries():
    done = python(f"""
import pybridge
prolog = pybridge.Prolog()
opened = [prolog.query("repeat, {PID}") for _ in range(2)]
print(*(next(answers)["P"] for answers in opened))
""")
    assert (done.returncode, done.stderr) == (0, "")
    assert has_ended(int(done.stdout.split()[0]))


def test_a_forked_child_leaves_the_database_alone():
    program = """
import os, pybridge
prolog = pybridge.Prolog()
prolog.load("p(1).")
if os.fork() == 0:
    try:
        prolog.once("p(X)")
    except pybridge.PrologError as error:
        print(error)
else:
    os.wait()
    print(prolog.once("p(X)"))
"""
    child, parent = python(program).stdout.splitlines()
    assert "parent process" in child and parent == "{'X': 1}"


def test_asyncio(family):
    async def later(number):
        await asyncio.sleep(0)
        return number + 1

    async def several():
        for number in range(3):
            yield await later(number)

    async def main():
        async with AsyncProlog(family) as prolog:
            await prolog.load("parent(ann, joe).")
            with pytest.raises(asyncio.TimeoutError):
                await asyncio.wait_for(prolog.once(SPIN), 0.1)
            with pytest.raises(asyncio.TimeoutError):
                await asyncio.wait_for(anext(prolog.query(SPIN)), 0.1)
            children = [a["C"] async for a in prolog.query("parent(P, C)", P="ann")]
            assert children == ["joe"]
            await prolog.register(later)
            await prolog.register(several)
            asked = (prolog.all("several(_N), later(_N, X)") for _ in range(3))
            assert list(map(column, await asyncio.gather(*asked))) == [[2, 3, 4]] * 3
            await prolog.reset()
            assert await prolog.output("later(1, X), print(X)") == "2"
            running = asyncio.create_task(prolog.once(SPIN))
            await asyncio.sleep(0.05)
        with pytest.raises(PrologError):
            await running

    asyncio.run(main())


def test_threads_cancel_a_puzzles_call_and_bound_the_workers():
    async def main():
        threads = engine.Threads(1)
        worker = await threads.run(engine.call, PROBES, "process_id")
        hanging = asyncio.create_task(threads.run(engine.call, PROBES, "hang"))
        queued = asyncio.create_task(threads.run(engine.call, PROBES, "echo", 1))
        await asyncio.sleep(0.2)
        assert not queued.done()
        hanging.cancel()
        assert await queued == 1
        assert has_ended(worker)

    asyncio.run(main())
