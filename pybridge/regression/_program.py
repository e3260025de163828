"""Someone else's Prolog program: what it defines, and what a call of it does.

All use of the engine for such programs is here. prolog/grading/ is the other half.
"""

import contextlib
import re
import signal
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from pybridge import engine
from pybridge.core import InputError, PrologError, PybridgeError, TimeLimitError
from pybridge.engine import Guest, Proof, Run, Term

Files = Mapping[PurePosixPath, bytes]

LOAD_SECONDS = 10.0

_MOST_ERRORS = 5
_MODULES = ("grading/program", "grading/goals")
# A program does not send these to itself: the system or a person has stopped it.
_SIGNALS_FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP, signal.SIGINT)
_OUTSIDE = ("source_sink", "file", "directory", "process")
_REFUSED = "a submission may use only its own files, and no network or other program"


class ProgramError(PybridgeError):
    """The program did something other than answer."""


class EndlessError(ProgramError):
    """It did not end within its stacks or, as a LateError, within its time."""


class LateError(EndlessError):
    """It used up its CPU time, or waited for too long."""


@dataclass(frozen=True)
class Program:
    """A submission's `files`, of which `paths` are consulted, and how to run them.

    `asked` and `forbidden` are predicates, such as "solve/3". `kinds` are those of
    the cases that it attempts. `tests` has the name and text of each of the teacher's
    plunit files, which are loaded after it.
    """

    name: str = ""
    files: Files = field(default_factory=dict)
    paths: tuple[PurePosixPath, ...] = ()
    asked: frozenset[str] = frozenset()
    forbidden: frozenset[str] = frozenset()
    confined: bool = True
    tests: tuple[tuple[str, str], ...] = ()
    stagger: str = "even"
    load_seconds: float = LOAD_SECONDS
    kinds: frozenset[str] = frozenset()
    skipping: str = ""  # Why its self-tests are skipped, if they are.
    refusal: InputError | None = None  # Why it is no program at all.


class Loaded(NamedTuple):
    """What loading showed. If it is `unfinished`, no case can run."""

    defined: frozenset[str]
    errors: tuple[str, ...]
    unfinished: bool = False
    test_errors: tuple[str, ...] = ()


class Answer(NamedTuple):
    """What a call printed on its way to a `value`, which is None if it failed."""

    output: str
    value: Any


def check_confinement() -> None:
    """Refuse to run anything if this system cannot confine it."""
    try:
        engine.check_confinement()
    except engine.ConfinementError as error:
        advice = "inside a container, --unconfined runs them with all your rights"
        raise InputError(f"{error}; {advice}") from None


class Runner(contextlib.AbstractContextManager["Runner"]):
    """Runs one program on case after case, each as if it had just been loaded.

    It has one goal at a time, which the next one ends. A process is kept for as long
    as what the cases do can be undone. `learnt` is where checks keep what they find
    out about the program's habits. `waited` says that a wall-clock limit ran out,
    which the machine may have caused.
    """

    def __init__(self, program: Program, *modules: str) -> None:
        self.program = program
        self._modules = [*_MODULES, *modules] + ["grading/tests"] * bool(program.tests)
        self.learnt: dict[str, Any] = {}
        self.waited = False
        self.seconds = 0.0  # Of CPU time, in the last case that it came to the end of.
        self._case_began = 0.0
        self._written: object = None
        self._guest: Guest | None = None
        self._run: Run | None = None
        self._folder = Path()
        self._loaded: Loaded | None = None

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End its processes. It may still be used, and then starts new ones."""
        self._stop()
        if "aside" in vars(self):
            self.aside.close()

    @cached_property
    def aside(self) -> "Runner":
        """The same program in a process that earns no marks, and may see answers."""
        return Runner(replace(self.program, forbidden=frozenset(), tests=()), "proof")

    @property
    def loaded(self) -> Loaded:
        """What loading showed. A self-test that never ends costs only that test."""
        while self._loaded is None:
            try:
                self._ready()
            except ProgramError as error:
                if isinstance(error, LateError) and not self.program.skipping:
                    why = f"{error}, so its own directives were skipped"
                    self.program = replace(self.program, skipping=why)
                else:
                    self._loaded = Loaded(frozenset(), (str(error),), unfinished=True)
        return self._loaded

    def answers(
        self, module: str, name: str, *arguments: Any, seconds: float
    ) -> Iterator[Answer]:
        """The answers of a predicate in prolog/grading/, and last its failure."""
        self.begin(module, Term(name, *arguments), seconds)
        while True:
            answer = self.advance()
            # At a plain end of file, most programs would loop and seem merely slow.
            if self.waiting:
                self._stop()
                raise ProgramError("the program read standard input")
            yield answer
            if answer.value is None:
                return

    def ask(self, module: str, name: str, *arguments: Any) -> Any:
        """The first value of a goal that is no case, in the time that loading has."""
        seconds = self.program.load_seconds
        return next(self.answers(module, name, *arguments, seconds=seconds)).value

    def begin(self, module: str, goal: Term, seconds: float) -> None:
        """Make this the goal that `advance` runs. It lacks its last argument."""
        guest = self._ready()
        guest.printed()
        with self._blaming():
            self._run = guest.run(f"grading/{module}", goal, seconds)

    def advance(self, typed: str = "", seconds: float = 0) -> Answer:
        """Run the goal until it answers or is `waiting`. Typing sets a new limit."""
        assert self._guest and self._run
        with self._blaming():
            if typed:
                self._run.give(typed, seconds)
            value = self._run.advance()
        return Answer(self._guest.printed(), value)

    @property
    def waiting(self) -> bool:
        """Whether the goal wants more standard input."""
        return bool(self._run and self._run.waiting)

    def explain(self, goal: str, seconds: float) -> Proof:
        """Why the goal holds, or does not."""
        guest = self._ready()
        with self._blaming():
            return guest.explain(goal, timeout=seconds)

    def end_case(self) -> list[tuple[str, str, str]]:
        """Make ready for the next case.

        Gives the predicate, place and code of each forbidden call in this one.
        """
        self._end_goal()
        if not self._guest:
            return []
        self.seconds = self._guest.cpu_seconds() - self._case_began
        outcome = None
        with contextlib.suppress(ProgramError):
            outcome = self.ask("program", "after_case")
        state, uses = outcome or ("spoiled", [])
        if state != "clean" or self._on_disk() != self._written:
            self._stop()
        self._case_began = self._guest.cpu_seconds() if self._guest else 0
        return [self._use(*use) for use in uses]

    def local(self, text: str) -> str:
        """The text with the student's own names for files."""
        return text.replace(f"{self._folder}/", "")

    def _place(self, file: str | None, line: int | None) -> str:
        name = self.local(file) if file else str(self.program.paths[-1])
        return f"{name}:{line}" if line else name

    def _use(
        self, name: str, arity: int, file: str, start: int
    ) -> tuple[str, str, str]:
        """Prolog knows where the clause starts, and the name shows the very line."""
        source = self.program.files.get(PurePosixPath(self.local(file)), b"")
        lines = source.decode(errors="replace").split("\n")
        word = rf"\b{name}\b" if name.isidentifier() else re.escape(name)
        found = start
        for number, line in enumerate(lines[start - 1 :], start):
            code = line.partition("%")[0]
            if re.search(word, code):
                found = number
            if re.search(word, code) or code.rstrip().endswith("."):
                break
        used = "the cut" if name == "!" else f"{name}/{arity}"
        return used, self._place(file, found), "".join(lines[found - 1 : found]).strip()

    def _ready(self) -> Guest:
        """A process that has the program loaded, and no goal."""
        self._end_goal()
        if self._guest:
            return self._guest
        program = self.program
        guest = Guest(self._modules, confined=program.confined)
        self._guest, self._folder = guest, Path(guest.folder, "work")
        for name, contents in program.files.items():
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self._folder / name).write_bytes(contents)
        try:
            loaded = self._load()
        except ProgramError as error:
            self._stop()
            raise type(error)(f"while loading, {error}") from None
        self._loaded = self._loaded or loaded
        self._written = self._on_disk()
        self._case_began = guest.cpu_seconds()
        self._end_goal()
        return guest

    def _load(self) -> Loaded:
        def worded(kind: str, file: str | None, line: int | None, text: str) -> str:
            reason = f": {_REFUSED}" if kind == "refused" else ""
            return f"{self._place(file, line)}: {self.local(text)[:500]}{reason}"

        program = self.program
        paths = [str(self._folder / path) for path in program.paths]
        asked = list(map(indicator, sorted(program.asked)))
        forbidden = list(map(indicator, program.forbidden))
        if program.confined:
            self.ask("program", "refuse_commands")
        if program.skipping:
            self.ask("program", "skip_self_tests")
        arguments = f"{self._folder}/", paths, asked, forbidden
        if not (loaded := self.ask("program", "load_program", *arguments)):
            raise ProgramError("the program could not be loaded")
        faulty = program.tests and self.ask("tests", "load_tests", program.tests)
        self.ask("program", "before_cases")
        defined, errors = loaded
        errors += [["error", None, None, program.skipping]] * bool(program.skipping)
        return Loaded(
            frozenset(f"{name}/{arity}" for name, arity in defined),
            tuple(worded(*error) for error in errors[:_MOST_ERRORS]),
            test_errors=tuple(worded("error", *error) for error in faulty or ()),
        )

    def _on_disk(self) -> object:
        """What shows whether a case has written to a file."""
        try:
            paths = self._folder.parent.rglob("*")
            return {path: path.lstat().st_mtime_ns for path in paths}
        except (OSError, RecursionError):
            return object()

    def _end_goal(self) -> None:
        # A program that catches every exception cannot be stopped while it reads.
        if self.waiting and self.learnt.get("resists"):
            self._stop()
        if self._guest and self._run:
            self._run.close()
            self._run = None
            if not self._guest.alive:
                self.learnt["resists"] = True
                self._stop()

    def _stop(self) -> None:
        if guest := self._guest:
            self._guest = self._run = None
            guest.close()

    @contextlib.contextmanager
    def _blaming(self) -> Iterator[None]:
        """Make a ProgramError of whatever is the program's doing."""
        try:
            yield
        except engine.GoalError as error:
            if not (self._guest and self._guest.alive):
                self._stop()
            raise self._raised(error) from None
        except (PrologError, TimeLimitError) as error:
            self._stop()
            self.waited |= isinstance(error, engine.IdleError)
            if isinstance(error, TimeLimitError):
                raise LateError(str(error)) from None
            status = getattr(error, "status", None)
            is_killed = -(status or 0) in _SIGNALS_FROM_OUTSIDE
            if is_killed or isinstance(error, engine.StartError):
                raise
            if status is not None and status >= 0:
                raise ProgramError(f"the program called halt({status})") from None
            raise ProgramError(self.local(str(error))) from None

    def _raised(self, error: engine.GoalError) -> ProgramError:
        text = f"the program raised: {self.local(error.summary)[:500]}"
        if error.source and error.source.startswith(f"{self._folder}/"):
            text = f"{self._place(error.source, error.line)}: {text}"
        match error.term:
            case Term("error", (Term("resource_error", _), _)):
                return EndlessError(text)
            case Term("error", (Term("permission_error", (_, kind, _)), _)):
                is_refused = kind in _OUTSIDE
            case Term("error", (Term(name, _), _)):
                is_refused = name in ("socket_error", "system_error")
            case _:
                is_refused = False
        reason = f": {_REFUSED}" if is_refused and self.program.confined else ""
        return ProgramError(text + reason)


def indicator(predicate: str) -> tuple[str, int]:
    """The name and the arity of a predicate such as "solve/3"."""
    name, _, arity = predicate.rpartition("/")
    return name, int(arity)
