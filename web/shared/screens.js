// Which of the three screens is shown. The address's fragment names it.

import { byId, keepingFocus } from "./dom.js";

const SCREENS = ["play", "editor", "replay"];

export function chosenScreen() {
  return SCREENS.find((name) => location.hash === `#${name}`) ?? "play";
}

export function showScreen() {
  const chosen = chosenScreen();
  keepingFocus([`${chosen}-tab`], () => {
    for (const name of SCREENS) {
      byId(`${name}-screen`).hidden = name !== chosen;
      byId(`${name}-tab`).ariaCurrent = name === chosen ? "page" : null;
    }
  });
}

/** @param {string} name */
export function goToScreen(name) {
  location.hash = name;
  showScreen();
}
