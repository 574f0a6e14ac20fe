//! Why a level, a board or a record cannot be used.

use super::named;

named! {
    pub enum ErrorKind {
        MalformedJson = "malformed_json",
        InvalidRequest = "invalid_request",
        InvalidBoard = "invalid_board",
        BoardHasMatches = "board_has_matches",
        NoLegalSwap = "no_legal_swap",
        UnknownRules = "unknown_rules",
        TooLarge = "too_large",
    }
}

/// Input that cannot be used. Its text says what to change.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Error {
    pub(crate) kind: ErrorKind,
    pub(crate) field: Option<String>,
    pub(crate) detail: String,
    /// What the search for a board cost before this was found, in the units of `State::work`.
    pub(crate) work: u64,
}

impl Error {
    /// The stable code that the HTTP API uses for this error, such as `invalid_board`.
    pub fn code(&self) -> &'static str {
        self.kind.name()
    }

    /// The JSON field at fault, where there is one.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    pub(crate) fn new(kind: ErrorKind, detail: impl Into<String>) -> Self {
        Self { kind, field: None, detail: detail.into(), work: 0 }
    }

    pub(crate) fn request(field: &str, detail: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidRequest, detail).in_field(field)
    }

    pub(crate) fn board(field: &str, detail: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidBoard, detail).in_field(field)
    }

    /// Puts the error inside `parent`, so that `colors` becomes `level.colors`.
    pub(crate) fn in_field(mut self, parent: &str) -> Self {
        let (field, joint) = match &self.field {
            Some(inner) => (format!("{parent}.{inner}"), "."),
            None => (parent.to_owned(), ": "),
        };
        self.field = Some(field);
        self.detail = format!("{parent}{joint}{}", self.detail);
        self
    }
}
