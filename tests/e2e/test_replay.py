"""`referee replay`."""

import json
import os
import pty
import re
import select
import signal
import subprocess
import termios

import pytest

from stored import GAMES, Stored
from support import BIN, referee, run, wait_until


@pytest.fixture
def folder(tmp_path):
    return Stored(tmp_path / "results", "abc")


def test_the_list_has_the_games_that_count_in_log_order(folder):
    ids = [folder.play(*game)["id"] for game in (("c", "a", 2), ("a", "b", 1), ("b", "c", 0))]
    voided = folder.play("b", "a", 1)["id"]
    folder.append({"format": 1, "type": "void", "id": voided, "attempt": 1})

    def listed(*flags):
        return [line.split() for line in referee("replay", folder, *flags).stdout.splitlines()[1:]]
    assert [line[0] for line in listed()] == ids
    assert listed()[0][1:] == ["1", "c", "a", "0-1", "8", "rules"]
    assert [line[0] for line in listed("--player", "b")] == ids[1:]
    assert "Did you mean 'b'" in referee("replay", folder, "--player", "B", status=2).stderr
    assert "was voided" in referee("replay", folder, voided).stdout


def test_a_game_is_told_move_by_move(folder):
    notes = [None, {"score": -3, "pv": [1, 2], "comment": "a trap"}] + [None] * 5
    game = folder.play("a", "b", 1, notes=notes)
    (folder.path / "logs").mkdir()
    (folder.path / "logs" / f"{game['id']}-1-2.log").write_bytes(b"before\0after\x1b[2J\n")
    story = referee("replay", folder, game["id"][:6]).stdout
    for part in ("Ply 2: b (O) plays column 2 in 1.5 ms", "score -3, pv [1,2]", "| a trap",
                 "|[X] O  .  .  .  . |", "a (X) wins", "Log of b", "before\ufffdafter\ufffd[2J"):
        assert part in story
    assert story.count("  1  2  3  4  5  6") == 7


def test_a_line_that_a_log_repeats_is_shown_once(folder):
    game = folder.play("a", "b", 1)
    (folder.path / "logs").mkdir()
    (folder.path / "logs" / f"{game['id']}-1-1.log").write_text("x\nx\n" + "loop\n" * 900 + "loop")
    log = referee("replay", folder, game["id"]).stdout.split("Log of a\n")[1]
    assert [line[4:] for line in log.splitlines()] == [
        "x", "x", "loop", "[the same line 899 more times]", "loop"]


def test_the_reason_for_a_void_is_shown_with_the_next_attempt_too(folder):
    game, other = folder.play("a", "b", 1), folder.play("b", "a", 1)
    referee("void", folder, game["id"], "--why", "the lid was shut")
    referee("void", folder, other["id"], "--why", f"like {game['id']}")
    assert "attempt 1 was voided: the lid was shut" in referee("replay", folder, game["id"]).stdout
    folder.play("a", "b", 2, attempt=2)
    story = referee("replay", folder, game["id"]).stdout
    assert "attempt 1 was voided: the lid was shut" in story and "does not count" not in story
    assert "count 1 of them" in referee("replay", folder, "--verify").stdout


def test_voiding_a_game_that_is_no_longer_scheduled_says_so(folder):
    game = folder.play("a", "b", 1, id="0123456789abcdef")
    assert "no longer scheduled" in referee("void", folder, game["id"]).stderr


def test_a_fault_shows_its_evidence_and_times(folder):
    story = referee("replay", folder, folder.forfeit("a", "b", 2, "timeout", evidence="4")["id"])
    assert "b: Fix it." in story.stdout and "1051 ms" in story.stdout and "| 4" in story.stdout


def test_an_edited_record_cannot_steer_the_terminal(folder):
    code = "\x1b[2J\x9b\u202e"
    notes = [{"score": code, "pv": [code], "comment": code}]
    game = folder.record("a", "b", 2, moves="3", players=[code, code], reason=code, detail=code,
                         notes=notes, fault={"evidence": code}, extra="\x9b")
    folder.log.write_text(json.dumps(game, ensure_ascii=False) + "\n", encoding="utf-8")
    for arguments in ([], [game["id"]], [game["id"], "--json"], ["--verify"]):
        done = referee("replay", folder, *arguments, status=None)
        assert done.stdout and not set(done.stdout + done.stderr) & set("\x1b\x9b\u202e")


def test_json_is_the_record_with_its_states(folder):
    game = folder.play("a", "b", 1, later={"big": 2 ** 64 + 1, "text": "\u00e9"})
    shown = json.loads(referee("replay", folder, game["id"], "--json").stdout)
    states = shown.pop("states")
    assert shown == game
    assert len(states) == 8 and states[0] == {"board": ["......"] * 6, "to_move": 1}
    assert states[-1]["board"][2:] == ["1.....", "12....", "12....", "12...."]


def test_a_log_saved_by_a_windows_editor_reads_the_same(folder):
    game = folder.play("a", "b", 1, later=2 ** 64 + 1)
    folder.play("b", "a", 0)
    commands = (["standings", folder, "--csv"], ["replay", folder, game["id"], "--json"],
                ["replay", folder, "--verify"])
    before = [referee(*command).stdout for command in commands]
    lines = folder.log.read_bytes().splitlines()
    folder.log.write_bytes(b"\xef\xbb\xbf" + b" \r\n".join(lines))
    assert [referee(*command).stdout for command in commands] == before


def test_an_id_must_name_one_game(tmp_path):
    folder = Stored(tmp_path, "ab", rounds=17)
    starts = [folder.play("a", "b", 1, round_)["id"][0] for round_ in range(1, 18)]
    shared = max(starts, key=starts.count)
    assert "Give more" in referee("replay", folder, shared, status=2).stderr
    assert "no game" in referee("replay", folder, "xyz", status=2).stderr
    assert "needs the id" in referee("replay", folder, "--json", status=2).stderr


def test_verify_accepts_every_kind_of_sound_line(folder):
    for winner, players in enumerate(("ab", "ba", "ac")):
        folder.play(*players, winner)
    folder.forfeit("c", "a", 2, "timeout")
    folder.forfeit("b", "c", None, "no_start")
    game = folder.forfeit("c", "b", 1, "a_later_reason")
    folder.append("", {"format": 1, "type": "later"},
                  {"format": 1, "type": "void", "id": game["id"], "attempt": 1})
    with folder.log.open("a") as log:
        log.write('{"format":1,"ty')
    done = referee("replay", folder, "--verify")
    assert "6 games" in done.stdout and "line 10, the last, is unfinished" in done.stderr


def test_verify_names_each_bad_line(folder):
    edits = [
        ({"winner": 2}, "a win for player 1"),
        ({"moves": [1] * 7}, "ply 7: column 1 is full"),
        ({"moves": [1, 2, 1, 2, 1, 2, 3]}, "do not end the game"),
        ({"moves": [1, 2, 1, 2, 1, 2, 1, 2]}, "already over"),
        ({"reason": "timeout"}, "the moves end the game"),
        ({"reason": "timeout", "moves": [1, 2], "ms": [1, 1]}, "not their turn"),
        ({"reason": "crash", "moves": [], "ms": [], "fault": {"player": 1}}, "not theirs"),
        ({"reason": "crash", "moves": [], "ms": [], "winner": 0}, "cannot end in a draw"),
        ({"reason": "no_start", "moves": [1], "ms": [1]}, "moves were played"),
        ({"ms": [1]}, '"ms"'),
        ({"players": ["b", "a"]}, "give the id"),
        ({"opening": 2}, "give the id"),
        ({"opening": 9}, '"opening"'),
        ({"options": {"width": 7}}, "not this tournament's"),
        ({"attempt": 0}, '"attempt"'),
    ]
    folder.play("a", "c", 1)
    folder.append(*(folder.record("a", "b", 1) | edit for edit, _ in edits), "not json")
    folder.play("c", "a", 1)
    named = referee("replay", folder, "--verify", status=1).stdout.splitlines()
    wanted = [words for _, words in edits] + ["not a JSON object"]
    assert len(named) == len(wanted)
    for number, (line, words) in enumerate(zip(named, wanted), 2):
        assert f"line {number}: " in line and words in line


def test_verify_excuses_only_a_torn_line_for_lacking_its_newline(folder):
    sound = json.dumps(folder.record("a", "b", 1))
    false = json.dumps(folder.record("b", "a", 1) | {"winner": 2})
    for last, status in ((false, 1), (sound + sound, 1), (false[:-1], 0)):
        folder.log.write_text(f"{sound}\n{last}")
        done = referee("replay", folder, "--verify", status=status)
        assert ("line 2: " in done.stdout) == (status == 1)


def test_verify_refuses_a_line_that_is_scored_in_another_way_than_it_is_replayed(folder):
    folder.append('{"\\u0077inner":1,' + json.dumps(folder.record("a", "b", 1) | {"winner": 2})[1:])
    assert "two ways" in referee("replay", folder, "--verify", status=1).stdout


def test_analysis_agrees_with_solve_and_names_the_deciding_move(tmp_path):
    folder = Stored(tmp_path, "ab", options={"width": 4, "height": 4})
    game = folder.play("a", "b", 1)
    shown = json.loads(referee("replay", folder, game["id"], "--json", "--analyze").stdout)
    lines = [GAMES[1][:length] for length in range(7)]
    best = run("link4-engine", "solve", "--set", "width=4", "--set", "height=4",
               input="\n".join(lines) + "\n").stdout.split()
    assert [pair[0] for pair in shown["values"]] == best
    assert shown["values"][-2:] == [["D", "L2"], ["W1", "W1"]]
    assert (shown["mistakes"], shown["decided"], shown["deciding_ply"]) == ([6], "move", 6)
    story = referee("replay", folder, game["id"], "--analyze").stdout
    assert "turned a draw into a loss" in story and "deciding move was ply 6: b" in story


def test_analysis_of_croquet_with_a_pass(tmp_path):
    folder = Stored(tmp_path, "ab", game="croquet", options={"goal": 100})
    game = folder.forfeit("a", "b", 2, "crash", moves="23810")
    story = referee("replay", folder, game["id"], "--analyze").stdout
    assert "value L74, best W71 by step 8" in story and "Ply 5: a (X) passes" in story


def test_analysis_keeps_to_its_budget_on_a_big_board(tmp_path):
    folder = Stored(tmp_path, "ab", options={"width": 9, "height": 6})
    game = folder.play("a", "b", 1)
    shown = json.loads(referee("replay", folder, game["id"], "--json", "--budget", "300ms").stdout)
    assert len(shown["values"]) == 7 and shown["values"][0] == ["?", "?"]


@pytest.mark.slow
def test_a_short_forced_win_is_found_on_a_board_too_big_to_solve(tmp_path):
    folder = Stored(tmp_path, "ab", options={"width": 9, "height": 6})
    game = folder.forfeit("a", "b", 2, "crash", moves="5251416")
    shown = json.loads(referee("replay", folder, game["id"], "--json", "--budget", "3s").stdout)
    assert shown["values"][-1] == ["W3", "W3"] and shown["values"][-2][1] == "L4"


class Terminal:
    """`referee replay` on a pseudo-terminal."""

    def __init__(self, *arguments):
        self.screen, self.device = pty.openpty()
        self.usual = termios.tcgetattr(self.device)
        self.seen = b""
        self.process = subprocess.Popen(
            [BIN / "referee", "replay", *map(str, arguments)], stdin=self.device,
            stdout=self.device, stderr=self.device, env=os.environ | {"TERM": "xterm"})

    def read(self):
        while select.select([self.screen], [], [], 0)[0]:
            self.seen += os.read(self.screen, 65536)
        return self.seen

    def press(self, keys, ply):
        self.seen = b""
        os.write(self.screen, keys)
        wait_until(lambda: re.search(rb"\D%d/7 .*quit" % ply, self.read()))

    def finish(self):
        wait_until(lambda: b"\x1b[?1049l" in self.read() and self.process.poll() is not None)
        self.read()
        assert termios.tcgetattr(self.device) == self.usual
        os.close(self.screen)
        os.close(self.device)
        return self.process.returncode


def test_arrow_keys_step_through_a_game(folder):
    terminal = Terminal(folder, folder.play("a", "b", 1)["id"])
    for keys, ply in ((b"", 0), (b"\x1b[D", 0), (b"\x1b[C\x1bOC", 2), (b"\x1b[D", 1),
                      (b"\x1b[F", 7), (b"\x1b[C", 7), (b"\x1b[1~", 0), (b" ", 1)):
        terminal.press(keys, ply)
    os.write(terminal.screen, b"q")
    assert terminal.finish() == 0
    assert b"a (X) wins" in terminal.seen.split(b"\x1b[?1049l")[1]


def test_a_long_log_does_not_push_the_verdict_off_the_screen(folder):
    game = folder.play("a", "b", 1)
    (folder.path / "logs").mkdir()
    (folder.path / "logs" / f"{game['id']}-1-1.log").write_text(
        "".join(f"node {number}\n" for number in range(50)))
    terminal = Terminal(folder, game["id"])
    terminal.press(b"", 0)
    os.write(terminal.screen, b"q")
    assert terminal.finish() == 0
    assert b"a (X) wins" in terminal.seen.split(b"node 49")[1]


@pytest.mark.parametrize("number, status", [(signal.SIGINT, 130), (signal.SIGTERM, -15)])
def test_a_signal_gives_the_terminal_back(folder, number, status):
    terminal = Terminal(folder, folder.play("a", "b", 1)["id"])
    terminal.press(b"", 0)
    assert termios.tcgetattr(terminal.device) != terminal.usual
    terminal.process.send_signal(number)
    assert terminal.finish() == status
