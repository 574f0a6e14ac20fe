// The page keeps up with a game that changes without it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertInStep, atRest, centerOf, drag, holdRequest, launch, openGame, openPage } from "./browser.js";
import { BUSY_LEVEL, ONE_MOVE_LEVEL, bestSwap, startServer } from "./server.js";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

const wake = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));

/** Sends the page's calls to another server. */
function redirect(page, other) {
  return page.route(/\/games/, async (route) => {
    await route.fulfill({ response: await route.fetch({ url: route.request().url().replace(server.url, other.url) }) });
  });
}

test("a hint is for the board that is shown, and shows an ended game as ended", async (t) => {
  const { page, id } = await openGame(t, browser, server, BUSY_LEVEL);
  await server.play(id);
  await page.click("#hint");
  await page.locator(".hinted").first().waitFor();
  assert.equal(await page.getAttribute("#board", "data-turn"), "1");
  await assertInStep(page, server, 1);
  const { from, to } = await bestSwap(server, id);
  assert.match(await page.textContent("#announcer"), new RegExp(`Row ${from.row}, column ${from.col}.*Row ${to.row}, column ${to.col}`));
  await server.call(`/games/${id}/finish`, {});
  await page.click("#hint");
  await page.getByText("You ended the game.").waitFor();
});

test("the page catches up on focus, on becoming visible and on reconnection", async (t) => {
  const { page, id } = await openGame(t, browser, server, BUSY_LEVEL);
  await server.play(id);
  await wake(page);
  await assertInStep(page, server, 1);
  await server.play(id);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await assertInStep(page, server, 2);
  await page.context().setOffline(true);
  await server.play(id);
  await page.context().setOffline(false);
  await assertInStep(page, server, 3);
});

test("a move made while the page checks for news counts, and the late news does not undo it", async (t) => {
  const { page, id } = await openGame(t, browser, server, BUSY_LEVEL);
  const old = await server.call(`/games/${id}`);
  const asked = new Promise((resolve) => page.route(`**/games/${id}`, resolve, { times: 1 }));
  await Promise.all([page.waitForRequest(`**/games/${id}`), wake(page)]);
  await drag(page, await bestSwap(server, id));
  await atRest(page, 1);
  await (await asked).fulfill({ json: old });
  await page.locator("summary").first().filter({ hasText: "GET" }).waitFor();
  await assertInStep(page, server, 1);
});

test("Continue grants nothing to a game that was continued elsewhere", async (t) => {
  const { page, id } = await openGame(t, browser, server, ONE_MOVE_LEVEL);
  await drag(page, await bestSwap(server, id));
  await atRest(page, 1);
  await server.call(`/games/${id}/grants`, { grant_id: "order", moves: 3 });
  await page.click("#continue");
  assert.equal((await assertInStep(page, server, 2)).moves_left, 3);
});

test("after a restore, the page shows the game as the server has it", async (t) => {
  const { page, id } = await openGame(t, browser, server, BUSY_LEVEL);
  const restored = await server.restoredCopy(t);
  await drag(page, await bestSwap(server, id));
  await atRest(page, 1);
  await redirect(page, restored);
  await drag(page, await bestSwap(server, id));
  await assertInStep(page, restored, 0);
  await drag(page, await bestSwap(restored, id));
  await assertInStep(page, restored, 1);
});

test("a move on a restored game that has gone another way ends on the server's board", async (t) => {
  const { page, id } = await openGame(t, browser, server, BUSY_LEVEL);
  const restored = await server.restoredCopy(t);
  await restored.call(`/games/${id}/boost`, { booster: "shuffle" });
  await drag(page, await bestSwap(server, id));
  await atRest(page, 1);
  await redirect(page, restored);
  await page.click("#hammer");
  const { x, y } = await centerOf(page, { row: 6, col: 0 });
  await page.mouse.click(x, y);
  await assertInStep(page, restored, 2);
});

test("a game that vanishes under the page offers a new one", async (t) => {
  const { page, id } = await openGame(t, browser, server, {});
  await fetch(`${server.url}/games/${id}`, { method: "DELETE" });
  await page.click("#hint");
  await page.getByRole("button", { name: "Start a new game" }).click();
  await page.locator(`#board:not([data-game="${id}"])`).waitFor();
  await assertInStep(page, server, 0);
});

test("a failed load says so in words, and can be tried again", async (t) => {
  const { id } = await server.call("/games", BUSY_LEVEL);
  const fail = (route) => route.fulfill({ status: 500, json: { code: "internal", detail: "a bug" } });
  const prepare = (page) => Promise.all(["**/levels.json", `**/games/${id}`].map((path) => page.route(path, fail, { times: 1 })));
  const page = await openPage(t, browser, `${server.url}/?game=${id}`, { prepare });
  await page.getByRole("button", { name: "Try again" }).click();
  await page.locator("summary", { hasText: "500" }).waitFor();
  assert.equal(await page.textContent("#vacancy-reason"), "The game did not load. Something went wrong. Try again.");
  await page.getByRole("button", { name: "Try again" }).click();
  assert.equal((await assertInStep(page, server, 0)).id, id);
});

test("a hint that is asked for during a move comes after it", async (t) => {
  const { page, id } = await openGame(t, browser, server, BUSY_LEVEL);
  const { sent, release } = await holdRequest(page, "**/swap");
  await drag(page, await bestSwap(server, id));
  await sent;
  await page.click("#hint");
  release();
  await page.locator(".hinted").first().waitFor();
  await assertInStep(page, server, 1);
});
