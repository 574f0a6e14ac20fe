// Controls can appear under a finger, or between the halves of a double click. Such a press was not meant for them.

/** Controls that come and go together. */
const GROUPS = ".actions, .toolbar, .card";

/** Lets each group of controls take only a press that began on it. */
export function ignoreStrayPresses() {
  /** @type {Node | null} */
  let pressed = null;
  /** Where the first click of the latest run began. @type {Node | null} */
  let began = null;
  addEventListener("pointerdown", ({ target }) => (pressed = target instanceof Node ? target : null), { capture: true });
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
