// A client for the match3 server. It has no imports, so it can be copied into any project.

/**
 * @typedef {{row: number, col: number}} Position
 * @typedef {{from: Position, to: Position}} Swap
 * @typedef {{hammer?: number, shuffle?: number}} Boosters
 * @typedef {{tiles: string[], specials?: (Position & {kind: string})[], jelly?: string[], locks?: string[],
 *   crates?: string[]}} Board
 * @typedef {{at: Position, kind: string, cells: Position[], targets?: Position[]}} Blast
 * @typedef {{matches: {color: string, cells: Position[]}[], blasts?: Blast[],
 *   hits?: {at: Position, kind: string, layers_left: number}[], cleared: Position[], collected?: Position[],
 *   created?: {at: Position, kind: string, tile: string}[], falls: Swap[], spawns: {at: Position, tile: string}[],
 *   points: number, board: Board}} Step
 * @typedef {{kind: string, color?: string, count?: number, remaining: number}} Goal
 * @typedef {{id: string, status: string, turn: number, score: number, board: Board, moves_left?: number,
 *   goals?: Goal[], stars?: number, boosters?: Boosters, continues_left?: number, end_reason?: string,
 *   reference?: string, token?: string, digest?: string}} Game
 * @typedef {{kind: string, from?: Position, to?: Position, booster?: string, at?: Position, moves?: number,
 *   boosters?: Boosters}} Move
 * @typedef {{move: Move, steps: Step[], points: number, shuffled: boolean}} Played
 * @typedef {Played & {game: Game}} Turn
 * @typedef {{turns: Turn[], game: Game}} News The game as it stands, and the turns that lead to it. There are none if
 *   it only ended, or if the server was restored from a backup and lost the turn that the caller has.
 * @typedef {News & {played: boolean}} Outcome If not `played`, the game had changed, and the move was dropped.
 * @typedef {{shape?: string[], stars?: number[], [field: string]: unknown}} Level
 * @typedef {{level: Level, seed?: string, moves: Move[]}} GameRecord
 * @typedef {{result: string, score?: number, first_board?: Board, turns?: (Played & {score: number, board: Board})[],
 *   divergence?: {index?: number, reason: string, detail: string}}} Verdict
 * @typedef {{method: string, url: string, headers: Record<string, string>, body?: string, attempt: number,
 *   status: number, answer?: unknown, replayed: boolean, retryAfterMs: number}} Exchange Status 0 is no answer.
 */

const RETRIED_STATUSES = [0, 408, 429, 502, 503, 504];
/** A game has at most 10,000 turns, and a page at least one. */
const MAX_PAGES = 10_000;
/** @type {Record<string, "jelly" | "locks" | "crates" | undefined>} */
const LAYER_OF_HIT = { jelly: "jelly", lock: "locks", crate: "crates" };

/** A refusal, with the server's `code`; or `no_answer`, after which the request may or may not have taken effect. */
export class ApiError extends Error {
  /** @param {Exchange} exchange */
  constructor({ status, answer }) {
    const problem = /** @type {{code?: string, detail?: string, field?: string} | undefined} */ (answer);
    super(problem?.detail ?? (status ? `the answer was HTTP ${status}` : "the server did not answer"));
    this.status = status;
    this.code = problem?.code ?? "no_answer";
    this.field = problem?.field;
  }
}

/** 128 random bits. `crypto.randomUUID` is missing on plain http. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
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

  /** @param {Level} level @param {string} [key] @returns {Promise<Game>} */
  create(level, key = randomId()) {
    return this.#send("POST", "games", level, { "Idempotency-Key": key });
  }

  /** @param {string} id @returns {Promise<Game>} */
  game(id) {
    return this.#send("GET", gamePath(id));
  }

  /** @param {Game} game @returns {Promise<Swap[]>} */
  async hints(game) {
    return (await this.#send("GET", `${gamePath(game.id)}/hints`)).swaps;
  }

  /** @param {Game} game @param {Position} from @param {Position} to */
  swap(game, from, to) {
    return this.#move(game, "swap", { from, to });
  }

  /** @param {Game} game @param {string} booster @param {Position} [at] */
  boost(game, booster, at) {
    return this.#move(game, "boost", { booster, at });
  }

  /** @param {Game} game @param {{grant_id: string, moves?: number, boosters?: Boosters}} grant @returns {Promise<Turn>} */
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

  /** Needs an API key. @param {Game} game @returns {Promise<string>} */
  async token(game) {
    return (await this.#send("POST", `${gamePath(game.id)}/token`, {})).token;
  }

  /** @param {unknown} record A record, or its JSON, which is sent as it is. @returns {Promise<Verdict>} */
  replay(record) {
    return this.#send("POST", "replays?steps=true", record);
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

  /**
   * Every request of this class is safe to repeat, so every one is retried.
   * @param {string} method @param {string} path @param {unknown} [json] @param {Record<string, string>} [headers]
   * @returns {Promise<any>}
   */
  async #send(method, path, json, headers = {}) {
    const { attempts, backoffMs, maxWaitMs, onExchange } = this.options;
    const body = typeof json === "string" ? json : JSON.stringify(json);
    if (body) headers = { "Content-Type": "application/json", ...headers };
    const request = { method, url: this.server + path, headers, body };
    for (let attempt = 1; ; attempt++) {
      const exchange = { ...request, attempt, ...(await this.#attempt(request)) };
      onExchange?.(exchange);
      const { status, retryAfterMs } = exchange;
      if (status >= 200 && status < 300) return exchange.answer;
      if (!RETRIED_STATUSES.includes(status) || attempt >= attempts || retryAfterMs > maxWaitMs) {
        throw new ApiError(exchange);
      }
      // Jitter keeps clients that failed together from returning together.
      const backoff = backoffMs * 2 ** (attempt - 1) * (0.5 + Math.random() / 2);
      await new Promise((resolve) => setTimeout(resolve, Math.min(retryAfterMs + backoff, maxWaitMs)));
    }
  }

  /** @param {Pick<Exchange, "method" | "url" | "headers" | "body">} request */
  async #attempt({ method, url, headers, body }) {
    const { credential, timeoutMs } = this.options;
    const sent = new Headers(headers);
    if (credential) sent.set("Authorization", `Bearer ${credential}`);
    try {
      const response = await fetch(url, { method, headers: sent, body, signal: AbortSignal.timeout(timeoutMs) });
      // A proxy's error page is not JSON. A success that cannot be read is a lost answer.
      const answer = await (response.ok ? response.json() : response.json().catch(() => undefined));
      const retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
      return { status: response.status, answer, retryAfterMs, replayed: response.headers.has("Idempotent-Replayed") };
    } catch {
      return { status: 0, retryAfterMs: 0, replayed: false };
    }
  }
}

/** The board after a move's own swap, before its first step. @param {Board} board @param {Move} move */
export function applyMove(board, { from, to }) {
  const grid = unpack(board);
  if (from && to) exchangePieces(grid, from, to);
  return pack(grid, board);
}

/** The board after one step, equal to `step.board`. @param {Board} board @param {Step} step */
export function applyStep(board, step) {
  const grid = unpack(board);
  for (const { at, kind, layers_left } of step.hits ?? []) {
    const layer = LAYER_OF_HIT[kind];
    if (layer) grid[at.row][at.col][layer] = String(layers_left);
  }
  for (const at of step.cleared) grid[at.row][at.col].piece = { tile: " " };
  for (const { at, tile, kind } of step.created ?? []) grid[at.row][at.col].piece = { tile, kind };
  for (const { from, to } of step.falls) exchangePieces(grid, from, to);
  for (const { at, tile } of step.spawns) grid[at.row][at.col].piece = { tile };
  return pack(grid, board);
}

/** @typedef {{piece: {tile: string, kind?: string}, jelly?: string, locks?: string, crates?: string}[][]} Grid */

/** @param {Board} board @returns {Grid} */
function unpack({ tiles, specials = [], jelly, locks, crates }) {
  /** @type {Grid} */
  const grid = tiles.map((line, row) =>
    [...line].map((tile, col) => ({
      piece: { tile },
      jelly: jelly?.[row][col],
      locks: locks?.[row][col],
      crates: crates?.[row][col],
    })),
  );
  for (const { row, col, kind } of specials) grid[row][col].piece.kind = kind;
  return grid;
}

/** @param {Grid} grid @param {Board} before @returns {Board} */
function pack(grid, before) {
  const board = { ...before, tiles: grid.map((line) => line.map((cell) => cell.piece.tile).join("")) };
  for (const layer of Object.values(LAYER_OF_HIT)) {
    if (layer && before[layer]) board[layer] = grid.map((line) => line.map((cell) => cell[layer]).join(""));
  }
  const specials = grid.flatMap((line, row) =>
    line.flatMap(({ piece: { kind } }, col) => (kind ? [{ row, col, kind }] : [])),
  );
  if (before.specials || specials.length) board.specials = specials;
  return board;
}

/** @param {Grid} grid @param {Position} from @param {Position} to */
function exchangePieces(grid, from, to) {
  const [first, second] = [grid[from.row][from.col], grid[to.row][to.col]];
  [first.piece, second.piece] = [second.piece, first.piece];
}

/** @param {string} id */
function gamePath(id) {
  return `games/${encodeURIComponent(id)}`;
}
