// Draws what never changes on a board: its floor, and the level's fixtures.

import { cellsOf, keyOf, shifted } from "./cells.js";
import { svg } from "./dom.js";
import { pieceIcon } from "./pieces.js";
import { box, colorOfName, disc, inset, lettering, line, moved, path, shade } from "./strokes.js";
import { climbs } from "./traits.js";

/** @import {Position} from "../client.js" */
/** @import {Fixtures} from "./fixtures.js" */

/** A chequered floor with a rim that follows the shape. @param {string[]} rows */
export function floor(rows) {
  const cells = cellsOf(rows);
  /** @param {string} className @param {Position[]} squares */
  const paint = (className, squares) =>
    svg("path", { class: className, d: squares.map(({ row, col }) => `M${col} ${row}h1v1h-1z`).join("") });
  return svg(
    "svg",
    { class: "floor", viewBox: `0 0 ${rows[0].length} ${rows.length}`, "aria-hidden": "true" },
    paint("floor-rim", cells),
    paint("floor-base", cells),
    paint("floor-check", cells.filter(({ row, col }) => (row + col) % 2)),
  );
}

/** An SVG layer over the whole board, on which a cell is 100 wide. @param {string[]} rows @param {Element[]} parts */
export function sheet(rows, parts) {
  return svg("svg", { class: "sheet", viewBox: `0 0 ${100 * rows[0].length} ${100 * rows.length}`, "aria-hidden": "true" }, ...parts);
}

/** Parts that are drawn round the origin and facing down, turned and put on a cell or an edge.
 * @param {string} className @param {Position} at @param {Position} direction @param {Element[]} parts */
export function fixture(className, { row, col }, direction, ...parts) {
  const turn = (Math.atan2(-direction.col, direction.row) * 180) / Math.PI;
  return svg("g", { class: className, transform: `translate(${100 * col + 50} ${100 * row + 50}) rotate(${turn})` }, ...parts);
}

/** @param {string} color @param {number} size */
export function chevron(color, size) {
  const d = `M${-size} ${-size / 2}L0 ${size / 2}L${size} ${-size / 2}`;
  return [line(d, "#0a0526cc", 8), line(d, color, 4)];
}

/** @param {number} index */
export function toneOfJump(index) {
  return [(185 + index * 137) % 360, 95, 68];
}

/** One end of a jump. Both ends have one colour and number, and the way in is the dark one.
 * @param {Position} edge @param {Position} direction @param {number} index @param {boolean} isWayIn */
function gate(edge, direction, index, isWayIn) {
  const tone = toneOfJump(index);
  const mouth = "M-42 0a42 8 0 1 0 84 0a42 8 0 1 0 -84 0";
  // The two numbers are at opposite ends, since a way in and a way out can share an edge.
  const { row, col } = shifted(edge, { row: direction.col, col: -direction.row }, isWayIn ? 0.34 : -0.34);
  return svg(
    "g",
    { class: "portal" },
    fixture("", edge, direction, line(mouth, "#0a0526aa", 9), path(mouth, isWayIn ? "#0a0526" : shade(tone, 24), shade(tone), 5)),
    moved(`translate(${100 * col + 50} ${100 * row + 50})`, path(disc(0, 0, 12), shade(tone), "#0a0526", 2.5), lettering(String(index + 1), 0, 0, 17)),
  );
}

/** The conveyors' belts, which lie under everything. @param {string[]} rows @param {Fixtures} fixtures */
export function belts(rows, fixtures) {
  return sheet(rows, fixtures.belts.map(({ from, out }) => fixture(
    "belt",
    from,
    out,
    path("M-49 -50H49V50H-49Z", "#23566b"),
    line("M-44 -37H44M-44 -12H44M-44 13H44M-44 38H44", "#12303f", 5),
    line("M-46 -48V48M46 -48V48", "#7fb6c9", 4),
  )));
}

/** Which way each cell's tile falls, if the level says. @param {string[]} rows @param {Fixtures} fixtures */
export function arrows(rows, fixtures) {
  return sheet(rows, (fixtures.arrows.length ? cellsOf(rows) : []).map((at) => {
    const direction = fixtures.direction(at);
    return fixture("arrow", shifted(at, direction, 0.48), direction, ...chevron("#d9ccff", 9));
  }));
}

/** Each kind's own exits: an arrow with the kind's picture, on the edge that it heads for. Those of one cell stand side by side. @param {Fixtures} fixtures */
function ownExits(fixtures) {
  /** @type {Map<string, Fixtures["ownExits"]>} */
  const byCell = new Map();
  for (const exit of fixtures.ownExits) byCell.set(keyOf(exit), [...(byCell.get(keyOf(exit)) ?? []), exit]);
  return [...byCell.values()].flatMap((exits) => exits.map((exit, index) => {
    const heading = shifted({ row: 0, col: 0 }, fixtures.direction(exit), climbs(exit.kind) ? -1 : 1);
    const at = shifted(shifted(exit, heading, 0.47), { row: heading.col, col: heading.row }, (index + 0.5) / exits.length - 0.5);
    const arrow = fixture("", at, heading, path("M-15 16A22 22 0 1 1 15 16L0 31Z", "#4dff9d", "#0a4024"), path(disc(0, 0, 18), "#e9fff2"));
    return svg("g", { class: "own-exit" }, arrow, inset(pieceIcon(exit.kind), 100 * at.col + 32, 100 * at.row + 32, 36));
  }));
}

/** All that stands on the edges of cells, in front of the tiles. @param {string[]} rows @param {Fixtures} fixtures */
export function edges(rows, fixtures) {
  /** @param {string} className @param {Position} at @param {number} along @param {Element[]} parts */
  const onEdge = (className, at, along, ...parts) => fixture(className, shifted(at, fixtures.direction(at), along), fixtures.direction(at), ...parts);
  return sheet(rows, [
    ...fixtures.belts.map(({ from, out }) => fixture("belt-arrow", shifted(from, out, 0.5), out, ...[-30, 30].map((x) => moved(`translate(${x})`, ...chevron("#ffd54a", 9))))),
    ...fixtures.spawners.map((at) => onEdge(
      "spawner",
      at,
      -0.5,
      path("M-36 -13H36L25 7H-25Z", at.table ? colorOfName(at.table) : "#8f9bc4", "#0a0526"),
      ...(at.first ? [-11, 11] : [0]).map((x) => moved(`translate(${x} -3)`, ...chevron("#fff", 8))),
    )),
    ...fixtures.exits.map((at) => onEdge("exit", at, 0.5, path("M-13 -10H13V-3H25L0 14L-25 -3H-13Z", "#4dff9d", "#0a4024"))),
    ...fixtures.walls.map(({ from, to }) => {
      const across = shifted(to, from, -1);
      return fixture("wall", shifted(from, across, 0.5), across, path(box(-52, -7, 104, 14, 5), "#f2e3c8", "#4a2f17"), line("M-26 -5V5M0 -5V5M26 -5V5", "#a88659", 2.5));
    }),
    ...ownExits(fixtures),
    ...fixtures.jumps.flatMap(({ from, to, out, into }, index) => [
      gate(shifted(from, out, 0.47), out, index, true),
      gate(shifted(to, into, -0.47), into, index, false),
    ]),
  ]);
}
