"""The page loses no work, and opens any puzzle on any tab."""

import json
import random
from itertools import product
from pathlib import Path

from playwright.sync_api import expect
from support.browser import browser as browser, page as page
from support.pages import cells
from support.user import DESKTOP, PHONE, User

SMALL = "solve(4,4,[type(1,1,2),type(3,1,2),type(1,4,2),type(4,4,1)])"
CORNERS = "solve(10,10,[type(1,1,2),type(10,1,3),type(10,10,4)])"
LEVEL = "2\n 1 .\n. +2 .\n . 1"
TABS = "Nurikabe", "Set Nurikabe", "Hexiom", "Sliding tiles"
SEED = 2
UNDOABLE = "Undo brings back"


def test_what_replaces_work_says_so_and_undo_brings_it_back(user):
    def replaces(action):
        before = user.work()
        action()
        user.sees(UNDOABLE)
        assert user.work() != before
        user.press("Undo")
        assert user.work() == before

    def play_on_from_the_start():
        user.press("Explain")
        user.press("Play on from here")

    user.click(user.cell(1, 1))
    replaces(lambda: user.press("Clear marks", times=2))
    replaces(play_on_from_the_start)
    user.tab("Set Nurikabe")
    user.keys("3")
    replaces(lambda: user.press("Clear", times=2))
    user.press("Play it", times=2)
    user.sees(UNDOABLE)
    user.tab("Set Nurikabe")
    user.keys("ArrowDown ArrowDown 4")
    draft = user.work()
    user.tab("Nurikabe")
    user.press("Edit clues")
    user.sees("in place of your draft")
    user.keys("Control+z")
    assert user.work() == draft
    user.tab("Sliding tiles")
    user.press("Shuffle")
    user.sees(UNDOABLE)
    user.keys("ArrowUp ArrowDown")
    user.wait()
    replaces(lambda: user.paste("1 2 3\n4 _ 6\n7 5 8"))
    user.sees("Shuffle.")
    game = user.work()
    user.paste("123406758")
    user.click(user.field("A sentence"))
    user.keys("u n d o Enter")
    user.wait()
    assert user.work() == game


def test_typing_costs_no_clue(page, server):
    user = User(page, server.address)
    user.tab("Set Nurikabe")
    user.paste(CORNERS)
    clues = cells(user.page, ".clue")
    user.click(user.field("Width"))
    user.keys("End Backspace Backspace 1 2")
    assert (user.work()[1:3], cells(user.page, ".clue")) == (["12", "10"], clues)
    user.keys("Tab 7 7 7 Tab")
    user.sees("from 1 to 100")
    assert (user.work()[1:3], cells(user.page, ".clue")) == (["12", "10"], clues)
    user.press("Undo")
    assert (user.work()[1:3], cells(user.page, ".clue")) == (["10", "10"], clues)
    user.click(user.field("Title"))
    user.keys("a Backspace Control+y")
    assert user.work()[:3] == ["", "12", "10"]
    user.field("Title").blur()

    user.paste(SMALL)
    user.page.clock.set_fixed_time(0)  # However slow the machine, digits go together.
    user.click(user.cell(2, 2))
    user.keys("5 2")
    user.sees("52 was not entered: a clue on this board is from 1 to 16")
    user.press("0")
    user.sees("0 was not entered")
    assert user.cell(2, 2).inner_text() == "5"


def test_a_new_puzzle_arrives_whatever_is_done_meanwhile(page, server):
    user = User(page, server.address, PHONE)
    held = []
    user.page.route("**/api/nurikabe/new", lambda route: held.append(route))
    user.press("New puzzle…")
    user.keys("Control+a 4 Tab 4")
    user.press("Make it", times=2)
    assert cells(user.page, ".wall") == set()
    user.click(user.cell(1, 1))
    user.sees("Making a puzzle…")
    user.tab("Sliding tiles")
    held.pop().continue_()
    user.wait()
    user.tab("Nurikabe")
    user.sees(UNDOABLE)
    assert len(cells(user.page, "")) == 16
    user.press("Undo")
    assert cells(user.page, ".wall") == {(1, 1)}


def test_the_same_command_again_only_offers_its_puzzle(page, server):
    def restart(*arguments):
        server.stop()
        server.start(*arguments)

    restart(SMALL)
    user = User(page, server.address)
    first = user.work()
    user.paste(CORNERS)
    user.click(user.cell(2, 2))
    newer = user.work()
    restart(SMALL)
    user.reload()
    assert user.work() == newer
    user.press("Open the command's puzzle")
    assert user.work() == first
    restart()


def test_each_tab_opens_each_puzzle_and_names_its_fault(user):
    texts = {"Sliding tiles": "123406758", "Hexiom": LEVEL, "Nurikabe": SMALL}
    user.tab("Set Nurikabe")
    for title, text in texts.items():
        user.press("Open…")
        user.page.keyboard.insert_text("1 2 3\n4 5 6\n7 7 0")
        user.keys("Tab Tab Enter")
        user.sees("Tile 7 is on the board more than once", "dialog")
        user.page.fill("textarea", text)
        user.press("Open", times=2)
        user.sees(title, "[aria-current]")
    assert cells(user.page, ".wall") == set()


def test_a_title_goes_out_and_comes_back(page, server):
    user = User(page, server.address)
    user.tab("Set Nurikabe")
    user.paste(SMALL)
    user.click(user.field("Title"))
    user.page.keyboard.type("Week 3, 'hard'")
    titled = user.work()
    for form in ("prolog", "grid"):
        user.press("Export…")
        user.page.select_option("select", form)
        expect(user.page.locator("textarea")).to_contain_text("Week 3")
        text = user.page.input_value("textarea")
        user.keys("Escape")
        user.press("Clear")
        user.paste(text)
        assert user.work() == titled


def test_work_that_the_first_release_saved_opens_whole(page, server):
    saved = (Path(__file__).parent / "saved-by-76ff946.json").read_text("utf-8")
    page.goto(f"{server.address}api/alive")
    page.evaluate("(saved) => Object.assign(localStorage, saved)", json.loads(saved))
    user = User(page, server.address)

    looks = {
        "Sliding tiles": lambda: " ".join(user.work()[at][-3:] for at in (2, 5, 8)),
        "Hexiom": lambda: cells(page, ".value-1"),
        "Set Nurikabe": lambda: (*user.work(), page.get_by_label("Draft").is_checked()),
        "Nurikabe": lambda: (page.inner_text("h2"), cells(page, ".wall")),
    }
    user.sees("The hole is at 2,1.")
    user.sees("Moved tile 8 right.")
    seen = {}
    for tab, look in looks.items():
        user.tab(tab)
        user.keys("Control+y")  # The Nurikabe was saved with a step undone.
        seen[tab] = [look()]
        while user.button("Undo").is_enabled():
            user.keys("Control+z")
            seen[tab].append(look())
    places, ones, drafts, games = seen.values()
    assert places == ["2,2 2,3 3,3", "2,1 2,3 3,3", "2,1 2,2 3,3", "2,1 2,2 2,3"]
    assert ones == [{(2, 3), (3, 4)}, {(2, 2), (3, 4)}]
    assert drafts[0] == ("Week 3", "5", "7", "1,1: clue 12", "4,4: clue ?", True)
    assert (len(drafts), drafts[-1]) == (5, ("", "7", "7", True))
    assert games[0] == ("Café", {(2, 1), (2, 2), (4, 1)})
    assert (len(games), games[-2]) == (8, ("A first puzzle", {(1, 1)}))

    user.reload()
    for tab, look in looks.items():
        user.tab(tab)
        for earlier in seen[tab][-2::-1]:
            user.keys("Control+y")
            assert look() == earlier


def test_a_long_history_of_a_large_board_outlasts_a_reload(page, server):
    page.goto(f"{server.address}api/alive")
    lost = page.evaluate(
        """async () => {
          const { Work } = await import("/play/page/work.js");
          const states = [{ marks: ".".repeat(10000) }];
          const work = new Work("large", states[0], () => {});
          for (let at = 0; at < 300; at++) {
            states.push({ marks: [...work.now.marks].with(31 * at, "X").join("") });
            work.set(states.at(-1));
          }
          const again = new Work("large", null, () => {});
          return states.reverse().filter(({ marks }) => {
            const shown = again.now.marks;
            again.undo();
            return shown !== marks;
          }).length;
        }"""
    )
    assert lost == 0


def moves(user, chance):
    """What can be done on each tab. None of it makes more than one step of Undo."""

    def anywhere(selector="[data-cell]"):
        found = user.page.locator(selector)
        return user.point(found.nth(chance.randrange(found.count())))

    def click():
        user.click(anywhere())

    def drag():
        user.drag(anywhere(), anywhere())

    def key(names):
        return lambda: user.keys(chance.choice(names.split(",")))

    def press(*names):
        return lambda: user.press(chance.choice(names), times=chance.choice([1, 2]))

    def paste(*texts):
        return lambda: user.paste(chance.choice(texts))

    def fill(label, keys):
        user.click(user.field(label))
        user.keys(f"End {keys}")
        user.field(label).blur()

    def hint():
        user.press("Hint")
        user.wait()
        if user.button("Apply").is_visible():
            user.press("Apply", times=2)

    return {
        "Nurikabe": [
            *(click, drag, hint, key("x,r,Delete,Shift+ArrowDown")),
            *(press("Clear marks"), paste(SMALL, "3 . .\n. . .\n. X 1")),
        ],
        "Set Nurikabe": [
            lambda: (click(), user.keys(chance.choice(["?", "Delete"]))),
            key("ArrowRight 9,ArrowDown Backspace"),
            lambda: fill("Width", f"Backspace Backspace {chance.choice('357')}"),
            lambda: fill("Title", chance.choice(["a b", "Backspace", "c Backspace"])),
            *(press("Clear"), paste(SMALL, "3 . .\n. . .\n. . 1")),
        ],
        "Hexiom": [
            *(drag, hint, press("Shuffle", "Solve")),
            paste(LEVEL, "solver(0,2,1,0,0,0,0, 3,1, [[_,_,_]])"),
        ],
        "Sliding tiles": [
            lambda: user.click(anywhere(".slider > *")),
            key("ArrowUp,ArrowDown,ArrowLeft,ArrowRight"),
            press("Shuffle", "Solve", "Reset", "Hint"),
            lambda: user.paste("".join(chance.sample("012345678", 9))),
        ],
    }


def test_undo_leads_back_through_every_earlier_state(page, server):
    user, chance = User(page, server.address), random.Random(SEED)
    actions, past, future = moves(user, chance), {}, {}
    for screen, tab in product((DESKTOP, PHONE), TABS):
        page.set_viewport_size(screen)
        user.tab(tab)
        page.wait_for_selector(".stage :is([data-cell], button)")
        states, undone = past.setdefault(tab, [user.work()]), future.setdefault(tab, [])
        for _ in range(8):
            assert user.work() == states[-1]
            luck = chance.random()
            if luck < 0.08:
                user.reload()
            elif luck < 0.3:
                key, source, sink = chance.choice(
                    [
                        ("z", states, undone),
                        ("z", states, undone),
                        ("y", undone, states),
                    ]
                )
                user.keys(f"Control+{key}")
                if len(source) > (source is states):
                    sink.append(source.pop())
            else:
                chance.choice(actions[tab])()
                user.wait()
                if (state := user.work()) != states[-1]:
                    states.append(state)
                    undone.clear()
    user.reload()
    for tab, states in past.items():
        user.tab(tab)
        while future[tab]:
            user.keys("Control+y")
            states.append(future[tab].pop())
        assert len(states) > 1
        for state in reversed(states):
            assert user.work() == state
            user.keys("Control+z")
        assert user.work() == states[0]
