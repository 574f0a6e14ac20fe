#!/usr/bin/env bash
# Runs the queries of docs/analytics.md in DuckDB, on the games of scripted players.
# Needs Python 3.11, faketime, and the binary: $MATCH3_BIN, or target/debug/match3.
set -euo pipefail
cd "$(dirname "$0")/../.."
venv=target/analytics

python3 -m venv $venv
$venv/bin/pip install --quiet --disable-pip-version-check \
  --requirement tests/analytics/requirements.txt --constraint tests/clients/requirements.txt
$venv/bin/mypy --strict --cache-dir $venv/mypy tests/analytics/queries.py
$venv/bin/python tests/analytics/queries.py "${MATCH3_BIN:-target/debug/match3}"
