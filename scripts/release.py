"""What the scripts that make a release's files share: the site, the programs and the notices."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SITE = ROOT / "web/dist"
# The oldest glibc that Linux's programs run on: that of Debian 10, Ubuntu 18.10 and RHEL 8.
GLIBC = "2.28"
PROFILE = "dist"
IS_LINUX = sys.platform == "linux"
IS_WINDOWS = sys.platform == "win32"


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    """Runs a command. Its output goes to standard error, since a script's own is a path."""
    subprocess.run(command, cwd=cwd, stdout=sys.stderr, check=True)


def output(*command: str | Path, cwd: Path = ROOT) -> str:
    return subprocess.check_output(command, cwd=cwd, encoding="utf-8")


HOST = output("rustc", "--print", "host-tuple").strip()
WORKSPACE = json.loads(output("cargo", "metadata", "--no-deps", "--format-version=1"))
VERSION = next(it["version"] for it in WORKSPACE["packages"] if it["name"] == "starboard")
TARGET = Path(WORKSPACE["target_directory"])


def require_site() -> None:
    if not (SITE / "index.html").exists():
        sys.exit("A release has the site inside it. Run web/make first.")


def build_programs() -> dict[str, Path]:
    """Builds the programs for this system, with the site inside, and gives their paths."""
    require_site()
    # Zig compiles the C and links against an old glibc, whatever this machine has.
    build = ["zigbuild", f"--target={HOST}.{GLIBC}"] if IS_LINUX else ["build", f"--target={HOST}"]
    run("cargo", *build, f"--profile={PROFILE}", "--locked")
    suffix = ".exe" if IS_WINDOWS else ""
    return {name: TARGET / HOST / PROFILE / (name + suffix) for name in ("starboard", "xgui")}


def notices(*crates: str) -> str:
    """The licences of what is linked into these crates, and of what the site inside them has."""
    linked = output("node", "web/scripts/notices.js", HOST, *crates)
    return linked + "\n\n" + (SITE / "third-party.txt").read_text("utf-8")
