// The server's refusals and advice are written for someone with JSON in front of them. This says them for the editor.

import { capitalised, fieldAt, parsePath, valueAt } from "./fields.js";

/** @import {Level, Position} from "../client.js" */
/** @import {Path} from "./fields.js" */
/** @typedef {{words: string, cells: Position[], path: Path}} Remark */

const CELL = /row (-?\d+), col (-?\d+)/g;

/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [/no match can reach (.*?), and .*/, "no match can reach $1. Erase it there, let matches make specials, or give a hammer"],
  [/^(.*) is the lowest cell of its column.*/, "the drop at $1 starts where drops leave. Draw it higher up"],
  [/the fixed tiles already make a match at (.*);.*/, "the fixed tiles at $1 match before the game starts. Change one of them"],
  [/no way was found to fill the # cells.*/, "the other cells cannot be dealt without a match. Fix fewer tiles, or add a colour"],
  [/the level has no (\w+) to count.*/, "there is nothing to count. Draw some $1, or remove this goal"],
  [/has something that only rules 2 has.*/, "this needs rules 2, and the level is held to rules 1. Change Rules in the Level tab"],
  [/unknown field `(.*?)`.*/, "this server does not know $1. Remove it in the JSON tab"],
  [/is required for a (piece|coat) goal/, "there is no piece for this goal. Draw or add one first"],
  [/is required.*/, "this needs a value"],
  [/on a hit needs a hit_by.*/, "nothing hurts this piece, so let it emit on a move"],
  [/(write 0 there|choose another cell)$/, "erase it there"],
  [/; positions count from 0/, "; make the board larger, or change it in the JSON tab"],
  [/raise colors/, "add colours"],
  [/give it a hit_by/, "choose what hurts it"],
  [/give it "coats": true/, "let matches and blasts lay more of it"],
  [/no play_to_limit/, "no playing on"],
  [/move_limit/g, "move limit"],
  [/least_on_board|most_on_board/g, "the most on the board"],
  [CELL, "row $1, column $2"],
];

/** `goals[1].count` is "Goal 2, how many". @param {Path} path @param {Level} level */
function subjectOf(path, level) {
  const labels = path.flatMap((step, index) => {
    const here = path.slice(0, index + 1);
    const field = fieldAt(here);
    const name = field?.fields?.name?.required && valueAt(level, here)?.name;
    if (!field || typeof path[index + 1] === "number" || field.label === "cell") return [];
    return typeof step === "number" ? `${field.label === "link" ? String(path[0]).slice(0, -1) : field.label} ${name || step + 1}` : field.label.toLowerCase();
  });
  return capitalised(labels.join(", "));
}

/** The cell of the nearest thing on a path that has one. @param {Path} path @param {Level} level @returns {Position[]} */
function cellsOn(path, level) {
  const things = path.map((_, index) => valueAt(level, path.slice(0, index + 1))).reverse();
  return things.filter((thing) => Number.isInteger(thing?.row) && Number.isInteger(thing.col)).slice(0, 1);
}

/** @param {{field?: string, detail: string, cells?: Position[]}} said @param {Level} level The one that it was said of. @returns {Remark} */
export function remarkOn({ field = "", detail, cells }, level) {
  const path = parsePath(field.replace(/^level(\.|$)/, ""));
  const reason = field && detail.startsWith(`${field}: `) ? detail.slice(field.length + 2) : detail;
  const named = [...reason.matchAll(CELL)].map(([, row, col]) => ({ row: Number(row), col: Number(col) }));
  const words = REWORDINGS.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), reason);
  const subject = subjectOf(path, level);
  return { words: `${subject ? `${subject}: ${words}` : capitalised(words)}.`, cells: cells ?? (named.length ? named : cellsOn(path, level)), path };
}
