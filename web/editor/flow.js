// Which way tiles will flow on a board as it starts, by "The flow" of docs/rules-2.md. It only draws: the server decides.

import { cellsOf, cellsUnder, keyOf, shifted } from "../shared/cells.js";
import { Fixtures } from "../shared/fixtures.js";
import { kindsOf, tileAt } from "./contents.js";

/** @import {Level, Position, Swap} from "../client.js" */
/** @import {Draft} from "./draft.js" */
/**
 * @typedef {object} Flow
 * @property {Position[]} spawners The level's, or else those that it has by default.
 * @property {Position[]} exits Likewise.
 * @property {Swap[]} falls From each cell to its next.
 * @property {Swap[]} slides Into the cells that no tile reaches straight.
 * @property {Position[]} dry The cells that no new tile reaches until a blocker goes.
 */

/** @param {Draft} draft @param {Level} level @returns {Flow} */
export function flowOf(draft, level) {
  const fixtures = new Fixtures(level);
  const cells = cellsOf(draft.shape);
  const walls = new Set(draft.walls.flatMap(({ from, to }) => [`${keyOf(from)} ${keyOf(to)}`, `${keyOf(to)} ${keyOf(from)}`]));
  const isWalled = (/** @type {Position} */ from, /** @type {Position} */ to) => walls.has(`${keyOf(from)} ${keyOf(to)}`);
  const isCell = (/** @type {Position} */ at) => tileAt(draft, at) !== ".";
  const blockers = kindsOf(draft).filter(({ slot, falls }) => (slot === "body" || slot === "cover") && !falls);
  const blocked = new Set((draft.gravity ?? "through") === "through" ? [] : blockers.flatMap(({ at }) => at).flatMap(cellsUnder).map(keyOf));

  /** @param {Position} from */
  const leadsOn = (from) => {
    const portal = fixtures.portalFrom(from);
    if (portal) return [{ from, to: portal.to, isOpen: true }];
    const direction = fixtures.direction(from);
    let isOpen = true;
    for (let at = from, to = shifted(at, direction); draft.shape[to.row]?.[to.col]; at = to, to = shifted(to, direction)) {
      isOpen &&= !isWalled(at, to) && (isCell(to) || !draft.holes_stop);
      if (isCell(to)) return [{ from, to, isOpen }];
    }
    return [];
  };

  /** @param {Position} from @returns {Swap[]} */
  const slidesFrom = (from) => {
    const direction = fixtures.direction(from);
    const ahead = shifted(from, direction);
    return [-1, 1].flatMap((way) => {
      const aside = shifted(from, { row: direction.col, col: direction.row }, way);
      const to = shifted(aside, direction);
      const hasWayRound = [ahead, aside].some((corner) => !isWalled(from, corner) && !isWalled(corner, to));
      return isCell(to) && fixtures.direction(to) === direction && hasWayRound ? [{ from, to }] : [];
    });
  };

  const links = cells.flatMap(leadsOn);
  const [starts, ends] = [new Set(links.map(({ from }) => keyOf(from))), new Set(links.map(({ to }) => keyOf(to)))];
  const spawners = draft.spawners.length ? draft.spawners : cells.filter((at) => !ends.has(keyOf(at)));
  const falls = links.filter(({ from, to, isOpen }) => isOpen && !blocked.has(keyOf(from)) && !blocked.has(keyOf(to)));
  const nexts = new Map(falls.map(({ from, to }) => [keyOf(from), to]));
  /** In the order in which tiles reach them. @type {Map<string, Position>} */
  const fed = new Map();
  const isDry = (/** @type {Position} */ at) => !fed.has(keyOf(at)) && !blocked.has(keyOf(at));
  const feed = (/** @type {Position | undefined} */ at) => {
    for (; at && isDry(at); at = nexts.get(keyOf(at))) fed.set(keyOf(at), at);
  };
  spawners.forEach(feed);
  // Each cell is added once, and the loop also meets those that it adds.
  if (draft.gravity === "slide") for (const from of fed.values()) for (const { to } of slidesFrom(from)) feed(to);
  const straight = new Set([...spawners, ...falls.filter(({ from }) => fed.has(keyOf(from))).map(({ to }) => to)].map(keyOf));
  const slides = draft.gravity === "slide" ? [...fed.values()].flatMap(slidesFrom).filter(({ to }) => fed.has(keyOf(to)) && !straight.has(keyOf(to))) : [];
  return { spawners, exits: draft.exits.length ? draft.exits : cells.filter((at) => !starts.has(keyOf(at))), falls, slides, dry: cells.filter(isDry) };
}
