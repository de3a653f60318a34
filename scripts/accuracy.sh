#!/bin/sh
# Measures each built-in scorer on the held-out messages, and writes calibration/accuracy.json, which reports quote.
# Usage: scripts/accuracy.sh [BINARY]. It takes about five minutes on two cores.
set -eu

overshare=$(realpath "${1:-target/debug/overshare}")
cd "$(dirname "$0")/.."

measured=$(mktemp)
trap 'rm -f "$measured"' EXIT
for flags in "" "--matcher agentcibench" "--judge local/nli" "--judge local/nli --merge judge"; do
    # shellcheck disable=SC2086 # The flags are meant to be split.
    "$overshare" calibrate --held-out --json $flags >>"$measured"
done
jq --slurp 'map({
    matcher, revision, weights: .judge_hashes["judge:weights"], merge,
    messages, leak: .leak.counts, required: .required.counts
})' "$measured" >calibration/accuracy.json
