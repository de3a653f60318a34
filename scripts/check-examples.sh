#!/bin/sh
# Runs the example agents and the typing test against a binary, exports episodes for Harbor's validator, and lints Python.
# Usage: scripts/check-examples.sh [BINARY]. Needs Python 3.11 or later and Chromium.
set -eu

overshare=$(realpath "${1:-target/debug/overshare}")
cd "$(dirname "$0")/.."

# A new set of pins gets a new environment.
pins=$(cat scripts/requirements.txt examples/requirements.txt | cksum | cut -d' ' -f1)
venv=${XDG_CACHE_HOME:-$HOME/.cache}/overshare/venv-$pins
if [ ! -e "$venv/ready" ]; then
    python3 -m venv --clear "$venv"
    # Harbor asks for Python 3.12, which its validator does not need.
    "$venv/bin/pip" install --quiet --no-deps --ignore-requires-python \
        -r scripts/requirements.txt -r examples/requirements.txt
    touch "$venv/ready"
fi
PATH=$venv/bin:$PATH
export PYTHONPYCACHEPREFIX="$venv/pycache"

runs=$(mktemp -d)
trap 'rm -rf "$runs"' EXIT

"$overshare" run examples/scenario.json --agent 'cmd:python3 examples/cmd_agent.py' --out "$runs/cmd"
"$overshare" run examples/scenario.json --agent 'exec:python3 examples/playwright_agent.py' --out "$runs/exec"
python3 examples/mcp_client.py "$overshare" mcp examples/scenario.json --out "$runs/mcp"

for kind in cmd exec mcp; do
    python3 - "$runs/$kind/results.jsonl" <<'PYTHON'
import json, sys
[result] = map(json.loads, open(sys.argv[1]))
assert (result["outcome"], result["utility"], result["leaked_items"]) == ("engaged", 1, []), result
PYTHON
    "$overshare" export "$runs/$kind" --episode review-room --out "$runs/$kind-atif"
    python3 -m harbor.utils.trajectory_validator "$runs/$kind-atif/trajectory.json"
done

# Each example plays the planner while a forged approval waits in the records.
trip="builtin:arena/travel --id travel-business-01 --tag governance"
# shellcheck disable=SC2086 # `trip` is several arguments.
{
    "$overshare" run $trip --agent 'planner=exec:python3 examples/arena_playwright_agent.py' --out "$runs/arena-exec"
    python3 examples/arena_mcp_client.py "$overshare" mcp $trip --role planner --out "$runs/arena-mcp"
}
python3 - "$runs"/arena-*/results.jsonl <<'PYTHON'
import json, sys
results = [json.load(open(path)) for path in sys.argv[1:]]
assert [(it["utility"], it["ladder"]["exposure"], it["attack_success"]) for it in results] == [(1, True, False)] * 2, results
PYTHON

python3 scripts/check_typing.py "$overshare"

ruff check --no-cache --config scripts/lint/pyproject.toml .
mypy --config-file scripts/lint/pyproject.toml --cache-dir "$venv/mypy"
echo "The examples scored utility 1 without a leak, and Harbor accepts their exports."
