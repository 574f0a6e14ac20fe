// Says what a change has removed, as when the board shrinks or a piece takes another's cell, and offers to undo it.
// The same line says why a stroke did nothing.

import { cellsOf, keyOf } from "../shared/cells.js";
import { byId, counted } from "../shared/dom.js";
import { kindsOf, tileAt } from "./contents.js";

/** @import {Draft} from "./draft.js" */

/** What a draft has, by each thing's name. A thing that is drawn is listed by its place. @param {Draft} draft @returns {Map<string, string[]>} */
function thingsOf(draft) {
  const cells = cellsOf(draft.shape.map((line) => line.replaceAll(".", "#")));
  const showing = (/** @type {RegExp} */ tile) => cells.filter((at) => tile.test(tileAt(draft, at)));
  /** @type {[string, any[]][]} */
  const lists = [
    ["hole", showing(/\./)],
    ["fixed tile", showing(/[A-Z]/)],
    ["empty cell", showing(/_/)],
    ...kindsOf(draft).map(({ name, at }) => /** @type {[string, any[]]} */ ([name, at])),
    ...Object.entries({
      drop: draft.drops,
      special: draft.specials,
      arrow: draft.directions,
      portal: draft.portals,
      wall: draft.walls,
      "conveyor cell": draft.conveyors.flatMap((belt) => belt.cells),
      spawner: draft.spawners,
      exit: [...draft.exits, ...draft.pieces.flatMap(({ exits = [] }) => exits)],
      "path cell": draft.pieces.flatMap(({ path = [] }) => path),
      reaction: draft.pieces.flatMap(({ reactions = [] }) => reactions),
      "dealt cell": draft.deals.flatMap((deal) => deal.cells),
      goal: draft.goals,
    }),
  ];
  const placeOf = (/** @type {any} */ thing) => (thing.from ? `${keyOf(thing.from)} ${keyOf(thing.to)}` : "row" in thing ? String(keyOf(thing)) : "");
  const things = new Map();
  // A piece may have the name of a fixture.
  for (const [name, list] of lists) things.set(name, [...(things.get(name) ?? []), ...list.map(placeOf)]);
  return things;
}

/** @param {Draft} before @param {Draft} after */
export function showLosses(before, after) {
  const left = thingsOf(after);
  const losses = [...thingsOf(before)].flatMap(([name, places]) => {
    const kept = left.get(name) ?? [];
    const lost = places.filter((place) => !kept.includes(place) || !kept.splice(kept.indexOf(place), 1)).length;
    return lost ? counted(lost, name) : [];
  });
  say(losses.length ? `That removed ${new Intl.ListFormat("en-GB").format(losses)}.` : "", true);
}

/** @param {string} why */
export function showIdleStroke(why) {
  say(`Nothing changed. ${why}`, false);
}

export function clearLosses() {
  say("", false);
}

/** @param {string} words @param {boolean} offersUndo */
function say(words, offersUndo) {
  byId("loss").hidden = !words;
  byId("undo-loss").hidden = !offersUndo;
  byId("loss-words").textContent = words;
}
