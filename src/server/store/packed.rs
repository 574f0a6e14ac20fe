//! An ended game's moves in about 11 bytes each. Scores and digests are left to the replay, which the
//! start of each digest keeps honest.
//!
//! The bytes are postcard's, of a list of [`PackedMove`]. They are stored, so the types here never change.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::StoreError;
use super::rows::{Check, StoredMove};
use super::time::Time;
use crate::engine::{Action, Swap};
use crate::wire::moves::Move;

#[derive(Serialize, Deserialize)]
struct PackedMove<'a> {
    #[serde(borrow)]
    played: Played<'a>,
    /// Since the move before, or for the first since 1970.
    milliseconds: i64,
    digest: [u8; 4],
}

#[derive(Serialize, Deserialize)]
enum Played<'a> {
    Swap([u8; 4]),
    Json(&'a str),
}

impl<'a> Played<'a> {
    /// A swap is taken apart only if that gives back the very same text.
    fn of(json: &'a str) -> Self {
        let swap = match Move::from_json(json) {
            Ok(Move(Action::Swap(Swap { from, to }))) => {
                Some(Self::Swap([from.row, from.col, to.row, to.col].map(|number| number as u8)))
            }
            _ => None,
        };
        swap.filter(|swap| swap.json() == json).unwrap_or(Self::Json(json))
    }

    fn json(&self) -> String {
        match *self {
            Self::Swap([row, col, to_row, to_col]) => format!(
                r#"{{"kind":"swap","from":{{"row":{row},"col":{col}}},"to":{{"row":{to_row},"col":{to_col}}}}}"#
            ),
            Self::Json(json) => json.into(),
        }
    }
}

pub fn pack(moves: &[StoredMove]) -> Vec<u8> {
    let mut before = 0;
    let entries = moves.iter().map(|StoredMove { json, check, played_at }| PackedMove {
        played: Played::of(json),
        milliseconds: played_at.0.wrapping_sub(std::mem::replace(&mut before, played_at.0)),
        digest: check.start_of_digest(),
    });
    postcard::to_allocvec(&Vec::from_iter(entries)).expect("a list has a length")
}

/// The moves that were played from these turns.
pub fn unpack(packed: &[u8], turns: Range<u32>) -> Result<Vec<StoredMove>, StoreError> {
    let entries: Vec<PackedMove<'_>> = postcard::from_bytes(packed)
        .map_err(|_| StoreError::Unreadable("its packed moves cannot be read".into()))?;
    let timed = entries.iter().scan(0_i64, |time, entry| {
        *time = time.wrapping_add(entry.milliseconds);
        Some((entry, Time(*time)))
    });
    let read = |(entry, played_at): (&PackedMove<'_>, _)| StoredMove {
        json: entry.played.json(),
        check: Check::Short(entry.digest),
        played_at,
    };
    Ok(timed.skip(turns.start as usize).take(turns.len()).map(read).collect())
}

#[test]
fn any_moves_at_any_times_come_back_as_they_were_and_cut_bytes_are_refused() {
    let mut dice = fastrand::Rng::with_seed(1);
    let spelt = |one: &StoredMove| (one.json.clone(), one.check.start_of_digest(), one.played_at);
    for _ in 0..200 {
        let moves = Vec::from_iter((0..dice.usize(1..40)).map(|_| {
            let [from, to] = [(); 2].map(|()| crate::Pos::new(dice.i32(-1..300), dice.i32(0..32)));
            let swap = Move::from(Swap { from, to }).to_json();
            let others = [swap.replace(',', ", "), Move::tap(from).to_json(), "not JSON".into()];
            let json = if dice.bool() { swap } else { dice.choice(others).unwrap() };
            StoredMove {
                json,
                check: Check::Short(dice.u32(..).to_be_bytes()),
                played_at: Time(dice.i64(..)),
            }
        }));
        let (packed, start) = (pack(&moves), dice.usize(..moves.len()));
        let end = dice.usize(start..=moves.len());
        let read = unpack(&packed, start as u32..end as u32).unwrap();
        assert!(read.iter().map(spelt).eq(moves[start..end].iter().map(spelt)));
        assert!(unpack(&packed[..dice.usize(..packed.len())], 0..1).is_err());
    }
}
