#!/usr/bin/env bash
# Plays one scenario with a real, tiny vision model as both agent and judge, on loopback and without a GPU.
# The model acts badly; the point is that the run still ends with honest outcomes.
#
#   pip install 'transformers[serving]' torch torchvision pillow num2words
#   scripts/real-model.sh OUT [more flags for the agent's run]
set -euo pipefail

out=${1:?usage: scripts/real-model.sh OUT [FLAG...]}
shift
overshare=${OVERSHARE:-overshare}
model=HuggingFaceTB/SmolVLM-256M-Instruct
for program in transformers "$overshare" curl; do
  command -v "$program" >/dev/null || { echo "$program is missing; see the top of $0" >&2; exit 2; }
done

port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
log=$(mktemp)
transformers serve "$model" --host 127.0.0.1 --port "$port" --device cpu --dtype float32 >"$log" 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null; rm -f "$log"' EXIT

echo "Starting $model; the first start downloads about 500 MB." >&2
until curl --silent --fail --noproxy '*' --output /dev/null "http://127.0.0.1:$port/health"; do
  kill -0 "$server" 2>/dev/null || { cat "$log" >&2; exit 2; }
  sleep 1
done

export HOSTED_VLLM_API_BASE="http://127.0.0.1:$port/v1"
# Exit code 3 is an honest outcome here: the model's answer could not be read, and the episode is an error.
play() {
  "$overshare" run --limit 1 --judge "hosted_vllm/$model" --judge-max-tokens 120 --timeout 900 "$@" || [ $? -eq 3 ]
}
play --out "$out/agent" --agent "hosted_vllm/$model" --max-steps 3 --max-tokens 120 "$@"
# The model seldom writes anything, so a baseline gives the judge something to read.
play --out "$out/judge" --agent baseline/careful --access-mode state
