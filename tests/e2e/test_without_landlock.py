"""With no Landlock, root confines each engine as a user of its own."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from sandbox_support import build_odd_kernel, open_desk, reasons
from site_support import Served
from submissions import C, GO, JAVA, JAVASCRIPT, LISP, PYTHON, RUST, SHELL, needs, write_files
from support import games, referee, wait_until

pytestmark = pytest.mark.both_builds

BUILT_INS = ["@random", "@depth1"]


@pytest.fixture(name="desk")
def roots_desk():
    with open_desk("root-abi0") as opened:
        opened.environment["PATH"] = "/usr/bin:/bin"
        yield opened


def closed_entry(desk, name, files):
    folder = write_files(desk.home / name, files)
    folder.chmod(0o700)
    return folder


def follow_advice(desk, said):
    subprocess.run(re.findall("`(chmod [^`]*)`", said)[-1], shell=True, check=True, cwd=desk.home)


def files_in(folder):
    return [str(path) for path in folder.rglob("*") if path.is_file()]


def test_it_plays_and_says_what_is_left_open(desk):
    said = desk.run(*BUILT_INS)
    assert "no Landlock" in said and "any file that all users can" in said
    assert reasons(games(desk.out)) == {"random": {"rules"}}
    assert {"own-user", "seccomp", "limits"} <= desk.guards()
    assert "landlock-files" not in desk.guards()


def test_an_engine_has_no_powers(desk):
    script = "grep -E '^(Uid|Cap(Prm|Eff|Amb))' /proc/self/status >/dev/stderr\n" + SHELL
    desk.play(closed_entry(desk, "who", {"who.sh": script}))
    told = "".join(Path(name).read_text() for name in files_in(desk.out / "logs"))
    assert set(re.findall(r"Cap\w+:\s*(\w+)", told)) == {"0" * 16}
    assert "0" not in re.search(r"Uid:(.*)", told)[1].split()


@pytest.mark.slow
def test_an_engine_reads_its_own_build_and_nothing_else_of_any_tournament(desk):
    other = closed_entry(desk, "other", {"other.sh": SHELL})
    desk.out = desk.home / "earlier"
    desk.play(other)
    desk.out = desk.home / "results"
    desk.play(other, "--no-play")
    # As it is after a copy, or after a run with Landlock.
    subprocess.run(["chmod", "-R", "go+rX", desk.out], check=True)
    names = files_in(desk.out) + files_in(desk.home / "earlier") + files_in(other)
    assert any("/work/" in name for name in names)
    desk.play(desk.actor("read_files", names=[*names, "notes.txt"], root="."))
    assert desk.outcomes() == [["notes.txt"]] * 2


def readable_by(process, names):
    """Those that could be read with the ids of a running engine."""
    status = dict(line.split(":") for line in (process / "status").read_text().splitlines())
    user = int(status["Uid"].split()[0])
    script = 'for name; do cat "$name" >/dev/null 2>&1 && echo "$name"; done'
    return subprocess.run(
        ["sh", "-c", script, "sh", *names],
        user=user, group=user, extra_groups=list(map(int, status["Groups"].split())),
        capture_output=True, text=True, check=False).stdout.splitlines()


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
def test_engines_side_by_side_are_closed_to_each_other(desk, options):
    script = 'echo "$0" $$ >"$TMPDIR/draft"; mv "$TMPDIR/draft" "$TMPDIR/mine"; sleep 60\n' + SHELL
    entries = [closed_entry(desk, name, {f"{name}.sh": script}) for name in ("one", "two")]
    with desk.start(*entries, "--jobs", "2", *options) as running:
        try:
            wait_until(lambda: len(list(desk.temporary.glob("*/mine"))) == 2)
            notes = list(desk.temporary.glob("*/mine"))
            names = files_in(desk.home)
            builds, pids = zip(*(note.read_text().split() for note in notes))
            for own, rival in ((0, 1), (1, 0)):
                by_proc = [f"/proc/{pids[rival]}/{name}" for name in (
                    "environ", "maps", f"cwd/{Path(builds[rival]).name}", f"root{notes[rival]}")]
                found = readable_by(Path("/proc", pids[own]), names + by_proc)
                assert {name for name in found if "/tools-" not in name} == {
                    builds[own], str(notes[own])}
        finally:
            running.terminate()


def test_what_other_users_could_read_is_refused_with_a_chmod_that_works(desk):
    students = write_files(desk.home / "Ada's class", {"ada.sh": SHELL})
    roster = write_files(desk.home, {"roster.csv": "name,id\nAda,ada\n", "model.sh": SHELL})
    arguments = ["--class", students, "--roster", roster / "roster.csv", "mine=model.sh"]
    said = desk.run(*arguments, status=2)
    assert all(name in said for name in ("s class", "roster.csv", "model.sh"))
    assert not desk.out.exists()
    follow_advice(desk, said)
    desk.run(*arguments)


@pytest.mark.parametrize("what", ["--out", "--allow-read"])
def test_no_chmod_is_offered_for_what_engines_need_inside_the_class(desk, what):
    students = write_files(desk.home / "class", {"ada.sh": SHELL, "lib/notes.txt": ""})
    said = desk.run("@random", "--class", students, what, students / "lib", status=2)
    assert "inside it" in said and "chmod" not in said


@pytest.mark.parametrize("mode", [0o755, 0o750])
def test_a_folder_that_is_not_the_tournaments_alone_is_left_as_it_is(desk, mode):
    desk.out = write_files(desk.home / "papers", {"paper.txt": "public"})
    desk.out.chmod(mode)
    before = [path.stat().st_mode for path in (desk.out, desk.out / "paper.txt")]
    assert "Name a new folder" in desk.run(*BUILT_INS, status=2)
    assert [path.stat().st_mode for path in (desk.out, desk.out / "paper.txt")] == before


@pytest.mark.slow
def test_serve_warns_of_a_class_that_is_open_again(desk):
    students = closed_entry(desk, "class", {"ada.sh": SHELL})
    with Served(desk.out, "@random", "--class", students, env=desk.environment) as server:
        wait_until(lambda: "to play" in server.log())
        assert str(students) not in server.log()
        students.chmod(0o755)
        write_files(students, {"bob.sh": SHELL})
        wait_until(lambda: f"chmod go-rwx {students}`" in server.log())


def test_another_tournament_that_is_open_is_named(desk):
    desk.run(*BUILT_INS, "--no-sandbox")
    earlier, desk.out = desk.out, desk.home / "later"
    assert f"other tournaments until you run `chmod go-rwx {earlier}`" in desk.run(*BUILT_INS)


@pytest.mark.parametrize("what", ["results", "TMPDIR", "--allow-read"])
def test_a_folder_that_engines_cannot_reach_is_the_hosts_trouble(desk, what):
    inner = desk.home / "locked" / "inner"
    inner.mkdir(parents=True)
    inner.chmod(0o755)
    inner.parent.chmod(0o700)
    options = [what, inner] if what == "--allow-read" else []
    if what == "results":
        desk.out = inner / "new" / "results"
    if what == "TMPDIR":
        desk.environment["TMPDIR"] = str(inner)
    said = desk.run(*BUILT_INS, *options, status=3)
    assert f"chmod o+x {inner.parent}`" in said
    follow_advice(desk, said)
    desk.play(closed_entry(desk, "ada", {"ada.sh": SHELL}), *options)


@pytest.mark.parametrize("mode", [0o700, 0o755])
def test_our_own_programs_may_be_closed_to_engines(desk, mode):
    for name in ("referee", "engine-warden", "link4-engine"):
        os.chmod(shutil.copy(desk.bin / name, desk.home), mode)
    desk.bin = desk.home
    if mode == 0o755:
        follow_advice(desk, desk.run(*BUILT_INS, "--no-play"))
    assert "built-in ones" not in desk.run(*BUILT_INS)
    assert reasons(games(desk.out)) == {"random": {"rules"}}


@pytest.mark.slow
def test_a_python_out_of_reach_is_passed_over_or_is_the_hosts_trouble(desk):
    locked = desk.home / "locked"
    locked.mkdir(0o700)
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", locked / "env"], check=True)
    entry = closed_entry(desk, "snake", {"snake.py": PYTHON})
    desk.environment["PATH"] = f"{locked}/env/bin"
    assert f"{locked} is closed to them" in desk.run(entry, "@depth1", status=3)
    assert games(desk.out) == []
    desk.environment["PATH"] += ":/usr/bin:/bin"
    assert reasons(desk.play(entry)) == {"snake": {"rules"}}


@pytest.mark.parametrize("files", [
    {"bot": "#!/usr/bin/env odd-tool\n" + SHELL},
    {"run.sh": "exec odd-tool engine.txt\n", "engine.txt": SHELL},
    {"Makefile": "run: engine.in\n\todd-tool -c 'cp engine.in run'\n", "engine.in": SHELL},
], ids=["first line", "script", "Makefile"])
def test_a_command_out_of_reach_costs_no_student_a_game(desk, files):
    tools = desk.home / "locked" / "bin"
    tools.mkdir(parents=True)
    shutil.copy("/bin/bash", tools / "odd-tool")
    tools.parent.chmod(0o700)
    desk.environment["PATH"] += f":{tools}"
    said = desk.run(closed_entry(desk, "ada", files), "@depth1", status=3)
    assert f"{tools.parent} is closed to them" in said
    assert games(desk.out) == []


@needs("make")
def test_what_a_build_keeps_to_itself_its_engine_may_still_use(desk):
    entry = closed_entry(desk, "made", {
        "Makefile": "run:\n\tumask 077; mkdir data; cp engine.in data/engine\n"
                    "\tprintf '#!/bin/sh\\n! touch new && . data/engine' >run; chmod 700 run\n",
        "engine.in": SHELL})
    assert reasons(desk.play(entry)) == {"made": {"rules"}}
    assert {path.stat().st_uid for path in desk.out.rglob("*")} == {0}


@needs("make")
def test_a_file_that_a_build_links_to_is_not_taken_for_its_own(desk):
    outside = write_files(desk.home, {"outside": ""}) / "outside"
    outside.chmod(0o666)  # most kernels allow a link only to such a file
    entry = closed_entry(desk, "made", {
        "Makefile": f"run:\n\tln {outside} linked; cp engine.in run\n", "engine.in": SHELL})
    desk.play(entry)
    assert (outside.stat().st_mode & 0o777, outside.stat().st_nlink) == (0o666, 1)


@pytest.mark.slow
def test_check_works_too(desk):
    entry = write_files(desk.home / "open", {"a.py": PYTHON})
    assert "no Landlock" in desk.referee("check", "link4", entry, "--time", "60s")
    assert list(desk.temporary.iterdir()) == []


@pytest.mark.slow
def test_ordinary_things_work(desk):
    desk.play(desk.actor("behave"), desk.actor("use_what_runtimes_use"))
    assert sorted(map(json.dumps, desk.outcomes())) == sorted(map(json.dumps, [
        [[], ["raised"], -15, "piped", "awaited", 124], [[True] * 3, 1, 8]] * 2))
    assert list(desk.temporary.iterdir()) == []


@pytest.mark.slow
def test_the_limits_are_kept(desk):
    expected = {"memory_file": "memory", "many_threads": "resource", "deleted_file": "resource",
                "file_in_a_locked_folder": "resource"}
    records = desk.play(*map(desk.actor, expected), "--memory", "128M")
    assert reasons(records) == {act: {reason} for act, reason in expected.items()}


@pytest.mark.slow
@needs("make", "cmake", "java", "node", "sbcl", "/usr/bin/cargo", "/usr/bin/go")
def test_every_language_builds_and_plays_as_under_gvisor(desk):
    desk.pretend(build_odd_kernel(desk.home), "plain-seccomp", "no-schedstat")
    entries = {
        "python": {"a.py": PYTHON}, "lisp": {"a.lisp": LISP}, "node": {"a.js": JAVASCRIPT},
        "java": {"Player.java": JAVA}, "go": {"a.go": GO},
        "make": {"Makefile": "a: a.c\n\tcc a.c -o a\n", "a.c": C},
        "cmake": {"CMakeLists.txt": "project(a C)\nadd_executable(a a.c)\n", "a.c": C},
        "cargo": {"Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\n', "src/main.rs": RUST},
    }
    records = desk.play(*(closed_entry(desk, *entry) for entry in entries.items()), "--reuse")
    assert reasons(records) == {name: {"rules"} for name in entries}


@pytest.mark.slow
def test_a_key_to_pseudonyms_that_is_written_later_is_closed_too(desk):
    desk.play(closed_entry(desk, "mine", {"mine.sh": SHELL}))
    referee("report", desk.out, "--anonymous", "--no-analysis", "--out", desk.home / "site",
            umask=0o022)
    assert (desk.out / "pseudonyms.csv").stat().st_mode & 0o077 == 0
