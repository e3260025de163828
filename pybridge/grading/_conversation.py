"""Talks to a student's move_tiles, and makes sense of its replies.

The assignment fixes the sentences, but neither the replies nor the starting board.
So the board is learnt by asking for each tile, and only a reply's numbers are read.
"""

import itertools
import random
import re
from collections import Counter
from collections.abc import Sequence

from pybridge.engine import Term
from pybridge.regression import Fault, ProgramError, Runner, excerpt
from pybridge.tiles import Board

PLACES = [(x, y) for y in (1, 2, 3) for x in (1, 2, 3)]

# Whether to type capitals, and a gap before "?". The assignment's way comes first.
_STYLES = list(itertools.product((True, False), repeat=2))


class FaultError(Exception):
    """Ends a dialogue. Its arguments are the faults."""


class Player:
    """One dialogue with a program, and the `board` that it is known to have.

    Each reply may take `seconds`. `aims` counts where the hole has been sent.
    """

    def __init__(self, runner: Runner, seconds: float, seed: str) -> None:
        self.chance = random.Random(seed)
        self.aims: Counter[tuple[int, int]] = Counter()
        self._runner, self._seconds = runner, seconds
        errors = []
        for self._style in runner.learnt.get("styles", _STYLES):
            runner.end_case()
            self._start("new")
            try:
                self.board = self._first_board()
            except (FaultError, ProgramError) as error:
                errors.append(error)
            else:
                runner.learnt["styles"] = [self._style]
                return
        raise errors[0]

    def say(self, sentence: str) -> str:
        """The reply, which is also kept for the feedback."""
        reply = self._exchange(sentence)
        self._said.append(self._shown(sentence, reply))
        return reply

    def look(self) -> Board:
        """Learn the board anew. Its replies were understood before."""
        if not (board := self._asked_board()):
            raise self.fault("the board no longer has each tile once:")
        self.board = board
        return board

    def fault(self, heading: str, *others: Fault) -> FaultError:
        """A fault, shown with the last things said."""
        return FaultError(Fault(heading, "\n".join(self._said[-4:])), *others)

    def unclear(self, *others: Fault) -> FaultError:
        """A reply that may be right, but has no numbers that we can read."""
        heading = "a reply could not be understood, so the teacher will look at it:"
        said = "\n".join(self._said[-4:])
        return FaultError(Fault(heading, said, failure="unclear"), *others)

    def _start(self, stream: str) -> None:
        goal = Term("conversation", "move_tiles", stream)
        self._runner.begin("program", goal, self._seconds)
        self._runner.advance()

    def _first_board(self) -> Board:
        self._said: list[str] = []
        # Twice, so that a prompt that counts cannot pass for the tiles 1 to 8.
        for _ in range(2):
            self._one_at_a_time = not self._runner.waiting
            self._exchange("Which tile is at 1,1 ?")
        if not (board := self._asked_board()):
            raise self.unclear()
        return board

    def _asked_board(self) -> Board | None:
        questions = [f"Which tile is at {x},{y} ?" for x, y in PLACES]
        replies = list(map(self._exchange, questions))
        if not (board := _board_of(list(map(numbers_in, replies)))):
            self._said.append("\n".join(map(self._shown, questions, replies)))
        return board

    def _exchange(self, sentence: str) -> str:
        if self._one_at_a_time and not self._runner.waiting:
            self._start("same")
        if not self._runner.waiting:
            raise self.fault("move_tiles ended instead of reading the next sentence")
        typed = self._typed(sentence)
        try:
            return self._runner.advance(typed + "\n", self._seconds).output
        except ProgramError as error:
            raise type(error)(f'after "{typed}", {error}') from None

    def _typed(self, sentence: str) -> str:
        capitals, gap = self._style
        sentence = sentence if gap else sentence.replace(" ?", "?")
        return sentence if capitals else sentence.lower()

    def _shown(self, sentence: str, reply: str) -> str:
        without_prompt = re.sub(r".*\?\?\s*\Z", "", excerpt(reply))
        return f"> {self._typed(sentence)}\n{without_prompt}".rstrip()


def numbers_in(reply: str) -> list[int]:
    """Its numbers, less those of colours and of variables."""
    plain = re.sub(r"\x1b\[[\d;]*[A-Za-z]|_G?\d{3,}", "", reply)
    return [int(digits) for digits in re.findall(r"(?<!\d)\d{1,9}(?!\d)", plain)[:99]]


def rightly_placed(replies: list[str], places: Sequence[tuple[int, ...]]) -> list[bool]:
    """Which replies give their place, read in the one way that suits the most."""
    if _says_y_first(replies[0]):
        places = [place[::-1] for place in places]
    numbers = list(map(numbers_in, replies))

    def right(first: int, second: int) -> list[bool]:
        found = ((_at(each, first), _at(each, second)) for each in numbers)
        return [pair == place for pair, place in zip(found, places, strict=True)]

    # The tile's own number may stand between the two.
    pairs = [(at, at + gap) for at in _offsets(numbers) for gap in (1, 2)]
    tries = (right(*pair) for pair in pairs if (pair[0] < 0) == (pair[1] < 0))
    return max(tries, key=sum, default=[False])


def _says_y_first(reply: str) -> bool:
    """Whether the reply names the row, or Y, before the column."""
    words = re.findall(r"[a-z]+", re.sub(r"\d ?x ?\d", "", reply.lower()))
    for down, across in (("row", "col"), ("row", "column"), ("y", "x")):
        if down in words and across in words:
            return words.index(down) < words.index(across)
    return False


def _board_of(replies: list[list[int]]) -> Board | None:
    """The board, if eight replies have the tiles 1 to 8 in one and the same place.

    The ninth must be unlike them: a number that is no tile, or fewer numbers.
    """
    for offset in _offsets(replies):
        found = [_at(numbers, offset) or 0 for numbers in replies]
        for hole in range(9):
            tiles = [*found[:hole], 0, *found[hole + 1 :]]
            if sorted(tiles) == list(range(9)):
                is_alone = list(map(len, replies)).count(len(replies[hole])) == 1
                if is_alone or found[hole] not in range(1, 9):
                    return Board(tiles)
    return None


def _offsets(replies: Sequence[list[int]]) -> list[int]:
    """The places where a reply may have its answer, from its start or its end."""
    most = max(map(len, replies))
    return [*range(most), *range(-1, -most - 1, -1)]


def _at(numbers: list[int], offset: int) -> int | None:
    return numbers[offset] if -len(numbers) <= offset < len(numbers) else None
