//! What the server answers a device.

use match3::internal::device::{Claim, RecordedMove};

use crate::failure::Failure;
use crate::json::{Raw, object, parse};

object! {
    /// An answer as the host got it. Status 0 is none: the request may or may not have arrived.
    pub struct Answer {
        status: u32,
        body: String,
        retry_after_ms: Option<u32>,
    }
}

object! {
    /// Any answer but a success. The default is no answer.
    #[derive(Clone)]
    pub struct Refusal {
        pub status: u32,
        code: Option<String>,
        detail: Option<String>,
        field: Option<String>,
        pub index: Option<u32>,
        retry_after_ms: Option<u32>,
    }
}

impl Refusal {
    /// It is empty unless the refusal is the server's own.
    pub fn code(&self) -> &str {
        self.code.as_deref().unwrap_or("")
    }
}

impl Answer {
    /// The body of a success.
    pub fn body(&self) -> Result<&str, Refusal> {
        if (200..300).contains(&self.status) {
            return Ok(&self.body);
        }
        let Self { status, retry_after_ms, .. } = *self;
        Err(Refusal { status, retry_after_ms, ..parse(&self.body).unwrap_or_default() })
    }

    /// A success that is no game or record, such as a hotel's login page, is no answer.
    pub fn served(&self) -> Result<Served, Refusal> {
        let served = Served::read(self.body()?).ok();
        served.filter(|served| served.digest.is_some()).ok_or_else(Refusal::default)
    }
}

object! {
    /// A game, or its record.
    pub struct Served {
        pub rules: Option<u32>,
        pub level: Option<Raw>,
        pub seed: Option<String>,
        pub deal: Option<String>,
        pub commitment: String,
        pub digest: Option<Claim>,
        pub status: String,
        pub turn: u32,
        pub moves: Option<Vec<RecordedMove>>,
        pub end_reason: Option<String>,
        pub level_name: String,
        pub level_hash: String,
        pub number: u32,
        /// The answer to a batch has its game in here.
        game: Option<Raw>,
        /// A record has the last four fields in here.
        meta: Option<Raw>,
    }
}

impl Served {
    pub fn read(json: &str) -> Result<Self, Failure> {
        let served: Self = parse(json)?;
        let Some(inner) = served.game.as_ref().or(served.meta.as_ref()) else { return Ok(served) };
        let inner: Self = parse(inner.get())?;
        if served.game.is_some() {
            return Ok(inner);
        }
        let Self { end_reason, level_name, level_hash, number, .. } = inner;
        Ok(Self { end_reason, level_name, level_hash, number, ..served })
    }
}
