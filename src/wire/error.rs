//! Why a level, a board or a record cannot be used.

use super::Code;

/// Input that cannot be used. Its text says what to change.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Error {
    pub(crate) code: Code,
    pub(crate) field: Option<String>,
    pub(crate) detail: String,
    /// What the search for a board cost before this was found, in the units of `State::work`.
    pub(crate) work: u64,
    /// The input has rules, a feature, a field or a name that a later release might know.
    pub(crate) names_the_unknown: bool,
}

impl Error {
    /// The stable code that the HTTP API uses for this error, such as `invalid_board`.
    pub fn code(&self) -> &'static str {
        self.code.name()
    }

    /// The JSON field at fault, where there is one.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    pub(crate) fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, field: None, detail: detail.into(), work: 0, names_the_unknown: false }
    }

    pub(crate) fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidRequest, detail)
    }

    pub(crate) fn request(field: &str, detail: impl Into<String>) -> Self {
        Self::invalid(detail).in_field(field)
    }

    pub(crate) fn board(field: &str, detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidBoard, detail).in_field(field)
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
