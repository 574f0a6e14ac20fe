// Makes the compiler's module a seventh smaller to download: node shrink.js INPUT OUTPUT

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

/** In the module a panic ends in a trap, and nothing reads its message. So it can trap at once. */
const PANICS = /4core9panicking|slice_index_fail|slice_error_fail|unwrap_failed|expect_failed|7raw_vec12handle_error/;
/** The C functions that the package never calls. */
const UNUSED = ["error_detail", "error_field", "game_batch", "level_hash", "level_of", "level_to_json"];
const [CODE_SECTION, DATA_SECTION] = [10, 11];
/** Gzip looks back 32 KB, and a nearer match costs it less. */
const WINDOW_BYTES = 28_000;
const RUN_BYTES = 6;
/** A run of bytes that more functions have than this is always in the window. */
const MAX_SHARERS = 60;

const [input, output] = process.argv.slice(2);
const module = binaryen.readBinary(withoutLocations(readFileSync(input)));
const functions = () => Array.from({ length: module.getNumFunctions() }, (_, index) => module.getFunctionByIndex(index));

for (const each of functions()) {
  if (PANICS.test(binaryen.getFunctionInfo(each).name)) /** @type {any} */ (binaryen).Function.setBody(each, module.unreachable());
}
for (const name of UNUSED) module.removeExport(`match3_${name}`);
binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
// The lowest addresses are the far end of the stack.
binaryen.setLowMemoryUnused(true);
// These save bytes that gzip would save anyway, and leave it less to match.
for (const pass of ["inlining-optimizing", "merge-similar-functions"]) binaryen.addPassToSkip(pass);
// The second round finds what the first has laid bare.
module.optimize();
module.optimize();
module.runPasses(["strip-debug", "strip-producers", "strip-target-features"]);

const infos = functions().map(binaryen.getFunctionInfo);
for (const index of orderForGzip(bodiesIn(module.emitBinary()))) {
  const { name, params, results, vars, body } = infos[index];
  module.removeFunction(name);
  module.addFunction(name, params, results, vars, body);
}
writeFileSync(output, module.emitBinary());

/** Reads a section of a module from its start. @param {Uint8Array} wasm @param {number} id */
function readerOf(wasm, id) {
  let at = 8;
  /** @returns {number} */
  const number = () => (wasm[at] < 128 ? wasm[at++] : wasm[at++] - 128 + 128 * number());
  const sized = (length = number()) => Buffer.from(wasm.buffer, wasm.byteOffset + (at += length) - length, length);
  while (number() !== id) sized();
  number();
  return { number, sized };
}

/** Blanks the file, line and column of each panic, in place. @param {Uint8Array} wasm */
function withoutLocations(wasm) {
  const { number, sized } = readerOf(wasm, DATA_SECTION);
  // The first segment has the constants. Its address is the operand of an instruction, after its count and flags.
  const [, , , address] = Array.from({ length: 5 }, number);
  const [data, blanks] = [sized(), /** @type {number[][]} */ ([])];
  for (let at = 0; at + 16 <= data.length; at += 4) {
    const start = data.readUInt32LE(at) - address;
    const end = start + data.readUInt32LE(at + 4);
    if (start >= 0 && end < data.length && /^[\x20-\x7e]+\.rs\0$/.test(data.toString("latin1", start, end + 1))) blanks.push([at, at + 16], [start, end]);
  }
  for (const [start, end] of blanks) data.fill(0, start, end);
  return wasm;
}

/** The code of each function, as a text of bytes. @param {Uint8Array} wasm */
function bodiesIn(wasm) {
  const { number, sized } = readerOf(wasm, CODE_SECTION);
  return Array.from({ length: number() }, () => sized().toString("latin1"));
}

/** Gives the indices of the bodies, each time that of the one that shares most with those just before it. @param {string[]} bodies */
function orderForGzip(bodies) {
  /** @type {Map<string, {sharers: number[], inWindow: number}>} */
  const known = new Map();
  const runs = bodies.map((body, index) => [...new Set(Array.from(body, (_, at) => body.slice(at, at + RUN_BYTES)))].map((bytes) => {
    const run = known.get(bytes) ?? { sharers: [], inWindow: 0 };
    known.set(bytes, run);
    run.sharers.push(index);
    return run;
  }));
  const shared = bodies.map(() => 0);
  /** @param {number} index @param {1 | -1} step Into the window, or out of it. */
  const slide = (index, step) => {
    for (const run of runs[index]) {
      const isFirstOrLast = 2 * (run.inWindow += step) === 1 + step;
      if (isFirstOrLast && run.sharers.length <= MAX_SHARERS) for (const sharer of run.sharers) shared[sharer] += step / (runs[sharer].length + 20);
    }
    return step * bodies[index].length;
  };
  const order = [];
  for (let oldest = 0, bytes = 0; order.length < bodies.length; ) {
    const best = shared.indexOf(Math.max(...shared));
    order.push(best);
    shared[best] = -Infinity;
    for (bytes += slide(best, 1); bytes > WINDOW_BYTES && oldest < order.length - 1; ) bytes += slide(order[oldest++], -1);
  }
  return order;
}
