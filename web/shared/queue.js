// Runs the work on a board in order, so that animations never overlap and a press waits its turn.

export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {Map<unknown, Promise<void>>} */
  #pending = new Map();
  #element;

  /** @param {HTMLElement} element Is marked busy while there is work. */
  constructor(element) {
    this.#element = element;
  }

  /** How much work is running or waiting. */
  get size() {
    return this.#pending.size;
  }

  /** Resolves when the work that is here now is over. */
  settled() {
    return this.#last;
  }

  /** @param {() => unknown} work @param {unknown} [name] Work of one name is here at most once, as after a double click. */
  run(work, name = Symbol()) {
    const done = this.#pending.get(name) ?? this.#last.then(async () => void (await work())).finally(() => {
      this.#pending.delete(name);
      this.#element.ariaBusy = String(this.size > 0);
    });
    this.#pending.set(name, done);
    this.#last = Promise.allSettled([this.#last, done]).then(() => undefined);
    this.#element.ariaBusy = "true";
    return done;
  }
}
