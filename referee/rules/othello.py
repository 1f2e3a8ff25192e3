"""Othello

Players take turns to put a disc on an empty square, and player 1 begins. The disc must enclose a
straight run of the opponent's discs between itself and another of the mover's, and every run that
it encloses is turned over. A player who has no such move must play "pass". The game ends when
neither player has one, and whoever has more discs wins.

A move is a square, such as "d3": columns are a, b, ... from the left, and rows 1, 2, ... from the
top.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Iterator, NamedTuple

DEFAULT_OPTIONS = {"size": 8}
PASS = "pass"
COLUMNS = "abcdefghij"


class State(NamedTuple):
    """A position. It never changes, so you can keep it, or use it as a key in a dict."""

    cells: str  # ".", "1" or "2" for each square, which is the index row * size + column
    size: int
    to_move: int  # 1 or 2


def start_state(options: dict[str, int]) -> State:
    size = options["size"]
    if size not in (4, 6, 8, 10):
        raise ValueError(f"size must be 4, 6, 8 or 10, not {size}")
    margin = "." * size * (size // 2 - 1)
    return State(margin + "21".center(size, ".") + "12".center(size, ".") + margin, size, 1)


def legal_moves(state: State) -> list[str]:
    """Squares in reading order, or [PASS] when there is none. Empty once the game is over."""
    moves = [name_of(square, state.size) for square in open_squares(state, state.to_move)]
    return moves or ([PASS] if can_play(state, 3 - state.to_move) else [])


def next_state(state: State, move: str) -> State:
    """The position after a legal move."""
    cells = list(state.cells)
    if move != PASS:
        square = (int(move[1:]) - 1) * state.size + COLUMNS.index(move[0])
        for changed in [square] + enclosed(state, square, state.to_move):
            cells[changed] = str(state.to_move)
    return State("".join(cells), state.size, 3 - state.to_move)


def winner(state: State) -> int | None:
    """1 or 2, 0 for a draw, or None while the game goes on."""
    if can_play(state, 1) or can_play(state, 2):
        return None
    lead = state.cells.count("1") - state.cells.count("2")
    return 1 if lead > 0 else 2 if lead < 0 else 0


def can_play(state: State, player: int) -> bool:
    return next(open_squares(state, player), None) is not None


def open_squares(state: State, player: int) -> Iterator[int]:
    """The squares where that player could put a disc."""
    for square, cell in enumerate(state.cells):
        if cell == "." and enclosed(state, square, player):
            yield square


def enclosed(state: State, square: int, player: int) -> list[int]:
    """The squares that would be turned if that player put a disc on this one."""
    cells = state.cells
    mine, theirs = ("1", "2") if player == 1 else ("2", "1")
    turned = []
    for ray in rays(state.size)[square]:
        if cells[ray[0]] == theirs:
            run = 1
            while run < len(ray) - 1 and cells[ray[run]] == theirs:
                run += 1
            if cells[ray[run]] == mine:
                turned += ray[:run]
    return turned


@lru_cache(maxsize=None)
def rays(size: int) -> list[list[list[int]]]:
    """For each square, the straight paths from it to the edge that have room to enclose a disc."""
    def path(row: int, column: int, down: int, right: int) -> list[int]:
        places = [(row + down * step, column + right * step) for step in range(1, size)]
        return [y * size + x for y, x in places if 0 <= y < size and 0 <= x < size]

    directions = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    paths = [[path(row, column, down, right) for down, right in directions]
             for row in range(size) for column in range(size)]
    return [[ray for ray in around if len(ray) >= 2] for around in paths]


def name_of(square: int, size: int) -> str:
    return f"{COLUMNS[square % size]}{square // size + 1}"


def as_json(state: State) -> dict[str, object]:
    """The position as the referee writes it."""
    starts = range(0, len(state.cells), state.size)
    return {"board": [state.cells[start:start + state.size] for start in starts],
            "to_move": state.to_move}


def explain_illegal(state: State, move: int | str) -> str:
    names = [name_of(square, state.size) for square in range(len(state.cells))]
    if move == PASS:
        return "you may pass only when you have no other move"
    if move not in names:
        return f"there is no square {move}: the squares are a1 to {names[-1]}"
    if state.cells[names.index(str(move))] != ".":
        return f"{move} is taken"
    return f"{move} encloses none of your opponent's discs"


# not for students


def evaluate(state: State) -> int:
    """Discs change hands too easily to count. Corners never do, and it pays to have a choice."""
    score = len(list(open_squares(state, 1))) - len(list(open_squares(state, 2)))
    owner = {"1": 1, "2": -1, ".": 0}
    size = state.size
    for corner in (0, size - 1, size * (size - 1), size * size - 1):
        if state.cells[corner] != ".":
            score += 12 * owner[state.cells[corner]]
        else:
            # A disc beside an empty corner tends to give it away.
            score -= 3 * sum(owner[state.cells[ray[0]]] for ray in rays(size)[corner])
    return score
