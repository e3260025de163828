"""Why a goal holds, or does not. prolog/proof.pl finds that out.

A proof may be far deeper than Python's stack, so nothing here recurses.
"""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, get_args

from pybridge.core import publish
from pybridge.engine._errors import garbled, source_name
from pybridge.engine._json import json_text

Kind = Literal["clause", "clauses", "control", "native", "limit", "undefined"]

_KINDS = get_args(Kind)
_VERDICTS = ("holds", "fails")
_COLUMNS = [str, str, str, str, int, int]  # Those of a row, after its goal.
_MOST_NODES = 100_000
_DEEPEST_INDENT = 40
_DEEPEST_NESTING = 100  # Browsers and readers of JSON have their limits.
_MOST_IN_HTML = 2000
_UNFOLDED = 25


@dataclass(frozen=True, eq=False, repr=False)
class Proof:
    """A goal, whether it holds, and the proofs that this rests on.

    `text` is its line in the printed tree. `source` and `line` locate its
    clause, if a file has that. `kind` says what the `children` are:

    - "clause": the goals of the clause's body, or the one where it got stuck.
    - "clauses": each clause whose head matched the goal, which failed.
    - "control": the goals within `call`, `catch`, a failed `\\+` and the like.
    - "native": none, as the goal is built in, tabled, a library's or Python's.
    - "limit": some or all are missing, because the proof was cut here.
    - "undefined": the goals of an answer that tabling leaves undefined. It does
      not hold.
    """

    goal: Any
    holds: bool
    source: str | None
    line: int | None
    children: tuple["Proof", ...]
    kind: Kind
    text: str

    def __bool__(self) -> bool:
        return self.holds

    @property
    def complete(self) -> bool:
        """Whether the proof is nowhere cut."""
        return all(node.kind != "limit" for node in self.walk())

    def walk(self) -> Iterator["Proof"]:
        """This proof and all below it, in the order in which they print."""
        return (node for _, node in _with_depths(self))

    def to_json(self) -> str:
        """An object with the fields above.

        An object 100 levels down has no `children`, but the number `continued`:
        the place of its children in the list `continuations` of the outermost one.
        """
        continuations: list[list[Any]] = []
        siblings: list[list[Any]] = [[]]  # The list that each depth adds to.
        for depth, node in _with_depths(self):
            children: list[Any] = []
            fields = vars(node) | {"children": children}
            if node.children and (depth + 1) % _DEEPEST_NESTING == 0:
                fields |= {"children": [], "continued": len(continuations)}
                continuations.append(children)
            siblings[depth].append(fields)
            siblings[depth + 1 :] = [children]
        [root] = siblings[0]
        if continuations:
            root["continuations"] = continuations
        return json_text(root, deepest=4 * _DEEPEST_NESTING)

    def __str__(self) -> str:
        return "\n".join(
            "  " * depth + node.text
            if depth <= _DEEPEST_INDENT
            else "  " * _DEEPEST_INDENT + f"[{depth}] {node.text}"
            for depth, node in _with_depths(self)
        )

    def __repr__(self) -> str:
        return f"<Proof: {self.text}>"

    def _repr_html_(self) -> str:
        shown = [(0, self)]
        for depth, node in shown:  # It grows on the way, level by level.
            fits = len(shown) + len(node.children) <= _MOST_IN_HTML
            if fits and depth < _DEEPEST_NESTING:
                shown += [(depth + 1, child) for child in node.children]
        made: dict[int, str] = {}
        for place, (_, node) in reversed(list(enumerate(shown))):
            inner = [made.pop(id(c)) for c in node.children if id(c) in made]
            made[id(node)] = _as_html(node, "".join(inner), place < _UNFOLDED)
        return f'<div style="font-family: monospace">{made[id(self)]}</div>'

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Proof):
            return NotImplemented
        return _rows(self) == _rows(other)

    def __hash__(self) -> int:
        return hash((self.text, len(self.children)))

    def __getstate__(self) -> tuple[Any, ...]:
        return (_rows(self),)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        vars(self).update(vars(proof_of(state[-1])))


def proof_of(rows: Any) -> Proof:
    """The proof in the rows of proof_rows/2, which may come from anyone."""
    if not (isinstance(rows, list) and 0 < len(rows) <= _MOST_NODES):
        raise garbled("the proof is not a list of nodes")
    # Rows come level by level. Read backwards, the children of a node are the
    # oldest nodes that have no parent yet.
    nodes: list[Proof] = []
    adopted = 0
    for row in reversed(rows):
        if not (isinstance(row, list) and list(map(type, row[1:])) == _COLUMNS):
            raise garbled("a node of the proof is malformed")
        goal, text, verdict, kind, source, line, count = row
        children = tuple(reversed(nodes[adopted : adopted + count]))
        if verdict not in _VERDICTS or kind not in _KINDS or len(children) != count:
            raise garbled("a node of the proof is malformed")
        adopted += count
        if source.startswith("<") and (name := source_name(source)):
            text, source = text.replace(source, name), name
        holds = verdict == "holds" and kind != "undefined"
        nodes.append(
            Proof(goal, holds, source or None, line or None, children, kind, text)
        )
    if adopted != len(nodes) - 1:
        raise garbled("the proof is not one tree")
    return nodes[-1]


def _rows(proof: Proof) -> list[list[Any]]:
    nodes = [proof]
    for node in nodes:
        nodes += node.children
    return [
        [
            node.goal,
            node.text,
            "holds" if node.holds else "fails",
            node.kind,
            node.source or "",
            node.line or 0,
            len(node.children),
        ]
        for node in nodes
    ]


def _with_depths(proof: Proof) -> Iterator[tuple[int, Proof]]:
    waiting = [(0, proof)]
    while waiting:
        depth, node = waiting.pop()
        yield depth, node
        waiting += [(depth + 1, child) for child in reversed(node.children)]


def _as_html(node: Proof, children: str, unfolded: bool) -> str:
    # Within <code>, Jupyter does not read what stands between two $ as a formula.
    colour = "" if node.holds else ' style="color: #d32f2f"'
    text = f"<code{colour}>{html.escape(node.text)}</code>"
    if not node.children:
        return f"<div>{text}</div>"
    inner = children or "<div>Too large to show here: print this part.</div>"
    return (
        f"<details{' open' if unfolded else ''}>"
        f'<summary style="display: list-item">{text}</summary>'
        f'<div style="margin-left: 1.5em">{inner}</div></details>'
    )


publish("pybridge", [Proof])
