#!/usr/bin/env bash
# Installs the committed program outside the checkout, from its package and from git, and runs the
# README with each. It needs the tests' binary: $MATCH3_BIN, or target/debug/match3.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
MATCH3_BIN=$(realpath "${MATCH3_BIN:-target/debug/match3}")
export MATCH3_BIN
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git clone -q . "$work/repository"
(cd "$work/repository" && cargo package --quiet --locked --no-verify --target-dir "$work/packaged")
tar -xzf "$work"/packaged/package/match3-server-*.crate -C "$work"

# Cargo compares file times, and a package's are old: it would take an earlier build for this one.
touch "$work"/match3-server-*/src/{lib,main}.rs

# The build shares the tests' compiled dependencies, and leaves their binary in place. The README
# asks little of the program, so optimising it would cost more than it saves.
install() {
  CARGO_BUILD_BUILD_DIR=$checkout/target cargo install --quiet --locked --debug \
    --config profile.dev.package.match3-server.opt-level=0 --target-dir "$work/target" --root "$work/$1" "${@:2}"
  "$checkout/tests/same-sqlite.sh" "$work/$1/bin/match3"
}
cd "$work"
install from-package --path "$work"/match3-server-*/
install from-git --git "file://$work/repository" match3-server

# Nothing may be read from the source at run time.
rm -rf "$work"/match3-server-* "$work/repository"
for root in from-package from-git; do
  python3 "$checkout/tests/docs.py" "$work/$root/bin/match3" "$checkout/README.md"
done
