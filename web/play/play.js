// The game being played: sends each move, and keeps up with the server.

import { swapThings } from "../shared/animation.js";
import { keyOf } from "../shared/cells.js";
import { connect, connectAsKnown, quietly, withKey } from "../shared/connection.js";
import { byId, notify } from "../shared/dom.js";
import { CHANGED, explain, hasStatus } from "../shared/errors.js";
import { isDoublePress } from "../shared/presses.js";
import { Queue } from "../shared/queue.js";
import { follow, readGame, replaySoFar } from "./follow.js";
import { reasonOf, waitOf } from "./hud.js";
import { listenForMoves } from "./input.js";
import { mayLeave } from "./leaving.js";
import { save } from "./saved.js";
import { about, showDeal, showNews, showVacancy, uncoverBoard, view } from "./stage.js";

/** @import {Client, Game, Level, Outcome, Position} from "../client.js" */
/** @import {Saved} from "./saved.js" */
/** @import {Playing, Unstarted} from "./stage.js" */

/** How often a hint is asked for again, since a game that is played elsewhere may move on meanwhile. */
const MAX_HINT_TRIES = 3;

/** The boosters that need a place on the board. @type {Record<string, string>} */
const PROMPTS = {
  hammer: "Choose a cell to hit",
  row: "Choose a row to clear",
  column: "Choose a column to clear",
  free_swap: "Swap any two neighbours",
};

const CHOOSE_LEVEL = { label: "Choose a level", run: () => byId("choose-level").click() };

const queue = new Queue(view.element);
/** @type {Playing | undefined} */
export let current;
/** The booster that the player's next choice on the board is for. @type {string | undefined} */
let aimed;
/** @type {Unstarted | undefined} */
let unstarted;
/** The turn on which a cell was last pressed. */
let pressedOnTurn = 0;
/** Whether that press was the second half of a double tap whose first half made a move. */
let followsOwnMove = false;

const deselect = listenForMoves(view, { swap, claim, tap, explain: (at) => about.showCell(at) });

/** Whether there is a game, or one is on its way. */
export function hasGame() {
  return Boolean(current ?? unstarted) || queue.size > 0;
}

/** @param {unknown} error */
export function report(error) {
  notify(explain(error));
}

/** Does what the player asked, once the board is at rest. @param {string} name @param {(playing: Playing) => Promise<unknown>} action */
function act(name, action) {
  const playing = current;
  if (!playing) return;
  queue.run(async () => {
    if (playing !== current) return;
    clearMarks();
    try {
      await action(playing);
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      // The game stopped or moved on without this page, as when it expires.
      report(error);
      await catchUp(playing);
    }
  }, name).catch((error) => (hasStatus(error, 404) ? abandon(playing, error) : report(error)));
}

/** @param {Playing} playing @param {unknown} error */
function abandon(playing, error) {
  if (playing !== current) return;
  current = undefined;
  followCurrent();
  showVacancy(explain(error), { label: "Start a new game", run: () => playAgain(playing).catch(report) });
}

/** @param {Playing} playing */
export function playAgain({ name, level, game, from }) {
  return start(name, game.level_name ? { level: game.level_name } : level, { from: from === "editor" ? from : undefined });
}

export function followCurrent() {
  follow(current ?? unstarted, () => queue.settled(), current ? refresh : reloadUnstarted);
}

export function rewatch() {
  act("rewatch", replaySoFar);
}

/** Whether a game has changed. Giving up changes its status, and not its digest. @param {Game} known @param {Game} latest */
function differs(known, latest) {
  return known.digest !== latest.digest || known.status !== latest.status;
}

/** @param {Playing} playing @returns {Promise<boolean>} Whether the game had changed. */
async function catchUp(playing) {
  const known = playing.game;
  await showNews(playing, await playing.client.sync(known));
  return differs(known, playing.game);
}

/** Catches up with the server in the background. The board stays free while the request travels, so the press that woke the page still counts. */
export async function refresh() {
  await queue.settled();
  const playing = current;
  if (!playing) return;
  const known = playing.game;
  try {
    const news = await playing.client.sync(known);
    if (playing === current && differs(known, news.game)) act("refresh", async () => playing.game === known && showNews(playing, news));
  } catch (error) {
    if (hasStatus(error, 404)) abandon(playing, error);
  }
}

function clearMarks() {
  aim();
  deselect();
  view.mark("hinted");
  view.mark("tappable");
}

/** @param {string} [booster] */
function aim(booster) {
  aimed = booster;
  for (const name of Object.keys(PROMPTS)) byId(name).ariaPressed = String(name === booster);
  view.element.classList.toggle("aiming", Boolean(booster));
}

/** @param {Playing} playing @param {Outcome} outcome @param {boolean} [swapped] */
function showOutcome(playing, outcome, swapped) {
  if (!outcome.played) notify(CHANGED);
  return showNews(playing, outcome, outcome.played && swapped);
}

/** @param {Position} from @param {Position} to */
function swap(from, to) {
  const isFree = aimed === "free_swap";
  if (queue.size || (current?.game.status !== "playing" && !(isFree && current?.game.waiting_for === "board"))) return;
  act("swap", async (playing) => {
    const { client, game } = playing;
    const request = isFree ? client.boost(game, "free_swap", from, to) : client.swap(game, from, to);
    // Bare tiles move while the request travels, which hides its latency. Only the server knows whether a piece can.
    const isEarly = [from, to].every((at) => view.tileAt(at) && view.thingAt(at).length === 1);
    const [answer] = await Promise.allSettled([request, isEarly && swapThings(view, from, to)]);
    if (isEarly && (answer.status === "rejected" || !answer.value.played)) await swapThings(view, from, to);
    if (answer.status === "rejected") throw answer.reason;
    await showOutcome(playing, answer.value, isEarly);
  });
}

/** Uses a pressed cell for the booster in hand, or drops it if the board is moving. @param {Position} at @returns {boolean} Whether it did either. */
function claim(at) {
  const turn = current?.game.turn ?? 0;
  followsOwnMove = isDoublePress(keyOf(at)) && turn !== pressedOnTurn;
  pressedOnTurn = turn;
  if (queue.size) return true;
  if (!aimed || aimed === "free_swap") return false;
  boost(aimed, at);
  return true;
}

/** @param {Position} at */
function tap(at) {
  const isPowerUp = current?.level.power_ups && view.tileAt(at)?.dataset.special;
  if (!isPowerUp || followsOwnMove || aimed || current?.game.status !== "playing" || queue.size) return false;
  act("tap", async (playing) => showOutcome(playing, await playing.client.tap(playing.game, at)));
  return true;
}

/** @param {string} booster @param {Position} [at] */
function boost(booster, at) {
  act(booster, async (playing) => showOutcome(playing, await playing.client.boost(playing.game, booster, at)));
}

/** Plays a booster, or if it needs a place, takes it up or puts it down. @param {string} booster */
export function chooseBooster(booster) {
  const isRepeat = isDoublePress(booster);
  if (!PROMPTS[booster]) return isRepeat ? undefined : boost(booster);
  deselect();
  aim(aimed === booster ? undefined : booster);
  if (!aimed) return;
  notify(PROMPTS[booster]);
  view.element.focus();
}

export function hint() {
  act("hint", async (playing) => {
    for (let tries = 0; tries < MAX_HINT_TRIES; tries++) {
      const { swaps, taps } = await playing.client.legalMoves(playing.game);
      // A hint does not name its turn. It is for this board if the game is unchanged afterwards.
      if (await catchUp(playing)) continue;
      const best = swaps.slice(0, 1);
      view.mark("hinted", ...best.flatMap(({ from, to }) => [from, to]));
      view.mark("tappable", ...taps.map(({ at }) => at));
      byId("announcer").textContent = [
        ...best.map(({ from, to }) => `Swap ${view.describe(from)} with ${view.describe(to)}`),
        ...taps.slice(0, 1).map(({ at }) => `Tap ${view.describe(at)}`),
      ].join(". Or: ");
      return;
    }
  });
}

export function continueGame() {
  act("continue", async (playing) => {
    // A grant has no `expected_turn`, so the server would add moves to a game that no longer needs them.
    await catchUp(playing);
    if (playing.game.status !== "out_of_moves") return;
    // The grant is named after the turn, so that a second tab grants nothing more.
    const grant = { grant_id: `continue-${playing.game.turn}`, ...waitOf(playing.game).goods };
    await withKey((client) => client.grant(playing.game, grant));
    await catchUp(playing);
    if (!grant.boosters || playing.game.waiting_for !== "board") return;
    uncoverBoard();
    chooseBooster("hammer");
  });
}

export function giveUp() {
  act("finish", async (playing) => showNews(playing, { turns: [], game: await playing.client.finish(playing.game) }));
}

/** @param {Playing} playing */
function open(playing) {
  current = playing;
  unstarted = undefined;
  followCurrent();
  clearMarks();
  return showDeal(playing);
}

/** Shows a timed game that has no board yet. @param {Unstarted} shown @param {boolean} [watching] */
function showUnstarted(shown, watching) {
  const { saved, client, game } = shown;
  current = undefined;
  unstarted = shown;
  followCurrent();
  const begin = () => queue.run(() => client.start(saved.id).finally(() => load(saved)), "begin").catch(report);
  if (game?.end_reason) showVacancy(`This game was never started. ${reasonOf(game)}`, CHOOSE_LEVEL, shown);
  else if (watching) showVacancy("This level is timed. The board will show when its player starts.", undefined, shown);
  else showVacancy("This level is timed. The clock runs from when you see the board.", { label: "Start", run: begin }, shown);
}

/** Shows what has become of a timed game that was started, ended or deleted elsewhere. */
async function reloadUnstarted() {
  try {
    if (unstarted) await resume(unstarted.saved);
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    showVacancy(explain(error), CHOOSE_LEVEL);
  }
}

/** A game's level as the catalogue has it, with its `meta`. It needs a key, and a game plays on without it. @param {Game} [game] */
async function listedLevel(game) {
  return game?.level_name ? quietly(connectAsKnown()).level(game.level_name, game.level_hash).catch(() => undefined) : undefined;
}

/**
 * Starts a new game, unless the player would rather keep the one under way.
 * @param {string} name @param {Level} level
 * @param {{from?: Saved["from"], onCreated?: () => void}} [options] `onCreated` is called before the deal is shown.
 */
export function start(name, level, { from, onCreated } = {}) {
  return queue.run(async () => {
    if (!from && !(await mayLeave(current))) return;
    const game = await withKey((client) => client.create(level));
    const saved = { id: game.id, token: game.token, name, from, meta: level.meta };
    const client = connect(game.token);
    save(saved);
    const listed = await listedLevel(game);
    if (listed?.meta) save(Object.assign(saved, { meta: listed.meta }));
    onCreated?.();
    if (game.started === false) return showUnstarted({ saved, client, game, level: listed ?? level });
    await open({ client, game, level: game.level_name ? (listed ?? (await client.record(game)).level) : level, name, from });
  }, `start ${name}`);
}

/** @param {Saved} saved */
export function resume(saved) {
  return queue.run(() => load(saved), `resume ${saved.id}`);
}

/** Fetches a game, and shows it. @param {Saved} saved */
async function load({ id, token, name, from, meta }) {
  const fetchGame = async (/** @type {Client} */ reader) => ({ reader, game: await readGame(reader, id) });
  const { reader, game } = await (token ? fetchGame(connect(token)) : withKey(fetchGame));
  if (!token) meta ??= (await listedLevel(game))?.meta;
  const hasKey = !token && Boolean(reader.options.credential);
  // Only a key that may play is given the game's token.
  if (hasKey && game) token = await reader.token(game).catch((error) => (hasStatus(error, 403) ? undefined : Promise.reject(error)));
  const [client, watching] = [token ? connect(token) : reader, hasKey && !token];
  const saved = { id, token, name, from, meta };
  const level = !game || game.started === false ? undefined : { ...(await client.record(game)).level, meta };
  save(saved);
  await (game && level ? open({ client, game, level, name, from, watching }) : showUnstarted({ saved, client, game }, watching));
}
