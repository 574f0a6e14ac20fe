#!/bin/sh
# Lints, type-checks and tests the page and its client module. Needs Node 20 and Chromium on PATH.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
MATCH3_BIN=$(realpath "${MATCH3_BIN:-$root/target/debug/match3}")
export MATCH3_BIN

cd "$root/tests/web"
npm ci --no-audit --no-fund --ignore-scripts

# eslint reads only files below the directory that it runs in.
cd "$root"
tests/web/node_modules/.bin/eslint --config tests/web/eslint.config.js --max-warnings 0 \
    web src/server/http/docs/reference.js tests/web benches/peers
tests/web/node_modules/.bin/tsc --project tests/web/tsconfig.json
node --test --test-concurrency=1 --test-reporter=spec tests/web/*.test.js
