//! A served game, read back from its JSON by a client that has no seed.

use serde::Deserialize;

use super::view::View;
use crate::engine::{Bitboard, EndReason, State, Status, Tile, WaitingFor, on_board};
use crate::wire::board::BoardJson;
use crate::wire::boosters::Boosters;
use crate::wire::hash::Hash;
use crate::wire::json::{self, within};
use crate::wire::level::Level;
use crate::wire::{Error, notation};

/// A game as a server last showed it. It tells which moves are legal and how each begins, so a client can
/// animate before the answer comes.
///
/// ```
/// use match3::{Game, Level, Snapshot};
///
/// let level = Level::from_json("{}")?;
/// let mut on_the_server = Game::new(&level, "a seed that the client never sees")?;
///
/// let snapshot = Snapshot::from_json(&level, on_the_server.to_json())?;
/// let swap = snapshot.view().hints()[0];
/// let predicted = snapshot.view().preview(swap)?;
/// assert_eq!(predicted.step().cleared(), on_the_server.play(swap)?.steps()[0].cleared());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Snapshot {
    level: Level,
    state: State,
}

/// What it needs of a game's JSON, which may have any other field.
#[derive(Deserialize)]
#[serde(expecting = "a game")]
struct Seen {
    status: String,
    end_reason: Option<String>,
    waiting_for: Option<String>,
    turn: i64,
    score: i64,
    moves_left: Option<i64>,
    goals: Option<Vec<SeenGoal>>,
    boosters: Option<Boosters>,
    continues_left: Option<i64>,
    board: BoardJson,
    commitment: String,
    level_hash: String,
}

#[derive(Deserialize)]
struct SeenGoal {
    remaining: i64,
}

/// Far above what a game can reach, and far below what would overflow as it goes on.
const MAX_COUNTER: u32 = 1 << 30;

impl Snapshot {
    /// Reads a game as `GET /games/{id}` gives it, or as it stands in a turn. The level must be its own.
    pub fn from_json(level: &Level, game: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read(level, game.as_ref())
    }

    fn read(level: &Level, game: &[u8]) -> Result<Self, Error> {
        let seen: Seen = json::parse_loosely(game)?;
        if Hash::from_hex(&seen.level_hash) != Some(level.raw_hash()) {
            return Err(Error::request("level_hash", "is not that of this level"));
        }
        let commitment = Hash::from_hex(&seen.commitment)
            .ok_or_else(|| Error::request("commitment", "must be 64 hex digits"))?;
        let compiled = level.compiled();

        let tiles = seen
            .board
            .tiles
            .read("tiles", notation::tiles)
            .map_err(|error| error.in_field("board"))?;
        let has_its_shape = on_board!(&compiled.start, start => {
            let holes = tiles.cells.iter().map(|&tile| tile == Tile::Hole);
            tiles.size == start.size && holes.eq(start.size.positions().map(|pos| !start.cells.contains(pos)))
        });
        let is_declared =
            |name: &str| compiled.options.declared().iter().any(|kind| kind.name == name);
        if !has_its_shape
            || !seen.board.pieces.iter().flatten().all(|piece| is_declared(&piece.name))
        {
            return Err(Error::board(
                "board",
                "does not have the shape or the pieces of this level",
            ));
        }
        let board = seen
            .board
            .compile(&tiles, compiled.options.clone())
            .map_err(|error| error.in_field("board"))?
            .start;

        let counter = |field, value| within(field, value, 0..=MAX_COUNTER);
        let remaining: Vec<_> =
            seen.goals.iter().flatten().map(|goal| goal.remaining.unsigned_abs()).collect();
        let score = within("score", seen.score, 0..=1_u64 << 60)?;
        let mut state = State::seen(compiled, board, &commitment.0, score, &remaining);
        state.status = Status::named(&seen.status)
            .ok_or_else(|| Error::request("status", "is not a status that this release knows"))?;
        state.end_reason = seen.end_reason.and_then(|name| EndReason::named(&name));
        state.waiting_for = seen.waiting_for.and_then(|name| WaitingFor::named(&name));
        state.turn = counter("turn", seen.turn)?;
        state.moves_left = seen.moves_left.map(|moves| counter("moves_left", moves)).transpose()?;
        state.continues_left = counter("continues_left", seen.continues_left.unwrap_or(0))?;
        state.boosters =
            seen.boosters.map(|boosters| boosters.read_up_to(MAX_COUNTER)).transpose()?;
        if state.status == Status::Playing && state.moves_left == Some(0) {
            return Err(Error::request(
                "moves_left",
                "is 0, which it never is while a game is playing",
            ));
        }
        Ok(Self { level: level.clone(), state })
    }

    /// Its hints, previews, board and goals.
    pub fn view(&self) -> View<'_> {
        View { level: &self.level, state: &self.state }
    }
}
