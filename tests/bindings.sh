#!/usr/bin/env bash
# Holds the C, C# and JavaScript bindings to the golden records and to a server.
# Needs Rust, Python and the binary: $MATCH3_BIN, or target/debug/match3. As root on Debian, it installs the rest.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
MATCH3_BIN=$(realpath "${MATCH3_BIN:-$root/target/debug/match3}")
here=$root/tests/bindings
built=$root/bindings/target/debug
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || { kill "$server"; wait "$server"; }; rm -rf "$work"' EXIT
export MATCH3_BIN SERVER_KEY=a-key-for-the-tests-of-the-bindings
export PYTHONDONTWRITEBYTECODE=1 NO_PROXY=127.0.0.1 no_proxy=127.0.0.1

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }
check() { timeout 600 python3 "$here/$1" "${@:2}"; }

install_tools() {
  local missing=() package
  for package in gcc libc6-dev valgrind cbindgen mono-mcs libmono-system-net-http4.0-cil; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  if [ ${#missing[@]} -gt 0 ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
  fi
}

start_server() {
  mkfifo announced
  env -i MATCH3_LISTEN=127.0.0.1:0 MATCH3_API_KEYS=$SERVER_KEY MATCH3_RATE_LIMIT=0 MATCH3_LOG=error \
    "$MATCH3_BIN" >announced &
  server=$!
  read -r _ _ _ SERVER_URL <announced
  export SERVER_URL
}

step "Tools"
install_tools

step "The library and its header"
cd "$root/bindings"
cargo fmt --check
cargo clippy --locked --all-targets --target-dir target -- -D warnings
cargo test --locked --target-dir target
cargo build --locked --target-dir target
c/header.sh | diff -u c/include/match3.h - || { echo "the header is stale: see bindings/c/header.sh" >&2; exit 1; }

cd "$work"
start_server
export LD_LIBRARY_PATH=$built

step "C"
cc=(gcc -std=c99 -Wall -Wextra -Wpedantic -Werror -I "$root/bindings/c/include")
valgrind=(valgrind --quiet --error-exitcode=1 --leak-check=full "--errors-for-leak-kinds=definite,indirect,possible")
"${cc[@]}" "$here/contract.c" "$built/libmatch3_engine.a" -lpthread -ldl -lm -o contract
"${cc[@]}" "$here/drive.c" -L "$built" -lmatch3_engine -o drive
"${valgrind[@]}" ./contract
# Valgrind is too slow for every record, and runs beside the steps that follow.
check engines.py 12 "${valgrind[@]}" ./drive >valgrind.log &
under_valgrind=$!
check engines.py 1 ./drive

step "C#"
mcs=(mcs -langversion:7.2 -warnaserror -r:System.Net.Http)
sources=$root/bindings/csharp
"${mcs[@]}" "$sources/Engine.cs" "$here/Drive.cs" -out:Drive.exe
"${mcs[@]}" "$sources"/*.cs "$here/Play.cs" -out:Play.exe
"${mcs[@]}" "$sources"/{Client,Json}.cs -target:library -out:ClientAlone.dll
"${mcs[@]}" "$sources"/*.cs "$here/Device.cs" -out:Device.exe
"${mcs[@]}" -define:UNITY_2021_2_OR_NEWER "$sources"/*.cs "$sources"/Samples~/*/*.cs "$here/UnityNames.cs" -target:library -out:Sample.dll
check engines.py 1 mono Drive.exe
check flaky.py mono Play.exe

step "C# as on iOS, with the library in the process"
"${mcs[@]}" -define:UNITY_IOS "$sources/Engine.cs" "$here/Drive.cs" -out:Internal.exe
check engines.py 12 env LD_PRELOAD="$built/libmatch3_engine.so" mono Internal.exe

step "C under valgrind"
wait "$under_valgrind"
cat valgrind.log

step "JavaScript, and the stories of syncing in both languages"
cd "$root"
unset LD_LIBRARY_PATH
CSHARP_DEVICE="LD_LIBRARY_PATH='$built' mono '$work/Device.exe'" tests/bindings/js.sh
