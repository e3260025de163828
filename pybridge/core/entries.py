"""Reading a file that may hold several puzzles, whichever the puzzle.

A puzzle's reader yields an Entry for each one that it meets in a text.
`read_entries` gathers and labels them, within the limits.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, dropwhile, islice
from typing import Any, NamedTuple

from pybridge.core import InputError, clean, printable

# 16 MiB has room for millions of tiny entries, which would take minutes to read.
MOST_LINES = 250_000
MOST_BROKEN = 1000
_MOST_COUNTED = 1000  # Where one puzzle is wanted and there are more.

_COMMENT = r"(?:%|//|#$|[#;](?=.{0,200}?[^\W\d_xX]))"
_CONTENT = rf"(?m)(?:^(?![^\S\n]*(?:$|{_COMMENT})).+\n?){{1,1000}}"
_LONG_FILLER = rf"(?m)(?<![ \t])[ \t]{{4000,}}|^([ \t]*{_COMMENT}.{{4000}}).+"
_KEPT = 120  # Lines at each end of a padding: more than the rows of any board.

_ANSWER = r"""(?ix) [\W_]* (?: (?:the|its|my|final|expected)[ _] )?
    (?: sol(?:n|ved|ution|uci[oó]n|uzione|ução)? | ans(?:wer)? | key | spoiler
      | result | output | expected | moves | l(?:ö|oe)sung(?:en)? | oplossing
      | решение | ответ | 解答 | 答え | 答案 ) s?
    (?: [\W\d_]* (?:$|to|of\ \D|for|grid|board|key|below|puzzle|is\W*$) | \s*\( )"""

# Forms that no puzzle reads. A refusal names them, as they are its true cause.
_FOREIGN = {
    "XML, such as LEGUP's": r"^\s*(?:<[?!]|<\w[^<>]*>\s*(?:<|$)|<\w+ \w+=)",
    "Penpa+": r"https?://\S{0,200}?(?:penpa|[#?]m=(?:edit|solve)&p=)|^square,\d+,\d+,",
    "Prolog facts": r"^\s*[a-z]\w*\((?: ?\w+ ?[,.)].*[\d_)]|[\[(].*\)\.)",
}
# A text with one of our terms, or a row with a blank in it, is ours but broken.
_OURS = r"(?m)\bsolver? ?\(|pzprv3|^[\d ?Xx#+]*(?:[-_]|\.(?!0))[-._\d \t,;|Xx#?+]*$"
_GAP = r"(?:\.0)?(?![,;\t]{2})(?: ?-> ?|[^-._`?/\d]{1,12})"
_TRIPLE = rf"(?<!\d)(\d+){_GAP}(\d+){_GAP}(\d+)(?:\.0)?"


@dataclass(frozen=True)
class Entry:
    """A labelled puzzle, or the error that kept it from being read.

    `answer` is the solution that the file gives, if it gives one. The user should
    be told the `note` at once, and the `doubt` if the puzzle proves faulty.
    """

    label: str
    puzzle: Any = None
    error: InputError | None = None
    answer: Any = None
    note: str = ""
    doubt: str = field(default="", compare=False)
    line: int = field(default=1, compare=False)


class Line(NamedTuple):
    """A line of the input and its number."""

    number: int
    text: str


def read_entries(
    text: str,
    source: str | None,
    reader: Callable[[str], Iterable[Entry]],
    wanted: str,
    forms: str,
    most: int | None,
) -> list[Entry]:
    """Each puzzle that the reader finds, or its error: at least one entry.

    A lone entry is labelled with the source. Each of several has a label of its
    own: its title, or failing that the source and the line. A refusal names the
    puzzle that is `wanted`, or its `forms`.
    """
    text, true_line = _without_padding(clean(text))
    if not text.strip():
        found = [refusal(1, f"found no {wanted}: the input is empty")]
    else:
        found = _gathered(reader, text, most) or [refusal(1, f"found no {wanted}")]
    if all(entry.error for entry in found) and (form := _foreign_form(text)):
        cause = f"this looks like {form.text}, which we do not read"
        if found[1:] or form.text not in str(found[0].error):  # Or it says more.
            found = [refusal(form.number, f"{cause}; expected {forms}")]
    prefix = f"{source}:" if source else "line "
    places = [f"{prefix}{true_line(entry.line)}" for entry in found]
    names = [printable(entry.label) for entry in found]
    labels = _distinct(names, places) if found[1:] else [source or names[0]]
    entries = []
    for entry, place, name, label in zip(found, places, names, labels, strict=True):
        if error := entry.error:
            cause = (f"{name}: " if name and found[1:] else "") + error.cause
            line = true_line(error.line or entry.line)
            error = InputError(cause, source=source, line=line)
            entries.append(Entry(label, error=error))
        else:
            note, doubt = (t and f"{place}: {t}" for t in (entry.note, entry.doubt))
            entries.append(replace(entry, label=label, note=note, doubt=doubt))
    return entries


def all_puzzles(entries: list[Entry]) -> list[Any]:
    """The puzzles, unless an entry is broken. Their notes are logged."""
    for entry in entries:
        if entry.error:
            raise entry.error
        if entry.note:
            import logging  # Here, as it would slow the start of every command.

            logging.getLogger("pybridge").warning(entry.note)
    return [entry.puzzle for entry in entries]


def only_entry(
    entries: Callable[..., list[Entry]], text: str, source: str | None, **options: Any
) -> Entry:
    """What a puzzle's `entries` finds in a text that has to hold exactly one."""
    found = entries(text, source, most=_MOST_COUNTED + 1, **options)
    if (count := len(all_puzzles(found))) > 1:
        many = count if count <= _MOST_COUNTED else f"over {_MOST_COUNTED:,}"
        raise InputError(f"expected one puzzle but found {many}", source=source)
    return found[0]


def attempt(line: int, title: str, build: Callable[..., object], *args: Any) -> Entry:
    """Run ``build(*args)``, so that one broken puzzle loses no other."""
    try:
        return Entry(title, build(*args), line=line)
    except InputError as error:
        return Entry(title, error=error, line=line)


def refusal(line: int | None, cause: str, title: str = "") -> Entry:
    """A broken entry."""
    return Entry(title, error=InputError(cause), line=line or 1)


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Give a line to any InputError that has none."""
    try:
        yield
    except InputError as error:
        error.line = error.line or line
        raise


def numbered(text: str) -> Iterator[Line]:
    return (Line(n, line[0]) for n, line in enumerate(re.finditer("(?m)^.*", text), 1))


def limit_lines(text: str) -> None:
    """Refuse a text with too many lines, empty ones and % comments apart."""
    if text.count("\n") >= MOST_LINES:
        for beyond in islice(re.finditer(r"(?m)^[^\n%]", text), MOST_LINES, None):
            cause = f"more lines than the limit of {MOST_LINES:,}"
            raise InputError(cause, line=text.count("\n", 0, beyond.end()) + 1)


def announces_answer(heading: str) -> bool:
    """Whether a heading or a key says that the answer follows."""
    return re.match(_ANSWER, heading[:200]) is not None


def _without_padding(text: str) -> tuple[str, Callable[[int], int]]:
    """The text with its long runs of spaces, empty lines and comments cut short.

    No reader then needs to be careful with memory. The function gives the number
    that a line had before.
    """
    if len(text) < 4000:
        return text, int
    pieces, cuts, dropped = [], [0], [0]
    kept_from = gap = 0
    content = (found.span() for found in re.finditer(_CONTENT, text))
    for end, next_gap in chain(content, [(len(text), 0)]):
        if text.count("\n", gap, end) > 2 * _KEPT:
            start = gap
            for _ in range(_KEPT):
                start, end = text.find("\n", start) + 1, text.rfind("\n", 0, end)
            pieces.append(text[kept_from:start])
            cuts.append(cuts[-1] + pieces[-1].count("\n"))
            kept_from = end + 1
            dropped.append(dropped[-1] + text.count("\n", start, kept_from))
        gap = next_gap
    text = "".join([*pieces, text[kept_from:]])
    text = re.sub(_LONG_FILLER, lambda found: found[1] or " ", text)
    return text, lambda line: line + dropped[bisect_right(cuts, line - 1) - 1]


def _gathered(
    reader: Callable[[str], Iterable[Entry]], text: str, most: int | None
) -> list[Entry]:
    """Up to `most` items. An error that the reader raises is the last."""
    items, broken = [], 0
    try:
        for item in islice(reader(text), most):
            broken = broken + 1 if item.error else 0
            if broken > MOST_BROKEN:
                cause = f"after {MOST_BROKEN:,} broken entries in a row"
                raise InputError(f"gave up reading here, {cause}", line=item.line)
            items.append(item)
    except InputError as error:
        items.append(refusal(error.line, error.cause))
    return items


def _distinct(names: list[str], places: list[str]) -> list[str]:
    labels = [name or place for name, place in zip(names, places, strict=True)]
    totals, seen = Counter(labels), Counter[str]()
    for n, label in enumerate(labels):
        seen[label] += 1
        if totals[label] > 1:
            labels[n] = f"{label} ({seen[label]})"
    return labels


def _foreign_form(text: str) -> Line | None:
    """The name of the form, and the line that shows it."""
    text = re.sub(r"(?m)^[ \t]*(%|//|# ).*", "", text[:10_000])
    if re.search(_OURS, text):
        return None
    lines = list(numbered(text))
    for name, sign in _FOREIGN.items():
        for number, line in lines:
            if re.search(sign, line):
                return Line(number, name)
    if '":' in text:  # JSON has numbers everywhere, and its reader knows its triples.
        return None
    # Below a title and a size, every line with a number in it is a triple.
    counting = (line for line in lines if re.search(r"\d", line.text))
    body = list(dropwhile(lambda line: not _triples(line.text), counting))
    triples = [_triples(line.text) for line in body]
    columns = zip(*chain.from_iterable(triples), strict=True)
    if all(triples) and any("0" not in column for column in columns):
        return Line(body[0].number, "coordinate triples")
    return None


def _triples(line: str) -> list[tuple[str, str, str]]:
    found = re.findall(_TRIPLE, line)
    parted = len(found) == 1 or re.search(r"[(;]|\[\[", line)
    return found if parted and not re.search(r"\d", re.sub(_TRIPLE, "", line)) else []
