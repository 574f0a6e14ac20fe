// The brushes on the screen, and which is chosen.

import { byId, html } from "../shared/dom.js";
import { brushesOf, sizesOf } from "./brushes.js";
import { numberInput, readNumber } from "./controls.js";
import { keyed, patch } from "./patch.js";
import { brushIcon } from "./pictures.js";

/** @import {Brush, Size} from "./brushes.js" */
/** @import {Draft, Kind} from "./draft.js" */

/** A brush's id. A piece's has a prefix, since a piece may have the name of a tool. @param {Brush} brush */
function idOf({ name, kind }) {
  return kind ? `piece ${kind.name}` : name;
}

export class Palette {
  /** What the brushes were last made from. */
  #stock = "";
  /** @type {Record<string, Brush[]>} */
  #sections = {};
  #chosen = "Hole";
  /** The size that was set for each brush. @type {Map<string, Size>} */
  #sizes = new Map();

  /** @param {Kind[]} catalogue @param {() => void} onChoice @param {(change: () => void) => void} attempt Shows why a change was refused. */
  constructor(catalogue, onChoice, attempt) {
    this.catalogue = catalogue;
    this.onChoice = onChoice;
    byId("brushes").addEventListener("change", ({ target }) => this.choose(/** @type {HTMLInputElement} */ (target).value));
    byId("brush-size").addEventListener("input", ({ target }) => attempt(() => {
      const input = /** @type {HTMLInputElement} */ (target);
      const name = /** @type {keyof Size} */ (input.name);
      this.resize({ [name]: readNumber(input, this.#fields[name]) }, input);
    }));
    byId("brush-size").addEventListener("focusout", () => this.#render());
  }

  get #all() {
    return Object.values(this.#sections).flat();
  }

  get brush() {
    return this.#all.find((brush) => idOf(brush) === this.#chosen) ?? this.#all[0];
  }

  /** What can be set for each piece that the chosen brush draws. */
  get #fields() {
    return this.brush.kind ? sizesOf(this.brush.kind) : {};
  }

  /** The chosen brush's size. It starts as that of the catalogue's sample, so a cake is 2 x 2. @returns {Size} */
  get size() {
    const { rows, cols, layers } = this.catalogue.find(({ name }) => name === this.brush.kind?.name)?.at?.[0] ?? {};
    return this.#sizes.get(idOf(this.brush)) ?? { rows, cols, layers };
  }

  /** @param {Size} change @param {Element} [typedIn] */
  resize(change, typedIn) {
    this.#sizes.set(idOf(this.brush), { ...this.size, ...change });
    this.#render(typedIn);
  }

  /** @param {string} id */
  choose(id) {
    this.#chosen = id;
    this.#render();
    this.onChoice();
  }

  /** @param {number} by */
  step(by) {
    const all = this.#all;
    this.choose(idOf(all[(all.indexOf(this.brush) + by + all.length) % all.length]));
    this.reveal();
  }

  reveal() {
    byId("brushes").querySelector(":checked")?.parentElement?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Draft} draft */
  show(draft) {
    // Most strokes change no brush.
    const stock = JSON.stringify([draft.tables.map(({ name }) => name), draft.pieces.map((kind) => ({ ...kind, at: kind.at.filter(({ count }) => count).length }))]);
    if (stock === this.#stock) return;
    this.#stock = stock;
    this.#sections = brushesOf(draft, this.catalogue);
    this.#render();
  }

  /** @param {Element} [typedIn] */
  #render(typedIn) {
    const { brush: chosen, size } = this;
    const option = (/** @type {Brush} */ brush) => {
      const radio = Object.assign(html("input", ""), { type: "radio", name: "brush", value: idOf(brush), checked: brush === chosen });
      return keyed(idOf(brush), Object.assign(html("label", "brush", radio, brushIcon(brush), html("span", "", brush.name)), { title: `${brush.name}: ${brush.hint}` }));
    };
    const sections = Object.entries(this.#sections).filter(([, brushes]) => brushes.length);
    patch(byId("brushes"), sections.map(([heading, brushes]) => html("section", "", html("h3", "label", heading), ...brushes.map(option))));
    patch(byId("brush-size"), Object.entries(this.#fields).map(([name, field]) => {
      return keyed(name, html("label", "field", html("span", "", field.label), numberInput(name, field, size[/** @type {keyof Size} */ (name)])));
    }), typedIn);
    byId("brush-hint").replaceChildren(html("b", "", `${chosen.name}. `), chosen.hint);
  }
}
