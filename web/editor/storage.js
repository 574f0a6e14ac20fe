// Keeps the work across a reload. Each tab has its own, with its history; a new tab starts from the latest of any.

import { MAX_UNDO_STEPS, Work, versionOf } from "./work.js";

/** @import {Version} from "./work.js" */

const LEVEL_KEY = "match3.editor";
const HISTORY_KEY = "match3.editor.history";
const TEXT_KEY = "match3.editor.text";

/** Undefined if storage is switched off, or holds something else. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {Version} stored */
function checked({ name, json }) {
  return versionOf(String(name), JSON.parse(json));
}

export function loadWork() {
  const presentIn = (/** @type {() => Storage} */ storage) => attempt(() => checked(JSON.parse(storage().getItem(LEVEL_KEY) ?? "")));
  const present = presentIn(() => sessionStorage) ?? presentIn(() => localStorage);
  const history = attempt(() => {
    const stored = JSON.parse(sessionStorage.getItem(HISTORY_KEY) ?? "");
    const [past, future] = [stored.past, stored.future].map((versions) => versions.slice(-MAX_UNDO_STEPS).map(checked));
    return stored.present.json === present?.json ? { past, future } : undefined;
  });
  return new Work(present && { present, past: [], future: [], ...history });
}

/** @param {Work} work @param {() => void} onFailure Called once, if the browser keeps nothing. */
export function keepStored(work, onFailure) {
  let hasFailed = false;
  work.addEventListener("change", () => {
    const store = (/** @type {() => Storage} */ storage) => attempt(() => storage().setItem(LEVEL_KEY, JSON.stringify(work.history.present)) ?? true);
    const isKept = [store(() => sessionStorage), store(() => localStorage)].some(Boolean);
    if (!isKept && !hasFailed) onFailure();
    hasFailed = !isKept;
  });
  // The history is too large to write at each stroke.
  addEventListener("pagehide", () => attempt(() => sessionStorage.setItem(HISTORY_KEY, JSON.stringify(work.history))));
}

/** What was typed in the JSON panel, while it is no level yet. @param {string} text */
export function storeUnfinishedText(text) {
  attempt(() => sessionStorage.setItem(TEXT_KEY, text));
}

export function loadUnfinishedText() {
  return attempt(() => sessionStorage.getItem(TEXT_KEY)) ?? "";
}
