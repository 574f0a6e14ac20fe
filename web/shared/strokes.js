// The strokes that pictures are made of, on a 100 x 100 canvas.

import { svg } from "./dom.js";

/** @typedef {number[][]} Outline */

/** @param {number} corners @param {number[]} radii @param {number} [turn] @param {number} [y] @returns {Outline} */
export function polygon(corners, radii, turn = 0, y = 50) {
  return Array.from({ length: corners }, (_, index) => {
    const angle = (2 * Math.PI * (index + turn)) / corners;
    const radius = radii[index % radii.length];
    return [50 + radius * Math.sin(angle), y - radius * Math.cos(angle)];
  });
}

/** @param {Outline} right The right half, clockwise from the top. */
export function mirrored(right) {
  return [...right, ...right.filter(([x]) => x !== 50).map(([x, y]) => [100 - x, y]).reverse()];
}

/** @param {number[]} tone @param {number} [lighter] */
export function shade([hue, saturation, lightness], lighter = 0) {
  return `hsl(${hue} ${saturation}% ${Math.min(97, lightness + lighter)}%)`;
}

/** @param {string} d @param {string} fill @param {string} [stroke] @param {number} [width] */
export function path(d, fill, stroke = "none", width = 3) {
  return svg("path", { d, fill, stroke, "stroke-width": width, "stroke-linejoin": "round", "stroke-linecap": "round" });
}

/** @param {Outline} outline */
export function closed(outline) {
  return `M${outline.join("L")}Z`;
}

/** @param {number} x @param {number} y @param {number} radius */
export function disc(x, y, radius) {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

/** @param {string} id @param {string[]} colors */
export function gradient(id, ...colors) {
  const stops = colors.map((color, index) => svg("stop", { offset: index / (colors.length - 1), "stop-color": color }));
  return svg("linearGradient", { id, x2: 0.45, y2: 1 }, ...stops);
}

/** @param {number} x @param {number} y @param {number} size */
export function sparkle(x, y, size) {
  return path(`M${x} ${y - size}Q${x} ${y} ${x + size} ${y}Q${x} ${y} ${x} ${y + size}Q${x} ${y} ${x - size} ${y}Q${x} ${y} ${x} ${y - size}`, "#fff");
}

/** A rectangle with round corners. @param {number} x @param {number} y @param {number} width @param {number} height @param {number} radius */
export function box(x, y, width, height, radius) {
  const [right, bottom] = [x + width, y + height];
  return `M${x + radius} ${y}H${right - radius}Q${right} ${y} ${right} ${y + radius}V${bottom - radius}Q${right} ${bottom} ${right - radius} ${bottom}`
    + `H${x + radius}Q${x} ${bottom} ${x} ${bottom - radius}V${y + radius}Q${x} ${y} ${x + radius} ${y}Z`;
}

/** @param {number[][]} spots Each is x, y and a radius. */
export function discs(...spots) {
  return spots.map(([x, y, radius]) => disc(x, y, radius)).join("");
}

/** A shape with an outline, lit from the upper left. @param {string} d @param {string} fill @param {string} stroke */
export function solid(d, fill, stroke) {
  return svg("g", {}, path(d, fill, stroke, 4), path(d, "url(#sheen)"));
}

/** @param {string} d @param {string} color @param {number} [width] */
export function line(d, color, width) {
  return path(d, "none", color, width);
}

/** @param {string} transform @param {Node[]} parts */
export function moved(transform, ...parts) {
  return svg("g", { transform }, ...parts);
}

/** A whole picture as a part of another. @param {SVGElement} picture @param {number} x @param {number} y @param {number} width */
export function inset(picture, x, y, width, height = width) {
  const part = moved(`translate(${x} ${y}) scale(${width / 100} ${height / 100})`, ...picture.children);
  part.style.color = picture.style.color;
  return part;
}

/** @param {string} text @param {number} x @param {number} y @param {number} size */
export function lettering(text, x, y, size) {
  return svg("text", { class: "lettering", x, y, "font-size": size, "stroke-width": size / 5 }, new Text(text));
}

/** A colour that is always the same for one name, and far from that of a name that is nearly the same. @param {string} name */
export function colorOfName(name) {
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 137) % 359, 0);
  return shade([hue, 68, 54]);
}
