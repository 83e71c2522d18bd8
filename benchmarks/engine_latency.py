"""Measures how late Starboard's UGI engine answers `go movetime 100` and `stop`, in whole games.

The exit status is 1 if an answer is more than 20 ms late.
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


def worst_delays(program: Path, game: list[str]) -> tuple[float, float]:
    """The greatest delays in milliseconds, past the move time and after `stop`."""
    command = [str(program), "engine", *game]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:

        def send(line: str) -> None:
            print(line, file=bot.stdin, flush=True)

        def ask(line: str, reply: str) -> tuple[str, float]:
            assert bot.stdout
            began = time.perf_counter()
            send(line)
            answer = next(line for line in bot.stdout if line.startswith(reply))
            return answer.split()[-1], 1000 * (time.perf_counter() - began)

        moves: list[str] = []
        late = after_stop = 0.0
        while ask("query gameover", "response")[0] == "false":
            move, took = ask(f"go movetime {MOVETIME_MS}", "bestmove")
            late = max(late, took - MOVETIME_MS)
            send("go infinite")
            time.sleep(0.05)
            after_stop = max(after_stop, ask("stop", "bestmove")[1])
            moves.append(move)
            send(f"position startpos moves {' '.join(moves)}")
        return late, after_stop


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starboard", type=Path, default=Path("target/release/starboard"))
    program = parser.parse_args().starboard
    worst = 0.0
    for game in GAMES:
        late, after_stop = worst_delays(program, game)
        print(f"{' '.join(game)}: {late:.1f} ms past the move time, {after_stop:.1f} ms after stop")
        worst = max(worst, late, after_stop)
    return 0 if worst <= TARGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
