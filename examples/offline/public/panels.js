// The counters, the sync light, and the card that covers the board.

import { NAMES, picture } from "./board.js";

/** @import {GameState, OfflineGame} from "match3-engine" */
/** @typedef {{title: string, text: string, buttons: Record<string, () => void>}} Card */

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {number} count */
export const moves = (count) => `${count} ${count === 1 ? "move" : "moves"}`;

/** @param {GameState} state */
export function showCounters({ moves_left, score, stars = 0, goals = [] }) {
  find("#moves").textContent = String(moves_left ?? "∞");
  find("#score").textContent = score.toLocaleString("en");
  find("#stars").textContent = "★".repeat(stars).padEnd(3, "☆");
  find("#goals").replaceChildren(...goals.flatMap(({ color = "", remaining }) => [
    Object.assign(picture([`tile-${color}`]), { role: "img", ariaLabel: NAMES[color] }),
    Object.assign(document.createElement("b"), { textContent: remaining || "✓" }),
  ]));
}

/** @param {OfflineGame[]} games Those that have ended may still have moves to send. */
export function showSync(games) {
  const unsent = games.reduce((sum, game) => sum + game.unsent, 0);
  const waiting = games.filter((game) => !game.synced);
  const failure = waiting.find((game) => game.syncError)?.syncError;
  const why = !failure ? "Saving" : failure.code === "no_answer" ? "No signal" : `Not saved (${failure.code})`;
  find("#sync").dataset.synced = String(waiting.length === 0);
  find("#sync").textContent = waiting.length === 0 ? "All saved" : `${why}: ${unsent ? moves(unsent) : "a result"} to send`;
}

/** @param {Card} [card] */
export function showCard(card) {
  const [wasHidden, previous] = [find("#card").hidden, find("#card p").textContent];
  find("#card").hidden = !card;
  find("#board").inert = Boolean(card);
  if (!card || (!wasHidden && previous === card.text)) return;
  find("#card h2").textContent = card.title;
  find("#card p").textContent = card.text;
  find("#card div").replaceChildren(...Object.entries(card.buttons).map(([textContent, onclick]) =>
    Object.assign(document.createElement("button"), { textContent, onclick })));
  find("#card button").focus();
}
