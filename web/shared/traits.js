// Reads the traits of a level's kinds of piece, for drawing them and for putting them in words.

/** @import {Level, Position} from "../client.js" */
/** @typedef {{name: string, slot: string, [trait: string]: any}} Kind */
/** @typedef {{by: string, color?: string, piece?: string}} Way */
/** @typedef {{tile?: string, special?: string, piece?: string, table?: string}} Entry */
/** @typedef {{on: string, every?: number, put?: Entry, blast?: string, step?: string, add?: {moves?: number, points?: number}, to?: string}} Reaction */

/** @type {Map<string, string>} */
const BUILT_IN_SLOTS = new Map([["jelly", "floor"], ["lock", "cover"], ["crate", "body"]]);

/** Reads a list. The server takes any empty value for an empty one. @param {unknown} value @returns {any[]} */
export function listOf(value) {
  return Array.isArray(value) ? value : [];
}

/** @param {string} name @returns {Kind} */
export function builtIn(name) {
  return { name, slot: BUILT_IN_SLOTS.get(name) ?? "body", hit_by: [name === "crate" ? "beside" : "match", "blast"] };
}

/** @param {Level} level @param {string} name @returns {Kind} */
export function kindOf(level, name) {
  return listOf(level.pieces).find((kind) => kind.name === name) ?? builtIn(name);
}

/** @param {Kind} kind */
export function isMark({ slot, shields }) {
  return slot === "cover" && shields === false;
}

/** Whether it keeps its cell from being swapped. @param {Kind} kind */
export function holds(kind) {
  return kind.slot === "body" || kind.slot === "cover" ? !kind.swaps && !isMark(kind) : listOf(kind.pins).includes("swap");
}

/** A kind's `hit_by`, each in the long form. @param {Kind} kind @returns {Way[]} */
export function waysOf(kind) {
  return listOf(kind.hit_by).map((way) => (typeof way === "string" ? { by: way } : way));
}

/** A kind's reactions, with `leaves`, `emits` and `spreads` written out. @param {Kind} kind @returns {Reaction[]} */
export function reactionsOf({ name, leaves, emits, spreads, reactions }) {
  return [
    leaves && (leaves.blast ? { on: "break", blast: leaves.blast } : { on: "break", put: leaves }),
    emits && { on: emits.on || "hit", every: emits.every, to: emits.to || "beside", put: emits },
    spreads && { on: "quiet_move", to: "beside", put: { piece: name } },
    ...listOf(reactions),
  ].filter(Boolean);
}

/** @param {Kind} kind */
export function climbs(kind) {
  return reactionsOf(kind).some(({ step }) => step === "upstream");
}

/** How many hits it takes to set off a kind's reaction, if that is more than one. @param {Kind} kind */
export function fullCharge(kind) {
  return reactionsOf(kind).find(({ on, every = 1 }) => on === "hit" && every > 1)?.every;
}

/** The letter of the one colour that hurts a kind, if there is just one. @param {Kind} kind @returns {string | undefined} */
export function onlyColor(kind) {
  const colors = new Set([kind.color, ...waysOf(kind).map(({ color }) => color)].filter(Boolean).map((letter) => letter.toUpperCase()));
  return colors.size === 1 ? [...colors][0] : undefined;
}

/** The floor that a buried kind lies under, as far as the level says. @param {Kind} kind @param {Level} level */
export function floorOver(kind, level) {
  const named = listOf(kind.at).find(({ within }) => within && typeof within === "string")?.within;
  const floors = [...listOf(level.pieces).filter(({ slot, coats }) => slot === "floor" && !coats), ...(level.jelly && String(level.jelly).match(/[1-9]/) ? [builtIn("jelly")] : [])];
  return named ? kindOf(level, named) : floors.length === 1 ? floors[0] : undefined;
}
