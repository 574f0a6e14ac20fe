// Timed games, on the page and in its client.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Client, timeLeft } from "../../web/client.js";
import { assertInStep, atRest, drag, launch, openPage } from "./browser.js";
import { bestSwap, startServer } from "./server.js";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

async function openAndStart(t, level) {
  const { id } = await server.call("/games", level);
  // A device whose own clock is years out.
  const prepare = (page) => page.addInitScript(() => (Date.now = () => 0));
  const page = await openPage(t, browser, `${server.url}/?game=${id}`, { prepare });
  const start = page.getByRole("button", { name: "Start", exact: true });
  await start.waitFor();
  assert.equal(await page.locator("#board .tile").count(), 0);
  await start.click();
  await atRest(page, 0);
  return { page, id };
}

test("a timed game shows no board until Start, then counts down, through a reload too", async (t) => {
  const { page, id } = await openAndStart(t, { time_limit: 600 });
  await drag(page, await bestSwap(server, id));
  await assertInStep(page, server, 1);
  await page.reload();
  await assertInStep(page, server, 1);
  const shown = await page.textContent("#time");
  assert.match(shown, /^(10:00|[89]:\d\d)$/);
  await page.locator("#time").filter({ hasNotText: shown }).waitFor();
});

test("the page shows the end when the time is up", async (t) => {
  const { page } = await openAndStart(t, { time_limit: 2 });
  await page.getByText("Time is up.").waitFor();
  assert.equal(await page.textContent("#time"), "0:00");
});

test("the client waits out a level's pace, and knows the time left", async () => {
  const statuses = [];
  const client = new Client(server.url, { backoffMs: 60_000, onExchange: ({ status }) => statuses.push(status) });
  const created = await client.create({ time_limit: 600, pace_ms: 1500 });
  assert.equal(timeLeft(created), undefined);
  const started = await client.start(created.id);
  let game = started;
  for (const turn of [1, 2]) {
    const [{ from, to }] = await client.hints(game);
    ({ game } = await client.swap(game, from, to));
    assert.equal(game.turn, turn);
  }
  assert.ok(statuses.includes(429));
  assert.ok(timeLeft(started) <= 598_500 && Math.abs(timeLeft(started) - timeLeft(game)) < 1000);
});
