// How a goal is named and pictured.

import { icon, tileIcon, tileName } from "./art.js";
import { pieceIcon } from "./pieces.js";
import { inset } from "./strokes.js";
import { floorOver, kindOf } from "./traits.js";

/** @import {Goal, Level} from "../client.js" */

/** @type {Record<string, string | undefined>} */
const GOAL_PIECES = { jelly: "jelly", locks: "lock", crates: "crate" };

/** The name of the kind of piece that a goal counts, if any. @param {Omit<Goal, "remaining">} goal */
export function pieceOfGoal({ kind, name }) {
  return kind === "combination" ? undefined : (name ?? GOAL_PIECES[kind]);
}

/** @param {string} special @param {Level} level */
function specialIcon(special, level) {
  return tileIcon(special === "rainbow" ? "*" : level.power_ups ? "!" : "W", special === "line" ? "row" : special);
}

/** A goal's name and picture. @param {Omit<Goal, "remaining">} goal @param {Level} level @returns {[string, Element]} */
export function subjectOf(goal, level) {
  const { kind, color, name, special } = goal;
  if (color) return [tileName(color), icon(color)];
  if (special) return [`${special} specials`, specialIcon(special, level)];
  if (kind === "combination") {
    const picture = icon();
    picture.append(...(name || "line_bomb").split("_").map((part, index) => inset(specialIcon(part, level), 36 * index, 36 * index, 64)));
    return [name ? `${name.replace("_", " and ")} combinations` : "combinations", picture];
  }
  const piece = pieceOfGoal(goal);
  if (!piece) return [kind, icon(kind === "drops" ? "drop" : "trophy")];
  const counted = kindOf(level, piece);
  const picture = pieceIcon(counted);
  // A buried piece cannot be seen on the board, so its picture sticks out of the floor to look under.
  const floor = counted.slot === "buried" && floorOver(counted, level);
  if (floor) picture.append(inset(pieceIcon(floor), -6, 60, 112, 44));
  return [kind === "coat" ? `cells without ${piece}` : kind === "layers" ? `layers of ${piece}` : GOAL_PIECES[kind] ? kind : piece, picture];
}
