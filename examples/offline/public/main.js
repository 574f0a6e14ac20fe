// The game's loop: from the map into a level, and from a gesture to its animation.

import { Saga, init, randomId } from "match3-engine";
import { listen } from "./input.js";
import { $, EXTRA, showGame, showGoals, showMap, showNotice, showScore, showSync } from "./page.js";
import { Renderer } from "./renderer.js";
import { titleOf } from "./words.js";

/** @import {Move, Position, Session, Timeline} from "match3-engine" */

addEventListener("error", ({ message }) => showNotice(message));
if (navigator.serviceWorker?.controller) navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
navigator.serviceWorker?.register("service-worker.js").then((worker) => worker.update()).catch(() => {});

$("#plane").checked = localStorage.plane === "true";
/** Plane mode is a network that never answers. @type {typeof fetch} */
const send = (...request) => ($("#plane").checked ? Promise.reject(new Error("plane mode")) : fetch(...request));
const [{ server }, renderer] = await Promise.all([fetch("config.json").then((answer) => answer.json()), Renderer.on($("#board")), init()]);
const saga = await Saga.open({ server, fetch: send });

/** @type {Session | undefined} */
let session;
/** @type {Position | undefined} */
let selected;
/** @type {Move["booster"]} */
let armed;
/** Animations and changes of game run one after another. */
let queue = Promise.resolve();
let [waiting, isMoving, problem] = [0, false, ""];

/** @param {() => unknown} work */
function enqueue(work) {
  $("#board").setAttribute("aria-busy", String(++waiting > 0));
  queue = queue.then(work).catch((error) => (problem = error.message)).then(() => {
    [$("#map").hidden, $("#game").hidden] = [Boolean(session), !session];
    if (session) showGame(session.state, saga, armed);
    else showMap(saga);
    showSync(saga, problem);
    $("#board").setAttribute("aria-busy", String(--waiting > 0));
  });
}

/** @param {Timeline} timeline @param {number} score Before it. */
function animate(timeline, score) {
  return renderer.play(timeline, (event) => {
    if (event.type !== "score") return;
    showScore((score += event.points));
    if (event.goals) showGoals(event.goals);
  });
}

/** @param {Move} move */
function play(move) {
  if (isMoving) return;
  [isMoving, selected, armed] = [true, undefined, undefined];
  enqueue(async () => {
    if (!session) return;
    renderer.mark([]);
    const [{ score }, { now, later }] = [session.state, session.play(move)];
    await animate(now, score);
    const outcome = await later;
    if (outcome.refusal?.code === "storage_unavailable") problem = "The move could not be saved on this device.";
    await animate(outcome, score);
  });
  enqueue(() => (isMoving = false));
}

/** @param {Session | undefined} next */
function open(next) {
  [session, selected, armed] = [next, undefined, undefined];
  if (next) renderer.show(next.scene);
}

/** The game in play, which starting another would give up. */
function liveGame() {
  const id = saga.resume()?.state.id;
  return saga.games.find((game) => game.id === id && !game.end_reason);
}

/** @param {string} name */
function enter(name) {
  const live = liveGame();
  if (live?.level === name) enqueue(() => open(saga.resume()));
  else if (saga.gamesLeft === 0) enqueue(() => ((problem = "This pass has no game left. Get a new one."), open(undefined)));
  else if (!live || confirm(`Give up your game of ${titleOf(live.level)}?`)) enqueue(async () => open(await saga.start(name)));
}

/** The request's id is kept until its pass is, so that a lost answer is asked for again and not bought twice. */
async function getPass() {
  const path = `passes/${(localStorage.player ??= randomId())}/${(localStorage.request ??= randomId())}`;
  const answer = await send(path, { method: "POST", signal: AbortSignal.timeout(10_000) }).catch(() => undefined);
  if (!answer?.ok) throw new Error("A new pass needs a signal. Try again later.");
  await saga.addPass(await answer.json());
  delete localStorage.request;
  problem = "";
}

/** @param {string} selector @param {(value: any) => void} act Is given the `value` of the button within that is pressed. */
function onButton(selector, act) {
  $(selector).onclick = ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (button) act(button.value);
  };
}

listen($("#board"), () => session?.scene, (from, to) => {
  /** @param {Position} cell */
  const distanceTo = ({ row, col }) => Math.abs(row - from.row) + Math.abs(col - from.col);
  if (armed) play({ kind: "boost", booster: armed, at: from });
  else if (distanceTo(to) === 1) play({ from, to });
  else if (selected && distanceTo(selected) === 1) play({ from: selected, to });
  else if (session?.legalMoves().taps.some(({ at }) => distanceTo(at) === 0)) play({ kind: "tap", at: from });
  else if (!isMoving) renderer.mark([(selected = from)]);
});
onButton("#levels", enter);
onButton("#boosters", (booster) => (booster === "shuffle" ? play({ kind: "boost", booster }) : enqueue(() => (armed = armed === booster ? undefined : booster))));
$("#more").onclick = () => play({ kind: "grant", moves: EXTRA });
$("#continue").onclick = () => play({ kind: "grant", [String(session?.state.waiting_for)]: EXTRA });
$("#again").onclick = () => {
  const { level, status } = saga.games.find(({ id }) => id === session?.state.id) ?? {};
  const names = saga.levels.map(({ name }) => name);
  enter(names[(names.indexOf(String(level)) + Number(status === "won")) % names.length] ?? names[0]);
};
$("#hint").onclick = () => {
  const { swaps: [swap], taps: [tap] } = session?.legalMoves() ?? { swaps: [], taps: [] };
  const cells = swap ? [swap.from, swap.to] : tap ? [tap.at] : [];
  $("#board").dataset.hint = JSON.stringify(cells);
  renderer.mark(cells);
};
$("#give-up").onclick = () => confirm("Give up this game?") && enqueue(() => session?.finish());
$("#leave").onclick = () => enqueue(() => open(undefined));
$("#refill").onclick = () => enqueue(getPass);
$("#notice button").onclick = () => enqueue(() => ((problem = ""), saga.acknowledgeDropped()));
// A sync that fails shows in the saga's `syncError`.
$("#plane").onchange = () => ((localStorage.plane = $("#plane").checked), saga.sync().catch(() => {}));

// A sync or another tab may have changed the game, or dropped it.
saga.addEventListener("change", () => {
  showSync(saga, problem);
  enqueue(async () => {
    const [score = 0, outcome] = [session?.state.score, await session?.refresh()];
    if (outcome?.refusal) open(undefined);
    else if (outcome) await animate(outcome, score);
  });
});
enqueue(() => open(liveGame() && saga.resume()));
if (saga.gamesLeft > 0) saga.refreshLevels().catch(() => {});
else enqueue(getPass);
