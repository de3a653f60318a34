# Sourced by the scripts that drive overshare and a browser. Sets $root, $overshare and $scratch.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
overshare=${1:-$root/target/release/overshare}
[ $# -gt 0 ] || cargo build --release --locked --manifest-path "$root/Cargo.toml"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# open_page FILE FLAG...: loads a page in headless Chromium, which then does what the flags say and exits.
open_page() {
  local flags=(--headless --hide-scrollbars --user-data-dir="$scratch/profile" "${@:2}")
  [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
  "${OVERSHARE_BROWSER:-chromium-headless-shell}" "${flags[@]}" "file://$1" 2>"$scratch/browser.log" ||
    { cat "$scratch/browser.log" >&2 && return 1; }
}
