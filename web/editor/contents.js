// What is on a draft's cells, and taking it off.

import { builtIn } from "../shared/pieces.js";
import { BUILT_IN } from "./fields.js";

/** @import {Position} from "../client.js" */
/** @import {Draft, Kind, Placement} from "./draft.js" */

/** @param {Placement} thing A cell, or a piece of several. @param {Placement} other */
export function overlaps(thing, other) {
  const meet = (/** @type {"row" | "col"} */ start, /** @type {"rows" | "cols"} */ size) =>
    thing[start] < other[start] + (other[size] ?? 1) && other[start] < thing[start] + (thing[size] ?? 1);
  return meet("row", "rows") && meet("col", "cols");
}

/** Removes items in place, since a built-in kind shares its list with the draft. @template T @param {T[]} list @param {(item: T) => unknown} goes */
export function remove(list, goes) {
  list.splice(0, list.length, ...list.filter((item) => !goes(item)));
}

/** The built-in kinds, and then the level's own. @param {Draft} draft @returns {Kind[]} */
export function kindsOf(draft) {
  return [...Object.entries(BUILT_IN).map(([name, field]) => ({ ...builtIn(name), hit_by: [name === "crate" ? "beside" : "match", "blast"], at: draft[field] })), ...draft.pieces];
}

/** A cell's tile. A position off the board counts as a hole. @param {Draft} draft @param {Position} at */
export function tileAt({ shape }, { row, col }) {
  return shape[row]?.[col] ?? ".";
}

/** @param {Draft} draft @param {Position} at @param {string} tile */
export function setTile({ shape }, { row, col }, tile) {
  shape[row] = shape[row].slice(0, col) + tile + shape[row].slice(col + 1);
}

/** @param {Draft} draft @param {Placement} area @param {string[]} layers Slots, and any of `drop`, `special` and `rainbow`. */
export function lift(draft, area, ...layers) {
  const isHere = (/** @type {Placement} */ thing) => overlaps(thing, area);
  for (const { slot, at } of kindsOf(draft)) if (layers.includes(slot)) remove(at, isHere);
  if (layers.includes("drop")) remove(draft.drops, isHere);
  remove(draft.specials, (special) => isHere(special) && (layers.includes("special") || layers.includes(special.kind)));
}

/** Takes away everything but the tile. @param {Draft} draft @param {(thing: Placement) => boolean} goes */
export function clear(draft, goes) {
  const { drops, specials, directions, spawners, exits, conveyors, deals } = draft;
  const lists = [drops, specials, directions, spawners, exits, ...kindsOf(draft).map(({ at }) => at), ...[...conveyors, ...deals].map(({ cells }) => cells)];
  for (const list of lists) remove(list, goes);
  for (const links of [draft.portals, draft.walls]) remove(links, ({ from, to }) => goes(from) || goes(to));
  remove(conveyors, ({ cells }) => cells.length < 2);
}

/** Resizes the board at its bottom and its right, and removes what no longer fits. @param {Draft} draft @param {number} rows @param {number} cols */
export function resize(draft, rows, cols) {
  clear(draft, (thing) => thing.row + (thing.rows ?? 1) > rows || thing.col + (thing.cols ?? 1) > cols);
  const shape = Array.from({ length: rows }, (_, row) => (draft.shape[row] ?? "").slice(0, cols).padEnd(cols, "#"));
  Object.assign(draft, { rows, cols, shape });
}
