"""The Play page in a browser. Every test ends with a clean console."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from browser import set_screen
from play_support import folder_with_sleeper, remembers, waiting_for_sleepers
from site_support import Served
from support import wait_until
from tabs import browser, tab

__all__ = ["browser", "tab"]  # fixtures, which only pytest uses

pytestmark = pytest.mark.slow

PHONE = (390, 664)  # what a phone's browser leaves of its screen
CONTROLS = ".move-buttons, .chooser, .actions button, #opponent"

# The first player must pass in a hoop, and loses.
CROQUET_LINE = "6821220623"
SCRIPTED = f"""import json, sys
for message in map(json.loads, sys.stdin):
    move = int("{CROQUET_LINE}"[len(message.get("history", [])) % {len(CROQUET_LINE)}])
    print(json.dumps({{"ready": True}} if message["type"] == "start" else {{"move": move}}),
          flush=True)
"""

COUNTS_TURNS = """import json, sys
turns = 0
for message in map(json.loads, sys.stdin):
    if message["type"] == "turn":
        turns += 1
        assert turns == (message["ply"] + 1) // 2
    print(json.dumps({"move": turns} if turns else {"ready": True}), flush=True)
"""


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    work = tmp_path_factory.mktemp("play")
    with Served(work / "out", remembers(work), remembers(work, "halts", crashes_at_turn=2),
                "--games", 2, "--time", "1m", "--show-evidence") as server:
        server.wait_for_games(2)
        yield server


@pytest.fixture
def url(running, tab):
    """Of the Play page, in a tab that has no saved game."""
    tab.open(running.url)
    tab.script("sessionStorage.clear()")
    return f"{running.url}#/play"


def wait_for_pieces(tab, count):
    wait_until(lambda: tab.texts(".playable") and len(tab.texts(".board .piece")) == count)


def play(tab, column, pieces):
    tab.click(f".move-buttons [name=move-{column}][aria-disabled=false]")
    wait_for_pieces(tab, pieces)


def boxes(tab, selector):
    return tab.script(f"[...document.querySelectorAll('{selector}')]"
                      ".map((part) => part.getBoundingClientRect().toJSON())")


def is_in_sight(tab, selector):
    """All of it is on the screen, and inside any box that scrolls."""
    [box] = boxes(tab, selector)
    [frame] = boxes(tab, ".remark" if ".remark" in selector else ".playing")
    return box["height"] > 0 and max(frame["top"], 0) - 1 <= box["top"] and \
        box["bottom"] <= min(frame["bottom"], tab.script("innerHeight")) + 1


def edit_saved_games(tab, pattern, replacement):
    tab.browser.execute_script("""
        for (const [key, saved] of Object.entries(sessionStorage)) {
            sessionStorage.setItem(key, saved.replace(RegExp(arguments[0]), arguments[1]));
        }""", pattern, replacement)
    tab.browser.refresh()


def opponent(tab):
    return tab.texts("#opponent :checked")[0]


def choose(tab, name):
    Select(tab.browser.find_element(By.ID, "opponent")).select_by_visible_text(name)


def test_a_person_plays_link4_with_a_hint_and_an_undo(tab, url):
    tab.open(f"{url}/remembers")
    tab.sees("[role=status]", "Your move")
    tab.press("9")
    tab.sees(".remark", "no column 9")
    tab.click("[data-move='2']")
    wait_for_pieces(tab, 2)
    tab.press("H")
    tab.sees(".remark", "Hint: try column")
    tab.press("u")
    wait_for_pieces(tab, 0)
    play(tab, 2, 2)
    tab.sees(".remark", "It was started again: you took a move back.")
    tab.open(f"{url}/nobody")
    tab.sees("main", "no entry of that name")


def test_reload_and_back_keep_the_game_the_opponent_and_its_process(tab, url):
    tab.open(url)
    choose(tab, "remembers")
    tab.click(".choices label:last-child")
    wait_for_pieces(tab, 1)
    process = tab.texts(".remark blockquote")
    tab.browser.refresh()
    wait_for_pieces(tab, 1)
    play(tab, 1, 3)
    for elsewhere in ("#/", "#/play/halts"):
        tab.script(f"location.hash = '{elsewhere}'")
        wait_until(lambda: tab.texts("h1") and not tab.texts(".remark blockquote"))
        tab.browser.back()
        wait_for_pieces(tab, 3)
    play(tab, 2, 5)
    assert (opponent(tab), tab.texts(".remark blockquote")) == ("remembers", process)
    choose(tab, "halts")
    wait_for_pieces(tab, 0)
    choose(tab, "remembers")
    wait_for_pieces(tab, 5)


def test_a_game_that_the_server_has_lost_goes_on_and_says_so(tab, url):
    tab.open(f"{url}/remembers")
    play(tab, 1, 2)
    edit_saved_games(tab, "[0-9a-f]{32}", "unknown")
    play(tab, 2, 4)
    tab.sees(".remark", "It was started again: the server had lost this game")


@pytest.mark.parametrize("target", ["[name=move-3]", "[data-move='3']"])
def test_a_double_click_is_one_move_even_if_the_engine_answers_between(tab, url, target):
    tab.open(f"{url}/remembers")
    wait_for_pieces(tab, 0)
    [box] = boxes(tab, target.replace("'", '"'))
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            tab.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {
                "type": kind, "button": "left", "clickCount": count,
                "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2})
        wait_for_pieces(tab, 2)
    tab.press("u")
    wait_for_pieces(tab, 0)


def test_keys_in_the_opponent_menu_go_to_the_game(tab, url):
    tab.open(f"{url}/remembers")
    play(tab, 3, 2)
    tab.script("document.getElementById('opponent').focus()")
    tab.press("h")
    tab.sees(".remark", "Hint: try column")
    wait_for_pieces(tab, 2)
    tab.press("@", "4")
    wait_for_pieces(tab, 4)
    assert opponent(tab) == "remembers"


def test_the_menu_follows_the_class_and_says_why_an_entry_cannot_play(tab, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "mended.py").write_text("def (\n")
    with Served(tmp_path / "out", "@random", "--class", tmp_path / "class", "--games", 2,
                "--time", "1m") as server:
        server.wait_for_games(2)
        tab.open(f"{server.url}#/play/mended")
        tab.sees(".remark", "It does not build or start. Choose another opponent.")
        assert tab.texts("#opponent :disabled") == ["mended (does not build or start)"]
        assert not tab.texts(".playable")
        for name in ("mended", "joins"):
            remembers(tmp_path / "class", name)
        server.wait_for_games(6)
        tab.sees("#opponent option", "joins")
        play(tab, 1, 2)
        assert (opponent(tab), tab.texts("#opponent :disabled")) == ("mended", [])
        tab.browser.get("about:blank")


def test_undos_in_the_queue_leave_nothing_behind(tab, tmp_path):
    with Served(folder_with_sleeper(tmp_path / "out")) as server:
        tab.open(f"{server.url}#/play")
        with waiting_for_sleepers(server):
            for column in range(1, 7):
                tab.click(f".playable [data-move='{column}']")
                tab.sees(".playing h2", "You are number 1 in the queue")
                tab.press("u")
            wait_for_pieces(tab, 0)
            tab.press("1")
            tab.sees(".playing h2", "You are number 1 in the queue")
        wait_for_pieces(tab, 2)
        tab.browser.get("about:blank")


@pytest.mark.parametrize("screen", [PHONE, (1280, 720), (844, 390)])
def test_link4s_buttons_are_beneath_their_columns(tab, url, screen):
    tab.open(url)
    wait_for_pieces(tab, 0)
    set_screen(tab.browser, *screen)

    def middles(selector):
        return [box["x"] + box["width"] / 2 for box in boxes(tab, selector)]

    wait_until(lambda: middles(".move-buttons button") ==
               pytest.approx(middles("[data-move]"), abs=1), 20)


def test_on_a_phone_all_that_is_said_is_in_sight_with_the_board(tab, url):
    set_screen(tab.browser, *PHONE)
    tab.open(f"{url}/halts")
    wait_for_pieces(tab, 0)
    places = boxes(tab, CONTROLS)
    tab.press("9")
    assert is_in_sight(tab, ".remark .fault") and is_in_sight(tab, ".board")

    tab.script("window.realFetch = fetch, window.fetch = (path, options) => "
               "path.startsWith('play') ? Promise.reject() : realFetch(path, options), 0")
    tab.click("[name=move-1]")
    tab.sees(".remark", "The server does not answer")
    assert is_in_sight(tab, ".remark .fault") and boxes(tab, CONTROLS) == places
    tab.script("window.fetch = realFetch, 0")
    tab.click(".remark button")
    wait_for_pieces(tab, 2)

    tab.script("scrollTo(0, 300)")
    assert not is_in_sight(tab, ".board")
    tab.click("[name=move-2]")
    tab.sees(".playing h2", "You win: halts faulted")
    assert is_in_sight(tab, ".remark .detail") and is_in_sight(tab, ".board")
    assert tab.script("document.documentElement.scrollWidth") <= PHONE[0]


def test_an_engine_that_counts_its_turns_is_not_blamed_for_an_undo(tab, tmp_path):
    (tmp_path / "counts.py").write_text(COUNTS_TURNS)
    with Served(tmp_path / "out", tmp_path / "counts.py", "@random", "--time", "1m") as server:
        tab.open(f"{server.url}#/play/counts")
        for move in range(3):
            play(tab, 6, 2 * move + 2)
        tab.press("u")
        wait_for_pieces(tab, 4)
        play(tab, 5, 6)
        tab.sees(".remark", "chose column 3.It was started again: you took a move back.")

        edit_saved_games(tab, r'"moves":\[6,1', '"moves":[6,4')  # it will not play that again
        wait_for_pieces(tab, 6)
        tab.press("u")
        wait_for_pieces(tab, 4)
        tab.press("5")
        tab.sees(".playing h2", "counts cannot go on")
        assert "you took a move back" in tab.texts(".remark")[0]
        tab.browser.get("about:blank")


def test_a_copy_of_the_tab_leaves_its_engine_alone(tab, url):
    tab.open(f"{url}/remembers")
    play(tab, 1, 2)
    process, first = tab.texts(".remark blockquote"), tab.browser.current_window_handle
    tab.script("window.open(location.href), 0")
    tab.browser.switch_to.window(next(each for each in tab.browser.window_handles if each != first))
    play(tab, 2, 4)
    tab.sees(".remark", "this tab was copied")
    tab.click("[name='New game']")
    wait_for_pieces(tab, 0)
    tab.browser.close()
    tab.browser.switch_to.window(first)
    play(tab, 3, 4)
    assert tab.texts(".remark blockquote") == process


def test_a_move_that_found_the_server_away_is_made_when_it_is_back(tab, tmp_path):
    with Served(tmp_path, "@depth1", "@random") as server:
        tab.open(f"{server.url}#/play/builtin/depth1")
        play(tab, 1, 2)
    tab.press("2")
    tab.sees(".remark", "The server does not answer")
    with Served(tmp_path, "--listen", f"127.0.0.1:{server.port}"):
        wait_for_pieces(tab, 4)
        tab.browser.get("about:blank")


@pytest.mark.parametrize("screen", [PHONE, (1280, 720)])
def test_croquet_offers_only_what_may_be_played_and_its_controls_never_move(tab, tmp_path, screen):
    def offered():
        return tab.script("[...document.querySelectorAll('.playing :is([name^=move], .step)')]"
                          ".filter((step) => step.checkVisibility({visibilityProperty: true}))"
                          ".map((step) => step.textContent)")

    def status():
        return tab.texts(".playing h2")[0].strip()

    (tmp_path / "script.py").write_text(SCRIPTED)
    with Served(tmp_path / "out", tmp_path / "script.py", "@random", "--set", "goal=20",
                "--games", 2, "--time", "1m", game="croquet") as server:
        server.wait_for_games(2)
        set_screen(tab.browser, *screen)
        tab.open(f"{server.url}#/play/script")
        tab.sees(".playing h2", "Your move")
        places = boxes(tab, f"{CONTROLS}, .move-buttons button")
        for move in CROQUET_LINE[::2]:
            wait_until(lambda: tab.texts(".playable"))
            assert (offered() == ["Pass"]) == (status() == "You must pass") == (move == "0")
            assert boxes(tab, f"{CONTROLS}, .move-buttons button") == places
            tab.click(f"[name=move-{move}]")
        tab.sees(".playing h2", "script wins")
        assert offered() == [] and boxes(tab, f"{CONTROLS}, .move-buttons button") == places
        tab.browser.get("about:blank")


def test_on_a_phone_a_long_lawn_scrolls_to_the_persons_ball(tab, tmp_path):
    with Served(tmp_path / "out", "@depth1", "@random", "--set", "goal=200", "--games", 2,
                game="croquet") as server:
        moves, count = [], 0
        while len(moves) % 2 or count < 150:
            position = server.post("/play/position", {"moves": moves})
            count = position["states"][-1]["position"][0]
            moves.append(max(position["legal"]))
        set_screen(tab.browser, 390, 520)
        tab.open(f"{server.url}#/play")
        tab.sees(".playing h2", "Your move")
        edit_saved_games(tab, r'"moves":\[]', f'"moves":{moves}')
        wait_until(lambda: tab.texts(".playable") and tab.texts(".lawn-notes b")[0] != " at 0")
        [frame], [lawn], [ball] = (boxes(tab, part)
                                   for part in (".lawn-window", ".lawn", ".lawn .piece.p1"))
        assert lawn["top"] < frame["top"] < ball["top"] < ball["bottom"] < frame["bottom"]
        tab.browser.get("about:blank")


def test_a_person_plays_croquet_second_and_loses_to_perfect_play(tab, tmp_path):
    with Served(tmp_path / "out", "@best", "@random", "--set", "goal=20",
                game="croquet") as server:
        server.wait_for_games(2)
        tab.open(f"{server.url}#/play/best")
        tab.click(".choices label:last-child")
        tab.sees(".lawn-notes", "at 7")
        allowed = ".move-buttons [aria-disabled=false]"
        while wait_until(lambda: tab.texts(allowed) or tab.texts(".playing h2") == ["best wins"]) \
                is not True:
            tab.click(allowed)
        assert tab.texts(".lawn-notes b")[0] == " at 20"
        tab.browser.get("about:blank")
