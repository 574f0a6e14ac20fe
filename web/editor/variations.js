// "More like this": has the server make new levels like the one that is drawn, and opens the one that is chosen.

import { randomId } from "../client.js";
import { percent } from "../shared/charts.js";
import { quietly, withKey } from "../shared/connection.js";
import { button, byId, html, notify, typedById } from "../shared/dom.js";
import { explain } from "../shared/errors.js";
import { withoutGameFields } from "./draft.js";
import { isRefusal } from "./faults.js";
import { factsOf, previewOf } from "./preview.js";
import { remarkOn } from "./refusals.js";
import { UNTITLED, jsonOf } from "./work.js";

/** @import {Level} from "../client.js" */
/** @import {Work} from "./work.js" */
/** @typedef {{level: Level, win_rate: number}} Variation */

const AT_ONCE = 4;
const MAX_SHOWN = 24;

/** @param {Work} work @param {() => {skill: number, win_rate?: number}} aim What the lab is set to. */
export function setUpVariations(work, aim) {
  const dialog = typedById("variations-dialog", HTMLDialogElement);
  const [list, note, more] = ["variation-list", "variations-note", "more-variations"].map(byId);
  /** The levels that are listed, and those that they were made from. The list stays while any of these is open. @type {Set<string>} */
  const related = new Set();
  let running = new AbortController();

  /** @param {Variation} variation */
  function cardOf({ level, win_rate: rate }) {
    related.add(jsonOf(level));
    return button("variation", () => {
      dialog.close();
      work.open({ name: UNTITLED, level, unsaved: true });
      notify("This is a new level. Undo brings yours back.");
    }, previewOf(level), html("b", "", `${percent(rate)} won`), html("span", "", factsOf(level)));
  }

  async function make() {
    if (more.ariaDisabled === "true") return;
    const [{ signal }, { level }, asked] = [(running = new AbortController()), work, aim()];
    related.add(work.history.present.json);
    more.ariaDisabled = "true";
    note.textContent = "Drawing levels, and playing each. This takes a few seconds…";
    try {
      const request = { level: withoutGameFields(level), count: AT_ONCE, seed: randomId(), ...asked };
      /** @type {{levels: Variation[], over_budget: boolean}} */
      const { levels, over_budget: ranOut } = await withKey((client) => quietly(client).variations(request, signal));
      list.replaceChildren(...[...levels.map(cardOf), ...list.children].slice(0, MAX_SHOWN));
      const cause = ranOut ? "within the server's budget" : "that is both near the win rate and decided by skill";
      note.textContent = levels.length ? "Choose one to open it as a new level." : `No level was found ${cause}. Try again, or aim for another win rate.`;
    } catch (error) {
      if (!signal.aborted) note.textContent = isRefusal(error) ? remarkOn({ ...error, detail: error.message }, level).words : explain(error);
    }
    if (!signal.aborted) more.ariaDisabled = "false";
  }

  byId("show-variations").addEventListener("click", () => {
    if (!related.has(work.history.present.json)) {
      related.clear();
      list.replaceChildren();
    }
    more.ariaDisabled = "false";
    note.textContent = "Choose one to open it as a new level.";
    dialog.showModal();
    if (!list.children.length) void make();
  });
  more.addEventListener("click", make);
  byId("close-variations").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.open || running.abort());
}
