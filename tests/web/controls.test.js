// Presses do what was meant, the focus stays somewhere useful, and everything is within reach.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PHONE, atRest, centerOf, drag, holdRequest, launch, openGame, openPage, verify } from "./browser.js";
import { FACTORY } from "./levels.js";
import { BUSY_LEVEL, ONE_MOVE_LEVEL, bestSwap, startServer } from "./server.js";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

const focused = (page) => page.evaluate(() => document.activeElement.id);

/** The page's calls to a route from now on. */
function callsTo(page, route) {
  const calls = [];
  page.on("request", (request) => request.url().endsWith(route) && calls.push(request));
  return calls;
}

async function middleOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("the tap that makes the last move does not press the card that appears under it", async (t) => {
  const { page, id } = await openGame(t, browser, server, ONE_MOVE_LEVEL, PHONE);
  const finishes = callsTo(page, "/finish");
  const { from, to } = await bestSwap(server, id);
  const [first, second] = [await centerOf(page, from), await centerOf(page, to)];
  const touch = await page.context().newCDPSession(page);
  // Wherever the layout puts it, the button is to come up under the finger.
  await page.locator("#give-up").evaluate(({ style }, { x, y }) => {
    Object.assign(style, { position: "fixed", left: "0", top: "0", width: `${2 * x}px`, height: `${2 * y}px` });
  }, second);
  await page.touchscreen.tap(first.x, first.y);
  // A tap's click goes to what is there when the finger lifts.
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [second] });
  await atRest(page, 1);
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.locator("#give-up").evaluate(({ style }) => (style.cssText = ""));
  await page.tap("#continue");
  await atRest(page, 2);
  assert.equal(finishes.length, 0);
});

test("the second half of a double click does not press what has appeared since the first", async (t) => {
  const { page, id } = await openGame(t, browser, server, ONE_MOVE_LEVEL);
  await drag(page, await bestSwap(server, id));
  await page.click("#give-up");
  await page.getByText("Level failed").waitFor();
  const creates = callsTo(page, "/games");
  const { x, y } = await middleOf(page, "#play-again");
  await page.mouse.move(x, y);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.click("#watch-replay");
  await page.getByText("This record is valid").waitFor();
  assert.equal(creates.length, 0);
});

test("a double click makes one game", async (t) => {
  const { id } = await server.call("/games", {});
  await server.call(`/games/${id}/finish`, {});
  for (const [screen, control] of [["play", "#next-level"], ["play", "#play-again"], ["editor", "#play-level"]]) {
    const page = await openPage(t, browser, `${server.url}/?game=${id}`);
    await atRest(page, 0);
    await page.click(`#${screen}-tab`);
    const creates = callsTo(page, "/games");
    const { sent, release } = await holdRequest(page, "**/games");
    await page.dblclick(control);
    await sent;
    release();
    await page.locator(`#board[aria-busy="false"]:not([data-game="${id}"])`).waitFor();
    assert.equal(creates.length, 1, control);
  }
});

test("End asks first", async (t) => {
  const { page, id } = await openGame(t, browser, server, {});
  await page.click("#end-game");
  await page.getByRole("button", { name: "Keep playing" }).click();
  await drag(page, await bestSwap(server, id));
  await atRest(page, 1);
  await page.click("#end-game");
  await page.getByRole("button", { name: "End the game" }).click();
  await page.getByText("You ended the game.").waitFor();
});

test("the focus moves on from a control that goes away", async (t) => {
  const { page, id } = await openGame(t, browser, server, { ...ONE_MOVE_LEVEL, boosters: { shuffle: 1 } });
  await drag(page, await bestSwap(server, id));
  await atRest(page, 1);
  for (const [control, turn] of [["#continue", 2], ["#shuffle", 3]]) {
    await page.press(control, "Enter");
    await atRest(page, turn);
    assert.equal(await focused(page), "board", control);
  }
  const ended = await server.call(`/games/${(await server.call("/games", {})).id}/finish`, {});
  await page.goto(`${server.url}/?game=${ended.id}`);
  await atRest(page, 0);
  await page.press("#next-level", "Enter");
  await page.locator(`#board[aria-busy="false"]:not([data-game="${ended.id}"])`).waitFor();
  assert.equal(await focused(page), "board");
});

/** Names each of `parts` that is past an edge of the window, or whose own contents overflow. */
function misfits(page, parts, { mayScrollDown = false } = {}) {
  return page.locator(parts).filter({ visible: true }).evaluateAll((elements, { width, height }) => elements.filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const clipped = element.matches(".card, .hud") && (element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight);
    return clipped || left < 0 || right > width || (height && (top < 0 || bottom > height));
  }).map((element) => element.id || element.className || element.textContent), { ...page.viewportSize(), ...(mayScrollDown && { height: 0 }) });
}

for (const [width, height] of [[844, 390], [667, 375], [320, 568]]) {
  test(`every screen fits ${width} x ${height}`, async (t) => {
    const { level } = (await server.call("/page/levels.json")).levels.find(({ name }) => name.endsWith("castle"));
    const { page, id } = await openGame(t, browser, server, { ...level, move_limit: 1, seed: BUSY_LEVEL.seed }, { ...PHONE, viewport: { width, height } });
    assert.deepEqual(await misfits(page, "h1, nav a, #board, .hud, .hud .card, .booster"), []);
    assert.ok((await page.locator("#board").boundingBox()).height >= 280, "a cell is too small for a finger");
    await drag(page, await bestSwap(server, id));
    await atRest(page, 1);
    assert.deepEqual(await misfits(page, "#ending-card, #ending button"), []);
    await page.click("#give-up");
    await page.locator("#watch-replay").waitFor();
    assert.deepEqual(await misfits(page, "#ending-card, #ending button"), []);
    await page.click("#editor-tab");
    await page.locator("#canvas").waitFor();
    assert.deepEqual(await misfits(page, "#canvas, #editor-bar button, #editor-tabs button"), []);
    assert.deepEqual(await misfits(page, ".brush", { mayScrollDown: true }), []);
    await page.click("#replay-tab");
    await verify(page, await server.call(`/games/${id}/record`));
    assert.deepEqual(await misfits(page, "#replay-board, #replay-controls button, #record, #verify, #verdict"), []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth) <= width);
  });

  test(`all five boosters fit ${width} x ${height}`, async (t) => {
    const { page } = await openGame(t, browser, server, FACTORY, { ...PHONE, viewport: { width, height } });
    assert.deepEqual(await misfits(page, "#board, .hud, .hud .card, .booster"), []);
    for (const name of ["Hammer", "Row", "Column", "Swap", "Shuffle"]) {
      assert.ok((await page.getByRole("button", { name }).boundingBox()).width >= 36, `${name} is too small for a finger`);
    }
  });
}
