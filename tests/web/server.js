// Runs the real binary, and stand-ins beside it, on free loopback ports.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BINARY = process.env.MATCH3_BIN ?? fileURLToPath(new URL("../../target/debug/match3", import.meta.url));

export const API_KEY = "an-api-key-for-the-page-tests";
/** Is out of moves after one swap, and may continue. */
export const ONE_MOVE_LEVEL = { move_limit: 1, continues: 2, goals: [{ kind: "score", count: 1e9 }] };

/** Every piece at once. With its seed it plays the same way each time. */
export const BUSY_LEVEL = {
  shape: ["#@###.##", "########", "########", "###..###", "########", "####@###", "=######="],
  jelly: ["........", "........", "..1221..", "........", "..1111..", "........", "1......."],
  locks: ["........", "........", "........", ".2....1.", "........", "...1....", "........"],
  crates: ["........", "........", "........", "........", "........", "........", "2......1"],
  specials: [
    { row: 1, col: 3, kind: "rainbow" },
    { row: 4, col: 2, kind: "row" },
    { row: 4, col: 3, kind: "bomb" },
    { row: 5, col: 5, kind: "seeker" },
  ],
  allow_specials: ["line", "bomb", "rainbow", "seeker"],
  goals: [{ kind: "color", color: "R", count: 10 }],
  stars: [100, 1000, 1000000],
  boosters: { hammer: 1, shuffle: 1 },
  move_limit: 8,
  play_to_limit: true,
  seed: "busy",
};

export function startServer(...flags) {
  return startOn(() => {}, flags);
}

/** Starts a server on a new database file, after giving its path to `fill`. */
async function startOn(fill, flags) {
  const directory = mkdtempSync(join(tmpdir(), "match3-web-"));
  const file = join(directory, "games.db");
  const database = ["--database-url", `sqlite://${file}`];
  const settings = ["--listen", "127.0.0.1:0", ...database, "--rate-limit", "0", "--log", "error"];
  const env = { PATH: process.env.PATH };
  fill(file);
  const child = spawn(BINARY, [...settings, ...flags], { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line", { signal: AbortSignal.timeout(20_000) });
  const url = line.match(/http:\S+/)[0];
  return {
    url,
    /** Calls the API without the client under test. */
    async call(path, body, method = "POST") {
      const headers = flags.includes(API_KEY) ? { Authorization: `Bearer ${API_KEY}` } : {};
      const response = await fetch(url + path, { headers, ...(body && { method, body: JSON.stringify(body) }) });
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return response.json();
    },
    /** Plays the best swap, as another tab would. */
    async play(id) {
      const { turn } = await this.call(`/games/${id}`);
      return this.call(`/games/${id}/swap`, { ...(await bestSwap(this, id)), expected_turn: turn });
    },
    /** Backs this server up now, and serves that backup until the test ends. */
    async restoredCopy(test) {
      const copy = await startOn((backup) => execFileSync(BINARY, ["backup", backup, ...database], { env, stdio: "pipe" }), flags);
      test.after(copy.stop);
      return copy;
    },
    async stop() {
      child.kill();
      await exited;
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

/** Serves `handler` until the test ends, and gives its URL. */
export async function serve(test, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function bestSwap(server, id) {
  return (await server.call(`/games/${id}/hints`)).swaps[0];
}
