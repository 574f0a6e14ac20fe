//! A game in progress: its board and its counters, and when it ends.

mod ends;
mod legality;

use sha2::{Digest, Sha256};

pub use ends::{MAX_TURNS, WaitingFor};

use super::action::{Action, Grant, Refusal, Stock};
use super::board::{AnyBoard, Pieces, on_board};
use super::deal::Stream;
use super::grid::{Bitboard, Lean, Pos, Swap, Wide};
use super::level::{Goal, Level, Scorecard, WORK_A_UNIT_OF_EFFORT};
use super::pieces::Slot;
use super::status::{EndReason, Status};
use super::turn::{
    AnyObserver, Context, MAX_EFFORT_A_TURN, Opening, Outcome, POINTS_A_TILE, Ranking, Supply,
    Turn, Watch,
};

/// Every turn's digest lists the pieces, even a grant's.
const EFFORT_A_PIECE_A_TURN: u64 = 10;

/// A game in progress. Every method that takes a [`Level`] needs the one that the game was dealt from.
#[derive(Clone)]
pub struct State {
    pub board: AnyBoard,
    supply: Supply,
    scorecard: Scorecard,
    pub turn: u32,
    pub steps: u32,
    pub moves_left: Option<u32>,
    pub continues_left: u32,
    /// Absent until the level or a grant gives the game a booster.
    pub boosters: Option<Stock>,
    pub status: Status,
    pub end_reason: Option<EndReason>,
    /// Only while it is out of moves.
    pub waiting_for: Option<WaitingFor>,
    /// The lean at a score of 0, if the level leans.
    first_lean: Option<Lean>,
    work_of_level: u32,
}

impl State {
    pub fn deal(level: &Level, seed: &str) -> Self {
        Self::deal_from(level, seed, None)
    }

    /// With a `deal`, the first board comes from that, and all later chance from the seed.
    pub fn deal_from(level: &Level, seed: &str, deal: Option<&str>) -> Self {
        let stream = deal.map_or_else(|| Stream::new(seed), Stream::of_deal);
        let (mut supply, mut board) = (Supply::new(level, stream), level.start.clone());
        on_board!(&mut board, board => supply.deal(board, level));
        if deal.is_some() {
            supply.stream = Stream::new(seed);
        }
        let mut state = Self::with_board(level, board, supply, || Sha256::digest(seed)[0]);
        if !level.secrets.is_empty() {
            let numbers = (0..level.secrets.len()).collect();
            state.supply.bury(level, numbers, Wide::ALL, &mut Stream::of_secrets(seed));
            for (goal, secret) in level.options.goals.iter().zip(&mut state.scorecard.counted) {
                *secret = level.secrets.iter().map(|it| goal.share_of_secret(&it.piece)).sum();
            }
        }
        state
    }

    /// The lean comes from the commitment's first byte, which a player sees, and so is no secret.
    #[inline]
    fn with_board(
        level: &Level,
        board: AnyBoard,
        supply: Supply,
        first_byte: impl FnOnce() -> u8,
    ) -> Self {
        let options = &level.options;
        Self {
            board,
            supply,
            scorecard: Scorecard::default(),
            turn: 0,
            steps: 0,
            moves_left: options.move_limit,
            continues_left: options.continues,
            boosters: Some(options.boosters).filter(|stock| !stock.is_empty()),
            status: Status::Playing,
            end_reason: None,
            waiting_for: None,
            first_lean: level.leans().then(|| Lean::Left.flipped(first_byte().into())),
            work_of_level: level.work() as u32,
        }
    }

    /// A game as its player sees it, with a made-up stream. Its other counters are for the caller to set.
    pub fn seen(
        level: &Level,
        board: AnyBoard,
        commitment: &[u8; 32],
        score: u64,
        remaining: &[u64],
    ) -> Self {
        let mut state =
            Self::with_board(level, board, Supply::new(level, Stream::new("")), || commitment[0]);
        on_board!(&mut state.board, board => board.find_swaps_given(true));
        state.scorecard.score = score;
        let goals = state.goals(level).into_iter().zip(remaining);
        for (counted, ((goal, at_first), &remaining)) in
            state.scorecard.counted.iter_mut().zip(goals)
        {
            *counted = match goal.count() {
                Some(_) => at_first.saturating_sub(remaining) as u32,
                None if level.secrets.is_empty() => 0,
                None => remaining.saturating_sub(at_first).min(1 << 20) as u32,
            };
        }
        state
    }

    /// The same game with nothing that its player cannot know: this stream is ahead of it, and buries its secrets anew.
    pub fn guess(&self, level: &Level, stream: Stream) -> Self {
        let mut guess = self.with_stream(stream);
        if !self.supply.secrets.is_empty() {
            let mut dice = guess.supply.stream.branch();
            guess.bury_anew(level, &mut dice);
        }
        guess
    }

    /// Moves the secrets to where, for all that the board shows, they could be.
    pub fn bury_anew(&mut self, level: &Level, dice: &mut Stream) {
        let room = on_board!(&self.board, board => board.among_pieces(|pieces| {
            pieces.masks.floors - pieces.having(|traits| traits.slot == Slot::Buried)
        }).in_refill_order());
        let numbers = self.supply.secrets.iter().map(|&(number, _)| number).collect();
        self.supply.bury(level, numbers, Wide::of(room), dice);
    }

    /// The same game, with its real secrets, and another stream ahead of it.
    pub fn with_stream(&self, stream: Stream) -> Self {
        Self { board: self.board.clone(), supply: self.supply.with_stream(stream), ..*self }
    }

    pub fn stream(&self) -> &Stream {
        &self.supply.stream
    }

    /// Plays one turn. A refusal changes nothing and draws nothing: it is never logged, so a
    /// replay could not repeat the draw.
    #[inline]
    pub fn play(
        &mut self,
        level: &Level,
        action: &Action,
        observer: Option<&mut dyn AnyObserver>,
    ) -> Result<Outcome, Refusal> {
        self.play_within(level, action, observer, MAX_EFFORT_A_TURN)
    }

    /// The same, but the turn is spent after `effort`. It is the rules' own turn only if it adds less than that.
    pub fn play_within(
        &mut self,
        level: &Level,
        action: &Action,
        observer: Option<&mut dyn AnyObserver>,
        effort: u64,
    ) -> Result<Outcome, Refusal> {
        self.check(level, action)?;
        let is_move = matches!(action, Action::Swap(_) | Action::Tap(_));
        self.moves_left = self.moves_left.map(|moves| moves - u32::from(is_move));
        let (lean, stock) = (self.lean(), (&mut self.supply, &mut self.scorecard));
        let outcome = on_board!(&mut self.board, board => {
            let watch = Watch(observer.map(|any| any as _));
            let mut turn = Turn::new(board, level, stock, lean, watch).within(effort);
            match (&Opening::of(action), action) {
                (Some(opening), _) => turn.play(opening, is_move, self.moves_left),
                (_, Action::Grant(grant)) => turn.give(grant),
                _ => turn.reshuffle()?,
            }
        });
        match action {
            Action::Boost(boost) => self.boosters.get_or_insert_default()[boost.booster()] -= 1,
            Action::Grant(grant) => self.receive(grant),
            Action::Swap(_) | Action::Tap(_) => {}
        }
        if !level.options.declared().is_empty() {
            self.moves_left = self.moves_left.map(|moves| moves + outcome.moves_added);
            let pieces = on_board!(&self.board, board => board.pieces.as_deref().map_or(0, Pieces::count_declared));
            self.supply.effort += EFFORT_A_PIECE_A_TURN * u64::from(pieces);
        }
        self.turn += 1;
        self.steps += outcome.steps;
        self.judge(level, outcome);
        Ok(outcome)
    }

    /// Shows the observer the action's first step, as far as chance has no part in it. Returns whether
    /// that is as far as its refills.
    pub fn preview(
        &self,
        level: &Level,
        action: &Action,
        observer: Option<&mut dyn AnyObserver>,
    ) -> Result<bool, Refusal> {
        self.check(level, action)?;
        let Some(opening) = Opening::of(action) else { return Ok(false) };
        let Self { mut board, mut supply, mut scorecard, .. } = self.clone();
        let stock = (&mut supply, &mut scorecard);
        Ok(
            on_board!(&mut board, board => Turn::new(board, level, stock, self.lean(), Watch(observer.map(|any| any as _))).preview(opening).1),
        )
    }

    fn receive(&mut self, grant: &Grant) {
        self.moves_left = self.moves_left.map(|moves| moves + grant.moves);
        self.continues_left += grant.continues;
        if !grant.boosters.is_empty() {
            self.boosters.get_or_insert_default().add(grant.boosters);
        }
    }

    #[inline(always)]
    pub fn goals_met(&self, level: &Level) -> bool {
        !level.options.goals.is_empty()
            && on_board!(&self.board, board => self.context(level).goals_met(board))
    }

    /// Each goal, and what remains of it.
    pub fn goals(&self, level: &Level) -> Vec<(Goal, u64)> {
        on_board!(&self.board, board => self.context(level).goals(board).collect())
    }

    /// How many swaps and taps there have been.
    pub fn moves(&self) -> u32 {
        self.scorecard.moves
    }

    pub fn score(&self) -> u64 {
        self.scorecard.score
    }

    /// A ranking of every legal swap, or of none unless the game is playing.
    pub fn ranking(&self) -> Ranking {
        let swaps =
            if self.status == Status::Playing { self.board.legal_swaps() } else { Vec::new() };
        let mut ranking = Ranking::new(&self.board, swaps);
        ranking.is_last_move = self.moves_left == Some(1);
        ranking
    }

    /// Every legal swap, best first.
    pub fn hints(&self, level: &Level) -> Vec<Swap> {
        let mut ranking = self.ranking();
        loop {
            if let Some(hints) = ranking.advance(self.context(level)) {
                return hints;
            }
        }
    }

    /// Every power-up that can be tapped; none unless the game is playing.
    pub fn taps(&self) -> Vec<Pos> {
        if self.status != Status::Playing {
            return Vec::new();
        }
        on_board!(&self.board, board => board.taps().in_reading_order())
    }

    #[inline]
    fn lean(&self) -> Lean {
        self.first_lean.map_or(Lean::Left, |first| {
            first.flipped((self.scorecard.score / POINTS_A_TILE % 2) as u32)
        })
    }

    #[inline]
    pub fn context<'a>(&'a self, level: &'a Level) -> Context<'a> {
        Context { level, scorecard: &self.scorecard, lean: self.lean() }
    }

    /// Its effort, as the rules count it.
    #[inline]
    pub fn effort(&self) -> u64 {
        self.supply.effort
    }

    /// What it cost to get here from the level's text, in cells stepped.
    pub fn work(&self) -> u64 {
        let played =
            u64::from(self.steps) * self.board.step_cost() + self.effort() * WORK_A_UNIT_OF_EFFORT;
        played + u64::from(self.work_of_level)
    }

    /// Frees what a waiting game can rebuild.
    pub fn pack(&mut self) {
        self.supply.stream.pack();
    }

    /// The memory that it holds beyond its own size, once packed.
    pub fn heap_bytes(&self) -> usize {
        self.board.heap_bytes() + self.supply.heap_bytes()
    }
}
