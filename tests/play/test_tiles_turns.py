"""A game that its player keeps as JSON."""

import json

import pytest

from pybridge import InputError
from pybridge.play._tiles import say
from pybridge.tiles import Game

STATE = {"start": "123456780", "board": "123456708", "history": [], "random": 5}


def test_it_plays_as_a_game_does():
    game, state = Game(seed=3, board="123 4_6 758"), {"seed": 3, "board": "123406758"}
    for said in [
        "5",
        "8",
        "shuffle 9",
        "jump",
        *["shuffle"] * 6,
        "undo. " * 7,
        "reset",
    ]:
        answer = json.loads(json.dumps(say(state, said)))
        assert "\n".join(answer["replies"]) == game.say(said)
        assert tuple(map(tuple, answer["board"])) == game.board
        assert answer["solved"] == game.solved == (said == "8" or said == "undo. " * 7)
        state = answer["state"]


def test_the_state_stays_small():
    state = say(None, "8. " * 1010)["state"]
    assert len(state["history"]) == 1000
    assert say(state, "undo")["replies"] == ["Undid the last change."]


@pytest.mark.parametrize(
    "state",
    [
        "123456780",
        [],
        {"seed": 1.5},
        {"board": "123456788"},
        {"start": "123456780"},
        *({**STATE, "random": bad} for bad in (0, 2**31 - 1, True, "5", None)),
        *({**STATE, "board": bad} for bad in ("12345678", "halt", None, {}, [[[]]])),
        *({**STATE, "history": bad} for bad in ("1", [5], ["123456780"] * 1001)),
    ],
)
def test_a_bad_state_is_refused(state):
    with pytest.raises(InputError):
        say(state, "Shuffle.")


@pytest.mark.parametrize("said", [5, True, None, ["5"]])
def test_only_text_can_be_said(said):
    with pytest.raises(InputError, match="must be text"):
        say(STATE, said)
