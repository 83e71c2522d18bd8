"""Runs what the README and the docs tell a reader to run, and checks what they name."""

import doctest
import os
import pty
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import starboard

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAMS = (
    Path(os.environ.get("STARBOARD_BINARY", ROOT / "target/debug/starboard")).resolve().parent
)
FENCED = re.compile(r"^( *)```(\w*)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
# Commands that need the checkout, and take minutes. `.ci/long manual` runs them.
BUILDS = ("cargo", "pip", "scripts/", "target/", "web/")
# Long jobs are cut short, and nothing else is changed.
SHORTER = {
    r"--games \d+": "--games 2",
    r"--sprt \S+": r"\g<0> --games 2",
    r"games=\d+": "games=2",
    r"100_000": "20",
}


def blocks(page, *languages):
    found = FENCED.findall(page.read_text())
    return [dedented(text, indent) for indent, language, text in found if language in languages]


def dedented(text, indent):
    return re.sub(f"(?m)^{indent}", "", text)


def shortened(text):
    for long, short in SHORTER.items():
        text = re.sub(long, short, text)
    return text


def commands(page):
    """Each command, with the output that the page shows for it."""
    for text in blocks(page, "sh"):
        yield from ((line, "") for line in text.replace("\\\n", "").splitlines() if line[0] != "#")
    for text in blocks(page, "console"):
        yield from re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", text)
    for line in re.findall(r"`(starboard [^`]*|xgui --[^`]*)`", FENCED.sub("", page.read_text())):
        if not re.search(r"[A-Z]{3}|…|\[", line):
            yield line, ""


@pytest.fixture
def desk(tmp_path):
    """A folder with the files that the manual supposes, and a way to run a command there."""
    path = os.pathsep.join([str(PROGRAMS), str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = {"PATH": path, "STARBOARD_HOME": str(tmp_path / "home"), "TERM": "xterm"}
    where = {"shell": True, "cwd": tmp_path, "env": variables}

    def run(command):
        if "--animate" in command:
            return run_at_a_terminal(command, where)
        done = subprocess.run(
            command, check=False, input="", capture_output=True, text=True, timeout=120, **where
        )
        assert done.returncode == 0 and "forfeits game" not in done.stderr, (command, done.stderr)
        return done.stdout

    for name in "bot.py", "connect4_bot.py":
        shutil.copy(ROOT / "examples/connect4_bot.py", tmp_path / name)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for name in "new", "old":
        (tmp_path / name).write_text("#!/bin/sh\nexec starboard engine connect4 --level 3\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "bots/ada").mkdir(parents=True)
    programs = blocks(ROOT / "docs/python.md", "python")
    (tmp_path / "bots/ada/bot.py").write_text(next(it for it in programs if "starboard.bots" in it))
    (tmp_path / "class.toml").write_text(blocks(ROOT / "docs/matches.md", "toml")[0])
    for student in "ada", "bo":
        (tmp_path / "class" / student).mkdir(parents=True)
        shutil.copy(tmp_path / "bot.py", tmp_path / "class" / student)
    (tmp_path / "ship.txt").write_text("  |\\\n\\____/\n")
    run("starboard convert quoridor 'e2 e8 e3h' --to pgn | tee game.pgn > games.pgn")
    run("echo 4 | starboard play connect4")
    return run


def run_at_a_terminal(command, where):
    ours, theirs = pty.openpty()
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, **where) as program:
        os.close(theirs)
        shown = os.read(ours, 1 << 16)
        time.sleep(0.3)
        os.write(ours, b"q")
        with pytest.raises(OSError):
            while True:
                shown += os.read(ours, 1 << 16)
    os.close(ours)
    assert program.returncode == 0, shown
    return shown.decode(errors="replace")


def having(wanted):
    return pytest.mark.parametrize("page", list(filter(wanted, PAGES)), ids=lambda page: page.name)


@having(lambda page: any(not line.startswith(BUILDS) for line, _ in commands(page)))
def test_the_commands_run_and_print_what_is_shown(page, desk):
    for command, shown in commands(page):
        if not command.startswith(BUILDS):
            printed = desk(shortened(command))
            assert not shown or printed == shown, command


@pytest.mark.builds
@having(lambda page: any(line.startswith(BUILDS) for line, _ in commands(page)))
def test_the_commands_that_build_run(page, tmp_path):
    variables = os.environ | {"CARGO_INSTALL_ROOT": str(tmp_path), "STARBOARD_HOME": str(tmp_path)}
    variables |= {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
    for command, _ in commands(page):
        # CI runs those two itself, and the second serves until it is stopped.
        if command.startswith(BUILDS) and not command.startswith(("cargo test", "web/make")):
            subprocess.run(command, shell=True, cwd=ROOT, env=variables, input=b"", check=True)


@having(lambda page: blocks(page, "python"))
def test_the_python_programs_run(page, desk, tmp_path):
    for program in blocks(page, "python"):
        (tmp_path / "program.py").write_text(shortened(program))
        desk("python3 program.py")


def test_the_python_sessions_hold():
    pages = [doctest.testfile(str(page), False) for page in PAGES if blocks(page, "pycon")]
    for failed, tried in doctest.testmod(starboard), *pages:
        assert failed == 0 and tried > 0


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", FENCED.sub("", page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@having(bool)
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (file or page.name)
        assert target.exists() and (not anchor or anchor in anchors(target)), (file, anchor)


@having(lambda page: page.stem not in {"performance", "releasing", "training"})
def test_the_flags_that_are_named_exist(page):
    listed = set((ROOT / "api/command-line.txt").read_text().split())
    of_others = {
        "--help",
        "--release",
        "--workspace",
        "--path",
        "--locked",
        "--open",
        "--package",
        "--no-default-features",
    }
    assert set(re.findall(r"(?<![\w-])--[a-z][\w-]*", page.read_text())) <= listed | of_others
