import assert from "node:assert/strict";
import { once as nextEvent } from "node:events";
import { after, test } from "node:test";
import { Game, OfflineGame, init, memoryStore, verify } from "match3-engine";
import { API_KEY, ONE_MOVE_LEVEL, startServer } from "../../web/server.js";
import { once, startLink } from "./link.js";

const LEVEL = { rows: 7, cols: 7, colors: 5, allow_specials: ["line", "bomb"], move_limit: 30, boosters: { hammer: 1 } };
const server = await startServer("--api-keys", API_KEY);
after(server.stop);
await init();

async function setUp(test, level = LEVEL, changes = {}) {
  const link = await startLink(test, server);
  const served = await server.call("/games", { ...level, offline: true });
  const options = { server: link.url, store: memoryStore(), autoSync: false, ...changes };
  const game = await OfflineGame.start(served, options);
  test.after(() => game.close());
  const grant = (grant_id, amounts = { moves: 5 }) => server.call(`/games/${game.id}/grants`, { grant_id, ...amounts });
  return { link, served, options, game, grant, reopen: (more) => OfflineGame.open(game.id, { ...options, ...more }) };
}

/** Plays the worst hints, which are not those that `server.play` picks. */
async function play(game, count) {
  for (let played = 0; played < count; played++) await game.play(game.hints().at(-1));
}

async function assertInStep(game, turn, dropped = [], truth = server) {
  const served = await truth.call(`/games/${game.id}`);
  assert.deepEqual({ ...served, ...game.state }, served);
  assert.deepEqual([served.turn, game.unsent, game.synced, game.syncError], [turn, 0, true, undefined]);
  assert.deepEqual(game.dropped.map(({ code, moves }) => [code, moves.length]), dropped);
  assert.equal(verify(await truth.call(`/games/${game.id}/record`)).result, "valid");
}

test("moves wait through a cut and a reload, and go in one request", async (test) => {
  const { link, game, reopen, options, served } = await setUp(test);
  link.down = true;
  await play(game, 20);
  await game.play({ kind: "boost", booster: "hammer", at: { row: 3, col: 3 } });
  await assert.rejects(game.sync(), { code: "no_answer" });
  assert.equal(game.syncError.code, "no_answer");
  await assert.rejects(OfflineGame.remove(game.id, options), { code: "unsent_moves" });
  assert.equal((await OfflineGame.start(served, options)).unsent, 21);
  const again = await reopen();
  assert.deepEqual([again.state, again.unsent], [game.state, 21]);
  await again.finish();
  link.down = false;
  await again.sync();
  await assertInStep(again, 21);
  assert.deepEqual([link.batches.length, again.state.end_reason], [1, "player"]);
  await OfflineGame.remove(game.id, options);
  assert.deepEqual(await OfflineGame.ids(options.store), []);
});

test("a long queue goes in batches that fit, and in smaller ones past a strict proxy", async (test) => {
  const { link, game } = await setUp(test, { rows: 7, cols: 7, colors: 5 });
  await play(game, 610);
  await game.sync();
  assert.deepEqual(link.batches.splice(0).map(({ moves }) => moves.length), [300, 300, 10]);
  await play(game, 40);
  await game.finish();
  link.onBatch = ({ moves }) => moves.length > 10 && { status: 413 };
  await game.sync();
  assert.deepEqual(link.batches.map(({ finish }) => finish), [undefined, undefined, undefined, true]);
  await assertInStep(game, 650);
});

test("lost answers and grants, in every order, cost no move", async (test) => {
  for (let order = 0; order < 3 ** 3; order++) {
    const { link, game, grant } = await setUp(test);
    let turns = 0;
    for (const [index, event] of [...order.toString(3).padStart(3, "0")].entries()) {
      await play(game, 2);
      turns += event === "0" ? 3 : 2;
      link.onAnswer = () => (event === "1" ? "lose" : undefined);
      if (event === "0") await grant(`order-${index}`, { moves: 2, boosters: { shuffle: 1 } });
      else if (event === "1") await assert.rejects(game.sync(), { code: "no_answer" });
      else await game.sync();
    }
    const { board } = game.state;
    link.onAnswer = undefined;
    await game.sync();
    await assertInStep(game, turns);
    assert.deepEqual(game.state.board, board);
  }
});

test("moves played while a batch is out follow it, after a grant too", async (test) => {
  const { link, game, grant } = await setUp(test);
  await play(game, 3);
  await grant("order");
  link.onAnswer = once(() => play(game, 4));
  await game.sync();
  await assertInStep(game, 8);
});

test("a grant revives a game that is out of moves, and a device cannot grant", async (test) => {
  const { game, grant } = await setUp(test, ONE_MOVE_LEVEL);
  await play(game, 1);
  await assert.rejects(game.play({ kind: "grant", grant_id: "free", moves: 9 }), { code: "forbidden" });
  assert.equal(game.state.status, "out_of_moves");
  await game.sync();
  await grant("order");
  await game.sync();
  await play(game, 2);
  await game.sync();
  await assertInStep(game, 4);
});

test("two tabs share one queue", async (test) => {
  const { game, grant, reopen } = await setUp(test);
  const other = await reopen();
  await play(game, 2);
  await assert.rejects(play(other, 1), { code: "stale_turn" });
  await play(other, 2);
  await grant("order");
  await Promise.all([game.sync(), other.sync(), other.sync()]);
  await assertInStep(game, 5);
  await assertInStep(other, 5);
});

test("a tab sends the move of another that was closed before it could", { timeout: 20_000 }, async (test) => {
  const [store, listeners] = [memoryStore(), []];
  store.watch = (_, listener) => void listeners.push(listener);
  const { game: staying, reopen } = await setUp(test, LEVEL, { store, autoSync: true });
  await nextEvent(staying, "change");
  await play(await reopen({ autoSync: false }), 1);
  await listeners[0]();
  while (!staying.synced) await nextEvent(staying, "change");
  assert.equal((await server.call(`/games/${staying.id}`)).turn, 1);
});

const CONFLICTS = {
  "another device's move": [({ game }) => server.call(`/games/${game.id}/boost`, { booster: "hammer", at: { row: 0, col: 0 }, expected_turn: 2 }), "stale_turn", 3],
  "a backend's batch with specials": [({ game }) => server.call(`/games/${game.id}/moves`, { expected_turn: 2, moves: [{ kind: "grant", grant_id: "order", specials: ["bomb"] }] }), "stale_turn", 3],
  "the end of the game": [({ game }) => server.call(`/games/${game.id}/finish`, {}), "game_over", 2],
};
for (const [name, [interfere, code, turn]] of Object.entries(CONFLICTS)) {
  test(`${name} drops only the moves that had not landed, and says so until acknowledged`, async (test) => {
    const scene = await setUp(test);
    const { link, game, reopen, options } = scene;
    await play(game, 2);
    link.onAnswer = once(() => "lose");
    await assert.rejects(game.sync(), { code: "no_answer" });
    await play(game, 3);
    const unsent = game.record().moves.slice(2);
    await interfere(scene);
    await game.sync();
    await assertInStep(game, turn, [[code, 3]]);
    await assert.rejects(OfflineGame.remove(game.id, options), { code: "unsent_moves" });
    const again = await reopen();
    assert.deepEqual(again.dropped[0].moves, unsent);
    await again.acknowledgeDropped();
    assert.deepEqual((await reopen()).dropped, []);
  });
}

test("the moves before one that is refused still land", async (test) => {
  const { link, game } = await setUp(test);
  await play(game, 5);
  link.onBatch = once(({ moves }) => void moves[3].score++);
  await game.sync();
  await assertInStep(game, 3, [["false_claim", 2]]);
});

test("a bad token, an overload and a captive portal keep the queue", async (test) => {
  const { link, game, served, reopen } = await setUp(test, LEVEL, { token: "not-its-token" });
  await play(game, 2);
  await assert.rejects(game.sync(), { code: "unauthorized" });
  const again = await reopen({ token: served.token });
  for (const [status, answer, code] of [[503, { code: "overloaded" }, "overloaded"], [200, { welcome: true }, "no_answer"], [422, { code: "invalid_request" }, "invalid_request"]]) {
    link.onBatch = once(() => ({ status, answer }));
    await assert.rejects(again.sync(), { code });
  }
  await again.sync();
  await assertInStep(again, 2);
});

test("a server restored from a backup gets the moves that it lost", async (test) => {
  const { link, game, grant } = await setUp(test);
  await play(game, 2);
  await game.sync();
  const restored = await server.restoredCopy(test);
  await grant("order");
  await play(game, 3);
  await game.sync();
  link.target = restored.url;
  await game.sync();
  await assertInStep(game, 5, [["grant_lost", 1]], restored);
});

test("a game that began elsewhere starts from its record, and one with a secret seed does not start", async (test) => {
  const { options, served } = await setUp(test);
  await server.play(served.id);
  const fresh = { ...options, store: memoryStore(), token: served.token };
  await assertInStep(await OfflineGame.start(await server.call(`/games/${served.id}`), fresh), 1);
  await assert.rejects(OfflineGame.start(await server.call("/games", LEVEL), fresh), { code: "not_offline" });
});

test("a game with a deal plays and syncs", async (test) => {
  const { game, reopen } = await setUp(test, { ...LEVEL, deal: "monday" });
  await play(game, 3);
  const again = await reopen();
  await again.sync();
  await assertInStep(again, 3);
  assert.deepEqual(new Game(LEVEL, "another seed", "monday").state.board, Game.resume({ ...game.record(), moves: [], score: undefined, digest: undefined }).state.board);
});

test("a save whose level names no rules plays by those that it was made with", async (test) => {
  const { game, options: { store }, reopen } = await setUp(test, { ...LEVEL, rules: 1 });
  await play(game, 3);
  await store.update(game.id, (text) => (assert.match(text, /,"rules":1/), text.replace(',"rules":1', "")));
  const again = await reopen();
  await again.sync();
  await assertInStep(again, 3);
});

test("a move that cannot be kept is not played, and a damaged save is left alone", async (test) => {
  const { game, options: { store }, reopen } = await setUp(test);
  const [before, update] = [game.state, store.update];
  store.update = (id, change) => update(id, (text) => assert.fail(`no room for ${change(text).length} bytes`));
  await assert.rejects(play(game, 1), { code: "storage_unavailable" });
  assert.deepEqual([game.state, game.unsent], [before, 0]);
  store.update = update;
  await play(game, 1);
  assert.deepEqual({ ...Game.resume(game.record()).state, id: game.id }, (await reopen()).state);

  for (const damage of [(text) => text.replace(/"score":\d+/, '"score":1'), (text) => text.slice(1), () => "null"]) {
    let damaged;
    await update(game.id, (text) => (damaged = damage(text)));
    await assert.rejects(reopen(), { code: "game_damaged" });
    await update(game.id, (text) => (assert.equal(text, damaged), text));
  }
  await OfflineGame.remove(game.id, { store, force: true });
  await assert.rejects(reopen(), { code: "game_not_found" });
});

test("left to itself it sends, and sends again after a lost answer", async (test) => {
  const { link, game } = await setUp(test, LEVEL, { autoSync: true });
  link.onAnswer = once(() => "lose");
  await play(game, 3);
  await new Promise((resolve) => game.addEventListener("change", () => game.synced && !game.syncError && resolve()));
  await assertInStep(game, 3);
  assert.equal(link.batches.length, 2);
});
