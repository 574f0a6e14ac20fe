// A level in the form that is easy to change: its own JSON, with each grid but the shape as a list of what is on it.
// Whatever the editor does not know stays where it was.

import { cellsOf, cellsUnder, keyOf } from "../shared/cells.js";
import { childOf, formatPath, isBlank } from "./field-types.js";
import { FIELDS, LEVEL } from "./fields.js";
import { ARROWS, DIGITS, TILES, Unusable, readGrid } from "./notation.js";
import { BUILT_IN, MAX_LAYERS_IN_A_GRID } from "./piece-fields.js";

/** @import {Level, Position, Swap} from "../client.js" */
/** @import {Field, Path} from "./field-types.js" */
/** @typedef {Position & {layers?: number, rows?: number, cols?: number, countdown?: number, count?: number,
 *   within?: string | Position[]}} Placement With a `count`, chance places it, and it has no position. */
/** @typedef {{name: string, slot: string, at: Placement[], [trait: string]: any}} Kind */
/**
 * @typedef {{rows: number, cols: number, shape: string[], jelly: Placement[], locks: Placement[], crates: Placement[],
 *   drops: Position[], specials: (Position & {kind: string})[], directions: (Position & {arrow: string})[], portals: Swap[],
 *   walls: Swap[], conveyors: {cells: Position[]}[], spawners: (Position & {table?: string, first?: boolean})[], exits: Position[],
 *   deals: {table: string, cells: Position[]}[], tables: {name: string, entries: any[]}[], pieces: Kind[], stars: number[],
 *   weights: number[], goals: {kind: string, name?: string, color?: string, special?: string, count?: number}[],
 *   [field: string]: any}} Draft The shape has only holes, colours, `#` and `_`.
 */

/** A kind with fewer pieces than this is written as a list, which is easier to read. */
const MIN_PIECES_IN_A_GRID = 5;
/** `POST /games` takes these beside a level's own fields. */
const GAME_FIELDS = ["seed", "deal", "reference", "offline", "tags", "expires_at", "extra"];

const isText = (/** @type {unknown} */ value) => typeof value === "string";
/** @type {Record<Field["type"], [string, (value: any) => boolean]>} */
const TYPES = {
  number: ["a whole number", Number.isInteger],
  flag: ["true or false", (value) => typeof value === "boolean"],
  text: ["a string", isText],
  choice: ["a name", (value) => isText(value) || Number.isInteger(value)],
  set: ["a list of names", (value) => Array.isArray(value) && value.every(isText)],
  list: ["a list", Array.isArray],
  group: ["an object", (value) => value && typeof value === "object" && !(Array.isArray(value) && value.length)],
  grid: ["a list of rows", (value) => [value].flat().every(isText)],
};

/** The description that suits a value, where a field may have two types. @param {Field} field @param {unknown} value */
function suiting(field, value) {
  return field.or && TYPES[field.or.type][1](value) ? field.or : field;
}

/**
 * Checks types, and leaves out what is blank. Bounds are for the server to judge, but for those that drawing relies on.
 * @param {any} value @param {Field} described @param {Path} path @returns {any}
 */
function tidy(value, described, path, isDrawn = false) {
  const field = suiting(described, value);
  const refusal = (/** @type {string} */ reason) => new Unusable(`${formatPath(path) || "A level"} ${reason}.`);
  const [wanted, fits] = TYPES[field.type];
  const { type, item, min = 0, max = Infinity } = field;
  if (!fits(value)) throw refusal(`must be ${wanted}, not ${JSON.stringify(value).slice(0, 40)}`);
  if (type === "number" && (isDrawn || field === FIELDS.rows || field === FIELDS.cols) && value !== 0 && (value < min || value > max)) throw refusal(`must be from ${min} to ${max}, not ${value}`);
  if (item && value.length > max) throw refusal(`has ${value.length} entries, and the limit is ${max}`);
  if (item) return value.map((/** @type {unknown} */ one, /** @type {number} */ index) => tidy(one, item, [...path, index], isDrawn || Boolean(item.isDrawn)));
  if (!field.fields || field.free) return value;
  const known = Object.entries(field.fields).flatMap(([name, child]) => {
    const isAbsent = (/** @type {unknown} */ part) => isBlank(part) && !(part === 0 && child.zeroCounts) && !(part === false && child.inverted);
    const part = isAbsent(value[name]) ? undefined : tidy(value[name], child, [...path, name], isDrawn || child.drawn);
    const isNeeded = child.required && !child.fallback && (child.when?.(value, /** @type {Draft} */ ({})) ?? true);
    if (isAbsent(part) && isNeeded) throw refusal(`has no ${name}`);
    return isAbsent(part) ? [] : [[name, part]];
  });
  return Object.fromEntries([...known, ...Object.entries(value).filter(([name]) => !childOf(field, name))]);
}

/** @param {unknown} json @returns {Draft} */
export function draftOf(json) {
  const level = tidy(json, LEVEL, []);
  if (level.shape && (level.rows || level.cols)) throw new Unusable("A level has either a shape, or rows and cols, but not both.");
  const shape = readGrid("shape", level.shape ?? Array(level.rows ?? 8).fill("#".repeat(level.cols ?? 8)), TILES);
  const [rows, cols] = [shape.length, shape[0].length];
  /** @param {string} name @param {string[] | undefined} grid @param {Map<string, string>} characters */
  const marksOf = (name, grid, characters) => {
    const lines = grid ? readGrid(name, grid, characters) : [];
    if (grid && (lines.length !== rows || lines[0].length !== cols)) throw new Unusable(`${name} is ${lines.length} x ${lines[0].length}, but the board is ${rows} x ${cols}.`);
    return cellsOf(lines).map((at) => ({ at, mark: lines[at.row][at.col] }));
  };
  /** @param {string} name @param {string[] | undefined} grid */
  const layersOf = (name, grid) => marksOf(name, grid, DIGITS).map(({ at, mark }) => ({ ...at, layers: Number(mark) }));
  /** @type {Draft} */
  const draft = {
    ...Object.fromEntries(Object.keys(FIELDS).filter((name) => FIELDS[name].item).map((name) => [name, []])),
    ...level,
    rows,
    cols,
    shape: shape.map((line) => line.replace(/[*@=&!]/g, "#")),
    ...Object.fromEntries(Object.values(BUILT_IN).map((name) => [name, layersOf(name, level[name])])),
    directions: marksOf("directions", level.directions, ARROWS).filter(({ at }) => shape[at.row][at.col] !== ".").map(({ at, mark }) => ({ ...at, arrow: mark })),
  };
  draft.pieces = draft.pieces.map(({ layers, at = [], ...kind }, index) => /** @type {Kind} */ ({ ...kind, at: [...at, ...layersOf(`pieces[${index}].layers`, layers)] }));
  for (const region of [...draft.conveyors, ...draft.deals]) region.cells ??= [];
  for (const table of draft.tables) table.entries ??= [];
  addImplied(draft, shape);
  return draft;
}

/** Lists the drops, rainbows and crates that only the shape has. @param {Draft} draft @param {string[]} shape */
function addImplied(draft, shape) {
  for (const at of cellsOf(shape)) {
    const tile = shape[at.row][at.col];
    const lacks = (/** @type {Position[]} */ things) => !things.some(({ row, col }) => row === at.row && col === at.col);
    if (tile === "@" && lacks(draft.drops)) draft.drops.push(at);
    if (tile === "=" && lacks(draft.crates)) draft.crates.push({ ...at, layers: 1 });
    if (tile === "*" && lacks(draft.specials.filter(({ kind }) => kind === "rainbow"))) draft.specials.push({ ...at, kind: "rainbow" });
    const isUnexplained = tile === "!" ? lacks(draft.specials) : tile === "&" && lacks(draft.pieces.filter(({ slot }) => slot === "body").flatMap((kind) => kind.at).flatMap(cellsUnder));
    if (isUnexplained) throw new Unusable(`shape: row ${at.row}, column ${at.col} has "${tile}", but no ${tile === "!" ? "special" : "piece"} is there.`);
  }
}

/** @param {Draft} draft @returns {Level} */
export function levelOf({ rows, cols, ...draft }) {
  /** @template {Position} T @param {T[]} things @param {(thing: T) => string | number} markOf */
  const gridOf = (things, markOf) => {
    const marks = new Map(things.map((thing) => [keyOf(thing), markOf(thing)]));
    return things.length ? draft.shape.map((line, row) => [...line].map((_, col) => marks.get(keyOf({ row, col })) ?? ".").join("")) : undefined;
  };
  const layersOf = (/** @type {Placement[]} */ pieces) => gridOf(pieces, ({ layers = 1 }) => layers);
  /** @param {Kind} kind */
  const written = (kind) => {
    const plain = new Map(kind.at
      .filter(({ row, col, layers = 1, ...others }) => row < rows && col < cols && layers > 0 && layers <= MAX_LAYERS_IN_A_GRID && isBlank(others))
      .map((piece) => [keyOf(piece), piece]));
    if (plain.size < MIN_PIECES_IN_A_GRID) return kind;
    return { ...kind, layers: layersOf([...plain.values()]), at: kind.at.filter((piece) => plain.get(keyOf(piece)) !== piece) };
  };
  return tidy({
    ...draft,
    ...Object.fromEntries(Object.values(BUILT_IN).map((name) => [name, layersOf(draft[name])])),
    directions: gridOf(draft.directions, ({ arrow }) => arrow),
    conveyors: draft.conveyors.filter(({ cells }) => cells.length),
    deals: draft.deals.filter(({ cells }) => cells.length),
    pieces: draft.pieces.map(written),
  }, LEVEL, []);
}

/** The fields that are kept though the editor has no place for them. @param {any} value @param {Path} path @returns {Path[]} */
export function keptFields(value, described = LEVEL, path = []) {
  const field = suiting(described, value);
  const { item, fields, free } = field;
  if (item) return value.flatMap((/** @type {unknown} */ one, /** @type {number} */ index) => keptFields(one, item, [...path, index]));
  return Object.keys(fields && !free ? value : {}).flatMap((name) => {
    const child = childOf(field, name);
    return child ? keptFields(value[name], child, [...path, name]) : [[...path, name]];
  });
}

/** A level without the fields that only a game has, as the lab and the catalogue take it. @param {Level} level @returns {Level} */
export function withoutGameFields(level) {
  return Object.fromEntries(Object.entries(level).filter(([name]) => !GAME_FIELDS.includes(name)));
}
