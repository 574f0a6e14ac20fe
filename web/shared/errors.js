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
  out_of_moves: "The game cannot go on as it is.",
  game_not_found: "That game is no longer on the server.",
  game_damaged: "That game is damaged, and cannot be played.",
  level_not_found: "That level is no longer in the catalogue.",
  level_changed: "Someone else has changed that level.",
  unauthorized: "That needs a key which this server knows.",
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

/** Says an error in a player's words. A refusal that has none here is shown in the server's, since trying again would not help. @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) console.warn(error);
  else if (WORDS[error.code] || error.status < 500) return WORDS[error.code] ?? `The server refused: ${error.message}.`;
  return "Something went wrong. Try again.";
}

/** Says an error to the author of a record, who needs the server's own account of a fault in it. @param {unknown} error */
export function diagnose(error) {
  return error instanceof ApiError && hasStatus(error, 400, 413, 422) ? `${error.message} (${error.code})` : explain(error);
}
