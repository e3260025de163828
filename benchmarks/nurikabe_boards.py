"""Nurikabe boards of our own making, most built round a planted solution."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

Cell = tuple[int, int]
RING = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
FRAME = (0, 0)


@dataclass(frozen=True)
class Board:
    """A puzzle and, if known, one solution's walls. A size of None is `?`."""

    name: str
    width: int
    height: int
    clues: dict[Cell, int | None]
    walls: frozenset[Cell] | None = None

    def term(self) -> str:
        """The width, height and clues as Prolog arguments."""
        clues = ",".join(
            f"type({x},{y},{size or '?'})" for (x, y), size in self.clues.items()
        )
        return f"{self.width},{self.height},[{clues}]"

    def turned(self, turn: int) -> Board:
        """The board in one of its eight orientations, from 0."""

        def moved(cell: Cell) -> Cell:
            x = self.width + 1 - cell[0] if turn & 1 else cell[0]
            y = self.height + 1 - cell[1] if turn & 2 else cell[1]
            return (y, x) if turn & 4 else (x, y)

        size = (self.height, self.width) if turn & 4 else (self.width, self.height)
        clues = {moved(cell): clue for cell, clue in self.clues.items()}
        walls = self.walls and frozenset(map(moved, self.walls))
        return Board(f"{self.name}/{turn}", *size, clues, walls)


def cells(width: int, height: int) -> list[Cell]:
    return list(product(range(1, width + 1), range(1, height + 1)))


def beside(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x + dx, y + dy) for dx, dy in RING[::2]]


def regions(members: Iterable[Cell]) -> Iterator[list[Cell]]:
    """The connected groups of `members`, in a repeatable order."""
    unseen = set(members)
    for start in sorted(unseen):
        if start in unseen:
            unseen.remove(start)
            region = [start]
            for cell in region:
                found = [near for near in beside(cell) if near in unseen]
                unseen.difference_update(found)
                region += found
            yield region


def draft(
    name: str,
    width: int,
    height: int,
    walls: frozenset[Cell],
    rng: random.Random,
    *,
    hidden: float = 0,
) -> Board:
    """Put a clue anywhere in each island. A share `hidden` of them are `?`."""
    clues = {
        rng.choice(island): None if rng.random() < hidden else len(island)
        for island in regions(set(cells(width, height)) - walls)
    }
    return Board(name, width, height, clues, walls)


def spaced(width: int, height: int, rng: random.Random) -> Iterator[Cell]:
    """Random cells, each at least three steps from those before."""
    taken: list[Cell] = []
    for x, y in rng.sample(cells(width, height), width * height):
        if all(abs(x - a) + abs(y - b) >= 3 for a, b in taken):
            taken.append((x, y))
            yield x, y


def sparse(width: int, height: int, rng: random.Random) -> Board:
    """A setter's draft: clues of 4 to 6 until they fill half the board."""
    clues: dict[Cell, int | None] = {}
    rooms = 0
    for cell in spaced(width, height, rng):
        clues[cell] = size = rng.randint(4, 6)
        rooms += size
        if 2 * rooms >= width * height:
            return Board(f"{width}x{height}", width, height, clues)
    return sparse(width, height, rng)


def one_big(width: int, height: int, rng: random.Random) -> Board:
    """Three islands of 5 to 7, and one that brings the rooms to 70%."""
    sizes = [rng.randint(5, 7) for _ in range(3)]
    sizes.append(round(0.7 * width * height) - sum(sizes))
    clues = dict(zip(spaced(width, height, rng), sizes, strict=False))
    return Board(f"{width}x{height}", width, height, {**clues})


class Quarry:
    """A board of solid wall, from which rooms are dug without splitting it."""

    def __init__(self, width: int, height: int) -> None:
        self.walls = set(cells(width, height))
        self.island: dict[Cell, list[Cell]] = {}
        # Union-find over rooms linked by sides or corners, and the frame.
        self.link: dict[Cell, Cell] = {FRAME: FRAME}

    def chain(self, cell: Cell) -> Cell:
        if cell not in self.link:
            cell = FRAME
        while self.link[cell] != cell:
            self.link[cell] = cell = self.link[self.link[cell]]
        return cell

    def can_dig(self, cell: Cell) -> bool:
        """Whether `cell` is a wall that the others do not hang on."""
        ring = [(cell[0] + dx, cell[1] + dy) for dx, dy in RING]
        arcs = [
            self.chain(after[0])
            for side in range(0, 8, 2)
            if ring[side] in self.walls
            and (
                after := [
                    near
                    for near in (ring[side + 1], ring[(side + 2) % 8])
                    if near not in self.walls
                ]
            )
        ]
        return cell in self.walls and len(arcs) == len(set(arcs))

    def dig(self, cell: Cell) -> None:
        self.walls.remove(cell)
        self.link[cell] = cell
        for dx, dy in RING:
            if (near := (cell[0] + dx, cell[1] + dy)) not in self.walls:
                self.link[self.chain(near)] = self.chain(cell)

    def pools_at(self, cell: Cell) -> list[list[Cell]]:
        x, y = cell
        blocks = (
            [(x, y), (x + dx, y), (x, y + dy), (x + dx, y + dy)]
            for dx, dy in product((-1, 1), repeat=2)
        )
        return [block for block in blocks if self.walls.issuperset(block)]

    def dig_island(self, start: Cell, size: int, rng: random.Random) -> None:
        """Dig up to `size` rooms from `start`, each of which drains a pool."""
        island: set[Cell] = set()
        frontier = [start]
        while frontier and len(island) < size:
            cell = frontier.pop()
            apart = all(
                near in island or near not in self.link for near in beside(cell)
            )
            if apart and self.pools_at(cell) and self.can_dig(cell):
                self.dig(cell)
                island.add(cell)
                frontier += rng.sample(beside(cell), 4)


def planted_walls(
    side: int, rng: random.Random, sizes: Sequence[int], *, giant: int = 0
) -> frozenset[Cell]:
    """The walls of a random solution whose islands aim for one of `sizes`.

    The first island aims for `giant` rooms.
    """
    while True:
        quarry = Quarry(side, side)
        quarry.dig_island((side // 2, side // 2), giant, rng)
        order = cells(side, side)
        for cell in order:
            for pool in quarry.pools_at(cell):
                for start in rng.sample(pool, 4):
                    quarry.dig_island(start, rng.choice(sizes), rng)
        # A pool that no new island fits into is drained into an old one.
        for cell in rng.sample(order, len(order)):
            if quarry.pools_at(cell) and quarry.can_dig(cell):
                quarry.dig(cell)
        if not any(quarry.pools_at(cell) for cell in order):
            return frozenset(quarry.walls)


def scattered_walls(side: int, rng: random.Random) -> frozenset[Cell]:
    """Small fenced islands and the walls that link them, in one vast island."""
    board = set(cells(side, side))
    walls: set[Cell] = set()
    for _ in range(side * side // 40):
        x, y = rng.randint(3, side - 4), rng.randint(3, side - 3)
        island = {(x + step, y) for step in range(rng.randint(1, 3))}
        new = {(a + dx, b + dy) for a, b in island for dx, dy in RING} - island
        if walls:
            start, end = min(
                product(sorted(new), sorted(walls)),
                key=lambda pair: (
                    abs(pair[0][0] - pair[1][0]) + abs(pair[0][1] - pair[1][1])
                ),
            )
            new |= {(a, start[1]) for a in span(start[0], end[0])}
            new |= {(end[0], b) for b in span(start[1], end[1])}
        both = walls | new
        pool = any({(a + 1, b), (a, b + 1), (a + 1, b + 1)} <= both for a, b in both)
        if not pool and both <= board and both.isdisjoint(island):
            walls = both
    return frozenset(walls)


def span(one: int, other: int) -> range:
    return range(min(one, other), max(one, other) + 1)


def planted(
    sizes: Sequence[int], *, giant: float = 0, hidden: float = 0
) -> Callable[[int, random.Random], Board]:
    def make(side: int, rng: random.Random) -> Board:
        walls = planted_walls(side, rng, sizes, giant=int(giant * side**2))
        return draft("planted", side, side, walls, rng, hidden=hidden)

    return make


def scattered(side: int, rng: random.Random) -> Board:
    return draft("scattered", side, side, scattered_walls(side, rng), rng)


def lattice(side: int, rng: random.Random) -> Board:
    """As many walls as can be: three quarters, round islands of one cell."""
    walls = frozenset((x, y) for x, y in cells(side, side) if x % 2 or y % 2)
    return draft("lattice", side, side, walls, rng)


def corner(side: int, rng: random.Random) -> Board:
    """The assignment's test 7 at any size: three walls and one vast island."""
    return draft("corner", side, side, frozenset({(2, 1), (1, 2), (2, 2)}), rng)


KINDS = {
    "lattice": lattice,
    "corner": corner,
    "small": planted(range(1, 5)),
    "unknown": planted(range(1, 5), hidden=0.2),
    "mixed": planted([1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 9]),
    "winding": planted(range(1, 5), giant=1 / 6),
    "scattered": scattered,
}
