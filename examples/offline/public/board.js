// Draws a board, and animates a turn from its steps. It knows no rule of the game.

import { applyMove } from "match3-engine";

/** @import {Board, Position, Swap, Turn} from "match3-engine" */

export const element = /** @type {HTMLElement} */ (document.querySelector("#board"));
const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, string>} */
export const NAMES = { R: "heart", G: "emerald", B: "pearl", Y: "star", P: "diamond" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let cols = 0;

/** @param {string[]} symbols From the page's art, lowest first. */
export function picture(symbols) {
  const svg = document.createElementNS(SVG, "svg");
  for (const symbol of symbols) svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${symbol}`);
  return svg;
}

/** @param {Position} at */
export const cellAt = ({ row, col }) => /** @type {HTMLButtonElement} */ (element.children[row * cols + col]);

/** @param {Element} cell @returns {Position} */
export function positionOf(cell) {
  const index = [...element.children].indexOf(cell);
  return { row: Math.floor(index / cols), col: index % cols };
}

/** The cells stay, so that the keyboard's focus does. @param {Board} board */
export function draw({ tiles, specials = [] }) {
  cols = tiles[0].length;
  element.style.setProperty("--cols", String(cols));
  if (element.children.length !== tiles.length * cols) {
    element.replaceChildren(...[...tiles.join("")].map(() => Object.assign(document.createElement("button"), { className: "cell" })));
  }
  tiles.forEach((line, row) => [...line].forEach((tile, col) => {
    const special = specials.find((found) => found.row === row && found.col === col)?.kind;
    const cell = cellAt({ row, col });
    cell.disabled = tile === ".";
    cell.ariaLabel = `${[NAMES[tile], special].join(" ").trim()}, row ${row + 1}, column ${col + 1}`;
    cell.replaceChildren(picture([...(NAMES[tile] ? [`tile-${tile}`] : []), ...(special ? [`special-${special}`] : [])]));
  }));
}

/** @param {Board} before @param {Turn} turn */
export async function showTurn(before, { move, steps }) {
  const { from, to } = move;
  draw(applyMove(before, move));
  if (from && to) await Promise.all([slide(from, to, 140), slide(to, from, 140)]);
  for (const { cleared, falls, spawns, board } of steps) {
    await Promise.all(cleared.map((at) => animate(at, { scale: [1, 1.25, 0], opacity: [1, 1, 0] }, 220)));
    draw(board);
    const above = spawns.map(({ at }) => {
      const height = Math.max(...spawns.filter((other) => other.at.col === at.col).map((other) => other.at.row)) + 1;
      return { from: { row: at.row - height, col: at.col }, to: at };
    });
    await Promise.all([...falls, ...above].map((fall) => slide(fall.from, fall.to, 260)));
  }
}

/** Leans two tiles towards each other, as a hint or a refusal. @param {Swap} swap */
export function nudge({ from, to }) {
  return Promise.all([[from, to], [to, from]].map(([at, other]) => animate(at, { translate: ["0 0", offset(other, at, 35), "0 0"] }, 320)));
}

/** @param {Position} from @param {Position} to @param {number} duration */
function slide(from, to, duration) {
  return animate(to, { translate: [offset(from, to, 100), "0 0"] }, duration);
}

/** @param {Position} at @param {Position} origin @param {number} percent */
function offset(at, origin, percent) {
  return `${(at.col - origin.col) * percent}% ${(at.row - origin.row) * percent}%`;
}

/** @param {Position} at @param {PropertyIndexedKeyframes} frames @param {number} duration */
function animate(at, frames, duration) {
  return cellAt(at)?.firstElementChild?.animate(frames, { duration: calm.matches ? 0 : duration, easing: "ease-in-out" }).finished;
}
