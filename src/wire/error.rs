//! Why a level, a board or a record cannot be used.

use std::ops::{Deref, DerefMut};

use super::{Code, Reason};
use crate::engine::Pos;

/// Input that cannot be used. Its text says what to change.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.detail)]
pub struct Error(Box<Parts>);

/// These are boxed because every `?` copies an error, and a level's reader has hundreds.
#[derive(Clone, Debug)]
pub struct Parts {
    pub(crate) code: Code,
    pub(crate) field: Option<String>,
    pub(crate) detail: String,
    pub(crate) reason: Option<Reason>,
    pub(crate) cells: Box<[Pos]>,
    /// What the search for a board cost before this was found, in the units of `State::work`.
    pub(crate) work: u64,
}

impl Deref for Error {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Parts {
        &mut self.0
    }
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

    /// A stable name for what is wrong, such as `hole` or `circle`. Every refusal of a level has one.
    pub fn reason(&self) -> Option<&'static str> {
        self.reason.map(Reason::name)
    }

    /// The cells at fault, in reading order. They may be off the board.
    pub fn cells(&self) -> &[Pos] {
        &self.cells
    }

    pub(crate) fn new(code: Code, detail: impl Into<String>) -> Self {
        Self::of_text(code, detail.into())
    }

    #[cold]
    fn of_text(code: Code, detail: String) -> Self {
        let cells = Box::default();
        Self(Box::new(Parts { code, field: None, detail, reason: None, cells, work: 0 }))
    }

    pub(crate) fn because(mut self, reason: Reason) -> Self {
        self.reason = Some(reason);
        self
    }

    /// Names the cells at fault, unless an inner check has named them more exactly.
    pub(crate) fn on(mut self, cells: impl Into<Box<[Pos]>>) -> Self {
        if self.cells.is_empty() {
            self.cells = cells.into();
        }
        self
    }

    pub(crate) fn after_work(mut self, work: u64) -> Self {
        self.work = work;
        self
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

impl Reason {
    /// An `invalid_request` in a field.
    pub fn of_field(self, field: &str, detail: impl Into<String>) -> Error {
        Error::request(field, detail).because(self)
    }

    /// An `invalid_board` on some cells.
    pub fn of_cells(self, cells: impl Into<Box<[Pos]>>, detail: impl Into<String>) -> Error {
        Error::new(Code::InvalidBoard, detail).because(self).on(cells)
    }
}
