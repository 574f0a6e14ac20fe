//! The text that, with the level and the moves, decides a game.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::Error;
use super::json::{Blank, check_label};

/// Beyond this number, JavaScript and many JSON tools round a number.
const LARGEST_NUMBER: u64 = (1 << 53) - 1;
const EXPECTED: &str = "a string, or a whole number from 0 to 2^53 - 1";

/// A seed, or a deal. It has no `Debug` or `Display`, so that it cannot slip into a log line or an error.
#[derive(Clone, Serialize)]
pub struct Seed(pub String);

impl Seed {
    pub fn check(text: &str) -> Result<(), Error> {
        check_label("seed", text, 1)
    }

    pub fn check_deal(text: Option<&str>) -> Result<(), Error> {
        text.map_or(Ok(()), |text| check_label("deal", text, 1))
    }
}

impl Blank for Seed {
    fn is_blank(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(SeedVisitor)
    }
}

struct SeedVisitor;

/// Serde's own errors would quote the number.
fn bad_number<E: de::Error>() -> E {
    E::custom(format_args!("must be {EXPECTED}"))
}

impl Visitor<'_> for SeedVisitor {
    type Value = Seed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(EXPECTED)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Seed, E> {
        Ok(Seed(text.to_owned()))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Seed, E> {
        (number <= LARGEST_NUMBER).then(|| Seed(number.to_string())).ok_or_else(bad_number)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Seed, E> {
        self.visit_u64(number.try_into().map_err(|_| bad_number())?)
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<Seed, E> {
        Err(bad_number())
    }
}
