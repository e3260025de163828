"""The 3x3 sliding-tile puzzle, played in English.

>>> game = Game()
>>> game.say("Move 7. Where is the hole?")
'Moved tiles 7 and 8 right.\\nThe hole is at 1,3.'
"""

from pybridge.tiles._board import Board
from pybridge.tiles._game import Game

__all__ = ["Board", "Game"]
