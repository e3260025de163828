"""Names the forms that no puzzle reads, so that a refusal gives the true cause."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice

from pybridge.core._entries import MOST_BROKEN, Found, Line, numbered
from pybridge.core._errors import InputError

_SIGNS = {
    "XML, such as LEGUP's": r"^\s*(?:<[?!]|<\w[^<>]*>\s*(?:<|$)|<\w+ \w+=)",
    "Penpa+": r"https?://\S{0,200}?(?:penpa|[#?]m=(?:edit|solve)&p=)|^square,\d+,\d+,",
    "Prolog facts": r"^\s*[a-z]\w*\((?: ?\w+ ?[,.)].*[\d_)]|[\[(].*\)\.)",
}
# A text with one of our terms, or a row with a blank in it, is ours but broken.
_OURS = r"(?m)\bsolver? ?\(|^[\d ?Xx#+]*(?:[-_]|\.(?!0))[-._\d \t,;|Xx#?+]*$"
_GAP = r"(?:\.0)?(?![,;\t]{2})(?: ?-> ?|[^-._`?/\d]{1,12})"
_TRIPLE = rf"(?<!\d)(\d+){_GAP}(\d+){_GAP}(\d+)(?:\.0)?"


def unless_foreign(found: Iterable[Found], text: str, wanted: str) -> Iterator[Found]:
    """What was found in the text, or if no puzzle was, the one refusal that fits."""
    rest, head = iter(found), []
    try:
        for item in islice(rest, MOST_BROKEN):
            head.append(item)
            if not item.broken:
                return chain(head, rest)
    except InputError as error:
        head.append(Found(error.line or 1, "", error))
    form = _foreign_form(re.sub(r"(?m)^[ \t]*(%|//|# ).*", "", text[:10_000]))
    if form and not (len(head) == 1 and form.text in head[0].result.cause):
        cause = f"this looks like {form.text}, which we do not read; expected {wanted}"
        return iter([Found(form.number, "", InputError(cause))])
    return chain(head, rest)


def _foreign_form(text: str) -> Line | None:
    """The name of the form, and the line that shows it."""
    if re.search(_OURS, text):
        return None
    lines = list(numbered(text))
    for name, sign in _SIGNS.items():
        for number, line in lines:
            if re.search(sign, line):
                return Line(number, name)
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
