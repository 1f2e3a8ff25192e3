"""`exam` draws positions that every correct search gets right, and that faulty ones do not."""

import contextlib
import functools
import itertools
import json
import os
import random
import runpy
import signal
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from support import FIXTURES, ROOT, referee, start_referee, wait_until

LEVELS = (1, 2, 3, 4)
BEYOND = range(4)
WON = 1000


def settings(options):
    return [f"--set={key}={value}" for key, value in options.items()]


def draw(game, level, count, seed=7, **options):
    done = referee("engine", game, "exam", "--depth", level, "--count", count, "--seed", seed,
                   *settings(options))
    return [json.loads(line) for line in done.stdout.splitlines()]


@functools.cache
def rules_of(game):
    """The Python rules, which share no code with link4 and croquet in C."""
    return SimpleNamespace(**runpy.run_path(str(ROOT / "referee" / "rules" / f"{game}.py")))


def words_of(game, line):
    return list(line) if game in ("link4", "croquet") else line.split()


def play(rules, state, words):
    for word in words:
        state = rules.next_state(state, {str(m): m for m in rules.legal_moves(state)}[word])
    return state


def position_of(game, options, question):
    rules = rules_of(game)
    start = rules.start_state(rules.DEFAULT_OPTIONS | options)
    return play(rules, start, words_of(game, question["line"]))


def check_proofs(game, options, question):
    rules, state = rules_of(game), position_of(game, options, question)
    level, player = question["level"], question["player"]
    assert state.to_move == player
    legal = {str(move) for move in rules.legal_moves(state)}
    assert set(question["right"]) < legal
    proofs = [words_of(game, proof) for proof in question["proofs"]]
    begins = question["right"][:1] if level % 2 else legal - set(question["right"])
    assert sorted(proof[0] for proof in proofs) == sorted(begins)
    assert max(map(len, proofs)) == level
    for proof in proofs:
        assert rules.winner(play(rules, state, proof)) == (player if level % 2 else 3 - player)


@pytest.fixture(scope="module", name="students")
def build_students(tmp_path_factory):
    folder = tmp_path_factory.mktemp("students")
    for game in ("link4", "croquet"):
        subprocess.run(["cc", "-O2", "-o", folder / game, FIXTURES / "searches" / f"{game}.c"],
                       check=True)
    return folder


def missed_by(program, switches, options, questions):
    options = rules_of(program.name).DEFAULT_OPTIONS | options
    turns = "".join(json.dumps({"type": "turn", "options": options,
                                "history": [int(move) for move in question["line"]]}) + "\n"
                    for question in questions)
    replies = subprocess.run([program, *switches.split()], input=turns, text=True, check=True,
                             capture_output=True).stdout.splitlines()
    assert len(replies) == len(questions)
    return [question for question, reply in zip(questions, replies)
            if str(json.loads(reply)["move"]) not in question["right"]]


def check_against_solver(game, options, questions):
    lines = "".join(question["line"] + "\n" for question in questions)
    solved = referee("engine", game, "solve", "--all", *settings(options), input=lines).stdout
    for question, line in zip(questions, solved.splitlines()):
        values = dict(pair.split(":") for pair in line.split())
        good = "W" if question["level"] % 2 else "WD"
        assert "proven_to" not in question
        assert set(question["right"]) == {move for move in values if values[move][0] in good}


@pytest.mark.slow
@pytest.mark.parametrize("game, options, count", [
    ("link4", {}, 4), ("link4", {"width": 5, "height": 4}, 4), ("croquet", {}, 8)])
def test_every_correct_search_passes_and_a_shallower_one_fails(students, game, options, count):
    for level in LEVELS:
        questions = draw(game, level, count, **options)
        assert [question["level"] for question in questions] == [level] * count
        assert sum(question["player"] == 1 for question in questions) == count / 2
        check_against_solver(game, options, questions)
        for question in questions:
            check_proofs(game, options, question)
        for beyond, hurries in itertools.product(BEYOND, ("yes", "no")):
            search = (f"depth={level + beyond} hurries={hurries} pruning=none guess=random "
                      "order=shuffled ties=any")
            assert not missed_by(students / game, search, options, questions * (4 - beyond)), search
        if level > 1:
            assert missed_by(students / game, f"depth={level - 1} guess=good", options, questions)


def best_moves(rules, root, depth, hurries, chance):
    """Plain minimax with a random evaluation. Any order or tie-break plays one of these."""
    @functools.cache
    def score(state, left):
        winner = rules.winner(state)
        if winner is not None:
            return winner and (WON + hurries * left) * (1 if winner == root.to_move else -1)
        if left == 0:
            return chance.randint(-3, 3)
        choose = max if state.to_move == root.to_move else min
        return choose(score(rules.next_state(state, move), left - 1)
                      for move in rules.legal_moves(state))

    scores = {str(move): score(rules.next_state(root, move), depth - 1)
              for move in rules.legal_moves(root)}
    return {move for move in scores if scores[move] == max(scores.values())}


@pytest.mark.slow
@pytest.mark.parametrize("game, options", [
    ("kalah", {"pits": 4, "seeds": 2}), ("othello", {"size": 4})])
def test_the_promise_holds_with_extra_turns_passes_and_draws(game, options):
    chance = random.Random(1)
    for level in LEVELS:
        questions = draw(game, level, 3, **options)
        assert len(questions) == 3
        for question in questions:
            check_proofs(game, options, question)
            state = position_of(game, options, question)
            deepest = question.get("proven_to", level + 12)
            assert deepest >= level + BEYOND[-1]
            depths = [level + beyond for beyond in BEYOND] + [deepest]
            for depth, hurries in itertools.product(depths, (True, False)):
                liked = best_moves(rules_of(game), state, depth, hurries, chance)
                assert liked <= set(question["right"]), (question, depth, hurries)


@pytest.mark.slow
def test_a_line_that_link4_programs_miss_is_caught_whatever_they_prefer(students):
    for seed in range(5):
        questions = draw("link4", 1, 8, seed)
        for bug, depth, order in itertools.product(("no-diagonal", "no-last-column", "no-top-row"),
                                                   (2, 4), ("ascending", "descending", "middle")):
            search = f"bug={bug} depth={depth} order={order} guess=none"
            assert missed_by(students / "link4", search, {}, questions), (seed, search)


@pytest.mark.slow
def test_no_position_comes_twice_nor_its_mirror_image():
    options = {"width": 4, "height": 3}  # so small that chance alone would repeat one
    boards = [rules_of("link4").as_json(position_of("link4", options, question))["board"]
              for question in draw("link4", 4, 9, **options)]
    kinds = {min(tuple(board), tuple(row[::-1] for row in board)) for board in boards}
    assert len(kinds) == len(boards) == 9


@pytest.mark.slow
def test_a_game_that_nobody_can_win_has_no_positions():
    assert draw("link4", 1, 24, width=3, height=3) == []


def test_the_seed_decides_and_a_longer_list_starts_with_the_shorter():
    assert draw("link4", 2, 3)[:2] == draw("link4", 2, 2) != draw("link4", 2, 2, seed=8)


@pytest.mark.slow
def test_rules_that_fail_are_reported_in_place_of_positions(tmp_path):
    source = (ROOT / "referee" / "rules" / "kalah.py").read_text()
    (tmp_path / "mine.py").write_text(source.replace("first, second = state.stores", "1 / 0"))
    done = referee("engine", tmp_path / "mine.py", "exam", "--depth", 2, status=2)
    assert "ZeroDivisionError" in done.stderr and done.stdout == ""


@pytest.mark.parametrize("words, message", [
    ("exam", "exam needs a depth from 1 to 12"),
    ("exam --depth 13", "exam needs a depth from 1 to 12"),
    ("--count 3", "--count belongs to the command exam"),
])
def test_bad_usage_says_what_to_type(words, message):
    assert message in referee("engine", "link4", *words.split(), status=2).stderr


def drawing_processes(seed):
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        with contextlib.suppress(OSError):
            if f"REFEREE_EXAM_SEED={seed}".encode() in path.read_bytes().split(b"\0"):
                found.append(path.parent.name)
    return found


@pytest.mark.slow
def test_ctrl_c_ends_the_drawing_and_leaves_no_process(tmp_path):
    seed = 10**12 + os.getpid()  # tells this test's processes from any others
    process = start_referee("grade", "othello", "@depth1", "--seed", seed, "--out", tmp_path,
                            start_new_session=True)
    wait_until(lambda: drawing_processes(seed))
    os.killpg(process.pid, signal.SIGINT)
    printed = process.communicate()[1]
    assert process.returncode == 130 and "cannot" not in printed, printed
    wait_until(lambda: not drawing_processes(seed))
