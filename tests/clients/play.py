"""Play and verify a game through the generated Python client.

usage: play.py URL API_KEY
"""

import json
import sys
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from match3_client import AuthenticatedClient, models
from match3_client.api.games import boost, create_game, get_hints, grant, swap
from match3_client.api.verify import get_record, replay, replay_batch

T = TypeVar("T")


def assert_typed(value: object) -> None:
    """A model keeps the fields that the document did not declare to one side."""
    if isinstance(value, list):
        for item in value:
            assert_typed(item)
    elif hasattr(value, "additional_properties"):
        assert not value.additional_properties, value
        for field in getattr(value, "__attrs_attrs__", ()):
            assert_typed(getattr(value, field.name))


def ok(answer: T | models.Problem | None) -> T:
    assert answer is not None and not isinstance(answer, models.Problem), answer
    assert_typed(answer)
    return answer


def swap_while_playing(player: AuthenticatedClient, turns: list[models.Turn]) -> None:
    while (game := turns[-1].game).status == "playing":
        hint = ok(get_hints.sync(game.id, client=player)).swaps[0]
        body = models.SwapRequest(from_=hint.from_, to=hint.to, expected_turn=game.turn)
        turns.append(ok(swap.sync(game.id, client=player, body=body)))


def play(url: str, backend: AuthenticatedClient) -> models.Game:
    text = Path(__file__).with_name("level.json").read_text()
    level = ok(models.NewGame.from_dict(json.loads(text)))
    key = str(uuid4())
    game = ok(create_game.sync(client=backend, body=level, idempotency_key=key))
    assert isinstance(game.token, str)
    player = AuthenticatedClient(url, token=game.token)

    at = models.Position(row=6, col=3)
    hammer = models.BoostRequest(booster="hammer", at=at, expected_turn=0)
    turns = [ok(boost.sync(game.id, client=player, body=hammer))]
    stale = models.BoostRequest(booster="shuffle", expected_turn=0)
    problem = boost.sync(game.id, client=player, body=stale)
    assert isinstance(problem, models.Problem)
    assert (problem.code, problem.turn) == ("stale_turn", 1)

    swap_while_playing(player, turns)
    assert turns[-1].game.status == "out_of_moves"
    paid = models.GrantRequest(grant_id="order-17", moves=3)
    turns.append(ok(grant.sync(game.id, client=backend, body=paid)))
    swap_while_playing(player, turns)

    steps = [step for turn in turns for step in turn.steps]
    for mechanic in ("blasts", "hits", "created", "collected"):
        assert any(getattr(step, mechanic) for step in steps), mechanic
    return turns[-1].game


def main(url: str, key: str) -> None:
    backend = AuthenticatedClient(url, token=key)
    game = play(url, backend)
    assert (game.status, game.turn) == ("lost", 17)

    record = ok(get_record.sync(game.id, client=backend))
    verdict = ok(replay.sync(client=backend, body=record, steps=True))
    assert verdict.result == "valid"
    assert (verdict.digest, verdict.board) == (game.digest, game.board)

    record.score = game.score + 1
    batch = ok(replay_batch.sync(client=backend, body=models.Batch(records=[record])))
    divergence = batch.verdicts[0].divergence
    assert divergence and divergence.reason == "score_mismatch"
    print(f"Python played and verified {game.turn} turns")


if __name__ == "__main__":
    main(*sys.argv[1:])
