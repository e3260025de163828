"""Hexiom by brute force, from the distances between the cells' centres."""

import math
from collections import defaultdict
from itertools import combinations, product


def touching(grid, stagger):
    """For each cell that is no given 7, the others that it touches."""
    centres = {
        (x, y): (x + 0.5 * (y % 2 == (stagger == "even")), y * math.sqrt(0.75))
        for y, row in enumerate(grid)
        for x, cell in enumerate(row)
        if cell != 7
    }
    near = {cell: set() for cell in centres}
    for a, b in combinations(centres, 2):
        if math.dist(centres[a], centres[b]) < 1.01:
            near[a].add(b)
            near[b].add(a)
    return near


def filled(grid, near, tiles):
    """The grid in which exactly these cells hold a tile."""
    return tuple(
        tuple(
            len(near[x, y] & tiles) if (x, y) in tiles else 7 for x in range(len(row))
        )
        for y, row in enumerate(grid)
    )


def counts_of(grid):
    return tuple(sum(row.count(value) for row in grid) for value in range(7))


def solutions_by_counts(grid, stagger):
    """Every way to fill the grid, grouped by its counts."""
    near = touching(grid, stagger)
    locks = {(x, y): grid[y][x] for x, y in near if grid[y][x] is not None}
    free = [cell for cell in near if cell not in locks]
    found = defaultdict(set)
    for chosen in product([False, True], repeat=len(free)):
        tiles = {*locks, *(c for c, taken in zip(free, chosen, strict=True) if taken)}
        if all(len(near[cell] & tiles) == value for cell, value in locks.items()):
            solution = filled(grid, near, tiles)
            found[counts_of(solution)].add(solution)
    return dict(found)


def planted(rng, grid, stagger, density, locked):
    """The counts of a random layout, and the grid with a share of it given."""
    near = touching(grid, stagger)
    solution = filled(grid, near, {cell for cell in near if rng.random() < density})
    givens = [
        [
            value if cell == 7 or rng.random() < locked else None
            for cell, value in zip(*rows, strict=True)
        ]
        for rows in zip(grid, solution, strict=True)
    ]
    return counts_of(solution), givens


def obeys_rules(puzzle, solution):
    near = touching(solution, puzzle.stagger)
    pairs = zip(sum(puzzle.grid, ()), sum(solution, ()), strict=True)
    return (
        all(given in (None, value) for given, value in pairs)
        and filled(solution, near, set(near)) == solution
        and counts_of(solution) == puzzle.counts
    )


def hexagon(edge, stagger="even"):
    """A hexagon of wildcards inside a perimeter of 7s."""
    side = range(2 * edge + 1)
    near = touching([[None for _ in side] for _ in side], stagger)
    cells = {(edge, edge)}
    for _ in range(edge - 1):
        cells = cells.union(*(near[cell] for cell in cells))
    return [[None if (x, y) in cells else 7 for x in side] for y in side]
