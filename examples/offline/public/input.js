// Turns presses and drags on the board into cells.

/** @import {Position, Scene} from "match3-engine" */

/** @param {HTMLElement} host @param {() => Scene | undefined} scene @param {(from: Position, to: Position) => void} onGesture A press has one cell for both. */
export function listen(host, scene, onGesture) {
  /** @type {Position | undefined} */
  let start;
  /** @param {PointerEvent} event */
  const cellOf = ({ target, clientX, clientY }) => {
    const { left, top, width, height } = /** @type {Element} */ (target).getBoundingClientRect();
    const { rows = 0, cols = 0 } = scene() ?? {};
    return { row: Math.floor(((clientY - top) / height) * rows), col: Math.floor(((clientX - left) / width) * cols) };
  };
  host.addEventListener("pointerdown", (event) => {
    if (event.target === host) return;
    /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
    start = cellOf(event);
  });
  host.addEventListener("pointerup", (event) => {
    if (!start) return;
    const [from, end] = [start, cellOf(event)];
    const [down, right] = [end.row - from.row, end.col - from.col];
    start = undefined;
    onGesture(from, Math.abs(down) > Math.abs(right) ? { ...from, row: from.row + Math.sign(down) } : { ...from, col: from.col + Math.sign(right) });
  });
}
