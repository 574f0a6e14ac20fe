// The example levels and pieces that come with the page.

import { html } from "./dom.js";
import { floor } from "./scenery.js";

/** @typedef {{name: string, level: import("../client.js").Level}} Example */

const LOAD_TIMEOUT_MS = 20_000;

/** Turns a name into a title: `07-jam-jar` is "Jam jar". @param {string} name */
export function titleOf(name) {
  return name.replace(/^\d+-/, "").replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

/** @param {"levels" | "pieces"} what @returns {Promise<any[]>} */
export async function loadExamples(what) {
  const response = await fetch(new URL(`../${what}.json`, import.meta.url), { signal: AbortSignal.timeout(LOAD_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the example ${what} did not load: HTTP ${response.status}`);
  return (await response.json())[what];
}

/** What a level's card shows: its shape, in a colour of its own, and its title. @param {Example} example @param {number} index */
export function faceOf({ name, level: { shape } }, index) {
  const picture = floor(Array.isArray(shape) ? shape : Array(8).fill("########"));
  picture.style.setProperty("--hue", String(150 + index * 47));
  return [picture, html("span", "", titleOf(name))];
}
