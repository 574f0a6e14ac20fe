// The countdown of a timed game.

import { timeLeft } from "../client.js";
import { byId } from "../shared/dom.js";

const FEW_SECONDS = 10;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** Once the time is up, the card sends the event `timeup`. @param {import("../client.js").Game} [game] */
export function showClock(game) {
  clearTimeout(timer);
  const left = game && timeLeft(game);
  byId("time-card").hidden = left === undefined;
  if (!game || left === undefined) return;
  const seconds = Math.ceil(left / 1000);
  byId("time").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  byId("time").classList.toggle("few", seconds <= FEW_SECONDS);
  if (game.end_reason) return;
  if (left) timer = setTimeout(showClock, left % 1000 || 1000, game);
  else byId("time-card").dispatchEvent(new Event("timeup"));
}
