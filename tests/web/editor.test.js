import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PHONE, assertInStep, launch } from "./browser.js";
import { CAVERN, FACTORY } from "./levels.js";
import { API_KEY, BINARY, BUSY_LEVEL, startServer } from "./server.js";
import { chooseBrush, draw, levelOn, measured, openEditor, openFile, openWithoutLab, pointAt, showPanel, stroke } from "./studio.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

const field = (page, name) => page.locator(`#studio [name="${name}"]`);
const hashOf = async (level) => (await server.call("/games", level)).level_hash;

test("a level with portals and a declared piece is drawn, undone, reloaded, tuned, saved and played", async (t) => {
  const page = await openEditor(t, browser, server);
  await draw(page, "Hole", [[3, 0], [3, 1]]);
  await draw(page, "Portal", [[2, 0], [4, 1]], [[2, 1]], [[4, 0]]);
  await showPanel(page, "pieces");
  await page.getByRole("button", { name: "Add a piece" }).click();
  await field(page, "pieces[0].name").fill("barrel");
  await page.getByLabel("Falls", { exact: true }).check();
  await page.getByRole("button", { name: "Draw with it" }).click();
  await stroke(page, [[7, 3], [7, 6]]);
  const drawn = await levelOn(page);
  assert.deepEqual(drawn.portals, [{ from: { row: 2, col: 0 }, to: { row: 4, col: 1 } }, { from: { row: 2, col: 1 }, to: { row: 4, col: 0 } }]);
  const [{ name, falls, at }] = drawn.pieces;
  assert.deepEqual([name, falls, at], ["barrel", true, [3, 4, 5, 6].map((col) => ({ row: 7, col }))]);

  await draw(page, "Bomb", [[0, 7]]);
  const withBomb = await levelOn(page);
  assert.deepEqual(withBomb.specials, [{ row: 0, col: 7, kind: "bomb" }]);
  await page.click("#undo");
  assert.deepEqual(await levelOn(page), drawn);
  await page.reload();
  await page.locator("#studio").waitFor();
  assert.deepEqual(await levelOn(page), drawn);
  await page.keyboard.press("Control+Shift+Z");
  assert.deepEqual(await levelOn(page), withBomb);

  await page.fill("#tune-target", "30");
  await page.click("#tune");
  await page.locator("#tune-result", { hasText: "Set " }).waitFor();
  await measured(page);
  const tuned = await levelOn(page);
  assert.deepEqual({ ...tuned, move_limit: 20, stars: undefined }, { ...withBomb, stars: undefined, meta: { win_rate: 0.3 } });
  const again = await server.call("/simulations", { level: tuned, games: 2000, seed: "another" });
  assert.ok(tuned.stars.length === 3 && Math.abs(again.win_rate - 0.3) <= 0.05, `${again.win_rate}`);
  const shown = await server.call("/simulations", { level: tuned, games: 2000 });
  assert.equal(await page.textContent("#win-rate"), `${Math.round(100 * shown.win_rate)}%`);
  assert.deepEqual(await Promise.all(["#lab-chart .marked", ".heat.never_touched g"].map((part) => page.locator(part).count())), [1, 62]);

  await page.click("#save-level");
  await page.fill("#save-name", "cellar-door");
  await page.click("#confirm-save");
  await page.locator("#lab-players", { hasText: "Nobody has played" }).waitFor();
  const theirs = await server.call("/games", { level: "cellar-door" });
  await server.play(theirs.id);

  await page.click("#play-level");
  const game = await assertInStep(page, server, 0);
  assert.deepEqual([game.level_hash, theirs.level_hash], [again.level_hash, again.level_hash]);
  await page.click("#editor-tab");
  await page.locator("#lab-players", { hasText: `0%; the bot wins ${Math.round(100 * shown.win_rate)}%` }).waitFor();

  await page.click("#open-level");
  await page.click("#open-blank");
  await page.click("#open-level");
  await page.locator("#open-catalogue button", { hasText: "cellar-door" }).click();
  await page.locator("#work-name", { hasText: "cellar-door" }).waitFor();
  assert.equal(await hashOf(await levelOn(page)), game.level_hash);
});

test("real players' win rate counts those who quit, and not those who never moved", async (t) => {
  await server.call("/levels/quitters", { move_limit: 5, goals: [{ kind: "score", count: 1 }], boosters: { shuffle: 1 } }, "PUT");
  const [won, unplayed, ...quit] = await Promise.all(Array.from({ length: 5 }, () => server.call("/games", { level: "quitters" })));
  await server.play(won.id);
  await server.call(`/games/${unplayed.id}/finish`, {});
  for (const { id } of quit) await server.call(`/games/${id}/boost`, { booster: "shuffle", expected_turn: 0 });
  const page = await openWithoutLab(t, browser, server);
  await page.click("#open-level");
  await page.getByRole("button", { name: "quitters" }).click();
  assert.deepEqual(await page.locator("#lab-players dl").innerText().then((text) => text.split("\n")), [
    "Games played", "4", "Left with no move", "1", "Won", "25%", "Won unaided", "25%",
  ]);
});

test("every example level goes in, and comes out with the same level_hash", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  const folder = join(ROOT, "examples/levels");
  const examples = readdirSync(folder).filter((name) => name.endsWith(".json")).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  const odd = Object.entries({ CAVERN, FACTORY, BUSY_LEVEL }).map(([name, level]) => [`${name}.json`, JSON.stringify(level)]);
  const mixed = ["every-mechanic.json", "flowing.json"].map((name) => [name, readFileSync(join(ROOT, "benches/engine", name), "utf8")]);
  assert.ok(examples.length >= 23);
  await showPanel(page, "json");
  for (const [name, text] of [...examples, ...odd, ...mixed]) {
    await openFile(page, name, text);
    await page.locator("#work-name").getByText(name.replace(".json", ""), { exact: true }).waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download-level")]);
    assert.equal(download.suggestedFilename(), name);
    assert.equal(await hashOf(JSON.parse(readFileSync(await download.path(), "utf8"))), await hashOf(JSON.parse(text)), name);
    // Chromium drops downloads that come faster than ten a second.
    await page.waitForTimeout(110);
  }
});

test("the editor has a place for every field of a level, and keeps what it does not know", async (t) => {
  const page = await openEditor(t, browser, server);
  const published = await server.call("/level.schema.json");
  const pathsIn = (schema, path) => {
    const { $ref, oneOf, allOf, items, properties } = schema;
    if ($ref) return pathsIn(published.$defs[$ref.split("/").at(-1)], path);
    if (oneOf ?? allOf) return (oneOf ?? allOf).flatMap((one) => pathsIn(one, path));
    if (items) return pathsIn(items, [...path, 0]);
    return Object.entries(properties ?? {}).flatMap(([name, inner]) => [[...path, name], ...pathsIn(inner, [...path, name])]);
  };
  const paths = pathsIn(published, []).filter(([name]) => name !== "meta");
  const unknown = await page.evaluate(async (all) => {
    const [{ LEVEL }, { childOf }] = await Promise.all([import("./page/editor/fields.js"), import("./page/editor/field-types.js")]);
    return all.filter((path) => !path.reduce((parent, name) => (name === 0 ? (parent?.item ?? parent?.or?.item) : childOf(parent, name)), LEVEL));
  }, paths);
  assert.ok(paths.length > 80);
  // One schema serves every entry, and the server refuses what has no meaning in each place.
  const values = { blast: "bomb", least_on_board: 1, count: 2, on: "hit", to: "beside", weight: 2, once_in: 2, first: 2, table: "a" };
  for (const path of unknown) {
    const [list, , part] = path;
    const name = path.at(-1);
    const entry = { tile: "R", [name]: values[name] };
    const trait = part === "reactions" ? [{ on: "hit", put: entry }] : entry;
    const level = list === "tables" ? { tables: [{ name: "a", entries: [entry] }] } : { pieces: [{ name: "a", slot: "body", hit_by: ["beside"], [part]: trait }] };
    assert.ok(name in values, String(path));
    await assert.rejects(server.call("/games", level), new RegExp(`"field":"[^"]*\\.${name}"`), String(path));
  }

  await showPanel(page, "json");
  await page.fill("#level-json", '{"rows": 4, "cols": 5, /* ours */ "theme": {"sky": 1}, "goals": [{"kind": "score", "count": 9, "icon": "x"}],}');
  await draw(page, "Hole", [[0, 0]]);
  const { theme, goals, shape } = await levelOn(page);
  assert.deepEqual([theme, goals[0].icon, shape[0], shape.length], [{ sky: 1 }, "x", ".####", 4]);
  assert.match(await page.textContent("#kept-fields"), /theme/);
});

test("a file that is no level changes nothing, and one from any editor opens", async (t) => {
  const page = await openEditor(t, browser, server);
  const blank = await levelOn(page);
  await page.click("#open-level");
  for (const [index, content] of ["", "[1]", '{"shape": ["##', '{"goals": 3}', '{"rows": 40}', "\u0089PNG"].entries()) {
    await openFile(page, `bad-${index}.json`, content);
    await page.locator("#open-error", { hasText: `bad-${index} was not opened. ` }).waitFor();
    assert.deepEqual(await levelOn(page), blank);
  }
  const text = '\ufeff{\r\n  // Small.\r\n  "rows": 3, "cols": 4\r\n}\r\n';
  for (const encoding of ["utf8", "utf16le"]) {
    await openFile(page, `${encoding}.json`, Buffer.from(text, encoding));
    await page.locator("#work-name", { hasText: encoding }).waitFor();
    assert.deepEqual((await levelOn(page)).shape, ["####", "####", "####"]);
  }
});

test("a quick drag misses no cell, jelly leaves holes alone, and a right click draws nothing", async (t) => {
  const page = await openEditor(t, browser, server);
  await draw(page, "Hole", [[0, 3], [7, 3]]);
  await draw(page, "Jelly", [[2, 0], [2, 7]]);
  const level = await levelOn(page);
  assert.deepEqual([level.shape, level.jelly[2]], [Array(8).fill("###.####"), "111.1111"]);
  await stroke(page, [[5, 0], [5, 2]], "right");
  assert.deepEqual(await levelOn(page), level);
});

test("40 rows are refused, and an error goes with the next success", async (t) => {
  const page = await openEditor(t, browser, server);
  await showPanel(page, "level");
  await field(page, "rows").fill("40");
  assert.match(await page.locator("#editor-error:visible").textContent(), /Rows must be a whole number from 1 to 32, not 40/);
  assert.equal((await levelOn(page)).shape.length, 8);
  await field(page, "rows").fill("6");
  assert.deepEqual([await page.isVisible("#refusal"), (await levelOn(page)).shape.length], [false, 6]);
});

test("a refusal marks its cell in the editor's words, and lint's advice marks its own", async (t) => {
  const page = await openEditor(t, browser, server);
  const isAt = async (selector, cell) => {
    const [{ x, y, width, height }, [left, top]] = [await page.locator(selector).boundingBox(), await pointAt(page, cell)];
    return x < left && left < x + width && y < top && top < y + height;
  };
  await showPanel(page, "level");
  await field(page, "rules").selectOption("1");
  await draw(page, "Drop", [[7, 1]]);
  assert.match(await page.locator("#editor-error:visible").textContent(), /^Drops?\b.*row 7, col 1/);
  assert.ok(await isAt("#canvas .refused", [7, 1]));
  assert.equal(await page.textContent("#win-rate"), "–");

  // Under the newest rules it is only odd.
  await showPanel(page, "level");
  await field(page, "rules").selectOption("");
  await page.locator("#lab-advice", { hasText: "starts on an exit" }).waitFor();
  assert.ok(await isAt("#canvas .advised", [7, 1]));
  assert.deepEqual([await page.isVisible("#refusal"), await page.locator("#canvas .refused").count()], [false, 0]);
});

test("a refusal of a circle or a fixed match marks all of its cells", async (t) => {
  const page = await openEditor(t, browser, server);
  await draw(page, "Red", [[3, 1], [3, 3]]);
  await page.locator("#editor-error:visible", { hasText: "match" }).waitFor();
  assert.equal(await page.locator("#canvas .refused").count(), 3);
  await page.click("#undo");
  await draw(page, "Portal", [[5, 0], [2, 0]]);
  await page.locator("#editor-error:visible").waitFor();
  assert.equal(await page.locator("#canvas :is(.refused, .involved)").count(), 4);
});

test("the arrows on the board are the server's flow", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  await openFile(page, "cavern.json", JSON.stringify(CAVERN));
  const { falls, slides } = await server.call("/flow", { ...CAVERN, seed: undefined });
  const drawn = () => Promise.all([".fall", ".slide", ".dry"].map((part) => page.locator(`#canvas .flow ${part}`).count()));
  await page.locator("#canvas .flow .slide").first().waitFor({ state: "attached" });
  assert.deepEqual((await drawn()).slice(0, 2), [falls.length - CAVERN.portals.length, slides.length]);
  await page.route("**/flow", (route) => route.fulfill({ json: { spawners: [], exits: [], falls: [], slides: [], dry: [{ row: 1, col: 1 }] } }));
  await draw(page, "Jelly", [[1, 1]]);
  await page.locator("#canvas .flow .slide").first().waitFor({ state: "detached" });
  assert.deepEqual(await drawn(), [0, 0, 1]);
  await page.click("#show-flow");
  assert.deepEqual(await drawn(), [0, 0, 0]);
});

test("the editor reads a grid from Tiled or a spreadsheet as the server does", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  const rows = (line, end = "") => Array(4).fill(line).join("\n") + end;
  const taken = [rows("1,0,1,1,1,"), `\n${rows("1,0,1,1,1,", "\n1,1,1,1,1\n")}`, rows("#; .; #; #; #; "), rows("#\t.\t#\t#\t#\t", "\n\t\t\t")];
  const refused = [`\t\t\t\t\n${rows("\t#\t#\t#\t#")}`, rows("\t#\t#\t#\t#"), `\t\t\t\n${rows("#\t#\t#\t#")}`, rows("#,#,#,#,,"), `,,,\n${rows("#,#,#,#")}`];
  await showPanel(page, "json");
  for (const shape of [...taken, ...refused]) {
    await page.fill("#level-json", JSON.stringify({ shape }));
    if (refused.includes(shape)) {
      assert.match(await page.textContent("#json-error"), /is empty/, shape);
      await assert.rejects(hashOf({ shape }), /is empty/);
      continue;
    }
    assert.equal(await page.textContent("#json-error"), "", shape);
    const { json } = JSON.parse(await page.evaluate(() => sessionStorage.getItem("match3.editor")));
    assert.equal(await hashOf(JSON.parse(json)), await hashOf({ shape }));
  }
});

test("jelly can be seen under a crate", async (t) => {
  const page = await openEditor(t, browser, server);
  await draw(page, "Crate", [[4, 4]]);
  const [x, y] = await pointAt(page, [4, 4]);
  const size = (await pointAt(page, [4, 5]))[0] - x;
  // Inside the edge of a crate that has its cell to itself.
  const edge = async () => {
    await page.mouse.move(0, 0);
    const picture = await page.screenshot({ clip: { x: x - 0.42 * size, y, width: 1, height: 1 } });
    return page.evaluate(async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      const [, green, blue] = context.getImageData(0, 0, 1, 1).data;
      return blue > green ? "pink" : "wood";
    }, [...picture]);
  };
  assert.equal(await edge(), "wood");
  await draw(page, "Jelly", [[4, 4]]);
  assert.equal(await edge(), "pink");
});

test("it is worked by keyboard alone", async (t) => {
  const page = await openEditor(t, browser, server);
  await page.getByRole("radio", { name: "Jelly", exact: true }).press("Space");
  await page.focus("#canvas");
  for (const key of ["2", "ArrowDown", "ArrowRight", "Shift+ArrowRight", "]", "ArrowDown", "Space"]) await page.keyboard.press(key);
  const { jelly, locks } = await levelOn(page);
  assert.deepEqual([jelly[1], locks[2].search(/[1-9]/)], [".22.....", 2]);
  assert.match(await page.textContent("#cell-words"), /Row 2, column 2: .*lock/);
  await page.keyboard.press("Delete");
  assert.equal((await levelOn(page)).locks, undefined);
});

test("it is worked by touch on a phone", async (t) => {
  const page = await openEditor(t, browser, server, PHONE);
  await chooseBrush(page, "Crate");
  const touch = await page.context().newCDPSession(page);
  for (const [type, ...cells] of [["touchStart", [1, 2]], ["touchMove", [5, 2]], ["touchEnd"]]) {
    const points = await Promise.all(cells.map((cell) => pointAt(page, cell)));
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  }
  assert.equal((await levelOn(page)).crates.map((row) => row[2]).join(""), ".11111..");
  await measured(page);
  await page.tap('#editor-tabs [value="lab"]');
  assert.match(await page.locator("#win-rate:visible").textContent(), /^\d+%$/);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("on a server with keys, drawing asks for none, and the lab waits to be given one", async (t) => {
  const locked = await startServer("--api-keys", API_KEY);
  t.after(locked.stop);
  const page = await openEditor(t, browser, locked);
  await page.getByRole("button", { name: "Enter a key" }).waitFor();
  assert.equal(await page.isVisible("#key-dialog"), false);
  await page.click("#lab-retry");
  await page.fill("#key", API_KEY);
  await page.keyboard.press("Enter");
  await measured(page);
  await page.locator("#lab-skills", { hasText: /Skill is worth \d+ points?/ }).waitFor();
  assert.ok(!(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).includes(API_KEY));
});

test("the report of simulate --html draws its charts from one file", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "match3-report-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [file, levels] = [join(folder, "report.html"), ["07-jam-jar.json", "12-castle.json", "heart.json"]];
  const printed = execFileSync(BINARY, ["simulate", ...levels, "--games", "30", "--json", "--html", file], { cwd: join(ROOT, "examples/levels"), encoding: "utf8" });
  const page = await browser.newPage();
  t.after(() => page.close());
  const events = [];
  page.on("request", (request) => events.push(request.url())).on("pageerror", (error) => events.push(error.stack));
  await page.goto(pathToFileURL(file).href);
  assert.deepEqual(await page.locator("h2").allTextContents(), levels);
  const rates = printed.trim().split("\n").slice(0, 2).map((line) => `${Math.round(100 * JSON.parse(line).win_rate)}%`);
  assert.deepEqual(await page.locator(".rate").allTextContents(), rates);
  assert.deepEqual(await Promise.all([".curve .dot", "#level-2 .chart", "#level-2 .heat"].map((part) => page.locator(part).count())), [2, 2, 2]);
  assert.deepEqual(events, [pathToFileURL(file).href]);
});
