"""Runs Connect Four solvers on lines of `MOVES SCORE`, checks their scores and times them."""

import json
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import bitbully


@dataclass(frozen=True)
class Cost:
    nodes: int
    cpu_seconds: float
    seconds: float


def output_of(command: list[str], lines: list[str]) -> subprocess.CompletedProcess[str]:
    text = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return done


def run_starboard(program: Path, lines: list[str], *options: str, threads: int = 1) -> Cost:
    command = [str(program), "solve", "connect4", "--batch", "-", "--stats", "--json"]
    stats = json.loads(output_of([*command, "--threads", str(threads), *options], lines).stderr)
    return Cost(stats["nodes"], stats["cpu_seconds"], stats["seconds"])


def run_bitbully(lines: list[str], method: str, *, fresh: bool, book: bool = False) -> float:
    """The CPU seconds that one of BitBully's two drivers takes."""
    solver = bitbully.BitBully(opening_book="12-ply-dist" if book else None)
    solve = getattr(solver, method)
    seconds = 0.0
    for line in lines:
        moves, expected = line.split()
        board = bitbully.Board([int(column) - 1 for column in moves.strip("-")])
        if fresh:
            solver.reset_transposition_table()
        began = time.process_time()
        score = solve(board)
        seconds += time.process_time() - began
        if score != int(expected):
            sys.exit(f"BitBully scores {moves} as {score}, not {expected}")
    return seconds


def run_peer(command: str, lines: list[str], *, fresh: bool) -> float:
    """The CPU seconds that a peer reports.

    Its command gets one more argument: `fresh` to clear its table before each position, or `kept`.
    It reads moves, or `-` for the empty board, a position to a line. It prints each score, and then
    its CPU seconds without the clearing.
    """
    positions, expected = zip(*(line.split() for line in lines), strict=True)
    arguments = [*shlex.split(command), "fresh" if fresh else "kept"]
    *scores, seconds = output_of(arguments, list(positions)).stdout.split()
    if scores != list(expected):
        sys.exit(f"{command} gave a wrong score")
    return float(seconds)
