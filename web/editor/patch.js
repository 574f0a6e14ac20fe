// Brings a panel up to date without replacing what is still right, so that the focus, the scroll and a press that is
// under way all survive. A panel that uses this listens on its root, not on its parts.

/** @param {Node} old @param {Node} fresh */
function isSamePart(old, fresh) {
  const keyOf = (/** @type {Node} */ node) => (node instanceof HTMLElement ? `${node.dataset.key} ${node.getAttribute("type")}` : "");
  return old.nodeName === fresh.nodeName && keyOf(old) === keyOf(fresh);
}

/** @param {Element} old @param {Element} fresh @param {Element} [typedIn] */
function update(old, fresh, typedIn) {
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const wanted = fresh.getAttribute(name);
    if (name === "open" || wanted === old.getAttribute(name)) continue;
    // The page's policy allows a style through this property only.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = wanted ?? "";
    else if (wanted === null) old.removeAttribute(name);
    else old.setAttribute(name, wanted);
  }
  patch(old, [...fresh.childNodes], typedIn);
  if (old instanceof HTMLInputElement) old.checked = checked;
  if ((old instanceof HTMLInputElement || old instanceof HTMLSelectElement || old instanceof HTMLTextAreaElement) && old !== typedIn && old.value !== value) old.value = value;
}

/** Makes the children of `parent` match `children`. An element is reused only if its `data-key` is the same. @param {Element} parent @param {Node[]} children @param {Element} [typedIn] Keeps its text. */
export function patch(parent, children, typedIn) {
  children.forEach((fresh, index) => {
    const old = [...parent.childNodes].slice(index).find((node) => isSamePart(node, fresh));
    while (old && parent.childNodes[index] !== old) parent.childNodes[index].remove();
    if (!old) parent.insertBefore(fresh, parent.childNodes[index] ?? null);
    else if (old instanceof Element) update(old, /** @type {Element} */ (fresh), typedIn);
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @template {HTMLElement} T @param {string} key @param {T} element */
export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

/** A button whose panel acts for it. @param {string} action @param {string} value @param {string} className @param {(Node | string)[]} children */
export function actionButton(action, value, className, ...children) {
  const element = Object.assign(document.createElement("button"), { type: "button", name: action, value, className });
  element.append(...children);
  return keyed(action, element);
}

/** @param {HTMLElement} panel @param {Record<string, (value: string) => unknown>} actions */
export function onActions(panel, actions) {
  panel.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element ? target.closest("button") : null;
    if (pressed) actions[pressed.name]?.(pressed.value);
  });
}
