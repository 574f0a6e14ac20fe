// Runs the real binary, and stand-ins beside it, on free loopback ports.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const BINARY = process.env.MATCH3_BIN ?? fileURLToPath(new URL("../../target/debug/match3", import.meta.url));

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

export async function startServer(...flags) {
  const directory = mkdtempSync(join(tmpdir(), "match3-web-"));
  const settings = ["--listen", "127.0.0.1:0", "--database-url", `sqlite://${directory}/games.db`, "--rate-limit", "0", "--log", "error"];
  const child = spawn(BINARY, [...settings, ...flags], { env: { PATH: process.env.PATH }, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line", { signal: AbortSignal.timeout(20_000) });
  const url = line.match(/http:\S+/)[0];
  return {
    url,
    /** Calls the API without the client under test. */
    async call(path, body) {
      const response = await fetch(url + path, body && { method: "POST", body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return response.json();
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
