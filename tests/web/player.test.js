// Play keeps the player's game and boosters, and says what is going on.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PHONE, assertInStep, atRest, centerOf, drag, launch, openGame, openPage } from "./browser.js";
import { API_KEY, BUSY_LEVEL, bestSwap, startServer } from "./server.js";
import { openWithoutLab } from "./studio.js";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

const savedGame = (page) => page.evaluate(() => localStorage.getItem("match3.game"));
const enterKey = (page, key) => page.fill("#key", key).then(() => page.keyboard.press("Enter"));
const anotherGame = (page, id) => page.locator(`#board[aria-busy="false"]:not([data-game="${id}"])`).waitFor();

/** Opens the page, and plays one move of its first game. */
async function ownGame(t, host = server) {
  const page = await openPage(t, browser, host.url);
  if (host !== server) await enterKey(page, API_KEY);
  const id = await atRest(page, 0);
  await drag(page, await bestSwap(host, id));
  await atRest(page, 1);
  return { page, id };
}

async function chooseLevel(page, name) {
  await page.click("#choose-level");
  await page.locator("#level-dialog").getByRole("button", { name, exact: true }).click();
}

test("a link, right or mistyped, leaves the player's own game and token alone", async (t) => {
  const keyed = await startServer("--api-keys", API_KEY);
  t.after(keyed.stop);
  const { page, id } = await ownGame(t, keyed);
  const own = await savedGame(page);
  await page.goto(`${keyed.url}/?game=${id.slice(1)}`);
  await enterKey(page, API_KEY);
  await page.getByText("No game has the id in that link.").waitFor();
  assert.equal(await atRest(page, 1), id);

  const other = await keyed.call("/games", {});
  await page.goto(`${keyed.url}/?game=${other.id}`);
  await enterKey(page, API_KEY);
  await atRest(page, 0);
  await page.reload();
  assert.deepEqual([await atRest(page, 0), await savedGame(page)], [other.id, own]);
  await chooseLevel(page, /^Back to your game/);
  assert.equal(await atRest(page, 1), id);
  // A link to the player's own game needs no key.
  await page.goto(`${keyed.url}/?game=${id}`);
  assert.deepEqual([await atRest(page, 1), await savedGame(page)], [id, own]);
});

test("choosing a level asks before it drops a game that has begun, in any tab", async (t) => {
  const { page, id } = await ownGame(t);
  await chooseLevel(page, "Castle");
  await page.getByRole("button", { name: "Keep it" }).click();
  assert.equal(await atRest(page, 1), id);

  const linked = await openPage(t, browser, `${server.url}/?game=${(await server.call("/games", {})).id}`, { beside: page });
  const shown = await atRest(linked, 0);
  await chooseLevel(linked, "Castle");
  await linked.getByRole("button", { name: "Start the new one" }).click();
  await anotherGame(linked, shown);
  // A game with no move is no loss.
  const castle = await atRest(linked, 0);
  await chooseLevel(linked, "Heart");
  await anotherGame(linked, castle);
});

test("trying a level from the editor leaves the player's own game alone", async (t) => {
  const { page } = await ownGame(t);
  const own = await savedGame(page);
  const editor = await openWithoutLab(t, browser, server, { beside: page });
  await editor.click("#play-level");
  await atRest(editor, 0);
  assert.equal(await savedGame(editor), own);
});

/** Stops the page's clock, so that two presses are close in time however slow the machine is. */
const stopClock = (page) => page.evaluate(() => (performance.now = ((now) => () => now)(performance.now())));

test("with reduced motion, a double tap spends one shuffle, and so does a held key", async (t) => {
  const { page } = await openGame(t, browser, server, { boosters: { shuffle: 5 } }, PHONE);
  const afterHint = async () => {
    await page.tap("#hint");
    await page.locator('#board[aria-busy="false"] .hinted').first().waitFor();
    return page.textContent("#shuffle-count");
  };
  await stopClock(page);
  await page.tap("#shuffle");
  await atRest(page, 1);
  await page.tap("#shuffle");
  assert.equal(await afterHint(), "4");

  await page.evaluate(() => (performance.now = ((now) => () => (now += 1000))(performance.now())));
  await page.focus("#shuffle");
  await page.keyboard.down("Enter");
  await atRest(page, 2);
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.equal(await afterHint(), "3");
});

test("a double tap does not fire the power-up that falls under the finger", async (t) => {
  const specials = [{ row: 3, col: 3, kind: "row" }, { row: 2, col: 3, kind: "bomb" }];
  const { page, id } = await openGame(t, browser, server, { power_ups: true, specials, colors: 8, seed: "double" }, PHONE);
  const { x, y } = await centerOf(page, specials[0]);
  await stopClock(page);
  await page.touchscreen.tap(x, y);
  assert.deepEqual((await assertInStep(page, server, 1)).board.specials, [{ row: 3, col: 3, kind: "bomb" }]);
  await page.touchscreen.tap(x, y);
  await page.tap("#hint");
  await page.locator(".hinted").first().waitFor();
  assert.equal((await server.call(`/games/${id}`)).turn, 1);
});

test("a follower sees a timed game start, and is offered no Start with an audit key", async (t) => {
  const auditKey = "an-audit-key-for-the-page-tests";
  const keyed = await startServer("--api-keys", API_KEY, "--audit-keys", auditKey);
  t.after(keyed.stop);
  for (const [host, key, offers] of [[server, undefined, ["Start"]], [keyed, API_KEY, ["Start"]], [keyed, auditKey, []]]) {
    const { id } = await host.call("/games", { time_limit: 600 });
    const page = await openPage(t, browser, `${host.url}/?game=${id}`, { follows: true });
    if (key) await enterKey(page, key);
    await page.getByText("This level is timed.").waitFor();
    assert.deepEqual(await page.locator("#vacancy button:visible").allTextContents(), offers);
    await host.call(`/games/${id}/start`, {});
    await assertInStep(page, host, 0);
    await host.play(id);
    await assertInStep(page, host, 1);
  }
});

test("the Start card shows its own level's figures, and a game that is gone leaves none", async (t) => {
  await server.call("/levels/sprint", { time_limit: 60, move_limit: 3, goals: [{ kind: "score", count: 777 }] }, "PUT");
  const { page, id } = await openGame(t, browser, server, BUSY_LEVEL);
  await drag(page, await bestSwap(server, id));
  await atRest(page, 1);
  const figures = () => page.locator("#level-name, #moves, #score, #goals b, #stars .star").filter({ visible: true }).allTextContents();
  await chooseLevel(page, "sprint");
  await page.getByText("This level is timed.").waitFor();
  assert.deepEqual(await figures(), ["Sprint", "3", "0", "777"]);
  await fetch(`${server.url}/games/${JSON.parse(await savedGame(page)).id}`, { method: "DELETE" });
  await page.getByRole("button", { name: "Choose a level" }).waitFor();
  assert.deepEqual(await figures(), ["Choose", "–", "0"]);
});

test("a move that the level's pace holds says so, and is then played", async (t) => {
  const { page, id } = await openGame(t, browser, server, { pace_ms: 5000 });
  for (const turn of [1, 2]) {
    await drag(page, await bestSwap(server, id));
    if (turn === 2) await page.locator("#notice.shown", { hasText: /Yours will be played in [1-5] s/ }).waitFor();
    await assertInStep(page, server, turn);
  }
});

test("a level that has left the catalogue, and a refusal that is new to the page, have words", async (t) => {
  await server.call("/levels/gone", {}, "PUT");
  const { page } = await openGame(t, browser, server, {});
  await page.click("#choose-level");
  await page.getByRole("button", { name: "gone" }).waitFor();
  await fetch(`${server.url}/levels/gone`, { method: "DELETE" });
  await page.getByRole("button", { name: "gone" }).click();
  await page.getByText("That level is no longer in the catalogue.").waitFor();
  await page.route("**/hints", (route) => route.fulfill({ status: 422, json: { code: "newer", detail: "hints are off" } }));
  await page.click("#hint");
  await page.getByText("The server refused: hints are off.").waitFor();
});

test("a server with no keys that refuses the page's address is quoted, and asked for no key", async (t) => {
  const refuse = (route) => route.fulfill({ status: 403, json: { code: "forbidden", detail: "set MATCH3_OPEN=true" } });
  const page = await openPage(t, browser, server.url, { prepare: (blank) => blank.route("**/games", refuse) });
  await page.locator("#vacancy-reason", { hasText: "The server refused: set MATCH3_OPEN=true." }).waitFor();
});

test("a void game, and a timed one that expired unstarted, say so", async (t) => {
  const { page, id } = await openGame(t, browser, server, {}, { follows: true });
  await server.call(`/games/${id}/finish`, { void: true });
  await page.getByText("The game was cancelled, and does not count.").waitFor();
  const timed = await server.call("/games", { time_limit: 60, expires_at: new Date(Date.now() + 2000).toISOString() });
  await page.goto(`${server.url}/?game=${timed.id}`);
  await page.getByText("This game was never started. The game has expired.").waitFor();
});
