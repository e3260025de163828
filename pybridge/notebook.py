"""`%%prolog` cells for IPython and Jupyter, which `%load_ext pybridge` turns on.

Each cell's clauses are loaded under a name, its source, so that the next run of
the cell replaces them.
"""

import contextlib
import html
import itertools
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pybridge.core import (
    InputError,
    PrologError,
    PrologWarning,
    PybridgeError,
    counted,
)
from pybridge.engine import Prolog, String, Term, TopLevel

_MODULE = "bridge/notebook"
_LOST = ": the database is lost until prolog.reset()"
_MOST_ANSWERS = 100
_LONGEST_VALUE = 2000
_LAYOUT = re.compile(r"(\s|%.*|/\*[\s\S]*?\*/)*")
_OPTIONS = re.compile(r"(?P<name>\w[\w.-]*)?\s*(--limit[\s=]+(?P<limit>[1-9]\d{,8}))?")


def load_ipython_extension(shell: Any) -> None:
    """Add the magic, and the variable `prolog` unless that name is taken."""
    if shell.find_cell_magic("prolog") and shell.find_line_magic("prolog"):
        return  # %reload_ext must not cost the database.
    with _without_traceback():
        notebook = _Notebook(shell)
    shell.events.register("pre_run_cell", notebook.begin)
    shell.register_magic_function(notebook.magic, "line_cell", "prolog")
    if shell.user_ns.setdefault("prolog", notebook.prolog) is not notebook.prolog:
        _note("the name prolog is taken; `db = %prolog` gives the cells' database")


@dataclass
class _Cell:
    """The last run of a cell that has loaded something."""

    label: str
    program: str
    id: str | None
    named: bool


class _Term(NamedTuple):
    """A clause or query of a cell. terms_of/2 explains `role`."""

    start: int
    text: str
    role: Any


def _separated(text: str, terms: list[_Term]) -> tuple[str, list[tuple[int, str]]]:
    """The text with its queries blanked out, and each query with its line.

    A declaration such as `?- op(...)` stays if clauses follow, which may need it.
    """
    queries, clauses_follow = [], False
    for start, written, role in reversed(terms):
        if not written.startswith("?-"):
            clauses_follow = True
        elif not (clauses_follow and role == "declaration"):
            queries.append((text.count("\n", 0, start) + 1, written))
            blank = "\n" * written.count("\n")
            text = text[:start] + blank + text[start + len(written) :]
    return text, queries[::-1]


class _Notebook:
    """One database, and the cells that have been loaded into it."""

    def __init__(self, shell: Any) -> None:
        self.prolog = TopLevel(modules=[_MODULE], advice=_LOST)
        self._shell = shell
        self._cells: dict[str, _Cell] = {}  # By their sources.
        self._sources = (f"<cell {number}>" for number in itertools.count(1))
        self._id: str | None = None
        self._is_batch = False

    def begin(self, run: Any) -> None:
        """Learn what the front end says about the cell that is about to run."""
        request = getattr(self._shell, "parent_header", None) or {}
        self._id = getattr(run, "cell_id", None)
        # nbconvert and its kin send no ids. They run each cell once, unattended.
        self._is_batch = not request.get("content", {}).get("allow_stdin", True)
        deleted = request.get("metadata", {}).get("deletedCells") or ()
        for source, cell in list(self._cells.items()):
            if cell.id in deleted:
                with contextlib.suppress(PrologError):  # The database may be lost.
                    self._unload(source)

    def magic(self, line: str, cell: str | None = None) -> Prolog | None:
        """Load a cell's Prolog clauses, and show the answers to its `?-` queries.

            %%prolog [NAME] [--limit N]

        Running a cell again replaces its clauses, and so does another cell of the
        same NAME. A query shows at most N answers, or else 100.

        The line `%prolog` gives the database, which is also the variable `prolog`.
        """
        with _without_traceback():
            options = _OPTIONS.fullmatch(line.strip())
            if not options or (cell is None and line.strip()):
                raise InputError(
                    "begin the cell with `%%prolog [NAME] [--limit N]`, "
                    "and put the Prolog on the lines below"
                )
            if cell is None:
                return self.prolog
            limit = int(options["limit"] or _MOST_ANSWERS)
            self._run(f"\n{cell}", options["name"], limit)  # %%prolog is line 1.
        return None

    def _run(self, text: str, name: str | None, limit: int) -> None:
        program, queries = _separated(text, self._terms(text))
        label = f"In [{len(self._shell.history_manager.input_hist_raw) - 1}]"
        cell = _Cell(name or label, program, self._id, bool(name))
        earlier = self._earlier_runs(cell)
        source = name or next(
            (each for each in earlier if not self._cells[each].named),
            next(self._sources),
        )
        for other in earlier:
            if other != source:
                self._unload(other)
        self._load(source, cell)
        for line, query in queries:
            try:
                self._ask(query, limit)
            except InputError as error:
                raise InputError(f"line {line}: {error}") from None
            except PrologError as error:
                cause = getattr(error, "summary", "") or str(error)
                place = f" ({error.source}:{error.line})" if error.source else ""
                error.args = (self._placed(f"line {line}: {cause}{place}", source),)
                raise

    def _terms(self, text: str) -> list[_Term]:
        terms, start = [], 0
        for end, role in self.prolog.call(_MODULE, "terms_of", String(text)):
            written = _LAYOUT.sub("", text[start:end], count=1)
            terms += [_Term(end - len(written), written, role)] * bool(written)
            start = end
        return terms

    def _is_edit(self, program: str, earlier: str) -> bool:
        """Whether it repeats an earlier clause, or defines all those predicates."""
        new, old = (
            {term.text: term.role for term in terms if isinstance(term.role, Term)}
            for terms in map(self._terms, (program, earlier))
        )
        covers = {*old.values()} <= {*new.values()}
        return bool(old) and (covers or not old.keys().isdisjoint(new))

    def _earlier_runs(self, cell: _Cell) -> list[str]:
        """The sources of this cell. Without an id, its text must tell."""
        if cell.id:
            return [source for source, old in self._cells.items() if old.id == cell.id]
        found = []
        for source, old in self._cells.items():
            if old.id or old.named or cell.named:
                continue
            if old.program == cell.program:
                found.append(source)
            elif not self._is_batch and self._is_edit(cell.program, old.program):
                _note(f"this replaces {old.label}; to keep both, write %%prolog NAME")
                found.append(source)
        return found

    def _unload(self, source: str) -> None:
        del self._cells[source]
        self.prolog.load("", name=source)

    def _load(self, source: str, cell: _Cell) -> None:
        if cell.program.isspace() and source not in self._cells:
            return
        self._cells[source] = cell
        try:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", PrologWarning)
                self.prolog.load(cell.program, name=source)
        except PrologError as error:
            error.args = (self._placed(str(error), source),)
            raise
        finally:
            for warning in caught:
                text = f"{warning.filename}:{warning.lineno}: {warning.message}"
                print(f"Warning: {self._placed(text, source)}", file=sys.stderr)
        for predicate, other in self.prolog.call(_MODULE, "shared_predicates", source):
            place = self._cells[other].label if other in self._cells else other
            _note(f"{predicate} also has clauses from {place}")

    def _placed(self, message: str, current: str) -> str:
        """The message with each SOURCE:LINE as the notebook's reader knows it."""
        message = message.replace(f"{current}:0: ", "")  # Prolog knows no line.
        for source, cell in self._cells.items():
            place = "line " if source == current else f"{cell.label}, line "
            message = re.sub(rf"(?<![^\s(]){re.escape(source)}:(?=\d)", place, message)
        return message

    def _ask(self, query: str, limit: int) -> None:
        table = _Answers(query)
        complete = False
        try:
            with contextlib.closing(self.prolog.shown(query, "table")) as answers:
                for (bindings, conditions), last in answers:
                    table.add(bindings, conditions)
                    # A plain yes is all that a query without variables can say.
                    if last or not (bindings or conditions):
                        break
                    if len(table.rows) == limit:
                        table.note = (
                            f"Stopped after {counted(limit, 'answer')}. "
                            "To look for more, write %%prolog --limit N."
                        )
                        break
            complete = True
        finally:
            if table.rows and not complete:
                table.note = "Stopped before all the answers were found."
            if table.rows or complete:
                forms, metadata = self._shell.display_formatter.format(table)
                self._shell.display_pub.publish(forms, metadata)


@dataclass
class _Answers:
    """A query with its answers: a table in a notebook, and lines in a terminal."""

    query: str
    names: list[str] = field(default_factory=list)
    rows: list[tuple[list[str], str]] = field(default_factory=list)
    note: str = ""

    def add(self, bindings: list[list[str]], conditions: list[str]) -> None:
        self.names = [name for name, _ in bindings]
        values = [_abridged(value) for _, value in bindings]
        self.rows.append((values, _abridged(", ".join(conditions))))

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.query.strip(), self._lines(), self.note]))

    def _lines(self) -> str:
        lines = []
        for values, conditions in self.rows:
            pairs = zip(self.names, values, strict=True)
            goals = [f"{name} = {value}" for name, value in pairs if name != value]
            lines.append(", ".join(filter(None, [*goals, conditions])) or "true")
        return (" ;\n".join(lines) or "false") + (" ;" if self.note else ".")

    def _repr_html_(self) -> str:
        if not self.names:
            return _html_lines(repr(self))
        header = self.names
        rows = [values for values, _ in self.rows]
        if any(conditions for _, conditions in self.rows):
            header = [*header, "constraints"]
            rows = [[*values, conditions] for values, conditions in self.rows]
        body = "".join(_html_row("td", row) for row in rows)
        return (
            f"{_html_lines(self.query.strip())}"
            f"<table><thead>{_html_row('th', header)}</thead><tbody>{body}</tbody>"
            f"</table>{f'<p>{self.note}</p>' if self.note else ''}"
        )


def _html_lines(text: str) -> str:
    return f'<pre style="margin:0">{html.escape(text)}</pre>'


def _html_row(tag: str, texts: list[str]) -> str:
    # Within <code>, a notebook does not take dollar signs for mathematics.
    cells = (
        f'<{tag} style="text-align:left"><code>{html.escape(text)}</code></{tag}>'
        for text in texts
    )
    return f"<tr>{''.join(cells)}</tr>"


def _abridged(text: str) -> str:
    extra = len(text) - _LONGEST_VALUE
    if extra <= 0:
        return text
    return f"{text[:_LONGEST_VALUE]}… ({counted(extra, 'more character')})"


def _note(text: str) -> None:
    print(f"Note: {text}", file=sys.stderr)


@contextlib.contextmanager
def _without_traceback() -> Iterator[None]:
    """An error still fails the cell, but IPython shows only its message."""
    try:
        yield
    except (PybridgeError, KeyboardInterrupt) as error:
        message = f"Error: {error}" if isinstance(error, Exception) else "Interrupted."
        vars(error)["_render_traceback_"] = lambda: message.splitlines()
        raise
