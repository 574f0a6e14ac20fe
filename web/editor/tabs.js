// Which of the editor's panels is shown.

import { byId } from "../shared/dom.js";

/** @param {string} name */
export function showPanel(name) {
  byId("studio").dataset.tab = name;
  for (const tab of byId("editor-tabs").querySelectorAll("button")) tab.ariaPressed = String(tab.value === name);
  for (const panel of byId("studio").querySelectorAll(".panel")) panel.classList.toggle("chosen", panel.getAttribute("data-panel") === name);
}

export function setUpTabs() {
  const tabs = [...byId("editor-tabs").querySelectorAll("button")];
  for (const tab of tabs) tab.addEventListener("click", () => showPanel(tab.value));
  // A wide window gives the lab a column of its own, and no tab.
  addEventListener("resize", () => byId("studio").offsetParent && tabs.some((tab) => tab.ariaPressed === "true" && !tab.offsetParent) && showPanel("draw"));
  showPanel("draw");
}
