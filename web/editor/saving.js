// Saves the level to the server's catalogue, where new games get it at once.

import { withKey } from "../shared/connection.js";
import { byId, notify, typedById } from "../shared/dom.js";
import { explain, hasStatus } from "../shared/errors.js";
import { withoutGameFields } from "./draft.js";
import { UNTITLED } from "./work.js";

/** @import {Client} from "../client.js" */
/** @import {Faults} from "./faults.js" */
/** @import {Work} from "./work.js" */

const NAME = /^[A-Za-z0-9][\w.-]{0,63}$/;

/** @param {Client} client @param {string} name */
async function isTaken(client, name) {
  try {
    return Boolean(await client.level(name));
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    throw error;
  }
}

/** @param {Work} work @param {Faults} faults @param {() => void} onSaved */
export function setUpSaving(work, faults, onSaved) {
  const dialog = typedById("save-dialog", HTMLDialogElement);
  const field = typedById("save-name", HTMLInputElement);
  let isSaving = false;
  /** The taken name that the designer has been told of. @type {string | undefined} */
  let warnedOf;

  /** @param {string} [taken] */
  function warn(taken) {
    warnedOf = taken;
    byId("save-note").textContent = taken ? `${taken} is in the catalogue, and new games of it will get this level at once. Its earlier versions are kept.` : "";
    byId("confirm-save").textContent = taken ? "Replace it" : "Save";
    byId("save-error").textContent = "";
  }

  /** @param {string} name */
  async function save(name) {
    const { level } = work;
    try {
      if (name !== warnedOf && (await withKey((client) => isTaken(client, name)))) return warn(name);
      if (!dialog.open) return;
      const { changed } = await withKey((client) => client.saveLevel(name, withoutGameFields(level)));
      dialog.close();
      work.rename(name);
      faults.clear();
      notify(changed ? `Saved as ${name}` : `${name} is this level already`);
      onSaved();
    } catch (error) {
      if (faults.report(error, level)) dialog.close();
      else byId("save-error").textContent = hasStatus(error, 409) ? /** @type {Error} */ (error).message : explain(error);
    }
  }

  byId("save-level").addEventListener("click", () => {
    field.value = work.name === UNTITLED ? "" : work.name;
    warn();
    dialog.showModal();
  });
  field.addEventListener("input", () => warn());
  byId("close-save").addEventListener("click", () => dialog.close());
  byId("save-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = field.value.trim();
    if (!NAME.test(name)) {
      byId("save-error").textContent = "A name has 1 to 64 of A to Z, a to z, digits, -, _ and full stops, and begins with a letter or a digit.";
    } else if (!isSaving) {
      isSaving = true;
      await save(name).finally(() => (isSaving = false));
    }
  });
}
