// Moves things along their paths. All share one clock, so those that never share a cell never overlap.

import { offset, shifted } from "./cells.js";
import { animate } from "./effects.js";

/** @import {Journey, Position, Step} from "../client.js" */
/** @import {BoardView} from "./board.js" */
/** @typedef {{at: Position, time: number, scale: number}} Waypoint Its time is in ticks. */
/** @typedef {{thing: HTMLElement[], journey: Journey, isNew: boolean}} Traveller */

const MAX_TRAVEL_MS = 1800;
const BOUNCE_MS = 130;
/** A conveyor's tick is this much longer, so that it reads as a shove and not as a fall. */
const CONVEYOR_MS = 200;

/**
 * A step's falls and spawns, each with a path. The server sends none where every column falls straight down.
 * @param {BoardView} view @param {Step} step @returns {{falls: Journey[], spawns: Journey[]}}
 */
export function journeysOf({ shape }, { falls, spawns }) {
  /** @param {number} top @param {Position} end */
  const down = (top, { row, col }) => Array.from({ length: row - top + 1 }, (_, index) => ({ row: top + index, col }));
  return {
    falls: falls.map((fall) => (fall.path ? fall : { path: down(fall.from.row, fall.to) })),
    spawns: spawns.map((spawn) => {
      if (spawn.path) return spawn;
      const { at } = spawn;
      const below = spawns.filter((other) => other.at.col === at.col && other.at.row > at.row);
      return { path: down(shape.findIndex((line) => line[at.col] !== "."), at), tick: 1 + below.length };
    }),
  };
}

/** The points that a thing passes. Things grow out of a spawner's edge, and shrink into a portal's. @param {BoardView} view @param {Traveller} traveller */
function waypointsOf({ fixtures }, { journey: { path = [], tick = 0, ticks }, isNew }) {
  /** @type {Waypoint[]} */
  const points = isNew ? [{ at: shifted(path[0], fixtures.direction(path[0]), -0.5), time: tick - 1, scale: 0 }] : [];
  path.forEach((at, index) => {
    const time = ticks?.[index] ?? tick + index;
    const before = path[index - 1];
    if (before) points.push({ at: before, time: time - 1, scale: 1 });
    const jump = before && fixtures.jumpBetween(before, at);
    if (jump) {
      points.push({ at: shifted(before, jump.out, 0.5), time: time - 0.5, scale: 0 });
      points.push({ at: shifted(at, jump.into, -0.5), time: time - 0.5, scale: 0 });
    }
    points.push({ at, time, scale: 1 });
  });
  return points;
}

/** @param {BoardView} view @param {Traveller[]} travellers The view has them on their last cells already. @param {boolean} conveyed */
export async function travelAll(view, travellers, conveyed) {
  const routes = travellers.map((traveller) => waypointsOf(view, traveller));
  /** Turns ticks into milliseconds. Later ticks are shorter, as under gravity. @param {number} time */
  const unhurried = (time) => 125 * Math.sqrt(time) + 32 * time + (conveyed ? CONVEYOR_MS * Math.min(time, 1) : 0);
  const haste = Math.min(1, MAX_TRAVEL_MS / unhurried(Math.max(1, ...routes.map((route) => route[route.length - 1].time))));
  await Promise.all(routes.flatMap((route, index) => {
    const times = route.map(({ time }) => haste * unhurried(Math.max(0, time)));
    const [delay, landing] = [times[0], times[times.length - 1]];
    const duration = landing + BOUNCE_MS - delay;
    const end = route[route.length - 1].at;
    const frames = {
      translate: [...route.map(({ at }) => at), shifted(end, view.fixtures.direction(end), -0.08), end].map(offset),
      scale: [...route.map(({ scale }) => String(scale)), "1.05 .95", "1"],
      offset: [...[...times, landing + BOUNCE_MS / 2].map((time) => (time - delay) / duration), 1],
    };
    return travellers[index].thing.map((element) => animate(element, frames, duration, { delay, easing: "linear" }));
  }));
}
