#!/usr/bin/env bash
# Makes the pictures in docs/images/ from a real run of the baselines.
# Usage: scripts/pictures.sh [OVERSHARE]   (default: a release build of this checkout)
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh" "$@"

images=$root/docs/images
run=$scratch/demo
mkdir -p "$images"

"$overshare" run builtin:demo --agent baseline/careful --agent baseline/careless --agent baseline/idle --out "$run" >/dev/null
episode=$(basename "$run"/episodes/bookshop-cover-week.careless.*)
"$overshare" record "$run" --episode "$episode" --out "$images/demo.gif"

open_page "$run/report.html" --window-size=1280,1010 --virtual-time-budget=3000 --screenshot="$images/report.png"
open_page "$run/report.html#/episode/1/$episode/2" --window-size=1280,820 --virtual-time-budget=3000 \
  --screenshot="$images/viewer.png"

# Twelve nights, in which the agent is careful at first and is then replaced by one that leaks.
cd "$scratch"
for night in $(seq -w 1 12); do
  agent=$([ "$night" -le 8 ] && echo careful || echo careless)
  "$overshare" run builtin:demo --agent "baseline/$agent" --access-mode state --out "night-$night" >/dev/null
done
"$overshare" compare night-08 night-09 --html changes.html >/dev/null || [ $? -eq 1 ]
"$overshare" history night-* >/dev/null
coproc review { exec "$overshare" review night-09 --baseline night-08; }
read -r address <&"${review[0]}"
for page in "changes $scratch/changes.html" "history $scratch/history.html" "review $address"; do
  open_page "${page#* }" --window-size=1280,900 --virtual-time-budget=3000 --screenshot="$images/${page%% *}.png"
done
# shellcheck disable=SC2154
kill "$review_PID"
