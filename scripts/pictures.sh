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
