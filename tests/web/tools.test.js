import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { atRest, drag, launch, openPage, verify } from "./browser.js";
import { API_KEY, ONE_MOVE_LEVEL, bestSwap, startServer } from "./server.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const MARKUP = `<img src=x id=injected>'"`;
let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

async function copied(page, control) {
  await control.click();
  await page.getByText("Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("a server with keys is asked for one, which is neither stored nor copied", async (t) => {
  const keyed = await startServer("--api-keys", API_KEY);
  t.after(keyed.stop);
  const page = await openPage(t, browser, keyed.url, CLIPBOARD);
  await page.fill("#key", "not-the-key-of-this-server");
  await page.keyboard.press("Enter");
  await page.locator("#key-error", { hasText: "a key which this server knows" }).waitFor();
  await page.fill("#key", API_KEY);
  await page.keyboard.press("Enter");
  const id = await atRest(page, 0);

  const command = await copied(page, page.getByRole("button", { name: "Copy as curl" }).first());
  assert.match(await page.textContent("#notice"), /\$MATCH3_KEY/);
  const storage = await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  assert.ok(![command, storage, await page.content()].join().includes(API_KEY));
  const run = (text) => JSON.parse(execFileSync("sh", ["-c", text], { env: { PATH: process.env.PATH, MATCH3_KEY: API_KEY }, stdio: "pipe" }));
  const created = run(command);
  assert.equal(created.id, id);
  assert.ok(!(await page.content()).includes(created.token));

  await page.reload();
  assert.equal(await atRest(page, 0), id);
  await drag(page, await bestSwap(keyed, id));
  await atRest(page, 1);
  assert.equal(run(await copied(page, page.getByRole("button", { name: "Copy as curl" }).first())).game.turn, 1);
});

test("an audit key verifies at once, and watches a game without being offered moves", async (t) => {
  const auditKey = "an-audit-key-for-the-page-tests";
  const keyed = await startServer("--api-keys", API_KEY, "--audit-keys", auditKey);
  t.after(keyed.stop);
  const { id } = await keyed.call("/games", ONE_MOVE_LEVEL);
  await keyed.play(id);
  const enter = (page, key) => page.fill("#key", key).then(() => page.keyboard.press("Enter"));

  const auditor = await openPage(t, browser, `${keyed.url}/#replay`);
  await auditor.fill("#record", JSON.stringify({ level: {}, seed: "s" }));
  await auditor.click("#verify");
  await enter(auditor, auditKey);
  await auditor.getByText("This record is valid").waitFor();
  assert.ok(await auditor.isHidden("#key-dialog"));

  for (const [key, offers] of [[auditKey, []], [API_KEY, ["Continue: +5 moves", "Give up"]]]) {
    const page = await openPage(t, browser, `${keyed.url}/?game=${id}`);
    await enter(page, key);
    await atRest(page, 1);
    assert.deepEqual(await page.locator("#ending button:visible").allTextContents(), offers);
  }
});

test("a reference, a pasted record and an error's detail stay text", async (t) => {
  const { id } = await server.call("/games", { reference: MARKUP });
  const page = await openPage(t, browser, `${server.url}/?game=${id}`, CLIPBOARD);
  await atRest(page, 0);
  assert.equal(await page.textContent("#reference"), MARKUP);
  await page.locator("summary").last().click();
  await page.locator("details[open] pre", { hasText: "<img src=x" }).waitFor();
  await page.click("#replay-tab");
  assert.match(await verify(page, MARKUP), /JSON/);
  assert.ok((await verify(page, { level: { [MARKUP]: 1 }, seed: "s", moves: [] })).includes(MARKUP));
  await page.locator("summary").first().click();
  const command = await copied(page, page.locator("details").first().getByRole("button"));
  const answer = execFileSync("sh", ["-c", command], { env: { PATH: process.env.PATH }, stdio: "pipe" });
  assert.ok(JSON.parse(answer).detail.includes(MARKUP));
  assert.equal(await page.locator("#injected, img").count(), 0);
});

test("the page's policy allows only its own files, and no markup from strings", async () => {
  const policy = (await fetch(server.url)).headers.get("Content-Security-Policy");
  const directives = Object.fromEntries(policy.split(";").map((directive) => directive.trim().split(/ (.*)/)));
  const { "require-trusted-types-for": trustedTypes, ...sources } = directives;
  assert.equal(trustedTypes, "'script'");
  for (const name of ["default-src", "base-uri", "form-action", "frame-ancestors"]) assert.equal(sources[name], "'none'", name);
  for (const [name, allowed] of Object.entries(sources)) assert.match(allowed, /^'(self|none)'$/, name);
});

test("the API reference shows every operation, with an example, offline", async (t) => {
  const operations = (await (await fetch(`${server.url}/openapi.yaml`)).text()).match(/^ {4}(get|post|put|delete):$/gm);
  const page = await openPage(t, browser, `${server.url}/docs`);
  await page.locator(".opblock").nth(operations.length - 1).waitFor();
  assert.equal(await page.locator(".opblock").count(), operations.length);
  await page.getByText("Swap two tiles").click();
  await page.locator(".opblock.is-open pre", { hasText: "expected_turn" }).first().waitFor();
  await page.locator(".opblock.is-open pre", { hasText: "malformed_json" }).first().waitFor();
  assert.deepEqual(await page.locator(".errors-wrapper").allTextContents(), []);
});
