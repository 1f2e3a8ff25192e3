"""What is exactly at a limit of docs/reference/limits.md is taken, and one more is not."""

import json

import pytest

from submissions import SHELL, write_files, write_zip
from support import referee

MIB = 1 << 20


def prepare(folder, *arguments, status):
    return referee("run", "link4", "@random", "@depth1", "--no-play", "--out", "out", *arguments,
                   cwd=folder, status=status)


@pytest.mark.slow
@pytest.mark.parametrize("option, top, row", [
    ("--roster", "Spring\nStudent,ID,SIS User ID\n  Points Possible,,\n", "Some One,{0},S{0}\n"),
    ("--teams", "Team,Username\n", "t{0},u{0}\n"),
], ids=["roster", "teams"])
def test_headings_do_not_count_as_students(tmp_path, option, top, row):
    rows = [row.format(number) for number in range(100000, 120001)]
    write_files(tmp_path, {"over.csv": top + "".join(rows), "at.csv": top + "".join(rows[1:])})
    assert "limit of 20000" in prepare(tmp_path, option, "over.csv", status=2).stderr
    prepare(tmp_path, option, "at.csv", status=0)


def submissions_past_each_limit(by):
    """Each has a report and no program, so that nothing is built."""
    return {
        "size": {"a.pdf": bytes(64 * MIB + by)},
        "files": {f"{number}.pdf": "" for number in range(2000 + by)},
        "folders": {"a.pdf": "", "d/" * (20 + by) + "b.pdf": ""},
        "path": {"a.pdf": "", ("d" * 199 + "/") * 4 + "n" * (196 + by) + ".pdf": ""},
        "name": {"n" * 251 + ".pdf": ""},
    }


@pytest.mark.slow
def test_a_submission_may_reach_each_limit(tmp_path):
    files = {f"{limit}{by}/{path}": contents for by in (0, 1)
             for limit, submission in submissions_past_each_limit(by).items()
             for path, contents in submission.items()}
    write_zip(tmp_path / "class", files | {"plain/run": SHELL})
    prepare(tmp_path, "--class", "class", status=0)
    entries = json.loads((tmp_path / "out" / "tournament.json").read_text())["entries"]
    refused = {entry["name"] for entry in entries if "refusal" in entry}
    assert refused == {"size1", "files1", "folders1", "path1"}
