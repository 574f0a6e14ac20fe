//! One offline game that a backend created.

use match3::Move;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::answer::Served;
use super::exchange::{Asked, Next};
use super::ledger::{FORMAT, Ledger, Version, damaged, later_format};
use super::operation::{Operation, Told, Verb, wrong_verb};
use super::report::{Report, acknowledge};
use crate::failure::Failure;
use crate::json::{Raw, parse, raw, write};

/// The longest game is 34 full batches. The rest is for smaller ones, and for other devices that get in between.
const MAX_ROUNDS: u32 = 500;

#[derive(Serialize)]
struct View<'a> {
    state: Raw,
    level: Raw,
    unsent: u32,
    synced_turn: u32,
    synced: bool,
    dropped: &'a Vec<Report>,
}

pub fn run(mut operation: Operation, save: Option<&str>) -> Result<(Told, String), Failure> {
    let mut told = Told::default();
    let mut ledger = match (save, operation.op) {
        (Some(save), _) => read(save).map_err(|failure| match &*failure.code {
            "game_damaged" => failure,
            _ => damaged(&failure.detail),
        })?,
        (None, Verb::Begin) => match begin(&mut operation, &mut told)? {
            Some(ledger) => ledger,
            None => return Ok((told, String::new())),
        },
        _ => return Err(Failure::new("game_not_found", "the game is not on this device")),
    };
    ledger.token = operation.token.take().or(ledger.token);
    ledger.id = operation.id.take().unwrap_or(ledger.id);

    let mut played_on = None;
    match operation.op {
        Verb::Begin | Verb::Open => {}
        Verb::Record => told.record = Some(ledger.record()?),
        Verb::Play => {
            let (game, played) =
                (played_on.insert(ledger.replay()?), Move::from_json(&operation.input)?);
            operation.check_board(game)?;
            if played.grant_id().is_some() {
                return Err(Failure::new("forbidden", "only a backend can grant"));
            }
            told.turns = Some(vec![ledger.play(game, &played)?]);
        }
        Verb::Follow => follow(&mut ledger, Served::read(&operation.input)?)?,
        Verb::Finish => ledger.finish()?,
        Verb::Acknowledge => acknowledge(&mut ledger.dropped, &operation.seen),
        Verb::Sync => sync(&mut ledger, operation, &mut told)?,
        Verb::AddPass | Verb::Start => return Err(wrong_verb()),
    }
    let game = played_on.map_or_else(|| ledger.replay(), Ok)?;
    told.view = Some(raw(write(&View {
        state: raw(ledger.state(&game)),
        level: raw(game.view().level().to_json()),
        unsent: ledger.unsent.len() as u32,
        synced_turn: ledger.confirmed.len() as u32,
        synced: !ledger.has_news() && !ledger.missing,
        dropped: &ledger.dropped,
    })));
    Ok((told, write(&ledger)))
}

fn read(save: &str) -> Result<Ledger, Failure> {
    match parse(save)? {
        Version { format: Some(FORMAT), .. } => parse(save),
        Version { format: None, synced_turn: Some(synced), record: Some(record), id } => {
            let record = Served::read(record.get())?;
            let mut ledger = Ledger::like(id, &record)?;
            follow(&mut ledger, record)?;
            let unsent = ledger.unsent.split_off(ledger.unsent.len().min(synced as usize));
            ledger.confirmed = std::mem::replace(&mut ledger.unsent, unsent);
            Ok(ledger)
        }
        _ => Err(later_format()),
    }
}

/// Asks for the game's record, and gives nothing, unless the input is a served game that has had no move.
fn begin(operation: &mut Operation, told: &mut Told) -> Result<Option<Ledger>, Failure> {
    let id = operation.id.clone().unwrap_or_default();
    let mut cursor = std::mem::take(&mut operation.cursor);
    let next = match operation.answer.as_ref().map(|answer| answer.served()) {
        Some(Ok(record)) => {
            let mut ledger = Ledger::like(id, &record)?;
            return ledger.rebase(&record).map(|()| Some(ledger));
        }
        Some(Err(refusal)) => Next::Fail(refusal),
        None => {
            let path = format!("games/{id}/record");
            if !operation.input.is_empty() {
                let served = Served::read(&operation.input)?;
                let mut ledger = Ledger::like(id, &served)?;
                let commitment =
                    const_hex::encode(Sha256::digest(served.seed.as_deref().unwrap_or("")));
                if served.commitment != commitment
                    || served.level_hash != ledger.replay()?.view().level().hash()
                {
                    let detail =
                        "its seed and level are not those of its commitment and level_hash";
                    return Err(Failure::invalid("game", detail));
                }
                if ledger.confirm(&served) {
                    return Ok(Some(ledger));
                }
            }
            cursor.ask(Asked::Record, path, None)
        }
    };
    told.go_on(next, cursor, operation.token.take());
    Ok(None)
}

/// Takes in the moves that a host has played on a game of its own, since that was this ledger's.
fn follow(ledger: &mut Ledger, record: Served) -> Result<(), Failure> {
    let mut moves = record.moves.unwrap_or_default();
    let known = ledger.confirmed.len() + ledger.unsent.len();
    ledger.unsent.append(&mut moves.split_off(known.min(moves.len())));
    // A game that was given up ended with no move.
    if ledger.replay()?.status().name() != record.status {
        ledger.finish()?;
    }
    Ok(())
}

fn sync(ledger: &mut Ledger, operation: Operation, told: &mut Told) -> Result<(), Failure> {
    let mut cursor = operation.cursor;
    cursor.count_round(MAX_ROUNDS)?;
    let mut next = match operation.answer.as_ref().map(|answer| answer.served()) {
        Some(Ok(served)) => {
            ledger.missing = false;
            cursor.hear(ledger, &served)?
        }
        Some(Err(refusal)) => {
            ledger.missing |= refusal.code() == "game_not_found";
            cursor.hear_refusal(ledger, refusal)
        }
        None if ledger.has_news() => Next::Choose,
        None => cursor.ask_of(ledger, Asked::Game),
    };
    if matches!(next, Next::Choose) && ledger.has_news() {
        next = cursor.ask_of(ledger, Asked::Moves);
    }
    told.go_on(next, cursor, ledger.token.clone());
    Ok(())
}
