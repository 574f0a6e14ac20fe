// A level in small, for a designer to choose from.

import { goalName } from "../shared/charts.js";
import { counted, html } from "../shared/dom.js";
import { Canvas } from "./canvas.js";
import { draftOf } from "./draft.js";

/** @import {Level} from "../client.js" */

/** @param {Level} level */
export function previewOf(level) {
  const board = html("div", "board");
  new Canvas(board).show(draftOf(level), level);
  return Object.assign(html("div", "preview", board), { ariaHidden: "true" });
}

/** Its moves and its goals, in words. @param {Level} level */
export function factsOf(level) {
  const { move_limit: moves, goals } = draftOf(level);
  return [moves ? counted(moves, "move") : "No move limit", goals.map(goalName).join(", ")].filter(Boolean).join(" · ");
}
