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
