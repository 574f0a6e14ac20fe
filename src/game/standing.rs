//! A game as JSON.

use serde::Serialize;

use super::view::View;
use crate::engine::{Bitboard, EndReason, Tile, WaitingFor, on_board};
use crate::wire::board::BoardJson;
use crate::wire::boosters::Boosters;
use crate::wire::goal::Goal;
use crate::wire::hash::Hash;
use crate::wire::level::Level;
use crate::wire::rows::Rows;

/// What a player may see of a game. No field here could hold a seed.
#[serde_with::skip_serializing_none]
#[derive(Serialize, utoipa::ToSchema)]
pub struct Standing {
    /// The version of the rules.
    rules: u32,
    /// `playing`, `out_of_moves`, `finished`, `won` or `lost`. The list may grow.
    status: &'static str,
    /// Only when it has ended: `goals_met`, `move_limit`, `no_moves`, `turn_limit`, `countdown`, `time_limit`, `player`, `expired` or `void`. The list may grow.
    end_reason: Option<&'static str>,
    /// Only while it is `out_of_moves`: `moves`, `countdown` or `board`. The list may grow.
    waiting_for: Option<&'static str>,
    /// How many turns have been played. Send it as the next move's `expected_turn`.
    turn: u32,
    score: u64,
    /// Only with a `move_limit`.
    moves_left: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<crate::wire::goal::GoalProgress>)]
    goals: Vec<Goal>,
    /// How many are earned, if the level has any.
    stars: Option<u8>,
    /// Once the level or a grant has given any.
    boosters: Option<Boosters>,
    /// How many more times it may stop at `out_of_moves`, if the level has `continues` or a grant has left it some.
    continues_left: Option<u32>,
    rows: u8,
    cols: u8,
    colors: u8,
    board: BoardJson,
    /// SHA-256 of the seed, in hex.
    #[schema(value_type = String)]
    commitment: Hash,
    /// SHA-256 of the level's canonical form, in hex.
    #[schema(value_type = String)]
    level_hash: Hash,
    /// A hash of the whole game so far, in hex.
    #[schema(value_type = String)]
    digest: Hash,
}

impl Standing {
    pub(super) fn of(view: View<'_>, commitment: Hash, digest: Hash) -> Self {
        let View { level, state } = view;
        let (options, size) = (&level.compiled().options, state.board.size());
        Self {
            rules: level.rules(),
            status: state.status.name(),
            end_reason: state.end_reason.map(EndReason::name),
            waiting_for: state.waiting_for.map(WaitingFor::name),
            turn: state.turn,
            score: state.score(),
            moves_left: state.moves_left,
            goals: view.goals(),
            stars: view.stars(),
            boosters: state.boosters.map(|stock| Boosters::with_zeros(stock, options.rules)),
            continues_left: (options.continues > 0 || state.continues_left > 0)
                .then_some(state.continues_left),
            rows: size.rows,
            cols: size.cols,
            colors: options.colors,
            board: view.board().0,
            commitment,
            level_hash: level.raw_hash(),
            digest,
        }
    }

    /// Leaves nothing of the board but its outline.
    pub fn cover(&mut self, level: &Level) {
        let tiles = on_board!(&level.compiled().start, start => {
            let tile = |pos| if start.cells.contains(pos) { Tile::Undealt } else { Tile::Hole };
            let characters = start.size.positions().map(|pos| tile(pos).character() as u8);
            Rows::written(start.size, |out| out.extend(characters))
        });
        self.board = BoardJson { tiles, ..BoardJson::default() };
    }
}
