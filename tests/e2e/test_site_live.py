"""Every page follows the tournament or does not say that it does, and keeps its reader's place."""

import functools
import http.server
import shutil
import signal
import threading

import pytest
from selenium.webdriver import ActionChains, Keys

from browser import set_screen
from site_support import Served, all_text
from stored import Stored
from support import referee, wait_until
from tabs import browser, tab

__all__ = ["browser", "tab"]  # fixtures, which only pytest uses

pytestmark = pytest.mark.slow

NAMES = [f"entry{number:02}" for number in range(30)]
BROKEN = "def unfinished(:\n"
CRASHING = "input()\nprint('{\"ready\":true}', flush=True)\ninput()\nsecret_name\n"
SHOW_OR_HIDE = "document.dispatchEvent(new Event('visibilitychange'))"

# Cuts the page's pauses short, and its patience with a silent stream by `window.hurry`.
HURRY = """const wait = setTimeout;
    setTimeout = (run, ms) =>
        wait(run, ms >= 50000 ? ms / (window.hurry || 1) : Math.min(ms, 300))"""


def hurry(browser):
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": HURRY})


@pytest.fixture(scope="module", autouse=True)
def hurried(browser):
    hurry(browser)


def forgive_failed_requests(tab):
    tab.browser.get("about:blank")
    assert [line for line in tab.browser.get_log("browser") if line["source"] != "network"] == []


def large_folder(path, names=NAMES):
    folder = Stored(path, names)
    folder.append(*(folder.record(a, b, 1 if a < b else 2) for a in names for b in names if a != b))
    return folder


def serve_again(server, folder, *flags):
    return Served(folder, "--listen", f"127.0.0.1:{server.port}", *flags)


def wait_for_version(tab, server):
    version = server.json("/data/summary")["version"]
    wait_until(lambda: tab.script("shownSummary?.version") == version)


def in_new_window(tab, url):
    tab.browser.switch_to.new_window("window")
    hurry(tab.browser)
    tab.open(url)
    return tab.browser.current_window_handle


def test_entry_pair_and_error_pages_follow_a_class(tab, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "stays.sh").write_text("exit 1\n")
    engine = tmp_path / "class" / "mended.py"
    with Served(tmp_path / "out", "@random", "--class", tmp_path / "class") as server:
        tab.open(f"{server.url}#/entry/mended")
        tab.sees("main", "There is no entry of that name")
        entry = tab.browser.current_window_handle
        pair = in_new_window(tab, f"{server.url}#/pair/mended/random")
        engine.write_text(BROKEN)
        tab.sees(".heading", "scored 0 of 2")
        tab.browser.switch_to.window(entry)
        tab.sees(".problem", "The build failed")
        assert tab.browser.title.startswith("mended") and tab.texts("#connection") == ["Live"]

        engine.write_text(CRASHING)
        tab.sees(".problem", "It used a name that is not defined")
        tab.sees(".problem .hint", "ask your instructor for what referee replay DIR")
        assert not any(word in tab.texts("main")[0] for word in ("build failed", "secret_name"))
        tab.browser.switch_to.window(pair)
        tab.sees("table", "Crashed")
        tab.open(f"{server.url}#/play/mended")
        tab.sees("[role=status]", "Your move")
        tab.press("1")
        tab.sees(".remark .hint", "tester.py or referee check.")
        tab.browser.close()
        tab.browser.switch_to.window(entry)
        engine.unlink()
        tab.sees("main", "There is no entry of that name")
        forgive_failed_requests(tab)


def test_pages_come_back_with_the_server_and_its_new_field(tab, tmp_path):
    with Served(large_folder(tmp_path / "one", ["before", "kept"])) as server:
        tab.open(f"{server.url}#/crosstable")
        tab.sees("#connection", "Live")
    tab.sees("#connection", "Offline")
    tab.click("nav [data-page=standings]")
    tab.sees("main", "The server does not answer")
    with serve_again(server, tmp_path / "one"):
        tab.sees(".standings", "before")
        tab.sees("#connection", "Live")
        tab.script("Object.defineProperty(document, 'hidden', {value: true, configurable: true}), "
                   + SHOW_OR_HIDE)
        assert tab.texts("#connection") == [""]
    with serve_again(server, large_folder(tmp_path / "two", ["after", "kept"])):
        tab.script(f"delete document.hidden, {SHOW_OR_HIDE}")
        tab.sees(".standings", "after")
        forgive_failed_requests(tab)


def test_offline_lasts_only_while_requests_fail_or_the_stream_is_silent(tab, tmp_path):
    def block(*urls):
        tab.browser.execute_cdp_cmd("Network.enable", {})
        tab.browser.execute_cdp_cmd("Network.setBlockedURLs", {"urls": urls})

    with Served(large_folder(tmp_path / "out", "ab")) as server:
        tab.open(server.url)
        tab.sees("#connection", "Live")
        block("*/data/entry*")
        tab.click(".standings .name")
        tab.sees("#connection", "Offline")
        block()
        tab.sees(".tiles", "2 of 2")
        tab.sees("#connection", "Live")

        server.process.send_signal(signal.SIGSTOP)
        try:
            tab.script(f"window.hurry = 100, {SHOW_OR_HIDE}")
            tab.sees("#connection", "Offline")
            tab.script("window.hurry = 1")
        finally:
            server.process.send_signal(signal.SIGCONT)
        tab.sees("#connection", "Live")
        forgive_failed_requests(tab)


def test_new_results_leave_the_reader_where_they_were(tab, tmp_path):
    """Each start of the server is a new version, as a new result is."""
    folder = large_folder(tmp_path / "out")
    game = folder.game_id(NAMES[:2])
    with Served(folder) as server:
        tab.open(f"{server.url}#/entry/entry10")
        tab.click(".choices label:nth-child(2)")
        tab.click(".card:last-child .more")
        tab.script("document.querySelector('[value=won]').focus(), scrollTo(0, 900)")
        tab.script("getSelection().selectAllChildren(document.querySelector('h1'))")
        entry = tab.browser.current_window_handle
        replay = in_new_window(tab, f"{server.url}#/game/{game}/3")
        tab.sees(".counter", "3 / 7")
        tab.script("document.querySelector('.counter').id = 'same'")
        in_new_window(tab, server.url)
        tab.click("input[type=search]")
        tab.press("entr2", Keys.LEFT)
    with serve_again(server, folder) as server:
        wait_for_version(tab, server)
        tab.press("y")
        assert tab.texts(".standings .name") == NAMES[20:]
        tab.browser.close()
        tab.browser.switch_to.window(replay)
        wait_for_version(tab, server)
        assert tab.texts("#same") == ["3 / 7"] and tab.texts("#connection") == [""]
        tab.browser.close()
        tab.browser.switch_to.window(entry)
        wait_for_version(tab, server)
        assert tab.texts(".card:last-child .result") == ["Won"] * 38
        assert tab.script("[scrollY, document.activeElement.value, String(getSelection())]") == [
            900, "won", "entry10"]
        forgive_failed_requests(tab)


def test_a_game_in_play_outlasts_a_new_version(tab, tmp_path):
    folder = large_folder(tmp_path / "out", "ab")
    with Served(folder) as server:
        tab.open(f"{server.url}#/play/builtin/depth1")
        tab.sees("[role=status]", "Your move")
        tab.press("3")
        wait_until(lambda: len(tab.texts(".playable .piece")) == 2)
        tab.script("document.querySelector('.board').id = 'same'")
    with serve_again(server, folder) as server:
        wait_for_version(tab, server)
        assert len(tab.texts("#same .piece")) == 2
        forgive_failed_requests(tab)


def test_a_click_is_not_lost_to_new_results(tab, tmp_path):
    folder = large_folder(tmp_path / "out", NAMES[:8])
    with Served(folder) as server:
        tab.open(f"{server.url}#/entry/entry01")
        button = tab.script("document.querySelector('.card:last-child .more')")
        ActionChains(tab.browser).click_and_hold(button).perform()
    tab.sees("#connection", "Offline")
    with serve_again(server, folder) as server:
        tab.sees("#connection", "Live")
        ActionChains(tab.browser).release().perform()
        wait_for_version(tab, server)
        assert len(tab.texts(".card:last-child .result")) == 14
        forgive_failed_requests(tab)


def test_the_bracket_and_the_projector_keep_their_state(tab, tmp_path):
    flags = ["@random", "@depth1", "@depth2", "--format", "knockout"]
    with Served(tmp_path / "out", *flags) as server:
        wait_until(lambda: "Waiting" in server.log())
        tab.open(f"{server.url}#/stages")
        tab.click("input[type=search]")
        tab.press("depth")
        tab.click(".matches button")
        followed = tab.texts(".followed h3")
        bracket = tab.browser.current_window_handle
        in_new_window(tab, f"{server.url}#/projector")
        tab.press(" ", " ", "?")
        shown = tab.texts(".projector header")
    with serve_again(server, tmp_path / "out", *flags) as server:
        wait_for_version(tab, server)
        assert tab.texts(".projector header") == shown and tab.texts("dialog[open]")
        tab.browser.close()
        tab.browser.switch_to.window(bracket)
        wait_for_version(tab, server)
        assert tab.texts(".followed h3") == followed != []
        tab.click(".followed .result")
        tab.sees("h1", "Replay")
        tab.browser.back()
        tab.sees(".matches", "depth2")
        assert tab.texts(".followed h3") == followed
        forgive_failed_requests(tab)


@pytest.mark.parametrize("flags", [["--no-play"], ["--format", "swiss"], ["--format", "knockout"]],
                         ids=" ".join)
def test_a_broken_entry_with_no_games_is_told_what_to_fix(tab, tmp_path, flags):
    (tmp_path / "unfinished.py").write_text(BROKEN)
    referee("run", "link4", tmp_path / "unfinished.py", "@random", "@depth1",
            "--out", tmp_path / "out", *flags)
    site = tmp_path / "site"
    url = f"{(site / 'index.html').as_uri()}#/entry/unfinished"
    referee("report", tmp_path / "out", "--out", site, "--no-analysis")
    tab.open(url)
    tab.sees(".problem", "The build failed")
    tab.sees(".problem .hint", "tester.py or referee check.")
    page = tab.texts("main")[0]
    assert "nothing to fix" not in page and "def unfinished" not in page
    is_left_out = "--format" in flags
    assert ("no entry can join" in page) == is_left_out and "SyntaxError" not in all_text(site)
    referee("report", tmp_path / "out", "--out", site, "--no-analysis", "--show-evidence")
    tab.open(url)
    tab.sees(*((".evidence", "SyntaxError") if is_left_out else (".hint", "not shown here")))


def test_back_and_reload_keep_the_filter_the_long_list_and_the_scroll(tab, tmp_path):
    def leave_and_come_back(link, heading):
        top = tab.script("scrollTo(0, 1e6), scrollY")
        tab.click(link)
        wait_until(lambda: tab.texts("h1") != [heading])
        assert top > 0 and tab.script("scrollY") == 0
        tab.browser.back()
        tab.sees("h1", heading)
        assert tab.script("scrollY") == top
        return top

    referee("report", large_folder(tmp_path / "out"), "--out", tmp_path / "site", "--no-analysis")
    set_screen(tab.browser, 390, 400)
    tab.open((tmp_path / "site" / "index.html").as_uri())
    tab.click("input[type=search]")
    tab.press("entry1")
    top = leave_and_come_back(".standings tr:last-child .name", "Standings")
    assert tab.texts(".standings .name") == NAMES[10:20]
    tab.browser.refresh()
    tab.sees("h1", "Standings")
    assert tab.texts(".standings .name") == NAMES[10:20] and tab.script("scrollY") == top

    tab.browser.forward()
    tab.click(".choices label:nth-child(3)")
    tab.click(".card:last-child .more")
    leave_and_come_back(".card:last-child tr:last-child [href^='#/game']", "entry19")
    assert tab.texts(".card:last-child .result") == ["Lost"] * 38
    tab.click("nav [data-page=standings]")
    tab.sees(".standings", "entry00")


class CachedForAnHour(http.server.SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def course_page(tmp_path):
    handler = functools.partial(CachedForAnHour, directory=tmp_path / "site")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_report_that_is_published_again_never_mixes_with_the_last(tab, tmp_path, course_page):
    def publish(*names):
        folder = large_folder(tmp_path / "-".join(names), names)
        referee("report", folder, "--out", tmp_path / "site", "--no-analysis")

    def opponents():
        return tab.texts(".card:last-child .name")[::2]

    publish("b", "c", "d")
    tab.open(f"{course_page}#/entry/b")
    shutil.copy(tmp_path / "site" / "data" / "entry-0.js", tmp_path)
    publish("a", "b", "c", "d")
    tab.click("a[href='#/entry/c']")  # in the page that is still open
    tab.sees("h1", "c")
    assert opponents() == ["a", "b", "d"]
    publish("0", "a", "b", "c", "d")
    tab.open(f"{course_page}#/entry/c")  # from the cache
    assert opponents() == ["0", "a", "b", "d"]

    shutil.copy(tmp_path / "entry-0.js", tmp_path / "site" / "data")  # an upload that broke off
    tab.click("a[href='#/entry/0']")
    tab.sees("main", "entry-0.js is missing, or is from another report")


def test_a_report_opens_short_ids_and_says_why_it_has_no_analysis(tab, tmp_path):
    folder = large_folder(tmp_path / "out")
    game = folder.game_id(NAMES[:2])
    referee("report", folder, "--out", tmp_path / "site", "--no-analysis")
    url = (tmp_path / "site" / "index.html").as_uri()
    for short in (game[:8], game[:5].upper()):
        tab.open(f"{url}#/game/{short}")
        tab.sees("main", f"Game {game}")
    tab.sees("main", "written with --no-analysis")
    assert "budget" not in tab.texts("main")[0]
    tab.open(f"{url}#/game/nonsense")
    tab.sees("main", "no such game")
