// Every field of a level: its type, its bounds and its words. Reading a level and building the forms both follow this.

import { tileName } from "../shared/art.js";
import { builtIn, kindOf } from "../shared/pieces.js";

/** @import {Draft} from "./draft.js" */
/** @typedef {[string | number, string][]} Options Each is a value and its label. */
/**
 * @typedef {object} Field
 * @property {"number" | "flag" | "text" | "choice" | "set" | "list" | "group" | "grid"} type
 * @property {string} label
 * @property {string} [hint]
 * @property {number} [min] The least value of a number, or the least length of a list.
 * @property {number} [max] The greatest value of a number, or the greatest length of a list or a text.
 * @property {string | number} [fallback] What it means to leave the field out.
 * @property {boolean} [required]
 * @property {boolean} [zeroCounts] Whether 0 is a value. In other fields it is the same as nothing.
 * @property {boolean} [drawn] It is made with a brush, and has no form.
 * @property {boolean | ((value: any) => boolean)} [rules2] Whether using it takes a level to rules 2.
 * @property {(owner: any, draft: Draft) => unknown} [when] Whether it has a meaning beside the fields around it.
 * @property {(owner: any, draft: Draft) => Options} [options]
 * @property {(owner: any, draft: Draft) => unknown} [initial] Its value when it is added.
 * @property {(draft: Draft) => string[]} [each] The labels of a list whose length is not the designer's to choose.
 * @property {Field} [item]
 * @property {Record<string, Field>} [fields]
 */

export const MAX_SIDE = 32;
export const COLORS = [..."RGBYPOWN"];
export const SPECIALS = ["row", "column", "bomb", "seeker", "rainbow"];
/** The field of each built-in kind. @type {Record<string, "jelly" | "locks" | "crates">} */
export const BUILT_IN = { jelly: "jelly", lock: "locks", crate: "crates" };
const MAX_CELLS = MAX_SIDE ** 2;
const MILLION = 1_000_000;
const MAX_WEIGHT = 65_536;

/** @param {Field["type"]} type @returns {(label: string, more?: Partial<Field>) => Field} */
const ofType = (type) => (label, more) => ({ type, label, ...more });
const [flag, text] = [ofType("flag"), ofType("text")];
/** @param {string} label @param {number} min @param {number} max @param {Partial<Field>} [more] */
const number = (label, min, max, more) => ofType("number")(label, { min, max, ...more });
/** @param {string} label @param {Options | Field["options"]} options @param {Partial<Field>} [more] */
const choice = (label, options, more) => ofType("choice")(label, { options: Array.isArray(options) ? () => options : options, ...more });
/** @param {string} label @param {Field} item @param {number} max @param {Partial<Field>} [more] */
const list = (label, item, max, more) => ofType("list")(label, { item, max, ...more });
/** @param {string} label @param {Record<string, Field>} fields @param {Partial<Field>} [more] */
const group = (label, fields, more) => ofType("group")(label, { fields, ...more });
/** @param {string} label @param {Partial<Field>} [more] */
const grid = (label, more) => ofType("grid")(label, { drawn: true, ...more });
/** @param {string} label @param {Field} item @param {number} [max] */
const fixtures = (label, item, max = MAX_CELLS) => list(label, item, max, { drawn: true, rules2: true });

/** @param {string} name */
export function capitalised(name) {
  return name.replace(/^./, (first) => first.toUpperCase());
}

/** @param {string} letter */
export function colorName(letter) {
  return capitalised(tileName(letter.toUpperCase()).split(" ")[0]);
}

/** @param {string[]} names @returns {Options} */
const named = (names) => names.map((name) => [name, capitalised(name)]);
/** @param {string} label @param {Options} options @returns {Options} */
const orElse = (label, options) => [["", label], ...options];
/** @type {Options} */
const COLOR_OPTIONS = COLORS.map((letter) => [letter, colorName(letter)]);

/** @param {string} stem @param {{name: string}[]} taken */
function freeName(stem, taken) {
  const names = Array.from({ length: taken.length + 1 }, (_, index) => (index ? `${stem} ${index + 1}` : stem));
  return names.find((name) => !taken.some((other) => other.name === name));
}

const INDEX = { required: true, zeroCounts: true };
const CELL = { row: number("Row", 0, MAX_SIDE - 1, INDEX), col: number("Column", 0, MAX_SIDE - 1, INDEX) };
const POSITION = group("cell", CELL, { required: true });
const LINK = group("link", { from: POSITION, to: POSITION });
const NAME = text("Name", { max: 64, required: true });

/** What a piece's brush can set. */
export const PLACEMENT = {
  layers: number("Layers", 1, 9, { fallback: 1 }),
  rows: number("Height", 1, MAX_SIDE, { fallback: 1 }),
  cols: number("Width", 1, MAX_SIDE, { fallback: 1 }),
  countdown: number("Countdown", 1, 999),
};

/** @param {string[]} slots Those that the entry's piece may have. @returns {Record<string, Field>} */
function entryFields(slots) {
  /** @type {NonNullable<Field["when"]>} */
  const hasTile = ({ blast, piece }, draft) => !blast && (!piece || kindOf(draft, piece).slot === "cover");
  /** @param {Draft} draft */
  const kinds = (draft) => [...Object.keys(BUILT_IN).map(builtIn), ...draft.pieces].filter(({ slot }) => slots.includes(slot));
  /** @type {Partial<Field>} */
  const limit = { fallback: "any", when: ({ blast }) => !blast };
  return {
    piece: choice("Piece", (_, draft) => orElse("None", named(kinds(draft).map(({ name }) => name))), { when: limit.when }),
    layers: { ...PLACEMENT.layers, when: ({ piece }) => piece },
    tile: choice("Tile", [["#", "Any colour"], ...COLOR_OPTIONS, ["@", "Drop"], ["*", "Rainbow"]], { fallback: "#", when: hasTile, initial: () => "#" }),
    special: choice("Special", orElse("None", named(SPECIALS)), { when: (entry, draft) => hasTile(entry, draft) && !["@", "*"].includes(entry.tile) }),
    total: number("Most in a game", 1, MILLION, limit),
    most_on_board: number("Most on the board", 1, MILLION, limit),
    every: number("Moves between", 1, MILLION, limit),
  };
}

const TABLE_ENTRY = group("entry", {
  weight: number("Weight", 0, MAX_WEIGHT, { fallback: 1, zeroCounts: true }),
  ...entryFields(["body", "cover"]),
  least_on_board: number("Least on the board", 1, MILLION, { fallback: "none" }),
}, { initial: () => ({ tile: "#" }) });

const TABLE = group("table", { name: NAME, entries: list("Entries", TABLE_ENTRY, 32, { min: 1 }) }, {
  initial: (_, { tables }) => ({ name: freeName(tables.length ? "table" : "default", tables), entries: [{ tile: "#", weight: 10 }] }),
});

const PUT = entryFields(["body", "cover", "floor"]);
/** @type {Options} */
const BLASTS = [...named(SPECIALS), ["line_line", "Cross"], ["line_bomb", "Wide cross"], ["bomb_bomb", "Big bomb"], ["seeker_seeker", "Three seekers"], ["rainbow_rainbow", "Whole board"]];
/** @param {{slot: string}} kind */
const travels = ({ slot }) => slot === "body" || slot === "cover";
/** @param {Record<string, any>} kind */
const isBreakable = (kind) => kind.hit_by?.length;

const KIND = group("piece", {
  name: NAME,
  slot: choice("It lies", [["body", "In a tile's place"], ["cover", "On a tile"], ["floor", "Under a tile"], ["buried", "Under a floor"]], { required: true }),
  hit_by: ofType("set")("Hurt by", {
    hint: "With none, nothing breaks it.",
    options: ({ slot }) => /** @type {Options} */ ([["match", "A match on it"], ["beside", "A match beside it"], ["blast", "A blast"]]).slice(slot === "body" ? 1 : 0),
    when: ({ slot }) => slot !== "buried",
  }),
  color: choice("Only in", orElse("Any colour", COLOR_OPTIONS), { when: isBreakable }),
  countdown: number("Countdown", 1, 999, { fallback: "none" }),
  falls: flag("Falls", { when: travels }),
  swaps: flag("Can be swapped", { when: travels }),
  hides: flag("Keeps its tile from matching", { when: ({ slot }) => slot === "cover" }),
  stops_blasts: flag("Stops a line's blast", { when: travels }),
  endless: flag("Never breaks, and counts its hits", { when: isBreakable }),
  spreads: flag("Spreads unless it is hit", { when: ({ slot }) => slot !== "buried" }),
  coats: flag("Matches and blasts lay more of it", { when: ({ slot }) => slot === "floor" }),
  leaves: group("Leaves something when it breaks", { blast: choice("Blast", orElse("None", BLASTS)), ...PUT }, {
    when: ({ endless }) => !endless,
    initial: () => ({ tile: "#", special: "bomb" }),
  }),
  emits: group("Emits something", {
    on: choice("On", [["hit", "A hit"], ["move", "A move"]], { fallback: "hit" }),
    to: choice("To a cell", [["beside", "Beside it"], ["anywhere", "Anywhere"]], { fallback: "beside" }),
    count: number("At a time", 1, 16, { fallback: 1 }),
    ...PUT,
    every: number("Once in", 1, 1000, { fallback: 1 }),
  }, { initial: (kind) => ({ tile: "#", special: "seeker", on: isBreakable(kind) ? "hit" : "move" }) }),
  layers: grid("Pieces"),
  at: list("Pieces", group("piece", { ...CELL, ...PLACEMENT }), MAX_CELLS, { drawn: true }),
}, { initial: (_, { pieces }) => ({ name: freeName("piece", pieces), slot: "body", hit_by: ["beside", "blast"], at: [] }) });

/** A kind's traits, in the words of its form. @param {Record<string, any>} kind */
export function describeKind(kind) {
  const traits = Object.entries(KIND.fields ?? {}).flatMap(([name, { type, label, options, drawn }]) => {
    if (name === "hit_by" && !isBreakable(kind) && kind.slot !== "buried" && !kind.coats) return "Nothing breaks it";
    if (drawn || name === "name" || isBlank(kind[name])) return [];
    const chosen = options?.(kind, /** @type {Draft} */ ({})).filter(([value]) => [kind[name]].flat().includes(value)).map(([, words]) => words.toLowerCase());
    return chosen ? `${label} ${chosen.join(" or ")}` : type === "number" ? `${label} ${kind[name]}` : label;
  });
  return `${traits.join(". ")}.`;
}

/** The goals that must have a count. @type {Map<string, number>} */
const USUAL_COUNTS = new Map([["score", 5000], ["color", 20], ["special", 3]]);

/** The first thing on the board that no goal counts, or else a colour. @param {Draft} draft */
function nextGoal(draft) {
  /** @type {{kind: string, name?: string, color?: string, count?: number}[]} */
  const goals = [
    ...(/** @type {const} */ (["jelly", "crates", "drops"])).filter((kind) => draft[kind].length).map((kind) => ({ kind })),
    ...draft.pieces
      .filter((kind) => kind.at.length && (isBreakable(kind) || kind.coats || kind.slot === "buried"))
      .map(({ name, coats, endless }) => ({ kind: coats ? "coat" : "piece", name, count: endless && !coats ? 10 : undefined })),
    ...COLORS.slice(0, draft.colors ?? 5).map((color) => ({ kind: "color", color, count: USUAL_COUNTS.get("color") })),
  ];
  const isNew = (/** @type {typeof goals[0]} */ goal) => !draft.goals.some(({ kind, name, color }) => kind === goal.kind && name === goal.name && color === goal.color);
  return goals.find(isNew) ?? { kind: "score", count: USUAL_COUNTS.get("score") };
}

/** @param {{kind: string}} goal @param {Draft} draft */
const kindsFor = ({ kind }, { pieces }) => pieces.filter(({ coats }) => coats || kind !== "coat").map(({ name }) => name);

const GOAL = group("goal", {
  kind: choice("Goal", [
    ["score", "Reach a score"], ["color", "Clear a colour"], ["jelly", "Clear jelly"], ["crates", "Break crates"], ["drops", "Collect drops"],
    ["locks", "Break locks"], ["piece", "Clear a piece"], ["coat", "Coat the board"], ["special", "Fire specials"],
  ], { required: true }),
  color: choice("Colour", COLOR_OPTIONS, { when: ({ kind }) => kind === "color", initial: () => "R" }),
  name: choice("Piece", (goal, draft) => named(kindsFor(goal, draft)), {
    when: ({ kind }) => kind === "piece" || kind === "coat",
    initial: (goal, draft) => kindsFor(goal, draft)[0],
  }),
  special: choice("Special", named(["line", ...SPECIALS]), { when: ({ kind }) => kind === "special", initial: () => "line" }),
  count: number("How many", 1, 1e12, { fallback: "all", when: ({ kind }) => kind !== "coat", initial: ({ kind }) => USUAL_COUNTS.get(kind) }),
}, {
  initial: (_, draft) => nextGoal(draft),
  rules2: ({ kind, count }) => kind !== "score" && kind !== "color" && (Boolean(count) || !["jelly", "crates", "drops"].includes(kind)),
});

/** @param {string} label @param {boolean} [rules2] */
const booster = (label, rules2) => number(label, 0, 1000, { fallback: 0, rules2 });

/** A level's fields, in the order in which they are written. @type {Record<string, Field>} */
export const FIELDS = {
  rules: choice("Rules", [["", "The oldest that will do"], [1, "1"], [2, "2"]], { rules2: (rules) => rules === 2 }),
  rows: number("Rows", 1, MAX_SIDE, { required: true, fallback: 8 }),
  cols: number("Columns", 1, MAX_SIDE, { required: true, fallback: 8 }),
  shape: grid("Board", { rules2: (shape) => shape.join("").includes("_") }),
  jelly: grid("Jelly"),
  locks: grid("Locks"),
  crates: grid("Crates"),
  drops: list("Drops", POSITION, MAX_CELLS, { drawn: true }),
  specials: list("Specials", group("special", { ...CELL, kind: text("Kind", { required: true }) }), MAX_CELLS, { drawn: true }),
  gravity: choice("At a blocker, tiles", [["through", "Fall through"], ["stop", "Stop"], ["slide", "Slide round"]], { fallback: "through", rules2: (gravity) => gravity !== "through" }),
  holes_stop: flag("Holes stop tiles", { rules2: true }),
  directions: grid("Directions", { rules2: true }),
  portals: fixtures("Portals", LINK),
  walls: fixtures("Walls", LINK, 2 * MAX_CELLS),
  conveyors: fixtures("Conveyors", group("conveyor", { cells: list("Cells", POSITION, MAX_CELLS) }), 64),
  spawners: fixtures("Spawners", group("spawner", { ...CELL, table: text("Table") })),
  exits: fixtures("Exits", POSITION),
  tables: list("Tables", TABLE, 32, { rules2: true, hint: "A table says what new tiles are. The one called default serves every spawner that has no other. Each has brushes for its spawners and its deal." }),
  deals: fixtures("Deals", group("deal", { table: text("Table", { required: true }), cells: list("Cells", POSITION, MAX_CELLS) }), 32),
  pieces: list("Pieces", KIND, 32, { rules2: true, hint: "A piece is a name and some traits. Each has a brush. To start from one of the catalogue's, draw it." }),
  colors: number("Colours", 3, 8, { fallback: 5 }),
  weights: list("How often each colour comes", number("weight", 0, MAX_WEIGHT, { fallback: 1, zeroCounts: true }), 8, {
    rules2: true,
    each: ({ colors = 5 }) => COLORS.slice(0, colors).map(colorName),
  }),
  refills: text("The first new tiles", { max: 30_000, fallback: "Letters, such as RRGB" }),
  allow_specials: ofType("set")("Matches make", { options: () => [["line", "Lines"], ["bomb", "Bombs"], ["rainbow", "Rainbows"], ["seeker", "Seekers"]] }),
  power_ups: flag("Specials are power-ups, fired by a tap", { rules2: true }),
  move_limit: number("Moves", 1, 10_000, { fallback: "no limit" }),
  time_limit: number("Seconds", 1, 86_400, { fallback: "no limit", rules2: true }),
  pace_ms: number("Least ms a move", 1, 60_000, { fallback: "none", rules2: true }),
  goals: list("Goals", GOAL, 12),
  play_to_limit: flag("Play on once the goals are met"),
  end_bonus: group("At a win, each move left", { points: number("Scores", 0, MILLION, { fallback: 0 }), fire: flag("Fires a line") }, { rules2: true }),
  stars: list("Stars", number("star", 0, 1e12, { required: true, zeroCounts: true, initial: (_, { stars }) => (stars.at(-1) ?? 0) + 2000 }), 10),
  boosters: group("Boosters", { hammer: booster("Hammer"), shuffle: booster("Shuffle"), row: booster("Row", true), column: booster("Column", true), free_swap: booster("Free swap", true) }),
  continues: number("Continues", 0, 100, { fallback: 0 }),
};

export const LEVEL = group("level", FIELDS);

/** @typedef {(string | number)[]} Path */

/** @param {Path} path @returns {Field | undefined} */
export function fieldAt(path) {
  /** @type {Field | undefined} */
  let field = LEVEL;
  for (const step of path) field = typeof step === "number" ? field?.item : childOf(field, step);
  return field;
}

/** @param {Field | undefined} field @param {string} name */
export function childOf(field, name) {
  return field?.fields && Object.hasOwn(field.fields, name) ? field.fields[name] : undefined;
}

/** @param {any} root @param {Path} path */
export function valueAt(root, path) {
  return path.reduce((value, step) => value?.[step], root);
}

/** Writes a path as the server does: `goals[0].count`. @param {Path} path */
export function formatPath(path) {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : `${index ? "." : ""}${step}`)).join("");
}

/** @param {string} text @returns {Path} */
export function parsePath(text) {
  return [...text.matchAll(/\[(\d+)\]|[^.[\]]+/g)].map(([name, index]) => (index ? Number(index) : name));
}

/** Whether a value is one that the server treats as a field left out. @param {unknown} value */
export function isBlank(value) {
  return !value || (typeof value === "object" && !Object.keys(value).length);
}

/** @param {Field} field @param {any} value @returns {boolean} */
function needsRules2({ rules2, item, fields = {} }, value) {
  if (isBlank(value)) return false;
  if (rules2) return rules2 === true || rules2(value);
  return item ? value.some((/** @type {unknown} */ one) => needsRules2(item, one)) : Object.entries(fields).some(([name, field]) => needsRules2(field, value[name]));
}

/** The fields that make a level one of rules 2. With none, it is of rules 1. @param {Draft} draft */
export function fieldsOfRules2(draft) {
  return Object.keys(FIELDS).filter((name) => needsRules2(FIELDS[name], valueAt(draft, [name])));
}
