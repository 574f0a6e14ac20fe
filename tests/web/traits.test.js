// The editor's pieces: the catalogue's brushes, and the forms for traits, reactions and goals.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch } from "./browser.js";
import { MENAGERIE } from "./levels.js";
import { startServer } from "./server.js";
import { draw, levelOn, openFile, openWithoutLab, showPanel } from "./studio.js";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

const field = (page, name) => page.locator(`#studio :is(input, select)[name="${name}"]`);
const add = (page, list) => page.click(`#studio [name="add"][value="${list}"]`);

async function type(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).blur();
}

async function open(page, level) {
  await openFile(page, "opened.json", JSON.stringify(level));
  await page.locator("#work-name", { hasText: "opened" }).waitFor();
}

test("each piece of the catalogue plays once it is drawn, and leaves nothing behind once it is erased", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  await open(page, { rows: 7, cols: 7, colors: 3 });
  const blank = await levelOn(page);
  for (const { name } of (await server.call("/page/pieces.json")).pieces) {
    await draw(page, name[0].toUpperCase() + name.slice(1), [[3, 3]]);
    const level = await levelOn(page);
    const game = await server.call("/games", { ...level, seed: "drawn" });
    assert.ok(name === "figurine" ? level.pieces[0].at[0].count : game.board.pieces.some((piece) => piece.name === name), name);
    if (name === "chest") assert.ok((await server.play(game.id)).steps.some((step) => step.spawns.some(({ piece }) => piece === "key")));
    if (name === "fossil") assert.equal(game.board.pieces.filter((piece) => piece.name === "sand").length, 2);
    if (name === "balloon") assert.deepEqual(level.pieces[0].exits.map(({ row }) => row), Array(7).fill(0));
    if (["chest", "egg", "acorn", "pinwheel", "fountain", "inkpot"].includes(name)) await draw(page, "Erase", [[3, 3]]);
    else await page.click("#undo");
    assert.deepEqual(await levelOn(page), blank, name);
  }
});

test("a new level names no rules, and an opened one keeps its rules, meta and $schema", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  await draw(page, "Ice", [[1, 1]]);
  assert.equal((await levelOn(page)).rules, undefined);
  assert.doesNotMatch(await page.textContent("#studio"), /rules 2/i);
  const kept = { $schema: "http://localhost:8080/level.schema.json", meta: { title: "Ours", win_rate: 0.35, owner: { id: 0, tags: [] }, notes: "" }, rules: 2 };
  await open(page, { ...kept, rows: 5, cols: 5 });
  await draw(page, "Hole", [[0, 0]]);
  const { $schema, meta, rules } = await levelOn(page);
  assert.deepEqual({ $schema, meta, rules }, kept);
  assert.equal(await page.textContent("#work-facts"), "Ours · 5 × 5 · earlier rules");
});

test("a level with every new trait comes out with the same level_hash, and a zero that the server refuses is kept", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  await open(page, MENAGERIE);
  const [theirs, ours] = await Promise.all([MENAGERIE, await levelOn(page)].map((level) => server.call("/games", level)));
  assert.equal(ours.level_hash, theirs.level_hash);
  assert.match(await page.textContent("#kept-fields"), /for it: seed\.$/);
  await showPanel(page, "json");
  await page.fill("#level-json", JSON.stringify({ tables: [{ name: "default", entries: [{ tile: "@", total: 0 }] }] }));
  await draw(page, "Hole", [[0, 0]]);
  assert.equal((await levelOn(page)).tables[0].entries[0].total, 0);
});

test("marks, hits from afar, reactions, chance, exits, paths, help and the new goals are made with no JSON", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  await showPanel(page, "pieces");
  await add(page, "pieces");
  await field(page, "pieces[0].slot").selectOption("cover");
  await field(page, "pieces[0].shields").check();
  await add(page, "pieces[0].at");
  await type(page, "pieces[0].help", "Find it.");

  await add(page, "pieces");
  await add(page, "pieces[1].hit_by");
  await field(page, "pieces[1].hit_by[2].piece").selectOption("piece");
  await field(page, "pieces[1].hit_by[2].to").selectOption("one");
  await page.locator('[name="pieces[1].hit_by"][value="beside"]').uncheck();
  await add(page, "pieces[1].reactions");
  await field(page, "pieces[1].reactions[0].put").check();
  await field(page, "pieces[1].reactions[0].to").selectOption("beside");
  await type(page, "pieces[1].reactions[0].count", "2");
  await add(page, "pieces[1].reactions");
  await field(page, "pieces[1].reactions[1].on").selectOption("move");
  await field(page, "pieces[1].reactions[1].step").selectOption("ahead");
  await type(page, "pieces[0].name", "ключ");

  await add(page, "pieces");
  await field(page, "pieces[2].slot").selectOption("floor");
  await field(page, "pieces[2].coats").check();
  await field(page, "pieces[2].coats.from").selectOption("touching");

  await showPanel(page, "tables");
  await add(page, "tables");
  await add(page, "tables[0].entries");
  await field(page, "tables[0].entries[1].special").selectOption("row");
  await type(page, "tables[0].entries[1].once_in", "12");
  await type(page, "tables[0].entries[1].first", "3");

  await draw(page, "Piece 2", [[4, 0]]);
  await draw(page, "Path: piece 2", [[4, 0], [4, 2]]);
  await draw(page, "Exit: piece 2", [[4, 2]]);
  await draw(page, "Area: ключ", [[1, 0], [1, 3]]);
  await draw(page, "Spawner", [[0, 0], [0, 7]]);
  await draw(page, "First spawner", [[5, 5]]);

  await showPanel(page, "level");
  await field(page, "goals[0].kind").selectOption("layers");
  await field(page, "goals[0].name").selectOption("piece 2");
  await add(page, "goals");
  await field(page, "goals[1].kind").selectOption("combination");
  await field(page, "goals[1].name").selectOption("line_bomb");
  await type(page, "meta.title", "Keys");

  const level = await levelOn(page);
  const cells = (row, ...cols) => cols.map((col) => ({ row, col }));
  assert.deepEqual(level.pieces, [
    { name: "ключ", slot: "cover", shields: false, at: [{ count: 3, within: cells(1, 0, 1, 2, 3) }] },
    {
      name: "piece 2",
      slot: "body",
      hit_by: ["blast", { by: "cleared", piece: "ключ", to: "one" }],
      reactions: [{ on: "break", put: { tile: "#", special: "bomb" }, to: "beside", count: 2 }, { on: "move", step: "ahead" }],
      exits: cells(4, 2),
      path: cells(4, 0, 1, 2),
      at: cells(4, 0),
    },
    { name: "piece", slot: "floor", hit_by: ["beside", "blast"], coats: { from: "touching" } },
  ]);
  assert.deepEqual(level.meta, { help: { ключ: "Find it." }, title: "Keys" });
  assert.deepEqual(level.tables[0].entries[1], { tile: "#", special: "row", once_in: 12, first: 3 });
  assert.deepEqual(level.spawners.at(-1), { row: 5, col: 5, first: true });
  assert.deepEqual(level.goals, [{ kind: "layers", name: "piece 2" }, { kind: "combination", name: "line_bomb", count: 1 }]);
  assert.equal((await server.call("/games", level)).board.pieces.length, 4);

  await showPanel(page, "pieces");
  await page.click('[name="remove"][value="pieces[0]"]');
  const { pieces, meta } = await levelOn(page);
  assert.deepEqual([pieces[0].hit_by, meta], [["blast"], { title: "Keys" }]);
});
