// The pictures of tiles, specials and controls, as SVG symbols.

import { colorWord, svg } from "./dom.js";
import { piecePictures } from "./piece-art.js";
import { closed, disc, gradient, line, mirrored, moved, path, polygon, shade, sparkle } from "./strokes.js";

/** @import {Outline} from "./strokes.js" */

/** Each colour has its own outline, so that none is told by hue alone. Tones are hue, saturation and lightness. */
const GEMS = {
  R: { name: "heart", tone: [350, 95, 54], outline: mirrored([[50, 27], [63, 15], [79, 15], [91, 29], [89, 50], [50, 89]]) },
  G: { name: "square", tone: [140, 78, 43], outline: mirrored([[73, 14], [86, 27], [86, 73], [73, 86]]) },
  B: { name: "diamond", tone: [205, 100, 53], outline: mirrored([[73, 17], [92, 41], [50, 90]]) },
  Y: { name: "star", tone: [48, 100, 53], outline: polygon(10, [46, 26], 0, 54) },
  P: { name: "triangle", tone: [280, 92, 62], outline: mirrored([[55, 12], [91, 75], [85, 85]]) },
  O: { name: "hexagon", tone: [24, 100, 53], outline: polygon(6, [42]) },
  W: { name: "circle", tone: [215, 35, 80], outline: polygon(14, [39]) },
  N: { name: "cross", tone: [24, 50, 39], outline: mirrored([[66, 12], [68, 32], [88, 34], [88, 66], [68, 68], [66, 88]]) },
};

/** @type {Record<string, {name: string, tone: number[], symbol: string} | undefined>} */
const TILES = {
  ...Object.fromEntries(Object.entries(GEMS).map(([letter, gem]) => [letter, { ...gem, symbol: letter }])),
  "*": { name: "rainbow", tone: [310, 100, 82], symbol: "rainbow" },
  "@": { name: "drop", tone: [40, 100, 60], symbol: "drop" },
  "#": { name: "any colour", tone: [255, 45, 72], symbol: "dealt" },
  "!": { name: "power-up", tone: [48, 100, 75], symbol: "power" },
};

/** A cut stone, lit from the upper left. @param {string} letter @param {{tone: number[], outline: Outline}} gem */
function cutGem(letter, { tone, outline }) {
  const centerY = outline.reduce((sum, [, y]) => sum + y, 0) / outline.length / 2 + 25;
  const table = outline.map(([x, y]) => [50 + (x - 50) * 0.6, centerY + (y - centerY) * 0.6]);
  const facets = outline.map(([x, y], index) => {
    const next = (index + 1) % outline.length;
    const [dx, dy] = [outline[next][0] - x, outline[next][1] - y];
    const light = (0.85 * dx - 0.52 * dy) / Math.hypot(dx, dy);
    const color = shade(tone, light * (light > 0 ? 24 : 16));
    return path(closed([[x, y], outline[next], table[next], table[index]]), color, color, 0.8);
  });
  return [
    path(closed(outline.map(([x, y]) => [x, y + 4])), "#0a0526", "#0a052688", 6),
    path(closed(outline), shade(tone), shade(tone, -26), 5),
    ...facets,
    path(closed(table), `url(#face-${letter})`, "#ffffff70", 1.2),
    sparkle(37, centerY - 14, 10),
  ];
}

function pictures() {
  const stripes = "M24 41H76M24 59H76";
  const arrows = "M1 50L16 34V66ZM99 50L84 34V66Z";
  const striped = () => [path(stripes, "none", "#1b0f4599", 11), path(stripes, "none", "#fff", 7), path(arrows, "#fff", "#1b0f45", 2.5)];
  const rocket = () => [
    path("M36 36L28 17L50 30L72 17L64 36ZM36 64L28 83L50 70L72 83L64 64Z", "#38c8ff", "#0b3a66"),
    path("M26 32H74V68H26Z", "url(#steel)", "#2b3350"),
    path("M27 30Q8 35 1 50Q8 65 27 70ZM73 30Q92 35 99 50Q92 65 73 70Z", "#ff4d6d", "#6d0a25"),
    line("M12 46Q16 40 22 38M78 38Q84 40 88 46", "#ffffffaa"),
    path(disc(50, 50, 11), "url(#gold)", "#6b3d00"),
  ];
  const wheel = polygon(12, [42]);
  return {
    ...Object.fromEntries(Object.entries(GEMS).map(([letter, gem]) => [letter, cutGem(letter, gem)])),
    row: striped(),
    column: [moved("rotate(90 50 50)", ...striped())],
    "row-rocket": rocket(),
    "column-rocket": [moved("rotate(90 50 50)", ...rocket())],
    power: [path(disc(50, 50, 30), "url(#gold)", "#b96a00", 4), path("M56 26L36 54H48L44 74L65 45H52Z", "#fff", "#b96a00", 2.5)],
    bomb: [
      path(closed(polygon(24, [51, 41])), "url(#gold)", "#ff6a00", 2),
      path(disc(50, 50, 38), "url(#iron)", "#0c0820"),
      path("M22 40A30 30 0 0 1 40 22", "none", "#ffffffaa", 4),
      path("M72 24L82 13", "none", "#0c0820", 10),
      sparkle(86, 11, 13),
    ],
    seeker: [
      path("M50 50C36 6 0 0 3 30C4 44 14 50 24 53C0 66 12 102 36 86Q46 78 50 60Q54 78 64 86C88 102 100 66 76 53C86 50 96 44 97 30C100 0 64 6 50 50Z", "url(#wing)", "#fff", 2.5),
      path("M47 30Q45 14 38 9M53 30Q55 14 62 9", "none", "#fff"),
    ],
    rainbow: [
      path(disc(50, 50, 45), "#fff", "#ffffff55", 8),
      ...wheel.map((corner, index) => path(`M50 50L${corner}A42 42 0 0 1 ${wheel[(index + 1) % 12]}Z`, shade([index * 30, 100, 57]))),
      path(disc(50, 50, 42), "url(#gloss)"),
      sparkle(50, 50, 28),
    ],
    drop: [
      path("M23 44C20 72 38 86 50 94C62 86 80 72 77 44Z", "url(#gold)", "#7a3f05"),
      path("M33 56Q34 70 42 77", "none", "#ffffffbb", 5),
      path("M50 24Q48 12 42 7", "none", "#5a2d0c", 6),
      path("M15 45C15 14 85 14 85 45Q50 56 15 45Z", "#a35d22", "#4a2308"),
      path("M28 33L38 45M43 28L55 46M59 28L70 43", "none", "#d8934d", 2.5),
      path("M51 20Q58 0 82 6Q74 26 51 20Z", "#5fdc5a", "#1c6b2a", 2.5),
    ],
    star: [path(closed(polygon(10, [46, 23], 0, 54)), "url(#gold)", "#b96a00", 5)],
    trophy: [
      path("M28 20H10Q10 48 34 50M72 20H90Q90 48 66 50", "none", "#f5a800", 7),
      path("M25 9H75C75 44 68 58 56 63V76L72 82V92H28V82L44 76V63C32 58 25 44 25 9Z", "url(#gold)", "#b96a00"),
      sparkle(44, 28, 12),
    ],
    hammer: [
      path("M18 86L58 42", "none", "#47230a", 16),
      path("M18 86L58 42", "none", "#dfa05a", 10),
      path("M32 28L54 6L94 44L72 67Z", "url(#steel)", "#2b3350", 4),
    ],
    shuffle: [path("M10 30H26C50 30 46 70 70 70H88M10 70H26C50 70 46 30 70 30H88M76 16L90 30L76 44M76 56L90 70L76 84", "none", "#7df3ff", 9)],
    free_swap: [line("M14 32H84M68 15L86 32L68 49", "#ffd54a", 10), line("M86 68H16M32 51L14 68L32 85", "#7df3ff", 10)],
    hint: [
      path("M37 68C36 56 22 52 22 35C22 0 78 0 78 35C78 52 64 56 63 68Z", "url(#gold)", "#b96a00"),
      path("M39 78H61M43 90H57", "none", "#dfe6ff", 8),
      sparkle(42, 30, 12),
    ],
  };
}

export function installArt() {
  const definitions = svg(
    "defs",
    {},
    ...Object.entries(GEMS).map(([letter, { tone }]) => gradient(`face-${letter}`, shade(tone, 24), shade(tone, 2), shade(tone, 6))),
    gradient("gold", "#fff6b0", "#ffcb2e", "#f59300"),
    gradient("steel", "#ffffff", "#b9c4de", "#8490b3"),
    gradient("iron", "#59557f", "#14102b"),
    gradient("wood", "#f0b96f", "#c47c34"),
    gradient("wing", "#ffffff", "#a5f1ff", "#e2b5ff"),
    gradient("jam", "#ff9fdccc", "#f050b4aa"),
    gradient("gloss", "#ffffffaa", "#ffffff00", "#1b0f4555"),
    gradient("sheen", "#ffffff66", "#ffffff00", "#1b0f4544"),
  );
  document.body.append(svg("svg", { class: "unseen", "aria-hidden": "true" }, definitions));
  addPictures({ ...pictures(), ...piecePictures() });
}

/** @param {Record<string, Element[]>} named */
export function addPictures(named) {
  document.querySelector("body > svg > defs")?.append(...Object.entries(named).map(([name, parts]) => svg("g", { id: `art-${name}` }, ...parts)));
}

/** @param {string} name */
export function hasPicture(name) {
  return Boolean(document.getElementById(`art-${name}`));
}

/** Pictures on top of each other, the first at the back. @param {string[]} names */
export function icon(...names) {
  const layers = names.map((name) => svg("use", { href: `#art-${name}` }));
  return svg("svg", { class: "icon", viewBox: "0 0 100 100", "aria-hidden": "true" }, ...layers);
}

/** @param {string} tile @param {string} [special] */
export function tileIcon(tile, special) {
  const symbol = TILES[tile]?.symbol ?? "W";
  if (!special || special === symbol) return icon(symbol);
  if (special !== "bomb" && special !== "seeker") return tile === "!" ? icon(`${special}-rocket`) : icon(symbol, special);
  const picture = icon(special, symbol);
  picture.lastElementChild?.setAttribute("transform", "translate(17 17) scale(.66)");
  return picture;
}

/** @param {string} tile */
export function tileName(tile) {
  return `${colorWord(tile)} ${TILES[tile]?.name ?? "tile"}`.trim();
}

/** @param {string} tile */
export function tileColor(tile) {
  return shade(TILES[tile]?.tone ?? [0, 0, 90], 8);
}
