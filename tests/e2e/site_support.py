"""What the site's tests share: a running server, and a folder full of awkward text."""

import base64
import gzip
import http.client
import json
import os
import signal
import tempfile
from urllib.parse import urlsplit

from stored import Stored
from support import start_referee, wait_until

MARKUP = "<img src=x onerror=alert(1)>"
AWKWARD = f"zz/é #?&%\"{MARKUP}"
NAMES = ["first_author", "second_author", AWKWARD]
COMMENT = "</script><b>a comment</b>"
EVIDENCE = "<i>Traceback from the engine</i>"
STUDENT_IDS = ["S7700123", "S7700456"]
PRIVATE = [*STUDENT_IDS, "U5500789", "a later secret", "compiler said", "/home/instructor"]


def awkward_folder(path):
    """Six games of 4x4 link4, which the solver needs no time for. Returns it and two records."""
    first, second, awkward = NAMES
    folder = Stored(
        path, NAMES, options={"width": 4, "height": 4},
        entries={first: {"display_name": "Display Name", "student_id": STUDENT_IDS[0],
                         "user_id": "U5500789", "late": True},
                 awkward: {"source": "echo compiler said; : /home/instructor"}},
        missing=[{"display_name": "Never Submitted", "student_id": STUDENT_IDS[1]}])
    note = {"score": 5, "depth": 2, "pv": "a line in words", "comment": COMMENT}
    won = folder.play(first, second, 1, notes=[note] + [None] * 6, host="lecture-laptop",
                      from_a_later_release="a later secret")
    folder.play(second, first, 2)
    lost = folder.forfeit(first, awkward, 2, "timeout", evidence=EVIDENCE, detail="Flush it.")
    folder.forfeit(awkward, first, 1, "timeout", evidence=EVIDENCE, detail="Flush it.")
    folder.forfeit(second, awkward, None, "no_start", evidence=EVIDENCE, cause="no_ready")
    folder.play(awkward, second, 1)
    return folder, won, lost


class Served:
    """`referee serve` on a free port. Leaving the block checks that it stops cleanly."""

    def __init__(self, out, *arguments, game="link4", **options):
        self.errors = tempfile.TemporaryFile("w+")
        self.process = start_referee("serve", game, "--out", out, "--listen", "127.0.0.1:0",
                                     *arguments, stderr=self.errors, **options)
        self.url = next((word for word in self.process.stdout.readline().split()
                         if word.startswith("http://")), None)
        assert self.url, self.stop()
        self.port = urlsplit(self.url).port

    def __enter__(self):
        return self

    def __exit__(self, *_):
        errors = self.stop()
        assert self.process.returncode == 0 and "Sanitizer" not in errors, errors

    def log(self):
        """What it has written to stderr so far."""
        return os.pread(self.errors.fileno(), 1 << 20, 0).decode()

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        try:
            self.process.communicate(timeout=60)
        finally:
            self.process.kill()
        with self.errors:
            self.errors.seek(0)
            return self.errors.read()

    def open(self, path, method="GET", body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, {"Connection": "close"} | (headers or {}))
        return connection.getresponse()

    def json(self, path, status=200, **options):
        with self.open(path, **options) as response:
            answer = json.load(response)
        assert response.status == status, answer
        assert response.headers["Content-Type"] == "application/json"
        assert status < 300 or answer["error"]
        return answer

    def post(self, path, body, status=200, **options):
        return self.json(path, status, method="POST", body=json.dumps(body), **options)

    def start_game(self, **opponent):
        """A browser game against an `entry`, once it is built, or a `builtin`."""
        def ask():
            with self.open("/play/start", "POST", json.dumps(opponent)) as response:
                return response.status != 503 and json.load(response)
        return BrowserGame(self, wait_until(ask)["handle"])

    def entry_move(self, name):
        """What an entry answers in the initial position."""
        return self.start_game(entry=name).move([])

    def wait_for_games(self, count):
        wait_until(lambda: self.json("/api/standings")["played"] == count)


class BrowserGame:
    """Asks for an engine's moves as the Play page does."""

    def __init__(self, server, handle):
        self.server, self.handle = server, handle

    def ask(self, moves, status=200):
        return self.server.post("/play/move", {"handle": self.handle, "moves": moves}, status)

    def move(self, moves):
        """The first reply that is not pending, be it an error."""
        def ask():
            body = json.dumps({"handle": self.handle, "moves": moves})
            with self.server.open("/play/move", "POST", body) as response:
                answer = json.load(response) | {"status": response.status}
            return answer.get("progress") not in ("waiting", "starting", "thinking") and answer
        return wait_until(ask)

    def stop(self):
        self.server.post("/play/stop", {"handle": self.handle})


def events(response):
    """Yields the name and the parsed data of each server-sent event."""
    name = "message"
    for line in response:
        field, _, value = line.decode().rstrip("\n").partition(": ")
        if field == "event":
            name = value
        elif field == "data":
            yield name, json.loads(value)
            name = "message"


def view(site, name):
    value = json.loads((site / "data" / f"{name}.js").read_text().partition(", ")[2][:-3])
    return json.loads(gzip.decompress(base64.b64decode(value))) if isinstance(value, str) else value


def all_text(site):
    return "".join(path.name + path.read_text() for path in site.rglob("*") if path.is_file())
