// Positions on a board, and on the screen.

/** @import {Position} from "../client.js" */

/** @type {Record<string, Position | undefined>} */
export const ARROW_KEYS = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

/** @param {Position} at */
export function keyOf({ row, col }) {
  return `${row},${col}`;
}

/** @param {Position} at @param {Position} direction @param {number} [distance] */
export function shifted(at, direction, distance = 1) {
  return { row: at.row + direction.row * distance, col: at.col + direction.col * distance };
}

/** The direction from one cell to another, if they are side by side. @param {Position} from @param {Position} to */
export function sideOf(from, to) {
  const direction = shifted(to, from, -1);
  return Math.abs(direction.row) + Math.abs(direction.col) === 1 ? direction : undefined;
}

/** Every cell that is not a hole, in reading order. @param {string[]} rows */
export function cellsOf(rows) {
  return rows.flatMap((line, row) => [...line].flatMap((tile, col) => (tile === "." ? [] : [{ row, col }])));
}

/** @param {Position & {rows?: number, cols?: number}} piece */
export function cellsUnder({ row, col, rows = 1, cols = 1 }) {
  return Array.from({ length: rows * cols }, (_, index) => ({ row: row + Math.floor(index / cols), col: col + (index % cols) }));
}

/** The CSS `translate` that puts an element of one cell's size on a cell. @param {Position} at */
export function offset({ row, col }) {
  return `${col * 100}% ${row * 100}%`;
}

/** @template {HTMLElement} T @param {T} element @param {Position} at */
export function place(element, at) {
  element.style.translate = offset(at);
  return element;
}
