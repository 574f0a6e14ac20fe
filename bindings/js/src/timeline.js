import { toJson } from "./json.js";
import { ask } from "./module.js";

/** @import {Move, Played, Preview, Scene, Timeline} from "./types.js" */

/**
 * Turns, as a flat list of timed events. Keep the answer's `scene` for the next call.
 * @param {Scene} scene At first, that of a game or a snapshot. @param {Played[]} turns
 */
export function timeline(scene, ...turns) {
  return askTimeline({ scene, turns });
}

/** @param {{scene: Scene, move?: Move, preview?: Preview, turns?: Played[], target?: Scene}} request @returns {Timeline} */
export function askTimeline(request) {
  return JSON.parse(ask("timeline", undefined, toJson(request, "scene")));
}
