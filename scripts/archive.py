#!/usr/bin/env python3
"""Builds the release archive for this system, in target/archive, and prints its path.

It holds the programs, the shell completions, the manual, and the licences of all that is linked in.
"""

import shutil
from pathlib import Path

import release
from release import ROOT

COMPLETIONS = {
    "bash": "starboard.bash",
    "zsh": "_starboard",
    "fish": "starboard.fish",
    "elvish": "starboard.elv",
    "powershell": "starboard.ps1",
}


def add_completions(folder: Path, starboard: Path) -> None:
    folder.mkdir()
    for shell, name in COMPLETIONS.items():
        (folder / name).write_text(release.output(starboard, "completions", shell), "utf-8")


def add_desktop_entry(share: Path) -> None:
    """Lays out the entry and the site's icons as they go in ~/.local/share."""
    (share / "applications").mkdir(parents=True)
    shutil.copy(ROOT / "scripts/starboard.desktop", share / "applications")
    for side in 192, 512:
        icons = share / f"icons/hicolor/{side}x{side}/apps"
        icons.mkdir(parents=True)
        shutil.copy(release.SITE / f"icon-{side}.png", icons / "starboard.png")


def main() -> None:
    programs = release.build_programs()
    folder = release.TARGET / "archive" / f"starboard-{release.VERSION}-{release.HOST}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)

    for program in programs.values():
        shutil.copy(program, folder)
    add_completions(folder / "completions", programs["starboard"])
    if release.IS_LINUX:
        add_desktop_entry(folder / "share")
    for name in "README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE":
        shutil.copy(ROOT / name, folder)
    for name in "docs", "examples":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "THIRD-PARTY.txt").write_text(release.notices("starboard"), "utf-8")

    kind = "zip" if release.IS_WINDOWS else "gztar"
    print(shutil.make_archive(str(folder), kind, folder.parent, folder.name))


if __name__ == "__main__":
    main()
