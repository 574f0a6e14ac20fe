// Draws a level's dealt board with the page's own art: `node tests/web/picture.js LEVEL.json OUT.png`.
// Needs `npm ci` in this folder, Chromium on PATH, and a built server, in `target/debug` or at MATCH3_BIN.

import { readFileSync } from "node:fs";
import { atRest, launch } from "./browser.js";
import { startServer } from "./server.js";

const CELL_PIXELS = 64;
/** Leaves room for the rim, and for what stands on it. */
const MARGIN_PIXELS = 20;

const [levelFile, pictureFile] = process.argv.slice(2);
if (!pictureFile) {
  console.error("usage: node tests/web/picture.js LEVEL.json OUT.png");
  process.exit(2);
}

const level = JSON.parse(readFileSync(levelFile, "utf8"));
const server = await startServer();
let browser;
try {
  // A fixed seed draws the same picture each time.
  const { id, board } = await server.call("/games", { seed: "picture", ...level });
  const [width, height] = [board.tiles[0].length, board.tiles.length].map((cells) => cells * CELL_PIXELS + 2 * MARGIN_PIXELS);
  browser = await launch();
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.goto(`${server.url}/?game=${id}`);
  await atRest(page, 0);
  await page.locator("#board").evaluate((element, [cell, margin]) => {
    document.body.replaceChildren(element, document.querySelector("body > svg"));
    document.body.style.background = "none";
    element.style.cssText += `--cell: ${cell}px; position: absolute; top: ${margin}px; left: ${margin}px`;
  }, [CELL_PIXELS, MARGIN_PIXELS]);
  await page.setViewportSize({ width, height });
  await page.screenshot({ path: pictureFile });
} finally {
  await Promise.all([browser?.close(), server.stop()]);
}
