// How a piece looks: the picture for its slot and name, or for the last word of its name, or else its slot's, with its initials.

import { hasPicture, icon, tileColor, tileIcon } from "./art.js";
import { html } from "./dom.js";
import { pinwheelBlades } from "./piece-art.js";
import { colorOfName, lettering } from "./strokes.js";
import { fullCharge, isMark, listOf, onlyColor, reactionsOf } from "./traits.js";

/** @import {Piece} from "../client.js" */
/** @import {Kind} from "./traits.js" */

/** The x, y and size of the initials. On a cover and a floor they keep clear of the tile. @type {Record<string, number[] | undefined>} */
const INITIALS = { cover: [19, 19, 24], floor: [86, 87, 21], mark: [75, 75, 28] };
/** A longer charge is shown as a number. */
const MAX_PIPS = 5;
const DEBRIS = new Map(Object.entries({
  jelly: "#ff9fdc", lock: "#dfe6ff", crate: "#dfa05a", mould: "#9cc79a", swirl: "#8b7bb0", cake: "#ff8fc7", gift: "#3fe0d0",
  mailbox: "#ffffff", boulder: "#a9a8b8", biscuit: "#e7b263", hive: "#f2b233", keg: "#e0603f", nest: "#e0ab62", cage: "#f2c14e",
  glaze: "#ffeef6", ice: "#a5e8ff", fuse: "#ff5a3c", ivy: "#3fbf55", syrup: "#ffbf5e", sand: "#e9d5a4", grass: "#7ed36a", fossil: "#c2a672",
  fountain: "#9cd69a", pillar: "#dcd9e8", key: "#ffcb2e", chest: "#c47c34", cannon: "#8490b3", egg: "#fff1d6", alarm: "#ff4d6d",
  balloon: "#ff8fb5", crab: "#ff7a45", vine: "#7fae4a", planter: "#d9734a", figurine: "#6fd6a8", acorn: "#c47c34", pear: "#c6dc4a",
  clover: "#5fdc5a", inkpot: "#7df3ff", pinwheel: "#dfe6ff",
}));

/** The name whose picture a kind has, if any: `blue curtain` has the curtain's. @param {Kind} kind */
function artOf({ name, slot }) {
  return [name, name.replace(/^.*[ _.-]/, "")].find((known) => hasPicture(`${slot}-${known}`));
}

/** @param {Kind} kind */
export function colorOf(kind) {
  const letter = onlyColor(kind);
  return letter ? tileColor(letter) : (DEBRIS.get(kind.name) ?? colorOfName(kind.name));
}

/** `stone` is S, `stone2` S2 and `red box` RB. @param {string} name */
function initialsOf(name) {
  const [first = name, ...others] = name.match(/\p{L}+|\d/gu) ?? [];
  return ([...first][0] + ([...(others.at(-1) ?? "")][0] ?? "")).toUpperCase();
}

/** @param {Kind} kind @returns {string[]} */
function colorsOf({ colors }) {
  return listOf(colors).map((letter) => letter.toUpperCase());
}

/** A kind's picture. A mark fills it, unless it is `onTile`. @param {Kind} kind @param {Partial<Piece>} [piece] */
export function pieceIcon(kind, { layers = 1, colors = colorsOf(kind) } = {}, onTile = false) {
  const { name, slot, hides } = kind;
  const [art, standIn] = [artOf(kind), isMark(kind) ? "mark" : slot];
  const picture = art ? icon(`${slot}-${art}`, ...(name === "crate" && layers > 1 ? ["bands"] : [])) : icon(...(hides ? ["veil"] : []), standIn);
  if (art === "pinwheel") picture.append(...pinwheelBlades(colorsOf(kind).map((letter) => (colors.includes(letter) ? tileColor(letter) : undefined))));
  // Two kinds may borrow one picture, so each needs a colour or initials of its own.
  if (!art || (art !== name && !onlyColor(kind))) {
    const [x, y, size] = INITIALS[art ? "cover" : standIn] ?? [50, 50, 46];
    const initials = initialsOf(name);
    picture.append(lettering(initials, x, y, initials.length > 1 ? size * 0.75 : size));
  }
  const moves = reactionsOf(kind).find(({ add }) => add?.moves)?.add?.moves;
  if (moves && onTile) picture.append(lettering(`+${moves}`, 30, 84, 28));
  if (isMark(kind) && !onTile) for (const part of picture.children) part.setAttribute("transform", "translate(-74 -74) scale(1.72)");
  picture.style.color = colorOf(kind);
  return picture;
}

/** @param {number} charge @param {number} full */
function chargeOf(charge, full) {
  const pips = full > MAX_PIPS ? [`${charge}/${full}`] : Array.from({ length: full }, (_, index) => html("i", index < charge ? "lit" : ""));
  return html("span", "charge", ...pips);
}

/** @param {Kind} kind @param {Piece} piece */
export function pieceElement(kind, piece) {
  const { layers, rows = 1, cols = 1, countdown, colors, times_hit: timesHit = 0 } = piece;
  const picture = pieceIcon(kind, piece, true);
  const face = html("div", rows * cols > 1 ? "face large" : "face", picture);
  const [only, full] = [onlyColor(kind), fullCharge(kind)];
  // A floor or a cover has to reach every cell. Anything else keeps its shape, on a slab that does.
  if (kind.slot === "floor" || kind.slot === "cover") picture.setAttribute("preserveAspectRatio", "none");
  if (only) face.append(html("span", "only", tileIcon(only)));
  if (colors) face.append(html("span", "colors", ...colors.map((letter) => tileIcon(letter))));
  else if (layers > 1) face.append(html("b", "", String(layers)));
  if (full) face.append(chargeOf(timesHit % full, full));
  if (countdown !== undefined) face.append(html("i", countdown <= 3 ? "countdown urgent" : "countdown", String(countdown)));
  const element = html("div", "piece layer", face);
  Object.assign(element.dataset, { kind: kind.name, slot: kind.slot, layers, art: artOf(kind) ?? "" });
  Object.assign(face.style, { width: `${100 * cols}%`, height: `${100 * rows}%`, color: colorOf(kind) });
  element.style.transformOrigin = `${50 * cols}% ${50 * rows}%`;
  return element;
}
