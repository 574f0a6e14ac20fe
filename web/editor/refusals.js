// Turns the server's refusals and advice into remarks that name a field as the editor's forms do.

import { capitalised } from "../shared/dom.js";
import { parsePath, valueAt } from "./field-types.js";
import { fieldAt } from "./fields.js";

/** @import {Level, Position} from "../client.js" */
/** @import {Path} from "./field-types.js" */
/** @typedef {{words: string, cells: Position[], path: Path, reason?: string}} Remark */

/** Where in the editor to mend a fault, by its `reason`. @type {Record<string, string | undefined>} */
const REMEDIES = {
  needs_later_rules: "Set Rules to the newest, in the Level tab.",
  unknown_field: "Remove it in the JSON tab.",
  hole: "Use Erase on the marked cell, or fill it with Tile.",
  circle: "Erase takes it off.",
  off_board: "Make the board larger, or change it in the JSON tab.",
};

/** Names a field by its labels: `goals[1].count` is "Goal 2, how many". @param {Path} path @param {Level} level */
function subjectOf(path, level) {
  const labels = path.flatMap((step, index) => {
    const here = path.slice(0, index + 1);
    const field = fieldAt(here);
    const name = field?.fields?.name?.required && valueAt(level, here)?.name;
    if (!field || typeof path[index + 1] === "number" || field.label === "cell" || field.isDrawn?.(valueAt(level, here) ?? {})) return [];
    return typeof step === "number" ? `${field.label === "link" ? String(path[0]).slice(0, -1) : field.label} ${name || step + 1}` : field.label.toLowerCase();
  });
  return capitalised(labels.join(", "));
}

/**
 * @param {{field?: string, detail: string, reason?: string, cells?: Position[]}} said A refusal, or a piece of advice.
 * @param {Level} level The level that it is about. @returns {Remark}
 */
export function remarkOn({ field = "", detail, reason = "", cells = [] }, level) {
  const path = parsePath(field.replace(/^level(\.|$)/, ""));
  const words = field && detail.startsWith(`${field}: `) ? detail.slice(field.length + 2) : detail;
  const subject = subjectOf(path, level);
  return { words: `${subject ? `${subject}: ${words}` : capitalised(words)}. ${REMEDIES[reason] ?? ""}`.trimEnd(), cells, path, reason };
}
