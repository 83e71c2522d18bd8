# Set-up for building for ARM64 Linux, and for running the result under qemu.

TOOLS="$PWD/target/arm-tools"
TARGET=aarch64-unknown-linux-gnu
ARM_BUILD="$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}")/arm"
ARM_EXAMPLES="$ARM_BUILD/$TARGET/release/examples"
source scripts/toolchain.sh

use_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
# Unoptimised code is so slow under qemu that optimising it costs less than it saves.
export CARGO_PROFILE_DEV_OPT_LEVEL=1

# Runs a command of Cargo's, such as test or clippy, for ARM64.
cargo_arm() (
    # This fallback is one release older than the workspace asks for, but builds these crates.
    use_rust_target $TARGET 1.94.0
    cargo "$1" --locked --ignore-rust-version --target $TARGET --target-dir "$ARM_BUILD" "${@:2}"
)

# Has the kernel run ARM64 programs under qemu, so that one can start another. This holds only in
# the user namespace that it is called in, which needs Linux 6.7.
register_qemu() {
    local folder="$ARM_BUILD/binfmt" qemu="$ARM_BUILD/qemu"
    mkdir -p "$folder"
    # A test may clear the environment, so this script names the libraries' folder itself.
    printf '#!/bin/sh\nexec "%s" -L "%s" "$@"\n' "$(command -v qemu-execve-aarch64)" "$QEMU_LD_PREFIX" >"$qemu"
    chmod +x "$qemu"
    mount -t binfmt_misc binfmt_misc "$folder"
    # An ELF header has the machine's number at byte 18.
    printf '%s' ":aarch64:M:18:\\xb7\\x00::$qemu:" >"$folder/register"
}

# Unpacks Debian's ARM64 builds of the window's libraries into a folder that qemu then loads from.
use_arm_libraries() {
    export QEMU_LD_PREFIX="$ARM_BUILD/root"
    [[ ! -e "$QEMU_LD_PREFIX/complete" ]] || return 0
    local state="$ARM_BUILD/apt" package
    mkdir -p "$state"/{lists,archives}/partial
    # With no record of what is installed, apt fetches every dependency.
    local apt=(apt-get -qq -oAPT::Architecture{,s}=arm64 -oDir::State::status=/dev/null
        -oDir::State::Lists="$state/lists" -oDir::Cache="$state" -oDebug::NoLocking=true)
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends "${WINDOW_PACKAGES[@]}"
    for package in "$state"/archives/*.deb; do
        dpkg --extract "$package" "$QEMU_LD_PREFIX"
    done
    touch "$QEMU_LD_PREFIX/complete"
}

# The full-screen terminal needs the ioctl TCGETS2, which Debian 12's qemu lacks.
use_newer_qemu() {
    from_conda "qemu 10.2" qemu qemu-execve-aarch64=10.2.2
}

# The tests that cannot pass under qemu.
SKIPPED=(
    # It has no Landlock, so Starboard refuses to run other people's bots.
    confinement::
    class::a_submission_that_cannot_run
    class::each_author_gets_a_page
    matches::every_protocol_plays_from_a_roster
    outside_bots::a_bot_that_reads_only_letters
    resuming::each_version_of_a_match_folder
    resuming::no_command_of_a_received_match
    # It does not tell a parent that its child's program is missing.
    matches::a_bot_that_never_starts
    matches::a_person_plays_a_bot
    # It reads so slowly that a bot which floods loses on time first.
    matches::a_bot_that_misbehaves
)

check_under_qemu() {
    source .ci/cross.sh
    use_arm_libraries
    use_newer_qemu
    register_qemu
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-execve-aarch64
    wrap_programs qemu-execve-aarch64
    try_programs
    run_tests "${SKIPPED[@]/#/--skip=}"
    .ci/window "$WRAPPERS"
}
