"""The rules files that we ship give the known counts and values, and agree with the C rules."""

import ast
import functools
import json
import random
import runpy
from types import SimpleNamespace

import pytest

from support import ROOT

GAMES = ["link4", "croquet", "othello", "kalah"]


def path_of(game):
    return ROOT / "referee" / "rules" / f"{game}.py"


@functools.cache
def rules_of(game):
    return SimpleNamespace(**runpy.run_path(path_of(game)))


def state_after(game, moves=(), **options):
    rules = rules_of(game)
    start = rules.start_state({**rules.DEFAULT_OPTIONS, **options})
    return functools.reduce(rules.next_state, moves, start)


def on_the_wire(game, state):
    return json.dumps(rules_of(game).as_json(state), separators=(",", ":"))


def values_of_moves(game, state):
    """Each move's exact value, such as W7, for the player who makes it."""
    rules = rules_of(game)

    def score_after(state, move):
        """For player 1: 1000 for a win, less the plies that it takes."""
        score = best_score(rules.next_state(state, move))
        return score - (score > 0) + (score < 0)

    @functools.cache
    def best_score(state):
        if rules.winner(state) is not None:
            return [0, 1000, -1000][rules.winner(state)]
        best = max if state.to_move == 1 else min
        return best(score_after(state, move) for move in rules.legal_moves(state))

    scores = {move: score_after(state, move) for move in rules.legal_moves(state)}
    return {move: f"{'W' if (score > 0) == (state.to_move == 1) else 'L'}{1000 - abs(score)}"
            if score else "D" for move, score in scores.items()}


@pytest.mark.parametrize("game, counts", [
    ("link4", [6, 36, 216, 1296, 7776]),
    ("croquet", [8, 48, 210, 960, 2732, 7881, 22415]),
    ("othello", [4, 12, 56, 244, 1396, 8200]),
    ("kalah", [6, 35, 185, 942, 4690, 23233]),
])
def test_the_counts_of_lines_of_play(game, counts):
    rules, states = rules_of(game), [state_after(game)]
    for count in counts:
        states = [rules.next_state(state, move)
                  for state in states for move in rules.legal_moves(state)]
        assert len(states) == count


@pytest.mark.parametrize("game, options, values", [
    ("kalah", {"pits": 3, "seeds": 2}, {1: "L6", 2: "W8", 3: "D"}),
    ("croquet", {"goal": 20}, {7: "W11"}),
    pytest.param("othello", {"size": 4}, dict.fromkeys(["b1", "a2", "d3", "c4"], "L12"),
                 marks=pytest.mark.slow),
])
def test_the_values_of_first_moves(game, options, values):
    assert values.items() <= values_of_moves(game, state_after(game, **options)).items()


@pytest.mark.parametrize("game, options, moves, state", [
    ("othello", {"size": 4}, [], '{"board":["....",".21.",".12.","...."],"to_move":1}'),
    ("kalah", {}, [3], '{"pits":[[4,4,0,5,5,5],[4,4,4,4,4,4]],"stores":[1,0],"to_move":1}'),
    # Player 1's last seed takes the pit opposite, and ends the game.
    ("kalah", {"pits": 2, "seeds": 1}, [2, 1], '{"pits":[[0,0],[0,0]],"stores":[3,1],"to_move":2}'),
])
def test_the_state_on_the_wire(game, options, moves, state):
    assert on_the_wire(game, state_after(game, moves, **options)) == state


def test_othello_names_the_squares_of_its_largest_board():
    rules, state, played = rules_of("othello"), state_after("othello", size=10), []
    chooser = random.Random(1)
    while rules.winner(state) is None:
        played.append(chooser.choice(rules.legal_moves(state)))
        state = rules.next_state(state, played[-1])
    assert {"a1", "j1", "a10", "j10"} <= set(played) and "." not in state.cells


def test_pictures():
    assert rules_of("kalah").picture(state_after("kalah", [1, 1], pits=3, seeds=2)) == [
        [" ", 3, 3, 0, " "], [0, " ", " ", " ", 0], [" ", 0, 3, 3, " "]]
    assert rules_of("croquet").picture(state_after("croquet", [3, 1], goal=20)) == [
        [0, "2", 2, "1", 4, 5, 6, 7, 8, 9], ["(10)", *range(11, 20)], [20] + [" "] * 9]


@pytest.mark.parametrize("game, moves, move, cause", [
    ("link4", [1] * 6, 1, "column 1 is full"),
    ("link4", [], "x", "numbered 1 to 6"),
    ("croquet", [], 0, "may pass only"),
    ("croquet", [], "x", "no step x"),
    ("croquet", [3], 6, "barred"),
    ("croquet", [7, 1], 5, "misses the hoop at 10"),
    ("croquet", [7, 1, 3, 1], 2, "came in by 3"),
    ("othello", [], "pass", "may pass only"),
    ("othello", [], 4, "a1 to h8"),
    ("othello", [], "d4", "taken"),
    ("othello", [], "a1", "encloses none"),
    ("kalah", [3], 3, "pit 3 is empty"),
    ("kalah", [], 0, "numbered 1 to 6"),
])
def test_an_illegal_move_is_explained(game, moves, move, cause):
    assert cause in rules_of(game).explain_illegal(state_after(game, moves), move)


@pytest.mark.parametrize("game, name, value", [
    ("link4", "width", 10), ("link4", "height", 2), ("croquet", "goal", 25),
    ("othello", "size", 7), ("kalah", "pits", 1), ("kalah", "seeds", 9),
])
def test_a_bad_option_is_refused(game, name, value):
    with pytest.raises(ValueError, match=f"^{name} must be .*, not {value}$"):
        state_after(game, **{name: value})


@pytest.mark.parametrize("game", GAMES)
def test_the_evaluation_points_to_the_winner(game):
    """Taking the move that it likes best is enough to beat random play, in either seat."""
    rules, chooser, wins = rules_of(game), random.Random(1), 0
    for seat, sign in [(1, 1), (2, -1)] * 10:
        state = state_after(game)
        while moves := rules.legal_moves(state):
            if state.to_move == seat:
                state = max((rules.next_state(state, move) for move in moves),
                            key=lambda after: sign * rules.evaluate(after))
            else:
                state = rules.next_state(state, chooser.choice(moves))
        wins += rules.winner(state) == seat
    assert wins >= 16


def test_five_in_a_row_is_a_small_edit(tmp_path):
    five = tmp_path / "five.py"
    five.write_text(path_of("link4").read_text().replace("TO_WIN = 4", "TO_WIN = 5"))
    rules = SimpleNamespace(**runpy.run_path(five))
    four = functools.reduce(rules.next_state, [1, 1, 2, 2, 3, 3, 4, 4],
                            rules.start_state({"width": 8, "height": 8}))
    assert rules.winner(four) is None and rules.winner(rules.next_state(four, 5)) == 1


@pytest.mark.parametrize("game", GAMES)
def test_it_suits_an_old_python_and_has_a_title(game):
    tree = ast.parse(path_of(game).read_text(), feature_version=(3, 8))
    title, blank, *about = ast.get_docstring(tree).splitlines()
    assert game in title.lower() and not blank and about
