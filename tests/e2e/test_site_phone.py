"""The site on a phone and a projector: what must keep still, be legible, and be on the screen."""

import pytest
from selenium.webdriver import Keys

from browser import set_screen
from stored import Stored
from support import games, referee, wait_until
from tabs import browser, tab

__all__ = ["browser", "tab"]  # fixtures, which only pytest uses

pytestmark = pytest.mark.slow

PHONE, PROJECTOR = (390, 700), (1280, 720)
COMMENT = "Every one of these words should be on the screen. " * 4

# Its state gets longer with each move, and it has no picture.
GROWING = '''"""Growing"""
def start_state(options): return {"words": "", "to_move": 1}
def legal_moves(state): return [] if len(state["words"]) >= 120 else ["more"]
def as_json(state): return state
def winner(state): return None if legal_moves(state) else 1
def next_state(state, move):
    return {"words": state["words"] + "some more ", "to_move": 3 - state["to_move"]}
'''

# Clicks a button again and again. Returns each layout of the controls that was seen, and how often
# some text did not fit its box.
STEP_THROUGH = """
const [button, clicks, controls, boxes] = arguments;
const all = (selector) => [...document.querySelectorAll(selector)];
const layouts = new Set();
let cuts = 0;
for (let click = 0; click <= clicks; click++) {
    layouts.add(JSON.stringify(all(controls).map((e) => e.getBoundingClientRect())));
    cuts += all(boxes).filter((e) =>
        e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1).length;
    if (click < clicks) document.querySelector(button).click();
}
return [[...layouts], cuts];
"""


def report(folder, work, *flags):
    referee("report", folder, "--out", work / "site", *flags)
    return (work / "site" / "index.html").as_uri()


def played(work, game, *flags):
    """The report of a tournament of two, and its first game."""
    referee("run", game, "@depth2", "@random", "--time", "60s", "--seed", 1, "--out", work / "out",
            *flags)
    return report(work / "out", work, "--no-analysis"), games(work / "out")[0]


def assert_keeps_still(tab, button, clicks, controls):
    layouts, cuts = tab.browser.execute_script(
        STEP_THROUGH, button, clicks, controls, ".move, .board, .steps, .bar-reason")
    assert len(layouts) == 1 and layouts != ["[]"]
    assert cuts == 0


def box(tab, selector):
    return tab.script(f"document.querySelector({selector!r}).getBoundingClientRect()")


def is_on_screen(tab, selector):
    found = box(tab, selector)
    return found["height"] > 0 and found["top"] >= 0 and found["bottom"] <= PHONE[1]


def shown_texts(tab, selector):
    return tab.script(f"[...document.querySelectorAll({selector!r})].map((e) => e.innerText)")


@pytest.fixture(scope="module")
def croquet(tmp_path_factory):
    """A final to 200, and a game of it with a pass."""
    work = tmp_path_factory.mktemp("croquet")
    url, _ = played(work, "croquet", "--set", "goal=200", "--format", "knockout")
    return url, next(game for game in games(work / "out") if 0 in game["moves"])


@pytest.fixture(scope="module")
def link4(tmp_path_factory):
    """A long game with one long comment, and a crash, of an entry against an opponent."""
    work = tmp_path_factory.mktemp("link4")
    broken = "an_entry_with_a_long_name_that_cannot_start"
    folder = Stored(work / "out", ["entry", broken, "opponent"],
                    entries={"opponent": {"opponent": True}})
    drawn = folder.play("entry", "opponent", 0, notes=[None, {"comment": COMMENT}] + [None] * 34)
    crash = folder.forfeit("opponent", "entry", 2, "crash", evidence="Traceback\n" * 30)
    folder.forfeit(broken, "opponent", 1, "no_start")
    folder.forfeit("opponent", broken, 2, "no_start")
    return report(folder, work, "--show-evidence", "--no-analysis"), drawn, crash


@pytest.fixture(scope="module")
def growing(tmp_path_factory):
    work = tmp_path_factory.mktemp("growing")
    (work / "growing.py").write_text(GROWING)
    (work / "openings").write_text("more\n")
    return played(work, work / "growing.py", "--games", 2, "--openings", work / "openings")


@pytest.mark.parametrize("screen", [PHONE, PROJECTOR])
@pytest.mark.parametrize("name", ["croquet", "link4", "growing"])
def test_the_viewer_keeps_still_and_cuts_no_text(tab, request, name, screen):
    url, game, *_ = request.getfixturevalue(name)
    plies = len(game["moves"])
    set_screen(tab.browser, *screen)
    tab.open(f"{url}#/game/{game['id']}")
    tab.sees(".stack", "Not analysed")
    tab.click("[title='First move']")  # which scrolls a phone to the board
    assert_keeps_still(tab, "[title='Step forward']", plies, ".controls, .controls > *, .moves")
    assert tab.texts(".counter") == [f"{plies} / {plies}"]


def test_the_viewer_makes_room_again_when_the_screen_turns(tab, link4):
    tab.open(f"{link4[0]}#/game/{link4[1]['id']}/2")
    set_screen(tab.browser, *PHONE)
    wait_until(lambda: tab.script("innerWidth") == PHONE[0])
    tab.browser.execute_async_script("requestAnimationFrame(arguments[0])")
    assert_keeps_still(tab, "[title='Step forward']", 2, ".controls > *")


@pytest.mark.parametrize("screen", [PHONE, PROJECTOR])
def test_the_projector_keeps_still(tab, croquet, screen):
    set_screen(tab.browser, *screen)
    tab.open(f"{croquet[0]}#/projector")
    on_every_screen = [box(tab, f"[name={name}]") for name in ("back", "next", "menu")]
    tab.press(Keys.SPACE, Keys.SPACE)
    tab.sees(".commentary", "The start")
    assert_keeps_still(tab, "[name=pause]", 2, "footer button")
    assert_keeps_still(tab, "[name=down]", 200, "footer button, .pair-games button, .lawn")
    tab.sees(".commentary", "wins the game")
    assert [box(tab, f"[name={name}]") for name in ("back", "next", "menu")] == on_every_screen


@pytest.mark.parametrize("screen", [PHONE, PROJECTOR])
def test_the_longest_lawn_is_legible_and_its_controls_are_in_reach(tab, croquet, screen):
    set_screen(tab.browser, *screen)
    tab.open(f"{croquet[0]}#/game/{croquet[1]['id']}")
    sizes = tab.script("[...document.querySelectorAll('.lawn text')].map((text) =>"
                       "parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)")
    assert min(sizes) >= 11
    assert box(tab, ".controls")["bottom"] <= screen[1]


def test_a_fault_is_explained_on_the_first_screen(tab, link4):
    set_screen(tab.browser, *PHONE)
    tab.open(f"{link4[0]}#/game/{link4[2]['id']}/end")
    assert is_on_screen(tab, ".problem")


def test_a_step_uncovers_the_board_and_leaves_the_controls_in_place(tab, link4):
    set_screen(tab.browser, *PHONE)
    tab.open(f"{link4[0]}#/game/{link4[2]['id']}/end")
    controls = box(tab, ".controls")
    assert box(tab, ".board")["bottom"] > controls["top"] + 1
    tab.click("[aria-label='Step back']")
    assert box(tab, ".controls")["top"] == pytest.approx(controls["top"], abs=1)
    assert 0 <= box(tab, ".board")["top"] < box(tab, ".board")["bottom"] <= controls["top"] + 1


def test_tapping_a_move_shows_the_board(tab, link4):
    set_screen(tab.browser, *PHONE)
    tab.open(f"{link4[0]}#/game/{link4[1]['id']}")
    tab.sees(".stack", "Not analysed")
    assert box(tab, ".moves [data-ply='1']")["top"] == box(tab, ".moves [data-ply='4']")["top"]
    tab.click(".moves [data-ply='30']")
    assert len(tab.texts(".board .piece")) == 30
    assert is_on_screen(tab, ".board") and is_on_screen(tab, ".move p")


def test_the_standings_show_who_is_broken_and_keep_opponents_apart(tab, link4):
    set_screen(tab.browser, *PHONE)
    tab.open(link4[0])
    assert is_on_screen(tab, ".tag.bad")
    assert box(tab, ".tag.bad")["right"] <= box(tab, "tbody .who")["right"]
    assert len(tab.texts(".standings")) == 2 and tab.texts(".opponents .name") == ["opponent"]
    tab.sees(".heading", "2 entries against 1 opponent")


def test_the_games_of_a_pair_differ(tab, link4):
    set_screen(tab.browser, *PHONE)
    tab.open(f"{link4[0]}#/pair/entry/opponent")
    assert sorted(" ".join(text.split()) for text in shown_texts(tab, "tbody .who")) == [
        "opponent first · round 1 · 36 plies", "opponent second · round 1 · Crashed"]
