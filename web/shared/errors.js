// Errors in words. The list of requests has each as the server sent it.

import { ApiError } from "../client.js";

const BUSY = "The server is busy. Try again in a moment.";
const UNANSWERED = "The server did not answer. Check your connection, and try again.";
export const CHANGED = "The game had changed. This is how it stands now.";
/** @type {Record<string, string | undefined>} */
const WORDS = {
  no_match: "That swap makes no match.",
  not_adjacent: "Only neighbours can swap.",
  off_board: "That is off the board.",
  hole: "There is no tile there.",
  immovable: "Something there is in the way.",
  no_power_up: "There is no power-up there.",
  no_effect: "That would change nothing, so the booster was not used.",
  no_booster: "That booster is used up.",
  stale_turn: CHANGED,
  too_soon: "Not so fast.",
  not_started: "This game has not been started.",
  game_over: "This game is over.",
  out_of_moves: "You are out of moves.",
  game_not_found: "That game is no longer on the server.",
  unauthorized: "That needs a key which this server knows.",
  forbidden: "That key can only watch games and verify records.",
  no_answer: UNANSWERED,
  request_timeout: UNANSWERED,
  outcome_unknown: UNANSWERED,
  rate_limited: BUSY,
  overloaded: BUSY,
  storage_unavailable: BUSY,
};

/** @param {unknown} error @param {number[]} statuses */
export function hasStatus(error, ...statuses) {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** For a player. @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) console.warn(error);
  return (error instanceof ApiError && WORDS[error.code]) || "Something went wrong. Try again.";
}

/** For the author of a level or a record, who needs the server's own account of a fault in it. @param {unknown} error */
export function diagnose(error) {
  return error instanceof ApiError && hasStatus(error, 400, 413, 422) ? `${error.message} (${error.code})` : explain(error);
}
