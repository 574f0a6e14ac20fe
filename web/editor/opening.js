// Opens a level: a new one, an example, a file, one that was left unsaved, or one of the server's catalogue.

import { connectAsKnown, withKey } from "../shared/connection.js";
import { button, byId, formatTime, html, notify, typedById } from "../shared/dom.js";
import { explain, hasStatus } from "../shared/errors.js";
import { faceOf, inOrder } from "../shared/levels.js";
import { MAX_TEXT_BYTES, Unusable, parseLoosely } from "./notation.js";
import { loadUnsaved } from "./storage.js";
import { BLANK_LEVEL, UNTITLED, baseOf } from "./work.js";

/** @import {Level} from "../client.js" */
/** @import {Work} from "./work.js" */
/** @typedef {{level: unknown, base?: string, unsaved?: boolean}} Opened */

const MAX_NAMES_SHOWN = 60;

/** Reads a file's text. A `FileReader` heeds a byte order mark, which `File.text` does not. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_TEXT_BYTES) throw new Unusable("It is over 1 MiB, which is more than any level.");
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Unusable("It could not be read."));
    reader.readAsText(file);
  });
}

/** @param {Work} work @param {{name: string, level: Level}[]} examples */
export function setUpOpening(work, examples) {
  const dialog = typedById("open-dialog", HTMLDialogElement);
  const chooser = typedById("level-file", HTMLInputElement);
  const filter = typedById("open-filter", HTMLInputElement);
  /** @type {string[]} */
  let names = [];
  /** Counts choices and cancels, so that a level which arrives after a later one is dropped. */
  let choices = 0;

  /** @param {string} name @param {() => Opened | Promise<Opened>} fetchLevel */
  async function open(name, fetchLevel) {
    const choice = ++choices;
    try {
      const opened = await fetchLevel();
      if (choice !== choices) return;
      work.open({ name, ...opened });
      dialog.close();
    } catch (error) {
      if (choice !== choices) return;
      if (!dialog.open) showDialog();
      const reason = error instanceof Unusable ? error.message : explain(error);
      byId("open-error").textContent = `${name} was not opened. ${reason}`;
      dialog.scrollTo(0, 0);
    }
  }

  /** @param {File} file */
  function openFile(file) {
    return open(file.name.replace(/\.\w+$/, ""), async () => {
      const { value, hadComments } = parseLoosely(await textOf(file));
      if (hadComments) notify("The file's comments are now in Notes, in the Level tab.");
      return { level: value };
    });
  }

  /** @param {string} name */
  function openFromCatalogue(name) {
    return open(name, async () => {
      const { level, level_hash: hash } = await withKey((client) => client.newestVersion(name));
      return { level, base: baseOf(hash, level) };
    });
  }

  function showUnsaved() {
    const others = loadUnsaved().filter(({ json }) => json !== work.history.present.json);
    const distinct = others.filter(({ json }, index) => others.findIndex((other) => other.json === json) === index);
    byId("drafts-heading").hidden = !distinct.length;
    byId("open-drafts").replaceChildren(...distinct.map(({ name, json, base, time }) => {
      return button("level", () => open(name, () => ({ level: JSON.parse(json), base, unsaved: true })), name, html("small", "", formatTime(time)));
    }));
  }

  function showNames() {
    const found = names.filter((name) => name.toLowerCase().includes(filter.value.trim().toLowerCase()));
    const cards = found.slice(0, MAX_NAMES_SHOWN).map((name) => button("level", () => openFromCatalogue(name), name));
    byId("open-catalogue").replaceChildren(...cards);
    const note = found.length > cards.length ? `The first ${cards.length} of ${found.length}.` : found.length ? "" : "No name has that in it.";
    byId("open-note").textContent = names.length ? note : "It is empty. Save puts a level there.";
  }

  /** @param {Promise<string[]>} listing */
  async function list(listing) {
    const [listed] = await Promise.allSettled([listing]);
    const failure = listed.status === "rejected" ? listed.reason : undefined;
    names = listed.status === "fulfilled" ? inOrder(listed.value) : [];
    filter.hidden = names.length < MAX_NAMES_SHOWN / 4 && !filter.value;
    showNames();
    if (failure) byId("open-note").textContent = explain(failure);
    byId("open-unlock").hidden = !hasStatus(failure, 401, 403);
  }

  function showDialog() {
    byId("open-error").textContent = "";
    showUnsaved();
    dialog.showModal();
    list(connectAsKnown().levelNames());
  }

  byId("open-examples").append(...examples.map((example, index) => button("level", () => open(example.name, () => ({ level: example.level })), ...faceOf(example, index))));
  byId("open-level").addEventListener("click", showDialog);
  byId("close-open").addEventListener("click", () => {
    choices++;
    dialog.close();
  });
  dialog.addEventListener("cancel", () => choices++);
  byId("open-blank").addEventListener("click", () => open(UNTITLED, () => ({ level: BLANK_LEVEL })));
  byId("open-unlock").addEventListener("click", () => list(withKey((client) => client.levelNames())));
  byId("open-file").addEventListener("click", () => chooser.click());
  filter.addEventListener("input", showNames);
  chooser.addEventListener("change", async () => {
    if (chooser.files?.[0]) await openFile(chooser.files[0]);
    chooser.value = "";
  });
  const bringsFile = (/** @type {DragEvent} */ event) => !byId("editor-screen").hidden && event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => bringsFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!bringsFile(event)) return;
    event.preventDefault();
    if (event.dataTransfer?.files[0]) openFile(event.dataTransfer.files[0]);
  });
}
