// What `match3 simulate --html` writes.

import { figures, movesChart, inPoints, likelyRange, percent, rateChart, skillChart, ticksFrom, troubleMaps } from "../shared/charts.js";
import { byId, formatNumber, html } from "../shared/dom.js";

/**
 * @typedef {import("../shared/charts.js").Findings & {
 *   level: string, advice: {field: string, detail: string}[], skill_gap?: number, win_rate_by_skill?: {skill: number, win_rate: number}[]
 * }} LevelReport
 */

/** @param {string} title @param {Node[]} parts */
function card(title, parts) {
  return parts.length ? [html("div", "", html("h3", "", title), ...parts)] : [];
}

/** @param {LevelReport} report */
function gapOf({ skill_gap: gap }) {
  return gap === undefined ? "–" : inPoints(gap);
}

/** @param {LevelReport} report @param {number} index */
function sectionOf(report, index) {
  const { games, bot, seed, trouble, advice, win_rate_by_skill: rungs } = report;
  const rate = report.goals.length
    ? [html("strong", "rate", percent(report.win_rate)), `won (95% confidence: ${likelyRange(report.win_rate_low, report.win_rate_high)}).`]
    : ["The level has no goals, and so no win rate."];
  const section = html(
    "section",
    "",
    html("h2", "", report.level),
    html("p", "", ...rate, ` ${formatNumber(games)} games, ${bot} bot, seed ${seed}.`),
    html(
      "div",
      "cards",
      ...card("Win rate by move limit", movesChart(report)),
      ...card(`Skill is worth ${gapOf(report)}`, rungs ? [skillChart(rungs)] : []),
      ...card("Where it goes wrong", trouble ? [troubleMaps(trouble)] : []),
      ...card("Figures", [figures(report)]),
      ...card("Advice", advice.length ? [html("ul", "", ...advice.map(({ field, detail }) => html("li", "", `${field}: ${detail}`)))] : []),
    ),
  );
  section.id = `level-${index + 1}`;
  return section;
}

/** @param {LevelReport[]} reports */
function overview(reports) {
  const points = reports.flatMap(({ level: name, win_rate: rate, goals }, index) => (goals.length ? [{ x: index + 1, rate, name }] : []));
  const hardest = points.length > 1 ? points.reduce((least, point) => (point.rate < least.rate ? point : least)) : undefined;
  const curve = points.length ? [rateChart(points, "level", ticksFrom(points[0].x, points[points.length - 1].x), hardest?.x)] : [];
  const verdict = hardest ? [html("p", "", `The hardest level is ${hardest.name}, with ${percent(hardest.rate)} won.`)] : [];
  const rows = reports.map((report, index) => {
    const link = html("a", "", `${index + 1}. ${report.level}`);
    link.href = `#level-${index + 1}`;
    const rate = report.goals.length ? percent(report.win_rate) : "–";
    const cells = [link, String(report.move_limit ?? "–"), rate, gapOf(report), formatNumber(report.score.p50), String(report.advice.length || "–")];
    return html("tr", index + 1 === hardest?.x ? "hardest" : "", ...cells.map((cell) => html("td", "", cell)));
  });
  const heading = html("tr", "", ...["Level", "Moves", "Win rate", "Skill is worth", "Median score", "Advice"].map((title) => html("th", "", title)));
  return [html("div", "curve", ...curve), ...verdict, html("div", "scrolls", html("table", "", html("thead", "", heading), html("tbody", "", ...rows)))];
}

/** @type {LevelReport[]} */
const reports = JSON.parse(byId("data").textContent ?? "[]");
byId("report").append(...(reports.length > 1 ? overview(reports) : []), ...reports.map(sectionOf));
