"""An ordinary crash, in each language, is named in our words, and each reader can see the rest."""

import pytest

from submissions import write_files
from support import games, referee

pytestmark = pytest.mark.slow

READY = r'{\"ready\":true}'

# By ending: a program that says it is ready, and runs the mistake on its first turn.
PROGRAMS = {
    "py": f'input()\nprint("{READY}", flush=True)\ninput()\nMISTAKE\n',
    "js": 'let n = 0;\nrequire("readline").createInterface({input: process.stdin})'
          f'.on("line", () => {{\nif (n++) MISTAKE;\nconsole.log("{READY}");\n}});\n',
    "java": "class Main { public static void main(String[] words) {\n"
            "var in = new java.util.Scanner(System.in); in.nextLine();\n"
            f'System.out.println("{READY}"); in.nextLine();\nMISTAKE; }} }}\n',
    "c": "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
         f'int main(void) {{ char line[9999]; fgets(line, 9999, stdin); puts("{READY}");\n'
         "fflush(stdout); fgets(line, 9999, stdin); MISTAKE; }\n",
    "cpp": "#include <iostream>\nint main() { std::string line; getline(std::cin, line);\n"
           f'std::cout << "{READY}" << std::endl; getline(std::cin, line); MISTAKE; }}\n',
    "lisp": f'(read-line) (write-line "{READY}") (finish-output) (read-line)\nMISTAKE\n',
    "go": 'package main\nimport ("bufio"; "fmt"; "os")\nfunc main() {\n'
          f'in := bufio.NewScanner(os.Stdin); in.Scan(); fmt.Println("{READY}"); in.Scan()\n'
          "MISTAKE\n}\n",
    "rs": "fn main() { let mut line = String::new(); let input = std::io::stdin();\n"
          f'input.read_line(&mut line).unwrap(); println!("{{}}", "{READY}");\n'
          "input.read_line(&mut line).unwrap(); MISTAKE; }\n",
}

# The file: its mistake, our words for that, and its own words that the terminal must pick.
MISTAKES = {
    "py_name.py": ("secret()", "name that is not defined", "NameError"),
    "py_type.py": ('1 + "secret"', "type error", "TypeError"),
    "py_method.py": ("[].secret()", "method or a field", "AttributeError"),
    "py_empty.py": ("max([])", "that was empty", "ValueError: max()"),
    "py_survives.py": (
        "import traceback\ntry: secret()\nexcept NameError: traceback.print_exc()\n{}[3]",
        "key that a dictionary", "Error: "),
    "py_own.py": ('raise RuntimeError("secret TypeError: x")', "nothing caught", "RuntimeError"),
    "js_method.js": ("[].secret()", "method or a field", "secret is not a function"),
    "js_text.js": ('throw "secret text"', "nothing caught", "secret text"),
    "java_number.java": ('Integer.parseInt("secret")', "cannot take", "NumberFormatException"),
    "c_assertion.c": ('assert(!"secret")', "assertions failed", "Assertion `"),
    "c_frees_twice.c": ("char *volatile p = malloc(9); free(p); free(p)", "own memory", "free()"),
    "cpp_number.cpp": ('std::stoi("secret")', "cannot take", "std::invalid_argument"),
    "lisp_name.lisp": ("(secret 1)", "name that is not defined", "SECRET is undefined"),
    "lisp_type.lisp": ('(+ 1 (read-from-string "secret"))', "type error", "TYPE-ERROR"),
    "go_map.go": ('var m map[string]int; m["secret"] = 1', "never made", "panic: assignment"),
    "rs_result.rs": ('"secret".parse::<i32>().unwrap()', "held an error", "Result::unwrap()"),
}


def write_class(folder, names):
    return write_files(folder, {
        name: PROGRAMS[name.split(".")[1]].replace("MISTAKE", MISTAKES[name][0]) for name in names})


@pytest.mark.both_builds
def test_the_kind_of_error_is_public_and_its_words_are_not(tmp_path):
    out = tmp_path / "out"
    printed = referee("run", "link4", "--class", write_class(tmp_path / "class", MISTAKES),
                      "--against", "@random", "--time", "20s", "--out", out).stdout
    for file, (_, kind, telling) in MISTAKES.items():
        name = file.split(".")[0]
        game = next(game for game in games(out) if name in game["players"])
        assert (game["reason"], game["fault"]["cause"]) == ("crash", "crashed"), game
        assert kind in game["detail"] and "secret" not in game["detail"].lower(), game
        assert telling in printed.split(f"  {name}: 2 of 2")[1].splitlines()[1], printed
    assert "such as stderr" in printed.splitlines()[-1]
