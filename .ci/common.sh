# Set-up that .ci/run and .ci/long share.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if [[ -z "${STARBOARD_CORPUS:-}" && -d ../shared/data ]]; then
    STARBOARD_CORPUS="$(cd ../shared/data && pwd)"
    export STARBOARD_CORPUS
fi

# Puts a Python with the packages of a requirements file on the path.
use_python() {
    [[ -x .venv/bin/pip ]] || python3 -m venv .venv
    .venv/bin/pip install --quiet --disable-pip-version-check --requirement "$1"
    PATH="$PWD/.venv/bin:$PATH"
}

# Builds the wheel with these arguments for maturin, and installs it in that Python.
install_wheel() {
    rm -rf target/wheels
    maturin build --quiet --out target/wheels "$@"
    pip install --quiet --disable-pip-version-check --force-reinstall --no-deps target/wheels/*.whl
}

# Runs a command with every program of the path but Python.
without_python() {
    local programs="$PWD/target/without-python" folders folder
    rm -rf "$programs"
    mkdir -p "$programs"
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do
        [[ "$folder" == /* && -d "$folder" ]] || continue
        # A name that an earlier folder has is refused, which keeps the path's order.
        find "$folder/" -mindepth 1 -maxdepth 1 ! -name 'python*' ! -name 'pypy*' \
            -exec ln -s -t "$programs" {} + 2>/dev/null || true
    done
    env -u VIRTUAL_ENV -u PYO3_PYTHON PATH="$programs" "$@"
}

# Installs whichever of these Debian packages are missing.
use_packages() {
    local missing=() sudo=()
    for package; do
        [[ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>&1)" == installed ]] || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    [[ $EUID -eq 0 ]] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# The libraries that the window loads under X11.
WINDOW_PACKAGES=(libgl1 libglx-mesa0 libgl1-mesa-dri libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0)

# Installs what it takes to run the window under Xvfb, and to click in it.
use_display_packages() {
    use_packages xvfb xauth xdotool "${WINDOW_PACKAGES[@]}"
}
