// What is on a draft's cells, and taking it off.

import { builtIn, isMark, listOf } from "../shared/traits.js";
import { BUILT_IN } from "./piece-fields.js";

/** @import {Position} from "../client.js" */
/** @import {Draft, Kind, Placement} from "./draft.js" */

/** A piece that chance places overlaps nothing. @param {Placement} thing A cell, or a piece of several. @param {Placement} other */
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
  return [...Object.entries(BUILT_IN).map(([name, field]) => ({ ...builtIn(name), at: draft[field] })), ...draft.pieces];
}

/** A cell's tile. A position off the board counts as a hole. @param {Draft} draft @param {Position} at */
export function tileAt({ shape }, { row, col }) {
  return shape[row]?.[col] ?? ".";
}

/** @param {Draft} draft @param {Position} at @param {string} tile */
export function setTile({ shape }, { row, col }, tile) {
  shape[row] = shape[row].slice(0, col) + tile + shape[row].slice(col + 1);
}

/** @param {Draft} draft @param {Placement} area @param {string[]} layers Slots, and any of `mark`, `drop`, `special` and `rainbow`. */
export function lift(draft, area, ...layers) {
  const isHere = (/** @type {Placement} */ thing) => overlaps(thing, area);
  for (const kind of kindsOf(draft)) if (layers.includes(kind.slot) || (isMark(kind) && layers.includes("mark"))) remove(kind.at, isHere);
  if (layers.includes("drop")) remove(draft.drops, isHere);
  remove(draft.specials, (special) => isHere(special) && (layers.includes("special") || layers.includes(special.kind)));
}

/** Takes away everything but the tile. @param {Draft} draft @param {(thing: Placement) => boolean} goes */
export function clear(draft, goes) {
  const { drops, specials, directions, spawners, exits, conveyors, deals } = draft;
  const lists = [drops, specials, directions, spawners, exits, ...kindsOf(draft).map(({ at }) => at), ...[...conveyors, ...deals].map(({ cells }) => cells)];
  const places = draft.pieces.flatMap((kind) => [kind.exits, kind.path, ...kind.at.map(({ within }) => within)]).map(listOf);
  for (const list of [...lists, ...places]) remove(list, goes);
  for (const links of [draft.portals, draft.walls]) remove(links, ({ from, to }) => goes(from) || goes(to));
  remove(conveyors, ({ cells }) => cells.length < 2);
}

/** Resizes the board at its bottom and its right, and removes what no longer fits. @param {Draft} draft @param {number} rows @param {number} cols */
export function resize(draft, rows, cols) {
  clear(draft, (thing) => thing.row + (thing.rows ?? 1) > rows || thing.col + (thing.cols ?? 1) > cols);
  const shape = Array.from({ length: rows }, (_, row) => (draft.shape[row] ?? "").slice(0, cols).padEnd(cols, "#"));
  Object.assign(draft, { rows, cols, shape });
}
