// Decoration: beams, rings, sparks and words. None of it changes the board.

import { icon } from "./art.js";
import { offset, place } from "./cells.js";
import { html } from "./dom.js";

/** @import {Blast, Position} from "../client.js" */
/** @import {BoardView} from "./board.js" */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** Limits on effects at once, which keep a blast over a large board smooth on a phone. Sparks give way first. */
const MAX_EFFECTS = 160;
const MAX_SPARKS = 80;

function isStill() {
  return reducedMotion.matches || document.hidden;
}

/** Resolves when the animation is over; at once if motion is unwanted or unseen.
 * @param {Element} element @param {PropertyIndexedKeyframes} frames @param {number} duration
 * @param {KeyframeAnimationOptions} [options] */
export async function animate(element, frames, duration, options = {}) {
  if (isStill()) return;
  await Promise.allSettled([element.animate(frames, { duration, easing: "ease-out", fill: "backwards", ...options }).finished]);
}

/** @param {BoardView} view @param {Position} at @param {HTMLElement} effect
 * @param {PropertyIndexedKeyframes} frames @param {number} duration @param {KeyframeAnimationOptions} [options] */
async function show(view, at, effect, frames, duration, options) {
  if (isStill() || view.effects.childElementCount >= MAX_EFFECTS) return;
  view.effects.append(place(effect, at));
  await animate(effect, frames, duration, options);
  effect.remove();
}

/** @param {BoardView} view @param {Position} at @param {string} color */
export function sparks(view, at, color) {
  const count = view.effects.childElementCount < MAX_SPARKS ? 5 : 0;
  for (let index = 0; index < count; index++) {
    const angle = (2 * Math.PI * (index + Math.random())) / count;
    const distance = 0.6 + Math.random() * 0.7;
    const end = { row: at.row + Math.sin(angle) * distance + 0.3, col: at.col + Math.cos(angle) * distance };
    const spark = html("div", "piece spark");
    spark.style.color = color;
    const frames = { translate: [offset(at), offset(end)], scale: [1.3, 1, 0], rotate: ["0deg", "220deg"] };
    show(view, at, spark, frames, 640, { easing: "cubic-bezier(.1,.7,.4,1)" });
  }
}

/** @param {BoardView} view @param {Position} at @param {number} size In cells. */
export function ring(view, at, size) {
  return show(view, at, html("div", "piece ring"), { scale: [0.3, size], opacity: [1, 0.9, 0] }, 380);
}

/** @param {BoardView} view @param {Position} at @param {string} className @param {string} text */
export function floatText(view, at, className, text) {
  const frames = { translate: [offset(at), offset({ ...at, row: at.row - 0.9 })], scale: [0.4, 1.15, 1, 1, 1], opacity: [1, 1, 1, 0] };
  show(view, at, html("div", `piece words ${className}`, text), frames, 1000);
}

/** @param {BoardView} view @param {string} text */
export function banner(view, text) {
  floatText(view, { row: (view.rows - 1) / 2, col: (view.cols - 1) / 2 }, "banner", text);
}

/** @param {BoardView} view @param {Position} from @param {Position} to @param {string} className */
function beam(view, from, to, className) {
  const [down, across] = [to.row - from.row, to.col - from.col];
  const length = Math.hypot(down, across) + 0.6;
  const effect = html("div", `piece ${className}`);
  effect.style.rotate = `${Math.atan2(down, across)}rad`;
  const middle = { row: from.row + down / 2, col: from.col + across / 2 };
  show(view, middle, effect, { scale: [`${length / 3} .3`, `${length} 1.1`, `${length} .1`], opacity: [1, 1, 0] }, 420);
}

/** What comes before the impact: a hammer's swing, or a seeker's flight. @param {BoardView} view @param {Blast} blast */
export async function approach(view, { at, kind, targets = [] }) {
  if (kind === "hammer") {
    await show(view, at, html("div", "piece", icon("hammer")), { rotate: ["-20deg", "-60deg", "50deg"], scale: [1.4, 2, 1.3] }, 320, { easing: "ease-in" });
  }
  await Promise.all(targets.map(async (target) => {
    const frames = { translate: [offset(at), offset(target)], scale: [1, 1.9, 0.9], rotate: ["-25deg", "20deg", "0deg"] };
    await show(view, target, html("div", "piece", icon("seeker")), frames, 460, { easing: "ease-in-out" });
    ring(view, target, 2);
  }));
}

/** The impact. An unknown kind still lights the cells that it covers. @param {BoardView} view @param {Blast} blast */
export async function explode(view, { at, kind, cells }) {
  const crossed = kind === "line_line" || kind === "line_bomb";
  /** A line ends where its cells do, since a piece can stop it. @param {"row" | "col"} axis */
  const shoot = (axis) => {
    const line = cells.filter((cell) => cell[axis] === at[axis]).sort((a, b) => a.row + a.col - b.row - b.col);
    if (line.length > 1) beam(view, line[0], line[line.length - 1], "beam");
  };
  if (kind === "row" || crossed) shoot("row");
  if (kind === "column" || crossed) shoot("col");
  if (kind.includes("rainbow")) for (const cell of cells.slice(0, 30)) beam(view, at, cell, "beam thin");
  if (kind.includes("bomb") || kind === "hammer") {
    ring(view, at, Math.sqrt(cells.length) + 1);
    animate(view.element, { translate: ["0 0", "-5px 3px", "5px -3px", "-3px -2px", "0 0"] }, 260);
  }
  await Promise.all(cells.map((cell) => {
    const delay = Math.min(160, 20 * Math.hypot(cell.row - at.row, cell.col - at.col));
    return show(view, cell, html("div", "piece flash"), { opacity: [0, 1, 0], scale: [0.6, 1.2] }, 220, { delay });
  }));
}
