"""The routes of `serve --submit`: who gets in, what they see, and how an upload travels."""

import contextlib
import http.client
import itertools
import json
import random
import re
import select
import shlex
import socket
import subprocess
import sys
import time
from urllib.parse import quote, unquote

import pytest

from hand_in_support import HandIn, Uploader, read_links
from site_support import Served, all_text, events
from support import ROOT, games, referee, standings, wait_until
from tabs import browser, tab

__all__ = ["browser", "tab"]  # fixtures, which only pytest uses

MIB = 1024 * 1024
LIMIT = 16 * MIB
UPLOAD = "/api/me/versions?filename=notes.txt"
SEED = "7654321098"

ENGINE = """import json, sys
print("log of MARK \\x1b[2J", file=sys.stderr, flush=True)
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "turn":
        if CRASHES:
            raise ValueError("crash of MARK")
        print(json.dumps({"move": message["legal"][0]}), flush=True)
"""
UNBUILT = "int main(void)\n{\n    return MARK;\n}\n"

# Two that do not build meet each other, and that game has a second fault.
SOURCES = {"Steady Player": (".py", ENGINE.replace("CRASHES", "False")),
           "Second Seat Crasher": (".py", ENGINE.replace("CRASHES", "message['player'] == 2")),
           "Careless Typist": (".c", UNBUILT),
           "Hasty Typist": (".c", UNBUILT)}


def table_of_routes():
    source = (ROOT / "referee" / "site" / "http" / "router.c").read_text()
    table = re.search(r"Route routes\[\] = \{(.*?)\n\};", source, re.DOTALL)[1]
    rows = re.findall(r'\{(\w+),\s+"([^"]*)",\s+(PUBLIC|STUDENT),', table)
    assert len(rows) == table.count("{")
    return rows


ROUTES = table_of_routes()
STUDENT_ROUTES = [(method, path) for method, path, access in ROUTES if access == "STUDENT"]


class Student(Uploader):
    def __init__(self, server, row):
        super().__init__(server, row)
        self.name, self.mark = row["display_name"], f"secret_{row['student_id'][::-1]}"

    def open(self, path, method="GET", body=None):
        return self.server.open(path, method, body, self.headers)

    def stream(self, chunks, status=202):
        return self.json(UPLOAD, status, method="POST", body=iter(chunks))

    def download(self, number):
        with self.open(f"/me/versions/{number}") as response:
            assert response.status == 200
            return response.read()

    def versions(self):
        return self.me()["versions"]

    def begin(self, *headers, body=b""):
        """A socket on which an upload has begun."""
        client = socket.create_connection(("127.0.0.1", self.server.port), 60)
        lines = [f"POST {UPLOAD} HTTP/1.1", f"Host: localhost:{self.server.port}",
                 f"Authorization: Bearer {self.token}", *headers, "", ""]
        client.sendall("\r\n".join(lines).encode() + body)
        return client


def reply_on(client):
    with http.client.HTTPResponse(client) as response:
        response.begin()
        return response.status, json.load(response)


class Class(HandIn):
    def __init__(self, folder, names, *arguments, **options):
        rows = [f"{name},S{8800100 + place}\n" for place, name in enumerate(names)]
        super().__init__(folder, "--jobs", 1, *arguments,
                         roster="Name,Student ID\n" + "".join(rows), **options)
        links = read_links(self.out)
        self.students = [Student(self, links[name]) for name in names]

    def drafts(self):
        return list((self.out / "uploads" / "arriving").glob("*"))


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """For what needs no games."""
    folder = tmp_path_factory.mktemp("desk")
    (folder / "course" / "data").mkdir(parents=True)
    (folder / "course" / "data" / "book.txt").write_text("4\n")
    names = [f"Uploader {number}" for number in range(30)]
    with Class(folder, names, "--against", "@random", "--games", 2, "--time", "500ms", "--bank",
               "1m+1s", "--set", "width=5", "--seed", SEED, "--with", folder / "course") as server:
        yield server


@pytest.fixture
def student(desk):
    """One who has handed in nothing."""
    return desk.students.pop()


@contextlib.contextmanager
def played_class(folder, *flags):
    """Each of SOURCES has been checked and has played. `heard` is what the streams said."""
    with Class(folder, list(SOURCES), "--games", 2, *flags) as server, \
            server.open("/api/events") as stream:
        for each in server.students:
            ending, source = SOURCES[each.name]
            each.upload(source.replace("MARK", each.mark).encode(), each.mark + ending)
        server.heard = list(itertools.islice(events(stream), 12))
        wait_until(lambda: all(each.versions()[0]["status"] != "checking"
                               for each in server.students))
        yield server


def requests_for(path, server):
    """Every address of that route that could say something here."""
    ids = [game["id"] for game in games(server.out)]
    names = server.json("/data/crosstable")["names"]
    if path == "/data/entry":
        return [f"{path}?name={quote(name)}" for name in names]
    if path == "/api/me/versions":
        return [UPLOAD]
    if path.endswith("/"):
        return [path + rest for rest in [*ids, "1", "2", "python", "../1", "%2e%2e%2f0%2f1"]]
    return [path]


def ask(server, method, address, headers):
    """The status, and all that was said."""
    body = b'{"moves": []}' if method == "POST" else None
    with server.open(address, method, body, headers) as response:
        is_stream = response.headers["Content-Type"] == "text/event-stream"
        said = response.readline() if is_stream else response.read()
        assert response.headers["Referrer-Policy"] == "same-origin"
        if re.match("(/api)?/me", address):
            assert response.headers["Cache-Control"] == "no-store"
        return response.status, str(response.headers) + said.decode()


def hear_all(server, routes, headers):
    return "".join(ask(server, method, address, headers)[1] for method, path in routes
                   for address in requests_for(path, server))


def found_in(text, words):
    return [word for word in words if word in text]


def check_own_games(each, anonymous):
    public_name = each.me()["public_name"]
    assert (public_name == each.me()["name"]) == (not anonymous)
    [row] = [row for row in each.server.json("/api/standings")["standings"]
             if row["name"] == public_name]
    listed = each.json("/me/games")
    assert listed["total"] == listed["scheduled"] == len(listed["games"]) == 6
    assert all(listed[key] == row[key] for key in ("wins", "draws", "losses", "faults"))
    public = {game["id"]: game for game in each.server.json("/api/games")["games"]}
    for game in listed["games"]:
        record, seat = public.pop(game["id"]), game["seat"]
        assert record["players"][seat - 1] == public_name
        assert record["players"][2 - seat] == game["opponent"]
        results = {seat: "win", 3 - seat: "loss", 0: "draw", None: "none"}
        assert game["result"] == results[record["winner"]]
        own = each.json(f"/me/games/{game['id']}")
        assert bool(own["fault"]) == game["is_own_fault"]
        assert not own["fault"] or each.mark in own["fault"]["evidence"]
        assert "\x1b" not in (own["log"] or "")
    absent = each.json("/me/games/0000000000000000", 404)
    assert [each.json(f"/me/games/{other}", 404) for other in public] == [absent] * 6


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--anonymous"]])
def test_no_route_shows_a_student_what_is_anothers(tmp_path, flags):
    public_routes = [(method, path) for method, path, access in ROUTES if access == "PUBLIC"]
    reading = [(method, path) for method, path in STUDENT_ROUTES if method == "GET"]
    writing = [(method, path) for method, path in STUDENT_ROUTES if method != "GET"]
    with played_class(tmp_path, *flags) as server:
        everyone = server.students
        marks = [each.mark for each in everyone]
        tokens = [each.token for each in everyone]
        names = {each: [each.name, each.me()["name"]] if flags else []
                 for each in everyone}
        assert any("second_fault" in game for game in games(server.out))

        referee("report", server.out, "--out", tmp_path / "site", "--no-analysis", *flags)
        assert not list((tmp_path / "site").rglob("hand[-_]in*"))
        public = str(server.heard) + all_text(tmp_path / "site")
        for headers in ({}, {"Authorization": "Bearer wrong"}, everyone[0].headers):
            public += hear_all(server, public_routes, headers)
        assert not found_in(public, marks + tokens + sum(names.values(), []))

        seen = {each: hear_all(server, reading, each.headers) for each in everyone}
        assert f"log of {marks[0]}" in seen[everyone[0]]
        assert f"crash of {marks[1]}" in seen[everyone[1]]
        for each in everyone:
            check_own_games(each, bool(flags))
        for each in everyone:
            seen[each] += hear_all(server, writing, each.headers) + str(each.versions())
            assert each.download(3) == each.download(1)
            assert each.mark in seen[each] and not found_in(seen[each], tokens + [str(tmp_path)])
        for each, other in itertools.permutations(everyone, 2):
            assert not found_in(seen[each], [other.mark, *names[other]])
        assert not found_in(server.log(), tokens)


def test_every_route_of_a_student_is_marked_so():
    assert STUDENT_ROUTES == [(method, path) for method, path, _ in ROUTES
                              if re.match("(/api)?/me", path)]


@pytest.mark.parametrize("method, path", STUDENT_ROUTES)
def test_only_a_whole_token_in_its_header_gets_in(desk, method, path):
    token = desk.students[0].token
    address = path + ("1" if path.endswith("/") else "") + "?filename=notes.txt"
    changed = token[:-1] + ("a" if token[-1] != "a" else "b")
    values = ["", "Bearer", f"Bearer {changed}", f"Bearer {token[:-1]}", f"Bearer {token}a", token,
              f"Basic {token}", f"Bearer{token}", f"Bearer {token} {token}"]
    tries = [(address, {}), (f"{address}&token={token}&access_token={token}", {}),
             (address, {"Cookie": f"token={token}"}),
             *[(address, {"Authorization": value}) for value in values]]
    answers = {(status, re.sub("Date: .*", "", said))
               for status, said in (ask(desk, method, *each) for each in tries)}
    [(status, said)] = answers
    assert status == 401 and "WWW-Authenticate: Bearer" in said and "ask your instructor" in said
    assert token not in said + desk.log() and desk.students[0].versions() == []


def test_a_replaced_token_is_a_wrong_one_but_its_upload_may_finish(desk, student):
    with student.begin("Content-Length: 5", body=b"who") as client:
        wait_until(desk.drafts)
        referee("link", desk.out, student.name, "--replace")
        assert student.json("/api/me", 401) == desk.json("/api/me", 401)
        client.sendall(b"le")
        assert reply_on(client) == (202, {"number": 1})


def test_the_scheme_may_be_in_any_case(student):
    student.server.json("/api/me", headers={"Authorization": f"bEARER  {student.token} "})


def test_without_submit_the_routes_say_so(tmp_path):
    with Served(tmp_path / "out", "@random", "@depth1", "--games", 2) as server:
        for method, path in STUDENT_ROUTES:
            assert "takes no uploads" in server.json(path, 404, method=method)["error"]


def test_a_student_who_has_handed_in_nothing_has_empty_answers(student):
    me = student.me()
    assert me.pop("name") and me.pop("now").endswith("Z")
    assert me == {"public_name": None, "student": student.name, "members": [student.name],
                  "playing": None, "deadline": None, "is_open": True, "versions": []}
    assert student.json("/me/games") == {"total": 0, "scheduled": 0, "wins": 0, "draws": 0,
                                         "losses": 0, "faults": 0, "games": []}
    student.json("/me/games?offset=-1", 400)
    for number in ("1", "0", "-1", "one", "", str(2 ** 32 + 1)):
        student.json(f"/me/versions/{number}", 404)
        student.json(f"/me/again/{number}", 404, method="POST")
    student.json(UPLOAD, 405)
    student.json("/me/again/1", 413, method="POST", body=b" " * 10000)


@pytest.mark.slow
def test_the_assignment_has_the_settings_and_starters_that_work_under_them(student, tmp_path):
    assignment = student.json("/me/assignment")
    summary = student.server.json("/data/summary")
    assert SEED not in str(assignment)
    assert all(assignment[key] == summary[key] for key in ("game", "title", "options"))
    assert all(rule["text"] in assignment["rules"] for rule in summary["rules"])
    assert "at most 500ms a move" in dict(assignment["limits"])["Time"]
    assert assignment["max_upload_bytes"] == LIMIT
    assert {"C", "Python"} <= set(assignment["languages"])
    assert (assignment["course_files"], assignment["opponents"]) == (["data/book.txt"], ["random"])
    assert assignment["tester_options"] == "--time 500ms --bank 60s+1s --startup 60s --set width=5"
    for starter in assignment["starters"]:
        with student.open(f"/me/starters/{starter['kind']}") as response:
            assert response.headers.get_filename() == starter["filename"]
            text = response.read().decode()
        assert text == referee("starter", "link4", starter["kind"]).stdout
        (tmp_path / starter["filename"]).write_text(text)
    assert "rubric" not in str(assignment)
    for kind in ("rubric", "RUBRIC", "cobol", ""):
        student.json(f"/me/starters/{kind}", 404)
    subprocess.run([sys.executable, "tester.py", *shlex.split(assignment["tester_options"]),
                    sys.executable, "engine.py"], cwd=tmp_path, check=True, capture_output=True)


@pytest.mark.slow
def test_starters_hold_only_the_students_part_of_a_rules_file(tmp_path):
    rules = (ROOT / "referee" / "rules" / "kalah.py").read_text()
    (tmp_path / "sowing.py").write_text(f"{rules}\n# not for students\nBEST = 'a secret plan'\n")
    with Class(tmp_path, ["Curious Reader"], game=tmp_path / "sowing.py") as server:
        [reader] = server.students
        assignment = reader.json("/me/assignment")
        assert assignment["rules"] == server.json("/data/summary")["about"] != ""
        for starter in assignment["starters"]:
            status, said = ask(server, "GET", f"/me/starters/{starter['kind']}", reader.headers)
            assert status == 200 and "a secret plan" not in said
    (tmp_path / "hidden.py").write_text(f"# not for students\n{rules}")
    done = referee("serve", tmp_path / "hidden.py", "--submit", "--roster", tmp_path / "roster.csv",
                   "--out", tmp_path / "other", "--listen", "127.0.0.1:0", status=2, timeout=60)
    assert "# not for students" in done.stderr


@pytest.mark.slow
def test_games_come_in_pages_with_own_faults_first_and_then_the_newest(tmp_path):
    with Class(tmp_path, ["Second Seat Crasher"], "--against", "@random", "--games", 52) as server:
        [crasher] = server.students
        crasher.upload(SOURCES[crasher.name][1].encode(), "engine.py")
        wait_until(lambda: crasher.json("/me/games")["total"] == 52, 120)
        pages = [crasher.json(f"/me/games?offset={offset}")["games"] for offset in (0, 50, 52)]
        expected = sorted(reversed(games(server.out)), key=lambda game: "fault" not in game)
        assert [len(page) for page in pages] == [50, 2, 0]
        assert [game["id"] for game in sum(pages, [])] == [game["id"] for game in expected]

        crasher.upload(UNBUILT.encode(), "engine.c")
        wait_until(lambda: crasher.me()["playing"] == 2)
        wait_until(lambda: standings(server.out)["played"] == 52
                   and crasher.json("/me/games")["faults"] == 52)
        crasher.json(f"/me/games/{expected[0]['id']}", 404)


@pytest.mark.parametrize("is_chunked", [False, True])
def test_the_largest_upload_comes_back_as_it_was_sent(student, is_chunked):
    body = random.Random(1).randbytes(LIMIT)
    answer = student.stream([body[:7], body[7:]]) if is_chunked else student.upload(body, "a.txt")
    assert answer == {"number": 1}
    assert student.download(1) == body


def test_a_version_names_its_sender_and_what_it_goes_back_to(student):
    student.upload(b"first", "first.txt")
    student.upload(b"second", "notes.txt")
    assert student.json("/me/again/1", 202, method="POST") == {"number": 3}
    assert [(each["number"], each["filename"], each["size"], each["by"], each["copy_of"])
            for each in student.versions()] == [(1, "first.txt", 5, student.name, None),
                                                (2, "notes.txt", 6, student.name, None),
                                                (3, "first.txt", 5, student.name, 1)]


def test_a_client_that_asks_first_is_told_to_go_on(student):
    with student.begin("Content-Length: 5", "Expect: 100-continue") as client:
        assert client.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        client.sendall(b"whole")
        assert reply_on(client) == (202, {"number": 1})


@pytest.mark.parametrize("header, start", [("Content-Length: 900000", b""),
                                           ("Transfer-Encoding: chunked", b"fffff\r\n")])
def test_half_an_upload_is_on_the_disk_and_then_leaves_nothing(desk, student, header, start):
    with student.begin(header, body=start + b"x" * 300000):
        wait_until(lambda: [draft for draft in desk.drafts() if draft.stat().st_size == 300000])
    wait_until(lambda: not desk.drafts())
    assert student.upload(b"whole") == {"number": 1}


def test_a_hang_up_that_comes_with_the_last_bytes_frees_the_students_place(desk, student):
    for _ in range(3):
        with student.begin("Content-Length: 900") as client:
            wait_until(desk.drafts)
            client.send(b"half", socket.MSG_MORE)
        wait_until(lambda: not desk.drafts(), 10)  # the server's own timeout is longer


def test_a_refusal_needs_only_the_headers(desk, student):
    def status_for(*headers):
        with student.begin(*headers) as client:
            assert client.recv(10, socket.MSG_PEEK) == b"HTTP/1.1 4"
            return reply_on(client)[0]

    for asks in ([], ["Expect: 100-continue"]):
        assert status_for(f"Content-Length: {LIMIT + 1}", *asks) == 413
        assert status_for(f"Content-Length: {2 ** 63 + 1}", *asks) == 413
        assert status_for("Content-Length: 9", "Origin: https://other.example", *asks) == 403
    with student.begin("Content-Length: 9"), student.begin("Transfer-Encoding: chunked"):
        wait_until(lambda: len(desk.drafts()) == 2)
        assert status_for("Content-Length: 9") == 429
    wait_until(lambda: not desk.drafts())
    student.token = "wrong"
    assert status_for("Content-Length: 9") == 401


def test_chunks_are_refused_as_soon_as_they_pass_the_limit(desk, student):
    with student.begin("Transfer-Encoding: chunked",
                       body=b"%x\r\n" % (2 * LIMIT) + bytes(LIMIT + 1)) as client:
        status, answer = reply_on(client)
    assert status == 413 and "16 MiB" in answer["error"]
    assert desk.drafts() == student.versions() == []


@pytest.mark.slow
def test_a_refusal_reaches_a_client_that_sends_everything_first(student):
    student.server.json(UPLOAD, 401, method="POST", body=bytes(LIMIT))
    student.upload(bytes(LIMIT), "", 400)
    student.upload(bytes(LIMIT + 1), status=413)
    student.stream([bytes(LIMIT)] * 2, 413)


def test_too_many_uploads_are_told_how_long_to_wait(student):
    for _ in range(10):
        student.upload(b"again", "notes.txt")
    with student.open(UPLOAD, "POST", bytes(LIMIT)) as response:
        [wait] = response.headers.get_all("Retry-After")
        assert response.status == 429 and 0 < int(wait) <= 31


@pytest.mark.slow
def test_curl_uploads_and_hears_each_refusal(student, tmp_path):
    def curl(*arguments):
        done = subprocess.run(
            ["curl", "-sS", "--noproxy", "*", "-w", "%{http_code}", "-H",
             f"Authorization: Bearer {student.token}", *arguments, student.server.url + UPLOAD[1:]],
            cwd=tmp_path, check=True, capture_output=True, text=True)
        return int(done.stdout[-3:]), json.loads(done.stdout[:-3])

    (tmp_path / "small").write_bytes(bytes(2 * MIB))
    (tmp_path / "large").write_bytes(bytes(2 * LIMIT))
    assert curl("--data-binary", "@small") == (202, {"number": 1})
    status, answer = curl("-F", "file=@small")
    assert status == 400 and "--data-binary @" in answer["error"]
    for header in ("Expect: 100-continue", "Expect:", "Transfer-Encoding: chunked"):
        assert curl("-H", header, "--data-binary", "@large")[0] == 413


@pytest.mark.slow
def test_a_browser_uploads_and_hears_each_refusal(student, tab):
    def post(token, size):
        return tab.script(f"""fetch("{UPLOAD}", {{method: "POST", body: new Uint8Array({size}),
            headers: {{Authorization: "Bearer {token}"}}}})
            .then(async (reply) => [reply.status, Object.keys(await reply.json())], String)""")

    tab.open(student.server.url)
    assert post(student.token, MIB) == [202, ["number"]]
    assert post("wrong", LIMIT) == [401, ["error"]]
    assert post(student.token, 2 * LIMIT) == [413, ["error"]]
    tab.browser.get_log("browser")  # which lists those refusals


def test_an_awkward_file_name_cannot_break_its_header(student):
    names = ['my "best"; é=100%.txt', "<img src=x>&a+b#?.txt", "棋" * 80 + ".txt", "-'.txt"]
    safe = r"""attachment; filename="[\w.-]+"; filename\*=UTF-8''([\w.%-]+)"""
    for number, name in enumerate(names, 1):
        student.upload(b"<script>", name)
        with student.open(f"/me/versions/{number}") as response:
            assert response.headers["Content-Type"] == "application/octet-stream"
            found = re.fullmatch(safe, response.headers["Content-Disposition"], re.ASCII)
        assert unquote(found[1]) == name
    assert [version["filename"] for version in student.versions()] == names
    for query in ("", "?filename", "?filename=a%0d%0aSet-Cookie:b", "?filename=%ff.py"):
        student.json(f"/api/me/versions{query}", 400, method="POST", body=b"text")


@pytest.mark.slow
def test_a_slow_upload_may_outlast_a_request_and_a_trickle_may_not(desk, student):
    def is_closed(client):
        with contextlib.suppress(ConnectionError):
            client.sendall(b"x")
            return bool(select.select([client], [], [], 0)[0])
        return True

    with student.begin("Transfer-Encoding: chunked") as steady, \
            student.begin("Content-Length: 900000") as trickling:
        began = time.monotonic()
        while not is_closed(trickling):
            assert time.monotonic() - began < 90
            steady.sendall(b"2000\r\n" + bytes(0x2000) + b"\r\n")
            time.sleep(0.2)
        steady.sendall(b"0\r\n\r\n")
        assert reply_on(steady) == (202, {"number": 1})
    wait_until(lambda: not desk.drafts())


def test_the_server_stops_cleanly_with_uploads_at_every_point(tmp_path):
    names = [f"Late Uploader {number}" for number in range(8)]
    with contextlib.ExitStack() as clients, Class(tmp_path, names) as server:
        halfway, refused, reader, *finishing = server.students
        reader.upload(bytes(LIMIT), "notes.txt")
        clients.enter_context(reader.open("/me/versions/1"))
        clients.enter_context(halfway.begin("Content-Length: 900", body=b"half"))
        clients.enter_context(halfway.begin("Transfer-Encoding: chunked", body=b"ff\r\nhalf"))
        lingering = clients.enter_context(refused.begin(f"Content-Length: {2 * LIMIT}"))
        assert reply_on(lingering)[0] == 413
        last = [clients.enter_context(each.begin("Content-Length: 5", body=b"whol"))
                for each in finishing * 2]
        wait_until(lambda: len(server.drafts()) == 2 + len(last))
        asking = http.client.HTTPConnection("127.0.0.1", server.port)
        clients.callback(asking.close)
        asking.request("GET", "/me/assignment", headers=reader.headers)
        for client in last:
            client.sendall(b"e")
    stored = {path.read_bytes()[:9] for path in server.out.glob("uploads/*/*.upload")}
    assert server.drafts() == [] and stored <= {b"whole", bytes(9)}
