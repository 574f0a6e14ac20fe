//! Why a call failed, in the terms of the server's problem documents.

use std::ops::Deref;

use match3::{Error, Refusal};
use serde::Serialize;

/// It is boxed because every `?` copies it, which would weigh on the WebAssembly module.
#[derive(Clone)]
pub struct Failure(Box<Problem>);

#[serde_with::skip_serializing_none]
#[derive(Clone, Serialize)]
pub struct Problem {
    pub code: String,
    pub detail: String,
    pub field: Option<String>,
}

impl Failure {
    #[cold]
    pub fn new(code: &str, detail: &str) -> Self {
        Self(Box::new(Problem { code: code.into(), detail: detail.into(), field: None }))
    }

    pub fn invalid(field: &str, detail: &str) -> Self {
        Self::new("invalid_request", detail).in_field(field)
    }

    pub fn in_field(mut self, field: &str) -> Self {
        self.0.detail = format!("{field}: {}", self.detail);
        self.0.field = Some(field.into());
        self
    }
}

impl Deref for Failure {
    type Target = Problem;

    fn deref(&self) -> &Problem {
        &self.0
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let mut failure = Self::new(error.code(), &error.to_string());
        failure.0.field = error.field().map(String::from);
        failure
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.code(), &refusal.to_string())
    }
}
