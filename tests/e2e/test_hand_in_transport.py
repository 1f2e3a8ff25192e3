"""How an upload travels: streaming, refusals that arrive, and connections that end early."""

import contextlib
import http.client
import json
import random
import re
import select
import socket
import subprocess
import time
from urllib.parse import unquote

import pytest

from routes_support import LIMIT, MIB, UPLOAD, Class, desk, reply_on, student
from support import wait_until
from tabs import browser, tab

__all__ = ["browser", "desk", "student", "tab"]  # fixtures, which only pytest uses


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
