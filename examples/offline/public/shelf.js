// The games on this device. Only the server can deal one, so a few are fetched before they are needed.

import { OfflineGame } from "match3-engine";

const GAMES_IN_HAND = 3;
const BACKEND_TIMEOUT_MS = 8000;
const { server } = await (await fetch("config.json")).json();

/** Each syncs by itself for as long as it is open. @type {OfflineGame[]} */
export const games = [];

/** @param {string} path */
export async function callBackend(path) {
  const response = await fetch(path, { method: "POST", signal: AbortSignal.timeout(BACKEND_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the backend answered HTTP ${response.status}`);
  return response.json();
}

/** The game to play: one that has something to tell, or else the furthest on. Every tab picks the same. */
export function nextGame() {
  const open = games.filter((game) => !game.state.end_reason);
  open.sort((first, second) => second.state.turn - first.state.turn || first.id.localeCompare(second.id));
  return games.find((game) => game.dropped.length) ?? open.at(0);
}

/** Opens what is on the device, and clears away what is over and safe on the server. @param {() => void} onChange */
export async function openShelf(onChange) {
  const [known, ids] = [[...games], await OfflineGame.ids()];
  // Another tab has cleared these away.
  known.filter((game) => !ids.includes(game.id)).forEach(unshelve);
  for (const id of ids) {
    const game = known.find((open) => open.id === id) ?? shelve(await OfflineGame.open(id, { server }), onChange);
    if (!game.state.end_reason || !game.synced || game.dropped.length) continue;
    unshelve(game);
    await OfflineGame.remove(id);
  }
}

/** Needs the network. @param {() => void} onChange */
export async function restock(onChange) {
  for (let held = games.filter((game) => !game.state.end_reason).length; held < GAMES_IN_HAND; held++) {
    shelve(await OfflineGame.start(await callBackend("deal"), { server }), onChange);
  }
}

/** @param {OfflineGame} game @param {() => void} onChange */
function shelve(game, onChange) {
  const twin = games.find(({ id }) => id === game.id);
  if (twin) game.close();
  else games.push(game);
  game.addEventListener("change", onChange);
  return twin ?? game;
}

/** @param {OfflineGame} game */
function unshelve(game) {
  game.close();
  games.splice(games.indexOf(game), 1);
}
