#!/usr/bin/env python3
"""Verify match3 records of classic games, with nothing but the docs and Python 3.11.

usage: verify.py FILE...

Each FILE, or - for standard input, holds one served record a line, of rules 1, 2 or 3.
Exits 0 if all are valid, 1 if any is invalid, and otherwise 2.
"""

import json
import struct
import sys
from collections.abc import Iterator
from hashlib import sha256
from itertools import count, islice, product
from typing import Any

COLORS = "RGBYPOWN"
PARTNERS = [
    [(0, -2), (0, -1)],
    [(0, -1), (0, 1)],
    [(0, 1), (0, 2)],
    [(-2, 0), (-1, 0)],
    [(-1, 0), (1, 0)],
    [(1, 0), (2, 0)],
]

RECORD_FIELDS = {
    "id",
    "rules",
    "level",
    "seed",
    "deal",
    "commitment",
    "moves",
    "status",
}
LEVEL_FIELDS = {"colors", "move_limit", "refills", "shape"}
MOVE_FIELDS = {"kind", "from", "to"}
SHARED_FIELDS = {"score", "digest", "meta"}

Pos = tuple[int, int]
Board = dict[Pos, str]  # Holes and empty cells have no entry.


class Invalid(Exception):
    """The record breaks the rules, or claims what its moves do not produce."""


class Unverifiable(Exception):
    """This program cannot tell, which says nothing against the player."""


def chacha20_block(key: bytes, counter: int) -> bytes:
    """One block of RFC 8439, with a nonce of zeros."""
    start = [*struct.unpack("<12I", b"expand 32-byte k" + key), counter, 0, 0, 0]
    x = start.copy()
    columns = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
    diagonals = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]
    for a, b, c, d in (columns + diagonals) * 10:
        for p, q, r, n in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
            x[p] = (x[p] + x[q]) % 2**32
            mixed = x[r] ^ x[p]
            x[r] = (mixed << n | mixed >> (32 - n)) % 2**32
    return struct.pack("<16I", *((a + b) % 2**32 for a, b in zip(x, start)))


class Stream:
    """The random numbers of a game's play, or of its deal."""

    def __init__(self, text: str) -> None:
        key = sha256(text.encode()).digest()
        blocks = (chacha20_block(key, counter) for counter in count())
        self.words: Iterator[int] = (
            word for block in blocks for word in struct.unpack("<32H", block)
        )

    def draw(self, n: int) -> int:
        for word in islice(self.words, 64):
            if word * n % 65536 >= 65536 % n:
                break
        return word * n // 65536


def in_run(board: Board, at: Pos, color: str) -> bool:
    """Whether a tile of this colour on this cell is, or would be, in a run."""
    row, col = at
    return any(
        board.get((row + r1, col + c1)) == color == board.get((row + r2, col + c2))
        for (r1, c1), (r2, c2) in PARTNERS
    )


def matched(board: Board) -> set[Pos]:
    return {at for at, color in board.items() if in_run(board, at, color)}


def makes_match(board: Board, a: Pos, b: Pos) -> bool:
    after = board | {a: board[b], b: board[a]}
    return in_run(after, a, after[a]) or in_run(after, b, after[b])


def playable(board: Board) -> bool:
    return not matched(board) and any(
        other in board and makes_match(board, (row, col), other)
        for row, col in board
        for other in ((row, col + 1), (row + 1, col))
    )


def plants(
    fixed: Board, cells: list[Pos], k: int
) -> Iterator[tuple[Board | None, int]]:
    """The search's starting boards, each with its colour c. None is passed over."""
    yield fixed, 0
    sides = (-1, 0), (0, -1), (0, 1), (1, 0)
    for (row, col), source, partners, c in product(cells, sides, PARTNERS, range(8)):
        plant = {(row + dr, col + dc): COLORS[c] for dr, dc in (source, *partners)}
        allowed = all(
            fixed[at] == COLORS[c] if at in fixed else c < k and at in cells
            for at in plant
        )
        if source not in partners and (row + source[0], col + source[1]) in cells:
            yield fixed | plant if allowed and not matched(fixed | plant) else None, c


def complete(plant: Board, c: int, cells: list[Pos], k: int) -> tuple[Board, int]:
    """Fill a plant's empty cells, or give {}; and count the tiles put down."""
    board = plant.copy()
    empty = [at for at in cells if at not in board]
    tried = [0] * len(empty)
    depth = placed = 0
    while 0 <= depth < len(empty):
        at = empty[depth]
        board.pop(at, None)
        if tried[depth] == k:
            tried[depth] = 0
            depth -= 1
            continue
        color = COLORS[(c + 1 + sum(at) % 2 + tried[depth]) % k]
        tried[depth] += 1
        if not in_run(board, at, color):
            if placed == 4096:
                return {}, placed
            board[at] = color
            placed += 1
            depth += 1
    return board if depth >= 0 else {}, placed


def search(fixed: Board, cells: list[Pos], k: int) -> tuple[Board, int]:
    """A playable board, and the effort that it took."""
    effort = tried = 0
    for plant, c in () if matched(fixed) else plants(fixed, cells, k):
        effort += 1
        if plant is not None:
            board, placed = complete(plant, c, cells, k)
            effort += placed
            if board and playable(board):
                return board, effort
            if (tried := tried + 1) == 32:
                break
    raise Unverifiable("the level has no playable board")


class Game:
    """A classic game in play."""

    def __init__(self, level: dict[str, Any], rules: int, seed: str, deal: str) -> None:
        self.rules = rules
        self.grid: dict[Pos, str] = {
            (row, col): char
            for row, line in enumerate(level["shape"])
            for col, char in enumerate(line)
        }
        self.cells = [at for at, char in self.grid.items() if char != "."]
        self.k: int = level["colors"]
        self.move_limit: int | None = level.get("move_limit")
        self.refills: Iterator[str] = iter(level.get("refills", ""))
        self.score = self.turns = self.steps = self.effort = 0
        play = Stream("match3/stream/1:" + seed)
        self.stream = Stream("match3/deal/1:" + deal) if deal else play
        self.board = self.deal({at: c for at, c in self.grid.items() if c in COLORS})
        self.stream = play

        hashed = {name: level[name] for name in LEVEL_FIELDS & level.keys()}
        if rules > 1:
            hashed["rules"] = rules
        canonical = json.dumps(hashed, sort_keys=True, separators=(",", ":"))
        level_hash = sha256(canonical.encode()).digest()
        self.commitment = sha256(seed.encode()).digest()
        start = b"match3/digest:" + struct.pack(">I", rules) + self.commitment
        self.digest = sha256(start + level_hash + self.tiles()).digest()

    def tiles(self) -> bytes:
        return "".join(self.board.get(at, ".") for at in self.grid).encode()

    def try_fill(self, fixed: Board, bag: list[str], reuse: bool) -> Board | None:
        """One try of a deal, which reuses the bag's colours, or of a shuffle."""
        board = fixed.copy()
        self.effort += len(self.cells) - len(fixed)
        for at in self.cells:
            if at not in fixed:
                fit = {color for color in set(bag) if not in_run(board, at, color)}
                choices = [color for color in bag if color in fit]
                if not choices:
                    return None
                board[at] = choices[self.stream.draw(len(choices))]
                if not reuse:
                    bag.remove(board[at])
        return board if playable(board) else None

    def deal(self, fixed: Board) -> Board:
        # The search alone decides whether a level is accepted, even if a try would do.
        fallback, effort = search(fixed, self.cells, self.k)
        for _ in range(64):
            if board := self.try_fill(fixed, list(COLORS[: self.k]), reuse=True):
                return board
        self.effort += effort
        return fallback

    def shuffled(self) -> Board:
        for _ in range(64):
            bag = sorted(self.board.values(), key=COLORS.index)
            if board := self.try_fill({}, bag, reuse=False):
                return board
        return self.deal({})

    def fall_and_refill(self, cleared: set[Pos]) -> None:
        for col in sorted({col for _, col in cleared}):
            upward = [at for at in reversed(self.cells) if at[1] == col]
            tiles = [self.board[at] for at in upward if at not in cleared]
            while len(tiles) < len(upward):
                tiles.append(next(self.refills, "") or COLORS[self.stream.draw(self.k)])
            self.board.update(zip(upward, tiles))

    def over(self) -> bool:
        worn_out = self.steps >= 100_000 or self.effort >= 50_000_000
        return worn_out or self.turns in (10_000, self.move_limit)

    def swap(self, a: Pos, b: Pos) -> None:
        if self.over():
            raise Invalid("game_over")
        if a not in self.grid or b not in self.grid:
            raise Invalid("off_board")
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1:
            raise Invalid("not_adjacent")
        if a not in self.board or b not in self.board:
            raise Invalid("hole")
        if not makes_match(self.board, a, b):
            raise Invalid("no_match")

        self.board[a], self.board[b] = self.board[b], self.board[a]
        for n in range(1, 101):
            if not (cleared := matched(self.board)):
                break
            self.score += 20 * len(cleared) * n
            self.steps += 1
            if self.rules == 2:
                self.effort += len(self.grid)
            self.fall_and_refill(cleared)
        if not playable(self.board):
            self.board = self.shuffled()
        self.turns += 1
        turn = b"S" + struct.pack(">4BQ", *a, *b, self.score)
        self.digest = sha256(self.digest + turn + self.tiles()).digest()


def rules_of(record: dict[str, Any]) -> int:
    """The version that the record or its level names. Early records name none."""
    of_level = record["level"].get("rules")
    rules = record.get("rules") or of_level or 1
    if type(rules) is not int or rules not in (1, 2, 3):
        raise Unverifiable(f"rules {rules!r} are not known here")
    if of_level and of_level != rules:
        raise Unverifiable("the record and its level name different rules")
    return rules


def text_of(record: dict[str, Any], name: str) -> str:
    value = record.get(name, "")
    text = str(value) if type(value) is int else value
    if not isinstance(text, str) or len(text) > 128 or "\0" in text:
        raise Unverifiable(f"{name} is not text of up to 128 characters")
    return text


def require_classic(record: dict[str, Any]) -> None:
    if "seed" not in record:
        raise Unverifiable("the record has no seed")
    level = record["level"]
    if others := level.keys() - LEVEL_FIELDS - {"rules", "meta", "$schema"}:
        raise Unverifiable(f"the level has {sorted(others)}")
    if any(move.get("kind", "swap") != "swap" for move in record["moves"]):
        raise Unverifiable("a move is not a swap")
    unknown = (record.keys() - RECORD_FIELDS).union(
        *(move.keys() - MOVE_FIELDS for move in record["moves"])
    )
    if unknown := unknown - SHARED_FIELDS:
        raise Unverifiable(f"the fields {sorted(unknown)} are not known here")
    # Any other spelling would get the wrong hash, and so look like cheating.
    shape, refills = level["shape"], level.get("refills", "R")
    if not (
        isinstance(shape, list)
        and len({len(row) for row in shape}) == 1
        and max(len(shape), len(shape[0])) <= 32
        and set("".join(shape)) <= set(COLORS + "#.")
        and set() < set(refills) <= set(COLORS)
        and level["colors"] in range(3, 9)
        and level.get("move_limit", 1) > 0
    ):
        raise Unverifiable("the level is not in canonical form")


def check(claims: dict[str, Any], **facts: object) -> None:
    for name, fact in facts.items():
        claim = claims.get(name, fact)
        if type(claim) is not type(fact):
            raise Unverifiable(f"{name} has the wrong type")
        if str(claim).lower() != str(fact):
            raise Invalid(f"{name}_mismatch")


def verify(record: dict[str, Any]) -> Game:
    """Replay a record, and raise unless all that it claims is true."""
    record = {"moves": []} | record
    rules = rules_of(record)
    require_classic(record)
    statuses = ("playing", "out_of_moves", "finished", "won", "lost")
    if record.get("status", "playing") not in statuses:
        raise Unverifiable("unknown status")
    seed, deal = text_of(record, "seed"), text_of(record, "deal")
    game = Game(record["level"], rules, seed, deal)
    check(record, commitment=game.commitment.hex())
    for index, move in enumerate(record["moves"]):
        try:
            game.swap(*((move[end]["row"], move[end]["col"]) for end in ("from", "to")))
            check(move, score=game.score, digest=game.digest.hex())
        except Invalid as why:
            raise Invalid(f"{why} at move {index}") from None
    check(record, score=game.score, digest=game.digest.hex())
    # A game that could go on may have been ended early.
    ended = game.over() or record.get("status") == "finished"
    check(record, status="finished" if ended else "playing")
    return game


def without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def judge(line: bytes) -> str:
    """Print the verdict on one line of input, and return its first word."""
    name, result, why = "-", "valid", ""
    try:
        record = json.loads(line, object_hook=without_nulls)
        # Escaped, so that an id with a line break cannot forge a verdict.
        name = json.dumps(str(record.get("id", "-")))[1:-1]
        verify(record)
    except Invalid as error:
        result, why = "invalid", f": {error}"
    except Unverifiable as error:
        result, why = "unverifiable", f": {error}"
    except (
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
        struct.error,
    ) as error:
        result, why = "unverifiable", f": malformed ({type(error).__name__}: {error})"
    print(f"{result} {name}{why}")
    return result


def main(paths: list[str]) -> int:
    if not paths or paths[0] in ("-h", "--help"):
        print(__doc__, file=sys.stderr)
        return 2
    results: set[str] = set()
    for path in paths:
        try:
            with open(0 if path == "-" else path, "rb", closefd=path != "-") as lines:
                results.update(judge(line) for line in lines if line.strip())
        except OSError as error:
            print(error, file=sys.stderr)
            results.add("unreadable")
    return 1 if "invalid" in results else 0 if results <= {"valid"} else 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
