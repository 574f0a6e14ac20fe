//! An answer's JSON, written on an async thread only if it is short.

use std::io::{self, Write};

use serde::Serialize;

use super::admission::MAX_UNCOUNTED_BYTES;
use super::gzip::{self, LazyGzip, MIN_GZIPPED_BYTES};

/// Writing more JSON than this would hold up the other requests on an async thread.
const MAX_SHORT_BYTES: usize = 128 << 10;
const USUAL_BYTES: usize = 8 << 10;

/// JSON and a line break, so that a terminal's prompt starts on a line of its own.
pub struct Line(pub Vec<u8>);

pub enum Encoded {
    Plain(Line),
    Gzip(LazyGzip),
}

impl Line {
    /// A long answer stays plain here, since it is charged to its caller as it is compressed.
    pub fn encoded(self, accepts_gzip: bool) -> Encoded {
        if accepts_gzip && (MIN_GZIPPED_BYTES..=MAX_UNCOUNTED_BYTES).contains(&self.0.len()) {
            return Encoded::Gzip(gzip::lazily(self.0));
        }
        Encoded::Plain(self)
    }

    /// Gives nothing if the value is too long to write on an async thread.
    pub fn if_short(value: &impl Serialize) -> Option<Self> {
        Self::write(value, USUAL_BYTES, MAX_SHORT_BYTES).ok()
    }

    /// Writes a value of any length. Pass that `length`, since a buffer that grew to it would take
    /// three times the memory.
    pub fn of(value: &impl Serialize, length: Option<usize>) -> Self {
        let line = Self::write(value, length.map_or(USUAL_BYTES, |length| length + 1), usize::MAX);
        line.expect("our types have only string keys, and cannot fail")
    }

    fn write(value: &impl Serialize, capacity: usize, most: usize) -> serde_json::Result<Self> {
        let mut out = Bounded { bytes: Vec::with_capacity(capacity), most };
        serde_json::to_writer(&mut out, value)?;
        out.bytes.push(b'\n');
        // A caller is charged for an answer's length, so it must take little more.
        out.bytes.shrink_to(2 * USUAL_BYTES);
        Ok(Self(out.bytes))
    }
}

/// A buffer that fails rather than grow once it has more than `most` bytes.
struct Bounded {
    bytes: Vec<u8>,
    most: usize,
}

impl Bounded {
    #[cold]
    fn grow(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.bytes.len() + bytes.len() > self.most {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > self.bytes.capacity() - self.bytes.len() {
            return self.grow(bytes);
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
