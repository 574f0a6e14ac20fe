#!/bin/sh
# Builds the package in place, and packs it as match3-engine-VERSION.tgz. Needs Node 20, and either Rust with the
# wasm32-unknown-unknown target or micromamba, which then installs such a Rust in the user's cache.
set -eu

target=wasm32-unknown-unknown
conda_rust=1.96.0
cd "$(dirname "$0")"
root=$(cd ../.. && pwd)

if [ ! -d "$(rustc --print target-libdir --target $target 2>/dev/null)" ]; then
    toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/match3/rust-wasm-$conda_rust
    if [ ! -e "$toolchain/complete" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "Rust has no $target target. Run 'rustup target add $target', or install micromamba." >&2
            exit 1
        fi
        micromamba create --yes --quiet --prefix "$toolchain" --override-channels --channel conda-forge \
            "rust=$conda_rust" "rust-std-$target=$conda_rust"
        touch "$toolchain/complete"
    fi
    PATH=$toolchain/bin:$PATH
fi

# The one bitboard needs vector instructions to be quick, and a build for size leaves that pass out. The module is
# smaller with less inlining, above all of large stack frames, with copies that are not written out word by word, and
# with a stack that leaves its data at addresses of three bytes.
llvm='-inlinehint-threshold=100 -inline-max-stacksize=100 -max-store-memcpy=1 -max-store-memset=1'
tuning="'-Ctarget-feature=+simd128', '-Cpasses=slp-vectorizer', '-Cllvm-args=$llvm', '-Clink-arg=-zstack-size=917504'"
# A panic's message names its file, and the builder's folders are no business of the player's.
cargo rustc --locked --crate-type cdylib --manifest-path ../c/Cargo.toml --target $target --profile wasm --target-dir ../target \
    --config "target.$target.rustflags=[$tuning, '--remap-path-prefix=$root=.', '--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo']"
cp "$root"/LICENSE-* .

npm ci --no-audit --no-fund --ignore-scripts
rm -rf types match3-engine-*.tgz
node shrink.js ../target/$target/wasm/match3_engine.wasm src/match3.wasm
node generate.js
node_modules/.bin/tsc
cp src/api.d.ts types/
npm pack --silent
