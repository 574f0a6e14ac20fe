// Draws what screening found: each move's earnings, against what it earns on made-up streams.

import { formatNumber, html } from "../shared/dom.js";

/** @import {Earned, MoveEvidence, Screen} from "../client.js" */

/** Evidence from which a move is marked: e of about 3. */
const WEIGHTY = 0.5;

/** @param {number} evidence */
const signed = (evidence) => `${evidence < 0 ? "−" : "+"}${Math.abs(evidence).toFixed(2)}`;

/** @param {Screen} screen */
export function describeScreen({ evidence, flagged, over_budget_at, pace }) {
  const power = Math.floor(evidence);
  const odds = evidence < 12 ? formatNumber(Math.floor(10 ** (evidence - power)) * 10 ** power) : "a trillion";
  const found = flagged
    ? `Flagged for look-ahead: evidence ${evidence.toFixed(2)}. An honest game gets that far at most once in ${odds}.`
    : `Not flagged for look-ahead: evidence ${evidence.toFixed(2)}, and a flag takes 3.`;
  const cut = over_budget_at === undefined ? "" : ` Only the first ${over_budget_at} moves were weighed.`;
  return found + cut + (pace ? ` Its usual move took ${(pace.median_ms / 1000).toFixed(1)} s.` : "");
}

/** @param {string} unit @param {Earned} earned */
function describeEarned(unit, { real, usual, as_good, streams }) {
  return `${formatNumber(real)} ${unit}, usually ${formatNumber(usual)}; as many on ${as_good} of ${streams} other streams.`;
}

/** @param {MoveEvidence | undefined} move */
export function describeMove(move) {
  if (!move) return "";
  const goals = move.goals ? ` ${describeEarned("towards the goals", move.goals)}` : "";
  return `Evidence ${signed(move.evidence)}. ${describeEarned("points", move.points)}${goals}`;
}

/** A band for nine in ten of the other streams, and a dot for the real one. @param {Earned} earned @param {number} most */
function gauge({ real, low, high }, most) {
  // The root keeps ordinary moves apart beside one huge cascade.
  const place = (/** @type {number} */ value) => `${(100 * Math.sqrt(Math.max(0, value) / most)).toFixed(1)}%`;
  const drawn = html("span", "gauge", html("i", "band"), html("i", "dot"));
  for (const [name, value] of Object.entries({ low, high, real })) drawn.style.setProperty(`--${name}`, place(value));
  return drawn;
}

/** The row for each weighed move, by its index. All share one scale. @param {MoveEvidence[]} moves */
export function gaugesOf(moves) {
  const [mostPoints, mostGoals] = /** @type {const} */ (["points", "goals"]).map((by) =>
    moves.reduce((most, move) => Math.max(most, move[by]?.real ?? 0, move[by]?.high ?? 0), 1),
  );
  return new Map(
    moves.map((move) => {
      const gauges = [gauge(move.points, mostPoints), ...(move.goals ? [gauge(move.goals, mostGoals)] : [])];
      const row = html("span", move.evidence >= WEIGHTY ? "weighed weighty" : "weighed", ...gauges, html("b", "", signed(move.evidence)));
      row.title = describeMove(move);
      return [move.index, row];
    }),
  );
}
