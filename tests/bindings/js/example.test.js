import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once as nextEvent } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { Game, init, verify } from "match3-engine";
import { PHONE, atRest, launch } from "../../web/browser.js";
import { API_KEY, startServer } from "../../web/server.js";
import { once, startLink } from "./link.js";

const BACKEND = fileURLToPath(new URL("../../../examples/offline/backend.js", import.meta.url));
const SYMBOLS = { R: "#tile-R", G: "#tile-G", B: "#tile-B", Y: "#tile-Y", P: "#tile-P" };
const server = await startServer("--api-keys", API_KEY, "--cors-origins", "*");
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));
await init();

/** Opens the app, and waits until it has its files and its games. `twin` is the same game, for choosing moves. */
async function openApp(test) {
  const link = await startLink(test, server);
  const backend = spawn(process.execPath, [BACKEND], { env: { MATCH3_URL: link.url, MATCH3_KEY: API_KEY, PORT: "0" }, stdio: ["ignore", "pipe", "inherit"] });
  test.after(() => backend.kill());
  const [line] = await nextEvent(createInterface(backend.stdout), "line", { signal: AbortSignal.timeout(30_000) });
  const context = await browser.newContext({ ...PHONE, reducedMotion: "reduce", baseURL: line.match(/http:\S+/)[0] });
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto("/");
  const id = await atRest(page, 0);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const setOffline = (offline) => context.setOffline((link.down = offline));
  return { link, backend, context, page, id, setOffline, twin: await twinOf(id) };
}

const twinOf = async (id) => Game.resume(await server.call(`/games/${id}/record`));
const syncSays = (page, text) => page.locator("#sync", { hasText: text }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function play(page, twin, count) {
  for (let played = 0; played < count; played++) {
    const swap = twin.hints()[0];
    for (const { row, col } of [swap.from, swap.to]) await page.locator(".cell").nth(row * twin.state.cols + col).tap();
    await atRest(page, twin.play(swap).game.turn);
  }
}

async function assertShows(page, { turn, score, moves_left, board }) {
  await atRest(page, turn);
  const drawn = await page.locator(".cell").evaluateAll((cells) => cells.map((cell) => [...cell.querySelectorAll("use")].map((use) => use.getAttribute("href"))));
  const expected = board.tiles.flatMap((line, row) => [...line].map((tile, col) => {
    const special = board.specials?.find((found) => found.row === row && found.col === col);
    return [SYMBOLS[tile], special && `#special-${special.kind}`].filter(Boolean);
  }));
  assert.deepEqual(drawn, expected);
  assert.deepEqual([await page.textContent("#score"), await page.textContent("#moves")], [score.toLocaleString("en"), String(moves_left)]);
}

/** The server's game is what the page shows and what the device keeps, and it verifies. */
async function assertInStep(page, id, turn) {
  await atRest(page, turn);
  await syncSays(page, "All saved");
  const [served, record] = [await server.call(`/games/${id}`), await server.call(`/games/${id}/record`)];
  await assertShows(page, served);
  const kept = await page.evaluate(async (id) => {
    const { OfflineGame } = await import("match3-engine");
    const game = await OfflineGame.open(id, { server: location.origin, autoSync: false });
    game.close();
    return game.state;
  }, id);
  assert.deepEqual({ ...served, ...kept }, served);
  assert.equal(kept.digest, record.digest);
  assert.deepEqual([verify(record).result, (await server.call("/replays", record)).result], ["valid", "valid"]);
}

test("it plays offline, is reloaded, plays on, and reconnects after a grant and through a lost answer", async (test) => {
  const { link, backend, page, id, twin, setOffline } = await openApp(test);
  await setOffline(true);
  // Only the service worker can serve the reload now.
  backend.kill();
  await play(page, twin, 10);
  await page.reload();
  await assertShows(page, twin.state);
  await play(page, twin, 3);
  await syncSays(page, "No signal: 13 moves to send");

  assert.equal((await server.call(`/games/${id}/grants`, { grant_id: "gift", moves: 5 })).game.turn, 1);
  link.onAnswer = once(() => "lose");
  await setOffline(false);
  await assertInStep(page, id, 14);
  assert.deepEqual(link.batches.map(({ expected_turn, moves }) => [expected_turn, moves.length]), [[0, 13], [0, 13]]);
  await assertShows(page, { ...twin.state, turn: 14, moves_left: 20 + 5 - 13 });

  await play(page, await twinOf(id), 1);
  await assertInStep(page, id, 15);
});

test("two tabs take turns offline, and both tell of moves that did not count", async (test) => {
  const { context, page, id, twin, setOffline } = await openApp(test);
  await play(page, twin, 1);
  await assertInStep(page, id, 1);
  await setOffline(true);
  const other = await context.newPage();
  await other.goto("/");
  for (const tab of [other, page, other]) {
    await assertShows(tab, twin.state);
    await play(tab, twin, 1);
  }
  await server.call(`/games/${id}/finish`, {});
  await setOffline(false);
  for (const tab of [page, other]) await tab.getByText("3 moves of yours did not count").waitFor();
  await press(other, "OK");
  await page.getByRole("button", { name: "Next game" }).waitFor();
  await assertInStep(page, id, 1);
});

test("it can be installed, and starts its next game with no signal", async (test) => {
  const { context, page, id, setOffline } = await openApp(test);
  const session = await context.newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual([errors, installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")], [[], []]);
  await setOffline(true);
  await page.reload();
  for (const { src, sizes } of JSON.parse(data).icons.filter(({ type }) => type === "image/png")) {
    const { width, height } = await page.evaluate(async (src) => {
      const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
      return { width, height };
    }, src);
    assert.equal(`${width}x${height}`, sizes);
  }

  const first = await atRest(page, 0);
  assert.equal(first, id);
  await press(page, "Give up");
  await press(page, "Next game");
  await page.locator(`#board:not([data-game="${first}"])`).waitFor();
  const second = await atRest(page, 0);
  await play(page, await twinOf(second), 1);
  await setOffline(false);
  await assertInStep(page, second, 1);
  assert.equal((await server.call(`/games/${first}`)).end_reason, "player");
});
