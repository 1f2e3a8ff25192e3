"""How a submission is found, built and run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from submissions import (C, JAVA, JAVASCRIPT, LISP, MACOS_BINARY, PYTHON, SHELL, WINDOWS_BINARY,
                         Played, needs, write_files, zipped)
from support import games, referee

CRASHES = "raise SystemExit(1)\n"


def play(tmp_path, submissions, *arguments, **options):
    for name, files in submissions.items():
        write_files(tmp_path / "class" / name, files)
    return Played(tmp_path / "out", "--class", tmp_path / "class", *arguments, **options)


def all_play(tmp_path, submissions, *arguments, **options):
    played = play(tmp_path, submissions, *arguments, **options)
    assert played.faults() == dict.fromkeys(submissions), played.printed
    return played


def windows(text):
    return text.replace("\n", "\r\n")


def path_with_only(tmp_path, *commands):
    folder = tmp_path / "path"
    folder.mkdir()
    for command in commands:
        (folder / command).symlink_to(shutil.which(command))
    return {**os.environ, "PATH": str(folder)}


@pytest.mark.slow
def test_python_as_it_is_handed_in(tmp_path):
    as_module = "def play():\n" + "".join(f"    {line}\n" for line in PYTHON.splitlines())
    all_play(tmp_path, {
        "utf16": {"Engine.PY": windows(PYTHON).encode("utf-16")},
        "notepad": {"engine.py.txt": ("# café\n" + PYTHON).encode("cp1252")},
        "no_extension": {"player": windows("\ufeff#!/usr/bin/env python\n" + PYTHON)},
        "modules": {"a_board.py": "SIZE = int('6')\n", "loop.py": as_module, "draft.py": "def (",
                    "bot.py": "import a_board\nfrom loop import play\nplay()\n",
                    "test_bot.py": "import bot\nprint('ready')\n"},
        "named_main": {"main.py": PYTHON, "old.py": CRASHES},
        "beside_a_report": {"report.pdf": "", "code/weights": "1",
                            "code/-dash name.py": "open('weights')\n" + PYTHON},
        "package": {"setup.py": "print(1)", "game/__init__.py": "", "game/loop.py": as_module,
                    "game/main.py": "from game.loop import play\nplay()\n"},
        "only_a_package": {"all.zip": zipped({
            "game/__init__.py": "", "game/loop.py": as_module,
            "game/main.py": "from game.loop import play\nplay()\n"})},
        "knows_its_name": {"a.py": "open(__file__[:-2] + 'dat')\n" + PYTHON, "a.dat": ""},
        "unbuffered": {"a.py": "#!/usr/bin/python3 -u\n" + PYTHON.replace(", flush=True", "")},
        "run_script": {"run": windows("#!/bin/bash\nexec python b.py\n"), "a.py": CRASHES,
                       "b.py": PYTHON},
        "no_first_line": {"run": "python3 b.py", "b.py": PYTHON},
        "other_shell_path": {"run.sh": SHELL.replace("/bin/sh", "/opt/homebrew/bin/bash")},
    })


@pytest.mark.slow
def test_a_python_package_with_relative_imports(tmp_path):
    loop = "def play():\n" + "".join(f"    {line}\n" for line in PYTHON.splitlines())
    main = "from .loop import play\nif __name__ == '__main__':\n    play()\n"
    package = {"bot/__init__.py": "SIZE = 6", "bot/loop.py": loop, "bot/types.py": "",
               "bot/__main__.py": "from . import SIZE, loop\nimport bot.loop\n"
                                  "assert bot.loop is loop\n" + main}
    all_play(tmp_path, {
        "alone": {"all.zip": zipped(package)},
        "in_a_project": {"setup.py": "", **{f"src/{name}": package[name] for name in package}},
        "no_init": {"bot/__main__.py": main, "bot/loop.py": loop},
        "at_the_top": {"__init__.py": "", "__main__.py": main, "loop.py": loop},
        "nested": {"bot/__init__.py": "", "bot/loop.py": loop,
                   "bot/cli/main.py": main.replace(".loop", "..loop")},
    })


@pytest.mark.slow
def test_data_is_found_beside_the_program_and_at_the_top(tmp_path):
    def reads(*paths):
        return "".join(f"assert open('{path}').read() == 'right'\n" for path in paths) + PYTHON
    opens = C.replace("char line", 'if (!fopen("book.dat", "r")) return 1; char line')
    all_play(tmp_path, {
        "beside": {"setup.py": "", "src/main.py": reads("book.dat", "data/a"),
                   "src/book.dat": "right", "src/data/a": "right"},
        "top": {"book.dat": "right", "src/main.py": reads("book.dat", "src/a"), "src/a": "right",
                "src/book.dat": "wrong"},
        "text_at_the_top": {"book.txt": "right", "src/main.py": reads("book.txt")},
        "compiled": {"notes.json": "", "src/main.c": opens, "src/book.dat": "",
                     "src/string.h": "#error"},
    })


@pytest.mark.slow
@needs("g++", "make")
def test_c_and_makefiles(tmp_path):
    subprocess.run(["gcc", "-xc", "-", "-o", tmp_path / "built"], input=C.encode(), check=True)
    uses_helper = C.replace("char line", "int helper(void); helper(); char line")
    played = all_play(tmp_path, {
        "several": {"game.c": uses_helper, "helper.c": "int helper(void) { return 0; }",
                    "test_game.c": "int main(void) {}", "game.exe": WINDOWS_BINARY},
        "draft": {"GAME.C": "\ufeff" + C, "draft.c": "not C", "a.out": MACOS_BINARY},
        "mixed": {"game.cpp": 'extern "C" int helper();' + C,
                  "helper.c": "int helper(void) { int class = 0; return class; }"},
        "lost_run_bit": {"player": (tmp_path / "built").read_bytes(), "README": ""},
        "stale_binary": {"a.out": Path("/bin/false").read_bytes(), "game.c": C},
        "spare_binary": {"game": (tmp_path / "built").read_bytes(), "game.c": C + "#error"},
        "makefile": {"Makefile": windows("bot: game.o\n\t$(CC) -o bot game.o\n"), "game.c": C,
                     "game.o": "stale", "bot": MACOS_BINARY},
        "makes_two": {"Makefile": "all:\n\tmkdir -p bin\n\tcc -o bin/a a.c\n\tcc -o bin/b b.c\n",
                      "a.c": "int main(void) {}", "b.c": C},
        "makes_run": {"Makefile": "run:\n\tcp script run\n\tchmod +x run\n", "script": SHELL},
        "script_compiles": {"run": "cc -o bot a.c && ./bot; exit 1", "a.c": C},
        "compiles_in_scratch": {"run": "gcc -o $TMPDIR/bot a.c && $TMPDIR/bot", "a.c": C},
        "makes_nothing": {"Makefile": "all:\n\ttrue\n", "bot.py": PYTHON},
    })
    assert [played.row(name)[1] for name in ["makefile", "mixed", "makes_nothing"]] == [
        "c", "c++", "python"]


@pytest.mark.slow
@needs("javac", "jar", "make")
def test_java(tmp_path):
    built = write_files(tmp_path / "built", {"Player.java": "package game;" + JAVA})
    subprocess.run("javac -d . Player.java && jar cfe a.jar game.Player game", shell=True,
                   cwd=built, check=True)
    uses_aid = JAVA.replace("while", "new Aid(); while")
    all_play(tmp_path, {
        "misnamed": {"homework 3.JAVA": ("\ufeff// public class Not\n" + JAVA)},
        "sent_twice": {"Player.java": "old", "Player-1.java": JAVA},
        "package": {"src/a/b/Player.java": "package a.b;" + uses_aid,
                    "src/a/b/Aid.java": "package a.b; class Aid {}", "pom.xml": "",
                    "src/a/b/AidTest.java": "import org.junit.Test;"},
        "jar": {"bot.jar": (built / "a.jar").read_bytes()},
        "classes": {"bin/game/Player.class": (built / "game/Player.class").read_bytes()},
        "makefile": {"Makefile": "all:\n\tjavac -d out Player.java\n", "Player.java": JAVA},
        "script": {"run": "#!/bin/sh\njava Player\n", "Player.java": JAVA},
        "script_compiles": {"run": "javac *.java && java Player", "Player.java": JAVA},
    }, "--memory", "256M")


@pytest.mark.slow
@needs("sbcl", "node")
def test_lisp_and_javascript(tmp_path):
    without_require = JAVASCRIPT.replace('require("readline")', "readline")
    write_files(tmp_path, {"package.json": '{"type":"module"}'})
    all_play(tmp_path, {
        "lisp": {"bot.lisp": '(load "aid.lisp") #| ) |# (aid #\\))' + LISP + "; the end",
                 "aid.lisp": "(defun aid (x) x)"},
        "lisp_script": {"run": "#!/bin/sh\nsbcl --script bot.lsp\n", "bot.lsp": LISP},
        "javascript": {"bot.js": 'require("./aid");' + JAVASCRIPT, "aid.js": "exports.a = 1;"},
        "module": {"bot.js": 'import * as readline from "readline";' + without_require},
    })


@pytest.mark.slow
@needs("sbcl", "node", "javac", "make")
def test_a_broken_submission_forfeits_with_its_first_error(tmp_path):
    cases = {
        "python": ({"mine.py": "x = 1\nif x\n"}, "build_failed", 'mine.py", line 2'),
        "imported": ({"main.py": "import mine\n" + PYTHON, "mine.py": "def ("}, "build_failed",
                     'mine.py", line 1'),
        "lisp": ({"mine.lisp": "(print 1)\n; note\n(print (+ 1 2)\n"}, "build_failed",
                 "mine.lisp:3"),
        "bracket": ({"mine.lisp": "\n(print 1))\n"}, "build_failed", "mine.lisp:2"),
        "node": ({"mine.js": "\nlet = = 1;"}, "build_failed", "mine.js:2"),
        "module": ({"mine.js": 'import "fs";\nlet = = 1;'}, "build_failed", "mine.js:2"),
        "linker": ({"mine.c": "int f(); int main(void) { f(); }"}, "build_failed", "reference to"),
        "java": ({"mine.java": "class mine { int x = ; }"}, "build_failed", "mine.java:1: error"),
        "unsaved": ({"mine.py": ""}, "no_program", "mine.py"),
        "no_main": ({"mine.java": "class mine {}"}, "no_program", ""),
        "c": ({"mine.c": "int main(void) { return y; }"}, "build_failed", "mine.c:1:25: error"),
        "blames_host": ({"mine.c": "#error No space left on device"}, "build_failed", "No space"),
        "make": ({"Makefile": "all:\n\tcc mine.c\n", "mine.c": "main() { f(; }"}, "build_failed",
                 "mine.c:1:12: error"),
        "locked": ({"Makefile": "all:\n\tmkdir -p a/b\n\tchmod 0 a/b a\n"}, "no_program",
                   "Makefile"),
        "script": ({"run": "gcc mine.c; ./a.out", "mine.c": "int x = ;"}, "build_failed",
                   "mine.c:1:9: error"),
        "two": ({"mine.py": PYTHON, "other.py": PYTHON + "#"}, "ambiguous", "mine.py, other.py"),
        "windows": ({"mine.exe": WINDOWS_BINARY}, "foreign_binary", "mine.exe"),
        "mac": ({"mine": MACOS_BINARY}, "foreign_binary", "mine"),
        "unknown": ({"run": "#!/usr/bin/env mine\n"}, "unsupported_language", "env mine"),
        "essay": ({"mine.docx": ""}, "no_program", "mine.docx"),
    }
    played = play(tmp_path, {name: case[0] for name, case in cases.items()})
    assert played.faults() == {name: case[1] for name, case in cases.items()}
    for name, (_, _, evidence) in cases.items():
        game = played.last_game(name)
        assert evidence in played.evidence(name).split("\n")[0], name
        assert game["reason"] == "no_start" and "mine" not in game["detail"]
        assert str(tmp_path) not in played.evidence(name)
        assert played.row(name)[2] == "broken"


@pytest.mark.parametrize("name, package", [
    ("a.py", "python3"), ("a.lisp", "sbcl"), ("a.js", "nodejs"), ("a.c", "gcc"), ("a.cpp", "g++"),
    ("a.java", "default-jdk-headless"), ("Makefile", "make")])
def test_a_missing_tool_is_the_hosts_fault(tmp_path, name, package):
    entry = write_files(tmp_path / "entry", {name: "\n"})
    done = referee("run", "link4", entry, "@random", "@depth1", "--out", tmp_path / "out", status=3,
                   env=path_with_only(tmp_path))
    assert f"apt install {package}`" in done.stderr
    assert games(tmp_path / "out") == []


@pytest.mark.slow
def test_a_build_is_kept_moved_and_repaired(tmp_path):
    write_files(tmp_path / "class", {"first/bot.c": C, "second/bot.c": C})
    Played(tmp_path / "out", "--class", tmp_path / "class")
    shutil.rmtree(tmp_path / "class")
    moved = (tmp_path / "out").rename(tmp_path / "moved")
    without_compiler = Played(moved, "--games", "4", env=path_with_only(tmp_path))
    assert [game["reason"] for game in without_compiler.games] == ["rules"] * 8

    (product,) = moved.glob("builds/[!s]*/work/.referee-engine")  # not the sample
    damages = [lambda: product.write_bytes(b""), lambda: product.chmod(0o644),
               lambda: (product.parents[1] / "build.json").write_text('{"language":"c"'),
               lambda: shutil.rmtree(moved / "builds")]
    for rounds, damage in enumerate(damages, 3):
        damage()
        played = Played(moved, "--games", 2 * rounds)
        assert [game["reason"] for game in played.games] == ["rules"] * 4 * rounds


def test_an_edited_copy_is_never_played(tmp_path):
    played = all_play(tmp_path, {"first": {"run": SHELL}})
    shutil.rmtree(played.out / "builds")
    next(played.out.glob("entries/*/run")).write_text("exit 1")
    done = referee("run", "link4", "--out", played.out, "--games", "4", status=3)
    assert "damaged or edited" in done.stderr
    all_play(tmp_path, {"first": {"run": SHELL}}, "--games", "4")


@pytest.mark.slow
def test_a_virtual_environment_behind_a_shim(tmp_path):
    home = tmp_path / "home"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    write_files(next(home.glob("lib/python*/site-packages")), {"installed.py": ""})
    shim = f'#!/bin/sh\necho >> {tmp_path}/calls\nexec {home}/bin/python3 "$@"\n'
    write_files(home, {"shims/python3": shim, "diary": "private"})
    (home / "shims/python3").chmod(0o755)
    snoop = f"try:\n    open('{home}/diary')\n    exit()\nexcept OSError:\n    pass\n"
    submissions = {"first": {"a.py": "import installed\n" + snoop + PYTHON},
                   "second": {"run": "python3 a.py", "a.py": "import installed\n" + PYTHON}}
    environment = {**os.environ, "HOME": str(home), "PATH": f"{home}/shims:/usr/bin:/bin"}
    all_play(tmp_path, submissions, env=environment)
    assert (tmp_path / "calls").read_text() == "\n"

    done = referee("run", "link4", tmp_path / "class/first", "@random", "--out", home / "lib/out",
                   env=environment, status=2)
    assert "which engines may read" in done.stderr


@pytest.mark.slow
def test_a_command_runs_in_its_folder(tmp_path):
    write_files(tmp_path, {"my engine.py": PYTHON})
    played = Played(tmp_path / "out", "--cmd", "mine=X=1 python3 'my engine.py'", cwd=tmp_path)
    assert played.faults() == {"mine": None}


@pytest.mark.slow
def test_the_students_own_file_is_taken_for_the_program(tmp_path):
    starter = referee("starter", "link4", "python").stdout.replace("\n", "\r\n")
    played = play(tmp_path, {
        "copied": {"engine.py": starter, "mine.py": "exit('mine ran')\n" + PYTHON},
        "unchanged": {"engine.py": starter, "notes.py": CRASHES},
        "surname": {"testa.py": PYTHON, "helper.py": "def f():\n    pass\n"},
    })
    assert played.faults() == {"copied": "crashed", "unchanged": None, "surname": None}
    assert "mine ran" in played.evidence("copied")


def test_entry_arguments(tmp_path):
    write_files(tmp_path, {"a=b.sh": SHELL, "two words.v2.sh": SHELL, "folder.d/run": SHELL})
    played = Played(tmp_path / "out", "a=b.sh", "c=a=b.sh", "two words.v2.sh", "folder.d/",
                    "deep=@depth2", cwd=tmp_path)
    assert played.faults() == dict.fromkeys(["a=b", "c", "two words.v2", "folder.d", "deep"])


@pytest.mark.parametrize("argument, words", [
    ("absent.py", "absent.py does not exist"), ("python3 a.py", "--cmd"), ("@depth0", "@depth1"),
    ("@depth", "@depth1"), ("@clever", "@random"), ("=@best", "name"), ("/dev/null", "neither"),
    ("--cmd=true", "NAME=COMMAND")])
def test_a_bad_entry_is_bad_usage(tmp_path, argument, words):
    done = referee("run", "link4", "@random", "@depth1", argument, cwd=tmp_path, status=2)
    assert words in done.stderr
    assert list(tmp_path.iterdir()) == []
