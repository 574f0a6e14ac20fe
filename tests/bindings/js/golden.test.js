import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { Game, Snapshot, init, verify } from "match3-engine";
import { startServer } from "../../web/server.js";

const GOLDEN = new URL("../../data/golden/", import.meta.url);
const files = readdirSync(GOLDEN).filter((name) => name.endsWith(".jsonl"));
const linesOf = (name) => readFileSync(new URL(name, GOLDEN), "utf8").trim().split("\n");
const server = await startServer();
after(server.stop);
await init();

test("there are golden records of the earlier rules", () => {
  const rules = new Set(files.flatMap(linesOf).map((line) => JSON.parse(line).rules));
  assert.ok(rules.has(1) && rules.has(2));
});

for (const name of files) {
  test(`${name} replays to its digests, with the server's turns and verdicts`, async () => {
    for (const line of linesOf(name)) await replay(line);
  });
}

async function replay(line) {
  const record = JSON.parse(line);
  const { turns, first_board, ...verdict } = await server.call("/replays?steps=true", record);
  assert.equal(verdict.result, "valid", record.id);
  assert.deepEqual(verify(line), verdict);

  const level = { ...record.level, rules: record.rules };
  const game = new Game(level, record.seed, record.deal);
  assert.deepEqual(game.state.board, first_board, record.id);
  for (const [index, { score, digest, ...move }] of record.moves.entries()) {
    const where = `${record.id}, move ${index}`;
    const snapshot = new Snapshot(level, game.state);
    assert.deepEqual(snapshot.legalMoves(), game.legalMoves(), where);
    const preview = snapshot.preview(move);

    const { game: state, ...turn } = game.play(move);
    assert.deepEqual([state.score, state.digest], [score, digest], where);
    assert.deepEqual({ ...turn, score: state.score, board: state.board }, turns[index], where);
    if (move.kind !== "grant" && move.booster !== "shuffle") assertBegins(turn.steps[0], preview, where);
  }
  if (game.state.status !== record.status) game.finish();
  const { score, status, digest } = game.state;
  assert.deepEqual([score, status, digest], [record.score, record.status, record.digest], record.id);
  assert.deepEqual(Game.resume(line).state, game.state, record.id);
  assert.deepEqual(Game.resume(game.record()).state, game.state, record.id);
}

/** A free swap that matches nothing may have no step. */
function assertBegins(step, preview, where) {
  for (const field of ["matches", "blasts", "cleared", "created"]) assert.deepEqual(preview[field] ?? [], step?.[field] ?? [], `${where}, ${field}`);
}

test("a served game with a secret seed has the same hints, turns and states", async () => {
  const level = { rows: 7, cols: 7, colors: 4, power_ups: true, allow_specials: ["line", "bomb"], move_limit: 12, stars: [500] };
  let served = await server.call("/games", { ...level, seed: "served beside the package" });
  const game = new Game(level, "served beside the package");
  let taps = 0;
  for (let turn = 0; turn < level.move_limit; turn++) {
    const legal = new Snapshot(level, served).legalMoves();
    assert.deepEqual(legal, { taps: [], ...(await server.call(`/games/${served.id}/hints`)) });
    const [kind, move] = legal.taps.length ? ["tap", legal.taps[0]] : ["swap", legal.swaps[0]];
    taps += kind === "tap";
    const [ours, theirs] = [game.play({ kind, ...move }), await server.call(`/games/${served.id}/${kind}`, move)];
    served = theirs.game;
    assert.deepEqual({ ...ours, game: { ...served, ...ours.game } }, theirs);
  }
  assert.ok(taps > 0);
});
