// Drives the page as a player does, and reads back what it drew.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--no-first-run"];
/** Chromium logs every refusal and lost answer of the API, and the tests cause those on purpose. */
const API_FAILURE = /^Failed to load resource.* http:\/\/[^/]+\/(games|flow|replays|simulations|variations|levels|page\/levels)/;

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

export function launch() {
  const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
  return chromium.launch({ executablePath, args: QUIET });
}

/**
 * Opens a page, after giving it to `prepare`. With `beside`, it is another tab of that page's browser.
 * The test fails on any error, policy violation or request to an origin other than its own or `api`.
 * Unless it `follows`, its waits for news never end, so that a test can move a game on behind its back.
 */
export async function openPage(test, browser, url, { api = url, follows, prepare, beside, ...options } = {}) {
  const context = beside?.context() ?? await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const origins = [url, api].map((allowed) => new URL(allowed).origin);
  const faults = [];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    const text = `${message.text()} ${message.location().url}`;
    if (message.type() === "error" && !API_FAILURE.test(text)) faults.push(text);
  });
  await context.route((target) => !origins.includes(target.origin), (route) => {
    faults.push(`request to ${route.request().url()}`);
    return route.abort();
  });
  if (!follows) {
    await page.addInitScript(() => {
      const send = fetch;
      globalThis.fetch = (target, request) => (String(target).includes("&wait=") ? new Promise(() => {}) : send(target, request));
    });
  }
  await page.addInitScript(() => {
    // The pages run on Safari 16, which has none of these.
    const newer = [[AbortSignal, "any"], [URL, "canParse"], [URL, "parse"], [Response, "json"], [globalThis, "requestIdleCallback"]];
    for (const [owner, name] of newer) delete owner[name];
    addEventListener("securitypolicyviolation", (event) => console.error(`violation of ${event.violatedDirective}`));
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Opens a new game of `level`. */
export async function openGame(test, browser, server, level, options) {
  const { id } = await server.call("/games", level);
  const page = await openPage(test, browser, `${server.url}/?game=${id}`, options);
  // Every animation still runs, only sooner.
  await (await page.context().newCDPSession(page)).send("Animation.setPlaybackRate", { playbackRate: 5 });
  await atRest(page, 0);
  return { page, id };
}

/** Holds back the next request to `pattern`. `sent` resolves when the page makes it, and `release` lets it go on. */
export async function holdRequest(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.fallback()), { times: 1 });
  return { sent: page.waitForRequest(pattern), release };
}

/** Waits until the board is at rest on a turn, and gives the game's id. */
export function atRest(page, turn) {
  return page.locator(`#board[aria-busy="false"][data-turn="${turn}"]`).getAttribute("data-game");
}

export function centerOf(page, { row, col }) {
  return page.locator("#board").evaluate((board, at) => {
    const { left, top, width } = board.getBoundingClientRect();
    const size = width / board.style.getPropertyValue("--cols");
    return { x: left + (at.col + 0.5) * size, y: top + (at.row + 0.5) * size };
  }, { row, col });
}

export async function click(page, cell) {
  const { x, y } = await centerOf(page, cell);
  await page.mouse.click(x, y);
}

/** Gives a check that the board has not been drawn afresh since, so that what it shows came from steps alone. */
export async function watchForRedraw(page) {
  const floor = await page.locator("#board > .floor").elementHandle();
  return async () => assert.ok(await floor.evaluate((element) => element.isConnected), "the board was redrawn");
}

export async function drag(page, { from, to }) {
  const [start, end] = [await centerOf(page, from), await centerOf(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 2 });
  await page.mouse.up();
}

/** The pictures that a tile is made of. */
function picturesOf(tile, special) {
  if (tile === "!") return ["row", "column"].includes(special) ? [`${special}-rocket`] : [special, "power"];
  return "._&=".includes(tile) ? [] : [...new Set([{ "@": "drop", "*": "rainbow" }[tile] ?? tile, special ?? []].flat())];
}

/** Compares a board with the pictures on the screen, each placed and sized by how it is drawn. */
export async function assertDrawn(page, board, selector = "#board") {
  const drawn = await page.locator(selector).evaluate((element) => {
    const frame = element.getBoundingClientRect();
    const size = frame.width / element.style.getPropertyValue("--cols");
    return [...element.querySelectorAll(".tile, .face")].flatMap((piece) => {
      const { left, top, width, height } = piece.getBoundingClientRect();
      const [row, col, rows, cols] = [top - frame.top, left - frame.left, height, width].map((pixels) => Math.round((10 * pixels) / size) / 10);
      const pictures = [...piece.querySelectorAll(":scope > svg > use")].map((use) => document.querySelector(use.getAttribute("href")).id.slice(4));
      if (piece.matches(".tile")) return pictures.map((name) => `${row},${col} ${name}`);
      const { kind, slot } = piece.parentElement.dataset;
      const isPictured = pictures.includes(`${slot}-${kind.split(" ").at(-1)}`) || ([slot, "mark"].some((name) => pictures.includes(name)) && piece.querySelector(".lettering"));
      const [layers, countdown] = ["b", ".countdown"].map((badge) => piece.querySelector(badge)?.textContent);
      const colors = [...piece.querySelectorAll(".colors use")].map((use) => use.getAttribute("href").at(-1));
      const charge = piece.querySelectorAll(".charge .lit").length;
      return `${row},${col} ${isPictured ? kind : pictures} x${layers ?? (colors.length || 1)} ${rows}x${cols} ${countdown} ${colors} ${charge}`;
    });
  });
  const expected = [];
  const pieces = [...(board.pieces ?? [])];
  board.tiles.forEach((line, row) => [...line].forEach((tile, col) => {
    const special = board.specials?.find((found) => found.row === row && found.col === col)?.kind;
    expected.push(...picturesOf(tile, special).map((name) => `${row},${col} ${name}`));
    for (const [name, grid] of Object.entries({ jelly: board.jelly, lock: board.locks, crate: board.crates })) {
      if (Number(grid?.[row][col])) pieces.push({ name, row, col, layers: grid[row][col] });
    }
  }));
  // Every piece that counts its hits in these tests is full at two.
  for (const { name, row, col, layers, rows = 1, cols = 1, countdown, colors = [], times_hit = 0 } of pieces) {
    expected.push(`${row},${col} ${name} x${layers} ${rows}x${cols} ${countdown} ${colors} ${times_hit % 2}`);
  }
  assert.deepEqual(drawn.sort(), expected.sort());
}

/** Waits for a turn, checks the page against the server's game, and gives that game. */
export async function assertInStep(page, server, turn) {
  const game = await server.call(`/games/${await atRest(page, turn)}`);
  assert.equal(game.turn, turn);
  await assertDrawn(page, game.board);
  assert.equal(await page.textContent("#score"), game.score.toLocaleString("en"));
  assert.equal(await page.textContent("#moves"), String(game.moves_left ?? "∞"));
  assert.equal(await page.locator("#stars .earned").count(), game.stars ?? 0);
  const goals = (game.goals ?? []).map(({ remaining }) => (remaining ? remaining.toLocaleString("en") : "✓"));
  assert.deepEqual(await page.locator("#goals b").allTextContents(), goals);
  return game;
}

/** Pastes a record on the Replay screen, and gives the verdict. */
export async function verify(page, record) {
  await page.fill("#record", typeof record === "string" ? record : JSON.stringify(record));
  await page.click("#verify");
  await page.locator('#replay-board[aria-busy="false"]').waitFor({ state: "attached" });
  return page.textContent("#verdict");
}
