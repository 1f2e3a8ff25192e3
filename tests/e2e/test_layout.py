"""scripts/check-layout finds each kind of fault that it is there for."""

import subprocess

import pytest

from support import ROOT


def check_layout(root):
    return subprocess.run([ROOT / "scripts" / "check-layout", root], capture_output=True,
                          text=True, timeout=60)


def function(name, body=""):
    return f"void {name}(void)\n{{\n    {body}\n}}\n"


def tree(root, files):
    for name, text in {"referee/main.c": '#include "cli/commands.h"\n', **files}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


@pytest.mark.parametrize("files, said", [
    ({"referee/run/a.c": '#include "cli/console.h"'}, "cli/console.h is not beneath"),
    ({"referee/run/a.c": "#include <cli/console.h>"}, "cli/console.h is not beneath"),
    ({"referee/builder/a.h": '#include "intake/class.h"'}, "intake/class.h is not beneath"),
    ({"referee/run/a.c": '#include "run/../cli/console.h"'}, "by its path from referee/"),
    ({"referee/run/a.c": '#include "search/minimax.h"'}, "by its path from referee/"),
    ({"referee/build/a.c": ""}, "give build/ a row"),
    ({"referee/match/a.c": "#include <uv.h>"}, "is pure, so have the caller use uv.h"),
    ({"referee/rules/a.c": '#include "os/now.h"'}, "is pure"),
    ({"referee/analysis/a.c": function("a", "time(NULL);")}, "have the caller use time"),
    ({"referee/tournament/a.c": function("a", 'fopen("f", "r");')}, "have the caller use fopen"),
    ({"engines/search/a.c": '#include "match/seat.h"'}, "the referee's own"),
    ({"referee/site/http.h": "", "referee/site/http/a.c": ""}, "into the folder of its name"),
    ({"referee/run/a.c": "typedef int Job;", "referee/os/b.h": "typedef struct {\n} Job;"},
     "has a type Job too"),
    ({"referee/run/a.c": function("a", "b();"), "referee/run/b.c": function("b", "c();"),
      "referee/run/c.c": function("c", "a();")}, "in a circle"),
])
def test_a_fault_is_named(tmp_path, files, said):
    done = check_layout(tree(tmp_path, files))
    assert done.returncode == 1 and said in done.stdout


def test_sound_code_passes(tmp_path):
    done = check_layout(tree(tmp_path, {
        "referee/run/a.c": '#include <uv.h>\n#include "run/b.h"\n#include "store/folder.h"\n'
                           + function("a", "b();"),
        "referee/match/b.c": function("b", '/* a() */ say("time(s)"); clock->time(0);'),
        "engines/search/a.c": '#include "rules/game.h"\n#include "search/minimax.h"\n'}))
    assert (done.returncode, done.stdout) == (0, "")
