"""protocol.md is true."""

import json
import re
import shlex
import sys

import pytest

from support import ROOT, games, referee

PAGE = (ROOT / "protocol.md").read_text()


def blocks(language):
    return re.findall(f"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def without_seed(line):
    return re.sub(r'"seed":\d+', '"seed":7', line)


def recorded_play(game, folder, *options):
    """What the page's engine read and printed, as two lists of lines. Its opponent plays 4."""
    [engine] = blocks("python")
    (folder / "engine.py").write_text(engine)
    (folder / "fours.py").write_text(engine.replace('message["legal"][0]', "4"))
    python = shlex.quote(sys.executable)
    referee("run", game, "--cmd", f"engine=tee -a read | {python} engine.py | tee -a printed",
            "--cmd", f"fours={python} fours.py", "--no-sandbox", "--reuse", "--jobs", 1,
            "--margin", "20s", "--out", "results", *options, cwd=folder)
    return [(folder / name).read_text().splitlines() for name in ("read", "printed")]


def test_the_transcript_is_a_real_game(tmp_path):
    [transcript] = blocks("text")
    read, printed = recorded_play("link4", tmp_path)
    replies = iter(printed)
    exchange = ""
    for line in read:
        exchange += f"> {without_seed(line)}\n"
        if json.loads(line)["type"] != "end":
            exchange += f"< {next(replies)}\n"
    assert transcript in exchange
    assert [game["reason"] for game in games(tmp_path / "results")] == ["rules", "rules"]
    for key in {key for line in read for key in json.loads(line)} - {"type"}:
        assert re.search(f"^\\| [^|]*`{key}`", PAGE, re.MULTILINE), f"{key} is in no table"


@pytest.mark.parametrize("game, moves, index", [("link4", "443", 0), ("croquet", "31717136", 1)])
def test_the_example_states(game, moves, index, tmp_path):
    assert f"After the moves `{moves}`" in PAGE
    (tmp_path / "openings").write_text(moves)
    read, _ = recorded_play(game, tmp_path, "--openings", "openings")
    assert any(f'"state":{blocks("json")[index].strip()},' in line for line in read)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["link4", "croquet"])
def test_the_example_engine_passes_check(game, tmp_path):
    (tmp_path / "engine.py").write_text(blocks("python")[0])
    report = referee("check", game, tmp_path / "engine.py", "--time", "20s").stdout
    assert "All checks passed" in report
