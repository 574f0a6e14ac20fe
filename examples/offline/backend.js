// Stands in for a studio's backend: it serves the app, stores the levels and gives out passes. Moves never pass through it.

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join, sep } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { randomId } from "match3-engine";

const { MATCH3_URL, MATCH3_KEY = randomId(), MATCH3_BIN = "match3", PORT = "8090" } = process.env;
/** A real backend takes the allowance out of the player's wallet, and closes the pass before to get back what is left. */
const PASS = { games: 100, allowance: { moves: 50, countdown: 50, boosters: { hammer: 5, row: 3, shuffle: 3 } } };
/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

const site = createServer().listen(Number(PORT), "127.0.0.1");
await once(site, "listening");
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.address()).port}`;
const server = MATCH3_URL ?? await startMatch3();
for (const [name, level] of filesIn(new URL("../levels", import.meta.url), "")) {
  // Each level gets continues, so that a game that runs out of moves waits for more.
  if (name.endsWith(".json")) await call("PUT", `levels/${basename(name, ".json")}`, JSON.stringify({ continues: 2, ...JSON.parse(level.toString()) }));
}

let files = readApp();

function readApp() {
  const app = new Map([
    ...filesIn(new URL("public", import.meta.url), ""),
    ...filesIn(new URL(".", import.meta.resolve("match3-engine")), "engine/").filter(([name]) => !/(embedded|development)\.js$|\.ts$/.test(name)),
    ["pixi.js", readFileSync(new URL("../dist/pixi.min.mjs", import.meta.resolve("pixi.js")))],
    ["config.json", Buffer.from(JSON.stringify({ server }))],
  ]);
  // A browser installs the service worker anew whenever this file changes.
  const version = createHash("sha256").update(Buffer.concat([...app.values()])).digest("hex");
  return app.set("precache.js", Buffer.from(`self.PRECACHE = ${JSON.stringify({ version, paths: ["./", ...app.keys()] })};`));
}

/** @param {URL} url @param {string} prefix @returns {[string, Buffer][]} */
function filesIn(url, prefix) {
  const folder = fileURLToPath(url);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [prefix + name.replaceAll(sep, "/"), readFileSync(join(folder, name))]);
}

/** Runs a server that lasts as long as this process, and gives its URL. */
async function startMatch3() {
  // It gets no other variable, since a developer's `DATABASE_URL` may name a database that matters.
  const env = { PATH: process.env.PATH, MATCH3_API_KEYS: MATCH3_KEY };
  const flags = ["--listen", "127.0.0.1:0", "--database-url", "sqlite://tunnel-gems.db", "--cors-origins", origin, "--log", "warn"];
  const child = spawn(MATCH3_BIN, flags, { env, stdio: ["ignore", "pipe", "inherit"] });
  child.on("exit", (code) => process.exit(code));
  process.on("exit", () => child.kill());
  process.on("SIGTERM", () => process.exit());
  const [line] = await once(createInterface(child.stdout), "line");
  return String(line.match(/http:\S+/));
}

/** @param {string} method @param {string} path @param {string} body @param {Record<string, string>} [headers] */
async function call(method, path, body, headers) {
  const options = { method, body, headers: { ...headers, Authorization: `Bearer ${MATCH3_KEY}` }, signal: AbortSignal.timeout(30_000) };
  const response = await fetch(`${server}/${path}`, options);
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.text();
}

/** A real backend would check here who the player is. A request that is repeated gets the same pass. @param {string} path */
function givePass(path) {
  const [, player, request] = path.match(/^passes\/(\w{32})\/(\w{32})$/) ?? [];
  return request && call("POST", "passes", JSON.stringify({ ...PASS, reference: player }), { "Idempotency-Key": request });
}

site.on("request", async (request, response) => {
  const path = request.url?.split("?")[0].slice(1) || "index.html";
  try {
    // A browser asks for this after each reload, so an edit shows then.
    if (path === "precache.js") files = readApp();
    const isPost = request.method === "POST";
    const body = isPost ? await givePass(path) : files.get(path);
    const type = MEDIA_TYPES[isPost ? ".json" : extname(path)] ?? "text/plain";
    response.writeHead(body ? 200 : 404, { "Content-Type": type, "Cache-Control": "no-cache" }).end(body);
  } catch (error) {
    console.error(String(error));
    response.writeHead(502).end();
  }
});
console.log(`Play at ${origin}`);
