// How a field of a level is described. Reading a level and building the forms both follow these descriptions.

import { capitalised } from "../shared/dom.js";

/** @import {Draft} from "./draft.js" */
/** @typedef {[string | number, string][]} Options Each is a value and its label. */
/** @typedef {(string | number)[]} Path */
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
 * @property {boolean} [inverted] It is a flag that is on unless it is `false`. Its box is ticked for `false`.
 * @property {boolean} [drawn] It has no form. Most such fields are made with a brush.
 * @property {(value: any) => boolean} [isDrawn] The same, for an item of a list that has a form for some items only.
 * @property {boolean} [hasLines] It is a text of several lines.
 * @property {boolean} [free] It is the designer's own, and is kept as it is.
 * @property {Field} [or] Another type that its value may have.
 * @property {(owner: any) => Path} [storedAt] Where its value is, if that is not beside the fields of its form.
 * @property {(owner: any, draft: Draft) => unknown} [when] Whether it has a meaning beside the fields around it.
 * @property {string[]} [replaces] The fields beside it that go when it is set.
 * @property {(owner: any, draft: Draft) => Options} [options] In a list of groups, these are the names that it may hold too.
 * @property {(owner: any, draft: Draft) => unknown} [initial] Its value when it is added.
 * @property {(draft: Draft) => string[]} [each] The labels of a list whose length is not the designer's to choose.
 * @property {Field} [item]
 * @property {Record<string, Field>} [fields]
 */

/** @param {Field["type"]} type @returns {(label: string, more?: Partial<Field>) => Field} */
const ofType = (type) => (label, more) => ({ type, label, ...more });
export const [flag, text] = [ofType("flag"), ofType("text")];
/** @param {string} label @param {number} min @param {number} max @param {Partial<Field>} [more] */
export const number = (label, min, max, more) => ofType("number")(label, { min, max, ...more });
/** @param {string} label @param {Options | Field["options"]} options @param {Partial<Field>} [more] */
export const choice = (label, options, more) => ofType("choice")(label, { options: Array.isArray(options) ? () => options : options, ...more });
/** @param {string} label @param {Options} options @param {Partial<Field>} [more] */
export const set = (label, options, more) => ofType("set")(label, { options: () => options, ...more });
/** @param {string} label @param {Field} item @param {number} max @param {Partial<Field>} [more] */
export const list = (label, item, max, more) => ofType("list")(label, { item, max, ...more });
/** @param {string} label @param {Record<string, Field>} fields @param {Partial<Field>} [more] */
export const group = (label, fields, more) => ofType("group")(label, { fields, ...more });
/** @param {string} label */
export const grid = (label) => ofType("grid")(label, { drawn: true });

/** @param {string[]} names @returns {Options} */
export const named = (names) => names.map((name) => [name, capitalised(name)]);
/** @param {string} label @param {Options} options @returns {Options} */
export const orElse = (label, options) => [["", label], ...options];

/** @param {Field | undefined} field @param {string} name */
export function childOf(field, name) {
  return field?.fields && Object.hasOwn(field.fields, name) ? field.fields[name] : undefined;
}

/** @param {any} root @param {Path} path */
export function valueAt(root, path) {
  return path.reduce((value, step) => (value && Object.hasOwn(value, step) ? value[step] : undefined), root);
}

/** Writes a path as the server does: `goals[0].count`. @param {Path} path */
export function formatPath(path) {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : `${index ? "." : ""}${step}`)).join("");
}

/** @param {string} written @returns {Path} */
export function parsePath(written) {
  return [...written.matchAll(/\[(\d+)\]|[^.[\]]+/g)].map(([name, index]) => (index ? Number(index) : name));
}

/** Whether a value is one that the server treats as a field left out. @param {unknown} value */
export function isBlank(value) {
  return !value || (typeof value === "object" && !Object.keys(value).length);
}
