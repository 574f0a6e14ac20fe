// Has the server verify a record, and steps through what it found.

import { playTurn } from "./animation.js";
import { BoardView } from "./board.js";
import { explain, withKey } from "./connection.js";
import { button, byId, formatNumber, html, typedById } from "./dom.js";

/** @import {Move, Position, Verdict} from "./client.js" */

const view = new BoardView(byId("replay-board"));
const field = typedById("record", HTMLTextAreaElement);
/** @type {Verdict | undefined} */
let verdict;
/** The move at which the record diverges. @type {Move | undefined} */
let badMove;
/** How many turns the board has played. */
let shown = 0;
let busy = false;

/** @param {Move} move */
function cellsOfMove({ from, to, at }) {
  return /** @type {Position[]} */ ([from, to, at].filter(Boolean));
}

/** @param {Move} move */
function describe(move) {
  const cells = cellsOfMove(move).map(({ row, col }) => `(${row}, ${col})`);
  return `${move.booster ?? move.kind ?? "swap"} ${cells.join(" → ")}`;
}

/** @param {number} turn */
function goTo(turn) {
  if (!verdict?.first_board || busy) return;
  const turns = verdict.turns ?? [];
  shown = Math.max(0, Math.min(turns.length, turn));
  view.draw(turns[shown - 1]?.board ?? verdict.first_board);
  if (badMove && shown === turns.length) view.mark("diverged", ...cellsOfMove(badMove).filter((at) => view.contains(at)));
  byId("replay-position").textContent = `Turn ${shown} of ${turns.length} · ${formatNumber(turns[shown - 1]?.score ?? 0)} points`;
  [...byId("replay-moves").children].forEach((item, index) => (item.ariaCurrent = String(index === shown)));
  typedById("replay-back", HTMLButtonElement).disabled = shown === 0;
  typedById("replay-next", HTMLButtonElement).disabled = shown === turns.length;
}

/** @param {() => Promise<number>} work Gives the turn to show afterwards. */
async function exclusively(work) {
  if (busy) return;
  view.element.ariaBusy = String((busy = true));
  const turn = await work().finally(() => (view.element.ariaBusy = String((busy = false))));
  goTo(turn);
}

async function stepForward() {
  const turn = verdict?.turns?.[shown];
  if (turn) await playTurn(view, turn, turn.board);
  return shown + 1;
}

/** @param {Verdict} found */
function showVerdict({ result, divergence, turns = [], score = 0 }) {
  const where = divergence?.index === undefined ? "" : ` at move ${divergence.index + 1}`;
  byId("verdict").className = divergence ? "error" : "success";
  byId("verdict").textContent = divergence
    ? `This record is ${result}${where}: ${divergence.detail} (${divergence.reason})`
    : `This record is ${result}, and scores ${formatNumber(score)}.`;
  const lines = ["The deal", ...turns.map((turn, index) => `${index + 1}. ${describe(turn.move)}  +${formatNumber(turn.points)}`)];
  const items = lines.map((line, index) => html("li", "", button("", () => goTo(index), line)));
  if (divergence) {
    const line = badMove ? `${turns.length + 1}. ${describe(badMove)}  ${divergence.reason}` : divergence.reason;
    items.push(html("li", "diverged", button("", () => goTo(turns.length), line)));
  }
  byId("replay-moves").replaceChildren(...items);
}

async function verify() {
  verdict = undefined;
  try {
    const record = JSON.parse(field.value);
    verdict = await withKey((client) => client.replay(record));
    badMove = record.moves?.[verdict.divergence?.index ?? -1];
    showVerdict(verdict);
  } catch (error) {
    byId("verdict").className = "error";
    byId("verdict").textContent = explain(error);
    byId("replay-moves").replaceChildren();
  }
  byId("replay-empty").hidden = Boolean(verdict);
  view.element.hidden = byId("replay-controls").hidden = !verdict;
  return 0;
}

/** @param {unknown} record */
export function openReplay(record) {
  field.value = JSON.stringify(record, null, 1);
  location.hash = "replay";
  return exclusively(verify);
}

export function setUpReplay() {
  byId("verify").addEventListener("click", () => exclusively(verify));
  byId("replay-next").addEventListener("click", () => exclusively(stepForward));
  byId("replay-back").addEventListener("click", () => goTo(shown - 1));
}
