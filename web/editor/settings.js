// Sets a field of a draft, and keeps the fields that depend on it in step.

import { kindsOf, remove, resize } from "./contents.js";
import { FIELDS, fieldAt, formatPath, valueAt } from "./fields.js";
import { Unusable } from "./notation.js";

/** @import {Draft} from "./draft.js" */
/** @import {Field, Path} from "./fields.js" */

/** Every table entry, and all that pieces leave and emit. @param {Draft} draft */
function entriesOf({ tables, pieces }) {
  return [...tables.flatMap(({ entries }) => entries), ...pieces.flatMap(({ leaves, emits }) => [leaves, emits])].filter(Boolean);
}

/** Whether a goal, a table or another kind names this kind. @param {Draft} draft @param {string} name */
export function isNamed(draft, name) {
  return draft.goals.some((goal) => goal.name === name) || entriesOf(draft).some(({ piece }) => piece === name);
}

/** @param {string} name @param {string} old @param {{name: string}[]} others */
function checkName(name, old, others) {
  if (!/^[\w .-]+$/.test(name)) throw new Unusable("A name has only the letters A to Z, digits, spaces, _, - and full stops.");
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

/** What else a change does, before it is made. @type {Record<string, ((draft: Draft, value: any, old: any, owner: any) => void) | undefined>} */
const CONSEQUENCES = {
  rows: (draft, rows) => resize(draft, rows, draft.cols),
  cols: (draft, cols) => resize(draft, draft.rows, cols),
  colors: (draft, colors) => draft.weights.length && fitWeights(draft, colors ?? FIELDS.colors.fallback),
  "weights[]": (draft) => fitWeights(draft, FIELDS.weights.each?.(draft).length ?? 0),
  "pieces[].countdown": (_, countdown, __, kind) => countdown || kind.at.forEach((/** @type {any} */ piece) => delete piece.countdown),
  "pieces[].name": (draft, name, old) => {
    checkName(name, old, kindsOf(draft));
    repoint(draft.goals, "name", old, name);
    repoint(entriesOf(draft), "piece", old, name);
  },
  "tables[].name": (draft, name, old) => {
    checkName(name, old, draft.tables);
    repoint([...draft.spawners, ...draft.deals], "table", old, name);
  },
  "pieces[]": (draft, _, old) => {
    if (!old) return;
    const isOfIt = (/** @type {{piece?: string} | undefined} */ entry) => entry?.piece === old.name;
    remove(draft.goals, ({ name }) => name === old.name);
    for (const table of draft.tables) table.entries = table.entries.every(isOfIt) ? [{ tile: "#" }] : table.entries.filter((entry) => !isOfIt(entry));
    for (const kind of draft.pieces) for (const trait of ["leaves", "emits"]) if (isOfIt(kind[trait])) delete kind[trait];
  },
  "tables[]": (draft, _, old) => {
    if (!old) return;
    remove(draft.deals, ({ table }) => table === old.name);
    repoint(draft.spawners, "table", old.name);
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
    else if (field.type === "set" && owner[name]) remove(owner[name], (value) => !field.options?.(owner, draft).some(([known]) => known === value));
    else if (!field.fields && !(before && applies(field, before, draft))) owner[name] ??= field.initial?.(owner, draft);
  }
}

/** @param {Draft} draft @param {Path} path @param {unknown} value Undefined removes a field, or an item of a list. */
export function setField(draft, path, value) {
  const [above, key] = [path.slice(0, -1), path[path.length - 1]];
  const name = formatPath(path).replace(/\d+/g, "");
  if (above.length === 1) draft[above[0]] ??= {};
  CONSEQUENCES[name]?.(draft, value, valueAt(draft, path), valueAt(draft, above));
  const owner = valueAt(draft, above);
  const { fields } = fieldAt(above) ?? {};
  if (name === "weights[]") {
    owner[key] = value ?? 1;
    // Even weights would take a level to rules 2 for nothing.
    if (draft.weights.every((weight) => weight === 1)) draft.weights = [];
  } else if (!fields) {
    owner.splice(key, 1, ...(value === undefined ? [] : [value]));
  } else if (name === "goals[].kind") {
    settle(draft, fields, (draft.goals[Number(above[1])] = { kind: String(value) }), undefined);
  } else {
    const before = { ...owner };
    owner[key] = value;
    if (above.length) settle(draft, fields, owner, before);
  }
}
