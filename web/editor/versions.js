// Lists the versions of the level's name, each with its real statistics, and opens or restores any.

import { percent, starShares } from "../shared/charts.js";
import { withKey } from "../shared/connection.js";
import { button, byId, counted, formatTime, html, notify, typedById } from "../shared/dom.js";
import { explain } from "../shared/errors.js";
import { differences } from "./merge.js";
import { Unusable } from "./notation.js";
import { factsOf, previewOf } from "./preview.js";
import { baseOf } from "./work.js";

/** @import {Level, VersionStats} from "../client.js" */
/** @import {Statistics} from "./statistics.js" */
/** @import {Work} from "./work.js" */

/** Each version's level takes a request, and a name may have 250. */
const VERSIONS_AT_ONCE = 8;

/** @param {VersionStats} version */
function faring({ played, win_rate: rate, won_unaided: unaided, stars }) {
  if (!played) return "Nobody has played it yet.";
  const ended = stars.reduce((sum, games) => sum + games, 0);
  return [
    `${counted(played, "game")} played`,
    rate !== undefined && `${percent(rate)} won, ${percent(unaided / played)} unaided`,
    stars.length > 1 && ended && starShares(stars.map((games) => games / ended)),
  ].filter(Boolean).join(" · ");
}

export class Versions {
  #dialog = typedById("versions-dialog", HTMLDialogElement);
  #count = VERSIONS_AT_ONCE;
  /** Names the versions that are listed, so that new figures alone leave the rows and the focus as they are. */
  #listed = "";

  /** @param {Work} work @param {Statistics} statistics @param {() => void} restore Offers to save the level that is open. */
  constructor(work, statistics, restore) {
    this.work = work;
    this.statistics = statistics;
    this.restore = restore;
    const openers = ["show-versions", "open-versions"].map(byId);
    for (const opener of openers) opener.addEventListener("click", () => this.#begin());
    byId("close-versions").addEventListener("click", () => this.#dialog.close());
    byId("older-versions").addEventListener("click", () => {
      this.#count += VERSIONS_AT_ONCE;
      void this.#show();
    });
    // A dropped file can change the level under the dialog.
    work.addEventListener("change", () => this.#dialog.close());
    statistics.addEventListener("change", () => {
      const { length } = statistics.figures.versions;
      for (const opener of openers) Object.assign(opener, { hidden: !length, textContent: `Versions (${length})` });
      if (this.#dialog.open) void this.#show();
    });
  }

  #begin() {
    [this.#count, this.#listed] = [VERSIONS_AT_ONCE, ""];
    typedById("open-dialog", HTMLDialogElement).close();
    byId("versions-heading").textContent = `Versions of ${this.work.name}`;
    byId("version-list").replaceChildren();
    this.#dialog.showModal();
    void this.#show();
    void this.statistics.read();
  }

  async #show() {
    const { name, versions } = this.statistics.figures;
    const shown = versions.slice(0, this.#count);
    const listed = JSON.stringify([name, shown.map(({ level_hash: hash, pushed_at: time }) => hash + time)]);
    byId("older-versions").hidden = shown.length === versions.length;
    if (listed === this.#listed) return this.#showFigures();
    this.#listed = listed;
    byId("versions-error").textContent = "";
    try {
      const levels = await withKey((client) => Promise.all(shown.map(({ level_hash: hash }) => client.level(name, hash))));
      if (listed !== this.#listed) return;
      const base = shown.length ? baseOf(shown[0].level_hash, levels[0]) : "";
      byId("version-list").replaceChildren(...shown.map((version, index) => this.#rowOf(version, levels[index], index ? levels[0] : undefined, base)));
      this.#showFigures();
    } catch (error) {
      if (listed === this.#listed) byId("versions-error").textContent = error instanceof Unusable ? error.message : explain(error);
    }
  }

  #showFigures() {
    const { figures: { versions }, caveat } = this.statistics;
    byId("versions-note").textContent = versions.length ? caveat : "This level is no longer in the catalogue.";
    for (const row of byId("version-list").querySelectorAll("li")) {
      const version = versions.find(({ level_hash: hash }) => hash === row.dataset.hash);
      if (version) row.querySelector(".faring")?.replaceChildren(faring(version));
    }
  }

  /** @param {VersionStats} version @param {Level} level @param {Level | undefined} live The newest version, unless this is it. @param {string} base */
  #rowOf({ level_hash: hash, pushed_at: time }, level, live, base) {
    const open = () => {
      this.#dialog.close();
      // Its base is the newest version, so that saving it is no conflict unless someone saves another first.
      this.work.open({ name: this.work.name, level, base });
    };
    const openButton = button("small", () => {
      open();
      notify(`This is the version of ${formatTime(time)}. Undo brings yours back.`);
    }, "Open");
    const restoreButton = live && button("small primary", () => {
      open();
      this.restore();
    }, "Restore");
    const row = html("li", "", previewOf(level), html(
      "div",
      "",
      html("h3", "", formatTime(time), " ", html("code", "", hash.slice(0, 8)), ...(live ? [] : [" ", html("span", "tag", "Live")])),
      html("p", "", factsOf(level)),
      ...(live ? [html("p", "help", `Differs from the live one in: ${differences(live, level).join(", ")}`)] : []),
      html("p", "faring"),
    ), html("div", "actions", openButton, ...(restoreButton ? [restoreButton] : [])));
    row.dataset.hash = hash;
    return row;
  }
}
