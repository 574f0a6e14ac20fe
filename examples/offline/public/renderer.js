// Draws a scene, and plays timelines on it. It knows no rule and no notation.

import { Container, autoDetectRenderer } from "pixi.js";
import { CELL, centerOf, drawGlow, drawGround, drawSigns, drawSpark, drawThing, label } from "./art.js";

/** @import {Renderer as Canvas} from "pixi.js" */
/** @import {Position, Scene, Thing, Timeline, TimelineEvent} from "match3-engine" */
/** @typedef {(progress: number) => unknown} Motion It is called last with 1. */

const DEPTHS = { buried: 1, floor: 2, tile: 3, body: 3, cover: 4, effect: 5 };
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Container} sprite @param {Position} from @param {Position} to @param {number} progress */
function place(sprite, from, to, progress) {
  sprite.position = centerOf({ row: from.row + (to.row - from.row) * progress, col: from.col + (to.col - from.col) * progress });
}

export class Renderer {
  /** By the id of their thing. @type {Map<number, Container>} */
  sprites = new Map();
  #stage = new Container({ sortableChildren: true });
  /** @type {Container | undefined} */
  #marks;
  #canvas;

  /** @param {Canvas} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** @param {HTMLElement} host */
  static async on(host) {
    const canvas = await autoDetectRenderer({ backgroundAlpha: 0, antialias: true, resolution: Math.min(devicePixelRatio, 2) });
    host.append(canvas.canvas);
    return new Renderer(canvas);
  }

  /** @param {Scene} scene */
  show(scene) {
    for (const old of this.#stage.removeChildren()) old.destroy({ children: true });
    this.sprites.clear();
    this.#canvas.resize(scene.cols * CELL, scene.rows * CELL);
    this.#stage.addChild(drawGround(scene));
    this.#effect(drawSigns(scene));
    scene.things.forEach((thing) => this.#draw(thing));
    this.mark([]);
  }

  /** Highlights these cells, and no others. @param {Position[]} cells */
  mark(cells) {
    this.#marks?.destroy();
    this.#marks = this.#effect(drawGlow(cells));
    this.#canvas.render(this.#stage);
  }

  /** @param {Timeline} timeline @param {(event: TimelineEvent) => void} [onEvent] For counters and sounds. */
  async play({ events }, onEvent) {
    /** @type {{event: TimelineEvent, motion: Motion}[]} */
    let running = [];
    /** @param {number} now */
    const advance = (now) => {
      running = running.filter(({ event: { time, duration }, motion }) => {
        const progress = now >= time + duration ? 1 : Math.max(0, now - time) / duration;
        motion(progress);
        return progress < 1;
      });
    };
    for (let next = 0, start = performance.now(); next < events.length || running.length; ) {
      const now = isCalm.matches ? Infinity : (await new Promise(requestAnimationFrame)) - start;
      for (let event; (event = events[next]) && event.time <= now; next++) {
        advance(event.time);
        running.push({ event, motion: this.#begin(event) });
        onEvent?.(event);
      }
      advance(now);
      this.#canvas.render(this.#stage);
    }
  }

  /** @param {TimelineEvent} event @returns {Motion} */
  #begin(event) {
    switch (event.type) {
      case "appear": {
        const [sprite, { at }] = [this.#draw(event.thing), event.thing];
        return (progress) => {
          place(sprite, event.from ?? at, at, progress);
          if (event.cause === "spawn") sprite.alpha = progress;
          else sprite.scale.set(progress);
        };
      }
      case "move": {
        const [sprite, { from, to }] = [/** @type {Container} */ (this.sprites.get(event.id)), event];
        // A belt's last cell may be far from its first.
        const jumps = event.how === "portal" || (event.how === "belt" && Math.hypot(to.row - from.row, to.col - from.col) > 1);
        if (!jumps) return (progress) => place(sprite, from, to, progress);
        return (progress) => (place(sprite, from, to, Math.round(progress)), sprite.scale.set(Math.abs(2 * progress - 1)));
      }
      case "hit":
      case "transform": {
        const sprite = this.#draw(event.thing);
        return (progress) => sprite.scale.set(1 + Math.sin(Math.PI * progress) * (event.type === "hit" ? -0.2 : 0.3));
      }
      case "burst":
      case "collect": {
        const sprite = /** @type {Container} */ (this.sprites.get(event.id));
        this.sprites.delete(event.id);
        return this.#fade(sprite, (progress) => sprite.scale.set(1 + progress * (event.type === "burst" ? -0.6 : 0.8)));
      }
      case "fire": {
        const sparks = event.targets.map((target) => {
          const spark = this.#effect(drawSpark());
          return this.#fade(spark, (progress) => place(spark, event.at, target, Math.min(1, 1.3 * progress)));
        });
        const glow = this.#fade(this.#effect(drawGlow(event.cells)));
        return (progress) => [glow, ...sparks].forEach((motion) => motion(progress));
      }
      case "score": {
        if (!event.at || !event.points) return () => {};
        const { x, y } = centerOf(event.at);
        const points = this.#effect(label(`+${event.points}`, 30, x, y));
        return this.#fade(points, (progress) => (points.y = y - 30 * progress));
      }
    }
  }

  /** Draws a thing, in place of any earlier drawing of it. @param {Thing} thing */
  #draw(thing) {
    this.sprites.get(thing.id)?.destroy({ children: true });
    const sprite = Object.assign(drawThing(thing), { position: centerOf(thing.at), zIndex: DEPTHS[thing.slot] });
    this.sprites.set(thing.id, sprite);
    return this.#stage.addChild(sprite);
  }

  /** @param {Container} sprite */
  #effect(sprite) {
    return this.#stage.addChild(Object.assign(sprite, { zIndex: DEPTHS.effect }));
  }

  /** Fades a sprite out, and then destroys it. @param {Container} sprite @param {Motion} [also] @returns {Motion} */
  #fade(sprite, also) {
    return (progress) => (progress < 1 ? ((sprite.alpha = 1 - progress ** 2), also?.(progress)) : sprite.destroy({ children: true }));
  }
}
