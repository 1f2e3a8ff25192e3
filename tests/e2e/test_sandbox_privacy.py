"""What an engine can learn of the machine, which is made of stand-ins here."""

import os
import shutil

import pytest
from sandbox_support import SANDBOX_FIXTURES, build_odd_kernel, open_desk, reasons

pytestmark = pytest.mark.both_builds

USERS = "root:x:0:0::/root:/bin/sh\nteacher:x:65534:65534:A Teacher:/home/teacher:/bin/sh\n"
GROUPS = "root:x:0:\nstaff:x:65534:teacher\n"
MADE_UP_USERS = ("engine:x:{uid}:{gid}:engine:{home}:/bin/sh\nroot:x:0:0:root:/root:/bin/sh\n"
                 "nobody:x:65534:65534:nobody:/:/bin/sh\n")
MADE_UP_MOUNTS = "/dev/root / ext4 rw 0 0\n"
OWN_FOLDERS = ["/proc/self/", "/proc/{pid}/", "/proc/thread-self/", "/proc/self/task/{pid}/",
               "/proc/self//", "/proc/self/fd/../"]


def in_own_folders(texts):
    return {folder + name: text for folder in OWN_FOLDERS for name, text in texts.items()}


OWN = in_own_folders({"maps": True, "status": True, "fdinfo/0": True})
CLOSED = {**in_own_folders({"net/unix": None, "net/dev": None}), "/proc/net/unix": None}
MADE_UP = {
    "/etc/passwd": MADE_UP_USERS,
    "/etc//passwd": MADE_UP_USERS,
    "/etc/./passwd": None,
    "/etc/group": "engine:x:{gid}:\nroot:x:0:\nnogroup:x:65534:\n",
    "/proc/mounts": MADE_UP_MOUNTS,
    **in_own_folders({"mounts": MADE_UP_MOUNTS, "cgroup": "0::/\n",
                      "mountinfo": "1 1 0:1 / / rw - ext4 /dev/root rw\n"}),
}

WHO_AM_I = {
    "who.py": "import getpass, os, pathlib, pwd\n"
              "assert pwd.getpwuid(os.getuid()).pw_dir == str(pathlib.Path.home())\n"
              "print(getpass.getuser())\n",
    "Who.java": "class Who { public static void main(String[] words) throws Exception {\n"
                "  java.nio.file.Files.getFileStore(java.nio.file.Path.of(\".\"));\n"
                "  System.out.println(System.getProperty(\"user.name\")); } }\n",
    "Makefile": "run: engine.in\n"
                "\ttest $$(whoami) = engine && test $$(id -gn) = engine && groups\n"
                "\ttest $$(python3 who.py) = engine\n"
                "\ttest $$(node -p 'os.userInfo().username') = engine\n"
                "\tjavac Who.java && test $$(java Who) = engine\n"
                "\tinstall -m 755 engine.in run\n",
}


@pytest.fixture(params=["root", "user-abi2"])
def desk(request):
    with open_desk(request.param) as opened:
        opened.stand_in("/etc/passwd", USERS)
        opened.stand_in("/etc/group", GROUPS)
        yield opened


def expect(desk, first, later, *options):
    desk.play(desk.actor("compare_files", first=first, later=later), *options)
    assert desk.outcomes() == [[[], []]] * 2


@pytest.mark.parametrize("oddity", [None, "two-step-answers"])
def test_an_engine_is_told_only_of_itself(desk, oddity):
    if oddity:
        desk.pretend(build_odd_kernel(desk.home), oddity)
    texts = {**OWN, **CLOSED, **MADE_UP}
    expect(desk, texts, texts)


def test_proc_tells_nothing_of_the_machine_where_the_warden_cannot_be_asked(desk):
    desk.pretend(build_odd_kernel(desk.home), "plain-seccomp")
    expect(desk, {**OWN, **CLOSED, "/etc/passwd": USERS}, CLOSED)
    assert "seccomp-notify" not in desk.guards()


def test_a_sites_own_folders_under_usr_are_closed_until_they_are_allowed(desk):
    desk.stand_in("/usr/local", {"etc/token": "secret", "etc/mono/config": "a language's",
                                 "src/solution.py": "secret", "src/library/data": "allowed",
                                 "share/words": "public"})
    texts = {"/usr/local/etc/token": None, "/usr/local/etc/mono/config": "a language's",
             "/usr/local/src/solution.py": None, "/usr/local/src/library/data": "allowed",
             "/usr/local/share/words": "public"}
    expect(desk, texts, texts, "--allow-read", "/usr/local/src/library")


def made_by(desk, files):
    entry = desk.home / "made"
    entry.mkdir()
    shutil.copy(SANDBOX_FIXTURES / "first_move.sh", entry / "engine.in")
    for name, text in files.items():
        (entry / name).write_text(text)
    return entry


def test_a_tool_in_such_a_folder_opens_only_its_own_part(desk):
    desk.stand_in("/usr/local", {"src/kit/bin/mytool": "#!/bin/sh\n", "src/solution.py": "secret",
                                 "bin/other": "#!/bin/sh\n", "etc/token": "secret"})
    desk.environment["PATH"] += os.pathsep + "/usr/local/src/kit/bin"
    entry = made_by(desk, {"Makefile": (
        "run: engine.in\n"
        "\tmytool && other && ! cat /usr/local/src/solution.py && ! cat /usr/local/etc/token\n"
        "\tinstall -m 755 engine.in run\n")})
    assert reasons(desk.play(entry)) == {"made": {"rules"}}


@pytest.mark.slow
def test_each_language_finds_its_user_in_a_build(desk):
    if desk.account:
        desk.account["extra_groups"] = [4242]
    assert reasons(desk.play(made_by(desk, WHO_AM_I))) == {"made": {"rules"}}
