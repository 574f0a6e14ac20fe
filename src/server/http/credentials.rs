//! Keys and tokens. Nothing here has `Debug`, and every comparison takes constant time.

use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use subtle::{Choice, ConstantTimeEq};
use uuid::Uuid;

use super::access::Caller;
use crate::wire::hash::Hash;

const KEY_CHARS: std::ops::RangeInclusive<usize> = 16..=512;
const MAX_KEYS: usize = 64;

#[derive(Clone, Copy)]
pub enum Token {
    Player,
    Watcher,
    Pass,
}

impl Token {
    /// The start of such a token, and what is signed before its id so that it passes for no other kind.
    fn prefix_and_label(self) -> (&'static str, &'static str) {
        match self {
            Self::Player => ("m3t_", ""),
            Self::Watcher => ("m3w_", "watch:"),
            Self::Pass => ("m3p_", "pass:"),
        }
    }
}

/// The hashes of some keys. Comparing those hides even a key's length.
#[derive(Clone)]
pub struct Keys(Vec<Hash>);

impl FromStr for Keys {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let read = |(number, key): (usize, &str)| {
            if !KEY_CHARS.contains(&key.len()) || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
                let (least, most) = KEY_CHARS.into_inner();
                return Err(format!(
                    "key {number} must have {least} to {most} ASCII characters, with no space; `openssl rand -hex 32` makes one"
                ));
            }
            Ok(Hash::of(key))
        };
        let keys: Vec<_> =
            (1..).zip(list.split(',').map(str::trim)).map(read).collect::<Result<_, _>>()?;
        if keys.len() > MAX_KEYS {
            Err(format!("has more than {MAX_KEYS} keys"))
        } else {
            Ok(Self(keys))
        }
    }
}

impl Keys {
    pub fn overlaps(&self, other: &Self) -> bool {
        other.0.iter().any(|key| self.has(key))
    }

    fn has(&self, presented: &Hash) -> bool {
        self.0.iter().fold(Choice::from(0), |found, key| found | key.0.ct_eq(&presented.0)).into()
    }
}

pub struct Credentials {
    /// Each list of keys, with the caller that its keys stand for.
    keys: Vec<(Caller, Keys)>,
    signer: Hmac<Sha256>,
}

impl Credentials {
    /// Tokens have a secret of their own, and so outlive any change of keys.
    pub fn new(keys: Vec<(Caller, Keys)>, token_secret: &[u8; 32]) -> Self {
        let signer = Hmac::new_from_slice(token_secret).expect("HMAC takes a key of any length");
        Self { keys, signer }
    }

    pub fn is_open(&self) -> bool {
        self.keys.is_empty()
    }

    /// Who sent this `Authorization` header.
    pub fn identify(&self, authorization: Option<&[u8]>) -> Caller {
        if self.is_open() {
            return Caller::Anyone;
        }
        let Some(presented) = authorization.and_then(bearer) else { return Caller::Stranger };
        let hash = Hash::of(presented);
        let key = self.keys.iter().find(|(_, keys)| keys.has(&hash)).map(|&(caller, _)| caller);
        key.or_else(|| self.id_in(presented, Token::Player).map(Caller::Player))
            .or_else(|| self.id_in(presented, Token::Watcher).map(Caller::Watcher))
            .or_else(|| self.id_in(presented, Token::Pass).map(Caller::Pass))
            .unwrap_or(Caller::Stranger)
    }

    /// A token is the id of a game or a pass, and its signature.
    pub fn sign(&self, kind: Token, id: Uuid) -> String {
        let (prefix, label) = kind.prefix_and_label();
        let signature =
            self.signer.clone().chain_update(label).chain_update(id).finalize().into_bytes();
        format!("{prefix}{}", URL_SAFE_NO_PAD.encode([&id.as_bytes()[..], &signature].concat()))
    }

    fn id_in(&self, token: &[u8], kind: Token) -> Option<Uuid> {
        let (prefix, label) = kind.prefix_and_label();
        let bytes = URL_SAFE_NO_PAD.decode(token.strip_prefix(prefix.as_bytes())?).ok()?;
        let (id, signature) = bytes.split_first_chunk()?;
        self.signer.clone().chain_update(label).chain_update(id).verify_slice(signature).ok()?;
        Some(Uuid::from_bytes(*id))
    }
}

fn bearer(authorization: &[u8]) -> Option<&[u8]> {
    let (scheme, credential) = authorization.split_at_checked("Bearer ".len())?;
    scheme.eq_ignore_ascii_case(b"Bearer ").then(|| credential.trim_ascii())
}
