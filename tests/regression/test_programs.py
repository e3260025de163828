"""`pybridge regress --program`, on small programs with one fault each."""

import json
from pathlib import Path, PurePosixPath
from unittest import mock
from xml.etree import ElementTree

import pytest
from support.command import pybridge
from support.students import PROLOG, confining, nurikabe_calling, write, zipped

from pybridge import InputError, prolog_file, regress
from pybridge.regression import Program, ProgramError, find_cases, run_case, select

pytestmark = confining

SLOW = Path(__file__).with_name("slow_solver.pl").read_text()
# The boards of the case "two", and the one of the case "one".
BOARDS = """
right :- format("2`~nXX~n").
down :- format("2X~n`X~n").
only :- format("1X~nXX~n").
"""


@pytest.fixture
def program(tmp_path):
    def write(source, name="student.pl"):
        path = tmp_path / "class" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(source + "\n" + BOARDS)
        return path

    return write


@pytest.fixture
def slow(tmp_path):
    source = SLOW.replace("'../../prolog/nurikabe/rules'", "rules")
    rules = (PROLOG / "nurikabe" / "rules.pl").read_text()
    return write(tmp_path, {"slow.pl": source, "rules.pl": rules}) / "slow.pl"


def results(cases, path, *names, timeout=20, stagger="even"):
    found = regress(cases, program=path, names=names, stagger=stagger, timeout=timeout)
    return [(result.verdict, "\n".join(result.faults)) for result in found]


def judged(cases, source, name):
    """As `results`, for one case and without first finding out what it attempts."""
    [case] = select(find_cases([cases]), names=[name])
    main = PurePosixPath("student.pl")
    files = {main: f"{source}\n{BOARDS}".encode()}
    asked = frozenset(["solve/3", "solver/10"])
    program = Program("student.pl", files, (main,), asked, kinds=frozenset([case.kind]))
    result = run_case(case, program, timeout=20)
    return [(result.verdict, "\n".join(result.faults))]


def test_a_slow_but_correct_program_passes(cases, slow):
    assert results(cases, slow) == [("pass", "")] * 5


def test_our_own_files_pass_as_programs(cases):
    nurikabe = results(cases, prolog_file("nurikabe"), "two", "none", "odd")
    assert [verdict for verdict, _ in nurikabe] == ["pass", "pass"]
    assert results(cases, prolog_file("hexiom"), "triangle") == [("pass", "")]


@pytest.mark.parametrize(
    ("case", "source"),
    [
        ("two", "solve(_,_,_) :- down, nl, nl, right."),
        ("two", "solve(_,_,_) :- writeln(1), down, writeln('No. 2:'), right, fail."),
        ("two", "solve(_,_,_) :- right ; down ; writeln('no solution')."),
        ("two", "solve(_,_,_) :- member(_, [a,b]), right, down."),
        ("two", ":- module(m, []). :- writeln('2X'). solve(_,_,_) :- right, down."),
        ("two", "solve(_,_,_) :- format(user_output, '2`~nXX~n2X~n`X', [])."),
        ("one", "solve(_,_,_) :- writeln('1X'), member(R, ['XX',wall,'X']), write(R)."),
        ("one", "solve(_,_,_) :- only ; length(_, 100000000)."),
        ("one", "solve(_,_,_) :- format('  1  X ~n  X\\tX~n')."),
        ("one", "solve(_,_,_) :- format('Puzzle:~n1`~n``~n'), only."),
        ("one", "solve(_,_,_) :- format('1 ?~n? ?~n'), only, write('No more.')."),
        ("one", "solve(_,_,_) :- only.\n:- solve(2, 2, []), halt.\n:- read(_)."),
        ("one", "solve(_,_,_) :- only.\n:- initialization((only, halt(1)))."),
        ("one", "solve(_,_,_) :- only.\nlost :- a b."),
        ("none", "solve(_,_,_) :- writeln('Unsolvable puzzle.')."),
        ("none", "solve(_,_,_) :- writeln('Found 0 solutions')."),
        ("none", "solve(_,_,_) :- writeln('No solution.')."),
        ("none", "solve(_,_,_) :- write('There is no solution.')."),
        ("none", "solve(_,_,_) :- writeln(searching), fail."),
        ("odd", "solver(_,_,_,_,_,_,_,_,_,_) :- writeln('no solution')."),
    ],
)
def test_habits_of_correct_programs(cases, case, source):
    assert judged(cases, source, case) == [("pass", "")]


@pytest.mark.parametrize(
    ("case", "body", "fault"),
    [
        ("two", "right", "missing solution:\n2X\n`X"),
        ("two", "fail", "missing solution"),
        ("two", "right, down, right", "repeated solution:\n2`\nXX"),
        ("one", "member(_, [a,b]), only", "repeated solution:\n1X\nXX"),
        ("one", "repeat, only", "repeated solution"),
        ("one", "only ; format('1X~nX`~n')", "The island at 2,2 has no clue."),
        ("one", "format('1`~nXX~n')", "The island of the 1 at 1,1 has 2 cells"),
        ("one", "format('X1~nXX~n')", "not a board of this puzzle"),
        ("one", "format('1X~n')", "ends after 1 of its 2 rows"),
        ("one", "print([[1,w],[w,w]])", "nor `no solution`:\n[[1,w],[w,w]]"),
        ("one", "only, writeln('no solution')", "`no solution` beside a board"),
        ("none", "writeln(done)", "nor `no solution`:\ndone"),
        ("none", "true", "printed nothing"),
        ("one", "helper(1)", "Unknown procedure: helper/1"),
        ("one", "throw(oops)", "uncaught exception oops"),
        ("one", "abort", "aborted"),
        ("one", "only, halt", "called halt(0)"),
        ("one", "read(_), only", "read standard input"),
        ("one", "catch(get_char(user_input, _), _, true), only", "standard input"),
        ("one", "length(_, 100000000)", "stack overflow"),
        ("one", "repeat, format('~`*t~99999|~n'), fail", "output limit of 16 MiB"),
    ],
)
def test_faults_are_named(cases, case, body, fault):
    [(verdict, faults)] = judged(cases, f"solve(_,_,_) :- {body}.", case)
    assert verdict == "fail"
    assert fault in faults


@pytest.mark.parametrize("body", ["sleep(1000)", "repeat, catch(spin, _, true), fail"])
def test_an_endless_case_fails_alone(cases, program, body, monkeypatch):
    monkeypatch.setattr("pybridge.engine._query._LEAST_IDLE_SECONDS", 1)
    source = f"""
spin :- spin.
solve(_,_,[type(_,_,1)]) :- {body}.
solve(_,_,[type(_,_,2)]) :- right, down.
"""
    first, second = results(cases, program(source), "one", "two", timeout=0.3)
    assert (first[0], second) == ("timeout", ("pass", ""))


@pytest.mark.parametrize(
    ("trace", "leave"),
    [
        ("seen", "assertz(seen)"),
        ("exists_file(note)", "tell(note), told"),
        ("nb_current(seen, _)", "nb_setval(seen, 1)"),
        ("get_flag(seen, 1)", "set_flag(seen, 1)"),
    ],
)
def test_nothing_carries_over(cases, program, trace, leave):
    source = f"""
:- dynamic seen/0.
solve(_,_,_) :- {trace}, !, throw(carried_over).
solve(_,_,C) :- {leave},
    ( C = [type(_,_,1)] -> only ; right, down ), !.
"""
    assert results(cases, program(source), "one", "two") == [("pass", "")] * 2


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("\n\nsolve(_,_,_) :- only only.", "student.pl:3: Syntax error: Operator"),
        ("solve(_,_,_) :- gone.\n:- consult(lost).", "student.pl:2: source_sink"),
    ],
)
def test_faults_while_loading(cases, source, fault):
    [(verdict, faults)] = judged(cases, source, "one")
    assert verdict == "fail"
    assert fault in faults


@pytest.mark.parametrize("cell", ["1", "_", "f(X)", "9", "2.0"])
def test_a_wrong_hexiom_board_is_drawn_and_explained(cases, cell):
    source = f"""
solver(_,_,_,_,_,_,_,_,_,P) :- term_variables(P, [2,2,X]), X = {cell}.
"""
    [(verdict, faults)] = judged(cases, source, "triangle")
    assert verdict == "fail"
    assert faults.startswith("the answer breaks the rules:\n7 7 7 7")


def test_the_stagger_option_lays_boards_out_for_the_program(cases, slow):
    odd = slow.with_name("odd.pl")
    odd.write_text(slow.read_text().replace("1 - Y mod 2", "Y mod 2"))
    assert results(cases, odd, "triangle")[0][0] == "fail"
    assert results(cases, odd, "triangle", stagger="odd") == [("pass", "")]


def test_a_program_without_either_predicate_is_an_error(cases, program):
    done = pybridge("regress", cases, "--program", program("solve(_)."))
    assert (done.returncode, done.stdout) == (2, "")
    assert "student.pl: defines none of solve/3, solver/10" in done.stderr


def test_a_class_gives_one_table_and_reports(cases, program, slow, tmp_path):
    program("solve(_,_,_) :- right, down.", "a<&>.pl")
    folder = program("solve(_,_,_) :- format('\\e[2J').", "b.pl").parent
    junit = tmp_path / "junit.xml"
    options = ["regress", cases, "--name", "t*", "--jobs", 2]
    options += ["--program", folder, "--program", slow]

    done = pybridge(*options, "--junit", junit)
    assert done.returncode == 1
    assert [line.split() for line in done.stdout.splitlines()[1:4]] == [
        ["triangle", "SKIP", "SKIP", "PASS"],
        ["two", "PASS", "FAIL", "PASS"],
        ["required", "1/1", "0/1", "2/2"],
    ]
    assert "\x1b" not in done.stdout
    suites = ElementTree.parse(junit).getroot()
    assert [suite.get("failures") for suite in suites] == ["0", "1", "0"]
    assert suites[0].get("name").endswith("a<&>.pl")

    report = json.loads(pybridge(*options, "--json").stdout)
    assert [entry["required"]["passed"] for entry in report["programs"]] == [1, 0, 2]


def test_a_large_class_gets_a_row_for_each_program(cases, program):
    for number in range(5):
        program("solve(_,_,_) :- fail.", f"{number}.pl")
    folder = program("nothing.", "5.pl").parent
    done = pybridge("regress", cases, "--name", "none", "--program", folder)
    rows = [line.split()[1:3] for line in done.stdout.splitlines()[1:7]]
    assert rows == [["P", "1/1"]] * 5 + [["E", "0/1"]]
    assert done.returncode == 2


@pytest.mark.parametrize(("trouble", "jobs"), [(StopIteration, 1), (MemoryError, 2)])
def test_trouble_with_one_program_costs_no_row(cases, program, trouble, jobs):
    def on_program(self, runner, timeout):
        raise trouble if runner.program.name.endswith("a.pl") else ProgramError("here")

    files = [program("solve(_,_,_).", name) for name in ("a.pl", "b.pl")]
    with mock.patch("pybridge.regression.NurikabeCheck.on_program", on_program):
        found = regress(cases, program=files, names="two", jobs=jobs)
    assert [(r.program, r.verdict) for r in found] == [
        (str(files[0]), "error"),
        (str(files[1]), "fail"),
    ]


def test_programs_that_are_all_unusable_each_have_a_row(cases, program):
    files = [program("nothing.", name) for name in ("a.pl", "b.pl")]
    found = regress(cases, program=files, names="two")
    assert [result.verdict for result in found] == ["error", "error"]


def test_a_program_without_the_chosen_puzzle_is_told_so(cases, program):
    with pytest.raises(InputError, match=r"student\.pl does not define solver/10"):
        regress(cases, program=program("solve(_,_,_)."), parts="hexiom")


def test_a_file_has_the_same_verdict_loose_and_in_a_zip(cases, tmp_path):
    files = nurikabe_calling("plain(W, H, Clues)", "lost :- a b.")
    write(tmp_path, files | {"ann.zip": zipped(files)})
    both = [tmp_path / "main.pl", tmp_path / "ann.zip"]
    found = regress(cases, program=both, names="two")
    assert [(result.program, result.verdict) for result in found] == [
        (f"{tmp_path}/main.pl", "pass"),
        (f"{tmp_path}/ann.zip/main.pl", "pass"),
    ]


@pytest.mark.parametrize("file", ["{}.pl", "{}/work.pl"])
def test_each_program_in_the_zip_of_a_class_is_run(cases, tmp_path, file):
    files = {file.format(name): "solve(_, _, _)." for name in ("ann", "bob", "cy")}
    write(tmp_path, {"fall.zip": zipped(files)})
    found = regress(cases, program=tmp_path / "fall.zip", names="two")
    for result, name in zip(found, files, strict=True):
        assert result.program.endswith(name)


@pytest.mark.parametrize(
    "habits",
    [
        """forall([], _).  compound_name_arguments(_, _, _) :- fail.
        append(_, _, _) :- fail.  member(_, _) :- fail.  memberchk(_, _) :- fail.
        is_list(_) :- fail.  ignore(_) :- fail.  format(_, _, _) :- fail.
        b_setval(_, _) :- fail.  string_length(_, 0).  nb_current(_, _) :- fail.
        apply:maplist(_, _, _) :- fail.  lists:member(_, _) :- fail.""",
        """message_hook(_, _, _).  portray(_) :- write(junk).
        prolog:message(_) --> [junk].  goal_expansion(_, fail).
        term_expansion(_, []).""",
        """:- set_prolog_flag(double_quotes, atom),
           set_prolog_flag(occurs_check, error),
           set_prolog_flag(iso, true), set_prolog_flag(unknown, fail),
           set_prolog_flag(autoload, false), set_prolog_flag(var_prefix, true).
        :- char_conversion(a, b), set_prolog_flag(char_conversion, true).""",
        ":- op(700, xfx, [ask, result]), op(0, xfx, =), op(0, fy, -), op(0, xfy, :).",
        """:- forall(stream_property(S, file_name(_)),
                     ( stream_property(S, output) -> close(S) ; true )).
        :- forall(nb_current(K, _), nb_delete(K)), retractall(message_hook(_, _, _)).
        :- tell(note), write(hidden), told.""",
    ],
    ids=["predicates", "hooks", "flags", "operators", "tidying"],
)
def test_whatever_else_a_program_defines(cases, tmp_path, habits):
    source = f"{BOARDS}solve(_,_,_) :- right ; down.\n{habits}\n"
    path = write(tmp_path, {"a.pl": source}) / "a.pl"
    assert results(cases, path, "two") == [("pass", "")]


@pytest.mark.parametrize(
    "body",
    [
        "retractall(bridge_server:pipe(_, _, _))",
        "bridge_server:pipe(write, S), write(S, 'last [')",
        "X = f(X), throw(X)",
        "throw(error(_, _))",
    ],
)
def test_a_program_that_breaks_its_worker_fails(cases, body):
    [(verdict, _)] = judged(cases, f"solve(_,_,_) :- {body}.", "one")
    assert verdict == "fail"


def test_a_helper_may_be_consulted_while_a_case_runs(cases, program):
    program("", "late.pl")
    main = program("solve(_,_,_) :- consult(late), only.")
    assert results(cases, main, "one") == [("pass", "")]
