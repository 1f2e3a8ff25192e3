"""Course systems' downloads, as they come."""

import json
import zipfile

import pytest

from submissions import PYTHON, SHELL, Played, write_files, write_zip, zipped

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
