// How a piece looks: its own picture if there is one for its slot and name, or else its slot's, with its initials.

import { hasPicture, icon, tileColor, tileIcon } from "./art.js";
import { html } from "./dom.js";
import { listOf } from "./fixtures.js";
import { colorOfName, lettering } from "./strokes.js";

/** @import {Level, Piece} from "../client.js" */
/** @typedef {{name: string, slot: string, color?: string, hides?: boolean}} Kind */

/** @type {Record<string, string | undefined>} */
const BUILT_IN_SLOTS = { jelly: "floor", lock: "cover", crate: "body" };
/** The x, y and size of the initials. On a cover and a floor they keep clear of the tile. @type {Record<string, number[] | undefined>} */
const INITIALS = { cover: [19, 19, 24], floor: [86, 87, 21] };
const DEBRIS = new Map(Object.entries({
  jelly: "#ff9fdc", lock: "#dfe6ff", crate: "#dfa05a", mould: "#9cc79a", swirl: "#8b7bb0", cake: "#ff8fc7", gift: "#3fe0d0",
  mailbox: "#ffffff", boulder: "#a9a8b8", biscuit: "#e7b263", hive: "#f2b233", keg: "#e0603f", nest: "#e0ab62", cage: "#f2c14e",
  glaze: "#ffeef6", ice: "#a5e8ff", fuse: "#ff5a3c", ivy: "#3fbf55", syrup: "#ffbf5e", sand: "#e9d5a4", grass: "#7ed36a", fossil: "#c2a672",
  fountain: "#9cd69a", pillar: "#dcd9e8",
}));

/** @param {string} name @returns {Kind} */
export function builtIn(name) {
  return { name, slot: BUILT_IN_SLOTS[name] ?? "body" };
}

/** @param {Level} level @param {string} name @returns {Kind} */
export function kindOf(level, name) {
  return listOf(level.pieces).find((kind) => kind.name === name) ?? builtIn(name);
}

/** @param {Kind} kind */
export function colorOf({ name, color }) {
  return color ? tileColor(color.toUpperCase()) : (DEBRIS.get(name) ?? colorOfName(name));
}

/** `stone` is S, `stone2` S2 and `red box` RB. @param {string} name */
function initialsOf(name) {
  const [first = name, ...others] = name.match(/\p{L}+|\d/gu) ?? [];
  return ([...first][0] + ([...(others.at(-1) ?? "")][0] ?? "")).toUpperCase();
}

/** @param {Kind} kind @param {number} [layers] */
export function pieceIcon(kind, layers = 1) {
  const { name, slot, hides } = kind;
  const isKnown = hasPicture(`${slot}-${name}`);
  const picture = isKnown ? icon(`${slot}-${name}`, ...(name === "crate" && layers > 1 ? ["bands"] : [])) : icon(...(hides ? ["veil"] : []), slot);
  const [x, y, size] = INITIALS[slot] ?? [50, 50, 46];
  const initials = initialsOf(name);
  if (!isKnown) picture.append(lettering(initials, x, y, initials.length > 1 ? size * 0.75 : size));
  picture.style.color = colorOf(kind);
  return picture;
}

/** @param {Kind} kind @param {Pick<Piece, "layers" | "rows" | "cols" | "countdown">} piece */
export function pieceElement(kind, { layers, rows = 1, cols = 1, countdown }) {
  const picture = pieceIcon(kind, layers);
  const face = html("div", rows * cols > 1 ? "face large" : "face", picture);
  // A floor or a cover has to reach every cell. Anything else keeps its shape, on a slab that does.
  if (kind.slot === "floor" || kind.slot === "cover") picture.setAttribute("preserveAspectRatio", "none");
  if (kind.color) face.append(html("span", "only", tileIcon(kind.color.toUpperCase())));
  if (layers > 1) face.append(html("b", "", String(layers)));
  if (countdown !== undefined) face.append(html("i", countdown <= 3 ? "countdown urgent" : "countdown", String(countdown)));
  const element = html("div", "piece layer", face);
  Object.assign(element.dataset, { kind: kind.name, slot: kind.slot, layers });
  Object.assign(face.style, { width: `${100 * cols}%`, height: `${100 * rows}%`, color: colorOf(kind) });
  element.style.transformOrigin = `${50 * cols}% ${50 * rows}%`;
  return element;
}
