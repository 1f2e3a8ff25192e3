"""The students' links: who gets one, who keeps one, and replacing one."""

import stat

import pytest

from hand_in_support import ABSENT, EARLY, LATE, ROSTER, HandIn, read_links, stored_entries
from submissions import SHELL
from support import referee, wait_until

TEAMS = f"Name,Student ID,Team\n{EARLY},S7700123,red\n{LATE},S7700456,red\n{ABSENT},S7700789,\n"


def test_links_are_private_and_ready_for_a_mail_merge(tmp_path):
    roster = ROSTER + '"=1+1, Zoë",007,\n'
    with HandIn(tmp_path, "--public-url", "https://example.edu/ai", roster=roster) as server:
        said = server.log()
    links = read_links(server.out)
    assert list(links) == [EARLY, LATE, ABSENT, "'=1+1, Zoë"]
    token = links[LATE]["token"]
    assert links[LATE] == {"display_name": LATE, "student_id": "S7700456", "token": token,
                           "email": "late1@example.edu",
                           "link": f"https://example.edu/ai/hand-in.html#{token}"}
    assert len({row["token"] for row in links.values()}) == 4 and len(token) == 32
    for name in "links.csv", "uploads":
        assert stat.S_IMODE((server.out / name).stat().st_mode) & 0o077 == 0
    assert "in the clear" not in said and token not in said


def test_links_over_plain_http_get_a_warning(tmp_path):
    with HandIn(tmp_path, "--public-url", "http://example.edu/") as server:
        assert "in the clear" in server.log()


def test_a_replaced_link_stops_at_once_and_the_versions_stay(tmp_path):
    with HandIn(tmp_path) as server:
        leaked, other = server.student(), server.student(LATE)
        leaked.upload("notes", "notes.txt")
        assert referee("link", server.out, EARLY).stdout == leaked.link + "\n"
        fresh = referee("link", server.out, "early1@example.edu", "--replace").stdout
        leaked.json("/api/me", 401)
        assert fresh == server.student().link + "\n"
        assert len(server.student().me()["versions"]) == 1 and other.me()["name"] == LATE
    assert "not on the roster" in referee("link", server.out, "nobody1", status=2).stderr
    assert "has no links" in referee("link", tmp_path, EARLY, status=2).stderr


@pytest.mark.slow
def test_a_changed_roster_keeps_links_and_versions(tmp_path):
    with HandIn(tmp_path, "@random") as server:
        early, late = server.student(), server.student(LATE)
        early.hand_in(SHELL, "engine.sh")
        late.hand_in(SHELL, "engine.sh")
    changed = ("Email,Name,Student ID\nnew1@example.edu,Just Joined,S7700001\n"
               "early1@example.edu,Changed Name,S7700123\n")
    with HandIn(tmp_path, roster=changed) as server:
        assert server.student("Changed Name").token == early.token
        assert server.student("Changed Name").me()["playing"] == 1
        assert server.student("Just Joined").me()["versions"] == []
        server.json("/api/me", 401, headers=late.headers)
        assert f"{LATE} (S7700456) has handed in, but is no longer" in server.log()
        wait_until(lambda: set(stored_entries(server.out)) == {"Changed Name", "random"})
    with HandIn(tmp_path) as server:
        assert server.json("/api/me", headers=late.headers)["playing"] == 1


@pytest.mark.slow
def test_a_team_shares_an_entry(tmp_path):
    with HandIn(tmp_path) as server:
        server.student(LATE).hand_in(SHELL, "engine.sh")
    with HandIn(tmp_path, roster=TEAMS) as server:
        early, late = server.student(), server.student(LATE)
        assert early.token != late.token and early.upload("notes", "notes.txt") == {"number": 2}
        assert [each["by"] for each in late.me()["versions"]] == [LATE, EARLY]
        assert (early.me()["name"], early.me()["playing"]) == ("red", 1)
        assert server.student(ABSENT).me()["versions"] == []
        wait_until(lambda: list(stored_entries(server.out)) == ["red"])
    assert stored_entries(server.out)["red"]["student_id"] == "S7700123,S7700456"


def test_lost_or_damaged_records_are_named_and_nothing_is_given_away(tmp_path):
    with HandIn(tmp_path) as server:
        server.student().upload("notes", "notes.txt")
    again = "serve", "link4", "--submit", "--listen", "127.0.0.1:0", "--out", server.out
    (server.out / "uploads/1/1.json").write_text("{")
    assert "1.json is damaged" in referee(*again, status=3, timeout=60).stderr
    (server.out / "uploads/links.json").unlink()
    assert "links.json is gone" in referee(*again, status=3, timeout=60).stderr
    assert (server.out / "uploads/1/1.upload").read_text() == "notes"
