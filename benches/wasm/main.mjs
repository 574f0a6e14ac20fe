// The module's size, and its turns against the same C function's in the native program that the argument names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Game, init } from "../../bindings/js/src/index.js";
import { ask, handleOf, make, withLevel } from "../../bindings/js/src/module.js";

const MAX_GZIPPED_BYTES = 300_000;
const MAX_SLOWDOWN = 5;
const [GAMES, MOVES_A_GAME, ROUNDS] = [100, 30, 31];
const read = (path) => readFileSync(new URL(path, import.meta.url));
const LEVELS = {
  "8 x 8, 6 colours": { rows: 8, cols: 8, colors: 6, move_limit: MOVES_A_GAME },
  "9 x 9 with every mechanic": JSON.parse(read("../engine/every-mechanic.json")),
};

/** Legal swaps from all along the hints, the same in every run. */
function gamesOf(level) {
  return Array.from({ length: GAMES }, (_, index) => {
    const [seed, moves] = [`game ${index}`, []];
    const game = new Game(level, seed);
    for (let hints; moves.length < MOVES_A_GAME && (hints = game.hints()).length; ) {
      moves.push(hints[(index + 7 * moves.length) % hints.length]);
      game.play(moves.at(-1));
    }
    return { seed, moves, texts: moves.map((move) => JSON.stringify(move)) };
  });
}

/** A turn's nanoseconds. `deal` is not timed, and gives the function that is. */
function time(games, deal) {
  let [elapsed, turns] = [0, 0];
  for (const game of games) {
    const play = deal(game);
    const start = performance.now();
    play();
    elapsed += performance.now() - start;
    turns += game.moves.length;
  }
  return (1e6 * elapsed) / turns;
}

function round(level, games) {
  const input = [level, ...games.flatMap(({ seed, texts }) => [seed, ...texts]), ""].join("\n");
  const [native, nativeBytes] = execFileSync(process.argv[2], { input, encoding: "utf8" }).split(" ").map(Number);
  let bytes = 0;
  const asText = time(games, ({ seed, texts }) => {
    const handle = handleOf({ open: () => withLevel(level, (compiled) => make("game_new", compiled, seed)) });
    return () => texts.forEach((text) => (bytes += ask("game_play", handle, text).length));
  });
  assert.equal(bytes, nativeBytes);
  const asObjects = time(games, ({ seed, moves }) => {
    const game = new Game(level, seed);
    return () => moves.forEach((move) => game.play(move));
  });
  return [native, asText, asObjects, asText / native, asObjects / native];
}

function row(work, measured, ratio, most) {
  if (ratio > most) process.exitCode = 1;
  const verdict = most === undefined ? "|" : `at most ${most} | ${ratio > most ? "**missed**" : "met"}`;
  console.log(`| ${work} | ${measured} | ${ratio.toFixed(2)} | ${verdict} |`);
}

const median = (samples) => samples.sort((first, second) => first - second)[samples.length >> 1];
const micros = (nanos) => `${(nanos / 1000).toFixed(1)} µs`;
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(0)} KB`;

await init();
console.log("| Work | Measured | Ratio | Target | |\n|---|---|---|---|---|");
const wasm = read("../../bindings/js/src/match3.wasm");
const gzipped = gzipSync(wasm, { level: 9 }).length;
row(`The module gzipped, against ${kilobytes(MAX_GZIPPED_BYTES)}`, `${kilobytes(gzipped)}; unpacked ${kilobytes(wasm.length)}`, gzipped / MAX_GZIPPED_BYTES, 1);
for (const [name, level] of Object.entries(LEVELS)) {
  const games = gamesOf(level);
  const rounds = Array.from({ length: ROUNDS }, () => round(JSON.stringify(level), games));
  const [native, asText, asObjects, textRatio, objectRatio] = [0, 1, 2, 3, 4].map((figure) => median(rounds.map((figures) => figures[figure])));
  row(`A turn and its JSON at ${name}`, `${micros(asText)}; native ${micros(native)}`, textRatio, MAX_SLOWDOWN);
  row("The same, parsed into objects by `Game.play`", micros(asObjects), objectRatio);
}
