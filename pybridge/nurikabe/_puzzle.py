"""The Nurikabe values: a clue, a puzzle and a solution, and how they are shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pybridge.core import InputError, as_list, checked_integer, shown
from pybridge.nurikabe import _pictures

MAX_SIDE = 100

Cell = tuple[int, int]


class Clue(NamedTuple):
    """The number in column x, row y. A size of None is ``?``: any size."""

    x: int
    y: int
    size: int | None


@dataclass(frozen=True, init=False, repr=False)
class Puzzle:
    """A board with its clues, and the cells already marked as walls or rooms.

    Cells are ``(x, y)`` with 1,1 at the top left. Clues are kept in reading
    order. A clue's cell is always a room, so it is never listed in ``rooms``.
    The name takes no part in equality. ``str()`` gives a grid that ``parse``
    reads back.
    """

    width: int
    height: int
    clues: tuple[Clue, ...]
    walls: frozenset[Cell]
    rooms: frozenset[Cell]
    name: str = field(compare=False)

    def __init__(
        self,
        width: int,
        height: int,
        clues: Iterable[Sequence[int | None]],
        walls: Iterable[Sequence[int]] = (),
        rooms: Iterable[Sequence[int]] = (),
        name: str = "",
    ) -> None:
        size = board_size(width, height)
        numbered: dict[Cell, Clue] = {}
        for item in _items(clues, "clues"):
            add_clue(numbered, item, size)
        wall_cells = checked_cells(walls, "wall", size)
        room_cells = checked_cells(rooms, "room", size).difference(numbered)
        for others, kind in ((numbered, "clue"), (room_cells, "room")):
            if both := wall_cells.intersection(others):
                x, y = min(both, key=reading_order)
                raise InputError(f"{x},{y} is both a wall and a {kind}")
        if not isinstance(name, str):
            raise InputError(f"the name must be text, not {shown(name)}")
        vars(self).update(
            width=size[0],
            height=size[1],
            clues=tuple(sorted(numbered.values(), key=reading_order)),
            walls=wall_cells,
            rooms=room_cells,
            name=name,
        )

    def __repr__(self) -> str:
        parts = [f"{self.width}, {self.height}, {[tuple(c) for c in self.clues]}"]
        for key, cells in (("walls", self.walls), ("rooms", self.rooms)):
            if cells:
                parts.append(f"{key}={sorted(cells, key=reading_order)}")
        if self.name:
            parts.append(f"name={self.name!r}")
        return f"Puzzle({', '.join(parts)})"

    def __str__(self) -> str:
        rows = symbols(self, blank=".", wall="X", room="+")
        widest = max(len(symbol) for row in rows for symbol in row)
        return "\n".join(" ".join(s.rjust(widest) for s in row) for row in rows)

    def __json__(self) -> dict[str, Any]:
        clues = [clue._asdict() for clue in self.clues]
        return {"name": self.name, **vars(self), "clues": clues}

    def _repr_svg_(self) -> str:
        return svg(self)


@dataclass(frozen=True, init=False, repr=False)
class Solution:
    """A finished board: every cell that is not in ``walls`` is a room.

    ``str()`` gives the assignment's text. Building one checks no rule.
    """

    puzzle: Puzzle
    walls: frozenset[Cell]

    def __init__(self, puzzle: Puzzle, walls: Iterable[Sequence[int]]) -> None:
        if not isinstance(puzzle, Puzzle):
            raise InputError(f"expected a Puzzle, not {shown(puzzle)}")
        # The solver gives a frozenset, and checking it would slow every solution.
        if not isinstance(walls, frozenset):
            walls = Puzzle(puzzle.width, puzzle.height, puzzle.clues, walls).walls
        vars(self).update(puzzle=puzzle, walls=walls)

    @property
    def rooms(self) -> frozenset[Cell]:
        """Every cell that is not a wall, the numbered ones included."""
        columns = range(1, self.puzzle.width + 1)
        rows = range(1, self.puzzle.height + 1)
        return frozenset((x, y) for y in rows for x in columns) - self.walls

    def __repr__(self) -> str:
        return f"Solution({self.puzzle!r}, {sorted(self.walls, key=reading_order)})"

    def __str__(self) -> str:
        return "\n".join(map("".join, symbols(self, blank="`", wall="X", room="`")))

    def __json__(self) -> dict[str, Any]:
        return {"rows": str(self).split("\n"), "walls": self.walls}

    def _repr_svg_(self) -> str:
        return svg(self)


def svg(board: Puzzle | Solution, *, highlight: Iterable[Sequence[int]] = ()) -> str:
    """The board as an SVG document, with the `highlight` cells picked out.

    Walls are shaded. On a part-solved board, a dot marks a known room.
    """
    puzzle = as_puzzle(board)
    title = puzzle.name or f"Nurikabe, {puzzle.width}x{puzzle.height}"
    return _pictures.svg(*_to_draw(puzzle, highlight), title)


def terminal(
    board: Puzzle | Solution,
    *,
    colour: bool,
    highlight: Iterable[Sequence[int]] = (),
    numbered: bool = False,
) -> str:
    """The board for a terminal, with the `highlight` cells picked out."""
    rows, lit = _to_draw(board, highlight)
    return _pictures.terminal(rows, lit, colour=colour, numbered=numbered)


def _to_draw(
    board: Puzzle | Solution, highlight: object
) -> tuple[list[list[str]], frozenset[Cell]]:
    room = "·" if isinstance(board, Solution) else "+"
    rows = symbols(board, blank=".", wall=_pictures.WALL, room=room)
    return rows, checked_cells(highlight, "highlighted cell", (len(rows[0]), len(rows)))


def as_puzzle(board: Puzzle | Solution) -> Puzzle:
    """The board as a puzzle: a solution has all its cells marked."""
    if isinstance(board, Puzzle):
        return board
    if not isinstance(board, Solution):
        raise InputError(f"expected a Puzzle or a Solution, not {shown(board)}")
    p = board.puzzle
    return Puzzle(p.width, p.height, p.clues, board.walls, board.rooms, p.name)


def unmarked(puzzle: Puzzle) -> Puzzle:
    """The puzzle with its clues alone."""
    return Puzzle(puzzle.width, puzzle.height, puzzle.clues, name=puzzle.name)


def symbols(
    board: Puzzle | Solution, *, blank: str, wall: str, room: str, unknown: str = "?"
) -> list[list[str]]:
    """The board's rows, with a symbol or a number in every cell."""
    if isinstance(board, Solution):
        puzzle, blank = board.puzzle, room
    else:
        puzzle = board
    rows = [[blank] * puzzle.width for _ in range(puzzle.height)]
    for x, y in puzzle.rooms:
        rows[y - 1][x - 1] = room
    for x, y in board.walls:
        rows[y - 1][x - 1] = wall
    for x, y, size in puzzle.clues:
        rows[y - 1][x - 1] = unknown if size is None else str(size)
    return rows


def reading_order(cell: Cell | Clue) -> Cell:
    """The key that sorts cells row by row."""
    return cell[1], cell[0]


def board_size(width: object, height: object) -> Cell:
    """The width and height as integers, provided that they are within limits."""
    size = checked_integer(width, "the width"), checked_integer(height, "the height")
    if min(size) < 1 or max(size) > MAX_SIDE:
        limit = "least 1x1" if min(size) < 1 else f"most {MAX_SIDE}x{MAX_SIDE}"
        found = "x".join(map(shown, size))
        raise InputError(f"the board is {found}, but a board is at {limit}")
    return size


def add_clue(numbered: dict[Cell, Clue], item: object, board: Cell) -> None:
    """Check one ``(x, y, size)`` against the board and the clues so far."""
    x, y, size = _fields(item, 3, "a clue is (x, y, size)")
    x, y = _cell(x, y, "clue", board)
    if size is not None:
        size = checked_integer(size, f"the clue at {x},{y}")
        if size < 1:
            raise InputError(f"the clue at {x},{y} is {shown(size)}; the least is 1")
    if (x, y) in numbered:
        raise InputError(f"there are two clues at {x},{y}")
    numbered[x, y] = Clue(x, y, size)


def checked_cells(items: object, kind: str, board: Cell) -> frozenset[Cell]:
    """The (x, y) pairs as a set, provided that each is on the board."""
    pairs = (_fields(i, 2, f"a {kind} is (x, y)") for i in _items(items, f"{kind}s"))
    return frozenset(_cell(x, y, kind, board) for x, y in pairs)


def _cell(x: object, y: object, kind: str, board: Cell) -> Cell:
    column = checked_integer(x, f"a {kind}'s x")
    row = checked_integer(y, f"a {kind}'s y")
    width, height = board
    if not (1 <= column <= width and 1 <= row <= height):
        hint = "; coordinates start at 1" if 0 in (column, row) else ""
        raise InputError(
            f"the {kind} at {shown(column)},{shown(row)} is outside "
            f"the {width}x{height} board{hint}"
        )
    return column, row


def _items(value: object, what: str) -> Iterable[object]:
    if isinstance(value, (str, bytes)) or not isinstance(value, Iterable):
        raise InputError(f"the {what} must be a list of tuples, not {shown(value)}")
    return value


def _fields(item: object, count: int, shape: str) -> list[Any]:
    if len(fields := as_list(item, count + 1)) != count:
        raise InputError(f"{shape}, not {shown(item)}")
    return fields
