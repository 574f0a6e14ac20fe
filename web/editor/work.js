// The level being made, and its history.

import { randomId } from "../client.js";
import { draftOf, levelOf } from "./draft.js";

/** @import {Level} from "../client.js" */
/** @import {Draft} from "./draft.js" */
/**
 * @typedef {object} Version One step of the history.
 * @property {string} id Is new each time that a level is opened, and shared by the edits that follow.
 * @property {string} name
 * @property {string} json
 * @property {string} [base] What the name had in the catalogue when the level was opened or last saved, as `baseOf` writes it.
 * @property {boolean} [unsaved] Whether it has edits that exist only in this browser.
 */
/** @typedef {{past: Version[], present: Version, future: Version[]}} History The nearest of each list is its last. */

export const MAX_UNDO_STEPS = 200;
const MAX_HISTORY_CHARS = 2_000_000;
export const UNTITLED = "untitled";
export const BLANK_LEVEL = {
  rows: 8,
  cols: 8,
  allow_specials: ["line", "bomb", "rainbow", "seeker"],
  move_limit: 20,
  goals: [{ kind: "color", color: "R", count: 60 }],
};

/** A level's JSON, as the editor writes it. @param {unknown} level */
export function jsonOf(level) {
  return JSON.stringify(levelOf(draftOf(level)));
}

/** Names one save of a level. Its `meta` is in no hash, and a save can change that alone. @param {string} hash @param {Level} level */
export function baseOf(hash, { meta }) {
  return meta ? `${hash} ${JSON.stringify(meta)}` : hash;
}

/** @param {string} base @returns {{hash: string, meta: Level["meta"]}} */
export function partsOf(base) {
  const [hash] = base.split(" ", 1);
  return { hash, meta: base === hash ? undefined : JSON.parse(base.slice(hash.length)) };
}

/** @param {Version[]} past */
function trimmed(past) {
  let chars = 0;
  return past.slice(-MAX_UNDO_STEPS).reverse().filter(({ json }) => (chars += json.length) <= MAX_HISTORY_CHARS).reverse();
}

/** Sends the event `change` whenever the present version changes. */
export class Work extends EventTarget {
  /** The history as the latest gesture found it. @type {{token: object, before: History} | undefined} */
  #gesture;

  /** @param {History} [history] */
  constructor(history = { past: [], present: { id: randomId(), name: UNTITLED, json: jsonOf(BLANK_LEVEL) }, future: [] }) {
    super();
    this.history = history;
    /** Stays the same object until the level changes, so `===` compares levels. @type {Level} */
    this.level = JSON.parse(history.present.json);
    /** The level as a draft, for reading only. `edit` gives a copy to change. */
    this.draft = draftOf(this.level);
  }

  get name() {
    return this.history.present.name;
  }

  /** @param {History} history */
  #become(history) {
    const old = this.history.present;
    this.history = history;
    if (history.present === old) return;
    if (history.present.json !== old.json) this.draft = draftOf((this.level = JSON.parse(history.present.json)));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {object} gesture */
  #startOf(gesture) {
    if (this.#gesture?.token !== gesture) this.#gesture = { token: gesture, before: this.history };
    return this.#gesture.before;
  }

  /** @param {History} from @param {Version} version */
  #step(from, version) {
    const isNew = version.json !== from.present.json || version.name !== from.present.name || version.base !== from.present.base;
    this.#become(isNew ? { past: trimmed([...from.past, from.present]), present: version, future: [] } : from);
  }

  /**
   * Makes one step that can be undone. An edit with the same `gesture` as the last takes its place, so a stroke or a typed
   * number is one step, and loses nothing on its way. If `change` throws, the whole gesture is taken back.
   * @param {(draft: Draft) => void} change @param {object} [gesture] @returns {boolean} Whether the gesture has changed the level.
   */
  edit(change, gesture = {}) {
    const before = this.#startOf(gesture);
    const draft = draftOf(JSON.parse(before.present.json));
    let version = before.present;
    try {
      change(draft);
      version = { ...version, json: jsonOf(levelOf(draft)), unsaved: true };
    } finally {
      this.#step(before, version);
    }
    return version.json !== before.present.json;
  }

  /** Makes an edit that replaces the whole level. @param {unknown} level @param {object} [gesture] */
  replace(level, gesture = {}) {
    const json = jsonOf(level);
    const before = this.#startOf(gesture);
    this.#step(before, { ...before.present, json, unsaved: true });
  }

  /** Opens another level, as a step that can be undone. @param {{name: string, level: unknown, base?: string, unsaved?: boolean}} opened */
  open({ name, level, base, unsaved }) {
    this.#step(this.#startOf({}), { id: randomId(), name, json: jsonOf(level), base, unsaved });
  }

  /**
   * Gives a saved level's name and base to every step of that level, and of no other. Undo does not take this back.
   * @param {Version} saved @param {string} name @param {string} base
   */
  markSaved(saved, name, base) {
    const { past, present, future } = this.history;
    const mark = (/** @type {Version} */ version) => (version.id === saved.id ? { ...version, name, base, unsaved: version.json !== saved.json } : version);
    this.#gesture = undefined;
    this.#become({ past: past.map(mark), present: mark(present), future: future.map(mark) });
  }

  undo() {
    this.#travel("past", "future");
  }

  redo() {
    this.#travel("future", "past");
  }

  /** @param {"past" | "future"} to @param {"past" | "future"} from */
  #travel(to, from) {
    const { history } = this;
    const present = history[to].at(-1);
    this.#gesture = undefined;
    if (present) this.#become({ ...history, present, [to]: history[to].slice(0, -1), [from]: [...history[from], history.present] });
  }
}
