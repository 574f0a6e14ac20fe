// Says what else a change in a form has removed, as when the board shrinks, and offers to undo it.

import { byId } from "../shared/dom.js";
import { kindsOf } from "./contents.js";

/** @import {Draft} from "./draft.js" */

/** How many of each thing a draft has, by the thing's name. @param {Draft} draft */
function countsOf(draft) {
  const tiles = [...draft.shape.join("")];
  const lists = {
    hole: tiles.filter((tile) => tile === "."),
    "fixed tile": tiles.filter((tile) => /[A-Z]/.test(tile)),
    "empty cell": tiles.filter((tile) => tile === "_"),
    piece: kindsOf(draft).flatMap(({ at }) => at),
    drop: draft.drops,
    special: draft.specials,
    arrow: draft.directions,
    portal: draft.portals,
    wall: draft.walls,
    "conveyor cell": draft.conveyors.flatMap(({ cells }) => cells),
    spawner: draft.spawners,
    exit: [...draft.exits, ...draft.pieces.flatMap(({ exits = [] }) => exits)],
    "path cell": draft.pieces.flatMap(({ path = [] }) => path),
    reaction: draft.pieces.flatMap(({ reactions = [] }) => reactions),
    "dealt cell": draft.deals.flatMap(({ cells }) => cells),
    goal: draft.goals,
  };
  return Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.length]));
}

/** @param {Draft} before @param {Draft} after */
export function showLosses(before, after) {
  const left = countsOf(after);
  const losses = Object.entries(countsOf(before)).flatMap(([name, count]) => {
    const lost = count - left[name];
    return lost > 0 ? `${lost} ${name}${lost === 1 ? "" : "s"}` : [];
  });
  byId("loss").hidden = !losses.length;
  byId("loss-words").textContent = losses.length ? `That removed ${new Intl.ListFormat("en-GB").format(losses)}.` : "";
}

export function clearLosses() {
  byId("loss").hidden = true;
}
