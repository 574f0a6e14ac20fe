// The menu of levels: the server's catalogue, and the examples.

import { button, byId, html, typedById } from "./dom.js";
import { hasStatus } from "./errors.js";
import { floor } from "./scenery.js";

/** @typedef {{name: string, level: import("../client.js").Level}} Example */

const LOAD_TIMEOUT_MS = 20_000;

/** `07-jam-jar` is "Jam jar". @param {string} name */
export function titleOf(name) {
  return name.replace(/^\d+-/, "").replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

/** The examples that come with the page. @param {"levels" | "pieces"} what @returns {Promise<any[]>} */
export async function loadExamples(what) {
  const response = await fetch(new URL(`../${what}.json`, import.meta.url), { signal: AbortSignal.timeout(LOAD_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the example ${what} did not load: HTTP ${response.status}`);
  return (await response.json())[what];
}

/** @param {Example} example @param {(example: Example) => void} onChoice @param {...Element} contents */
function cardOf(example, onChoice, ...contents) {
  const choose = () => {
    typedById("level-dialog", HTMLDialogElement).close();
    onChoice(example);
  };
  return button("level", choose, ...contents);
}

/** Without a catalogue, the examples are still there. @param {Promise<string[]>} names @param {(example: Example) => void} onChoice */
export async function showCatalogue(names, onChoice) {
  const [listed] = await Promise.allSettled([names]);
  const found = listed.status === "fulfilled" ? listed.value : [];
  byId("catalogue-list").replaceChildren(...found.map((name) => cardOf({ name, level: { level: name } }, onChoice, html("span", "", name))));
  byId("catalogue").hidden = !found.length;
  byId("unlock-catalogue").hidden = listed.status === "fulfilled" || !hasStatus(listed.reason, 401, 403);
}

/** What a level's card shows: its shape, in a colour of its own, and its title. @param {Example} example @param {number} index */
export function faceOf({ name, level: { shape } }, index) {
  const picture = floor(Array.isArray(shape) ? shape : Array(8).fill("########"));
  picture.style.setProperty("--hue", String(150 + index * 47));
  return [picture, html("span", "", titleOf(name))];
}

/** @param {Example[]} examples @param {(example: Example) => void} onChoice */
export function fillMenu(examples, onChoice) {
  byId("level-list").replaceChildren(...examples.map((example, index) => cardOf(example, onChoice, ...faceOf(example, index))));
}
