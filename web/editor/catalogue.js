// Takes a kind of the catalogue into a draft, with all that it needs to play, and takes it out again.

import { cellsOf } from "../shared/cells.js";
import { climbs, reactionsOf, waysOf } from "../shared/traits.js";
import { kindsOf, remove } from "./contents.js";
import { draftOf, levelOf } from "./draft.js";
import { FIELDS } from "./fields.js";
import { COLORS } from "./piece-fields.js";
import { isNamed, isTableNamed } from "./settings.js";

/** @import {Draft, Kind} from "./draft.js" */

const USUAL_MOVE_LIMIT = 20;

/**
 * The tables that a kind needs: one that its reactions draw from, and one that brings the pieces which it counts.
 * @param {Kind} kind @returns {Draft["tables"]}
 */
function tablesFor(kind) {
  const surprises = ["row", "column", "bomb", "seeker"].map((special) => ({ special }));
  const counted = waysOf(kind).flatMap(({ piece }) => (piece ? { piece, most_on_board: 4, least_on_board: 2 } : []));
  return [
    ...reactionsOf(kind).flatMap(({ put }) => (put?.table ? { name: put.table, entries: surprises } : [])),
    ...(counted.length ? [{ name: "default", entries: [{ weight: 12, tile: "#" }, ...counted] }] : []),
  ];
}

/** A kind of the catalogue, made to suit a board. Its exits are the ends of the columns. @param {Kind} model @param {Draft} draft @returns {Kind} */
function fitted(model, draft) {
  const kind = { ...structuredClone(model), at: structuredClone(model.at?.filter(({ count }) => count) ?? []) };
  const cells = climbs(model) ? cellsOf(draft.shape).reverse() : cellsOf(draft.shape);
  const dealt = COLORS.slice(0, draft.colors ?? FIELDS.colors.fallback);
  return Object.assign(
    kind,
    model.exits && { exits: [...new Map(cells.map((at) => [at.col, at])).values()].sort((first, second) => first.col - second.col) },
    model.colors && { colors: dealt.filter((letter) => model.colors.includes(letter)) },
  );
}

/** Finds a kind, or declares it from the catalogue. @param {Draft} draft @param {string} name @param {Kind[]} catalogue */
export function declare(draft, name, catalogue) {
  const [known, model] = [kindsOf(draft), catalogue].map((kinds) => kinds.find((kind) => kind.name === name));
  if (known || !model) return known;
  const kind = fitted(model, draft);
  const reactions = reactionsOf(kind);
  draft.pieces.push(kind);
  for (const table of tablesFor(kind)) {
    const present = draft.tables.find((other) => other.name === table.name);
    if (present) present.entries.push(...table.entries.filter(({ piece }) => piece && !kindsOf(draft).some((other) => other.name === piece)));
    else draft.tables.push(table);
  }
  for (const { piece } of [...waysOf(kind), ...reactions.flatMap(({ put }) => put ?? [])]) if (piece) declare(draft, piece, catalogue);
  if (reactions.some(({ add }) => add?.moves)) draft.move_limit ??= USUAL_MOVE_LIMIT;
  return kind;
}

/** Whether two parts of a level are written alike. @param {object} first @param {object} second */
function isAlike(first, second) {
  return JSON.stringify(levelOf(draftOf(first))) === JSON.stringify(levelOf(draftOf(second)));
}

/**
 * Makes a change. A kind of the catalogue that loses its last piece by it goes, with what it brought, unless that was changed or is needed.
 * @param {Draft} draft @param {Kind[]} catalogue @param {() => void} change
 */
export function droppingSpent(draft, catalogue, change) {
  const isIdle = (/** @type {Kind} */ kind) => !kind.at.length && !isNamed(draft, kind.name);
  const wereIdle = draft.pieces.filter(isIdle);
  const models = new Map(catalogue.map((model) => [model.name, model]));
  /** @param {Kind} kind */
  const isSpent = (kind) => {
    const model = models.get(kind.name);
    return model && isIdle(kind) && !wereIdle.includes(kind) && isAlike({ pieces: [{ ...fitted(model, draft), at: [] }] }, { pieces: [kind] });
  };
  change();
  // One kind may have been all that needed another.
  for (let spent; (spent = draft.pieces.find(isSpent)); ) {
    const brought = tablesFor(spent);
    draft.pieces.splice(draft.pieces.indexOf(spent), 1);
    remove(draft.tables, (table) => !isTableNamed(draft, table.name) && brought.some((other) => isAlike({ tables: [other] }, { tables: [table] })));
  }
}
