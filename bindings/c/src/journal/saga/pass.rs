//! A pass, as a device keeps it.

use hmac::{Hmac, KeyInit, Mac};
use match3::internal::device::Goods;
use sha2::Sha256;

use crate::failure::Failure;
use crate::json::{object, parse};

object! {
    pub struct Pass requiring "id games next left expires_at" {
        pub id: String,
        pub token: Option<String>,
        secret: Option<String>,
        games: u32,
        /// The number that the server waited for when it was last asked.
        pub next: u32,
        /// The number of the last game that was started.
        pub dealt: u32,
        /// The server's, less the grants that it may not have yet.
        pub left: Goods,
        pub closed: bool,
        expires_at: String,
    }
}

impl Pass {
    /// Reads the answer to `POST /passes`.
    pub fn given(json: &str) -> Result<Self, Failure> {
        let is_id =
            |id: &str| id.len() == 36 && id.bytes().all(|it| it.is_ascii_hexdigit() || it == b'-');
        match parse::<Self>(json) {
            Ok(pass) if pass.token.is_some() && pass.secret.is_some() && is_id(&pass.id) => {
                Ok(Self { dealt: pass.next.saturating_sub(1), ..pass })
            }
            _ => Err(Failure::invalid(
                "pass",
                "must be the answer to POST /passes, with its token and secret",
            )),
        }
    }

    pub fn has_expired(&self, now: &str) -> bool {
        // Both are written in UTC, and so sort as text.
        *self.expires_at <= *now
    }

    pub fn games_left(&self, now: &str) -> u32 {
        if self.closed || self.has_expired(now) { 0 } else { self.games.saturating_sub(self.dealt) }
    }

    pub fn allowance(&self) -> Goods {
        if self.closed { Goods::default() } else { self.left.clone() }
    }

    /// Whether a game that has been started has yet to land.
    pub fn owes_games(&self) -> bool {
        self.next <= self.dealt
    }

    /// Starts the next game, and gives its id and seed, which the server works out in the same way.
    pub fn deal(&mut self) -> (String, String) {
        self.dealt += 1;
        let signer =
            Hmac::<Sha256>::new_from_slice(self.secret.as_deref().unwrap_or("").as_bytes());
        let signer = signer.expect("HMAC takes a key of any length");
        let seed = signer.chain_update(self.dealt.to_string()).finalize().into_bytes();
        let number = const_hex::encode((self.dealt as u16).to_be_bytes());
        (self.id.get(..32).unwrap_or("").to_owned() + &number, const_hex::encode(seed))
    }
}
