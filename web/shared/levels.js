// The example levels and pieces that come with the page.

import { capitalised, html } from "./dom.js";
import { floor } from "./scenery.js";

/** @typedef {{name: string, level: import("../client.js").Level}} Example */

const LOAD_TIMEOUT_MS = 20_000;
const MAX_NAME_CHARS = 64;

/** A level's own title, or else one made of its name: `07-jam-jar` is "Jam jar". @param {string} name @param {Example["level"]["meta"]} [meta] */
export function titleOf(name, meta) {
  return (typeof meta?.title === "string" && meta.title.trim()) || capitalised(name.replace(/^\d+-/, "").replaceAll("-", " "));
}

/** Names in the order in which the command line lists them, with 9 before 10. @param {string[]} names */
export function inOrder(names) {
  const padded = names.map((name) => [name.replace(/\d+/g, (digits) => digits.padStart(MAX_NAME_CHARS, "0")), name]);
  return padded.sort(([first], [second]) => Number(first > second) - Number(first < second)).map(([, name]) => name);
}

/** @param {"levels" | "pieces"} what @returns {Promise<any[]>} */
export async function loadExamples(what) {
  const response = await fetch(new URL(`../${what}.json`, import.meta.url), { signal: AbortSignal.timeout(LOAD_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the example ${what} did not load: HTTP ${response.status}`);
  return (await response.json())[what];
}

/** What a level's card shows: its shape, in a colour of its own, and its title. @param {Example} example @param {number} index */
export function faceOf({ name, level: { shape, meta } }, index) {
  const picture = floor(Array.isArray(shape) ? shape : Array(8).fill("########"));
  picture.style.setProperty("--hue", String(150 + index * 47));
  return [picture, html("span", "", titleOf(name, meta))];
}
