//! A turn on the board, as a list of phases: open, cascade, after the move, cascade, bonus, shuffle.

mod after_move;
mod aims;
mod answers;
mod arrivals;
mod assess;
mod blasts;
mod bonus;
mod combinations;
mod damage;
mod exits;
mod gravity;
mod making;
mod observer;
mod placing;
mod preview;
mod ranking;
mod reactions;
mod rounds;
mod supply;
mod walking;
mod wearing;

pub use damage::Damage;
pub use observer::{AnyObserver, Observer, Phase, StepEnd, Watch};
pub use ranking::Ranking;
pub use supply::Supply;

use self::assess::{Shot, Start};
use super::action::{Action, Boost, Grant, Refusal};
use super::board::{Board, Matches};
use super::deal::Dealer;
use super::grid::{Bitboard, Lean, Pos, Swap};
use super::level::{Goal, Level, Scorecard};
use super::pieces::{BlastKind, Entry};
use super::rules::Switch;

const MAX_STEPS_A_CASCADE: u32 = 100;
/// A step can be a thousand times longer than another, so a count of steps alone bounds no answer.
pub const MAX_EFFORT_A_TURN: u64 = 500_000;
pub const POINTS_A_TILE: u64 = 20;

/// What a turn came to.
///
/// ```
/// use match3::{Game, Level};
///
/// let mut game = Game::new(&Level::from_json("{}")?, "seed")?;
/// let outcome = game.advance(game.hints()[0])?;
/// assert!(outcome.steps >= 1 && outcome.points == game.score());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// What it scored.
    pub points: u64,
    /// How many steps it had.
    pub steps: u32,
    /// Whether the board was shuffled after the last step.
    pub shuffled: bool,
    /// The board needed a shuffle, and none made it playable.
    pub(super) stuck: bool,
    /// A countdown is at 0.
    pub(super) counted_out: bool,
    /// The moves that reactions added.
    pub(super) moves_added: u32,
}

/// What shapes the first step of a cascade.
#[derive(Clone, Copy)]
// With a narrower tag, copies of it are unaligned, and stall each turn.
#[repr(u32)]
pub enum Opening {
    Swap(Swap),
    Tap(Pos),
    Booster(Pos, BlastKind),
    /// Every special goes off.
    Finale,
}

impl Opening {
    /// The opening of an action, unless it starts no cascade.
    #[inline(always)]
    pub fn of(action: &Action) -> Option<Self> {
        Some(match *action {
            Action::Swap(swap) | Action::Boost(Boost::FreeSwap(swap)) => Self::Swap(swap),
            Action::Tap(at) => Self::Tap(at),
            Action::Boost(Boost::Hammer(at)) => Self::Booster(at, BlastKind::Hammer),
            Action::Boost(Boost::Row(at)) => Self::Booster(at, BlastKind::Row),
            Action::Boost(Boost::Column(at)) => Self::Booster(at, BlastKind::Column),
            Action::Boost(Boost::Shuffle) | Action::Grant(_) => return None,
        })
    }
}

/// What a step needs to know besides the board. It has no way to the stream.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub level: &'a Level,
    pub scorecard: &'a Scorecard,
    pub lean: Lean,
}

impl<'a> Context<'a> {
    /// Each goal, and what remains of it.
    #[inline]
    pub fn goals<B: Bitboard>(self, board: &'a Board<B>) -> impl Iterator<Item = (Goal, u64)> {
        let goals = self.level.options.goals.iter().enumerate();
        goals.map(move |(index, &goal)| (goal, goal.remaining(index, board, self.scorecard)))
    }

    #[inline]
    pub fn unmet_goals<B: Bitboard>(self, board: &'a Board<B>) -> impl Iterator<Item = Goal> {
        let goals = self.level.options.goals.iter().enumerate();
        goals
            .filter(move |&(index, goal)| !goal.is_met(index, board, self.scorecard))
            .map(|(_, &goal)| goal)
    }

    #[inline]
    pub fn goals_met<B: Bitboard>(self, board: &'a Board<B>) -> bool {
        !self.level.options.goals.is_empty() && self.unmet_goals(board).next().is_none()
    }

    #[inline]
    fn effort_of_blast<B: Bitboard>(self, cells: B) -> u64 {
        self.level.plan.effort_a_blast.map_or(0, |effort| effort + u64::from(cells.count()))
    }
}

/// One turn in progress.
pub struct Turn<'a, B> {
    board: &'a mut Board<B>,
    level: &'a Level,
    supply: &'a mut Supply,
    scorecard: &'a mut Scorecard,
    observer: Watch<'a, B>,
    lean: Lean,
    /// The effort at which the turn is spent.
    effort_limit: u64,
    /// The blasts that have been put off to the next step.
    shots: Vec<Shot>,
    /// One bit for each kind of which a piece was hurt.
    kinds_hurt: u64,
    outcome: Outcome,
}

impl<'a, B: Bitboard> Turn<'a, B> {
    #[inline]
    pub fn new(
        board: &'a mut Board<B>,
        level: &'a Level,
        (supply, scorecard): (&'a mut Supply, &'a mut Scorecard),
        lean: Lean,
        observer: Watch<'a, B>,
    ) -> Self {
        let (effort_limit, outcome) = (supply.effort + MAX_EFFORT_A_TURN, Outcome::default());
        Self {
            board,
            level,
            supply,
            scorecard,
            observer,
            lean,
            effort_limit,
            shots: Vec::new(),
            kinds_hurt: 0,
            outcome,
        }
    }

    /// Has the turn spent after less effort than the rules allow.
    #[inline]
    pub fn within(self, effort: u64) -> Self {
        Self { effort_limit: self.supply.effort + effort, ..self }
    }

    /// Plays an opening that is known to be legal. `moves_left` is as it will be afterwards.
    #[inline]
    pub fn play(&mut self, opening: &Opening, is_move: bool, moves_left: Option<u32>) -> Outcome {
        self.scorecard.moves += u32::from(is_move);
        if let Opening::Swap(swap) = *opening {
            self.board.exchange(swap);
        }
        let mut at_rest = self.cascade(Some(opening));
        let plan = &self.level.plan;
        if plan.acts_after_moves && is_move && !self.wins() && self.after_move() {
            at_rest = self.cascade(None);
        }
        if self.wins() && self.level.rules().has(Switch::WinsEndTheTurn) {
            self.bonus(moves_left.map_or(0, |left| left + self.outcome.moves_added));
            return self.outcome;
        }
        self.outcome.counted_out = plan.has_countdowns && self.end_countdowns();
        self.shuffle_unless_playable(at_rest);
        self.outcome
    }

    /// Adds a grant's countdown, and puts its specials on plain tiles, of which there are enough.
    #[inline(never)]
    pub fn give(&mut self, Grant { specials, countdown, .. }: &Grant) -> Outcome {
        let has_more_time = *countdown > 0 && self.change_countdowns(*countdown as i16);
        for &special in specials {
            self.put_on_a_plain_tile(&|_| Entry::of(Some(special), None));
        }
        if has_more_time || !specials.is_empty() {
            self.end_step(StepEnd { phase: None, spawned: B::EMPTY, points: 0 });
        }
        let has_no_match = self.board.matches().is_empty();
        if specials.is_empty() {
            self.outcome.stuck = !(has_no_match && self.board.has_a_move());
        } else {
            self.shuffle_unless_playable(has_no_match);
        }
        self.outcome.counted_out = self.level.plan.has_countdowns && self.end_countdowns();
        self.outcome
    }

    /// Uses the shuffle booster.
    #[inline(never)]
    pub fn reshuffle(&mut self) -> Result<Outcome, Refusal> {
        let (colors, supply) = (self.board.colors.0, self.supply.clone());
        self.shuffle();
        if self.level.rules().has(Switch::IdleBoostersAreRefused) && self.board.colors.0 == colors {
            *self.supply = supply;
            return Err(Refusal::NoEffect);
        }
        Ok(self.outcome)
    }

    #[inline]
    fn context(&self) -> Context<'_> {
        Context { level: self.level, scorecard: self.scorecard, lean: self.lean }
    }

    #[inline]
    fn wins(&mut self) -> bool {
        !self.level.options.goals.is_empty() && self.check_for_a_win()
    }

    fn check_for_a_win(&mut self) -> bool {
        self.scorecard.won =
            !self.level.options.play_to_limit && self.context().goals_met(self.board);
        self.scorecard.won
    }

    /// Takes steps until the board is at rest or a limit is reached. Returns whether no match is left.
    fn cascade(&mut self, mut opening: Option<&Opening>) -> bool {
        let phase = self.scorecard.won.then_some(Phase::Bonus);
        let mut matches = self.board.matches();
        for number in 1..=MAX_STEPS_A_CASCADE {
            if opening.is_none() {
                let armed =
                    || self.board.among_pieces(|pieces| pieces.specials() - pieces.masks.covers);
                opening = (phase.is_some() && !armed().is_empty()).then_some(&Opening::Finale);
                let at_rest = opening.is_none()
                    && matches.is_empty()
                    && self.shots.is_empty()
                    && !self.board.is_anything_leaving(self.level);
                if at_rest || self.supply.effort >= self.effort_limit {
                    break;
                }
            }
            let mut damage = self.assess(&matches, opening.take());
            let points = POINTS_A_TILE * u64::from(damage.destroyed.count() * number);
            self.take(&mut damage);
            let spawned = self.settle(false);
            self.end_step(StepEnd { phase, spawned, points });
            matches = self.board.matches();
        }
        self.shots.clear();
        matches.is_empty()
    }

    #[inline(always)]
    fn assess(&mut self, matches: &Matches<B>, opening: Option<&Opening>) -> Damage<B> {
        self.observer.matched(self.board, matches);
        let context = Context { level: self.level, scorecard: self.scorecard, lean: self.lean };
        let Some(pieces) = &self.board.pieces else {
            return self.board.assess_plain(matches, opening, context, self.observer.reborrow());
        };
        let start =
            Start { opening, shots: &self.shots, effort_for_pieces: self.effort_for_reactions() };
        let damage = self.board.assess(pieces, matches, start, context, self.observer.reborrow());
        self.shots.clear();
        damage
    }

    #[inline(always)]
    fn end_step(&mut self, end: StepEnd<B>) {
        self.outcome.steps += 1;
        self.outcome.points += end.points;
        self.scorecard.score += end.points;
        self.supply.effort += self.level.plan.effort_a_step;
        let context = Context { level: self.level, scorecard: self.scorecard, lean: self.lean };
        self.observer.stepped(self.board, context, end);
    }

    #[inline]
    fn shuffle_unless_playable(&mut self, has_no_match: bool) {
        self.board.find_swaps();
        if !has_no_match || !self.board.has_a_move() {
            self.shuffle();
            self.outcome.stuck = !self.outcome.shuffled;
        }
    }

    /// Shuffles the board, or leaves it as it was if it finds no playable one.
    #[cold]
    fn shuffle(&mut self) {
        let open = self.board.plain() - self.board.among_pieces(|pieces| pieces.pinned());
        let before = self.board.clone();
        let mut dealer = Dealer::new(self.board, open, &self.level.dealing);
        self.outcome.shuffled = dealer.shuffle(&mut self.supply.stream);
        self.supply.effort += dealer.effort;
        if self.outcome.shuffled {
            self.observer.shuffled(&before, self.board, open);
        } else {
            *self.board = before;
        }
    }
}
