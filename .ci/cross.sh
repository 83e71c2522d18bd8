# Set-up for building for other systems, and for running the result. It is sourced by a script
# that has set TARGET.

TOOLS="$PWD/target/cross-tools"
CROSS_BUILD="$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}")/cross"
PROGRAMS="$CROSS_BUILD/$TARGET/debug"
WRAPPERS="$CROSS_BUILD/$TARGET/wrappers"
source scripts/toolchain.sh

# The Python module needs the other system's Python, and the site's modules are only for WebAssembly.
PORTABLE=(--workspace --exclude=starboard-{browser,python})

# Runs a command of Cargo's, such as test or clippy, for TARGET. If rustup cannot add that target,
# conda-forge's Rust builds the standard library from its source.
cargo_cross() (
    local flags=(--locked --target "$TARGET" --target-dir "$CROSS_BUILD")
    if [[ ! -d "$(rustc --print target-libdir --target "$TARGET")" ]] &&
        { [[ -e "$TOOLS/rust/complete" ]] || ! rustup target add "$TARGET" 2>/dev/null; }; then
        from_conda "Rust's $TARGET target" rust rust=1.95.0 rust-src=1.95.0
        export RUSTC_BOOTSTRAP=1
        flags+=(-Zbuild-std)
    fi
    export CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
    cargo "$1" "${flags[@]}" "${@:2}"
)

# Runs a function of the set-up file $1 where only loopback can be reached, with mounts of its own.
in_namespaces() {
    use_packages iproute2
    unshare --map-root-user --net --mount \
        bash -c 'source .ci/common.sh && source "$1" && ip link set lo up && "$2"' .ci/long "$@"
}

# Puts scripts called starboard and xgui in WRAPPERS, which run the programs under the emulator $1.
# Their files' names end in $2.
wrap_programs() {
    local name
    mkdir -p "$WRAPPERS"
    for name in starboard xgui; do
        printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$1" "$PROGRAMS/$name${2:-}" >"$WRAPPERS/$name"
        chmod +x "$WRAPPERS/$name"
    done
}

# Plays in the console, solves, draws and hosts a game. Then the program plays itself as two children.
try_programs() {
    local flags=() bot="'$PROGRAMS/starboard' engine quoridor --level 2" result
    [[ -e web/dist/index.html ]] || flags=(--no-site)
    scripts/try_installed.py "${flags[@]}" "$WRAPPERS"
    result="$(STARBOARD_HOME="$WRAPPERS/home" "$WRAPPERS/starboard" match quoridor \
        --engine "ugi:$bot" --engine "qtp:$bot --protocol qtp" --movetime 10000 --json)"
    [[ "$(grep -o '"forfeits":{}' <<<"$result" | wc -l)" -eq 2 ]]
    echo "It plays a match between two child bots."
}

# Runs the tests, with these arguments for their harness. Under wine a pipe can hang and a crash can
# exit with 0. So the output goes to a file, in which every binary must have a result.
run_tests() {
    local log="$CROSS_BUILD/$TARGET/tests.log" status=0
    cargo_cross test "${PORTABLE[@]}" --tests --no-fail-fast -- "$@" </dev/null >"$log" 2>&1 || status=$?
    cat "$log"
    [[ $status -eq 0 && "$(grep -c '^ *Running ' "$log")" -eq "$(grep -c '^test result: ok' "$log")" ]]
}
