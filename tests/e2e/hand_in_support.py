"""What the tests of handing in share: a roster, a daemon that takes uploads, and its students."""

import csv
import json
from urllib.parse import quote

from site_support import Served
from submissions import as_bytes
from support import wait_until

EARLY, LATE, ABSENT = "Early Uploader", "Late Uploader", "Never Uploads"
ROSTER = f"""Name,Student ID,Email
{EARLY},S7700123,early1@example.edu
{LATE},S7700456,late1@example.edu
{ABSENT},S7700789,never1@example.edu
"""
PATIENT = "--time", "20s", "--startup", "60s"


def read_links(out):
    """The rows of links.csv, by display name."""
    with (out / "links.csv").open(encoding="utf-8", newline="") as file:
        return {row["display_name"]: row for row in csv.DictReader(file)}


class HandIn(Served):
    """`referee serve --submit`, with its folder in work/out."""

    def __init__(self, work, *arguments, roster=ROSTER, **options):
        self.out = work / "out"
        (work / "roster.csv").write_bytes(as_bytes(roster))
        super().__init__(self.out, "--submit", "--roster", work / "roster.csv", *PATIENT,
                         *arguments, **options)

    def student(self, name=EARLY):
        return Uploader(self, read_links(self.out)[name])


class Uploader:
    def __init__(self, server, row):
        self.server, self.token, self.link = server, row["token"], row["link"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def json(self, path, status=200, **options):
        return self.server.json(path, status, headers=self.headers, **options)

    def me(self):
        return self.json("/api/me")

    def upload(self, contents, name="engine.py", status=202):
        """The answer, once it is stored."""
        return self.json(f"/api/me/versions?filename={quote(name)}", status, method="POST",
                         body=as_bytes(contents))

    def version(self, number):
        return next(each for each in self.me()["versions"] if each["number"] == number)

    def result(self, number):
        """Waits for it."""
        wait_until(lambda: self.version(number)["status"] != "checking", 180)
        return self.version(number)

    def hand_in(self, contents, name="engine.py"):
        """The version, once it has been checked."""
        return self.result(self.upload(contents, name)["number"])


def stored_entries(folder):
    entries = json.loads((folder / "tournament.json").read_text())["entries"]
    return {entry["name"]: entry for entry in entries}
