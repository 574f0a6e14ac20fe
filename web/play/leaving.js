// Asks before a new game takes the place of one that the player has begun.

import { connect, quietly } from "../shared/connection.js";
import { byId, typedById } from "../shared/dom.js";
import { hasStatus } from "../shared/errors.js";
import { titleOf } from "../shared/levels.js";
import { armLater } from "../shared/presses.js";
import { loadOwnGame } from "./saved.js";

/** @import {Game} from "../client.js" */
/** @import {Playing} from "./stage.js" */

/** @param {Game} game */
function isUnderWay({ end_reason, turn, ends_at }) {
  return !end_reason && (turn > 0 || Boolean(ends_at));
}

/** The title of the player's game that a new one would drop. The saved game may be another tab's. @param {Playing} [shown] */
async function gameAtRisk(shown) {
  if (shown && !shown.from && isUnderWay(shown.game)) return titleOf(shown.name, shown.level.meta);
  const own = loadOwnGame();
  if (!own || own.id === shown?.game.id) return undefined;
  const isAtRisk = await quietly(connect(own.token)).game(own.id).then(isUnderWay, (error) => !hasStatus(error, 401, 403, 404, 409));
  return isAtRisk ? titleOf(own.name, own.meta) : undefined;
}

/** Resolves to whether a new game may start. @param {Playing} [shown] The game on the screen. @returns {Promise<boolean>} */
export async function mayLeave(shown) {
  const title = await gameAtRisk(shown);
  if (title === undefined) return true;
  const dialog = typedById("leave-dialog", HTMLDialogElement);
  byId("leave-note").textContent = `Your game of ${title} is not over. If you start another, you cannot come back to it.`;
  armLater(typedById("confirm-leave", HTMLButtonElement));
  dialog.returnValue = "";
  dialog.showModal();
  byId("keep-game").onclick = () => dialog.close();
  byId("confirm-leave").onclick = () => dialog.close("leave");
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "leave")));
}
