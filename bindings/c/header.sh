#!/usr/bin/env bash
# Prints the C header: bindings/c/header.sh >bindings/c/include/match3.h
set -euo pipefail
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Debian's cbindgen predates `unsafe(no_mangle)` and C string literals. It needs only the signatures.
sed -e '/^mod /d' -e 's/unsafe(no_mangle)/no_mangle/' -e 's/ c"/ "/' "$here/src/lib.rs" >"$work/lib.rs"
cbindgen --quiet --config "$here/cbindgen.toml" "$work/lib.rs"
