// Calls the engine's C functions, and owns its memory.
//
// A garbage collector frees too late for a loop that makes a million games, and a trap leaves an instance unfit for
// use. So whatever has a handle also knows how to make it again: the least lately used is freed when there are too
// many, and after a trap all are forgotten with their instance.

import { EngineError } from "./errors.js";

/** @typedef {{memory: WebAssembly.Memory} & Record<`match3_${string}`, (...values: number[]) => number>} Exports */
/** @typedef {{open: () => number}} Owner Its `open` makes the handle anew. */
/** @typedef {string | undefined} Text Where there is none, the pointer is null. */

const MAX_HANDLES = 1024;
/** Holds any move, so that a turn needs no allocation for its input. */
const SCRATCH_BYTES = 4096;
/** Of UTF-8, for a unit of UTF-16. */
const MAX_BYTES_A_UNIT = 3;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** @type {WebAssembly.Module | undefined} */
let compiled;
/** @type {{exports: Exports, scratch: number, handles: Map<Owner, number>, latest?: Owner} | undefined} */
let running;

export const isReady = () => compiled !== undefined;

/** @param {WebAssembly.Module} module */
export async function useModule(module) {
  running = start(await WebAssembly.instantiate(module));
  compiled = module;
}

/** Gives a handle, which the caller frees or owns. Texts come last, as in the C header. @param {string} name @param {number} [handle] @param {Text[]} texts */
export function make(name, handle, ...texts) {
  return guarded((exports) => invoke(exports, name, handle, texts));
}

/** Gives the text that a function returns. @param {string} name @param {number} [handle] @param {Text[]} texts */
export function ask(name, handle, ...texts) {
  return guarded((exports) => takeText(exports, invoke(exports, name, handle, texts)));
}

/** Lends `use` a level. @template T @param {string} json @param {(level: number) => T} use */
export function withLevel(json, use) {
  const level = make("level_from_json", undefined, json);
  return freeOnError(level, () => {
    const made = use(level);
    guarded((exports) => exports.match3_free(level));
    return made;
  });
}

/** @template T @param {number} handle @param {() => T} work */
export function freeOnError(handle, work) {
  try {
    return work();
  } catch (error) {
    // After a trap there is no instance, and nothing to free.
    running?.exports.match3_free(handle);
    throw error;
  }
}

/** The owner's handle, which is good until the next call of this function. @param {Owner} owner */
export function handleOf(owner) {
  const instance = current();
  const { handles } = instance;
  const handle = handles.get(owner) ?? owner.open();
  if (instance.latest === owner) return handle;
  handles.delete(owner);
  handles.set(owner, handle);
  instance.latest = owner;
  if (handles.size > MAX_HANDLES) {
    const [[oldest, unused]] = handles;
    handles.delete(oldest);
    guarded((exports) => exports.match3_free(unused));
  }
  return handle;
}

function current() {
  if (!compiled) throw new EngineError({ code: "not_initialized", detail: "await init() first" });
  try {
    return (running ??= start(new WebAssembly.Instance(compiled)));
  } catch (cause) {
    throw new EngineError({ code: "internal", detail: `the engine could not start again: ${cause}` }, { cause });
  }
}

/** @param {WebAssembly.Instance} instance @returns {NonNullable<typeof running>} */
function start(instance) {
  const exports = /** @type {Exports} */ (instance.exports);
  return { exports, scratch: exports.match3_text(exports.match3_alloc(SCRATCH_BYTES)), handles: new Map() };
}

/** @template T @param {(exports: Exports) => T} work */
function guarded(work) {
  const { exports } = current();
  try {
    return work(exports);
  } catch (cause) {
    if (cause instanceof EngineError) throw cause;
    running = undefined;
    throw new EngineError({ code: "internal", detail: `the engine failed, and the call changed nothing: ${cause}` }, { cause });
  }
}

/** @param {Exports} exports @param {string} name @param {number | undefined} handle @param {Text[]} texts */
function invoke(exports, name, handle, texts) {
  const values = handle === undefined ? [] : [handle];
  /** @type {number[]} */
  const inputs = [];
  try {
    for (const text of texts) {
      if (text === undefined) {
        values.push(0, 0);
      } else if (texts.length === 1 && MAX_BYTES_A_UNIT * text.length <= SCRATCH_BYTES) {
        const { scratch } = current();
        values.push(scratch, encoder.encodeInto(text, bytesAt(exports, scratch, SCRATCH_BYTES)).written);
      } else {
        const bytes = encoder.encode(text);
        const input = checked(exports, exports.match3_alloc(bytes.length));
        inputs.push(input);
        values.push(exports.match3_text(input), bytes.length);
        bytesAt(exports, exports.match3_text(input), bytes.length).set(bytes);
      }
    }
    return checked(exports, exports[`match3_${name}`](...values));
  } finally {
    for (const input of inputs) exports.match3_free(input);
  }
}

/** @param {Exports} exports @param {number} handle */
function checked(exports, handle) {
  if (exports.match3_error_code(handle)) throw new EngineError(JSON.parse(takeText(exports, handle)));
  return handle;
}

/** @param {Exports} exports @param {number} handle */
function takeText(exports, handle) {
  const text = decoder.decode(bytesAt(exports, exports.match3_text(handle), exports.match3_text_length(handle)));
  exports.match3_free(handle);
  return text;
}

/** A view is never kept, since it dies when the memory grows. @param {Exports} exports @param {number} start @param {number} length */
function bytesAt(exports, start, length) {
  return new Uint8Array(exports.memory.buffer, start >>> 0, length);
}
