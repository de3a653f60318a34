# Sourced by the scripts that drive overshare and a browser. Sets $root, $overshare and $scratch.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
overshare=$(realpath -m "${1:-$root/target/release/overshare}")
[ $# -gt 0 ] || cargo build --release --locked --manifest-path "$root/Cargo.toml"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# open_page FILE|URL FLAG...: loads a page in headless Chromium, which then does what the flags say and exits.
open_page() {
  local flags=(--headless --hide-scrollbars --user-data-dir="$scratch/profile" "${@:2}")
  [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
  "${OVERSHARE_BROWSER:-chromium-headless-shell}" "${flags[@]}" "${1/#\//file:///}" 2>"$scratch/browser.log" ||
    { cat "$scratch/browser.log" >&2 && return 1; }
}

# timed LABEL COMMAND...: prints the median of three wall times. The command's output is left in $scratch/out.
timed() {
  local TIMEFORMAT=%R
  for _ in 1 2 3; do
    { time "${@:2}" >"$scratch/out" 2>"$scratch/log"; } 2>>"$scratch/times" || { cat "$scratch/log" >&2 && exit 1; }
  done
  printf '%-58s %6.2f s\n' "$1" "$(tail -3 "$scratch/times" | sort -n | sed -n 2p)"
}
size() { printf '%-58s %6d kB\n' "$1" $(($(wc -c <"$2") / 1000)); }
