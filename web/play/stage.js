// Shows the game being played, and what happens to it. It sends nothing.

import { deal, playTurn } from "../shared/animation.js";
import { BoardView } from "../shared/board.js";
import { applyMove, applyStep, piecesOf } from "../client.js";
import { About } from "./about.js";
import { showClock } from "./clock.js";
import { byId, keepingFocus } from "../shared/dom.js";
import { clearFigures, showEnding, showGame, showGoals, showScore } from "./hud.js";
import { titleOf } from "../shared/levels.js";

/** @import {Board, Client, Game, Level, News, Step} from "../client.js" */
/** @import {Saved} from "./saved.js" */
/** @typedef {{client: Client, game: Game, level: Level, name: string, from?: Saved["from"], watching?: boolean}} Playing
 *   `watching` is true if the client holds an audit key, which can only read. */
/** @typedef {{client: Client, saved: Saved, game?: Game, level?: Level}} Unstarted A timed game with no board yet. Its figures may be unknown too. */

/** Of the turns that were missed, only the last few are animated. */
const MAX_ANIMATED_TURNS = 5;
const FOCUS_ORDER = ["vacancy-action", "ending-card", "board"];

export const view = new BoardView(byId("board"));
export const about = new About(view);
byId("goals").addEventListener("explain", (event) => about.showGoal(/** @type {CustomEvent} */ (event).detail));

/** @param {Playing} playing */
function showState({ game, level, watching = false }) {
  keepingFocus(FOCUS_ORDER, () => {
    byId("vacancy").hidden = true;
    view.element.hidden = false;
    showGame(game, level, watching);
    showEnding(game, level, watching);
  });
  showClock(game);
  Object.assign(view.element.dataset, { game: game.id, turn: game.turn });
}

/** @param {Playing} playing */
export function showDeal(playing) {
  byId("level-name").textContent = titleOf(playing.name, playing.level.meta);
  about.hide();
  view.setLevel(playing.level);
  showState(playing);
  return deal(view, playing.game.board);
}

/** @param {Board} board */
function fingerprint(board) {
  const specials = (board.specials ?? []).map(({ row, col, kind }) => [row, col, kind]);
  return JSON.stringify([board.tiles, specials, piecesOf(board).map(({ row, col, name, layers, countdown, colors, times_hit }) => [row, col, name, layers, countdown, colors, times_hit])]);
}

/** @param {Playing} playing @param {News} news @param {boolean} [swapped] Whether the things have been exchanged. */
export async function showNews(playing, { turns, game }, swapped) {
  const thresholds = playing.level.stars ?? [];
  if (turns.length) about.hide();
  const skipped = turns.at(-MAX_ANIMATED_TURNS - 1)?.game;
  if (skipped) view.draw(skipped.board);
  let { board, score } = skipped ?? playing.game;
  /** @param {Step} step */
  const onStep = (step) => {
    showScore((score += step.points), thresholds);
    if (step.goals) showGoals(step.goals, playing.level);
  };
  for (const turn of turns.slice(-MAX_ANIMATED_TURNS)) {
    await playTurn(view, turn, { swapped, onStep });
    board = turn.shuffle ? turn.game.board : turn.steps.reduce(applyStep, applyMove(board, turn.move));
    byId("announcer").textContent = `${turn.points} points. The score is ${turn.game.score}.`;
  }
  // After a restore, no turns lead from the old board to the server's.
  if (fingerprint(board) !== fingerprint(game.board)) view.draw(game.board);
  playing.game = game;
  showState(playing);
}

/** Takes the card of a game that waits off its board, until the game next changes. */
export function uncoverBoard() {
  keepingFocus(FOCUS_ORDER, () => (byId("ending").hidden = true));
}

/**
 * Says why there is no board, and offers a way to one.
 * @param {string} reason @param {{label: string, run: () => void}} [action]
 * @param {Unstarted} [unstarted]
 */
export function showVacancy(reason, action, unstarted) {
  showClock();
  byId("level-name").textContent = unstarted ? titleOf(unstarted.saved.name, unstarted.saved.meta) : "Choose";
  about.hide();
  view.setLevel(unstarted?.level ?? {});
  keepingFocus(FOCUS_ORDER, () => {
    if (unstarted?.game) showGame(unstarted.game, { ...view.level, stars: [] }, true);
    else clearFigures();
    view.element.hidden = byId("ending").hidden = true;
    byId("vacancy").hidden = false;
    byId("vacancy-reason").textContent = reason;
    Object.assign(byId("vacancy-action"), { hidden: !action, textContent: action?.label, onclick: action?.run });
  });
}
