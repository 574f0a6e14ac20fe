// One game on the server. Each request is made once: what to do after a failure is for the queue to say.

import { ApiError } from "../client.js";
import { invalid } from "../errors.js";

/** @import {GameRecord, GameState, RecordedMove} from "../types.js" */

/** @typedef {{expected_turn: number, moves: RecordedMove[], finish?: true}} Batch */

export class RequestError extends ApiError {
  /** @param {import("../client.js").Exchange} exchange */
  constructor(exchange) {
    super(exchange);
    this.retryAfterMs = exchange.retryAfterMs;
    /** The move of a batch that was refused. */
    this.index = /** @type {{index?: number} | undefined} */ (exchange.answer)?.index;
  }
}

export class Remote {
  #url;
  #timeoutMs;

  /** @param {string} server @param {string} id @param {number} timeoutMs */
  constructor(server, id, timeoutMs) {
    if (typeof server !== "string" || !/^https?:\/\/[^/]/i.test(server)) throw invalid("server", "must be an absolute URL");
    if (!Number.isInteger(timeoutMs) || timeoutMs < 1 || timeoutMs >= 2 ** 31) throw invalid("timeoutMs", "must be from 1 to 2,147,483,647");
    this.#url = `${server.replace(/\/?$/, "/")}games/${encodeURIComponent(id)}`;
    this.#timeoutMs = timeoutMs;
  }

  /** @param {string | undefined} token @returns {Promise<GameState>} */
  game(token) {
    return this.#request(token, "", (answer) => answer.digest);
  }

  /** @param {string | undefined} token @returns {Promise<GameRecord>} */
  record(token) {
    return this.#request(token, "/record", (answer) => answer.digest && answer.level);
  }

  /** @param {string | undefined} token @param {Batch} batch @returns {Promise<GameState>} */
  async send(token, batch) {
    return (await this.#request(token, "/moves", (answer) => answer.game.digest, JSON.stringify(batch))).game;
  }

  /** @param {string | undefined} token @param {string} path @param {(answer: any) => unknown} isWhole @param {string} [body] */
  async #request(token, path, isWhole, body) {
    const request = { method: body ? "POST" : "GET", url: this.#url + path, body };
    const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(body && { "Content-Type": "application/json" }) };
    let failure = { status: 0, retryAfterMs: 0, answer: undefined };
    try {
      const response = await fetch(request.url, { ...request, headers, signal: AbortSignal.timeout(this.#timeoutMs) });
      const answer = await response.json().catch(() => undefined);
      // A captive portal's success is no answer of the server's.
      if (response.ok && answer && isWhole(answer)) return answer;
      if (!response.ok) failure = { status: response.status, retryAfterMs: 1000 * Number(response.headers.get("Retry-After")) || 0, answer };
    } catch {
      // The request may or may not have arrived, which is what status 0 says.
    }
    throw new RequestError({ ...request, headers: {}, attempt: 1, replayed: false, ...failure });
  }
}
