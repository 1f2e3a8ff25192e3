"""link4

Players take turns to drop a piece into a column that is not full, and it falls to the lowest free
cell. Four of one player's pieces in a line, across, upright or diagonal, win at once. A full board
with no line is a draw. A move is the column, counted from 1 at the left.
"""

from __future__ import annotations

from typing import NamedTuple

DEFAULT_OPTIONS = {"width": 6, "height": 6}
PIECES_TO_WIN = 4
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # as (down, right)


class State(NamedTuple):
    """A position. It never changes, so you can keep it, or use it as a key in a dict."""

    board: tuple[str, ...]  # the rows, top first; a cell is ".", "1" or "2"
    to_move: int  # 1 or 2
    outcome: int | None  # see winner()


def start_state(options: dict[str, int]) -> State:
    for name in ("width", "height"):
        if not 3 <= options[name] <= 9:
            raise ValueError(f"{name} must be from 3 to 9, not {options[name]}")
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
    if is_in_line(board, row, column):
        outcome = state.to_move
    elif "." not in board[0]:
        outcome = 0
    return State(tuple(board), 3 - state.to_move, outcome)


def is_in_line(board: list[str], row: int, column: int) -> bool:
    """Whether the piece in that cell is part of a winning line."""
    for down, right in DIRECTIONS:
        ahead = count_alike(board, row, column, down, right)
        behind = count_alike(board, row, column, -down, -right)
        if behind + 1 + ahead >= PIECES_TO_WIN:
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


def explain_illegal(state: State, move: int | str) -> str:
    width = len(state.board[0])
    if move in range(1, width + 1):
        return f"column {move} is full"
    return f"there is no column {move}: columns are numbered 1 to {width}"


# not for students


def evaluate(state: State) -> int:
    """Counts the lines that only one player can still fill. Fuller ones count for much more."""
    score = 0
    for line in lines_of(state.board):
        ones, twos = line.count("1"), line.count("2")
        if ones == 0 or twos == 0:
            score += ones ** 3 - twos ** 3
    return score


def lines_of(board: tuple[str, ...]) -> list[str]:
    """The cells of each place on the board where a winning line fits."""
    height, width, reach = len(board), len(board[0]), PIECES_TO_WIN - 1
    cells = "".join(board)
    return [cells[row * width + column::down * width + right][:PIECES_TO_WIN]
            for down, right in DIRECTIONS
            for row in range(height - down * reach)
            for column in range(width) if 0 <= column + right * reach < width]
