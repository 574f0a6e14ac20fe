// Wires the editor together.

import { icon } from "../shared/art.js";
import { byId, notify } from "../shared/dom.js";
import { explain } from "../shared/errors.js";
import { loadExamples } from "../shared/levels.js";
import { start } from "../play/play.js";
import { goToScreen } from "../shared/screens.js";
import { paint } from "./brushes.js";
import { Canvas } from "./canvas.js";
import { Faults } from "./faults.js";
import { fieldsOfRules2 } from "./fields.js";
import { Forms } from "./forms.js";
import { Lab } from "./lab.js";
import { setUpOpening } from "./opening.js";
import { Palette } from "./palette.js";
import { Pen } from "./pen.js";
import { installPictures } from "./pictures.js";
import { setUpSaving } from "./saving.js";
import { setUpSource } from "./source.js";
import { keepStored, loadWork } from "./storage.js";
import { setUpTabs, showPanel } from "./tabs.js";

/** @import {Level} from "../client.js" */
/** @import {Kind} from "./draft.js" */
/** @import {Work} from "./work.js" */

/** @type {Promise<Lab> | undefined} */
let ready;

export async function showEditor() {
  ready ??= Promise.all([loadExamples("levels"), loadExamples("pieces")]).then(([examples, catalogue]) => setUp(examples, catalogue), (error) => {
    ready = undefined;
    throw error;
  });
  (await ready).resume();
}

/** @param {Work} work */
function showHeading({ name, draft, history }) {
  const moves = draft.move_limit ? [`${draft.move_limit} ${draft.move_limit === 1 ? "move" : "moves"}`] : [];
  byId("work-name").textContent = name;
  byId("work-facts").textContent = [`${draft.rows} × ${draft.cols}`, ...moves, `rules ${draft.rules ?? (fieldsOfRules2(draft).length ? 2 : 1)}`].join(" · ");
  // A disabled button would drop the focus at the last step.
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

/** @param {Work} work @param {Faults} faults */
async function play({ name, level }, faults) {
  try {
    await start(name, level, () => goToScreen("play"));
    faults.clear();
  } catch (error) {
    if (!faults.report(error, level)) notify(explain(error));
  }
}

/** @param {{name: string, level: Level}[]} examples @param {Kind[]} catalogue */
function setUp(examples, catalogue) {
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
  const palette = new Palette(catalogue, () => pen.lift(), (change) => faults.attempt(change));
  /** @type {Pen} */
  const pen = new Pen(canvas, () => palette.brush, (stroke) => {
    faults.attempt(() => work.edit((draft) => stroke.cells.length && paint(draft, stroke.brush, stroke.cells, palette.size, catalogue), stroke));
  });
  const lab = new Lab(work, canvas, forms, faults);
  const flowSwitch = byId("show-flow");
  const showBoard = () => canvas.show(work.draft, work.level, flowSwitch.ariaPressed === "true");

  function show() {
    pen.lift();
    showHeading(work);
    showBoard();
    palette.show(work.draft);
    forms.show();
    faults.clear();
  }

  for (const tool of byId("editor-bar").querySelectorAll(".tool")) tool.append(icon(tool.id));
  byId("undo").addEventListener("click", () => work.undo());
  byId("redo").addEventListener("click", () => work.redo());
  byId("play-level").addEventListener("click", () => play(work, faults));
  flowSwitch.addEventListener("click", () => {
    flowSwitch.ariaPressed = String(flowSwitch.ariaPressed !== "true");
    showBoard();
  });
  work.addEventListener("change", show);
  work.addEventListener("change", () => lab.refresh());
  keepStored(work, () => notify("This browser keeps nothing, so a reload will lose your work. Download it from the JSON tab."));
  listenToShortcuts(work, palette);
  setUpTabs();
  setUpOpening(work, examples);
  setUpSaving(work, faults, () => lab.resume());
  show();
  setUpSource(work);
  byId("editor-wait").hidden = true;
  byId("studio").hidden = false;
  return lab;
}
