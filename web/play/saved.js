// The game to resume after a reload. Storage can be switched off, and the page then works without it.

/** @typedef {{id: string, token?: string, name: string}} Saved */

const KEY = "match3.game";

/** @returns {Saved | undefined} */
export function loadSaved() {
  try {
    const saved = JSON.parse(localStorage.getItem(KEY) ?? "null");
    return typeof saved?.id === "string" && typeof saved.name === "string" ? saved : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Saved} saved */
export function save(saved) {
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // The game goes on, but will not resume.
  }
}
