"""Arithmetical Croquet

Each player counts up from 0, by a step of 1 to 8 on each move. The first to land exactly on the
goal wins, and nobody may go past it.

Every multiple of 10 below the goal is a hoop. A step may end before the next hoop, in it, or as far
past it as it began before it. The only way out of a hoop is the step that led in.

A step s bars the steps s and 9 - s for the opponent's next move. It bars nothing if it ends in a
hoop, or if it begins on the last nine numbers before the goal while the opponent is not on them.

A player with no legal step must pass, which is the move 0. A pass in a hoop bars the step that the
opponent played last, and any other pass bars nothing.
"""

from __future__ import annotations

from typing import NamedTuple

DEFAULT_OPTIONS = {"goal": 100}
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
    goal = options["goal"]
    if goal not in range(20, 201, 10):
        raise ValueError(f"goal must be a multiple of 10 from 20 to 200, not {goal}")
    return State((0, 0), (0, 0), (0, 0), (), 1, goal)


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


def picture(state: State) -> list[list[int | str]]:
    """The lawn, ten places to a row, so that the hoops are down the left."""
    lawn: list[int | str] = list(range(state.goal + 1))
    for hoop in range(10, state.goal, 10):
        lawn[hoop] = f"({hoop})"
    first, second = state.position
    lawn[first] = "1"
    lawn[second] = "both" if first == second else "2"
    lawn += [" "] * 9
    return [lawn[start:start + 10] for start in range(0, len(lawn), 10)]


def explain_illegal(state: State, move: int | str) -> str:
    place, exit_step = state.position[state.to_move - 1], state.exit[state.to_move - 1]
    if move == PASS:
        return "0 is a pass: you may pass only when you have no legal step"
    if move not in range(1, 9):
        return f"there is no step {move}: a step is 1 to 8"
    if move in state.barred:
        return f"{move} is barred by your opponent's last move"
    if place + int(move) > state.goal:
        return f"{move} goes past the goal: you are {state.goal - place} short of it"
    if exit_step != 0:
        return f"{move} does not leave the hoop: you came in by {exit_step} and must leave by it"
    return (f"{move} misses the hoop at {place // 10 * 10 + 10}: stop short of it, land in it, "
            "or land as far past it as you are before it")


# not for students


def evaluate(state: State) -> int:
    """It is a race, so what counts is the lead."""
    return progress(state, 1) - progress(state, 2)


def progress(state: State, player: int) -> int:
    place, exit_step = state.position[player - 1], state.exit[player - 1]
    hoops_passed = place // 10 - (exit_step != 0)
    # A hoop has just one way out, so the opponent can often bar it again and again.
    is_held = exit_step != 0 and (state.to_move != player or exit_step in state.barred)
    return place + 2 * hoops_passed - 8 * is_held
