#!/usr/bin/env python3
"""Plays, solves, draws and hosts a game with an installed Starboard, away from the checkout."""

import argparse
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

PATIENCE_SECONDS = 120


@contextmanager
def started(*command: str | Path) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.terminate()


def run(*command: str | Path, typed: str = "") -> str:
    return subprocess.check_output(command, input=typed, encoding="utf-8", timeout=PATIENCE_SECONDS)


def fetch(server: str, path: str) -> bytes:
    connection = HTTPConnection(urlsplit(server).netloc, timeout=PATIENCE_SECONDS)
    connection.request("GET", f"/{path}")
    response = connection.getresponse()
    assert response.status == 200, (path, response.status)
    return response.read()


def is_png(name: str) -> bool:
    return Path(name).read_bytes().startswith(b"\x89PNG")


def play(starboard: Path) -> None:
    typed = "1\n2\n1\n2\n1\n2\n1\ny\n"
    shown = run(starboard, "play", "connect4", "--p2=human", "--ui=plain", typed=typed)
    assert "Result: Red wins" in shown, shown
    assert '"result":"1-0"' in run(starboard, "games", "list", "--json")
    match = run(starboard, "match", "quoridor", "--engine=level:1", "--engine=level:5", "--json")
    assert '"Level 5","won":2' in match, match


def solve(starboard: Path) -> None:
    """A batch fails if a position's score is not the one beside it."""
    run(starboard, "solve", "connect4", "--batch", "-", typed="- 1\n")
    run(starboard, "solve", "connect4", "--no-book", "--batch", "-", typed="226744515337 7\n")


def draw(starboard: Path) -> None:
    run(starboard, "draw", "connect4", "--game=last", "-o", "board.png")
    run(starboard, "galaxy", "-o", "galaxy.png")
    run(starboard, "scene", "-o", "scene.png")
    assert is_png("board.png") and is_png("galaxy.png") and is_png("scene.png")


def check_site(server: str) -> None:
    """Fetches every file that the service worker lists."""
    assert b"<title>Starboard</title>" in fetch(server, "")
    build = re.match(rb"const BUILD = (.*);", fetch(server, "service.js"))
    assert build
    files = {path: fetch(server, path) for path in json.loads(build[1])["files"]}
    assert sum(contents.startswith(b"\0asm") for contents in files.values()) == 2
    assert b"preact" in files["third-party.txt"]


def host(starboard: Path, has_site: bool) -> None:
    with started(starboard, "serve", "--listen=127.0.0.1:0", "--json") as process:
        assert process.stdout
        server = json.loads(process.stdout.readline())["url"]
        if has_site:
            check_site(server)
        else:
            assert b"To get the site" in fetch(server, "")

        invitation = run(starboard, "invite", "connect4", "--server", server, "--json")
        red, yellow = json.loads(invitation)["links"]
        with started(starboard, "join", red, "--as=level:8", "--json"):
            game = json.loads(run(starboard, "join", yellow, "--as=level:1", "--json"))
        assert game["result"] == "1-0", game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that has the programs")
    parser.add_argument("--no-site", action="store_true", help="it was built without the site")
    parser.add_argument("--no-xgui", action="store_true", help="it came without xgui")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.chdir(home)
        os.environ.update(STARBOARD_HOME=home, DISPLAY="", WAYLAND_DISPLAY="")
        starboard = folder / "starboard"
        play(starboard)
        solve(starboard)
        draw(starboard)
        host(starboard, has_site=not arguments.no_site)
        if not arguments.no_xgui:
            run(folder / "xgui", "-o", "grid.png", typed='{"x": 0, "y": 0, "color": "red"}')
            assert is_png("grid.png")
    print("It plays, solves, draws and hosts a game.")


if __name__ == "__main__":
    main()
