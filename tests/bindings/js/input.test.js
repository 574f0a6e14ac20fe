import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { EngineError, Game, OfflineGame, Saga, Snapshot, init, memoryStore, timeline, verify } from "match3-engine";

const LEVEL = { rows: 6, cols: 6, move_limit: 20 };
const SWAP = { from: { row: 0, col: 0 }, to: { row: 0, col: 1 } };
const hasCode = (error) => error instanceof EngineError && /^[a-z_]+$/.test(error.code) && error.code !== "internal";

/** The module's exports, seen through a layer that can make one of them trap. */
const watched = { memory: undefined, trapIn: undefined };
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (module, imports) => {
  // Node's own HTTP parser is WebAssembly too.
  if (imports) return instantiate(module, imports);
  const { exports } = await instantiate(module);
  watched.memory = exports.memory;
  const wrap = (name) => (...values) => {
    const result = exports[name](...values);
    // Reading past the end of memory is a real trap, and comes after the call has changed the game.
    return name === watched.trapIn ? exports.match3_text_length(-16) : result;
  };
  return { exports: { ...Object.fromEntries(Object.keys(exports).map((name) => [name, wrap(name)])), memory: exports.memory } };
};

test("nothing runs before init, which can fail and be tried again", async () => {
  assert.throws(() => new Game(LEVEL, "seed"), { code: "not_initialized" });
  const empty = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
  for (const source of [new URL("missing.wasm", import.meta.url), new Uint8Array(8), empty, new Response("", { status: 404 }), 7, null]) {
    await assert.rejects(init(source), { code: "load_failed" });
  }
  await init(readFileSync(new URL(import.meta.resolve("match3-engine/match3.wasm"))));
  assert.equal(new Game(LEVEL, "seed").state.turn, 0);
});

test("a refusal has the server's code and field, and changes nothing", () => {
  const game = new Game(LEVEL, "seed");
  const before = game.record();
  assert.throws(() => new Game({ colors: 99 }, "seed"), { code: "invalid_request", field: "colors" });
  assert.throws(() => new Game("{", "seed"), { code: "malformed_json" });
  assert.throws(() => new Game(" ".repeat(16 * 2 ** 20 + 1), "seed"), { code: "too_large" });
  assert.throws(() => new Game(LEVEL, "\ud800"), { field: "seed" });
  assert.throws(() => game.play({ ...SWAP, to: { row: 2, col: 2 } }), { code: "not_adjacent" });
  assert.throws(() => game.preview({ ...SWAP, to: { row: -1, col: 0 } }), { code: "off_board" });
  assert.throws(() => new Snapshot({ rows: 5 }, game.state), { field: "level_hash" });
  assert.throws(() => Game.resume({ ...before, score: 1 }), { code: "score_mismatch" });
  assert.equal(verify({ ...before, score: 1 }).result, "invalid");
  assert.deepEqual(game.record(), before);
});

test("any value in any argument is an error with a code", async () => {
  const circle = {};
  circle.level = circle;
  const hostile = { toJSON: () => assert.fail("a caller's own error") };
  const game = new Game(LEVEL, "seed");
  const options = { server: "http://127.0.0.1:1", store: memoryStore(), autoSync: false };
  for (const value of [undefined, null, NaN, 1n, true, Symbol(), () => {}, [[1]], "", "\0".repeat(129), "[".repeat(1e5), "é".repeat(5000), circle, hostile, new Uint8Array(3)]) {
    const calls = [() => new Game(value, "seed"), () => new Game(LEVEL, value), () => Game.resume(value), () => game.play(value), () => game.preview(value),
      () => new Snapshot(value, game.state), () => new Snapshot(LEVEL, value), () => OfflineGame.start(value, options), () => OfflineGame.open(value, options),
      () => OfflineGame.open("id", value), () => OfflineGame.open("id", { ...options, store: value }), () => OfflineGame.ids(value),
      () => OfflineGame.start({ id: "id", seed: "seed", level: value }, options)];
    for (const call of calls) await assert.rejects(async () => call(), hasCode, String(call));
    const verdict = await Promise.resolve().then(() => verify(value).result).catch(hasCode);
    assert.ok(verdict === "unverifiable" || verdict === true);
  }
  assert.equal(game.play(game.hints()[0]).game.turn, 1);
});

const numbers = ["0", "-1", "33", "255", "65536", "2147483648", "4294967296", "9223372036854775807", "1e400", "null"];
let dice = 1;
const roll = (sides) => (dice = (dice * 48271) % 2147483647) % sides;
const damage = (value) => {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  const spots = [...text.matchAll(roll(2) ? /(?<=:)\d+/g : /./g)];
  const { index, 0: old } = spots[roll(spots.length)];
  return text.slice(0, index) + (roll(2) ? numbers[roll(numbers.length)] : "R#.@*_&!=9"[roll(10)]) + text.slice(index + old.length);
};

test("damaged levels, states and records never trap", () => {
  const records = readFileSync(new URL("../../data/golden/mechanics.jsonl", import.meta.url), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const outcomes = { accepted: 0, refused: 0 };
  for (let round = 0; round < 1000; round++) {
    const record = records[roll(records.length)];
    const level = { ...record.level, rules: record.rules };
    const { state } = new Game(level, record.seed);
    for (const make of [() => new Game(damage(level), "seed"), () => new Snapshot(level, damage(state)), () => Game.resume(damage(record))]) {
      try {
        const position = make();
        position.preview(position.hints()[0] ?? SWAP);
        outcomes.accepted++;
      } catch (error) {
        assert.ok(hasCode(error), error);
        outcomes.refused++;
      }
    }
  }
  assert.ok(outcomes.accepted > 100 && outcomes.refused > 100, JSON.stringify(outcomes));
});

test("a damaged scene or turn never traps", () => {
  const game = new Game(readFileSync(new URL("../../../examples/levels/17-bakery.json", import.meta.url), "utf8"), "seed");
  const request = [game.scene(), game.play(game.hints()[0])];
  const outcomes = { accepted: 0, refused: 0 };
  for (let round = 0; round < 300; round++) {
    try {
      timeline(...JSON.parse(damage(request)));
      outcomes.accepted++;
    } catch (error) {
      assert.ok(error instanceof SyntaxError || hasCode(error), error);
      outcomes.refused += Number(hasCode(error));
    }
  }
  assert.ok(outcomes.accepted > 20 && outcomes.refused > 20, JSON.stringify(outcomes));
});

test("a saga opens after any damage, and tells of each game that it cost", async () => {
  const pass = { id: "0".repeat(36), token: "t", secret: "s", games: 9, next: 1, left: {}, closed: false, expires_at: "9999" };
  const levels = [{ name: "only", level: LEVEL, level_hash: new Game(LEVEL, "seed").state.level_hash }];
  const fetch = async (url) => Response.json(url.includes("passes") ? pass : { levels, next_cursor: "only", has_more: false });
  const options = { server: "http://127.0.0.1", store: memoryStore(), autoSync: false, fetch };
  const saga = await Saga.open(options);
  await saga.addPass(pass);
  for (let game = 0; game < 3; game++) await saga.start("only").then((session) => session.play(session.hints()[0]).later);
  let [whole, costly] = ["", 0];
  await options.store.update("saga/games/", (text) => (whole = text));
  for (let round = 0; round < 300; round++) {
    const damaged = round % 3 ? damage(whole) : whole.slice(0, roll(whole.length));
    await options.store.update("saga/games/", () => damaged);
    // A save of a later format is left alone.
    if (/^\{"format":([2-9]|[1-9]\d)/.test(damaged)) continue;
    const { games, dropped } = await Saga.open(options);
    const isHeadLost = dropped.some((report) => !report.games);
    assert.ok(isHeadLost || dropped.reduce((sum, report) => sum + report.games, games.length) >= 3, damaged);
    costly += Number(games.length < 3);
  }
  assert.ok(costly > 100, String(costly));
});

test("memory stays bounded with no freeing, and an old game plays on", () => {
  const [old, ended] = [new Game(LEVEL, "old"), new Game(LEVEL, "ended")];
  const snapshot = new Snapshot(LEVEL, old.play(old.hints()[0]).game);
  const [state, hints, end] = [old.state, snapshot.hints(), ended.finish()];
  const churn = (count) => {
    for (let made = 0; made < count; made++) {
      const game = new Game(LEVEL, `seed ${made}`);
      game.play(game.hints()[0]);
      assert.throws(() => new Game(LEVEL, ""));
    }
    return watched.memory.buffer.byteLength;
  };
  assert.equal(churn(3000), churn(12_000));
  assert.deepEqual([old.state, snapshot.hints(), ended.state], [state, hints, end]);
  assert.equal(old.play(hints[0]).game.turn, 2);
});

test("after a trap every game is as it was", () => {
  const [game, bystander] = [new Game(LEVEL, "seed"), new Game(LEVEL, "bystander")];
  const states = [game, bystander].map((each) => each.play(each.hints()[0]).game);
  watched.trapIn = "match3_game_play";
  assert.throws(() => game.play(game.hints()[0]), (error) => error.code === "internal" && error.cause instanceof WebAssembly.RuntimeError);
  assert.deepEqual([game.state, bystander.state], states);
  game.play(game.hints()[0]);
  assert.deepEqual([verify(game.record()).result, game.state.turn], ["valid", 2]);
});
