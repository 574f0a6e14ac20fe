//! The engine behind a C ABI. `include/match3.h` is generated from this file, and begins with the contract
//! that every caller keeps.
//!
//! Safety: each `unsafe` block here passes on that contract, which is that a pointer is null or valid.

mod boundary;
mod failure;
mod handle;
mod journal;
mod json;
mod saved_game;
mod timeline;

use std::ffi::c_char;
use std::ptr;

use match3::{Level, Move, Snapshot, verify};

use boundary::{answer, bytes, object, object_mut, optional, utf8};
pub use handle::Match3Handle;
use handle::Object;
use saved_game::SavedGame;

/// The most bytes in any one input. The record of the longest game fits.
pub const MATCH3_MAX_INPUT: usize = 16 * 1024 * 1024;

/// Frees a handle of any kind, and the strings that were read from it. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_free(handle: *mut Match3Handle) {
    if !handle.is_null() {
        // SAFETY: every handle is a box from `answer`, and the caller frees it only once.
        drop(unsafe { Box::from_raw(handle) });
    }
}

/// A text's UTF-8, which ends with a zero byte. Of an error, it is `{"code", "detail", "field"}`.
/// Null for any other handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_text(handle: *const Match3Handle) -> *const c_char {
    // SAFETY: the caller's contract.
    let text = unsafe { handle.as_ref() }.and_then(Match3Handle::text);
    text.map_or(ptr::null(), |text| text.as_ptr())
}

/// How many bytes `match3_text` has before its zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_text_length(handle: *const Match3Handle) -> usize {
    // SAFETY: the caller's contract.
    unsafe { handle.as_ref() }.and_then(Match3Handle::text).map_or(0, |text| text.length())
}

/// An error's stable code, such as `no_match`. Null if the handle is no error; a null handle counts as one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_error_code(handle: *const Match3Handle) -> *const c_char {
    // SAFETY: the caller's contract.
    match unsafe { handle.as_ref() } {
        Some(handle) => handle.error().map_or(ptr::null(), |error| error.code.as_ptr()),
        None => c"invalid_request".as_ptr(),
    }
}

/// What to change, for developers. Null if the handle is no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_error_detail(handle: *const Match3Handle) -> *const c_char {
    // SAFETY: the caller's contract.
    match unsafe { handle.as_ref() } {
        Some(handle) => handle.error().map_or(ptr::null(), |error| error.detail.as_ptr()),
        None => c"the handle is null".as_ptr(),
    }
}

/// The JSON field or the argument at fault, such as `goals[0].count`. Null if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_error_field(handle: *const Match3Handle) -> *const c_char {
    // SAFETY: the caller's contract.
    let error = unsafe { handle.as_ref() }.and_then(Match3Handle::error);
    error.and_then(|error| error.field.as_ref()).map_or(ptr::null(), |field| field.as_ptr())
}

/// Returns a text of `length` zero bytes. A WebAssembly host writes its input there, at `match3_text`.
#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
pub extern "C" fn match3_alloc(length: usize) -> *mut Match3Handle {
    answer(|| {
        boundary::check_length("length", length)?;
        Ok("\0".repeat(length).into())
    })
}

/// Returns a level, read from what `POST /games` takes, without `seed`, `reference` or `offline`.
/// With no `rules`, it plays by the newest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_level_from_json(
    json: *const c_char,
    json_length: usize,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let json = unsafe { bytes("json", json, json_length) };
    answer(|| Ok(Object::Level(Level::from_json(json?)?)))
}

/// Returns a text: the level's JSON to save. It is the canonical form, with any `meta`, and always with `rules`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_level_to_json(level: *const Match3Handle) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let level = unsafe { object("level", level) };
    answer(|| Ok(level?.level()?.to_json().into()))
}

/// Returns a text: the `level_hash`, as 64 hex digits with no quotes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_level_hash(level: *const Match3Handle) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let level = unsafe { object("level", level) };
    answer(|| Ok(level?.level()?.hash().into()))
}

/// Returns a game, newly dealt. The seed is plain text of 1 to 128 characters, with no quotes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_game_new(
    level: *const Match3Handle,
    seed: *const c_char,
    seed_length: usize,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let (level, seed) = unsafe { (object("level", level), bytes("seed", seed, seed_length)) };
    answer(|| Ok(SavedGame::deal(level?.level()?, utf8("seed", seed?)?, None)?.into()))
}

/// The same for a game that has a `deal`: its first board comes from that text, and all later chance from the seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_game_with_deal(
    level: *const Match3Handle,
    seed: *const c_char,
    seed_length: usize,
    deal: *const c_char,
    deal_length: usize,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let (level, seed, deal) = unsafe {
        (object("level", level), bytes("seed", seed, seed_length), bytes("deal", deal, deal_length))
    };
    answer(|| {
        let (level, seed) = (level?.level()?, utf8("seed", seed?)?);
        Ok(SavedGame::deal(level, seed, Some(utf8("deal", deal?)?))?.into())
    })
}

/// Returns a game, played again from a record with a seed: a save, or `GET /games/{id}/record`.
/// An illegal move or a false claim is an error, whose code is the `reason` of the record's verdict.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_game_from_record(
    record: *const c_char,
    record_length: usize,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let record = unsafe { bytes("record", record, record_length) };
    answer(|| Ok(SavedGame::resume(record?)?.into()))
}

/// Plays a move of any kind, written as in a record. Returns a text: the turn as the server sends it,
/// with `game`. A refusal changes nothing; a `grant_id` that the game has had is `duplicate_grant`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_game_play(
    game: *mut Match3Handle,
    move_json: *const c_char,
    move_length: usize,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract, by which no other thread has the game.
    let (game, json) = unsafe { (object_mut("game", game), bytes("move", move_json, move_length)) };
    answer(|| Ok(game?.game_mut()?.play(Move::from_json(json?)?)?.into()))
}

/// Ends the game as its player's wish, unless it has ended. Returns a text, as `match3_game_to_json` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_game_finish(game: *mut Match3Handle) -> *mut Match3Handle {
    // SAFETY: the caller's contract, by which no other thread has the game.
    let game = unsafe { object_mut("game", game) };
    answer(|| Ok(game?.game_mut()?.finish().into()))
}

/// Returns a text: the game as the server sends it, without the id, times and labels that a server adds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_game_to_json(game: *const Match3Handle) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let game = unsafe { object("game", game) };
    answer(|| Ok(game?.game()?.to_json().into()))
}

/// Returns a text: the game's record, with its seed and a claim on each move. It is the game's save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_game_record(game: *const Match3Handle) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let game = unsafe { object("game", game) };
    answer(|| Ok(game?.game()?.record().into()))
}

/// Returns a text: the body for `POST /games/{id}/moves`, with as many of the moves after `expected_turn`
/// as that route takes at once. It has `finish` if it reaches the end of a game that was given up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_game_batch(
    game: *const Match3Handle,
    expected_turn: u32,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let game = unsafe { object("game", game) };
    answer(|| Ok(game?.game()?.batch(expected_turn)?.into()))
}

/// Returns a level: the one that a game or a snapshot was dealt from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_level_of(position: *const Match3Handle) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let position = unsafe { object("position", position) };
    answer(|| Ok(Object::Level(position?.view()?.level().clone())))
}

/// Returns a snapshot: a game of this level as a server showed it. It needs no seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_snapshot_from_json(
    level: *const Match3Handle,
    game_json: *const c_char,
    game_length: usize,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let (level, json) = unsafe { (object("level", level), bytes("game", game_json, game_length)) };
    answer(|| Ok(Object::Snapshot(Box::new(Snapshot::from_json(level?.level()?, json?)?))))
}

/// Returns a text: the `swaps` and `taps` of a game or a snapshot, as `GET /games/{id}/hints` sends them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_hints(position: *const Match3Handle) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let position = unsafe { object("position", position) };
    answer(|| Ok(position?.view()?.hints_json().into()))
}

/// Returns a text: the first step that a move would make in a game or a snapshot, up to its refills,
/// with `settled`. It plays nothing. An illegal move is the error that playing it would be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_preview(
    position: *const Match3Handle,
    move_json: *const c_char,
    move_length: usize,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let (position, json) =
        unsafe { (object("position", position), bytes("move", move_json, move_length)) };
    answer(|| {
        let (position, played) = (position?, Move::from_json(json?)?);
        if let Object::Game(game) = position {
            game.check_grant(&played)?;
        }
        Ok(position.view()?.preview(played)?.to_json().into())
    })
}

/// Returns a text: the record's verdict, as `POST /replays` sends it. A record that is false or cannot be
/// read is no error here: see the verdict's `result`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_verify(
    record: *const c_char,
    record_length: usize,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let record = unsafe { bytes("record", record, record_length) };
    answer(|| Ok(verify(record?).to_json().into()))
}

/// Returns a text: the scene of a game or a snapshot, which is its board as things with ids, on its level's cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_scene(position: *const Match3Handle) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let position = unsafe { object("position", position) };
    answer(|| Ok(json::write(&timeline::Scene::of(position?.view()?)?).into()))
}

/// Returns a text: `{"events", "duration", "scene"}`, which takes the request's `scene` through its `turns`, and then
/// replaces whatever differs from any `target` scene. With only a `move` and any `preview`, it is the start of that
/// move. With those and `turns` or a `target`, it is the rest, and first takes that start back unless the turns begin so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_timeline(
    request: *const c_char,
    request_length: usize,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let request = unsafe { bytes("request", request, request_length) };
    answer(|| Ok(json::write(&timeline::timeline(json::parse(utf8("request", request?)?)?)).into()))
}

/// Runs an operation on the save of an offline game, which is null if there is none yet. It stores and sends nothing.
/// Returns a text: one line of JSON, and then the next save. bindings/README.md lists the operations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_offline_game(
    request: *const c_char,
    request_length: usize,
    save: *const c_char,
    save_length: usize,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let (request, save) =
        unsafe { (bytes("request", request, request_length), optional("save", save, save_length)) };
    answer(|| Ok(journal::run(journal::game::run, utf8("request", request?)?, save?)?.into()))
}

/// The same for a saga: the games that a device deals from passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn match3_saga(
    request: *const c_char,
    request_length: usize,
    save: *const c_char,
    save_length: usize,
) -> *mut Match3Handle {
    // SAFETY: the caller's contract.
    let (request, save) =
        unsafe { (bytes("request", request, request_length), optional("save", save, save_length)) };
    answer(|| Ok(journal::run(journal::saga::run, utf8("request", request?)?, save?)?.into()))
}
