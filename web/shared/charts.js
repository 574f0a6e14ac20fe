// The level lab's findings as pictures. The editor and the report both show these.

import { colorWord, counted, formatNumber, html, svg } from "./dom.js";

/** @typedef {{row: number, col: number, remains_at_loss: number, never_touched: number}} CellTrouble */
/** @typedef {{kind: string, color?: string, name?: string, special?: string, count?: number, miss_rate: number}} GoalResult */
/**
 * @typedef {object} Trouble
 * @property {CellTrouble[]} cells
 * @property {{moves: number, share: number}[]} near_misses
 * @property {{aid: string, win_rate: number, adds: number}[]} aids
 */
/**
 * @typedef {object} Findings
 * @property {string} level_hash
 * @property {string} bot
 * @property {string} seed
 * @property {number} games
 * @property {number} wins
 * @property {number} win_rate
 * @property {number} win_rate_low
 * @property {number} win_rate_high
 * @property {number} [move_limit]
 * @property {number} [moves_in_time]
 * @property {Record<string, number>} score
 * @property {number[]} stars
 * @property {number} shuffles_per_game
 * @property {number} no_moves_rate
 * @property {number} [countdown_rate]
 * @property {GoalResult[]} goals
 * @property {{move_limit: number, win_rate: number}[]} win_rate_by_move_limit
 * @property {Trouble} [trouble]
 */
/** @typedef {{x: number, rate: number, name: string}} Point */

const PLOT = { width: 320, height: 150, left: 36, right: 14, top: 10, bottom: 32 };
const MOST_DOTS = 40;
/** A map with more columns than this has cells too small for figures. */
const MOST_FIGURES = 14;

/** @param {number} share */
export function percent(share) {
  const rounded = Math.round(100 * share);
  if (rounded === 0 && share > 0) return "<1%";
  return rounded === 100 && share < 1 ? ">99%" : `${rounded}%`;
}

/** A confidence interval in words, which follow "likely". @param {number} low @param {number} high */
export function likelyRange(low, high) {
  const [least, most] = [low, high].map((share) => Math.round(100 * share));
  if (least === 100) return "over 99%";
  if (most === 0) return "under 1%";
  if (most === 100 && least) return `${least}% or more`;
  if (least === 0 && most < 100) return `${most}% or less`;
  return least === most ? `about ${least}%` : `${least}% to ${most}%`;
}

/** A difference between two rates. @param {number} share */
export function inPoints(share) {
  return counted(Math.round(100 * share) || 0, "point");
}

/** @param {string} text @param {number} x @param {number} y @param {string} anchor */
function caption(text, x, y, anchor) {
  return svg("text", { x, y, "text-anchor": anchor }, document.createTextNode(text));
}

/**
 * A win rate against anything else.
 * @param {Point[]} points In order of `x`.
 * @param {string} axis What `x` is.
 * @param {number[]} ticks
 * @param {number} [marked] The `x` of the point to stand out.
 */
export function rateChart(points, axis, ticks, marked) {
  const { width, height, left, right, top, bottom } = PLOT;
  const [first, last] = [points[0].x, points[points.length - 1].x];
  const across = (/** @type {number} */ x) => left + (last > first ? (x - first) / (last - first) : 0.5) * (width - left - right);
  const up = (/** @type {number} */ rate) => height - bottom - rate * (height - bottom - top);
  const said = (/** @type {Point} */ { name, rate }) => `${name}: ${percent(rate)}`;
  const told = points.filter(({ x }) => x === marked || ticks.includes(x));
  const chart = svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `Win rate by ${axis}. ${told.map(said).join("; ")}` });
  for (const rate of [0, 0.25, 0.5, 0.75, 1]) {
    chart.append(svg("path", { class: "grid", d: `M${left} ${up(rate)}H${width - right}` }), caption(percent(rate), left - 5, up(rate) + 3, "end"));
  }
  chart.append(...ticks.map((x) => caption(String(x), across(x), height - bottom + 13, "middle")));
  chart.append(caption(axis, (left + width - right) / 2, height - 3, "middle"));
  const line = points.map(({ x, rate }) => `${across(x).toFixed(1)} ${up(rate).toFixed(1)}`).join("L");
  chart.append(svg("path", { class: "area", d: `M${across(first)} ${up(0)}L${line}V${up(0)}Z` }), svg("path", { class: "line", d: `M${line}` }));
  for (const point of points) {
    const [cx, cy, isMarked] = [across(point.x), up(point.rate), point.x === marked];
    if (isMarked) chart.append(svg("path", { class: "own", d: `M${cx} ${up(0)}V${up(1)}` }));
    const title = svg("title", {}, document.createTextNode(said(point)));
    if (isMarked || points.length <= MOST_DOTS) chart.append(svg("circle", { class: isMarked ? "dot marked" : "dot", cx, cy, r: isMarked ? 4 : 2.2 }, title));
  }
  return chart;
}

/** Up to eight round numbers. @param {number} first @param {number} last */
export function ticksFrom(first, last) {
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((size) => (last - first) / size < 8) ?? Math.ceil((last - first) / 7);
  const start = Math.ceil(first / step);
  return Array.from({ length: Math.floor(last / step) - start + 1 }, (_, index) => (start + index) * step);
}

/** @param {Findings} findings */
export function movesChart({ win_rate_by_move_limit: rates, move_limit: own }) {
  const points = rates.map(({ move_limit: x, win_rate: rate }) => ({ x, rate, name: counted(x, "move") }));
  return points.length ? [rateChart(points, "move limit", ticksFrom(points[0].x, points[points.length - 1].x), own)] : [];
}

/** @param {{skill: number, win_rate: number}[]} rungs */
export function skillChart(rungs) {
  const points = rungs.map(({ skill: x, win_rate: rate }) => ({ x, rate, name: `skill ${x}` }));
  return rateChart(points, "skill, from random play to the planner", points.map(({ x }) => x));
}

/** @param {CellTrouble[]} cells @param {"remains_at_loss" | "never_touched"} field @param {string} title @param {string} empty Said in place of a blank map. */
function heatMap(cells, field, title, empty) {
  const [height, width] = [Math.max(...cells.map(({ row }) => row)) + 1, Math.max(...cells.map(({ col }) => col)) + 1];
  const map = svg("svg", { class: `heat ${field}`, viewBox: `0 0 ${10 * width} ${10 * height}`, role: "img" });
  let worst = { share: 0, place: "" };
  for (const { row, col, [field]: share } of cells) {
    const [place, box] = [`row ${row}, column ${col}`, { x: 10 * col + 0.4, y: 10 * row + 0.4, width: 9.2, height: 9.2, rx: 1.5 }];
    const cell = svg("g", {}, svg("title", {}, document.createTextNode(`${place}: ${percent(share)}`)));
    cell.append(svg("rect", { ...box, class: "cold" }), svg("rect", { ...box, class: "hot", "fill-opacity": (0.85 * Math.sqrt(share)).toFixed(3) }));
    if (share >= 0.005 && width <= MOST_FIGURES) cell.append(caption(String(Math.round(100 * share)), 10 * col + 5, 10 * row + 6.5, "middle"));
    map.append(cell);
    if (share > worst.share) worst = { share, place };
  }
  map.setAttribute("aria-label", `${title}. Most at ${worst.place}: ${percent(worst.share)}`);
  return worst.share ? html("figure", "", map, html("figcaption", "", title)) : html("p", "", empty);
}

/** @param {Trouble} trouble */
export function troubleMaps({ cells }) {
  return html(
    "div",
    "maps",
    heatMap(cells, "remains_at_loss", "Still to clear at a loss, in % of losses", "No game was lost for want of a certain cell."),
    heatMap(cells, "never_touched", "Never touched, in % of games", "Every cell was touched in every game."),
  );
}

/** What a goal asks for, such as "60 red tiles" or "every crate". @param {Omit<GoalResult, "miss_rate">} goal */
export function goalName({ kind, color, name, special, count }) {
  if (kind === "score") return `a score of ${formatNumber(count ?? 0)}`;
  if (kind === "coat") return `${name} on every cell`;
  const own = { color: `${colorWord(color ?? "")} tile`, special: `${special} special`, combination: `${name?.replace("_", " and ") ?? ""} combination`.trim(), layers: `${name} layer` }[kind];
  const noun = own ?? name ?? kind.replace(/s$/, "");
  return count === undefined ? `every ${noun}` : counted(count, noun);
}

/** @param {[string, string][]} rows */
export function figureList(rows) {
  return html("dl", "figures", ...rows.flatMap(([name, value]) => [html("dt", "", name), html("dd", "", value)]));
}

/** @param {number[]} stars The share of games that earn none, one, and so on. */
export function starShares(stars) {
  return stars.map((share, count) => `${count}★\u00a0${percent(share)}`).join(", ");
}

/** Lists the findings that have no chart. @param {Findings} findings */
export function figures(findings) {
  const { score, stars, trouble, moves_in_time: inTime } = findings;
  /** @type {[string, string][]} */
  const rows = [["Score", `median ${formatNumber(score.p50)}; 8 in 10 from ${formatNumber(score.p10)} to ${formatNumber(score.p90)}`]];
  if (inTime !== undefined) rows.push(["Clock", `there is time for ${counted(inTime, "move")}`]);
  if (stars.length > 1) rows.push(["Stars", starShares(stars)]);
  for (const goal of findings.goals) rows.push([`Goal: ${goalName(goal)}`, `missed in ${percent(goal.miss_rate)}`]);
  rows.push(["Shuffles", `${findings.shuffles_per_game.toFixed(2)} a game`]);
  if (findings.no_moves_rate) rows.push(["No move left", `ends ${percent(findings.no_moves_rate)} of games`]);
  if (findings.countdown_rate) rows.push(["A countdown", `ends ${percent(findings.countdown_rate)} of games`]);
  if (trouble?.near_misses.length && findings.wins < findings.games) {
    const lacks = trouble.near_misses.map(({ moves, share }) => `${percent(share)} ${moves === 1 ? "lack 1 move" : `up to ${moves}`}`);
    rows.push(["Near misses", `of the losses, ${lacks.join(", ")}`]);
    for (const { aid, win_rate: rate, adds } of trouble.aids) {
      const name = aid === "continue" ? "5 more moves" : `one ${aid.replace(/^(row|column)$/, "$1 booster").replaceAll("_", " ")}`;
      rows.push([`With ${name}`, `${percent(rate)}, ${Math.abs(adds) < 0.005 ? "no change" : `${adds < 0 ? "down" : "up"} ${inPoints(Math.abs(adds))}`}`]);
    }
  }
  return figureList(rows);
}
