// Turns a mouse, a finger or keys on the board into strokes.

import { ARROW_KEYS, cellsUnder, keyOf, shifted } from "../shared/cells.js";
import { byId } from "../shared/dom.js";
import { ERASER } from "./brushes.js";
import { overlaps } from "./contents.js";

/** @import {Position} from "../client.js" */
/** @import {Brush} from "./brushes.js" */
/** @import {Canvas} from "./canvas.js" */
/** @typedef {{brush: Brush, cells: Position[]}} Stroke It is drawn anew each time that it grows. With no cells, it is taken back. */

/** The cells after `from` up to `to`, each beside the last. A pointer tells of only a few on its way. @param {Position} from @param {Position} to */
function cellsBetween(from, to) {
  const [down, across] = [to.row - from.row, to.col - from.col];
  let [rows, cols] = [0, 0];
  return Array.from({ length: Math.abs(down) + Math.abs(across) }, () => {
    if ((rows + 0.5) * Math.abs(across) < (cols + 0.5) * Math.abs(down)) rows++;
    else cols++;
    return { row: from.row + rows * Math.sign(down), col: from.col + cols * Math.sign(across) };
  });
}

/** Every cell of a rectangle, and first the corner that it starts from. @param {Position} from @param {Position} to */
function rectangle(from, to) {
  const corner = { row: Math.min(from.row, to.row), col: Math.min(from.col, to.col) };
  return [from, ...cellsUnder({ ...corner, rows: Math.abs(to.row - from.row) + 1, cols: Math.abs(to.col - from.col) + 1 })];
}

export class Pen {
  /** @type {Stroke | undefined} */
  #stroke;
  /** Where the pointer or Shift went down, while it is down. @type {Position | undefined} */
  #pressedAt;
  #hasMoved = false;
  #isDrawing = false;
  #isKeyDrag = false;
  #cursor = { row: 0, col: 0 };

  /** @param {Canvas} canvas @param {() => Brush} brush @param {(stroke: Stroke) => void} draw */
  constructor(canvas, brush, draw) {
    this.canvas = canvas;
    this.brush = brush;
    this.draw = draw;
    this.#listenToPointers();
    this.#listenToKeys();
  }

  /** Ends a stroke that waits for another tap, unless it is the stroke itself that has changed the level. */
  lift() {
    if (this.#isDrawing) return;
    this.#stroke = this.#pressedAt = undefined;
    this.canvas.mark("selected");
  }

  /** @param {Position[]} cells */
  #set(cells) {
    const stroke = this.#stroke;
    if (!stroke) return;
    const inside = cells.filter((at) => this.canvas.contains(at));
    stroke.cells = stroke.brush.joins === "pair" ? [...inside.slice(0, 1), ...inside.slice(1).slice(-1)] : [...new Map(inside.map((at) => [keyOf(at), at])).values()];
    this.#isDrawing = true;
    try {
      this.draw(stroke);
    } finally {
      this.#isDrawing = false;
    }
  }

  /** @param {Position} at @param {Brush} brush */
  #press(at, brush = this.brush()) {
    const last = this.#stroke?.cells.at(-1);
    if (last && overlaps(last, at)) return this.lift();
    this.#stroke ??= { brush, cells: [] };
    this.#pressedAt = at;
    this.#hasMoved = false;
    this.#set([...this.#stroke.cells, at]);
  }

  /** @param {Position} from @param {Position} to @param {boolean} [fills] */
  #drag(from, to, fills) {
    if (!this.#stroke || !this.#pressedAt || overlaps(from, to)) return;
    this.#hasMoved = true;
    this.#set(fills && !this.#stroke.brush.joins ? rectangle(this.#pressedAt, to) : [...this.#stroke.cells, ...cellsBetween(from, to)]);
  }

  #release() {
    if (!this.#stroke || !this.#pressedAt) return;
    const { brush: { joins }, cells } = this.#stroke;
    this.#pressedAt = undefined;
    const awaitsTap = joins === "pair" ? cells.every((at) => overlaps(at, cells[0])) : joins && !this.#hasMoved;
    if (awaitsTap) this.canvas.mark("selected", ...cells.slice(-1));
    else this.lift();
  }

  #takeBack() {
    this.#set([]);
    this.lift();
  }

  /** @param {Position} at */
  #point(at) {
    if (!this.canvas.contains(at)) return;
    this.canvas.mark("cursor", (this.#cursor = at));
    const words = this.canvas.describe(at);
    if (byId("cell-words").textContent !== words) byId("cell-words").textContent = words;
  }

  #listenToPointers() {
    const { element } = this.canvas;
    let last = this.#cursor;
    /** @param {PointerEvent} event */
    const cellOf = ({ clientX, clientY }) => {
      const { left, top, width } = element.getBoundingClientRect();
      const size = width / this.canvas.cols;
      const { row, col } = this.brush().reach ?? { row: 0, col: 0 };
      return { row: Math.floor((clientY - top) / size - row), col: Math.floor((clientX - left) / size - col) };
    };
    element.addEventListener("pointerdown", (event) => {
      // A second finger means to zoom.
      if (!event.isPrimary) return this.#takeBack();
      // On a Mac, Control and a click is a right click.
      if (event.button !== 0 || event.ctrlKey || !this.canvas.contains((last = cellOf(event)))) return;
      element.setPointerCapture(event.pointerId);
      this.#press(last);
      this.#point(last);
    });
    element.addEventListener("pointermove", (event) => {
      if (!event.isPrimary) return;
      const at = cellOf(event);
      if (element.hasPointerCapture(event.pointerId)) this.#drag(last, at, event.shiftKey);
      this.#point((last = at));
    });
    element.addEventListener("pointercancel", () => this.#takeBack());
    element.addEventListener("pointerup", () => this.#release());
  }

  #listenToKeys() {
    const { element } = this.canvas;
    const settleCursor = () => this.#point({ row: Math.min(this.#cursor.row, this.canvas.rows - 1), col: Math.min(this.#cursor.col, this.canvas.cols - 1) });
    element.addEventListener("focus", () => element.matches(":focus-visible") && settleCursor());
    element.addEventListener("blur", () => this.#release());
    element.addEventListener("keyup", ({ key }) => key === "Shift" && this.#isKeyDrag && this.#endKeyDrag());
    element.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      settleCursor();
      const [from, direction] = [this.#cursor, ARROW_KEYS[event.key]];
      if (direction) {
        this.#step(from, shifted(from, direction), event.shiftKey);
      } else if (event.key === "Escape") {
        this.#takeBack();
      } else if ([" ", "Enter", "Delete", "Backspace"].includes(event.key)) {
        const erases = event.key === "Delete" || event.key === "Backspace";
        if (erases) this.lift();
        if (!event.repeat) this.#press(from, erases ? ERASER : undefined);
        this.#release();
        this.#point(from);
      } else {
        return;
      }
      event.preventDefault();
    });
  }

  /** @param {Position} from @param {Position} to @param {boolean} drags */
  #step(from, to, drags) {
    if (!this.canvas.contains(to)) return;
    if (drags && !this.#pressedAt) {
      this.lift();
      this.#press(from);
      this.#isKeyDrag = true;
    }
    if (drags) this.#drag(from, to);
    this.#point(to);
  }

  #endKeyDrag() {
    this.#isKeyDrag = false;
    this.#release();
  }
}
