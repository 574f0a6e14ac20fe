// Keeps a double tap, a held key or a button that appears under a finger from doing what nobody meant.

/** Controls that come and go together. */
const GROUPS = ".actions, .toolbar, .card";
/** The longest gap in a double click, by the default of most systems. */
const DOUBLE_PRESS_MS = 500;

let latest = { target: "", time: -Infinity };

/** Lets each group of controls take only a press that began on it, and a held Enter press only once. */
export function ignoreStrayPresses() {
  /** @type {Node | null} */
  let pressed = null;
  /** Where the first click of the latest run began. @type {Node | null} */
  let began = null;
  addEventListener("pointerdown", ({ target }) => (pressed = target instanceof Node ? target : null), { capture: true });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
  }, { capture: true });
  addEventListener("click", (event) => {
    // A keyboard's click has no count.
    if (!event.detail || !(event.target instanceof Element)) return;
    // A screen reader's click may come with no press.
    if (event.detail === 1) began = pressed ?? event.target;
    pressed = null;
    const group = event.target.closest("button")?.closest(GROUPS);
    if (!group || group.contains(began)) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}

/** Records a press, and gives whether it is the second half of a double press. @param {string} target Names what was pressed. */
export function isDoublePress(target) {
  const earlier = latest;
  latest = { target, time: performance.now() };
  return target === earlier.target && latest.time - earlier.time < DOUBLE_PRESS_MS;
}

/** Disables a button that has just appeared, for as long as a double press could reach it. @param {HTMLButtonElement} button */
export function armLater(button) {
  button.disabled = true;
  setTimeout(() => (button.disabled = false), DOUBLE_PRESS_MS);
}
