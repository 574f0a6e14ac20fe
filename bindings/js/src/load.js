// Finds and compiles the WebAssembly module.

import { EngineError } from "./errors.js";
import { isReady, useModule } from "./module.js";

/** @typedef {string | URL | Response | BufferSource | WebAssembly.Module} ModuleSource */

/** @type {Promise<void> | undefined} */
let loading;

/**
 * Loads the engine. Await it once before any other use; after a failure it can be called again.
 * @param {ModuleSource} [source] The package's `match3.wasm`, if it is not beside this file.
 */
export async function init(source) {
  if (isReady()) return;
  loading ??= compile(source).then(useModule).catch((cause) => {
    loading = undefined;
    throw new EngineError({ code: "load_failed", detail: `match3.wasm could not be loaded: ${cause}` }, { cause });
  });
  await loading;
}

/** Bundlers know this spelling of the default, and copy the file. @param {ModuleSource} source */
async function compile(source = new URL("./match3.wasm", import.meta.url)) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) source = await read(source);
  if (!(source instanceof Response)) return WebAssembly.compile(/** @type {BufferSource} */ (source));
  if (!source.ok) throw new Error(`${source.url} answered HTTP ${source.status}`);
  // Streaming would save little at this size, and fails where a host gives the file the wrong media type.
  return WebAssembly.compile(await source.arrayBuffer());
}

/** @param {string | URL} url @returns {Promise<Response | BufferSource>} */
function read(url) {
  // Node cannot fetch a file, and bundlers would follow an import of its file system.
  const files = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:fs/promises");
  return files && String(url).startsWith("file:") ? files.readFile(new URL(url)) : fetch(url);
}
