//! What a player knows of a game.

use crate::engine::{Booster, EndReason, Pos, Refusal, State, Status, Swap, WaitingFor, on_board};
use crate::wire::board::Board;
use crate::wire::goal::Goal;
use crate::wire::hints::Hints;
use crate::wire::json;
use crate::wire::level::Level;
use crate::wire::moves::Move;
use crate::wire::recorder::Recorder;
use crate::wire::step::{Step, StepJson};
use crate::wire::turn::Preview;

/// A game as its player sees it. Nothing here tells what the stream will bring or where a secret lies, so it is all that a
/// [`Bot`](crate::Bot) is given.
///
/// ```
/// use match3::{Game, Level};
///
/// let game = Game::new(&Level::from_json(r#"{"move_limit": 20}"#)?, "seed")?;
/// let view = game.view();
/// assert_eq!((view.moves_left(), view.board().rows()), (Some(20), 8));
/// # Ok::<(), match3::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) level: &'a Level,
    pub(crate) state: &'a State,
}

impl<'a> View<'a> {
    /// The level that it was dealt from.
    pub fn level(self) -> &'a Level {
        self.level
    }

    /// The board as it stands.
    pub fn board(self) -> Board {
        on_board!(&self.state.board, board => self.level.show(board))
    }

    /// Every legal swap once, best first: a win, then what avoids a loss, serves the goals, makes specials and clears most.
    pub fn hints(self) -> Vec<Swap> {
        self.state.hints(self.level.compiled())
    }

    /// Every power-up that can be tapped.
    pub fn taps(self) -> Vec<Pos> {
        self.state.taps()
    }

    /// The hints and the taps, as `GET /games/{id}/hints` sends them.
    pub fn hints_json(self) -> String {
        json::write(&Hints::of(self.level.compiled(), self.hints(), self.taps()))
    }

    /// Every legal move that needs no booster: the hints, then the taps.
    pub fn moves(self) -> Vec<Move> {
        self.hints()
            .into_iter()
            .map(Move::from)
            .chain(self.taps().into_iter().map(Move::tap))
            .collect()
    }

    /// Whether the move is legal, and what it would do at once. It uses nothing of the stream.
    pub fn preview(self, played: impl Into<Move>) -> Result<Preview, Refusal> {
        self.preview_move(&played.into())
    }

    /// The body of `preview`. It is apart from the generic method, so that no caller compiles the recorder again.
    fn preview_move(self, played: &Move) -> Result<Preview, Refusal> {
        let mut recorder = Recorder::new(self.level);
        let settled = self.state.preview(self.level.compiled(), &played.0, Some(&mut recorder))?;
        let nothing = || Step(StepJson { board: self.board(), ..StepJson::default() });
        Ok(Preview { step: recorder.steps.pop().unwrap_or_else(nothing), settled })
    }

    /// The level's goals, with what remains of each.
    pub fn goals(self) -> Vec<Goal> {
        let level = self.level.compiled();
        Goal::list(self.state.goals(level), &level.options.kinds)
    }

    /// How many moves are left, if the level has a `move_limit`.
    pub fn moves_left(self) -> Option<u32> {
        self.state.moves_left
    }

    /// How many of a booster it has.
    pub fn boosters(self, booster: Booster) -> u32 {
        self.state.boosters.map_or(0, |stock| stock[booster])
    }

    /// How many turns have been played.
    pub fn turn(self) -> u32 {
        self.state.turn
    }

    /// The points of all turns.
    pub fn score(self) -> u64 {
        self.state.score()
    }

    /// How many stars are earned, if the level has any.
    pub fn stars(self) -> Option<u8> {
        let level = self.level.compiled();
        (!level.options.stars.is_empty()).then(|| self.state.stars(level) as u8)
    }

    /// How the game stands.
    pub fn status(self) -> Status {
        self.state.status
    }

    /// What it needs in order to go on, while it is out of moves.
    pub fn waiting_for(self) -> Option<WaitingFor> {
        self.state.waiting_for
    }

    /// Why it ended, if it has.
    pub fn end_reason(self) -> Option<EndReason> {
        self.state.end_reason
    }
}
