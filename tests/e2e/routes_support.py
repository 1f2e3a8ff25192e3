"""What the tests of a student's routes share. Import `desk` along with `student`."""

import http.client
import json
import socket

import pytest

from hand_in_support import HandIn, Uploader, read_links

MIB = 1024 * 1024
LIMIT = 16 * MIB
UPLOAD = "/api/me/versions?filename=notes.txt"
SEED = "7654321098"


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
