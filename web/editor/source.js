// The JSON panel. What is typed there counts as soon as it is a level, and text that is none yet is never overwritten.

import { byId, copy, html, typedById } from "../shared/dom.js";
import { keptFields } from "./draft.js";
import { formatPath } from "./fields.js";
import { Unusable, formatLevel, parseLoosely } from "./notation.js";
import { loadUnfinishedText, storeUnfinishedText } from "./storage.js";

/** @import {Work} from "./work.js" */

const MAX_KEPT_NAMES = 6;

/** @param {Work} work */
function download({ name, level }) {
  const href = URL.createObjectURL(new Blob([`${formatLevel(level)}\n`], { type: "application/json" }));
  Object.assign(html("a", ""), { href, download: `${name}.json` }).click();
  URL.revokeObjectURL(href);
}

/** @param {Work} work */
export function setUpSource(work) {
  const text = typedById("level-json", HTMLTextAreaElement);
  let gesture = {};
  let isTyping = false;
  let hasComments = false;

  /** @param {string} fault */
  function setFault(fault) {
    byId("json-error").textContent = fault;
    byId("discard-json").hidden = !fault;
    storeUnfinishedText(fault ? text.value : "");
  }

  function show() {
    if (!isTyping && byId("discard-json").hidden) [text.value, hasComments] = [formatLevel(work.level), false];
    const kept = keptFields(work.level).map(formatPath);
    const others = kept.length > MAX_KEPT_NAMES ? ` and ${kept.length - MAX_KEPT_NAMES} more` : "";
    byId("kept-fields").textContent = [
      kept.length && `Kept, though the editor has no place for it: ${kept.slice(0, MAX_KEPT_NAMES).join(", ")}${others}.`,
      hasComments && "Comments are not kept.",
    ].filter(Boolean).join(" ");
  }

  function read() {
    isTyping = true;
    try {
      const { value, hadComments } = parseLoosely(text.value);
      work.open(work.name, value, gesture);
      hasComments = hadComments;
      setFault("");
      show();
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      setFault(error.message);
    } finally {
      isTyping = false;
    }
  }

  text.addEventListener("focus", () => (gesture = {}));
  text.addEventListener("input", read);
  byId("discard-json").addEventListener("click", () => {
    setFault("");
    show();
    text.focus();
  });
  byId("copy-level").addEventListener("click", () => copy(formatLevel(work.level)));
  byId("download-level").addEventListener("click", () => download(work));
  work.addEventListener("change", show);
  if ((text.value = loadUnfinishedText())) read();
  else show();
}
