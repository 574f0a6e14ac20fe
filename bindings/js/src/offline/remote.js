// Makes the requests that a sync asks for. Each is made once: what to do after a failure is for the sync to say.

import { ApiError } from "../client.js";
import { invalid } from "../errors.js";

/** @typedef {{path: string, body?: string, token?: string}} Request With a body, it is a POST. */
/** @typedef {{status: number, body?: string, retry_after_ms?: number}} Answer Status 0 is none: the request may or may not have arrived. */

const MAX_RETRY_AFTER_MS = 3_600_000;

export class RequestError extends ApiError {
  /** @param {{status: number, retry_after_ms?: number}} refusal With the fields of the server's problem. */
  constructor(refusal) {
    const { status, retry_after_ms: retryAfterMs = 0 } = refusal;
    super({ method: "", url: "", headers: {}, attempt: 1, replayed: false, status, answer: refusal, retryAfterMs });
    this.retryAfterMs = retryAfterMs;
  }
}

export class Remote {
  #url;
  #timeoutMs;
  #fetch;

  /** @param {string} server @param {number} timeoutMs @param {typeof fetch} [send] */
  constructor(server, timeoutMs, send) {
    if (typeof server !== "string" || !/^https?:\/\/[^/]/i.test(server)) throw invalid("server", "must be an absolute URL");
    if (!Number.isInteger(timeoutMs) || timeoutMs < 1 || timeoutMs >= 2 ** 31) throw invalid("timeoutMs", "must be from 1 to 2,147,483,647");
    this.#url = server.replace(/\/?$/, "/");
    this.#timeoutMs = timeoutMs;
    this.#fetch = send;
  }

  /** @param {Request} request @returns {Promise<Answer>} */
  async send({ path, body, token }) {
    const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(body && { "Content-Type": "application/json" }) };
    try {
      const response = await (this.#fetch ?? fetch)(this.#url + path, { method: body ? "POST" : "GET", body, headers, signal: AbortSignal.timeout(this.#timeoutMs) });
      const wait = Math.round(1000 * Number(response.headers.get("Retry-After")));
      return { status: response.status, body: await response.text(), retry_after_ms: wait > 0 ? Math.min(wait, MAX_RETRY_AFTER_MS) : 0 };
    } catch {
      return { status: 0 };
    }
  }
}
