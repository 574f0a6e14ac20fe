//! What a designer's key may ask for when it creates a game.

use crate::server::games::Creation;
use crate::wire::hash::Hash;
use crate::wire::{Code, Error};

/// Makes a creation a trial, or refuses it if it names a player or grants anything.
pub fn as_trial(mut creation: Creation) -> Result<Creation, Error> {
    let mut moves = creation.batch.iter().flat_map(|batch| batch.moves.iter());
    let refusals = [
        ("reference", creation.reference.is_some(), "a trial belongs to no player"),
        ("extra", creation.extra.is_some(), "it is a grant"),
        ("moves", moves.any(|(played, _)| played.grant_id().is_some()), "one is a grant"),
    ];
    if let Some((field, _, why)) = refusals.into_iter().find(|&(_, applies, _)| applies) {
        let detail = format!("needs an API key, since {why}; leave it out");
        return Err(Error::new(Code::Forbidden, detail).in_field(field));
    }
    // With the backend's `Idempotency-Key` and body, a designer would otherwise get a player's game and token.
    if let Some(idempotency) = &mut creation.idempotency {
        idempotency.key = Hash::of([b"trial\0", &idempotency.key.0[..]].concat());
    }
    Ok(Creation { is_trial: true, ..creation })
}
