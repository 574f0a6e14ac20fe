import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { CAVERN, FACTORY, MENAGERIE } from "./levels.js";
import { BUSY_LEVEL, bestSwap, serve, startServer } from "./server.js";

// Loaded away from its folder, as a copy would be, so any import in it fails.
const source = readFileSync(new URL("../../web/client.js", import.meta.url), "base64");
const { Client, applyMove, applyStep } = await import(`data:text/javascript;base64,${source}`);

let server;
before(async () => (server = await startServer()));
after(() => server?.stop());

const refuse = (status, code, headers) => (response) => response.writeHead(status, headers).end(JSON.stringify({ code, detail: code }));
const loseAnswer = async (response, forward) => forward().then(() => response.destroy());
const cutAnswer = async (response, forward) => response.end((await forward()).body.slice(0, 20));
const hang = () => {};

/** A client whose first requests meet `faults`, one each. Later ones reach the server. */
async function flakyClient(t, faults, options) {
  const seen = [];
  const url = await serve(t, async (request, response) => {
    const body = (await text(request)) || undefined;
    const key = request.headers["idempotency-key"];
    const entry = { body, key, at: performance.now() };
    const fault = faults[seen.push(entry) - 1];
    const forward = async () => {
      const answer = await fetch(server.url + request.url, { method: request.method, body, headers: key ? { "Idempotency-Key": key } : {} });
      return (entry.answer = { status: answer.status, body: await answer.text() });
    };
    if (fault) return fault(response, forward);
    const answer = await forward();
    response.writeHead(answer.status).end(answer.body);
  });
  return { client: new Client(url, { backoffMs: 1, ...options }), seen };
}

test("a create whose answer is lost makes one game", async (t) => {
  const { client, seen } = await flakyClient(t, [loseAnswer]);
  const game = await client.create({});
  assert.equal(game.id, JSON.parse(seen[0].answer.body).id);
  assert.notEqual((await client.create({})).id, game.id);
});

test("a swap is played once, however its answers are lost", async (t) => {
  const game = await server.call("/games", {});
  const { from, to } = await bestSwap(server, game.id);
  const badGateway = (response) => response.writeHead(502).end("<h1>Bad Gateway</h1>");
  const faults = [loseAnswer, cutAnswer, hang, badGateway, refuse(503, "outcome_unknown")];
  const { client, seen } = await flakyClient(t, faults, { timeoutMs: 1000, attempts: 8 });
  const { played, turns } = await client.swap(game, from, to);
  assert.ok(played && seen.length > faults.length);
  for (const { body } of seen) assert.deepEqual(JSON.parse(body), { from, to, expected_turn: 0 });
  assert.deepEqual(turns, (await server.call(`/games/${game.id}/turns`)).turns);
});

test("Retry-After is waited for on 429 and 503", async (t) => {
  const wait = { "Retry-After": "1" };
  const { client, seen } = await flakyClient(t, [refuse(429, "rate_limited", wait), refuse(503, "overloaded", wait)]);
  await client.create({});
  for (const index of [1, 2]) assert.ok(seen[index].at - seen[index - 1].at >= 990);
});

test("a Retry-After that is too long is left to the caller", async (t) => {
  const { client, seen } = await flakyClient(t, [refuse(429, "rate_limited", { "Retry-After": "3600" })]);
  await assert.rejects(client.create({}), { code: "rate_limited" });
  assert.equal(seen.length, 1);
});

test("waits double, and attempts run out", async (t) => {
  const { client, seen } = await flakyClient(t, Array(9).fill((response) => response.destroy()), { attempts: 4, backoffMs: 100 });
  await assert.rejects(client.create({}), { code: "no_answer", status: 0 });
  assert.equal(seen.length, 4);
  for (const [index, least] of [45, 95, 195].entries()) assert.ok(seen[index + 1].at - seen[index].at >= least);
});

test("a refusal is thrown at once, with its code and field", async (t) => {
  const { client, seen } = await flakyClient(t, []);
  await assert.rejects(client.create({ colors: 99 }), { status: 422, code: "invalid_request", field: "colors" });
  assert.equal(seen.length, 1);
});

test("a stale move is dropped, and every page of missed turns is fetched", async () => {
  const game = await server.call("/games", {});
  const { from, to } = await bestSwap(server, game.id);
  const missed = Array.from({ length: 103 }, (_, index) => index + 1);
  await Promise.all(missed.map((turn) => server.call(`/games/${game.id}/grants`, { grant_id: `g${turn}`, boosters: { hammer: 1 } })));
  const { played, turns } = await new Client(server.url).swap(game, from, to);
  assert.equal(played, false);
  assert.deepEqual(turns.map((turn) => turn.game.turn), missed);
});

test("after a restore, the game is loaded afresh, whether it is behind or has gone another way", async (t) => {
  const { id } = await server.call("/games", {});
  const restored = await server.restoredCopy(t);
  const { game } = await server.play(id);
  const { from, to } = await bestSwap(server, id);
  const client = new Client(restored.url);
  assert.deepEqual(await client.swap(game, from, to), { played: false, turns: [], game: await restored.call(`/games/${id}`) });
  for (const grant_id of ["first", "second"]) {
    const latest = (await restored.call(`/games/${id}/grants`, { grant_id, boosters: { hammer: 1 } })).game;
    assert.deepEqual(await client.sync(game), { turns: [], game: latest });
  }
});

test("a sync brings the missed turns, and an end that was no turn", async () => {
  const { id } = await server.call("/games", {});
  const { game } = await server.play(id);
  const missed = await server.play(id);
  const ended = await server.call(`/games/${id}/finish`, {});
  assert.deepEqual(await new Client(server.url).sync(game), { turns: [missed], game: ended });
});

test("applying each step gives the server's board, in every layer", async () => {
  const client = new Client(server.url);
  const { levels } = await server.call("/page/levels.json");
  const fields = new Set();
  for (const level of [BUSY_LEVEL, CAVERN, FACTORY, MENAGERIE, { ...FACTORY, gravity: "through" }, ...levels.map((example) => example.level)]) {
    let game = await client.create({ ...level, seed: "steps" });
    for (let moves = 0; moves < 12 && game.status === "playing"; moves++) {
      const { swaps: [swap], taps: [tap] } = await client.legalMoves(game);
      const [turn] = (await (tap && (moves % 2 || !swap) ? client.tap(game, tap.at) : client.swap(game, swap.from, swap.to))).turns;
      let board = applyMove(game.board, turn.move);
      for (const step of turn.steps) {
        board = applyStep(board, step);
        assert.deepEqual(board, step.board);
        for (const field of [turn.move.kind, ...Object.keys(step), ...(step.hits ?? []).map((hit) => hit.kind)]) fields.add(field);
      }
      game = turn.game;
    }
  }
  for (const field of ["tap", "created", "collected", "placed", "countdowns", "revealed", "walks", "grown", "jelly", "lock", "crate", "ice", "cake"]) {
    assert.ok(fields.has(field), `no step had ${field}`);
  }
});

test("every booster and a grant of specials is played, and its steps give the server's board", async () => {
  const client = new Client(server.url);
  let game = await client.create({ shape: ["RGBY", "BYRG", "RRGR", "GBYB"], boosters: { row: 1, column: 1, free_swap: 1 }, seed: "boosters" });
  const [first, second] = [{ row: 0, col: 0 }, { row: 0, col: 1 }];
  assert.deepEqual(await client.hints(game), (await server.call(`/games/${game.id}/hints`)).swaps);
  for (const play of [
    () => client.boost(game, "free_swap", first, second),
    () => client.boost(game, "row", first),
    () => client.boost(game, "column", second),
    () => client.grant(game, { grant_id: "head-start", specials: ["bomb"] }),
  ]) {
    const answer = await play();
    const [{ move, steps }] = answer.turns ?? [answer];
    assert.deepEqual(steps.reduce(applyStep, applyMove(game.board, move)), steps.at(-1).board);
    game = answer.game;
  }
  assert.deepEqual(Object.values(game.boosters), [0, 0, 0, 0, 0]);
  assert.deepEqual(game.board.specials.map(({ kind }) => kind), ["bomb"]);
});

test("the catalogue's names are read past their first page", async (t) => {
  const shorten = async (response, forward) => response.end(JSON.stringify({ levels: JSON.parse((await forward()).body).levels.slice(0, 2), has_more: true }));
  const { client } = await flakyClient(t, [shorten]);
  for (const name of ["a", "b", "c"]) await server.call(`/levels/${name}`, {}, "PUT");
  assert.deepEqual(await client.levelNames(), ["a", "b", "c"]);
});
