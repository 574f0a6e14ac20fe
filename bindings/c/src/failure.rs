//! Why a call failed, in the terms of the server's problem documents.

use match3::{Error, Refusal};
use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct Failure {
    pub code: String,
    pub detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
}

impl Failure {
    pub fn new(code: &str, detail: impl Into<String>) -> Self {
        Self { code: code.into(), detail: detail.into(), field: None }
    }

    pub fn invalid(field: &str, detail: impl Into<String>) -> Self {
        Self::new("invalid_request", detail).in_field(field)
    }

    pub fn in_field(self, field: &str) -> Self {
        Self { detail: format!("{field}: {}", self.detail), field: Some(field.into()), ..self }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let field = error.field().map(String::from);
        Self { field, ..Self::new(error.code(), error.to_string()) }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.code(), refusal.to_string())
    }
}
