"""The three ways to install, each used by an ordinary user once the source is gone."""

import json
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import pytest

from support import BIN, ROOT, SANITIZED

pytestmark = [pytest.mark.both_builds,
              pytest.mark.skipif(SANITIZED, reason="a package holds the plain build")]

PROGRAMS = ["referee", "link4-engine", "croquet-engine", "knights"]
NOBODY = 65534
IS_ROOT = os.geteuid() == 0
PLAIN = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}


def call(*command, **options):
    done = subprocess.run([*map(str, command)], stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, timeout=900, **{"env": PLAIN, **options})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make_here(build, *arguments):
    """Runs make in this checkout on the programs under test, which it must not rebuild."""
    if not build.exists():
        shutil.copytree(BIN, build / "bin")
    return call("make", "--silent", "--old-file=all", f"BUILD={build}", *arguments, cwd=ROOT)


@pytest.fixture
def place():
    """Unlike tmp_path, another user can enter it."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    make_here(folder / "build", "install", f"PREFIX={folder}/prefix")
    return folder / "prefix"


def user_shell(prefix):
    """A command that runs a script as an ordinary user, and the prefix as that user sees it.

    Engines may read /usr, so that is where hiding our own engines matters. Root can put the prefix
    there, in a mount namespace that only this command sees."""
    if not IS_ROOT:
        return ["sh", "-ec"], prefix
    shell = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "sh", "-ec"]
    mounted = ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /usr/local && exec "$@"',
               prefix]
    if subprocess.run([*mounted, "true"], capture_output=True).returncode != 0:
        return shell, prefix
    return [*mounted, *shell], Path("/usr/local")


def check_a_user_holds_a_tournament(place, prefix):
    shell, seen = user_shell(prefix)
    home = place / "a user's folder"
    home.mkdir()
    (home / "borrower.sh").write_text(
        "#!/bin/sh\n"
        f"for engine in {seen}/bin/link4-engine {seen}/libexec/referee/link4-engine; do\n"
        '    "$engine" --random && exit\n'
        '    cp "$engine" "$TMPDIR/copy" && exec "$TMPDIR/copy" --random\n'
        "done\n")
    if IS_ROOT:
        os.chown(home, NOBODY, NOBODY)
    call(*shell, """
        referee starter link4 python > in_python.py
        referee starter link4 c > in_c.c
        referee run link4 @depth2 in_python.py in_c.c borrower.sh --time 10s --out confined
        referee run link4 @depth2 borrower.sh --time 10s --no-sandbox --out trusted
        referee run croquet @depth2 @random --time 10s --out lawn
        referee report lawn --out site
        knights
        for out in confined trusted lawn; do referee standings $out --json > $out.json; done
        """, cwd=home, env={**PLAIN, "HOME": str(home), "PATH": f"{seen}/bin:{PLAIN['PATH']}"})

    def faults(out):
        rows = json.loads((home / f"{out}.json").read_text())["standings"]
        return {row["name"]: (row["faults"], row["games"]) for row in rows}

    assert faults("confined") == {
        "depth2": (0, 6), "in_python": (0, 6), "in_c": (0, 6), "borrower": (6, 6)}
    assert faults("trusted") == {"depth2": (0, 2), "borrower": (0, 2)}
    assert faults("lawn") == {"depth2": (0, 2), "random": (0, 2)}
    assert (home / "site" / "index.html").exists()


def install_and_delete(source, prefix):
    call("make", "--jobs=2", "CFLAGS=-O0", "install", f"PREFIX={prefix}", cwd=source)
    shutil.rmtree(source)


@pytest.mark.slow
def test_from_the_debian_package(place):
    package = make_here(place / "build", "deb").strip()
    depends = call("dpkg-deb", "--field", package, "Depends")
    for library in ("libc6", "libuv1", "libcjson1", "libseccomp2", "libarchive13", "libcsv3",
                    "libmicrohttpd12", "libmd0", "libutf8proc", "libyaml"):
        assert library in depends
    for line in call("dpkg-deb", "--contents", package).splitlines():
        assert re.match(r"(drwxr-xr-x|-rw[-x]r-[-x]r-[-x]|lrwxrwxrwx) root/root ", line)
    call("dpkg-deb", "--extract", package, place / "root")
    shutil.rmtree(place / "build")
    check_a_user_holds_a_tournament(place, place / "root" / "usr")


@pytest.mark.slow
def test_from_the_tarball(place):
    tarball = Path(make_here(place / "build", "dist").strip())
    source = place / tarball.name.removesuffix(".tar.gz")
    with tarfile.open(tarball) as archive:
        assert all(name.split("/")[0] == source.name for name in archive.getnames())
        archive.extractall(place)
    if (ROOT / ".git").exists():
        for name in call("git", "ls-files", "-z", cwd=ROOT, env=None).split("\0")[:-1]:
            assert (source / name).exists() == (ROOT / name).exists(), name
    shutil.rmtree(place / "build")
    install_and_delete(source, place / "prefix")
    check_a_user_holds_a_tournament(place, place / "prefix")


@pytest.mark.slow
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this source is no git checkout")
def test_from_a_git_clone(place):
    call("git", "clone", "--quiet", ROOT, place / "a clone", env=None)
    install_and_delete(place / "a clone", place / "prefix")
    check_a_user_holds_a_tournament(place, place / "prefix")


@pytest.mark.slow
def test_uninstall_takes_all_of_ours_and_nothing_else(tmp_path):
    where = [f"DESTDIR={tmp_path}/a stage", "PREFIX=/opt/games"]
    prefix = tmp_path / "a stage/opt/games"
    other = prefix / "share/man/man1/referee-whistle.1"
    other.parent.mkdir(parents=True)
    other.write_text("Another program's page.\n")
    for _ in range(2):
        make_here(tmp_path / "build", "install", *where)
    assert sorted(os.listdir(prefix / "bin")) == sorted([*PROGRAMS, "referee-slurm-run"])
    for name in PROGRAMS:
        assert os.readlink(prefix / "bin" / name) == f"../libexec/referee/{name}"
    make_here(tmp_path / "build", "uninstall", *where)
    assert [path for path in prefix.rglob("*") if not path.is_dir()] == [other]
    assert not (prefix / "libexec" / "referee").exists()


@pytest.mark.slow
def test_each_man_page_holds_every_word_of_its_help(installed):
    commands = """run resume standings replay void check starter play report serve merge
        rules engine doctor grade link""".split()
    pages = {name: [name] for name in [*PROGRAMS, "referee-slurm-run"]}
    pages.update({f"referee-{command}": ["referee", command] for command in commands})
    assert sorted(page.stem for page in installed.glob("share/man/man1/*")) == sorted(pages)
    for page, (program, *command) in pages.items():
        shown = subprocess.run(["man", "--warnings", "-M", installed / "share/man", page],
                               capture_output=True, text=True, env={**PLAIN, "MANWIDTH": "200"})
        assert (shown.returncode, shown.stderr) == (0, "")
        assert re.search(rf"^NAME\n +{page} - \w+ .*\n", shown.stdout, re.M)
        said = call(installed / "bin" / program, *command, "--help")
        said = re.sub(r"Usage:|\bor: |Examples?:|Commands:|Options:|Mandatory or[^.]*\.", "", said)
        assert set(said.split()) - set(shown.stdout.split()) == set(), page


@pytest.mark.parametrize("words, expected", [
    ("referee|sta", ["standings", "starter"]),
    ("referee|doctor|--o", ["--out"]),
    ("referee|run|", ["croquet", "kalah", "link4", "my engine.py", "othello"]),
    ("referee|run|--games|4|l", ["link4"]),
    ("referee|run|link4|--no-s", ["--no-sandbox"]),
    ("referee|run|link4|@r", ["@random"]),
    ("referee|run|link4|my", ["my engine.py", "my folder"]),
    ("referee|run|link4|--out|my", ["my folder"]),
    ("referee|run|link4|--out|=|my", ["my folder"]),
    ("referee|run|link4|--time|", []),
    ("referee|run|link4|--format|k", ["knockout"]),
    ("referee|starter|link4|l", ["lisp"]),
    ("referee|standings|", ["my folder"]),
    ("link4-engine|so", ["solve"]),
    ("knights|--prune|s", ["seen", "square"]),
])
def test_bash_completes(installed, tmp_path, words, expected):
    (tmp_path / "my engine.py").touch()
    (tmp_path / "my folder").mkdir()
    words = words.split("|")
    script = """. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _referee "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\\n' "${COMPREPLY[@]}" """
    offered = call("bash", "-c", script, installed / "share/bash-completion/completions" / words[0],
                   *words, cwd=tmp_path, env={"PATH": f"{installed}/bin:{PLAIN['PATH']}"})
    assert sorted(filter(None, offered.splitlines())) == expected
