// Shows what the lab found, and how real players fared.

import { figureList, figures, inPoints, likelyRange, movesChart, percent, skillChart, starShares, troubleMaps } from "../shared/charts.js";
import { button, byId, counted, formatNumber, html } from "../shared/dom.js";
import { remarkOn } from "./refusals.js";

/** @import {Level, Position} from "../client.js" */
/** @import {Findings} from "../shared/charts.js" */
/** @import {Canvas} from "./canvas.js" */
/** @import {Forms} from "./forms.js" */
/** @import {Remark} from "./refusals.js" */
/** @import {Statistics} from "./statistics.js" */

/** @typedef {{asked: number, move_limit?: number, stars: number[], win_rate: number, out_of_reach?: string}} Tuned */
/** @typedef {Findings & {advice: {field: string, detail: string, at?: Position}[], over_budget: boolean, tuned?: Tuned}} Simulation */

/** @param {string} id @param {string} title @param {Node[]} parts */
function fill(id, title, parts) {
  byId(id).replaceChildren(...(parts.length ? [html("h3", "", title), ...parts] : []));
}

/** @param {string} text */
function showRate(text) {
  byId("win-rate").textContent = text || "–";
  byId("tab-rate").textContent = text;
}

export class Readings {
  /** @type {Simulation | undefined} */
  #shown;
  /** Whether every figure has been measured for the level as it stands. */
  isFresh = false;

  /** @param {Canvas} canvas @param {Forms} forms @param {Statistics} statistics */
  constructor(canvas, forms, statistics) {
    this.canvas = canvas;
    this.forms = forms;
    this.statistics = statistics;
    statistics.addEventListener("change", () => this.#showPlayers());
  }

  /** Dims the figures, which stay until there are newer ones. */
  age() {
    this.isFresh = false;
    byId("studio").classList.add("stale");
    for (const id of ["lab-trouble", "lab-skills"]) byId(id).ariaBusy = "true";
    this.canvas.mark("advised");
  }

  clear() {
    this.#shown = undefined;
    showRate("");
    for (const id of ["lab-chart", "lab-trouble", "lab-figures", "lab-skills"]) byId(id).replaceChildren();
    this.#showAdvice([]);
    this.#showPlayers();
  }

  /** @param {Simulation} found @param {Level} level */
  show(found, level) {
    this.#shown = found;
    byId("studio").classList.remove("stale");
    const hasGoals = found.goals.length > 0;
    showRate(hasGoals ? percent(found.win_rate) : "");
    const aim = level.meta?.win_rate;
    const games = `${counted(found.games, "game")}${found.over_budget ? ", all that the server's budget allows" : ""}`;
    byId("lab-status").textContent = hasGoals
      ? `Likely ${likelyRange(found.win_rate_low, found.win_rate_high)}, from ${games}.${aim > 0 && aim < 1 ? ` Its target is ${percent(aim)}.` : ""}`
      : `With no goals there is no win rate. The figures are from ${games}.`;

    this.#showAdvice(found.advice.map(({ field, detail, at }) => remarkOn({ field, detail, cells: at && [at] }, level)));
    byId("lab-chart").replaceChildren(...movesChart(found));
    if (found.trouble) {
      fill("lab-trouble", "Where it goes wrong", [troubleMaps(found.trouble)]);
      byId("lab-trouble").ariaBusy = "false";
    }
    fill("lab-figures", "Figures", [figures(found)]);
    this.#showPlayers();
  }

  /** Shows advice on the board, in the lab, as a count on Save, and in Save's dialog. @param {Remark[]} remarks */
  #showAdvice(remarks) {
    this.canvas.mark("advised", ...remarks.flatMap(({ cells }) => cells));
    /** @param {Remark} remark */
    const itemOf = ({ words, path }) => {
      const reveal = () => {
        byId("close-save").click();
        this.forms.reveal(path);
      };
      return html("li", "", words, ...(this.forms.partAt(path) ? [" ", button("small", reveal, "Show")] : []));
    };
    for (const id of ["lab-advice", "save-advice"]) byId(id).replaceChildren(...remarks.map(itemOf));
    const save = byId("save-level");
    save.ariaLabel = save.title = remarks.length ? `Save, with ${counted(remarks.length, "piece")} of advice` : "Save";
    if (remarks.length) save.dataset.advice = String(remarks.length);
    else delete save.dataset.advice;
  }

  /** Shows the win rate at each skill, which is the last thing to be measured. @param {{skill: number, win_rate: number}[]} rungs */
  showSkills(rungs) {
    const gap = rungs.length && rungs[rungs.length - 1].win_rate - rungs[0].win_rate;
    fill("lab-skills", `Skill is worth ${inPoints(gap)}`, rungs.length ? [skillChart(rungs)] : []);
    byId("lab-skills").ariaBusy = "false";
    this.isFresh = true;
  }

  /** Shows how real players fared on the version that is drawn, or else on the newest. */
  #showPlayers() {
    const { figures: { versions }, caveat } = this.statistics;
    const note = html("p", "help", caveat);
    const own = versions.find(({ level_hash: hash }) => hash === this.#shown?.level_hash);
    const version = own ?? versions.at(0);
    const title = own ? "Real players" : "Real players, on the live version";
    if (!version) return fill("lab-players", title, []);
    const { played, unplayed, stars } = version;
    if (!played) return fill("lab-players", title, [html("p", "help", "Nobody has played it yet."), note]);
    /** @type {[string, string][]} */
    const rows = [["Games played", formatNumber(played)]];
    if (unplayed) rows.push(["Left with no move", formatNumber(unplayed)]);
    if (version.win_rate !== undefined) {
      const bot = own && this.#shown ? `; the bot wins ${percent(this.#shown.win_rate)}` : "";
      rows.push(["Won", percent(version.win_rate)], ["Won unaided", `${percent(version.won_unaided / played)}${bot}`]);
    }
    const ended = stars.reduce((sum, games) => sum + games, 0);
    if (stars.length > 1 && ended) rows.push(["Stars", starShares(stars.map((games) => games / ended))]);
    fill("lab-players", title, [figureList(rows), note]);
  }
}
