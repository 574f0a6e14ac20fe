import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once as nextEvent } from "node:events";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { PHONE, launch } from "../../web/browser.js";
import { API_KEY, startServer } from "../../web/server.js";
import { once, startLink } from "./link.js";

const EXAMPLE = new URL("../../../examples/offline/", import.meta.url);
const server = await startServer("--api-keys", API_KEY, "--cors-origins", "*");
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));

async function startBackend(test, env) {
  const backend = spawn(process.execPath, [fileURLToPath(new URL("backend.js", EXAMPLE))], { env: { ...env, PORT: "0" }, stdio: ["ignore", "pipe", "inherit"] });
  test.after(() => backend.kill());
  const [line] = await nextEvent(createInterface(backend.stdout), "line", { signal: AbortSignal.timeout(60_000) });
  return { backend, baseURL: line.match(/http:\S+/)[0] };
}

/** Opens the app, and waits until it has its files, its pass and its levels. */
async function openApp(test, env) {
  const link = await startLink(test, server);
  const { backend, baseURL } = await startBackend(test, env ?? { MATCH3_URL: link.url, MATCH3_KEY: API_KEY });
  const context = await browser.newContext({ ...PHONE, reducedMotion: "reduce", baseURL });
  const [faults, questions] = [[], []];
  context.setDefaultTimeout(60_000);
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("dialog", (dialog) => (questions.push(dialog.message()), dialog.accept()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto("/");
  await page.locator("#levels button").first().waitFor();
  await page.evaluate(() => navigator.serviceWorker.ready);
  return { link, backend, context, page, questions, setOffline: (offline) => context.setOffline((link.down = offline)) };
}

const atRest = (page) => page.locator('#board[aria-busy="false"]').waitFor({ state: "attached" });
const says = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();
const enter = (page, name) => page.locator(`#levels [value="${name}"]`).dispatchEvent("click").then(() => atRest(page));
const press = (page, name) => page.locator("button:visible", { hasText: name }).dispatchEvent("click").then(() => atRest(page));

/** Drags the hint, as a player would. */
async function playHint(page) {
  const [turn, ...points] = await page.evaluate(async () => {
    document.querySelector("#hint").click();
    const [{ dataset }, canvas] = ["#board", "#board canvas"].map((selector) => document.querySelector(selector));
    const [{ left, top, width }, { centerOf }] = [canvas.getBoundingClientRect(), await import("/art.js")];
    const scale = width / canvas.width;
    return [Number(dataset.turn), ...JSON.parse(dataset.hint).map(centerOf).map(({ x, y }) => [left + x * scale, top + y * scale])];
  });
  await page.mouse.move(...points[0]);
  await page.mouse.down();
  await page.mouse.move(...points.at(-1));
  await page.mouse.up();
  await page.locator(`#board[aria-busy="false"][data-turn="${turn + 1}"]`).waitFor();
}

/** Gives the saga's passes and games, after replacing the last `old` in its save. */
function editSave(page, old = "", replacement = "") {
  return page.evaluate(async ([old, replacement]) => {
    let save;
    await (await import("match3-engine")).browserStore().update("saga/games/", (text) => (save = text.replace(new RegExp(`(.*)${old}`, "s"), `$1${replacement}`)));
    const [head, ...games] = save.trimEnd().split("\n").map((line) => JSON.parse(line.split("\t")[0]));
    return { ...head, games: games.map(({ summary }) => summary) };
  }, [old, replacement]);
}

test("it plays ten new levels with no network, is reloaded, and syncs to the same results", async (test) => {
  const { link, backend, page, questions, setOffline } = await openApp(test);
  await setOffline(true);
  // Only the service worker can serve the reload now.
  backend.kill();
  const names = await page.locator("#levels button").evaluateAll((all) => all.slice(12, 22).map(({ value }) => value));
  const scores = [];
  for (const name of names) {
    await enter(page, name);
    await playHint(page);
    if (name === names[4]) await page.reload().then(() => page.locator('#board[aria-busy="false"][data-turn="1"]').waitFor());
    await playHint(page);
    scores.push(await page.textContent("#score"));
    await press(page, "Map");
  }
  await page.reload();
  await says(page, "#sync", "No signal: 10 games to send");
  link.onAnswer = once(() => "lose");
  await setOffline(false);
  await says(page, "#sync", "All saved");
  const served = await Promise.all((await editSave(page)).games.map(({ id }) => server.call(`/games/${id}`)));
  assert.deepEqual(served.map(({ level_name, turn, score }) => [level_name, turn, score.toLocaleString("en")]), names.map((name, index) => [name, 2, scores[index]]));
  assert.match(questions[0], /^Give up your game of/);
});

test("purchases outlast lost answers, giving up and a restore, and what does not count is told", async (test) => {
  const { link, page, questions } = await openApp(test);
  const restored = await server.restoredCopy(test);
  await enter(page, "01-meadow");
  const moves = Number(await page.textContent("#moves"));
  link.onAnswer = () => "lose";
  for (const name of ["+5 moves", "+5 moves", "🔀"]) await press(page, name);
  assert.equal(await page.textContent("#moves"), String(moves + 10));
  await press(page, "Give up");
  assert.deepEqual(questions, ["Give up this game?"]);
  link.onAnswer = undefined;
  for (const truth of [server, restored]) {
    link.target = truth.url;
    await page.reload();
    const { games: [{ id }], passes: [pass] } = await editSave(page);
    while (!(await truth.call(`/games/${id}`).catch(() => ({}))).end_reason) await page.waitForTimeout(100);
    assert.deepEqual((await truth.call(`/passes/${pass.id}`)).spent, { moves: 10, boosters: { shuffle: 1 } });
    await says(page, "#sync", "All saved");
  }

  await enter(page, "02-orchard");
  await playHint(page);
  await says(page, "#sync", "All saved");
  link.down = true;
  await restored.call(`/games/${(await editSave(page)).current}/finish`, { void: true });
  await playHint(page);
  link.down = false;
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await says(page, "#notice", "1 move on Orchard did not count");
  await says(page, "#ending", "was cancelled");
  assert.equal(await page.textContent("#sync"), "Something was not saved");
  await press(page, "OK");

  await editSave(page, '"seed":"', '"seed":"damaged ');
  await page.reload();
  await says(page, "#notice", "its save was damaged");
  await enter(page, "03-crossroads");
  await playHint(page);
});

test("with a server of its own it can be installed, has continues and a plane mode, and its short renderer plays every example level", async (test) => {
  const tight = new URL("../levels/tight.json", EXAMPLE);
  writeFileSync(tight, JSON.stringify({ move_limit: 1, goals: [{ kind: "score", count: 1e9 }] }));
  const { context, page } = await openApp(test, { MATCH3_BIN: process.env.MATCH3_BIN, DATABASE_URL: "sqlite://not-this.db" });
  rmSync(tight);
  assert.deepEqual(readdirSync(".").filter((name) => name.endsWith(".db")), ["tunnel-gems.db"]);
  const session = await context.newCDPSession(page);
  const [{ errors }, { installabilityErrors }] = [await session.send("Page.getAppManifest"), await session.send("Page.getInstallabilityErrors")];
  assert.deepEqual([errors, installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")], [[], []]);
  await page.click("#plane");
  await press(page, "New pass");
  await says(page, "#notice", "needs a signal");
  await page.click("#plane");
  await press(page, "New pass");
  assert.ok(await page.isHidden("#notice"), "a retry that works takes the notice away");
  await page.click("#plane");
  await enter(page, "tight");
  await playHint(page);
  await says(page, "#ending", "Out of moves");
  await press(page, "Continue");
  await page.reload();
  await says(page, "#sync", "No signal: 1 game to send");
  await says(page, "#moves", /^5$/);
  await page.click("#plane");
  await says(page, "#sync", "All saved");

  assert.ok(readFileSync(new URL("public/renderer.js", EXAMPLE), "utf8").trimEnd().split("\n").length <= 150);
  const folder = new URL("../levels/", EXAMPLE);
  const levels = readdirSync(folder).filter((name) => name.endsWith(".json")).map((name) => readFileSync(new URL(name, folder), "utf8"));
  const turns = await page.evaluate(async (levels) => {
    const [{ Game, Session }, { Renderer }, { centerOf }] = await Promise.all([import("match3-engine"), import("/renderer.js"), import("/art.js")]);
    const [renderer, turns] = [await Renderer.on(document.createElement("div")), []];
    for (const level of levels) {
      const session = Session.offline(new Game(level, "seed"));
      renderer.show(session.scene);
      for (let move = 0; move < 2; move++) {
        const { now, later } = session.play(session.hints()[0]);
        for (const timeline of [now, await later]) await renderer.play(timeline);
      }
      const isDrawn = ({ id, at }) => renderer.sprites.get(id)?.position.equals(centerOf(at)) && renderer.sprites.get(id).scale.x > 0.99;
      turns.push(session.scene.things.every(isDrawn) && session.scene.things.length === renderer.sprites.size && session.state.turn);
    }
    return turns;
  }, levels);
  assert.deepEqual(turns, levels.map(() => 2));
});
