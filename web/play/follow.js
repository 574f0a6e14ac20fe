// Keeps the page in step with a game that is being played elsewhere, and replays one so far.

import { playTurn } from "../shared/animation.js";
import { quietly } from "../shared/connection.js";
import { hasStatus } from "../shared/errors.js";
import { showScore } from "./hud.js";
import { view } from "./stage.js";

/** @import {Client, Game} from "../client.js" */
/** @import {Playing} from "./stage.js" */

const PAUSE_MS = 200;
const PAUSE_AFTER_ERROR_MS = 5000;
/** The server has no request that waits for a game to start, so the page asks this often. */
const START_POLL_MS = 2000;
/** The board takes no move during a replay, so a long game replays only its latest turns. */
const MAX_REPLAYED_TURNS = 30;

let following = new AbortController();

/**
 * Follows a game, and no other, until it ends. A hidden tab follows none, since a browser has only six connections to a server.
 * @param {{client: Client, game: Game} | undefined} followed @param {() => Promise<unknown>} settled Waits for the board to rest.
 * @param {() => Promise<void>} refresh Shows the game as the server has it.
 */
export async function follow(followed, settled, refresh) {
  following.abort();
  const { signal } = (following = new AbortController());
  while (followed && !followed.game.end_reason && !document.hidden && !signal.aborted) {
    const client = quietly(followed.client);
    const isUnstarted = followed.game.started === false;
    let pauseMs = isUnstarted ? START_POLL_MS : PAUSE_MS;
    try {
      const hasMovedOn = await (isUnstarted ? checkStart(client, followed.game) : checkTurns(client, followed.game, signal));
      // Most news is of the page's own move, which it is showing already.
      await settled();
      if (!signal.aborted && hasMovedOn(followed.game)) await refresh();
      await settled();
    } catch (error) {
      if (hasStatus(error, 404)) return signal.aborted ? undefined : refresh();
      pauseMs = PAUSE_AFTER_ERROR_MS;
    }
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

/** @typedef {Promise<(shown: Game) => boolean>} Check Tells whether the server's game is ahead of the one that is shown. */

/** @param {Client} client @param {Game} game @returns {Check} */
async function checkStart(client, game) {
  const { started, end_reason: reason } = await client.game(game.id);
  return () => started !== false || Boolean(reason);
}

/** @param {Client} client @param {Game} game @param {AbortSignal} signal @returns {Check} */
async function checkTurns(client, game, signal) {
  const { turn, ended } = await client.waitForNews(game, signal);
  return (shown) => turn > shown.turn || (ended && !shown.end_reason);
}

/** Replays a game's latest turns. It needs no seed, and so works while the game is live. @param {Playing} playing */
export async function replaySoFar({ client, game, level }) {
  const from = Math.max(0, game.turn - MAX_REPLAYED_TURNS - 1);
  const turns = (await client.catchUp({ ...game, turn: from })).slice(0, game.turn - from);
  const start = from ? turns.shift()?.game : { board: await client.firstBoard(game), score: 0 };
  if (!start?.board) return;
  view.draw(start.board);
  showScore(start.score, level.stars ?? []);
  for (const turn of turns) {
    await playTurn(view, turn);
    showScore(turn.game.score, level.stars ?? []);
  }
  view.draw(game.board);
}
