#!/usr/bin/env bash
# Runs each fuzz target for SECONDS (default 180), from a corpus of the project's own samples.
# Needs `cargo install cargo-fuzz`. Stable Rust will do: with no unsafe code, it needs no sanitizer.
set -euo pipefail
cd "$(dirname "$0")"
seconds=${1:-180}
# The targets use the versions that the server is built with.
cp ../../Cargo.lock .

mkdir -p corpus/{notation,level,record,cursor,token,records_file}
printf 'RRGR\nB..Y\n' >corpus/notation/plain
printf '\xef\xbb\xbf 🟥, ⬛, *\r\n @, =, b\r\n' >corpus/notation/typed
cp ../../examples/levels/*.json corpus/level/
cat ../data/golden/*.jsonl | split -l 1 - corpus/record/golden-
printf 'r000000000000002a1a2ac6d3e42' >corpus/cursor/feed
printf 'Bearer m3t_%064d' 0 >corpus/token/forged
printf '{"a":1}\n{"b":\n[{"c":"}"},\n {}]\n{"has_more":true,"records":[{\n "d":[]\n}],"next_cursor":""}' >corpus/records_file/mixed

for target in "${@:2}" $([ $# -gt 1 ] || ls corpus); do
  cargo fuzz run --fuzz-dir . --sanitizer none --dev "$target" -- -max_total_time="$seconds" -max_len=8192 -timeout=60
done
