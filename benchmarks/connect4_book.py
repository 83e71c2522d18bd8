"""Checks Starboard's opening book against BitBully's, and times the solver with it.

The exit status is 1 if a score is wrong or the target is missed.
"""

import argparse
import json
import random
import sys
import time
from pathlib import Path

import bitbully
from connect4_solvers import output_of, run_bitbully, run_starboard

TARGET_SECONDS = 1.0
LONGEST_OPENING = 16


def random_opening(rng: random.Random) -> str:
    """Up to LONGEST_OPENING moves, none of which ends the game."""
    board, moves = bitbully.Board(), ""
    for _ in range(rng.randint(1, LONGEST_OPENING)):
        columns = [it for it in sorted(board.legal_moves()) if not board.can_win_next(it)]
        if not columns:
            break
        column = rng.choice(columns)
        board.play(column)
        moves += str(column + 1)
    return moves


def solve_all(starboard: Path, moves: str) -> float:
    """The wall time of a whole process."""
    began = time.perf_counter()
    command = [str(starboard), "solve", "connect4", moves, "--all", "--threads", "1", "--json"]
    json.loads(output_of(command, []).stdout)
    return time.perf_counter() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, help="the folder that holds Test_L1_R3")
    parser.add_argument("--programs", type=Path, default=Path("target/release"))
    parser.add_argument("--sample", type=int, default=5000, help="the entries to check")
    parser.add_argument("--openings", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    starboard, train = arguments.programs / "starboard", arguments.programs / "train"

    sample = output_of(
        [str(train), "book", "sample", str(arguments.sample)], []
    ).stdout.splitlines()
    run_bitbully(sample, "mtdf", fresh=False, book=True)
    print(f"BitBully agrees on {len(sample)} entries", flush=True)
    run_starboard(starboard, sample, "--no-book")
    print("So does Starboard with no book", flush=True)

    lines = (arguments.sets / "Test_L1_R3").read_text().splitlines()
    ours = run_starboard(starboard, lines).cpu_seconds
    theirs = run_bitbully(lines, "mtdf", fresh=False, book=True)
    print(f"L1_R3: {ours:.1f} s, and {theirs:.1f} s for BitBully with its book", flush=True)

    rng = random.Random(arguments.seed)
    openings = [random_opening(rng) for _ in range(arguments.openings)]
    times = sorted((solve_all(starboard, moves), moves) for moves in openings)
    late = sum(seconds >= TARGET_SECONDS for seconds, _ in times)
    print(
        f"solve --all on {len(times)} openings: median {times[len(times) // 2][0]:.3f} s, "
        f"99th percentile {times[len(times) * 99 // 100][0]:.2f} s, "
        f"{late} of {TARGET_SECONDS} s or more"
    )
    print("The slowest:", ", ".join(f"{moves} {took:.2f} s" for took, moves in times[:-6:-1]))
    return 1 if late else 0


if __name__ == "__main__":
    sys.exit(main())
