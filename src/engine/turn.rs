//! A turn on the board: steps until it settles, then a shuffle if it needs one.

use super::deal::Dealer;
use super::goals::Tally;
use super::step::{Context, Opening};
use super::stream::Stream;
use super::{Bitboard, Board, Color, Goal, Level, Observer};

const MAX_STEPS_A_TURN: u32 = 100;
const POINTS_A_TILE: u64 = 20;

/// What a turn came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    pub points: u64,
    pub steps: u32,
    pub shuffled: bool,
    /// The board needed a shuffle, and none made it playable.
    pub(super) stuck: bool,
}

/// Where new tiles come from.
#[derive(Clone)]
pub(super) struct Supply {
    pub stream: Stream,
    pub refills_used: usize,
    /// Of the search that accepted the level, the deal and the shuffles.
    pub effort: u64,
}

impl Supply {
    #[inline]
    fn next_color(&mut self, level: &Level) -> Color {
        if let Some(&scripted) = level.options.refills.get(self.refills_used) {
            self.refills_used += 1;
            return scripted;
        }
        Color::new(self.stream.draw(level.options.colors.into()) as u8)
    }
}

impl<B: Bitboard> Board<B> {
    /// Plays an opening that is known to be legal.
    pub(super) fn play(
        &mut self,
        opening: Opening,
        level: &Level,
        supply: &mut Supply,
        tally: &mut Tally,
        observer: &mut impl Observer,
    ) -> Outcome {
        if let Opening::Swap(swap) = opening {
            self.exchange(swap);
        }
        let mut outcome = Outcome::default();
        let mut opening = Some(opening);
        let mut matches = self.matches();
        while outcome.steps < MAX_STEPS_A_TURN
            && (opening.is_some() || !matches.is_empty() || self.has_drop_on_exit())
        {
            outcome.steps += 1;
            observer.matched(self, &matches);
            let colors_before = (self.colors, self.colored);
            let damage =
                self.take_hits(&matches, opening.take(), Context { level, tally }, observer);
            observer.damaged(self, &damage);

            let points = POINTS_A_TILE * u64::from(damage.destroyed.count() * outcome.steps);
            outcome.points += points;
            tally.score += points;
            for goal in &level.options.goals {
                if let Goal::Color(color, _) = goal {
                    let (colors, colored) = &colors_before;
                    let destroyed = colors.holding(color.index(), *colored & damage.destroyed);
                    tally.destroyed[usize::from(color.index())] += destroyed.count();
                }
            }

            let empty = self.apply_gravity(damage.cleared);
            self.refill(empty, || supply.next_color(level));
            observer.refilled(self, empty, points);
            matches = self.matches();
        }

        self.find_swaps();
        if !matches.is_empty() || self.swaps.is_empty() {
            outcome.shuffled = self.shuffle(level, supply);
            outcome.stuck = !outcome.shuffled;
        }
        outcome
    }

    /// Returns whether it made the board playable. If not, the board is as it was.
    #[cold]
    pub(super) fn shuffle(&mut self, level: &Level, supply: &mut Supply) -> bool {
        let mut dealer = Dealer::for_shuffle(self, level.options.colors);
        let playable = dealer.shuffle(&mut supply.stream);
        supply.effort += dealer.effort;
        playable
    }

    /// Fills the open cells of an accepted level's board.
    pub(super) fn deal(&mut self, level: &Level, supply: &mut Supply) {
        let mut dealer = Dealer::new(self, self.open(), level.options.colors);
        let playable = dealer.deal(&mut supply.stream);
        debug_assert!(playable, "the deal ends with the search that accepted the level");
        supply.effort += dealer.effort;
    }
}
