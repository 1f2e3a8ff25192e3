"""Small engines in each language, and ways to hand them in."""

import io
import json
import re
import shutil
import zipfile

import pytest

from support import games, referee

PYTHON = """\
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print('{"ready":true}', flush=True)
    elif message["type"] == "turn":
        print(json.dumps({"move": message["legal"][0]}), flush=True)
"""

SHELL = """\
#!/bin/sh
while read -r line; do
    case $line in
    *'"type":"start"'*) echo '{"ready":true}' ;;
    *'"type":"turn"'*) rest=${line#*'"legal":['}; echo "{\\"move\\":${rest%%[],]*}}" ;;
    esac
done
"""

C = r"""
#include <stdio.h>
#include <string.h>
int main(void) {
    char line[4096], *legal;
    while (fgets(line, sizeof line, stdin)) {
        if (strstr(line, "\"start\"")) puts("{\"ready\":true}");
        if ((legal = strstr(line, "\"legal\":["))) printf("{\"move\":%c}\n", legal[9]);
        fflush(stdout);
    }
}
"""

JAVA = r"""
public class Player {
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (in.hasNextLine()) {
            String line = in.nextLine();
            int legal = line.indexOf("\"legal\":[");
            if (line.contains("\"start\"")) System.out.println("{\"ready\":true}");
            if (legal >= 0) System.out.println("{\"move\":" + line.charAt(legal + 9) + "}");
        }
    }
}
"""

LISP = r"""
(loop for line = (read-line *standard-input* nil) while line
      for legal = (search "\"legal\":[" line)
      do (when (search "\"start\"" line) (format t "{\"ready\":true}~%"))
         (when legal (format t "{\"move\":~a}~%" (char line (+ legal 9))))
         (finish-output))
"""

JAVASCRIPT = """
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    if (message.type === "start") console.log('{"ready":true}');
    if (message.type === "turn") console.log(JSON.stringify({ move: message.legal[0] }));
});
"""

RUST = r"""
use std::io::BufRead;
fn first<'a>(rest: &'a str) -> &'a str { &rest[..1] }
fn main() {
    for line in std::io::stdin().lock().lines().map(Result::unwrap) {
        if line.contains("\"start\"") { println!("{{\"ready\":true}}"); }
        if let Some(rest) = line.split("\"legal\":[").nth(1) {
            println!("{{\"move\":{}}}", first(rest));
        }
    }
}
"""

GO = r"""package main
import ("bufio"; "os"; "strings")
func main() {
    for in := bufio.NewScanner(os.Stdin); in.Scan(); {
        if strings.Contains(in.Text(), `"start"`) { os.Stdout.WriteString("{\"ready\":true}\n") }
        if _, rest, found := strings.Cut(in.Text(), `"legal":[`); found {
            os.Stdout.WriteString(`{"move":` + rest[:1] + "}\n")
        }
    }
}
"""

WINDOWS_BINARY = b"MZ\x90\0" + bytes(200)
MACOS_BINARY = b"\xcf\xfa\xed\xfe" + bytes(200)


def needs(*commands):
    lacking = [command for command in commands if not shutil.which(command)]
    return pytest.mark.skipif(bool(lacking), reason=f"needs {lacking}")


def as_bytes(contents):
    return contents if isinstance(contents, bytes) else contents.encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()


def write_files(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(contents))
    return folder


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


class Played:
    """A class after two games each against @random."""

    def __init__(self, out, *arguments, **options):
        self.out = out
        done = referee("run", "link4", "--against", "@random", "--out", out, "--time", "20s",
                       "--startup", "60s", "--set", "width=4", "--set", "height=3", *arguments,
                       **options)
        self.printed = done.stderr + done.stdout
        stored = json.loads((out / "tournament.json").read_text())["entries"]
        self.entries = {entry["name"]: entry for entry in stored if entry["name"] != "random"}
        self.games = games(out)

    def last_game(self, name):
        return [game for game in self.games if name in game["players"]][-1]

    def faults(self):
        """Each entry's cause of losing, or None when it plays by the rules."""
        return {name: self.last_game(name).get("fault", {}).get("cause") for name in self.entries}

    def evidence(self, name):
        return self.last_game(name)["fault"]["evidence"]

    def files(self, name):
        copy = self.out / "entries" / self.entries[name]["fingerprint"]
        return {str(path.relative_to(copy)): path.read_text()
                for path in copy.rglob("*") if path.is_file()}

    def row(self, name):
        return re.split(r"  +", re.search(rf"^{re.escape(name)}  .*", self.printed, re.M)[0])
