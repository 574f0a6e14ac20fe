import { ApiError } from "./client.js";
import { EngineError } from "./errors.js";
import { Snapshot } from "./snapshot.js";
import { askTimeline } from "./timeline.js";

/** @import {Client} from "./client.js" */
/** @import {Game} from "./game.js" */
/** @import {OfflineGame} from "./offline/game.js" */
/** @import {GameRecord, GameState, Level, Move, Played, Preview, Scene, Timeline} from "./types.js" */

/** @typedef {ApiError | EngineError} Refusal */
/** @typedef {Timeline & {refusal?: Refusal}} Outcome With a `refusal`, the events take back what was shown of the move. */
/** @typedef {{turns: Played[], game: GameState, refusal?: Refusal}} News */
/**
 * @typedef {object} Source Where a session's game is played.
 * @property {(move: Move, game: any) => Promise<News>} play
 * @property {(game: any) => Promise<News>} latest
 * @property {(game: any) => Promise<News>} finish
 * @property {boolean} [trustsServerOnly] If true, every move is sent, and none is previewed.
 */

const staleTurn = () => new EngineError({ code: "stale_turn", detail: "the game has changed since this move was chosen" });

/** A record names its rules beside its level. @param {GameRecord} record @returns {Level} */
const levelOf = ({ level, rules }) => ({ ...level, rules });

/** @param {Level} level @param {GameState} game @param {Source} source @returns {Session} */
export function sessionOn(level, game, source) {
  return new /** @type {any} */ (Session)(level, game, source);
}

/** One game as a renderer sees it, whether it is played online, with prediction or on the device. */
export class Session {
  #level;
  #source;
  #state;
  #snapshot;
  #scene;
  /** @type {Promise<unknown> | undefined} */
  #pending;

  /** @private @param {Level} level @param {GameState} state @param {Source} source */
  constructor(level, state, source) {
    this.#level = level;
    this.#source = source;
    this.#state = state;
    this.#snapshot = new Snapshot(level, state);
    this.#scene = this.#snapshot.scene();
  }

  /**
   * A game that the server plays. It starts the clock of a timed one.
   * @param {Client} client @param {string} id
   * @param {{level?: Level, predict?: boolean}} [options] With no `level` it is fetched. With `predict: false`, only a
   *   swap's exchange is shown before the answer.
   */
  static async online(client, id, { level, predict = true } = {}) {
    // A token cannot read a timed game before it starts, and a key can.
    const found = await client.game(id).catch((error) => (error.code === "not_started" ? undefined : Promise.reject(error)));
    const game = found && found.started !== false ? found : await client.start(id);
    return new Session(level ?? levelOf(await client.record(game)), game, {
      trustsServerOnly: !predict,
      async play({ kind = "swap", from, to, at, booster }, game) {
        const cell = /** @type {any} */ (at ?? from);
        if (kind === "grant") throw new EngineError({ code: "forbidden", detail: "only a backend can grant" });
        const { played, ...news } = await (kind === "swap" ? client.swap(game, cell, /** @type {any} */ (to))
          : kind === "tap" ? client.tap(game, cell) : client.boost(game, /** @type {any} */ (booster), cell, to));
        return played ? news : { ...news, refusal: staleTurn() };
      },
      latest: (game) => client.sync(game),
      finish: async (game) => ({ turns: [], game: await client.finish(game) }),
    });
  }

  /** A game that this device plays. A saga makes its own sessions. @param {OfflineGame | Game} game */
  static offline(game) {
    return new Session(levelOf(game.record()), game.state, {
      async play(move, { board }) {
        if (JSON.stringify(board) !== JSON.stringify(game.state.board)) throw staleTurn();
        const turn = await game.play(move);
        return { turns: [turn], game: game.state };
      },
      latest: async () => ({ turns: [], game: game.state }),
      finish: async () => ({ turns: [], game: await game.finish() }),
    });
  }

  /** @returns {Level} */
  get level() {
    return this.#level;
  }

  /** The game after the last outcome. @returns {GameState} */
  get state() {
    return this.#state;
  }

  /** The board after the last outcome. Draw it once, and then only events. @returns {Scene} */
  get scene() {
    return this.#scene;
  }

  /** Whether an outcome is awaited. `play` throws meanwhile. */
  get busy() {
    return this.#pending !== undefined;
  }

  /** The legal swaps, best first. */
  hints() {
    return this.legalMoves().swaps;
  }

  /** The legal swaps, and the power-ups that can be tapped. */
  legalMoves() {
    return this.#snapshot.legalMoves();
  }

  /**
   * Plays a move. Animate `now` at once, and `later` after it. A refusal is in `later`, and is not thrown.
   * @param {Move} move @returns {{now: Timeline, later: Promise<Outcome>}}
   */
  play(move) {
    if (this.busy) throw new EngineError({ code: "busy", detail: "await the last move's `later` first" });
    const { refusal, ...started } = this.#foresee(move);
    const now = askTimeline({ scene: this.#scene, ...started });
    const news = async () => (refusal ? { turns: [], game: this.#state, refusal } : this.#source.play(move, this.#state));
    return { now, later: this.#follow(news, started) };
  }

  /** Catches up with what has happened elsewhere: a grant, a sync, another device's move or the game's end. */
  refresh() {
    return this.#follow(() => this.#source.latest(this.#state));
  }

  /** Gives the game up, unless it has ended. */
  finish() {
    return this.#follow(() => this.#source.finish(this.#state));
  }

  /** What can be shown of a move at once, and why it need not be sent. @param {Move} move @returns {{move?: Move, preview?: Preview, refusal?: Refusal}} */
  #foresee(move) {
    if (move?.kind === "grant") return {};
    const { trustsServerOnly } = this.#source;
    try {
      const preview = this.#snapshot.preview(move);
      return trustsServerOnly ? { move } : { move, preview };
    } catch (refusal) {
      if (!(refusal instanceof EngineError)) throw refusal;
      // A saga may yet take the booster out of its allowance.
      const isSent = trustsServerOnly || refusal.code === "no_booster";
      return { ...(["no_match", "no_effect"].includes(refusal.code) && { move }), ...(!isSent && { refusal }) };
    }
  }

  /** @param {() => Promise<News>} ask @param {{move?: Move, preview?: Preview}} [started] @returns {Promise<Outcome>} */
  #follow(ask, started) {
    const answer = async () => {
      const { turns, game, refusal } = await ask().catch((error) => this.#afterRefusal(error));
      const snapshot = new Snapshot(this.#level, game);
      const timeline = askTimeline({ scene: this.#scene, ...started, turns, target: snapshot.scene() });
      this.#state = game;
      this.#snapshot = snapshot;
      this.#scene = timeline.scene;
      return { ...timeline, ...(refusal && { refusal }) };
    };
    const outcome = (this.#pending?.then(answer, answer) ?? answer()).finally(() => {
      if (this.#pending === outcome) this.#pending = undefined;
    });
    this.#pending = outcome;
    return outcome;
  }

  /** @param {unknown} refusal @returns {Promise<News>} */
  async #afterRefusal(refusal) {
    if (!(refusal instanceof ApiError || refusal instanceof EngineError)) throw refusal;
    const unchanged = { turns: [], game: this.#state };
    const hasMovedOn = ["stale_turn", "game_over"].includes(refusal.code);
    return { ...(hasMovedOn ? await this.#source.latest(this.#state).catch(() => unchanged) : unchanged), refusal };
  }
}
