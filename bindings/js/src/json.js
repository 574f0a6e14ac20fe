import { invalid } from "./errors.js";

/** A string is taken to be JSON already. @param {unknown} value @param {string} field */
export function toJson(value, field) {
  let json;
  try {
    json = typeof value === "string" ? value : JSON.stringify(value);
  } catch (cause) {
    throw invalid(field, "cannot be written as JSON", cause);
  }
  if (!json) throw invalid(field, "is required, as an object or its JSON");
  return json;
}
