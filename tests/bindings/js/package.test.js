import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Game, init } from "match3-engine";
import { build, preview } from "vite";
import { launch, openPage } from "../../web/browser.js";
import { startServer } from "../../web/server.js";

test("the README's examples run", async (test) => {
  const server = await startServer();
  test.after(server.stop);
  const readme = readFileSync(new URL("README.md", import.meta.resolve("match3-engine/package.json")), "utf8");
  const printed = [];
  for (const [, example] of readme.matchAll(/^```js\n(.*?)^```/gms)) {
    const script = example.replace("http://127.0.0.1:8080", server.url);
    printed.push((await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", script], { timeout: 60_000 })).stdout);
  }
  assert.equal(printed.length, 3);
  [/19 valid\n$/, /^at once.*row.*and later.*tile/s, /1 0 \[\]\n$/].forEach((expected, index) => assert.match(printed[index], expected));
});

test("a bundle made with no settings plays in a browser", async (test) => {
  const root = fileURLToPath(new URL("bundled/", import.meta.url));
  mkdirSync(root, { recursive: true });
  writeFileSync(`${root}index.html`, `<link rel="icon" href="data:,"><output></output><script type="module">
    import { Game, init } from "match3-engine";
    init().then(() => {
      const game = new Game({}, "bundled");
      document.querySelector("output").textContent = game.play(game.hints()[0]).game.digest;
    });
  </script>`);
  await build({ root, logLevel: "warn" });
  const site = await preview({ root, logLevel: "warn", preview: { host: "127.0.0.1", port: 0 } });
  const browser = await launch();
  try {
    await test.test("its digest is Node's", async (test) => {
      const page = await openPage(test, browser, site.resolvedUrls.local[0]);
      await init();
      const game = new Game({}, "bundled");
      assert.equal(await page.textContent("output:not(:empty)"), game.play(game.hints()[0]).game.digest);
    });
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
});
