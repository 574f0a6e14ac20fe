// The list of requests and answers.

import { isTooSoon } from "../client.js";
import { button, byId, copy, html, notify, parseJson } from "./dom.js";

/** @import {Exchange} from "../client.js" */

const MAX_ENTRIES = 60;
const KEY_NOTE = "The command reads a key or the game's token from $MATCH3_KEY.";

/** @param {string} text */
function shellQuote(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** @param {Exchange} exchange @param {boolean} authorized */
function asCurl({ url, headers, body }, authorized) {
  return [
    `curl ${shellQuote(url)}`,
    ...(authorized ? ['-H "Authorization: Bearer $MATCH3_KEY"'] : []),
    ...Object.entries(headers).map(([name, value]) => `-H ${shellQuote(`${name}: ${value}`)}`),
    ...(body === undefined ? [] : [`--data-raw ${shellQuote(body)}`]),
  ].join(" \\\n  ");
}

/** Indented JSON, with a position on one line and no token. @param {unknown} value */
export function formatJson(value) {
  return JSON.stringify(value, (name, field) => (name === "token" ? "(hidden)" : field), 2)
    .replace(/\{\n\s+("(?:row|col)": \d+),\n\s+("(?:row|col)": \d+)\n\s+\}/g, "{$1, $2}");
}

/** @param {string} json */
function highlighted(json) {
  const parts = json.split(/("(?:[^"\\]|\\.)*":?)/);
  return html("pre", "", ...parts.map((part, index) => (index % 2 ? html("span", part.endsWith(":") ? "name" : "text", part) : part)));
}

/** Indents a request's body. A pasted one is shown as it was sent, with its faults. @param {string} body */
function formatBody(body) {
  const value = parseJson(body);
  return JSON.stringify(value) === body ? formatJson(value) : body;
}

/** @param {Exchange} exchange @param {boolean} authorized */
function contents(exchange, authorized) {
  const { body, answer } = exchange;
  const copyCommand = () => copy(asCurl(exchange, authorized), authorized ? `Copied. ${KEY_NOTE}` : undefined);
  return [
    html("h3", "", "Request", button("small", copyCommand, "Copy as curl")),
    body ? highlighted(formatBody(body)) : html("pre", "", exchange.url),
    html("h3", "", "Answer"),
    answer ? highlighted(formatJson(answer)) : html("pre", "", "None arrived."),
  ];
}

/** @param {Exchange} exchange @param {boolean} authorized Whether it carried a key or token. */
export function logExchange(exchange, authorized) {
  const { method, url, status, attempt, replayed } = exchange;
  const route = new URL(url).pathname.replace(/[0-9a-f-]{36}/, "{id}");
  const note = replayed ? "replayed" : attempt > 1 ? `try ${attempt}` : "";
  const badge = html("span", status >= 200 && status < 300 ? "status good" : "status bad", String(status || "lost"));
  const entry = html("details", "", html("summary", "", html("b", "", method), html("span", "route", route), html("i", "", note), badge));
  entry.setAttribute("name", "exchange");
  // An answer can be large, so it is laid out only when it is looked at.
  entry.addEventListener("toggle", () => entry.append(...contents(exchange, authorized)), { once: true });
  const list = byId("exchanges");
  list.prepend(entry);
  list.children[MAX_ENTRIES]?.remove();
  if (method === "POST" && !route.endsWith("/replays")) entry.open = true;
  if (isTooSoon(exchange)) showPace(exchange.retryAfterMs);
  else if (!status || status === 429 || status === 503) notify("Waiting for the server…");
}

/** Counts down to when a move that `pace_ms` holds will be played. @param {number} leftMs */
function showPace(leftMs) {
  notify(`This level spaces out its moves. Yours will be played in ${Math.ceil(leftMs / 1000)} s.`, Math.min(leftMs, 1000) + 1000);
  if (leftMs > 1000) setTimeout(showPace, 1000, leftMs - 1000);
}
