"""Writes a Nurikabe board in any of the forms that can be read."""

from pybridge.nurikabe._puzzle import Puzzle, Solution, as_puzzle
from pybridge.nurikabe._reading import require_form

FORMS_WITHOUT_MARKS = ("prolog", "url")


def to_text(board: Puzzle | Solution, *, form: str = "grid") -> str:
    """The board as text that `parse` reads back, without a final newline.

    `form` is "grid", "compact", "csv", "lists", "json", "prolog", "url" or
    "pzprv3". A Prolog term or a URL holds the clues alone; the other forms
    also hold the walls and rooms.
    """
    from pybridge.nurikabe._forms import grid, lists, prolog, puzzlink, records

    require_form(form)
    puzzle = as_puzzle(board)
    writers = {
        "lists": lists.write,
        "json": records.write,
        "prolog": prolog.write,
        "url": puzzlink.write_url,
        "pzprv3": puzzlink.write_file,
    }
    return writers[form](puzzle) if form in writers else grid.write(puzzle, form)
