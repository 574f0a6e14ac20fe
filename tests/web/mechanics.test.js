// Pieces, paths, power-ups and boosters on the page.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PHONE, assertDrawn, assertInStep, centerOf, click, drag, launch, openGame, verify, watchForRedraw } from "./browser.js";
import { CAVERN, FACTORY } from "./levels.js";
import { bestSwap, startServer } from "./server.js";

const ANIMATED = { reducedMotion: "no-preference" };

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

const stepsOf = async (id) => (await server.call(`/games/${id}/turns`)).turns.flatMap((turn) => turn.steps);
const hopsOf = ({ path }) => path.slice(1).map((to, index) => [to.row - path[index].row, to.col - path[index].col].map(Math.abs).join());

test("a level with slides, portals, a spreading piece and taps is played to its end, and replayed", async (t) => {
  const { page, id } = await openGame(t, browser, server, CAVERN, ANIMATED);
  const assertNoRedraw = await watchForRedraw(page);
  let game = await assertInStep(page, server, 0);
  const boards = [game.board];
  for (let turn = 1; turn <= CAVERN.move_limit && game.status === "playing"; turn++) {
    const { swaps, taps = [] } = await server.call(`/games/${id}/hints`);
    await (taps.length ? click(page, taps.at(-1).at) : drag(page, swaps[0]));
    game = await assertInStep(page, server, turn);
    boards.push(game.board);
  }
  await assertNoRedraw();
  assert.equal(await page.locator("#ending-title:visible").textContent(), "You won!");

  const steps = await stepsOf(id);
  const hops = steps.flatMap((step) => step.falls.flatMap(hopsOf));
  assert.ok(hops.includes("1,1"), "nothing slid");
  assert.ok(hops.includes("6,4"), "nothing went through a portal");
  assert.ok(steps.some((step) => step.placed?.some(({ piece, from }) => piece === "mould" && from)), "nothing spread");
  assert.ok(steps.some((step) => step.phase === "bonus"), "there was no bonus");

  await page.click("#watch-replay");
  await page.getByText("This record is valid").waitFor();
  assert.equal(await page.locator("#replay-moves li").nth(1).textContent().then((line) => line.split("  ")[0]), "1. tap (5, 6)");
  assert.equal(await page.locator("#replay-board .portal").count(), 2 * CAVERN.portals.length);
  await page.click("#replay-next");
  await page.getByText(`Turn 1 of ${game.turn}`).waitFor();
  await assertDrawn(page, boards[1], "#replay-board");
});

test("things that travel never overlap, and cross no hole on their way through a portal", async (t) => {
  const { page } = await openGame(t, browser, server, CAVERN, ANIMATED);
  // Each journey is held, so that it can be looked at moment by moment on any machine.
  await page.evaluate(() => {
    const animate = Element.prototype.animate;
    window.journeys = [];
    Element.prototype.animate = function (frames, options) {
      const animation = animate.call(this, frames, options);
      if (frames.offset) window.journeys.push(animation) && animation.pause();
      return animation;
    };
  });
  await click(page, CAVERN.specials[0]);
  await page.waitForFunction(() => window.journeys.length);
  const moments = await page.locator("#board").evaluate((board) => Array.from({ length: 100 }, (_, moment) => {
    for (const journey of window.journeys) journey.currentTime = 20 * moment;
    const frame = board.getBoundingClientRect();
    const size = frame.width / board.style.getPropertyValue("--cols");
    return window.journeys.map(({ effect }) => effect.target.getBoundingClientRect()).filter(({ width }) => width > size / 2)
      .map(({ x, y, width, height }) => [(y + height / 2 - frame.y) / size, (x + width / 2 - frame.x) / size]);
  }));
  assert.ok(moments[0].length < moments.at(-1).length, "new tiles showed before they were made");
  for (const centers of moments) {
    for (const [index, [row, col]] of centers.entries()) {
      assert.notEqual(Math.floor(col), 4, "a thing was over the holes");
      for (const other of centers.slice(0, index)) assert.ok(Math.hypot(other[0] - row, other[1] - col) > 0.45, `two things met at ${row}, ${col}`);
    }
  }
});

test("a power-up is hinted, fired by touch and by keyboard, and can still be dragged", async (t) => {
  const specials = [0, 3, 6].map((col) => ({ row: 0, col, kind: "column" }));
  const { page, id } = await openGame(t, browser, server, { colors: 8, power_ups: true, specials, seed: "taps" }, PHONE);
  await page.locator("#board").press("h");
  await page.locator(".tappable").nth(2).waitFor();
  assert.match(await page.textContent("#announcer"), /Tap Row 0, column 0: power-up, column$/);
  await page.keyboard.press("Enter");
  await assertInStep(page, server, 1);
  const { x, y } = await centerOf(page, (await server.call(`/games/${id}/hints`)).taps[0].at);
  await page.touchscreen.tap(x, y);
  await assertInStep(page, server, 2);
  const [{ at }] = (await server.call(`/games/${id}/hints`)).taps;
  await drag(page, { from: at, to: { ...at, col: at.col + 1 } });
  await assertInStep(page, server, 3);
  assert.deepEqual((await server.call(`/games/${id}/record`)).moves.map(({ kind }) => kind), ["tap", "tap", "swap"]);
});

for (const gravity of ["stop", "through"]) {
  test(`boosters, a conveyor and pieces of every slot keep in step under ${gravity}, until a countdown ends the game`, async (t) => {
    const pieces = FACTORY.pieces.map((kind) => (kind.countdown ? { ...kind, countdown: 3 } : kind));
    const shape = FACTORY.shape.with(3, "RG#####");
    const { page, id } = await openGame(t, browser, server, { ...FACTORY, gravity, pieces, shape }, ANIMATED);
    const assertNoRedraw = await watchForRedraw(page);
    const swapBest = async () => drag(page, await bestSwap(server, id));
    const turns = [
      ["#free_swap", () => drag(page, { from: { row: 3, col: 0 }, to: { row: 3, col: 1 } })],
      ["#row", () => click(page, { row: 5, col: 0 })],
      ["#column", () => click(page, { row: 0, col: 5 })],
      ["#shuffle"],
      [undefined, () => server.call(`/games/${id}/grants`, { grant_id: "gift", specials: ["bomb", "rainbow"] }).then(() => page.click("#hint"))],
      ...Array(3).fill([undefined, swapBest]),
    ];
    for (const [index, [booster, play]] of turns.entries()) {
      if (booster) await page.click(booster);
      await play?.();
      await assertInStep(page, server, index + 1);
      if (booster) assert.ok(await page.isDisabled(booster), booster);
    }
    await assertNoRedraw();
    assert.equal(await page.textContent("#ending-reason"), "A countdown ran out.");
    await page.click("#replay-tab");
    assert.match(await verify(page, await server.call(`/games/${id}/record`)), /is valid/);
    assert.deepEqual((await page.locator("#replay-moves button").evaluateAll((all) => all.map((row) => row.firstChild.textContent))).slice(1, 6).map((line) => line.split("  ")[0].trim()), [
      "1. free_swap (3, 0) → (3, 1)", "2. row (5, 0)", "3. column (0, 5)", "4. shuffle", "5. grant bomb, rainbow",
    ]);
  });
}

test("converted tiles are shown before they fire, and a goal counts down step by step", async (t) => {
  const level = { shape: ["RGBYP", "GB*YR", "RRGRB", "BYPGY", "YPRBG"], specials: [{ row: 1, col: 3, kind: "row" }], colors: 3, goals: [{ kind: "score", count: 1e6 }], seed: "converted" };
  const { page, id } = await openGame(t, browser, server, level);
  await page.evaluate(() => {
    window.added = [];
    const note = (changes) => window.added.push(...changes.flatMap((change) => [...change.addedNodes]));
    new MutationObserver(note).observe(document.querySelector("#play-screen"), { childList: true, subtree: true });
  });
  await drag(page, { from: { row: 1, col: 2 }, to: { row: 1, col: 3 } });
  await assertInStep(page, server, 1);
  const shown = (selector) => page.evaluate((wanted) => window.added.filter((node) => node.matches?.(wanted)).map((node) => node.dataset.special ?? node.textContent), selector);
  const steps = await stepsOf(id);
  assert.ok(steps.length > 1);
  assert.deepEqual(await shown(".tile[data-special]"), steps[0].converted.map(({ kind }) => kind));
  assert.deepEqual([...new Set(await shown(".goal"))], steps.map(({ goals }) => `score: ${goals[0].remaining.toLocaleString("en")}`));
});

test("the cursor and the goals name pieces and fixtures", async (t) => {
  const { page } = await openGame(t, browser, server, FACTORY);
  assert.deepEqual(await page.locator("#goals .unseen").allTextContents(), ["fossil: ", "cells without syrup: ", "locks: ", "score: "]);
  for (const [cell, words] of [[[0, 6], /, fuse counting 12$/], [[4, 6], /: cake with 2 layers$/], [[5, 3], /, sand, fossil$/], [[2, 4], /, conveyor to row 2, column 0$/], [[6, 1], /, falls right$/]]) {
    // From the cell to its left, which the click selects and Escape lets go.
    await click(page, { row: cell[0], col: cell[1] - 1 });
    for (const key of ["Escape", "ArrowRight"]) await page.keyboard.press(key);
    assert.match(await page.textContent("#announcer"), words);
  }
});
