//! A player's games on one device, dealt from passes.

mod pass;
mod state;
mod sync;

use match3::internal::device::{self, Goods, move_of};
use match3::{Game, Level, Move};
use serde::Serialize;

use super::ledger::{Ledger, OWN_GRANT, damaged};
use super::operation::{Operation, Told, Verb, stale_turn, wrong_verb};
use super::report::{Report, acknowledge};
use crate::failure::Failure;
use crate::json::{Raw, object, parse, raw, with_fields, write};
use pass::Pass;
use state::{Entry, Saga, Summary, Win};

/// A journal this long starts no game, so that it never outgrows an input and can always be synced.
const MAX_BYTES: usize = crate::MATCH3_MAX_INPUT / 2;

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct View<'a> {
    /// These two are of the game that was started last.
    state: Option<Raw>,
    level: Option<Raw>,
    games: Vec<&'a Summary>,
    best: Vec<Win>,
    allowance: Goods,
    games_left: u32,
    synced: bool,
    dropped: &'a Vec<Report>,
}

object! {
    /// An entry of `GET /levels?full=true`.
    struct Listed requiring "name level level_hash" {
        name: String,
        level: Raw,
        level_hash: String,
    }
}

pub fn run(operation: Operation, save: Option<&str>) -> Result<(Told, String), Failure> {
    let mut saga = save.map_or_else(|| Ok(Saga::default()), Saga::read)?;
    let (mut told, now) = (Told::default(), operation.now.clone());
    match operation.op {
        Verb::Open => {}
        Verb::AddPass => saga.add_pass(Pass::given(&operation.input)?),
        Verb::Start if save.map_or(0, str::len) > MAX_BYTES => {
            let detail =
                "this device holds as many games as it can; sync, and acknowledge what was dropped";
            return Err(Failure::new("journal_full", detail));
        }
        Verb::Start => saga.start(&operation)?,
        Verb::Play => told.turns = Some(saga.play(&operation)?),
        Verb::Finish => saga.finish(saga.in_play(&operation)?)?,
        Verb::Acknowledge => acknowledge(&mut saga.dropped, &operation.seen),
        Verb::Sync => saga.sync(operation, &mut told)?,
        Verb::Begin | Verb::Follow | Verb::Record => return Err(wrong_verb()),
    }
    saga.tidy();
    told.view = Some(saga.view(&now));
    Ok((told, saga.write()))
}

impl Saga {
    fn current_index(&self) -> Option<usize> {
        self.game_index(self.current.as_ref()?)
    }

    /// The index of the operation's game, unless another tab has started another.
    fn in_play(&self, operation: &Operation) -> Result<usize, Failure> {
        self.current_index().filter(|_| operation.id == self.current).ok_or_else(stale_turn)
    }

    /// A pass that is known only takes the token.
    fn add_pass(&mut self, pass: Pass) {
        match self.pass_index(&pass.id) {
            Some(known) => self.passes[known].token = pass.token,
            None => self.passes.push(pass),
        }
    }

    fn start(&mut self, operation: &Operation) -> Result<(), Failure> {
        // A level's version is good for the pass that fetched it, and may be too old for a later one.
        let pass = operation.levels_of.as_ref().and_then(|id| self.pass_index(id));
        let Some(pass) = pass.filter(|&pass| self.passes[pass].games_left(&operation.now) > 0)
        else {
            let detail =
                "this device has no pass with a game left, or not its levels; add one, and sync";
            return Err(Failure::new("no_pass", detail));
        };
        if operation.input.is_empty() {
            return Err(Failure::new("level_not_found", "this device has no level of that name"));
        }
        let Listed { name, level, level_hash } = parse(&operation.input)?;
        if Level::from_json(level.get())?.hash() != level_hash {
            return Err(damaged("the level is not that of its level_hash; fetch the levels again"));
        }
        if let Some(before) = self.current_index() {
            self.finish(before)?;
        }
        let pass = &mut self.passes[pass];
        let (id, seed) = pass.deal();
        self.games.push(Entry {
            summary: Summary::new(id.clone(), name),
            pass: pass.id.clone(),
            number: pass.dealt,
            level_hash,
            known: false,
            ledger: String::new(),
        });
        self.current = Some(id.clone());
        let mut ledger = Ledger::new(id, level, seed);
        ledger.on_pass = true;
        self.keep(self.games.len() - 1, ledger)
    }

    fn finish(&mut self, index: usize) -> Result<(), Failure> {
        let Some((mut ledger, _)) = self.open(index) else { return Ok(()) };
        ledger.finish()?;
        self.keep(index, ledger)
    }

    /// Gives the turns. A booster that the game lacks comes out of the allowance, in a turn of its own.
    fn play(&mut self, operation: &Operation) -> Result<Vec<Raw>, Failure> {
        let index = self.in_play(operation)?;
        let (mut ledger, mut game) = self.open(index).ok_or_else(stale_turn)?;
        operation.check_board(&game)?;
        let played = read_move(&operation.input)?;
        let pass = self.pass_index(&self.games[index].pass).map(|pass| &mut self.passes[pass]);
        let mut turns = Vec::new();
        if let Some(goods) = device::goods_of(&played) {
            turns.push(grant(&mut ledger, &mut game, pass, goods)?);
        } else {
            if let Some(booster) = played.booster().filter(|&it| game.view().boosters(it) == 0) {
                let goods = parse(&format!(r#"{{"boosters":{{"{}":1}}}}"#, booster.name()))?;
                // With none left, the boost is refused below, as it is on the server.
                turns.extend(grant(&mut ledger, &mut game, pass, goods).ok());
            }
            turns.push(ledger.play(&mut game, &played)?);
        }
        self.keep(index, ledger)?;
        Ok(turns)
    }

    fn view(&mut self, now: &str) -> Raw {
        let (mut state, mut level, mut pass) = (None, None, self.passes.len().checked_sub(1));
        if let Some(index) = self.current_index()
            && let Some((ledger, game)) = self.open(index)
        {
            state = Some(raw(ledger.state(&game)));
            level = Some(raw(game.view().level().to_json()));
            if game.view().end_reason().is_none() {
                pass = self.pass_index(&self.games[index].pass);
            }
        }
        let games: Vec<_> = self.games.iter().map(|entry| &entry.summary).collect();
        raw(write(&View {
            state,
            level,
            best: self.best(),
            allowance: pass.map(|pass| self.passes[pass].allowance()).unwrap_or_default(),
            games_left: self.passes.last().map_or(0, |pass| pass.games_left(now)),
            synced: games.iter().all(|game| game.synced)
                && !self.passes.iter().any(Pass::owes_games),
            games,
            dropped: &self.dropped,
        }))
    }
}

/// A caller need not name its grant, since [`grant`] does.
fn read_move(json: &str) -> Result<Move, Failure> {
    Ok(Move::from_json(json).or_else(|error| match error.field() {
        Some("grant_id") => {
            Move::from_json(with_fields(json.trim_ascii().into(), &[r#""grant_id":"?""#]))
                .or(Err(error))
        }
        _ => Err(error),
    })?)
}

/// Plays a grant out of a pass's allowance.
fn grant(
    ledger: &mut Ledger,
    game: &mut Game,
    pass: Option<&mut Pass>,
    goods: Goods,
) -> Result<Raw, Failure> {
    let left = pass.as_ref().and_then(|pass| pass.allowance().without(&goods));
    let (Some(pass), Some(left)) = (pass, left) else {
        return Err(Failure::new("over_allowance", "this grant is more than the pass has left"));
    };
    // A restore can shorten a game, so its turn alone may name an earlier grant.
    let (line, mut number) = (ledger.line(), game.turn());
    let is_used =
        |id: &str| line.iter().any(|it| move_of(it).is_ok_and(|it| it.grant_id() == Some(id)));
    while is_used(&format!("{OWN_GRANT}{number}")) {
        number += 1;
    }
    let turn = ledger.play(game, &device::grant(goods, &format!("{OWN_GRANT}{number}"))?)?;
    pass.left = left;
    Ok(turn)
}
