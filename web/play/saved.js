// The games to resume after a reload. Storage can be switched off, and the page then works without it.
// The player's own game is kept for the browser. A game from a link or the editor is kept for its tab only, so it never
// takes the place of the player's own.

/** @typedef {{id: string, token?: string, name: string, from?: "link" | "editor", meta?: import("../client.js").Level["meta"]}} Saved
 *   A game's record has no `meta` of its level, so that is kept here. */

const KEY = "match3.game";

/** @param {() => Storage} storage @returns {Saved | undefined} */
function load(storage) {
  try {
    const saved = JSON.parse(storage().getItem(KEY) ?? "null");
    return typeof saved?.id === "string" && typeof saved.name === "string" ? saved : undefined;
  } catch {
    return undefined;
  }
}

export function loadOwnGame() {
  return load(() => localStorage);
}

/** The game from a link or the editor that this tab shows, if any. */
export function loadTabGame() {
  return load(() => sessionStorage);
}

/** @param {Saved} saved */
export function save(saved) {
  try {
    sessionStorage.removeItem(KEY);
    (saved.from ? sessionStorage : localStorage).setItem(KEY, JSON.stringify(saved));
  } catch {
    // The game goes on, but will not resume.
  }
}
