// Paints a level. Whether it can be played is for the server to say.

import { icon } from "./art.js";
import { button, byId, copy, html, typedById } from "./dom.js";
import { diagnose } from "./errors.js";
import { builtIn, pieceElement } from "./pieces.js";
import { start } from "./play.js";
import { goToScreen } from "./screens.js";
import { formatJson } from "./traffic.js";

/** @import {Level} from "./client.js" */
/** @typedef {{shape: string, jelly: number, lock: number, crate: number}} Cell */

const MAX_SIDE = 32;
const MAX_LAYERS = 3;
const BLANK = { shape: "#", jelly: 0, lock: 0, crate: 0 };

/** Each brush looks at the first cell of a stroke, and gives the change for all of them.
 * @type {Record<string, {picture?: string, change: (first: Cell) => Partial<Cell>}>} */
const BRUSHES = {
  Hole: { change: (first) => ({ ...BLANK, shape: first.shape === "." ? "#" : "." }) },
  Tile: { picture: "B", change: () => BLANK },
  Jelly: { picture: "floor-jelly", change: (first) => ({ jelly: nextCount(first.jelly) }) },
  Lock: { picture: "cover-lock", change: (first) => ({ shape: "#", crate: 0, lock: nextCount(first.lock) }) },
  Crate: { picture: "body-crate", change: (first) => ({ shape: "#", lock: 0, crate: nextCount(first.crate) }) },
  Drop: { picture: "drop", change: (first) => ({ lock: 0, crate: 0, shape: first.shape === "@" ? "#" : "@" }) },
};

const canvas = byId("canvas");
/** Kept at full size, so that shrinking the board loses nothing. @type {Cell[][]} */
const cells = Array.from({ length: MAX_SIDE }, () => Array.from({ length: MAX_SIDE }, () => ({ ...BLANK })));
/** @type {WeakMap<Element, Cell>} */
const cellOf = new WeakMap();
let brush = BRUSHES.Hole;
/** @type {Partial<Cell> | undefined} */
let stroke;

/** @param {number} layers */
function nextCount(layers) {
  return (layers + 1) % (MAX_LAYERS + 1);
}

/** @param {string} name */
function setting(name) {
  return Math.trunc(typedById(`paint-${name}`, HTMLInputElement).valueAsNumber) || 0;
}

function visibleCells() {
  const [rows, cols] = ["rows", "cols"].map((name) => Math.max(1, Math.min(MAX_SIDE, setting(name))));
  return cells.slice(0, rows).map((line) => line.slice(0, cols));
}

/** @returns {Level} */
function paintedLevel() {
  const grid = visibleCells();
  /** @param {keyof Cell} field */
  const rowsOf = (field) => grid.map((line) => line.map((cell) => cell[field]).join(""));
  /** @param {keyof Cell} field */
  const layer = (field) => (grid.flat().some((cell) => cell[field]) ? rowsOf(field) : undefined);
  const pieces = { jelly: layer("jelly"), crates: layer("crate"), drops: rowsOf("shape").join("").includes("@") };
  const goals = Object.entries(pieces).filter(([, present]) => present).map(([kind]) => ({ kind }));
  return {
    shape: rowsOf("shape"),
    jelly: pieces.jelly,
    locks: layer("lock"),
    crates: pieces.crates,
    colors: setting("colors"),
    move_limit: setting("moves") || undefined,
    allow_specials: typedById("paint-specials", HTMLInputElement).checked ? ["line", "bomb", "rainbow", "seeker"] : undefined,
    goals: goals.length ? goals : undefined,
  };
}

function showLevel() {
  byId("paint-json").textContent = formatJson(paintedLevel());
  byId("paint-error").textContent = "";
}

/** @param {Element} element @param {Cell} cell */
function drawCell(element, cell) {
  const layers = /** @type {const} */ (["jelly", "lock", "crate"]).filter((kind) => cell[kind]);
  element.classList.toggle("hole", cell.shape === ".");
  element.replaceChildren(...layers.map((kind) => pieceElement(builtIn(kind), { layers: cell[kind] })), ...(cell.shape === "@" ? [icon("drop")] : []));
  element.setAttribute("aria-description", [{ ".": "hole", "@": "drop" }[cell.shape] ?? "tile", ...layers].join(", "));
}

/** @param {Element | null} element @param {Partial<Cell>} change */
function paint(element, change) {
  const cell = element && cellOf.get(element);
  if (!cell) return;
  drawCell(element, Object.assign(cell, { shape: cell.shape === "." ? "#" : cell.shape }, change));
  showLevel();
}

function drawCanvas() {
  const grid = visibleCells();
  canvas.style.setProperty("--rows", String(grid.length));
  canvas.style.setProperty("--cols", String(grid[0].length));
  canvas.replaceChildren(...grid.flatMap((line, row) => line.map((cell, col) => {
    const element = html("button", "cell");
    element.ariaLabel = `Row ${row}, column ${col}`;
    element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") paint(element, brush.change(cell));
    });
    element.addEventListener("pointerdown", () => paint(element, (stroke = brush.change(cell))));
    cellOf.set(element, cell);
    drawCell(element, cell);
    return element;
  })));
  showLevel();
}

export function setUpPainter() {
  const brushes = Object.entries(BRUSHES).map(([name, choice]) => {
    const choose = () => {
      brush = choice;
      for (const other of brushes) other.ariaPressed = String(other === control);
    };
    /** @type {HTMLButtonElement} */
    const control = button("brush", choose, choice.picture ? icon(choice.picture) : html("span", "icon hole"), name);
    control.ariaPressed = String(choice === brush);
    return control;
  });
  byId("brushes").append(...brushes);
  canvas.addEventListener("pointermove", (event) => stroke && paint(document.elementFromPoint(event.clientX, event.clientY), stroke));
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (stroke = undefined));
  byId("paint-settings").addEventListener("input", drawCanvas);
  byId("paint-copy").addEventListener("click", () => copy(formatJson(paintedLevel())));
  byId("paint-play").addEventListener("click", () => {
    start("your-level", paintedLevel(), () => goToScreen("play"))
      .catch((error) => (byId("paint-error").textContent = diagnose(error)));
  });
  drawCanvas();
}
