// The JSON panel. Typed text becomes the level as soon as it is valid. Until then it is never overwritten, and what is
// drawn meanwhile is combined with it.

import { byId, copy, html, typedById } from "../shared/dom.js";
import { keptFields } from "./draft.js";
import { formatPath } from "./field-types.js";
import { merge } from "./merge.js";
import { Unusable, formatLevel, parseLoosely } from "./notation.js";
import { loadUnfinishedText, storeUnfinishedText } from "./storage.js";

/** @import {Version, Work} from "./work.js" */

const MAX_KEPT_NAMES = 6;
/** Safari reads a download's URL some time after the click. */
const DOWNLOAD_MS = 60_000;
const CLASH = "The level was changed while this text was unfinished, and the two cannot be combined. Choose which to keep.";

/** @param {Work} work */
function download({ name, level }) {
  const href = URL.createObjectURL(new Blob([`${formatLevel(level)}\n`], { type: "application/json" }));
  Object.assign(html("a", ""), { href, download: `${name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {Work} work */
export function setUpSource(work) {
  const text = typedById("level-json", HTMLTextAreaElement);
  let gesture = {};
  let isTyping = false;
  let hasComments = false;
  const unfinished = loadUnfinishedText();
  /** The version that the text was typed over. */
  let base = unfinished.base ?? work.history.present;
  /** The version that was made by other means while the text was unfinished. @type {Version | undefined} */
  let drawn;
  const isUnfinished = () => !byId("discard-json").hidden;

  /** @param {string} fault */
  function setFault(fault) {
    byId("json-error").textContent = fault;
    byId("discard-json").hidden = !fault;
    byId("use-json").hidden = fault !== CLASH;
    storeUnfinishedText(fault ? text.value : "", base);
  }

  function show() {
    const { present } = work.history;
    if (!isTyping && !isUnfinished()) [text.value, hasComments, base, drawn] = [formatLevel(work.level), false, present, undefined];
    else if (!isTyping) drawn = present.json === base.json ? undefined : present;
    const kept = keptFields(work.level).map(formatPath);
    const others = kept.length > MAX_KEPT_NAMES ? ` and ${kept.length - MAX_KEPT_NAMES} more` : "";
    byId("kept-fields").textContent = [
      kept.length && `Kept, though the editor has no place for it: ${kept.slice(0, MAX_KEPT_NAMES).join(", ")}${others}.`,
      hasComments && "Comments are kept in the level's notes.",
    ].filter(Boolean).join(" ");
  }

  function read() {
    isTyping = true;
    try {
      const { value, hadComments } = parseLoosely(text.value);
      const level = drawn ? drawn.id === base.id && merge(JSON.parse(base.json), value, JSON.parse(drawn.json)) : value;
      if (drawn && !level) return setFault(CLASH);
      work.replace(level, gesture);
      if (!drawn) base = work.history.present;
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
  // Text that was combined with a drawing is rewritten only now, so that the caret does not jump under the typist.
  text.addEventListener("blur", () => drawn && !isUnfinished() && show());
  byId("use-json").addEventListener("click", () => {
    drawn = undefined;
    text.focus();
    read();
  });
  byId("discard-json").addEventListener("click", () => {
    setFault("");
    show();
    text.focus();
  });
  byId("copy-level").addEventListener("click", () => copy(formatLevel(work.level)));
  byId("download-level").addEventListener("click", () => download(work));
  work.addEventListener("change", show);
  text.value = unfinished.text;
  byId("discard-json").hidden = !unfinished.text;
  show();
  if (unfinished.text) read();
}
