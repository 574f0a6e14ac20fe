// Plays and verifies a game through the generated TypeScript types.
// usage: node play.js URL API_KEY

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";

import level from "./level.json" with { type: "json" };
import type { components, paths } from "./match3.js";

type Schemas = components["schemas"];

const [baseUrl, key] = process.argv.slice(2);
assert(baseUrl && key);

const using = (credential: string) =>
  createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${credential}` } });

async function ok<T>(request: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await request;
  assert(data, error?.detail);
  return data;
}

const backend = using(key);
const header = { "Idempotency-Key": randomUUID() };
let game = await ok(backend.POST("/games", { body: level, params: { header } }));
assert(game.token);
const player = using(game.token);
const params = { path: { id: game.id } };

const turns: Schemas["Turn"][] = [];
function take(turn: Schemas["Turn"]) {
  turns.push(turn);
  game = turn.game;
}

async function swapWhilePlaying() {
  while (game.status === "playing") {
    const [hint] = (await ok(player.GET("/games/{id}/hints", { params }))).swaps;
    assert(hint);
    const body = { ...hint, expected_turn: game.turn };
    take(await ok(player.POST("/games/{id}/swap", { params, body })));
  }
}

const hammer = { booster: "hammer", at: { row: 6, col: 3 }, expected_turn: 0 };
take(await ok(player.POST("/games/{id}/boost", { params, body: hammer })));
const stale = { booster: "shuffle", expected_turn: 0 };
const { error } = await player.POST("/games/{id}/boost", { params, body: stale });
assert.deepEqual([error?.code, error?.turn], ["stale_turn", 1]);

await swapWhilePlaying();
assert.equal(game.status, "out_of_moves");
const grant = { grant_id: "order-17", moves: 3 };
take(await ok(backend.POST("/games/{id}/grants", { params, body: grant })));
await swapWhilePlaying();
assert.deepEqual([game.status, game.turn], ["lost", 17]);

const steps = turns.flatMap((turn) => turn.steps);
for (const mechanic of ["blasts", "hits", "created", "collected"] as const) {
  assert(steps.some((step) => step[mechanic]), mechanic);
}
assert.deepEqual((await ok(player.GET("/games/{id}/turns", { params }))).turns, turns);

const record = await ok(backend.GET("/games/{id}/record", { params }));
const verdict = await ok(backend.POST("/replays", { body: record }));
assert.deepEqual(
  [verdict.result, verdict.digest, verdict.board, verdict.granted?.moves],
  ["valid", game.digest, game.board, 3],
);
const records = [{ ...record, score: game.score + 1 }];
const { verdicts } = await ok(backend.POST("/replays/batch", { body: { records } }));
assert.equal(verdicts[0]?.divergence?.reason, "score_mismatch");
console.log(`TypeScript played and verified ${game.turn} turns`);
