// Brings a device and the server to the same game.
//
// It holds no lock. Sending is safe to repeat, and each answer is checked against the ledger as it is by then, so
// the player may play on, and other tabs may sync, while a request is out.

import { EngineError } from "../errors.js";
import { confirm, dropFrom, hasNews, knowledgeOf, rebase } from "./ledger.js";
import { RequestError } from "./remote.js";

/** @import {Ledger} from "./ledger.js" */
/** @import {Batch, Remote} from "./remote.js" */
/** @typedef {(change: (ledger: Ledger) => Ledger) => Promise<Ledger>} Update */

/** The server takes 64 KiB and 1,000 moves. A move with its claims is under 200 bytes. */
const MAX_MOVES_A_BATCH = 300;
/** The longest game is 34 full batches. The rest is for smaller ones, and for other devices that get in between. */
const MAX_ROUNDS = 500;

/** Resolves when the server has every move, and the ledger has all that the server had. @param {Remote} remote @param {Update} update */
export async function synchronize(remote, update) {
  let size = MAX_MOVES_A_BATCH;
  let ledger = await update((stored) => stored);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const batch = hasNews(ledger) ? batchOf(ledger, size) : undefined;
    try {
      const served = await (batch ? remote.send(ledger.token, batch) : remote.game(ledger.token));
      let follows = false;
      ledger = await update((stored) => {
        const confirmed = confirm(stored, served);
        follows = confirmed !== undefined;
        return confirmed ?? stored;
      });
      if (!follows) ledger = await catchUp(remote, update, ledger);
    } catch (error) {
      if (!(error instanceof RequestError) || !batch) throw error;
      if (error.status === 413 && batch.moves.length > 1) size = Math.ceil(batch.moves.length / 2);
      else ledger = await settleRefusal(remote, update, ledger, batch, error);
    }
    if (!hasNews(ledger)) return;
  }
  throw new EngineError({ code: "sync_unfinished", detail: `moves are still unsent after ${MAX_ROUNDS} rounds; sync again` });
}

/** @param {Ledger} ledger @param {number} size @returns {Batch} */
function batchOf({ confirmed, unsent, givenUp }, size) {
  const finishes = givenUp && unsent.length <= size;
  return { expected_turn: confirmed.length, moves: unsent.slice(0, size), ...(finishes && { finish: true }) };
}

/** @param {Remote} remote @param {Update} update @param {Ledger} before */
async function catchUp(remote, update, before) {
  const record = await remote.record(before.token);
  // What another tab has learnt meanwhile may be newer than this record, which would then look like a restore.
  return update((stored) => (knowledgeOf(stored) === knowledgeOf(before) ? rebase(stored, record) : stored));
}

/**
 * A move is dropped only if the server refuses that very move, on a game that this device knows in full.
 * @param {Remote} remote @param {Update} update @param {Ledger} before @param {Batch} batch @param {RequestError} refusal
 */
async function settleRefusal(remote, update, before, batch, refusal) {
  if (![409, 422].includes(refusal.status) || refusal.code === "not_offline") throw refusal;
  const after = await catchUp(remote, update, before);
  if (knowledgeOf(after) !== knowledgeOf(before)) return after;
  const move = batch.moves[refusal.index ?? -1];
  if (!move || refusal.code === "stale_turn") throw refusal;
  return update((stored) => dropFrom(stored, move, refusal.code));
}
