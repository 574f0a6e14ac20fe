// Plays the server's account of a turn on a board. It knows no rule of the game.

import { tileColor } from "./art.js";
import { cellsOf, offset } from "./board.js";
import { formatNumber } from "./dom.js";
import { animate, banner, explode, floatText, ring, sparks, travel } from "./effects.js";

/** @import {Board, Played, Position, Step} from "./client.js" */
/** @import {BoardView} from "./board.js" */

const SPRING = "cubic-bezier(.3,1.5,.6,1)";
const CHEERS = ["", "", "", "Nice!", "Great!", "Dazzling!"];
/** @type {Record<string, string | undefined>} */
const DEBRIS = { jelly: "#ff9fdc", lock: "#dfe6ff", crate: "#dfa05a" };

/** Doing it twice puts the tiles back. @param {BoardView} view @param {Position} from @param {Position} to */
export async function swapTiles(view, from, to) {
  const pieces = [view.takeTile(from), view.takeTile(to)];
  await Promise.all([[from, to], [to, from]].map(([start, end], index) => {
    const piece = pieces[index];
    if (!piece) return undefined;
    view.putTile(end, piece);
    const frames = { translate: [offset(start), offset(end)], scale: [1, index ? 0.85 : 1.18, 1] };
    return animate(piece, frames, 190, { easing: "ease-in-out" });
  }));
}

/** Draws a board, and lets its tiles pop in. @param {BoardView} view @param {Board} board */
export async function deal(view, board) {
  view.draw(board);
  await Promise.all(cellsOf(board.tiles).map((at) => {
    const piece = view.tileAt(at);
    const delay = (300 * (at.row + at.col)) / (view.rows + view.cols);
    return piece && animate(piece, { scale: [0, 1] }, 300, { delay, easing: SPRING });
  }));
}

/**
 * @param {BoardView} view @param {Played} turn @param {Board} after The board once the turn is over.
 * @param {{swapped?: boolean, onStep?: (step: Step) => void}} [options] `swapped` if the tiles have been exchanged.
 */
export async function playTurn(view, { move, steps, shuffled }, after, { swapped, onStep } = {}) {
  if (move.from && move.to && !swapped) await swapTiles(view, move.from, move.to);
  for (const step of steps) {
    await fireBlasts(view, step);
    onStep?.(step);
    await clear(view, step);
    await refill(view, step);
  }
  const cheer = CHEERS[Math.min(steps.length, CHEERS.length - 1)];
  if (shuffled) await shuffle(view, after);
  else if (cheer) banner(view, cheer);
}

/** Takes a tile off the board, if it is still there. @param {BoardView} view @param {Position} at @param {Step} step */
async function burst(view, at, { collected = [] }) {
  const piece = view.takeTile(at);
  if (!piece) return;
  sparks(view, at, tileColor(piece.dataset.tile ?? ""));
  if (collected.some(({ row, col }) => row === at.row && col === at.col)) {
    ring(view, at, 2.5);
    await animate(piece, { scale: [1, 1.7, 1.7, 0], rotate: ["0deg", "-15deg", "15deg", "0deg"] }, 520);
  } else {
    await animate(piece, { scale: [1, 1.25, 0], opacity: [1, 1, 0.4] }, 220, { easing: "ease-in" });
  }
  piece.remove();
}

/** Fires the blasts in order. A cleared tile bursts when one reaches it. @param {BoardView} view @param {Step} step */
async function fireBlasts(view, step) {
  const { blasts = [] } = step;
  const cleared = new Set(step.cleared.map(offset));
  const unfired = new Set(blasts.map(({ at }) => offset(at)));
  /** @param {Position[]} cells */
  const reach = (cells) => Promise.all(
    cells.filter((at) => cleared.has(offset(at)) && !unfired.has(offset(at))).map((at) => burst(view, at, step)),
  );
  const gap = Math.min(110, 700 / blasts.length);
  const firing = blasts.map(async (blast, index) => {
    const source = view.tileAt(blast.at);
    if (source) await animate(source, { scale: [1, 1.35] }, 110, { delay: index * gap });
    unfired.delete(offset(blast.at));
    await Promise.all([blast.targets && reach([blast.at]), travel(view, blast)]);
    await Promise.all([explode(view, blast), reach(blast.cells)]);
  });
  if (blasts.length) await Promise.all([reach(step.matches.flatMap((match) => match.cells)), ...firing]);
}

/** @param {BoardView} view @param {Step} step */
async function clear(view, step) {
  const [first] = step.matches;
  const scored = first?.cells[first.cells.length >> 1] ?? step.blasts?.[0]?.at;
  if (scored && step.points) floatText(view, scored, "", `+${formatNumber(step.points)}`);
  for (const { at, kind, layers_left } of step.hits ?? []) {
    view.setLayers(at, kind, layers_left);
    sparks(view, at, DEBRIS[kind] ?? "#fff");
  }
  const vanishing = step.cleared.map((at) => burst(view, at, step));
  const appearing = (step.created ?? []).map(({ at, tile, kind }) => {
    view.takeTile(at)?.remove();
    ring(view, at, 2.2);
    return animate(view.addTile(at, tile, kind), { scale: [0.2, 1.5, 1] }, 320);
  });
  await Promise.all([...vanishing, ...appearing]);
}

/** @param {BoardView} view @param {Step} step */
async function refill(view, { falls, spawns }) {
  const falling = falls.map(({ from, to }) => {
    const piece = view.takeTile(from);
    if (!piece) return undefined;
    view.putTile(to, piece);
    return drop(piece, from, to);
  });
  // A column's spawns come lowest first, so each queues above the one before.
  const queue = [...view.tops];
  const entering = spawns.map(({ at, tile }) => drop(view.addTile(at, tile), { row: --queue[at.col], col: at.col }, at));
  await Promise.all([...falling, ...entering]);
}

/** A fall under gravity, with a small bounce. @param {HTMLElement} piece @param {Position} from @param {Position} to */
function drop(piece, from, to) {
  const fallMs = 170 * Math.sqrt(Math.abs(to.row - from.row));
  const bounceMs = 130;
  const landing = fallMs / (fallMs + bounceMs);
  const frames = {
    translate: [offset(from), offset(to), offset({ ...to, row: to.row - 0.09 }), offset(to)],
    scale: ["1", ".95 1.05", "1.06 .94", "1"],
    offset: [0, landing, (1 + landing) / 2, 1],
    easing: ["cubic-bezier(.4,0,.8,.6)", "ease-out", "ease-in"],
  };
  return animate(piece, frames, fallMs + bounceMs, { easing: "linear" });
}

/** @param {BoardView} view @param {Board} board */
async function shuffle(view, board) {
  const center = offset({ row: (view.rows - 1) / 2, col: (view.cols - 1) / 2 });
  /** @param {PlaybackDirection} direction */
  const whirl = (direction) => Promise.all(cellsOf(board.tiles).map((at) => {
    const piece = view.tileAt(at);
    const frames = { translate: [offset(at), center], rotate: ["0deg", "200deg"], scale: [1, 0.5] };
    return piece && animate(piece, frames, 380, { direction, easing: "ease-in" });
  }));
  await whirl("normal");
  view.draw(board);
  banner(view, "Shuffle!");
  await whirl("reverse");
}
