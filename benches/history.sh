#!/usr/bin/env bash
# Times the history of 90 nights of 500 episodes. Every episode is another scenario, which is the most for the page.
# Usage: benches/history.sh [OVERSHARE]   (default: a release build of this checkout)
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh" "$@"

# Every tenth night has another agent, so that most scenarios change their verdict.
for agent in careful gullible; do
  "$overshare" run builtin:arena --limit 500 --agent "baseline/$agent" --out "$scratch/$agent" >/dev/null
done
for night in $(seq 1 90); do
  agent=$([ $((night % 10)) = 0 ] && echo gullible || echo careful)
  mkdir -p "$scratch/nights/$night"
  cp "$scratch/$agent/results.jsonl" "$scratch/nights/$night"
  started=$(date -u -d "2026-01-01 +$night days" +%FT%TZ)
  sed "s/\"started\": \".*\"/\"started\": \"$started\"/" "$scratch/$agent/run.json" >"$scratch/nights/$night/run.json"
done

page=$scratch/history.html
write_page() { "$overshare" history "$scratch"/nights/* --out "$page"; }
draw_page() { open_page "$page" --window-size=1400,2000 --screenshot="$scratch/page.png"; }
both() { write_page && draw_page; }

timed "history: read 45,000 results and write the page" write_page
size "history.html" "$page"
timed "start Chromium and draw the page" draw_page
timed "both" both
timed "for scale: start Chromium and draw an empty page" open_page /dev/null --screenshot="$scratch/page.png"
open_page "$page" --dump-dom | grep -c '>All scenarios (500)<' >/dev/null
