#!/bin/sh
# Builds the wheel, installs it, and runs the Python tests, the examples, ruff and mypy. Arguments go to pytest.
# The wheel is built like the Rust tests, so only its own small crate is compiled. Needs Python 3.11, npm and Chromium.
set -eu
cd "$(dirname "$0")/.."

# Prints the path of a virtual environment that holds these lists of packages. A new set of pins gets a new one.
environment() {
    venv=${XDG_CACHE_HOME:-$HOME/.cache}/overshare/venv-$(cat "$@" | cksum | cut -d' ' -f1)
    if [ ! -e "$venv/ready" ]; then
        python3 -m venv --clear "$venv"
        # Harbor asks for Python 3.12, which its validator does not need.
        cat "$@" | "$venv/bin/pip" install --quiet --no-deps --no-compile --ignore-requires-python -r /dev/stdin >&2
        touch "$venv/ready"
    fi
    echo "$venv"
}

BROWSER_USE_PYTHON=$(environment scripts/requirements-browser-use.txt)/bin/python
PRESIDIO_PYTHON=$(environment scripts/requirements-presidio.txt)/bin/python
venv=$(environment scripts/requirements.txt examples/requirements.txt)
PATH=$venv/bin:$PATH
export BROWSER_USE_PYTHON PRESIDIO_PYTHON PYTHONPYCACHEPREFIX="$venv/pycache"
npm ci --prefix examples --no-audit --no-fund --silent

wheels=$(mktemp -d)
trap 'rm -rf "$wheels"' EXIT
maturin build --quiet --profile dev --out "$wheels"
pip install --quiet --disable-pip-version-check --no-deps --force-reinstall "$wheels"/*.whl

ruff check --no-cache .
mypy --cache-dir "$venv/mypy"
pytest -q -p no:cacheprovider "$@"
python scripts/check_typing.py "$venv/bin/overshare"
