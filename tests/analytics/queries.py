"""Checks the queries of docs/analytics.md against what scripted players did: queries.py BINARY

Every seed is fixed, so each run plays the same games.
"""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from http.client import HTTPConnection
from pathlib import Path
from statistics import mean, variance
from typing import Any

import duckdb

PAGE = Path(__file__).resolve().parents[2] / "docs/analytics.md"
BINARY = Path(sys.argv[1]).resolve()
KEY = "a-key-for-the-scripted-players"
# Each level has one move in which to reach this score. Any swap scores 60.
SAGA = {"1-easy": 60, "2-fair": 100, "3-wall": 400, "4-fair": 100}
WALL = "3-wall"
PATIENCE = 3
VETERANS, NEWCOMERS = 120, 20

Row = dict[str, Any]


@dataclass
class Player:
    name: str
    arm: str
    is_veteran: bool
    tries: dict[str, int] = field(default_factory=dict)
    won: set[str] = field(default_factory=set)


@dataclass
class Server:
    address: str
    connection: HTTPConnection

    def call(self, method: str, path: str, body: object = None) -> Any:
        text = None if body is None else json.dumps(body)
        self.connection.request(method, path, text, {"Authorization": f"Bearer {KEY}"})
        answer = self.connection.getresponse()
        content = json.load(answer)
        assert answer.status < 300, content
        return content


@contextmanager
def serve(days_ago: int) -> Iterator[Server]:
    """A server on the database of the current folder, whose clock is so many days behind."""
    with subprocess.Popen(
        ["faketime", "--exclude-monotonic", "-f", f"-{days_ago}d", BINARY],
        env={
            "PATH": os.environ["PATH"],
            "MATCH3_LISTEN": "127.0.0.1:0",
            "MATCH3_API_KEYS": KEY,
            "MATCH3_LOG": "error",
        },
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        assert process.stdout
        try:
            address = process.stdout.readline().split("//")[1].strip()
            with closing(HTTPConnection(address, timeout=30)) as connection:
                yield Server(address, connection)
        finally:
            # faketime runs the server as its child. The pipe closes once both are gone.
            os.killpg(process.pid, signal.SIGTERM)
            process.stdout.read()


def deal(server: Server, player: Player, level: str, purpose: str, extra: Row) -> Any:
    seed = sha256(f"{player.name} {level} {purpose}".encode()).hexdigest()
    who = {"reference": player.name, "tags": {"ab": player.arm}}
    body = {"level": level, "seed": seed, "extra": extra, **who}
    return server.call("POST", "/games", body)


def swap(server: Server, game: Any) -> Any:
    path = f"/games/{game['id']}"
    move = server.call("GET", f"{path}/hints")["swaps"][0]
    body = {"from": move["from"], "to": move["to"], "expected_turn": game["turn"]}
    return server.call("POST", f"{path}/swap", body)["game"]


def play_saga(server: Server, player: Player, help_for_b: Row) -> None:
    """Tries each level in turn, and leaves after too many losses on one. A lost game is left waiting for a continue."""
    for level in SAGA:
        extra = help_for_b if (player.arm, level) == ("B", WALL) else {}
        while level not in player.won:
            if player.tries.get(level) == PATIENCE:
                return
            player.tries[level] = player.tries.get(level, 0) + 1
            game = deal(server, player, level, f"try {player.tries[level]}", extra)
            while game["status"] == "playing":
                game = swap(server, game)
            if game["status"] == "won":
                player.won.add(level)


def add_games_that_are_no_tries(server: Server, player: Player) -> None:
    """A void game, one that is never played, and a level played again after its win."""
    void = deal(server, player, WALL, "void", {})
    server.call("POST", f"/games/{void['id']}/finish", {"void": True})
    deal(server, player, "1-easy", "unplayed", {})
    swap(server, deal(server, player, "1-easy", "again", {}))


def play_and_export(help_for_b: Row) -> list[Player]:
    """Veterans played a month ago, and so have quit. Newcomers play today."""
    players = [
        Player(f"{number:03}", "AB"[number % 2], number < VETERANS)
        for number in range(VETERANS + NEWCOMERS)
    ]
    with serve(days_ago=30) as server:
        for name, score in SAGA.items():
            goals = [{"kind": "score", "count": score}]
            level = {"move_limit": 1, "continues": 1, "goals": goals}
            server.call("PUT", f"/levels/{name}", level)
        for player in players[:VETERANS]:
            play_saga(server, player, help_for_b)
    with serve(days_ago=0) as server, open("results.jsonl", "w") as results:
        for player in players[VETERANS:]:
            play_saga(server, player, help_for_b)
            add_games_that_are_no_tries(server, player)
        export = ["export", "results", "--server", server.address, "--key", KEY]
        subprocess.run([BINARY, *export], stdout=results, check=True)
    return players


def run_queries() -> list[list[Row]]:
    load, *queries = re.findall(r"```sql\n(.*?)```", PAGE.read_text(), re.DOTALL)
    answers = []
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        database.execute(load)
        for query in queries:
            table = database.sql(query)
            table.show()
            answers.append([dict(zip(table.columns, row)) for row in table.fetchall()])
    return answers


def check_quitting(rows: list[Row], players: list[Player]) -> None:
    assert sorted(row["level"] for row in rows) == list(SAGA)
    for row in rows:
        level = row["level"]
        reached = [player for player in players if level in player.tries]
        left = [it for it in reached if it.is_veteran and level == max(it.tries)]
        stuck = [player for player in left if level not in player.won]
        assert row["reached"] == len(reached), row
        assert row["stuck"] == len(stuck), row
        assert row["left_after_a_win"] == len(left) - len(stuck), row
    assert rows[0]["level"] == WALL
    assert rows[0]["stuck_share"] > 2 * rows[1]["stuck_share"]


def check_tries(rows: list[Row], players: list[Player]) -> None:
    assert [row["level"] for row in rows] == list(SAGA)
    for row in rows:
        level = row["level"]
        tries = [player.tries[level] for player in players if level in player.tries]
        winners = sorted(it.tries[level] for it in players if level in it.won)
        assert (row["players"], row["winners"]) == (len(tries), len(winners)), row
        assert abs(row["tries_per_win"] - sum(tries) / len(winners)) < 0.006, row
        assert row["winners_p90"] == winners[(9 * len(winners) - 1) // 10], row


def check_interval(row: Row, players: list[Player]) -> None:
    a, b = ([len(it.won) for it in players if it.arm == arm] for arm in "AB")
    margin = 1.96 * (variance(a) / len(a) + variance(b) / len(b)) ** 0.5
    assert (row["players_a"], row["players_b"]) == (len(a), len(b)), row
    assert abs(row["low"] - (mean(b) - mean(a) - margin)) < 1e-9, row
    assert abs(row["high"] - (mean(b) - mean(a) + margin)) < 1e-9, row


def experiment(help_for_b: Row) -> Row:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        players = play_and_export(help_for_b)
        quitting, tries, [test] = run_queries()
    check_quitting(quitting, players)
    check_tries(tries, players)
    check_interval(test, players)
    return test


planted = experiment(help_for_b={"moves": 1})
assert planted["low"] > 0, planted
even = experiment(help_for_b={})
assert even["low"] < 0 < even["high"], even
print("the queries found the hard level and B's help, and no difference without it")
