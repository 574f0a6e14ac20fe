// The page's clients, and the key that a server may ask for.

import { Client } from "../client.js";
import { byId, typedById } from "./dom.js";
import { explain, hasStatus } from "./errors.js";
import { logExchange } from "./traffic.js";

const MAX_KEY_PROMPTS = 10;
/** The longest `pace_ms`, so that every move which is too soon is held and then played. */
const MAX_WAIT_MS = 60_000;
const server = new URL(typedById("server", HTMLMetaElement).content, location.href).href;
/** Sends the event `key` when one is entered. */
export const keyEntries = new EventTarget();
/** The key is kept in memory only, since a reload resumes with the game's token. @type {string | undefined} */
let key;

/** @param {string} [credential] */
export function connect(credential) {
  return new Client(server, { credential, maxWaitMs: MAX_WAIT_MS, onExchange: (exchange) => logExchange(exchange, Boolean(credential)) });
}

/** A client with whatever key has been entered. It asks for none. */
export function connectAsKnown() {
  return connect(key);
}

/** A copy of a client whose requests are left out of the list. @param {Client} client */
export function quietly(client) {
  return new Client(server, { credential: client.options.credential });
}

/**
 * Makes a call that needs a key on a server with keys, asking for one if it is refused.
 * @template T @param {(client: Client) => Promise<T>} call @returns {Promise<T>}
 */
export async function withKey(call) {
  for (let prompts = 0; ; prompts++) {
    const tried = key;
    try {
      return await call(connect(tried));
    } catch (error) {
      // A 403 with no key is from a server that has none, and that refuses this page's address.
      const wantsKey = hasStatus(error, 401) || (tried && hasStatus(error, 403));
      if (!wantsKey || prompts >= MAX_KEY_PROMPTS) throw error;
      // A key that may not do this is kept, since it may do other things.
      if (hasStatus(error, 401)) key = undefined;
      const entered = await askForKey(!tried ? "" : hasStatus(error, 403) ? `That key may not do this. ${/** @type {Error} */ (error).message}` : explain(error));
      if (!entered) throw error;
      key = entered;
      keyEntries.dispatchEvent(new Event("key"));
    }
  }
}

/** @param {string} refusal @returns {Promise<string | undefined>} */
function askForKey(refusal) {
  const dialog = typedById("key-dialog", HTMLDialogElement);
  const field = typedById("key", HTMLInputElement);
  byId("key-error").textContent = refusal;
  dialog.showModal();
  return new Promise((resolve) => {
    /** @param {string} [answer] */
    const settle = (answer) => {
      field.value = "";
      dialog.close();
      resolve(answer);
    };
    byId("key-cancel").onclick = dialog.oncancel = () => settle();
    byId("key-form").onsubmit = (event) => {
      event.preventDefault();
      settle(field.value.trim());
    };
  });
}
