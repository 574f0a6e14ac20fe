//! Playing a record again, and checking what it claims.

pub mod record;
pub mod verdict;

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::value::RawValue;

use self::verdict::{Divergence, Granted, Judgement, ReplayedTurn, Verdict, VerdictJson};
use crate::engine::{Action, Status, Stock};
use crate::game::Game;
use crate::wire::board::BoardJson;
use crate::wire::boosters::Boosters;
use crate::wire::claims::{Claim, Claims};
use crate::wire::json::{self, check_label, check_optional_label, given};
use crate::wire::level::check_rules;
use crate::wire::moves::RecordedMove;
use crate::wire::record::RecordJson;
use crate::wire::{Code, Error};

/// Checks one record, given as JSON. It needs no server and no database.
///
/// `Valid` means that the record agrees with itself. Still compare its `level_hash`, its
/// `commitment`, its `deal` and its grants with what you issued.
pub fn verify(record: impl AsRef<[u8]>) -> Verdict {
    let record = record.as_ref();
    Verdict(
        check(record, &mut Budget::unlimited()).unwrap_or_else(|error| unverifiable(record, error)),
    )
}

/// What a request may still spend. The rules bound each record; this bounds their sum.
pub struct Budget {
    /// The work that is left, in the units of `State::work`.
    pub work: u64,
    /// The bytes left for `turns`, if they are wanted.
    pub step_bytes: Option<usize>,
    pub exceeded: bool,
}

impl Budget {
    pub fn unlimited() -> Self {
        Self { work: u64::MAX, step_bytes: None, exceeded: false }
    }

    fn exceed(&mut self, detail: &str) -> Error {
        self.exceeded = true;
        Error::new(Code::TooLarge, detail)
    }

    fn spend(&mut self, work: u64) -> Result<(), Error> {
        self.check_work(work)?;
        self.work -= work;
        Ok(())
    }

    fn check_work(&mut self, spent: u64) -> Result<(), Error> {
        if spent > self.work {
            return Err(self.exceed("these records are over the budget of work for one request; send fewer at a time, as any one record fits"));
        }
        Ok(())
    }
}

/// What can be read of a record that cannot be read whole.
#[derive(Default, Deserialize)]
struct Outline<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    rules: Option<&'a RawValue>,
}

impl<'a> Outline<'a> {
    fn of(record: &'a [u8]) -> Self {
        json::parse(record).unwrap_or_default()
    }
}

pub fn unverifiable(record: &[u8], error: Error) -> VerdictJson {
    let id = Outline::of(record).id.and_then(|id| serde_json::from_str::<String>(id.get()).ok());
    VerdictJson::unverifiable(id.filter(|id| check_label("id", id, 0).is_ok()), error)
}

/// Replays a record. An error means that the record is unverifiable, or that the budget is exceeded.
pub fn check(json: &[u8], budget: &mut Budget) -> Result<VerdictJson, Error> {
    let mut record: RecordJson = json::parse(json).or_else(|error| {
        // Newer rules explain a field that we do not know better than the field does.
        check_rules(
            Outline::of(json).rules.and_then(|rules| json::parse(rules.get().as_bytes()).ok()),
        )?;
        Err(error)
    })?;
    check_rules(record.rules)?;
    let level = record.level.parse()?;
    check_optional_label("id", record.id.as_deref())?;
    let seed = given(record.seed.take()).ok_or_else(|| {
        Error::request("seed", "is required; a served record has it once the game has ended")
    })?;
    // A later release may have more statuses, so one that we do not know is no false claim.
    let unknown = || Error::request("status", "is not a status that this release knows");
    let status = given(record.status.take())
        .map(|name| Status::named(&name).ok_or_else(unknown))
        .transpose()?;
    let actions = record.actions()?;
    let level = match record.accept(level) {
        Ok(level) => level,
        Err(error) => return budget.spend(error.work).and(Err(error)),
    };
    let RecordJson { id, deal, commitment, moves, score, digest, .. } = record;
    let deal = given(deal).map(|deal| deal.0);

    let mut replay = Replay::new(Game::with_deal(&level, &seed.0, deal.as_deref())?);
    let first_board = budget.step_bytes.map(|_| replay.game.board().0);
    let committed = Claim::check(
        commitment,
        replay.game.commitment,
        "commitment_mismatch",
        "the seed's SHA-256",
    );
    let mut divergence = committed.err().map(|(reason, detail)| diverge(reason, detail));
    if divergence.is_none() {
        divergence = replay.play_all(&actions, &moves, budget)?;
    }
    budget.spend(replay.game.state.work())?;

    match divergence.as_ref().map(|divergence| divergence.index) {
        // A move with a false claim has been played. Going back is rare, and spares a copy of every turn.
        Some(Some(index)) if replay.game.turn() > index => {
            replay.game = Game::with_deal(&level, &seed.0, deal.as_deref())?;
            replay.turns.truncate(index as usize);
            for action in &actions[..index as usize] {
                replay.game.apply(action).expect("this move was legal a moment ago");
            }
        }
        Some(_) => {}
        None => divergence = replay.check_end(Claims { score, digest }, status).err(),
    }
    Ok(VerdictJson { deal, ..replay.into_verdict(id, &actions, divergence, first_board) })
}

struct Replay {
    game: Game,
    turns: Vec<ReplayedTurn>,
}

impl Replay {
    fn new(game: Game) -> Self {
        Self { game, turns: Vec::new() }
    }

    /// Stops at the first move that is illegal, or whose claims are false.
    fn play_all(
        &mut self,
        actions: &[Action],
        claims: &[RecordedMove],
        budget: &mut Budget,
    ) -> Result<Option<Divergence>, Error> {
        let mut grants = HashSet::new();
        for (index, (action, recorded)) in (0..).zip(actions.iter().zip(claims)) {
            let checked = match action {
                Action::Grant(grant) if !grants.insert(&grant.id) => {
                    Err(diverge("duplicate_grant", "an earlier move has this grant_id".to_owned()))
                }
                _ => self
                    .play(action, budget.step_bytes.is_some())
                    .and_then(|()| self.check_totals(recorded.claims())),
            };
            if let Err(divergence) = checked {
                return Ok(Some(Divergence { index: Some(index), ..divergence }));
            }
            budget.check_work(self.game.state.work())?;
            if let (Some(bytes), Some(last)) = (budget.step_bytes, self.turns.last()) {
                let left = bytes.checked_sub(json::length(last));
                let detail = "the steps are over the budget of answer bytes for one request; leave out steps=true, or send fewer moves";
                budget.step_bytes = Some(left.ok_or_else(|| budget.exceed(detail))?);
            }
        }
        Ok(None)
    }

    #[inline]
    fn play(&mut self, action: &Action, with_steps: bool) -> Result<(), Divergence> {
        let played = if with_steps {
            let turn = self.game.play_recorded(action);
            turn.map(|turn| {
                self.turns.push(ReplayedTurn {
                    turn,
                    score: self.game.score(),
                    board: self.game.board().0,
                })
            })
        } else {
            self.game.apply(action).map(drop)
        };
        played.map_err(|refusal| diverge(refusal.code(), refusal.to_string()))
    }

    #[inline]
    fn check_totals(&self, claims: Claims) -> Result<(), Divergence> {
        claims
            .check(self.game.score(), self.game.digest)
            .map_err(|(reason, detail)| diverge(reason, detail))
    }

    fn check_end(&mut self, claims: Claims, status: Option<Status>) -> Result<(), Divergence> {
        self.check_totals(claims)?;
        let Some(claimed) = status else { return Ok(()) };
        let mut judged = self.game.clone();
        if claimed.is_over() {
            judged.finish();
        }
        if judged.status() != claimed {
            let (actual, claimed) = (judged.status().name(), claimed.name());
            let detail = format!("the status is {actual}, but the record claims {claimed}");
            return Err(diverge("status_mismatch", detail));
        }
        self.game = judged;
        Ok(())
    }

    fn into_verdict(
        self,
        id: Option<String>,
        actions: &[Action],
        divergence: Option<Divergence>,
        first_board: Option<BoardJson>,
    ) -> VerdictJson {
        let Self { game, turns } = self;
        let (played, mut used) = (&actions[..game.turn() as usize], Stock::default());
        for action in played {
            if let Action::Boost(boost) = action {
                used[boost.booster()] += 1;
            }
        }
        VerdictJson {
            result: if divergence.is_some() { Judgement::Invalid } else { Judgement::Valid },
            id,
            rules: Some(game.level.rules()),
            level_hash: Some(game.level.raw_hash()),
            commitment: Some(game.commitment),
            deal: None,
            turn: Some(game.turn()),
            score: Some(game.score()),
            status: Some(game.status().name()),
            stars: game.view().stars(),
            digest: Some(game.digest),
            board: Some(game.board().0),
            boosters_used: Boosters::unless_empty(used),
            granted: Granted::of(played.iter()),
            divergence,
            turns: first_board.is_some().then_some(turns),
            first_board,
            screen: None,
        }
    }
}

fn diverge(reason: &'static str, detail: String) -> Divergence {
    Divergence { index: None, reason, detail }
}
