"""The routes of `serve --submit`: who gets in, and what they see."""

import contextlib
import itertools
import re
import shlex
import subprocess
import sys
from urllib.parse import quote

import pytest

from routes_support import LIMIT, SEED, UPLOAD, Class, desk, reply_on, student
from site_support import Served, all_text, events
from support import ROOT, games, referee, standings, wait_until

__all__ = ["desk", "student"]  # fixtures, which only pytest uses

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
