import { toJson } from "./json.js";
import { ask } from "./module.js";

/** @import {GameRecord, Verdict} from "./types.js" */

/**
 * Checks a record, as `POST /replays` does. One that is false or cannot be read is no error: see the `result`.
 * @param {GameRecord | string} record Pass the text of one that you did not make: parsing would hide a repeated field.
 * @returns {Verdict}
 */
export function verify(record) {
  return JSON.parse(ask("verify", undefined, toJson(record, "record")));
}
