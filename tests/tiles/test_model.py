"""The Prolog against a separate model: random sentences, shuffles and Solve."""

import random
import re

import pytest
from support import tiles_model as model

from pybridge.tiles import Game

SIDES = {
    "up": "above",
    "down": "below",
    "left": "to the left of",
    "right": "to the right of",
}
ANSWER = re.compile(r"(Tile \d|The hole) is at \d,\d\.")


class MistakeError(Exception):
    """The sentence must be refused."""


def checked(value):
    if value is None or value == -1:
        raise MistakeError
    return value


# Each generator gives some English, and what it means as a function of the board.


def position(rng):
    x, y = rng.choices(range(5), [1, 20, 20, 20, 1], k=2)
    place = 3 * y + x - 4 if {x, y} <= {1, 2, 3} else None
    return f"{x},{y}", lambda board: checked(place)


def reference(rng):
    kind = rng.randrange(4)
    if kind == 0:
        tile = str(rng.randint(1, 9))
        return rng.choice(["", "tile "]) + tile, lambda b: checked(b.find(tile))
    if kind == 1:
        return rng.choice(["the hole", "the empty spot"]), lambda b: b.index("0")
    if kind == 2:
        text, place = position(rng)
        return f"the tile at {rng.choice(['', 'position '])}{text}", place
    direction = rng.choice(list(SIDES))
    text, inner = reference(rng)
    return (
        f"the tile {SIDES[direction]} {text}",
        lambda board: checked(model.beside(inner(board), direction)),
    )


def condition(rng):
    (subject, actual), (text, claimed) = reference(rng), position(rng)
    negated = rng.random() < 0.5
    return (
        f"{subject} is {'not ' * negated}at {text}",
        lambda board: (actual(board) == claimed(board)) != negated,
    )


def move(rng):
    verb, direction = rng.choice(["move", "push"]), rng.choice(list(SIDES))
    text, place = reference(rng)

    def any_way(board):
        boards = {model.pushed(board, place(board), way) for way in SIDES} - {None}
        return checked(boards.pop() if len(boards) == 1 else None)

    def any_tile(board):
        hole = board.index("0")
        tiles = [p for p in range(9) if model.beside(p, direction) == hole]
        return model.swapped(board, hole, checked(tiles[0] if tiles else None))

    def that_way(board):
        return checked(model.pushed(board, place(board), direction))

    return rng.choice(
        [
            (f"{verb} {text}", any_way),
            (f"{verb} {direction}", any_tile),
            (f"{verb} {text} {direction}", that_way),
        ]
    )


def command(rng):
    kind = rng.randrange(6)
    if kind > 1:
        return move(rng)
    (test, holds), (first, do_first) = condition(rng), command(rng)
    if kind == 0:
        second, do_second = command(rng)
        return (
            f"if {test} then {first} else {second}",
            lambda board: (do_first if holds(board) else do_second)(board),
        )

    def loop(board):
        seen = set()
        while board not in seen:
            seen.add(board)
            board = do_first(board)
            if not holds(board):
                return board
        raise MistakeError

    return f"repeat {first} while {test}", loop


def as_typed(rng, text):
    text = rng.choice([str.lower, str.upper, str.title])(text)
    return re.sub(" ", lambda _: rng.choice([" ", "  ", "\n", "\t"]), text)


@pytest.mark.parametrize("seed", range(4))
def test_random_sentences(seed):
    rng = random.Random(seed)
    game, boards = Game(), [model.SOLVED]
    for _ in range(500):
        text, meaning = command(rng)
        if rng.random() < 0.1:
            text, boards = "undo", boards[:-1] or boards
        else:
            try:
                after = meaning(boards[-1])
            except MistakeError:
                after = boards[-1]
            boards += [after] * (after != boards[-1])
        reply = game.say(as_typed(rng, text) + ".")
        assert model.digits(game.board) == boards[-1], text
        assert reply
        assert "expected" not in reply
        assert not ANSWER.search(reply)
    assert len(set(boards)) > 20


def test_random_questions():
    rng = random.Random(1)
    game = Game(seed=1)
    for _ in range(300):
        game.say("Shuffle 5.")
        board = model.digits(game.board)
        text, meaning = reference(rng)
        reply = game.say(f"Where is {text}?")
        try:
            place = meaning(board)
        except MistakeError:
            assert reply.startswith("There is no")
        else:
            name = "The hole" if board[place] == "0" else f"Tile {board[place]}"
            assert reply == f"{name} is at {model.coordinates(place)}."


def test_word_salad_never_raises_or_corrupts(distances):
    rng = random.Random(2)
    vocabulary = (
        "move push the tile at above to left of 1 3 9 , , . ? if then else is not "
        "repeat while hole up down undo where 1,1 \n # ( ) ' \" \\ \0 \ud800 é 😀 ~w"
    )
    words = vocabulary.split(" ")
    game = Game(seed=2)
    for _ in range(500):
        game.say(" ".join(rng.choices(words, k=rng.randint(0, 12))))
        assert model.digits(game.board) in distances


@pytest.mark.parametrize("seed", [0, 1, 2, -1, 2**31 - 2, 10**30])
def test_seeded_shuffles(seed):
    game = Game(seed=seed)
    game.say("Shuffle. Shuffle 1.")
    game.say("Shuffle 200.")
    assert model.digits(game.board) == model.shuffled(seed, 50, 1, 200)


@pytest.mark.parametrize("count", range(6))
def test_a_short_shuffle_makes_exactly_its_moves(count, distances):
    for seed in range(10):
        game = Game(seed=seed)
        game.say(f"Shuffle {count}.")
        assert distances[model.digits(game.board)] == count


@pytest.fixture(scope="module")
def distances():
    return model.distances()


@pytest.mark.parametrize("distance", range(1, 32))
def test_solve_is_shortest_and_hint_is_its_first_move(distance, distances):
    boards = [board for board, steps in distances.items() if steps == distance]
    for board in random.Random(distance).sample(boards, min(4, len(boards))):
        game = Game(board=board)
        hint = game.say("Hint.")
        assert model.digits(game.board) == board
        moves = re.findall(r"Move (\d) (\w+)\.", game.say("Solve."))
        assert model.digits(game.board) == model.SOLVED
        assert hint == "Hint: move {} {}.".format(*moves[0])
        assert len(moves) == distance
        for tile, direction in moves:
            place = board.index(tile)
            assert model.beside(place, direction) == board.index("0")
            board = model.pushed(board, place, direction)
        assert board == model.SOLVED


def test_unreachable_boards(distances):
    rng = random.Random(3)
    boards = {"".join(rng.sample(model.SOLVED, 9)) for _ in range(200)}
    unreachable = boards - distances.keys()
    assert len(unreachable) > 50
    for board in unreachable:
        game = Game(board=board)
        assert game.say("Solve. Hint.").count("unreachable") == 2
        assert model.digits(game.board) == board
