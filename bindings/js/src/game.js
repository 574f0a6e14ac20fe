import { invalid } from "./errors.js";
import { toJson } from "./json.js";
import { ask, freeOnError, handleOf, make, withLevel } from "./module.js";
import { legalMovesOf, previewOf, sceneOf } from "./position.js";

/** @import {GameRecord, GameState, Level, Move, Turn} from "./types.js" */

/** In place of a seed, it tells the constructor that it has a record. */
const RESUME = Symbol();

/** One game, played by the server's rules. It knows every refill to come, so keep it from a player unless the seed is public. */
export class Game {
  /** As JSON. With the deal, they are all that it takes to make the handle again. @type {string[]} */
  #moves = [];
  #finished = false;
  #owner;

  /**
   * Deals a game. A level with no `rules` plays by the newest.
   * @param {Level | string} level @param {string} seed Of 1 to 128 characters.
   * @param {string} [deal] The text that the first board comes from, if that is not the seed.
   */
  constructor(level, seed, deal) {
    const begin = /** @type {unknown} */ (seed) === RESUME ? resumer(level) : dealer(level, seed, deal);
    this.#owner = { open: () => this.#playAgain(begin()) };
    handleOf(this.#owner);
  }

  /**
   * Plays a record again: one from `record`, or from the server. An illegal move or a false claim is an error, whose
   * code is the `reason` that `verify` would give.
   * @param {GameRecord | string} record
   */
  static resume(record) {
    return new Game(toJson(record, "record"), /** @type {any} */ (RESUME));
  }

  /** The game as the server sends it, without the id, times and labels that a server adds. @returns {GameState} */
  get state() {
    return JSON.parse(ask("game_to_json", handleOf(this.#owner)));
  }

  /** Plays a swap, tap, boost or grant. A refusal is thrown, and changes nothing. @param {Move | string} move @returns {Turn} */
  play(move) {
    const json = toJson(move, "move");
    const turn = ask("game_play", handleOf(this.#owner), json);
    this.#moves.push(json);
    return JSON.parse(turn);
  }

  /** Ends the game as its player's wish, unless it has ended. @returns {GameState} */
  finish() {
    const state = ask("game_finish", handleOf(this.#owner));
    this.#finished = true;
    return JSON.parse(state);
  }

  /** The legal swaps, best first. */
  hints() {
    return this.legalMoves().swaps;
  }

  /** The legal swaps, and the power-ups that can be tapped. */
  legalMoves() {
    return legalMovesOf(this.#owner);
  }

  /** The move's first step up to its refills, or the error that playing it would be. @param {Move | string} move */
  preview(move) {
    return previewOf(this.#owner, move);
  }

  /** Its board as things with ids, for `timeline`. */
  scene() {
    return sceneOf(this.#owner);
  }

  /** The game's save, and its proof. It has the seed. @returns {GameRecord} */
  record() {
    return JSON.parse(ask("game_record", handleOf(this.#owner)));
  }

  /** @param {number} handle */
  #playAgain(handle) {
    return freeOnError(handle, () => {
      for (const move of this.#moves) ask("game_play", handle, move);
      if (this.#finished) ask("game_finish", handle);
      return handle;
    });
  }
}

/** @param {Level | string} level @param {string} seed @param {string} [deal] */
function dealer(level, seed, deal) {
  const json = toJson(level, "level");
  checkText("seed", seed);
  if (deal === undefined) return () => withLevel(json, (handle) => make("game_new", handle, seed));
  checkText("deal", deal);
  return () => withLevel(json, (handle) => make("game_with_deal", handle, seed, deal));
}

/** Encoding would turn half a surrogate pair into another character, and so deal another game. @param {string} field @param {unknown} text */
function checkText(field, text) {
  if (typeof text !== "string" || /\p{Surrogate}/u.test(text)) throw invalid(field, "must be a string of 1 to 128 characters");
}

/** @param {unknown} record */
function resumer(record) {
  const json = toJson(record, "record");
  return () => make("game_from_record", undefined, json);
}
