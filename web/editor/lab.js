// Asks the server for the level's flow and its figures while it is drawn, and tunes it.

import { connectAsKnown, quietly, withKey } from "../shared/connection.js";
import { byId, counted, formatNumber, typedById } from "../shared/dom.js";
import { explain, hasStatus } from "../shared/errors.js";
import { percent } from "../shared/charts.js";
import { withoutGameFields } from "./draft.js";
import { isRefusal } from "./faults.js";
import { Readings } from "./readings.js";

/** @import {Client, Level} from "../client.js" */
/** @import {Canvas} from "./canvas.js" */
/** @import {Faults} from "./faults.js" */
/** @import {Forms} from "./forms.js" */
/** @import {Simulation} from "./readings.js" */
/** @import {Statistics} from "./statistics.js" */
/** @import {Work} from "./work.js" */

/** Measuring waits this long after a change, so that a stroke or a typed number is measured once. */
const PAUSE_MS = 300;
/** How many games each measurement plays. `tuning` is that of `match3 tune`. The benchmark reads `first` from this line. */
const GAMES = { first: 120, full: 2000, rung: 400, tuning: 5000 };
const FEWER_IF_PLANNED = 8;
const GREEDY = 0.5;
/** @type {[number, string][]} */
const PLAYERS = [[0, "Random play"], [0.25, "A casual player"], [GREEDY, "The greedy bot"], [0.75, "A strong player"], [1, "The planner"]];

/** @param {Level} level @param {number} skill @param {number} games */
function requestFor(level, skill, games) {
  return { level: withoutGameFields(level), skill, games: skill > GREEDY ? Math.ceil(games / FEWER_IF_PLANNED) : games };
}

/** @param {string} id @param {string} text */
function say(id, text) {
  byId(id).textContent = text;
}

export class Lab {
  #player = typedById("lab-player", HTMLSelectElement);
  #target = typedById("tune-target", HTMLInputElement);
  /** Stops the measuring or the tuning under way. A server runs few checks at once for a caller, so one stops the other. */
  #running = new AbortController();
  #timer = 0;
  /** The level whose figures are shown, or are being measured. @type {Level | undefined} */
  #level;

  /** @param {Work} work @param {Canvas} canvas @param {Forms} forms @param {Faults} faults @param {Statistics} statistics */
  constructor(work, canvas, forms, faults, statistics) {
    this.work = work;
    this.canvas = canvas;
    this.faults = faults;
    this.statistics = statistics;
    this.readings = new Readings(canvas, forms, statistics);
    this.#player.append(...PLAYERS.map(([skill, name]) => new Option(name, String(skill), false, skill === GREEDY)));
    this.#player.addEventListener("change", () => this.#begin());
    byId("lab-retry").addEventListener("click", () => this.#begin(withKey));
    byId("tune-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#tune();
    });
  }

  get #skill() {
    return Number(this.#player.value);
  }

  /** The skill and the win rate that the designer has chosen. */
  get aim() {
    return { skill: this.#skill, win_rate: this.#target.checkValidity() ? this.#target.valueAsNumber / 100 : undefined };
  }

  /** Measures the work again, shortly after a change. */
  refresh() {
    // A change of name clears a refusal, which must come back.
    if (this.work.level === this.#level && this.readings.isFresh) return;
    this.#stop();
    this.readings.age();
    say("tune-result", "");
    this.#timer = setTimeout(() => this.#begin(), PAUSE_MS);
  }

  /** Brings the panel up to date at once, when the editor is shown or the level is saved. */
  resume() {
    void this.statistics.read();
    if (this.work.level !== this.#level || !this.readings.isFresh) this.#begin();
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#running.abort();
    this.#running = new AbortController();
    byId("tune").ariaDisabled = "false";
    return this.#running.signal;
  }

  /** @param {typeof withKey} connected Gives a call its client. Drawing alone never asks for a key. */
  #begin(connected = (call) => call(connectAsKnown())) {
    const [signal, level] = [this.#stop(), this.work.level];
    const aim = level.meta?.win_rate;
    if (aim > 0 && aim < 1 && aim !== this.#level?.meta?.win_rate) this.#target.value = String(Math.round(100 * aim));
    this.#level = level;
    this.readings.age();
    byId("lab-retry").hidden = true;
    say("lab-status", "Playing it…");
    connected((client) => this.#measure(quietly(client), level, signal)).catch((error) => {
      if (!signal.aborted) this.#fail(error, level);
    });
  }

  /** Gets the flow and a rough figure at once, then a close one, then one for each skill. @param {Client} client @param {Level} level @param {AbortSignal} signal */
  async #measure(client, level, signal) {
    const own = this.#skill;
    /** @param {number} skill @param {number} games @param {boolean} [explains] @returns {Promise<Simulation>} */
    const play = async (skill, games, explains = false) => {
      const answer = await client.simulate({ ...requestFor(level, skill, games), explain: explains }, signal);
      signal.throwIfAborted();
      return answer;
    };
    await this.#loadFlow(client, level, signal);
    this.readings.show(await play(own, GAMES.first), level);
    // Explaining costs up to four times as much, and maps of a few losses would be noise.
    const full = await play(own, GAMES.full, true);
    this.readings.show(full, level);
    const rungs = [];
    for (const [skill] of full.goals.length ? PLAYERS : []) {
      rungs.push({ skill, win_rate: (skill === own ? full : await play(skill, GAMES.rung)).win_rate });
    }
    this.readings.showSkills(rungs);
  }

  /** A level that is refused has no flow. The simulation that follows says why. @param {Client} client @param {Level} level @param {AbortSignal} signal */
  async #loadFlow(client, level, signal) {
    const [answer] = await Promise.allSettled([client.flow(withoutGameFields(level), signal)]);
    signal.throwIfAborted();
    this.canvas.showFlow(answer.status === "fulfilled" ? answer.value : undefined);
    if (answer.status === "rejected" && !isRefusal(answer.reason)) throw answer.reason;
  }

  /** @param {unknown} error @param {Level} level */
  #fail(error, level) {
    this.readings.clear();
    if (this.faults.report(error, level)) return say("lab-status", "The level cannot be played as it is.");
    const needsKey = hasStatus(error, 401);
    say("lab-status", needsKey ? "This server needs a key to measure a level and show its flow." : explain(error));
    say("lab-retry", needsKey ? "Enter a key" : "Try again");
    byId("lab-retry").hidden = false;
  }

  async #tune() {
    if (byId("tune").ariaDisabled === "true") return;
    if (!this.#target.checkValidity()) return say("tune-result", "Aim for a whole number from 1 to 99.");
    const [signal, level] = [this.#stop(), this.work.level];
    byId("tune").ariaDisabled = "true";
    say("tune-result", "Tuning…");
    const request = { ...requestFor(level, this.#skill, GAMES.tuning), ...this.aim };
    try {
      /** @type {Required<Simulation>} */
      const { tuned } = await withKey((client) => client.simulate(request, signal));
      signal.throwIfAborted();
      const limit = tuned.move_limit === undefined ? {} : { move_limit: tuned.move_limit };
      const aim = { meta: { ...level.meta, win_rate: request.win_rate } };
      if (tuned.win_rate > 0) this.work.edit((draft) => Object.assign(draft, limit, aim, { stars: tuned.stars }));
      this.#begin();
      const moves = tuned.move_limit === undefined ? "" : `${counted(tuned.move_limit, "move")} and `;
      const set = tuned.win_rate > 0 ? `Set ${moves}stars at ${tuned.stars.map(formatNumber).join(" / ")}, for ${percent(tuned.win_rate)}.` : "Nothing was changed.";
      say("tune-result", tuned.out_of_reach ? `${percent(tuned.asked)} is out of reach: ${tuned.out_of_reach}. ${set}` : set);
    } catch (error) {
      if (signal.aborted) return;
      this.#begin();
      say("tune-result", this.faults.report(error, level) ? "It cannot be tuned as it is." : explain(error));
    }
  }
}
