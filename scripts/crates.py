#!/usr/bin/env python3
"""Packages the last commit's crates for a registry, in target/package, and prints that folder.

A packaged crate has no workspace round it. So the server's gets a copy of the site, and the
program's a copy of the release profile.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

import release
import tomllib

# What crates.io accepts.
MOST_BYTES = 10 << 20


def standalone_profile(checkout: Path) -> str:
    """The release profile as TOML, for a build in which `starboard` is the only member."""
    profile = tomllib.loads((checkout / "Cargo.toml").read_text("utf-8"))["profile"]["release"]
    overrides, for_macros = profile.pop("package"), profile.pop("build-override")
    tree = release.output("cargo", "tree", "--edges=normal,build", "--prefix=none", cwd=checkout)
    used = {line.split()[0] for line in tree.splitlines()}
    # There "*" matches Starboard's own crates too, so each needs the level that it has here.
    own = {name: {"opt-level": 3} for name in sorted(used) if name.startswith("starboard")}

    lines = ["[profile.release]"]
    lines += [f"{key} = {json.dumps(value)}" for key, value in profile.items()]
    lines += [f"build-override.{key} = {json.dumps(value)}" for key, value in for_macros.items()]
    for name, settings in (own | overrides).items():
        if name == "*" or name in used:
            lines += [f'package."{name}".{key} = {json.dumps(it)}' for key, it in settings.items()]
    return "\n".join(["", *lines, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--publish", action="store_true", help="then upload them to crates.io")
    should_publish = parser.parse_args().publish
    release.require_site()
    out = release.TARGET / "package"
    shutil.rmtree(out, ignore_errors=True)
    flags = ["--workspace", "--allow-dirty", f"--target-dir={release.TARGET}"]
    flags += [
        f"--exclude={it['name']}" for it in release.WORKSPACE["packages"] if it["publish"] == []
    ]

    with tempfile.TemporaryDirectory() as name:
        checkout = Path(name)
        release.run("git", "clone", "--quiet", release.ROOT, checkout)
        shutil.copytree(release.SITE, checkout / "crates/server/site")
        profile = standalone_profile(checkout)
        with (checkout / "crates/starboard/Cargo.toml").open("a", encoding="utf-8") as manifest:
            manifest.write(profile)

        release.run("cargo", "package", "--quiet", "--no-verify", *flags, cwd=checkout)
        for crate in out.glob("*.crate"):
            if crate.stat().st_size > MOST_BYTES:
                sys.exit(f"{crate.name} is over the {MOST_BYTES >> 20} MiB that crates.io accepts")
        if should_publish:
            release.run("cargo", "publish", *flags, cwd=checkout)
    print(out)


if __name__ == "__main__":
    main()
