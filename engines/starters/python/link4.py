"""The rules of link4, for main.py and tester.py."""

from __future__ import annotations

# paste from here
from typing import NamedTuple

# ---- The rules of link4 ------------------------------------------------------------------------
# Players take turns to drop a piece into a column. Four in a line win. A move is a column,
# counted from 1 at the left.

DEFAULT_OPTIONS = {"width": 6, "height": 6}
OPTION_VALUES = range(3, 10)


class State(NamedTuple):
    """A position. It never changes, so you can keep it, or use it as a key in a dict."""

    board: tuple[str, ...]  # the rows, top first; a cell is ".", "1" or "2"
    to_move: int  # 1 or 2
    outcome: int | None  # see winner()


def start_state(options: dict[str, int]) -> State:
    return State(("." * options["width"],) * options["height"], 1, None)


def winner(state: State) -> int | None:
    """1 or 2, 0 for a draw, or None while the game goes on."""
    return state.outcome


def legal_moves(state: State) -> list[int]:
    """The columns that are not full. Empty once the game is over."""
    if winner(state) is not None:
        return []
    return [index + 1 for index, cell in enumerate(state.board[0]) if cell == "."]


def next_state(state: State, move: int) -> State:
    """The position after a legal move."""
    board = list(state.board)
    column = move - 1
    row = len(board) - 1
    while board[row][column] != ".":
        row -= 1
    board[row] = board[row][:column] + str(state.to_move) + board[row][column + 1:]

    outcome = None
    if is_in_four(board, row, column):
        outcome = state.to_move
    elif "." not in board[0]:
        outcome = 0
    return State(tuple(board), 3 - state.to_move, outcome)


def is_in_four(board: list[str], row: int, column: int) -> bool:
    """Whether the piece in that cell is one of four in a line."""
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        ahead = count_alike(board, row, column, down, right)
        behind = count_alike(board, row, column, -down, -right)
        if behind + 1 + ahead >= 4:
            return True
    return False


def count_alike(board: list[str], row: int, column: int, down: int, right: int) -> int:
    """How many of the same player's pieces follow that cell in one direction."""
    piece = board[row][column]
    count = 0
    row, column = row + down, column + right
    while 0 <= row < len(board) and 0 <= column < len(board[0]) and board[row][column] == piece:
        count += 1
        row, column = row + down, column + right
    return count


def as_json(state: State) -> dict[str, object]:
    """The position as the referee writes it."""
    return {"board": state.board, "to_move": state.to_move}
