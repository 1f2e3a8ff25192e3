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
    To debug, use print(..., file=sys.stderr): stdout is for the referee.
    """
    return random.choice(legal)


# ---- Talking to the referee: nothing below needs to change -------------------------------------


def send(reply: object) -> None:
    # Without the flush, the reply would wait in a buffer and never reach the referee.
    print(json.dumps(reply), file=sys.__stdout__, flush=True)


def main() -> None:
    from copy import deepcopy

    played: typing.Any = None  # the moves that lead to `state`
    sys.stdout = sys.stderr  # so that nothing that the rules print can spoil a reply
    for line in sys.stdin:
        if not line.strip():
            continue
        message = json.loads(line)
        if message["type"] == "start":
            random.seed(message["seed"])
            played = None
            send({"ready": True})
        elif message["type"] == "turn":
            # Playing a long game through at every turn would use up your time.
            if played is None or message["history"][:len(played)] != played:
                played, state = [], start_state(message["options"])
            for move in message["history"][len(played):]:
                state = next_state(state, move)
            played = message["history"]
            choice = choose_move(deepcopy(state), message["legal"], message["time_ms"])
            send({"move": choice, "ply": message["ply"]})


if __name__ == "__main__":
    main()
