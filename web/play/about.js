// The card that tells a player what a piece or a goal is. It lies beside the board, and goes at the next press.

import { tileIcon } from "../shared/art.js";
import { byId, capitalised, html } from "../shared/dom.js";
import { pieceOfGoal, subjectOf } from "../shared/goals.js";
import { describeGoal, describePiece, describeTile } from "../shared/help.js";
import { pieceIcon } from "../shared/pieces.js";
import { kindOf } from "../shared/traits.js";

/** @import {Goal, Position} from "../client.js" */
/** @import {BoardView} from "../shared/board.js" */
/** @typedef {{name: string, picture: Element, words: string}} Topic */

export class About {
  #card = byId("about");

  /** @param {BoardView} view */
  constructor(view) {
    this.view = view;
    // The card itself goes on a click, since what lies under it would get the rest of an earlier press.
    this.#card.addEventListener("click", () => this.hide());
    addEventListener("pointerdown", ({ target }) => (target instanceof Node && this.#card.contains(target)) || this.hide(), { capture: true });
    addEventListener("keydown", () => this.hide(), { capture: true });
  }

  hide() {
    this.#card.hidden = true;
    this.view.outline();
  }

  /** @param {Topic[]} topics */
  #show(topics) {
    this.#card.replaceChildren(...topics.map(({ name, picture, words }) => html("li", "", picture, html("p", "", html("b", "", `${capitalised(name)}. `), words))));
    this.#card.hidden = !topics.length;
    if (topics.length) byId("announcer").textContent = [...this.#card.querySelectorAll("p")].map(({ textContent }) => textContent).join(" ");
  }

  /** Tells of all that a cell holds, from the top down. @param {Position} at */
  showCell(at) {
    const { level } = this.view;
    const { tile = "", special } = this.view.tileAt(at)?.dataset ?? {};
    const words = describeTile(tile, special, level);
    this.#show([
      ...this.view.piecesAt(at).map((piece) => ({ name: piece.name, picture: pieceIcon(kindOf(level, piece.name), piece), words: describePiece(piece.name, level) })),
      ...(words ? [{ name: special ?? "drop", picture: tileIcon(tile, special), words }] : []),
    ]);
  }

  /** Tells of a goal, and outlines the pieces that it counts. @param {Goal} goal */
  showGoal(goal) {
    const { level } = this.view;
    const [[name, picture], piece] = [subjectOf(goal, level), pieceOfGoal(goal)];
    this.#show([{ name, picture, words: describeGoal(goal, piece, level) }]);
    this.view.outline(piece);
  }
}
