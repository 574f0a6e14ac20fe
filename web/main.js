// Wires the page together, and opens the first game.

import { icon, installArt } from "./art.js";
import { ApiError } from "./client.js";
import { explain } from "./connection.js";
import { byId, notify, typedById } from "./dom.js";
import { fillMenu, loadExamples } from "./levels.js";
import { setUpPainter } from "./painter.js";
import { boost, continueGame, current, giveUp, hint, resume, start, toggleHammer } from "./play.js";
import { openReplay, setUpReplay } from "./replay.js";
import { loadSaved } from "./saved.js";

const SCREENS = ["play", "paint", "replay"];
/** @type {import("./levels.js").Example[]} */
let examples = [];

/** @param {unknown} error */
function report(error) {
  notify(explain(error));
}

function showScreen() {
  const chosen = SCREENS.find((name) => location.hash === `#${name}`) ?? "play";
  for (const name of SCREENS) {
    byId(`${name}-screen`).hidden = name !== chosen;
    byId(`${name}-tab`).ariaCurrent = name === chosen ? "page" : null;
  }
}

/** @param {import("./levels.js").Example} example */
function play({ name, level }) {
  start(name, level).catch(report);
}

function nextExample() {
  return examples[(examples.findIndex(({ name }) => name === current?.name) + 1) % examples.length];
}

async function openFirstGame() {
  const linked = new URLSearchParams(location.search).get("game");
  const saved = linked ? { id: linked, name: "linked-game" } : loadSaved();
  // On an open server the id is the game's secret, so it does not stay in the address bar.
  if (linked) history.replaceState(null, "", location.pathname + location.hash);
  examples = await loadExamples();
  fillMenu(examples, play);
  try {
    if (saved) return await resume(saved);
  } catch (error) {
    // An outage is no reason to forget the saved game.
    if (!(error instanceof ApiError) || ![401, 403, 404].includes(error.status)) throw error;
    report(error);
  }
  return start(examples[0].name, examples[0].level);
}

const actions = {
  hint,
  hammer: toggleHammer,
  shuffle: () => boost("shuffle"),
  continue: continueGame,
  "give-up": giveUp,
  "end-game": giveUp,
  "play-again": () => current && play(current),
  "next-level": () => play(nextExample()),
  "watch-replay": () => current?.client.record(current.game).then(openReplay, report),
  "choose-level": () => typedById("level-dialog", HTMLDialogElement).showModal(),
  "close-levels": () => typedById("level-dialog", HTMLDialogElement).close(),
};

installArt();
for (const holder of document.querySelectorAll("[data-icon]")) holder.prepend(icon(holder.getAttribute("data-icon") ?? ""));
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("board").addEventListener("keydown", (event) => event.key === "h" && hint());
addEventListener("hashchange", showScreen);
showScreen();
setUpPainter();
setUpReplay();
openFirstGame().catch(report);
