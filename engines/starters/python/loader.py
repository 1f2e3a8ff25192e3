"""Loads the rules for tester.py, and for a starter when they cannot share its module."""


# paste from here
def load_rules(text: str) -> "dict[str, object]":
    """Runs the rules as a module of their own, so that their names cannot clash with this file's.

    Returns what they define, by name.
    """
    import builtins
    import contextlib
    import sys
    import types

    # dataclasses and pickle look for a class's module in sys.modules.
    module = sys.modules["rules_of_the_game"] = types.ModuleType("rules_of_the_game")
    with contextlib.redirect_stdout(sys.stderr):
        exec(compile(text, "RULES", "exec", dont_inherit=True), vars(module))
    return {name: value for name, value in vars(module).items()
            if not hasattr(builtins, name) and not name.startswith("__")}
