// The game's loop. Nothing here waits for the network to play a move.

import { EngineError, init } from "match3-engine";
import * as board from "./board.js";
import { onSwap } from "./input.js";
import { find, moves, showCard, showCounters, showSync } from "./panels.js";
import { callBackend, games, nextGame, openShelf, restock } from "./shelf.js";

/** @import {OfflineGame, Swap} from "match3-engine" */
/** @import {Card} from "./panels.js" */

const REFUSED_SWAPS = ["no_match", "hole", "immovable"];
/** @type {OfflineGame | undefined} */
let game;
/** @type {string | undefined} */
let trouble;
let busy = false;

/** Shows the game as it stands, whether a move, a grant or another tab has changed it. */
function refresh() {
  showSync(games);
  if (busy) return;
  showCard(cardFor(game));
  if (!game) return;
  const { state, id } = game;
  board.draw(state.board);
  showCounters(state);
  Object.assign(board.element.dataset, { game: id, turn: state.turn });
}

/** @param {OfflineGame | undefined} game @returns {Card | undefined} */
function cardFor(game) {
  if (trouble) return { title: "That did not work", text: trouble, buttons: { OK: () => act(async () => {}) } };
  if (!game) return { title: "No games in hand", text: "A moment of signal will fetch some more.", buttons: { "Try again": () => act(advance) } };
  const { state, dropped } = game;
  if (dropped.length) {
    const text = `This game changed elsewhere, so ${moves(dropped.flatMap((report) => report.moves).length)} of yours did not count.`;
    return { title: "Out of step", text, buttons: { OK: () => act(() => game.acknowledgeDropped()) } };
  }
  if (state.status === "out_of_moves") {
    const buy = () => act(() => callBackend(`buy/${game.id}`).then(() => game.sync()));
    return { title: "Out of moves", text: "More moves need a signal.", buttons: { "Get 5 more": buy, "Give up": () => act(() => game.finish()) } };
  }
  if (!state.end_reason) return undefined;
  const title = state.status === "won" ? "You won!" : "Not this time";
  return { title, text: `${state.score.toLocaleString("en")} points`, buttons: { "Next game": () => act(advance) } };
}

/** Does one thing at a time, and tells the player if it fails. @param {() => Promise<unknown>} work */
async function act(work) {
  if (busy) return;
  [busy, trouble, board.element.ariaBusy] = [true, undefined, "true"];
  try {
    await work();
  } catch (error) {
    trouble = error instanceof Error ? error.message : String(error);
  }
  [busy, board.element.ariaBusy] = [false, "false"];
  refresh();
}

/** @param {Swap} swap */
async function play(swap) {
  if (!game) return;
  const before = game.state.board;
  try {
    await board.showTurn(before, await game.play(swap));
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    if (REFUSED_SWAPS.includes(error.code)) await board.nudge(swap);
    else if (!["off_board", "stale_turn"].includes(error.code)) throw error;
  }
}

async function advance() {
  await init();
  await openShelf(refresh);
  // With no signal, the games in hand have to do.
  const restocked = restock(refresh).catch(() => {});
  if (!nextGame()) await restocked;
  game = nextGame();
}

onSwap((swap) => act(() => play(swap)));
find("#hint").onclick = () => act(async () => game?.hints()[0] && board.nudge(game.hints()[0]));
find("#give-up").onclick = () => act(async () => game?.finish());
await act(advance);
await navigator.serviceWorker?.register("service-worker.js");
