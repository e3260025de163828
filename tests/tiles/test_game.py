"""tiles.Game and tiles.Board."""

import copy
import itertools
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from pybridge import InputError, TimeLimitError
from pybridge.tiles import Board, Game, _game

ROWS = ((1, 2, 3), (4, 0, 6), (7, 5, 8))


def test_say_gives_the_reply_and_moves_the_board():
    game = Game()
    assert game.say("Move 7 right. Where is 7?") == (
        "Moved tiles 7 and 8 right.\nTile 7 is at 2,3."
    )
    assert game.board == ((1, 2, 3), (4, 5, 6), (0, 7, 8))
    assert game.say("Print status.") == str(game.board)
    assert game.say(" # nothing\n...") == ""


def test_a_sentence_that_does_not_parse_spoils_only_itself():
    assert Game().say("Move 7 sideways. Where is 7? Where").splitlines() == [
        'I do not understand "sideways" after "7": expected "up", "down", "left", '
        '"right" or the end of the sentence.',
        "Tile 7 is at 1,3.",
        'The sentence ends too soon after "Where": expected "is".',
    ]


def test_odd_words_are_quoted_safely():
    assert "the character U+001B" in Game().say("Move \x1b[A.")
    assert '"südwärts"' in Game().say("Move südwärts.")
    assert len(Game().say(f"Move {'9' * 5000}. Print {'z' * 5000}.")) < 200


def test_help_names_every_first_word():
    first_words = Game().say("Jump.").split("expected")[1].split('"')[1::2]
    assert len(first_words) == 14
    assert [
        word for word in first_words if word not in Game().say("Help").lower()
    ] == []


def test_quit_ends_the_text_but_not_the_game():
    game = Game()
    assert game.say("Repeat quit while 1 is at 1,1. Move 7.") == "Goodbye."
    assert game.say("Move 8.") == "Moved tile 8 right."


def test_a_loop_answers_its_questions():
    assert Game().say("Repeat where is 5 while 5 is at 1,1.") == (
        "Tile 5 is at 2,2.\nThe loop ended after 1 turn."
    )


def test_a_random_loop_may_revisit_a_board():
    game = Game(seed=1)
    assert "ended after" in game.say("Repeat shuffle 1 while 1 is not at 3,3.")
    assert game.board[2][2] == 1


def test_a_loop_that_stops_shuffling_is_caught_at_once():
    reply = Game(seed=1).say(
        "Repeat if 8 is at 2,3 then shuffle 1 else shuffle 0 "
        "while the tile at 1,1 is at 1,1."
    )
    assert "would never end" in reply


def test_an_endless_random_loop_stops_at_the_limit():
    game = Game(seed=1)
    # An even number of moves never takes the hole from a corner to a side.
    assert "limit of 1,000,000" in game.say("Repeat shuffle while hole is not at 2,1.")
    assert game.board == Board()


def test_the_limit_is_for_each_sentence():
    assert Game().say("Hint. " * 300).count("already solved") == 300


def test_a_game_knows_when_it_is_solved():
    game = Game(board=ROWS)
    assert not game.solved
    assert game.say("5\n8") == "Moved tile 5 up.\nMoved tile 8 left."
    assert game.solved


def test_reset_goes_to_the_given_board():
    game = Game(board=ROWS)
    game.say("Solve. Reset.")
    assert game.board == ROWS


def test_undo_goes_all_the_way_back():
    game = Game(seed=3)
    boards = []
    for _ in range(150):
        boards.append(game.board)
        game.say("Shuffle 3.")
    game.say("Undo. " * 100)
    assert game.board == boards[50]
    for board in reversed(boards[:50]):
        game.say("Undo.")
        assert game.board == board
    assert game.say("Undo.") == "There is nothing to undo."


def test_undo_in_a_loop_may_revisit_a_board():
    game = Game()
    game.say("Move 6. " + "Move 5. " * 100)
    assert game.say("Repeat undo while 6 is not at 3,2.") == (
        "The loop ended after 101 turns."
    )


def test_a_long_game_sends_no_more_than_a_short_one(monkeypatch):
    game, sizes, stream = Game(), [], _game.stream

    def measured(*arguments, **options):
        sizes.append(len(repr(arguments)))
        return stream(*arguments, **options)

    game.say("Move 8. " * 10)
    monkeypatch.setattr(_game, "stream", measured)
    for text in ("Undo.", "Move 8. " * 1000, "Undo."):
        game.say(text)
    assert len(sizes) == 3
    assert sizes[2] == sizes[0]


def test_a_time_limit_leaves_the_game_as_it_was():
    game = Game()
    with pytest.raises(TimeLimitError) as caught:
        game.say("Move 7. " + "Shuffle 1000000. " * 100, timeout=0.1)
    assert caught.value.solutions == []
    assert game.say("Undo.") == "There is nothing to undo."
    assert game.board == Board()


def test_games_in_threads_are_independent():
    def played(seed):
        game = Game(seed=seed)
        return [game.say("Shuffle 9. Where is 1?") for _ in range(20)]

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(played, [1, 2, 1])) == [played(1), played(2), played(1)]


@pytest.mark.parametrize("clone", [copy.copy, lambda g: pickle.loads(pickle.dumps(g))])
def test_a_copy_goes_on_by_itself(clone):
    game = Game()
    game.say("Shuffle.")
    twin = clone(game)
    text = "Shuffle. Print status. Undo. Undo. Print status."
    assert game.say(text) == twin.say(text)


def test_unseeded_games_differ_and_leave_the_callers_generator_alone():
    before = random.getstate()
    assert len({Game().say("Shuffle. Print status.") for _ in range(5)}) > 1
    assert random.getstate() == before


@pytest.mark.parametrize(
    "given",
    [
        ROWS,
        [[1, 2, 3], [4, None, 6], [7, 5, 8]],
        [1, 2, 3, 4, "hole", 6, 7, 5, 8],
        ["123", "4_6", "758"],
        "123406758",
        "1;2;3\n4;;6\n7;5;8\n",
        '"1","2","3"\n"4","","6"\n"7","5","8"',
        "1 2 3 / 4 hole 6 / 7 5 8",
        "\ufeff1,2,3\r\n4,.,6\r\n7,5,8\r\n",
        "[[1,2,3],[4,hole,6],[7,5,8]]",
        str(Board(ROWS)),
        "Board of 12/3\n\n# from Ann\n1 2 3\n4 hole 6\n7 5 8\n% 2 moves",
        "sep=,\n,1.0,2.0,3.0,\n,4.0,,6.0,\n,7.0,5.0,8.0,\n,,,,\n",
    ],
)
def test_ways_to_write_a_board(given):
    assert Board(given) == ROWS


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (5, "three rows of three"),
        ("", "three rows of three"),
        ("12345678", "three rows of three"),
        (set(range(9)), "three rows of three"),
        (itertools.count(), "three rows of three"),
        ([[1, 2], [3, 4, 5, 6], [7, 8, 0]], "row 1 of the board has 2 tiles"),
        ("123456789", "'9' is not a tile"),
        ([1.0, 2, 3, 4, 5, 6, 7, 8, 0], "1.0 is not a tile"),
        ("1 2 3\n4 gap 6\n7 5 8", "'gap' is not a tile"),
        ("1 gap 3\n4 2 6\n7 5 8", "'gap' is not a tile"),
        ("113456780", "tile 1 is on the board more than once"),
        ("023456780", "the hole is on the board more than once"),
    ],
)
def test_bad_boards(given, cause):
    with pytest.raises(InputError, match=cause):
        Game(board=given)


def test_other_bad_arguments():
    with pytest.raises(InputError, match="seed must be an integer"):
        Game(seed="one")
    with pytest.raises(InputError, match="expected text"):
        Game().say(b"Move 7.")


def test_a_board_is_a_value():
    board = Board(ROWS)
    assert {pickle.loads(pickle.dumps(board)), eval(repr(board))} == {board}
    with pytest.raises(AttributeError):
        board.rows = ()


def test_the_picture_has_each_tile_in_its_place():
    game = Game(board=ROWS)
    assert game._repr_svg_() == game.board._repr_svg_()
    labels = ElementTree.fromstring(game._repr_svg_()).findall("{*}text")
    places = {t.text: (float(t.get("y")), float(t.get("x"))) for t in labels}
    assert "".join(sorted(places, key=places.get)) == "12346758"
    assert places["2"][1] == places["5"][1]
