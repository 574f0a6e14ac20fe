export { ApiError, Client, applyMove, applyStep, pieceOf, piecesOf, randomId, timeLeft } from "./client.js";
export { EngineError } from "./errors.js";
export { Game } from "./game.js";
export { init } from "./load.js";
export { OfflineGame } from "./offline/game.js";
export { Saga } from "./offline/saga.js";
export { browserStore, memoryStore } from "./offline/stores.js";
export { Session } from "./session.js";
export { Snapshot } from "./snapshot.js";
export { timeline } from "./timeline.js";
export * from "./types.js";
export { verify } from "./verify.js";

/** @typedef {import("./offline/game.js").OfflineOptions} OfflineOptions */
/** @typedef {import("./offline/saga.js").SagaOptions} SagaOptions */
/** @typedef {import("./session.js").Outcome} Outcome */
/** @typedef {import("./offline/stores.js").Store} Store */
