"""The cases for move_tiles. Our own game says what each sentence should have done."""

import functools
import itertools
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pybridge.grading._conversation import (
    PLACES,
    FaultError,
    Player,
    numbers_in,
    rightly_placed,
)
from pybridge.regression import EXTRA, REQUIRED, Case, Check, Fault, Faults, Runner
from pybridge.tiles import Board, Game

_REPLY_SECONDS = 5.0
_DIRECTIONS = ("up", "down", "left", "right")
_SIDES = ("above", "below", "to the left of", "to the right of")
_MOST_DETOURS = 30
_MOST_SHUFFLES = 200

# A step is a function of this module, and its arguments after the player.
_Step = tuple[Any, ...]


# What our own game does


@functools.lru_cache(maxsize=1 << 14)
def _after(board: Board, sentence: str) -> Board:
    game = Game(board=board, seed=0)
    game.say(sentence)
    return game.board


@functools.lru_cache(maxsize=1 << 14)
def _place(board: Board, tile: str) -> tuple[int, int]:
    """X and Y of the tile that the words name, or 0,0 if they name none."""
    reply = Game(board=board, seed=0).say(f"Where is {tile}?")
    found = re.fullmatch(r"(?:Tile \d|The hole) is at (\d),(\d)\.", reply)
    return (int(found[1]), int(found[2])) if found else (0, 0)


def _resolved(board: Board, words: str) -> str | None:
    """The words with a number for each "the tile ...", unless one names no tile."""
    tiles = {place: n for n, place in _places(board).items()}
    while "the tile" in words:
        outer, *innermost = words.rpartition("the tile")
        if not (n := tiles.get(_place(board, "".join(innermost)))):
            return None
        words = f"{outer}{n}"
    return words


def _places(board: Board) -> dict[int, tuple[int, int]]:
    """Where each tile is, in reading order. The hole is 0."""
    return dict(zip(itertools.chain(*board), PLACES, strict=True))


def _distances(before: Board, after: Board) -> list[int]:
    """How far each of those tiles has gone that have moved."""
    old, new = _places(before), _places(after)
    return [_distance(old[n], new[n]) for n in range(1, 9) if old[n] != new[n]]


def _distance(one: tuple[int, int], other: tuple[int, int]) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _may_lead(before: Board, after: Board, moves: int) -> bool:
    """Whether so many moves may do it. Past two, only the distances are compared."""
    if moves > 2:
        is_near = sum(_distances(before, after)) <= 2 * moves
        return is_near and _is_even(before) == _is_even(after)
    nexts = (_after(before, f"Move {n}.") for n in range(1, 9) if moves)
    return before == after or any(_may_lead(each, after, moves - 1) for each in nexts)


def _is_even(board: Board) -> bool:
    """No move changes whether an even number of pairs of tiles are out of order."""
    pairs = itertools.combinations(filter(None, _places(board)), 2)
    return sum(first > second for first, second in pairs) % 2 == 0


def _across_edges(board: Board, chance: random.Random) -> list[str]:
    """Moves that are impossible, but not if the rows or the columns wrap round."""
    cells = list(_places(board))
    hole = cells.index(0)
    far = {(hole + step) % 9 for step in (1, -1, 3, -3)} | {hole + 2 - 2 * (hole % 3)}
    sentences, beyond = [f"Move {d}." for d in _DIRECTIONS], []
    for index, n in enumerate(cells):
        for d, side in zip(_DIRECTIONS, _SIDES, strict=True):
            if n and _place(board, tile := f"the tile {side} {n}") not in PLACES:
                beyond.append(f"Move {tile}.")
                sentences += [f"Move {n}.", f"Move {n} {d}."] if index in far else []
    sentences += chance.sample(beyond, 3)
    return [each for each in dict.fromkeys(sentences) if _after(board, each) == board]


def _drawn(heading: str, board: Board) -> Fault:
    return Fault(heading, str(board), picture=board._repr_svg_)


# The steps of a dialogue


def _fillings(player: Player, template: str) -> Iterator[dict[str, object]]:
    """Each way to fill in the template, in an order that the seed decides.

    {n} is a tile, {xy} its place and {elsewhere} another; {d} is a direction and
    {back} its opposite; {side}, {side2} and {side3} are "above" and the like.
    """
    choices: list[list[dict[str, Any]]] = [
        [
            {"n": n, "xy": f"{x},{y}", "elsewhere": f"{x % 3 + 1},{y}"}
            for n, (x, y) in _places(player.board).items()
            if n
        ],
        [{"d": d, "back": _DIRECTIONS[i ^ 1]} for i, d in enumerate(_DIRECTIONS)],
        *([{key: side} for side in _SIDES] for key in ("side", "side2", "side3")),
    ]
    used = [each for each in choices if any(f"{{{k}}}" in template for k in each[0])]
    ways = list(itertools.product(*used))
    player.chance.shuffle(ways)
    return ({key: each[key] for each in way for key in each} for way in ways)


def _expect(player: Player, sentence: str) -> None:
    before, after = player.board, _after(player.board, sentence)
    player.say(sentence)
    if player.look() != after:
        heading = "nothing should have moved:" if after == before else "expected:"
        boards = _drawn("before:", before), _drawn(heading, after)
        found = _drawn("found:", player.board)
        raise player.fault("the last sentence left the wrong board:", *boards, found)


def _detour(player: Player) -> None:
    """Send the hole where it has been least, by any sentence the program knows."""
    before, places = player.board, _places(player.board)
    beside = [n for n in places if _distance(places[n], places[0]) == 1]
    n = min(beside, key=lambda n: (player.aims[places[n]], player.chance.random()))
    player.aims[places[n]] += 1
    after = _after(before, f"Move {n}.")
    d = next(d for d in _DIRECTIONS if _after(before, f"Move {d}.") == after)
    for sentence in (f"Move {d}.", f"Move {n}.", f"Move {n} {d}."):
        player.say(sentence)
        if player.look() != before:
            return
    raise player.fault("no sentence moved a tile:", _drawn("the board stayed:", before))


def _obey(player: Player, template: str, moves: int = 1, tile: str = "") -> None:
    """Say a sentence that moves so many tiles, and see that it does.

    `tile` is the part of it that refers to one. Where the hole leaves no such
    sentence, it is moved first.
    """
    for _ in range(_MOST_DETOURS):
        board = player.board
        for words in _fillings(player, template):
            sentence, named = template.format_map(words), tile.format_map(words)
            if (number := _resolved(board, named)) is not None:
                after = _after(board, sentence.replace(named, number))
                if len(_distances(board, after)) == moves:
                    _expect(player, sentence)
                    return
        _detour(player)


def _ask_where(player: Player, *templates: str) -> None:
    """Ask for a few tiles of each template, and first for those that tell X from Y."""
    board, named = player.board, []
    for template in templates:
        tiles = map(template.format_map, _fillings(player, template))
        some = itertools.islice((t for t in tiles if _resolved(board, t)), 8)
        named += sorted(some, key=lambda tile: len({*_place(board, tile)}) == 1)[:4]
    replies = [player.say(f"Where is {tile} ?") for tile in named]
    right = rightly_placed(replies, [_place(board, tile) for tile in named])
    if not all(right):
        wrong = named[right.index(False)]
        reply = player.say(f"Where is {wrong} ?")
        drawn = _drawn("the board was:", board)
        if len(numbers_in(reply)) < 2 and len(set(replies)) > 1 and not any(right):
            raise player.unclear(drawn)
        x, y = _place(board, wrong)
        raise player.fault(f"the last reply should have given {x},{y}:", drawn)


def _ask_too(player: Player, *templates: str) -> None:
    """A faulty "Where is" costs its own case, and not those of the references."""
    try:
        _ask_where(player, "{n}")
    except FaultError:
        return
    _ask_where(player, "{n}", *templates)


def _status(player: Player, sentence: str) -> None:
    numbers = numbers_in(player.say(sentence))
    printed = "".join(str(number) for number in numbers if 1 <= number <= 8)
    if "".join(str(tile) for tile in _places(player.board) if tile) not in printed:
        board = _drawn("the board was:", player.board)
        raise player.fault("the tiles were not printed in their order:", board)


def _edges(player: Player) -> None:
    """With the hole at each place on the rim, nothing crosses an edge."""
    rim = set(PLACES) - {(2, 2)}
    for _ in range(_MOST_DETOURS):
        if (hole := _places(player.board)[0]) in rim:
            rim.remove(hole)
            for sentence in _across_edges(player.board, player.chance):
                _expect(player, sentence)
        if rim:
            _detour(player)


def _shuffle(player: Player, sentence: str, moves: int) -> None:
    """No shuffle goes further than so many moves can, and some shuffle goes far.

    A move may push two tiles, or be lost at an edge, or undo the last.
    """
    most_moved = 0
    for attempt in range(_MOST_SHUFFLES):
        before = player.board
        player.say(sentence)
        after = player.look()
        if not _may_lead(before, after, moves):
            boards = _drawn("before:", before), _drawn("found:", after)
            raise player.fault("that many moves cannot lead to this board:", *boards)
        most_moved = max(most_moved, len(_distances(before, after)))
        if attempt > 10 and most_moved >= min(moves, 3 if moves < 20 else 6):
            return
    raise player.fault("the tiles were not shuffled by that many moves:")


# The dialogues


def _moves(count: int, *templates: str) -> list[_Step]:
    return [(_obey, template, count) for template in templates]


def _references(*tiles: str) -> list[_Step]:
    ways = itertools.product(tiles, ["", " {d}"])
    return [*((_obey, f"Move {t}{d}.", 1, t) for t, d in ways), (_ask_too, *tiles)]


_REQUIRED: dict[str, list[_Step]] = {
    "which-tile": [],  # Every dialogue starts with it.
    "where-is": [(_ask_where, "{n}", "tile {n}")],
    "move-direction": _moves(1, *(f"Move {d}." for d in _DIRECTIONS)),
    "move-tile-direction": _moves(1, *(f"Move {{n}} {d}." for d in _DIRECTIONS)),
    "move-tile": _moves(1, "Move {n}.", "Move tile {n}.") * 2,
    "push": _moves(1, "Push {d}.", "Push {n}.", "Push tile {n} {d}."),
    "slide-two-tiles-direction": _moves(
        2, *(f"Move tile {{n}} {d}." for d in _DIRECTIONS)
    ),
    "slide-two-tiles": _moves(2, "Move {n}.") * 3,
    "impossible-moves": _moves(0, "Move {n}.", "Move {n} {d}.", "Move {n} {d}.") * 3
    + _moves(1, "Move {n} {d}."),
    "the-edges": [(_edges,)],
    "shuffle": [(_shuffle, "Shuffle.", 50)],
    "shuffle-number": [(_shuffle, f"Shuffle {n}.", n) for n in (1, 2, 3, 4, 25)],
    "print-status": [
        (_status, "Print Status."),
        (_detour,),
        (_status, "Print Status."),
    ],
    "the-tile-at": _references("the tile at {xy}", "the tile at position {xy}"),
    **{
        "the-tile-" + side.replace(" ", "-"): _references(
            f"the tile {side} {{n}}", f"the tile {side} tile {{n}}"
        )
        for side in _SIDES
    },
    "the-hole": [
        (_obey, "Move the tile {side} the hole."),
        (_obey, "Move the tile {side} the empty spot."),
        (_ask_too, "the hole", "the empty spot"),
    ],
    "nested-references": _references("the tile {side} the tile {side2} {n}"),
    "deep-references": _references(
        "the tile {side} the tile {side2} the tile at {xy}",
        "the tile {side} the tile {side2} the hole",
        "the tile {side} the tile {side2} the tile {side3} {n}",
        "the tile {side} " + "the tile {side2} the tile {side3} " * 3 + "tile {n}",
    ),
}
# A loop's condition holds at first, so it may be tested before or after the move.
_EXTRA: dict[str, list[_Step]] = {
    "if-then-else": 2
    * _moves(
        1,
        "If {n} is at {xy} then move {d} else move {back}.",
        "If tile {n} is at {elsewhere} then move {d} else move {back}.",
    ),
    "repeat-while": 2
    * [
        (_obey, "Repeat move {d} while {n} is at {xy}.", 2),
        (_obey, "Repeat move {d} while tile {n} is at {xy}.", 1),
    ],
}


@dataclass(frozen=True)
class DialogueCheck(Check):
    """The steps of one dialogue."""

    steps: Sequence[_Step]
    seed: str

    def on_program(self, runner: Runner, timeout: float) -> Faults:
        """Hold the dialogue, in either spelling. `timeout` is for each reply."""
        first: Faults = []
        for steps in dict.fromkeys([(*self.steps,), (*map(_respelt, self.steps),)]):
            try:
                player = Player(runner, timeout, self.seed)
                for step, *arguments in steps:
                    step(player, *arguments)
                return []
            except FaultError as error:
                first = first or list(error.args)
        return first


def _respelt(step: _Step) -> _Step:
    """A grammar that minds letter case may want it otherwise within a sentence."""
    return tuple(
        part.replace(" move", " Move").replace("Status", "status")
        if isinstance(part, str)
        else part
        for part in step
    )


def tiles_cases(seed: int) -> list[Case]:
    """A case for each kind of sentence. The first only learns the board."""
    return [
        Case(
            name,
            "tiles",
            DialogueCheck(steps, f"{seed} {name}"),
            frozenset([EXTRA if name in _EXTRA else REQUIRED]),
            _REPLY_SECONDS,
        )
        for name, steps in (_REQUIRED | _EXTRA).items()
    ]
