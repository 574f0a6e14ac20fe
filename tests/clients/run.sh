#!/usr/bin/env bash
# Generates clients with the manual's commands, plays through them, and runs Schemathesis against the server.
# Needs Python 3.11, Node 20, Java 11 or later, and the binary: $MATCH3_BIN, or target/debug/match3.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
binary=$(realpath "${MATCH3_BIN:-$root/target/debug/match3}")
here=$root/tests/clients
tools=$root/target/clients
work=$tools/work
key=a-key-for-the-generated-clients

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

install_tools() {
  if cmp -s "$here/requirements.txt" "$tools/installed"; then return; fi
  rm -rf "$tools"
  python3 -m venv "$tools/venv"
  "$tools/venv/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
  cp "$here/requirements.txt" "$tools/installed"
}

# Sets $url.
start_server() {
  mkfifo announced
  env -i MATCH3_LISTEN=127.0.0.1:0 MATCH3_API_KEYS=$key MATCH3_RATE_LIMIT=0 MATCH3_LOG=error \
    "$binary" >announced &
  server=$!
  trap 'kill "$server"; wait "$server"' EXIT
  read -r _ _ _ url <announced
}

step "Tools"
install_tools
export PATH=$tools/venv/bin:$work/node_modules/.bin:$PATH
export PYTHONDONTWRITEBYTECODE=1 RUFF_NO_CACHE=true NO_PROXY=127.0.0.1 no_proxy=127.0.0.1
rm -rf "$work"
mkdir "$work"
cd "$work"
cp "$root/openapi.yaml" "$here"/{play.ts,play.py,level.json,tsconfig.json,eslint.config.js,package.json,package-lock.json,.npmrc} .

step "The manual's commands, at the pinned versions"
grep -rh -A 1000 '^#* Generating a client' "$root/docs" | grep -E '^(npm|npx|pip|openapi-[a-z-]+) ' |
  sed '/^openapi-python-client /s/$/ --fail-on-warning/' >commands
# Java's quick compiler alone halves the time of so short a run.
if ! JAVA_OPTS=-XX:TieredStopAtLevel=1 bash -eux commands >log 2>&1 || grep ' ERROR ' log; then
  tail -n 50 log
  exit 1
fi
start_server

step "TypeScript"
tsc
eslint --max-warnings 0 play.ts
node built/play.js "$url" "$key"

step "Python"
mypy --strict --follow-imports=silent play.py
python play.py "$url" "$key"

step "Kotlin, Swift and C#"
python "$here/fields.py" openapi.yaml .

step "Schemathesis"
schemathesis --config-file "$here/schemathesis.toml" run openapi.yaml --url "$url" \
  --header "Authorization: Bearer $key"

step "Python's linters"
(cd "$root" && ruff check . && ruff format --check --exclude '*.md' .)
mypy --strict "$root/examples/verify.py"

step "Passed"
