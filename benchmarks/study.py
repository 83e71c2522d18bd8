"""Times reviews and new puzzles as whole processes. The exit status is 1 if a target is missed."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence


def run(binary: str, arguments: str) -> tuple[float, str]:
    began = time.perf_counter()
    done = subprocess.run([binary, *arguments.split()], capture_output=True, text=True, check=True)
    return time.perf_counter() - began, done.stdout


def reviews(binary: str, game: str, count: int) -> list[tuple[float, int]]:
    """The seconds and the plies of each, for games between two middling levels."""
    with tempfile.TemporaryDirectory() as folder:
        bots = "--engine level:4 --engine level:5 --opening-plies 2"
        run(binary, f"match {game} {bots} --games {count} --seed 1 --out {folder}/match")
        command = f"review {game} --json --file {folder}/match/games.pgn --index"
        timed = [run(binary, f"{command} {index + 1}") for index in range(count)]
    return [(seconds, len(json.loads(text)["moves"])) for seconds, text in timed]


def report(name: str, seconds: Sequence[float], target: float) -> bool:
    middle, late = statistics.median(seconds), sum(it >= target for it in seconds)
    print(f"{name}: median {middle:.2f} s, slowest {max(seconds):.2f} s;", end=" ")
    print(f"{late} of {len(seconds)} miss the target of {target} s", flush=True)
    return late == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/starboard")
    binary = parser.parse_args().binary
    classic = [seconds for seconds, _ in reviews(binary, "connect4", 40)]
    sixty = [seconds * 60 / plies for seconds, plies in reviews(binary, "quoridor", 6)]
    met = [
        report("Connect Four review", classic, 3),
        report("Quoridor review, 60 plies", sixty, 10),
    ]
    for game in ("connect4", "quoridor"):
        commands = [f"puzzle {game} --json --moves {1 + n % 10} --seed {n}" for n in range(200)]
        met.append(report(f"{game} puzzle", [run(binary, it)[0] for it in commands], 1))
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
