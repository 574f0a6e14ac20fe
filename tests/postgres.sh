#!/usr/bin/env bash
# Runs a command with a throwaway PostgreSQL server on loopback, which the tests then use:
#   tests/postgres.sh cargo test --test api
set -euo pipefail

MATCH3_TEST_POSTGRES_BIN=${MATCH3_TEST_POSTGRES_BIN:-$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)}
[ -x "$MATCH3_TEST_POSTGRES_BIN/initdb" ] || {
  echo "PostgreSQL was not found; install it, or set MATCH3_TEST_POSTGRES_BIN to the folder of initdb" >&2
  exit 1
}

data=$(mktemp -d)
# PostgreSQL refuses to run as root.
as_owner=()
if [ "$(id -u)" = 0 ]; then
  chown postgres "$data"
  as_owner=(runuser -u postgres --)
fi
postgres() { (cd "$data" && "${as_owner[@]}" "$MATCH3_TEST_POSTGRES_BIN/$1" -D "$data/cluster" "${@:2}" >/dev/null); }
trap 'postgres pg_ctl stop -m immediate || true; rm -rf "$data"' EXIT

port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
postgres initdb --username postgres --auth trust --encoding UTF8 --locale C --no-sync
postgres pg_ctl start --wait --log "$data/log" -o "-h 127.0.0.1 -p $port -k '' -c max_connections=300"

export MATCH3_TEST_POSTGRES="postgres://postgres@127.0.0.1:$port" MATCH3_TEST_POSTGRES_BIN
"$@"
