# A link4 engine. It plays at random: make it play well by changing choose_move, after the rules.
#
# Test it:  python tester.py python engine.py
# Or:       referee check link4 engine.py

# ---- The rules ---------------------------------------------------------------------------------

from referee.rules.link4 import State, next_state, start_state  # paste: RULES


# ---- Imports -----------------------------------------------------------------------------------

import json
import random
import sys


# ---- Your part ---------------------------------------------------------------------------------


def choose_move(state: State, legal: list[int], time_ms: int) -> int:
    """Returns one of the moves in `legal`, in less than `time_ms` milliseconds.

    You are player state.to_move. To look ahead, call legal_moves, next_state and winner.
    If the game has a bank of time, `time_ms` is this move's share: see time_for_move.
    To debug, use print(..., file=sys.stderr): stdout is for the referee.
    """
    return random.choice(legal)


# ---- Talking to the referee: nothing below needs to change -------------------------------------


def send(reply: dict[str, object]) -> None:
    # Without the flush, the reply would wait in a buffer and never reach the referee.
    print(json.dumps(reply), flush=True)


def time_for_move(turn: dict[str, int], increment_ms: int) -> int:
    """A bank must last the whole game, so each move gets a share. You may find a better plan."""
    if "bank_ms" not in turn:
        return turn["time_ms"]
    return min(turn["time_ms"], turn["bank_ms"] // 20 + increment_ms // 2)


def main() -> None:
    increment_ms = 0
    for line in sys.stdin:
        if not line.strip():
            continue
        message = json.loads(line)
        if message["type"] == "start":
            random.seed(message["seed"])
            increment_ms = message.get("increment_ms", 0)
            send({"ready": True})
        elif message["type"] == "turn":
            state = start_state(message["options"])
            for move in message["history"]:
                state = next_state(state, move)
            choice = choose_move(state, message["legal"], time_for_move(message, increment_ms))
            send({"move": choice, "ply": message["ply"]})


if __name__ == "__main__":
    main()
