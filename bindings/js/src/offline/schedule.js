// When to sync, for a game that does so by itself.

import { RequestError } from "./remote.js";

/** Quick moves share a request. */
const GATHER_MS = 1000;
const MAX_BACKOFF_MS = 60_000;
/** About 20 minutes. After that it waits for a move, the network's return or the page's. */
const MAX_FAILURES = 30;

export class Schedule {
  #sync;
  #failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #stopped = new AbortController();

  /** @param {() => Promise<unknown>} sync It tells this schedule how it ends. */
  constructor(sync) {
    this.#sync = sync;
    const wake = () => {
      this.#failures = 0;
      this.#runIn(0);
    };
    const { signal } = this.#stopped;
    globalThis.addEventListener?.("online", wake, { signal });
    // Leaving the page may be the last chance to send, and coming back the first to learn of a grant.
    globalThis.document?.addEventListener("visibilitychange", wake, { signal });
    wake();
  }

  moved() {
    if (this.#timer === undefined) this.#runIn(GATHER_MS);
  }

  succeeded() {
    this.#failures = 0;
  }

  /** @param {unknown} error */
  failed(error) {
    const isRequest = error instanceof RequestError;
    const isFinal = isRequest && error.status >= 400 && error.status < 500 && ![408, 429].includes(error.status);
    if (isFinal || ++this.#failures >= MAX_FAILURES) return;
    // Jitter keeps devices that failed together from returning together.
    const backoff = Math.min(GATHER_MS * 2 ** this.#failures, MAX_BACKOFF_MS) * (0.5 + Math.random() / 2);
    this.#runIn(backoff + (isRequest ? error.retryAfterMs : 0));
  }

  stop() {
    this.#stopped.abort();
    clearTimeout(this.#timer);
  }

  /** @param {number} delayMs */
  #runIn(delayMs) {
    if (this.#stopped.signal.aborted) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      // The game shows the failure as its `syncError`.
      this.#sync().catch(() => {});
    }, delayMs);
  }
}
