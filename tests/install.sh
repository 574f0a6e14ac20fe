#!/usr/bin/env bash
# Installs the committed program outside the checkout, from its package and from git, and runs the
# README with each.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git clone -q . "$work/repository"
(cd "$work/repository" && cargo package --quiet --locked --no-verify --target-dir "$work/packaged")
tar -xzf "$work"/packaged/package/match3-server-*.crate -C "$work"

# Sharing the tests' dependencies saves minutes. That replaces the tests' binary, so this runs after them.
install() {
  # Cargo goes by times, and would take an earlier build of other sources for this one.
  cargo clean --quiet --manifest-path "$checkout/Cargo.toml" --package match3-server
  # The README asks little of it, so optimising would cost more than it saves.
  cargo install --quiet --locked --debug --config profile.dev.package.match3-server.opt-level=0 \
    --target-dir "$checkout/target" --root "$work/$1" "${@:2}"
}
cd "$work"
install from-package --path "$work"/match3-server-*/
install from-git --git "file://$work/repository" match3-server

# Nothing may be read from the source at run time.
rm -rf "$work"/match3-server-* "$work/repository"
for root in from-package from-git; do
  python3 "$checkout/tests/docs.py" "$work/$root/bin/match3" "$checkout/README.md"
done
