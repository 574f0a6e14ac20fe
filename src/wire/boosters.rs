//! Counts of boosters in JSON.

use super::Error;
use super::json::{Blank, strict_object, within};
use crate::engine::{Booster, Rules, Stock, Switch};

/// The most of anything that one grant gives, and of each booster that a level does.
pub const MAX_AMOUNT: u32 = 1000;

macro_rules! boosters {
    ($($field:ident: $booster:ident,)+) => {
        strict_object! {
            /// A count for each booster. The list may grow.
            #[derive(Clone, Copy, Debug, Default)]
            pub struct Boosters {$(
                #[schema(value_type = Option<i32>, minimum = 0)]
                $field: Option<i64>,
            )+}
        }

        impl Boosters {
            pub fn read_up_to(self, most: u32) -> Result<Stock, Error> {
                let mut stock = Stock::default();
                $(
                    let field = concat!("boosters.", stringify!($field));
                    stock[Booster::$booster] = within(field, self.$field.unwrap_or(0), 0..=most)?;
                )+
                Ok(stock)
            }

            fn of(stock: Stock, shown: impl Fn(Booster) -> bool) -> Self {
                Self { $($field: shown(Booster::$booster).then_some(stock[Booster::$booster].into()),)+ }
            }
        }

        impl Blank for Boosters {
            fn is_blank(&self) -> bool {
                $(self.$field.is_blank())&&+
            }
        }
    };
}

// In the order of the canonical form.
boosters! {
    column: Column,
    free_swap: FreeSwap,
    hammer: Hammer,
    row: Row,
    shuffle: Shuffle,
}

impl Boosters {
    /// Reads those of a level or a grant.
    pub fn read(self) -> Result<Stock, Error> {
        self.read_up_to(MAX_AMOUNT)
    }

    /// Every booster that these rules have.
    pub fn with_zeros(stock: Stock, rules: Rules) -> Self {
        Self::of(stock, |booster| {
            rules.has(Switch::MoreBoosters) || Booster::BY_RULES.0.contains(&booster)
        })
    }

    pub fn unless_empty(stock: Stock) -> Option<Self> {
        (!stock.is_empty()).then(|| Self::of(stock, |booster| stock[booster] > 0))
    }
}
