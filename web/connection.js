// The page's clients, and the API key that a server may ask for.

import { ApiError, Client } from "./client.js";
import { byId, typedById } from "./dom.js";
import { logExchange } from "./traffic.js";

const MAX_KEY_PROMPTS = 10;
const server = new URL(typedById("server", HTMLMetaElement).content, location.href).href;
/** In memory only: a reload resumes with the game's token. @type {string | undefined} */
let key;

/** @param {string} [credential] */
export function connect(credential) {
  return new Client(server, { credential, onExchange: (exchange) => logExchange(exchange, Boolean(credential)) });
}

/**
 * Makes a call that needs an API key on a server with keys, asking for one if it is refused.
 * @template T @param {(client: Client) => Promise<T>} call @returns {Promise<T>}
 */
export async function withKey(call) {
  for (let prompts = 0; ; prompts++) {
    try {
      return await call(connect(key));
    } catch (error) {
      const refused = error instanceof ApiError && (error.status === 401 || error.status === 403);
      if (!refused || prompts >= MAX_KEY_PROMPTS) throw error;
      key = await askForKey(key ? explain(error) : "");
      if (!key) throw error;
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

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof ApiError) return `${error.message} (${error.code})`;
  return error instanceof Error ? error.message : String(error);
}
