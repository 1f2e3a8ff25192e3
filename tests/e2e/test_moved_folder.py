"""A results folder or log that is moved or replaced stops its writer, which makes no new one."""

import shutil

import pytest

from submissions import SHELL, write_files
from support import games, referee, start_referee, wait_until


def move_folder(out):
    out.rename(out.with_name("kept"))


def replace_folder(out):
    move_folder(out)
    out.mkdir()


def delete_log(out):
    (out / "games.jsonl").unlink()


def replace_log(out):
    shutil.copy(out / "games.jsonl", out / "copy")
    (out / "copy").rename(out / "games.jsonl")


def empty_log(out):
    (out / "games.jsonl").write_text("")


@pytest.fixture
def start(tmp_path):
    started = []

    def start_one(*arguments):
        with open(tmp_path / "printed", "w") as printed:
            started.append(start_referee(*arguments, "--out", "out", cwd=tmp_path, stdout=printed,
                                         stderr=printed))
        return started[-1]

    yield start_one
    for process in started:
        process.kill()
        process.wait()


def last_words(process, folder):
    status = process.wait(60)
    printed = (folder / "printed").read_text()
    assert status == 3 and printed.count("was moved, replaced or") == 1, printed
    return printed.splitlines()[-1]


@pytest.mark.parametrize("disturb, named", [
    (move_folder, "the folder out"), (replace_folder, "the folder out"),
    (delete_log, "out/games.jsonl"), (replace_log, "out/games.jsonl"),
    (empty_log, "out/games.jsonl")])
def test_run_stops_and_claims_no_games(tmp_path, start, disturb, named):
    out = tmp_path / "out"
    process = start("run", "link4", "@random", "@depth1", "--games", 5000)
    wait_until(lambda: games(out))
    disturb(out)
    assert named in last_words(process, tmp_path)
    if named == "the folder out":
        assert out.exists() == (disturb is replace_folder) and not list(out.glob("*"))
        referee("replay", tmp_path / "kept", "--verify")


@pytest.mark.parametrize("disturb", [move_folder, replace_folder])
def test_builds_write_nothing_at_the_old_path(tmp_path, start, disturb):
    out = tmp_path / "out"
    write_files(tmp_path / "class", {f"s{number}.c": f"int main(void) {{ return {number}; }}\n"
                                     for number in range(100)})
    process = start("run", "link4", "--class", "class")
    wait_until(lambda: len(list(out.glob("builds/*"))) > 2)
    disturb(out)
    last_words(process, tmp_path)
    assert out.exists() == (disturb is replace_folder) and not list(out.glob("*"))


@pytest.mark.slow
def test_an_idle_serve_stops_and_takes_no_submission_in(tmp_path, start):
    (tmp_path / "class").mkdir()
    process = start("serve", "link4", "@random", "@depth1", "--class", "class", "--anonymous",
                    "--listen", "127.0.0.1:0")
    wait_until(lambda: "Waiting." in (tmp_path / "printed").read_text())
    move_folder(tmp_path / "out")
    write_files(tmp_path / "class", {"late.sh": SHELL})
    assert "--out" in last_words(process, tmp_path)
    assert not (tmp_path / "out").exists() and len(games(tmp_path / "kept")) == 2
