import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { extname } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { Game, init } from "match3-engine";
import { launch, openPage } from "../../web/browser.js";
import { API_KEY, startServer } from "../../web/server.js";
import { startLink } from "./link.js";

test("the README's examples run", async (test) => {
  const server = await startServer("--api-keys", API_KEY);
  test.after(server.stop);
  const readme = readFileSync(new URL("README.md", import.meta.resolve("match3-engine/package.json")), "utf8");
  const printed = [];
  for (const [, example] of readme.matchAll(/^```js\n(.*?)^```/gms)) {
    const script = example.replace("http://127.0.0.1:8080", server.url);
    printed.push((await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", script], { timeout: 60_000, env: { MATCH3_KEY: API_KEY } })).stdout);
  }
  assert.equal(printed.length, 5);
  [/^won 9 true\n$/, /^move.*burst.*appear/s, /19 valid\n$/, /^at once.*row.*and later.*tile/s, /1 0 \[\]\n$/].forEach((expected, index) => assert.match(printed[index], expected));
});

test("the module is at most 300 KB gzipped", () => {
  const { length } = gzipSync(readFileSync(new URL(import.meta.resolve("match3-engine/match3.wasm"))), { level: 9 });
  assert.ok(length <= 300_000, `it is ${length} bytes`);
});

test("with no settings, it plays in Vite's build and in its dev servers", async (test) => {
  const root = fileURLToPath(new URL("bundled/", import.meta.url));
  mkdirSync(root, { recursive: true });
  writeFileSync(`${root}index.html`, `<link rel="icon" href="data:,"><output></output><script type="module">
    import { Game, init } from "match3-engine";
    init().then(() => {
      const game = new Game({}, "bundled");
      return game.play(game.hints()[0]).game.digest;
    }).catch(String).then((text) => (document.querySelector("output").textContent = text));
  </script>`);
  await init();
  const game = new Game({}, "bundled");
  const { digest } = game.play(game.hints()[0]).game;
  const [browser, address] = [await launch(), { host: "127.0.0.1", port: 0 }];
  test.after(() => browser.close());
  const options = { root, logLevel: "warn", preview: address, server: address };
  const build = (vite) => vite.build(options).then(() => vite.preview(options));
  const dev = async (vite) => (await vite.createServer(options)).listen();
  for (const [name, serve] of [["vite", build], ["vite", dev], ["vite-7", dev], ["vite-6", dev]]) {
    await test.test(`${name} ${serve.name}`, async (test) => {
      process.env.NODE_ENV = serve === dev ? "development" : "production";
      const site = await serve(await import(name));
      const page = await openPage(test, browser, site.resolvedUrls.local[0]);
      test.after(() => site.close());
      assert.equal(await page.textContent("output:not(:empty)"), digest);
    });
  }
  // The copy of the module for development is not in a build.
  assert.deepEqual(readdirSync(`${root}dist/assets`).filter((name) => statSync(`${root}dist/assets/${name}`).size > 100_000).map(extname), [".wasm"]);
});

test("the guide's game plays, outlasts a reload with no signal, syncs, and takes a second pass", async (test) => {
  const [server, browser] = [await startServer("--api-keys", API_KEY, "--cors-origins", "*"), await launch()];
  test.after(() => Promise.all([server.stop(), browser.close()]));
  const link = await startLink(test, server);
  const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
  const blocksOf = (language) => [...read("docs/guides/kit.md").matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, block]) => block).join("");
  await server.call("/levels/02-orchard", JSON.parse(read("examples/levels/02-orchard.json")), "PUT");
  const root = fileURLToPath(new URL("guide/", import.meta.url));
  mkdirSync(`${root}public`, { recursive: true });
  const givePass = async () => writeFileSync(`${root}public/pass.json`, JSON.stringify(await server.call("/passes", { reference: "ada", games: 1, allowance: { moves: 5 } })));
  await givePass();
  writeFileSync(`${root}index.html`, blocksOf("html"));
  writeFileSync(`${root}main.js`, `${blocksOf("js").replace("http://127.0.0.1:8081", link.url)}globalThis.session = session;`);
  const site = await (await (await import("vite")).createServer({ root, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } })).listen();
  test.after(() => site.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (fault) => faults.push(fault.stack));
  const says = (text) => page.locator("output", { hasText: text }).waitFor();

  await page.goto(site.resolvedUrls.local[0]);
  await says("left, saved");
  link.down = true;
  const [{ from, to }, { id, moves_left: moves }] = await page.evaluate(() => [globalThis.session.hints()[0], globalThis.session.state]);
  for (const { row, col } of [from, to]) await page.click("#board", { position: { x: 48 * col + 24, y: 48 * row + 24 } });
  await says(`${moves - 1} moves left, kept on this device`);
  await page.waitForFunction(() => !document.getAnimations().some(({ playState }) => playState === "running") && document.querySelectorAll("#board div").length === globalThis.session.scene.things.length);
  await page.reload();
  await says(`${moves - 1} moves left, kept on this device`);
  link.down = false;
  await page.click("button");
  await says(`${moves + 4} moves left, saved`);
  await page.evaluate(() => globalThis.session.finish());
  await givePass();
  await page.reload();
  await says(`playing, ${moves} moves left, saved`);
  assert.deepEqual([(await server.call(`/games/${id}`)).turn, faults], [2, []]);
});
