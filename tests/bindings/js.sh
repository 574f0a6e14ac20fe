#!/bin/sh
# Builds the npm package, and tests it and the example game as installed from its tarball, outside the checkout.
# Needs Node 20, Chromium on PATH, and what bindings/js/build.sh needs. Arguments name the test files to run.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
MATCH3_BIN=$(realpath "${MATCH3_BIN:-$root/target/debug/match3}")
export MATCH3_BIN
tools=$root/tests/web/node_modules/.bin

"$root/bindings/js/build.sh"
(cd "$root/tests/web" && npm ci --no-audit --no-fund --ignore-scripts)

# eslint reads only files below the directory that it runs in.
cd "$root"
"$tools/eslint" --config tests/bindings/js/eslint.config.js --max-warnings 0 \
    bindings/js/src bindings/js/*.js examples/offline tests/bindings/js benches/wasm

# The copy keeps the checkout's layout, so that the tests find their helpers and data by the same paths.
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
trap 'exit 1' INT TERM
mkdir -p "$outside/tests/bindings" "$outside/examples/offline"
cp -R tests/bindings/js "$outside/tests/bindings/"
cp -R examples/offline/backend.js examples/offline/public "$outside/examples/offline/"
cp -R examples/levels "$outside/examples/"
ln -s "$root/docs" "$outside/"
ln -s "$root/tests/web" "$root/tests/data" "$outside/tests/"
cp tests/bindings/js/package.json tests/bindings/js/package-lock.json "$outside/"
cd "$outside"
npm ci --no-audit --no-fund --ignore-scripts
npm install --no-audit --no-fund --ignore-scripts --no-save "$root"/bindings/js/match3-engine-*.tgz

cd tests/bindings/js
"$tools/tsc" --project tsconfig.json
[ $# -gt 0 ] || set -- *.test.js
node --test --test-concurrency=1 --test-timeout=200000 --test-reporter=spec "$@"
