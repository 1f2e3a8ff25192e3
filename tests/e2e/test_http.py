"""The routes of `referee serve`, its guards and its limits."""

import contextlib
import csv
import itertools
import json
import random
import resource
import select
import socket
import time
from urllib.parse import quote

import pytest

from site_support import (AWKWARD, COMMENT, EVIDENCE, NAMES, PRIVATE, Served, awkward_folder,
                          events)
from support import games, referee, standings, wait_until

PUBLIC = "https://games.example.edu/cs101/"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return awkward_folder(tmp_path_factory.mktemp("http") / "out")


@pytest.fixture(scope="module")
def server(stored):
    with Served(stored[0], "--public-url", PUBLIC) as running:
        yield running


def everything(server):
    """All that the server says about its tournament, as one text."""
    listed = server.json("/api/games")
    paths = ["/api/standings", "/data/summary", "/data/crosstable"]
    paths += [f"/data/entry?name={quote(name)}" for name in server.json(paths[2])["names"]]
    paths += [f"/{route}/{game['id']}" for game in listed["games"]
              for route in ("api/games", "data/games", "data/analysis")]
    with server.open("/data/live") as stream:
        pulse = next(events(stream))
    return json.dumps([listed, pulse, *map(server.json, paths)], ensure_ascii=False)


def test_standings_are_the_commands_without_student_ids(server, stored):
    expected = standings(stored[0])
    for row in expected["standings"]:
        for each in [row, *row["members"]]:
            del each["student_id"]
    assert server.json("/api/standings") == expected


def test_games_are_listed_in_log_order_filtered_and_paged(server, stored):
    ids = [record["id"] for record in games(stored[0].path)]

    def page(query):
        answer = server.json(f"/api/games?{query}")
        return answer["total"], [game["id"] for game in answer["games"]]

    assert page("") == page("limit=999999") == (6, ids)
    assert page("offset=1&limit=2") == (6, ids[1:3])
    assert page("offset=6") == page("limit=0") == (6, [])
    assert page(f"player={quote(AWKWARD)}&offset=1") == (4, ids[3:])
    assert page("player=nobody") == (0, [])
    for query in ("limit=-1", "limit=ten", "offset=1.5", "offset=", f"offset={10 ** 30}"):
        server.json(f"/api/games?{query}", 400)


def test_one_game_is_the_commands_without_evidence(server, stored):
    folder, _, lost = stored
    expected = json.loads(referee("replay", folder, lost["id"], "--json").stdout)
    del expected["fault"]["evidence"]
    assert server.json(f"/api/games/{lost['id']}") == expected
    assert server.json(f"/api/games/{lost['id'][:8]}") == expected


def test_nothing_private_is_served(server):
    text = everything(server)
    assert COMMENT in text and "Flush it." in text
    assert not [word for word in [*PRIVATE, EVIDENCE] if word in text]


@pytest.mark.parametrize("path", [
    "/api/games/0000000000000000", "/api/games/", "/api/nothing", "/games.jsonl", "/logs/",
    "/tournament.json", "/../tournament.json", "/assets/%2e%2e/%2e%2e/main.c", "/assets",
    "/../../engines/starters/tester.py", "/data/entry", "/data/analysis/zz", "/cs1012/"])
def test_what_is_not_a_route_is_not_found(server, path):
    server.json(path, 404)


def test_the_page_has_a_strict_policy(server):
    with server.open("/") as page:
        assert page.headers["Content-Type"].startswith("text/html")
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]


def test_methods_are_checked(server):
    server.json("/api/standings", 405, method="POST")
    server.json("/api/games", 405, method="DELETE")
    server.json("/play/move", 405)
    for path in ("/", "/api/standings", "/api/games", "/api/events"):
        with server.open(path, "HEAD") as response:
            assert response.status == 200


def test_only_its_own_host_names_are_accepted(server):
    for host in (f"localhost:{server.port}", "games.example.edu", "GAMES.example.edu:443"):
        server.json("/api/standings", headers={"Host": host})
    for host in ("other.example", f"other.example:{server.port}", "localhost:1", "",
                 f"127.0.0.1.other.example:{server.port}"):
        server.json("/api/standings", 403, headers={"Host": host})


def test_a_post_from_another_origin_is_refused(server):
    for origin in (server.url.rstrip("/"), "https://games.example.edu"):
        server.post("/play/position", {"moves": []}, headers={"Origin": origin})
    for origin in ("https://other.example", "null", "http://127.0.0.1:1",
                   "https://games.example.edu.other.example", "http://games.example.edu:81"):
        server.post("/play/position", {"moves": []}, 403, headers={"Origin": origin})
    server.post("/", {}, 403, headers={"Sec-Fetch-Site": "cross-site"})


def test_the_prefix_may_be_left_on_or_taken_off(server):
    assert server.json("/cs101/api/standings") == server.json("/api/standings")
    with server.open("/cs101") as response:
        assert (response.status, response.headers["Location"]) == (302, "/cs101/")


def test_large_requests_are_refused(server):
    server.json("/play/move", 413, method="POST", headers={"Content-Length": str(10 ** 9)})
    server.json("/play/move", 413, method="POST", body=iter([b" " * 5000] * 2))
    with server.open("/", headers={"Padding": "x" * 33000}) as response:
        assert response.status == 431


def test_the_server_rules_on_browser_moves(server):
    position = server.post("/play/position", {"moves": [1, 1, 1, 1]})
    assert position["legal"] == [2, 3, 4] and "full" in position["illegal"][1]
    assert server.post("/play/position", {"moves": [1, 2, 1, 2, 1, 2, 1]})["winner"] == 1
    for body in ({"moves": [5]}, {"moves": [1.5]}, {"moves": "12"}, [], None):
        server.post("/play/position", body, 400)
    server.json("/play/move", 400, method="POST", body=b"\xff{")


def test_engines_answer_browser_moves(server):
    game = server.start_game(builtin="depth2")
    assert game.move([1, 2, 1, 2, 1])["move"] == 1
    for over_or_not_its_turn in ([1, 2, 1, 2, 1, 2, 1], [1, 2]):
        game.ask(over_or_not_its_turn, 400)
    for opponent in ({"builtin": "depth1000"}, {"entry": "nobody"}, {}, None):
        server.post("/play/start", opponent, 404)
    fault = server.entry_move(AWKWARD)["fault"]
    assert list(fault) == ["reason", "detail"]


def test_show_evidence_shows_that_and_no_more(tmp_path):
    with Served(awkward_folder(tmp_path / "out")[0], "--show-evidence") as server:
        text = everything(server)
    assert EVIDENCE in text and not [word for word in PRIVATE if word in text]


def test_anonymous_has_the_reports_pseudonyms_everywhere(tmp_path):
    folder, won, _ = awkward_folder(tmp_path / "out")
    referee("report", folder, "--out", tmp_path / "site", "--anonymous", "--no-analysis")
    with open(folder.path / "pseudonyms.csv", newline="") as file:
        pseudonym = {row["name"]: row["pseudonym"] for row in csv.DictReader(file)}[NAMES[0]]
    with Served(folder, "--anonymous", "--show-evidence") as server:
        text = everything(server)
        assert server.json(f"/api/games?player={pseudonym}")["total"] == 4
        assert server.json(f"/api/games?player={NAMES[0]}")["total"] == 0
        server.json(f"/data/entry?name={NAMES[0]}", 404)
        server.post("/play/start", {"entry": NAMES[0]}, 404)
        assert server.entry_move(pseudonym)["fault"]
    hidden = [*PRIVATE, *NAMES[:2], "onerror", "Display Name", "Never Submitted", EVIDENCE, COMMENT,
              "a line in words", "lecture-laptop", "seeds", '"late": true', *won["fingerprints"]]
    assert not [word for word in hidden if word in text]


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--anonymous"]])
def test_each_new_game_is_an_event_while_other_clients_stall(tmp_path, flags):
    (tmp_path / "class").mkdir()
    out = tmp_path / "out"
    with Served(out, "@random", "--class", tmp_path / "class", "--games", 4, *flags) as server, \
            server.open("/api/events") as stream, server.open("/api/events"), \
            socket.create_connection(("127.0.0.1", server.port)) as stalled:
        stalled.sendall(b"GET /api/standings HTTP/1.1\r\nHost: ")
        assert stream.headers["Content-Type"] == "text/event-stream"
        (tmp_path / "class" / "late_uploader.py").write_text("raise SystemExit('own words')\n")
        received = list(itertools.islice(events(stream), 4))
        assert received == [("game", game) for game in server.json("/api/games")["games"]]
        assert server.json("/api/standings")["played"] == 4
    assert [game["id"] for _, game in received] == [game["id"] for game in games(out)]
    assert ("late_uploader" in str(received)) == (not flags) and "own words" not in str(received)


@pytest.mark.slow
def test_streams_are_limited_and_a_closed_one_makes_room(tmp_path):
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200))

    def is_accepted():
        with server.open("/api/events") as response:
            return response.status == 200

    with Served(tmp_path / "out", "@random", "@depth1", "--jobs", 1,
                preexec_fn=few_files) as server:
        with contextlib.ExitStack() as streams:
            for _ in range(50):
                assert streams.enter_context(server.open("/api/events")).status == 200
            server.json("/api/events", 503)
            server.wait_for_games(2)
        wait_until(is_accepted)


@pytest.mark.parametrize("flag, value", [
    ("--listen", "8080"), ("--listen", "127.0.0.1:99999"), ("--listen", "::1:80"),
    ("--listen", "127.0.0.1:"), ("--public-url", "example.edu/x"), ("--public-url", "https://"),
    ("--public-url", "https://example.edu/x?y")])
def test_a_bad_address_is_bad_usage(tmp_path, flag, value):
    done = referee("serve", "link4", "@random", "--out", tmp_path / "out", flag, value, status=2)
    assert flag in done.stderr


def test_a_port_in_use_is_named(server, tmp_path):
    done = referee("serve", "link4", "@random", "--out", tmp_path / "out",
                   "--listen", f"127.0.0.1:{server.port}", status=3)
    assert f"cannot listen on 127.0.0.1:{server.port}" in done.stderr


@pytest.mark.slow
def test_clients_may_leave_at_any_point_while_the_entries_change_and_the_server_stops(tmp_path):
    chance = random.Random(1)
    (tmp_path / "class").mkdir()
    with contextlib.ExitStack() as clients, \
            Served(tmp_path / "out", "@random", "@depth1", "--games", 20000, "--anonymous",
                   "--class", tmp_path / "class") as server:
        game = wait_until(lambda: server.json("/api/games")["games"])[0]["id"]
        lines = [f"GET {path}" for path in (
            "/api/events", "/data/live", "/api/standings", "/data/crosstable", "/api/games",
            "/data/entry?name=random", f"/data/analysis/{game}")] + ["POST /play/move"] * 2

        def visit():
            body = json.dumps({"moves": [], "handle": server.start_game(builtin="depth2").handle})
            for line in chance.sample(lines, len(lines)):
                client = clients.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                request = (f"{line} HTTP/1.1\r\nHost: localhost:{server.port}\r\n"
                           f"Content-Length: {len(body)}\r\n\r\n{body}").encode()
                client.sendall(request[:chance.choice([None, None, 30, -5])])
                if chance.random() < 0.8:
                    client.close()
            time.sleep(0.05)
            return len(server.json("/api/standings")["standings"])

        (tmp_path / "class" / "late_uploader.py").write_text("raise SystemExit\n")
        wait_until(lambda: visit() == 3)
        visit()
    assert {game["reason"] for game in games(tmp_path / "out")
            if "late_uploader" not in game["players"]} == {"rules"}


@pytest.mark.slow
def test_a_request_that_trickles_is_closed_and_one_that_waits_on_us_is_not(tmp_path):
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200))

    def connect(first_bytes):
        client = clients.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
        client.sendall(first_bytes.replace(b"HOST", b"Host: localhost:%d" % server.port))
        return client

    def is_open_after_one_more_byte(client):
        try:
            client.sendall(b"a")
            return not select.select([client], [], [], 0)[0] or client.recv(65536) != b""
        except ConnectionError:
            return False

    folder = awkward_folder(tmp_path / "out")[0]
    post = b"POST /play/move HTTP/1.1\r\nHOST\r\n"
    beginnings = [b"GET /", b"GET / HTTP/1.1\r\nX: ", post + b"Content-Length: 8000\r\n\r\n",
                  post + b"Transfer-Encoding: chunked\r\n\r\nfff\r\n",
                  b"GET /api/standings HTTP/1.1\r\nHOST\r\n\r\nGET /second"]
    with contextlib.ExitStack() as clients, \
            Served(folder, "--jobs", 1, preexec_fn=few_files) as server:
        stream = connect(b"GET /api/events HTTP/1.1\r\nHOST\r\n\r\n")
        trickling = [connect(beginnings[number % 5]) for number in range(99)]
        shut_out = connect(b"GET /api/standings HTTP/1.1\r\nHOST\r\n\r\n")
        began = time.monotonic()
        while trickling := list(filter(is_open_after_one_more_byte, trickling)):
            assert time.monotonic() - began < 90
            time.sleep(0.2)
        assert shut_out.recv(12) == b"HTTP/1.1 200"
        assert stream.recv(12) == b"HTTP/1.1 200"
        ended = select.poll()
        ended.register(stream, select.POLLRDHUP)
        assert ended.poll(0) == []
