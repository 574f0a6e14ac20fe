// Under `through` gravity a step tells only where things start and end. This gives them a way to be shown on, by
// following the level's arrows. It never decides where anything ends up.

import { cellsOf, keyOf, shifted } from "./cells.js";

/** @import {Journey, Position, Step} from "../client.js" */
/** @import {BoardView} from "./board.js" */

/** The cells from `start` on, with the holes between them. @param {BoardView} view @param {Position} start */
function laneFrom(view, start) {
  const { fixtures, shape, rows, cols } = view;
  const lane = [];
  let direction = fixtures.direction(start);
  for (let at = start; view.contains(at) && lane.length < 2 * rows * cols; at = fixtures.portalFrom(at)?.to ?? shifted(at, direction)) {
    if (shape[at.row][at.col] !== ".") direction = fixtures.direction(at);
    lane.push(at);
  }
  return lane;
}

/** @param {Position[]} lane @param {Position} end Gives no cells if it is not on the lane. */
function upTo(lane, end) {
  return lane.slice(0, lane.findIndex(({ row, col }) => row === end.row && col === end.col) + 1);
}

/** The lanes on which new things come. @param {BoardView} view */
function supplyLanes(view) {
  if (view.fixtures.spawners.length) return view.fixtures.spawners.map((at) => laneFrom(view, at));
  const lanes = [];
  const fed = new Set();
  for (const at of cellsOf(view.shape)) {
    if (fed.has(keyOf(at))) continue;
    const lane = laneFrom(view, at);
    for (const cell of lane.slice(1)) fed.add(keyOf(cell));
    lanes.push(lane);
  }
  return lanes.filter(([first]) => !fed.has(keyOf(first)));
}

/** A step's falls and spawns, each with a path. @param {BoardView} view @param {Step} step @returns {{falls: Journey[], spawns: Journey[]}} */
export function journeysOf(view, { falls, spawns, phase }) {
  if ([...falls, ...spawns].every(({ path }) => path)) return { falls, spawns };
  const belts = new Map(phase === "after_move" ? view.fixtures.belts.map(({ from, to }) => [keyOf(from), to]) : []);
  const start = belts.size ? 1 : 0;
  const lanes = supplyLanes(view);
  const paths = spawns.map(({ at }) => lanes.map((lane) => upTo(lane, at)).filter(({ length }) => length).sort((a, b) => a.length - b.length)[0] ?? [at]);
  return {
    falls: falls.map(({ from, to }) => {
      const carried = belts.get(keyOf(from));
      const way = upTo(laneFrom(view, carried ?? from), to);
      return { path: way.length ? [...(carried ? [from] : []), ...way] : [from, to], tick: carried ? 0 : start };
    }),
    // Of those that come from one cell, the one with the furthest to go is first.
    spawns: paths.map((path) => {
      const ahead = paths.filter((other) => other[0] === path[0] && other.length > path.length);
      return { path, tick: start + 1 + ahead.length };
    }),
  };
}
