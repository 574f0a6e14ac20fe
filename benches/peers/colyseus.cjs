// Prints how many messages a second a Colyseus room answers with 2.5 KB, doing nothing else, to CLIENTS clients on loopback.
const { fork } = require("node:child_process");
const { once } = require("node:events");
const { Room, Server } = require("@colyseus/core");
const { Client } = require("@colyseus/sdk");
const { WebSocketTransport } = require("@colyseus/ws-transport");

const CLIENTS = Number(process.env.CLIENTS);
const MESSAGES_A_CLIENT = 64_000 / CLIENTS;
const DEADLINE_MS = 120_000;
const ANSWER = "x".repeat(2500);

class Echo extends Room {
  maxClients = 1;

  onCreate() {
    this.onMessage("swap", (/** @type {{send: Function}} */ client) => client.send("turn", ANSWER));
  }
}

async function serve() {
  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define("echo", Echo);
  await server.listen(0, "127.0.0.1");
  process.on("disconnect", () => process.exit());
  process.send?.(transport.server.address().port);
}

/**
 * Sends each message once the one before is answered. Like our own load generator, it uses the bare socket, and decodes nothing.
 * @param {{connection: {transport: {ws: WebSocket}}, send: Function}} room
 */
function play(room) {
  const socket = room.connection.transport.ws;
  const send = socket.send;
  let message;
  socket.send = (bytes) => (message = Buffer.from(bytes));
  room.send("swap", { from: { row: 0, col: 0 }, to: { row: 0, col: 1 }, expected_turn: 0 });
  socket.send = send;
  return new Promise((resolve) => {
    let answers = 0;
    socket.onmessage = ({ data }) => {
      if (data.byteLength < ANSWER.length) throw new Error("an answer was cut short");
      if ((answers += 1) < MESSAGES_A_CLIENT) socket.send(message);
      else resolve(undefined);
    };
    socket.send(message);
  });
}

async function measure() {
  setTimeout(() => process.exit(1), DEADLINE_MS);
  const [port] = await once(fork(__filename, ["serve"], { stdio: ["ignore", "ignore", "inherit", "ipc"] }), "message");
  const client = new Client(`http://127.0.0.1:${port}`);
  const rooms = await Promise.all(Array.from({ length: CLIENTS }, () => client.create("echo")));
  const rates = [];
  // The first round warms the compiler up, and the best counts.
  while (rates.length < 3) {
    const began = performance.now();
    await Promise.all(rooms.map(play));
    rates.push((CLIENTS * MESSAGES_A_CLIENT * 1000) / (performance.now() - began));
  }
  console.log(Math.max(...rates));
  process.exit();
}

void (process.argv[2] === "serve" ? serve() : measure());
