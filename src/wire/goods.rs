//! The amounts of a grant, apart from any game.

use super::Error;
use super::boosters::{Boosters, MAX_AMOUNT};
use super::json::{Blank, at_most, check_label, given, strict_object, within};
use crate::engine::{Action, Booster, Grant, Special, Stock};

const MAX_SPECIALS: usize = 32;

strict_object! {
    /// What a grant can give.
    #[derive(Clone, Default)]
    pub struct Goods {
        /// Added to the moves that are left.
        #[schema(value_type = Option<i32>, minimum = 0, maximum = 1000)]
        pub moves: Option<i64>,
        /// Up to 1,000 of each.
        pub boosters: Option<Boosters>,
        /// Specials such as `bomb`, each named as often as it is given.
        #[schema(value_type = Option<Vec<String>>, max_items = 32)]
        pub specials: Option<Vec<Special>>,
        /// Added to the countdown of each piece that has one.
        #[schema(value_type = Option<i32>, minimum = 0, maximum = 1000)]
        pub countdown: Option<i64>,
        /// How many more times the game may wait for help.
        #[schema(value_type = Option<i32>, minimum = 0, maximum = 1000)]
        pub continues: Option<i64>,
    }
}

impl Blank for Goods {
    fn is_blank(&self) -> bool {
        self.numbers() == [0; 3] && self.boosters.is_blank() && self.specials.is_blank()
    }
}

impl Goods {
    /// A grant's amounts, without its id.
    pub fn of(grant: &Grant) -> Self {
        Self {
            moves: given(Some(grant.moves.into())),
            boosters: Boosters::unless_empty(grant.boosters),
            specials: given(Some(grant.specials.clone())),
            countdown: given(Some(grant.countdown.into())),
            continues: given(Some(grant.continues.into())),
        }
    }

    fn numbers(&self) -> [i64; 3] {
        [self.moves, self.countdown, self.continues].map(|number| number.unwrap_or(0))
    }

    /// The grant of these goods. It fails if they are empty, or over a grant's limits.
    pub fn grant(self, grant_id: &str) -> Result<Action, Error> {
        check_label("grant_id", grant_id, 1)?;
        // JSON spells each in six bytes, and a game of such grants would outgrow the replay routes.
        if grant_id.contains(char::is_control) {
            return Err(Error::request("grant_id", "must not contain control characters"));
        }
        if self.is_blank() {
            let detail =
                "the grant is empty; give moves, boosters, specials, countdown or continues";
            return Err(Error::request("moves", detail));
        }
        let amount = |field, value: Option<i64>| within(field, value.unwrap_or(0), 0..=MAX_AMOUNT);
        Ok(Action::Grant(Box::new(Grant {
            id: grant_id.into(),
            moves: amount("moves", self.moves)?,
            boosters: self.boosters.unwrap_or_default().read()?,
            specials: at_most("specials", self.specials, MAX_SPECIALS)?,
            countdown: amount("countdown", self.countdown)?,
            continues: amount("continues", self.continues)?,
        })))
    }

    /// The lesser amount of each thing.
    pub fn least(self, other: &Self) -> Self {
        let [moves, countdown, continues] =
            std::array::from_fn(|at| given(Some(self.numbers()[at].min(other.numbers()[at]))));
        let [mut stock, limit] = [self.stock(), other.stock()];
        Booster::ALL
            .iter()
            .for_each(|&booster| stock[booster] = stock[booster].min(limit[booster]));
        let (mut specials, mut unmatched) =
            (self.specials.unwrap_or_default(), other.specials.clone().unwrap_or_default());
        specials.retain(|special| {
            unmatched
                .iter()
                .position(|other| other == special)
                .map(|at| unmatched.remove(at))
                .is_some()
        });
        let (boosters, specials) = (Boosters::unless_empty(stock), given(Some(specials)));
        Self { moves, boosters, specials, countdown, continues }
    }

    fn stock(&self) -> Stock {
        self.boosters.and_then(|boosters| boosters.read().ok()).unwrap_or_default()
    }

    /// Takes `other` away. Gives nothing if it has more of something.
    pub fn without(mut self, other: &Self) -> Option<Self> {
        let left: [i64; 3] = std::array::from_fn(|at| self.numbers()[at] - other.numbers()[at]);
        let [mut stock, taken] = [self.stock(), other.stock()];
        for &booster in Booster::ALL {
            stock[booster] = stock[booster].checked_sub(taken[booster])?;
        }
        let mut specials = self.specials.take().unwrap_or_default();
        for taken in other.specials.iter().flatten() {
            specials.remove(specials.iter().position(|special| special == taken)?);
        }
        let [moves, countdown, continues] = left.map(|number| given(Some(number)));
        left.iter().all(|&number| number >= 0).then(|| Self {
            moves,
            countdown,
            continues,
            boosters: Boosters::unless_empty(stock),
            specials: given(Some(specials)),
        })
    }
}
