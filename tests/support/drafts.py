"""Small random Nurikabe boards, with all their solutions by brute force."""

import functools
import random
from collections import Counter

from pybridge.nurikabe import Puzzle


def cells(width, height):
    return [(x, y) for y in range(1, height + 1) for x in range(1, width + 1)]


def groups(members):
    left, found = set(members), []
    while left:
        group = [min(left)]
        left.remove(group[0])
        for x, y in group:
            touching = left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            left -= touching
            group += sorted(touching)
        found.append(group)
    return found


@functools.cache
def shadings(width, height):
    """Every connected set of walls without a pool, and the islands it leaves."""
    board, partial = cells(width, height), [frozenset()]
    for x, y in board:
        corner = {(x - 1, y), (x, y - 1), (x - 1, y - 1)}
        partial += [walls | {(x, y)} for walls in partial if not corner <= walls]
    whole = (walls for walls in partial if len(groups(walls)) <= 1)
    return [(walls, groups(set(board) - walls)) for walls in whole]


def all_solutions(puzzle):
    """The walls of each solution of the clues. Marks are ignored."""
    sizes = {(x, y): size for x, y, size in puzzle.clues}

    def right(island):
        clues = Counter(sizes[cell] for cell in island if cell in sizes)
        return clues in ({len(island): 1}, {None: 1})

    return [
        walls
        for walls, islands in shadings(puzzle.width, puzzle.height)
        if len(islands) == len(sizes)
        and walls.isdisjoint(sizes)
        and all(map(right, islands))
    ]


def draft(seed, sizes=((4, 4), (5, 3), (3, 4), (6, 2), (1, 5))):
    """Clues read off a solution, sometimes hidden or spoilt, and a few marks."""
    rng = random.Random(seed)
    width, height = rng.choice(sizes)
    walls, islands = rng.choice(shadings(width, height))
    clues = {
        rng.choice(island): rng.choices([len(island), None, 3], [16, 2, 1])[0]
        for island in islands
    }
    share = rng.choice([0, 0, 0.3])
    marked = [
        c for c in cells(width, height) if c not in clues and rng.random() < share
    ]
    shaded = [cell for cell in marked if (cell in walls) == (rng.random() < 0.9)]
    numbered = [(*cell, size) for cell, size in clues.items()]
    return Puzzle(width, height, numbered, shaded, set(marked) - set(shaded))
