// The score, moves, stars, goals and boosters, and the card at the end of a game.

import { icon, tileColor, tileName } from "./art.js";
import { byId, formatNumber, html, typedById } from "./dom.js";
import { animate } from "./effects.js";

/** @import {Game, Goal} from "./client.js" */

const FEW_MOVES = 5;
/** @type {Record<string, string | undefined>} */
const GOAL_ICONS = { score: "trophy", jelly: "jelly", crates: "crate", drops: "drop" };
/** @type {Record<string, string | undefined>} */
const HEADINGS = { won: "You won!", lost: "Level failed", finished: "Game over", out_of_moves: "Out of moves" };
/** @type {Record<string, string | undefined>} */
const REASONS = {
  goals_met: "Every goal is met.",
  move_limit: "That was the last move.",
  no_moves: "No swap is left on the board.",
  turn_limit: "The game has run as long as a game can.",
  player: "You ended the game.",
  expired: "The game was idle for too long.",
};

/** @param {Goal} goal */
function goalChip({ kind, color, remaining }) {
  const name = color ? tileName(color) : kind;
  const chip = html("li", remaining ? "goal" : "goal met", icon(color ?? GOAL_ICONS[kind] ?? "trophy"));
  chip.append(html("span", "unseen", `${name}: `), html("b", "", remaining ? formatNumber(remaining) : "✓"));
  chip.title = name;
  return chip;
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

/** @param {Game} game @param {number[]} thresholds The scores that earn the level's stars. @param {boolean} watching */
export function showGame(game, thresholds, watching) {
  showScore(game.score, thresholds);
  byId("moves").textContent = String(game.moves_left ?? "∞");
  byId("moves").classList.toggle("few", (game.moves_left ?? Infinity) <= FEW_MOVES);
  byId("reference").textContent = game.reference ?? "";
  byId("goals").replaceChildren(...(game.goals ?? []).map(goalChip));
  byId("goals-card").hidden = !game.goals?.length;
  byId("meter").hidden = !thresholds.length;
  byId("meter").ariaLabel = `${game.stars ?? 0} of ${thresholds.length} stars`;
  byId("stars").replaceChildren(...thresholds.map((threshold, index) => {
    const marker = star(index < (game.stars ?? 0));
    marker.style.left = `${(100 * threshold) / (thresholds.at(-1) || 1)}%`;
    marker.title = formatNumber(threshold);
    return marker;
  }));
  byId("end-game").hidden = watching;
  for (const booster of /** @type {const} */ (["hammer", "shuffle"])) {
    const control = typedById(booster, HTMLButtonElement);
    control.hidden = !game.boosters;
    control.disabled = watching || !game.boosters?.[booster];
    byId(`${booster}-count`).textContent = String(game.boosters?.[booster] ?? 0);
  }
}

/** @param {Game} game @param {number[]} thresholds @param {boolean} watching */
export function showEnding(game, thresholds, watching) {
  const ending = byId("ending");
  const appears = ending.hidden && game.status !== "playing";
  const paused = game.status === "out_of_moves";
  const offer = watching ? "This key can only watch." : "Take a few more, and keep going?";
  ending.hidden = game.status === "playing";
  if (ending.hidden) return;
  byId("ending-title").textContent = HEADINGS[game.status] ?? game.status;
  byId("ending-score").textContent = formatNumber(game.score);
  byId("ending-reason").textContent = paused ? offer : (REASONS[game.end_reason ?? ""] ?? "");
  byId("ending-stars").replaceChildren(...thresholds.map((_, index) => star(index < (game.stars ?? 0))));
  byId("ending-goals").replaceChildren(...(game.goals ?? []).filter((goal) => goal.remaining).map(goalChip));
  byId("paused-actions").hidden = !paused || watching;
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
