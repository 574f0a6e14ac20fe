// The server's JSON, from openapi.yaml, and the package's own. Later releases may add fields, kinds, codes and statuses.

/** @typedef {import("./api.js").components["schemas"]} Api Every schema of the HTTP API, by name. */

/**
 * @typedef {Api["Position"]} Position
 * @typedef {{from: Position, to: Position}} Swap
 * @typedef {{swaps: Swap[], taps: {at: Position}[]}} Hints
 * @typedef {Api["Board"]} Board
 * @typedef {Api["Boosters"]} Boosters
 * @typedef {Api["Goods"]} Goods
 * @typedef {Api["GoalProgress"]} Goal
 * @typedef {Api["Step"]} Step
 * @typedef {Api["Level"]} Level
 * @typedef {Api["Pass"]} Pass
 * @typedef {Api["Game"]} ServedGame
 * @typedef {Api["Turn"]} ServedTurn
 * @typedef {Api["RecordedMove"]} RecordedMove
 * @typedef {Api["Record"]} GameRecord
 * @typedef {Api["Verdict"]} Verdict
 * @typedef {Omit<ServedTurn, "game">} Played
 */

/** @typedef {Omit<ServedGame, "id" | "seed_source" | "created_at"> & Partial<ServedGame>} GameState Only a served game has an id, times and labels. */

/** @typedef {Partial<Api["Move"]>} Move Its `kind` is `swap` unless it says otherwise. */

/** @typedef {Played & {game: GameState}} Turn Of a game on the device, or from `Client`. */

/**
 * @typedef {Step & {settled: boolean}} Preview It has no `spawns`, and its board has `_` where they will land. Unless
 *   it is `settled` it lacks `placed` and `falls` too, since a piece answers the move by chance.
 */

/**
 * @typedef {object} DroppedMoves
 * @property {string} code Why the first of them does not count.
 * @property {RecordedMove[]} moves
 * @property {string} [id] In a saga: the game.
 * @property {string} [level] In a saga: its level's name.
 * @property {number} [games] In a saga: how many games are lost whole.
 * @property {string} [text] With `game_damaged`: what could not be read.
 */

/** @typedef {Pick<GameState, "status" | "end_reason" | "score" | "stars"> & {id: string, level: string, synced: boolean}} SagaGame */

/** @typedef {"red" | "green" | "blue" | "yellow" | "purple" | "orange" | "white" | "brown"} Color */

/**
 * @typedef {object} Thing
 * @property {number} id
 * @property {Position} at Its top left cell.
 * @property {"buried" | "floor" | "tile" | "body" | "cover"} slot From the bottom up.
 * @property {string} name `tile`, `power_up` or `drop` in the slot `tile`, and otherwise the piece's.
 * @property {Color} [color]
 * @property {Api["PlacedSpecial"]["kind"]} [special]
 * @property {number} [layers]
 * @property {number} [rows]
 * @property {number} [cols]
 * @property {number} [countdown]
 * @property {Color[]} [colors]
 * @property {number} [times_hit]
 */

/**
 * @typedef {object} Scene
 * @property {number} rows
 * @property {number} cols
 * @property {{at: Position, direction: "down" | "up" | "left" | "right"}[]} cells All but the holes.
 * @property {"through" | "stop" | "slide"} gravity
 * @property {Position[]} spawners
 * @property {Position[]} exits Where drops leave.
 * @property {Swap[]} portals
 * @property {Swap[]} walls
 * @property {{cells: Position[]}[]} conveyors
 * @property {{name: string, exits?: Position[], path?: Position[]}[]} routes Of the kinds of piece that have their own.
 * @property {Thing[]} things
 * @property {number} next_id
 */

/**
 * @typedef {{time: number, duration: number} & (
 *   {type: "appear", id: number, thing: Thing, from?: Position, cause: "spawn" | "match" | "placed" | "revealed" | "redraw"} |
 *   {type: "move", id: number, from: Position, to: Position, how: "swap" | "fall" | "slide" | "portal" | "belt" | "walk" | "shuffle"} |
 *   {type: "hit" | "transform" | "collect", id: number, thing: Thing} |
 *   {type: "burst", id: number, thing: Thing, cause: "match" | "blast" | "hit" | "replaced" | "redraw", by?: number} |
 *   {type: "fire", blast: number, id?: number, kind: string, at: Position, cells: Position[], targets: Position[],
 *     cause: "match" | "blast" | "swap" | "tap" | "booster" | "piece" | "bonus", by?: number} |
 *   ({type: "score", step: number, at?: Position} & Pick<Step, "points" | "goals" | "phase" | "added">)
 * )} TimelineEvent Times are in milliseconds from the timeline's start.
 */

/** @typedef {{events: TimelineEvent[], duration: number, scene: Scene}} Timeline Its `scene` is the board after its events. */

export {};
