// Turns drags, taps and keys on a board into moves.

import { ARROW_KEYS, shifted, sideOf } from "../shared/cells.js";
import { byId } from "../shared/dom.js";

/** @import {Position} from "../client.js" */
/** @import {BoardView} from "../shared/board.js" */

/** How far a drag goes before it is a swap, in cells. */
const DRAG_THRESHOLD = 0.35;

/**
 * @param {BoardView} view
 * @param {{swap: (from: Position, to: Position) => void, claim: (at: Position) => boolean,
 *   tap: (at: Position) => boolean, explain: (at: Position) => void}} handlers `claim` sees each chosen cell first, and returns true to keep it from being
 *   selected. `tap` sees each that is pressed and let go, and returns true if that was a move. If not, `explain` sees it.
 * @returns {() => void} Drops the selection.
 */
export function listenForMoves(view, { swap, claim, tap, explain }) {
  const { element } = view;
  /** @type {Position | undefined} */
  let selected;
  /** @type {{at: Position, x: number, y: number} | undefined} */
  let drag;
  let cursor = { row: 0, col: 0 };

  /** @param {Position} [at] */
  function select(at) {
    selected = at;
    view.mark("selected", ...(at ? [at] : []));
  }

  /** @param {Position} from @param {Position} direction */
  function push(from, direction) {
    const to = shifted(from, direction);
    select();
    if (view.contains(to)) swap(from, to);
  }

  /** @param {Position} at @returns {boolean} Whether a drag or a tap may start here. */
  function choose(at) {
    if (claim(at)) return false;
    const direction = selected && sideOf(selected, at);
    if (selected && direction && (view.isMovable(at) || !view.piecesAt(at).length)) {
      push(selected, direction);
      return false;
    }
    const again = selected?.row === at.row && selected.col === at.col;
    select(!again && view.isMovable(at) ? at : undefined);
    return true;
  }

  /** @param {Position} at @param {boolean} mayFire */
  function letGo(at, mayFire) {
    if (mayFire && tap(at)) select();
    else explain(at);
  }

  /** @param {Position} at */
  function moveCursor(at) {
    cursor = view.contains(at) ? at : cursor;
    if (!view.contains(cursor)) cursor = { row: 0, col: 0 };
    view.mark("cursor", cursor);
    byId("announcer").textContent = view.describe(cursor);
  }

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const box = element.getBoundingClientRect();
    const size = box.width / view.cols;
    const at = { row: Math.floor((event.clientY - box.top) / size), col: Math.floor((event.clientX - box.left) / size) };
    if (!view.contains(at)) return;
    cursor = at;
    view.mark("cursor");
    element.setPointerCapture(event.pointerId);
    drag = choose(at) ? { at, x: event.clientX, y: event.clientY } : undefined;
  });

  element.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
    if (Math.hypot(across, down) < (DRAG_THRESHOLD * element.clientWidth) / view.cols) return;
    push(drag.at, Math.abs(across) > Math.abs(down) ? { row: 0, col: Math.sign(across) } : { row: Math.sign(down), col: 0 });
    drag = undefined;
  });

  element.addEventListener("pointerup", (event) => {
    if (drag && event.isPrimary) letGo(drag.at, true);
  });

  element.addEventListener("lostpointercapture", () => (drag = undefined));

  element.addEventListener("focus", () => {
    if (element.matches(":focus-visible")) moveCursor(cursor);
  });

  element.addEventListener("keydown", (event) => {
    const direction = ARROW_KEYS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction) {
      if (selected) push(selected, direction);
      moveCursor(shifted(cursor, direction));
    } else if (event.key === " " || event.key === "Enter") {
      if (!event.repeat && choose(cursor)) letGo(cursor, event.key === "Enter");
    } else if (event.key === "i" || event.key === "?") {
      explain(cursor);
    } else if (event.key === "Escape") {
      select();
    } else {
      return;
    }
    event.preventDefault();
  });

  return select;
}
