// The pictures of the editor's brushes and buttons.

import { addPictures, icon, tileIcon } from "../shared/art.js";
import { pieceIcon } from "../shared/pieces.js";
import { box, closed, colorOfName, disc, inset, lettering, line, moved, path, polygon, solid } from "../shared/strokes.js";

/** @import {Brush} from "./brushes.js" */

const INK = "#f6f2ff";

export function installPictures() {
  const cell = () => path(box(10, 10, 80, 80, 14), "#2b1e6e", "#8f78dd", 4);
  const fall = (/** @type {number} */ turn) => [cell(), moved(`rotate(${turn} 50 50)`, line("M50 26V72M32 55L50 74L68 55", "#7df3ff", 9))];
  const wall = () => path(box(4, 78, 92, 18, 6), "#f2e3c8", "#4a2f17");
  const undo = () => line("M36 20L14 42L36 64M16 42H60C92 42 92 84 60 84H46", INK, 11);
  const outline = path(box(12, 12, 76, 76, 14), "#0a052666", "#bdb2ea", 5);
  outline.setAttribute("stroke-dasharray", "9 12");
  addPictures({
    dealt: [solid(closed(polygon(8, [40], 0.5)), "#9d8be0", "#4b3a9c")],
    tile: [cell(), path(closed(polygon(8, [22], 0.5)), "#9d8be0")],
    hole: [outline],
    empty: [cell(), line(`${disc(50, 50, 20)}M36 64L64 36`, "#bdb2ea", 6)],
    erase: [moved("rotate(-40 50 50)", solid(box(10, 30, 80, 40, 9), "#ff8fb5", "#6d0a35"), path("M38 32H19Q12 32 12 39V61Q12 68 19 68H38Z", INK))],
    "fall-down": fall(0),
    "fall-left": fall(90),
    "fall-up": fall(180),
    "fall-right": fall(270),
    portal: [path("M8 70a42 17 0 1 0 84 0a42 17 0 1 0 -84 0", "#0a0526", "#60edfb", 8), line("M50 10V62M34 46L50 64L66 46", INK, 9)],
    "wall-below": [cell(), wall()],
    "wall-right": [cell(), moved("rotate(-90 50 50)", wall())],
    conveyor: [path(box(4, 24, 92, 52, 24), "#23566b", "#7fb6c9", 5), line("M28 38L40 50L28 62M56 38L68 50L56 62", "#ffd54a", 8)],
    exit: [path("M32 16H68V46H90L50 88L10 46H32Z", "#4dff9d", "#0a4024", 5)],
    spawner: [path("M6 18H94L72 62H28Z", "currentColor", "#0a0526", 5), line("M36 32L50 46L64 32M36 76L50 90L64 76", INK, 8)],
    path: [line("M14 20V76H50V40H86V84", "#ffd54a", 9)],
    deal: [path(box(10, 10, 80, 80, 14), "#2b1e6e", "currentColor", 8), lettering("?", 50, 52, 52)],
    undo: [undo()],
    redo: [moved("matrix(-1 0 0 1 100 0)", undo())],
    "show-flow": [line("M26 16L50 38L74 16M26 40L50 62L74 40M26 64L50 86L74 64", "#7df3ff", 10)],
  });
}

/** @param {Brush} brush */
export function brushIcon({ kind, look: { picture = "", tile, special, table, of } = {} }) {
  if (kind) return pieceIcon(kind);
  if (tile) return tileIcon(tile, special);
  const drawn = icon(picture);
  drawn.style.color = table ? colorOfName(table) : "#8f9bc4";
  if (of) drawn.append(inset(pieceIcon(of), 45, -5, 60));
  return drawn;
}
