"""Times `stats` and `games list` as whole processes, on 100 stored games and on 100,000.

The exit status is 1 if the large library adds to `stats` a delay that a person could notice. The
other commands check the file or its index, which takes longer as it grows.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

NOTICEABLE_SECONDS = 0.02


def collection(count: int) -> str:
    rng = random.Random(1)
    games = []
    for _ in range(count):
        # Three discs in each of the odd columns make no four.
        moves = rng.sample("111333555777", 12)
        games.append(
            f'[White "Player {rng.randrange(30)}"]\n[Black "Level {rng.randint(1, 8)}"]\n'
            f"{' '.join(moves)} {rng.choice(['1-0', '0-1', '1/2-1/2'])}\n"
        )
    return "\n".join(games)


def seconds(command: list[str], home: Path) -> float:
    environment = os.environ | {"STARBOARD_HOME": str(home)}
    began = time.perf_counter()
    subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starboard", default="target/release/starboard")
    starboard = parser.parse_args().starboard
    is_met = True
    with tempfile.TemporaryDirectory() as name:
        homes = {count: Path(name, str(count)) for count in (100, 100_000)}
        for count, home in homes.items():
            file = home.with_suffix(".pgn")
            file.write_text(collection(count))
            taken = seconds([starboard, "games", "import", str(file)], home)
            print(f"importing {count:,} games: {taken:.2f} s")
        for words in ("stats", "games list", "play --ui plain"):
            small, large = (
                statistics.median(seconds([starboard, *words.split()], home) for _ in range(21))
                for home in homes.values()
            )
            print(
                f"{words}: {1000 * small:.1f} ms, then {1000 * large:.1f} ms ({large / small:.2f}x)"
            )
            is_met &= words != "stats" or large - small < NOTICEABLE_SECONDS
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
