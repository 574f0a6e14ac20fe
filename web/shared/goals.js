// How a goal is named and pictured.

import { icon, tileIcon, tileName } from "./art.js";
import { kindOf, pieceIcon } from "./pieces.js";

/** @import {Goal, Level} from "../client.js" */

/** @type {Record<string, string | undefined>} */
const GOAL_PIECES = { jelly: "jelly", locks: "lock", crates: "crate" };

/** A goal's name and picture. @param {Omit<Goal, "remaining">} goal @param {Level} level @returns {[string, Element]} */
export function subjectOf({ kind, color, name = GOAL_PIECES[kind], special }, level) {
  if (color) return [tileName(color), icon(color)];
  if (special) return [`${special} specials`, tileIcon(special === "rainbow" ? "*" : level.power_ups ? "!" : "W", special === "line" ? "row" : special)];
  if (name) return [kind === "coat" ? `cells without ${name}` : GOAL_PIECES[kind] ? kind : name, pieceIcon(kindOf(level, name))];
  return [kind, icon(kind === "drops" ? "drop" : "trophy")];
}
