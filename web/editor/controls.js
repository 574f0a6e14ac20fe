// The controls for a level's fields. Each is named by its field's path.

import { icon } from "../shared/art.js";
import { capitalised, formatNumber, html } from "../shared/dom.js";
import { subjectOf } from "../shared/goals.js";
import { pieceIcon } from "../shared/pieces.js";
import { formatPath, isBlank, valueAt } from "./field-types.js";
import { Unusable } from "./notation.js";
import { actionButton, keyed } from "./patch.js";
import { COLORS } from "./piece-fields.js";
import { applies } from "./settings.js";

/** @import {Draft} from "./draft.js" */
/** @import {Field, Options, Path} from "./field-types.js" */

/** @param {string} name @param {Record<string, unknown>} properties @returns {HTMLInputElement} */
function input(name, properties) {
  return Object.assign(html("input", ""), { name, ...properties });
}

/** @param {string} name @param {Field} field @param {number | undefined} value */
export function numberInput(name, { min, max, fallback = "" }, value) {
  return input(name, { type: "number", inputMode: "numeric", min: String(min), max: String(max), placeholder: String(fallback), value: String(value ?? "") });
}

/** Reads a number field. A value out of bounds is refused, never moved into them. @param {HTMLInputElement} control @param {Pick<Field, "label" | "min" | "max" | "required">} field */
export function readNumber({ value, validity }, { label, min = 0, max = Infinity, required }) {
  if (!value && !validity.badInput && !required) return undefined;
  const number = value ? Number(value) : NaN;
  if (Number.isInteger(number) && number >= min && number <= max) return number;
  throw new Unusable(`${capitalised(label)} must be a whole number from ${min} to ${formatNumber(max)}${value ? `, not ${value}` : ""}. Nothing was changed.`);
}

/** @param {string} name @param {string} label @param {boolean} checked @param {string} [value] */
function checkbox(name, label, checked, value = "on") {
  return html("label", "check", input(name, { type: "checkbox", checked, value }), label);
}

/** Adds the level's own values to a list of choices, in case the editor does not know them. @param {Options} options @param {unknown[]} values @returns {Options} */
function including(options, values) {
  const others = values.filter((value) => !options.some(([known]) => known === value));
  return [...options, ...others.map((value) => /** @type {Options[0]} */ ([value, String(value || "Choose…")]))];
}

/** @param {string} className @param {string} label @param {Node[]} parts */
function fieldset(className, label, parts) {
  return html("fieldset", className, html("legend", "", label), ...parts);
}

/** @param {Draft} draft @param {Path} path @param {Record<string, Field>} fields @returns {HTMLElement[]} */
export function controlsOf(draft, path, fields) {
  const owner = valueAt(draft, path) ?? {};
  const shown = Object.entries(fields).filter(([name, field]) => !field.drawn && (applies(field, owner, draft) || !isBlank(owner[name])));
  return shown.map(([name, field]) => keyed(formatPath([...path, name]), controlOf(draft, [...path, name], field, owner)));
}

/** @param {Draft} draft @param {Path} path @param {Field} field @param {any} owner @returns {HTMLElement} */
function controlOf(draft, path, field, owner) {
  const [name, value, { label }] = [formatPath(path), valueAt(draft, field.storedAt?.(owner) ?? path), field];
  const options = field.options?.(owner, draft) ?? [];
  const labelled = (/** @type {HTMLElement} */ control) => html("label", `field ${field.type}`, html("span", "", label), control);
  /** @param {string[]} chosen */
  const boxes = (chosen) => including(options, chosen).map(([known, words]) => checkbox(name, words, chosen.includes(String(known)), String(known)));
  switch (field.type) {
    case "number":
      return labelled(numberInput(name, field, value));
    case "flag":
      return checkbox(name, label, field.inverted ? value === false : Boolean(value));
    case "choice": {
      const chosen = Array.isArray(value) ? `${value.length} ${field.or?.label}` : (value ?? field.fallback ?? "");
      const select = html("select", "", ...including(options, [chosen]).map(([known, words]) => new Option(words, String(known))));
      return labelled(Object.assign(select, { name, value: String(chosen) }));
    }
    case "set":
      return fieldset("set", label, boxes(value ?? []));
    case "group":
      if (!field.initial) return fieldset("fields", label, controlsOf(draft, path, field.fields ?? {}));
      return html("div", "optional", checkbox(name, label, Boolean(value)), ...(value ? [html("div", "fields", ...controlsOf(draft, path, field.fields ?? {}))] : []));
    case "list":
      return listOf(draft, path, field, field.options ? [html("div", "set", ...boxes((value ?? []).filter((/** @type {unknown} */ one) => typeof one === "string")))] : []);
    default:
      if (field.hasLines) return labelled(Object.assign(html("textarea", ""), { name, value: typeof value === "string" ? value : "" }));
      return labelled(input(name, { type: "text", value: typeof value === "string" ? value : "", placeholder: String(field.fallback ?? ""), spellcheck: false, autocapitalize: "off" }));
  }
}

/** @param {Draft} draft @param {Path} path @param {Field} list @param {Node[]} boxes For the names that it may hold. */
function listOf(draft, path, { label, hint, item, each, min = 0, max = Infinity }, boxes) {
  const values = /** @type {any[]} */ (valueAt(draft, path) ?? []);
  const field = /** @type {Field} */ (item);
  if (each) {
    return fieldset("fields narrow", label, each(draft).map((words, index) => {
      const control = Object.assign(numberInput(formatPath([...path, index]), field, values[index]), { ariaLabel: words });
      return html("label", "field", icon(COLORS[index]), control);
    }));
  }
  const shown = [...values.keys()].filter((index) => typeof values[index] !== "string" && !field.isDrawn?.(values[index]));
  const items = shown.map((index, place) => {
    const value = values[index];
    const here = [...path, index];
    const [name, title] = [formatPath(here), `${field.label} ${field.fields?.name?.required ? value.name : place + 1}`];
    /** @param {string} action @param {string} sign @param {string} words */
    const tool = (action, sign, words) => Object.assign(actionButton(action, name, "sign", sign), { ariaLabel: words, title: words });
    const removal = values.length > min ? [tool("remove", "×", `Remove ${title}`)] : [];
    if (!field.fields) return keyed(name, html("div", "item single", icon("star"), Object.assign(numberInput(name, field, value), { ariaLabel: capitalised(title) }), ...removal));
    const fields = html("div", "fields", ...controlsOf(draft, here, field.fields));
    const picture = path.length > 1 ? [] : path[0] === "pieces" ? [pieceIcon(value)] : path[0] === "goals" ? [subjectOf(value, draft)[1]] : [];
    if (!field.fields.name?.required) {
      const head = html("div", "head", ...picture, html("b", "", capitalised(title)), ...(shown[place - 1] === index - 1 ? [tool("raise", "↑", `Move ${title} up`)] : []), ...removal);
      return keyed(name, Object.assign(html("div", "item", head, fields), { role: "group", ariaLabel: capitalised(title) }));
    }
    const drawing = path[0] === "pieces" ? [actionButton("draw", value.name, "small primary", "Draw with it")] : [];
    const buttons = html("div", "actions", ...drawing, actionButton("remove", name, "small", `Remove ${field.label}`));
    return keyed(name, html("details", "item", html("summary", "head", ...picture, html("b", "", value.name)), fields, buttons));
  });
  const add = Object.assign(actionButton("add", formatPath(path), "small add", `Add ${/^[aeiou]/.test(field.label) ? "an" : "a"} ${field.label}`), { disabled: values.length >= max });
  return fieldset("list", label, [...(hint ? [html("p", "help", hint)] : []), ...boxes, ...items, add]);
}
