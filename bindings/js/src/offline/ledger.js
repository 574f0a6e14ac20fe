// What a device knows of an offline game, and how the server's answers change that. Nothing here waits or sends.

import { EngineError } from "../errors.js";
import { Game } from "../game.js";

/** @import {DroppedMoves, GameRecord, GameState, Level, RecordedMove, Turn} from "../types.js" */

/**
 * @typedef {object} Ledger
 * @property {number} format
 * @property {string} [token]
 * @property {Level} level
 * @property {string} seed
 * @property {string} [deal]
 * @property {RecordedMove[]} confirmed The moves that the server has, grants included.
 * @property {string} [endReason] Why the server's game has ended, if it has.
 * @property {RecordedMove[]} unsent Those that follow, and may or may not have landed.
 * @property {boolean} givenUp
 * @property {DroppedMoves[]} dropped
 */

const FORMAT = 1;
/** Beyond this, reports are joined to the last, so that no move goes unreported. */
const MAX_REPORTS = 100;
/** As many as one game can have. */
const MAX_MOVES_A_REPORT = 10_000;

/** @param {Level} level @param {string} seed @param {string} [deal] @returns {Ledger} */
export function newLedger(level, seed, deal) {
  return { format: FORMAT, level, seed, deal, confirmed: [], unsent: [], givenUp: false, dropped: [] };
}

/** @param {string} text @returns {Ledger} */
export function readLedger(text) {
  try {
    const ledger = JSON.parse(text);
    if (ledger.format !== FORMAT) throw new Error(`its format is ${ledger.format}, and this release reads ${FORMAT}`);
    if (![ledger.confirmed, ledger.unsent, ledger.dropped].every(Array.isArray)) throw new Error("it lacks a list");
    return ledger;
  } catch (cause) {
    throw damaged(cause);
  }
}

/** The game that the player sees. @param {Ledger} ledger */
export function replay(ledger) {
  try {
    const game = Game.resume({ level: ledger.level, seed: ledger.seed, deal: ledger.deal, moves: lineOf(ledger) });
    if (ledger.givenUp || ledger.endReason) game.finish();
    return game;
  } catch (cause) {
    throw damaged(cause);
  }
}

/** Ledgers with the same position replay to the same game. @param {Ledger} ledger */
export function positionOf({ confirmed, unsent, givenUp, endReason }) {
  return `${(unsent.at(-1) ?? confirmed.at(-1))?.digest} ${givenUp || Boolean(endReason)}`;
}

/** Changes whenever the device learns something from the server. @param {Ledger} ledger */
export function knowledgeOf({ confirmed, endReason }) {
  return `${confirmed.at(-1)?.digest} ${endReason}`;
}

/** @param {Ledger} ledger */
export function hasNews({ unsent, givenUp, endReason }) {
  return unsent.length > 0 || (givenUp && !endReason);
}

/** @param {Turn} turn @returns {RecordedMove} */
export function recorded({ move, game }) {
  return { ...move, score: game.score, digest: game.digest };
}

/**
 * Notes how far the server has come. Gives nothing if the server's game is not on this device's line.
 * @param {Ledger} ledger @param {GameState} served @returns {Ledger | undefined}
 */
export function confirm(ledger, { turn, digest, end_reason: endReason }) {
  const line = lineOf(ledger);
  const isOnLine = turn >= ledger.confirmed.length && (turn === 0 || line[turn - 1]?.digest === digest);
  const agreesOnEnd = endReason ? turn === line.length : !ledger.endReason;
  if (!isOnLine || !agreesOnEnd) return undefined;
  return { ...ledger, confirmed: line.slice(0, turn), unsent: line.slice(turn), endReason };
}

/**
 * Starts again from the server's record, and plays on it the moves that it lacks. After a restore from a backup,
 * those include moves that it once confirmed.
 * @param {Ledger} ledger @param {GameRecord} record @returns {Ledger}
 */
export function rebase(ledger, record) {
  const confirmed = (record.moves ?? []).map((move) => ({ ...move, meta: undefined }));
  const rebased = { ...ledger, confirmed, endReason: record.meta?.end_reason, unsent: /** @type {RecordedMove[]} */ ([]) };
  const [ours, theirs] = [lineOf(ledger), confirmed].map((moves) => moves.filter(changesBoard));
  const fork = ours.findIndex((move, index) => !theirs[index] || identityOf(move) !== identityOf(theirs[index]));
  const game = replay({ ...rebased, givenUp: false });
  if (fork < 0) return rebased;

  const missing = ours.slice(fork);
  for (const [index, move] of missing.entries()) {
    // A move means nothing on a board other than the one that it was chosen on.
    if (fork < theirs.length || move.kind === "grant") return report(rebased, missing.slice(index), "stale_turn");
    try {
      rebased.unsent.push(recorded(game.play(move)));
    } catch (error) {
      if (!(error instanceof EngineError) || error.code === "internal") throw error;
      return report(rebased, missing.slice(index), error.code);
    }
  }
  return rebased;
}

/** Gives up an unsent move that the server refused, and all after it. @param {Ledger} ledger @param {RecordedMove} move @param {string} code */
export function dropFrom(ledger, move, code) {
  const index = ledger.unsent.findIndex(({ digest }) => digest === move.digest);
  if (index < 0) return ledger;
  return report({ ...ledger, unsent: ledger.unsent.slice(0, index) }, ledger.unsent.slice(index), code);
}

/** @param {Ledger} ledger @param {RecordedMove[]} moves @param {string} code @returns {Ledger} */
function report(ledger, moves, code) {
  const kept = ledger.dropped.slice(0, MAX_REPORTS - 1);
  const joined = [...(ledger.dropped[MAX_REPORTS - 1]?.moves ?? []), ...moves].slice(-MAX_MOVES_A_REPORT);
  // The player gave up a game that is no longer the one in front of them.
  return { ...ledger, givenUp: false, dropped: [...kept, { code, moves: joined }] };
}

/** @param {Ledger} ledger */
function lineOf({ confirmed, unsent }) {
  return [...confirmed, ...unsent];
}

/** @param {RecordedMove} move */
function changesBoard({ kind, specials }) {
  return kind !== "grant" || Boolean(specials?.length);
}

/** @param {RecordedMove} move */
function identityOf({ kind = "swap", booster, grant_id, from, to, at }) {
  return JSON.stringify([kind, booster, grant_id, [from, to, at].map((cell) => [cell?.row, cell?.col])]);
}

/** @param {unknown} cause */
function damaged(cause) {
  if (cause instanceof EngineError && ["not_initialized", "internal"].includes(cause.code)) return cause;
  const detail = `the game cannot be read: ${cause instanceof Error ? cause.message : cause}`;
  return new EngineError({ code: "game_damaged", detail }, { cause });
}
