"""Gives each reader ten times the usual input, input at its limit, and input past it.

Every run has a cap on memory and on time. The exit status is 1 if one ends in any other way than
the one expected.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

MIB = 1 << 20
MEMORY_CAP = 2048 * MIB
SECONDS_CAP = 60
DISK = '{"x": 0, "y": 0, "color": "red"}'


class Case(NamedTuple):
    """A shell command, its exit status, a part of what it prints, and the text of the file `in`."""

    command: str
    status: int
    says: str
    text: Callable[[], str] = str


def shuffle(plies: int) -> str:
    """A legal game of Quoridor of any length."""
    return " ".join(islice(cycle(["e2", "e8", "e1", "e9"]), plies))


def record(moves: str) -> str:
    return f'[Game "quoridor"]\n[Repetition "off"]\n\n{moves} *\n\n'


def memory(games: int) -> str:
    column = {"cells": [{"pieceSymbol": " "}] * 6}
    board = {"playerTurn": True, "win": False, "draw": True, "columns": [column] * 7}
    return json.dumps({"games": [board] * games})


def roster(bots: int) -> str:
    return "".join(f'[[bot]]\nname = "{number}"\nspec = "level:1"\n' for number in range(bots))


def games() -> Iterator[Case]:
    show, long = "starboard show quoridor --file in", lambda: record(shuffle(100_000))
    yield Case(show, 0, "White (W) to move", lambda: "e2 e8" + " \n" * (7 * MIB))
    yield Case(show, 1, "16 MiB", lambda: "e2 e8" + " \n" * (9 * MIB))
    yield Case(show, 1, "16 MiB", lambda: "e" * (17 * MIB))
    yield Case(show, 1, "100,000 plies", lambda: shuffle(100_001))
    yield Case(show, 1, "128", lambda: record("e2 " + "(e2 " * 129 + ")" * 129))
    yield Case(show, 1, "1,000,000", lambda: record("e2 " + f"({shuffle(99_000)}) " * 11))
    yield Case(show + " --index 200000", 0, "to move", lambda: record("e2 e8") * 200_000)
    yield Case("starboard show connect4 --file in", 1, "", lambda: ". . . .\n" * MIB)
    yield Case("starboard show connect4 --file in", 1, "", lambda: '{"board":' + "[" * (15 * MIB))
    yield Case("starboard show connect4 --file /dev/zero", 1, "not text")
    for endless in "yes", "yes ''":
        for command in "show connect4 --file -", "review connect4 --file -", "games import -":
            yield Case(f"{endless} | starboard {command}", 1, "16 MiB")
    yield Case("starboard convert quoridor --file in --to pgn", 0, "50000. e1 e9", long)
    yield Case("starboard draw quoridor --file in --move-numbers -o out.png", 0, "", long)
    yield Case("starboard draw quoridor --file in -o out.gif", 0, "", lambda: shuffle(600))
    yield Case("starboard analyze quoridor --file in --ply 99000 --depth 6", 0, "Best", long)
    yield Case("starboard games import in && starboard games show 1", 0, "50000.", long)
    console = "printf 'load in\\nundo\\nsave out.pgn\\n' | starboard play quoridor --ui plain"
    yield Case(console, 0, "Saved out.pgn", lambda: record(shuffle(99_998)))
    yield Case("starboard play quoridor --ui plain < in", 0, "1 MiB", lambda: "e" * 2 * MIB)
    yield Case("starboard games import in", 0, "20,000 games", lambda: record("e2 e8") * 20_000)
    yield Case("starboard games import in", 0, "100,000 games", lambda: memory(100_000))
    yield Case("starboard games import in", 1, "256 MiB", lambda: "{" + " " * (257 * MIB))


def searches() -> Iterator[Case]:
    batch = "starboard solve connect4 --batch in"
    yield Case(batch, 0, "4455 18", lambda: "4455 18\n" * 60_000)
    yield Case(batch, 1, "4455 18", lambda: "4" * (MIB + 1) + "\n4455")
    for game in "connect4 4453", "quoridor e2":
        for command in "solve", "analyze":
            flags = "--hash 1048576 --threads 256 --movetime 500"
            yield Case(f"starboard {command} {game} {flags} --json", 0, "nodes")
    yield Case("starboard solve connect4 --no-book --hash 1048576 --nodes 9000000", 0, "Red")
    engine = "starboard engine quoridor < in"
    yield Case(engine, 0, "readyok", lambda: "x" * (MIB + 1) + "\nisready")
    yield Case(engine, 0, "bestmove e", lambda: f"position startpos moves {shuffle(99_000)}\ngo")


def matches() -> Iterator[Case]:
    levels = "starboard match connect4 --engine level:1 --engine level:2"
    yield Case(levels + " --openings in", 0, "Level 2", lambda: "4453\n" * 200_000)
    yield Case("yes 4 | " + levels + " --openings -", 1, "1,000,000 openings")
    yield Case(levels + " --games 1000 --concurrency 256", 0, "Level 2")
    yield Case(levels + " --games 18446744073709551615", 2, "1,000,000,000")
    yield Case("starboard match connect4 --engines in", 0, "LOS", lambda: roster(100))
    yield Case("starboard match connect4 --engines in", 2, "bots", lambda: roster(100_000))
    yield Case("starboard match quoridor --players 4 --engines in", 2, "", lambda: roster(500))
    yield Case("starboard match connect4 --engines in", 1, "16 MiB", lambda: "#" * (17 * MIB))
    yield Case(levels + " --engine once:yes", 0, "flood")


def pictures() -> Iterator[Case]:
    yield Case("starboard galaxy --size 16384", 0, "spiral")
    yield Case("starboard galaxy --size 5000 --pixel 1 --style nebula", 0, "nebula")
    yield Case("starboard galaxy --size 16385x1", 1, "16,384")
    yield Case("starboard galaxy --frames 240", 0, ".gif")
    yield Case("starboard galaxy --frames 1001", 1, "1,000")
    yield Case("starboard galaxy --palette in", 0, "own", lambda: "000000\nffffff\n" * MIB)
    yield Case("starboard galaxy --palette in", 1, "16 MiB", lambda: "000000\n" * (3 * MIB))
    yield Case("starboard galaxy --like /dev/zero", 1, "not a PNG")
    yield Case("starboard draw connect4 4453 --width 16384 -o out.png", 0, "")
    yield Case("starboard draw connect4 4453 --width 16385 -o out.png", 1, "16,384")
    vast = "starboard scene --size 4096x4096 --seed 1"
    yield Case(vast + " fish --copies 47000 -o out.txt", 0, "")
    yield Case(vast + " fish --copies 48000", 1, "1,000,000")
    yield Case(vast + " in --copies 1 -o out.txt", 0, "", lambda: ("#" * 4000 + "\n") * 4000)
    yield Case(vast + " in", 1, "4,096", lambda: "#" * 4097)
    yield Case(vast + " in", 1, "16 MiB", lambda: "#\n" * (9 * MIB))
    yield Case(vast + " -o out.png", 0, "")
    yield Case("starboard scene --size 4097x10", 1, "4,096")
    yield Case(f"yes '{DISK}' | head -10000000 | xgui", 0, '{"red":10000000}')
    yield Case("xgui < in", 1, "1 MiB", lambda: DISK[:-1] + ', "a": "' + "a" * MIB + '"}')
    yield Case("xgui < in", 1, "128", lambda: DISK[:-1] + ', "a": ' + "[" * 128 + "]" * 128 + "}")


def passes(case: Case, programs: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        Path(folder, "in").write_text(case.text())
        path = f"{programs.resolve()}:{os.environ['PATH']}"
        began = time.perf_counter()
        with subprocess.Popen(
            f"ulimit -d {MEMORY_CAP // 1024}; {case.command}",
            shell=True,
            cwd=folder,
            env={"PATH": path, "STARBOARD_HOME": folder},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        ) as shell:
            timer = threading.Timer(SECONDS_CAP, os.killpg, (shell.pid, signal.SIGKILL))
            timer.start()
            status = shell.wait()
            timer.cancel()
        seconds = time.perf_counter() - began
        output.seek(0)
        printed = output.read().decode(errors="replace")
    is_right = status == case.status and case.says in printed
    print(f"{'ok' if is_right else 'FAILED':6} {seconds:5.1f} s  {case.command}", flush=True)
    if not is_right:
        print(f"  wanted {case.status} and {case.says!r}; got {status} and {printed[-300:]!r}")
    return is_right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=Path("target/release"))
    parser.add_argument("--only", default="", help="run the commands that have this text")
    arguments = parser.parse_args()
    cases = [*games(), *searches(), *matches(), *pictures()]
    results = [passes(case, arguments.programs) for case in cases if arguments.only in case.command]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
