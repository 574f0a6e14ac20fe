// What the player is told.

import { PICTURES } from "./art.js";

/** @import {DroppedMoves, GameState, Goal, Saga} from "match3-engine" */

/** @param {number} count @param {string} noun */
const some = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {Record<string, string>} */
const COLORS = { R: "🔴", G: "🟢", B: "🔵", Y: "🟡", P: "🟣", O: "🟠", W: "⚪", N: "🟤" };
/** @type {Record<string, string>} */
const REASONS = {
  game_damaged: "its save was damaged",
  game_not_found: "the server no longer has the game",
  game_over: "the game had ended on the server",
  games_lost: "the server lost them",
  grant_lost: "the server lost a gift or a purchase",
  level_not_found: "the level has been withdrawn",
  over_allowance: "the extras had been spent",
  pass_closed: "the pass had ended",
  pass_not_found: "the server no longer has the pass",
  stale_turn: "another device played first",
  wrong_number: "another device played first",
};

/** "12-castle" is "Castle". @param {string} name */
export const titleOf = (name) => name.replace(/^\d+-/, "").replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());

/** @param {Goal} goal */
export function goalText({ kind, color = "", name, special, remaining }) {
  const what = name ?? special ?? kind;
  return `${COLORS[color] ?? PICTURES[what] ?? PICTURES[what.slice(0, -1)] ?? what} ${remaining ? remaining.toLocaleString("en") : "✓"}`;
}

/** @param {GameState} game */
export function endingText({ status, end_reason, waiting_for, stars = 0 }) {
  // The server ended it, which is no defeat of the player's.
  if (end_reason === "expired" || end_reason === "void") return "This game was left too long, or was cancelled";
  if (status === "out_of_moves") return { moves: "Out of moves", countdown: "A fuse has run out", board: "No swap is left: use a booster" }[waiting_for ?? "moves"];
  return { playing: "", won: `You won! ${"⭐".repeat(stars)}`, lost: "Not this time", finished: "Game over" }[status];
}

/** @param {DroppedMoves} report */
export function droppedText({ code, level, moves, games }) {
  const extras = moves.filter(({ kind }) => kind === "grant").length;
  const what = moves.length ? some(moves.length - extras, "move") + (extras ? ` and ${some(extras, "extra")}` : "") : some(games ?? 1, "game");
  return `${what}${level ? ` on ${titleOf(level)}` : ""} did not count: ${REASONS[code] ?? code}.`;
}

/** @param {Saga} saga */
export function syncText({ synced, syncError, dropped, games }) {
  const unsent = games.filter((game) => !game.synced).length;
  if (dropped.length) return "Something was not saved";
  if (syncError?.code === "no_answer") return unsent ? `No signal: ${some(unsent, "game")} to send` : "No signal";
  if (syncError) return `Cannot sync: ${syncError.code}`;
  return synced ? "All saved" : "Saving…";
}
