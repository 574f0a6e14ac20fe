// Stands in for a studio's backend: it serves the app, deals games and sells moves. Moves never pass through it.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { ApiError, Client } from "match3-engine";

const { MATCH3_URL = "http://127.0.0.1:8080", MATCH3_KEY, PORT = "8090" } = process.env;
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

const client = new Client(MATCH3_URL, { credential: MATCH3_KEY, attempts: 2 });
const level = JSON.parse(readFileSync(new URL("level.json", import.meta.url), "utf8"));
const files = new Map([
  ...filesIn(new URL("public", import.meta.url), ""),
  ...filesIn(new URL(".", import.meta.resolve("match3-engine")), "engine/"),
  ["config.json", Buffer.from(JSON.stringify({ server: MATCH3_URL }))],
]);
// A browser installs the service worker anew whenever this file changes.
const version = createHash("sha256").update(Buffer.concat([...files.values()])).digest("hex");
files.set("precache.js", Buffer.from(`self.PRECACHE = ${JSON.stringify({ version, paths: ["./", ...files.keys()] })};`));

/** @param {URL} url @param {string} prefix @returns {[string, Buffer][]} */
function filesIn(url, prefix) {
  const folder = fileURLToPath(url);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [prefix + name.replaceAll(sep, "/"), readFileSync(join(folder, name))]);
}

/** A real backend would check here who the player is, and that they have paid. @param {string} path */
async function act(path) {
  if (path === "deal") return client.create({ ...level, offline: true });
  const id = path.match(/^buy\/([\w-]+)$/)?.[1];
  return id && client.grant(await client.game(id), { grant_id: "five-more-moves", moves: 5 });
}

const server = createServer(async (request, response) => {
  const path = request.url?.split("?")[0].slice(1) || "index.html";
  try {
    const isPost = request.method === "POST";
    const body = isPost ? JSON.stringify(await act(path)) : files.get(path);
    const type = MEDIA_TYPES[isPost ? ".json" : extname(path)] ?? "text/plain";
    response.writeHead(body ? 200 : 404, { "Content-Type": type, "Cache-Control": "no-cache" }).end(body);
  } catch (error) {
    console.error(`${path}: ${error instanceof ApiError ? error.message : error}`);
    response.writeHead(502).end();
  }
});
server.listen(Number(PORT), "127.0.0.1", () => {
  console.log(`Play at http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`);
});
