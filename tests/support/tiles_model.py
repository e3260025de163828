"""A plain model of the sliding tiles that shares nothing with the Prolog.

A board is a string of nine digits, 0 for the hole, and a place is an index.
"""

from collections import deque

SOLVED = "123456780"
STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def coordinates(place):
    return f"{place % 3 + 1},{place // 3 + 1}"


def beside(place, direction):
    """The next place in a direction, or None at the edge."""
    dx, dy = STEPS[direction]
    x, y = place % 3 + dx, place // 3 + dy
    return 3 * y + x if 0 <= x < 3 and 0 <= y < 3 else None


def swapped(board, one, other):
    cells = list(board)
    cells[one], cells[other] = cells[other], cells[one]
    return "".join(cells)


def pushed(board, place, direction):
    """The board once whatever is at a place has gone one step, or None."""
    if board[place] == "0":
        target = beside(place, direction)
        return None if target is None else swapped(board, place, target)
    line = [place]
    while line[-1] is not None and board[line[-1]] != "0":
        line.append(beside(line[-1], direction))
    if line[-1] is None:
        return None
    while len(line) > 1:
        board = swapped(board, line.pop(), line[-1])
    return board


def distances():
    """The fewest moves that solve each solvable board, by breadth-first search."""
    found = {SOLVED: 0}
    queue = deque(found)
    while queue:
        board = queue.popleft()
        for direction in STEPS:
            after = pushed(board, board.index("0"), direction)
            if after and after not in found:
                found[after] = found[board] + 1
                queue.append(after)
    return found


def shuffled(seed, *counts):
    """The board after shuffles of these lengths, as docs/tiles.md defines them."""
    modulus = 2**31 - 1
    state = 1 + (seed + 1) * 1_327_217_885 % (modulus - 1)
    board = SOLVED
    for count in counts:
        previous = None
        while count:
            state = state * 48_271 % modulus
            hole = board.index("0")
            target = beside(hole, list(STEPS)[state * 4 // modulus])
            if target not in (None, previous):
                board, previous, count = swapped(board, hole, target), hole, count - 1
    return board


def digits(rows):
    return "".join(str(tile) for row in rows for tile in row)
