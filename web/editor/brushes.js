// What each brush does to a draft. A stroke is the cells that it has crossed, in order.

import { cellsUnder, shifted } from "../shared/cells.js";
import { capitalised } from "../shared/dom.js";
import { describeTraits } from "../shared/help.js";
import { isMark, listOf, reactionsOf, waysOf } from "../shared/traits.js";
import { declare } from "./catalogue.js";
import { clear, kindsOf, lift, overlaps, remove, setTile, tileAt } from "./contents.js";
import { BUILT_IN, COLORS, MAX_LAYERS_IN_A_GRID, PLACEMENT, SPECIALS, colorName, stepsAhead, travels } from "./piece-fields.js";

/** @import {Position, Swap} from "../client.js" */
/** @import {Draft, Kind, Placement} from "./draft.js" */
/** @import {Field} from "./field-types.js" */
/** @typedef {Pick<Placement, "layers" | "rows" | "cols" | "countdown">} Size A piece's layers, rows, columns and countdown. */
/**
 * @typedef {object} Brush
 * @property {string} name
 * @property {string} hint
 * @property {string} [idle] Why a stroke that is not all on holes may do nothing.
 * @property {{picture?: string, tile?: string, special?: string, table?: string, of?: Kind}} [look] Of a brush with no `kind`.
 * @property {Kind} [kind]
 * @property {"pair" | "chain"} [joins] Its cells may be given one tap at a time: two of them, or any number.
 * @property {Position} [reach] How far into the next cell a press still counts for this one.
 * @property {(draft: Draft, stroke: Position[], size: Size) => void} apply
 */

/** @param {Draft} draft @param {Position[]} stroke */
function offHoles(draft, stroke) {
  return stroke.filter((at) => tileAt(draft, at) !== ".");
}

/** Makes a brush that toggles: a stroke that starts on what it would put takes that away instead. It passes over holes.
 * @typedef {(draft: Draft, at: Position) => unknown} OnCell
 * @param {{has: OnCell, put: OnCell, take: OnCell}} actions @returns {Brush["apply"]} */
function toggling({ has, put, take }) {
  return (draft, stroke) => {
    const cells = offHoles(draft, stroke);
    const act = cells.length && has(draft, cells[0]) ? take : put;
    for (const at of cells) act(draft, at);
  };
}

/** Makes a brush for a list that has at most one thing on each cell.
 * @param {"drops" | "specials" | "directions" | "spawners" | "exits"} field @param {object} traits @param {OnCell} [makeRoom] */
function listed(field, traits, makeRoom) {
  /** @type {OnCell} */
  const take = (draft, at) => remove(draft[field], (thing) => overlaps(thing, at));
  const isAlike = (/** @type {any} */ thing) => Object.entries(traits).every(([name, value]) => thing[name] === value);
  return toggling({
    has: (draft, at) => draft[field].some((thing) => overlaps(thing, at) && isAlike(thing)),
    take,
    put: (draft, at) => {
      take(draft, at);
      makeRoom?.(draft, at);
      draft[field].push(/** @type {any} */ ({ ...at, ...traits }));
    },
  });
}

/** Under rules 1 a lock holds no crate and no drop, so the newer one takes the cell. @param {Draft} draft @param {string[]} layers */
function underRules1(draft, ...layers) {
  return draft.rules === 1 ? layers : [];
}

/** @param {string} tile @param {string[]} replaces */
function fixing(tile, ...replaces) {
  return toggling({
    has: (draft, at) => tileAt(draft, at) === tile,
    take: (draft, at) => tileAt(draft, at) === tile && setTile(draft, at, "#"),
    put: (draft, at) => {
      lift(draft, at, "body", "drop", ...replaces);
      setTile(draft, at, tile);
    },
  });
}

/** @param {Draft} draft @param {Position[]} cells @param {(at: Position) => string} tileFor */
function wipe(draft, cells, tileFor) {
  clear(draft, (thing) => cells.some((at) => overlaps(thing, at)));
  for (const at of cells) setTile(draft, at, tileFor(at));
}

/** @type {Brush} */
export const ERASER = {
  name: "Erase",
  hint: "Takes everything off a cell, and leaves a hole a hole.",
  idle: "There is nothing to erase there.",
  look: { picture: "erase" },
  apply: (draft, stroke) => wipe(draft, stroke, (at) => (tileAt(draft, at) === "." ? "." : "#")),
};

/** @type {Brush[]} */
const BOARD = [
  { name: "Tile", hint: "A cell that is dealt any colour. It fills holes.", idle: "That is a tile already. Erase takes off what is on it.", look: { picture: "tile" }, apply: (draft, stroke) => stroke.forEach((at) => setTile(draft, at, "#")) },
  {
    name: "Hole",
    hint: "Drag to cut holes. Start on a hole to fill them in.",
    look: { picture: "hole" },
    apply: (draft, stroke) => (tileAt(draft, stroke[0]) === "." ? stroke.forEach((at) => tileAt(draft, at) === "." && setTile(draft, at, "#")) : wipe(draft, stroke, () => ".")),
  },
  { name: "Empty", hint: "A cell that starts with no tile. Put it behind blockers.", look: { picture: "empty" }, apply: fixing("_", "special") },
  ERASER,
  {
    name: "Drop",
    hint: "A drop has to be brought down to an exit.",
    look: { tile: "@" },
    apply: listed("drops", {}, (draft, at) => lift(draft, at, "body", "special", "mark", ...underRules1(draft, "cover"))),
  },
];

/** @type {Brush[]} */
const TILES = [
  ...SPECIALS.map((kind) => ({
    name: capitalised(kind),
    hint: kind === "rainbow" ? "A rainbow that is there from the start." : "A special that is there from the start, in its tile's colour.",
    look: { tile: kind === "rainbow" ? "*" : "#", special: kind },
    apply: listed("specials", { kind }, (draft, at) => lift(draft, at, "body", "drop")),
  })),
  ...COLORS.map((tile) => ({ name: colorName(tile), hint: "A tile that is this colour in every game.", look: { tile }, apply: fixing(tile, "rainbow") })),
];

/** The floor that is laid over a buried piece which has none. */
const USUAL_FLOOR = "sand";

/** Lays a floor on the cells that have none. @param {Draft} draft @param {Position[]} cells @param {string} name @param {Kind[]} catalogue */
function bury(draft, cells, name, catalogue) {
  const isBare = (/** @type {Position} */ at) => !kindsOf(draft).some((kind) => kind.slot === "floor" && kind.at.some((piece) => overlaps(piece, at)));
  for (const at of cells) if (isBare(at)) declare(draft, name, catalogue)?.at.push(at);
}

/** @param {Kind} kind @param {Kind[]} catalogue @param {string} hint @returns {Brush} */
function pieceBrush(kind, catalogue, hint) {
  const floor = catalogue.find(({ name }) => name === kind.name)?.at?.find(({ count }) => count)?.within;
  /** @type {Brush["apply"]} */
  const apply = (draft, stroke, size) => {
    const shaped = Object.fromEntries(Object.entries(size).filter(([name, value]) => name in sizesOf(kind) && (name === "countdown" ? value : Number(value) > 1)));
    const cells = offHoles(draft, stroke);
    const present = kindsOf(draft).find(({ name }) => name === kind.name)?.at ?? [];
    const first = cells.length ? present.find((piece) => overlaps(piece, cells[0])) : undefined;
    if (first && ["layers", "rows", "cols", "countdown"].every((name) => (/** @type {any} */ (first)[name] ?? 1) === (shaped[name] ?? 1))) {
      return remove(present, (piece) => cells.some((at) => overlaps(piece, at)));
    }
    /** @type {Placement[]} */
    const placed = [];
    for (const piece of cells.map((at) => ({ ...at, ...shaped }))) {
      if (placed.some((other) => overlaps(other, piece)) || cellsUnder(piece).some((at) => tileAt(draft, at) === ".")) continue;
      const pieces = declare(draft, kind.name, catalogue)?.at;
      placed.push(piece);
      if (kind.slot === "buried") bury(draft, cellsUnder(piece), typeof floor === "string" ? floor : USUAL_FLOOR, catalogue);
      if (floor) continue;
      const rivals = { body: ["drop", "special", "mark", ...underRules1(draft, "cover")], cover: isMark(kind) ? ["body", "drop"] : underRules1(draft, "body", "drop") }[kind.slot];
      lift(draft, piece, kind.slot, ...(rivals ?? []));
      pieces?.push(piece);
    }
  };
  const idle = floor ? `There is ${floor} there already.` : "It does not fit there, since it would lie on a hole or off the board.";
  return { name: capitalised(kind.name), idle, hint: floor ? `Draws ${floor}, somewhere under which it lies. The Pieces tab says how many there are.` : hint, kind, apply };
}

/** @param {Kind} kind */
function canMove(kind) {
  return travels(kind) && Boolean(kind.falls || kind.swaps || isMark(kind) || listOf(kind.exits).length || reactionsOf(kind).some(({ step }) => step));
}

/** What can be set for each piece of a kind. @param {Kind} kind @returns {Record<string, Field>} */
export function sizesOf(kind) {
  const { layers, rows, cols, countdown } = PLACEMENT;
  const isBuiltIn = Object.hasOwn(BUILT_IN, kind.name);
  const hasFew = isBuiltIn || (kind.slot === "cover" && waysOf(kind).some(({ by }) => by === "match"));
  return {
    ...(!isMark(kind) && !kind.colors && { layers: hasFew ? { ...layers, max: MAX_LAYERS_IN_A_GRID } : layers }),
    ...(!isBuiltIn && !canMove(kind) && { rows, cols }),
    ...(kind.countdown && { countdown: { ...countdown, fallback: kind.countdown } }),
  };
}

/** Makes a brush for a list of cells. @param {(draft: Draft) => Position[]} cellsIn Makes the list, if there is none. */
function choosing(cellsIn) {
  /** @type {OnCell} */
  const has = (draft, at) => cellsIn(draft).some((cell) => overlaps(cell, at));
  return toggling({ has, take: (draft, at) => remove(cellsIn(draft), (cell) => overlaps(cell, at)), put: (draft, at) => has(draft, at) || cellsIn(draft).push(at) });
}

/** The brushes for the cells that a kind names: its exits, its path, and where chance may place it. @param {Kind} kind @param {number} index @returns {Brush[]} */
function placeBrushes(kind, index) {
  const batchesOf = (/** @type {Kind} */ { at }) => at.filter(({ count }) => count);
  const areas = batchesOf(kind).map((_, batch, all) => ({
    name: `Area: ${kind.name}${all.length > 1 ? ` ${batch + 1}` : ""}`,
    hint: "Chance places these pieces only on the cells that you draw.",
    look: { picture: "deal", of: kind },
    apply: choosing((draft) => {
      const item = batchesOf(draft.pieces[index])[batch];
      return (item.within = listOf(item.within));
    }),
  }));
  const exits = { name: `Exit: ${kind.name}`, hint: "It is collected here.", look: { picture: "exit", of: kind }, apply: choosing((draft) => (draft.pieces[index].exits ??= [])) };
  const path = {
    name: `Path: ${kind.name}`,
    hint: "Drag along the cells that it walks, in order. Start on the path to take cells off it.",
    look: { picture: "path", of: kind },
    apply: choosing((draft) => (draft.pieces[index].path ??= [])),
  };
  return [...(canMove(kind) ? [exits] : []), ...(stepsAhead(kind) ? [path] : []), ...areas];
}

/** @param {Swap} link @param {Position} from @param {Position} to */
function leads(link, from, to) {
  return overlaps(link.from, from) && overlaps(link.to, to);
}

/** @param {string} name @param {Position} side @returns {Brush} */
function wallBrush(name, side) {
  const isHere = (/** @type {Swap} */ wall, /** @type {Position} */ at) => leads(wall, at, shifted(at, side)) || leads(wall, shifted(at, side), at);
  /** @type {OnCell} */
  const has = (draft, at) => draft.walls.some((wall) => isHere(wall, at));
  const apply = toggling({
    has,
    take: (draft, at) => remove(draft.walls, (wall) => isHere(wall, at)),
    put: (draft, at) => has(draft, at) || (draft.shape[at.row + side.row]?.[at.col + side.col] && draft.walls.push({ from: at, to: shifted(at, side) })),
  });
  const look = { picture: side.row ? "wall-below" : "wall-right" };
  return { name, hint: "Between two cells. Nothing falls, swaps or spreads across it.", idle: "A wall needs a cell on each side.", look, reach: shifted({ row: 0, col: 0 }, side, 0.25), apply };
}

/** @param {string} [table] @returns {Brush[]} */
function spawnerBrushes(table) {
  const [suffix, look] = [table ? `: ${table}` : "", { picture: "spawner", table }];
  return [
    { name: `Spawner${suffix}`, hint: "Once there is one, only spawners make tiles: draw them all.", look, apply: listed("spawners", { table, first: undefined }) },
    { name: `First spawner${suffix}`, hint: "A spawner that fills its own cell before the cell upstream may.", look, apply: listed("spawners", { table, first: true }) },
  ];
}

/** @param {string} table @returns {Brush} */
function dealBrush(table) {
  /** @type {OnCell} */
  const take = (draft, at) => draft.deals.forEach(({ cells }) => remove(cells, (cell) => overlaps(cell, at)));
  const apply = toggling({
    has: (draft, at) => draft.deals.some((deal) => deal.table === table && deal.cells.some((cell) => overlaps(cell, at))),
    take,
    put: (draft, at) => {
      take(draft, at);
      if (!draft.deals.some((deal) => deal.table === table)) draft.deals.push({ table, cells: [] });
      draft.deals.find((deal) => deal.table === table)?.cells.push(at);
    },
  });
  return { name: `Deal: ${table}`, hint: "These cells start with the colours among the table's entries.", look: { picture: "deal", table }, apply };
}

/** @type {Brush[]} */
const FLOW = [
  {
    name: "Fall down",
    hint: "Tiles fall down, as they do at first.",
    idle: "Tiles fall down there already.",
    look: { picture: "fall-down" },
    apply: (draft, stroke) => remove(draft.directions, (arrow) => stroke.some((at) => overlaps(arrow, at))),
  },
  ...Object.entries({ up: "^", left: "<", right: ">" }).map(([way, arrow]) => (
    { name: `Fall ${way}`, hint: `The tiles of these cells fall ${way}.`, look: { picture: `fall-${way}` }, apply: listed("directions", { arrow }) }
  )),
  {
    name: "Portal",
    hint: "Drag from where tiles leave to where they arrive, or tap one and then the other.",
    idle: "A portal needs two cells, and neither may be a hole.",
    look: { picture: "portal" },
    joins: "pair",
    apply: (draft, stroke) => {
      const [from, to] = [stroke[0], stroke[stroke.length - 1]];
      if (overlaps(from, to) || offHoles(draft, [from, to]).length < 2) return;
      const isThere = draft.portals.some((portal) => leads(portal, from, to));
      remove(draft.portals, (portal) => overlaps(portal.from, from));
      if (!isThere) draft.portals.push({ from, to });
    },
  },
  wallBrush("Wall below", { row: 1, col: 0 }),
  wallBrush("Wall right", { row: 0, col: 1 }),
  {
    name: "Conveyor",
    hint: "Drag along it, or tap its cells in order and the last one twice. The last leads back to the first.",
    idle: "A conveyor needs two cells that are on no other. To make one longer, start on its last cell.",
    look: { picture: "conveyor" },
    joins: "chain",
    apply: (draft, stroke) => {
      const extended = draft.conveyors.find(({ cells }) => overlaps(cells[cells.length - 1], stroke[0]));
      const belt = extended ?? { cells: [] };
      const isFree = (/** @type {Position} */ at) => ![belt, ...draft.conveyors].some(({ cells }) => cells.some((cell) => overlaps(cell, at)));
      for (const at of offHoles(draft, stroke)) if (isFree(at)) belt.cells.push(at);
      if (!extended && belt.cells.length > 1) draft.conveyors.push(belt);
    },
  },
  { name: "Exit", hint: "Once there is one, drops leave only at exits.", look: { picture: "exit" }, apply: listed("exits", {}) },
  ...spawnerBrushes(),
];

/** Why a stroke did nothing. @param {Brush} brush @param {Draft} draft @param {Position[]} stroke */
export function whyIdle(brush, draft, stroke) {
  return brush === ERASER || offHoles(draft, stroke).length ? (brush.idle ?? "") : "That is a hole. Fill it with Tile first.";
}

/** The brushes that a draft has, under their headings. @param {Draft} draft @param {Kind[]} catalogue @returns {Record<string, Brush[]>} */
export function brushesOf(draft, catalogue) {
  const kinds = kindsOf(draft);
  const isListed = (/** @type {Kind} */ { name }) => catalogue.some((model) => model.name === name);
  const brushOf = (/** @type {Kind} */ kind) => pieceBrush(kind, catalogue, describeTraits(kind, draft));
  return {
    Board: BOARD,
    Pieces: kinds.filter((kind) => !isListed(kind)).map(brushOf),
    "Specials and fixed tiles": TILES,
    Flow: [...FLOW, ...draft.tables.flatMap(({ name }) => [...spawnerBrushes(name), dealBrush(name)])],
    Catalogue: catalogue.map((model) => brushOf(kinds.find(({ name }) => name === model.name) ?? model)),
    "Exits, paths and areas of pieces": draft.pieces.flatMap(placeBrushes),
  };
}
