// Where offline games are kept between visits.

import { EngineError } from "../errors.js";

/**
 * @typedef {object} Store Texts by game id.
 * @property {(id: string, change: (text: string | undefined) => string | undefined) => Promise<void>} update
 *   Replaces a text with what `change` makes of it, with no other update in between, and resolves once that is kept.
 *   `undefined` is no text. If `change` throws, it keeps nothing and rejects with that error.
 * @property {() => Promise<string[]>} ids
 * @property {(id: string, listener: () => void) => () => void} [watch]
 *   Calls `listener` when another tab changes the text, until the function that it returns is called.
 */

const GAMES = "games";
/** Begins the keys of a saga's texts, and no game's id. */
export const SAGA_KEYS = "saga/";

/** @type {Store | undefined} */
let sharedStore;
export const defaultStore = () => (sharedStore ??= browserStore());

/** Gives a store's own failures a code. @template T @param {() => Promise<T>} use */
export async function stored(use) {
  try {
    return await use();
  } catch (cause) {
    if (cause instanceof EngineError) throw cause;
    throw new EngineError({ code: "storage_unavailable", detail: `the store failed: ${cause}` }, { cause });
  }
}

/** Lasts as long as the process. @returns {Store} */
export function memoryStore() {
  /** @type {Map<string, string>} */
  const texts = new Map();
  return {
    async update(id, change) {
      const text = change(texts.get(id));
      if (text === undefined) texts.delete(id);
      else texts.set(id, text);
    },
    ids: async () => [...texts.keys()],
  };
}

/**
 * The browser's IndexedDB, whose transactions hold across tabs, which `localStorage` does not promise.
 * @param {string} [name] Of the database.
 * @returns {Store}
 */
export function browserStore(name = "match3-engine") {
  if (typeof indexedDB === "undefined") {
    throw new EngineError({ code: "storage_unavailable", detail: "there is no IndexedDB here; give a store" });
  }
  // A browser that is short of space may clear any storage that it has not agreed to keep.
  navigator.storage?.persist?.().catch(() => {});
  const channel = new BroadcastChannel(name);
  return {
    async update(id, change) {
      let changed = false;
      await transact(name, "readwrite", async (games) => {
        const before = await resultOf(games.get(id));
        const after = change(before);
        changed = after !== before;
        if (after === undefined) games.delete(id);
        else if (changed) games.put(after, id);
      });
      if (changed) channel.postMessage(id);
    },
    ids: () => transact(name, "readonly", async (games) => (await resultOf(games.getAllKeys())).map(String)),
    watch(id, listener) {
      const stop = new AbortController();
      channel.addEventListener("message", ({ data }) => data === id && listener(), { signal: stop.signal });
      return () => stop.abort();
    },
  };
}

/**
 * Opens the database each time, since a browser may close a connection while its page is in the background.
 * @template T
 * @param {string} name @param {IDBTransactionMode} mode @param {(games: IDBObjectStore) => Promise<T>} work
 */
async function transact(name, mode, work) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(GAMES);
  const database = await resultOf(opening);
  try {
    const transaction = database.transaction(GAMES, mode, { durability: "strict" });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(transaction.objectStore(GAMES)), committed]);
    return result;
  } finally {
    database.close();
  }
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
