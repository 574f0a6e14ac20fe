// What a game and a snapshot can both tell.

import { toJson } from "./json.js";
import { ask, handleOf } from "./module.js";

/** @import {Owner} from "./module.js" */
/** @import {Hints, Move, Preview, Scene} from "./types.js" */

/** @param {Owner} owner @returns {Hints} */
export function legalMovesOf(owner) {
  const { swaps, taps = [] } = JSON.parse(ask("hints", handleOf(owner)));
  return { swaps, taps };
}

/** @param {Owner} owner @param {Move | string} move @returns {Preview} */
export function previewOf(owner, move) {
  const json = toJson(move, "move");
  return JSON.parse(ask("preview", handleOf(owner), json));
}

/** @param {Owner} owner @returns {Scene} */
export function sceneOf(owner) {
  return JSON.parse(ask("scene", handleOf(owner)));
}
