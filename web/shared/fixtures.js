// What a level builds into its board: directions, portals, walls, spawners, exits and conveyors.

import { keyOf, sideOf } from "./cells.js";
import { listOf } from "./traits.js";

/** @import {Level, Position, Swap} from "../client.js" */
/** @import {Kind} from "./traits.js" */
/** @typedef {Swap & {out: Position, into: Position}} Jump A move between distant cells, and its direction at each end. */

const DOWN = { row: 1, col: 0 };
/** @type {Record<string, Position | undefined>} */
const ARROWS = { "^": { row: -1, col: 0 }, "<": { row: 0, col: -1 }, ">": { row: 0, col: 1 } };

export class Fixtures {
  /** One string of arrows a row. @type {string[]} */
  arrows;
  /** @type {Swap[]} */
  walls;
  /** @type {(Position & {table?: string, first?: boolean})[]} */
  spawners;
  /** @type {Position[]} */
  exits;
  /** The exits that a kind of piece has of its own. @type {(Position & {kind: Kind})[]} */
  ownExits;
  /** @type {Jump[]} */
  portals;
  /** Each conveyor's moves, one for each of its cells. @type {Jump[]} */
  belts;
  /** The portals, and the moves of a conveyor that are not to a neighbour. @type {Jump[]} */
  jumps;
  #portalsByStart;
  #jumpsByEnds;

  /** @param {Level} level */
  constructor(level) {
    const lines = typeof level.directions === "string" ? level.directions.split(/[\r\n]/) : listOf(level.directions);
    this.arrows = lines.map((line) => line.replace(/[\s,;]/g, "")).filter(Boolean);
    this.walls = listOf(level.walls);
    this.spawners = listOf(level.spawners);
    this.exits = listOf(level.exits);
    this.ownExits = listOf(level.pieces).flatMap((kind) => listOf(kind.exits).map((at) => ({ ...at, kind })));
    this.portals = listOf(level.portals).map(({ from, to }) => ({ from, to, out: this.direction(from), into: this.direction(to) }));
    this.belts = listOf(level.conveyors).flatMap(({ cells }) => beltMoves(cells));
    this.jumps = [...this.portals, ...this.belts.filter(({ from, to }) => !sideOf(from, to))];
    this.#portalsByStart = new Map(this.portals.map((portal) => [keyOf(portal.from), portal]));
    this.#jumpsByEnds = new Map(this.jumps.map((jump) => [[jump.from, jump.to].map(keyOf).join(), jump]));
  }

  /** @param {Position} at */
  portalFrom(at) {
    return this.#portalsByStart.get(keyOf(at));
  }

  /** @param {Position} from @param {Position} to */
  jumpBetween(from, to) {
    return this.#jumpsByEnds.get([from, to].map(keyOf).join());
  }

  /** Which way a cell's tile falls. @param {Position} at */
  direction({ row, col }) {
    return ARROWS[this.arrows[row]?.[col]] ?? DOWN;
  }

  /** What is built on a cell, in words. @param {Position} at */
  describe(at) {
    /** @param {Position} cell */
    const isHere = (cell) => keyOf(cell) === keyOf(at);
    /** @param {Position} cell */
    const named = ({ row, col }) => `row ${row}, column ${col}`;
    /** @param {Position} direction */
    const way = ({ row, col }) => (row ? ["up", "down"][Number(row > 0)] : ["left", "right"][Number(col > 0)]);
    return [
      ...(this.direction(at) === DOWN ? [] : [`falls ${way(this.direction(at))}`]),
      ...this.spawners.filter(isHere).map(({ first }) => (first ? "first spawner" : "spawner")),
      ...this.exits.filter(isHere).map(() => "exit"),
      ...this.ownExits.filter(isHere).map(({ kind }) => `exit for ${kind.name}`),
      ...this.portals.filter(({ from }) => isHere(from)).map(({ to }) => `portal to ${named(to)}`),
      ...this.portals.filter(({ to }) => isHere(to)).map(({ from }) => `portal from ${named(from)}`),
      ...this.belts.filter(({ from }) => isHere(from)).map(({ to }) => `conveyor to ${named(to)}`),
      ...this.walls.filter(({ from, to }) => isHere(from) || isHere(to)).map(({ from, to }) => `wall towards ${named(isHere(from) ? to : from)}`),
    ];
  }
}

/** A conveyor's moves. A jump leaves in the direction of the move before it, and arrives in that of the move after. @param {Position[]} cells @returns {Jump[]} */
function beltMoves(cells) {
  return cells.map((from, index) => {
    const [before, to, after] = [-1, 1, 2].map((ahead) => cells[(index + ahead + cells.length) % cells.length]);
    const side = sideOf(from, to);
    return { from, to, out: side ?? sideOf(before, from) ?? DOWN, into: side ?? sideOf(to, after) ?? DOWN };
  });
}
