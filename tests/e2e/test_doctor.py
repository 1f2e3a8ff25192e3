"""`referee doctor` tries the machine, names each lack with its fix, and leaves nothing behind."""

import json
import re
import resource
import shutil
import signal

import pytest

from sandbox_support import open_desk
from support import BIN, referee, start_referee, wait_until
from test_builds import path_with_only
from test_languages import NO_HEADERS
from test_projects import write_programs

pytestmark = pytest.mark.slow

TOOLS = {"C": "gcc", "C++": "g++", "Go": "go", "Java": "javac", "JavaScript": "node",
         "Lisp": "sbcl", "Python": "python3", "Rust": "rustc"}


def rows_of(printed):
    return {row["name"]: row for row in json.loads(printed)["checks"]}


@pytest.fixture(name="bare")
def environment_without_languages(tmp_path):
    (tmp_path / "tmp").mkdir()
    return {**path_with_only(tmp_path), "TMPDIR": str(tmp_path / "tmp")}


def test_every_installed_language_works_for_an_ordinary_user():
    with open_desk("user") as desk:
        process = desk.spawn(desk.bin / "referee", "doctor", "--json", "--out", "results/new")
        printed = process.communicate(timeout=240)[0]
        assert process.returncode == 0 and json.loads(printed)["confined"], printed
        rows = rows_of(printed)
        for name, tool in TOOLS.items():
            if shutil.which(tool, path=desk.environment["PATH"]):
                assert rows[name]["status"] == "ok" and rows[name]["detail"].startswith("/"), name
        assert all(" was billed " in rows[name]["detail"] for name in ["sleeping", "computing"])
        assert list(desk.home.rglob("*")) == [desk.temporary]


def test_a_lacking_or_broken_language_gets_its_fix_and_stops_no_tournament(tmp_path, bare):
    write_programs(tmp_path / "path", {"gcc": NO_HEADERS, "python3": "#!/bin/sh\necho no 3.9"})
    table = referee("doctor", env=bare).stdout
    assert "sbcl is not on PATH: add /" in table or "no sbcl: sudo apt install sbcl" in table
    assert "C does not work" in table and "stdio.h" in table and '"no 3.9"' in table
    assert "can hold a tournament" in table and "\033" not in table
    assert list((tmp_path / "tmp").iterdir()) == []


def test_a_low_limit_is_named(bare):
    done = referee("doctor", env=bare,
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (600, 600)))
    assert "`ulimit -t`" in done.stdout


def test_without_a_sandbox_the_rest_is_still_tried():
    with open_desk("user") as desk:
        desk.environment.update(REFEREE_LANDLOCK_ABI="0", PATH="/nowhere")
        for arguments, status in [([], 3), (["--no-sandbox"], 0)]:
            process = desk.spawn(desk.bin / "referee", "doctor", "--json", *arguments)
            printed = process.communicate(timeout=240)[0]
            assert process.returncode == status and not json.loads(printed)["confined"], printed
            assert "users of their own" not in printed
            assert re.search(r"billed \d{3,} ms", rows_of(printed)["sleeping"]["detail"])


def test_root_without_landlock_builds_and_leaves_the_results_closed():
    with open_desk("root") as desk:
        for folder in (desk.home.parent, desk.home, desk.temporary):
            folder.chmod(0o711)
        desk.out.mkdir(0o700)
        desk.environment.update(REFEREE_LANDLOCK_ABI="0",
                                PATH=path_with_only(desk.home, "gcc")["PATH"])
        process = desk.spawn(desk.bin / "referee", "doctor", "--json", "--out", desk.out)
        printed = process.communicate(timeout=240)[0]
        assert process.returncode == 0 and json.loads(printed)["confined"], printed
        assert rows_of(printed)["C"]["status"] == "ok", printed
        assert desk.out.stat().st_mode & 0o777 == 0o700 and not list(desk.home.rglob(".ref*"))


def test_a_folder_that_will_not_do_fails(tmp_path, bare):
    (tmp_path / "file").touch()
    done = referee("doctor", "--json", "--out", tmp_path / "file/results", status=3, env=bare)
    rows = rows_of(done.stdout)
    assert any(row["status"] == "failed" and "--out" in row["advice"] for row in rows.values())


def test_a_lacking_built_in_engine_fails():
    with open_desk("user") as desk:
        if desk.bin == BIN:
            pytest.skip("needs root, for a copy of the programs")
        (desk.bin / "link4-engine").unlink()
        desk.environment["PATH"] = "/nowhere"
        process = desk.spawn(desk.bin / "referee", "doctor", "--json")
        assert rows_of(process.communicate(timeout=240)[0])["built-in"]["status"] == "failed"
        assert process.returncode == 3


def test_ctrl_c_in_a_build_leaves_nothing(tmp_path, bare):
    write_programs(tmp_path / "path", {"gcc": "#!/bin/sh\n: >began\nexec /bin/sleep 100"})
    process = start_referee("doctor", env=bare)
    wait_until(lambda: list((tmp_path / "tmp").glob("*/builds/*/work/began")))
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=60)
    assert process.returncode == 130 and list((tmp_path / "tmp").iterdir()) == []


def test_bad_usage():
    assert "there is no" in referee("doctor", "--class", "/nowhere", status=2).stderr
    assert "--memory" in referee("doctor", "--memory", "1M", status=2).stderr
