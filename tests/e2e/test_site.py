"""The site in a browser, served and from disk. Every test ends with a clean console."""

import shutil
from urllib.parse import quote

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from browser import set_screen
from site_support import AWKWARD, COMMENT, EVIDENCE, Served, awkward_folder
from stored import Stored
from support import FIXTURES, games, referee, wait_until
from tabs import browser, tab

__all__ = ["browser", "tab"]  # fixtures, which only pytest uses

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["served", "from disk"])
def site(request, tmp_path_factory):
    """The address of the awkward folder's site, a game that was won, and one lost on time."""
    work = tmp_path_factory.mktemp("site")
    folder, won, lost = awkward_folder(work / "out")
    if request.param == "served":
        with Served(folder, "--show-evidence", "--public-url", "http://example.edu/cs/1") as server:
            yield f"{server.url}cs/1/", won["id"], lost["id"]
    else:
        yield write_report(folder, "--show-evidence", "--analysis", "2m"), won["id"], lost["id"]


def write_report(folder, *flags):
    out = folder.path.parent / "the report"
    referee("report", folder, "--out", out, *flags)
    return (out / "index.html").as_uri()


def test_from_the_standings_to_a_replay_by_links(tab, site):
    tab.open(site[0])
    assert tab.texts(".standings .name") == ["Display Name", AWKWARD, "second_author"]
    assert len(tab.texts(".interval")) == 3
    assert ("Play" in tab.texts("nav a")) == site[0].startswith("http")
    tab.click("nav [data-page=crosstable]")
    tab.sees("h1", "Crosstable")
    assert tab.texts(".cross tbody tr:first-child td") == ["", "2 of 2", "2 of 2"]
    tab.click(".cross tbody td a")
    tab.sees("h1", f"Display Name against {AWKWARD}")
    tab.click("a[href^='#/game/']")
    tab.sees(".verdict", "Flush it.")
    assert tab.texts(".evidence") == [EVIDENCE] and tab.texts("main img, main i") == []


def test_an_entry_page_has_each_fault_and_its_fix(tab, site):
    tab.open(f"{site[0]}#/entry/{quote(AWKWARD, safe='')}")
    assert tab.texts("h1") == [AWKWARD]
    assert tab.texts(".problem h3") == ["Out of time in 2 games", "Did not start in 1 game"]
    assert tab.texts(".problem .detail") == ["Flush it.", "Fix that too."]
    tab.sees("section", "slowest move took 1.5\u00a0ms")
    assert tab.texts("main img, main i") == []


def test_the_viewer_steps_scrubs_plays_and_links(tab, site):
    tab.open(f"{site[0]}#/game/{site[1]}/1")
    assert tab.texts("blockquote") == [COMMENT] and len(tab.texts(".board .piece")) == 1
    tab.press(Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    wait_until(lambda: tab.browser.current_url.endswith(f"{site[1]}/2"))
    assert len(tab.texts(".board .piece")) == 2 and tab.texts(".winning") == []

    tab.sees(".decided", "Ply 6 decided it")
    assert [side.split(":")[0] for side in tab.texts(".side")] == ["Bar up", "Bar down"]
    tab.click(".decided button")
    tab.sees(".move", "Ply 6: column 2")
    tab.sees(".move", "The best move, column 1, ")
    tab.click(".toggle")
    tab.sees(".counter", "7 / 7")
    assert len(tab.texts(".winning")) == 4 and tab.texts(".toggle") == ["Play"]
    tab.click("input[type=range]")
    assert tab.texts(".counter") in (["3 / 7"], ["4 / 7"])


def test_a_plain_blunder_is_named_in_a_game_that_was_lost_from_the_start(tab, tmp_path):
    folder = Stored(tmp_path / "out", "ab")
    game = folder.play("a", "b", 2, moves="14246434")
    shutil.copy(FIXTURES / "released-solved" / "link4" / "solved.txt", folder.path)
    tab.open(f"{write_report(folder)}#/game/{game['id']}")
    tab.sees(".decided", "lost from the start")
    tab.sees(".blunder", "blunder by a. Column 3 let the opponent win at once. Column 4 would")
    assert tab.texts(".bar[data-ply='7']") == ["?"]
    tab.click(".blunder button")
    tab.sees(".move", "Ply 7: column 3")


def test_no_page_is_wider_than_a_phone(tab, site):
    set_screen(tab.browser, 360, 700, "dark")
    tab.open(site[0])
    name = quote(AWKWARD, safe="")
    for page, heading in (("crosstable", "Crosstable"), (f"entry/{name}", AWKWARD),
                          ("rules", "link4"),
                          (f"game/{site[2]}", "Replay"), (f"pair/first_author/{name}", "against"),
                          ("", "Standings")):
        tab.browser.get(f"{site[0]}#/{page}")
        tab.sees("h1", heading)
        assert tab.script("document.documentElement.scrollWidth") <= 360, page
    assert tab.script("document.documentElement.dataset.theme") == "dark"


def test_a_lawn_shows_hoops_barred_steps_and_passes(tab, tmp_path):
    folder = Stored(tmp_path / "out", ["a", "b"], game="croquet", options={"goal": 100})
    game = folder.forfeit("a", "b", 2, "crash", moves="317171360")
    tab.open(f"{write_report(folder, '--no-analysis')}#/game/{game['id']}/8")
    assert len(tab.texts(".hoop")) == 9
    assert tab.texts(".lawn-notes p") == ["a at 20 (out by 3)", "b at 9"]
    assert tab.texts(".steps") == ["has no legal step, and must pass"]
    assert tab.texts(".bar-reason") == ["The last step, 6, bars 6 and 9\u00a0−\u00a06 = 3."]
    tab.press(Keys.LEFT)
    assert tab.texts(".step.legal") == list("1234567")
    tab.press(Keys.LEFT)
    assert (tab.texts(".step.legal"), tab.texts(".step.barred")) == (list("236"), list("18"))
    tab.press(Keys.END)
    assert tab.texts(".steps") == ["The game is over."]
    tab.sees(".move", "Ply 9: pass")
    tab.sees("section", "Not analysed")


def test_a_lawn_says_which_count_is_the_visitors(tab, tmp_path):
    with Served(tmp_path / "out", "@depth1", "@random", game="croquet") as server:
        tab.open(f"{server.url}#/play")
        assert wait_until(lambda: tab.texts(".lawn-notes p")) == ["You at 0", "Opponent at 0"]
        tab.browser.get("about:blank")


def test_the_best_move_is_named_where_the_opening_decided(tab, tmp_path):
    folder = Stored(tmp_path / "out", "ab", options={"width": 4, "height": 4}, openings=["121212"])
    game = folder.play("a", "b", 1)
    tab.open(f"{write_report(folder, '--analysis', '2m')}#/game/{game['id']}")
    tab.sees(".decided", "b was given column 2, which loses in 2 plies. The best move, column 1,")


def test_the_best_move_of_a_rules_file_is_named(tab, tmp_path):
    (tmp_path / "openings").write_text("1\n")
    referee("run", "kalah", "@depth1", "@random", "--set", "pits=3", "--set", "seeds=2", "--games",
            2, "--openings", tmp_path / "openings", "--time", "60s", "--out", tmp_path / "out")
    referee("report", tmp_path / "out", "--out", tmp_path / "site", "--analysis", "2m")
    game = games(tmp_path / "out")[0]
    tab.open(f"{(tmp_path / 'site' / 'index.html').as_uri()}#/game/{game['id']}/1")
    tab.sees(".move", "it loses in 6 plies. The best move, move 2, wins in 8 plies.")


def test_the_rules_page_follows_the_options(tab, site):
    tab.open(site[0])
    tab.click("#rules-link")
    tab.sees(".rules", "4 columns wide and 4 rows high")
    assert len(tab.texts(".rule .winning")) == 4


def test_the_rules_of_croquet_have_a_position_for_each(tab, tmp_path):
    folder = Stored(tmp_path / "out", "ab", game="croquet", options={"goal": 40})
    tab.open(f"{write_report(folder)}#/rules")
    tab.sees(".rules", "land exactly on 40 wins")
    assert len(tab.texts(".rule .lawn")) == len(tab.texts(".rule")) == 7
    assert tab.texts(".rule:first-of-type .goal-label") == ["Goal 40"]
    assert "neither s nor 9\u00a0−\u00a0s" in tab.texts(".rules")[1]
    assert tab.texts(".rule:nth-of-type(2) .barred") == ["2", "7"]
    assert tab.texts(".rule:nth-of-type(3) .legal") == list("1236")


def test_a_large_class_has_a_map_a_ladder_and_packed_games(tab, tmp_path):
    names = ["depth2", *(f"entry{number:02}" for number in range(49))]
    folder = Stored(tmp_path / "out", names,
                    entries={"depth2": {"kind": "builtin", "source": "depth2"}})
    folder.append(*(folder.record(a, b, 1 if a > b else 2) for a in names for b in names if a != b))
    url = write_report(folder, "--no-analysis")
    tab.open(f"{url}#/crosstable")
    assert tab.texts(".cross tbody th .name")[0] == "entry48"
    tab.browser.find_element(By.CSS_SELECTOR, ".map").send_keys(Keys.DOWN)
    assert tab.texts(".cross tbody th .name")[0] == "entry41"
    tab.click(".cross tbody th .name")
    tab.sees("section", "The highest rung that you outscored is @depth2")
    tab.click("a[href^='#/game/']")
    tab.sees(".verdict", "entry41 won")
    tab.open(f"{url}#/entry/nobody")
    tab.sees("main", "There is no entry of that name")


def test_the_live_page_follows_the_tournament(tab, tmp_path):
    (tmp_path / "class").mkdir()
    with Served(tmp_path / "out", "@random", "--class", tmp_path / "class",
                "--time", "10m", "--jobs", 1) as server:
        tab.open(server.url)
        tab.sees("#connection", "Live")
        thinker = tmp_path / "class" / "thinker.py"
        thinker.write_text("import time\nprint('{\"ready\":true}', flush=True)\ntime.sleep(600)\n")
        tab.sees(".small-boards figure", "thinker")
        thinker.write_text("raise SystemExit\n")
        tab.sees(".progress", "2 of 2 games")
        tab.sees(".beside", "No game is being played")
        assert tab.texts(".standings .name") == ["random", "thinker"]
        tab.browser.get("about:blank")
