//! The values that both databases have, so that one query serves both.

use std::borrow::Borrow;
use std::fmt::Write;

use uuid::Uuid;

use super::StoreError;
use crate::wire::hash::Hash;

/// SQL and its parameters. They must first appear in the order `$1`, `$2`…, which is how SQLite numbers them.
pub type Statement = (&'static str, Vec<Value>);

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Integer(i64),
    Text(String),
    Bytes(Vec<u8>),
    Uuid(Uuid),
    /// An array in PostgreSQL's text form. Only statements for PostgreSQL take one.
    Array(String),
}

impl Value {
    pub fn array(values: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::array_of(values.into_iter().map(Into::<Self>::into))
    }

    fn array_of(values: impl Iterator<Item = impl Borrow<Self>>) -> Self {
        let mut text = String::from("{");
        values.for_each(|value| value.borrow().append_to(&mut text));
        Self::Array(text + "}")
    }

    /// Turns rows into one array for each column.
    pub fn columns(rows: &[Vec<Self>]) -> Vec<Self> {
        let column = |index: usize| Self::array_of(rows.iter().map(|row| &row[index]));
        (0..rows.first().map_or(0, Vec::len)).map(column).collect()
    }

    fn append_to(&self, array: &mut String) {
        if array.len() > 1 {
            array.push(',');
        }
        match self {
            Self::Null => array.push_str("NULL"),
            // Writing to a string cannot fail.
            Self::Integer(number) => _ = write!(array, "{number}"),
            Self::Uuid(id) => _ = write!(array, "{id}"),
            Self::Bytes(bytes) => array.extend([r"\\x", &const_hex::encode(bytes)]),
            Self::Text(text) | Self::Array(text) => {
                array.push('"');
                for letter in text.chars() {
                    if matches!(letter, '"' | '\\') {
                        array.push('\\');
                    }
                    array.push(letter);
                }
                array.push('"');
            }
        }
    }
}

macro_rules! values {
    ($($name:ident: $type:ty => $value:expr;)+) => {$(
        impl From<$type> for Value {
            fn from($name: $type) -> Self {
                $value
            }
        }
    )+};
}

values! {
    number: i64 => Self::Integer(number);
    number: u32 => Self::Integer(number.into());
    flag: bool => Self::Integer(flag.into());
    text: &str => Self::Text(text.into());
    hash: Hash => Self::Bytes(hash.0.into());
    id: Uuid => Self::Uuid(id);
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}

/// A result row, read from left to right.
pub struct Row(std::vec::IntoIter<Value>);

impl From<Vec<Value>> for Row {
    fn from(values: Vec<Value>) -> Self {
        Self(values.into_iter())
    }
}

impl Row {
    pub fn optional<T: Column>(&mut self) -> Result<Option<T>, StoreError> {
        match self.0.next() {
            Some(Value::Null) => Ok(None),
            value => value.and_then(T::from_value).map(Some).ok_or_else(unreadable),
        }
    }

    pub fn take<T: Column>(&mut self) -> Result<T, StoreError> {
        self.optional()?.ok_or_else(unreadable)
    }

    pub fn name<T>(&mut self, named: fn(&str) -> Option<T>) -> Result<Option<T>, StoreError> {
        self.optional()?.map(|name: String| named(&name).ok_or_else(unreadable)).transpose()
    }

    /// The values that have not been read.
    pub fn rest(&mut self) -> Vec<Value> {
        self.0.by_ref().collect()
    }
}

pub fn unreadable() -> StoreError {
    StoreError::Unreadable("a stored row holds a value that no release writes".into())
}

pub trait Column: Sized {
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! columns {
    ($($type:ty: $($pattern:pat => $value:expr),+;)+) => {$(
        impl Column for $type {
            fn from_value(value: Value) -> Option<Self> {
                match value {
                    $($pattern => $value,)+
                    _ => None,
                }
            }
        }
    )+};
}

columns! {
    i64: Value::Integer(number) => Some(number);
    u32: Value::Integer(number) => number.try_into().ok();
    bool: Value::Integer(number) => Some(number != 0);
    String: Value::Text(text) => Some(text);
    Vec<u8>: Value::Bytes(bytes) => Some(bytes);
    Hash: Value::Bytes(bytes) => bytes.try_into().ok().map(Hash);
    Uuid: Value::Uuid(id) => Some(id), Value::Bytes(bytes) => Uuid::from_slice(&bytes).ok();
}
