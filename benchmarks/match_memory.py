"""The referee's peak memory over 1,000 games and over 100,000. It needs GNU time.

The exit status is 1 if the longer match takes half as much again.
"""

import subprocess
import sys
import tempfile
from pathlib import Path


def peak_mib(games: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        peak = Path(folder, "peak")
        command = ["time", "-f", "%M", "-o", str(peak), "target/release/starboard", "match"]
        command += ["connect4", "--engine", "level:1", "--engine", "level:2", "--seed", "1"]
        command += ["--games", str(games), "--out", f"{folder}/match"]
        subprocess.run(command, check=True, capture_output=True)
        return int(peak.read_text()) / 1024


if __name__ == "__main__":
    short, long = peak_mib(1_000), peak_mib(100_000)
    print(f"1,000 games: {short:.1f} MiB; 100,000 games: {long:.1f} MiB")
    sys.exit(long > 1.5 * short)
