// What goes wrong between a device and a server, told once and run through both JavaScript and C#.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { Game, init } from "match3-engine";
import { API_KEY, startServer } from "../../web/server.js";
import { fileOf, inCSharp, inJavaScript } from "./devices.js";
import { once, startLink } from "./link.js";

const LEVEL = { rows: 6, cols: 6, move_limit: 20, continues: 2, goals: [{ kind: "score", count: 1e9 }] };
const HAMMER = { kind: "boost", booster: "hammer", at: { row: 2, col: 2 } };
const FIVE_MOVES = { kind: "grant", moves: 5 };
const COLORS = { R: "red", G: "green", B: "blue", Y: "yellow", P: "purple" };
const JOURNAL = "saga/games/";
const server = await startServer("--api-keys", API_KEY);
after(server.stop);
await init();
const push = (name, level) => server.call(`/levels/${name}`, level, "PUT");
await push("long", LEVEL);
await push("short", { ...LEVEL, move_limit: 1 });
await push("easy", { ...LEVEL, goals: [{ kind: "score", count: 1 }] });

/** A device whose every timeline is applied as a renderer would, and must give its game's board. */
async function newDevice(test, language, opening = {}) {
  const [folder, link] = [mkdtempSync(join(tmpdir(), "match3-device-")), await startLink(test, server)];
  test.after(() => rmSync(folder, { recursive: true }));
  const call = (verb, json) => language.call(folder, verb, json);
  let things;
  const show = (scene) => (things = new Map(scene?.things.map((thing) => [thing.id, thing])));
  const draw = (outcome) => {
    for (const { type, id, thing, to } of [...(outcome.now?.events ?? []), ...outcome.later.events]) {
      if (type === "move") things.set(id, { ...things.get(id), at: to });
      else if (type === "burst" || type === "collect") assert.ok(things.delete(id));
      else if (thing) things.set(id, thing);
    }
    const tiles = outcome.state.board.tiles.flatMap((line, row) => [...line].map((letter, col) => [row, col, COLORS[letter]].join()));
    assert.deepEqual([...things.values()].map(({ at, color }) => [at.row, at.col, color].join()).sort(), tiles.sort());
    return outcome;
  };
  const device = {
    link,
    call,
    file: (key) => fileOf(folder, key),
    /** As after a kill: all that is left is the folder. */
    open: async () => show(await call("open", { server: link.url, ...opening })),
    start: async (name) => show(await call("start", { name })),
    move: async (move) => draw(await call("play", move)),
    refresh: async () => draw(await call("refresh")),
    async play(count, choice = -1) {
      for (let played = 0; played < count; played++) assert.equal((await device.move((await call("hints")).swaps.at(choice))).refusal, undefined);
    },
    async playLevels(...names) {
      for (const name of names) await device.start(name).then(() => device.play(1));
    },
    /** Syncs, and checks what the app is told: each report's code and count of moves. */
    async syncs(dropped = []) {
      await call("sync");
      await device.open();
      const view = await call("view");
      assert.deepEqual([view.synced, view.dropped.map(({ code, moves }) => [code, moves.length])], [true, dropped]);
      await call("acknowledge");
      return view;
    },
  };
  await device.open();
  return device;
}

const newPass = (fields) => server.call("/passes", { reference: "ann", games: 100, allowance: { moves: 10, boosters: { hammer: 2 } }, ...fields });

async function onPass(test, language, pass) {
  const device = await newDevice(test, language);
  device.pass = pass ?? await newPass();
  await device.call("pass", device.pass);
  return device;
}

async function onGame(test, language, fields, opening) {
  const { id, token } = await server.call("/games", { ...LEVEL, offline: true, ...fields });
  return Object.assign(await newDevice(test, language, { id, token, ...opening }), { id, token, path: `/games/${id}` });
}

/** The server has each of the device's games, with the same result. Gives their turns. */
function landed({ games }, truth = server) {
  return Promise.all(games.map(async (game) => {
    const { level_name, status, score, end_reason, turn } = await truth.call(`/games/${game.id}`);
    assert.deepEqual([game.level, game.status, game.score, game.end_reason], [level_name, status, score, end_reason]);
    return turn;
  }));
}

async function assertSameGame(device, turn, truth = server) {
  const [{ state }, served] = [await device.refresh(), await truth.call(device.path)];
  assert.deepEqual([state.turn, state.digest, state.end_reason], [turn, served.digest, served.end_reason]);
}

const STORIES = {
  async "a flight's games and purchases land once, through a kill and the loss of every first answer"(test, language) {
    const device = await onPass(test, language);
    device.link.down = true;
    await device.playLevels("easy", "short");
    for (const purchase of [FIVE_MOVES, FIVE_MOVES]) await device.move(purchase);
    assert.equal((await device.refresh()).state.moves_left, 10);
    assert.equal((await device.move(FIVE_MOVES)).refusal, "over_allowance");
    await device.start("long");
    const refusals = [];
    for (let blow = 0; blow < 3; blow++) refusals.push((await device.move(HAMMER)).refusal);
    assert.deepEqual(refusals, [undefined, undefined, "no_booster"]);
    await device.open();
    await device.play(2);
    await assert.rejects(device.call("sync"), { code: "no_answer" });

    device.link.down = false;
    device.link.onAnswer = () => "lose";
    for (let game = 0; game < 3; game++) await assert.rejects(device.call("sync"), { code: "no_answer" });
    await device.call("finish");
    device.link.onAnswer = undefined;
    const view = await device.syncs();
    assert.deepEqual(await landed(view), [1, 3, 6]);
    assert.deepEqual([view.gamesLeft, view.allowance, view.best.score], [97, {}, view.games[0].score]);
    assert.deepEqual((await server.call(`/passes/${device.pass.id}`)).spent, { moves: 10, boosters: { hammer: 2 } });
  },

  async "a restored server is sent the games, moves and purchases that it lost"(test, language) {
    const device = await onPass(test, language);
    await device.playLevels("long");
    await device.syncs();
    const restored = await server.restoredCopy(test);
    await device.move(HAMMER);
    await device.playLevels("easy", "long");
    await device.call("finish");
    await device.syncs();
    device.link.target = restored.url;
    const view = await device.syncs();
    assert.deepEqual(await landed(view, restored), [3, 1, 1]);
    assert.deepEqual(view.allowance, { moves: 10, boosters: { hammer: 1 } });
  },

  async "games that a restore lost and the device no longer has are told of, and so is a pass that it lost"(test, language) {
    const earliest = await server.restoredCopy(test);
    const device = await onPass(test, language);
    const restored = await server.restoredCopy(test);
    await device.playLevels("easy");
    for (let game = 0; game < 51; game++) await device.start("long");
    assert.equal((await device.syncs()).games.length, 50);
    device.link.target = restored.url;
    const view = await device.syncs([["games_lost", 0]]);
    assert.deepEqual([view.dropped[0].games, view.best.score > 0, (await restored.call(`/passes/${device.pass.id}`)).next], [2, true, 53]);
    device.link.target = earliest.url;
    assert.equal((await device.syncs(Array(50).fill(["pass_not_found", 0]))).gamesLeft, 0);
  },

  async "a push voids nothing, and a deleted level costs only its own game"(test, language) {
    await Promise.all([push("pushed", LEVEL), push("deleted", LEVEL)]);
    const device = await onPass(test, language);
    await device.playLevels("pushed", "deleted", "long");
    await push("pushed", { ...LEVEL, move_limit: 7 });
    await fetch(`${server.url}/levels/deleted`, { method: "DELETE", headers: { Authorization: `Bearer ${API_KEY}` } });
    assert.deepEqual(await landed(await device.syncs([["level_not_found", 1]])), [1, 1]);
    await device.call("levels");
    await assert.rejects(device.start("deleted"), { code: "level_not_found" });
    await device.start("pushed");
    assert.equal((await device.refresh()).state.moves_left, 7);
  },

  async "of two devices on one pass the first to land wins, and the other is told"(test, language) {
    const first = await onPass(test, language);
    const second = await onPass(test, language, first.pass);
    await first.start("long");
    await first.play(2, 0);
    await first.playLevels("short");
    for (const purchase of [FIVE_MOVES, FIVE_MOVES]) await first.move(purchase);
    await second.playLevels("long", "easy", "long");
    await second.move(FIVE_MOVES);
    await second.play(1);
    await first.syncs();
    const view = await second.syncs([["stale_turn", 1], ["wrong_number", 1], ["over_allowance", 2]]);
    assert.deepEqual(await landed(view), [2, 1]);
    assert.equal((await first.syncs()).gamesLeft, 97);
  },

  async "a pass that has ended takes no more, and the next one plays on"(test, language) {
    const device = await onPass(test, language);
    await device.playLevels("long");
    await device.syncs();
    await device.playLevels("easy");
    await server.call(`/passes/${device.pass.id}/close`, {});
    await device.syncs([["pass_closed", 1]]);
    await assert.rejects(device.start("long"), { code: "no_pass" });
    await device.call("pass", await newPass());
    await device.playLevels("easy");
    assert.deepEqual(await landed(await device.syncs()), [1, 1]);
  },

  async "a kill while saving loses nothing, a damaged game only itself, and a torn save only what is past the tear"(test, language) {
    const device = await onPass(test, language);
    await device.playLevels("long", "easy", "short");
    const damage = (change) => writeFileSync(device.file(JOURNAL), change(readFileSync(device.file(JOURNAL), "utf8")));
    writeFileSync(`${device.file(JOURNAL)}.new`, '{"format":1,"pas');
    writeFileSync(device.file("saga/levels/"), "{");
    damage((save) => save.replace(/("level":"easy".*"score":)\d+/, "$11"));
    await device.open();
    assert.deepEqual(await landed(await device.syncs([["game_damaged", 1]])), [1, 1]);

    await device.playLevels("easy", "long", "short");
    damage((save) => save.slice(0, save.lastIndexOf('"level":"long"') + 20));
    await device.open();
    const view = await device.syncs([["game_damaged", 0], ["game_damaged", 0]]);
    assert.deepEqual([await landed(view), view.dropped.map(({ games }) => games)], [[1, 1, 1], [1, 1]]);
    assert.match(view.dropped[0].text, /"level":"long"/);

    await device.playLevels("long");
    damage((save) => save.slice(1));
    await device.open();
    assert.equal((await device.syncs([["game_damaged", 0], ["pass_not_found", 1]])).best.score, view.best.score);
  },

  async "a purchase that a backend grants lands once, under moves that are unsent"(test, language) {
    const device = await onPass(test, language);
    await device.playLevels("long");
    const path = `/games/${(await device.syncs()).games[0].id}`;
    await device.play(2);
    for (const order of [1, 2, 2]) await server.call(`${path}/grants`, { order_id: `${path}/${order}`, moves: 5 });
    await assert.rejects(server.call(`${path}/grants`, { order_id: path, specials: ["bomb"] }), /would change the board/);
    const view = await device.syncs();
    assert.deepEqual([await landed(view), (await device.refresh()).state.moves_left, view.allowance.moves], [[5], 27, 10]);
  },

  async "one game: a restore to an earlier turn loses no move, and tells of the grant that it lost"(test, language) {
    const device = await onGame(test, language);
    await device.play(2);
    await device.syncs();
    const restored = await server.restoredCopy(test);
    await device.play(3);
    await server.call(`${device.path}/grants`, { order_id: device.id, moves: 5 });
    device.link.onAnswer = once(() => "lose");
    await assert.rejects(device.call("sync"), { code: "no_answer" });
    await device.syncs();
    await assertSameGame(device, 6);
    await device.play(12);
    device.link.target = restored.url;
    await device.syncs([["grant_lost", 1]]);
    await assertSameGame(device, 17, restored);
  },

  async "one game: a server that lacks it is not taken to have it"(test, language) {
    const restored = await server.restoredCopy(test);
    const device = await onGame(test, language);
    await device.play(1);
    await device.syncs();
    device.link.target = restored.url;
    await assert.rejects(device.call("sync"), { code: "game_not_found" });
    await device.open();
    assert.equal((await device.call("view")).synced, false);
    device.link.target = server.url;
    await device.syncs();
  },

  async "one game: another device's moves are drawn, and the moves that they displace are told of"(test, language) {
    const device = await onGame(test, language);
    await device.play(2);
    await server.play(device.id);
    await device.call("sync");
    assert.equal((await device.move((await device.call("hints")).swaps[0])).refusal, "stale_turn");
    await device.syncs([["stale_turn", 2]]);
    await assertSameGame(device, 1);
  },

  async "one game: it expires, which is no defeat"(test, language) {
    const device = await onGame(test, language, { expires_at: new Date(Date.now() + 4000).toISOString() });
    await device.play(2);
    while (!(await server.call(device.path)).end_reason) await pause(200);
    await device.syncs([["game_over", 2]]);
    assert.equal((await device.refresh()).state.end_reason, "expired");
  },

  async "one game: the saves of both earlier packages open whole, under their own rules"(test, language) {
    const device = await onGame(test, language, { rules: 1 });
    const game = Game.resume(await server.call(`${device.path}/record`));
    for (let move = 0; move < 3; move++) game.play(game.hints()[0]);
    const { level, seed, moves } = game.record();
    const saves = [
      { format: 1, token: device.token, level, seed, confirmed: [], unsent: moves.slice(0, 2), givenUp: false, dropped: [], id: device.id },
      { id: device.id, synced_turn: 2, record: (game.finish(), game.record()) },
    ];
    for (const [index, save] of saves.entries()) {
      writeFileSync(device.file(device.id), JSON.stringify(save));
      await device.open();
      await device.syncs();
      await assertSameGame(device, 2 + index);
    }
    assert.deepEqual([level.rules, (await server.call(device.path)).end_reason], [undefined, "player"]);
    writeFileSync(device.file(device.id), JSON.stringify(saves[1]).slice(0, 99));
    await assert.rejects(device.open(), { code: "game_damaged" });
  },

  async "one game: the saves that the first release wrote open whole, and send what is unsent"(test, language) {
    const saves = JSON.parse(readFileSync(new URL("../../data/device-saves/first-release.json", import.meta.url), "utf8"))[language.name];
    assert.ok(saves.length >= 2);
    for (const { id, save, unsent, dropped, game } of saves) {
      const opening = {};
      const device = await newDevice(test, language, opening);
      writeFileSync(device.file((opening.id = id)), save);
      await device.open();
      const [{ state }, view] = [await device.refresh(), await device.call("view")];
      assert.deepEqual([{ ...state, ...game }, view.dropped, view.synced], [state, dropped, unsent === 0]);
      if (unsent === 0) continue;
      // This server never had the game.
      await assert.rejects(device.call("sync"));
      const [{ expected_turn, moves, finish = false }] = device.link.batches;
      assert.deepEqual([expected_turn, moves.length, moves.at(-1).digest, finish], [game.turn - unsent, unsent, game.digest, game.end_reason === "player"]);
    }
  },

  async "online: a timed game starts, a move shows at once, and a refused one is taken back"(test, language) {
    const kinds = (timeline) => [...new Set(timeline.events.map(({ type }) => type))];
    const device = await onGame(test, language, { offline: false, time_limit: 600 }, { online: true });
    const best = async () => (await device.call("hints")).swaps.at(-1);
    const played = await device.move(await best());
    assert.deepEqual([kinds(played.now), played.refusal, played.later.events[0].type], [["move", "burst"], undefined, "score"]);
    device.link.down = true;
    assert.equal((await device.move(await best())).refusal, "no_answer");
    assert.equal((await device.move({ from: { row: 0, col: 0 }, to: { row: 3, col: 3 } })).refusal, "not_adjacent");
    device.link.down = false;
    await server.play(device.id);
    assert.equal((await device.move(await best())).refusal, "stale_turn");
    await assertSameGame(device, 2);

    const plain = await onGame(test, language, { offline: false }, { online: true, predict: false });
    assert.deepEqual(kinds((await plain.move((await plain.call("hints")).swaps[0])).now), ["move"]);
    assert.equal((await plain.call("finish")).state.end_reason, "player");
  },
};

const { CSHARP_DEVICE } = process.env;
for (const [name, start] of [["JavaScript", inJavaScript], ["C#", CSHARP_DEVICE && (() => inCSharp(CSHARP_DEVICE))]]) {
  describe(name, { skip: !start && "tests/bindings.sh builds the device" }, () => {
    const language = start();
    after(language.stop);
    for (const [story, tell] of Object.entries(STORIES)) test(story, (test) => tell(test, language));
  });
}
