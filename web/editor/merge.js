// Compares levels, and combines two sets of changes to one level.

import { draftOf, levelOf } from "./draft.js";
import { childOf } from "./field-types.js";
import { LEVEL, NEWEST_RULES } from "./fields.js";
import { Unusable } from "./notation.js";

/** @import {Level} from "../client.js" */
/** @import {Field} from "./field-types.js" */

/** The order of an object's keys does not count, since the server sorts those of `meta`. @param {unknown} first @param {unknown} second */
function isSame(first, second) {
  /** @param {string} _ @param {any} value */
  const sorted = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.keys(value).sort().map((name) => [name, value[name]])) : value);
  return JSON.stringify(first, sorted) === JSON.stringify(second, sorted);
}

/** @param {object[]} objects */
function namesIn(...objects) {
  return [...new Set(objects.flatMap(Object.keys))];
}

/** A level in one spelling. Defaults are left out, since the server writes some that a designer does not. @param {Level} level */
function normalised(level) {
  return Object.fromEntries(Object.entries(levelOf(draftOf(level))).filter(([name, value]) => value !== (name === "rules" ? NEWEST_RULES : childOf(LEVEL, name)?.fallback)));
}

/** The labels of the fields in which two levels differ. @param {Level} first @param {Level} second */
export function differences(first, second) {
  const [one, other] = [first, second].map(normalised);
  return namesIn(one, other).filter((name) => !isSame(one[name], other[name])).map((name) => childOf(LEVEL, name)?.label ?? name);
}

/** Combines a grid cell by cell, a group field by field, and any other value whole. @param {any[]} values The base, and the two sides. @param {Field} [field] @returns {any} */
function mergeValues(values, field) {
  const [base, mine, theirs] = values;
  if (isSame(base, theirs) || isSame(mine, theirs)) return mine;
  if (isSame(base, mine)) return theirs;
  if (field?.fields) {
    const groups = values.map((group) => group ?? {});
    return Object.fromEntries(namesIn(...groups).map((name) => [name, mergeValues(groups.map((group) => group[name]), childOf(field, name))]));
  }
  /** @type {string[][]} */
  const grids = field?.type === "grid" ? values.filter(Boolean) : [];
  if (!grids.length || grids.some((grid) => grid.length !== grids[0].length || grid[0].length !== grids[0][0].length)) throw new Unusable("Both changed it.");
  return grids[0].map((line, row) => [...line].map((_, col) => mergeValues(values.map((grid) => grid?.[row][col] ?? "."))).join(""));
}

/** The level with the changes of both sides, or undefined if they clash. @param {Level} base @param {Level} mine @param {Level} theirs @returns {Level | undefined} */
export function merge(base, mine, theirs) {
  const levels = [base, mine, theirs].map(normalised);
  try {
    const pinned = [mine, theirs].every(({ rules }) => rules) && { rules: NEWEST_RULES };
    return levelOf(draftOf({ ...pinned, ...mergeValues(levels, LEVEL) }));
  } catch (error) {
    if (error instanceof Unusable) return undefined;
    throw error;
  }
}
