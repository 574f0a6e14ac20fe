import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { assertDrawn, holdRequest, launch, openPage, verify } from "./browser.js";
import { BUSY_LEVEL, startServer } from "./server.js";

let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startServer(), launch()])));
after(() => Promise.all([server?.stop(), browser?.close()]));

/** Plays three swaps and a grant, and ends the game. */
async function endedGame() {
  const { id, board } = await server.call("/games", BUSY_LEVEL);
  const boards = [board];
  for (let turn = 0; turn < 3; turn++) boards.push((await server.play(id)).game.board);
  await server.call(`/games/${id}/grants`, { grant_id: "order", moves: 5, boosters: { hammer: 2 } });
  await server.call(`/games/${id}/finish`, {});
  return { id, boards, record: await server.call(`/games/${id}/record`) };
}

test("a replay goes to the bad move, and steps through each board", async (t) => {
  const { id, boards, record } = await endedGame();
  const page = await openPage(t, browser, `${server.url}/?game=${id}`);
  await page.click("#watch-replay");
  await page.getByText("This record is valid").waitFor();
  record.moves[2].score += 20;
  assert.match(await verify(page, record), /invalid at move 3.*score_mismatch/);
  assert.equal(await page.getAttribute("#verdict", "class"), "error");
  assert.match(await page.textContent("li.diverged"), /^3\. swap/);
  for (const [control, turn] of [[undefined, 2], ["back", 1], ["back", 0], ["next", 1], ["next", 2]]) {
    if (control) await page.click(`#replay-${control}`);
    await page.getByText(`Turn ${turn} of 2`).waitFor();
    await assertDrawn(page, boards[turn], "#replay-board");
    assert.equal(await page.locator(".mark.diverged").count(), turn === 2 ? 2 : 0);
  }
  assert.equal(await page.evaluate(() => document.activeElement.id), "replay-back");
});

test("a grant is listed with its amounts", async (t) => {
  const page = await openPage(t, browser, `${server.url}/#replay`);
  await verify(page, (await endedGame()).record);
  assert.equal(await page.locator("#replay-moves li").last().textContent(), "4. grant moves +5, hammer +2");
});

test("an edit clears the verdict, even one that is on its way", async (t) => {
  const { record } = await endedGame();
  const page = await openPage(t, browser, `${server.url}/#replay`);
  assert.match(await verify(page, record), /is valid/);
  await page.locator("#record").press("Space");
  assert.equal(await page.textContent("#verdict"), "");
  const { sent, release } = await holdRequest(page, "**/replays?*");
  await page.click("#verify");
  await sent;
  await page.fill("#record", JSON.stringify({ ...record, score: 1 }));
  release();
  await page.locator('#replay-board[aria-busy="false"]').waitFor({ state: "attached" });
  assert.equal(await page.textContent("#verdict"), "");
});

test("presses during an animation all count", async (t) => {
  const { record } = await endedGame();
  const page = await openPage(t, browser, `${server.url}/#replay`, { reducedMotion: "no-preference" });
  // In one task, so that the first press is still at work on any machine.
  const press = (...ids) => page.evaluate((all) => all.forEach((id) => document.getElementById(id).click()), ids);
  await verify(page, record);
  await press("replay-next", "replay-next", "replay-next");
  await page.getByText("Turn 3 of 4").waitFor();
  await page.fill("#record", JSON.stringify({ ...record, score: 1 }));
  await press("replay-next", "verify");
  await page.getByText("This record is invalid").waitFor();
});

test("a record that cannot be verified accuses nobody, and is judged as it was written", async (t) => {
  const live = await server.call(`/games/${(await server.call("/games", {})).id}/record`);
  const repeated = JSON.stringify((await endedGame()).record).replace("{", '{"score":999999,');
  const page = await openPage(t, browser, `${server.url}/#replay`);
  for (const [record, cause] of [[live, /when its game ends/], ["{", /JSON/], [repeated, /duplicate field `score`/]]) {
    const verdict = await verify(page, record);
    assert.match(verdict, /^This record cannot be verified/);
    assert.match(verdict, cause);
    assert.equal(await page.getAttribute("#verdict", "class"), "caution");
  }
  await page.locator("summary").first().click();
  assert.equal(await page.locator("details[open] pre").first().textContent(), repeated);
});

test("a flagged game shows each move against the other streams", async (t) => {
  const record = JSON.parse(await readFile(new URL("../../examples/look-ahead.json", import.meta.url), "utf8"));
  const page = await openPage(t, browser, `${server.url}/#replay`);
  assert.match(await verify(page, record), /valid/);
  assert.match(await page.textContent("#game-evidence"), /^Flagged for look-ahead: evidence \d+\.\d\d\. An honest game/);
  assert.equal(await page.locator("#replay-moves .weighed").count(), record.moves.length);
  const heavy = page.locator("#replay-moves button:has(.weighty)").first();
  const points = (await heavy.textContent()).match(/ {2}\+([\d,]+)/)[1];
  await heavy.click();
  await page.getByText(new RegExp(`^Evidence \\+.*${points} points, usually \\d+; as many on \\d+ of 127 other`)).waitFor();
  await page.check("#thorough");
  await page.locator('.weighed[title*="of 255 other"]').first().waitFor();

  await verify(page, { ...record, moves: record.moves.slice(0, 1) });
  assert.match(await page.textContent("#game-evidence"), /^Not flagged/);
  await verify(page, { ...record, score: 1 });
  assert.equal(await page.locator("#evidence:visible, .weighed").count(), 0);
});
