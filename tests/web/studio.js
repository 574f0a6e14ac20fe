// Working the editor as a designer does.

import { openPage } from "./browser.js";

export async function openEditor(test, browser, server, options) {
  const page = await openPage(test, browser, `${server.url}/#editor`, options);
  await page.locator("#studio").waitFor();
  return page;
}

/** Opens the editor with a lab that never answers, which spares the server its simulations. */
export function openWithoutLab(test, browser, server, options) {
  return openEditor(test, browser, server, { prepare: (page) => page.route("**/simulations", () => {}), ...options });
}

export function showPanel(page, name) {
  return page.click(`#editor-tabs [value="${name}"]`);
}

export async function chooseBrush(page, name) {
  await showPanel(page, "draw");
  await page.locator(".brush", { has: page.getByRole("radio", { name, exact: true }) }).click();
}

export function pointAt(page, [row, col]) {
  return page.locator("#canvas").evaluate((canvas, at) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const size = width / canvas.style.getPropertyValue("--cols");
    return [left + (at.col + 0.5) * size, top + (at.row + 0.5) * size];
  }, { row, col });
}

/** Jumps from each cell to the next, as a quick hand does. */
export async function stroke(page, cells, button = "left") {
  await page.mouse.move(...(await pointAt(page, cells[0])));
  await page.mouse.down({ button });
  for (const cell of cells.slice(1)) await page.mouse.move(...(await pointAt(page, cell)));
  await page.mouse.up({ button });
}

export async function draw(page, brush, ...strokes) {
  await chooseBrush(page, brush);
  for (const cells of strokes) await stroke(page, cells);
}

export async function levelOn(page) {
  return JSON.parse(await page.inputValue("#level-json"));
}

export function openFile(page, name, content) {
  return page.setInputFiles("#level-file", { name, mimeType: "application/json", buffer: Buffer.from(content) });
}

/** Waits until the lab shows the level as it stands, from this many games. */
export function measured(page, games = "2,000") {
  return page.locator("#studio:not(.stale) #lab-status", { hasText: `from ${games} games` }).waitFor({ state: "attached" });
}
