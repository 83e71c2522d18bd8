#!/usr/bin/env python3
"""Builds the release wheel for this system, in target/wheel, and prints its path.

It is the wheel that `pip install .` builds, fully optimised, with the command and the notices added.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import release

WHEEL_TOOL = [sys.executable, "-m", "wheel"]


def build_library(folder: Path) -> Path:
    """Builds a wheel of the Python package alone."""
    manylinux = "manylinux_" + release.GLIBC.replace(".", "_")
    flags = ["--zig", "--compatibility", manylinux] if release.IS_LINUX else []
    flags += [f"--profile={release.PROFILE}", f"--target={release.HOST}"]
    release.run("maturin", "build", "--out", folder, *flags)
    [wheel] = folder.glob("*.whl")
    return wheel


def main() -> None:
    starboard = release.build_programs()["starboard"]
    out = release.TARGET / "wheel"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir(parents=True)

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        release.run(*WHEEL_TOOL, "unpack", build_library(scratch), "--dest", scratch)
        [info] = scratch.glob("*/*.dist-info")
        # An installer puts what is in this folder on the path.
        scripts = info.with_suffix(".data") / "scripts"
        scripts.mkdir(parents=True)
        shutil.copy(starboard, scripts)
        notices = release.notices("starboard", "starboard-python")
        (info / "licenses/THIRD-PARTY.txt").write_text(notices, "utf-8")
        release.run(*WHEEL_TOOL, "pack", info.parent, "--dest-dir", out)
    print(*out.glob("*.whl"))


if __name__ == "__main__":
    main()
