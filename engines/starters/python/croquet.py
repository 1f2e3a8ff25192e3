"""The rules of Arithmetical Croquet, for main.py and tester.py."""

from __future__ import annotations

# paste from here
from typing import NamedTuple

# ---- The rules of Arithmetical Croquet ---------------------------------------------------------
# A move adds a step of 1 to 8 to your position; the first to land on the goal wins. 10, 20, ...
# are hoops. A player with no legal step passes, which is the move 0.

DEFAULT_OPTIONS = {"goal": 100}
OPTION_VALUES = range(20, 201, 10)
PASS = 0


class State(NamedTuple):
    """A position. It never changes, so you can keep it, or use it as a key in a dict.

    In each pair, index 0 is player 1's and index 1 is player 2's.
    """

    position: tuple[int, int]
    exit: tuple[int, int]  # the step that leaves the hoop; 0 outside a hoop
    last_step: tuple[int, int]  # 0 for a pass, and before the first move
    barred: tuple[int, ...]  # the steps that the player to move may not play
    to_move: int  # 1 or 2
    goal: int


def start_state(options: dict[str, int]) -> State:
    return State((0, 0), (0, 0), (0, 0), (), 1, options["goal"])


def winner(state: State) -> int | None:
    """1 or 2, or None while the game goes on. There are no draws."""
    if state.goal in state.position:
        return state.position.index(state.goal) + 1
    return None


def legal_moves(state: State) -> list[int]:
    """The legal steps, or [PASS] when there is none. Empty once the game is over."""
    if winner(state) is not None:
        return []
    return [step for step in range(1, 9) if is_legal_step(state, step)] or [PASS]


def is_legal_step(state: State, step: int) -> bool:
    me = state.to_move - 1
    if step in state.barred or state.position[me] + step > state.goal:
        return False
    if state.exit[me] != 0:
        return step == state.exit[me]
    # Stop short of the next hoop, land in it, or land as far past it as you began before it.
    to_hoop = 10 - state.position[me] % 10
    return step <= to_hoop or step == 2 * to_hoop


def next_state(state: State, move: int) -> State:
    """The position after a legal move."""
    me = state.to_move - 1
    place = state.position[me] + move
    exit_step = state.exit[me]
    if move != PASS:
        exit_step = move if place % 10 == 0 and place < state.goal else 0
    return State(
        position=with_item(state.position, me, place),
        exit=with_item(state.exit, me, exit_step),
        last_step=with_item(state.last_step, me, move),
        barred=barred_by(state, move),
        to_move=3 - state.to_move,
        goal=state.goal,
    )


def barred_by(state: State, move: int) -> tuple[int, ...]:
    """The steps that this move forbids the opponent."""
    me, opponent = state.to_move - 1, 2 - state.to_move
    if move == PASS:
        # A pass in a hoop bars the opponent's last step.
        their_step = state.last_step[opponent]
        return (their_step,) if state.exit[me] != 0 and their_step != PASS else ()
    if (state.position[me] + move) % 10 == 0:
        return ()  # it lands in a hoop, or on the goal
    home_stretch = state.goal - 9
    if state.position[me] >= home_stretch > state.position[opponent]:
        return ()
    return tuple(sorted((move, 9 - move)))


def with_item(pair: tuple[int, int], index: int, item: int) -> tuple[int, int]:
    return (item, pair[1]) if index == 0 else (pair[0], item)


def as_json(state: State) -> dict[str, object]:
    """The position as the referee writes it."""
    return {name: value for name, value in state._asdict().items() if name != "goal"}
