// The fields of a kind of piece and of a table, with the entries that both have.

import { capitalised, colorWord } from "../shared/dom.js";
import { builtIn, isMark, kindOf, listOf, reactionsOf, waysOf } from "../shared/traits.js";
import { choice, flag, grid, group, list, named, number, orElse, set, text } from "./field-types.js";

/** @import {Draft, Kind} from "./draft.js" */
/** @import {Field, Options} from "./field-types.js" */

export const MAX_SIDE = 32;
export const MAX_CELLS = MAX_SIDE ** 2;
export const MAX_WEIGHT = 65_536;
export const MILLION = 1_000_000;
/** A grid has one digit a cell. */
export const MAX_LAYERS_IN_A_GRID = 9;
export const COLORS = [..."RGBYPOWN"];
export const SPECIALS = ["row", "column", "bomb", "seeker", "rainbow"];
/** The field of each built-in kind. @type {Record<string, "jelly" | "locks" | "crates">} */
export const BUILT_IN = { jelly: "jelly", lock: "locks", crate: "crates" };

/** @param {string} letter */
export function colorName(letter) {
  return capitalised(colorWord(letter));
}

/** @type {Options} */
export const COLOR_OPTIONS = COLORS.map((letter) => [letter, colorName(letter)]);
/** @type {Options} */
const BLASTS = [...named(SPECIALS), ["line_line", "Cross"], ["line_bomb", "Wide cross"], ["bomb_bomb", "Big bomb"], ["seeker_seeker", "Three seekers"], ["rainbow_rainbow", "Whole board"]];

/** The names of the built-in kinds and the level's own, of some slots or of all. @param {Draft} draft @param {string[]} [slots] */
export function kindNames(draft, slots) {
  return [...Object.keys(BUILT_IN).map(builtIn), ...draft.pieces].filter(({ slot }) => slots?.includes(slot) ?? true).map(({ name }) => name);
}

/** @param {string} stem @param {{name: string}[]} taken */
function freeName(stem, taken) {
  const names = Array.from({ length: taken.length + 1 }, (_, index) => (index ? `${stem} ${index + 1}` : stem));
  return names.find((name) => !taken.some((other) => other.name === name));
}

const INDEX = { required: true, zeroCounts: true };
export const CELL = { row: number("Row", 0, MAX_SIDE - 1, INDEX), col: number("Column", 0, MAX_SIDE - 1, INDEX) };
export const POSITION = group("cell", CELL, { required: true });
const NAME = text("Name", { max: 64, required: true });

/** What a piece's brush can set. */
export const PLACEMENT = {
  layers: number("Layers", 1, 999, { fallback: 1, zeroCounts: true }),
  rows: number("Height", 1, MAX_SIDE, { fallback: 1 }),
  cols: number("Width", 1, MAX_SIDE, { fallback: 1 }),
  countdown: number("Countdown", 1, 999),
};

/** @param {{blast?: string, table?: string}} entry */
const isOwn = ({ blast, table }) => !blast && !table;

/** @param {boolean} isPut Whether a piece puts it. Otherwise a table gives it. @returns {Record<string, Field>} */
function entryFields(isPut) {
  /** @type {NonNullable<Field["when"]>} */
  const hasTile = (entry, draft) => isOwn(entry) && (!entry.piece || kindOf(draft, entry.piece).slot === "cover");
  /** @type {Options} */
  const relative = isPut ? [["same", "Its own tile's colour"], ["next", "The colour after its own"]] : [];
  const limit = { fallback: "any", when: isOwn };
  return {
    ...(isPut && { table: choice("From a table", (_, { tables }) => orElse("None", named(tables.map(({ name }) => name))), { when: ({ blast }) => !blast }) }),
    piece: choice("Piece", (_, draft) => orElse("None", named(kindNames(draft, ["body", "cover", ...(isPut ? ["floor"] : [])]))), { when: isOwn }),
    layers: { ...PLACEMENT.layers, when: ({ piece }) => piece },
    tile: choice("Tile", [["#", "Any colour"], ...relative, ...COLOR_OPTIONS, ["@", "Drop"], ["*", "Rainbow"]], { fallback: "#", when: hasTile, initial: () => "#" }),
    special: choice("Special", orElse("None", named(SPECIALS)), { when: (entry, draft) => hasTile(entry, draft) && !["@", "*"].includes(entry.tile) }),
    total: number("Most in a game", 1, MILLION, { ...limit, zeroCounts: true }),
    most_on_board: number("Most on the board", 1, MILLION, { ...limit, zeroCounts: true }),
    every: number("Moves between", 1, MILLION, limit),
  };
}

const TABLE_ENTRY = group("entry", {
  weight: number("Weight", 0, MAX_WEIGHT, { fallback: 1, zeroCounts: true }),
  ...entryFields(false),
  least_on_board: number("Least on the board", 1, MILLION, { fallback: "none", replaces: ["once_in", "first"] }),
  once_in: number("Once in so many tiles", 1, MILLION, { fallback: "by weight", replaces: ["least_on_board"] }),
  first: number("First as tile number", 1, MILLION, { fallback: "the same", when: ({ once_in: onceIn }) => onceIn }),
}, { initial: () => ({ tile: "#" }) });

export const TABLE = group("table", { name: NAME, entries: list("Entries", TABLE_ENTRY, 32, { min: 1 }) }, {
  initial: (_, { tables }) => ({ name: freeName(tables.length ? "table" : "default", tables), entries: [{ tile: "#", weight: 10 }] }),
});

const PUT = entryFields(true);
/** @param {Kind} kind */
export const travels = ({ slot }) => slot === "body" || slot === "cover";
/** @param {Kind} kind */
const isSolid = (kind) => travels(kind) && !isMark(kind);
/** @param {Kind} kind */
const isHurt = (kind) => isMark(kind) || waysOf(kind).length > 0;
/** @param {Kind} kind */
const isStruck = (kind) => waysOf(kind).some(({ by }) => by !== "cleared");
/** Whether anything takes its pieces off the board, or counts their hits. @param {Kind} kind */
export const isCounted = (kind) => isHurt(kind) || kind.slot === "buried" || listOf(kind.exits).length > 0;
/** @param {Kind} kind */
export const stepsAhead = (kind) => reactionsOf(kind).some(({ step }) => step === "ahead");

/** @type {Options} */
const STROKES = [["match", "A match on it"], ["beside", "A match beside it"], ["blast", "A blast"]];
const WAY = group("way", {
  by: choice("By", [["cleared", "Clearing"], ...STROKES], { required: true }),
  color: choice("Colour", orElse("None", COLOR_OPTIONS), { replaces: ["piece"] }),
  piece: choice("Or piece", (_, draft) => orElse("None", named(kindNames(draft))), { when: ({ by }) => by === "cleared", replaces: ["color"] }),
  to: choice("It hurts", [["all", "All of them"], ["one", "The weakest"]], { fallback: "all", when: ({ by }) => by === "cleared" }),
}, { or: text("way"), initial: () => ({ by: "cleared", color: "R" }) });

/** A reaction has one effect. @param {string} effect */
const only = (effect) => ({ replaces: ["put", "blast", "step", "add"].filter((other) => other !== effect) });
const REACTION = group("reaction", {
  on: choice("When", [["break", "It breaks"], ["hit", "It is hit"], ["move", "A move is over"], ["quiet_move", "A move hit none"], ["empty", "Its cell is empty"]], { required: true }),
  every: number("Once in", 1, 1000, { fallback: 1, when: ({ on }) => on !== "break" }),
  put: group("It puts something", PUT, { ...only("put"), initial: () => ({ tile: "#", special: "bomb" }) }),
  add: group("It gives moves or points", { moves: number("Moves", 0, 100, { fallback: 0 }), points: number("Points", 0, MILLION, { fallback: 0 }) }, {
    ...only("add"),
    initial: (_, draft) => (draft.move_limit ? { moves: 2 } : { points: 500 }),
  }),
  blast: choice("It fires", orElse("Nothing", BLASTS), only("blast")),
  step: choice("It steps", orElse("Nowhere", [["upstream", "Upstream"], ["downstream", "Downstream"], ["ahead", "Along its path"], ["random", "At random"]]), only("step")),
  to: choice("Where", [["self", "On itself"], ["beside", "Beside it"], ["anywhere", "Anywhere"]], { fallback: "self", when: ({ step, add }) => !step && !add }),
  count: number("How many", 1, 16, { fallback: 1, when: ({ step, to = "self" }) => step || to !== "self" }),
}, { initial: (kind) => ({ on: isCounted(kind) && !kind.endless ? "break" : isHurt(kind) ? "hit" : "move", blast: "bomb" }) });

/** One piece on a cell, which is drawn; or a `count` of them that chance places, which has a form. */
const PLACED = group("batch", {
  ...Object.fromEntries(Object.entries(CELL).map(([name, field]) => [name, { ...field, drawn: true, when: (/** @type {any} */ { count }) => !count }])),
  count: number("How many", 1, MAX_CELLS, { required: true, fallback: 1 }),
  within: choice("On", (_, draft) => orElse("Any cell", named(kindNames(draft, ["floor"]))), { or: list("drawn cells", POSITION, MAX_CELLS) }),
  ...PLACEMENT,
}, { isDrawn: ({ count }) => !count, initial: () => ({ count: 3 }) });

export const KIND = group("piece", {
  name: NAME,
  help: text("Help for players", { fallback: "Made from its traits", storedAt: ({ name }) => ["meta", "help", name] }),
  slot: choice("It lies", [["body", "In a tile's place"], ["cover", "On a tile"], ["floor", "Under a tile"], ["buried", "Under a floor"]], { required: true }),
  shields: flag("Is only a mark, and goes with its tile", { inverted: true, when: ({ slot }) => slot === "cover" }),
  hit_by: list("Hurt by", WAY, 16, {
    options: ({ slot }) => STROKES.slice(slot === "body" ? 1 : 0),
    when: (kind) => kind.slot !== "buried" && !isMark(kind),
  }),
  color: choice("Only in", orElse("Any colour", COLOR_OPTIONS), { when: isStruck, replaces: ["colors"] }),
  countdown: number("Countdown", 1, 999, { fallback: "none" }),
  colors: set("Has a layer for each of", COLOR_OPTIONS, { when: (kind) => isStruck(kind) && !kind.endless, replaces: ["color"] }),
  falls: flag("Falls", { when: isSolid }),
  swaps: flag("Can be swapped", { when: isSolid }),
  pins: set("Its tile cannot", [["swap", "Swap"], ["fall", "Fall"]], { when: ({ slot }) => slot === "floor" }),
  passes: flag("Tiles fall past it", { when: (kind) => (isSolid(kind) && !kind.falls) || kind.pins?.includes("fall") }),
  hides: flag("Keeps its tile from matching", { when: (kind) => kind.slot === "cover" && !isMark(kind) }),
  stops_blasts: flag("Stops a line's blast", { when: travels }),
  endless: flag("Never breaks, and counts its hits", { when: (kind) => waysOf(kind).length }),
  spreads: flag("Spreads unless it is hit", { when: ({ slot }) => slot !== "buried" }),
  coats: group("Matches and blasts lay more of it", {
    from: choice("It is laid by", [["start", "What starts on it"], ["crossing", "That, and lines that cross it"], ["touching", "All that clears, joined to it"]], { fallback: "start" }),
  }, { or: flag("coats"), when: ({ slot }) => slot === "floor", initial: () => true }),
  leaves: group("Leaves something when it breaks", { blast: choice("Blast", orElse("None", BLASTS)), ...PUT }, {
    when: ({ endless, exits }) => !endless || exits?.length,
    initial: () => ({ tile: "#", special: "bomb" }),
  }),
  emits: group("Emits something", {
    on: choice("On", [["hit", "A hit"], ["move", "A move"]], { fallback: "hit" }),
    to: choice("To a cell", [["beside", "Beside it"], ["anywhere", "Anywhere"]], { fallback: "beside" }),
    count: number("At a time", 1, 16, { fallback: 1 }),
    ...PUT,
    every: number("Once in", 1, 1000, { fallback: 1 }),
  }, { initial: (kind) => ({ tile: "#", special: "seeker", on: isHurt(kind) ? "hit" : "move" }) }),
  reactions: list("Reactions", REACTION, 8),
  exits: list("Exits", POSITION, MAX_CELLS, { drawn: true, when: travels }),
  path: list("Path", POSITION, MAX_CELLS, { drawn: true, when: stepsAhead }),
  layers: grid("Pieces"),
  at: list("Placed by chance", PLACED, MAX_CELLS),
}, { initial: (_, { pieces }) => ({ name: freeName("piece", pieces), slot: "body", hit_by: ["beside", "blast"], at: [] }) });
