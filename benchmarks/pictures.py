"""Times the picture commands as whole processes, beside jq and, if it is given, 8-Bit Hubble.

The exit status is 1 if a target is missed. It needs jq and GNU time.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STYLES = ["classic", "spiral", "nebula", "planets", "backdrop"]
KINDS = [
    "rocky",
    "ocean",
    "desert",
    "ice",
    "lava",
    "gas",
    "ringed",
    "asteroid",
    "star",
    "black-hole",
]
COLOURS = ["red", "white", "blue", "green", "yellow"]
JQ_COUNT = "reduce inputs as $o ({}; .[$o.color] += 1)"
DRAWN_GAME = "547125662261271266215743771576315353334444"


def seconds(command: list[str], folder: Path, stream: Path = Path("/dev/null")) -> float:
    with stream.open("rb") as source:
        began = time.perf_counter()
        subprocess.run(command, cwd=folder, stdin=source, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began


def report(what: str, figure: str, is_met: bool) -> bool:
    print(f"{what}: {figure}{'' if is_met else '  MISSED'}")
    return is_met


def galaxies(starboard: str, hubble: Path | None, folder: Path) -> list[bool]:
    def over_seeds(command: list[str], seeds: int) -> list[float]:
        # Each program has a file of its own, since Starboard does not replace another's picture.
        flags = ["-o", f"{folder}/", "-n", Path(command[0]).stem, "-s"]
        return [seconds([*command, *flags, str(seed)], folder) for seed in range(1, seeds + 1)]

    ours = statistics.median(over_seeds([starboard, "galaxy", "--style", "classic"], 50))
    theirs = statistics.median(over_seeds([str(hubble)], 50)) if hubble else ours
    beside = f", {theirs / ours:.1f}x as fast as 8-Bit Hubble" if hubble else ""
    results = [report("classic, 500x500", f"{1000 * ours:.1f} ms{beside}", ours <= theirs)]
    for style in STYLES:
        command = [starboard, "galaxy", "--style", style, "--size", "3840x2160"]
        usual, fine = (max(over_seeds(command + more, 8)) for more in ([], ["--pixel", "1"]))
        figure = f"at worst {usual:.2f} s, or {fine:.2f} s with --pixel 1"
        results.append(report(f"{style}, 3840x2160", figure, max(usual, fine) < 1))
    return results


def planets(starboard: str, folder: Path) -> list[bool]:
    """Each kind of planet, beside the usual galaxy at 4K. They take turns, so that a drift in the
    machine's speed falls on all alike."""
    commands = {kind: ["planet", "--kind", kind, "-o", "planet.gif"] for kind in KINDS}
    commands["galaxy"] = ["galaxy", "--size", "3840x2160", "-o", "galaxy.png"]
    times: dict[str, list[float]] = {name: [] for name in commands}
    for seed in range(1, 9):
        for name, command in commands.items():
            times[name].append(seconds([starboard, *command, "-s", str(seed)], folder))
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    galaxy = medians.pop("galaxy")
    return [
        report(
            f"{kind}, 128 pixels, 60 frames",
            f"{1000 * taken:.0f} ms, {taken / galaxy:.2f} of a 4K galaxy's time",
            taken <= galaxy,
        )
        for kind, taken in medians.items()
    ]


def disks(starboard: str, folder: Path) -> list[bool]:
    rng = random.Random(1)
    objects = (
        {"x": rng.randrange(3), "y": rng.randrange(3), "color": rng.choice(COLOURS)}
        for _ in range(300_000)
    )
    chunk = "".join(json.dumps(one) + "\n" for one in objects).encode()
    stream = folder / "disks.json"
    stream.write_bytes(chunk * 20)
    ours = statistics.median(seconds([starboard, "grid"], folder, stream) for _ in range(3))
    theirs = seconds(["jq", "-cn", JQ_COUNT], folder, stream)
    figure = f"{ours:.2f} s, {theirs / ours:.1f}x as fast as jq"
    speed = report(f"grid, {stream.stat().st_size // 10**6} MB", figure, theirs >= 20 * ours)

    command = ["time", "-f", "%M", "-o", "peak", starboard, "grid"]
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE) as grid:
        assert grid.stdin
        for _ in range(2 * 10**9 // len(chunk) + 1):
            grid.stdin.write(chunk)
    peak = int((folder / "peak").read_text()) / 1024
    return [speed, report("grid, 2 GB", f"{peak:.1f} MiB at most", peak < 16)]


def film(starboard: str, folder: Path) -> list[bool]:
    command = [starboard, "draw", "connect4", DRAWN_GAME, "-o", "game.gif"]
    taken = statistics.median(seconds(command, folder) for _ in range(15))
    return [report("a GIF of 42 moves", f"{1000 * taken:.0f} ms", taken < 0.1)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starboard", type=Path, default=Path("target/release/starboard"))
    parser.add_argument("--hubble", type=Path, help="the path of 8-Bit Hubble's binary")
    arguments = parser.parse_args()
    starboard = str(arguments.starboard.resolve())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        results = galaxies(starboard, arguments.hubble, folder)
        results += planets(starboard, folder)
        results += film(starboard, folder) + disks(starboard, folder)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
