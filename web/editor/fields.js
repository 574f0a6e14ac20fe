// Every field of a level: its type, its bounds and its words.

import { capitalised } from "../shared/dom.js";
import { childOf, choice, flag, grid, group, list, named, number, orElse, set, text } from "./field-types.js";
import { CELL, COLORS, COLOR_OPTIONS, KIND, MAX_CELLS, MAX_SIDE, MAX_WEIGHT, MILLION, POSITION, SPECIALS, TABLE, colorName, isCounted, kindNames } from "./piece-fields.js";

/** @import {Draft} from "./draft.js" */
/** @import {Field, Options, Path} from "./field-types.js" */

/** The rules of a level that names none. */
export const NEWEST_RULES = 3;
const LINK = group("link", { from: POSITION, to: POSITION });

/** @param {string} label @param {Field} item @param {number} [max] */
const fixtures = (label, item, max = MAX_CELLS) => list(label, item, max, { drawn: true });

/** The goals that must have a count. @type {Map<string, number>} */
const USUAL_COUNTS = new Map([["score", 5000], ["color", 20], ["special", 3], ["combination", 1]]);

/** The first thing on the board that no goal counts, or else a colour. @param {Draft} draft */
function nextGoal(draft) {
  /** @type {{kind: string, name?: string, color?: string, count?: number}[]} */
  const goals = [
    ...(/** @type {const} */ (["jelly", "crates", "drops"])).filter((kind) => draft[kind].length).map((kind) => ({ kind })),
    ...draft.pieces
      .filter((kind) => kind.at.length && (isCounted(kind) || kind.coats))
      .map(({ name, coats, endless }) => ({ kind: coats ? "coat" : "piece", name, count: endless && !coats ? 10 : undefined })),
    ...COLORS.slice(0, draft.colors ?? 5).map((color) => ({ kind: "color", color, count: USUAL_COUNTS.get("color") })),
  ];
  const isNew = (/** @type {typeof goals[0]} */ goal) => !draft.goals.some(({ kind, name, color }) => kind === goal.kind && name === goal.name && color === goal.color);
  return goals.find(isNew) ?? { kind: "score", count: USUAL_COUNTS.get("score") };
}

const COMBINATIONS = ["line_line", "line_bomb", "bomb_bomb", "line_seeker", "bomb_seeker", "seeker_seeker", "line_rainbow", "bomb_rainbow", "seeker_rainbow", "rainbow_rainbow"];

/** What a goal's `name` may be. @param {{kind: string}} goal @param {Draft} draft @returns {Options} */
function namesFor({ kind }, draft) {
  if (kind === "combination") return orElse("Any two", COMBINATIONS.map((name) => [name, capitalised(name.replace("_", " and "))]));
  const own = draft.pieces.filter(({ coats, endless }) => (kind === "coat" ? coats : kind !== "layers" || !endless)).map(({ name }) => name);
  return named(kind === "layers" ? [...own, ...kindNames({ ...draft, pieces: [] })] : own);
}

const GOAL = group("goal", {
  kind: choice("Goal", [
    ["score", "Reach a score"], ["color", "Clear a colour"], ["jelly", "Clear jelly"], ["crates", "Break crates"], ["drops", "Collect drops"],
    ["locks", "Break locks"], ["piece", "Clear a piece"], ["coat", "Coat the board"], ["special", "Fire specials"],
    ["layers", "Take off layers"], ["combination", "Combine specials"],
  ], { required: true }),
  color: choice("Colour", COLOR_OPTIONS, { when: ({ kind }) => kind === "color", initial: () => "R" }),
  name: choice("Of", namesFor, {
    when: ({ kind }) => ["piece", "coat", "layers", "combination"].includes(kind),
    initial: (goal, draft) => namesFor(goal, draft)[0]?.[0],
  }),
  special: choice("Special", named(["line", ...SPECIALS]), { when: ({ kind }) => kind === "special", initial: () => "line" }),
  count: number("How many", 1, 1e12, { fallback: "all", when: ({ kind }) => kind !== "coat", initial: ({ kind }) => USUAL_COUNTS.get(kind) }),
}, { initial: (_, draft) => nextGoal(draft) });

/** @param {string} label */
const booster = (label) => number(label, 0, 1000, { fallback: 0 });

/** A level's fields, in the order in which they are written. @type {Record<string, Field>} */
export const FIELDS = {
  $schema: text("Schema", { drawn: true }),
  meta: group("Title, notes and help", { title: text("Title"), notes: text("Notes", { hasLines: true }), help: group("Help", {}, { drawn: true }) }, { free: true }),
  rules: choice("Rules", orElse("The newest", Array.from({ length: NEWEST_RULES }, (_, index) => [index + 1, `Version ${index + 1}`]))),
  rows: number("Rows", 1, MAX_SIDE, { required: true, fallback: 8 }),
  cols: number("Columns", 1, MAX_SIDE, { required: true, fallback: 8 }),
  shape: grid("Board"),
  jelly: grid("Jelly"),
  locks: grid("Locks"),
  crates: grid("Crates"),
  drops: list("Drops", POSITION, MAX_CELLS, { drawn: true }),
  specials: list("Specials", group("special", { ...CELL, kind: text("Kind", { required: true }) }), MAX_CELLS, { drawn: true }),
  gravity: choice("At a blocker, tiles", [["through", "Fall through"], ["stop", "Stop"], ["slide", "Slide round"]], { fallback: "through" }),
  holes_stop: flag("Holes stop tiles"),
  directions: grid("Directions"),
  portals: fixtures("Portals", LINK),
  walls: fixtures("Walls", LINK, 2 * MAX_CELLS),
  conveyors: fixtures("Conveyors", group("conveyor", { cells: list("Cells", POSITION, MAX_CELLS) }), 64),
  spawners: fixtures("Spawners", group("spawner", { ...CELL, table: text("Table"), first: flag("First") })),
  exits: fixtures("Exits", POSITION),
  tables: list("Tables", TABLE, 32, { hint: "A table says what new tiles are. The one called default serves every spawner that has no other. Each has brushes for its spawners and its deal." }),
  deals: fixtures("Deals", group("deal", { table: text("Table", { required: true }), cells: list("Cells", POSITION, MAX_CELLS) }), 32),
  pieces: list("Pieces", KIND, 32, { hint: "A piece is a name and some traits. Each has a brush. To start from one of the catalogue's, draw it." }),
  colors: number("Colours", 3, 8, { fallback: 5 }),
  weights: list("How often each colour comes", number("weight", 0, MAX_WEIGHT, { fallback: 1, zeroCounts: true }), 8, {
    each: ({ colors = 5 }) => COLORS.slice(0, colors).map(colorName),
  }),
  refills: text("The first new tiles", { max: 30_000, fallback: "Letters, such as RRGB" }),
  allow_specials: set("Matches make", [["line", "Lines"], ["bomb", "Bombs"], ["rainbow", "Rainbows"], ["seeker", "Seekers"]]),
  power_ups: flag("Specials are power-ups, fired by a tap"),
  move_limit: number("Moves", 1, 10_000, { fallback: "no limit" }),
  time_limit: number("Seconds", 1, 86_400, { fallback: "no limit" }),
  pace_ms: number("Least ms a move", 1, 60_000, { fallback: "none" }),
  goals: list("Goals", GOAL, 12),
  play_to_limit: flag("Play on once the goals are met"),
  end_bonus: group("At a win, each move left", { points: number("Scores", 0, MILLION, { fallback: 0 }), fire: flag("Fires a line") }),
  stars: list("Stars", number("star", 0, 1e12, { required: true, zeroCounts: true, initial: (_, { stars }) => (stars.at(-1) ?? 0) + 2000 }), 10),
  boosters: group("Boosters", { hammer: booster("Hammer"), shuffle: booster("Shuffle"), row: booster("Row"), column: booster("Column"), free_swap: booster("Free swap") }),
  continues: number("Continues", 0, 100, { fallback: 0 }),
};

export const LEVEL = group("level", FIELDS);

/** @param {Path} path @returns {Field | undefined} */
export function fieldAt(path) {
  /** @type {Field | undefined} */
  let field = LEVEL;
  for (const step of path) field = typeof step === "number" ? field?.item : childOf(field, step);
  return field;
}
