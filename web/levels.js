// The example levels, and the menu of them.

import { button, byId, html, typedById } from "./dom.js";
import { floor } from "./scenery.js";

/** @typedef {{name: string, level: import("./client.js").Level}} Example */

const LOAD_TIMEOUT_MS = 20_000;

/** `07-jam-jar` is "Jam jar". @param {string} name */
export function titleOf(name) {
  return name.replace(/^\d+-/, "").replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

/** @returns {Promise<Example[]>} */
export async function loadExamples() {
  const response = await fetch(new URL("levels.json", import.meta.url), { signal: AbortSignal.timeout(LOAD_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the example levels did not load: HTTP ${response.status}`);
  return (await response.json()).levels;
}

/** @param {Example[]} examples @param {(example: Example) => void} onChoice */
export function fillMenu(examples, onChoice) {
  byId("level-list").replaceChildren(...examples.map((example, index) => {
    const choose = () => {
      typedById("level-dialog", HTMLDialogElement).close();
      onChoice(example);
    };
    const { shape } = example.level;
    const picture = floor(Array.isArray(shape) ? shape : Array(8).fill("########"));
    const card = button("level", choose, picture, html("span", "", titleOf(example.name)));
    card.style.setProperty("--hue", String(150 + index * 47));
    return card;
  }));
}
