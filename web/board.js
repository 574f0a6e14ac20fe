// A board on the screen: its floor, its pieces, and where each is.

import { icon, tileIcon, tileName } from "./art.js";
import { html, svg } from "./dom.js";

/** @import {Board, Position} from "./client.js" */

/** @param {Position} at */
function keyOf({ row, col }) {
  return `${row},${col}`;
}

/** The CSS `translate` that puts a piece on a cell. @param {Position} at */
export function offset({ row, col }) {
  return `${col * 100}% ${row * 100}%`;
}

/** @template {HTMLElement} T @param {T} piece @param {Position} at */
export function place(piece, at) {
  piece.style.translate = offset(at);
  return piece;
}

/** Every cell that is not a hole, in reading order. @param {string[]} rows */
export function cellsOf(rows) {
  return rows.flatMap((line, row) => [...line].flatMap((tile, col) => (tile === "." ? [] : [{ row, col }])));
}

/** A chequered floor with a rim that follows the shape. @param {string[]} rows */
export function floor(rows) {
  const cells = cellsOf(rows);
  /** @param {string} className @param {Position[]} squares */
  const paint = (className, squares) =>
    svg("path", { class: className, d: squares.map(({ row, col }) => `M${col} ${row}h1v1h-1z`).join("") });
  return svg(
    "svg",
    { class: "floor", viewBox: `0 0 ${rows[0].length} ${rows.length}`, "aria-hidden": "true" },
    paint("floor-rim", cells),
    paint("floor-base", cells),
    paint("floor-check", cells.filter(({ row, col }) => (row + col) % 2)),
  );
}

/** @param {string} kind @param {number} count */
export function layerPiece(kind, count) {
  const piece = html("div", "piece layer", kind === "crate" && count > 1 ? icon(kind, "bands") : icon(kind));
  if (count > 1) piece.append(html("b", "", String(count)));
  Object.assign(piece.dataset, { kind, layers: count });
  return piece;
}

export class BoardView {
  /** @type {Map<string, HTMLElement>} */
  #tiles = new Map();
  /** @type {Map<string, HTMLElement>} */
  #layers = new Map();
  #under = html("div", "sheet");
  #tileSheet = html("div", "sheet");
  #over = html("div", "sheet");
  effects = html("div", "sheet");
  marks = html("div", "sheet");
  rows = 0;
  cols = 0;
  /** For each column, its highest row that is not a hole. @type {number[]} */
  tops = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** @param {Board} board */
  draw(board) {
    this.#lay(board.tiles);
    const specials = new Map(board.specials?.map((special) => [keyOf(special), special.kind]));
    for (const at of cellsOf(board.tiles)) {
      const tile = board.tiles[at.row][at.col];
      if (tile !== "=") this.addTile(at, tile, specials.get(keyOf(at)));
      for (const [kind, layer] of Object.entries({ jelly: board.jelly, lock: board.locks, crate: board.crates })) {
        this.setLayers(at, kind, Number(layer?.[at.row][at.col] ?? 0));
      }
    }
  }

  /** @param {string[]} tiles */
  #lay(tiles) {
    this.rows = tiles.length;
    this.cols = tiles[0].length;
    this.tops = Array.from(tiles[0], (_, col) => Math.max(0, tiles.findIndex((line) => line[col] !== ".")));
    this.#tiles.clear();
    this.#layers.clear();
    const sheets = [this.#under, this.#tileSheet, this.#over, this.marks, this.effects];
    for (const sheet of sheets) sheet.replaceChildren();
    this.element.style.setProperty("--rows", String(this.rows));
    this.element.style.setProperty("--cols", String(this.cols));
    this.element.replaceChildren(floor(tiles), ...sheets);
    // New tiles wait above their column, out of sight.
    const skyline = this.tops.flatMap((top, col) =>
      [col, col + 1].map((x) => `${(100 * x) / this.cols}% ${(100 * (top - 0.05)) / this.rows}%`),
    );
    this.#tileSheet.style.clipPath = `polygon(${skyline}, 110% 110%, -10% 110%)`;
  }

  /** @param {Position} at @param {string} tile @param {string} [special] */
  addTile(at, tile, special) {
    const piece = html("div", "piece tile", tileIcon(tile, special));
    Object.assign(piece.dataset, special ? { tile, special } : { tile });
    this.#tileSheet.append(piece);
    this.putTile(at, piece);
    return piece;
  }

  /** @param {Position} at */
  tileAt(at) {
    return this.#tiles.get(keyOf(at));
  }

  /** Empties a cell. Its tile stays on the screen, for the caller to move or remove. @param {Position} at */
  takeTile(at) {
    const piece = this.tileAt(at);
    this.#tiles.delete(keyOf(at));
    return piece;
  }

  /** @param {Position} at @param {HTMLElement} piece */
  putTile(at, piece) {
    this.#tiles.set(keyOf(at), place(piece, at));
  }

  /** @param {Position} at @param {string} kind @param {number} count */
  setLayers(at, kind, count) {
    const key = kind + keyOf(at);
    this.#layers.get(key)?.remove();
    this.#layers.delete(key);
    if (!count) return;
    const piece = place(layerPiece(kind, count), at);
    this.#layers.set(key, piece);
    (kind === "jelly" ? this.#under : this.#over).append(piece);
  }

  /** Replaces the marks of one kind. @param {string} kind @param {Position[]} cells */
  mark(kind, ...cells) {
    for (const old of this.marks.querySelectorAll(`.${kind}`)) old.remove();
    this.marks.append(...cells.map((at) => place(html("div", `piece mark ${kind}`), at)));
  }

  /** @param {Position} at */
  contains({ row, col }) {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols;
  }

  /** A cell in words, for a screen reader. @param {Position} at */
  describe(at) {
    const { tile, special } = this.tileAt(at)?.dataset ?? {};
    const layers = ["crate", "lock", "jelly"].filter((kind) => this.#layers.has(kind + keyOf(at)));
    const contents = new Set([tile && tileName(tile), special, ...layers].filter(Boolean));
    return `Row ${at.row}, column ${at.col}: ${[...contents].join(", ") || "hole"}`;
  }
}
