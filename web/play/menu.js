// The menu of levels: the server's catalogue, and the examples.

import { button, byId, html, typedById } from "../shared/dom.js";
import { hasStatus } from "../shared/errors.js";
import { faceOf, inOrder } from "../shared/levels.js";

/** @import {Example} from "../shared/levels.js" */

/** @param {Example} example @param {(example: Example) => void} onChoice @param {...Element} contents */
function cardOf(example, onChoice, ...contents) {
  const choose = () => {
    typedById("level-dialog", HTMLDialogElement).close();
    onChoice(example);
  };
  return button("level", choose, ...contents);
}

/** Lists the catalogue's levels. If that fails, the menu still has the examples. @param {Promise<string[]>} names @param {(example: Example) => void} onChoice */
export async function showCatalogue(names, onChoice) {
  const [listed] = await Promise.allSettled([names]);
  const found = listed.status === "fulfilled" ? inOrder(listed.value) : [];
  byId("catalogue-list").replaceChildren(...found.map((name) => cardOf({ name, level: { level: name } }, onChoice, html("span", "", name))));
  byId("catalogue").hidden = !found.length;
  byId("unlock-catalogue").hidden = listed.status === "fulfilled" || !hasStatus(listed.reason, 401, 403);
}

/** @param {Example[]} examples @param {(example: Example) => void} onChoice */
export function fillMenu(examples, onChoice) {
  byId("level-list").replaceChildren(...examples.map((example, index) => cardOf(example, onChoice, ...faceOf(example, index))));
}
