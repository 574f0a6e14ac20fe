// Saves the level to the server's catalogue, where new games get it at once. A save replaces only the version that the
// designer was shown, so nobody's change is lost unseen.

import { ApiError } from "../client.js";
import { withKey } from "../shared/connection.js";
import { byId, html, keepingFocus, notify, typedById } from "../shared/dom.js";
import { explain, hasStatus } from "../shared/errors.js";
import { armLater } from "../shared/presses.js";
import { withoutGameFields } from "./draft.js";
import { differences, merge } from "./merge.js";
import { UNTITLED, baseOf, partsOf } from "./work.js";

/** @import {Level, LevelVersion} from "../client.js" */
/** @import {Faults} from "./faults.js" */
/** @import {Work} from "./work.js" */
/**
 * @typedef {object} Question What the designer must decide before a save.
 * @property {string} name
 * @property {string} words
 * @property {LevelVersion} [theirs] The catalogue's newest version, unless the name was deleted.
 * @property {Record<string, string[]>} [changes] Lists of fields, by heading.
 * @property {boolean} [isConflict] Whether someone else has saved since this level was opened.
 * @property {Level} [merged] The level with both designers' changes, if they do not clash.
 */

const NAME = /^[A-Za-z0-9][\w.-]{0,63}$/;
const MAYBE_SAVED = "The save may have reached the server. Save again to find out.";

/** @param {unknown} error */
function unlessMissing(error) {
  if (!hasStatus(error, 404)) throw error;
  return undefined;
}

/** @param {string} name @param {Level} mine @param {LevelVersion | undefined} theirs @param {string} [base] What `mine` was made from. @returns {Promise<Question>} */
async function questionFor(name, mine, theirs, base) {
  if (!theirs) return { name, words: `${name} was deleted from the catalogue after you opened it.` };
  const changes = { "Yours differs in": differences(theirs.level, withoutGameFields(mine)) };
  const { hash, meta } = partsOf(base ?? "");
  const earlier = !base || hash === theirs.level_hash ? theirs.level : await withKey((client) => client.level(name, hash)).catch(unlessMissing);
  const original = earlier && base ? { ...earlier, meta } : earlier;
  if (original && !differences(original, theirs.level).length) {
    return { name, theirs, changes, words: `${name} is in the catalogue, and new games of it will get this level at once. Its earlier versions are kept.` };
  }
  const merged = original && merge(original, mine, theirs.level);
  const advice = merged ? "Their changes and yours can be combined." : "Their changes and yours cannot be combined. To keep both in use, type another name.";
  return {
    name,
    theirs,
    merged,
    isConflict: true,
    words: `Someone else saved ${name} after you opened it. ${advice}`,
    changes: original ? { "They changed": differences(original, theirs.level), "You changed": differences(original, withoutGameFields(mine)) } : changes,
  };
}

export class Saving {
  #dialog = typedById("save-dialog", HTMLDialogElement);
  #field = typedById("save-name", HTMLInputElement);
  #replace = typedById("confirm-replace", HTMLButtonElement);
  /** @type {Question | undefined} */
  #question;
  /** Stops the requests under way. @type {AbortController | undefined} */
  #running;
  /** Whether the level has been sent, with no answer yet. */
  #isSent = false;
  #isRestoring = false;

  /** @param {Work} work @param {Faults} faults @param {() => void} onSaved */
  constructor(work, faults, onSaved) {
    this.work = work;
    this.faults = faults;
    this.onSaved = onSaved;
    byId("save-level").addEventListener("click", () => this.#begin(false));
    this.#field.addEventListener("input", () => this.#ask());
    this.#dialog.addEventListener("cancel", () => this.#close());
    byId("close-save").addEventListener("click", () => this.#close());
    // A dropped file can change the level under the dialog.
    work.addEventListener("change", () => this.#close());
    byId("save-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(this.#field.value.trim());
    });
    this.#onChoice("confirm-replace", ({ name, theirs }) => this.#run((signal) => this.#put(name, theirs, signal)));
    this.#onChoice("open-theirs", (question) => this.#open(question, undefined, "This is their version. Undo brings yours back."));
    this.#onChoice("combine-levels", (question) => this.#open(question, question.merged, "This has both sets of changes. Check it, and save again."));
  }

  /** Asks whether to make the level, which is an earlier version of its name, the newest again. */
  restore() {
    this.#begin(true);
    this.#submit(this.work.name);
  }

  /** @param {boolean} isRestoring */
  #begin(isRestoring) {
    this.#isRestoring = isRestoring;
    this.#field.value = this.work.name === UNTITLED ? "" : this.work.name;
    this.#ask();
    this.#dialog.showModal();
  }

  /** @param {string} id @param {(question: Question) => void} choose */
  #onChoice(id, choose) {
    byId(id).addEventListener("click", () => this.#question && choose(this.#question));
  }

  /** Enter only ever gets as far as the question: replacing a level takes its own button. @param {string} name */
  #submit(name) {
    if (!NAME.test(name)) byId("save-error").textContent = "A name has 1 to 64 of A to Z, a to z, digits, -, _ and full stops, and begins with a letter or a digit.";
    else if (!this.#question) void this.#run((signal) => this.#check(name, signal));
  }

  /** Shows a question, or none. @param {Question} [question] */
  #ask(question) {
    const { words = "", theirs, changes = {}, isConflict, merged } = (this.#question = question) ?? {};
    const lists = Object.entries(changes).filter(([, fields]) => fields.length);
    byId("save-heading").textContent = isConflict ? "This level has changed" : this.#isRestoring ? "Restore this version" : "Save to the catalogue";
    byId("save-note").textContent = words;
    byId("save-changes").replaceChildren(...lists.map(([heading, fields]) => html("li", "", html("b", "", `${heading}: `), fields.join(", "))));
    byId("save-error").textContent = "";
    this.#replace.textContent = isConflict ? "Replace theirs" : !theirs ? "Put it back" : this.#isRestoring ? "Restore it" : "Replace it";
    keepingFocus(["save-name"], () => {
      byId("confirm-save").hidden = Boolean(question);
      byId("save-choices").hidden = !question;
      byId("open-theirs").hidden = !isConflict;
      byId("combine-levels").hidden = !merged;
      if (question) byId("save-choices").querySelectorAll("button").forEach(armLater);
    });
  }

  /** Closes the dialog, and stops its requests, so that a save which was cancelled is not tried again. */
  #close() {
    this.#running?.abort();
    this.#running = undefined;
    if (this.#isSent) notify(MAYBE_SAVED);
    this.#isSent = this.#field.readOnly = false;
    this.#dialog.close();
  }

  /** Runs one step of saving at a time, and shows why it failed. @param {(signal: AbortSignal) => Promise<void>} step */
  async #run(step) {
    if (this.#running) return;
    const { signal } = (this.#running = new AbortController());
    const { level } = this.work;
    this.#field.readOnly = true;
    byId("save-error").textContent = "";
    try {
      await step(signal);
    } catch (error) {
      if (signal.aborted) return;
      const isInDoubt = this.#isSent && !(error instanceof ApiError && error.status >= 400 && error.status < 500);
      this.#isSent = false;
      if (this.faults.report(error, level)) this.#close();
      else byId("save-error").textContent = explain(error) + (isInDoubt ? ` ${MAYBE_SAVED}` : "");
    }
    if (!signal.aborted) [this.#running, this.#field.readOnly] = [undefined, false];
  }

  /** Saves under a free name, or else asks. @param {string} name @param {AbortSignal} signal @param {boolean} [wasRefused] True after a 412, so that this never loops. */
  async #check(name, signal, wasRefused = false) {
    const { level, history: { present } } = this.work;
    const base = name === present.name ? present.base : undefined;
    const theirs = await withKey((client) => client.newestVersion(name, signal)).catch(unlessMissing);
    if (!theirs && !base && !wasRefused) return this.#put(name, theirs, signal);
    if (theirs && !differences(theirs.level, withoutGameFields(level)).length) return this.#finish(name, theirs.level_hash, wasRefused);
    const question = await questionFor(name, level, theirs, base);
    if (!signal.aborted) this.#ask(question);
  }

  /** @param {string} name @param {LevelVersion | undefined} replaced @param {AbortSignal} signal @returns {Promise<void>} */
  async #put(name, replaced, signal) {
    const level = withoutGameFields(this.work.level);
    this.#isSent = true;
    try {
      const saved = await withKey((client) => client.saveLevel(name, level, { replaces: replaced ? replaced.etag : null, signal }));
      this.#finish(name, saved.level_hash, saved.changed);
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;
      this.#isSent = false;
      await this.#check(name, signal, true);
    }
  }

  /** @param {string} name @param {string} hash @param {boolean} changed */
  #finish(name, hash, changed) {
    this.#isSent = false;
    this.#close();
    this.work.markSaved(this.work.history.present, name, baseOf(hash, this.work.level));
    notify(changed ? `Saved as ${name}` : `${name} is this level already`);
    this.onSaved();
  }

  /** Opens the other designer's version, or a level made from it. @param {Question} question @param {Level | undefined} merged @param {string} notice */
  #open({ name, theirs }, merged, notice) {
    this.#close();
    this.work.open({ name, level: merged ?? theirs?.level, base: theirs && baseOf(theirs.level_hash, theirs.level), unsaved: Boolean(merged) });
    notify(notice);
  }
}
