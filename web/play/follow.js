// Keeps the page in step with a game that is being played elsewhere, and replays one so far.

import { ApiError } from "../client.js";
import { playTurn } from "../shared/animation.js";
import { quietly } from "../shared/connection.js";
import { hasStatus } from "../shared/errors.js";
import { showScore } from "./hud.js";
import { view } from "./stage.js";

/** @import {Client} from "../client.js" */
/** @import {Playing, Unstarted} from "./stage.js" */

const PAUSE_MS = 200;
const PAUSE_AFTER_ERROR_MS = 5000;
/** The server has no request that waits for a game to start, so the page asks this often. */
const START_POLL_MS = 2000;
/** The board takes no move during a replay, so a long game replays only its latest turns. */
const MAX_REPLAYED_TURNS = 30;

let following = new AbortController();

/** Reads a game. A timed game that has not been started is shown only to a key, so this may give undefined. @param {Client} client @param {string} id */
export function readGame(client, id) {
  return client.game(id).catch((error) => (error instanceof ApiError && error.code === "not_started" ? undefined : Promise.reject(error)));
}

/**
 * Follows a game, and no other, until it ends. A hidden tab follows none, since a browser has only six connections to a server.
 * @param {Playing | Unstarted | undefined} followed @param {() => Promise<unknown>} settled Waits for the board to rest.
 * @param {() => Promise<void>} refresh Shows the game as the server has it.
 */
export async function follow(followed, settled, refresh) {
  following.abort();
  const { signal } = (following = new AbortController());
  while (followed && !followed.game?.end_reason && !document.hidden && !signal.aborted) {
    let pauseMs = "saved" in followed ? START_POLL_MS : PAUSE_MS;
    try {
      const isBehind = await ("saved" in followed ? checkStart(followed) : checkTurns(followed, signal));
      // Most news is of the page's own move, which it is showing already.
      await settled();
      if (!signal.aborted && isBehind()) await refresh();
      await settled();
    } catch (error) {
      if (hasStatus(error, 404)) return signal.aborted ? undefined : refresh();
      pauseMs = PAUSE_AFTER_ERROR_MS;
    }
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

/** Gives a function that tells whether the game has started or ended. @param {Unstarted} unstarted */
async function checkStart({ client, saved }) {
  const game = await readGame(quietly(client), saved.id);
  return () => Boolean(game && (game.started !== false || game.end_reason));
}

/** Waits for news, and gives a function that tells whether the page has yet to show it. @param {Playing} playing @param {AbortSignal} signal */
async function checkTurns(playing, signal) {
  const { turn, ended } = await quietly(playing.client).waitForNews(playing.game, signal);
  return () => turn > playing.game.turn || (ended && !playing.game.end_reason);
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
