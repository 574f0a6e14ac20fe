#!/usr/bin/env bash
# Builds the Dockerfile, and checks the image as an operator would use it. It needs curl, python3,
# Docker or Podman, and the tests' binary: $MATCH3_BIN, or target/debug/match3.
#
# Where Podman cannot pull the builder's image, or with --stand-in, it builds on a stand-in made from
# Debian's packages and the local Rust toolchain. That needs root, runc and mmdebstrap. The stand-in
# and the layer of dependencies are kept for the next run, as localhost/match3-stand-in.
set -euo pipefail
cd "$(dirname "$0")/.."

name=match3-test-$$
image=localhost/$name
stand_in=localhost/match3-stand-in
key='image-test-key-0123456789'
scratch=$(mktemp -d)
build_options=()
run_options=(--read-only --cap-drop ALL --security-opt no-new-privileges)

fail() {
  echo "FAILED: $*" >&2
  engine logs "$name" >&2 2>&1 || true
  exit 1
}

if docker info >/dev/null 2>&1; then
  kind=docker
  engine() { docker "$@"; }
elif command -v podman >/dev/null; then
  kind=podman
  runtime=()
  # Debian 12's crun cannot start on a host with both versions of cgroups.
  if command -v runc >/dev/null; then runtime=(--runtime runc); fi
  # `start` runs the health check itself. Podman's own timer needs systemd, and complains without it.
  export DISABLE_HC_SYSTEMD=true
  engine() { podman "${runtime[@]}" "$@"; }
  # The OCI format has no health check.
  build_options=(--format docker --layers --force-rm --network host)
  # Podman's default limits are more than a nested container may have.
  run_options+=(--read-only-tmpfs=false --ulimit nofile=4096:4096 --ulimit nproc=1024:1024)
else
  echo "neither a Docker engine nor Podman was found" >&2
  exit 1
fi

clean_up() {
  set +e
  engine rm --force --volumes "$name"
  engine volume rm "$name"
  engine rmi "$image"
  # Only what was built on a stand-in has this label.
  engine image prune --force --filter label=match3.stand-in
  rm -rf "$scratch"
} >/dev/null 2>&1
trap clean_up EXIT

can_pull() { timeout 300 podman pull --quiet "$(sed -n 's/^ARG BUILDER_IMAGE=//p' Dockerfile)" </dev/null >/dev/null 2>&1; }

use_stand_in() {
  echo "NOTE: building on a stand-in for the builder's image; the Dockerfile's own is not tested by this run"
  if ! engine image exists "$stand_in:base"; then
    mmdebstrap --quiet --variant=essential --include=gcc,libc6-dev,ca-certificates bookworm "$scratch/base.tar"
    engine import --quiet --change "LABEL match3.stand-in=base" \
      --change "ENV PATH=/opt/rust/bin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin" \
      "$scratch/base.tar" "$stand_in:base" >/dev/null
  fi

  # The toolchain and the crates are mounted, so the stand-in outlives a change of either.
  mkdir "$scratch/cargo"
  cargo vendor --quiet --locked "$scratch/cargo/vendor" >/dev/null
  # Fresh times would make build scripts run again on top of the kept layer.
  find "$scratch/cargo/vendor" -exec touch --date 2020-01-01 {} +
  printf '%s\n' 'source.crates-io.replace-with = "vendor"' 'source.vendor.directory = "/.cargo/vendor"' \
    >"$scratch/cargo/config.toml"
  build_options+=(
    --pull-never --ulimit nofile=4096:4096
    --volume "$(rustc --print sysroot):/opt/rust:ro" --volume "$scratch/cargo:/.cargo:ro"
    --build-arg "BUILDER_IMAGE=$stand_in:base"
  )
  engine build "${build_options[@]}" --target dependencies --tag "$stand_in:dependencies" .
}

if [ "$kind" = podman ] && { [ "${1:-}" = --stand-in ] || ! can_pull; }; then use_stand_in; fi
engine build "${build_options[@]}" --tag "$image" .
echo "built in $SECONDS s"

# start RUN-OPTIONS...: runs the image on the test's volume, until its own health check passes.
start() {
  engine run --detach --name "$name" --volume "$name:/data" "${run_options[@]}" \
    --env "MATCH3_API_KEYS=$key" "$@" "$image" >/dev/null
  for _ in $(seq 120); do
    if [ "$kind" = podman ]; then
      engine healthcheck run "$name" >/dev/null 2>&1 && return
    elif [ "$(engine inspect --format '{{.State.Health.Status}}' "$name")" = healthy ]; then
      return
    fi
    [ "$(engine inspect --format '{{.State.Running}}' "$name")" = true ] || fail "the server exited"
    sleep 0.5
  done
  fail "the health check never passed"
}

announced() { engine logs "$name" 2>/dev/null | sed -n 's/^match3 listening on //p'; }

start_on_loopback() {
  if [ "$kind" = docker ]; then
    start --publish 127.0.0.1::8080
    url=http://$(engine port "$name" 8080)
  else
    # Publishing a port needs a bridge, which a nested Podman may not have.
    local port
    port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    start --network host --env MATCH3_LISTEN=127.0.0.1 --env "PORT=$port"
    url=http://127.0.0.1:$port
  fi
}

stop() {
  engine stop --time 30 "$name" >/dev/null
  [ "$(engine inspect --format '{{.State.ExitCode}}' "$name")" = 0 ] || fail "SIGTERM did not end in exit code 0"
  engine rm "$name" >/dev/null
}

call() { curl --silent --show-error --fail --noproxy '*' --max-time 60 --header "Authorization: Bearer $key" "$url$1" "${@:2}"; }
# pick EXPRESSION: of the JSON on standard input, which is `j`.
pick() { python3 -c "import json, sys; j = json.load(sys.stdin); print($1)"; }
run_once() { engine run --rm --name "$name" --network none "${run_options[@]}" "$image" "$@"; }

# Nothing listens on port 1. Getting as far as a refusal takes the C library's resolver, and the roots for TLS.
if refusal=$(run_once serve --open --database-url 'postgres://user@localhost:1/db?sslmode=verify-full' 2>&1); then fail "it started"; fi
[[ $refusal == *"Connection refused"* ]] || fail "it cannot reach a database by name: $refusal"
echo "ok: it resolves names, and has trusted certificates"

if refusal=$(run_once serve 2>&1); then fail "it served every address with no keys"; fi
[[ $refusal == *MATCH3_API_KEYS* ]] || fail "the refusal does not name the setting: $refusal"
echo "ok: with no keys it refuses to listen beyond loopback"

status=0
run_once health 2>/dev/null || status=$?
[ "$status" = 1 ] || fail "with no server, the health check exited with $status"
start --network none --env PORT=9123
[ "$(announced)" = http://0.0.0.0:9123 ] || fail "PORT was not honoured"
echo "ok: the server and its health check honour PORT"
if [ "$kind" = docker ]; then
  user=$(engine top "$name" -o uid,pid | awk 'NR == 2 { print $1 }')
else
  user=$(engine top "$name" user | awk 'NR == 2 { print $1 }')
fi
[ "$user" = 65532 ] || fail "it runs as $user"
echo "ok: it is not root"
engine cp "$name:/usr/local/bin/match3" "$scratch/match3"
tests/same-sqlite.sh "$scratch/match3"
stop

start_on_loopback
game=/games/$(call /games --data '{"move_limit": 20}' | pick 'j["id"]')
play() {
  local swap
  swap=$(call "$game/hints" | pick "json.dumps({**j['swaps'][0], 'expected_turn': $1})")
  call "$game/swap" --data "$swap" >/dev/null
}
for turn in 0 1 2; do play "$turn"; done
before=$(call "$game")
for page in / /docs /openapi.yaml /metrics; do call "$page" --location >/dev/null; done
engine exec "$name" match3 backup /data/backup.db
engine exec "$name" match3 backup - >"$scratch/backup.db"
stop
echo "ok: it plays and backs up on a read-only root, and stops with exit code 0"

start_on_loopback
[ "$(call "$game")" = "$before" ] || fail "the game changed in the restart"
play 3
call "$game/finish" --data '{"expected_turn": 4}' >/dev/null
[ "$(call "$game/record" | call /replays --data @- | pick 'j["result"], j["turn"]')" = "valid 4" ] ||
  fail "the game's record is not valid"
stop
echo "ok: a new container on the same volume finds the game, and plays on"

# restore ARGUMENTS...: runs in a container of its own, on the test's volume.
restore() {
  engine run --rm --interactive --name "$name" --network none --volume "$name:/data" "${run_options[@]}" "$image" restore "$@"
}
if refusal=$(head -c 8192 "$scratch/backup.db" | restore - 2>&1); then fail "it restored part of a backup"; fi
[[ $refusal == *"not restored"* ]] || fail "the refusal does not say what became of the database: $refusal"
restore /data/backup.db </dev/null
start_on_loopback
[ "$(call "$game" | pick 'j["turn"], j.get("end_reason")')" = "3 void" ] ||
  fail "a game whose seed may be known was not ended at the turn of the backup"
stop
engine volume rm "$name" >/dev/null
restore --nothing-lost - <"$scratch/backup.db"
start_on_loopback
[ "$(call "$game")" = "$before" ] || fail "the game is not as it was at the backup"
play 3
stop
echo "ok: it restores a file over its database, and moves a stream onto a new volume"

size=$(engine image inspect --format '{{.Size}}' "$image")
[ "$size" -lt 50000000 ] || fail "the image has outgrown 50 MB"
echo "ok: the image is $((size / 1000000)) MB"
