"""The student's page in Chromium, against a real `serve --submit`."""

import http.server
import os
import resource
import shlex
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone

import pytest
from selenium.webdriver.common.by import By

from browser import set_screen
from hand_in_support import HandIn
from hosts import limited
from site_support import MARKUP
from submissions import C, PYTHON
from support import wait_until
from tabs import browser, is_passing_problem, tab

__all__ = ["browser", "tab"]  # fixtures, which only pytest uses

pytestmark = pytest.mark.slow

AWKWARD = f"{MARKUP} {'W' * 60}"
STUDENTS = ["Starter User", "Library Importer", "Folder Dropper", "Game Loser", "Curl User",
            "Unlucky Sender", "Idle Reader", "Empty Sender", AWKWARD]
ROSTER = "Name,Student ID\n" + "".join(f"{name},S{i}\n" for i, name in enumerate(STUDENTS))
USES_PYGAME = "import pygame\n" + PYTHON
TALKS_AND_CRASHES = PYTHON.replace(
    """print(json.dumps({"move": message["legal"][0]}), flush=True)""",
    f"""print("thinking {MARKUP}", file=sys.stderr); raise ValueError("{AWKWARD}")""")


class Relay(http.server.ThreadingHTTPServer):
    """A proxy at /course/. It loses what `losses` names: one "answer", or "everything"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Relayed)
        self.url = f"http://127.0.0.1:{self.server_port}/course/"
        self.target, self.losses, self.seen = None, set(), []

    def handle_error(self, *_):
        """A tab may leave, and a server stop, in the middle of a request."""


class Relayed(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        relay = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        relay.seen.append((self.path, dict(self.headers)))
        if "everything" in relay.losses:
            return
        with relay.target.open(self.path, self.command, body or None, dict(self.headers)) as reply:
            content = reply.read()
        if self.command == "POST" and "answer" in relay.losses:
            relay.losses.remove("answer")
            return
        self.send_response(reply.status)
        for name in "Content-Type", "Content-Security-Policy":
            self.send_header(name, reply.headers[name])
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def relaying():
    with Relay() as relay:
        threading.Thread(target=relay.serve_forever, args=[0.02]).start()
        try:
            yield relay
        finally:
            relay.shutdown()


class Course(HandIn):
    """Its links lead through the relay."""

    def __init__(self, work, relay, *arguments):
        super().__init__(work, "--against", "@random", "--public-url", relay.url, *arguments,
                         roster=ROSTER)
        self.relay, relay.target = relay, self

    def page(self, name):
        """Its address without the relay."""
        return f"{self.url}hand-in.html#{self.student(name).token}"

    def versions(self, name):
        return self.student(name).me()["versions"]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    with relaying() as relay, Course(tmp_path_factory.mktemp("course"), relay) as served:
        yield served


@pytest.fixture
def downloads(tab, tmp_path):
    folder = tmp_path / "downloads"
    tab.browser.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)})
    return folder


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def open_page(tab, url):
    tab.open(url)
    tab.sees("#assignment", "Memory")


def pick(tab, *paths, picker="files"):
    tab.browser.find_element(By.ID, picker).send_keys("\n".join(map(str, paths)))


def drop(tab, *paths):
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        tab.browser.execute_cdp_cmd(
            "Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 100, "data": data})


def download(tab, button, path):
    """By script, as a result that comes just then moves the button from under a pointer."""
    tab.browser.execute_script("document.querySelector(arguments[0]).click()", button)
    wait_until(lambda: path.exists() and path.stat().st_size)
    return path


def ask_again(tab):
    """As when the student comes back to the tab, which spares the wait for a slow poll."""
    tab.script("document.dispatchEvent(new Event('visibilitychange'))")


def soon_sees(tab, selector, words):
    def has_come():
        ask_again(tab)
        time.sleep(0.15)
        return any(words in text for text in tab.texts(selector))
    wait_until(has_come)


def expect_refusals(tab, status):
    """Takes them out of the console's log, which must otherwise stay clean."""
    tab.browser.get("about:blank")
    lines = [line for line in tab.browser.get_log("browser") if not is_passing_problem(line)]
    assert all(f"status of {status}" in line["message"] for line in lines), lines


def test_from_the_link_through_a_starter_to_a_passed_check(tab, course, downloads):
    student = course.student("Starter User")
    open_page(tab, student.link)
    assert tab.texts("h1") == ["Starter User"]
    assert tab.texts("#standing h2") == ["Nothing is handed in yet"]
    tab.sees("#assignment", "20s a move")
    engine = download(tab, "[name='me/starters/python']", downloads / "engine.py")
    download(tab, "[name='me/starters/tester']", downloads / "tester.py")
    python, *arguments = shlex.split(tab.texts("#starters pre")[0])
    assert python == "python3" and "--time" in arguments
    subprocess.run([sys.executable, *arguments], cwd=downloads, check=True, capture_output=True)

    pick(tab, engine)
    tab.sees("#standing h2", "Version 1 is in, and it plays")
    tab.sees("#announcements", "Version 1 is in, and it plays")
    assert tab.texts("#result .program code") == ["engine.py"]

    requests = [(path, {name: value for name, value in headers.items() if name != "Authorization"})
                for path, headers in course.relay.seen]
    assert "/course/api/me/versions?filename=engine.py" in dict(requests)
    kept = tab.script("JSON.stringify([localStorage, sessionStorage, document.cookie, "
                      "[...document.links].map((link) => link.href)])")
    assert student.token not in f"{requests}{kept}"


def test_a_failure_while_an_older_version_plays_and_the_way_back(tab, course, tmp_path, downloads):
    course.student("Library Importer").hand_in(PYTHON)
    open_page(tab, course.page("Library Importer"))
    pick(tab, write(tmp_path / "engine.py", USES_PYGAME))
    soon_sees(tab, "#standing h2", "Version 2 failed. Your older version 1 still plays")
    tab.sees("#result .problem .evidence", "No module named 'pygame'")
    tab.sees("#result .problem .detail", "standard library")
    tab.sees("#result .advice", "Download the starter")
    assert tab.texts("#version-1 .plays") and not tab.texts("#version-2 .plays")
    saved = download(tab, "[name='me/versions/2']", downloads / "engine.py")
    assert saved.read_text() == USES_PYGAME

    pick(tab, write(tmp_path / "engine.py", PYTHON + "# changed\n"))
    soon_sees(tab, "#standing h2", "Version 3 is in, and it plays")
    tab.click("#version-1 [name=again]")
    assert len(course.versions("Library Importer")) == 3
    tab.click("#version-1 [name=confirm]")
    soon_sees(tab, "#standing h2", "Version 4 is in, and it plays")
    tab.sees("#version-4", "a copy of version 1")


def test_several_files_and_folders_by_picking_and_dropping(tab, course, tmp_path, downloads):
    folder = tmp_path / "my engine"
    files = [write(folder / "main.py", "import stratégie\n"),
             write(folder / "stratégie.py", PYTHON)]
    write(folder / "data" / "book.txt", "4")
    write(folder / ".git" / "HEAD", "history")
    os.truncate(write(folder / "build" / "huge.o", ""), 17 << 20)
    loose = {path.name: path.read_bytes() for path in files}
    whole = {f"my engine/{name}": text for name, text in (loose | {"data/book.txt": b"4"}).items()}
    ways = [(lambda: pick(tab, *files), "files.zip", loose),
            (lambda: drop(tab, *files), "files.zip", loose),
            (lambda: pick(tab, folder, picker="folder"), "my engine.zip", whole),
            (lambda: drop(tab, folder), "my engine.zip", whole)]
    open_page(tab, course.page("Folder Dropper"))
    for number, (hand_in, name, expected) in enumerate(ways, 1):
        hand_in()
        tab.sees(f"#version-{number}", name)
        saved = download(tab, f"[name='me/versions/{number}']", downloads / name)
        with zipfile.ZipFile(saved) as archive:
            assert {member: archive.read(member) for member in archive.namelist()} == expected
        saved.unlink()
    tab.sees("#delivery", "Left out: my engine/.git and my engine/build")
    soon_sees(tab, "#standing h2", "Version 4 is in, and it plays")


def test_what_cannot_be_taken_is_refused_before_it_is_sent(tab, course, tmp_path):
    os.truncate(write(tmp_path / "book.bin", ""), 17 << 20)
    open_page(tab, course.page("Empty Sender"))
    pick(tab, write(tmp_path / "engine.py", ""))
    tab.sees("#delivery", "It is empty")
    pick(tab, write(tmp_path / "engine.py", PYTHON), tmp_path / "book.bin")
    tab.sees("#delivery", "over the limit of 16\u00a0MiB. Its largest file is book.bin")
    assert tab.texts("#standing h2") == ["Your last upload is not in"]
    assert course.versions("Empty Sender") == []


def test_games_with_their_logs_and_replays(tab, course, tmp_path):
    open_page(tab, course.page("Game Loser"))
    pick(tab, write(tmp_path / "engine.py", TALKS_AND_CRASHES))
    soon_sees(tab, "#standing h2", "Version 1 is in, but it failed the check")
    soon_sees(tab, "#games .score", "0 and lost 2.")
    assert tab.texts("#games .rows .fault") == ["your program: crashed"] * 2
    tab.click("#games [name=log]")
    tab.sees("#games .problem .evidence", "ValueError")
    tab.sees("#games .parts > .evidence", f"thinking {MARKUP}")
    assert not tab.texts("main img")
    tab.open(tab.script("document.querySelector('#games .rows a').href"))
    tab.sees(".verdict", "crashed")


def test_the_curl_line_works_and_its_upload_disturbs_no_reader(tab, course, tmp_path):
    open_page(tab, course.page("Curl User"))
    tab.click("#upload summary")
    [line] = tab.texts("#upload pre")
    tab.click("#upload [name=windows]")
    [for_windows] = tab.texts("#upload pre")
    assert for_windows == line.replace("curl", "curl.exe", 1).replace("'", '"')
    assert '"@engine.py"' in for_windows
    tab.click("#upload [name=copy]")
    tab.sees("#upload [name=copy]", "Copied")

    write(tmp_path / "engine.py", PYTHON)
    done = subprocess.run(line, shell=True, cwd=tmp_path, check=True, capture_output=True,
                          env=os.environ | {"no_proxy": "*"})
    assert done.stdout.strip() == b'{"number":1}'
    soon_sees(tab, "#standing h2", "Version 1 is in, and it plays")
    assert tab.script("[document.querySelector('#upload details').open, "
                      "document.activeElement.name, String(getSelection()).trim()]") == [
        True, "copy", for_windows]


def test_awkward_text_stays_text_and_fits_a_phone(tab, course, tmp_path):
    set_screen(tab.browser, 320, 700)
    open_page(tab, course.page(AWKWARD))
    name = f"{AWKWARD} é#&%.py"
    pick(tab, write(tmp_path / name, TALKS_AND_CRASHES))
    soon_sees(tab, "#result .problem .evidence", f"ValueError: {AWKWARD}")
    assert tab.texts("h1") == [AWKWARD]
    assert tab.texts("#version-1 bdi") == [name]
    tab.click("#version-1 [name=result]")
    tab.script("document.querySelectorAll('details').forEach((part) => part.open = true)")
    assert not tab.texts("main img")
    assert tab.script("document.documentElement.scrollWidth") <= 320


def test_a_link_that_is_missing_cut_off_wrong_or_changed(tab, course):
    page, token = course.page("Idle Reader").split("#")
    tab.open(page)
    assert tab.texts("h1") == ["This page needs your own link"]
    for fragment, heading in [(token[:20], "Your link is cut off"), (f"{token}).", "Idle Reader"),
                              (token[::-1], "This link does not work")]:
        tab.browser.get(f"{page}#{fragment}")
        tab.sees("h1", heading)
    assert not tab.texts("#upload")
    expect_refusals(tab, 401)


def test_an_upload_is_stored_once_whatever_is_lost(tab, course, tmp_path):
    open_page(tab, course.student("Unlucky Sender").link)
    course.relay.losses.add("answer")
    pick(tab, write(tmp_path / "engine.py", PYTHON))
    tab.sees("#announcements", "engine.py is stored as version 1")
    tab.sees("#announcements", "engine.py may not have arrived")

    course.relay.losses.add("everything")
    pick(tab, write(tmp_path / "second.py", PYTHON))
    tab.sees("#outage", "keeps trying")
    assert tab.texts("#standing h2") == ["Your last upload may not be in"]
    course.relay.losses.clear()
    tab.sees("#announcements", "second.py is stored as version 2")
    assert [version["filename"] for version in course.versions("Unlucky Sender")] == [
        "engine.py", "second.py"]
    wait_until(lambda: not tab.texts("#outage"))


def test_a_language_that_the_server_lacks(tab, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "python3").symlink_to(sys.executable)
    with HandIn(tmp_path, env=os.environ | {"PATH": str(tmp_path / "bin")}) as server:
        open_page(tab, server.student().link)
        assert tab.texts("[aria-label='Your language'] button") == ["Python"]
        pick(tab, write(tmp_path / "engine.c", C))
        soon_sees(tab, "#standing h2", "Version 1 is in. On hold")
        tab.sees("#standing p", "needs gcc")
        tab.browser.get("about:blank")


def test_a_course_that_supplies_the_program(tab, tmp_path):
    driver = write(tmp_path / "course" / "driver.py", "import agent\n" + PYTHON)
    with HandIn(tmp_path, "--with", driver.parent) as server:
        open_page(tab, server.student().link)
        tab.sees("#upload #course-files", "driver.py")
        pick(tab, write(tmp_path / "my_agent.py", "DEPTH = 4\n"))
        soon_sees(tab, "#result .program", "driver.py (Python), which your course supplies")
        tab.sees("#result .advice", "exactly the names")
        pick(tab, write(tmp_path / "agent.py", "DEPTH = 4\n"))
        soon_sees(tab, "#standing h2", "Version 2 is in, and it plays")
        assert not tab.texts("#result .advice")
        tab.browser.get("about:blank")


def test_an_upload_that_the_server_cannot_store(tab, tmp_path):
    with HandIn(tmp_path, **limited(resource.RLIMIT_FSIZE, 1 << 20)) as server:
        open_page(tab, server.student().link)
        pick(tab, write(tmp_path / "engine.py", "#" * (2 << 20)))
        tab.sees("#delivery .detail", "disk is full")
        assert tab.texts("#standing h2") == ["Your last upload is not in"]
        assert tab.texts("#delivery [name=retry]")
        expect_refusals(tab, 507)


def test_a_page_left_open_over_the_deadline(tab, tmp_path):
    far = datetime.now(timezone.utc).replace(hour=20, minute=30, second=0) + timedelta(days=9)
    tab.browser.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    with relaying() as relay:
        with Course(tmp_path, relay, "--deadline", far.isoformat(timespec="seconds")) as course:
            open_page(tab, course.student("Idle Reader").link)
            assert "5:30" in tab.texts("#deadline time")[0]
            tab.script("Date.now = ((now) => () => now() + 30 * 86400e3)(Date.now), null")
            tab.script("document.querySelector('#deadline b').remove()")
            soon_sees(tab, "#deadline b", " days ")  # although this computer is a month ahead
        near = (datetime.now(timezone.utc) + timedelta(seconds=2)).isoformat("T", "milliseconds")
        with Course(tmp_path, relay, "--deadline", near) as course:
            ask_again(tab)
            tab.sees("#upload h2", "Handing in is closed")
            assert tab.texts("#deadline b") == ["The deadline has passed"]
            assert not tab.texts("#upload button")
            drop(tab, write(tmp_path / "engine.py", PYTHON))
            tab.sees("#delivery", "engine.py was not handed in")
            tab.sees("#delivery .detail", "deadline")
            assert course.versions("Idle Reader") == []
            tab.browser.get("about:blank")
    expect_refusals(tab, 403)
