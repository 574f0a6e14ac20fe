//! The amounts of a grant, apart from any game.

use super::Error;
use super::boosters::Boosters;
use super::json::{Blank, given, strict_object};
use super::moves::read_grant;
use crate::engine::{Action, Booster, Grant, Special};

strict_object! {
    /// What a grant can give.
    #[derive(Clone, Default)]
    pub struct Goods {
        #[schema(value_type = Option<i32>, minimum = 0, maximum = 1000)]
        moves: Option<i64>,
        /// Up to 1,000 of each.
        boosters: Option<Boosters>,
        /// Specials such as `bomb`, each named as often as it is given.
        #[schema(value_type = Option<Vec<String>>, max_items = 32)]
        specials: Option<Vec<Special>>,
    }
}

impl Blank for Goods {
    fn is_blank(&self) -> bool {
        self.moves.is_blank() && self.boosters.is_blank() && self.specials.is_blank()
    }
}

impl Goods {
    pub fn of(grant: &Grant) -> Self {
        Self {
            moves: given(Some(grant.moves.into())),
            boosters: Boosters::unless_empty(grant.boosters),
            specials: given(Some(grant.specials.clone())),
        }
    }

    /// The grant of these goods. It fails if they are empty, or over a grant's limits.
    pub fn grant(self, grant_id: &str) -> Result<Action, Error> {
        read_grant(grant_id.into(), self.moves, self.boosters, self.specials)
    }

    /// Takes `other` away. Gives nothing if it has more of something.
    pub fn without(mut self, other: &Self) -> Option<Self> {
        let moves = self.moves.unwrap_or(0) - other.moves.unwrap_or(0);
        let [mut stock, taken] = [self.boosters, other.boosters]
            .map(|all| all.and_then(|all| all.read().ok()).unwrap_or_default());
        for &booster in Booster::ALL {
            stock[booster] = stock[booster].checked_sub(taken[booster])?;
        }
        let mut specials = self.specials.take().unwrap_or_default();
        for taken in other.specials.iter().flatten() {
            specials.remove(specials.iter().position(|special| special == taken)?);
        }
        (moves >= 0).then(|| Self {
            moves: given(Some(moves)),
            boosters: Boosters::unless_empty(stock),
            specials: given(Some(specials)),
        })
    }
}
