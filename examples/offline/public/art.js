// All that is drawn. Replace this file with your own sprites: nothing else knows what a thing looks like.

import { Container, Graphics, Text } from "pixi.js";

/** @import {Color, Position, Scene, Thing} from "match3-engine" */

/** The side of a cell. Each drawing of a thing has the middle of its top left cell at 0, 0. */
export const CELL = 72;
const HALF = CELL / 2;
const INK = "#171335";

/** Each colour has a shape too, for players who cannot tell colours apart: so many corners, or a star's points. @type {Record<Color, [string, number]>} */
export const GEMS = {
  red: ["#f0506e", 0], green: ["#43c97b", 3], blue: ["#4a9df8", 4], yellow: ["#ffd23f", -5],
  purple: ["#b072f2", 6], orange: ["#ff9140", 5], white: ["#eef0fa", 8], brown: ["#a9744a", -4],
};
/** A piece that is not here shows the start of its name. @type {Record<string, string | undefined>} */
export const PICTURES = {
  acorn: "🌰", alarm: "⏰", balloon: "🎈", biscuit: "🍪", boulder: "🪨", cake: "🎂", cannon: "🔭", chest: "🧰", clover: "🍀", crab: "🦀",
  crate: "📦", drop: "💧", egg: "🥚", figurine: "🗿", fossil: "🦴", fountain: "⛲", fuse: "💣", gift: "🎁", hive: "🐝", inkpot: "🖋️",
  ivy: "🌿", keg: "🧨", key: "🔑", lock: "🔒", mailbox: "📫", mould: "🦠", nest: "🐣", paintbox: "🎨", pear: "🍐", pillar: "🏛️",
  pinwheel: "🎡", swirl: "🌀", vine: "🌱",
};
/** Of floors and covers. @type {Record<string, string | undefined>} */
const TINTS = {
  "blue curtain": "#3d5fd1", curtain: "#c0354d", glaze: "#ffe3f1", grass: "#4d9e3f", ice: "#b5ecff", ivy: "#3fae5a", jelly: "#ff7ac8",
  planter: "#7d5634", sand: "#d9b974", syrup: "#c9781e", vine: "#7fb83f",
};
const ANGLES = { down: 0, left: 90, up: 180, right: 270 };
const PORTALS = ["#45e0e6", "#ff9140", "#ff7ac8", "#b6f25c"];

/** @param {Position} cell */
export const centerOf = ({ row, col }) => ({ x: col * CELL + HALF, y: row * CELL + HALF });

/** @param {string} text @param {number} fontSize @param {number} [x] @param {number} [y] */
export function label(text, fontSize, x = 0, y = 0) {
  const style = { fontFamily: "sans-serif", fontWeight: /** @type {const} */ ("bold"), fontSize, fill: "#fff", stroke: { color: INK, width: 5, join: /** @type {const} */ ("round") } };
  return new Text({ text, style, anchor: 0.5, x, y });
}

/** @param {string} text @param {number} fontSize @param {number} [x] @param {number} [y] */
const picture = (text, fontSize, x = 0, y = 0) => new Text({ text, style: { fontSize, padding: 6 }, anchor: 0.5, x, y });

/** Gives a drawing on a cell, turned so that tiles flow down it. @param {Container} parent @param {Scene} scene @param {Position} cell */
function turnedOn(parent, { cells }, cell) {
  const { direction = "down" } = cells.find(({ at }) => at.row === cell.row && at.col === cell.col) ?? {};
  return parent.addChild(new Graphics({ ...centerOf(cell), angle: ANGLES[direction] }));
}

/** What lies under everything. @param {Scene} scene */
export function drawGround({ cells, conveyors }) {
  const ground = new Graphics();
  for (const { at: { row, col } } of cells) ground.rect(col * CELL, row * CELL, CELL, CELL).fill((row + col) % 2 ? "#2b3160" : "#343b75");
  for (const { row, col } of conveyors.flatMap((belt) => belt.cells)) ground.roundRect(col * CELL + 1, row * CELL + 1, CELL - 2, CELL - 2, 6).fill("#565a66");
  return ground;
}

/** What lies over everything, and never moves: the flow, belts' arrows, exits, portals and walls. @param {Scene} scene */
export function drawSigns(scene) {
  const { cells, conveyors, exits, routes, portals, walls, things } = scene;
  const signs = new Container();
  const arrow = [-8, HALF - 6, 8, HALF - 6, 0, HALF + 3];
  if (cells.some(({ direction }) => direction !== "down")) for (const { at } of cells) turnedOn(signs, scene, at).poly(arrow).fill("#aab2f599");
  for (const { cells: belt } of conveyors) {
    for (const [index, cell] of belt.slice(0, -1).entries()) {
      const rotation = Math.atan2(belt[index + 1].row - cell.row, belt[index + 1].col - cell.col) - Math.PI / 2;
      signs.addChild(new Graphics({ ...centerOf(cell), rotation })).poly(arrow).fill("#ffd23f");
    }
  }
  if (things.some(({ name }) => name === "drop")) for (const cell of exits) turnedOn(signs, scene, cell).poly([-14, HALF - 10, 14, HALF - 10, 0, HALF]).fill("#5fd68b");
  for (const cell of routes.flatMap((route) => route.exits ?? [])) turnedOn(signs, scene, cell).roundRect(2 - HALF, 2 - HALF, CELL - 4, CELL - 4, 8).stroke({ color: "#5fd68b", width: 3 });
  for (const [index, { from, to }] of portals.entries()) {
    const style = { color: PORTALS[index % PORTALS.length], width: 4 };
    turnedOn(signs, scene, from).ellipse(0, HALF - 6, 28, 4).fill(INK).stroke(style);
    turnedOn(signs, scene, to).ellipse(0, 6 - HALF, 28, 4).fill(INK).stroke(style);
  }
  for (const { from, to } of walls) {
    const middle = centerOf({ row: (from.row + to.row) / 2, col: (from.col + to.col) / 2 });
    signs.addChild(new Graphics({ ...middle, angle: from.row === to.row ? 90 : 0 })).roundRect(-HALF, -4, CELL, 8, 4).fill("#d9c9a3");
  }
  return signs;
}

/** @param {Thing} thing @returns {Container} */
export function drawThing(thing) {
  if (thing.slot !== "tile") return drawPiece(thing);
  return thing.name === "drop" ? new Container({ children: [picture("💧", 50)] }) : drawTile(thing);
}

/** @param {Thing} tile */
function drawTile({ color, special }) {
  const shape = new Graphics();
  const [fill, corners] = color ? GEMS[color] : ["#6b72b0", 0];
  /** @param {number} size */
  const outline = (size) => {
    if (corners < 0) return shape.star(0, 1, -corners, 32 * size, 18 * size);
    return corners ? shape.roundPoly(0, corners === 3 ? 7 : 0, (28 + 30 / (corners - 1) ** 1.5) * size, corners, 6 * size) : shape.circle(0, 0, 27 * size);
  };
  outline(1).fill(fill).stroke({ color: special ? "#fff" : "#0005", width: special ? 3 : 2, join: "round" });
  outline(0.6).fill("#ffffff38");
  const edge = { color: INK, width: 2 };
  if (special === "row") shape.poly([-30, 0, -16, -11, -16, -4, 16, -4, 16, -11, 30, 0, 16, 11, 16, 4, -16, 4, -16, 11]).fill("#fff").stroke(edge);
  if (special === "column") shape.poly([0, -30, -11, -16, -4, -16, -4, 16, -11, 16, 0, 30, 11, 16, 4, 16, 4, -16, 11, -16]).fill("#fff").stroke(edge);
  if (special === "bomb") shape.star(0, 2, 8, 19, 11).fill("#fff").stroke(edge).circle(0, 2, 6).fill(INK);
  if (special === "seeker") shape.poly([0, -17, 14, 15, 0, 8, -14, 15]).fill("#fff").stroke(edge);
  if (special === "rainbow") Object.values(GEMS).slice(0, 5).forEach(([ring], index) => shape.circle(0, 0, 26 - 5 * index).fill(ring));
  return shape;
}

/** @param {Thing} piece */
function drawPiece({ name, slot, layers = 1, rows = 1, cols = 1, countdown, colors = [] }) {
  const [piece, slab, icon, tint] = [new Container(), new Graphics(), PICTURES[name], TINTS[name]];
  const [x, y] = [(cols - 1) * HALF, (rows - 1) * HALF];
  /** @param {number} inset */
  const outline = (inset) => slab.roundRect(inset - HALF, inset - HALF, cols * CELL - 2 * inset, rows * CELL - 2 * inset, slot === "floor" ? 4 : 7);
  piece.addChild(slab);
  if (slot === "floor") {
    outline(1).fill({ color: tint ?? "#8d96dd", alpha: Math.min(0.95, 0.3 + 0.25 * layers) });
  } else if (slot === "cover") {
    if (tint || !icon) outline(3).fill({ color: tint ?? INK, alpha: name.endsWith("curtain") ? 0.95 : 0.35 }).stroke({ color: tint ?? "#b9bfd6", width: 4 });
    if (name === "cage") for (const bar of [-17, 0, 17]) slab.rect(bar - 2, 3 - HALF, 4, CELL - 6).fill("#b9bfd6");
    if (icon) piece.addChild(picture(icon, 27, 2 * x + 18, 2 * y + 18));
  } else {
    if (slot === "body") outline(3).fill("#4b5296").stroke({ color: "#0005", width: 2 });
    piece.addChild(icon ? picture(icon, 46 * Math.min(rows, cols), x, y) : label(name.slice(0, 6 * cols), 16, x, y));
  }
  colors.forEach((left, index) => piece.addChild(new Graphics().circle(13 * index - 24, 2 * y + 25, 6).fill(GEMS[left][0]).stroke({ color: INK, width: 2 })));
  if (layers > 1 && slot !== "floor" && !colors.length) piece.addChild(label(String(layers), 19, 2 * x + 23, -22));
  if (countdown !== undefined) piece.addChild(label(String(countdown), 28, x, y));
  return piece;
}

/** The flash of a blast, or the marks of a hint. @param {Position[]} cells */
export function drawGlow(cells) {
  const glow = new Graphics();
  for (const { row, col } of cells) glow.roundRect(col * CELL + 3, row * CELL + 3, CELL - 6, CELL - 6, 14);
  return glow.fill({ color: "#ffc93c", alpha: 0.6 }).stroke({ color: "#fff6c9", width: 3 });
}

/** A seeker in flight. */
export const drawSpark = () => new Graphics().circle(0, 0, 22).fill("#fff6c955").star(0, 0, 4, 24, 8).fill("#fff");
