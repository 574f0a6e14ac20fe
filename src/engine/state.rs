//! A game in progress: its board and its counters, and when it ends.

use super::deal::WORK_A_UNIT_OF_EFFORT;
use super::goals::Tally;
use super::step::{Context, Opening};
use super::stream::Stream;
use super::turn::Supply;
use super::{
    Action, AnyBoard, Bitboard, Booster, EndReason, Goal, Grant, Level, Observer, Outcome, Pos,
    Refusal, Status, Stock, Swap, on_board,
};

pub const MAX_TURNS: u32 = 10_000;
const MAX_STEPS: u32 = 100_000;
/// Shuffles have no steps, and a hard one takes as long as a thousand of them.
const MAX_EFFORT: u64 = 50_000_000;

/// Every method that takes a [`Level`] needs the one that the game was dealt from.
#[derive(Clone)]
pub struct State {
    pub board: AnyBoard,
    supply: Supply,
    tally: Tally,
    pub turn: u32,
    pub steps: u32,
    pub moves_left: Option<u32>,
    pub continues_left: u32,
    /// Absent until the level or a grant gives the game a booster.
    pub boosters: Option<Stock>,
    pub status: Status,
    pub end_reason: Option<EndReason>,
}

impl State {
    pub fn deal(level: &Level, seed: &str) -> Self {
        let mut supply =
            Supply { stream: Stream::new(seed), refills_used: 0, effort: level.effort };
        let mut board = level.start.clone();
        on_board!(&mut board, board => board.deal(level, &mut supply));
        let options = &level.options;
        Self {
            board,
            supply,
            tally: Tally::default(),
            turn: 0,
            steps: 0,
            moves_left: options.move_limit,
            continues_left: options.continues,
            boosters: Some(options.boosters).filter(|stock| !stock.is_empty()),
            status: Status::Playing,
            end_reason: None,
        }
    }

    /// Plays one turn. A refusal changes nothing and draws nothing: it is never logged, so a
    /// replay could not repeat the draw.
    #[inline]
    pub fn play(
        &mut self,
        level: &Level,
        action: &Action,
        observer: &mut impl Observer,
    ) -> Result<Outcome, Refusal> {
        let outcome = match (action, self.status) {
            (_, status) if status.is_over() => return Err(Refusal::GameOver),
            (Action::Grant(grant), _) => self.grant(grant)?,
            (_, Status::OutOfMoves) => return Err(Refusal::OutOfMoves),
            (&Action::Swap(swap), _) => {
                on_board!(&self.board, board => board.check_swap(swap))?;
                self.moves_left = self.moves_left.map(|moves| moves - 1);
                self.open_with(Opening::Swap(swap), level, observer)
            }
            (&Action::Hammer(at), _) => {
                self.check_cell(at)?;
                self.spend(Booster::Hammer)?;
                self.open_with(Opening::Hammer(at), level, observer)
            }
            (Action::Shuffle, _) => {
                self.spend(Booster::Shuffle)?;
                let shuffled =
                    on_board!(&mut self.board, board => board.shuffle(level, &mut self.supply));
                Outcome { shuffled, ..Outcome::default() }
            }
        };
        self.turn += 1;
        self.steps += outcome.steps;
        self.judge(level, outcome.stuck);
        Ok(outcome)
    }

    #[inline]
    fn open_with(
        &mut self,
        opening: Opening,
        level: &Level,
        observer: &mut impl Observer,
    ) -> Outcome {
        on_board!(&mut self.board, board => board.play(opening, level, &mut self.supply, &mut self.tally, observer))
    }

    fn check_cell(&self, at: Pos) -> Result<(), Refusal> {
        Refusal::unless_on_board(at, self.board.size())?;
        let exists = on_board!(&self.board, board => board.cells.contains(at));
        if exists { Ok(()) } else { Err(Refusal::Hole(at)) }
    }

    fn spend(&mut self, booster: Booster) -> Result<(), Refusal> {
        let count = self.boosters.as_mut().ok_or(Refusal::NoBooster)?.of(booster);
        *count = count.checked_sub(1).ok_or(Refusal::NoBooster)?;
        Ok(())
    }

    fn grant(&mut self, grant: &Grant) -> Result<Outcome, Refusal> {
        if grant.moves > 0 {
            *self.moves_left.as_mut().ok_or(Refusal::NoMoveLimit)? += grant.moves;
        }
        if !grant.boosters.is_empty() {
            self.boosters.get_or_insert_default().add(grant.boosters);
        }
        Ok(Outcome::default())
    }

    #[inline]
    fn judge(&mut self, level: &Level, stuck: bool) {
        let met = self.goals_met(level);
        if met && !level.options.play_to_limit {
            self.end(level, EndReason::GoalsMet);
        } else if stuck {
            self.end(level, EndReason::NoMoves);
        } else if self.turn >= MAX_TURNS
            || self.steps >= MAX_STEPS
            || self.effort(level) >= MAX_EFFORT
        {
            self.end(level, EndReason::TurnLimit);
        } else if self.moves_left != Some(0) {
            self.status = Status::Playing;
        } else if self.status == Status::Playing {
            if !met && self.continues_left > 0 {
                self.continues_left -= 1;
                self.status = Status::OutOfMoves;
            } else {
                self.end(level, EndReason::MoveLimit);
            }
        }
    }

    /// Ends the game, unless it has ended.
    pub fn end(&mut self, level: &Level, reason: EndReason) {
        if self.status.is_over() {
            return;
        }
        (self.status, self.end_reason) =
            match (level.options.goals.is_empty(), self.goals_met(level)) {
                (true, _) => (Status::Finished, Some(reason)),
                (_, true) => (Status::Won, Some(EndReason::GoalsMet)),
                (_, false) => (Status::Lost, Some(reason)),
            };
    }

    #[inline]
    pub fn goals_met(&self, level: &Level) -> bool {
        let goals = &level.options.goals;
        !goals.is_empty() && goals.iter().all(|&goal| self.remaining(goal) == 0)
    }

    pub fn remaining(&self, goal: Goal) -> u64 {
        on_board!(&self.board, board => goal.remaining(board, &self.tally))
    }

    pub fn score(&self) -> u64 {
        self.tally.score
    }

    pub fn stars(&self, level: &Level) -> usize {
        level.options.stars.partition_point(|&threshold| threshold <= self.score())
    }

    /// Every legal swap, best first; none unless the game is playing.
    pub fn hints(&self, level: &Level) -> Vec<Swap> {
        if self.status != Status::Playing {
            return Vec::new();
        }
        on_board!(&self.board, board => board.hints(self.context(level)))
    }

    pub(super) fn context<'a>(&'a self, level: &'a Level) -> Context<'a> {
        Context { level, tally: &self.tally }
    }

    /// Of the deal and the shuffles, as the rules count it.
    #[inline]
    pub fn effort(&self, level: &Level) -> u64 {
        self.supply.effort - level.effort
    }

    /// What it cost to get here from the level, in cells stepped.
    pub fn work(&self) -> u64 {
        u64::from(self.steps) * self.board.step_cost() + self.supply.effort * WORK_A_UNIT_OF_EFFORT
    }

    /// Frees what a waiting game can rebuild.
    #[cfg(feature = "server")]
    pub fn pack(&mut self) {
        self.supply.stream.pack();
    }
}
