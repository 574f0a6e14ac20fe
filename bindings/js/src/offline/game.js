import { EngineError, invalid } from "../errors.js";
import { toJson } from "../json.js";
import { Snapshot } from "../snapshot.js";
import { Journal, decide } from "./journal.js";
import { SAGA_KEYS, defaultStore, stored } from "./stores.js";

/** @import {DroppedMoves, GameRecord, GameState, Level, Move, Turn} from "../types.js" */
/** @import {SyncOptions} from "./journal.js" */
/** @import {Store} from "./stores.js" */

/** @typedef {SyncOptions & {token?: string}} OfflineOptions A `token` replaces the one that is kept with the game. */

/**
 * A served game that is played on the device. Its moves are kept in a store, and sent when they can be.
 * It fires `change` whenever one of its properties may have changed.
 */
export class OfflineGame extends EventTarget {
  #id;
  #journal;

  /** @private @param {string} id @param {OfflineOptions} options */
  constructor(id, options) {
    super();
    if (typeof id !== "string" || !/^[\w-]{1,128}$/.test(id)) throw invalid("id", "must be a game's id");
    this.#id = id;
    const changed = () => void this.dispatchEvent(new Event("change"));
    this.#journal = new Journal({ kind: "offline_game", key: id, context: () => ({ id }), changed }, options);
  }

  /**
   * Keeps a game on the device, or opens it if it is there. It needs the network only if the game has begun elsewhere.
   * @param {{id: string, seed?: string, deal?: string, level?: Level, token?: string}} served As the server gives a game
   *   that was created with `"offline": true`.
   * @param {OfflineOptions} options
   */
  static async start(served, options) {
    const offline = new OfflineGame(served?.id, options);
    await offline.#journal.converse({ op: "begin", input: toJson(served, "game"), token: options.token ?? served.token });
    offline.#journal.watch();
    return offline;
  }

  /** Opens a game that is on the device, with no network. @param {string} id @param {OfflineOptions} options */
  static async open(id, options) {
    const offline = new OfflineGame(id, options);
    await offline.#journal.run({ op: "open", token: options.token });
    offline.#journal.watch();
    return offline;
  }

  /** Of every game on the device, but a saga's. @param {Store} [store] */
  static async ids(store = defaultStore()) {
    return (await stored(() => store.ids())).filter((id) => !id.startsWith(SAGA_KEYS));
  }

  /**
   * Takes a game off the device. Unless forced, it refuses one that is not `synced`, or has `dropped` anything.
   * @param {string} id @param {{store?: Store, force?: boolean}} [options]
   */
  static async remove(id, options) {
    const store = options?.store ?? defaultStore();
    await stored(() => store.update(id, (save) => {
      const view = save === undefined || options?.force ? undefined : decide("offline_game", { op: "open" }, save).view;
      if (!view || (view.synced && view.dropped.length === 0)) return undefined;
      throw new EngineError({ code: "unsent_moves", detail: "the game has moves that the server lacks; sync and acknowledge, or force" });
    }));
  }

  get id() {
    return this.#id;
  }

  /** The game with every move, sent or not. @returns {GameState} */
  get state() {
    return structuredClone(this.#journal.view.state);
  }

  /** How many moves the server has not confirmed. @returns {number} */
  get unsent() {
    return this.#journal.view.unsent;
  }

  /** Whether the server had the game, every move and any `finish`, when it was last asked. @returns {boolean} */
  get synced() {
    return this.#journal.view.synced;
  }

  /** Why the last sync failed, if it did. */
  get syncError() {
    return this.#journal.syncError;
  }

  /** Moves and grants that will never count, until `acknowledgeDropped`. @returns {DroppedMoves[]} */
  get dropped() {
    return structuredClone(this.#journal.view.dropped);
  }

  /** The legal swaps, best first. */
  hints() {
    return this.legalMoves().swaps;
  }

  /** The legal swaps, and the power-ups that can be tapped. */
  legalMoves() {
    return this.#snapshot().legalMoves();
  }

  /** The move's first step up to its refills, or the error that playing it would be. @param {Move | string} move */
  preview(move) {
    return this.#snapshot().preview(move);
  }

  /** With every move, sent or not. @returns {GameRecord} */
  record() {
    return this.#journal.peek({ op: "record" }).record;
  }

  /**
   * Plays a move, and resolves once it is in the store. If another tab, or a move that was not awaited, has changed
   * the board since this call, it is refused as `stale_turn`.
   * @param {Move | string} move @returns {Promise<Turn>}
   */
  async play(move) {
    return (await this.#journal.change({ op: "play", input: toJson(move, "move"), board: this.#journal.view.state.board })).turns[0];
  }

  /** Ends the game as its player's wish, unless it has ended. */
  async finish() {
    await this.#journal.change({ op: "finish" });
    return this.state;
  }

  /** Forgets what `dropped` lists now. */
  async acknowledgeDropped() {
    await this.#journal.run({ op: "acknowledge", seen: this.dropped });
  }

  /** Sends what is unsent, and takes in grants and other devices' moves. If it rejects, the moves are still kept. */
  sync() {
    return this.#journal.sync();
  }

  /** Stops syncing by itself, and following other tabs. The game stays on the device. */
  close() {
    this.#journal.close();
  }

  #snapshot() {
    return new Snapshot(this.#journal.view.level, this.#journal.view.state);
  }
}
