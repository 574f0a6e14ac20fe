//! A game with its chain of digests.

use std::fmt;

use serde::Serialize;

use crate::engine::{
    Action, EndReason, Error, Observer, Outcome, Refusal, State, Status, Swap, on_board,
};
use crate::wire::board::BoardJson;
use crate::wire::hash::Hash;
use crate::wire::level::{GoalJson, Level};
use crate::wire::moves::{Boosters, Move};
use crate::wire::seed::Seed;
use crate::wire::turn::{Recorder, Turn, TurnJson};
use crate::wire::{RULES, json};

/// One game, played by the same rules as on the server.
///
/// It knows every future refill, so keep it from a player unless the seed is public.
#[derive(Clone)]
pub struct Game {
    pub(crate) level: Level,
    pub(crate) state: State,
    pub(crate) commitment: Hash,
    pub(crate) digest: Hash,
}

impl Game {
    /// Deals a game. The seed has 1 to 128 characters.
    pub fn new(level: &Level, seed: &str) -> Result<Self, Error> {
        Seed::check(seed)?;
        let (state, commitment) = (State::deal(level.rules(), seed), Hash::of(seed));
        let digest = Hash::of_deal(commitment, level.raw_hash(), &state.board);
        Ok(Self { level: level.clone(), state, commitment, digest })
    }

    /// Plays a [`Swap`] or another [`Move`]. A refusal changes nothing.
    ///
    /// A game keeps no history, so it is for the caller to play each `grant_id` only once.
    pub fn play(&mut self, played: impl Into<Move>) -> Result<Turn, Refusal> {
        self.play_recorded(&played.into().0).map(Turn)
    }

    /// Ends the game as its player's wish, unless it has ended.
    pub fn finish(&mut self) {
        self.end(EndReason::Player);
    }

    /// Every legal swap once, those that clear most at once first.
    pub fn hints(&self) -> Vec<Swap> {
        self.state.hints(self.level.rules())
    }

    /// How many turns have been played.
    pub fn turn(&self) -> u32 {
        self.state.turn
    }

    /// The points of all turns.
    pub fn score(&self) -> u64 {
        self.state.score()
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        self.state.status
    }

    /// The latest turn's digest, in hex.
    pub fn digest(&self) -> String {
        self.digest.to_string()
    }

    /// The game as the server sends it, without the id, times and labels that a server adds.
    pub fn to_json(&self) -> String {
        json::write(&self.standing())
    }

    #[inline]
    pub(crate) fn play_observed(
        &mut self,
        action: &Action,
        observer: &mut impl Observer,
    ) -> Result<Outcome, Refusal> {
        let outcome = self.state.play(self.level.rules(), action, observer)?;
        self.digest = Hash::of_turn(self.digest, action, self.state.score(), &self.state.board);
        Ok(outcome)
    }

    pub(crate) fn play_recorded(&mut self, action: &Action) -> Result<TurnJson, Refusal> {
        let level = self.level.clone();
        let mut recorder = Recorder::new(level.rules());
        let Outcome { points, shuffled, .. } = self.play_observed(action, &mut recorder)?;
        Ok(TurnJson { action: action.into(), steps: recorder.steps, points, shuffled })
    }

    pub(crate) fn end(&mut self, reason: EndReason) {
        self.state.end(self.level.rules(), reason);
    }

    pub(crate) fn board(&self) -> BoardJson {
        on_board!(&self.state.board, board => BoardJson::of(board, self.level.rules()))
    }

    pub(crate) fn stars(&self) -> Option<u8> {
        let level = self.level.rules();
        (!level.options.stars.is_empty()).then(|| self.state.stars(level) as u8)
    }

    pub(crate) fn standing(&self) -> Standing {
        let (state, options) = (&self.state, &self.level.rules().options);
        let size = state.board.size();
        Standing {
            rules: RULES,
            status: state.status.name(),
            end_reason: state.end_reason.map(EndReason::name),
            turn: state.turn,
            score: state.score(),
            moves_left: state.moves_left,
            goals: options
                .goals
                .iter()
                .map(|&goal| GoalProgress { goal: goal.into(), remaining: state.remaining(goal) })
                .collect(),
            stars: self.stars(),
            boosters: state.boosters.map(Boosters::with_zeros),
            continues_left: (options.continues > 0).then_some(state.continues_left),
            rows: size.rows,
            cols: size.cols,
            colors: options.colors,
            board: self.board(),
            commitment: self.commitment,
            level_hash: self.level.raw_hash(),
            digest: self.digest,
        }
    }
}

/// Draws the board, and never shows the stream.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (turn, score, status) = (self.turn(), self.score(), self.status().name());
        write!(f, "turn {turn}, score {score}, {status}\n{}", self.board().tiles.text())
    }
}

/// What a player may see of a game. No field here could hold a seed.
#[derive(Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Standing {
    /// The version of the rules.
    rules: u32,
    /// `playing`, `out_of_moves`, `finished`, `won` or `lost`. The list may grow.
    status: &'static str,
    /// Only when it has ended: `goals_met`, `move_limit`, `no_moves`, `turn_limit`, `player` or `expired`. The list may grow.
    #[serde(skip_serializing_if = "Option::is_none")]
    end_reason: Option<&'static str>,
    /// How many turns have been played. Send it as the next move's `expected_turn`.
    turn: u32,
    score: u64,
    /// Only with a `move_limit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_left: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    goals: Vec<GoalProgress>,
    /// How many are earned, if the level has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    stars: Option<u8>,
    /// Once the level or a grant has given any.
    #[serde(skip_serializing_if = "Option::is_none")]
    boosters: Option<Boosters>,
    /// How many more times it may stop at `out_of_moves`, if the level has `continues`.
    #[serde(skip_serializing_if = "Option::is_none")]
    continues_left: Option<u32>,
    rows: u8,
    cols: u8,
    colors: u8,
    pub board: BoardJson,
    /// SHA-256 of the seed, in hex.
    #[cfg_attr(feature = "server", schema(value_type = String))]
    commitment: Hash,
    /// SHA-256 of the level's canonical form, in hex.
    #[cfg_attr(feature = "server", schema(value_type = String))]
    level_hash: Hash,
    /// A hash of the whole game so far, in hex.
    #[cfg_attr(feature = "server", schema(value_type = String))]
    digest: Hash,
}

/// A goal, and how far it is from being met.
#[derive(Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
struct GoalProgress {
    #[serde(flatten)]
    goal: GoalJson,
    /// Points, tiles or cells. 0 means that it is met.
    remaining: u64,
}
