// One saved text, and the requests that sync it. The engine makes every decision; this file stores and sends.

import { toJson } from "../json.js";
import { ask } from "../module.js";
import { Remote, RequestError } from "./remote.js";
import { Schedule } from "./schedule.js";
import { defaultStore, stored } from "./stores.js";

/** @import {ApiError} from "../client.js" */
/** @import {EngineError} from "../errors.js" */
/** @import {Store} from "./stores.js" */

/**
 * @typedef {object} SyncOptions
 * @property {string} server The server's absolute URL, with any path prefix.
 * @property {Store} [store] The default is `browserStore()`.
 * @property {boolean} [autoSync] If false, nothing is sent but by `sync`.
 * @property {number} [timeoutMs] For each request. The default is 8,000.
 * @property {typeof fetch} [fetch] Makes the requests, in place of the global one.
 */

/**
 * @typedef {object} Owner
 * @property {"offline_game" | "saga"} kind The engine's function.
 * @property {string} key In the store.
 * @property {() => object} context What each operation is also told.
 * @property {() => void} changed
 * @property {(pass: string, levels: any[]) => Promise<void>} [fetched] Is given the levels that a sync has fetched.
 */

/** Runs one of the engine's operations on a save. @param {Owner["kind"]} kind @param {object} operation @param {string} [save] */
export function decide(kind, operation, save) {
  const answer = ask(kind, undefined, toJson(operation, "request"), save);
  const end = answer.indexOf("\n");
  return { ...JSON.parse(answer.slice(0, end)), save: answer.slice(end + 1) || undefined };
}

export class Journal {
  /** What the engine last said of the text. @type {any} */
  view;
  /** @type {ApiError | EngineError | undefined} */
  syncError;
  #owner;
  #remote;
  #autoSync;
  /** As last read from the store. @type {string | undefined} */
  #text;
  /** @type {Promise<void> | undefined} */
  #syncing;
  /** @type {Promise<void> | undefined} */
  #nextSync;
  /** @type {Schedule | undefined} */
  #schedule;
  /** @type {(() => void) | undefined} */
  #unwatch;

  /** @param {Owner} owner @param {SyncOptions} options */
  constructor(owner, options) {
    this.#owner = owner;
    this.#remote = new Remote(options?.server, options?.timeoutMs ?? 8000, options?.fetch);
    this.store = options.store ?? defaultStore();
    this.#autoSync = options.autoSync ?? true;
  }

  /** Begins to follow other tabs, and to sync by itself. */
  watch() {
    const follow = async () => {
      await this.run({ op: "open" });
      // The other tab may be closed before it has sent its move.
      if (!this.view.synced) this.#schedule?.moved();
    };
    // A store that fails now fails the next move or sync too, which reports it.
    this.#unwatch = this.store.watch?.(this.#owner.key, () => follow().catch(() => {}));
    if (this.#autoSync) this.#schedule = new Schedule(() => this.sync());
  }

  close() {
    this.#schedule?.stop();
    this.#unwatch?.();
  }

  /** Asks about the text as it was last read, and keeps nothing. @param {object} operation */
  peek(operation) {
    return this.#decide(operation, this.#text);
  }

  /** Runs an operation on what the store has, since another tab may write to it. @param {object} operation @returns {Promise<any>} */
  async run(operation) {
    const known = this.#text;
    /** @type {any} */
    let told;
    try {
      await stored(() => this.store.update(this.#owner.key, (text) => {
        // A refused operation must still show what another tab has done.
        if (this.view && text !== this.#text) [this.view, this.#text] = [this.#decide({ op: "open" }, text).view, text];
        told = this.#decide(operation, text);
        return told.save;
      }));
      [this.view, this.#text] = [told.view, told.save];
      return told;
    } finally {
      if (this.#text !== known) this.#owner.changed();
    }
  }

  /** The same, for what the server should soon hear of. @param {object} operation */
  async change(operation) {
    const told = await this.run(operation);
    this.#schedule?.moved();
    return told;
  }

  /** Runs an operation, and makes the requests that it asks for. The engine limits how many. @param {object} operation */
  async converse(operation) {
    const levels = [];
    for (let told = await this.run(operation); ; ) {
      levels.push(...(told.levels ?? []));
      if (told.levels_of) await this.#owner.fetched?.(told.levels_of, levels);
      if (told.failure) throw new RequestError(told.failure);
      if (!told.request) return;
      told = await this.run({ ...operation, cursor: told.cursor, answer: await this.#remote.send(told.request) });
    }
  }

  /** @returns {Promise<void>} */
  sync() {
    if (!this.#syncing) return (this.#syncing = this.#syncOnce());
    // The one under way may have asked before the grant that this caller knows of.
    return (this.#nextSync ??= this.#syncing.catch(() => {}).then(() => {
      this.#nextSync = undefined;
      return this.sync();
    }));
  }

  /** @param {object} operation @param {string} [save] */
  #decide(operation, save) {
    return decide(this.#owner.kind, { ...this.#owner.context(), ...operation }, save);
  }

  async #syncOnce() {
    try {
      await this.converse({ op: "sync" });
      this.syncError = undefined;
      this.#schedule?.succeeded();
    } catch (error) {
      this.syncError = /** @type {ApiError | EngineError} */ (error);
      this.#schedule?.failed(error);
      throw error;
    } finally {
      this.#syncing = undefined;
      this.#owner.changed();
    }
  }
}
