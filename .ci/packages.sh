# The parts of .ci/long that build, package and install Starboard.

# Puts conda-forge's packages on the path. The first argument names their folder.
use_conda() {
    local TOOLS="$PWD/target/package-tools"
    source scripts/toolchain.sh
    from_conda "$1" "$@"
}

# Builds the site, and fetches the tools that a release's files are made with.
prepare_release() {
    source web/scripts/toolchain.sh
    web/make
    use_node
    use_python scripts/requirements.txt
}

# Fails if a program needs a symbol that glibc 2.28 lacks. Then gives it a script of the same name
# in the folder $2, which runs it on that glibc.
on_old_glibc() {
    local program="$1" folder="$2" newest libraries
    newest="$(objdump -T "$program" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)"
    echo "${program##*/} needs $newest"
    printf '%s\n' "$newest" GLIBC_2.28 | sort -V --check
    use_conda glibc sysroot_linux-64=2.28
    libraries="$PWD/target/package-tools/glibc/x86_64-conda-linux-gnu/sysroot/lib64"
    mkdir -p "$folder"
    printf '#!/bin/sh\nexec "%s/ld-linux-x86-64.so.2" --library-path "%s" "%s" "$@"\n' \
        "$libraries" "$libraries" "$program" >"$folder/${program##*/}"
    chmod +x "$folder/${program##*/}"
}

# Solves and plays with the Python $1, away from the checkout.
try_python() (
    cd /
    "$1" -c '
import starboard
assert starboard.solve(starboard.Connect4("226744515337")).score == 7
game, engine = starboard.Quoridor(), starboard.Engine(3)
while not game.is_over():
    game.play(engine.choose(game))
print(game.result())'
)

# A clean build's CPU time, beside that of 0.1.0.
part_build_time() {
    python3 benchmarks/build_time.py
}

# The release archive, unpacked elsewhere and run on an old glibc.
part_archive() (
    prepare_release
    use_packages desktop-file-utils
    root="$(mktemp -d)"
    tar -xzf "$(scripts/archive.py)" -C "$root" --strip-components 1
    on_old_glibc "$root/starboard" "$root/old"
    on_old_glibc "$root/xgui" "$root/old"
    scripts/try_installed.py "$root/old"
    bash -c "source '$root/completions/starboard.bash' && complete -p starboard"
    desktop-file-validate "$root/share/applications/starboard.desktop"
    test -s "$root/share/icons/hicolor/512x512/apps/starboard.png"
    grep -q 'UBUNTU FONT LICENCE' "$root/THIRD-PARTY.txt"
    rm -r "$root"
)

# The release wheel, installed by pipx with no Rust on the path.
part_python_install() (
    prepare_release
    pip install --quiet --disable-pip-version-check pipx
    wheel="$(scripts/build_wheel.py)"
    root="$(mktemp -d)"
    PATH="$PWD/.venv/bin" PIPX_HOME="$root" PIPX_BIN_DIR="$root/bin" pipx install --quiet "$wheel"
    scripts/try_installed.py --no-xgui "$root/bin"
    try_python "$root/venvs/starboard-studio/bin/python"
    rm -r "$root"
)

# The Python package of the last commit, by its git URL.
part_python_git() {
    local root
    root="$(mktemp -d)"
    python3 -m venv "$root"
    "$root/bin/pip" install --quiet --disable-pip-version-check "git+file://$PWD"
    try_python "$root/bin/python"
    rm -r "$root"
}

# The last commit, by its git URL. No built site is committed, so it has none.
part_install_git() {
    local root
    root="$(mktemp -d)"
    # Given the checkout's own target folder, cargo would install what is there and build nothing.
    rm -rf target/install/release/.fingerprint/starboard-*
    cargo install --locked --git "file://$PWD" starboard --root "$root" --target-dir target/install
    scripts/try_installed.py --no-site "$root/bin"
    rm -r "$root"
}

# The crates as a registry would have them.
part_install_crates() (
    web/make
    build="$PWD/target/install" root="$(mktemp -d)" patches=()
    packages="$(scripts/crates.py)"
    for crate in "$packages"/*.crate; do
        name="$(basename "${crate%-*}")"
        mkdir "$root/$name"
        tar -xzf "$crate" -C "$root/$name" --strip-components 1
        [[ $name == starboard ]] || patches+=(--config "patch.crates-io.$name.path='$root/$name'")
    done
    try_installed="$PWD/scripts/try_installed.py"
    cd "$root/starboard"
    # The lock file learns of the patches, and keeps its other versions.
    cargo update --quiet --workspace "${patches[@]}"
    cargo install --locked --path . "${patches[@]}" --root "$root" --target-dir "$build"
    "$try_installed" "$root/bin"
    "$root/bin/starboard" bench
    rm -r "$root"
)

# The release workflow, with its shell commands.
part_workflow() (
    use_conda actionlint actionlint shellcheck
    actionlint
)
