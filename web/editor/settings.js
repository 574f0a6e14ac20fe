// Sets a field of a draft, and keeps the fields that depend on it in step.

import { listOf } from "../shared/traits.js";
import { kindsOf, remove, resize } from "./contents.js";
import { formatPath, isBlank, valueAt } from "./field-types.js";
import { FIELDS, fieldAt } from "./fields.js";
import { Unusable } from "./notation.js";

/** @import {Draft, Kind} from "./draft.js" */
/** @import {Field, Path} from "./field-types.js" */

/** Every entry of a table or a kind, and every way of being hit: all that can name a `piece` or a `table`. @param {Pick<Draft, "tables" | "pieces">} draft */
function entriesOf({ tables, pieces }) {
  const ofKinds = pieces.flatMap((kind) => [kind.leaves, kind.emits, ...listOf(kind.reactions).map(({ put }) => put), ...listOf(kind.hit_by)]);
  return [...tables.flatMap(({ entries }) => entries), ...ofKinds].filter(Boolean);
}

/** Whether a goal, a table or another kind names this kind. @param {Draft} draft @param {string} name */
export function isNamed({ goals, tables, pieces }, name) {
  const others = pieces.filter((kind) => kind.name !== name);
  return goals.some((goal) => goal.name === name)
    || entriesOf({ tables, pieces: others }).some(({ piece }) => piece === name)
    || others.some(({ at }) => at.some(({ within }) => within === name));
}

/** @param {Draft} draft @param {string} name */
export function isTableNamed(draft, name) {
  return [...draft.spawners, ...draft.deals, ...entriesOf(draft)].some(({ table }) => table === name);
}

/** @param {string} name @param {string} old @param {{name: string}[]} others */
function checkName(name, old, others) {
  if (!/^[\w .\-\P{ASCII}]+$/u.test(name)) throw new Unusable("A name has only letters, digits, spaces, _, - and full stops.");
  if (name !== old && others.some((other) => other.name === name)) throw new Unusable(`The name ${name} is taken.`);
}

/** @param {any[]} holders @param {string} key @param {string} old @param {string} [name] */
function repoint(holders, key, old, name) {
  for (const holder of holders) if (holder[key] === old) holder[key] = name;
}

/** @param {Draft} draft @param {number} count */
function fitWeights(draft, count) {
  draft.weights = Array.from({ length: count }, (_, index) => draft.weights[index] ?? 1);
}

/** Takes away every trait that has one of some entries. @param {Draft} draft @param {(entry: any) => boolean} goes */
function removeFromKinds({ pieces }, goes) {
  for (const kind of pieces) {
    for (const trait of ["leaves", "emits"]) if (goes(kind[trait])) delete kind[trait];
    remove(listOf(kind.reactions), ({ put }) => goes(put));
    remove(listOf(kind.hit_by), goes);
  }
}

/** @param {Kind} kind @param {"layers" | "countdown"} size */
function forget(kind, size) {
  for (const piece of kind.at) delete piece[size];
}

/** Sets a value, and makes the objects and lists on the way to it. @param {any} root @param {Path} path @param {unknown} value */
function put(root, [step, ...rest], value) {
  if (rest.length && typeof valueAt(root, [step]) !== "object") root[step] = typeof rest[0] === "number" ? [] : {};
  if (rest.length) put(root[step], rest, value);
  else root[step] = value;
}

/** Sets a part of `meta`, and leaves no empty object behind. @param {Draft} draft @param {Path} path @param {unknown} value */
function setFree(draft, path, value) {
  if (!isBlank(value)) return put(draft, path, value);
  const [above, key] = [path.slice(0, -1), path[path.length - 1]];
  const owner = valueAt(draft, above);
  if (valueAt(owner, [key]) === undefined) return;
  delete owner[key];
  if (above.length && isBlank(owner)) setFree(draft, above, undefined);
}

/** What else a change does, before it is made. @type {Record<string, ((draft: Draft, value: any, old: any, owner: any) => void) | undefined>} */
const CONSEQUENCES = {
  rows: (draft, rows) => resize(draft, rows, draft.cols),
  cols: (draft, cols) => resize(draft, draft.rows, cols),
  colors: (draft, colors) => draft.weights.length && fitWeights(draft, colors ?? FIELDS.colors.fallback),
  "weights[]": (draft) => fitWeights(draft, FIELDS.weights.each?.(draft).length ?? 0),
  "pieces[].countdown": (_, countdown, __, kind) => countdown || forget(kind, "countdown"),
  "pieces[].colors": (_, __, ___, kind) => forget(kind, "layers"),
  "pieces[].shields": (_, __, ___, kind) => forget(kind, "layers"),
  "pieces[].name": (draft, name, old) => {
    checkName(name, old, kindsOf(draft));
    repoint(draft.goals, "name", old, name);
    repoint(entriesOf(draft), "piece", old, name);
    repoint(draft.pieces.flatMap(({ at }) => at), "within", old, name);
    const help = valueAt(draft, ["meta", "help", old]);
    setFree(draft, ["meta", "help", old], undefined);
    setFree(draft, ["meta", "help", name], help);
  },
  "tables[].name": (draft, name, old) => {
    checkName(name, old, draft.tables);
    repoint([...draft.spawners, ...draft.deals, ...entriesOf(draft)], "table", old, name);
  },
  "pieces[]": (draft, _, old) => {
    if (!old) return;
    const isOfIt = (/** @type {{piece?: string} | undefined} */ entry) => entry?.piece === old.name;
    remove(draft.goals, ({ name }) => name === old.name);
    for (const table of draft.tables) table.entries = table.entries.every(isOfIt) ? [{ tile: "#" }] : table.entries.filter((entry) => !isOfIt(entry));
    removeFromKinds(draft, isOfIt);
    repoint(draft.pieces.flatMap(({ at }) => at), "within", old.name);
    setFree(draft, ["meta", "help", old.name], undefined);
  },
  "tables[]": (draft, _, old) => {
    if (!old) return;
    remove(draft.deals, ({ table }) => table === old.name);
    repoint(draft.spawners, "table", old.name);
    removeFromKinds(draft, (entry) => entry?.table === old.name);
  },
};

/** @param {Field} field @param {any} owner @param {Draft} draft */
export function applies({ when }, owner, draft) {
  return !when || Boolean(when(owner, draft));
}

/** Drops the fields that a change has left with no meaning, and fills in those that it has given one.
 * @param {Draft} draft @param {Record<string, Field>} fields @param {any} owner @param {any} before */
function settle(draft, fields, owner, before) {
  for (const [name, field] of Object.entries(fields)) {
    if (!applies(field, owner, draft)) delete owner[name];
    else if (field.item && field.options) remove(listOf(owner[name]), (value) => typeof value === "string" && !field.options?.(owner, draft).some(([known]) => known === value));
    else if (!field.fields && !(before && applies(field, before, draft))) owner[name] ??= field.initial?.(owner, draft);
  }
}

/** @param {Draft} draft @param {Path} path @param {unknown} value Undefined removes a field, or an item of a list. */
export function setField(draft, path, value) {
  const [above, key] = [path.slice(0, -1), path[path.length - 1]];
  const name = formatPath(path).replace(/\d+/g, "");
  const { storedAt, replaces = [] } = fieldAt(path) ?? {};
  if (storedAt || fieldAt(above)?.free) return setFree(draft, storedAt?.(valueAt(draft, above)) ?? path, value);
  if (typeof valueAt(draft, above) !== "object") put(draft, above, typeof key === "number" ? [] : {});
  CONSEQUENCES[name]?.(draft, value, valueAt(draft, path), valueAt(draft, above));
  const owner = valueAt(draft, above);
  const { fields } = fieldAt(above) ?? {};
  if (name === "weights[]") {
    owner[key] = value ?? 1;
    if (draft.weights.every((weight) => weight === 1)) draft.weights = [];
  } else if (!fields) {
    owner.splice(key, 1, ...(value === undefined ? [] : [value]));
  } else if (name === "goals[].kind") {
    settle(draft, fields, (draft.goals[Number(above[1])] = { kind: String(value) }), undefined);
  } else {
    const before = { ...owner };
    owner[key] = value;
    if (!isBlank(value)) for (const other of replaces) delete owner[other];
    if (above.length) settle(draft, fields, owner, before);
  }
  // A kind's traits also depend on its ways and its reactions.
  const kind = path[0] === "pieces" && path.length > 3 && draft.pieces[Number(path[1])];
  if (kind) settle(draft, FIELDS.pieces.item?.fields ?? {}, kind, kind);
}
