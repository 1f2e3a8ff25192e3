"""Which students an entry belongs to."""

import csv
import io

from submissions import SHELL, write_files
from support import referee
from test_class import play


def test_a_partner_with_no_number_is_not_missing(tmp_path):
    metadata = ("submission_1:\n  :submitters:\n"
                "  - {':name': Has Number, ':sid': '12', ':email': has@example.edu}\n"
                "  - {':name': No Number, ':email': none@example.edu}\n")
    write_files(tmp_path, {"roster.csv": "Name,SID,Email\nHas Number,12,has@example.edu\n"
                                         "No Number,13,none@example.edu\n"})
    played = play(tmp_path, {"submission_1/run": SHELL, "submission_metadata.yml": metadata},
                  "--roster", tmp_path / "roster.csv")
    assert [entry["student_id"] for entry in played.entries.values()] == ["12,13"]
    assert "no submission" not in played.printed


def test_a_roster_gives_names_and_ids(tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text('Spring grades\r\nStudent;ID;SIS User ID\r\n    Points Possible;;\r\n'
                      '"Handed, In";101;007\r\n"Never, Came";102;008\r\n', encoding="utf-16")
    played = play(tmp_path, {"handedin_101_1_run": SHELL, "stranger_999_2_run": SHELL},
                  "--roster", roster)
    assert "Never, Came" in played.printed
    table = csv.DictReader(io.StringIO(referee("standings", played.out, "--csv").stdout))
    rows = {row["display_name"]: (row["student_id"], row["status"]) for row in table}
    assert rows["Handed, In"] == ("007", "ok") and rows["Never, Came"] == ("008", "missing")
