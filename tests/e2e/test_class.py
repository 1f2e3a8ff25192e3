"""Course systems' downloads, as they come."""

import io
import json
import os
import re
import tarfile
import zipfile

import pytest

from submissions import PYTHON, SHELL, Played, write_files, write_zip, zipped
from support import BIN, referee

OLD = "#!/bin/sh\nexit 1\n"
UUID = "3f2b8c1e-9d4a-4e6b-8a57-0c1d2e3f4a5b"


def play(tmp_path, files, *arguments):
    return Played(tmp_path / "out", "--class", write_zip(tmp_path / "class.zip", files), *arguments)


def submitters(entry):
    return [(one["display_name"], one.get("account")) for one in entry.get("submitters", [])]


@pytest.fixture
def five_hours_behind(monkeypatch):
    monkeypatch.setenv("TZ", "EST5")


def test_canvas(tmp_path):
    played = play(tmp_path, {
        "twicesent_101_9002_engine-1.sh": SHELL,
        "twicesent_101_9003_weights-1.txt": "1",
        "uploaderlate_LATE_102_9004_project.zip": zipped({"project/run": SHELL}),
        "onlyreport_103_9005_report.pdf": "%PDF",
        "onlylink_104_link.html": "<a>",
        "team_7_10500_90060_run": SHELL,
        "__MACOSX/._twicesent_101_9001_engine.sh": "x",
        ".DS_Store": "x",
    })
    assert played.faults() == {
        "twicesent_101": None, "uploaderlate_102": None, "team_7_10500": None,
        "onlyreport_103": "no_program", "onlylink_104": "refused"}
    assert played.files("twicesent_101") == {"engine.sh": SHELL, "weights.txt": "1"}
    assert played.row("uploaderlate_102") == ["uploaderlate_102", "shell", "late", "ok"]
    assert played.row("twicesent_101") == ["twicesent_101", "shell", "ok"]


def test_canvas_has_one_attempt_and_every_file_counts(tmp_path):
    played = play(tmp_path, {
        f"often_1_901_main-{UUID}.py": "import board\n" + PYTHON,
        f"often_1_902_board-{UUID}.py": "",
        "parts_2_903_run-1": SHELL.replace("\n", "\n. ./part-1.sh; . ./part-2.sh\n", 1),
        "parts_2_904_part-1.sh": "#1", "parts_2_905_part-2-1.sh": "#2",
        "parts_2_906_book-1.txt": "1", "parts_2_907_book-2.txt": "2",
        "parts_2_908_game_log_2026-02-23-14-03-11_a.txt": "",
        "twice_3_909_engine.sh": SHELL, "twice_3_950_engine-1.sh": SHELL + "#",
        "twice_3_951_run": "sh engine.sh",
    })
    assert played.faults() == dict.fromkeys(["often_1", "parts_2", "twice_3"])
    assert set(played.files("often_1")) == {"main.py", "board.py"}
    assert set(played.files("parts_2")) == {"run", "part-1.sh", "part-2.sh", "book-1.txt",
                                            "book-2.txt", "game_log_2026-02-23-14-03-11_a.txt"}
    assert set(played.files("twice_3")) == {"run", "engine.sh", "engine_earlier1.sh"}
    assert played.printed.count("more than one version") == 1
    assert "twice_3: has more than one version of engine.sh" in played.printed


def test_canvas_under_anonymous_grading(tmp_path):
    played = play(tmp_path, {
        "anon_Ab3xZ_901_run": SHELL, "anon_Ab3xZ_902_book.txt": "1",
        "LATE_anon_12345_903_run-1": SHELL})
    assert played.faults() == {"anon_Ab3xZ": None, "anon_12345": None}
    assert set(played.files("anon_Ab3xZ")) == {"run", "book.txt"}
    assert {name: (entry["late"], submitters(entry)) for name, entry in played.entries.items()} == {
        "anon_Ab3xZ": (False, []), "anon_12345": (True, [])}


def test_a_canvas_team_whose_name_has_no_letters(tmp_path):
    played = play(tmp_path, {"_41_901_run": SHELL, "_41_902_a.txt": "1", "red_42_903_run": SHELL})
    assert played.faults() == {"entry_41": None, "red_42": None}


def test_moodle(tmp_path):
    played = play(tmp_path, {
        "hw/Café Folder_31_assignsubmission_file_/run": SHELL,
        "hw/Café Folder_31_assignsubmission_onlinetext_/onlinetext.html": "hello",
        "hw/Same Name_32_assignsubmission_file/code/run": SHELL,
        "hw/Same Name_33_assignsubmission_file_engine.sh": SHELL,
    })
    assert played.faults() == {"Café_Folder_31": None, "Same_Name_32": None, "Same_Name_33": None}
    assert played.entries["Café_Folder_31"]["display_name"] == "Café Folder"
    assert played.files("Same_Name_33") == {"engine.sh": SHELL}


def test_moodle_teams_with_folders_off(tmp_path):
    played = play(tmp_path, {
        "Red_13_assignsubmission_file_run": SHELL, "Red_13_assignsubmission_file_a_1_2_b.txt": "",
        "Default group_assignsubmission_file_run": SHELL,
        "Default group_assignsubmission_file_book.txt": "",
    })
    assert played.faults() == {"Red_13": None, "Default_group": None}
    assert set(played.files("Red_13")) == {"run", "a_1_2_b.txt"}
    assert set(played.files("Default_group")) == {"run", "book.txt"}
    assert submitters(played.entries["Default_group"]) == [("Default group", None)]


def test_blackboard(tmp_path):
    first, last = "attempt_2026-02-01-09-00-00", "attempt_2026-02-03-08-00-00"
    played = play(tmp_path, {
        f"Game_Player_second_try_{last}_new.sh": SHELL,
        f"Game_Player_second_try_{last}.txt": "Name: Second Try (second_try)\r\nAssignment: x\r\n",
        f"Game_Player_second_try_{first}_old.sh": OLD,
        f"Game_Player_noreceipt_{first}_engine.sh": SHELL,
    })
    assert played.faults() == {"second_try": None, "noreceipt": None}
    assert played.files("second_try") == {"new.sh": SHELL}
    assert played.entries["second_try"]["display_name"] == "Second Try"


@pytest.mark.parametrize("logins", [["a_doe", "k_doe"], ["a_doe", "a_roe", "a"]])
def test_blackboard_logins_without_receipts_stay_whole(tmp_path, logins):
    played = play(tmp_path, {
        f"Game_Player_{login}_attempt_2026-02-01-09-00-00_run": SHELL for login in logins})
    assert played.faults() == dict.fromkeys(logins)


@pytest.mark.parametrize("word", ["attempt", "intento", "尝试"])
def test_blackboard_in_any_language_shows_no_address(tmp_path, five_hours_behind, word):
    first, second = "Tarea 1_second_try@example.edu", "Tarea 1_once@example.edu"
    played = play(tmp_path, {
        f"{first}_{word}_2026-02-01-09-00-00_run": OLD,
        f"{first}_{word}_2026-02-03-22-00-01_run": SHELL,
        f"{first}_{word}_2026-02-04-08-00-00.txt": "Nombre: Second Try (second_try@example.edu)",
        f"{second}_{word}_2026-02-01-09-00-00_ej_1_2_a.sh": SHELL,
    })
    assert played.faults() == {"second_try": None, "once": None}
    assert submitters(played.entries["second_try"]) == [("Second Try", "second_try@example.edu")]
    assert played.entries["second_try"]["submitted"] == "2026-02-04T03:00:01Z"


@pytest.mark.parametrize("joiner", ["/", " - "])
def test_brightspace(tmp_path, five_hours_behind, joiner):
    played = play(tmp_path, {
        f"31-900 - Second Try - Dec 30, 2026 1102 AM{joiner}old.sh": OLD,
        f"31-900 - Second Try - Jan 2, 2027 926 PM{joiner}run": SHELL,
        f"31-900 - Second Try - Jan 2, 2027 926 PM{joiner}book.txt": "1",
        f"31-900 - Second Try - Jan 2, 2027 1259 PM{joiner}run": OLD,
        f"32-900 - Second Try - Jan 1, 2027 1200 AM{joiner}all.zip": zipped({"run": SHELL}),
        "index.html": "<html>",
    })
    assert played.faults() == {"Second_Try_31": None, "Second_Try_32": None}
    assert played.files("Second_Try_31") == {"run": SHELL, "book.txt": "1"}
    assert [entry["submitted"] for entry in played.entries.values()] == [
        "2027-01-03T02:26:00Z", "2027-01-01T05:00:00Z"]


SAKAI = {
    "Games/grades.csv": "",
    "Games/Time, On(ontime)/timestamp.txt": "2026-02-23T14:03:11.250Z",
    "Games/Time, On(ontime)/comments.txt": "Well done",
    "Games/Time, On(ontime)/Submission attachment(s)/engine.sh": SHELL,
    "Games/Back, Fed(fed@example.edu)/timestamp.txt": "20260223150000874",
    "Games/Back, Fed(fed@example.edu)/Adjuntos del envio/bot.sh": SHELL + "#",
    "Games/Back, Fed(fed@example.edu)/Adjuntos al comentario/run": OLD,
    "Games/Sent, Nothing(nothing)/Submission attachment(s)/": "",
    "Games/Sent, Nothing(nothing)/Feedback Attachment(s)/run": SHELL,
}


@pytest.mark.parametrize("is_unpacked", [False, True])
def test_sakai(tmp_path, five_hours_behind, is_unpacked):
    download = write_zip(tmp_path / "class.zip", SAKAI)
    if is_unpacked:
        zipfile.ZipFile(download).extractall(download := tmp_path / "class")
    played = Played(tmp_path / "out", "--class", download)
    assert played.faults() == {"Back, Fed(fed)": None, "Time, On(ontime)": None}
    assert played.files("Back, Fed(fed)") == {"bot.sh": SHELL + "#"}
    assert played.files("Time, On(ontime)") == {"engine.sh": SHELL}
    assert [(entry["submitted"], submitters(entry)) for entry in played.entries.values()] == [
        ("2026-02-23T15:00:00Z", [("Back, Fed", "fed@example.edu")]),
        ("2026-02-23T14:03:11Z", [("Time, On", "ontime")])]
    assert "Handed in no files: Sent, Nothing(nothing)" in played.printed


def test_sakai_with_folders_off(tmp_path):
    played = play(tmp_path, {
        "Games/Time, On(on_time)_Submission attachment(s)_my_engine.sh": SHELL,
        "Games/Time, On(on_time)_Feedback Attachment(s)run": OLD,
        "Games/Time, On(on_time)_comments.txt": "",
    })
    assert list(played.entries) == ["Time, On(on_time)"]
    assert played.files("Time, On(on_time)") == {"my_engine.sh": SHELL}


def store_as_by_hand(out, name, source, files):
    """An entry as a release stored it that read the download otherwise."""
    played = Played(out, f"{name}={write_files(out.parent / 'earlier', files)}")
    stored = json.loads((out / "tournament.json").read_text())
    next(entry for entry in stored["entries"] if entry["name"] == name).update(
        from_class=True, source=f"class.zip/{source}")
    (out / "tournament.json").write_text(json.dumps(stored))
    return played


@pytest.mark.parametrize("name, first, second", [
    ("once@example.edu", "HW_once@example.edu_attempt_2026-02-01-09-00-00_x/run",
     "HW_once@example.edu_attempt_2026-02-02-09-00-00_run"),
    ("1-2 - Only Once - Jan 2, 2027 926 PM", "1-2 - Only Once - Jan 2, 2027 926 PM/run",
     "1-2 - Only Once - Jan 3, 2027 926 PM/run"),
])
def test_a_name_from_an_earlier_release_stays(tmp_path, name, first, second):
    before = store_as_by_hand(tmp_path / "out", name, first.split("/")[0], {"run": SHELL})
    same = play(tmp_path, {first: SHELL})
    assert list(same.entries) == [name] and same.games == before.games
    again = play(tmp_path, {first: SHELL, second: SHELL + "#"})
    assert list(again.entries) == [name] and again.files(name) == {"run": SHELL + "#"}


def test_sakai_as_an_earlier_release_stored_it_is_not_played_again(tmp_path):
    name = "Time, On(ontime)"
    files = {"comments.txt": "", "Submission attachment(s)/engine.sh": SHELL}
    before = store_as_by_hand(tmp_path / "out", name, name, files)
    for _ in range(2):
        after = play(tmp_path, {f"Games/{name}/{path}": text for path, text in files.items()})
        assert after.games == before.games and after.files(name) == files


def gradescope(number, script):
    return {
        f"assignment_1_export/submission_{number}/run": script,
        "assignment_1_export/submission_metadata.yml": f"""---
submission_{number}:
  :submitters:
  - :name: Sends Again
    :sid: '0042'
    :email: again@example.edu
  :created_at: 2026-02-23 06:03:{number}.938335000 -08:00
  :history:
  - :submitters:
    - :name: Not Counted
    :created_at: 2026-01-01 00:00:00.000000000 Z
"""}


def test_gradescope_names_outlast_a_resubmission(tmp_path):
    assert list(play(tmp_path, gradescope(11, OLD)).entries) == ["Sends_Again_again"]
    played = play(tmp_path, gradescope(12, SHELL))
    assert played.faults() == {"Sends_Again_again": None}
    assert played.entries["Sends_Again_again"]["student_id"] == "0042"
    assert played.entries["Sends_Again_again"]["submitted"] == "2026-02-23T14:03:12Z"


def test_a_gradescope_team_keeps_its_entry_whoever_uploads(tmp_path):
    def upload(number, logins, script):
        members = "".join(f"  - {{':name': {login.title()}, ':email': {login}@example.edu}}\n"
                          for login in logins)
        return play(tmp_path, {f"submission_{number}/run": script, "submission_metadata.yml":
                               f"submission_{number}:\n  :submitters:\n{members}"})

    upload(1, ["uploader"], OLD)
    upload(1, ["uploader", "partner"], OLD)
    played = upload(2, ["partner", "uploader"], SHELL)
    assert played.faults() == {"Uploader_uploader": None}
    assert played.entries["Uploader_uploader"]["display_name"] == "Partner and Uploader"


def test_a_later_clash_renames_nobody(tmp_path):
    folder = write_files(tmp_path / "class", {"twin.sh": SHELL, "other.sh": SHELL + "#1"})
    first = Played(tmp_path / "out", "--class", folder).entries
    write_files(folder, {"twin/run": SHELL + "#2"})
    second = Played(tmp_path / "out", "--class", folder).entries
    assert len(second) == 3 and second["twin"] == first["twin"]


def test_a_name_that_looks_marked_costs_nobody_a_place(tmp_path):
    folder = write_files(tmp_path / "class", {"twin.sh": SHELL, "twin/run": SHELL + "#1"})
    (marked,) = set(Played(tmp_path / "first", "--class", folder).entries) - {"twin"}
    write_files(folder, {f"{marked}/run": SHELL + "#2"})
    assert len(Played(tmp_path / "second", "--class", folder).entries) == 3


def test_one_student_in_the_downloads_of_two_systems_is_two_entries(tmp_path):
    folder = write_files(tmp_path / "class", {
        "twin_101_2002_main.sh": SHELL, "twin_101_assignsubmission_file_main.sh": SHELL + "#1"})
    assert len(Played(tmp_path / "out", "--class", folder).entries) == 2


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
