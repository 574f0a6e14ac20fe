// Turns a swipe, or two presses by pointer or keyboard, into a swap.

import { cellAt, element, positionOf } from "./board.js";

/** @import {Position, Swap} from "match3-engine" */

/** @param {(swap: Swap) => void} play */
export function onSwap(play) {
  /** @type {Position | undefined} */
  let picked;
  /** @type {{cell: Element, x: number, y: number} | undefined} */
  let held;
  let swiped = false;

  /** @param {Position} [at] */
  const pick = (at) => {
    element.querySelector(".picked")?.classList.remove("picked");
    if (at) cellAt(at).classList.add("picked");
    picked = at;
  };
  /** @param {Event} event */
  const cellOf = ({ target }) => (target instanceof Element ? target.closest(".cell") : null);

  element.addEventListener("pointerdown", (event) => {
    const cell = cellOf(event);
    held = cell ? { cell, x: event.clientX, y: event.clientY } : undefined;
    swiped = false;
  });
  element.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
    if (!held || !buttons) return;
    const [across, down] = [clientX - held.x, clientY - held.y];
    if (Math.hypot(across, down) < held.cell.clientWidth / 3) return;
    const from = positionOf(held.cell);
    const to = Math.abs(across) > Math.abs(down) ? { ...from, col: from.col + Math.sign(across) } : { ...from, row: from.row + Math.sign(down) };
    [held, swiped] = [undefined, true];
    pick();
    play({ from, to });
  });
  element.addEventListener("click", (event) => {
    const cell = cellOf(event);
    // A click that the keyboard makes has no `detail`.
    if (!cell || (swiped && event.detail > 0)) return;
    const [from, to] = [picked, positionOf(cell)];
    const distance = from && Math.abs(from.row - to.row) + Math.abs(from.col - to.col);
    pick(distance === 0 || distance === 1 ? undefined : to);
    if (from && distance === 1) play({ from, to });
  });
}
