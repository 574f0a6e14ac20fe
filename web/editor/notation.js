// A level as text: JSON with comments, and grids in the spellings that the server reads.

import { MAX_SIDE } from "./piece-fields.js";

export const MAX_TEXT_BYTES = 1 << 20;
const LINE_WIDTH = 72;
const STRING = /"(?:[^"\\\n]|\\.)*"/.source;
const COMMENTS = new RegExp(`${STRING}|(?://|#)[^\\r\\n]*|/\\*[^]*?(?:\\*/|$)`, "g");
const FIELDS_AND_COMMENTS = new RegExp(`"([a-z_]{1,32})":|\\n|${COMMENTS.source}`, "g");
const TRAILING_COMMAS = new RegExp(`${STRING}|,(?=\\s*[\\]}])`, "g");
const KEYS_AND_NUMBERS = new RegExp(`(${STRING})(\\s*:)?|[{}]|-?\\d[\\d.eE+-]*`, "g");
const SEPARATOR = / *[\t,;] *| /;

/** Input that the editor will not take. Its message is for the designer. */
export class Unusable extends Error {}

/** Blanks what a pattern finds outside strings. Everything else stays on its line. @param {string} text @param {RegExp} pattern */
function without(text, pattern) {
  return text.replace(pattern, (found) => (found.startsWith('"') ? found : found.replace(/[^\r\n]/g, " ")));
}

/** @param {string} text @param {number} index */
function lineAt(text, index) {
  return `line ${text.slice(0, index).split(/\r\n|[\r\n]/).length}`;
}

/** Refuses a repeated field and a very long number, which `JSON.parse` would drop or round in silence. @param {string} json */
function checkLossless(json) {
  /** @type {Set<string>[]} */
  const objects = [];
  for (const { 0: token, 1: key, 2: colon, index } of json.matchAll(KEYS_AND_NUMBERS)) {
    if (token === "{") objects.push(new Set());
    else if (token === "}") objects.pop();
    else if (!key && Math.abs(Number(token)) > Number.MAX_SAFE_INTEGER) throw new Unusable(`The number on ${lineAt(json, index)} is too long to keep exactly.`);
    else if (colon && objects.at(-1)?.has(key)) throw new Unusable(`${key} is there twice, the second time on ${lineAt(json, index)}. Keep one.`);
    else if (colon) objects.at(-1)?.add(key);
  }
}

/** Each line of each comment. One that follows a field on its line starts with that field's name. @param {string} text */
function commentsIn(text) {
  let field = "";
  return [...text.matchAll(FIELDS_AND_COMMENTS)].flatMap(([found, name]) => {
    if (name || found === "\n") field = name ?? "";
    if (!/^[/#]/.test(found)) return [];
    const lines = (found.startsWith("/*") ? found.replace(/\*\/$/, "") : found).split("\n").map((line) => line.trim().replace(/^[/*#]+/, "").trim());
    return lines.filter(Boolean).map((words) => (field ? `${field}: ${words}` : words));
  });
}

/** Adds comments to a level's notes, as the server does when it stores a level. @param {any} level @param {string[]} comments */
function keepComments(level, comments) {
  const meta = level?.meta ?? {};
  // What is no level is refused later, as it stands.
  if (!comments.length || level?.constructor !== Object || meta.constructor !== Object) return level;
  const notes = typeof (meta.notes ?? "") === "string" ? (meta.notes ?? "") : JSON.stringify(meta.notes);
  const known = new Set(notes.split(/\r?\n/));
  return { ...level, meta: { ...meta, notes: [notes, ...comments.filter((line) => !known.has(line))].filter(Boolean).join("\n") } };
}

/** Reads a level's text. Its comments go to `meta.notes`. @param {string} text @returns {{value: any, hadComments: boolean}} */
export function parseLoosely(text) {
  if (text.length > MAX_TEXT_BYTES) throw new Unusable("That is over 1 MiB, which is more than any level.");
  const bare = without(text, COMMENTS);
  const json = without(bare, TRAILING_COMMAS).replace(/^\uFEFF/, " ");
  let value;
  try {
    value = JSON.parse(json);
  } catch (error) {
    const reason = String(/** @type {Error} */ (error).message).replace(/ in JSON at position (\d+).*/, (_, index) => ` on ${lineAt(json, Number(index))}`);
    throw new Unusable(`That is not JSON. ${reason}.`);
  }
  checkLossless(json);
  const comments = commentsIn(text);
  return { value: keepComments(value, comments), hadComments: comments.length > 0 };
}

/** Writes a level as JSON. A grid has a line for each row, and whatever else fits on one line is on one. @param {unknown} value @returns {string} */
export function formatLevel(value, indent = "", isGrid = false) {
  if (!value || typeof value !== "object") return JSON.stringify(value);
  const isList = Array.isArray(value);
  const [open, close] = isList ? "[]" : "{}";
  const parts = Object.entries(value).map(([name, part]) => {
    const text = formatLevel(part, `${indent}  `, ["shape", "jelly", "locks", "crates", "directions", "layers"].includes(name));
    return isList ? text : `${JSON.stringify(name)}: ${text}`;
  });
  const line = open + parts.join(", ") + close;
  if (indent && !isGrid && !line.includes("\n") && indent.length + line.length <= LINE_WIDTH) return line;
  return `${open}\n${parts.map((part) => `${indent}  ${part}`).join(",\n")}\n${indent}${close}`;
}

/** @param {string} usual @param {Record<string, string>} others @returns {Map<string, string>} */
function alphabet(usual, others) {
  const letters = [...usual].flatMap((letter) => [[letter.toLowerCase(), letter], [letter.toUpperCase(), letter]]);
  return new Map(/** @type {[string, string][]} */ ([...letters, ...Object.entries(others)]));
}

export const TILES = alphabet("#.RGBYPOWN*@=_&!", { 1: "#", 0: ".", "⬛": ".", "🟥": "R", "🟩": "G", "🟦": "B", "🟨": "Y", "🟪": "P", "🟧": "O", "⬜": "W", "🟫": "N" });
export const DIGITS = alphabet(".123456789", { 0: ".", "⬛": "." });
export const ARROWS = alphabet(".^<>", { v: ".", V: ".", "⬛": "." });

/**
 * The rows of a grid, in the usual spelling. Like the server, it refuses what could be read two ways.
 * @param {string} name @param {string | string[]} grid @param {Map<string, string>} characters
 */
export function readGrid(name, grid, characters) {
  const refusal = (/** @type {string} */ reason) => new Unusable(`${name}: ${reason}.`);
  const text = [grid].flat().map((row) => row.replace(/\n$/, "")).join("\n").replace(/\uFEFF|[\uFE00-\uFE0F]/g, "").replaceAll("\u00A0", " ");
  const untrimmed = text.split(/\r\n|[\r\n]/);
  // Tiled and LDtk end each row with a separator.
  const all = untrimmed.map((line) => line.trimEnd().replace(/([^\s,;]) *[,;]$/, "$1"));
  if (!all.some(Boolean)) throw refusal("it has no rows");
  const lines = all.slice(all.findIndex(Boolean), all.map(Boolean).lastIndexOf(true) + 1);
  if (lines.length > MAX_SIDE) throw refusal(`it has ${lines.length} rows, and the limit is ${MAX_SIDE}`);
  const margin = lines[0].slice(0, -lines[0].trimStart().length);
  // A tab before the first cell is a spreadsheet's empty cell, which may be a hole or no part of the board.
  const lead = untrimmed.slice(0, all.findIndex(Boolean)).join("") + margin;
  if (lead.includes("\t") && lines.some((line) => line.trim().includes("\t"))) throw refusal("row 0, column 0 is empty; write . for a hole, or leave out what is no part of the board");
  const separator = lines[0].trimStart().match(SEPARATOR)?.[0];
  const cellsOf = (/** @type {string} */ line) => (separator ? line.split(separator.replaceAll(" ", "") || " ").map((cell) => cell.trim()) : [...line]);
  const width = cellsOf(lines[0].trimStart()).length;
  if (width > MAX_SIDE) throw refusal(`it has ${width} columns, and the limit is ${MAX_SIDE}`);
  return lines.map((line, row) => {
    if (line !== margin + line.trimStart()) throw refusal(`row ${row} is ${line ? "not indented like row 0" : "blank"}; write . for a hole`);
    const cells = cellsOf(line.trimStart());
    const col = cells.findIndex((cell) => !characters.has(cell));
    if (col >= 0) throw refusal(`row ${row}, column ${col} ${cells[col] ? `has "${cells[col].slice(0, 8)}", which means nothing there` : "is empty; write . for a hole"}`);
    if (cells.length !== width) throw refusal(`row ${row} has ${cells.length} cells, and row 0 has ${width}`);
    return cells.map((cell) => characters.get(cell)).join("");
  });
}
