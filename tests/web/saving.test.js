// Saving to the catalogue replaces only what the designer meant to replace.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { PHONE, launch } from "./browser.js";
import { startServer } from "./server.js";
import { draw, levelOn, openWithoutLab } from "./studio.js";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

const LEVEL = { rows: 6, cols: 6, move_limit: 10, goals: [{ kind: "score", count: 500 }] };
const HOLED = [".#####", ...Array(5).fill("######")];
const push = (name, changes) => server.call(`/levels/${name}`, { ...LEVEL, ...changes }, "PUT");
const stored = async (name) => (await server.call(`/levels/${name}`)).level;
const saved = (page, name) => page.locator("#notice", { hasText: `Saved as ${name}` }).waitFor();

async function save(page, name) {
  await page.click("#save-level");
  if (name) await page.fill("#save-name", name);
  await page.click("#confirm-save");
}

/** Puts a level in the catalogue, opens it, and cuts a hole in its corner. */
async function editing(t, name, options) {
  await push(name);
  const page = await openWithoutLab(t, browser, server, options);
  await page.click("#open-level");
  await page.locator("#open-catalogue").getByRole("button", { name, exact: true }).click();
  await page.locator("#work-name", { hasText: name }).waitFor();
  await draw(page, "Hole", [[0, 0]]);
  return page;
}

test("of two designers who save one level, the second is shown the conflict, and can combine both", async (t) => {
  const [first, second] = [await editing(t, "shared"), await editing(t, "shared", PHONE)];
  await first.click("#undo");
  await draw(first, "Hole", [[5, 5]]);
  await draw(first, "Jelly", [[2, 2]]);
  await save(first);
  await first.click("#confirm-replace");
  await saved(first, "shared");

  await second.reload();
  await save(second);
  await second.getByText("Someone else saved shared").waitFor();
  assert.deepEqual(await second.locator("#save-changes li").allTextContents(), ["They changed: Board, Jelly", "You changed: Board"]);
  await second.click("#combine-levels");
  await save(second);
  await second.getByRole("button", { name: "Replace it" }).click();
  await saved(second, "shared");
  const { shape, jelly } = await stored("shared");
  assert.deepEqual([shape[0], shape[5], jelly[2].indexOf("1")], [".#####", "#####.", 2]);
});

test("changes that clash are not combined, and opening theirs keeps both", async (t) => {
  const page = await editing(t, "clash");
  const mine = await levelOn(page);
  await push("clash", { rows: 7 });
  await save(page);
  await page.getByText("cannot be combined").waitFor();
  assert.deepEqual(await page.locator("#save-choices button:visible").allTextContents(), ["Open theirs", "Replace theirs"]);
  await page.click("#open-theirs");
  assert.equal((await levelOn(page)).shape.length, 7);
  await page.click("#undo");
  assert.deepEqual(await levelOn(page), mine);
  await save(page);
  await page.getByRole("button", { name: "Replace theirs" }).click();
  await saved(page, "clash");
  const { level, versions } = await server.call("/levels/clash");
  assert.deepEqual([level.shape, versions.length], [HOLED, 3]);
});

test("a save by someone else, between the question and the answer, is not replaced", async (t) => {
  const page = await editing(t, "raced");
  await save(page);
  await page.locator("#confirm-replace").waitFor();
  await push("raced", { move_limit: 11 });
  await page.click("#confirm-replace");
  await page.getByText("They changed: Moves").waitFor();
  assert.equal((await stored("raced")).move_limit, 11);

  await page.route("**/levels/fresh", async (route) => {
    if (route.request().method() === "PUT") await push("fresh", { move_limit: 12 });
    await route.fallback();
  });
  await page.fill("#save-name", "fresh");
  await page.click("#confirm-save");
  await page.getByText("fresh is in the catalogue").waitFor();
  assert.equal((await stored("fresh")).move_limit, 12);
});

test("a save whose answer is lost is no conflict, and a deleted level comes back only when asked", async (t) => {
  const page = await editing(t, "lossy");
  await save(page);
  await page.locator("#confirm-replace").waitFor();
  await page.route("**/levels/lossy", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.click("#confirm-replace");
  await page.locator("#save-dialog").waitFor({ state: "hidden" });
  assert.deepEqual((await stored("lossy")).shape, HOLED);
  await fetch(`${server.url}/levels/lossy`, { method: "DELETE" });
  await save(page);
  await page.getByRole("button", { name: "Put it back" }).click();
  await page.locator("#save-dialog").waitFor({ state: "hidden" });
  assert.deepEqual((await stored("lossy")).shape, HOLED);
});

for (const [how, cancel] of Object.entries({ Cancel: (page) => page.click("#close-save"), Escape: (page) => page.keyboard.press("Escape") })) {
  test(`a save that is stopped with ${how} in an outage is not sent again, and renames nothing`, async (t) => {
    const page = await openWithoutLab(t, browser, server);
    let isDown = true;
    await page.route(`**/levels/${how}`, (route) => (isDown && route.request().method() === "PUT" ? route.abort() : route.fallback()));
    await Promise.all([page.waitForEvent("requestfailed", (request) => request.method() === "PUT"), save(page, how)]);
    await cancel(page);
    await page.click("#open-level");
    await page.locator("#open-examples button", { hasText: "Castle" }).click();
    isDown = false;
    // Longer than the wait before any of the first four retries.
    await setTimeout(2500);
    await assert.rejects(stored(how), /level_not_found/);
    assert.equal(await page.textContent("#work-name"), "12-castle");
  });
}

test("saving names the level that was saved, and no earlier one in the undo history", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  await draw(page, "Hole", [[0, 0]]);
  await page.click("#open-level");
  await page.click("#open-blank");
  await draw(page, "Jelly", [[1, 1]]);
  await save(page, "second");
  await saved(page, "second");
  for (const name of ["second", "untitled"]) {
    await page.click("#undo");
    assert.equal(await page.textContent("#work-name"), name);
  }
});

test("a second Enter does not answer the warning about replacing", async (t) => {
  await push("taken");
  const page = await openWithoutLab(t, browser, server);
  const puts = [];
  page.on("request", (request) => request.method() === "PUT" && puts.push(request));
  for (const control of ["#save-name", "#confirm-save"]) {
    await page.click("#save-level");
    await page.fill("#save-name", "taken");
    await page.press(control, "Enter");
    await page.getByText("taken is in the catalogue").waitFor();
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Replace it" }).click({ trial: true });
    await page.keyboard.press("Enter");
    await page.click("#close-save");
  }
  assert.deepEqual([puts.length, (await stored("taken")).move_limit], [0, 10]);
});
