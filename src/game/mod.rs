//! A game with its chain of digests.

mod digest;
pub mod snapshot;
pub mod standing;
pub mod view;

use std::fmt;

use self::standing::Standing;
use self::view::View;
use crate::engine::{
    Action, AnyBoard, EndReason, MAX_EFFORT_A_TURN, Outcome, Pos, Refusal, State, Status, Stream,
    Swap,
};
use crate::wire::board::Board;
use crate::wire::goal::Goal;
use crate::wire::hash::Hash;
use crate::wire::level::Level;
use crate::wire::moves::Move;
use crate::wire::recorder::Recorder;
use crate::wire::seed::Seed;
use crate::wire::turn::{Preview, Turn, TurnJson};
use crate::wire::{Error, json};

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
        Self::with_deal(level, seed, None)
    }

    /// The same, but with a `deal` the first board comes from that text, and all later chance from the seed.
    ///
    /// ```
    /// use match3::{Game, Level};
    ///
    /// let level = Level::from_json("{}")?;
    /// let [ann, bob] = ["ann's secret", "bob's"].map(|seed| Game::with_deal(&level, seed, Some("monday")));
    /// assert_eq!(ann?.board().to_string(), bob?.board().to_string());
    /// # Ok::<(), match3::Error>(())
    /// ```
    pub fn with_deal(level: &Level, seed: &str, deal: Option<&str>) -> Result<Self, Error> {
        Seed::check(seed)?;
        Seed::check_deal(deal)?;
        let (state, commitment) = (State::deal_from(level.compiled(), seed, deal), Hash::of(seed));
        let digest = digest::of_deal(commitment, level, &state.board);
        Ok(Self { level: level.clone(), state, commitment, digest })
    }

    /// Plays a [`Swap`] or another [`Move`]. A refusal changes nothing.
    ///
    /// A game keeps no history, so it is for the caller to play each `grant_id` only once.
    pub fn play(&mut self, played: impl Into<Move>) -> Result<Turn, Refusal> {
        self.play_recorded(&played.into().0).map(Turn)
    }

    /// The same as [`Game::play`], but it writes no step down, and so is several times quicker.
    pub fn advance(&mut self, played: impl Into<Move>) -> Result<Outcome, Refusal> {
        self.apply(&played.into().0)
    }

    /// What the move would do at once: see [`View::preview`].
    pub fn preview(&self, played: impl Into<Move>) -> Result<Preview, Refusal> {
        self.view().preview(played)
    }

    /// The same position with other refills ahead of it: see [`View::fork`].
    pub fn fork(&self, seed: &str) -> Self {
        self.view().fork(seed)
    }

    /// All that a player knows of it, which is safe to give to a bot.
    pub fn view(&self) -> View<'_> {
        View { level: &self.level, state: &self.state }
    }

    /// Ends the game as its player's wish, unless it has ended.
    pub fn finish(&mut self) {
        self.end(EndReason::Player);
    }

    /// Every legal swap once, best first.
    pub fn hints(&self) -> Vec<Swap> {
        self.view().hints()
    }

    /// Every power-up that can be tapped.
    pub fn taps(&self) -> Vec<Pos> {
        self.view().taps()
    }

    /// The board as it stands.
    pub fn board(&self) -> Board {
        self.view().board()
    }

    /// The level's goals, with what remains of each.
    pub fn goals(&self) -> Vec<Goal> {
        self.view().goals()
    }

    /// How many moves are left, if the level has a `move_limit`.
    pub fn moves_left(&self) -> Option<u32> {
        self.state.moves_left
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

    /// Whether a turn could take too long for a server's async thread.
    #[doc(hidden)]
    pub fn has_slow_turns(&self) -> bool {
        matches!(self.state.board, AnyBoard::Wide(_)) || self.level.compiled().has_slow_steps()
    }

    /// Plays a move unless that takes long: on a large board, or if it adds `effort` or more.
    /// If it gives no turn, the game is spoilt.
    #[doc(hidden)]
    pub fn play_if_quick(&mut self, played: &Move, effort: u64) -> Result<Option<Turn>, Refusal> {
        if matches!(self.state.board, AnyBoard::Wide(_)) {
            return Ok(None);
        }
        let (before, effort) = (self.state.effort(), effort.min(MAX_EFFORT_A_TURN));
        let turn = self.record(&played.0, effort)?;
        Ok((self.state.effort() - before < effort).then_some(Turn(turn)))
    }

    /// Frees what a game needs only while it is being played.
    #[doc(hidden)]
    pub fn shrink(&mut self) {
        self.state.pack();
    }

    /// The memory that it holds. Its level counts in full, though games may share that.
    #[doc(hidden)]
    pub fn heap_bytes(&self) -> usize {
        self.level.heap_bytes() + self.state.heap_bytes()
    }

    pub(crate) fn apply(&mut self, action: &Action) -> Result<Outcome, Refusal> {
        let outcome = self.state.play(self.level.compiled(), action, None)?;
        self.chain(action);
        Ok(outcome)
    }

    pub(crate) fn play_recorded(&mut self, action: &Action) -> Result<TurnJson, Refusal> {
        self.record(action, MAX_EFFORT_A_TURN)
    }

    fn record(&mut self, action: &Action, effort: u64) -> Result<TurnJson, Refusal> {
        let (level, mut recorder) = (self.level.compiled(), Recorder::new(&self.level));
        let Outcome { points, shuffled, .. } =
            self.state.play_within(level, action, Some(&mut recorder), effort)?;
        let Recorder { steps, shuffle, .. } = recorder;
        self.chain(action);
        Ok(TurnJson { action: Move(action.clone()), steps, points, shuffled, shuffle })
    }

    fn chain(&mut self, played: &Action) {
        self.digest =
            digest::of_turn(self.digest, self.level.compiled().rules(), played, &self.state);
    }

    pub(crate) fn end(&mut self, reason: EndReason) {
        self.state.end(self.level.compiled(), reason);
        // A void game is neither won nor lost, so no backend pays for it or takes a life.
        if reason == EndReason::Void {
            (self.state.status, self.state.end_reason) = (Status::Finished, Some(reason));
        }
    }

    pub(crate) fn standing(&self) -> Standing {
        Standing::of(self.view(), self.commitment, self.digest)
    }
}

impl View<'_> {
    /// A game at this position, whose refills and buried secrets come from `seed`: one of the futures that a player
    /// cannot tell apart. Its digests are those of no record.
    ///
    /// ```
    /// use match3::{Game, Level};
    ///
    /// let mut game = Game::new(&Level::from_json("{}")?, "secret")?;
    /// let (mut guess, swap) = (game.fork("another future"), game.hints()[0]);
    /// assert_eq!(guess.board().to_string(), game.board().to_string());
    /// (guess.advance(swap)?, game.advance(swap)?);
    /// assert_ne!(guess.board().to_string(), game.board().to_string());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fork(self, seed: &str) -> Game {
        let commitment = Hash::of(seed);
        Game {
            level: self.level.clone(),
            state: self.state.guess(self.level.compiled(), Stream::new(seed)),
            commitment,
            digest: commitment,
        }
    }
}

/// Draws the board, and never shows the stream.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (turn, score, status) = (self.turn(), self.score(), self.status().name());
        write!(f, "turn {turn}, score {score}, {status}\n{}", self.board())
    }
}
