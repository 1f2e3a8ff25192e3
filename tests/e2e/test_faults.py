"""No engine can stop a tournament: each is harmless, or loses with the right reason and the fix."""

import os
from pathlib import Path

import pytest

from misbehaving import edited_entry, fixture_entry
from support import games, referee

pytestmark = [pytest.mark.both_builds, pytest.mark.slow]

HARMLESS = """
    answers_twice chatters sends_invalid_utf8 sends_nul_bytes nests_deeply
    sends_a_long_line floods_stdout floods_stderr scores_infinity writes_like_windows
    spells_moves_oddly ignores_sigterm leaves_a_child crashes_after_the_game uses_its_scratch_folder
""".split()

# The engine: its reason, its cause, and words that the detail must have.
FAULTS_BEFORE_READY = {
    "fails_to_build": ("no_start", "build_failed", "compile"),
    "never_starts": ("no_start", "not_reading", "never read"),
    "thinks_forever_at_start": ("no_start", "slow_start", "too slow"),
    "crashes_at_start": ("no_start", "crashed", "code 1"),
    "exits_at_once": ("no_start", "no_ready", "main loop"),
    "never_says_ready": ("no_start", "no_ready", '{"ready": True}'),
    "takes_start_for_a_turn": ("no_start", "no_ready", '"type"'),
    "never_flushes": ("no_start", "not_flushed", "flush=True"),
    "reads_stdin_to_its_end": ("no_start", "reads_to_end", "for line in sys.stdin"),
    "loads_all_of_stdin": ("no_start", "reads_to_end", "one line at a time"),
    "prints_a_dict": ("no_start", "python_dict", "json.dumps"),
    "prompts": ("no_start", "prompt_before_reply", "Remove the prompt"),
    "imports_a_missing_module": ("no_start", "missing_module", "standard library"),
    "opens_a_missing_file": ("no_start", "missing_file", "relative path"),
}

FAULTS_IN_PLAY = {
    "crashes_on_its_first_move": ("crash", "crashed", "code 1"),
    "crashes_mid_game": ("crash", "bad_memory_access", "signal 11"),
    "answers_and_exits": ("crash", "exits_early", "after one move"),
    "closes_stdin": ("crash", "closed_stdin", "closed its stdin"),
    "closes_stdout": ("crash", "closed_stdout", "closed its stdout"),
    "recurses_forever": ("crash", "endless_recursion", "depth 0"),
    "writes_beside_itself": ("crash", "denied_write", "tempfile.gettempdir()"),
    "counts_from_zero": ("illegal_move", "counts_from_zero", "from 0"),
    "plays_off_the_board": ("illegal_move", "not_in_legal", "no column 42"),
    "plays_null": ("illegal_move", "null_move", "null"),
    "plays_words": ("illegal_move", "wrong_type", "a string"),
    "plays_a_list": ("illegal_move", "wrong_type", "a list"),
    "plays_a_fraction": ("illegal_move", "wrong_type", "a fraction"),
    "hoards_memory": ("memory", "out_of_memory", "128M"),
    "fills_its_scratch_folder": ("resource", "too_much_disk", "scratch folder"),
    "starts_too_many_threads": ("resource", "too_many_processes", "one thread"),
}

TIME_LOSSES = {
    "hangs": ("timeout", "too_slow", "within 200 ms"),
    "hangs_while_printing": ("timeout", "endless_output", "loop"),
    "sends_an_endless_line": ("timeout", "endless_line", "newline"),
    "answers_late": ("timeout", "asleep", "too slow"),
    "ignores_turns": ("timeout", "no_reply", 'every "turn"'),
    "forgets_to_flush_moves": ("timeout", "not_flushed", "flush=True"),
    "forgets_the_newline": ("timeout", "no_newline", "newline"),
    "sends_a_bare_number": ("timeout", "bare_number", '{"move": 4}'),
    "indents_its_reply": ("timeout", "reply_on_many_lines", "one line"),
    "uses_the_wrong_key": ("timeout", "wrong_key", '"move"'),
    "echoes_the_wrong_ply": ("timeout", "wrong_ply", '"ply"'),
    "replies_on_stderr": ("timeout", "reply_on_stderr", "stdout"),
}

LISP_MOVE = "(nth (random (length legal)) legal)"
JAVA_MOVE = "return legal.get(random.nextInt(legal.size()));"
JS_TURN = 'if (message.type === "turn")'

# The file: its cause, words that the detail must have, and the changes that make the mistake.
MISTAKES_IN_OTHER_LANGUAGES = {
    "c_never_flushes.c": ("not_flushed", "fflush(stdout)", "fflush(stdout);", ""),
    "c_reads_to_the_end.c": (
        "reads_to_end", "fgets", "fgets(message, sizeof message, stdin)",
        "scanf(\"%65535[^~]%*[^~]\", message) == 1"),
    "c_prompts.c": (
        "input_prompt", "scanf()", "while (fgets(message",
        'printf("Name: "); fgets(message, sizeof message, stdin); while (fgets(message'),
    "py_prompts.py": (
        "input_prompt", '"start"', "    for line in", '    input("secret? ")\n    for line in'),
    "py_answers_start_once.py": (
        "not_flushed", "flush=True", ", flush=True", "", "    for line in",
        '    sys.stdin.readline()\n    send({"ready": True})\n    for line in',
        '== "start"', '== "never"'),
    "java_fills_its_heap.java": (
        "out_of_memory", "256M", JAVA_MOVE, "return new long[40_000_000].length;"),
    "js_reads_a_file.js": (
        "reads_to_end", "readFileSync", 'lines.on("line", answer);',
        'require("fs").readFileSync("/dev/stdin", "utf8").split("\\n").forEach(answer);'),
    "cpp_never_flushes.cpp": (
        "not_flushed", "std::endl", "std::endl", "'\\n'",
        "    for (", "    std::cin.tie(nullptr);\n    for ("),
    "lisp_uses_print.lisp": ("quoted_reply", "(format t", "(write-line reply)", "(print reply)"),
    "lisp_needs_a_module.lisp": (
        "missing_module", "module", "\n(main)", "\n(require :secret-words)"),
    "lisp_needs_a_file.lisp": ("missing_file", "file", LISP_MOVE, '(open "secret words")'),
    "lisp_writes.lisp": (
        "denied_write", "posix-getenv", LISP_MOVE, '(open "log" :direction :output)'),
    "lisp_hoards_memory.lisp": (
        "out_of_memory", "512M", LISP_MOVE, "(aref (make-array (* time-ms (expt 10 7))) 0)"),
    "java_never_flushes.java": (
        "not_flushed", "flush()", "System.out.println(reply);", "out.println(reply);",
        "class Main {", "class Main { static java.io.PrintWriter out = "
        "new java.io.PrintWriter(System.out);"),
    "java_recurses.java": (
        "endless_recursion", "depth 0", JAVA_MOVE, "return chooseMove(state, legal, timeMs);"),
    "js_reads_to_the_end.js": (
        "reads_to_end", "readline", 'lines.on("line", answer);',
        'const all = [];\nlines.on("line", (line) => all.push(line));\n'
        'lines.on("close", () => all.forEach(answer));'),
    # Node sets a timer of its own once its heap has grown.
    "js_with_a_table_reads_to_the_end.js": (
        "reads_to_end", "readline", 'lines.on("line", answer);',
        'const table = [];\nfor (let i = 0; i < 300000; i++) table.push({ i });\n'
        'const all = [];\nlines.on("line", (line) => all.push(line));\n'
        'lines.on("close", () => all.forEach(answer));'),
    "js_prints_an_object.js": ("not_json", "JSON.stringify", "JSON.stringify", ""),
    "js_needs_a_module.js": ("missing_module", "module", '"readline"', '"secret words"'),
    "js_writes.js": (
        "denied_write", "os.tmpdir()", JS_TURN,
        'require("fs").writeFileSync("log", "");' + JS_TURN),
}


def play(entries, tmp_path, *options):
    """Each entry's two games against a random mover, by name."""
    folder = tmp_path / "results"
    referee("run", "link4", *entries, "--against", "@random", "--out", folder, *options)
    referee("replay", folder, "--verify")
    played = {entry.stem: [] for entry in entries}
    for game in games(folder):
        [name] = set(game["players"]) - {"random"}
        played[name].append(game)
    assert all(len(pair) == 2 for pair in played.values())
    return played


def summary(name, game, words):
    """In the form of the tables above, so that a mismatch shows what was said."""
    if game["reason"] == "rules":
        return "no fault"
    fault = game["fault"]
    assert game["players"][fault["player"] - 1] == name
    assert game["winner"] == 3 - fault["player"]
    assert "secret" not in game["detail"], "an engine's own words belong in the evidence"
    assert len(fault["evidence"].encode()) < 2500
    return game["reason"], fault["cause"], words if words in game["detail"] else game["detail"]


def assert_faults(expected, tmp_path, *options):
    played = play([fixture_entry(name, tmp_path) for name in expected], tmp_path, *options)
    for seat in range(2):
        assert expected == {
            name: summary(name, pair[seat], expected[name][2]) for name, pair in played.items()}
    return played


def is_running(command):
    def command_of(process):
        try:
            return (process / "cmdline").read_bytes()
        except OSError:
            return b""
    return any(command_of(process) == command for process in Path("/proc").glob("[0-9]*"))


def test_harmless_habits_cost_nothing(tmp_path):
    played = play([fixture_entry(name, tmp_path) for name in HARMLESS], tmp_path,
                  "--time", "20s", "--set", "width=4", "--set", "height=3")
    faults = [game for pair in played.values() for game in pair if game["reason"] != "rules"]
    assert faults == []
    assert not is_running(b"sleep\x00600.25\x00")
    logs = sum(path.stat().st_size for path in (tmp_path / "results" / "logs").rglob("*"))
    assert logs < 2**21, "the floods alone are 30 MB"


def test_faults_before_ready(tmp_path):
    played = assert_faults(FAULTS_BEFORE_READY, tmp_path, "--startup", "500ms", "--jobs", "4")
    for name in ("fails_to_build", "crashes_at_start", "opens_a_missing_file"):
        assert "secret" in played[name][0]["fault"]["evidence"]
    assert all(game["fault"]["ply"] == 0 for pair in played.values() for game in pair)


def test_crashes_and_illegal_moves(tmp_path):
    played = assert_faults(FAULTS_IN_PLAY, tmp_path, "--time", "5s", "--memory", "128M")
    assert sorted(len(game["moves"]) for game in played["answers_and_exits"]) == [2, 3]


def test_time_losses(tmp_path):
    played = assert_faults(TIME_LOSSES, tmp_path, "--time", "200ms", "--jobs", "3")
    assert all(game["fault"]["billed_ms"] >= 250 for pair in played.values() for game in pair)


def test_a_slow_engine_that_flushes_is_not_told_to_flush(tmp_path):
    """Each waits in a way that looks like waiting for its next message."""
    entries = [
        edited_entry(tmp_path / "by_a_child.py", "return random.choice(legal)",
                     '__import__("subprocess").run(["sleep", "0.6"], capture_output=True)\n'
                     "    return legal[0]"),
        edited_entry(tmp_path / "by_a_thread.py", 'send({"move": choice, "ply": message["ply"]})',
                     '__import__("threading").Timer(0.35, send, [{"move": choice}]).start()')]
    played = play(entries, tmp_path, "--time", "200ms", "--jobs", "4")
    assert {game["fault"]["cause"] for pair in played.values() for game in pair} == {"asleep"}


def test_hoarding_before_ready_is_a_memory_fault(tmp_path):
    """With time to spare: a virtual machine can take seconds to hand out untouched memory."""
    entry = edited_entry(tmp_path / "hoards.cpp",
                         "    for (", "    std::string hoard(1UL << 32, 'x');\n    for (")
    played = play([entry], tmp_path, "--startup", "60s", "--memory", "128M")
    assert [summary("hoards", game, "128M")[1:] for game in played["hoards"]] == [
        ("out_of_memory", "128M")] * 2


def test_the_fix_is_in_the_students_language(tmp_path):
    mistakes = {os.path.splitext(name)[0]: row for name, row in MISTAKES_IN_OTHER_LANGUAGES.items()}
    entries = [edited_entry(tmp_path / name, *row[2:])
               for name, row in MISTAKES_IN_OTHER_LANGUAGES.items()]
    played = play(entries, tmp_path, "--startup", "1500ms", "--time", "5s", "--jobs", "4")
    for seat in range(2):
        assert {name: row[:2] for name, row in mistakes.items()} == {
            name: summary(name, pair[seat], mistakes[name][1])[1:] for name, pair in played.items()}
