// Calls the engine's C functions, and owns its memory.
//
// A garbage collector frees too late for a loop that makes a million games, and a trap leaves an instance unfit for
// use. So whatever has a handle also knows how to make it again: the least lately used is freed when there are too
// many, and after a trap all are forgotten with their instance.

import { EngineError } from "./errors.js";

/** @typedef {{memory: WebAssembly.Memory} & Record<`match3_${string}`, (...values: number[]) => number>} Exports */
/** @typedef {{open: () => number}} Owner Its `open` makes the handle anew. */

const MAX_HANDLES = 1024;
/** Holds any move, so that a turn needs no allocation for its input. */
const SCRATCH_BYTES = 4096;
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

/** Gives a handle, which the caller frees or owns. A text comes last, as in the C header. @param {string} name @param {number} [handle] @param {string} [text] */
export function make(name, handle, text) {
  return guarded((exports) => invoke(exports, name, handle, text));
}

/** Gives the text that a function returns. @param {string} name @param {number} [handle] @param {string} [text] */
export function ask(name, handle, text) {
  return guarded((exports) => takeText(exports, invoke(exports, name, handle, text)));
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

/** @param {Exports} exports @param {string} name @param {number} [handle] @param {string} [text] */
function invoke(exports, name, handle, text) {
  const call = exports[`match3_${name}`];
  const values = handle === undefined ? [] : [handle];
  if (text === undefined) return checked(exports, call(...values));
  // A UTF-16 unit takes at most three bytes.
  if (3 * text.length <= SCRATCH_BYTES) {
    const { scratch } = current();
    const { written } = encoder.encodeInto(text, bytesAt(exports, scratch, SCRATCH_BYTES));
    return checked(exports, call(...values, scratch, written));
  }
  const bytes = encoder.encode(text);
  const input = checked(exports, exports.match3_alloc(bytes.length));
  const start = exports.match3_text(input);
  bytesAt(exports, start, bytes.length).set(bytes);
  const result = call(...values, start, bytes.length);
  exports.match3_free(input);
  return checked(exports, result);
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
