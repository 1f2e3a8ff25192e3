"""The folders, archives, links and limits of a class, from any course system or none."""

import io
import os
import re
import tarfile
import zipfile

import pytest

from submissions import PYTHON, SHELL, Played, write_files, write_zip, zipped
from support import BIN, referee
from test_class import OLD, play


def test_by_hand_with_a_clash(tmp_path):
    folder = write_files(tmp_path / "class", {
        "twin/run": SHELL, "twin.sh": SHELL + "#1", "twin.zip": zipped({"run": SHELL + "#2"}),
        "hw-cloned/run": SHELL, "hw-cloned/.git/HEAD": "x", "notes.txt": "x", "slow.zip.part": "x"})
    (folder / "empty").mkdir()
    played = Played(tmp_path / "out", "--class", folder)
    twins = [name for name in played.entries if name.startswith("twin")]
    assert len(twins) == 3 and "twin" in twins
    assert set(played.entries) - set(twins) == {"hw-cloned", "empty"}
    assert "Not taken as submissions: notes.txt, slow.zip.part" in played.printed
    assert "Identical to each other: hw-cloned, twin\n" in played.printed
    write_files(folder, {"twin.bash": SHELL})
    assert set(twins) < set(Played(tmp_path / "out", "--class", folder).entries)


@pytest.mark.parametrize("files, in_zip, names", [
    (["first/run", "first/helper.sh"], False, {"first"}),
    (["first/player.sh", "first/helper.sh"], False, {"first"}),
    (["hw/first.sh", "hw/second/run"], False, {"first", "second"}),
    (["hw/first/run", "hw/second/run", "hw/test/run"], True, {"first", "second", "test"}),
    (["late/player.sh"], True, {"late"}),
    (["late/player.sh", "late/helper.sh"], True, {"late"}),
    (["first/src/run", "first/tests/run"], False, {"first"}),
    (["hw/first/run", "hw/second/run", "README.md"], False, {"first", "second"}),
    (["hw/first.sh", "hw/second.sh"], True, {"first", "second"}),
    (["hw/first/player.sh", "hw/first/helper.sh"], True, {"first"}),
    (["a/b/first_1_2_run"], False, {"first_1"}),
    (["hw\\first\\run", "hw\\second\\run"], True, {"first", "second"}),
])
def test_outer_folders(tmp_path, files, in_zip, names):
    files = {name: "" if "helper" in name else SHELL + "# helper" for name in files}
    path = write_zip(tmp_path / "c.zip", files) if in_zip else write_files(tmp_path / "c", files)
    assert set(Played(tmp_path / "out", "--class", path).entries) == names


def test_a_download_that_was_zipped_again(tmp_path):
    inner = zipped({"first_1_2_run": SHELL, "second_3_4_run": SHELL})
    assert set(play(tmp_path, {"submissions.zip": inner}).entries) == {"first_1", "second_3"}
    folder = write_files(tmp_path / "downloads", {"submissions.zip": inner})
    assert set(Played(tmp_path / "other", "--class", folder).entries) == {"first_1", "second_3"}


def test_the_form_does_not_change_the_fingerprint(tmp_path):
    files = {"run": SHELL, "data/a": "1"}
    folder = write_files(tmp_path / "class", {
        **{f"plain/{name}": text for name, text in files.items()},
        **{f"wrapped/outer/{name}": text for name, text in files.items()},
        "wrapped/outer/__pycache__/x.pyc": "x",
        "packed.zip": zipped({"again.zip": zipped(files), ".DS_Store": "x", "old~/a": "x",
                              "results/tournament.json": "", "results/games.jsonl": ""})})
    (folder / "plain/run").chmod(0o755)
    with tarfile.open(folder / "tarred.tar.gz", "w:gz") as archive:
        archive.add(folder / "plain", "./plain")
    played = Played(tmp_path / "out", "--class", folder, f"named={folder / 'plain'}")
    assert len(played.entries) == 5
    assert len({entry["fingerprint"] for entry in played.entries.values()}) == 1
    assert len(list((tmp_path / "out/builds").iterdir())) == 1


def test_an_archive_beside_a_notebook_is_unpacked(tmp_path):
    played = play(tmp_path, {"a_1_2_report.ipynb": "{}", "a_1_3_code.zip": zipped({"run": SHELL})})
    assert set(played.files("a_1")) == {"report.ipynb", "run"}


def test_links_in_a_folder_stay_inside(tmp_path):
    secret = write_files(tmp_path, {"secret": "private"}) / "secret"
    folder = write_files(tmp_path / "class", {"links/engine.sh": SHELL, "other/run": SHELL})
    for name, target in {"links/run": "engine.sh", "links/absolute": secret, "links/loop": "loop",
                         "links/sideways": "../other/run", "links/up": "..",
                         "borrowed": "other"}.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "links/pipe")
    played = Played(tmp_path / "out", "--class", folder)
    assert played.faults() == {"links": None, "other": None, "borrowed": "refused"}
    assert played.files("links") == {"engine.sh": SHELL, "run": SHELL}


def test_paths_in_an_archive_stay_inside(tmp_path):
    with tarfile.open(tmp_path / "class.tar", "w") as archive:
        def add(name, text="", **fields):
            member = tarfile.TarInfo(name)
            member.size = len(text)
            for field, value in fields.items():
                setattr(member, field, value)
            archive.addfile(member, io.BytesIO(text.encode()))

        add("honest/run", SHELL)
        add("stray/engine.sh", SHELL)
        add("stray/../honest/run", OLD)
        add("stray/../../../escaped", "x")
        add(str(tmp_path / "escaped"), "x")
        add("stray/door", type=tarfile.SYMTYPE, linkname=str(tmp_path))
        add("stray/door/escaped", "x")
        add("stray/copy", type=tarfile.LNKTYPE, linkname="stray/engine.sh")
        add("stray/taken", type=tarfile.LNKTYPE, linkname="honest/run")
    played = Played(tmp_path / "out", "--class", tmp_path / "class.tar")
    assert played.faults() == {"honest": None, "stray": None}
    assert played.files("stray") == {"engine.sh": SHELL, "copy": SHELL, "door/escaped": "x"}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.tar", "out"]


@pytest.mark.slow
def test_an_entry_past_a_limit_is_refused_and_the_rest_play(tmp_path):
    large = zipped({"run": SHELL, "zeros": bytes(65 << 20)})
    understated = large.replace((65 << 20).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    nested = zipped({"run": SHELL})
    for _ in range(2):
        nested = zipped({"inner.zip": nested})
    played = play(tmp_path, {
        "fine.zip": nested,
        "nested.zip": zipped({"inner.zip": nested}),
        "large.zip": large,
        "understated.zip": understated,
        "many.zip": zipped({str(number): "" for number in range(2001)}),
        "deep/" + "d/" * 21 + "run": SHELL,
        "long/" + "n" * 256: "",
        "damaged.zip": zipped({"run": SHELL})[:-30],
    })
    assert played.faults().pop("fine") is None
    for name, words in {"nested": "3 deep", "large": "64 MiB", "understated": "Hand in|hand it in",
                        "many": "2000 files", "deep": "20 deep", "long": "255 bytes",
                        "damaged": "damaged"}.items():
        game = played.last_game(name)
        assert game["reason"] == "no_start"
        assert any(word in game["detail"] for word in words.split("|"))


def test_names_are_made_safe(tmp_path):
    path = tmp_path / "class.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name in ["bell\x1b[2J\n", "é" * 120, "dosX"]:
            archive.writestr(f"{name}.sh", SHELL)
    path.write_bytes(path.read_bytes().replace(b"dosX", b"dos\x82"))
    played = Played(tmp_path / "out", "--class", path)
    assert played.faults() == {"bell\ufffd[2J": None, "é" * 50: None, "dosé": None}
    assert "\x1b" not in played.printed


def test_a_class_that_is_no_archive_is_bad_usage(tmp_path):
    whole = zipped({"first.sh": SHELL, "second.sh": SHELL})
    for contents in [b"<html>Log in</html>", whole[:len(whole) // 2]]:
        (tmp_path / "class.zip").write_bytes(contents)
        done = referee("run", "link4", "--class", "class.zip", cwd=tmp_path, status=2)
        assert "class.zip as an archive" in done.stderr


def with_field(archive, central_offset, value):
    """A zip whose members all have another value in a two-byte field of their headers."""
    for signature, offset in [(b"PK\3\4", central_offset - 2), (b"PK\1\2", central_offset)]:
        archive = re.sub(b"(%s.{%d}).." % (signature, offset - 4),
                         lambda found: found[1] + value.to_bytes(2, "little"), archive, flags=re.S)
    return archive


FLAGS, METHOD, CHECKSUM = 8, 10, 16


@pytest.mark.parametrize("field, value, advice", [
    (FLAGS, 1, "has a password"), (METHOD, 9, "kind of compression"),
    (CHECKSUM, 0, "download it again")])
def test_an_unreadable_download_is_no_students_fault(tmp_path, field, value, advice):
    unreadable = with_field(zipped({"first_1_2_run": SHELL, "second_3_4_a.zip": "x"}), field, value)
    write_files(tmp_path, {"class.zip": unreadable, "alone/class.zip": unreadable,
                           "again.zip": zipped({"class.zip": unreadable})})
    for download in ["class.zip", "alone", "again.zip"]:
        done = referee("run", "link4", "--class", download, cwd=tmp_path, status=2)
        assert advice in done.stderr
    played = play(tmp_path, {"fine_1_2_run": SHELL,
                             "locked_3_4_a.zip": with_field(zipped({"run": SHELL}), field, value)})
    assert played.faults() == {"fine_1": None, "locked_3": "refused"}


def test_an_accent_is_spelled_as_the_program_spells_it(tmp_path):
    typed, stored = "donn\u00e9es", "donne\u0301es"

    def from_a_mac(opened):
        script = SHELL.replace("\n", f"\n. ./{opened}/{opened}.txt\n# résumé\n", 1)
        return {"run": script, f"{stored}/{stored}.txt": "", "re\u0301sume\u0301.txt": ""}

    folder = write_files(tmp_path / "class", {
        **{f"typed/{name}": text for name, text in from_a_mac(typed).items()},
        **{f"pasted/{name}": text for name, text in from_a_mac(stored).items()},
        "unflagged.zip": with_field(zipped(from_a_mac(typed)), FLAGS, 0),
        "flagged.zip": zipped(from_a_mac(stored))})
    played = Played(tmp_path / "out", "--class", folder)
    assert played.faults() == dict.fromkeys(["typed", "pasted", "unflagged", "flagged"])
    assert played.files("pasted") == from_a_mac(stored)
    assert set(played.files("typed")) == {"run", f"{typed}/{typed}.txt", "re\u0301sume\u0301.txt"}


def many_files(folder):
    return {f"{folder}/{number % 10}/{number}.js": "" for number in range(2001)}


@pytest.mark.slow
def test_an_unused_node_modules_is_left_out_however_it_comes(tmp_path):
    work = {"bin/data.txt": "1", "run": SHELL}
    files = {"bin/data.txt": "1", **many_files("node_modules"), "run": SHELL}
    folder = write_files(tmp_path / "class", {
        **{f"folder/{name}": text for name, text in files.items()}, "packed.zip": zipped(files)})
    download = write_zip(tmp_path / "class.zip", {
        **{f"member/{name}": text for name, text in files.items()}, "next/run": SHELL + "#"})
    played = Played(tmp_path / "out", "--class", folder, "--class", download,
                    f"named={folder / 'folder'}", f"named_zip={folder / 'packed.zip'}")
    for name in ["folder", "packed", "member", "named", "named_zip"]:
        assert played.faults()[name] is None and played.files(name) == work
        assert f"{name}: left out node_modules, to stay within" in played.printed
    assert played.files("next") == {"run": SHELL + "#"}
    checked = referee("check", "link4", folder / "folder", "--time", "20s", "--startup", "60s")
    assert "left out node_modules" in checked.stderr


@pytest.mark.slow
def test_generated_folders_go_only_when_they_must(tmp_path):
    small = {"a.sh": SHELL, "node_modules/used/index.js": "1"}
    played = play(tmp_path, {
        "small.zip": zipped(small),
        "target.zip": zipped({**small, "target/debug/engine": bytes(65 << 20)}),
        "cmake.zip": zipped({**small, "any/CMakeCache.txt": "", **many_files("any")}),
        "wrapped.zip": zipped({f"build/{name}": text
                               for name, text in {**small, **many_files("dist")}.items()}),
        "deep.zip": zipped({"a.sh": SHELL, "node_modules/a/" * 11 + "index.js": ""}),
        "data.zip": zipped({**small, **many_files("data")}),
    })
    for name in ["small", "target", "cmake", "wrapped"]:
        assert played.files(name) == small
    assert played.files("deep") == {"a.sh": SHELL}
    assert "2000 files" in played.entries["data"]["refusal"]
    assert "small: left out" not in played.printed


@pytest.mark.slow
def test_a_large_archive_counts_by_what_is_kept_of_it(tmp_path):
    with zipfile.ZipFile(tmp_path / "large.zip", "w", zipfile.ZIP_STORED) as archive:
        archive.writestr("run", SHELL)
        archive.writestr("node_modules/large", bytes(65 << 20))
    beside = write_files(tmp_path / "beside", {"main.py": PYTHON})
    os.link(tmp_path / "large.zip", beside / "large.zip")
    played = Played(tmp_path / "out", tmp_path / "large.zip", beside)
    assert played.faults() == {"large": None, "beside": "refused"}


def test_results_inside_the_class_are_no_submission(tmp_path):
    write_files(tmp_path, {"first/run": SHELL, "second/run": SHELL})
    for _ in range(2):
        played = Played(tmp_path / "results/link4", "--class", tmp_path)
        assert set(played.entries) == {"first", "second"}


@pytest.mark.slow
def test_copies_of_ours_are_named(tmp_path):
    starter = referee("starter", "link4", "python").stdout
    folder = write_files(tmp_path / "class", {
        "untouched/mine.py": starter.replace("\n", "\r\n"), "untouched/report.pdf": "%PDF",
        "edited.py": starter + "# mine\n", "binary": (BIN / "link4-engine").read_bytes()})
    done = referee("run", "link4", "--class", folder, "--dry-run", cwd=tmp_path)
    lines = [line for line in (done.stdout + done.stderr).split("\n") if "Identical" in line]
    assert lines == ["Identical to our link4-engine: binary",
                     "Identical to the python starter for link4: untouched"]
