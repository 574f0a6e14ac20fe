import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PHONE, assertInStep, atRest, centerOf, drag, launch, openGame, openPage } from "./browser.js";
import { BUSY_LEVEL, ONE_MOVE_LEVEL, bestSwap, serve, startServer } from "./server.js";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

test("an animated game matches the server after every turn, through a reload and a dropped answer", async (t) => {
  const { page, id } = await openGame(t, browser, server, BUSY_LEVEL, { reducedMotion: "no-preference" });
  let game = await assertInStep(page, server, 0);
  for (let turn = 1; turn <= BUSY_LEVEL.move_limit; turn++) {
    if (turn === 3) {
      await page.route("**/swap", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    }
    if (turn === 5) {
      assert.equal(await page.locator("summary", { hasText: "lost" }).count(), 1);
      assert.equal(await page.locator("summary", { hasText: "replayed" }).count(), 1);
      await page.reload();
      assert.equal((await assertInStep(page, server, turn - 1)).id, id);
    }
    await drag(page, await bestSwap(server, id));
    game = await assertInStep(page, server, turn);
  }
  assert.equal(game.status, "won");
  assert.equal(await page.locator("#ending-title:visible").textContent(), "You won!");
  const steps = (await server.call(`/games/${id}/turns`)).turns.flatMap((turn) => turn.steps);
  for (const field of ["blasts", "hits", "created", "collected"]) {
    assert.ok(steps.some((step) => step[field]), `the game had no ${field}`);
  }
});

test("the page plays a game from another origin", async (t) => {
  const site = await serve(t, async (request, response) => {
    const isFile = /^\/($|page\/)/.test(request.url);
    if (!isFile) return response.writeHead(404).end();
    const file = await fetch(api.url + request.url);
    response.writeHead(file.status, { "Content-Type": file.headers.get("Content-Type") });
    response.end((await file.text()).replace('content="./"', `content="${api.url}"`));
  });
  const api = await startServer("--cors-origins", site);
  t.after(api.stop);
  const page = await openPage(t, browser, site, { api: api.url });
  await assertInStep(page, api, 0);
  const { id } = await api.call("/games", BUSY_LEVEL);
  await page.evaluate((saved) => localStorage.setItem("match3.game", saved), JSON.stringify({ id, name: "busy" }));
  await page.reload();
  await atRest(page, 0);
  await page.route("**/swap", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  for (let turn = 1; turn <= BUSY_LEVEL.move_limit; turn++) {
    await drag(page, await bestSwap(api, id));
    await assertInStep(page, api, turn);
  }
  assert.equal(await page.locator("summary", { hasText: "replayed" }).count(), 1);
  assert.ok(await page.isVisible("#ending"));
});

test("every example level opens from the menu, and fits a phone", async (t) => {
  const page = await openPage(t, browser, server.url, PHONE);
  const { levels } = await server.call("/page/levels.json");
  assert.ok(levels.length > 0);
  for (const index of levels.keys()) {
    const previous = await atRest(page, 0);
    await page.locator("#choose-level").dispatchEvent("click");
    await page.locator(".level").nth(index).dispatchEvent("click");
    await page.locator(`#board:not([data-game="${previous}"])`).waitFor();
    const game = await assertInStep(page, server, 0);
    assert.equal(game.moves_left, levels[index].level.move_limit);
    for (const part of ["#board", "#hint", "#end-game"]) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      assert.ok(x >= 0 && x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height, `${part} of ${levels[index].name}`);
    }
  }
});

test("taps and swipes swap tiles", async (t) => {
  const { page, id } = await openGame(t, browser, server, BUSY_LEVEL, PHONE);
  for (const cell of Object.values(await bestSwap(server, id))) {
    const { x, y } = await centerOf(page, cell);
    await page.touchscreen.tap(x, y);
  }
  await assertInStep(page, server, 1);
  const { from, to } = await bestSwap(server, id);
  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [await centerOf(page, from)] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [await centerOf(page, to)] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await assertInStep(page, server, 2);
});

test("the keyboard asks for a hint and plays it, with no animation under reduced motion", async (t) => {
  const { page, id } = await openGame(t, browser, server, BUSY_LEVEL);
  await page.evaluate(() => (Element.prototype.animate = () => console.error("something was animated")));
  const { from, to } = await bestSwap(server, id);
  await page.locator("#board").press("h");
  await page.locator(".hinted").first().waitFor();
  assert.match(await page.textContent("#announcer"), new RegExp(`^Swap Row ${from.row}, column ${from.col}`));
  const keys = [...Array(from.row).fill("ArrowDown"), ...Array(from.col).fill("ArrowRight"), "Space"];
  for (const key of [...keys, to.row > from.row ? "ArrowDown" : "ArrowRight"]) await page.keyboard.press(key);
  await assertInStep(page, server, 1);
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
});

test("a refused swap goes back, and says why in a player's words", async (t) => {
  const { page } = await openGame(t, browser, server, { shape: ["RGBY", "BYRG", "RRGR"] }, { reducedMotion: "no-preference" });
  await drag(page, { from: { row: 0, col: 0 }, to: { row: 0, col: 1 } });
  assert.equal(await page.locator("#notice:not(:empty)").textContent(), "That swap makes no match.");
  await assertInStep(page, server, 0);
});

test("the page catches up on turns that were played elsewhere", async (t) => {
  const { page, id } = await openGame(t, browser, server, BUSY_LEVEL);
  const first = await bestSwap(server, id);
  for (let turn = 0; turn < 7; turn++) await server.call(`/games/${id}/swap`, await bestSwap(server, id));
  await drag(page, { from: first.to, to: first.from });
  await assertInStep(page, server, 7);
});

test("boosters are played and used up", async (t) => {
  const { page } = await openGame(t, browser, server, BUSY_LEVEL, { reducedMotion: "no-preference" });
  await page.click("#hammer");
  const { x, y } = await centerOf(page, { row: 6, col: 0 });
  await page.mouse.click(x, y);
  assert.equal((await assertInStep(page, server, 1)).board.crates[6][0], "1");
  await page.click("#shuffle");
  await assertInStep(page, server, 2);
  assert.deepEqual([await page.isDisabled("#hammer"), await page.isDisabled("#shuffle")], [true, true]);
});

test("a game that is out of moves continues by a grant, and can be given up", async (t) => {
  const { page, id } = await openGame(t, browser, server, ONE_MOVE_LEVEL);
  await drag(page, await bestSwap(server, id));
  await atRest(page, 1);
  assert.equal(await page.textContent("#ending-title"), "Out of moves");
  await page.click("#continue");
  assert.equal((await assertInStep(page, server, 2)).moves_left, 5);
  assert.ok(await page.isHidden("#ending"));
  await page.click("#end-game");
  await page.click("#confirm-end");
  await page.getByText("Level failed").waitFor();
  assert.equal((await server.call(`/games/${id}`)).status, "lost");
});

test("a saved game that is gone gives way to a new one", async (t) => {
  const { page, id } = await openGame(t, browser, server, {});
  await fetch(`${server.url}/games/${id}`, { method: "DELETE" });
  await page.reload();
  assert.notEqual((await assertInStep(page, server, 0)).id, id);
});
