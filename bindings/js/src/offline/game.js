import { EngineError, invalid } from "../errors.js";
import { Game } from "../game.js";
import { toJson } from "../json.js";
import { confirm, hasNews, newLedger, positionOf, readLedger, rebase, recorded, replay } from "./ledger.js";
import { Remote } from "./remote.js";
import { Schedule } from "./schedule.js";
import { browserStore } from "./stores.js";
import { synchronize } from "./sync.js";

/** @import {ApiError} from "../client.js" */
/** @import {GameState, Level, Move, Turn} from "../types.js" */
/** @import {Ledger} from "./ledger.js" */
/** @import {Store} from "./stores.js" */

/**
 * @typedef {object} OfflineOptions
 * @property {string} server The server's absolute URL, with any path prefix.
 * @property {Store} [store] The default is `browserStore()`.
 * @property {string} [token] Replaces the token that is kept with the game.
 * @property {boolean} [autoSync] If false, nothing is sent but by `sync`.
 * @property {number} [timeoutMs] For each request. The default is 8,000.
 */

/** @type {Store | undefined} */
let sharedStore;
const defaultStore = () => (sharedStore ??= browserStore());

/**
 * A served game that is played on the device. Its moves are kept in a store, and sent when they can be.
 * It fires `change` whenever one of its properties may have changed.
 */
export class OfflineGame extends EventTarget {
  #id;
  #store;
  #remote;
  /** As last read from the store. */
  #text = "";
  #ledger = newLedger({}, "");
  /** @type {{position: string, game: Game} | undefined} */
  #replayed;
  /** @type {Promise<void> | undefined} */
  #syncing;
  /** @type {Promise<void> | undefined} */
  #nextSync;
  /** @type {ApiError | EngineError | undefined} */
  #syncError;
  /** @type {Schedule | undefined} */
  #schedule;
  /** @type {(() => void) | undefined} */
  #unwatch;

  /** @private @param {string} id @param {OfflineOptions} options */
  constructor(id, options) {
    super();
    if (typeof id !== "string" || !/^[\x21-\x7e]{1,128}$/.test(id)) throw invalid("id", "must be a game's id");
    this.#id = id;
    this.#remote = new Remote(options?.server, id, options?.timeoutMs ?? 8000);
    this.#store = options.store ?? defaultStore();
  }

  /**
   * Keeps a game on the device, or opens it if it is there. It needs the network only if the game has begun elsewhere.
   * @param {{id: string, seed?: string, deal?: string, level?: Level, token?: string}} served As the server gives a game that was
   *   created with `"offline": true`.
   * @param {OfflineOptions} options
   */
  static async start(served, options) {
    const offline = new OfflineGame(served?.id, options);
    if (!served.seed || !served.level) {
      throw new EngineError({ code: "not_offline", detail: 'the game has no seed or level; create it with "offline": true' });
    }
    const { seed, deal, level, ...state } = JSON.parse(toJson(served, "game"));
    const token = options.token ?? served.token;
    // As in a record, a served level with no `rules` is from an earlier release, and plays by its rules.
    const dealt = Game.resume({ level, seed, deal }).state;
    if (state.commitment !== dealt.commitment || state.level_hash !== dealt.level_hash) {
      throw invalid("game", "its seed and level are not those of its commitment and level_hash");
    }
    const empty = newLedger(level, seed, deal);
    const isKept = (await OfflineGame.ids(offline.#store)).includes(served.id);
    const first = confirm(empty, state) ?? (isKept ? empty : rebase(empty, await offline.#remote.record(token)));
    return offline.#begin(options, token, first);
  }

  /** Opens a game that is on the device, with no network. @param {string} id @param {OfflineOptions} options */
  static async open(id, options) {
    return new OfflineGame(id, options).#begin(options, options.token);
  }

  /** Of every game on the device. @param {Store} [store] */
  static async ids(store = defaultStore()) {
    return stored(() => store.ids());
  }

  /**
   * Takes a game off the device. Unless forced, it refuses one with anything unsent, or dropped and not acknowledged.
   * @param {string} id @param {{store?: Store, force?: boolean}} [options]
   */
  static async remove(id, options) {
    const store = options?.store ?? defaultStore();
    await stored(() => store.update(id, (text) => {
      const ledger = text === undefined || options?.force ? undefined : readLedger(text);
      if (!ledger || (!hasNews(ledger) && ledger.dropped.length === 0)) return undefined;
      throw new EngineError({ code: "unsent_moves", detail: "the game has moves that the server lacks; sync and acknowledge, or force" });
    }));
  }

  get id() {
    return this.#id;
  }

  /** The game with every move, sent or not. @returns {GameState} */
  get state() {
    const { endReason } = this.#ledger;
    // Only the server knows that a game expired.
    return { ...this.#gameOf(this.#ledger).state, ...(endReason && { end_reason: endReason }) };
  }

  /** How many moves the server has not confirmed. */
  get unsent() {
    return this.#ledger.unsent.length;
  }

  /** Whether the server has confirmed every move, and any `finish`. */
  get synced() {
    return !hasNews(this.#ledger);
  }

  /** Why the last sync failed, if it did. */
  get syncError() {
    return this.#syncError;
  }

  /** Moves that were played here and will never count, until `acknowledgeDropped`. */
  get dropped() {
    return structuredClone(this.#ledger.dropped);
  }

  /** The legal swaps, best first. */
  hints() {
    return this.legalMoves().swaps;
  }

  /** The legal swaps, and the power-ups that can be tapped. */
  legalMoves() {
    return this.#gameOf(this.#ledger).legalMoves();
  }

  /** The move's first step up to its refills, or the error that playing it would be. @param {Move | string} move */
  preview(move) {
    return this.#gameOf(this.#ledger).preview(move);
  }

  /** With every move, sent or not. */
  record() {
    return this.#gameOf(this.#ledger).record();
  }

  /**
   * Plays a move, and resolves once it is in the store. If another tab, or a move that was not awaited, has changed
   * the board since this call, it is refused as `stale_turn`.
   * @param {Move | string} move @returns {Promise<Turn>}
   */
  async play(move) {
    const [json, seen] = [toJson(move, "move"), JSON.stringify(this.state.board)];
    /** @type {Turn | undefined} */
    let turn;
    await this.#update((ledger) => {
      const game = this.#gameOf(ledger);
      if (JSON.stringify(game.state.board) !== seen) {
        throw new EngineError({ code: "stale_turn", detail: "the board has changed since this move was chosen" });
      }
      turn = game.play(json);
      this.#replayed = undefined;
      if (turn.move.kind === "grant") throw new EngineError({ code: "forbidden", detail: "only a backend can grant" });
      const next = { ...ledger, unsent: [...ledger.unsent, recorded(turn)] };
      this.#replayed = { position: positionOf(next), game };
      return next;
    });
    this.#schedule?.moved();
    return /** @type {Turn} */ (turn);
  }

  /** Ends the game as its player's wish, unless it has ended. */
  async finish() {
    await this.#update((ledger) => (this.#gameOf(ledger).state.end_reason ? ledger : { ...ledger, givenUp: true }));
    this.#schedule?.moved();
    return this.state;
  }

  /** Forgets what `dropped` lists now. */
  async acknowledgeDropped() {
    const seen = new Set(this.#ledger.dropped.map((report) => JSON.stringify(report)));
    await this.#update((ledger) => ({ ...ledger, dropped: ledger.dropped.filter((report) => !seen.has(JSON.stringify(report))) }));
  }

  /** Sends what is unsent, and takes in grants and other devices' moves. If it rejects, the moves are still kept. @returns {Promise<void>} */
  sync() {
    if (!this.#syncing) return (this.#syncing = this.#syncOnce());
    // The one under way may have asked before the grant that this caller knows of.
    return (this.#nextSync ??= this.#syncing.catch(() => {}).then(() => {
      this.#nextSync = undefined;
      return this.sync();
    }));
  }

  /** Stops syncing by itself, and following other tabs. The game stays on the device. */
  close() {
    this.#schedule?.stop();
    this.#unwatch?.();
  }

  /** @param {OfflineOptions} options @param {string} [token] @param {Ledger} [first] */
  async #begin({ autoSync = true }, token, first) {
    await this.#update((ledger) => ({ ...ledger, token: token ?? ledger.token }), first);
    // A store that fails now fails the next move or sync too, which reports it.
    this.#unwatch = this.#store.watch?.(this.#id, () => this.#update((ledger) => ledger).catch(() => {}));
    if (autoSync) this.#schedule = new Schedule(() => this.sync());
    return this;
  }

  async #syncOnce() {
    try {
      await synchronize(this.#remote, (change) => this.#update(change));
      this.#syncError = undefined;
      this.#schedule?.succeeded();
    } catch (error) {
      this.#syncError = /** @type {ApiError | EngineError} */ (error);
      this.#schedule?.failed(error);
      throw error;
    } finally {
      this.#syncing = undefined;
      this.dispatchEvent(new Event("change"));
    }
  }

  /** The store has the truth, since another tab may write to it. @param {(ledger: Ledger) => Ledger} change @param {Ledger} [first] */
  async #update(change, first) {
    const known = this.#text;
    /** @param {string} text @param {Ledger} ledger */
    const adopt = (text, ledger) => {
      this.#gameOf(ledger);
      [this.#text, this.#ledger] = [text, ledger];
    };
    let [nextText, next] = [known, this.#ledger];
    try {
      await stored(() => this.#store.update(this.#id, (text) => {
        if (text !== undefined && text !== this.#text) adopt(text, readLedger(text));
        const ledger = text === undefined ? first : this.#ledger;
        if (!ledger) throw new EngineError({ code: "game_not_found", detail: "the game is not on this device" });
        next = change(ledger);
        return (nextText = next === ledger && text ? text : JSON.stringify(next));
      }));
      adopt(nextText, next);
      return next;
    } finally {
      if (this.#text !== known) this.dispatchEvent(new Event("change"));
    }
  }

  /** @param {Ledger} ledger */
  #gameOf(ledger) {
    const position = positionOf(ledger);
    if (this.#replayed?.position !== position) this.#replayed = { position, game: replay(ledger) };
    return this.#replayed.game;
  }
}

/** Gives a store's own failures a code. @template T @param {() => Promise<T>} use */
async function stored(use) {
  try {
    return await use();
  } catch (cause) {
    if (cause instanceof EngineError) throw cause;
    throw new EngineError({ code: "storage_unavailable", detail: `the store failed: ${cause}` }, { cause });
  }
}
