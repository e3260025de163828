"""The 3x3 sliding-tile puzzle, played in English.

>>> game = Game()
>>> game.say("Move 7. Where is the hole?")
'Moved tiles 7 and 8 right.\\nThe hole is at 1,3.'
"""

from pybridge.core import publish
from pybridge.tiles._board import Board, digits as digits
from pybridge.tiles._game import (
    Game,
    State as State,
    Turn as Turn,
    new_state as new_state,
    play as play,
    turns as turns,
)
from pybridge.tiles._pictures import terminal as terminal

# The names imported `as` themselves are only for our other packages.
__all__ = ["Board", "Game"]
publish(__name__, map(globals().get, __all__))
