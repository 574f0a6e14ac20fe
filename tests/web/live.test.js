// The catalogue in the menu, following a game that is played elsewhere, and replaying a live one.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertInStep, atRest, drag, launch, openGame, openPage } from "./browser.js";
import { API_KEY, bestSwap, startServer } from "./server.js";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

test("the page follows a game that is played and ended elsewhere, between moves of its own", async (t) => {
  const { page, id } = await openGame(t, browser, server, {}, { follows: true });
  await server.play(id);
  await assertInStep(page, server, 1);
  await drag(page, await bestSwap(server, id));
  await assertInStep(page, server, 2);
  await server.play(id);
  await server.play(id);
  await assertInStep(page, server, 4);
  await server.call(`/games/${id}/finish`, {});
  await page.getByText("You ended the game.").waitFor();
});

test("a live game is replayed from its deal, and comes back to where it is", async (t) => {
  const { page, id } = await openGame(t, browser, server, { seed: "rewatch" });
  const scores = [];
  for (const turn of [1, 2]) {
    await drag(page, await bestSwap(server, id));
    scores.push((await assertInStep(page, server, turn)).score.toLocaleString("en"));
  }
  const shown = await page.evaluateHandle(() => {
    const texts = [];
    new MutationObserver((changes) => texts.push(...changes.map(({ addedNodes }) => addedNodes[0].data))).observe(document.getElementById("score"), { childList: true });
    return texts;
  });
  await page.click("#rewatch");
  await assertInStep(page, server, 2);
  assert.deepEqual(await shown.jsonValue(), ["0", ...scores]);
});

test("the menu shows the catalogue to a key, and its levels are played by name", async (t) => {
  const keyed = await startServer("--api-keys", API_KEY);
  t.after(keyed.stop);
  await keyed.call("/levels/gate", { rows: 5, cols: 6, move_limit: 1, stars: [10] }, "PUT");
  const page = await openPage(t, browser, keyed.url);
  await page.click("#key-cancel");
  await page.click("#choose-level");
  await page.click("#unlock-catalogue");
  await page.fill("#key", API_KEY);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "gate" }).click();
  const first = await atRest(page, 0);
  await drag(page, await bestSwap(keyed, first));
  await assertInStep(page, keyed, 1);
  await page.click("#play-again");
  assert.notEqual(await atRest(page, 0), first);
  const [{ started, finished }] = (await keyed.call("/levels/gate/stats")).versions;
  assert.deepEqual([started, finished], [2, 1]);
});
