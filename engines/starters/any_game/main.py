# An engine for link4. It plays at random: to play well, change choose_move, after the rules.
#
# Test it:  python tester.py python engine.py
# Or:       referee check link4 engine.py

# ---- The rules ---------------------------------------------------------------------------------

from referee.rules.link4 import next_state, start_state  # paste: RULES


# ---- Imports -----------------------------------------------------------------------------------

import json
import random
import sys
import typing


# ---- Your part ---------------------------------------------------------------------------------


def choose_move(state: typing.Any, legal: typing.Any, time_ms: int) -> typing.Any:
    """Returns one of the moves in the list `legal`, in less than `time_ms` milliseconds.

    You are player as_json(state)["to_move"].
    To look ahead, call legal_moves, next_state and winner.
    If the game has a bank of time, `time_ms` is this move's share: see time_for_move.
    To debug, use print(..., file=sys.stderr): stdout is for the referee.
    """
    return random.choice(legal)


# ---- Talking to the referee: nothing below needs to change -------------------------------------


def send(reply: object) -> None:
    # Without the flush, the reply would wait in a buffer and never reach the referee.
    print(json.dumps(reply), file=sys.__stdout__, flush=True)


def time_for_move(turn: typing.Any, increment_ms: int) -> typing.Any:
    """A bank must last the whole game, so each move gets a share. You may find a better plan."""
    if "bank_ms" not in turn:
        return turn["time_ms"]
    return min(turn["time_ms"], turn["bank_ms"] // 20 + increment_ms // 2)


def main() -> None:
    from copy import deepcopy

    played: typing.Any = None  # the moves that lead to `state`
    increment_ms = 0
    sys.stdout = sys.stderr  # so that nothing that the rules print can spoil a reply
    for line in sys.stdin:
        if not line.strip():
            continue
        message = json.loads(line)
        if message["type"] == "start":
            random.seed(message["seed"])
            increment_ms = message.get("increment_ms", 0)
            played = None
            send({"ready": True})
        elif message["type"] == "turn":
            # Playing a long game through at every turn would use up your time.
            if played is None or message["history"][:len(played)] != played:
                played, state = [], start_state(message["options"])
            for move in message["history"][len(played):]:
                state = next_state(state, move)
            played = message["history"]
            time_ms = time_for_move(message, increment_ms)
            choice = choose_move(deepcopy(state), message["legal"], time_ms)
            send({"move": choice, "ply": message["ply"]})


if __name__ == "__main__":
    main()
