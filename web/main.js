// Wires the page together, and opens the first game.

import { BOOSTERS } from "./play/hud.js";
import { fillMenu, showCatalogue } from "./play/menu.js";
import { chooseBooster, continueGame, current, followCurrent, giveUp, hasGame, hint, playAgain, refresh, report, resume, rewatch, start } from "./play/play.js";
import { loadOwnGame, loadTabGame } from "./play/saved.js";
import { showVacancy, uncoverBoard } from "./play/stage.js";
import { openReplay, setUpReplay } from "./replay/replay.js";
import { icon, installArt } from "./shared/art.js";
import { connectAsKnown, withKey } from "./shared/connection.js";
import { byId, notify, typedById } from "./shared/dom.js";
import { explain, hasStatus } from "./shared/errors.js";
import { loadExamples, titleOf } from "./shared/levels.js";
import { ignoreStrayPresses } from "./shared/presses.js";
import { chosenScreen, goToScreen, showScreen } from "./shared/screens.js";

const linked = new URLSearchParams(location.search).get("game")?.trim();
const levelDialog = typedById("level-dialog", HTMLDialogElement);
const endDialog = typedById("end-dialog", HTMLDialogElement);
/** @type {import("./shared/levels.js").Example[]} */
let examples = [];

/** @param {import("./shared/levels.js").Example} example */
function play({ name, level }) {
  start(name, level).catch(report);
}

function nextExample() {
  return examples[(examples.findIndex(({ name }) => name === current?.name) + 1) % examples.length];
}

/** Opens the first that can be had: the linked game or the one that this tab showed, the player's own, or a new one. */
async function openFirstGame() {
  const own = loadOwnGame();
  /** @type {import("./play/saved.js").Saved | undefined} */
  const other = linked ? { id: linked, name: "linked-game", from: "link" } : loadTabGame();
  for (const saved of other?.id === own?.id ? [own] : [other, own]) {
    try {
      if (saved) return await resume(saved);
    } catch (error) {
      // An outage is no reason to forget a saved game.
      if (!hasStatus(error, 401, 403, 404)) throw error;
      notify(saved?.from === "link" && hasStatus(error, 404) ? "No game has the id in that link." : explain(error));
    }
  }
  return start(examples[0].name, examples[0].level);
}

/** @param {string} name @param {import("./client.js").Level} level */
function playFromEditor(name, level) {
  return start(name, level, { from: "editor", onCreated: () => goToScreen("play") });
}

function showMenu() {
  const own = loadTabGame() && loadOwnGame();
  Object.assign(byId("own-game"), { hidden: !own, textContent: `Back to your game of ${titleOf(own?.name ?? "", own?.meta)}` });
  levelDialog.showModal();
  if (!examples.length) load();
  showCatalogue(connectAsKnown().levelNames(), play);
}

/** The editor is fetched when it is first shown, so that it costs a player nothing. */
function loadEditor() {
  import("./editor/editor.js").then(({ showEditor }) => showEditor(playFromEditor)).catch((error) => {
    console.warn(error);
    byId("editor-wait").textContent = "The editor did not load. Check your connection, and reload the page.";
  });
}

/** Loads whatever the chosen screen still lacks. Only Play needs a game, and so a key that can make one. */
async function load() {
  if (chosenScreen() === "editor") loadEditor();
  if (chosenScreen() !== "play") return;
  try {
    if (!examples.length) fillMenu((examples = await loadExamples("levels")), play);
    if (!hasGame()) await openFirstGame();
  } catch (error) {
    if (current) report(error);
    else showVacancy(`The game did not load. ${explain(error)}`, { label: "Try again", run: load });
  }
}

const actions = {
  hint,
  ...Object.fromEntries(BOOSTERS.map((booster) => [booster, () => chooseBooster(booster)])),
  continue: continueGame,
  "use-booster": uncoverBoard,
  "give-up": giveUp,
  "end-game": () => endDialog.showModal(),
  "keep-playing": () => endDialog.close(),
  "confirm-end": () => {
    endDialog.close();
    giveUp();
  },
  rewatch,
  "play-again": () => current && playAgain(current).catch(report),
  "next-level": () => load().then(() => examples.length && play(nextExample())),
  "watch-replay": () => current?.client.record(current.game).then(openReplay, report),
  "choose-level": showMenu,
  "own-game": () => {
    const own = loadOwnGame();
    levelDialog.close();
    if (own) resume(own).catch(report);
  },
  "unlock-catalogue": () => showCatalogue(withKey((client) => client.levelNames()), play),
  "close-levels": () => levelDialog.close(),
};

// On an open server the id is the game's secret, so it does not stay in the address bar.
if (linked) history.replaceState(null, "", location.pathname + location.hash);
installArt();
ignoreStrayPresses();
for (const holder of document.querySelectorAll("[data-icon]")) holder.prepend(icon(holder.getAttribute("data-icon") ?? ""));
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("board").addEventListener("keydown", (event) => event.key === "h" && hint());
for (const change of ["focus", "online", "visibilitychange"]) addEventListener(change, () => document.hidden || refresh());
addEventListener("visibilitychange", followCurrent);
byId("time-card").addEventListener("timeup", refresh);
addEventListener("hashchange", showScreen);
for (const change of ["hashchange", "online"]) addEventListener(change, load);
showScreen();
setUpReplay();
load();
