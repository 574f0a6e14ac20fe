// The page tells a player what pieces and goals are, and what a game that has stopped is waiting for.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PHONE, assertInStep, atRest, centerOf, click, drag, launch, openGame, openPage } from "./browser.js";
import { MENAGERIE } from "./levels.js";
import { API_KEY, bestSwap, startServer } from "./server.js";

const MARKUP = "<img src=x id=injected>";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

const about = (page) => page.locator("#about:visible p").textContent();
const example = async (title) => (await server.call("/page/levels.json")).levels.find(({ name }) => name.endsWith(title)).level;

async function tap(page, cell) {
  const { x, y } = await centerOf(page, cell);
  await page.touchscreen.tap(x, y);
}

for (const [width, height] of [[375, 667], [320, 568], [667, 375]]) {
  test(`at ${width} x ${height}, a tap explains Quarry's goal and its pieces, and the card keeps off the board`, async (t) => {
    const { page } = await openGame(t, browser, server, { ...(await example("quarry")), meta: undefined, seed: "help" }, { ...PHONE, viewport: { width, height } });
    await page.getByRole("button", { name: "About fossil" }).tap();
    assert.equal(await about(page), "Fossil. 3 left to dig up. It lies under the sand. Clear all the sand over it to dig it up.");
    assert.equal(await page.locator("#board .outline").count(), 3);
    await tap(page, { row: 6, col: 0 });
    assert.deepEqual(await page.locator("#about:visible b").allTextContents(), ["Crate. ", "Sand. ", "Fossil. "]);
    const [card, board] = await Promise.all(["#about", "#board"].map((part) => page.locator(part).boundingBox()));
    assert.ok(card.y + card.height <= board.y || card.x + card.width <= board.x);
    await page.tap("#about");
    assert.deepEqual([await page.isVisible("#about"), await page.evaluate(() => location.hash)], [false, ""]);

    await tap(page, { row: 2, col: 4 });
    await assertInStep(page, server, 1);
    assert.ok(await page.isHidden("#about"));
  });
}

test("two taps still swap a marked tile, and a tap on a fixed piece beside a chosen tile explains it", async (t) => {
  const pieces = [{ name: "key", slot: "cover", shields: false, at: [{ row: 2, col: 3 }] }, { name: "post", slot: "body", at: [{ row: 0, col: 0 }] }];
  const { page } = await openGame(t, browser, server, { shape: ["#GBY", "BYRG", "RRGR"], pieces, seed: "taps" }, PHONE);
  await tap(page, { row: 0, col: 1 });
  assert.ok(await page.isHidden("#about"));
  await tap(page, { row: 0, col: 0 });
  assert.deepEqual([await about(page), await page.textContent("#notice")], ["Post. Nothing breaks it.", ""]);
  await tap(page, { row: 2, col: 3 });
  assert.equal(await about(page), "Key. Clear its tile.");
  await tap(page, { row: 2, col: 2 });
  await assertInStep(page, server, 1);
});

test("the keyboard asks about a piece and a goal, and a screen reader is told", async (t) => {
  const { page, id } = await openGame(t, browser, server, MENAGERIE, { follows: true });
  await page.focus("#board");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  assert.match(await page.textContent("#announcer"), /: cannon charged 0 of 2$/);
  await page.keyboard.press("i");
  assert.equal(await page.textContent("#announcer"), "Cannon. Match beside it or hit it with a blast. It never breaks. Tiles fall past it. Every 2 hits, it clears its row.");
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden("#about"));
  for (const [goal, words] of [["layers of blue curtain", /300 left to take off\. Clear blue tiles anywhere\./], ["bomb and bomb combinations", /Swap a bomb with a bomb\./]]) {
    await page.getByRole("button", { name: `About ${goal}` }).press("Enter");
    assert.match(await page.textContent("#announcer"), words);
  }
  await server.play(id);
  await atRest(page, 1);
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "About bomb and bomb combinations");
});

test("a level's own title and help are shown as text, and outlive a reload that forgets the key", async (t) => {
  const keyed = await startServer("--api-keys", API_KEY);
  t.after(keyed.stop);
  const pieces = ["post", "constructor"].map((name, col) => ({ name, slot: "body", at: [{ row: 0, col }] }));
  await keyed.call("/levels/own", { pieces, meta: { title: MARKUP, help: { post: MARKUP } } }, "PUT");
  const page = await openPage(t, browser, keyed.url);
  await page.fill("#key", API_KEY);
  await page.keyboard.press("Enter");
  const first = await atRest(page, 0);
  await page.click("#choose-level");
  await page.getByRole("button", { name: "own", exact: true }).click();
  await page.locator(`#board:not([data-game="${first}"])`).waitFor();
  for (const next of [() => page.reload(), () => {}]) {
    await atRest(page, 0);
    assert.equal(await page.textContent("#level-name"), MARKUP);
    await click(page, { row: 0, col: 0 });
    assert.equal(await about(page), `Post. ${MARKUP}`);
    await click(page, { row: 0, col: 1 });
    assert.equal(await about(page), "Constructor. Nothing breaks it.");
    assert.equal(await page.locator("img").count(), 0);
    await next();
  }
});

const OFFER = "#ending-title, #ending button:visible";
const GOALS = [{ kind: "score", count: 1e9 }];

test("a game that waits for a countdown is offered more of it, and then moves", async (t) => {
  const pieces = [{ name: "clock", slot: "body", countdown: 1, at: [{ row: 0, col: 0 }] }];
  const { page, id } = await openGame(t, browser, server, { pieces, move_limit: 1, continues: 1, goals: GOALS, seed: "waits" });
  await drag(page, await bestSwap(server, id));
  await atRest(page, 1);
  assert.deepEqual(await page.locator(OFFER).allTextContents(), ["Countdown over", "Continue: +5 to each countdown", "Give up"]);
  await page.click("#continue");
  assert.equal((await assertInStep(page, server, 2)).board.pieces[0].countdown, 5);
  assert.deepEqual(await page.locator(OFFER).allTextContents(), ["Out of moves", "Continue: +5 moves", "Give up"]);
  await page.click("#continue");
  assert.equal((await assertInStep(page, server, 3)).status, "playing");
});

test("a dead board is opened by the player's own booster, or by a hammer that is granted", async (t) => {
  // The swap leaves three tiles in a line and nothing else to swap, since no spawner feeds the fourth cell.
  const level = { shape: ["RRGR#"], gravity: "stop", holes_stop: true, crates: ["00001"], spawners: [0, 1, 2].map((col) => ({ row: 0, col })), continues: 1, goals: GOALS, seed: "dead" };
  level.pieces = [{ name: "thorn", slot: "cover", hit_by: ["blast"] }];
  level.tables = [{ name: "default", entries: [{ piece: "thorn" }] }];
  for (const [boosters, offers, presses] of [[{}, [], ["#continue"]], [{ hammer: 1 }, ["Use a booster"], ["#use-booster", "#hammer"]]]) {
    const { page, id } = await openGame(t, browser, server, { ...level, boosters });
    await drag(page, await bestSwap(server, id));
    assert.equal((await assertInStep(page, server, 1)).waiting_for, "board");
    assert.deepEqual(await page.locator(OFFER).allTextContents(), ["No swap is left", "Continue: +1 hammer", ...offers, "Give up"]);
    for (const press of presses) await page.click(press);
    await page.locator('#board.aiming[aria-busy="false"]').waitFor();
    await click(page, { row: 0, col: 2 });
    assert.equal((await assertInStep(page, server, 4 - presses.length)).boosters.hammer, 0);
  }
});
