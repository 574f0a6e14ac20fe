// Has the server verify a record, and steps through what it found.

import { playTurn } from "../shared/animation.js";
import { BoardView } from "../shared/board.js";
import { ApiError } from "../client.js";
import { withKey } from "../shared/connection.js";
import { button, byId, formatNumber, html, keepingFocus, parseJson, typedById } from "../shared/dom.js";
import { diagnose } from "../shared/errors.js";
import { describeMove, describeScreen, gaugesOf } from "./evidence.js";
import { Queue } from "../shared/queue.js";
import { goToScreen } from "../shared/screens.js";
import { listOf } from "../shared/traits.js";

/** @import {Move, Position, Verdict} from "../client.js" */

const NO_SEED = "It has no seed. A record gets one when its game ends, and a seed that the backend chose is shown only to a key.";

const view = new BoardView(byId("replay-board"));
const queue = new Queue(view.element);
const field = typedById("record", HTMLTextAreaElement);
const thorough = typedById("thorough", HTMLInputElement);
const list = byId("replay-moves");
/** @type {Verdict | undefined} */
let verdict;
/** The move at which the record diverges. @type {Move | undefined} */
let badMove;
/** How many turns the board has played. */
let shown = 0;

/** @param {Move} move */
function cellsOfMove({ kind, from, to, booster, at }) {
  const isSwap = (kind || "swap") === "swap" || booster === "free_swap";
  const cells = isSwap ? [from, to] : [kind !== "grant" && booster !== "shuffle" && at];
  return /** @type {Position[]} */ (cells.filter(Boolean));
}

/** @param {Move} move */
function describe(move) {
  const cells = cellsOfMove(move).map(({ row, col }) => `(${row}, ${col})`);
  const amounts = Object.entries({ moves: move.moves, countdown: move.countdown, continues: move.continues, ...move.boosters }).filter(([, count]) => count);
  const gifts = [...amounts.map(([name, count]) => `${name} +${count}`), ...listOf(move.specials)];
  const details = cells.join(" → ") || gifts.join(", ");
  return `${move.booster || move.kind || "swap"} ${details}`;
}

/** @param {number} turn */
function goTo(turn) {
  if (!verdict?.first_board) return;
  const turns = verdict.turns ?? [];
  shown = Math.max(0, Math.min(turns.length, turn));
  view.draw(turns[shown - 1]?.board ?? verdict.first_board);
  if (badMove && shown === turns.length) view.mark("diverged", ...cellsOfMove(badMove).filter((at) => view.contains(at)));
  byId("replay-position").textContent = `Turn ${shown} of ${turns.length} · ${formatNumber(turns[shown - 1]?.score ?? 0)} points`;
  byId("move-evidence").textContent = describeMove(verdict.screen?.moves?.find(({ index }) => index === shown - 1));
  [...list.children].forEach((item, index) => (item.ariaCurrent = String(index === shown)));
  // `scrollIntoView` would move the page too, and take the board out of a phone's sight.
  list.scrollTop += list.children[shown].getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 3;
  keepingFocus(["replay-next", "replay-back"], () => {
    typedById("replay-back", HTMLButtonElement).disabled = shown === 0;
    typedById("replay-next", HTMLButtonElement).disabled = shown === turns.length;
  });
}

async function stepForward() {
  const turn = verdict?.turns?.[shown];
  // A press that is waiting should not sit through this one's animation.
  if (turn && queue.size === 1) await playTurn(view, turn);
  goTo(shown + 1);
}

/** @param {string} className @param {string} textContent */
function announce(className, textContent) {
  Object.assign(byId("verdict"), { className, textContent });
}

/** Clears the verdict. The turns stay, to be stepped through beside the text that is being edited. */
function clearVerdict() {
  announce("", "");
  byId("evidence").hidden = true;
  badMove = undefined;
  view.mark("diverged");
  list.querySelector(".diverged")?.remove();
}

/** Shows a verdict. Only an `invalid` record is red, since the other results accuse nobody. @param {Verdict} found */
function showVerdict({ result, divergence, score = 0, screen }) {
  byId("evidence").hidden = !screen;
  if (screen) Object.assign(byId("game-evidence"), { className: screen.flagged ? "caution" : "", textContent: describeScreen(screen) });
  const where = divergence?.index === undefined ? "" : ` at move ${divergence.index + 1}`;
  if (result === "valid") announce("success", `This record is valid, and scores ${formatNumber(score)}.`);
  else if (result === "invalid") announce("error", `This record is invalid${where}: ${divergence?.detail} (${divergence?.reason})`);
  else announce("caution", `This record cannot be verified. ${divergence?.detail ?? ""}`);
}

/** @param {Verdict} found */
function listMoves({ divergence, first_board, turns = [], screen }) {
  /** @param {string} className @param {string} line @param {number} turn */
  const item = (className, line, turn) => html("li", className, button("", () => queue.run(() => goTo(turn)), line));
  const lines = turns.map(({ move, points }, index) => `${index + 1}. ${describe(move)}${points ? `  +${formatNumber(points)}` : ""}`);
  const items = ["The deal", ...lines].map((line, turn) => item("", line, turn));
  for (const [index, gauges] of gaugesOf(screen?.moves ?? [])) items[index + 1].firstElementChild?.append(gauges);
  const place = badMove ? `${turns.length + 1}. ${describe(badMove)}  ` : "";
  if (divergence) items.push(item("diverged", place + divergence.reason, turns.length));
  list.replaceChildren(...(first_board ? items : []));
  byId("replay-empty").hidden = Boolean(first_board);
  view.element.hidden = byId("replay-controls").hidden = !first_board;
}

/** Has the server verify a record. The text is sent as it is, since parsing would hide a repeated field, and round a long number. @param {string} text @returns {Promise<Verdict>} */
async function judge(text) {
  try {
    return await withKey((client) => client.replay(text, { screen: true, thorough: thorough.checked }));
  } catch (error) {
    const seedless = error instanceof ApiError && error.field === "seed" && !parseJson(text)?.seed;
    return { result: "unverifiable", divergence: { reason: "", detail: seedless ? NO_SEED : diagnose(error) } };
  }
}

async function verify() {
  const text = field.value;
  clearVerdict();
  const found = await judge(text);
  if (field.value !== text) return;
  verdict = found;
  const record = parseJson(text);
  badMove = record?.moves?.[found.divergence?.index ?? -1];
  // Only a level that the server has accepted is safe to read.
  if (found.first_board) view.setLevel(record?.level ?? {});
  showVerdict(found);
  listMoves(found);
  goTo(found.divergence ? Infinity : 0);
}

/** @param {unknown} record */
export function openReplay(record) {
  field.value = JSON.stringify(record, null, 1);
  clearVerdict();
  goToScreen("replay");
  return queue.run(verify);
}

export function setUpReplay() {
  field.addEventListener("input", clearVerdict);
  thorough.addEventListener("change", () => queue.run(verify));
  byId("verify").addEventListener("click", () => queue.run(verify));
  byId("replay-next").addEventListener("click", () => queue.run(stepForward));
  byId("replay-back").addEventListener("click", () => queue.run(() => goTo(shown - 1)));
}
