// The game being played: sends each move, and shows what the server says of it.

import { deal, playTurn, swapTiles } from "./animation.js";
import { BoardView } from "./board.js";
import { ApiError } from "./client.js";
import { connect, explain, withKey } from "./connection.js";
import { byId, notify } from "./dom.js";
import { showEnding, showGame, showScore } from "./hud.js";
import { listenForMoves } from "./input.js";
import { titleOf } from "./levels.js";
import { save } from "./saved.js";

/** @import {Client, Game, Level, Position, Turn} from "./client.js" */
/** @typedef {{client: Client, game: Game, level: Level, name: string}} Playing */

const CONTINUE_MOVES = 5;
/** After a longer absence, the board is redrawn rather than animated. */
const MAX_ANIMATED_TURNS = 5;

const view = new BoardView(byId("board"));
/** @type {Playing | undefined} */
export let current;
let aiming = false;
let waiting = 0;
let queue = Promise.resolve();

const deselect = listenForMoves(view, { swap, claim });

/** Runs work on the board after all earlier work, so that animations never overlap. @param {() => Promise<void>} work */
function enqueue(work) {
  waiting++;
  view.element.ariaBusy = "true";
  const done = queue.then(work).finally(() => (view.element.ariaBusy = String(--waiting > 0)));
  queue = done.catch(() => undefined);
  return done;
}

/** Does what the player asked, unless the board is busy. @param {(playing: Playing) => Promise<void>} action */
function act(action) {
  const playing = current;
  if (!playing || waiting) return;
  enqueue(async () => {
    clearMarks();
    try {
      await action(playing);
    } catch (error) {
      notify(explain(error));
      // The game stopped or moved on without this page, as when it expires.
      if (error instanceof ApiError && error.status === 409) {
        playing.game = await playing.client.game(playing.game.id);
        view.draw(playing.game.board);
      }
    }
    showState(playing);
  }).catch((error) => notify(explain(error)));
}

function clearMarks() {
  aim(false);
  deselect();
  view.mark("hinted");
}

/** @param {boolean} on */
function aim(on) {
  aiming = on;
  byId("hammer").ariaPressed = String(on);
  view.element.classList.toggle("aiming", on);
}

/** @param {Playing} playing */
function showState({ game, level }) {
  showGame(game, level.stars ?? []);
  showEnding(game, level.stars ?? []);
  Object.assign(view.element.dataset, { game: game.id, turn: game.turn });
}

/** @param {Playing} playing @param {Turn[]} turns @param {boolean} [swapped] */
async function showTurns(playing, turns, swapped) {
  const thresholds = playing.level.stars ?? [];
  const skipped = turns.at(-MAX_ANIMATED_TURNS - 1);
  if (skipped) view.draw((playing.game = skipped.game).board);
  for (const turn of turns.slice(-MAX_ANIMATED_TURNS)) {
    let { score } = playing.game;
    await playTurn(view, turn, turn.game.board, { swapped, onStep: (step) => showScore((score += step.points), thresholds) });
    playing.game = turn.game;
    byId("announcer").textContent = `${turn.points} points. The score is ${turn.game.score}.`;
  }
}

/** @param {Position} from @param {Position} to */
function swap(from, to) {
  if (current?.game.status !== "playing") return;
  act(async (playing) => {
    // The tiles move while the request travels, which hides its latency.
    const [answer] = await Promise.allSettled([playing.client.swap(playing.game, from, to), swapTiles(view, from, to)]);
    if (answer.status === "rejected" || !answer.value.played) await swapTiles(view, from, to);
    if (answer.status === "rejected") throw answer.reason;
    if (!answer.value.played) notify("The game had moved on. Catching up…");
    await showTurns(playing, answer.value.turns, answer.value.played);
  });
}

/** @param {Position} at */
function claim(at) {
  if (!aiming) return waiting > 0;
  boost("hammer", at);
  return true;
}

/** @param {string} booster @param {Position} [at] */
export function boost(booster, at) {
  act(async (playing) => showTurns(playing, (await playing.client.boost(playing.game, booster, at)).turns));
}

export function toggleHammer() {
  deselect();
  aim(!aiming);
  if (!aiming) return;
  notify("Choose a cell to hit");
  view.element.focus();
}

export function hint() {
  act(async ({ client, game }) => {
    const [best] = await client.hints(game);
    if (!best) return;
    view.mark("hinted", best.from, best.to);
    byId("announcer").textContent = `Swap ${view.describe(best.from)} with ${view.describe(best.to)}`;
  });
}

export function continueGame() {
  act(async (playing) => {
    // Named after the turn, so that a second press grants nothing more.
    const grant = { grant_id: `continue-${playing.game.turn}`, moves: CONTINUE_MOVES };
    await withKey((client) => client.grant(playing.game, grant));
    await showTurns(playing, await playing.client.catchUp(playing.game));
  });
}

export function giveUp() {
  act(async (playing) => {
    playing.game = await playing.client.finish(playing.game);
  });
}

/** @param {Playing} playing @param {string} [token] */
async function open(playing, token) {
  current = playing;
  save({ id: playing.game.id, token, name: playing.name });
  byId("level-name").textContent = titleOf(playing.name);
  clearMarks();
  showState(playing);
  await deal(view, playing.game.board);
}

/** @param {string} name @param {Level} level @param {() => void} [onCreated] Called before the deal is shown. */
export function start(name, level, onCreated) {
  return enqueue(async () => {
    const game = await withKey((client) => client.create(level));
    onCreated?.();
    await open({ client: connect(game.token), game, level, name }, game.token);
  });
}

/** @param {import("./saved.js").Saved} saved */
export function resume({ id, token, name }) {
  /** @param {Client} client */
  const load = async (client) => {
    const game = await client.game(id);
    return { client, game, level: (await client.record(game)).level, name };
  };
  return enqueue(async () => open(await (token ? load(connect(token)) : withKey(load)), token));
}
