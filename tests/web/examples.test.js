// Every example level is played in the page, which must show the server's board from steps alone.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertDrawn, assertInStep, atRest, click, drag, launch, openGame, openPage, verify, watchForRedraw } from "./browser.js";
import { MENAGERIE } from "./levels.js";
import { startServer } from "./server.js";

const MOVES_A_LEVEL = 3;

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

/** Plays the hints, checks the picture after each, and gives the turns. */
async function play(page, id, moves) {
  const assertNoRedraw = await watchForRedraw(page);
  let game = await assertInStep(page, server, 0);
  while (game.turn < moves && game.status === "playing") {
    const { swaps: [swap], taps } = await server.call(`/games/${id}/hints`);
    await (swap ? drag(page, swap) : click(page, taps[0].at));
    game = await assertInStep(page, server, game.turn + 1);
  }
  await assertNoRedraw();
  return (await server.call(`/games/${id}/turns`)).turns;
}

test("every example level is played, and its picture is the server's board after each turn", async (t) => {
  const page = await openPage(t, browser, `${server.url}/#replay`);
  const { levels } = await server.call("/page/levels.json");
  assert.ok(levels.length >= 29);
  for (const { name, level } of levels) {
    await t.test(name, async () => {
      const { id } = await server.call("/games", { ...level, seed: "examples" });
      await page.goto(`${server.url}/?game=${id}`);
      await atRest(page, 0);
      await play(page, id, MOVES_A_LEVEL);
    });
  }
});

test("secrets, walks, regrowth, gifts, colours and charges are animated from steps, and replayed", async (t) => {
  const { page, id } = await openGame(t, browser, server, MENAGERIE, { reducedMotion: "no-preference" });
  await page.evaluate(() => {
    window.said = [];
    const note = (changes) => window.said.push(...changes.flatMap((change) => [...change.addedNodes]).filter((node) => node.matches?.(".added")).map((node) => node.textContent));
    new MutationObserver(note).observe(document.querySelector("#board"), { childList: true, subtree: true });
  });
  const turns = await play(page, id, 8);
  const steps = turns.flatMap((turn) => turn.steps);
  const fields = new Set(steps.flatMap((step) => [step, ...(step.hits ?? [])]).flatMap(Object.keys));
  for (const field of ["revealed", "walks", "grown", "added", "colors", "times_hit"]) assert.ok(fields.has(field), `no step had ${field}`);
  assert.ok(steps.some((step) => step.placed?.some(({ piece }) => piece === "ripe bud")), "no piece took another's place");
  assert.ok((await page.evaluate(() => window.said)).includes("+2 moves"));

  await server.call(`/games/${id}/finish`, {});
  await page.click("#replay-tab");
  assert.match(await verify(page, await server.call(`/games/${id}/record`)), /is valid/);
  await page.click("#replay-next");
  await page.getByText("Turn 1 of").waitFor();
  await assertDrawn(page, turns[0].game.board, "#replay-board");
});

test("every piece of the catalogue has a picture of its own", async (t) => {
  const page = await openPage(t, browser, `${server.url}/#replay`);
  const { pieces } = await server.call("/page/pieces.json");
  assert.ok(pieces.length >= 38);
  for (const { slot, name } of pieces) assert.equal(await page.locator(`#art-${slot}-${name}`).count(), 1, name);
});
