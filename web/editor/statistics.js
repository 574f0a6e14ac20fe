// How real players fare on each version of the level's name. The figures are read again while the editor is in view.

import { connectAsKnown, keyEntries, quietly } from "../shared/connection.js";
import { byId, formatTime } from "../shared/dom.js";
import { hasStatus } from "../shared/errors.js";
import { loadStatistics, storeStatistics } from "./storage.js";
import { UNTITLED } from "./work.js";

/** @import {VersionStats} from "../client.js" */
/** @import {Work} from "./work.js" */
/** @typedef {{name: string, versions: VersionStats[], time?: number}} Figures The newest version is first. `time` is when they were read. */

const REFRESH_MS = 10_000;

/** Sends the event `change` after each attempt to read them. */
export class Statistics extends EventTarget {
  /** A reload forgets the key, so the tab keeps the figures that it read last. @type {Figures} */
  figures = loadStatistics() ?? { name: "", versions: [] };
  /** Why the figures could not be read again. @type {unknown} */
  failure;
  /** The latest read, until it ends. @type {Promise<VersionStats[]> | undefined} */
  #reading;

  /** @param {Work} work */
  constructor(work) {
    super();
    this.work = work;
    const isInView = () => !document.hidden && !byId("editor-screen").hidden;
    const refresh = () => isInView() && !this.#reading && this.read();
    work.addEventListener("change", () => work.name !== this.figures.name && this.read());
    keyEntries.addEventListener("key", () => this.read());
    for (const change of ["focus", "online", "visibilitychange"]) addEventListener(change, refresh);
    setInterval(() => this.figures.versions.length && !hasStatus(this.failure, 401) && refresh(), REFRESH_MS);
  }

  /** Never fails, since that must not get in the way of drawing. */
  async read() {
    const { name } = this.work;
    if (name !== this.figures.name) this.#set({ name, versions: [] });
    const reading = (this.#reading = name === UNTITLED ? Promise.resolve([]) : quietly(connectAsKnown()).levelStats(name));
    const [answer] = await Promise.allSettled([reading]);
    if (reading !== this.#reading) return;
    this.#reading = undefined;
    if (answer.status === "fulfilled") this.#set({ name, versions: answer.value, time: Date.now() });
    else if (hasStatus(answer.reason, 404, 422)) this.#set({ name, versions: [] });
    else this.#set(this.figures, answer.reason);
  }

  /** @param {Figures} figures @param {unknown} [failure] */
  #set(figures, failure) {
    [this.figures, this.failure] = [figures, failure];
    storeStatistics(figures);
    this.dispatchEvent(new Event("change"));
  }

  /** Says that the figures are old, if they are. */
  get caveat() {
    if (!this.failure || !this.figures.time) return "";
    const remedy = hasStatus(this.failure, 401) ? "Enter a key to bring them up to date." : "The server has not given newer ones.";
    return `These figures are from ${formatTime(this.figures.time)}. ${remedy}`;
  }
}
