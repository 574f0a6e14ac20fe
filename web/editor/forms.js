// The Level, Pieces and Tables panels: all that is set and not drawn.

import { byId, html } from "../shared/dom.js";
import { controlsOf, readNumber } from "./controls.js";
import { formatPath, parsePath, valueAt } from "./field-types.js";
import { FIELDS, fieldAt } from "./fields.js";
import { showLosses } from "./losses.js";
import { onActions, patch } from "./patch.js";
import { setField } from "./settings.js";
import { showPanel } from "./tabs.js";

/** @import {Draft} from "./draft.js" */
/** @import {Field, Path} from "./field-types.js" */
/** @import {Work} from "./work.js" */

/** Each panel's sections, and their fields. @type {Record<string, Record<string, string[]>>} */
const PANELS = {
  level: {
    "Size and moves": ["rows", "cols", "colors", "move_limit"],
    "To win": ["goals", "stars", "play_to_limit"],
    Specials: ["allow_specials", "power_ups"],
    Gravity: ["gravity", "holes_stop"],
    "New tiles": ["weights", "refills"],
    Help: ["boosters", "continues", "end_bonus"],
    About: ["meta"],
    "Clock and rules": ["time_limit", "pace_ms", "rules"],
  },
  pieces: { "": ["pieces"] },
  tables: { "": ["tables"] },
};

/** @param {HTMLInputElement} control @param {Field} field @param {Path} path @param {Draft} draft */
function valueOf(control, field, path, draft) {
  const owner = valueAt(draft, path.slice(0, -1));
  switch (field.type) {
    case "number":
      return readNumber(control, field);
    case "flag":
      return control.checked ? !field.inverted : undefined;
    case "group":
      return control.checked ? field.initial?.(owner, draft) : undefined;
    case "set":
    case "list": {
      const boxes = [...(control.closest(".set")?.querySelectorAll("input") ?? [])];
      const groups = (valueAt(draft, path) ?? []).filter((/** @type {unknown} */ item) => typeof item !== "string");
      return [...boxes.filter(({ checked }) => checked).map(({ value }) => value), ...groups];
    }
    case "choice":
      return (field.options?.(owner, draft).find(([value]) => String(value) === control.value)?.[0] ?? control.value) || undefined;
    default:
      return control.value.trim();
  }
}

export class Forms {
  /** @type {HTMLInputElement | undefined} */
  #typedIn;
  /** All that is typed in a control while it has the focus is one step. */
  #gesture = {};

  /**
   * @param {Work} work @param {(change: () => void, path: Path) => void} attempt Shows why a change was refused.
   * @param {(piece: string) => void} drawWith
   */
  constructor(work, attempt, drawWith) {
    this.work = work;
    this.attempt = attempt;
    for (const panel of Object.keys(PANELS).map((name) => byId(`${name}-form`))) {
      panel.addEventListener("focusin", () => (this.#gesture = {}));
      // Half a name may be that of another piece, so text counts once it is complete.
      for (const type of ["input", "change"]) {
        panel.addEventListener(type, ({ target }) => {
          const control = /** @type {HTMLInputElement} */ (target);
          if ((control.type === "number") === (type === "input")) this.#read(control);
        });
      }
      onActions(panel, {
        add: (name) => this.#add(parsePath(name)),
        remove: (name) => this.#remove(parsePath(name)),
        raise: (name) => this.#raise(parsePath(name)),
        draw: drawWith,
      });
    }
  }

  /** @param {HTMLInputElement} control */
  #read(control) {
    const path = parsePath(control.name);
    const field = /** @type {Field} */ (fieldAt(path));
    const isTyped = control.type === "number";
    this.#typedIn = isTyped ? control : undefined;
    this.#set(path, (draft) => valueOf(control, field, path, draft), isTyped ? this.#gesture : {});
    this.#typedIn = undefined;
  }

  /** Sets a field, and says what else that removed. @param {Path} path @param {(draft: Draft) => unknown} value @param {object} [gesture] */
  #set(path, value, gesture) {
    /** @type {Draft | undefined} */
    let before;
    this.attempt(() => this.work.edit((draft) => {
      before = structuredClone(draft);
      setField(draft, path, value(draft));
    }, gesture), path);
    if (before && path[0] !== "goals" && path.at(-2) !== "reactions" && path.at(-1) !== "name") showLosses(before, this.work.draft);
  }

  /** @param {Path} list */
  #add(list) {
    const path = [...list, valueAt(this.work.draft, list)?.length ?? 0];
    this.attempt(() => this.work.edit((draft) => setField(draft, path, fieldAt(path)?.initial?.(valueAt(draft, list.slice(0, -1)), draft))), list);
    this.reveal(path);
  }

  /** @param {Path} path */
  #remove(path) {
    const list = this.partAt(path.slice(0, -1));
    this.#set(path, () => undefined);
    /** @type {HTMLElement | null | undefined} */ (list?.querySelector(":scope > .add"))?.focus({ preventScroll: true });
  }

  /** @param {Path} path */
  #raise(path) {
    const [list, index] = [path.slice(0, -1), Number(path.at(-1))];
    this.work.edit((draft) => valueAt(draft, list).splice(index - 1, 0, ...valueAt(draft, list).splice(index, 1)));
    this.reveal([...list, index - 1]);
  }

  /** The nearest part of a form that holds a field, unless that is drawn. @param {Path} path */
  partAt(path) {
    const nearestFirst = path.map((_, index) => path.slice(0, index + 1)).reverse();
    if (nearestFirst.some((part) => fieldAt(part)?.drawn || fieldAt(part)?.isDrawn?.(valueAt(this.work.draft, part) ?? {}))) return undefined;
    const parts = nearestFirst.map((part) => byId("studio").querySelector(`[id$="-form"] [data-key="${CSS.escape(formatPath(part))}"]`));
    return parts.find((part) => part !== null);
  }

  /** Opens a field's panel, and gives it the focus. @param {Path} path */
  reveal(path) {
    const part = this.partAt(path);
    if (!part) return;
    showPanel(part.closest(".panel")?.getAttribute("data-panel") ?? "");
    part.closest("details")?.setAttribute("open", "");
    /** @type {HTMLElement | null} */ (part.querySelector("input, select"))?.focus({ preventScroll: true });
    part.scrollIntoView({ block: "nearest" });
  }

  /** @param {Path} [path] */
  markFault(path = []) {
    for (const old of byId("studio").querySelectorAll(".faulty")) old.classList.remove("faulty");
    this.partAt(path)?.classList.add("faulty");
  }

  show() {
    const { draft } = this.work;
    for (const [panel, sections] of Object.entries(PANELS)) {
      patch(byId(`${panel}-form`), Object.entries(sections).map(([heading, names]) => {
        const controls = controlsOf(draft, [], Object.fromEntries(names.map((name) => [name, FIELDS[name]])));
        return html("section", "fields", ...(heading ? [html("h3", "label", heading)] : []), ...controls);
      }), this.#typedIn);
    }
  }
}
