"""Someone else's output, cut down to fit in a report."""

_MOST_LINES = 12
_MOST_COLUMNS = 120


def excerpt(text: str) -> str:
    """The top left corner of a text."""
    lines = text.strip("\n").split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES:
        lines[-1] = "..."
    return "\n".join(
        line if len(line) <= _MOST_COLUMNS else f"{line[:_MOST_COLUMNS]}..."
        for line in lines
    )
