import { EngineError, invalid } from "../errors.js";
import { toJson } from "../json.js";
import { sessionOn } from "../session.js";
import { Journal } from "./journal.js";
import { SAGA_KEYS, stored } from "./stores.js";

/** @import {Session} from "../session.js" */
/** @import {DroppedMoves, Goods, Level, Pass, SagaGame} from "../types.js" */
/** @import {SyncOptions} from "./journal.js" */

/** @typedef {SyncOptions & {player?: string}} SagaOptions Each `player` of a device has a saga of their own. */
/** @typedef {{pass?: string, levels: {name: string, level: Level, level_hash: string}[]}} Catalogue */

/**
 * A player's levels and games on this device. With a pass, it starts new games with no signal, and syncs them in order.
 * It fires `change` whenever one of its properties may have changed.
 */
export class Saga extends EventTarget {
  #journal;
  #levelsKey;
  /** @type {Catalogue} */
  #catalogue = { levels: [] };
  /** As last read from the store. @type {string | undefined} */
  #catalogueText;
  #wantsLevels = false;

  /** @private @param {SagaOptions} options */
  constructor(options) {
    super();
    const player = options?.player ?? "";
    if (typeof player !== "string") throw invalid("player", "must be a string");
    this.#levelsKey = `${SAGA_KEYS}levels/${player}`;
    this.#journal = new Journal({
      kind: "saga",
      key: `${SAGA_KEYS}games/${player}`,
      context: () => ({ now: new Date().toISOString(), levels_of: this.#wantsLevels ? undefined : this.#catalogue.pass }),
      changed: () => void this.dispatchEvent(new Event("change")),
      fetched: (pass, levels) => this.#updateLevels({ pass, levels }),
    }, options);
  }

  /** Opens the device's saga, or an empty one, with no network. @param {SagaOptions} options */
  static async open(options) {
    const saga = new Saga(options);
    await saga.#updateLevels();
    await saga.#journal.run({ op: "open" });
    saga.#journal.watch();
    return saga;
  }

  /** The levels that can be started, in order of their names. @returns {{name: string, level: Level}[]} */
  get levels() {
    return this.#catalogue.levels;
  }

  /** How many more games the newest pass can start. @returns {number} */
  get gamesLeft() {
    return this.#journal.view.games_left;
  }

  /** What the game in play, or else the next, may still be granted. @returns {Goods} */
  get allowance() {
    return structuredClone(this.#journal.view.allowance);
  }

  /** The best win on each level that has been won on this device, by its name. @returns {Record<string, {score: number, stars?: number} | undefined>} */
  get best() {
    const best = Object.create(null);
    for (const { level, ...win } of this.#journal.view.best) best[level] = win;
    return best;
  }

  /** Every game that is unsent, and the last 50 that have landed, oldest first. @returns {SagaGame[]} */
  get games() {
    return structuredClone(this.#journal.view.games);
  }

  /** Whether the server had every game and move when it was last asked. @returns {boolean} */
  get synced() {
    return this.#journal.view.synced;
  }

  /** Why the last sync failed, if it did. */
  get syncError() {
    return this.#journal.syncError;
  }

  /** Games, moves and grants that will never count, until `acknowledgeDropped`. @returns {DroppedMoves[]} */
  get dropped() {
    return structuredClone(this.#journal.view.dropped);
  }

  /**
   * Keeps a pass, and syncs to fetch its levels. If that rejects, the pass is still kept, and the next sync fetches them.
   * @param {Pass} pass The answer to `POST /passes`, from your backend.
   */
  async addPass(pass) {
    await this.#journal.run({ op: "add_pass", input: toJson(pass, "pass") });
    await this.sync();
  }

  /** Syncs, and fetches the newest version of each level. */
  refreshLevels() {
    this.#wantsLevels = true;
    return this.sync();
  }

  /** Deals a new game, with no network. The one before is given up, unless it has ended. @param {string} name */
  async start(name) {
    await this.#updateLevels();
    const { pass, levels } = this.#catalogue;
    await this.#journal.change({ op: "start", levels_of: pass, input: JSON.stringify(levels.find((entry) => entry.name === name)) });
    return /** @type {Session} */ (this.resume());
  }

  /** The game that was started last, even if it has ended. */
  resume() {
    const [journal, { state, level }] = [this.#journal, this.#journal.view];
    if (!state) return undefined;
    const { id } = state;
    const latest = () => {
      if (journal.view.state?.id === id) return { turns: [], game: structuredClone(journal.view.state) };
      throw new EngineError({ code: "game_not_found", detail: "another game has been started, or this one was dropped" });
    };
    return sessionOn(level, latest().game, {
      latest: async () => latest(),
      async play(move, { board }) {
        const { turns } = await journal.change({ op: "play", id, input: toJson(move, "move"), board });
        return { turns, game: turns.at(-1).game };
      },
      finish: () => journal.change({ op: "finish", id }).then(latest),
    });
  }

  /** Forgets what `dropped` lists now. */
  async acknowledgeDropped() {
    await this.#journal.run({ op: "acknowledge", seen: this.dropped });
  }

  /** Lands the games in order, and takes in what the server has. If it rejects, they are still kept. */
  sync() {
    return this.#journal.sync();
  }

  /** Stops syncing by itself, and following other tabs. */
  close() {
    this.#journal.close();
  }

  /** Reads the stored levels, or replaces them. They have a text of their own, so that a move does not rewrite them. @param {Catalogue} [fetched] */
  async #updateLevels(fetched) {
    /** @type {string | undefined} */
    let kept;
    await stored(() => this.#journal.store.update(this.#levelsKey, (text) => (kept = fetched ? JSON.stringify(fetched) : text)));
    if (fetched) this.#wantsLevels = false;
    if (kept === this.#catalogueText) return;
    this.#catalogueText = kept;
    try {
      const { pass, levels } = JSON.parse(kept ?? "");
      this.#catalogue = { pass, levels: [...levels] };
    } catch {
      // The next sync fetches levels that are missing or damaged.
      this.#catalogue = { levels: [] };
    }
  }
}
