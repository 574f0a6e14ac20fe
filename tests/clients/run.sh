#!/usr/bin/env bash
# Generates clients from openapi.yaml, plays through them, and runs Schemathesis against the server.
# Needs Python 3.11, Node 20, Java 11 or later, and the binary: $MATCH3_BIN, or target/debug/match3.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
binary=$(realpath "${MATCH3_BIN:-$root/target/debug/match3}")
here=$root/tests/clients
tools=$root/target/clients
# Inside the tools' folder, so that Node finds their node_modules.
work=$tools/work
key=a-key-for-the-generated-clients

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

install_tools() {
  local pins=("$here"/{requirements.txt,package.json,package-lock.json,.npmrc})
  if cat "${pins[@]}" | cmp -s - "$tools/installed"; then return; fi
  rm -rf "$tools"
  mkdir -p "$tools"
  cp "${pins[@]}" "$tools"
  python3 -m venv "$tools/venv"
  "$tools/venv/bin/pip" install --quiet --disable-pip-version-check -r "$tools/requirements.txt"
  (cd "$tools" && npm ci --ignore-scripts --no-audit --no-fund)
  cat "${pins[@]}" >"$tools/installed"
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
export PATH=$tools/venv/bin:$tools/node_modules/.bin:$PATH
export PYTHONDONTWRITEBYTECODE=1 RUFF_NO_CACHE=true NO_PROXY=127.0.0.1 no_proxy=127.0.0.1
rm -rf "$work"
mkdir "$work"
cd "$work"
cp "$root/openapi.yaml" "$here"/{play.ts,play.py,level.json,tsconfig.json,eslint.config.js} .
start_server

step "TypeScript"
openapi-typescript openapi.yaml --output match3.d.ts
tsc
eslint --max-warnings 0 play.ts
node built/play.js "$url" "$key"

step "Python"
openapi-python-client generate --path openapi.yaml --meta none --output-path match3_client --fail-on-warning
mypy --strict --follow-imports=silent play.py
python play.py "$url" "$key"

step "Kotlin, Swift and C#"
for generator in kotlin swift6 csharp; do
  # The quick compiler alone halves the time of so short a run.
  if ! JAVA_OPTS=-XX:TieredStopAtLevel=1 openapi-generator-cli generate \
    -i openapi.yaml -g $generator -o $generator >$generator.log 2>&1 || grep -q ' ERROR ' $generator.log; then
    cat $generator.log
    exit 1
  fi
done
python "$here/fields.py" openapi.yaml .

step "The commands of docs/clients.md, as written"
mkdir manual
# With the pins in place, its installs keep to them.
cp openapi.yaml "$here"/{package.json,package-lock.json,.npmrc} manual
sed -n '/^## Generating a client/,$p' "$root/docs/clients.md" | grep -E '^(npm|npx|pip|openapi-[a-z-]+) ' >manual/commands
(
  cd manual
  JAVA_OPTS=-XX:TieredStopAtLevel=1 bash -eux commands >log 2>&1 || { tail -n 50 log; exit 1; }
  ls -d match3.d.ts match3_client kotlin swift6 csharp
)

step "Schemathesis"
schemathesis --config-file "$here/schemathesis.toml" run openapi.yaml --url "$url" \
  --header "Authorization: Bearer $key"

step "Python's linters"
(cd "$root" && ruff check . && ruff format --check --exclude '*.md' .)
mypy --strict "$root/examples/verify.py"

step "Passed"
