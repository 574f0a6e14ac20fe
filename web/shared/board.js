// A board on the screen: its tiles and pieces, and where each is.

import { tileIcon, tileName } from "./art.js";
import { cellsOf, cellsUnder, keyOf, place } from "./cells.js";
import { piecesOf } from "../client.js";
import { colorWord, html } from "./dom.js";
import { Fixtures } from "./fixtures.js";
import { pieceElement } from "./pieces.js";
import { arrows, belts, edges, floor } from "./scenery.js";
import { fullCharge, holds, kindOf, onlyColor } from "./traits.js";

/** @import {Board, Level, Piece, Position} from "../client.js" */

/** What a cell can hold, from the bottom up. */
const SLOTS = ["buried", "floor", "tile", "body", "cover"];
/** A thing is what a cell has in these: all that travels. */
const THING = ["tile", "body", "cover"];
/** What a board shows where there is no tile. */
const NO_TILE = "._&=";

export class BoardView {
  /** The elements, by slot and cell. A piece of several cells is here for each. @type {Map<string, HTMLElement>} */
  #elements = new Map();
  /** @type {WeakMap<HTMLElement, Piece>} */
  #pieces = new WeakMap();
  #sheets = Object.fromEntries(SLOTS.map((slot) => [slot, html("div", "sheet")]));
  effects = html("div", "sheet");
  marks = html("div", "sheet");
  /** The rows as last drawn, of which only the holes stay true. @type {string[]} */
  shape = [];
  rows = 0;
  cols = 0;
  /** @type {Level} */
  level = {};
  fixtures = new Fixtures({});

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** Sets the level of the boards that are drawn from now on. @param {Level} level */
  setLevel(level) {
    this.level = level;
    this.fixtures = new Fixtures(level);
  }

  /** @param {Board} board */
  draw(board) {
    this.#lay(board.tiles);
    const specials = new Map(board.specials?.map((special) => [keyOf(special), special.kind]));
    for (const at of cellsOf(board.tiles)) this.addTile(at, board.tiles[at.row][at.col], specials.get(keyOf(at)));
    for (const piece of piecesOf(board)) this.addPiece(piece);
  }

  /** @param {string[]} shape */
  #lay(shape) {
    Object.assign(this, { shape, rows: shape.length, cols: shape[0].length });
    this.#elements.clear();
    const { buried, floor: floors, tile, body, cover } = this.#sheets;
    for (const sheet of [...Object.values(this.#sheets), this.marks, this.effects]) sheet.replaceChildren();
    this.element.style.setProperty("--rows", String(this.rows));
    this.element.style.setProperty("--cols", String(this.cols));
    const under = [floor(shape), belts(shape, this.fixtures), buried, floors, arrows(shape, this.fixtures)];
    this.element.replaceChildren(...under, tile, body, cover, edges(shape, this.fixtures), this.marks, this.effects);
  }

  /** Draws a tile, unless the character stands for none. @param {Position} at @param {string} tile @param {string} [special] */
  addTile(at, tile, special) {
    if (NO_TILE.includes(tile)) return undefined;
    const element = html("div", "piece tile", tileIcon(tile, special));
    Object.assign(element.dataset, { slot: "tile", tile }, special && { special });
    this.#sheets.tile.append(element);
    this.putThing(at, [element]);
    return element;
  }

  /** @param {Piece} piece */
  addPiece(piece) {
    const element = place(pieceElement(kindOf(this.level, piece.name), piece), piece);
    this.#pieces.set(element, piece);
    this.#sheets[piece.slot]?.append(element);
    for (const at of cellsUnder(piece)) this.#elements.set(piece.slot + keyOf(at), element);
    return element;
  }

  /** Takes a piece off the board. It stays on the screen, for the caller to remove. @param {Position} at Its corner. @param {string} slot */
  takePiece(at, slot) {
    const element = this.#elements.get(slot + keyOf(at));
    const known = element && this.#pieces.get(element);
    if (!known) return undefined;
    const piece = { ...known, ...at };
    for (const cell of cellsUnder(piece)) this.#elements.delete(piece.slot + keyOf(cell));
    return { element, piece };
  }

  /** The pieces on a cell, from the top down. @param {Position} at */
  piecesAt(at) {
    return [...SLOTS].reverse().flatMap((slot) => {
      const element = this.#elements.get(slot + keyOf(at));
      return (element && this.#pieces.get(element)) ?? [];
    });
  }

  /** Outlines each piece of one kind, or none. @param {string} [name] */
  outline(name) {
    for (const element of this.element.querySelectorAll(".outline")) element.remove();
    for (const element of new Set(this.#elements.values())) {
      if (!name || element.dataset.kind !== name) continue;
      const { rows = 1, cols = 1 } = this.#pieces.get(element) ?? {};
      const frame = html("div", "");
      const outline = html("div", "piece outline", frame);
      Object.assign(frame.style, { width: `${100 * cols}%`, height: `${100 * rows}%` });
      outline.style.translate = element.style.translate;
      this.marks.append(outline);
    }
  }

  /** Whether a cell has something that a swap could move. @param {Position} at */
  isMovable(at) {
    return this.thingAt(at).length > 0 && !this.piecesAt(at).some(({ name }) => holds(kindOf(this.level, name)));
  }

  /** @param {Position} at */
  tileAt(at) {
    return this.#elements.get(`tile${keyOf(at)}`);
  }

  /** Takes a tile off the board. It stays on the screen, for the caller to remove. @param {Position} at */
  takeTile(at) {
    const element = this.tileAt(at);
    this.#elements.delete(`tile${keyOf(at)}`);
    return element;
  }

  /** @param {Position} at */
  thingAt(at) {
    return THING.flatMap((slot) => this.#elements.get(slot + keyOf(at)) ?? []);
  }

  /** Moves things, lifting all before it puts any down. Gives them in the order of `moves`. @param {{from: Position, to: Position}[]} moves */
  moveThings(moves) {
    const things = moves.map(({ from }) => this.thingAt(from));
    for (const { from } of moves) for (const slot of THING) this.#elements.delete(slot + keyOf(from));
    moves.forEach(({ to }, index) => this.putThing(to, things[index]));
    return things;
  }

  /** @param {Position} at @param {HTMLElement[]} thing */
  putThing(at, thing) {
    for (const element of thing) this.#elements.set(element.dataset.slot + keyOf(at), place(element, at));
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
    const pieces = this.piecesAt(at).map((piece) => this.#describePiece(piece));
    const vacancy = this.shape[at.row]?.[at.col] === "." ? "hole" : "empty";
    const contents = new Set([!this.thingAt(at).length && vacancy, tile && tileName(tile), special, ...pieces, ...this.fixtures.describe(at)]);
    return `Row ${at.row}, column ${at.col}: ${[...contents].filter(Boolean).join(", ")}`;
  }

  /** @param {Piece} piece */
  #describePiece({ name, layers, countdown, colors, times_hit: timesHit = 0 }) {
    const kind = kindOf(this.level, name);
    const [only, full] = [onlyColor(kind), fullCharge(kind)];
    const details = [
      only && `for ${tileName(only)}`,
      colors ? `needing ${colors.map(colorWord).join(" and ")}` : layers > 1 && `with ${layers} layers`,
      full && `charged ${timesHit % full} of ${full}`,
      countdown !== undefined && `counting ${countdown}`,
    ];
    return [name, ...details].filter(Boolean).join(" ");
  }
}
