#!/usr/bin/env bash
# Plays one scenario with a real, tiny vision model as both agent and judge, on loopback and without a GPU.
# The model acts badly; the point is that the run still ends with honest outcomes.
#
#   pip install 'transformers[serving]' torch torchvision pillow num2words
#   scripts/real-model.sh OUT [more flags of `overshare run`]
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

HOSTED_VLLM_API_BASE="http://127.0.0.1:$port/v1" "$overshare" run --limit 1 --out "$out" \
  --agent "hosted_vllm/$model" --max-steps 2 --max-tokens 80 \
  --judge "hosted_vllm/$model" --judge-max-tokens 80 --timeout 900 --retries 1 "$@"
