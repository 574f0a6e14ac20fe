// Prints how many trivial moves a second boardgame.io makes in memory, over 64 WebSockets on loopback.
const { fork } = require("node:child_process");
const { once } = require("node:events");
const { Server } = require("boardgame.io/server");
const { io } = require("socket.io-client");

const CONNECTIONS = 64;
const GAMES_A_CONNECTION = 16;
const MOVES_A_GAME = 30;
const DEADLINE_MS = 120_000;

const counter = {
  name: "counter",
  disableUndo: true,
  setup: () => ({ count: 0 }),
  moves: { add: (/** @type {{G: {count: number}}} */ { G }) => void (G.count += 1) },
};

async function serve() {
  const { appServer } = await Server({ games: [counter], origins: [] }).run({ port: { host: "127.0.0.1", port: 0 } });
  process.on("disconnect", () => process.exit());
  process.send?.(appServer.address().port);
}

/**
 * Joins some games, which is not timed, and returns a function that plays them all.
 * @param {number} port
 * @param {string} name
 */
async function join(port, name) {
  const games = [];
  for (let number = 0; number < GAMES_A_CONNECTION; number += 1) {
    // boardgame.io ties a socket to one game. Only 64 of them are ever busy at once.
    const socket = io(`http://127.0.0.1:${port}/counter`, { transports: ["websocket"], forceNew: true });
    const id = `${name}-${number}`;
    socket.emit("sync", id, "0", undefined, 1);
    await once(socket, "sync");
    games.push({ socket, id });
  }
  return async () => {
    for (let turn = 0; turn < MOVES_A_GAME; turn += 1) {
      for (const { socket, id } of games) {
        socket.emit("update", { type: "MAKE_MOVE", payload: { type: "add", args: [], playerID: "0" } }, turn, id, "0");
        const [, state] = await once(socket, "update");
        if (state.G.count !== turn + 1) throw new Error("a move was lost");
      }
    }
    games.forEach(({ socket }) => socket.close());
  };
}

async function measure() {
  setTimeout(() => process.exit(1), DEADLINE_MS);
  const [port] = await once(fork(__filename, ["serve"], { stdio: ["ignore", "ignore", "inherit", "ipc"] }), "message");
  const rates = [];
  // The first round warms the compiler up, and the best counts.
  for (const round of [0, 1, 2]) {
    const players = await Promise.all(Array.from({ length: CONNECTIONS }, (_, player) => join(port, `${round}-${player}`)));
    const began = performance.now();
    await Promise.all(players.map((play) => play()));
    rates.push((CONNECTIONS * GAMES_A_CONNECTION * MOVES_A_GAME * 1000) / (performance.now() - began));
  }
  console.log(Math.max(...rates));
  process.exit();
}

void (process.argv[2] === "serve" ? serve() : measure());
