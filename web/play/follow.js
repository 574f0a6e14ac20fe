// Keeps the page in step with a game that is being played elsewhere, and replays one so far.

import { playTurn } from "../shared/animation.js";
import { quietly } from "../shared/connection.js";
import { hasStatus } from "../shared/errors.js";
import { showScore } from "./hud.js";
import { view } from "./stage.js";

/** @import {Playing} from "./stage.js" */

const PAUSE_MS = 200;
const PAUSE_AFTER_ERROR_MS = 5000;
/** The board is busy meanwhile, so a long game shows only its latest. */
const MAX_REPLAYED_TURNS = 30;

let following = new AbortController();

/**
 * Stops following any other game. A hidden tab follows none, since a browser has only six connections to a server.
 * @param {Playing | undefined} playing @param {() => Promise<unknown>} settled @param {() => Promise<void>} refresh
 */
export async function follow(playing, settled, refresh) {
  following.abort();
  const { signal } = (following = new AbortController());
  while (playing && !playing.game.end_reason && !document.hidden && !signal.aborted) {
    let pauseMs = PAUSE_MS;
    try {
      const { turn, ended } = await quietly(playing.client).waitForNews(playing.game, signal);
      // Most news is of the page's own move, which it is showing already.
      await settled();
      if (!signal.aborted && (turn > playing.game.turn || (ended && !playing.game.end_reason))) await refresh();
      await settled();
    } catch (error) {
      if (hasStatus(error, 404)) return refresh();
      pauseMs = PAUSE_AFTER_ERROR_MS;
    }
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

/** Needs no seed, and so works while the game is live. @param {Playing} playing */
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
