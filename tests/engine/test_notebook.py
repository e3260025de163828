"""`%%prolog` cells, sent to a real IPython kernel as a notebook sends them."""

import re
import sys
from dataclasses import dataclass, field

import pytest
from jupyter_client.manager import KernelManager
from support.command import environment, python

PATIENCE = 100


@dataclass
class Result:
    status: str = "ok"
    printed: str = ""
    notes: str = ""
    error: str = ""
    shown: list = field(default_factory=list)

    @property
    def answers(self):
        """Each query's answers on one line, without the query."""
        texts = [data["text/plain"] for data in self.shown]
        return [" ".join(text.splitlines()[1:]) for text in texts]


class Notebook:
    def __init__(self, manager):
        self.manager = manager
        self.client = manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(PATIENCE)

    def prolog(self, text, id=None, options="", **settings):
        return self.run(f"%%prolog {options}\n{text}", id, **settings)

    def run(self, code, id=None, *, meanwhile=None, attended=True, deleted=()):
        request = self.client.session.msg(
            "execute_request",
            {"code": code, "silent": False, "store_history": True}
            | {"allow_stdin": attended, "stop_on_error": False},
            metadata={"cellId": id, "deletedCells": list(deleted)} if id else {},
        )
        self.client.shell_channel.send(request)
        if meanwhile:
            meanwhile()
        result = Result()
        while True:
            message = self.client.get_iopub_msg(timeout=PATIENCE)
            content = message["content"]
            if message["parent_header"].get("msg_id") != request["msg_id"]:
                continue
            if content.get("execution_state") == "idle":
                return result
            if content.get("name") == "stdout":
                result.printed += content["text"]
                if "looping" in content["text"]:
                    self.manager.interrupt_kernel()
            elif content.get("name") == "stderr":
                result.notes += content["text"]
            elif "traceback" in content:
                result.status = "error"
                result.error = "\n".join(content["traceback"])
            elif "data" in content:
                result.shown.append(content["data"])

    def wait_for_question(self):
        self.client.get_stdin_msg(timeout=PATIENCE)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernel")
    manager = KernelManager(connection_file=str(folder / "connection.json"))
    manager.kernel_spec.argv[0] = sys.executable
    manager.start_kernel(cwd=folder, env=environment(IPYTHONDIR=str(folder)))
    try:
        notebook = Notebook(manager)
        assert notebook.run("%load_ext pybridge") == Result()
        yield notebook
        notebook.client.stop_channels()
    finally:
        manager.shutdown_kernel(now=True)


def test_prolog_tells_the_queries_from_the_clauses(kernel):
    cell = """\
:- op(700, xfx, likes).
ann likes 'Mr. ?- Big'.   % ?- not(this).
/* ?- nor(this). **/ ann likes "a. b". ann likes 0'. .
?- ann likes Whom. ?- bob likes _.
?- op(200, xfy, &).
pair(a & b).
?- use_module(library(clpfd)).
?- pair(P), 3 #= N + 1"""
    done = kernel.prolog(cell, "split")
    assert done.answers == [
        "Whom = 'Mr. ?- Big' ; Whom = \"a. b\" ; Whom = 46.",
        "false.",
        "true.",
        "P = a&b, N = 2.",
    ]
    assert (done.status, done.notes) == ("ok", "")


def test_answers_are_a_table_with_their_constraints(kernel):
    done = kernel.prolog("?- member(X, ['<b>', Y]), dif(Y, 1), _Z = 0.", "table")
    [shown] = done.shown
    rows = re.findall("<tr>(.*?)</tr>", shown["text/html"])
    assert [re.findall("<code>(.*?)</code>", row) for row in rows] == [
        ["X", "Y", "constraints"],
        ["&#x27;&lt;b&gt;&#x27;", "Y", "dif(Y, 1)"],
        ["Y", "Y", "dif(Y, 1)"],
    ]
    assert "<b>" not in shown["text/html"]
    assert done.answers == ["X = '<b>', dif(Y, 1) ; X = Y, dif(Y, 1)."]


def test_undefined_answers_and_stored_constraints_are_visible(kernel):
    done = kernel.prolog(":- table liar/0.\nliar :- tnot(liar).\n?- liar.", "liar")
    assert done.answers == ["undefined."]
    cell = """\
:- use_module(library(chr)).
:- chr_constraint total/1.
total(A), total(B) <=> C is A + B, total(C).
?- total(1), total(2)."""
    assert kernel.prolog(cell, "chr").answers == ["total(3)."]


def test_endless_and_huge_answers_are_cut_with_a_note(kernel):
    [endless] = kernel.prolog("?- between(1, inf, X).", "many").answers
    assert "X = 100 ; Stopped after 100 answers" in endless
    cell = "?- member(X, [a, b]).\n?- member(X, [a, b, c]).\n?- numlist(1, 9999, L)."
    whole, cut, huge = kernel.prolog(cell, "many", "--limit 2").answers
    assert whole == "X = a ; X = b."
    assert cut.startswith("X = a ; X = b ; Stopped after 2 answers")
    assert len(huge) < 3000 and "more characters" in huge


def test_running_a_cell_again_replaces_its_clauses_and_no_others(kernel):
    def colours(**settings):
        return kernel.prolog(
            "?- findall(_C, colour(_C), L).", "ask", **settings
        ).answers

    for _ in range(2):
        kernel.prolog("colour(red).\nshade(dark).", "first")
    second = kernel.prolog("colour(blue).", "second")
    assert re.fullmatch(r"Note: colour/1 also has .* In \[\d+\]\n", second.notes)
    assert colours() == ["L = [red, blue]."]
    edited = kernel.prolog("colour(pink).\n?- shade(_).", "first")
    assert "Unknown procedure: shade/1" in edited.error
    assert colours() == ["L = [pink, blue]."]
    kernel.prolog("colour(grey).", "first", "renamed")
    assert "pink" not in colours()[0]
    assert colours(deleted=["second"]) == ["L = [grey]."]


def test_a_name_identifies_a_cell(kernel):
    kernel.prolog("size(1).", options="small")
    kernel.prolog("size(9).", options="large")
    done = kernel.prolog("size(2).\n?- size(S).", "another id", "small")
    assert done.answers == ["S = 2 ; S = 9."]


def test_without_an_id_or_a_name_the_text_identifies_a_cell(kernel):
    assert kernel.prolog("pet(cat).\nowner(ann).").notes == ""
    assert kernel.prolog("pet(cat).\nowner(ann).").notes == ""
    kernel.prolog("wild(fox).")
    assert "this replaces In [" in kernel.prolog("pet(dog).\nowner(bob).").notes
    done = kernel.prolog("pet(rat).\n?- pet(P).\n?- owner(O), wild(W).")
    assert done.answers == ["P = dog ; P = rat.", "O = bob, W = fox."]
    assert kernel.prolog("pet(dog).\n?- owner(_).").status == "error"


def test_cells_that_are_run_unattended_all_count(kernel):
    kernel.prolog("step(1).", attended=False)
    done = kernel.prolog("step(2).\n?- step(S).", attended=False)
    assert done.answers == ["S = 1 ; S = 2."]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("?- true,\n  true.\nbad(.\n?- true.", r"line 4: Syntax error: .*"),
        ("\n?- bad(.", r"line 3: Syntax error: .*"),
        ("?-", r"line 2: the goal is empty"),
        ("?- missing(1).", r"line 2: Unknown procedure: missing/1"),
        ("ok.\nhalf(X) :- Y is X/0, ok(Y).\n?- half(1).", r"line 4: .* \(line 3\)"),
    ],
)
def test_an_error_is_one_message_with_its_line(kernel, cell, message):
    done = kernel.prolog(cell, "faulty")
    assert (done.status, done.shown) == ("error", [])
    assert re.fullmatch(f"Error: {message}", done.error)


def test_a_warning_has_its_line_and_stops_nothing(kernel):
    for _ in range(2):
        done = kernel.prolog("fine.\nlonely(Var).\n?- fine.", "warned")
        assert done.notes == "Warning: line 3: Singleton variables: [Var]\n"
        assert done.answers == ["true."]
    assert "%%prolog [NAME]" in kernel.prolog("fine.", options="--limit 0").error


def test_python_shares_the_database(kernel):
    kernel.run("prolog.facts('age', [('ann', 30), ('bob', 9)])\n%reload_ext pybridge")
    kernel.prolog("adult(P) :- age(P, A), A >= 18.", "shared")
    assert kernel.run("print(prolog.all('adult(P)'))").printed == "[{'P': 'ann'}]\n"


def test_a_goal_reads_from_the_input_box(kernel):
    def reply():
        kernel.wait_for_question()
        kernel.client.input("bob.")

    done = kernel.prolog("?- write('Who? '), read(X).", "read", meanwhile=reply)
    assert (done.printed.strip(), done.answers) == ("Who?", ["X = bob."])


def test_interrupting_keeps_the_database_and_the_answers_so_far(kernel):
    def interrupt():
        kernel.wait_for_question()
        kernel.manager.interrupt_kernel()

    kernel.prolog("loop :- writeln(looping), repeat, fail.\n?- assertz(kept).", "loop")
    asking = kernel.prolog("?- X = 1 ; loop.", "stopped")
    assert asking.answers == ["X = 1 ; Stopped before all the answers were found."]
    loading = kernel.prolog(":- loop.", "stopped")
    reading = kernel.prolog("?- read(X).", "stopped", meanwhile=interrupt)
    assert {asking.error, loading.error, reading.error} == {"Interrupted."}
    assert kernel.prolog("?- kept.", "stopped").answers == ["true."]


def test_cells_work_again_after_halt_and_reset(kernel):
    assert "reset()" in kernel.prolog("again(1).\n?- halt.", "halt").error
    kernel.run("prolog.reset()")
    assert kernel.prolog("again(2).\n?- again(X).", "halt").answers == ["X = 2."]


def test_the_users_own_variable_is_left_alone_in_a_terminal(tmp_path):
    program = r"""
from IPython import InteractiveShell
shell = InteractiveShell.instance()
shell.run_cell("prolog = 'mine'\n%load_ext pybridge")
shell.run_cell("%%prolog\nn(1).\n?- n(X), write(X).")
shell.run_cell("db = %prolog\nprint(prolog, db.all('n(X)'))")
"""
    done = python(program, IPYTHONDIR=str(tmp_path))
    assert done.stdout == "1\n?- n(X), write(X).\nX = 1.\nmine [{'X': 1}]\n"
    assert "db = %prolog" in done.stderr
