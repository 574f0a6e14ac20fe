// Says what is wrong with the level, or with a change to it, and marks where.

import { ApiError } from "../client.js";
import { byId } from "../shared/dom.js";
import { hasStatus } from "../shared/errors.js";
import { overlaps } from "./contents.js";
import { Unusable } from "./notation.js";
import { remarkOn } from "./refusals.js";

/** @import {Level} from "../client.js" */
/** @import {Canvas} from "./canvas.js" */
/** @import {Path} from "./field-types.js" */
/** @import {Forms} from "./forms.js" */
/** @import {Remark} from "./refusals.js" */
/** @import {Work} from "./work.js" */

/** Whether the server found fault with the level, and not with the rest of a request. @param {unknown} error @returns {error is ApiError} */
export function isRefusal(error) {
  return error instanceof ApiError && hasStatus(error, 400, 413, 422);
}

export class Faults {
  /** Why the latest change was not made. @type {Remark | undefined} */
  #ofChange;
  /** Why the server will not have the level as it stands. @type {Remark | undefined} */
  #ofLevel;

  /** @param {Work} work @param {Canvas} canvas @param {Forms} forms */
  constructor(work, canvas, forms) {
    this.work = work;
    this.canvas = canvas;
    this.forms = forms;
    byId("show-field").addEventListener("click", () => forms.reveal(this.#shown?.path ?? []));
  }

  get #shown() {
    return this.#ofChange ?? this.#ofLevel;
  }

  /** Makes a change, or shows why it cannot be made. @param {() => void} change @param {Path} [path] The field that it changes. */
  attempt(change, path = []) {
    this.#ofChange = undefined;
    try {
      change();
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      this.#ofChange = { words: error.message, cells: [], path };
    }
    this.#show();
  }

  /** Shows a refusal of `level`, unless the level has changed since. Gives whether the error was a refusal. @param {unknown} error @param {Level} level */
  report(error, level) {
    if (!isRefusal(error)) return false;
    if (level === this.work.level) this.#ofLevel = remarkOn({ ...error, detail: error.message }, level);
    this.#show();
    return true;
  }

  clear() {
    this.#ofChange = this.#ofLevel = undefined;
    this.#show();
  }

  #show() {
    const { words = "", cells = [], path = [], reason } = this.#shown ?? {};
    // Of a circle's cells, only those with a portal or an arrow have something to change.
    const { portals, directions } = this.work.draft;
    const turns = [...portals.map(({ from }) => from), ...directions];
    const toChange = reason === "circle" ? cells.filter((at) => turns.some((turn) => overlaps(turn, at))) : cells;
    byId("refusal").hidden = !words;
    if (byId("editor-error").textContent !== words) byId("editor-error").textContent = words;
    byId("show-field").hidden = !this.forms.partAt(path);
    this.canvas.mark("refused", ...toChange);
    this.canvas.mark("involved", ...cells.filter((at) => !toChange.includes(at)));
    this.forms.markFault(path);
  }
}
