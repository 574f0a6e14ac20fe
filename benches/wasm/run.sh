#!/bin/sh
# Measures the npm package's module against the native library, and fails if it misses a target.
# Needs a C compiler, and what bindings/js/build.sh needs.
set -eu

cd "$(dirname "$0")/../.."
bindings/js/build.sh >&2
cargo rustc --locked --release --crate-type staticlib --manifest-path bindings/c/Cargo.toml --target-dir bindings/target
native=bindings/target/release/time-turns
"${CC:-cc}" -O2 -Wall -Wextra -Werror -I bindings/c/include benches/wasm/native.c \
    bindings/target/release/libmatch3_engine.a -lpthread -ldl -lm -o $native
node benches/wasm/main.mjs $native
