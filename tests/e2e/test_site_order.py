"""With --anonymous, no order that the site shows follows from the real names."""

import csv
import itertools
import re

import pytest

from site_support import Served, events, view
from stored import Stored
from submissions import write_files
from support import games, referee, wait_until

NAMES = [f"entry{number:02}" for number in range(14)]


def real_names(folder):
    with open(folder / "pseudonyms.csv", newline="") as file:
        return {row["pseudonym"]: row["name"] for row in csv.DictReader(file)}


def write_class(folder, secret):
    """The same names and the same play whatever the secret, which only the files hold."""
    return write_files(folder, {
        f"{name}.sh": f"# {secret} {name}\nread start\necho '{{\"ready\":true}}'\nread turn\n"
        for name in NAMES})


def first_appearances(played):
    return [name for name in dict.fromkeys(name for game in played for name in game["players"])
            if name != "random"]


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--against", "@random"], ["--format", "swiss"],
                                   ["--format", "knockout"]], ids=" ".join)
def test_a_class_list_does_not_tell_the_order_of_play(tmp_path, flags):
    orders = []
    for secret in ("one", "another"):
        out = tmp_path / f"out-{secret}"
        referee("run", "link4", "--class", write_class(tmp_path / secret, secret), "--out", out,
                "--jobs", 1, *flags)
        orders.append(first_appearances(games(out)))
    assert sorted(orders[0]) == NAMES and orders[0] != orders[1]


@pytest.mark.slow
def test_a_class_that_arrives_at_once_is_not_built_or_played_by_the_alphabet(tmp_path):
    (tmp_path / "class").mkdir()
    out = tmp_path / "out"
    with Served(out, "--against", "@random", "--class", tmp_path / "class", "--anonymous",
                "--jobs", 1) as server, server.open("/api/events") as stream:
        wait_until(lambda: "Waiting" in server.log())
        write_class(tmp_path / "download", "one").rename(tmp_path / "class")
        played = [game for _, game in itertools.islice(events(stream), 2 * len(NAMES))]
        built = re.findall(r"(entry\d+) is ready", server.log())
    names = real_names(out)
    shown = [names[pseudonym] for pseudonym in first_appearances(played)]
    assert sorted(shown) == sorted(built) == NAMES and NAMES not in (shown, built)


def test_a_log_in_the_order_of_the_names_resumes_and_does_not_show_that_order(tmp_path):
    folder = Stored(tmp_path / "out", [*NAMES, "opponent"],
                    entries={"opponent": {"opponent": True}})
    for second, name in enumerate(NAMES):
        for players in ((name, "opponent"), ("opponent", name)):
            folder.append(folder.forfeit(*players, players.index("opponent") + 1, "crash")
                          | {"attempt": 2, "finished": f"2026-01-01T00:00:{second:02}Z"})
    logged = [game["id"] for game in games(folder.path) if game["attempt"] == 2]
    with Served(folder, "--anonymous") as server, server.open("/data/live") as stream:
        listed = server.json("/api/games")["games"]
        assert [game["id"] for game in listed] == sorted(logged)
        listed.append(server.json(f"/api/games/{logged[0]}"))
        assert {game["finished"] for game in listed} == {"2026-01-01T00:00:00Z"}
        assert next(events(stream))[1]["recent"] == []
    with Served(folder) as server:
        listed = server.json("/api/games")["games"]
        assert [game["id"] for game in listed] == logged and listed[0]["finished"]
        wait_until(lambda: "Waiting" in server.log())
    assert len(games(folder.path)) == 2 * len(logged)

    site = tmp_path / "site"
    referee("report", folder, "--out", site, "--anonymous", "--no-analysis")
    opponent = view(site, "summary")["standings"][-1]
    assert view(site, f"entry-{opponent['key']}")["faults"][0]["game"] == min(logged) != logged[0]


def test_a_log_that_was_played_by_lot_is_listed_as_it_is(tmp_path):
    referee("run", "link4", "a=@random", "b=@random", "c=@random", "--out", tmp_path)
    with Served(tmp_path, "--anonymous") as server:
        listed = server.json("/api/games")["games"]
    assert [(game["id"], game["finished"]) for game in listed] == [
        (game["id"], game["finished"]) for game in games(tmp_path)]
