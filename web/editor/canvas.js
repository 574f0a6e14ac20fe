// Draws a draft with the game's own board, and over it the flow, a map and marks.

import { BoardView } from "../shared/board.js";
import { cellsOf, cellsUnder, keyOf, place, shifted, sideOf } from "../shared/cells.js";
import { html, svg } from "../shared/dom.js";
import { colorOf } from "../shared/pieces.js";
import { chevron, fixture, sheet, toneOfJump } from "../shared/scenery.js";
import { box, colorOfName, disc, line, path, shade } from "../shared/strokes.js";
import { listOf } from "../shared/traits.js";
import { kindsOf, overlaps, tileAt } from "./contents.js";

/** @import {Board, Flow, Level, Position} from "../client.js" */
/** @import {Draft} from "./draft.js" */

const SLOTS = ["buried", "floor", "body", "cover"];

/** The board as it starts, with `#` where a tile will be dealt. @param {Draft} draft @returns {Board} */
function boardOf(draft) {
  const pieces = kindsOf(draft).filter(({ slot }) => SLOTS.includes(slot)).flatMap(({ name, slot, countdown, colors, at }) => (
    at.filter(({ count }) => !count).map((piece) => ({ name, slot, countdown, colors, layers: 1, ...piece }))
  ));
  const tiles = new Map(/** @type {[Position, string][]} */ ([
    ...draft.specials.map((at) => [at, at.kind === "rainbow" ? "*" : draft.power_ups ? "!" : tileAt(draft, at)]),
    ...draft.drops.map((at) => [at, "@"]),
    ...pieces.filter(({ slot }) => slot === "body").flatMap(cellsUnder).map((at) => [at, "&"]),
  ]).map(([at, tile]) => [keyOf(at), tile]));
  const shown = (/** @type {string} */ tile, /** @type {Position} */ at) => (tile === "." ? tile : (tiles.get(keyOf(at)) ?? tile));
  return { tiles: draft.shape.map((cells, row) => [...cells].map((tile, col) => shown(tile, { row, col })).join("")), specials: draft.specials, pieces };
}

/** @param {Position} at */
const middle = ({ row, col }) => `${100 * col + 50} ${100 * row + 50}`;
/** @param {Position} at @param {number} inset */
const square = ({ row, col }, inset) => box(100 * col + inset, 100 * row + inset, 100 - 2 * inset, 100 - 2 * inset, 12);

export class Canvas extends BoardView {
  /** The marks by kind, which are put back after each drawing. @type {Map<string, Position[]>} */
  #marked = new Map();
  #map = html("div", "sheet");
  /** @type {Draft | undefined} */
  #draft;
  /** The server's latest answer. It stays until the next, so that the arrows do not blink at each stroke. @type {Flow | undefined} */
  #flow;
  #flowSheet = svg("svg", {});
  #showsFlow = true;

  /** @param {Draft} draft @param {Level} level */
  show(draft, level) {
    if (draft.rows !== this.rows || draft.cols !== this.cols) this.#flow = undefined;
    this.#draft = draft;
    this.setLevel(level);
    const board = boardOf(draft);
    this.draw(board);
    this.#uncover(board);
    this.element.prepend(this.#grid(draft));
    this.marks.before(this.#notes(draft), this.#flowSheet, this.#map);
    this.showFlow(this.#flow);
    for (const [kind, cells] of this.#marked) this.mark(kind, ...cells);
  }

  /** @param {Flow | undefined} flow */
  showFlow(flow) {
    this.#flow = flow;
    const drawn = flow && this.#draft && this.#showsFlow ? this.#drawFlow(this.#draft, flow) : sheet(this.shape, []);
    this.#flowSheet.replaceWith(drawn);
    this.#flowSheet = drawn;
  }

  /** Hides the flow, or shows it again. @returns {boolean} Whether it is now shown. */
  toggleFlow() {
    this.#showsFlow = !this.#showsFlow;
    this.showFlow(this.#flow);
    return this.#showsFlow;
  }

  /** A body shrinks and a floor fades, so that what lies beneath can be seen. @param {Board} board */
  #uncover({ pieces = [] }) {
    const cellsIn = (/** @type {string[]} */ ...slots) => new Set(pieces.filter(({ slot }) => slots.includes(slot)).flatMap(cellsUnder).map(keyOf));
    for (const [slot, beneath] of Object.entries({ body: cellsIn("floor", "buried"), floor: cellsIn("buried") })) {
      const elements = this.element.querySelectorAll(`.layer[data-slot="${slot}"]`);
      pieces.filter((piece) => piece.slot === slot).forEach((piece, index) => {
        elements[index].classList.toggle("over", cellsUnder(piece).some((at) => beneath.has(keyOf(at))));
      });
    }
  }

  /** Shows where the holes are, since they can be drawn on. @param {Draft} draft */
  #grid({ shape }) {
    const holes = cellsOf(shape.map((cells) => cells.replace(/./g, (tile) => (tile === "." ? "#" : "."))));
    return sheet(shape, [svg("path", { class: "holes", d: holes.map((at) => square(at, 16)).join("") })]);
  }

  /** What a game does not show: empty cells, the regions of deals and of pieces that chance places, and paths. @param {Draft} draft */
  #notes(draft) {
    const empties = cellsOf(this.shape).filter(({ row, col }) => this.shape[row][col] === "_");
    return sheet(draft.shape, [
      ...empties.map(({ row, col }) => line(`${disc(100 * col + 50, 100 * row + 50, 16)}m5 11l22 -22`, "#bdb2ea", 5)),
      ...draft.deals.map(({ table, cells }) => line(cells.map((at) => square(at, 7)).join(""), colorOfName(table), 5)),
      ...draft.pieces.flatMap((kind) => [
        ...kind.at.filter(({ within }) => Array.isArray(within)).map(({ within }) => line(listOf(within).map((at) => square(at, 13)).join(""), colorOf(kind), 4)),
        ...(kind.path ? [line(`M${kind.path.map(middle).join("L")}${disc(100 * kind.path[0].col + 50, 100 * kind.path[0].row + 50, 8)}`, colorOf(kind), 6)] : []),
      ]),
    ]);
  }

  /** @param {Draft} draft @param {Flow} flow */
  #drawFlow(draft, { spawners, exits, falls, slides, dry }) {
    const { fixtures } = this;
    /** @param {string} className @param {Position} at @param {number} along @param {Element[]} parts */
    const onEdge = (className, at, along, ...parts) => fixture(className, shifted(at, fixtures.direction(at), along), fixtures.direction(at), ...parts);
    const straight = falls.filter(({ from }) => !fixtures.portalFrom(from));
    const overHoles = straight.filter(({ from, to }) => !sideOf(from, to)).map(({ from, to }) => {
      const direction = fixtures.direction(from);
      return `M${middle(shifted(from, direction, 0.7))}L${middle(shifted(to, direction, -0.6))}`;
    });
    const threads = fixtures.jumps.map(({ from, to, out, into }, index) => {
      const points = [shifted(from, out, 0.5), shifted(from, out, 1.4), shifted(to, into, -1.4), shifted(to, into, -0.5)].map(middle);
      return svg("path", { class: "thread", d: `M${points[0]}C${points.slice(1).join(" ")}`, stroke: shade(toneOfJump(index)) });
    });
    const drawn = sheet(draft.shape, [
      ...dry.map(({ row, col }) => svg("path", { class: "dry", d: `M${100 * col + 8} ${100 * row + 8}m0 28l28 -28m28 0l-56 56m0 28l84 -84m0 28l-56 56m28 0l28 -28` })),
      svg("path", { class: "thread", d: overHoles.join(""), stroke: "#7df3ff" }),
      ...threads,
      ...straight.map(({ from }) => onEdge("fall", from, 0.5, ...chevron("#7df3ff", 10))),
      ...slides.map(({ from, to }) => fixture("slide", shifted(from, shifted(to, from, -1), 0.5), shifted(to, from, -1), ...["#0a0526cc", "#ffd54a"].map((color, index) => line("M0 -16V14M-9 5L0 15L9 5", color, 9 - 4 * index)))),
      ...(draft.spawners.length ? [] : spawners).map((at) => onEdge("source", at, -0.5, path("M-20 -9H20L12 8H-12Z", "#7df3ff", "#0a0526"))),
      ...(draft.exits.length || !draft.drops.length ? [] : exits).map((at) => onEdge("sink", at, 0.5, path("M-16 -6H16L0 12Z", "#4dff9d", "#0a4024"))),
    ]);
    drawn.classList.add("flow");
    return drawn;
  }

  /** Shades each cell by a share from 0 to 1. @param {(number | null)[][]} shares @param {string} [kind] */
  showMap(shares, kind = "") {
    this.#map.className = `sheet heat ${kind}`;
    this.#map.replaceChildren(...shares.flatMap((cells, row) => cells.flatMap((share, col) => {
      if (!share || share < 0.005 || !this.contains({ row, col })) return [];
      const cell = place(html("div", "piece", html("b", "", `${Math.round(100 * share)}%`)), { row, col });
      cell.style.setProperty("--share", String(share));
      return cell;
    })));
  }

  /** @param {string} kind @param {Position[]} cells */
  mark(kind, ...cells) {
    this.#marked.set(kind, cells);
    super.mark(kind, ...cells.filter((at) => this.contains(at)));
  }

  /** @param {Position} at */
  describe(at) {
    const deals = this.#draft?.deals.filter(({ cells }) => cells.some((cell) => overlaps(cell, at))) ?? [];
    const isDry = this.#flow?.dry.some((cell) => overlaps(cell, at));
    return [super.describe(at), ...deals.map(({ table }) => `dealt from ${table}`), ...(isDry ? ["no new tile gets here at first"] : [])].join(", ");
  }
}
