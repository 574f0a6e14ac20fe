//! Checks on values that have been read.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::wire::{Error, Reason};

const MAX_LABEL_CHARS: usize = 128;

/// A value that a game engine writes for a field that was never set.
pub trait Blank {
    fn is_blank(&self) -> bool;
}

impl Blank for i64 {
    fn is_blank(&self) -> bool {
        *self == 0
    }
}

impl Blank for String {
    fn is_blank(&self) -> bool {
        self.is_empty()
    }
}

impl<T> Blank for Vec<T> {
    fn is_blank(&self) -> bool {
        self.is_empty()
    }
}

impl<T: Blank> Blank for Option<T> {
    fn is_blank(&self) -> bool {
        self.as_ref().is_none_or(T::is_blank)
    }
}

/// Takes a blank value as absent, for a field in which it could mean nothing else.
pub fn given<T: Blank>(value: Option<T>) -> Option<T> {
    value.filter(|value| !value.is_blank())
}

/// Checks the range of an optional number, of which 0 means absent.
pub fn optional_within<T>(
    field: &str,
    value: Option<i64>,
    range: RangeInclusive<T>,
) -> Result<Option<T>, Error>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    given(value).map(|value| within(field, value, range)).transpose()
}

/// Reads each item of a list, and puts any error inside `field[index]`.
pub fn each<T, U>(
    field: &str,
    list: Option<Vec<T>>,
    most: usize,
    mut read: impl FnMut(T) -> Result<U, Error>,
) -> Result<Vec<U>, Error> {
    let mut all = Vec::new();
    for item in at_most(field, list, most)? {
        match read(item) {
            Ok(one) => all.push(one),
            Err(error) => return Err(in_item(error, field, all.len())),
        }
    }
    Ok(all)
}

/// Puts an error inside a list's item. It is not generic, so that every list shares it.
#[cold]
fn in_item(error: Error, field: &str, index: usize) -> Error {
    error.in_field(&format!("{field}[{index}]"))
}

pub fn within<T>(field: &str, value: i64, range: RangeInclusive<T>) -> Result<T, Error>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    T::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        Reason::OutOfRange.of_field(
            field,
            format!("must be from {} to {}, not {value}", range.start(), range.end()),
        )
    })
}

pub fn at_most<T>(field: &str, list: Option<Vec<T>>, most: usize) -> Result<Vec<T>, Error> {
    match list.unwrap_or_default() {
        list if list.len() > most => Err(Reason::TooMany
            .of_field(field, format!("has {} entries, and the limit is {most}", list.len()))),
        list => Ok(list),
    }
}

/// Checks a label that may be absent or empty.
pub fn check_optional_label(field: &str, text: Option<&str>) -> Result<(), Error> {
    text.map_or(Ok(()), |text| check_label(field, text, 0))
}

/// Checks text that a caller chose, without ever quoting it.
pub fn check_label(field: &str, text: &str, least: usize) -> Result<(), Error> {
    let length = text.chars().count();
    if !(least..=MAX_LABEL_CHARS).contains(&length) {
        return Err(Reason::OutOfRange.of_field(
            field,
            format!("must have {least} to {MAX_LABEL_CHARS} characters, not {length}"),
        ));
    }
    // PostgreSQL cannot store it.
    if text.contains('\0') {
        return Err(Reason::BadName.of_field(field, "must not contain U+0000"));
    }
    Ok(())
}
