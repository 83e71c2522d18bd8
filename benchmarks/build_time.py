"""Times a clean release build of the last commit and one of 0.1.0, and then `bench` in each.

The exit status is 1 if the build takes more than half of 0.1.0's CPU time.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMMITS = {"0.1.0": "f4c91fc", "now": "HEAD"}


def cpu_seconds(command: list[str], folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def build_seconds(commit: str) -> float:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
        subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
        subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=folder, check=True)
        # One job, since two that share a core each take more CPU time.
        build = "cargo build --quiet --release --bin starboard --jobs 1 --target-dir target"
        seconds = cpu_seconds(build.split(), folder)
        subprocess.run([folder / "target/release/starboard", "bench"], check=True)
        return seconds


def main() -> int:
    seconds = {}
    for name, commit in COMMITS.items():
        print(f"Building {name}", flush=True)
        seconds[name] = build_seconds(commit)
        print(f"{name}: {seconds[name] / 60:.1f} CPU minutes")
    ratio = seconds["now"] / seconds["0.1.0"]
    print(f"The build takes {ratio:.2f} of 0.1.0's time{'' if ratio <= 0.5 else '  MISSED'}")
    return 0 if ratio <= 0.5 else 1


if __name__ == "__main__":
    sys.exit(main())
