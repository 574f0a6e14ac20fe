// A client for the match3 server. It has no imports, so it can be copied into any project.

/**
 * @typedef {{row: number, col: number}} Position
 * @typedef {{from: Position, to: Position}} Swap
 * @typedef {{swaps: Swap[], taps: {at: Position}[]}} Hints
 * @typedef {{hammer?: number, shuffle?: number, row?: number, column?: number, free_swap?: number}} Boosters
 * @typedef {Position & {name: string, slot: string, layers: number, rows?: number, cols?: number,
 *   countdown?: number, colors?: string[], times_hit?: number}} Piece Its position is that of its top left cell.
 * @typedef {{tiles: string[], specials?: (Position & {kind: string})[], jelly?: string[], locks?: string[],
 *   crates?: string[], pieces?: Piece[]}} Board
 * @typedef {{at: Position, kind: string, cells: Position[], targets?: Position[]}} Blast
 * @typedef {{at: Position, tile: string, special?: string, piece?: string, slot?: string, layers?: number,
 *   countdown?: number, colors?: string[]}} Arrival
 * @typedef {{path?: Position[], tick?: number, ticks?: number[]}} Journey
 * @typedef {{at: Position, kind: string, layers_left: number, colors?: string[], times_hit?: number}} Hit
 * @typedef {{phase?: string, matches: {color: string, cells: Position[]}[], blasts?: Blast[],
 *   converted?: {at: Position, kind: string}[], countdowns?: {at: Position, piece: string, countdown: number}[],
 *   revealed?: Piece[], hits?: Hit[], cleared: Position[], collected?: Position[],
 *   created?: {at: Position, kind: string, tile: string}[], placed?: (Arrival & {from?: Position})[],
 *   walks?: (Swap & {piece: string})[], falls: (Swap & Journey)[], spawns: (Arrival & Journey)[], grown?: Arrival[],
 *   added?: {at: Position, piece: string, moves?: number, points?: number}[], goals?: Goal[], points: number, board: Board}} Step
 * @typedef {{kind: string, color?: string, name?: string, special?: string, count?: number, remaining: number}} Goal
 * @typedef {{id: string, status: string, turn: number, score: number, board: Board, moves_left?: number,
 *   goals?: Goal[], stars?: number, boosters?: Boosters, continues_left?: number, end_reason?: string,
 *   reference?: string, level_name?: string, token?: string, digest?: string, started?: boolean, ends_at?: string,
 *   time_left_ms?: number, expires_at?: string, waiting_for?: string, level_hash?: string}} Game
 * @typedef {{kind: string, from?: Position, to?: Position, booster?: string, at?: Position, moves?: number,
 *   boosters?: Boosters, specials?: string[], countdown?: number, continues?: number}} Move
 * @typedef {Pick<Move, "moves" | "boosters" | "specials" | "countdown" | "continues">} Goods
 * @typedef {{move: Move, steps: Step[], points: number, shuffled: boolean, shuffle?: (Swap & {tile: string})[]}} Played
 * @typedef {Played & {game: Game}} Turn
 * @typedef {{turns: Turn[], game: Game}} News The game as it stands, and the turns that lead to it. There are none if
 *   it only ended, or if the server was restored from a backup and lost the turn that the caller has.
 * @typedef {News & {played: boolean}} Outcome If not `played`, the game had changed, and the move was dropped.
 * @typedef {{shape?: string[], stars?: number[], boosters?: Boosters, time_limit?: number, meta?: Record<string, any>,
 *   [field: string]: unknown}} Level
 * @typedef {Level} NewGame A level's fields, or `{level: NAME}`, and the game's own.
 * @typedef {{level: Level, seed?: string, moves: Move[]}} GameRecord
 * @typedef {{result: string, score?: number, first_board?: Board, turns?: (Played & {score: number, board: Board})[],
 *   divergence?: {index?: number, reason: string, detail: string}, screen?: Screen}} Verdict
 * @typedef {{real: number, low: number, usual: number, high: number, as_good: number, streams: number}} Earned
 * @typedef {{index: number, evidence: number, points: Earned, goals?: Earned}} MoveEvidence
 * @typedef {{evidence: number, flagged: boolean, over_budget_at?: number, top_moves: MoveEvidence[], moves?: MoveEvidence[],
 *   pace?: {least_ms: number, median_ms: number, most_ms: number}}} Screen
 * @typedef {{method: string, url: string, headers: Record<string, string>, body?: string, attempt: number,
 *   status: number, answer?: unknown, etag?: string, replayed: boolean, retryAfterMs: number}} Exchange Status 0 is no answer.
 * @typedef {{level_hash: string, pushed_at: string, started: number, playing: number, out_of_moves: number, won: number,
 *   won_unaided: number, lost: number, finished: number, unplayed: number, played: number, win_rate?: number, stars: number[], goals_missed: number[]}} VersionStats
 * @typedef {{spawners: Position[], exits: Position[], falls: Swap[], slides: Swap[], dry: Position[]}} Flow
 * @typedef {{level: Level, level_hash: string, etag?: string}} LevelVersion
 * @typedef {{waitMs?: number, signal?: AbortSignal}} SendOptions `waitMs` lengthens the timeout of a request that the server holds.
 */

/** How long the server may hold a request for news. Some proxies give up at 30 s. */
const WAIT_SECONDS = 25;
/** How long the largest simulation may take on a busy server. */
const SIMULATION_WAIT_MS = 120_000;
const RETRIED_STATUSES = [0, 408, 429, 502, 503, 504];
/** Bounds catching up: a game has at most 10,000 turns, and a page at least one. */
const MAX_PAGES = 10_000;
/** The built-in pieces, each of which a board shows as a grid of its own. */
const GRIDS = /** @type {const} */ ([
  { field: "jelly", name: "jelly", slot: "floor" },
  { field: "locks", name: "lock", slot: "cover" },
  { field: "crates", name: "crate", slot: "body" },
]);

/** When each game that has a clock arrived. @type {WeakMap<Game, number>} */
const arrivals = new WeakMap();

/** A refusal, with the server's `code`; or `no_answer`, after which the request may or may not have taken effect. */
export class ApiError extends Error {
  /** @param {Exchange} exchange */
  constructor({ status, answer }) {
    const problem = /** @type {{code?: string, detail?: string, field?: string, reason?: string, cells?: Position[]} | undefined} */ (answer);
    super(problem?.detail ?? (status ? `the answer was HTTP ${status}` : "the server did not answer"));
    this.status = status;
    this.code = problem?.code ?? "no_answer";
    this.field = problem?.field;
    /** For a refused level, the kind of fault, and the cells that have it. */
    this.reason = problem?.reason;
    this.cells = problem?.cells;
  }
}

/** 128 random bits in hex. It avoids `crypto.randomUUID`, which is missing on plain http. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The milliseconds that a started game has left, whatever this device's clock says. @param {Game} game */
export function timeLeft(game) {
  if (game.time_left_ms === undefined || game.end_reason) return game.time_left_ms;
  const now = performance.now();
  return Math.max(0, game.time_left_ms - (now - (arrivals.get(game) ?? now)));
}

export class Client {
  /**
   * @param {string} server The server's absolute URL, with any path prefix.
   * @param {object} [options]
   * @param {string} [options.credential] A game's token, or on a backend an API key.
   * @param {number} [options.attempts]
   * @param {number} [options.timeoutMs] For each attempt.
   * @param {number} [options.backoffMs] The longest first wait. It doubles with each attempt.
   * @param {number} [options.maxWaitMs] A longer `Retry-After` is thrown to the caller, not waited for.
   * @param {(exchange: Exchange) => void} [options.onExchange] Sees every attempt, but not its credential.
   */
  constructor(server, options = {}) {
    this.server = server.replace(/\/?$/, "/");
    this.options = { attempts: 6, timeoutMs: 8000, backoffMs: 300, maxWaitMs: 30_000, ...options };
  }

  /** Creates a game. @param {NewGame} level @param {string} [key] @returns {Promise<Game>} */
  create(level, key = randomId()) {
    return this.#send("POST", "games", level, { "Idempotency-Key": key });
  }

  /** @param {string} id @returns {Promise<Game>} */
  game(id) {
    return this.#send("GET", gamePath(id));
  }

  /** Starts the clock of a game with a `time_limit`, which shows its board. @param {string} id @returns {Promise<Game>} */
  start(id) {
    return this.#send("POST", `${gamePath(id)}/start`, {});
  }

  /** The legal swaps, best first. @param {Game} game */
  async hints(game) {
    return (await this.legalMoves(game)).swaps;
  }

  /** The legal swaps, and the power-ups that can be tapped. @param {Game} game @returns {Promise<Hints>} */
  async legalMoves(game) {
    const { swaps, taps = [] } = await this.#send("GET", `${gamePath(game.id)}/hints`);
    return { swaps, taps };
  }

  /** @param {Game} game @param {Position} from @param {Position} to */
  swap(game, from, to) {
    return this.#move(game, "swap", { from, to });
  }

  /** Fires a power-up. @param {Game} game @param {Position} at */
  tap(game, at) {
    return this.#move(game, "tap", { at });
  }

  /** @param {Game} game @param {NonNullable<Move["booster"]>} booster @param {Position} [at] @param {Position} [to] For a `free_swap` from `at`. */
  boost(game, booster, at, to) {
    return this.#move(game, "boost", to ? { booster, from: at, to } : { booster, at });
  }

  /**
   * @param {Game} game @param {Goods & {grant_id?: string, order_id?: string}} grant
   * @returns {Promise<Turn>}
   */
  grant(game, grant) {
    return this.#send("POST", `${gamePath(game.id)}/grants`, grant);
  }

  /** @param {Game} game @returns {Promise<Game>} */
  finish(game) {
    return this.#send("POST", `${gamePath(game.id)}/finish`, { expected_turn: game.turn });
  }

  /** @param {Game} game @returns {Promise<GameRecord>} */
  record(game) {
    return this.#send("GET", `${gamePath(game.id)}/record`);
  }

  /** Gives a token for a game. Needs an API key. @param {Game} game @returns {Promise<string>} */
  async token(game) {
    return (await this.#send("POST", `${gamePath(game.id)}/token`, {})).token;
  }

  /**
   * @param {unknown} record A record, or its JSON, which is sent as it is.
   * @param {{screen?: boolean, thorough?: boolean}} [options] `screen` adds the evidence of look-ahead.
   * @returns {Promise<Verdict>}
   */
  replay(record, { screen = false, thorough = false } = {}) {
    return this.#send("POST", `replays?steps=true${screen ? `&screen=true&thorough=${thorough}` : ""}`, record);
  }

  /** All that has happened since `game` was current. @param {Game} game @returns {Promise<News>} */
  async sync(game) {
    const latest = await this.game(game.id);
    if (latest.turn <= game.turn) return { turns: [], game: latest };
    // The caller's own turn is fetched again: its digest tells whether the later ones follow from it.
    const turns = await this.catchUp({ ...game, turn: Math.max(0, game.turn - 1) });
    const newest = turns.at(-1)?.game ?? latest;
    const shared = game.turn > 0 ? turns.shift()?.game : game;
    const follows = !game.digest || shared?.digest === game.digest;
    return { turns: follows ? turns : [], game: newest.turn > latest.turn ? newest : latest };
  }

  /**
   * Waits for a game to move on or end, as when it is played elsewhere. Call `sync` for what happened.
   * @param {Game} game @param {AbortSignal} [signal]
   * @returns {Promise<{turn: number, ended: boolean}>} A turn that the game has reached: the same one, if nothing happened in 25 s.
   */
  async waitForNews(game, signal) {
    const path = `${gamePath(game.id)}/turns?after=${game.turn}&limit=1&wait=${WAIT_SECONDS}`;
    const { turns, ended = false } = await this.#send("GET", path, undefined, {}, { waitMs: 1000 * WAIT_SECONDS, signal });
    return { turn: game.turn + turns.length, ended };
  }

  /** The board as it was dealt. With `catchUp` from turn 0, it replays a game with no seed. @param {Game} game @returns {Promise<Board | undefined>} */
  async firstBoard(game) {
    return (await this.#send("GET", `${gamePath(game.id)}/turns?limit=1`)).first_board;
  }

  /** Every name in the catalogue. Needs a key. */
  async levelNames() {
    /** @type {string[]} */
    const names = [];
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = await this.#send("GET", `levels?limit=1000${names.length ? `&cursor=${names.at(-1)}` : ""}`);
      names.push(...page.levels.map((/** @type {{name: string}} */ { name }) => name));
      if (!page.has_more) break;
    }
    return names;
  }

  /** A level of the catalogue: its newest version, or the one with `hash`. Needs a key. @param {string} name @param {string} [hash] @returns {Promise<Level>} */
  async level(name, hash) {
    return (await this.#send("GET", levelPath(name) + (hash ? `?level_hash=${hash}` : ""))).level;
  }

  /** A name's newest version, with the `etag` that `saveLevel` takes. Needs a key. @param {string} name @param {AbortSignal} [signal] @returns {Promise<LevelVersion>} */
  async newestVersion(name, signal) {
    const { answer, etag } = await this.#exchange("GET", levelPath(name), undefined, {}, { signal });
    return { level: answer.level, level_hash: answer.level_hash, etag };
  }

  /**
   * Makes a level the newest version of a name. Needs a designer's key or an API key.
   * @param {string} name @param {Level} level
   * @param {{replaces?: string | null, signal?: AbortSignal}} [options] `replaces` is the `etag` of the version to replace, or
   *   null if the name must be new. If that does not hold, the error is `level_changed`. `signal` stops further attempts.
   * @returns {Promise<{level_hash: string, changed: boolean}>}
   */
  saveLevel(name, level, { replaces, signal } = {}) {
    /** @type {Record<string, string>} */
    const condition = replaces ? { "If-Match": replaces } : replaces === null ? { "If-None-Match": "*" } : {};
    return this.#send("PUT", levelPath(name), level, condition, { signal });
  }

  /** How players have fared on each version of a level, newest first. Needs a key. @param {string} name @returns {Promise<VersionStats[]>} */
  async levelStats(name) {
    return (await this.#send("GET", `${levelPath(name)}/stats`)).versions;
  }

  /** Which way tiles will flow on a level as it starts. Needs a key. @param {Level} level @param {AbortSignal} [signal] @returns {Promise<Flow>} */
  flow(level, signal) {
    return this.#send("POST", "flow", level, {}, { signal });
  }

  /** Has a bot play a level. Needs a key. @param {{level: Level, [option: string]: unknown}} request @param {AbortSignal} [signal] Stops the work. */
  simulate(request, signal) {
    return this.#send("POST", "simulations", request, {}, { waitMs: SIMULATION_WAIT_MS, signal });
  }

  /** Makes new levels like one. Needs a key. @param {{level: Level, [option: string]: unknown}} request @param {AbortSignal} [signal] Stops the work. */
  variations(request, signal) {
    return this.#send("POST", "variations", request, {}, { waitMs: SIMULATION_WAIT_MS, signal });
  }

  /** The server's turns after `game.turn`. @param {Game} game */
  async catchUp(game) {
    /** @type {Turn[]} */
    const turns = [];
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = await this.#send("GET", `${gamePath(game.id)}/turns?after=${game.turn + turns.length}`);
      turns.push(...page.turns);
      if (!page.has_more) break;
    }
    return turns;
  }

  /** @param {Game} game @param {string} route @param {object} move @returns {Promise<Outcome>} */
  async #move(game, route, move) {
    try {
      const turn = await this.#send("POST", `${gamePath(game.id)}/${route}`, { ...move, expected_turn: game.turn });
      return { played: true, turns: [turn], game: turn.game };
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "stale_turn") throw error;
      // The move was chosen on an old board, so it is not sent again.
      return { played: false, ...(await this.sync(game)) };
    }
  }

  /** Sends a request, and gives the answer's body. @param {[string, string, unknown?, Record<string, string>?, SendOptions?]} request */
  async #send(...request) {
    return (await this.#exchange(...request)).answer;
  }

  /**
   * Sends a request until it is answered. Every request of this class is safe to repeat.
   * @param {string} method @param {string} path @param {unknown} [json] @param {Record<string, string>} [headers]
   * @param {SendOptions} [options] @returns {Promise<Exchange & {answer?: any}>}
   */
  async #exchange(method, path, json, headers = {}, options = {}) {
    const { attempts, backoffMs, maxWaitMs, onExchange } = this.options;
    const body = typeof json === "string" ? json : JSON.stringify(json);
    if (body) headers = { "Content-Type": "application/json", ...headers };
    const request = { method, url: this.server + path, headers, body };
    for (let attempt = 1; ; attempt++) {
      const exchange = { ...request, attempt, ...(await this.#attempt(request, options)) };
      options.signal?.throwIfAborted();
      onExchange?.(exchange);
      const { status, retryAfterMs } = exchange;
      if (status >= 200 && status < 300) return exchange;
      if (!RETRIED_STATUSES.includes(status) || attempt >= attempts || retryAfterMs > maxWaitMs) {
        throw new ApiError(exchange);
      }
      // Jitter keeps clients that failed together from returning together. A move held by `pace_ms` needs no backoff.
      const backoff = isTooSoon(exchange) ? 0 : backoffMs * 2 ** (attempt - 1) * (0.5 + Math.random() / 2);
      await new Promise((resolve) => setTimeout(resolve, Math.min(retryAfterMs + backoff, maxWaitMs)));
    }
  }

  /** @param {Pick<Exchange, "method" | "url" | "headers" | "body">} request @param {SendOptions} options */
  async #attempt({ method, url, headers, body }, { waitMs = 0, signal }) {
    const { credential, timeoutMs } = this.options;
    const sent = new Headers(headers);
    if (credential) sent.set("Authorization", `Bearer ${credential}`);
    // One controller serves the timeout and the caller, since Safari has `AbortSignal.any` only from 17.4.
    const controller = new AbortController();
    const abort = () => controller.abort();
    const timer = setTimeout(abort, timeoutMs + waitMs);
    signal?.addEventListener("abort", abort);
    try {
      signal?.throwIfAborted();
      const response = await fetch(url, { method, headers: sent, body, signal: controller.signal });
      // A proxy's error page is not JSON. A success that cannot be read is a lost answer.
      const answer = await (response.ok ? response.json() : response.json().catch(() => undefined));
      const retryAfterMs = answer?.retry_after_ms ?? (1000 * Number(response.headers.get("Retry-After")) || 0);
      const lastTurn = Array.isArray(answer?.turns) ? answer.turns.at(-1) : undefined;
      for (const game of [answer, answer?.game, lastTurn?.game]) if (game?.ends_at) arrivals.set(game, performance.now());
      const etag = response.headers.get("ETag") ?? undefined;
      return { status: response.status, answer, etag, retryAfterMs, replayed: response.headers.has("Idempotent-Replayed") };
    } catch {
      return { status: 0, retryAfterMs: 0, replayed: false };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

/** Whether a move was refused for its level's `pace_ms`. @param {Exchange} exchange */
export function isTooSoon({ answer }) {
  return /** @type {{code?: string} | undefined} */ (answer)?.code === "too_soon";
}

/** The board after a move's own swap, before its first step. @param {Board} board @param {Move} move */
export function applyMove(board, { from, to }) {
  const grid = unpack(board);
  if (from && to) moveThings(grid, [{ from, to }, { from: to, to: from }]);
  return pack(grid, board, board.pieces);
}

/** The board after one step, equal to `step.board`. @param {Board} board @param {Step} step */
export function applyStep(board, step) {
  const grid = unpack(board);
  /** @param {Position} at @param {string} name @param {Partial<Piece>} change */
  const alter = ({ row, col }, name, change) => Object.assign(grid[row][col].pieces.find((piece) => piece.name === name && piece.layers) ?? {}, change);
  /** @param {Arrival} arrival */
  const put = (arrival) => {
    const { at, tile, special } = arrival;
    const piece = pieceOf(arrival);
    const cell = Object.assign(grid[at.row][at.col], { tile, special });
    if (piece) cell.pieces = [...cell.pieces.filter(({ slot }) => slot !== piece.slot), piece];
  };
  for (const { at, piece, countdown } of step.countdowns ?? []) alter(at, piece, { countdown });
  for (const piece of step.revealed ?? []) grid[piece.row][piece.col].pieces.push({ ...piece });
  for (const hit of step.hits ?? []) alter(hit.at, hit.kind, changeOf(hit));
  for (const at of step.cleared) put({ at, tile: "_" });
  for (const { at, tile, kind } of step.created ?? []) put({ at, tile, special: kind });
  step.placed?.forEach(put);
  for (const { from, to } of step.walks ?? []) moveThings(grid, [{ from, to }, { from: to, to: from }]);
  moveThings(grid, step.falls);
  step.spawns.forEach(put);
  step.grown?.forEach(put);
  return pack(grid, board, step.board?.pieces);
}

/** Every piece on a board, with jelly, locks and crates in the form of the level's own. @param {Board} board @returns {Piece[]} */
export function piecesOf(board) {
  const builtIn = GRIDS.flatMap(({ field, name, slot }) =>
    (board[field] ?? []).flatMap((line, row) => [...line].map((digit, col) => ({ name, slot, row, col, layers: Number(digit) }))),
  );
  return [...builtIn.filter(({ layers }) => layers), ...(board.pieces ?? [])];
}

/** The piece, if any, that an entry of `placed`, `spawns` or `grown` brings. @param {Arrival} arrival @returns {Piece | undefined} */
export function pieceOf({ at, piece, slot = "body", layers = 1, countdown, colors }) {
  return piece ? { name: piece, slot, ...at, layers, ...(countdown && { countdown }), ...(colors && { colors }) } : undefined;
}

/** The fields of its piece that a hit changes. @param {Hit} hit @returns {Partial<Piece>} */
export function changeOf({ layers_left, colors, times_hit }) {
  return { layers: layers_left, ...(colors && { colors }), ...(times_hit && { times_hit }) };
}

/** @typedef {{tile: string, special?: string, pieces: Piece[]}[][]} Grid A piece is kept on its top left cell. */

/** @param {Board} board @returns {Grid} */
function unpack(board) {
  /** @type {Grid} */
  const grid = board.tiles.map((line) => [...line].map((tile) => ({ tile, pieces: [] })));
  for (const { row, col, kind } of board.specials ?? []) grid[row][col].special = kind;
  for (const piece of piecesOf(board)) grid[piece.row][piece.col].pieces.push({ ...piece });
  return grid;
}

/** @param {Grid} grid @param {Board} before @param {Piece[]} [order] Pieces whose kinds are in the level's order, which the result keeps. @returns {Board} */
function pack(grid, before, order = []) {
  const board = { ...before, tiles: grid.map((line) => line.map((cell) => cell.tile).join("")) };
  const cells = grid.flatMap((line, row) => line.map((cell, col) => ({ ...cell, row, col })));
  const specials = cells.flatMap(({ row, col, special }) => (special ? [{ row, col, kind: special }] : []));
  if (before.specials || specials.length) board.specials = specials;
  for (const { field, name } of GRIDS.filter(({ field }) => before[field])) {
    board[field] = grid.map((line) => line.map(({ pieces }) => pieces.find((piece) => piece.name === name && piece.layers)?.layers ?? 0).join(""));
  }
  if (!before.pieces) return board;
  const kinds = [...new Set(order.map(({ name }) => name))];
  board.pieces = cells
    .flatMap(({ row, col, pieces }) => pieces.map((piece) => ({ ...piece, row, col })))
    .filter((piece) => piece.layers && !GRIDS.some(({ name }) => name === piece.name))
    .sort((first, second) => kinds.indexOf(first.name) - kinds.indexOf(second.name));
  return board;
}

/** Moves things between cells. It lifts them all first, since on a conveyor each lands where another was. @param {Grid} grid @param {Swap[]} moves */
function moveThings(grid, moves) {
  /** @param {Piece} piece */
  const travels = ({ slot }) => slot === "body" || slot === "cover";
  const lifted = moves.map(({ from }) => {
    const cell = grid[from.row][from.col];
    grid[from.row][from.col] = { tile: "_", pieces: cell.pieces.filter((piece) => !travels(piece)) };
    return cell;
  });
  moves.forEach(({ to }, index) => {
    const pieces = [...grid[to.row][to.col].pieces, ...lifted[index].pieces.filter(travels)];
    grid[to.row][to.col] = { ...lifted[index], pieces };
  });
}

/** @param {string} id */
function gamePath(id) {
  return `games/${encodeURIComponent(id)}`;
}

/** @param {string} name */
function levelPath(name) {
  return `levels/${encodeURIComponent(name)}`;
}
