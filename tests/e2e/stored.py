"""Writes tournament folders directly, so that a test chooses every result."""

import hashlib
import json
from pathlib import Path

SETTINGS = {"time_ms": 1000, "margin_ms": 50, "startup_ms": 10000, "memory_mb": 512, "seed": 1}

# Whole games of 6x6 link4, by their winner.
GAMES = {1: "1212121", 2: "12123232", 0: "112211221122344334433443556655665566"}


class Stored:
    """A folder with one opening for each round, the empty one unless others are given."""

    def __init__(self, path, names, rounds=1, game="link4", options=None, openings=None,
                 entries=None, missing=(), **settings):
        self.path = Path(path)
        self.log = self.path / "games.jsonl"
        self.game = game
        self.options = options or {"width": 6, "height": 6}
        self.settings = SETTINGS | settings
        self.openings = openings or [""] * rounds
        self.entries = {
            name: {"name": name, "kind": "command", "source": "true", "directory": "/",
                   "fingerprint": hashlib.sha256(name.encode()).hexdigest()}
            | (entries or {}).get(name, {})
            for name in names}
        is_against = any(entry.get("opponent") for entry in self.entries.values())
        self.path.mkdir(parents=True, exist_ok=True)
        self.log.touch()
        (self.path / "tournament.json").write_text(json.dumps({
            "format": 1,
            "settings": {"game": game, "options": self.options, **self.settings,
                         "sandbox": True, "reuse": False},
            "schedule": {"kind": "against" if is_against else "round_robin",
                         "openings": self.openings},
            "guards": [], "entries": list(self.entries.values()), "missing": list(missing)}))

    def __str__(self):
        return str(self.path)

    def game_id(self, players, round_=1):
        fields = [("game", self.game), *self.options.items(), *self.settings.items()]
        for name in players:
            fields += [("name", name), ("fingerprint", self.entries[name]["fingerprint"])]
        fields += [("round", round_), ("opening", self.openings[round_ - 1])]
        text = "".join(f"{key}={value}\n" for key, value in fields)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def record(self, first, second, winner, round_=1, moves=None, **changes):
        moves = GAMES[winner] if moves is None else moves
        return {
            "format": 1, "type": "game", "id": self.game_id([first, second], round_), "attempt": 1,
            "game": self.game, "options": self.options, "players": [first, second],
            "fingerprints": [self.entries[name]["fingerprint"] for name in (first, second)],
            "seeds": [7, 8], "round": round_, "opening": len(self.openings[round_ - 1]),
            "moves": [int(move) for move in moves], "ms": [1.5] * len(moves), "winner": winner,
            "reason": "rules", "detail": "The game was played to its end."} | changes

    def append(self, *lines):
        with self.log.open("a") as log:
            for line in lines:
                log.write((line if isinstance(line, str) else json.dumps(line)) + "\n")

    def play(self, *arguments, **changes):
        record = self.record(*arguments, **changes)
        self.append(record)
        return record

    def forfeit(self, first, second, loser, reason, round_=1, cause="some_cause",
                detail="Fix it.", evidence="", moves=None):
        """With no loser, neither started."""
        if moves is None:
            moves = "3" if loser == 2 and reason != "no_start" else ""
        fault = {"player": loser or 1, "ply": len(moves) + 1, "cause": cause, "wall_ms": 1051,
                 "cpu_ms": 2, "wait_ms": 0, "evidence": evidence}
        both = {} if loser else {"second_fault": fault | {"player": 2, "detail": "Fix that too."}}
        return self.play(first, second, loser and 3 - loser, round_, moves, reason=reason,
                         detail=detail, fault=fault, **both)
