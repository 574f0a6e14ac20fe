//! The values that both databases have, so that one query serves both.

use uuid::Uuid;

use super::StoreError;
use crate::wire::hash::Hash;

#[derive(Debug)]
pub enum Value {
    Null,
    Integer(i64),
    Text(String),
    Bytes(Vec<u8>),
    Uuid(Uuid),
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Hash> for Value {
    fn from(Hash(bytes): Hash) -> Self {
        Self::Bytes(bytes.into())
    }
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

    /// One of a list of names that later releases may add to.
    pub fn name<T>(&mut self, named: fn(&str) -> Option<T>) -> Result<Option<T>, StoreError> {
        let known = |name: String| named(&name).ok_or(StoreError::FromNewerRelease);
        self.optional()?.map(known).transpose()
    }
}

pub fn unreadable() -> StoreError {
    StoreError::Unreadable("a stored row holds a value that this release cannot read".into())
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
    String: Value::Text(text) => Some(text);
    Vec<u8>: Value::Bytes(bytes) => Some(bytes);
    Hash: Value::Bytes(bytes) => bytes.try_into().ok().map(Hash);
    Uuid: Value::Uuid(id) => Some(id), Value::Bytes(bytes) => Uuid::from_slice(&bytes).ok();
}
