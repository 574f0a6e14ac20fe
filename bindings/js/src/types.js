// The server's JSON. Later releases may add fields, kinds, codes and statuses.

/** @import * as Served from "./client.js" */

/**
 * @typedef {Served.Position} Position
 * @typedef {Served.Swap} Swap
 * @typedef {Served.Hints} Hints
 * @typedef {Served.Board} Board
 * @typedef {Served.Boosters} Boosters
 * @typedef {Served.Goal} Goal
 * @typedef {Served.Step} Step
 * @typedef {Served.Level} Level
 * @typedef {Served.Game} ServedGame
 */

/**
 * @typedef {Omit<Served.Game, "id" | "reference" | "token"> & {rules: number, rows: number, cols: number,
 *   colors: number, commitment: string, level_hash: string, digest: string}} GameState
 */

/** @typedef {Partial<Served.Move> & {grant_id?: string, countdown?: number, continues?: number}} Move Its `kind` is `swap` unless it says otherwise. */

/** @typedef {Served.Played & {game: GameState}} Turn */

/**
 * @typedef {Step & {settled: boolean}} Preview It has no `spawns`, and its board has `_` where they will land. Unless
 *   it is `settled` it lacks `placed` and `falls` too, since a piece answers the move by chance.
 */

/** @typedef {Move & {score?: number, digest?: string, meta?: object}} RecordedMove */

/**
 * @typedef {{level: Level, seed?: string, deal?: string, moves?: RecordedMove[], id?: string, rules?: number, commitment?: string,
 *   score?: number, status?: string, digest?: string, meta?: {end_reason?: string, [field: string]: unknown}}} GameRecord
 */

/**
 * @typedef {{result: string, id?: string, rules?: number, level_hash?: string, commitment?: string, turn?: number,
 *   score?: number, status?: string, stars?: number, digest?: string, board?: Board, boosters_used?: Boosters,
 *   granted?: {moves: number, boosters: Boosters, specials?: number},
 *   divergence?: {index?: number, reason: string, detail: string}}} Verdict
 */

/** @typedef {{code: string, moves: RecordedMove[]}} DroppedMoves The code says why the first could not be played. */

export {};
