"""Measures how late Starboard's UGI engine answers `go movetime 100` and `stop`, in whole games.

The exit status is 1 if an answer is more than 20 ms late. A virtual machine's host may take its
processors away for longer than that, so an answer during which Linux reports so is only counted.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

MOVETIME_MS = 100
TARGET_MS = 20
GAMES = [
    ["connect4"],
    ["connect4", "--variant", "powerup"],
    ["quoridor"],
    ["quoridor", "--threads", "2"],
    ["quoridor", "--players", "4"],
]


def stolen_ticks() -> int:
    counts = Path("/proc/stat")
    return int(counts.read_text().split()[8]) if counts.exists() else 0


def delays(program: Path, game: list[str]) -> list[float | None]:
    """Each answer's delay in milliseconds, or None if the host held it up."""
    command = [str(program), "engine", *game]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:

        def send(line: str) -> None:
            print(line, file=bot.stdin, flush=True)

        def ask(line: str, reply: str, allowed: int = 0) -> tuple[str, float | None]:
            assert bot.stdout
            stolen, began = stolen_ticks(), time.perf_counter()
            send(line)
            answer = next(line for line in bot.stdout if line.startswith(reply))
            delay = 1000 * (time.perf_counter() - began) - allowed
            # Time is counted in ticks of 10 ms, so a single one may stand for almost none.
            return answer.split()[-1], None if stolen_ticks() - stolen > 1 else delay

        moves: list[str] = []
        found: list[float | None] = []
        while ask("query gameover", "response")[0] == "false":
            move, late = ask(f"go movetime {MOVETIME_MS}", "bestmove", MOVETIME_MS)
            send("go infinite")
            time.sleep(0.05)
            found += [late, ask("stop", "bestmove")[1]]
            moves.append(move)
            send(f"position startpos moves {' '.join(moves)}")
        return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starboard", type=Path, default=Path("target/release/starboard"))
    program = parser.parse_args().starboard
    worst = 0.0
    for game in GAMES:
        found = delays(program, game)
        latest = max(delay for delay in found if delay is not None)
        held = f"the host held up {found.count(None)} of {len(found)}"
        print(f"{' '.join(game)}: at most {latest:.1f} ms late; {held}")
        worst = max(worst, latest)
    return 0 if worst <= TARGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
