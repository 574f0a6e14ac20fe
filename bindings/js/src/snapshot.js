import { toJson } from "./json.js";
import { handleOf, make, withLevel } from "./module.js";
import { legalMovesOf, previewOf, sceneOf } from "./position.js";

/** @import {GameState, Level, Move, ServedGame} from "./types.js" */

/** A game as a server last showed it. With no seed, it tells which moves are legal and how each begins. */
export class Snapshot {
  #owner;

  /** @param {Level | string} level The game's own. @param {GameState | ServedGame | string} game As in any answer. */
  constructor(level, game) {
    const [levelJson, gameJson] = [toJson(level, "level"), toJson(game, "game")];
    this.#owner = { open: () => withLevel(levelJson, (handle) => make("snapshot_from_json", handle, gameJson)) };
    handleOf(this.#owner);
  }

  /** The legal swaps, best first. */
  hints() {
    return this.legalMoves().swaps;
  }

  /** The legal swaps, and the power-ups that can be tapped. */
  legalMoves() {
    return legalMovesOf(this.#owner);
  }

  /** The move's first step up to its refills, or the error that the server would answer. @param {Move | string} move */
  preview(move) {
    return previewOf(this.#owner, move);
  }

  /** Its board as things with ids, for `timeline`. */
  scene() {
    return sceneOf(this.#owner);
  }
}
