// The level being made, and its history.

import { draftOf, levelOf } from "./draft.js";

/** @import {Level} from "../client.js" */
/** @import {Draft} from "./draft.js" */
/** @typedef {{name: string, json: string}} Version */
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

/** @param {string} name @param {unknown} level @returns {Version} */
export function versionOf(name, level) {
  return { name, json: JSON.stringify(levelOf(draftOf(level))) };
}

/** @param {Version[]} past */
function trimmed(past) {
  let chars = 0;
  return past.slice(-MAX_UNDO_STEPS).reverse().filter(({ json }) => (chars += json.length) <= MAX_HISTORY_CHARS).reverse();
}

/** Sends `change` when its level or its name is another. */
export class Work extends EventTarget {
  /** The history as the latest gesture found it. @type {{token: object, before: History} | undefined} */
  #gesture;

  /** @param {History} [history] */
  constructor(history = { past: [], present: versionOf(UNTITLED, BLANK_LEVEL), future: [] }) {
    super();
    this.history = history;
    /** The same object for as long as the level is the same. @type {Level} */
    this.level = JSON.parse(history.present.json);
    /** To read. `edit` gives one to change. */
    this.draft = draftOf(this.level);
  }

  get name() {
    return this.history.present.name;
  }

  /** @param {History} history */
  #become(history) {
    const { name, json } = this.history.present;
    this.history = history;
    if (history.present.json === json && history.present.name === name) return;
    if (history.present.json !== json) this.draft = draftOf((this.level = JSON.parse(history.present.json)));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {object} gesture */
  #startOf(gesture) {
    if (this.#gesture?.token !== gesture) this.#gesture = { token: gesture, before: this.history };
    return this.#gesture.before;
  }

  /** @param {History} from @param {Version} version */
  #step(from, version) {
    const isNew = version.json !== from.present.json || version.name !== from.present.name;
    this.#become(isNew ? { past: trimmed([...from.past, from.present]), present: version, future: [] } : from);
  }

  /**
   * Makes one step that can be undone. An edit with the same `gesture` as the last takes its place, so a stroke or a typed
   * number is one step, and loses nothing on its way. If `change` throws, the whole gesture is taken back.
   * @param {(draft: Draft) => void} change @param {object} [gesture]
   */
  edit(change, gesture = {}) {
    const before = this.#startOf(gesture);
    const draft = draftOf(JSON.parse(before.present.json));
    let version = before.present;
    try {
      change(draft);
      version = versionOf(version.name, levelOf(draft));
    } finally {
      this.#step(before, version);
    }
  }

  /** Opening another level is a step too, so it loses nothing. @param {string} name @param {unknown} level @param {object} [gesture] */
  open(name, level, gesture = {}) {
    const version = versionOf(name, level);
    this.#step(this.#startOf(gesture), version);
  }

  /** No step: undoing an edit should not bring the old name back. @param {string} name */
  rename(name) {
    const { past, present, future } = this.history;
    const renamed = (/** @type {Version} */ version) => (version.name === present.name ? { ...version, name } : version);
    this.#gesture = undefined;
    this.#become({ past: past.map(renamed), present: renamed(present), future: future.map(renamed) });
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
