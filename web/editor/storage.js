// Keeps the work in the browser. A tab keeps its level and history across a reload, and a new tab starts from the level
// that was changed last. Every level with unsaved edits is also kept under a key of its own, which outlives its tab.

import { randomId } from "../client.js";
import { MAX_UNDO_STEPS, Work, jsonOf } from "./work.js";

/** @import {Figures} from "./statistics.js" */
/** @import {Version} from "./work.js" */

const LEVEL_KEY = "match3.editor";
const HISTORY_KEY = "match3.editor.history";
const TEXT_KEY = "match3.editor.text";
const TEXT_BASE_KEY = "match3.editor.text-base";
const STATISTICS_KEY = "match3.editor.statistics";
const TAB_KEY = "match3.editor.tab";
const UNSAVED_PREFIX = "match3.editor.unsaved.";
const MAX_UNSAVED_LEVELS = 50;

/** Gives what `use` returns, or undefined if storage is switched off, full or unreadable. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Checks a stored version. One with no id may hold edits, so it counts as unsaved. @param {Partial<Version>} stored @returns {Version} */
function checked({ id, name, json = "", base, unsaved = !id }) {
  return { id: id ?? randomId(), name: String(name), json: jsonOf(JSON.parse(json)), base, unsaved };
}

/** @param {() => Storage} storage @param {string} key */
function read(storage, key) {
  return attempt(() => JSON.parse(storage().getItem(key) ?? ""));
}

/** @param {() => Storage} storage @param {string} key @param {unknown} value @returns {boolean} Whether it was kept. */
function write(storage, key, value) {
  return attempt(() => storage().setItem(key, JSON.stringify(value)) ?? true) ?? false;
}

const [forTab, forBrowser] = [() => sessionStorage, () => localStorage];

export function loadWork() {
  const presentIn = (/** @type {() => Storage} */ storage) => attempt(() => checked(read(storage, LEVEL_KEY)));
  const present = presentIn(forTab) ?? presentIn(forBrowser);
  const history = attempt(() => {
    const stored = read(forTab, HISTORY_KEY);
    const [past, future] = [stored.past, stored.future].map((versions) => versions.slice(-MAX_UNDO_STEPS).map(checked));
    return stored.present.json === present?.json ? { past, future } : undefined;
  });
  return new Work(present && { present, past: [], future: [], ...history });
}

function unsavedKeys() {
  return attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(UNSAVED_PREFIX))) ?? [];
}

/** The levels with unsaved edits, from every tab, newest first. @returns {(Version & {key: string, time: number})[]} */
export function loadUnsaved() {
  const levels = unsavedKeys().map((key) => ({ ...read(forBrowser, key), key })).filter(({ json }) => typeof json === "string");
  return levels.sort((first, second) => second.time - first.time);
}

/** Stores a level under `key` while it has unsaved edits. @param {string} key @param {Version} version @returns {boolean} False if edits could not be kept. */
function keepUnsaved(key, version) {
  if (!version.unsaved) return attempt(() => localStorage.removeItem(key)) ?? true;
  const isKept = write(forBrowser, key, { ...version, time: Date.now() });
  if (unsavedKeys().length > MAX_UNSAVED_LEVELS) for (const old of loadUnsaved().slice(MAX_UNSAVED_LEVELS)) localStorage.removeItem(old.key);
  return isKept;
}

/** @param {Work} work @param {() => void} onFailure Called when the browser begins to refuse the work. */
export function keepStored(work, onFailure) {
  // The tab's id is in storage only while the page is unloaded, so a reload keeps it and a duplicated tab gets another.
  const tab = read(forTab, TAB_KEY) ?? randomId();
  const hideTabId = () => attempt(() => sessionStorage.removeItem(TAB_KEY));
  let isKept = true;

  function store() {
    const { present } = work.history;
    const wasKept = isKept;
    for (const storage of [forTab, forBrowser]) write(storage, LEVEL_KEY, present);
    isKept = keepUnsaved(`${UNSAVED_PREFIX}${tab}.${present.id}`, present);
    if (wasKept && !isKept) onFailure();
  }

  hideTabId();
  const { present } = work.history;
  write(forTab, LEVEL_KEY, present);
  if (present.unsaved && !loadUnsaved().some(({ json }) => json === present.json)) store();
  work.addEventListener("change", store);
  addEventListener("pageshow", hideTabId);
  addEventListener("pagehide", () => {
    write(forTab, TAB_KEY, tab);
    // The history is too large to write at each stroke.
    write(forTab, HISTORY_KEY, work.history);
  });
  // The browser asks before it closes a tab that has the only copy of something.
  addEventListener("beforeunload", (event) => (!isKept || loadUnfinishedText().text) && event.preventDefault());
}

/** Keeps what was typed in the JSON panel while it is no level yet. @param {string} text @param {Version} base The level that it was typed over. */
export function storeUnfinishedText(text, base) {
  attempt(() => sessionStorage.setItem(TEXT_KEY, text));
  write(forTab, TEXT_BASE_KEY, text && base);
}

export function loadUnfinishedText() {
  return { text: attempt(() => sessionStorage.getItem(TEXT_KEY)) ?? "", base: attempt(() => checked(read(forTab, TEXT_BASE_KEY) || {})) };
}

/** @param {Figures} figures */
export function storeStatistics(figures) {
  write(forTab, STATISTICS_KEY, figures);
}

/** @returns {Figures | undefined} */
export function loadStatistics() {
  return read(forTab, STATISTICS_KEY);
}
