"""Projects as students lay them out, and the tools that build them."""

import json
import os
import shutil
import subprocess

import pytest

from submissions import C, GO, JAVA, PYTHON, RUST, SHELL, needs, write_files
from support import BIN, games, referee
from test_builds import all_play, path_with_only, play
from test_finding import programs

pytestmark = pytest.mark.slow

DEBIAN_TOOLS = {**os.environ, "PATH": "/usr/bin:/bin"}
CARGO = '[package]\nname = "bot"\nversion = "0.1.0"\nedition = "2021"\n'
CMAKE = "cmake_minimum_required(VERSION 3.31)\nproject(bot C)\n"


def write_programs(folder, files):
    write_files(folder, files)
    for name in files:
        (folder / name).chmod(0o755)
    return folder


@needs("cmake", "make")
def test_cmake(tmp_path):
    reads_book = C.replace("char line", 'if (!fopen("book.dat", "r")) return DEPTH; char line')
    played = play(tmp_path, {
        "as_written": {"CMakeLists.txt": CMAKE + "add_definitions(-DDEPTH=4)\n"
                                                 "add_executable(bot src/main.c)\n"
                                                 "add_executable(a_demo src/demo.c)\n",
                       "src/main.c": reads_book, "src/demo.c": "int main(void) {}",
                       "src/book.dat": ""},
        "stale_list": {"CMakeLists.txt": CMAKE + "add_executable(bot gone.c)\n", "main.c": C},
        "dependency": {"CMakeLists.txt": CMAKE + "find_package(Absent REQUIRED)\n",
                       "main.c": "#include <absent.h>\n" + C},
        "typo": {"CMakeLists.txt": CMAKE + "add_executable(bot main.c)\n",
                 "main.c": "#include <absent.h>\n" + C},
    })
    assert played.faults() == {"as_written": None, "stale_list": None,
                               "dependency": "missing_dependency", "typo": "build_failed"}
    assert programs(played)["as_written"] == "bot"
    assert played.entries["as_written"]["language"] == "c"


def test_without_cmake_plain_sources_still_play(tmp_path):
    environment = path_with_only(tmp_path, "gcc", "make")
    project = {"CMakeLists.txt": CMAKE + "add_executable(bot main.c)\n"}
    all_play(tmp_path, {"plain": {**project, "main.c": C}}, env=environment)
    entry = write_files(tmp_path / "needs_it", {**project, "main.c": C + "int depth = DEPTH;"})
    done = referee("check", "link4", entry, env=environment, status=3)
    assert "apt install cmake" in done.stderr


@needs("make")
def test_c_as_an_ide_or_an_old_compiler_takes_it(tmp_path):
    all_play(tmp_path, {
        "headers": {"src/main.c": '#include "board.h"\n' + C, "headers/board.h": ""},
        "undeclared": {"a.c": C.replace("char line", "later(); char line") + "later() {}"},
        "empty_folders": {"Makefile": "all:\n\tcc -c a.c -o obj/a.o\n\tcc obj/a.o -o bin/a\n",
                          "a.c": C},
    })


@needs("/usr/bin/cargo")
def test_rust(tmp_path):
    write_files(tmp_path, {".cargo/config.toml": "# the instructor's own"})
    with_library = {"src/main.rs": RUST.replace("first(rest)", "bot::same(first(rest))"),
                    "src/lib.rs": "pub fn same(text: &str) -> &str { text }"}
    played = play(tmp_path, {
        "lone": {"my bot.rs": "#![allow(unused)]" + RUST},
        "cargo": {"Cargo.toml": CARGO + '[dev-dependencies]\ncriterion = "0.5"', **with_library,
                  "Cargo.lock": 'version = 4\n[[package]]\nname = "bot"\nversion = "0.1.0"\n'},
        "unused_dependency": {"Cargo.toml": CARGO + '[dependencies]\nrand = "0.8"',
                              "src/main.rs": RUST},
        "dependency": {"Cargo.toml": CARGO + '[dependencies]\nrand = "0.8"',
                       "src/main.rs": "use rand::Rng;" + RUST},
        "no_main": {"agent.rs": "pub fn choose() {}"},
        "script": {"Cargo.toml": CARGO, "src/main.rs": RUST, "run": "cargo run --release"},
        "typo": {"Cargo.toml": CARGO, "src/main.rs": RUST.replace("first(rest)", "frist(rest)")},
    }, env=DEBIAN_TOOLS)
    assert played.faults() == {"lone": None, "cargo": None, "unused_dependency": None,
                               "dependency": "missing_dependency", "script": None,
                               "typo": "build_failed", "no_main": "no_program"}
    assert "rand" in played.evidence("dependency")
    assert played.evidence("typo").startswith("error[E0425]")
    assert {entry["language"] for entry in played.entries.values()} == {"rust"}


@needs("/usr/bin/cargo")
def test_rust_behind_rustup(tmp_path):
    home = tmp_path / "home"
    toolchain = home / ".rustup/toolchains/stable"
    write_programs(toolchain / "bin", {
        "cargo": f'#!/bin/sh\n. {toolchain}/lib/settings\nexec /usr/bin/cargo "$@"\n',
        "rustc": '#!/bin/sh\nexec /usr/bin/rustc "$@"\n'})
    write_files(home, {".rustup/toolchains/stable/lib/settings": "",
                       ".cargo/credentials": "made up", ".rustup/settings.toml": ""})
    shim = (f'#!/bin/sh\ncat {home}/.rustup/settings.toml || exit\n'
            f'[ "$*" = "--print sysroot" ] && echo {toolchain} && exit\n'
            f'exec {toolchain}/bin/${{0##*/}} "$@"\n')
    shims = write_programs(home / ".cargo/bin", {"rustup": shim})
    (shims / "cargo").symlink_to("rustup")
    (shims / "rustc").hardlink_to(shims / "rustup")
    makefile = (f"all:\n\t! cat {home}/.cargo/credentials\n"
                "\tcargo build --release\n\tcp target/release/bot bot\n")
    environment = path_with_only(tmp_path, "gcc", "make", "cat")
    environment |= {"HOME": str(home), "PATH": f"{shims}:{environment['PATH']}"}
    all_play(tmp_path, {"cargo": {"Cargo.toml": CARGO, "src/main.rs": RUST}}, env=environment)
    (tmp_path / "class/cargo/Makefile").write_text(makefile)
    all_play(tmp_path, {"cargo": {}}, env=environment)


@needs("/usr/bin/go")
def test_go(tmp_path):
    uses = GO.replace('"os";', '"os"; "example.test/bot/board";').replace(
        "for in", "board.Clear(); for in")
    played = play(tmp_path, {
        "lone": {"bot.go": GO.replace("for in", "aid(); for in"),
                 "aid.go": "package main\nfunc aid() {}",
                 "aid_windows.go": "package main\nfunc aid() {}",
                 "old.go": "package main\nfunc main() {}"},
        "module": {"notes.json": "", "code/go.mod": "module example.test/bot\n\ngo 1.18.2\n\n"
                                                    "toolchain go1.99.0\n",
                   "code/cmd/bot/main.go": uses,
                   "code/board/board.go": "package board\nfunc Clear() {}"},
        "dependency": {"go.mod": "module bot\ngo 1.18\nrequire example.test/bot v1.0.0\n",
                       "main.go": uses},
    }, env=DEBIAN_TOOLS)
    assert played.faults() == {"lone": None, "module": None, "dependency": "missing_dependency"}
    assert programs(played)["module"] == "code/cmd/bot/main.go"


@needs("javac")
def test_maven_and_gradle(tmp_path):
    def reads(resource):
        return "package four;" + JAVA.replace(
            "while", f'Player.class.getResource("{resource}").getPath(); while')

    def imports(name):
        return {"src/main/java/four/Player.java": f"package four; import {name};" + JAVA,
                "pom.xml": "<groupId>four</groupId><dependencies><dependency><groupId>"
                           "com.google.code.gson</groupId></dependency></dependencies>"}
    played = play(tmp_path, {
        "maven": {"pom.xml": "", "src/main/java/four/Player.java": reads("/book.txt"),
                  "src/main/resources/book.txt": "", "Makefile": "all:\n\tmvn package\n"},
        "gradle": {"settings.gradle.kts": "", "gradlew": "#!/bin/sh\n",
                   "app/src/main/java/four/Player.java": reads("book.txt"),
                   "app/src/main/resources/four/book.txt": "",
                   "app/src/test/java/four/Check.java": "import org.junit.Test;"},
        "only_sources": {"java/four/Player.java": reads("/book.txt"), "resources/book.txt": ""},
        "beside_its_class": {"Player.java": reads("book.txt"), "book.txt": ""},
        "dependency": imports("com.google.gson.Gson"),
        "typo": imports("java.utill.List"),
    })
    assert played.faults() == {
        "maven": None, "gradle": None, "only_sources": None, "beside_its_class": None,
        "dependency": "missing_dependency", "typo": "build_failed"}


@needs("javac")
def test_a_main_outside_any_class_plays_or_asks_for_a_newer_java(tmp_path):
    version = subprocess.run(["javac", "-version"], capture_output=True, text=True).stdout
    compact = JAVA.replace("public class Player {", "").replace("public static", "").rstrip()[:-1]
    played = play(tmp_path, {"compact": {"my bot.java": compact}})
    is_new = int(version.split()[1].split(".")[0]) >= 25
    assert played.faults() == {"compact": None if is_new else "unsupported_language"}


def notebook(*cells):
    listed = [{"cell_type": "markdown", "source": "# My report"}]
    listed += [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4})


def test_notebooks(tmp_path):
    magics = ["!pip install it's\n%matplotlib inline\nfiles = !ls\nlen?",
              "%%bash\necho (", "from __future__ import annotations",
              "if True:\n    %timeit max(1,\n        2)\n%time timed = 1",
              "%%time\nrest = (7\n    % 4)\nsame = 1 \\\n    != 2\ntext = '''\n!kept\n'''",
              "display(text)\nassert (timed, rest, same, text) == (1, 3, True, '\\n!kept\\n')"]
    played = all_play(tmp_path, {
        "magics": {"Homework 3.ipynb": notebook(*magics, PYTHON)},
        "exported": {"bot.ipynb": notebook(PYTHON + "#"), "mine.py": PYTHON},
        "writes_its_engine": {"a.ipynb": notebook("%%writefile bot.py\n" + PYTHON, "print(1)")},
    })
    assert programs(played) == {"magics": "Homework 3.ipynb", "exported": "mine.py",
                                "writes_its_engine": "a.ipynb"}


def test_a_declared_encoding_is_kept(tmp_path):
    source = "# -*- coding: latin-1 -*-\noutfile = 'é'\nassert len(outfile) == 1\n" + PYTHON
    all_play(tmp_path, {"latin1": {"a.py": source.encode("latin-1")},
                        "vim": {"a.py": source.replace("-*- coding: ", "fileencoding=").encode(
                            "latin-1")}})


@needs("make")
def test_the_instructors_tools_are_found_and_their_neighbours_stay_private(tmp_path):
    prefix = write_files(tmp_path / "course", {"share/engine": SHELL, "solution": "made up"})
    write_programs(prefix / "bin", {
        "translate": '#!/bin/sh\nexec part "$@"\n',
        "part": f'#!/bin/sh\ninstall {prefix}/share/engine "$1"\n',
        "interpret": f"#!/bin/sh\n. {prefix}/share/engine\n"})
    environment = {**os.environ, "PATH": f"{prefix}/bin:{BIN}:{os.environ['PATH']}"}
    played = play(tmp_path, {
        "makefile": {"Makefile": f"all:\n\t! cat {prefix}/solution\n\ttranslate bot\n"},
        "script": {"run": "interpret"},
        "first_line": {"bot": "#!/usr/bin/env interpret\n"},
        "ours": {"run": "exec link4-engine"},
        "absent": {"Makefile": "all:\n\tnot-installed bot\n"},
    }, env=environment)
    assert played.faults() == {"makefile": None, "script": None, "first_line": None,
                               "ours": "missing_interpreter", "absent": "unsupported_language"}

    shutil.copy(prefix / "bin/part", prefix / "bin/not-installed")
    assert play(tmp_path, {}, "--games", "4", env=environment).faults()["absent"] is None


@pytest.mark.parametrize("name, package", [("a.rs", "rustc"), ("a.go", "golang-go")])
def test_a_missing_compiler_is_the_hosts_fault(tmp_path, name, package):
    entry = write_files(tmp_path / "entry", {name: "fn main() {}"})
    done = referee("run", "link4", entry, "@random", "--out", tmp_path / "out", status=3,
                   env=path_with_only(tmp_path, "gcc"))
    assert f"apt install {package}`" in done.stderr
    assert games(tmp_path / "out") == []
