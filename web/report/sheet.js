// What `match3 generate --html` writes: the new levels' curve, and a board of each.

import { installArt } from "../shared/art.js";
import { BoardView } from "../shared/board.js";
import { inPoints, percent, rateChart, ticksFrom } from "../shared/charts.js";
import { byId, counted, formatNumber, html } from "../shared/dom.js";
import { subjectOf } from "../shared/goals.js";

/** @import {Board, Goal, Level} from "../client.js" */
/** @typedef {Level & {goals: Omit<Goal, "remaining">[], move_limit: number, colors: number}} TunedLevel */
/** @typedef {{name: string, like: string, level: TunedLevel, board: Board, win_rate: number, skill_gap: number}} NewLevel */

/** @param {Omit<Goal, "remaining">} goal @param {Level} level */
function goalOf(goal, level) {
  const [name, picture] = subjectOf(goal, level);
  const amount = goal.count === undefined ? "all" : formatNumber(goal.count);
  return html("li", "", picture, goal.kind === "coat" ? `spread ${goal.name}` : `${amount} ${name}`);
}

/** @param {NewLevel} made */
function cardOf({ name, like, level, board, win_rate: rate, skill_gap: gap }) {
  const view = new BoardView(html("div", "board"));
  view.setLevel(level);
  view.draw(board);
  const caption = html(
    "figcaption",
    "",
    html("b", "", name),
    html("ul", "", ...level.goals.map((goal) => goalOf(goal, level))),
    html("p", "", `${counted(level.move_limit, "move")}, ${level.colors} colours, ${percent(rate)} won`),
    html("p", "origin", `Skill is worth ${inPoints(gap)}. Like ${like}.`),
  );
  return html("figure", "", html("div", "easel", view.element), caption);
}

installArt();
/** @type {NewLevel[]} */
const levels = JSON.parse(byId("data").textContent ?? "[]");
const points = levels.map(({ name, win_rate: rate }, index) => ({ x: index + 1, rate, name }));
const curve = points.length > 1 ? [html("div", "curve", rateChart(points, "level", ticksFrom(1, points.length)))] : [];
const note = html("p", "", levels.length ? "Tiles are dealt afresh in each game, so they are shown faint." : "No draft passed every check.");
byId("report").append(...curve, note, html("div", "levels", ...levels.map(cardOf)));
