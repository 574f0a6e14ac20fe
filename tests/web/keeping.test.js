// The editor loses no work: not to a closed tab, unfinished JSON or a smaller board.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { holdRequest, launch } from "./browser.js";
import { startServer } from "./server.js";
import { draw, levelOn, openWithoutLab, showPanel } from "./studio.js";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

/** Opens each level that is listed as unsaved, and gives them all with the one that was shown at first. */
async function everyLevelKept(page) {
  const levels = [await levelOn(page)];
  await page.click("#open-level");
  const count = await page.locator("#open-drafts button").count();
  for (let index = 0; index < count; index++) {
    await page.locator("#open-drafts button").nth(index).click();
    levels.push(await levelOn(page));
    await page.click("#undo");
    await page.click("#open-level");
  }
  await page.click("#close-open");
  return levels;
}

test("every tab's unsaved levels are there after the tabs are closed", async (t) => {
  const first = await openWithoutLab(t, browser, server);
  await draw(first, "Hole", [[0, 0]]);
  const second = await openWithoutLab(t, browser, server, { beside: first });
  await draw(second, "Jelly", [[1, 1]]);
  const made = [await levelOn(first), await levelOn(second)];
  await second.click("#open-level");
  await second.click("#open-blank");
  await draw(second, "Crate", [[2, 2]]);
  // A reload adds no copy.
  await second.reload();
  await draw(second, "Crate", [[3, 3]]);
  made.push(await levelOn(second));
  await first.close();
  const third = await openWithoutLab(t, browser, server, { beside: second });
  await second.close();
  assert.deepEqual(await everyLevelKept(third), made.reverse());
});

test("a level that the last release stored is kept", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  await page.evaluate(() => localStorage.setItem("match3.editor", JSON.stringify({ name: "old", json: '{"shape":["###","#.#","###"]}' })));
  const later = await openWithoutLab(t, browser, server, { beside: page });
  await later.click("#open-level");
  await later.click("#open-blank");
  assert.deepEqual((await everyLevelKept(later))[1], { shape: ["###", "#.#", "###"] });
});

/** Types a move limit that is no JSON, and gives a function that mends it. */
async function breakJson(page) {
  await showPanel(page, "json");
  const text = await page.inputValue("#level-json");
  await page.fill("#level-json", text.replace('"move_limit": 20', '"move_limit": '));
  return async (moves) => {
    if (await page.isHidden("#level-json")) await showPanel(page, "json");
    await page.fill("#level-json", text.replace('"move_limit": 20', `"move_limit": ${moves}`));
  };
}

test("mending broken JSON keeps what was drawn meanwhile, through a reload too", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  const mend = await breakJson(page);
  await draw(page, "Hole", [[0, 0]]);
  await page.reload();
  await draw(page, "Jelly", [[1, 1]]);
  await mend(3);
  await mend(35);
  await page.locator("#level-json").blur();
  const { move_limit, shape, jelly } = await levelOn(page);
  assert.deepEqual([move_limit, shape[0], jelly?.[1]], [35, ".#######", ".1......"]);
});

test("mended JSON that clashes with a later change, or another level, waits for a choice", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  const mend = await breakJson(page);
  await showPanel(page, "level");
  await page.fill('[name="move_limit"]', "7");
  await mend(35);
  assert.match(await page.textContent("#work-facts"), / 7 moves/);
  assert.match(await page.textContent("#json-error"), /cannot be combined/);
  await page.click("#open-level");
  await page.locator("#open-examples button", { hasText: "Castle" }).click();
  const castle = await page.textContent("#work-facts");
  await mend(36);
  assert.equal(await page.textContent("#work-facts"), castle);
  await page.click("#use-json");
  assert.match(await page.textContent("#work-facts"), / 36 moves/);
  assert.equal(await page.textContent("#json-error"), "");
});

test("closing a tab with unfinished JSON asks first", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  await breakJson(page);
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.dismiss();
});

test("a smaller board, or a removed piece, says what went with it, and Undo brings that back", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  await draw(page, "Jelly", [[7, 0], [7, 2]]);
  await draw(page, "Portal", [[0, 5], [7, 5]]);
  await draw(page, "Hole", [[7, 7]]);
  await draw(page, "Ice", [[2, 2]]);
  const whole = await levelOn(page);
  await showPanel(page, "level");
  await page.fill('[name="rows"]', "7");
  assert.equal(await page.locator("#loss-words:visible").textContent(), "That removed 1 hole, 3 jellies and 1 portal.");
  await page.click("#undo-loss");
  assert.deepEqual([await levelOn(page), await page.isVisible("#loss")], [whole, false]);
  // On its way to 12 it is 1.
  await page.locator('[name="rows"]').selectText();
  await page.keyboard.type("12");
  assert.deepEqual([(await levelOn(page)).portals, await page.isVisible("#loss")], [whole.portals, false]);
  await showPanel(page, "pieces");
  await page.click("#pieces-form summary");
  await page.getByRole("button", { name: "Remove piece" }).click();
  assert.match(await page.locator("#loss-words:visible").textContent(), /^That removed 1 ice/);
});

test("a level that arrives after Open was closed with Escape is dropped", async (t) => {
  await server.call("/levels/slow", { rows: 4, cols: 4 }, "PUT");
  const page = await openWithoutLab(t, browser, server);
  const { sent, release } = await holdRequest(page, "**/levels/slow");
  await page.click("#open-level");
  await page.getByRole("button", { name: "slow" }).click();
  await sent;
  await page.keyboard.press("Escape");
  release();
  await page.locator("summary", { hasText: "/levels/slow" }).waitFor({ state: "attached" });
  assert.equal(await page.textContent("#work-name"), "untitled");
});
