#!/bin/bash
# Runs a Chromium sweep on a real Slurm, requeues one element half-way, and compares the results with a plain run's:
#
#     sudo scripts/with-slurm.sh scripts/check-slurm.sh target/release/overshare
set -euo pipefail

overshare=$(realpath "${1:?name the overshare program}")
sweep=(--limit "${SCENARIOS:-6}" --jobs 1)
dir=$(mktemp -d)
trap 'rm -rf "$dir"' EXIT
cd "$dir"
# A name that needs quoting, for the shell and for sbatch.
out="the sweep's 100%a"

fail() {
  echo "$1" >&2
  tail -n 20 "$out"/logs/* >&2
  exit 1
}
await() {
  local deadline=$((SECONDS + 600))
  until "$@"; do
    [ $SECONDS -lt $deadline ] || fail "gave up waiting for: $*"
    sleep 0.1
  done
}
is_pending() { [ "$(squeue --noheader --jobs "$1" --format %T)" = PENDING ]; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }
# Without the fields that depend on the clock.
scores() { sed -E 's/"duration_ms":[0-9]+//; s/"log_hash":"[0-9a-f]+"//' "$1/results.jsonl"; }

"$overshare" run "${sweep[@]}" --out whole
"$overshare" slurm "${sweep[@]}" --shards 3 --out "$out"

await test -s "$out/shards/1/results.jsonl"
saved=$(head -n 1 "$out/shards/1/results.jsonl")
element=$(squeue --noheader --name overshare --format %F | sort -u)_1
scontrol requeue "$element"
await is_pending "$element"
# Slurm would hold a requeued job back for two minutes.
scontrol update JobId="$element" StartTime=now
await queue_is_empty

grep -E 'to run: [1-9][0-9]*, keeping [1-9]' "$out/logs/shard-1.log" || fail "the element did not resume half-way"
grep -qxF "$saved" "$out/results.jsonl" || fail "an episode from before the requeue was lost or played again"
diff <(scores whole) <(scores "$out") || fail "the results differ"
cmp whole/summary.json "$out/summary.json" || fail "the summaries differ"
echo "$(sinfo --version): $(wc -l <"$out/results.jsonl") episodes in 3 shards, one requeued, equal a plain run"
