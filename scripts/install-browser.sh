#!/bin/sh
# Makes sure that there is a browser and a C compiler. Installs them on Debian; elsewhere, says what to install.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

has_browser() {
    for name in "${OVERSHARE_BROWSER:-}" chromium-headless-shell chrome-headless-shell chromium chromium-browser \
        google-chrome google-chrome-stable "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" \
        /Applications/Chromium.app/Contents/MacOS/Chromium; do
        if [ -n "$name" ] && has "$name"; then return 0; fi
    done
    return 1
}

if ! has cargo; then
    echo "Overshare needs Rust 1.95 or later: see https://rustup.rs" >&2
    exit 1
fi

packages=""
# Some scenarios are in scripts that the bundled font lacks.
has_browser || packages="chromium-headless-shell fonts-noto-cjk fonts-dejavu-core"
has cc || packages="$packages build-essential"
[ -n "$packages" ] || exit 0

if ! grep -qs '^ID=debian' /etc/os-release; then
    cat >&2 <<'END'
Overshare needs Chromium or Google Chrome, and a C compiler.
  Ubuntu:  apt-get install build-essential, and Google Chrome's own package
  Fedora:  dnf install chromium gcc
  Arch:    pacman -S chromium base-devel
  macOS:   brew install --cask google-chrome; xcode-select --install
  Windows: use WSL with Debian
If the browser is not on the PATH, name it in OVERSHARE_BROWSER.
END
    exit 1
fi

as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing: $packages" >&2
$as_root apt-get update -qq
# shellcheck disable=SC2086 # One word for each package.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages
