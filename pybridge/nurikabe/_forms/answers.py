"""Knows an answer by what it holds, so that it is not taken for another puzzle."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from pybridge.core.entries import Entry, announces_answer
from pybridge.nurikabe._forms.cells import SymbolError, number
from pybridge.nurikabe._puzzle import Puzzle, symbols

Cells = list[list[str]]


def without_answers(found: Iterable[Entry]) -> Iterator[Entry]:
    """All but the boards that answer a puzzle further up."""
    last = None
    earlier: dict[object, Entry] = {}
    for item in found:
        board = item.puzzle
        key = item.line if item.error else (board.width, board.height, board.clues)
        if last is None or not _is_answer(item, earlier.get(key, last)):
            last = earlier[key] = item
            yield item


def holds_its_answer(board: Puzzle) -> bool:
    """Whether the lower or the right half of the board solves the other half."""
    rows = _cells(board) if board.walls and not is_finished(board) else []
    for lines in (rows, list(map(list, zip(*rows, strict=True)))):
        first, second = lines[: len(lines) // 2], lines[(len(lines) + 1) // 2 :]
        unmarked = [["." if cell == "X" else cell for cell in row] for row in second]
        if unmarked == first and "X" in _walls(first, second):
            return True
    return False


def has_touching_clues(board: Puzzle) -> bool:
    places = {(x, y) for x, y, _ in board.clues}
    return any((x + 1, y) in places or (x, y + 1) in places for x, y in places)


def is_finished(board: Puzzle) -> bool:
    cells, walls = board.width * board.height, len(board.walls)
    rooms = sum(clue.size or 1 for clue in board.clues)
    return cells - walls in (rooms, len(board.clues) + len(board.rooms))


def _is_answer(item: Entry, above: Entry) -> bool:
    board, puzzle = item.puzzle, above.puzzle
    in_numbers = not item.error and has_touching_clues(board)
    if not (item.error or in_numbers or board.walls) and board.clues:
        return False
    if above.error:
        return announces_answer(item.label)
    if not puzzle.clues or (puzzle.walls and is_finished(puzzle)):
        return False
    same = not board or (board.width, board.height) == (puzzle.width, puzzle.height)
    if announces_answer(item.label) and (same or in_numbers):
        return True
    if item.error:
        cells = item.error.cells if isinstance(item.error, SymbolError) else []
        return bool(_walls(_cells(puzzle), cells))
    if in_numbers or not board.walls:  # Such as 0 for a room and 1 for a wall.
        walls = _walls(_cells(puzzle), _cells(board))
        return bool(walls) and board.clues != puzzle.clues
    untitled = not (item.label or puzzle.walls or board.rooms)
    solved = board.clues == puzzle.clues and (untitled or is_finished(board))
    return same and (solved or not board.clues)


def _walls(puzzle: Cells, board: Cells) -> set[str]:
    """The symbols of the board that are as many as the puzzle's walls must be."""
    if list(map(len, puzzle)) != list(map(len, board)):
        return set()
    pairs = list(zip(chain(*puzzle), chain(*board), strict=True))
    clues = [(clue, cell) for clue, cell in pairs if number(clue)]
    on_clues = {cell for _, cell in clues}
    if len(on_clues) != 1 and not (clues and all(a == b for a, b in clues)):
        return set()
    walls = len(pairs) - sum(int(clue) for clue, _ in clues)
    counts = Counter(chain(*board))
    return {cell for cell, count in counts.items() if count == walls} - on_clues


def _cells(board: Puzzle) -> Cells:
    return symbols(board, blank=".", wall="X", room=".")
