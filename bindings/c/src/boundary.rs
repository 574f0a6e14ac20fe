//! Turns a caller's pointers into references, and our results and panics into handles.

use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::slice;

use crate::MATCH3_MAX_INPUT;
use crate::failure::Failure;
use crate::handle::{Match3Handle, Object};

pub fn answer(work: impl FnOnce() -> Result<Object, Failure>) -> *mut Match3Handle {
    // A panic can leave a game half played, which is wrong but safe, and the error says so.
    let result = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let detail = "the engine has a bug; free the game, and resume it from its last save";
        Err(Failure::new("internal", detail))
    });
    Box::into_raw(Box::new(Match3Handle(result.unwrap_or_else(Object::from))))
}

pub fn check_length(name: &str, length: usize) -> Result<(), Failure> {
    if length > MATCH3_MAX_INPUT {
        let detail = format!("is over the limit of {MATCH3_MAX_INPUT} bytes");
        return Err(Failure::new("too_large", &detail).in_field(name));
    }
    Ok(())
}

/// # Safety
/// `start` is null, or `length` is over the limit, or that many bytes stay readable for `'a`.
pub unsafe fn bytes<'a>(
    name: &str,
    start: *const c_char,
    length: usize,
) -> Result<&'a [u8], Failure> {
    if start.is_null() {
        return Err(null(name));
    }
    check_length(name, length)?;
    // SAFETY: of the three cases above, only the last is left.
    Ok(unsafe { slice::from_raw_parts(start.cast(), length) })
}

/// Null is no text.
///
/// # Safety
/// As for [`bytes`].
pub unsafe fn optional<'a>(
    name: &str,
    start: *const c_char,
    length: usize,
) -> Result<Option<&'a [u8]>, Failure> {
    // SAFETY: as required above.
    if start.is_null() { Ok(None) } else { unsafe { bytes(name, start, length) }.map(Some) }
}

pub fn utf8<'a>(name: &str, bytes: &'a [u8]) -> Result<&'a str, Failure> {
    str::from_utf8(bytes).map_err(|_| Failure::invalid(name, "is not UTF-8"))
}

/// # Safety
/// `handle` is null, or is from [`answer`] and is neither freed nor changed for `'a`.
pub unsafe fn object<'a>(name: &str, handle: *const Match3Handle) -> Result<&'a Object, Failure> {
    // SAFETY: as required above.
    unsafe { handle.as_ref() }.map(|handle| &handle.0).ok_or_else(|| null(name))
}

/// # Safety
/// `handle` is null, or is from [`answer`] and has no other use for `'a`.
pub unsafe fn object_mut<'a>(
    name: &str,
    handle: *mut Match3Handle,
) -> Result<&'a mut Object, Failure> {
    // SAFETY: as required above.
    unsafe { handle.as_mut() }.map(|handle| &mut handle.0).ok_or_else(|| null(name))
}

fn null(name: &str) -> Failure {
    Failure::invalid(name, "is a null pointer")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        // SAFETY: it is a box from `answer`, and is freed only here.
        let handle = unsafe { Box::from_raw(answer(|| panic!("a bug"))) };
        assert_eq!(handle.error().unwrap().failure.code, "internal");
    }
}
