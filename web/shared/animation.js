// Plays the server's account of a turn on a board. It knows no rule of the game.

import { tileColor } from "./art.js";
import { cellsOf, offset } from "./cells.js";
import { changeOf, pieceOf } from "../client.js";
import { counted, formatNumber } from "./dom.js";
import { animate, approach, banner, explode, floatText, ring, sparks } from "./effects.js";
import { colorOf } from "./pieces.js";
import { kindOf } from "./traits.js";
import { journeysOf, travelAll } from "./travel.js";

/** @import {Arrival, Board, Hit, Played, Position, Step, Swap} from "../client.js" */
/** @import {BoardView} from "./board.js" */

const SPRING = "cubic-bezier(.3,1.5,.6,1)";
const SWAP_MS = 190;
const MAX_WALKS_MS = 1500;
const CHEERS = ["", "", "", "Nice!", "Great!", "Dazzling!"];

/** @param {HTMLElement[]} thing @param {PropertyIndexedKeyframes} frames @param {number} duration @param {KeyframeAnimationOptions} [options] */
function animateThing(thing, frames, duration, options) {
  return Promise.all(thing.map((element) => animate(element, frames, duration, options)));
}

/** Exchanges the things on two cells. Doing it twice puts them back. @param {BoardView} view @param {Position} from @param {Position} to */
export async function swapThings(view, from, to, duration = SWAP_MS) {
  const moves = [{ from, to }, { from: to, to: from }];
  await Promise.all(view.moveThings(moves).map((thing, index) => {
    const frames = { translate: [offset(moves[index].from), offset(moves[index].to)], scale: [1, index ? 0.85 : 1.18, 1] };
    return animateThing(thing, frames, duration, { easing: "ease-in-out" });
  }));
}

/** Draws a board, and lets its tiles pop in. @param {BoardView} view @param {Board} board */
export async function deal(view, board) {
  view.draw(board);
  await Promise.all(cellsOf(board.tiles).map((at) => {
    const tile = view.tileAt(at);
    const delay = (300 * (at.row + at.col)) / (view.rows + view.cols);
    return tile && animate(tile, { scale: [0, 1] }, 300, { delay, easing: SPRING });
  }));
}

/**
 * @param {BoardView} view @param {Played} turn
 * @param {{swapped?: boolean, onStep?: (step: Step) => void}} [options] `swapped` if the things have been exchanged.
 */
export async function playTurn(view, { move, steps, shuffle = [] }, { swapped, onStep } = {}) {
  const bonus = steps.find(({ phase }) => phase === "bonus");
  if (move.from && move.to && !swapped) await swapThings(view, move.from, move.to);
  for (const step of steps) {
    if (step === bonus) banner(view, step.points ? `Bonus +${formatNumber(step.points)}` : "Bonus!");
    await Promise.all([countDown(view, step), convert(view, step)]);
    await fireBlasts(view, step);
    onStep?.(step);
    await reveal(view, step);
    await clear(view, step);
    showAdded(view, step);
    await placeAll(view, step.placed);
    await walk(view, step);
    await refill(view, step);
    await placeAll(view, step.grown);
  }
  const cheer = CHEERS[Math.min(steps.filter(({ phase }) => !phase).length, CHEERS.length - 1)];
  if (shuffle.length) await reshuffle(view, shuffle);
  else if (cheer && !bonus) banner(view, cheer);
}

/** @param {BoardView} view @param {Step} step */
function countDown(view, { countdowns = [] }) {
  return Promise.all(countdowns.map(({ at, piece: name, countdown }) => {
    const taken = view.takePiece(at, kindOf(view.level, name).slot);
    if (!taken) return undefined;
    taken.element.remove();
    if (!countdown) ring(view, at, 5);
    const badge = view.addPiece({ ...taken.piece, countdown }).querySelector(".countdown");
    return badge && animate(badge, { scale: [1.9, 1] }, countdown ? 220 : 600);
  }));
}

/** @param {BoardView} view @param {Step} step */
function convert(view, { converted = [] }) {
  return Promise.all(converted.map(({ at, kind }, index) => {
    const plain = view.takeTile(at);
    const special = plain && view.addTile(at, plain.dataset.tile ?? "", kind);
    plain?.remove();
    return special && animate(special, { scale: [1, 1.5, 1] }, 320, { delay: (300 * index) / converted.length });
  }));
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
    await animateThing(view.thingAt(blast.at), { scale: [1, 1.35] }, 110, { delay: index * gap });
    unfired.delete(offset(blast.at));
    await Promise.all([blast.targets && reach([blast.at]), approach(view, blast)]);
    await Promise.all([explode(view, blast), reach(blast.cells)]);
  });
  if (blasts.length) await Promise.all([reach(step.matches.flatMap((match) => match.cells)), ...firing]);
}

/** @param {BoardView} view @param {Step} step */
function reveal(view, { revealed = [] }) {
  return Promise.all(revealed.map((piece) => {
    ring(view, piece, 2.5);
    return animate(view.addPiece(piece), { opacity: [0, 1] }, 200);
  }));
}

/** @param {BoardView} view @param {Hit} hit */
async function damage(view, hit) {
  const { at, kind, layers_left } = hit;
  const taken = view.takePiece(at, kindOf(view.level, kind).slot);
  if (!taken) return;
  const { element, piece } = taken;
  const middle = { row: at.row + ((piece.rows ?? 1) - 1) / 2, col: at.col + ((piece.cols ?? 1) - 1) / 2 };
  sparks(view, middle, colorOf(kindOf(view.level, kind)));
  if (layers_left) {
    element.remove();
    const shaken = view.addPiece({ ...piece, ...changeOf(hit) });
    if (piece.slot !== "floor") await animate(shaken, { rotate: ["0deg", "-7deg", "6deg", "0deg"], scale: [0.88, 1] }, 220);
    return;
  }
  if (piece.slot === "buried") {
    view.effects.append(element);
    ring(view, middle, 3.5);
    await animate(element, { scale: [1, 1.3, 1.3, 0], rotate: ["0deg", "-8deg", "8deg", "0deg"] }, 650);
  } else {
    await animate(element, { scale: [1, 1.25], opacity: [1, 0] }, 220);
  }
  element.remove();
}

/** @param {BoardView} view @param {Step} step */
async function clear(view, step) {
  const [first] = step.matches;
  const scored = first?.cells[first.cells.length >> 1] ?? step.blasts?.[0]?.at;
  if (scored && step.points) floatText(view, scored, "", `+${formatNumber(step.points)}`);
  const breaking = (step.hits ?? []).map((hit) => damage(view, hit));
  const vanishing = step.cleared.map((at) => burst(view, at, step));
  const appearing = (step.created ?? []).map(({ at, tile, kind }) => {
    ring(view, at, 2.2);
    view.takeTile(at)?.remove();
    return animateThing(add(view, { at, tile, special: kind }), { scale: [0.2, 1.5, 1] }, 320);
  });
  await Promise.all([...breaking, ...vanishing, ...appearing]);
}

/** Draws the piece that arrives, in place of any in its slot, and the tile if the cell has none. @param {BoardView} view @param {Arrival} arrival */
function add(view, arrival) {
  const { at, tile, special } = arrival;
  const piece = pieceOf(arrival);
  if (piece) view.takePiece(at, piece.slot)?.element.remove();
  return [view.tileAt(at) ? undefined : view.addTile(at, tile, special), piece && view.addPiece(piece)].flatMap((element) => element ?? []);
}

/** @param {BoardView} view @param {Step} step */
function showAdded(view, { added = [] }) {
  for (const { at, moves, points } of added) {
    const words = [moves && `+${counted(moves, "move")}`, points && `+${formatNumber(points)}`];
    floatText(view, { ...at, row: at.row - 0.5 }, "added", words.filter(Boolean).join(" "));
  }
}

/** Walks that share no cell are shown together. @param {BoardView} view @param {Step} step */
async function walk(view, { walks = [] }) {
  /** @type {Swap[][]} */
  const rounds = [];
  /** The first round in which each cell is free. @type {Map<string, number>} */
  const freeFrom = new Map();
  for (const { from, to } of walks) {
    const cells = [from, to].map(offset);
    const round = Math.max(...cells.map((cell) => freeFrom.get(cell) ?? 0));
    (rounds[round] ??= []).push({ from, to });
    for (const cell of cells) freeFrom.set(cell, round + 1);
  }
  const duration = Math.min(1.5 * SWAP_MS, MAX_WALKS_MS / rounds.length);
  for (const round of rounds) await Promise.all(round.map(({ from, to }) => swapThings(view, from, to, duration)));
}

/** Shows what a step has put. An entry with a `from` flies from there, and the rest grow in place. @param {BoardView} view @param {Step["placed"]} placed */
function placeAll(view, placed = []) {
  const gap = Math.min(90, 600 / placed.length);
  return Promise.all(placed.map(async (arrival, index) => {
    const { at, from = at, tile, special, slot } = arrival;
    const shown = view.tileAt(at)?.dataset;
    const replaced = shown?.tile === tile && shown.special === special ? undefined : view.takeTile(at);
    const frames = { translate: [offset(from), offset(at)], scale: [0, slot === "floor" ? 0.8 : 1.15, 1] };
    const timing = { delay: slot === "floor" ? 0 : index * gap };
    const duration = from === at ? 260 : 420;
    await Promise.all([animateThing(add(view, arrival), frames, duration, timing), replaced && animate(replaced, { scale: [1, 1, 0] }, duration, timing)]);
    replaced?.remove();
  }));
}

/** @param {BoardView} view @param {Step} step */
function refill(view, step) {
  const { falls, spawns } = journeysOf(view, step);
  const falling = view.moveThings(step.falls).map((thing, index) => ({ thing, journey: falls[index], isNew: false }));
  const entering = step.spawns.map((spawn, index) => ({ thing: add(view, spawn), journey: spawns[index], isNew: true }));
  return travelAll(view, [...falling, ...entering], step.phase === "after_move" && view.fixtures.belts.length > 0);
}

/** Each tile swings past the middle of the board to its new cell. @param {BoardView} view @param {NonNullable<Played["shuffle"]>} moves */
function reshuffle(view, moves) {
  banner(view, "Shuffle!");
  view.moveThings(moves);
  return Promise.all(moves.map(({ from, to, tile }, index) => {
    // A board that is dealt afresh has other colours.
    if (view.tileAt(to)?.dataset.tile !== tile) view.takeTile(to)?.remove();
    add(view, { at: to, tile });
    const between = { row: (from.row + to.row + (view.rows - 1) / 2) / 3, col: (from.col + to.col + (view.cols - 1) / 2) / 3 };
    const frames = { translate: [from, between, to].map(offset), rotate: ["0deg", "360deg"], scale: [1, 0.7, 1] };
    return animateThing(view.thingAt(to), frames, 620, { delay: (260 * index) / moves.length, easing: "ease-in-out" });
  }));
}
