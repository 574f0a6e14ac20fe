// What the editor tells a designer: advice, refusals, what a stroke did, and figures in words.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { goalName, inPoints, likelyRange } from "../../web/shared/charts.js";
import { PHONE, launch } from "./browser.js";
import { startServer } from "./server.js";
import { draw, levelOn, openEditor, openFile, openWithoutLab, showPanel } from "./studio.js";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

const at = (row, col) => ({ row, col });

test("advice shows on Save and in its dialog, on a phone", async (t) => {
  const page = await openEditor(t, browser, server, PHONE);
  await draw(page, "Drop", [[7, 1]]);
  await page.getByRole("button", { name: /^Save, with \d pieces? of advice$/ }).click();
  await page.locator("#save-advice li:visible", { hasText: "starts on an exit" }).waitFor();
  await page.click("#close-save");
  await page.click("#undo");
  await page.locator("#save-level:not([data-advice])").waitFor();
});

test("a refusal marks the cell to change, and Erase there mends it", async (t) => {
  const page = await openEditor(t, browser, server, { prepare: (tab) => tab.route("**/simulations", (route) => route.continue({ postData: { ...route.request().postDataJSON(), games: 1 } })) });
  const shape = ["#####", "#####", "##.##", "#####", "#####"];
  const cases = {
    portal: [{ portals: [{ from: at(4, 0), to: at(2, 2) }] }, [2, 2]],
    spawner: [{ spawners: [at(2, 2)] }, [2, 2]],
    jelly: [{ jelly: [".....", ".....", "..1..", ".....", "....."] }, [2, 2]],
    belt: [{ conveyors: [{ cells: [at(2, 1), at(2, 2), at(2, 3)] }] }, [2, 2]],
    arrow: [{ directions: [".....", ".....", ".....", ".....", "^...."] }, [4, 0]],
    loop: [{ portals: [{ from: at(4, 1), to: at(1, 1) }] }, [4, 1]],
  };
  for (const [name, [fields, cell]] of Object.entries(cases)) {
    await openFile(page, `${name}.json`, JSON.stringify({ shape, move_limit: 1, ...fields }));
    await page.locator("#editor-error:visible", { hasText: `row ${cell[0]}, col ${cell[1]}` }).waitFor();
    const marked = await page.locator("#canvas .refused").evaluateAll((marks) => marks.map((mark) => {
      const [{ x, y, width }, board] = [mark, mark.closest("#canvas")].map((element) => element.getBoundingClientRect());
      return [y - board.y, x - board.x].map((pixels) => Math.round(pixels / width));
    }));
    assert.deepEqual(marked, [cell], name);
    await draw(page, "Erase", [cell]);
    const level = await levelOn(page);
    assert.deepEqual(level.shape, shape, name);
    await server.call("/games", level);
  }
});

test("a stroke that does nothing, or removes something, says so", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  for (const [brush, cells, words] of [
    ["Hole", [[0, 0]], ""],
    ["Jelly", [[0, 0]], "Nothing changed. That is a hole. Fill it with Tile first."],
    ["Erase", [[3, 3]], "Nothing changed. There is nothing to erase there."],
    ["Cake", [[7, 7]], "Nothing changed. It does not fit there, since it would lie on a hole or off the board."],
    ["Portal", [[1, 1], [0, 0]], "Nothing changed. A portal needs two cells, and neither may be a hole."],
    ["Portal", [[1, 1], [5, 5]], ""],
    ["Portal", [[1, 1], [6, 6]], "That removed 1 portal."],
    ["Jelly", [[4, 0], [4, 2]], ""],
    ["Jelly", [[4, 0], [4, 1]], "That removed 2 jellies."],
    ["Crate", [[4, 1], [4, 2]], ""],
    ["Egg", [[4, 1]], "That removed 1 crate."],
    ["Hole", [[4, 2]], "That removed 1 jelly and 1 crate."],
  ]) {
    const before = await levelOn(page);
    await draw(page, brush, cells);
    assert.deepEqual(await page.locator("#loss-words:visible").allTextContents(), words ? [words] : [], brush);
    assert.equal(await page.isVisible("#undo-loss"), words.startsWith("That removed"));
    if (words.startsWith("Nothing")) assert.deepEqual(await levelOn(page), before);
  }
  await page.click("#undo-loss");
  assert.equal((await levelOn(page)).crates[4], "..1.....");
});

test("comments go to the notes that the server would make of them, and stay through edits", async (t) => {
  const page = await openWithoutLab(t, browser, server);
  const [text, notes] = ["jsonc", "txt"].map((ending) => readFileSync(new URL(`../support/commented.${ending}`, import.meta.url), "utf8").trimEnd());
  await openFile(page, "pond.json", text.replaceAll("\n", "\r\n"));
  await page.locator("#work-name", { hasText: "pond" }).waitFor();
  assert.deepEqual((await levelOn(page)).meta, { title: "http://a/*b*/ #1", notes });
  await showPanel(page, "level");
  await page.getByRole("textbox", { name: "Notes" }).press("Control+End");
  await page.keyboard.type("\nMore");
  await draw(page, "Hole", [[0, 0]]);
  assert.equal((await levelOn(page)).meta.notes, `${notes}\nMore`);

  await showPanel(page, "json");
  await page.fill("#level-json", '{"rows": 4, // small\n}');
  await draw(page, "Hole", [[0, 0]]);
  assert.equal((await levelOn(page)).meta.notes, "rows: small");
});

test("intervals, gaps and goals are put in words", () => {
  const intervals = [[0.998, 1], [0.97, 0.999], [0, 0.002], [0.001, 0.03], [0.498, 0.502], [0.84, 0.87]];
  assert.deepEqual(intervals.map((pair) => likelyRange(...pair)), ["over 99%", "97% or more", "under 1%", "3% or less", "about 50%", "84% to 87%"]);
  assert.deepEqual([0.01, -0.001, 0.72].map(inPoints), ["1 point", "0 points", "72 points"]);
  const goals = [{ kind: "color", color: "R", count: 60 }, { kind: "crates" }, { kind: "drops", count: 1 }, { kind: "piece", name: "bush", count: 2 }, { kind: "combination", count: 2 }];
  assert.deepEqual(goals.map(goalName), ["60 red tiles", "every crate", "1 drop", "2 bushes", "2 combinations"]);
});
