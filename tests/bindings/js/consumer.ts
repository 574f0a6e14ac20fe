// Type-checked against the installed package. Each expected error shows that a type is no `any`.

import { ApiError, Client, EngineError, Game, OfflineGame, Saga, Session, Snapshot, applyMove, applyStep, init, memoryStore, verify } from "match3-engine";
import type { Board, DroppedMoves, GameRecord, Level, OfflineOptions, Position, Preview, Store, Turn } from "match3-engine";

await init(new URL("https://game.example/match3.wasm"));
const level: Level = { rows: 7, cols: 7, stars: [100] };
const game = new Game(level, "seed");
const before: Board = game.state.board;
const turn: Turn = game.play(game.hints()[0]);
export const board: Board = turn.steps.reduce(applyStep, applyMove(before, turn.move));
game.play({ kind: "grant", grant_id: "order-1", moves: 5 });
const record: GameRecord = Game.resume(game.record()).record();
export const reason: string | undefined = verify(record).divergence?.reason;

const client = new Client("https://match3.example");
const served = await client.create({ ...level, offline: true });
export const preview: Preview = new Snapshot(level, served).preview({ kind: "tap", ...game.legalMoves().taps[0] });
Game.resume(await client.record(served));

const store: Store = memoryStore();
const options: OfflineOptions = { server: client.server, store, autoSync: false };
const offline = await OfflineGame.start(served, options);
offline.addEventListener("change", () => offline.dropped satisfies DroppedMoves[]);
await offline.play(offline.hints()[0]).catch((error) => error instanceof EngineError && error.code.length);
export const status: number | false = offline.syncError instanceof ApiError && offline.syncError.status;

export const servedTurn: Turn = (await client.swap(served, game.hints()[0].from, game.hints()[0].to)).turns[0];
export const portal: Position | undefined = level.portals?.[0].from;
const session: Session = (await Saga.open(options)).resume() ?? await Session.online(client, served.id);
export const hops = session.play(session.hints()[0]).now.events.map((event) => event.type === "move" && event.how === "belt");

// @ts-expect-error A level has no such field.
new Game({ move_limt: 20 }, "seed");
// @ts-expect-error Nor has a create.
await client.create({ move_limt: 20 });
// @ts-expect-error A limit is a number.
new Game({ move_limit: "twenty" }, "seed");
// @ts-expect-error There is no such status.
export const won = game.state.status === "wonn";
// @ts-expect-error Nor in an answer.
export const servedWon = served.status === "wonn";
// @ts-expect-error There is no such booster.
await client.boost(served, "hamer");
// @ts-expect-error Nor on the device.
game.play({ kind: "boost", booster: "hamer" });
// @ts-expect-error Only a move says how.
session.play({}).now.events.map((event) => event.type === "burst" && event.how);
// @ts-expect-error A seed is a string.
new Game(level, 7);
// @ts-expect-error A position has a row and a column.
game.play({ from: [0, 0], to: [0, 1] });
// @ts-expect-error A score is a number.
turn.game.score.toUpperCase();
// @ts-expect-error A snapshot cannot play.
new Snapshot(level, served).play(game.hints()[0]);
// @ts-expect-error An offline game is started or opened.
new OfflineGame("id", options);
// @ts-expect-error It needs its server.
await OfflineGame.open("id", { store });
