"""`--format swiss` and `knockout`, and `--from`. tests/unit/test_formats.c has the pairings."""

import json
import shutil

import pytest

from site_support import Served
from submissions import SHELL
from support import games, log_lines, referee, standings, wait_until

DEPTHS = [f"@depth{depth}" for depth in (1, 2, 3, 4)]
FIVE = ["@random", *DEPTHS]


def stages(folder):
    return [line for line in log_lines(folder) if line["type"] == "stage"]


def draws(folder):
    return [(stage["pairings"], stage["byes"]) for stage in stages(folder)]


def ranks(folder):
    return {row["name"]: row["rank"] for row in standings(folder)["standings"]}


def submit(folder, name, text=SHELL):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text)
    return folder / name


def keep_lines(folder, count):
    """Leaves the log as a kill would."""
    log = folder / "games.jsonl"
    log.write_text("".join(log.read_text().splitlines(keepends=True)[:count]))


@pytest.fixture
def swiss(tmp_path):
    referee("run", "link4", *FIVE, "--format", "swiss", "--out", tmp_path / "swiss")
    return tmp_path / "swiss"


def test_a_stage_is_logged_before_its_games_which_are_from_both_seats(swiss):
    expected = []
    for line in log_lines(swiss):
        if line["type"] == "stage":
            assert expected == []
            expected = [(line["stage"], order) for pair in line["pairings"]
                        for order in (pair, pair[::-1])]
        else:
            expected.remove((line["stage"], line["players"]))
    table = standings(swiss)
    assert (expected, table["format"], table["played"], table["scheduled"]) == ([], "swiss", 12, 12)
    assert sum(row["points"] for row in table["standings"]) == 12 + 2 * 3
    referee("replay", swiss, "--verify")


@pytest.mark.slow
@pytest.mark.parametrize("form", ["swiss", "knockout"])
def test_neither_a_stop_nor_the_jobs_change_a_pairing(tmp_path, form):
    referee("run", "link4", *FIVE, "twin=@depth4", "--format", form, "--jobs", 1, "--out", tmp_path)
    drawn, table, count = draws(tmp_path), standings(tmp_path), len(games(tmp_path))
    for kept in (len(log_lines(tmp_path)) - 1, 8, 7, 2, 1, 0):
        keep_lines(tmp_path, kept)
        referee("resume", tmp_path, "--jobs", 3)
        assert (draws(tmp_path), len(games(tmp_path))) == (drawn, count)
        assert standings(tmp_path) == table


def test_a_stored_stage_is_not_derived_again(swiss):
    first = stages(swiss)[0]
    first["pairings"][0][0], first["byes"][0] = first["byes"][0], first["pairings"][0][0]
    (swiss / "games.jsonl").write_text(json.dumps(first) + "\n")
    referee("resume", swiss)
    met = {frozenset(each["players"]) for each in games(swiss) if each["stage"] == 1}
    assert met == set(map(frozenset, first["pairings"]))


@pytest.mark.slow
@pytest.mark.parametrize("form", ["swiss", "knockout"])
def test_those_that_cannot_start_are_listed_and_nobodys_point(tmp_path, form):
    broken = [submit(tmp_path, "unbuilt.c", "int main( {"),
              submit(tmp_path, "quits.sh", "#!/bin/sh\necho no weights >&2\nexit 1\n")]
    out = tmp_path / "t"
    said = referee("run", "link4", *DEPTHS, *broken, "--format", form, "--out", out).stderr
    assert "Left out, since they cannot start: quits, unbuilt" in said
    assert {each["reason"] for each in games(out)} == {"rules"}
    assert stages(out)[0]["left_out"] == ["quits", "unbuilt"]
    assert [(row["name"], row["rank"], row["status"]) for row in standings(out)["standings"][4:]
            ] == [("quits", 5, "broken"), ("unbuilt", 5, "broken")]
    table = referee("standings", out).stdout
    assert "| no weights" in table and "--player NAME" in table
    why = referee("replay", out, "--player", "quits").stdout
    assert "quits was left out" in why and "no weights" in why


def test_a_level_tie_gets_new_openings_and_then_goes_to_the_better_seed(tmp_path):
    done = referee("run", "link4", "a=@depth2", "b=@depth2", "--format", "knockout",
                   "--out", tmp_path)
    openings = {tuple(each["moves"][:each["opening"]]) for each in games(tmp_path)}
    assert (len(games(tmp_path)), len(openings)) == (10, 5)
    better, worse = stages(tmp_path)[0]["seeding"]
    assert ranks(tmp_path) == {better: 1, worse: 2}
    assert f"(1) {better}  5*" in done.stdout and "so the better seed won" in done.stdout


def test_a_knockout_is_seeded_from_a_table_and_printed_as_a_bracket(tmp_path, swiss):
    out = tmp_path / "cup"
    shown = referee("run", "link4", "--from", swiss, "--format", "knockout", "--out", out).stdout
    order = list(ranks(swiss))
    first = stages(out)[0]
    assert (first["seeding"], first["pairings"]) == (order, [order[3:]])
    assert sorted(first["byes"]) == sorted(order[:3])
    assert list(ranks(out).values()) == [1, 2, 3, 3, 5]
    assert shown.split("Quarter-finals")[1].split()[:3] == ["Semi-finals", "Final", "Champion"]
    champion = next(iter(ranks(out)))
    assert f"+- ({order.index(champion) + 1}) {champion}\n" in shown


def test_a_void_names_the_stages_that_would_go_and_waits_to_be_told(swiss):
    log, drawn, first = log_lines(swiss), draws(swiss), games(swiss)[0]["id"]
    refusal = referee("void", swiss, first, status=2).stderr
    assert "stages 2 and 3 followed from stage 1" in refusal and "--redraw" in refusal
    assert log_lines(swiss) == log
    referee("void", swiss, first, "--redraw")
    assert (standings(swiss)["stages_drawn"], standings(swiss)["played"]) == (1, 3)
    referee("resume", swiss)
    assert draws(swiss) == drawn + drawn[1:]
    assert [(each["id"], each["attempt"]) for each in games(swiss)[12:]] == [(first, 2)]
    referee("void", swiss, games(swiss)[11]["id"])  # of the last stage


def test_no_game_of_a_voided_player_comes_back_with_a_stage(swiss):
    first, second = stages(swiss)[0]["pairings"]
    for name in (first[0], second[0]):
        referee("void", swiss, "--player", name, "--redraw")
    referee("resume", swiss)
    latest = {each["id"]: each for each in games(swiss)}.values()
    assert {each["attempt"] for each in latest if second[0] in each["players"]} == {2}


def test_from_drops_by_name_and_its_top_is_then_fixed(swiss, tmp_path):
    command = ["run", "link4", "--from", swiss, "--format", "knockout", "--out", tmp_path / "cup"]
    best, *others = ranks(swiss)
    said = referee(*command, "--top", 2, "--drop", best, "--drop", "typo").stderr
    assert "--drop typo" in said and f"--drop {best}" not in said
    assert set(ranks(tmp_path / "cup")) == set(others[:2])
    assert "--top 4: the field" in referee(*command, "--top", 4, status=2).stderr


def test_stages_follow_each_other_however_many_jobs_there_are(tmp_path):
    said = referee("run", "link4", *DEPTHS, "--format", "knockout", "--jobs", 8, "--bank", "5s",
                   "--startup", "5s", "--margin", "0s", "--dry-run", "--out", tmp_path / "t")
    assert "at most 40 s" in said.stdout + said.stderr


@pytest.mark.parametrize("options, named", [
    (["--format", "swiss", "--shard", "1/2"], "--shard cannot split --format swiss"),
    (["--format", "knockout", "--against", "@depth5"], "--against does not go with"),
    (["--format", "ladder"], "knockout"),
    (["--stages", 3], "--stages is for a Swiss"),
    (["--top", 2], "--top needs --from"),
])
def test_what_does_not_go_together_is_refused_by_name(tmp_path, options, named):
    assert named in referee("run", "link4", *FIVE, *options, "--out", tmp_path / "t",
                            status=2).stderr
    assert not (tmp_path / "t" / "tournament.json").exists()


def test_what_has_begun_may_get_more_stages_and_no_other_change(swiss, tmp_path):
    for options, named in [(["--format", "knockout"], "name a new folder"),
                           (["--games", 4], "has begun with --games 2"),
                           (["--stages", 2], "--stages 3 or more"),
                           (["--drop", "random"], "was fixed")]:
        assert named in referee("run", "link4", "--out", swiss, *options, status=2).stderr
    assert "swiss" in referee("merge", tmp_path / "merged", swiss, status=2).stderr
    said = referee("run", "link4", "late=@depth5", "--stages", 5, "--out", swiss).stderr
    assert "late" not in ranks(swiss) and "the field was fixed" in said
    assert len({frozenset(pair) for stage in stages(swiss) for pair in stage["pairings"]}) == 10
    assert len({stage["byes"][0] for stage in stages(swiss)}) == 5


@pytest.mark.slow
def test_serve_lets_neither_a_late_entry_nor_a_new_version_in(tmp_path):
    handed_in, out = tmp_path / "class", tmp_path / "t"
    submit(handed_in, "early.sh")
    with Served(out, "@random", "--class", handed_in, "--format", "swiss") as server:
        server.wait_for_games(2)
        stored = (out / "tournament.json").read_text()
        submit(handed_in, "late.sh")
        submit(handed_in, "early.sh", SHELL + "# changed\n")
        wait_until(lambda: server.log().count("since the field was fixed") == 2)
        assert server.json("/api/standings")["scheduled"] == 2
    assert ((out / "tournament.json").read_text(), len(games(out))) == (stored, 2)


@pytest.mark.slow
def test_from_takes_the_versions_that_played_with_their_students_and_course_files(tmp_path):
    handed_in, first, second = tmp_path / "class", tmp_path / "first", tmp_path / "second"
    for name in ("s11.sh", "s12.sh"):
        submit(handed_in, name, "#!/bin/sh\n. ./loop.inc\n")
    submit(tmp_path / "course", "loop.inc")
    roster = submit(tmp_path, "roster.csv", "name,id\nLeft Most,s11\nAlso Left,s12\nNo File,s13\n")
    referee("run", "link4", "--class", handed_in, "--roster", roster, "--with", tmp_path / "course",
            "--against", "@depth2", "--out", first)
    shutil.rmtree(handed_in)
    shutil.rmtree(tmp_path / "course")
    referee("run", "link4", "--from", first, "--out", second)
    shutil.rmtree(first)
    referee("run", "link4", "--games", 4, "--out", second)
    assert [each["reason"] for each in games(second)] == ["rules"] * 4
    assert {(row["name"], row["display_name"]) for row in standings(second)["standings"]} == {
        ("s11", "Left Most"), ("s12", "Also Left"), (None, "No File")}


@pytest.mark.slow
def test_the_best_of_a_folder_of_grades_play_a_final(tmp_path):
    rubric = submit(tmp_path, "rubric.yaml",
                    "games: 10\nparts:\n  - {part: opponent, entry: '@depth2', points: 10}\n")
    referee("grade", "link4", "a=@random", "b=@depth6", "c=@depth3", "--rubric", rubric,
            "--seed", 1, "--out", tmp_path / "grades")
    referee("run", "link4", "--from", tmp_path / "grades", "--top", 2, "--format", "knockout",
            "--out", tmp_path / "final")
    assert stages(tmp_path / "final")[0]["seeding"] == list(ranks(tmp_path / "grades"))[:2]
    assert set(ranks(tmp_path / "final")) == {"b", "c"}


@pytest.mark.slow
def test_a_long_schedule_is_told_what_the_other_formats_need(tmp_path):
    entries = [f"e{number}=@random" for number in range(20)]
    said = referee("run", "link4", *entries, "--jobs", 2, "--no-play", "--out", tmp_path).stderr
    assert "--format swiss     100 games in 5 stages" in said
    assert "--format knockout  38 games in 5 stages" in said
    short = referee("run", "link4", *entries, "--bank", "1s", "--startup", "1s", "--jobs", 2,
                    "--no-play", "--out", tmp_path / "short").stderr
    assert "--format" not in short


def test_a_format_with_fewer_games_is_not_offered_if_its_stages_take_longer():
    entries = [f"e{number}=@random" for number in range(6)]
    said = referee("run", "link4", *entries, "--against", "@depth1", "--time", "60s", "--jobs", 2,
                   "--dry-run").stdout
    assert "That takes at most 3 h" in said and "--format" not in said
