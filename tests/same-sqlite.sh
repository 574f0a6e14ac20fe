#!/usr/bin/env bash
# Fails unless a binary's SQLite was compiled with the options of the tested one: tests/same-sqlite.sh BINARY
# The tested binary is $MATCH3_BIN, or target/debug/match3.
set -euo pipefail

# SQLite keeps these names in the binary, for `PRAGMA compile_options`.
options() { tr '\0' '\n' <"$1" | LC_ALL=C grep -axE '(ENABLE|OMIT)_[A-Z0-9_]+|THREADSAFE=.' | sort -u; }

tested=$(options "${MATCH3_BIN:-$(dirname "$0")/../target/debug/match3}")
if ! options "$1" | diff <(echo "$tested") -; then
  echo "FAILED: $1 has another SQLite than the tested one" >&2
  exit 1
fi
echo "ok: its SQLite is the tested one"
