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
