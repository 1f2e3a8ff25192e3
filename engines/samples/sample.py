"""Answers `start`, to show that Python works on this machine."""

import json

if json.loads(input())["type"] == "start":
    print(json.dumps({"ready": True}), flush=True)
