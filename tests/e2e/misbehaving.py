"""Makes entries of the engines in tests/fixtures/engines, and of starters with a mistake in."""

import functools
import shutil

from support import FIXTURES, referee

ENGINES = FIXTURES / "engines"
STARTER_FILES = {"python": "engine.py", "lisp": "engine.lisp", "java": "Main.java", "c": "engine.c"}


def fixture_entry(name, parent):
    """A folder of that name, with the engine and the code that the Python ones share."""
    folder = parent / name
    folder.mkdir()
    [source] = ENGINES.glob(f"{name}.*")
    shutil.copy(source, folder / f"main{source.suffix}")
    if "well_behaved" in source.read_text():
        # Without its last lines, or it would be tried as the program, and would answer.
        shared = (ENGINES / "well_behaved.py").read_text().partition("if __name__")[0]
        (folder / "well_behaved.py").write_text(shared)
    return folder


@functools.lru_cache(maxsize=None)
def starter(game, kind):
    return referee("starter", game, kind).stdout


def edited(source, *changes):
    """`changes` are an old text, its new text, and so on."""
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in source, old
        source = source.replace(old, new)
    return source


def edited_entry(path, *changes):
    """Writes a correct link4 engine, in the language that the path names, with those changes."""
    kind = {".py": "python"}.get(path.suffix, path.suffix[1:])
    source = (starter("link4", kind) if kind in STARTER_FILES
              else (ENGINES / f"well_behaved.{kind}").read_text())
    path.write_text(edited(source, *changes))
    return path
