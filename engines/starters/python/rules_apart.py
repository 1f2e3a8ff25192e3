"""What a starter has in place of rules that cannot share its module."""

from loader import load_rules

# paste from here
# paste: loader.py


RULES = ""  # paste: QUOTED_RULES
globals().update(load_rules(RULES))  # legal_moves, next_state, winner and the rest
