// Small helpers for the document and its text. Strings only ever become text nodes.

const NOTICE_MS = 3500;
/** @type {Record<string, string | undefined>} */
const COLOR_WORDS = { R: "red", G: "green", B: "blue", Y: "yellow", P: "purple", O: "orange", W: "white", N: "brown" };
let noticeTimer = 0;

/** @param {string} id */
export function byId(id) {
  return typedById(id, HTMLElement);
}

/** @template {Element} T @param {string} id @param {new () => T} type @returns {T} */
export function typedById(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {string} className @param {(Node | string)[]} children */
export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Node[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} className @param {() => unknown} onClick @param {(Node | string)[]} children */
export function button(className, onClick, ...children) {
  const element = html("button", className, ...children);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/** @param {Element} element */
function isUsable(element) {
  return element.getClientRects().length > 0 && !element.matches(":disabled") && getComputedStyle(element).visibility === "visible";
}

/** Runs `change`. If that hides or disables the focused element, and focuses no other, the first usable one of `fallbacks` gets the focus. @param {string[]} fallbacks @param {() => void} change */
export function keepingFocus(fallbacks, change) {
  const focused = document.activeElement;
  change();
  const wasMoved = document.activeElement !== focused && document.activeElement !== document.body;
  if (focused && !wasMoved && !isUsable(focused)) fallbacks.map(byId).find(isUsable)?.focus({ preventScroll: true });
}

/** Shows a notice for a while. @param {string} text */
export function notify(text, durationMs = NOTICE_MS) {
  const notice = byId("notice");
  notice.textContent = text;
  notice.classList.add("shown");
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.classList.remove("shown"), durationMs);
}

/** @param {string} text @param {string} [done] The notice to show. */
export async function copy(text, done = "Copied") {
  try {
    await navigator.clipboard.writeText(text);
    notify(done);
  } catch {
    // Plain http has no clipboard API.
    const focused = document.activeElement;
    const field = html("textarea", "unseen", text);
    document.body.append(field);
    field.select();
    notify(document.execCommand("copy") ? done : "The browser would not copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
  }
}

/** Parses JSON, or gives undefined if the text is not JSON. @param {string} text */
export function parseJson(text) {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

/** @param {string} text */
export function capitalised(text) {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

/** @param {number} value */
export function formatNumber(value) {
  return value.toLocaleString("en");
}

/** A number with its noun: "1 move", "2 moves", "3 jellies". @param {number} count @param {string} noun */
export function counted(count, noun) {
  const plural = noun.replace(/([^aeiou])y$/, "$1ie").replace(/(s|x|ch|sh)$/, "$1e");
  return `${formatNumber(count)} ${Math.abs(count) === 1 ? noun : `${plural}s`}`;
}

/** @param {number | string} time */
export function formatTime(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** A colour's name: `R` is "red". @param {string} letter @returns {string} Empty for what is no colour. */
export function colorWord(letter) {
  return COLOR_WORDS[letter.toUpperCase()] ?? "";
}
