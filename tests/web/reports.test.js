import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";
import { BINARY } from "./server.js";

const NAME = "<img src=x onerror=alert(1)>";
const POND = {
  rows: 6, cols: 6, colors: 4, move_limit: 9, goals: [{ kind: "jelly" }],
  jelly: ["000000", "000000", "011110", "011110", "001100", "000000"],
};
let browser;

before(async () => (browser = await launch()));
after(() => browser?.close());

/** Runs a command on some levels, and opens the page that it writes. */
async function pageOf(t, levels, command) {
  const folder = mkdtempSync(join(tmpdir(), "match3-page-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, level] of Object.entries(levels)) writeFileSync(join(folder, name), JSON.stringify(level));
  execFileSync(BINARY, [...command, ...Object.keys(levels), "--html", "page.html"], { cwd: folder });
  const [page, address, events] = [await browser.newPage(), pathToFileURL(join(folder, "page.html")).href, []];
  t.after(() => page.close());
  page.on("request", (request) => events.push(request.url())).on("pageerror", (error) => events.push(error.stack));
  await page.goto(address);
  assert.deepEqual(events, [address]);
  return page;
}

test("the report marks the hardest level", async (t) => {
  const levels = { "a.json": POND, "b.json": { ...POND, move_limit: 2 }, "c.json": { ...POND, move_limit: 12 } };
  const page = await pageOf(t, levels, ["simulate", "--games", "20"]);
  assert.equal(await page.locator("tr.hardest a").textContent(), "2. b.json");
  assert.match(await page.locator(".curve .marked title").textContent(), /^b\.json: /);
});

test("the sheet of new levels draws each board and the curve, and names stay text", async (t) => {
  const options = ["--count", "2", "--win-rate", "0.7,0.5", "--moves", "5..14", "--games", "500", "--out", "new", "--like"];
  const page = await pageOf(t, { [`${NAME}.json`]: POND }, ["generate", ...options]);
  assert.deepEqual(await page.locator("figcaption > b").allTextContents(), ["new/001.json", "new/002.json"]);
  assert.deepEqual(await Promise.all([".curve .dot", '.board:has([data-kind="jelly"])', "img"].map((part) => page.locator(part).count())), [2, 2, 0]);
  assert.ok((await page.locator(".origin").first().textContent()).endsWith(`Like ${NAME}.`));
});
