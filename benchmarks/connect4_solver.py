# /// script
# requires-python = ">=3.11"
# dependencies = ["bitbully==0.0.79"]
# ///
"""Times Starboard's Connect Four solver beside BitBully, on Pascal Pons's test sets.

Both run with no book, and neither is charged for clearing its table. Every score is checked.
The exit status is 1 if a score is wrong or a target is missed.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import bitbully

GEOMETRIC_MEAN_TARGET = 2.0
TWO_THREADS_TARGET = 1.5


@dataclass(frozen=True)
class Workload:
    """The first `count` lines of a set. A fresh workload clears the table before each."""

    name: str
    count: int
    fresh: bool

    def lines(self, folder: Path) -> list[str]:
        return (folder / f"Test_{self.name}").read_text().splitlines()[: self.count]


@dataclass(frozen=True)
class Cost:
    nodes: int
    cpu_seconds: float
    seconds: float


WORKLOADS = [
    Workload("L2_R2", 1000, fresh=False),
    Workload("L1_R1", 1000, fresh=False),
    Workload("L1_R2", 100, fresh=True),
    Workload("L1_R3", 10, fresh=True),
]


def run_starboard(program: Path, lines: list[str], fresh: bool, threads: int = 1) -> Cost:
    command = [str(program), "solve", "connect4", "--batch", "-", "--no-book", "--stats", "--json"]
    command += ["--threads", str(threads), *(["--fresh"] if fresh else [])]
    done = subprocess.run(
        command, input="\n".join(lines), capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(f"Starboard failed:\n{done.stderr}")
    stats = json.loads(done.stderr)
    return Cost(stats["nodes"], stats["cpu_seconds"], stats["seconds"])


def run_bitbully(method: str, lines: list[str], fresh: bool) -> float:
    """The CPU seconds that one of BitBully's two drivers takes."""
    solver = bitbully.BitBully(opening_book=None)
    solve = getattr(solver, method)
    seconds = 0.0
    for line in lines:
        moves, expected = line.split()
        board = bitbully.Board([int(column) - 1 for column in moves])
        if fresh:
            solver.reset_transposition_table()
        began = time.process_time()
        score = solve(board)
        seconds += time.process_time() - began
        if score != int(expected):
            sys.exit(f"BitBully scores {moves} as {score}, and the set as {expected}")
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, help="the folder that holds Test_L1_R1 and the others")
    parser.add_argument("--starboard", type=Path, default=Path("target/release/starboard"))
    arguments = parser.parse_args()

    print("| set | Starboard, s | nodes | BitBully, s | ratio |\n|---|--:|--:|--:|--:|")
    ratios = []
    for workload in WORKLOADS:
        lines = workload.lines(arguments.sets)
        ours = run_starboard(arguments.starboard, lines, workload.fresh)
        theirs = min(run_bitbully(m, lines, workload.fresh) for m in ("mtdf", "null_window"))
        ratios.append(theirs / ours.cpu_seconds)
        print(
            f"| {workload.name} ×{workload.count} | {ours.cpu_seconds:.2f} "
            f"| {ours.nodes / 1e6:.1f} M | {theirs:.2f} | {ratios[-1]:.1f}× |",
            flush=True,
        )
    mean = statistics.geometric_mean(ratios)
    print(f"\nGeometric mean: {mean:.1f}× (target {GEOMETRIC_MEAN_TARGET}×)")

    hardest = WORKLOADS[-1].lines(arguments.sets)
    rounds = [
        [run_starboard(arguments.starboard, hardest, True, threads).seconds for threads in (1, 2)]
        for _ in range(5)
    ]
    one, two = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(
        f"Two threads on {WORKLOADS[-1].name}: {one:.2f} s to {two:.2f} s of wall time, "
        f"{one / two:.2f}× (medians of {len(rounds)}; target {TWO_THREADS_TARGET}×)"
    )
    met = min(ratios) > 1 and mean >= GEOMETRIC_MEAN_TARGET and one / two >= TWO_THREADS_TARGET
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
