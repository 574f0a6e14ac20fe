// Wires the editor together.

import { icon } from "../shared/art.js";
import { byId, counted, notify } from "../shared/dom.js";
import { explain } from "../shared/errors.js";
import { loadExamples, titleOf } from "../shared/levels.js";
import { whyIdle } from "./brushes.js";
import { Canvas } from "./canvas.js";
import { droppingSpent } from "./catalogue.js";
import { Faults } from "./faults.js";
import { NEWEST_RULES } from "./fields.js";
import { Forms } from "./forms.js";
import { Lab } from "./lab.js";
import { clearLosses, showIdleStroke, showLosses } from "./losses.js";
import { setUpOpening } from "./opening.js";
import { Palette } from "./palette.js";
import { Pen } from "./pen.js";
import { installPictures } from "./pictures.js";
import { Saving } from "./saving.js";
import { setUpSource } from "./source.js";
import { Statistics } from "./statistics.js";
import { keepStored, loadWork } from "./storage.js";
import { setUpTabs, showPanel } from "./tabs.js";
import { setUpVariations } from "./variations.js";
import { Versions } from "./versions.js";

/** @import {Level} from "../client.js" */
/** @import {Draft, Kind} from "./draft.js" */
/** @import {Stroke} from "./pen.js" */
/** @import {Work} from "./work.js" */
/** @typedef {(name: string, level: Level) => Promise<void>} Play Starts a game of a level, and shows it. */

/** @type {Promise<Lab> | undefined} */
let ready;

/** @param {Play} play */
export async function showEditor(play) {
  ready ??= Promise.all([loadExamples("levels"), loadExamples("pieces")]).then(([examples, catalogue]) => setUp(examples, catalogue, play), (error) => {
    ready = undefined;
    throw error;
  });
  (await ready).resume();
}

/** @param {Work} work */
function showHeading({ name, draft, history }) {
  const moves = draft.move_limit ? [counted(draft.move_limit, "move")] : [];
  byId("work-name").textContent = name;
  const byChance = draft.pieces.flatMap(({ at }) => at).reduce((sum, { count = 0 }) => sum + count, 0);
  const facts = [titleOf("", draft.meta), `${draft.rows} × ${draft.cols}`, ...moves, byChance && `${byChance} placed by chance`, draft.rules < NEWEST_RULES && "earlier rules"];
  byId("work-facts").textContent = facts.filter(Boolean).join(" · ");
  // These are not `disabled`, which would drop the focus at the last step.
  byId("undo").ariaDisabled = String(!history.past.length);
  byId("redo").ariaDisabled = String(!history.future.length);
}

/** @param {Work} work @param {Palette} palette */
function listenToShortcuts(work, palette) {
  addEventListener("keydown", (event) => {
    if (byId("editor-screen").hidden || document.querySelector("dialog[open]")) return;
    const target = /** @type {Element} */ (event.target);
    const key = event.key.toLowerCase();
    // AltGr, which many keyboards need for a bracket, counts as Control and Alt.
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    const isDrawing = !isCommand && target.matches("#canvas, .brush input");
    if (isCommand && key === "s") byId("save-level").click();
    else if (target.matches('textarea, [type="text"]')) return;
    else if (isCommand && key === "z" && !event.shiftKey) work.undo();
    else if (isCommand && (key === "z" || key === "y")) work.redo();
    else if (isDrawing && (key === "[" || key === "]")) palette.step(key === "[" ? -1 : 1);
    else if (isDrawing && /^[1-9]$/.test(key)) palette.resize({ layers: Number(key) });
    else return;
    event.preventDefault();
  });
}

/**
 * Applies a stroke as far as it has come, and says if it has removed something or done nothing.
 * @param {Work} work @param {Stroke} stroke @param {Palette["size"]} size @param {Kind[]} catalogue
 */
function draw(work, stroke, size, catalogue) {
  const { brush, cells } = stroke;
  /** @type {Draft} */
  let before = work.draft;
  const hasChanged = work.edit((draft) => {
    before = structuredClone(draft);
    if (cells.length) droppingSpent(draft, catalogue, () => brush.apply(draft, cells, size));
  }, stroke);
  // The first cell of a portal or a conveyor waits for the next.
  if (hasChanged || cells.length < (brush.joins ? 2 : 1)) showLosses(before, work.draft);
  else showIdleStroke(whyIdle(brush, before, cells));
}

/** @param {Work} work @param {Faults} faults @param {Play} play */
async function tryOut({ name, level }, faults, play) {
  try {
    await play(name, level);
    faults.clear();
  } catch (error) {
    if (!faults.report(error, level)) notify(explain(error));
  }
}

/** @param {{name: string, level: Level}[]} examples @param {Kind[]} catalogue @param {Play} play */
function setUp(examples, catalogue, play) {
  installPictures();
  const work = loadWork();
  const canvas = new Canvas(byId("canvas"));
  const forms = new Forms(work, (change, path) => faults.attempt(change, path), (piece) => {
    showPanel("draw");
    palette.choose(`piece ${piece}`);
    palette.reveal();
  });
  /** @type {Faults} */
  const faults = new Faults(work, canvas, forms);
  const palette = new Palette(catalogue, () => {
    pen.lift();
    clearLosses();
  }, (change) => faults.attempt(change));
  /** @type {Pen} */
  const pen = new Pen(canvas, () => palette.brush, (stroke) => faults.attempt(() => draw(work, stroke, palette.size, catalogue)));
  const statistics = new Statistics(work);
  const lab = new Lab(work, canvas, forms, faults, statistics);
  const flowSwitch = byId("show-flow");

  function show() {
    pen.lift();
    showHeading(work);
    canvas.show(work.draft, work.level);
    palette.show(work.draft);
    forms.show();
    faults.clear();
    clearLosses();
  }

  for (const tool of byId("editor-bar").querySelectorAll(".tool")) tool.append(icon(tool.id));
  for (const id of ["undo", "undo-loss"]) byId(id).addEventListener("click", () => work.undo());
  byId("redo").addEventListener("click", () => work.redo());
  byId("play-level").addEventListener("click", () => tryOut(work, faults, play));
  flowSwitch.addEventListener("click", () => (flowSwitch.ariaPressed = String(canvas.toggleFlow())));
  work.addEventListener("change", show);
  work.addEventListener("change", () => lab.refresh());
  keepStored(work, () => notify("This browser cannot keep your work. Save it, or download it from the JSON tab."));
  listenToShortcuts(work, palette);
  setUpTabs();
  setUpOpening(work, examples);
  const saving = new Saving(work, faults, () => lab.resume());
  new Versions(work, statistics, () => saving.restore());
  setUpVariations(work, () => lab.aim);
  show();
  setUpSource(work);
  byId("editor-wait").hidden = true;
  byId("studio").hidden = false;
  return lab;
}
