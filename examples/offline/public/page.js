// Shows a saga and a game around the board.

import { droppedText, endingText, goalText, syncText, titleOf } from "./words.js";

/** @import {GameState, Goal, Saga} from "match3-engine" */

/** How many moves a player gets at a time. */
export const EXTRA = 5;
const BOOSTERS = /** @type {const} */ ([["hammer", "🔨"], ["row", "↔️"], ["shuffle", "🔀"]]);

/** @param {string} selector */
export const $ = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Each level's button has its name as its `value`. @param {Saga} saga */
export function showMap({ levels, best, gamesLeft, allowance }) {
  $("#stock").textContent = `${gamesLeft} games and ${allowance.moves ?? 0} extra moves left`;
  const next = levels.find(({ name }) => !best[name]);
  const along = levels.map((_, index) => 36 + 24 * Math.sin(index));
  $("#road").setAttribute("viewBox", `0 0 100 ${levels.length}`);
  $("#road polyline").setAttribute("points", along.map((x, index) => `${x},${index + 0.5}`).join(" "));
  $("#levels").replaceChildren($("#road"), ...levels.map(({ name }, index) => make(
    "button",
    { value: name, className: best[name] ? "won" : name === next?.name ? "next" : "", style: `--along: ${along[index]}%` },
    make("b", {}, String(index + 1)),
    make("span", {}, `${titleOf(name)}\n${"⭐".repeat(best[name] ? best[name].stars ?? 1 : 0)}`),
  )));
}

/** @param {Goal[]} goals */
export function showGoals(goals) {
  $("#goals").replaceChildren(...goals.map((goal) => make("span", {}, goalText(goal))));
}

/** @param {number} score */
export function showScore(score) {
  $("#score").textContent = score.toLocaleString("en");
}

/** Each booster's button has its name as its `value`. @param {GameState} game @param {Saga} saga @param {string} [armed] */
export function showGame(game, { allowance }, armed) {
  const { end_reason: ended, waiting_for: lack } = game;
  $("#moves").textContent = String(game.moves_left ?? "∞");
  $("#board").dataset.turn = String(game.turn);
  showScore(game.score);
  showGoals(game.goals ?? []);
  $("#helps").hidden = $("#boosters").hidden = Boolean(ended);
  $("#more").hidden = game.moves_left === undefined || lack !== undefined;
  $("#more").disabled = (allowance.moves ?? 0) < EXTRA;
  $("#boosters").replaceChildren(...BOOSTERS.map(([booster, icon]) => {
    const count = (game.boosters?.[booster] ?? 0) + (allowance.boosters?.[booster] ?? 0);
    const button = make("button", { value: booster, title: booster, disabled: !count }, `${icon} ${count}`);
    button.setAttribute("aria-pressed", String(armed === booster));
    return button;
  }));

  $("#ending").hidden = game.status === "playing" || armed !== undefined;
  $("#ending p").textContent = endingText(game);
  Object.assign($("#again"), { hidden: !ended, textContent: game.status === "won" ? "Next level" : "Play again" });
  Object.assign($("#continue"), {
    hidden: !lack || lack === "board",
    disabled: (allowance[lack === "countdown" ? lack : "moves"] ?? 0) < EXTRA,
    textContent: `Continue: +${EXTRA} moves`,
  });
}

/** @param {Saga} saga @param {string} problem */
export function showSync(saga, problem) {
  const text = syncText(saga);
  Object.assign($("#sync"), { textContent: text, className: text === "All saved" ? "saved" : "" });
  showNotice([problem, ...saga.dropped.map(droppedText)].join(" ").trim());
}

/** @param {string} text */
export function showNotice(text) {
  $("#notice span").textContent = text;
  $("#notice").hidden = !text;
}
