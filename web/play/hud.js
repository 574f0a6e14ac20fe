// The score, moves, stars, goals and boosters, and the card at the end of a game.

import { icon, tileColor } from "../shared/art.js";
import { button, byId, formatNumber, html, typedById } from "../shared/dom.js";
import { animate } from "../shared/effects.js";
import { subjectOf } from "../shared/goals.js";

/** @import {Game, Goal, Goods, Level} from "../client.js" */

export const BOOSTERS = /** @type {const} */ (["hammer", "row", "column", "free_swap", "shuffle"]);
const FEW_MOVES = 5;
/** @type {Record<string, string | undefined>} */
const HEADINGS = { won: "You won!", lost: "Level failed", finished: "Game over" };
/** What a game can wait for: how to say it, and the grant that helps. @type {Record<string, {heading: string, words: string, label: string, goods: Goods}>} */
const WAITS = {
  moves: { heading: "Out of moves", words: "Take a few more, and keep going?", label: "+5 moves", goods: { moves: 5 } },
  countdown: { heading: "Countdown over", words: "A piece has counted down to 0. Wind it back, and keep going?", label: "+5 to each countdown", goods: { countdown: 5 } },
  board: { heading: "No swap is left", words: "A shuffle did not help. A booster may open the board.", label: "+1 hammer", goods: { boosters: { hammer: 1 } } },
};
/** @type {Record<string, string | undefined>} */
const REASONS = {
  goals_met: "Every goal is met.",
  move_limit: "That was the last move.",
  countdown: "A countdown ran out.",
  no_moves: "No swap is left on the board.",
  turn_limit: "The game has run as long as a game can.",
  player: "You ended the game.",
  time_limit: "Time is up.",
  expired: "The game has expired.",
  void: "The game was cancelled, and does not count.",
};

/** @param {Game} game It is `out_of_moves`. */
export function waitOf({ waiting_for: lack = "" }) {
  return WAITS[lack] ?? WAITS.moves;
}

/** @param {Goal} goal @param {Level} level */
function goalChip(goal, level) {
  const [name, picture] = subjectOf(goal, level);
  const count = html("b", "", goal.remaining ? formatNumber(goal.remaining) : "✓");
  const chip = html("li", goal.remaining ? "goal" : "goal met", picture, html("span", "unseen", `${name}: `), count);
  chip.title = name;
  return chip;
}

/** A press on a goal sends the event `explain`, with the goal as its detail. @param {Goal[]} goals @param {Level} level */
export function showGoals(goals, level) {
  const list = byId("goals");
  const before = [...list.children].map((chip) => chip.textContent);
  const focused = [...list.children].findIndex((chip) => chip.contains(document.activeElement));
  const chips = goals.map((goal) => {
    const chip = goalChip(goal, level);
    const ask = button("", () => list.dispatchEvent(new CustomEvent("explain", { detail: goal })));
    chip.append(Object.assign(ask, { ariaLabel: `About ${chip.title}` }));
    return chip;
  });
  list.replaceChildren(...chips);
  chips[focused]?.querySelector("button")?.focus({ preventScroll: true });
  byId("goals-card").hidden = !goals.length;
  chips.forEach((chip, index) => chip.textContent !== before[index] && animate(chip, { scale: [1.15, 1] }, 250));
}

/** @param {boolean} earned */
function star(earned) {
  return html("span", earned ? "star earned" : "star", icon("star"));
}

/** @param {number} score @param {number[]} thresholds */
export function showScore(score, thresholds) {
  const label = byId("score");
  if (label.textContent !== formatNumber(score)) animate(label, { scale: [1.2, 1] }, 250);
  label.textContent = formatNumber(score);
  byId("meter-fill").style.width = `${Math.min(100, (100 * score) / (thresholds.at(-1) || 1))}%`;
}

/** Why a game ended, in words. @param {Game} game */
export function reasonOf({ end_reason: reason = "" }) {
  return REASONS[reason] ?? "";
}

/** Takes the last game's figures off the screen. */
export function clearFigures() {
  showGame({ score: 0 }, {}, true);
  byId("moves").textContent = "–";
}

/** @param {Partial<Game> & {score: number}} game @param {Level} level @param {boolean} watching */
export function showGame(game, level, watching) {
  const thresholds = level.stars ?? [];
  showScore(game.score, thresholds);
  byId("moves").textContent = String(game.moves_left ?? "∞");
  byId("moves").classList.toggle("few", (game.moves_left ?? Infinity) <= FEW_MOVES);
  byId("reference").textContent = game.reference ?? "";
  showGoals(game.goals ?? [], level);
  byId("meter").hidden = !thresholds.length;
  byId("meter").ariaLabel = `${game.stars ?? 0} of ${thresholds.length} stars`;
  byId("stars").replaceChildren(...thresholds.map((threshold, index) => {
    const marker = star(index < (game.stars ?? 0));
    marker.style.left = `${(100 * threshold) / (thresholds.at(-1) || 1)}%`;
    marker.title = formatNumber(threshold);
    return marker;
  }));
  byId("end-game").hidden = watching;
  for (const booster of BOOSTERS) {
    const control = typedById(booster, HTMLButtonElement);
    control.hidden = !game.boosters?.[booster] && !level.boosters?.[booster];
    control.disabled = watching || !game.boosters?.[booster];
    byId(`${booster}-count`).textContent = String(game.boosters?.[booster] ?? 0);
  }
}

/** @param {Game} game @param {Level} level @param {boolean} watching */
export function showEnding(game, level, watching) {
  const ending = byId("ending");
  const appears = ending.hidden && game.status !== "playing";
  const paused = game.status === "out_of_moves";
  const wait = waitOf(game);
  const offer = watching ? "This key can only watch." : wait.words;
  ending.hidden = game.status === "playing";
  if (ending.hidden) return;
  byId("ending-title").textContent = paused ? wait.heading : game.end_reason === "void" ? "Game cancelled" : (HEADINGS[game.status] ?? game.status);
  byId("ending-score").textContent = formatNumber(game.score);
  byId("ending-reason").textContent = paused ? offer : reasonOf(game);
  byId("ending-stars").replaceChildren(...(level.stars ?? []).map((_, index) => star(index < (game.stars ?? 0))));
  byId("ending-goals").replaceChildren(...(game.goals ?? []).filter((goal) => goal.remaining).map((goal) => goalChip(goal, level)));
  byId("paused-actions").hidden = !paused || watching;
  byId("continue").textContent = `Continue: ${wait.label}`;
  byId("use-booster").hidden = game.waiting_for !== "board" || !BOOSTERS.some((booster) => game.boosters?.[booster]);
  byId("ended-actions").hidden = paused;
  byId("next-level").hidden = game.status === "lost";
  if (!appears) return;
  byId("ending-card").focus();
  if (game.status === "won") throwConfetti(ending);
}

/** @param {HTMLElement} stage */
function throwConfetti(stage) {
  for (let index = 0; index < 48; index++) {
    const piece = html("i", "confetti");
    piece.style.background = tileColor("RGBYPO"[index % 6]);
    piece.style.left = `${100 * Math.random()}%`;
    stage.append(piece);
    const frames = { translate: ["0 0", `${160 * Math.random() - 80}px ${stage.clientHeight + 40}px`], rotate: ["0deg", `${900 * Math.random()}deg`] };
    animate(piece, frames, 1500 + 1200 * Math.random(), { delay: 700 * Math.random(), easing: "ease-in" }).then(() => piece.remove());
  }
}
