"""Kalah

Each player has a row of pits and a store. A move takes all the seeds from one of the mover's pits,
and sows them one at a time through the mover's pits, the mover's store and the opponent's pits, but
never into the opponent's store. Pits are counted from 1 in the direction of sowing.

If the last seed falls in the store, the same player moves again. If it falls in an empty pit of the
mover's, and the pit opposite has seeds, both pits go to the mover's store.

When either side has no seeds left, the other player stores their own, and the fuller store wins.
"""

from __future__ import annotations

from typing import NamedTuple

DEFAULT_OPTIONS = {"pits": 6, "seeds": 4}


class State(NamedTuple):
    """A position. It never changes, so you can keep it, or use it as a key in a dict.

    In each pair, index 0 is player 1's and index 1 is player 2's.
    """

    pits: tuple[tuple[int, ...], tuple[int, ...]]  # the seeds in each, from pit 1
    stores: tuple[int, int]
    to_move: int  # 1 or 2


def start_state(options: dict[str, int]) -> State:
    for name, least in (("pits", 2), ("seeds", 1)):
        if not least <= options[name] <= 8:
            raise ValueError(f"{name} must be from {least} to 8, not {options[name]}")
    row = (options["seeds"],) * options["pits"]
    return State((row, row), (0, 0), 1)


def legal_moves(state: State) -> list[int]:
    """The mover's pits that have seeds. Once the game is over, no pit has any."""
    return [pit for pit, seeds in enumerate(state.pits[state.to_move - 1], 1) if seeds]


def next_state(state: State, move: int) -> State:
    """The position after a legal move."""
    me, opponent = state.to_move - 1, 2 - state.to_move
    store = len(state.pits[me])  # its index in the ring of places that the mover sows
    ring = [*state.pits[me], state.stores[me], *state.pits[opponent]]
    last = sow(ring, move - 1)
    opposite = 2 * store - last
    if last < store and ring[last] == 1 and ring[opposite] > 0:
        ring[store] += 1 + ring[opposite]
        ring[last] = ring[opposite] = 0

    pits = (tuple(ring[:store]), tuple(ring[store + 1:]))
    stores = (ring[store], state.stores[opponent])
    if not any(pits[0]) or not any(pits[1]):
        stores = (stores[0] + sum(pits[0]), stores[1] + sum(pits[1]))
        pits = ((0,) * store, (0,) * store)
    # Those pairs have the mover first, and a state has player 1 first.
    return State((pits[me], pits[opponent]), (stores[me], stores[opponent]),
                 state.to_move if last == store else 3 - state.to_move)


def sow(ring: list[int], place: int) -> int:
    """Empties that place into the ones after it, and returns where the last seed fell."""
    seeds, ring[place] = ring[place], 0
    for _ in range(seeds):
        place = (place + 1) % len(ring)
        ring[place] += 1
    return place


def winner(state: State) -> int | None:
    """1 or 2, 0 for a draw, or None while the game goes on."""
    if any(state.pits[0]):
        return None
    first, second = state.stores
    return 1 if first > second else 2 if second > first else 0


def as_json(state: State) -> dict[str, object]:
    """The position as the referee writes it."""
    return {"pits": state.pits, "stores": state.stores, "to_move": state.to_move}


def picture(state: State) -> list[list[int | str]]:
    """Player 1 sows along the bottom to the store on the right, and player 2 back along the top."""
    gap = " " * len(state.pits[0])
    return [[" ", *reversed(state.pits[1]), " "],
            [state.stores[1], *gap, state.stores[0]],
            [" ", *state.pits[0], " "]]


def explain_illegal(state: State, move: int | str) -> str:
    count = len(state.pits[0])
    if move in range(1, count + 1):
        return f"your pit {move} is empty"
    return f"there is no pit {move}: your pits are numbered 1 to {count}"


# not for students


def evaluate(state: State) -> int:
    """A stored seed is safe. One on a player's own side is only a little likelier to be theirs."""
    return 4 * (state.stores[0] - state.stores[1]) + sum(state.pits[0]) - sum(state.pits[1])
