// Designers who share a server: their keys, a level's versions, and its real statistics.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PHONE, assertInStep, click, launch } from "./browser.js";
import { API_KEY, bestSwap, startServer } from "./server.js";
import { draw, levelOn, measured, openEditor, openWithoutLab, showPanel } from "./studio.js";

const KEYS = ["the-first-designers-key", "the-second-designers-key"];
/** Any swap wins it. */
const LEVEL = { rows: 6, cols: 6, move_limit: 10, goals: [{ kind: "score", count: 1 }] };
let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer("--api-keys", API_KEY, "--designer-keys", KEYS.join()), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

const push = (name, changes) => server.call(`/levels/${name}`, { ...LEVEL, ...changes }, "PUT");
const win = async (name) => server.play((await server.call("/games", { level: name })).id);
const saved = (page, name) => page.locator("#notice.shown", { hasText: `Saved as ${name}` }).waitFor();

async function enter(page, key) {
  await page.fill("#key", key);
  await page.keyboard.press("Enter");
}

async function open(page, name, key) {
  await page.click("#open-level");
  await page.click("#open-unlock");
  await enter(page, key);
  await page.locator("#open-catalogue").getByRole("button", { name, exact: true }).click();
  await page.locator("#work-name", { hasText: name }).waitFor();
  return page;
}

async function save(page) {
  await page.click("#save-level");
  await page.click("#confirm-save");
}

test("a designer's key measures, saves and tries a level, and the trial counts nowhere", async (t) => {
  await push("tried");
  const page = await open(await openEditor(t, browser, server), "tried", KEYS[0]);
  await draw(page, "Hole", [[0, 0]]);
  await measured(page);
  await save(page);
  await page.click("#confirm-replace");
  await saved(page, "tried");

  await page.click("#play-level");
  await assertInStep(page, server, 0);
  await page.click("#choose-level");
  await page.locator("#catalogue-list").getByRole("button", { name: "tried" }).click();
  await page.waitForFunction(() => localStorage.getItem("match3.game"));
  const { id } = JSON.parse(await page.evaluate(() => localStorage.getItem("match3.game")));
  await page.locator(`#board[aria-busy="false"][data-game="${id}"]`).waitFor();
  const { from, to } = await bestSwap(server, id);
  for (const cell of [from, to]) await click(page, cell);
  assert.equal((await assertInStep(page, server, 1)).status, "won");
  await page.click("#watch-replay");
  await page.getByText("This record is valid").waitFor();
  assert.deepEqual((await server.call("/levels/tried/stats")).versions.map(({ started }) => started), [0, 0]);
  assert.ok(!(await server.call("/results")).results.some((result) => result.id === id));
});

test("a designer's key does not open a player's game", async (t) => {
  const { id } = await server.call("/games", { ...LEVEL, reference: "ada" });
  const page = await openWithoutLab(t, browser, server);
  await page.goto(`${server.url}/?game=${id}`);
  await enter(page, KEYS[0]);
  await page.locator("#key-error", { hasText: "That key may not do this" }).waitFor();
  assert.ok(await page.isHidden("#board"));
});

test("one designer rolls back what another saved, and the other is told before saving over that", async (t) => {
  const { level_hash: first } = await push("rolled");
  await win("rolled");
  const one = await open(await openWithoutLab(t, browser, server), "rolled", KEYS[0]);
  await draw(one, "Hole", [[0, 0]]);
  await save(one);
  await one.click("#confirm-replace");
  await saved(one, "rolled");

  const other = await open(await openWithoutLab(t, browser, server, PHONE), "rolled", KEYS[1]);
  await other.click("#open-level");
  await other.getByRole("button", { name: "Versions (2)" }).click();
  const rows = other.locator("#version-list li");
  await rows.nth(1).getByText("Differs from the live one in: Board").waitFor();
  assert.deepEqual(await rows.locator(".faring").allTextContents(), ["Nobody has played it yet.", "1 game played · 100% won, 100% unaided"]);
  await rows.nth(1).getByRole("button", { name: "Open" }).click();
  assert.equal((await levelOn(other)).shape[0], "######");
  await other.click("#undo");
  assert.equal((await levelOn(other)).shape[0], ".#####");
  assert.notEqual((await server.call("/levels/rolled")).level_hash, first);

  await showPanel(other, "lab");
  await other.click("#show-versions");
  await other.getByRole("button", { name: "Restore", exact: true }).click();
  await other.getByRole("button", { name: "Restore it" }).click();
  await saved(other, "rolled");
  const [live] = (await server.call("/levels/rolled/stats")).versions;
  assert.deepEqual([live.level_hash, live.won], [first, 1]);

  await draw(one, "Jelly", [[2, 2]]);
  await save(one);
  await one.getByText("Someone else saved rolled").waitFor();
});

test("a colleague's change to the notes alone is a conflict, and is combined", async (t) => {
  await push("noted", { meta: { title: "Pond" } });
  const page = await open(await openWithoutLab(t, browser, server), "noted", KEYS[0]);
  await draw(page, "Hole", [[0, 0]]);
  await push("noted", { meta: { title: "Pond", notes: "Too easy" } });
  await save(page);
  await page.click("#combine-levels");
  const { meta, shape } = await levelOn(page);
  assert.deepEqual([meta, shape[0]], [{ title: "Pond", notes: "Too easy" }, ".#####"]);
});

test("real statistics refresh by themselves, and outlast a reload that forgets the key", async (t) => {
  await push("watched");
  const prepare = (page) => Promise.all([page.clock.install(), page.route("**/simulations", () => {})]);
  const page = await open(await openEditor(t, browser, server, { prepare }), "watched", KEYS[0]);
  const played = (games) => page.locator("#lab-players dd").first().getByText(games, { exact: true }).waitFor();
  await page.locator("#lab-players", { hasText: "Nobody has played" }).waitFor();
  await win("watched");
  await page.clock.fastForward(10_000);
  await played("1");

  await win("watched");
  await page.reload();
  await page.locator("#lab-players", { hasText: "Enter a key to bring them up to date" }).waitFor();
  await played("1");
  await page.click("#lab-retry");
  await enter(page, KEYS[0]);
  await played("2");
  assert.equal(await page.textContent("#lab-players .help"), "");
});

test("the catalogue is listed with 9 before 10", async (t) => {
  const names = ["saga-9", "saga-10", "saga-10b", "saga-100"];
  for (const name of names) await push(name);
  const page = await open(await openWithoutLab(t, browser, server), "saga-9", KEYS[0]);
  assert.deepEqual(await page.locator("#open-catalogue button", { hasText: "saga" }).allTextContents(), names);
});

test("More like this offers new levels for the level's target, and opens one without saving it", async (t) => {
  const model = { rows: 7, cols: 7, colors: 4, move_limit: 12, goals: [{ kind: "color", color: "R", count: 50 }], meta: { win_rate: 0.7 } };
  await push("model", model);
  const page = await open(await openWithoutLab(t, browser, server), "model", KEYS[0]);
  await page.locator("#lab-players", { hasText: "Nobody has played" }).waitFor();
  await page.waitForFunction(() => document.getElementById("tune-target").value === "70");
  // One level with a fixed seed keeps the test quick, and the same each time.
  await page.route("**/variations", (route) => route.continue({ postData: { ...route.request().postDataJSON(), count: 1, seed: "page" } }));
  const [answer] = await Promise.all([page.waitForResponse("**/variations", { timeout: 120_000 }), page.click("#show-variations")]);
  const [{ level }] = (await answer.json()).levels;
  await page.locator(".variation", { hasText: `${level.move_limit} moves` }).click();
  const opened = await levelOn(page);
  assert.deepEqual([await page.textContent("#work-name"), opened.meta.win_rate], ["untitled", 0.7]);
  const hashOf = async (fields) => (await server.call("/games", fields)).level_hash;
  assert.equal(await hashOf(opened), await hashOf(level));

  await page.click("#show-variations");
  assert.equal(await page.locator(".variation").count(), 1);
  await page.route("**/variations", (route) => route.fulfill({ json: { levels: [], over_budget: true } }));
  await page.click("#more-variations");
  await page.getByText("No level was found within the server's budget").waitFor();
  await page.click("#close-variations");
  await page.click("#undo");
  assert.equal(await page.textContent("#work-name"), "model");
});
