// Says what a piece, a special or a goal is, and how to clear it.

import { capitalised, colorWord, counted, formatNumber } from "./dom.js";
import { floorOver, isMark, kindOf, listOf, reactionsOf, waysOf } from "./traits.js";

/** @import {Goal, Level} from "../client.js" */
/** @import {Entry, Kind, Reaction, Way} from "./traits.js" */

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });
/** What each kind of blast does. */
const BLASTS = new Map(Object.entries({
  row: "clears its row",
  column: "clears its column",
  bomb: "clears the cells around it",
  seeker: "flies to a cell that needs a hit",
  rainbow: "clears one colour",
  line_line: "clears its row and its column",
  line_bomb: "clears three rows and three columns",
  bomb_bomb: "clears two cells all around it",
  seeker_seeker: "sends out three seekers",
  rainbow_rainbow: "clears the whole board",
}));
/** The match that makes each special. */
const MATCHES = new Map(Object.entries({
  line: "four in a line", row: "four in a column", column: "four in a row", bomb: "an L or a T", seeker: "a square", rainbow: "five in a line",
}));
const STEPS = new Map(Object.entries({
  upstream: "climbs against the fall of tiles", downstream: "moves with the fall of tiles", ahead: "walks on", random: "steps to a random side",
}));
const TILES = new Map(Object.entries({ "@": "a drop", "*": "a rainbow", same: "its tile's colour", next: "the next colour", "#": "a tile" }));
const DROP = "Clear the tiles in its way, so that it falls to an exit.";

/** @param {string} noun */
function one(noun) {
  return `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

/** @param {unknown[]} parts Those that are not text are left out. */
function sentences(...parts) {
  return parts.filter((part) => part && typeof part === "string").join(" ");
}

/** @param {Way} way @param {Kind} kind */
function describeWay({ by, color, piece }, { slot }) {
  if (by === "cleared") return color ? `clear ${colorWord(color)} tiles anywhere` : `clear ${one(piece ?? "piece")} anywhere`;
  const stroke = by === "blast" ? "hit it with a blast" : by === "beside" ? "match beside it" : slot === "floor" ? "match on it" : "match its tile";
  return color ? `${stroke} in ${colorWord(color)}` : stroke;
}

/** @param {Kind} kind @param {Level} level */
function howToClear(kind, level) {
  if (kind.slot === "buried") {
    const floor = floorOver(kind, level)?.name ?? "floor";
    return `It lies ${listOf(kind.at).some(({ count }) => count) ? "somewhere " : ""}under the ${floor}. Clear all the ${floor} over it to dig it up.`;
  }
  const ways = isMark(kind) ? ["clear its tile"] : waysOf(kind).map((way) => describeWay(way, kind));
  const hasExits = listOf(kind.exits).length > 0;
  return sentences(
    ways.length && `${capitalised(EITHER.format(ways))}.`,
    kind.color && `Of the colours, only ${colorWord(kind.color)} counts.`,
    listOf(kind.colors).length && "It takes one hit in each colour that it shows.",
    hasExits && "Bring it to an exit that shows its picture.",
    kind.coats && "Match on it to spread it.",
    kind.endless && "It never breaks.",
    !ways.length && !hasExits && !kind.coats && "Nothing breaks it.",
  );
}

/** @param {Entry} entry */
function describeEntry({ table, piece, special, tile }) {
  if (table) return "a surprise";
  if (piece || special) return piece ? `${piece}` : one(special === "row" || special === "column" ? "line" : `${special}`);
  return TILES.get(tile || "#") ?? one(`${colorWord(tile ?? "")} tile`);
}

/** @param {Reaction} reaction @param {Kind} kind */
function describeReaction({ on, every = 1, put, blast, step, add, to }, { name }) {
  const often = every > 1 ? `Every ${every} ${on === "hit" ? "hits" : "moves"}` : on === "hit" ? "At each hit" : "After each move";
  const when = on === "break" ? "When it goes" : on === "empty" ? "When its cell is empty" : on === "quiet_move" ? `${often}, unless any of it was hit` : often;
  const where = to === "beside" ? " beside it" : to === "anywhere" ? " somewhere" : "";
  const gifts = [add?.moves && counted(add.moves, "move"), add?.points && counted(add.points, "point")].filter(Boolean);
  const verb = where ? "puts" : on === "break" ? "leaves" : on === "empty" ? "grows" : "turns into";
  const effect = step ? STEPS.get(step)
    : blast ? (where ? `sets off a blast${where}` : BLASTS.get(blast))
    : gifts.length ? `gives you ${gifts.join(" and ")}`
    : put && (where && put.piece === name ? "spreads" : `${verb} ${describeEntry(put)}${where}`);
  return effect && `${when}, it ${effect}.`;
}

/** How to clear a kind, and what it does, by its traits alone. @param {Kind} kind @param {Level} level */
export function describeTraits(kind, level) {
  return sentences(
    howToClear(kind, level),
    kind.countdown && "Its number drops with each move, and must not reach 0.",
    kind.hides ? "The tile under it cannot match." : kind.slot === "cover" && !kind.swaps && !isMark(kind) && "Its tile cannot be swapped.",
    listOf(kind.pins).length && `Its tile cannot ${EITHER.format(listOf(kind.pins).map(String))}.`,
    kind.passes && "Tiles fall past it.",
    kind.stops_blasts && "A line's blast stops at it.",
    ...reactionsOf(kind).map((reaction) => describeReaction(reaction, kind)),
  );
}

/** The designer's help for a piece, or else what its traits say. @param {string} name @param {Level} level */
export function describePiece(name, level) {
  const written = level.meta?.help?.[name];
  return written && typeof written === "string" ? written : describeTraits(kindOf(level, name), level);
}

/** Help for a special or a drop. A plain tile needs none. @param {string | undefined} tile @param {string | undefined} special @param {Level} level */
export function describeTile(tile, special, level) {
  if (!special) return tile === "@" ? DROP : undefined;
  const use = level.power_ups ? "Tap it or swap it" : special === "rainbow" ? "Swap it with a tile" : "Match it in its colour";
  return `${use}, and it ${BLASTS.get(special) ?? "fires"}. Swap it with another special for more.`;
}

/** @param {Goal} goal @param {string | undefined} piece The kind that it counts. @param {Level} level */
export function describeGoal({ kind, color, special = "", name, remaining }, piece, level) {
  const left = formatNumber(remaining);
  /** @param {string} task @param {string | false} [help] */
  const said = (task, help) => sentences(remaining ? `${left} left to ${task}.` : "This goal is met.", help);
  if (piece) {
    const { slot, endless, exits } = kindOf(level, piece);
    const task = slot === "buried" ? "dig up" : listOf(exits).length || endless ? "collect" : "clear";
    return said(kind === "coat" ? "cover" : kind === "layers" ? "take off" : task, sentences(describePiece(piece, level), endless && !listOf(exits).length && "Each hit collects one."));
  }
  if (color) return said("clear", `Match ${colorWord(color)} tiles, or hit them with a blast.`);
  if (kind === "drops") return said("collect", DROP);
  if (kind === "special") return said("fire", MATCHES.has(special) && `Match ${MATCHES.get(special)} to make one.`);
  if (kind === "combination") return said("fire", name ? `Swap ${name.split("_").map(one).join(" with ")}.` : "Swap two specials with each other.");
  return kind === "score" ? said("score", "Long matches and cascades score the most.") : said("go");
}
