#!/bin/sh
# Builds what the example needs, and starts it with a match3 server of its own.
set -eu

cd "$(dirname "$0")"
if [ -z "${MATCH3_URL:-}${MATCH3_BIN:-}" ]; then
    cargo build --manifest-path ../../Cargo.toml --target-dir ../../target
    export MATCH3_BIN=../../target/debug/match3
fi
../../bindings/js/build.sh
npm install --no-audit --no-fund --ignore-scripts --no-package-lock
exec node backend.js
