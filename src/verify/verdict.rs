//! What a replay found.

use serde::Serialize;
use serde_json::value::RawValue;

use crate::engine::{Action, Stock, named};
use crate::wire::Error;
use crate::wire::board::BoardJson;
use crate::wire::boosters::Boosters;
use crate::wire::hash::Hash;
use crate::wire::json;
use crate::wire::turn::TurnJson;

named! {
    /// The `result` of a [`Verdict`].
    #[non_exhaustive]
    pub enum Judgement {
        /// Every move is legal, and every claim is true.
        Valid = "valid",
        /// A move is illegal, or a claim is false.
        Invalid = "invalid",
        /// The record cannot be read, has no seed or needs newer rules. That is no sign of cheating.
        Unverifiable = "unverifiable",
    }
}

/// The result of [`verify`](crate::verify).
#[derive(Clone, Debug)]
pub struct Verdict(pub(crate) VerdictJson);

impl Verdict {
    /// Valid, invalid or unverifiable.
    pub fn result(&self) -> Judgement {
        self.0.result
    }

    /// Unless the record is valid: a stable code for why not, such as `digest_mismatch`.
    pub fn reason(&self) -> Option<&str> {
        Some(self.0.divergence.as_ref()?.reason)
    }

    /// The first bad move, from 0. There is none where a claim about the whole record fails.
    pub fn index(&self) -> Option<u32> {
        self.0.divergence.as_ref()?.index
    }

    /// The score after the last good move, if the record could be replayed.
    pub fn score(&self) -> Option<u64> {
        self.0.score
    }

    /// The whole verdict, as `POST /replays` sends it.
    pub fn to_json(&self) -> String {
        json::write(&self.0)
    }
}

/// What a replay found, and the game after its last good move.
/// An `unverifiable` verdict has only `result`, `id` and `divergence`.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[schema(as = Verdict)]
pub struct VerdictJson {
    /// `valid`, `invalid` or `unverifiable`. The list may grow.
    #[serde(serialize_with = "write_name")]
    #[schema(value_type = String)]
    pub result: Judgement,
    /// The record's, if it had one.
    pub id: Option<String>,
    pub rules: Option<u32>,
    /// Compare it with that of the level that you issued.
    #[schema(value_type = Option<String>)]
    pub level_hash: Option<Hash>,
    /// Compare it with that of the game that you issued.
    #[schema(value_type = Option<String>)]
    pub commitment: Option<Hash>,
    /// The record's, if it had one. Compare it with that of the game that you issued, since it chooses the first board.
    pub deal: Option<String>,
    pub turn: Option<u32>,
    pub score: Option<u64>,
    /// As in a game.
    pub status: Option<&'static str>,
    pub stars: Option<u8>,
    #[schema(value_type = Option<String>)]
    pub digest: Option<Hash>,
    pub board: Option<BoardJson>,
    pub boosters_used: Option<Boosters>,
    pub granted: Option<Granted>,
    pub divergence: Option<Divergence>,
    /// With `?steps=true`: the board as dealt.
    pub first_board: Option<BoardJson>,
    /// With `?steps=true`: each good move.
    pub turns: Option<Vec<ReplayedTurn>>,
    /// With `?screen=true`, for a valid record.
    // As text, so that a program that never screens does without the code that writes one.
    #[schema(value_type = Option<crate::wire::screen::Screen>)]
    pub screen: Option<Box<RawValue>>,
}

fn write_name<S: serde::Serializer>(result: &Judgement, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(result.name())
}

impl VerdictJson {
    pub fn unverifiable(id: Option<String>, error: Error) -> Self {
        Self {
            result: Judgement::Unverifiable,
            id,
            rules: None,
            level_hash: None,
            commitment: None,
            deal: None,
            turn: None,
            score: None,
            status: None,
            stars: None,
            digest: None,
            board: None,
            boosters_used: None,
            granted: None,
            divergence: Some(Divergence {
                index: None,
                reason: error.code(),
                detail: error.to_string(),
            }),
            first_board: None,
            turns: None,
            screen: None,
        }
    }
}

/// The first thing wrong with a record.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Divergence {
    /// The first bad move, from 0. Left out where the fault is in the record as a whole.
    pub index: Option<u32>,
    /// An error's code, or `score_mismatch`, `digest_mismatch`, `commitment_mismatch`,
    /// `status_mismatch` or `duplicate_grant`. The list may grow.
    pub reason: &'static str,
    pub detail: String,
}

/// The sum of a record's grants. Compare it with what was paid for.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Granted {
    pub moves: u32,
    pub boosters: Boosters,
    /// How many, if any.
    pub specials: Option<u32>,
    pub countdown: Option<u32>,
    pub continues: Option<u32>,
}

impl Granted {
    /// The sum of the grants among some actions, if there are any.
    pub fn of<'a>(actions: impl Iterator<Item = &'a Action>) -> Option<Self> {
        let (mut sums, mut boosters, mut any) = ([0; 4], Stock::default(), false);
        for action in actions {
            let Action::Grant(grant) = action else { continue };
            let amounts =
                [grant.moves, grant.specials.len() as u32, grant.countdown, grant.continues];
            sums.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += amount);
            boosters.add(grant.boosters);
            any = true;
        }
        let [_, specials, countdown, continues] = sums.map(|sum| (sum > 0).then_some(sum));
        let boosters = Boosters::unless_empty(boosters).unwrap_or_default();
        any.then_some(Self { moves: sums[0], boosters, specials, countdown, continues })
    }
}

/// A move of a record, played again.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct ReplayedTurn {
    #[serde(flatten)]
    pub turn: TurnJson,
    /// The total after this move.
    pub score: u64,
    /// After this move, and any shuffle.
    pub board: BoardJson,
}
