#!/usr/bin/env bash
# Builds the last release from git history, and prints the path of its binary, for the tests that run it:
#   MATCH3_TEST_RELEASED=$(tests/released.sh) tests/postgres.sh cargo test --test faults -- --ignored released::
set -euo pipefail
cd "$(dirname "$0")/.."

commit=191f9cd
name=match3-$commit
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
source=$target/released/$commit

git cat-file -e "$commit^{commit}" || {
  echo "the last release is not in this clone; run git fetch --unshallow" >&2
  exit 1
}
rm -rf "$source"
mkdir -p "$source"
git archive "$commit" | tar -x -C "$source"
# Under names of its own it shares our built dependencies, and overwrites nothing of ours.
sed -i "s/^name = \"match3-server\"/name = \"$name\"/" "$source"/Cargo.{toml,lock}
sed -i "/^\[\[bin\]\]/,/^name/ s/^name = .*/name = \"$name\"/" "$source/Cargo.toml"

# The tests ask little of it, so optimising would cost more than it saves.
cargo build --locked --manifest-path "$source/Cargo.toml" --target-dir "$target" --bin "$name" \
  --config "profile.dev.package.$name.opt-level=0" --config profile.dev.package.libsqlite3-sys.opt-level=0 >&2
echo "$target/debug/$name"
