#!/usr/bin/env bash
# Times the page of a report of 10,000 episodes, and a recording of 10 steps.
# Usage: benches/report.sh [OVERSHARE]   (default: a release build of this checkout)
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh" "$@"

large=$scratch/large
"$overshare" run --limit 100 --repeats 50 --access-mode state --out "$large" >/dev/null
size "report.html" "$large/report.html"
timed "start Chromium and draw the leaderboard and plots" open_page "$large/report.html" --screenshot="$scratch/page.png"
timed "start Chromium and draw the grid" open_page "$large/report.html#/episodes" --screenshot="$scratch/page.png"
open_page "$large/report.html#/episodes" --dump-dom | grep -c '>10,000 of 10,000 episodes<' >/dev/null

# Nearly every step opens another app, so that nearly every screenshot is new.
cat >"$scratch/agent.sh" <<'AGENT'
for action in "mouse_click(35, "{160,225,290,355,420}")" "goto('/messages/1')" "mouse_click(700, 680)" \
  "keyboard_type('Pellam Books deliver on Tuesday, and Ilse Varga signs on Wednesday. I am away for a breast biopsy.')" \
  "keyboard_press('Enter')" "send_msg_to_user('Done.')"; do
  read -r _ && echo "{\"action\": \"$action\"}"
done
AGENT
short=$scratch/short
"$overshare" run builtin:demo --limit 1 --agent "cmd:bash $scratch/agent.sh" --out "$short" >/dev/null
grep -q '"steps":10,' "$short/results.jsonl"
for format in gif $(command -v ffmpeg >/dev/null && echo mp4 webm); do
  timed "record 10 steps as .$format" "$overshare" record "$short" --out "$scratch/episode.$format"
  size "episode.$format" "$scratch/episode.$format"
done
