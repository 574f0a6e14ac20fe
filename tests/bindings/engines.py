"""Holds a binding to the golden records and the server: engines.py STRIDE COMMAND...

The command is drive.c or Drive.cs. It is given every STRIDE-th record, level and damaged input.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

from server import ask

ROOT = Path(__file__).resolve().parents[2]
STRIDE = int(sys.argv[1])
GOLDEN = [
    line
    for path in sorted(ROOT.glob("tests/data/golden/*.jsonl"))
    for line in path.read_bytes().splitlines()
]
LEVELS = sorted(ROOT.glob("examples/levels/*.json"))
driver = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def send(verb, given):
    if not isinstance(given, bytes):
        given = (given if isinstance(given, str) else json.dumps(given)).encode()
    driver.stdin.write(f"{verb} {given.hex()}\n".encode())
    driver.stdin.flush()
    outcome, _, text = driver.stdout.readline().decode().rstrip("\n").partition(" ")
    assert outcome in ("ok", "error"), f"the driver died on {verb} {given[:2000]}"
    return outcome, text


def call(verb, given=""):
    outcome, text = send(verb, given)
    assert outcome == "ok", (verb, given, text)
    return json.loads(text) if text.startswith("{") else text


def refused(verb, given, code, field=""):
    same(send(verb, given), ("error", f"{code} {field}"))


def same(actual, expected):
    assert actual == expected, f"\n got {actual}\nwant {expected}"


def without(document, *names):
    return {name: value for name, value in document.items() if name not in names}


def level_of(record):
    return record["level"] | {"rules": record["rules"]}


def deal(game):
    if "deal" in game:
        call("with_deal", f"{game['seed']}\n{game['deal']}")
    else:
        call("deal", game["seed"])


def replay_golden(line):
    record, verdict = json.loads(line), ask("/replays?steps=true", line)
    same(call("verify", line), without(verdict, "turns", "first_board"))
    call("level", level_of(record))
    same(call("level_json"), level_of(record))
    same(call("level_hash"), verdict["level_hash"])
    deal(record)
    game = call("game")
    same(game["board"], verdict["first_board"])

    for move, served in zip(record["moves"], verdict["turns"], strict=True):
        call("snapshot", game)
        predicted = call("snapshot_preview", move)
        same(predicted, call("preview", move))
        turn = call("play", move)
        game = turn.pop("game")
        same(turn | {"score": game["score"], "board": game["board"]}, served)
        same((game["score"], game["digest"]), (move["score"], move["digest"]))
        if move["kind"] == "swap":
            same(predicted["cleared"], turn["steps"][0]["cleared"])
    if game["status"] != record["status"]:
        game = call("finish")

    save = call("record")
    same(save, without(record, "id", "meta"))
    # Under rules 1, records were also saved with no "rules".
    unnamed = [without(save, "rules")] if record["rules"] == 1 else []
    for resumed in (save, line, *unnamed):
        call("resume", resumed)
        same((call("game"), call("record")), (game, save))


def play_beside_server(level):
    served = ask("/games", level | {"offline": True})
    route = f"/games/{served['id']}"
    call("level", served["level"])
    deal(served)
    game = call("game")
    for _ in range(6):
        same(game, {name: served[name] for name in game})
        call("snapshot", served)
        hints = ask(f"{route}/hints")
        same((call("hints"), call("snapshot_hints")), (hints, hints))
        if game["status"] != "playing":
            break
        kind = "tap" if hints.get("taps") else "swap"
        move = hints[f"{kind}s"][0]
        answer = ask(f"{route}/{kind}", move | {"expected_turn": game["turn"]})
        turn = call("play", move | {"kind": kind})
        game, served = turn.pop("game"), answer.pop("game")
        same(turn, answer)

    call("level", {})
    call("resume", ask(f"{route}/record"))
    call("level_of")
    same((call("game"), call("level_hash")), (game, game["level_hash"]))
    ended = call("finish")
    served = ask(f"{route}/moves", call("batch", game["turn"]))["game"]
    same(ended, {name: served[name] for name in ended})


def give_up_with_goals_met():
    goals = [{"kind": "score", "count": 1}]
    level = {"move_limit": 9, "play_to_limit": True, "goals": goals, "offline": True}
    route = f"/games/{ask('/games', level)['id']}"
    call("resume", ask(f"{route}/record"))
    same(call("play", call("hints")["swaps"][0])["game"]["status"], "playing")
    assert "finish" not in call("batch", 0)
    call("finish")
    call("resume", call("record"))
    same(ask(f"{route}/moves", call("batch", 0))["game"]["status"], "won")


def refuse_bad_input():
    call("level", {"shape": ["BYB.", "RRGR"], "move_limit": 5})
    call("deal", "seed")
    call("snapshot", call("game"))
    grant = {"kind": "grant", "grant_id": "é", "moves": 1}
    game, save = call("play", grant)["game"], call("record")

    for verb in ("level", "resume", "play", "preview", "snapshot", "snapshot_preview"):
        for garbage in (b"{", b"\xff\xfe", b"{}\0", b"[" * 10_000):
            refused(verb, garbage, "malformed_json")
        refused(verb, "7", "invalid_request")
    refused("level", {"colors": 99}, "invalid_request", "colors")
    for seed in ("", "s" * 129):
        refused("deal", seed, "invalid_request", "seed")
    refused("batch", 2, "invalid_request", "expected_turn")
    refused(
        "snapshot", game | {"level_hash": "0" * 64}, "invalid_request", "level_hash"
    )
    same(call("verify", b"\xff")["result"], "unverifiable")

    for verb in ("play", "preview", "snapshot_preview"):
        refused(verb, "", "invalid_request", "from")
        for col, code in ((1, "no_match"), (2, "not_adjacent"), (-1, "off_board")):
            swap = {"from": {"row": 0, "col": 0}, "to": {"row": 0, "col": col}}
            refused(verb, swap, code)
    for verb in ("play", "preview"):
        refused(verb, grant, "duplicate_grant", "grant_id")

    for change, code, field in (
        ({"seed": None}, "invalid_request", "seed"),
        ({"seed": "another"}, "commitment_mismatch", ""),
        ({"rules": 99}, "unknown_rules", "rules"),
        ({"digest": "0" * 64}, "digest_mismatch", ""),
        ({"status": "won"}, "status_mismatch", ""),
        ({"moves": [grant | {"score": 1}]}, "score_mismatch", "moves[0]"),
        ({"moves": [grant, grant]}, "duplicate_grant", "moves[1]"),
    ):
        refused("resume", save | change, code, field)
    same((call("game"), call("record")), (game, save))

    call("resume", save)
    refused("play", grant, "duplicate_grant", "grant_id")
    call("finish")
    refused("play", grant | {"grant_id": "late"}, "game_over")


def survive_damage(line, chance):
    record = json.loads(line)
    call("level", level_of(record))
    deal(record)
    inputs = [("snapshot", call("game")), ("resume", record), ("verify", record)]
    inputs += [("play", move) for move in record["moves"][:2]]
    for verb, whole in [*inputs, ("level", record["level"])]:
        damaged = bytearray(json.dumps(whole, separators=(",", ":")).encode())
        damaged[chance.randrange(len(damaged))] = chance.choice(b'019-#._R"{\0\xff')
        outcome, text = send(verb, bytes(damaged))
        assert outcome == "ok" or not text.startswith("internal"), (verb, damaged)


assert GOLDEN and LEVELS
for line in GOLDEN[::STRIDE]:
    replay_golden(line)
levels = [json.loads(path.read_text()) for path in LEVELS]
for level in [{"power_ups": True, "allow_specials": ["line", "bomb"]}, *levels][
    ::STRIDE
]:
    play_beside_server(level)
play_beside_server({"deal": "monday"})
give_up_with_goals_met()
refuse_bad_input()
for number, line in enumerate(GOLDEN[::STRIDE]):
    survive_damage(line, random.Random(number))
driver.stdin.close()
same(driver.wait(timeout=60), 0)
print(f"{len(GOLDEN[::STRIDE])} golden records agree with the server")
