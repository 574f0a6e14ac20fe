export { ApiError, Client, applyMove, applyStep, pieceOf, piecesOf, randomId } from "./client.js";
export { EngineError } from "./errors.js";
export { Game } from "./game.js";
export { init } from "./load.js";
export { OfflineGame } from "./offline/game.js";
export { browserStore, memoryStore } from "./offline/stores.js";
export { Snapshot } from "./snapshot.js";
export * from "./types.js";
export { verify } from "./verify.js";

/** @typedef {import("./offline/game.js").OfflineOptions} OfflineOptions */
/** @typedef {import("./offline/stores.js").Store} Store */
