#!/usr/bin/env python3
"""Builds the release archive for this system, in target/archive, and prints its path.

It holds the binaries, the shell completions, the manual, and the licences of all that is linked in.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ["starboard", "xgui"]
COMPLETIONS = {
    "bash": "starboard.bash",
    "zsh": "_starboard",
    "fish": "starboard.fish",
    "elvish": "starboard.elv",
    "powershell": "starboard.ps1",
}
LICENCE_NAMES = ("licen", "copying", "copyright", "notice", "unlicense")
# The standard texts, for a crate that names one of these and ships none.
STANDARD_TEXTS = ["LICENSE-MIT", "LICENSE-APACHE"]


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked(packages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The other projects' crates that the binaries are made of."""
    tree = output(
        "cargo", "tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none"
    )
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [it for it in packages if it["source"] and (it["name"], f"v{it['version']}") in used]


def licence_files(folder: Path) -> Iterator[Path]:
    for path in sorted([*folder.glob("*"), *folder.glob("*/*")]):
        is_named = any(
            part.lower().startswith(LICENCE_NAMES) for part in path.relative_to(folder).parts
        )
        is_a_fonts = path.parent.name == "fonts" and path.suffix == ".txt"
        if path.is_file() and (is_named or is_a_fonts) and path.suffix != ".rs":
            yield path


def notices(packages: list[dict[str, Any]]) -> str:
    """Each crate with its licence, and then each distinct text once."""
    lines = ["Starboard's binaries contain these crates, and the fonts that come with them.", ""]
    users: dict[str, list[str]] = {}
    for package in packages:
        name = f"{package['name']} {package['version']}"
        files = list(licence_files(Path(package["manifest_path"]).parent))
        credit = ", ".join([*package["authors"], package["repository"] or ""]).strip(", ")
        remark = "" if files else f" (it ships no text; see {' and '.join(STANDARD_TEXTS)})"
        lines.append(f"{name}: {package['license']}; {credit}{remark}")
        for file in files:
            users.setdefault(file.read_text("utf-8", "replace").strip(), []).append(name)
    for text, names in users.items():
        lines += ["", "=" * 80, ", ".join(names), "=" * 80, text]
    return "\n".join(lines) + "\n"


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    host = output("rustc", "--print", "host-tuple").strip()
    metadata = json.loads(
        output("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={host}")
    )
    version = next(it["version"] for it in metadata["packages"] if it["name"] == "starboard")
    target, is_windows = Path(metadata["target_directory"]), sys.platform == "win32"
    folder = target / "archive" / f"starboard-{version}-{host}"
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "completions").mkdir(parents=True)

    for program in PROGRAMS:
        shutil.copy(target / "release" / (program + ".exe" * is_windows), folder)
    for shell, name in COMPLETIONS.items():
        script = output(folder / "starboard", "completions", shell)
        (folder / "completions" / name).write_text(script, "utf-8")
    for name in "README.md", "CHANGELOG.md", *STANDARD_TEXTS:
        shutil.copy(ROOT / name, folder)
    for name in "docs", "examples":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "THIRD-PARTY.txt").write_text(notices(linked(metadata["packages"])), "utf-8")

    kind = "zip" if is_windows else "gztar"
    print(shutil.make_archive(str(folder), kind, folder.parent, folder.name))


if __name__ == "__main__":
    main()
