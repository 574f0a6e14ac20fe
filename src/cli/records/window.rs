//! The part of a stream that has been read and not yet used.

use std::io::{self, Read};

const READ_BYTES: usize = 256 << 10;

pub struct Window<R> {
    source: R,
    /// Only `start..end` holds data.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How the source ended, once it has.
    pub ended: Option<io::Result<()>>,
    /// The line that the window starts on, from 1.
    pub line: u64,
}

impl<R: Read> Window<R> {
    pub fn new(source: R) -> Self {
        Self { source, buffer: Vec::new(), start: 0, end: 0, ended: None, line: 1 }
    }

    pub fn held(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The byte this far ahead. The window grows to hold it, so callers bound `offset`.
    #[inline]
    pub fn peek(&mut self, offset: usize) -> Option<u8> {
        while self.start + offset >= self.end {
            self.read_more()?;
        }
        Some(self.buffer[self.start + offset])
    }

    pub fn has_at(&mut self, offset: usize, text: &[u8]) -> bool {
        (offset..).zip(text).all(|(offset, &byte)| self.peek(offset) == Some(byte))
    }

    /// The offset of the next line break or of the end, unless that is past `limit`.
    pub fn line_end(&mut self, mut from: usize, limit: usize) -> Option<usize> {
        while from <= limit {
            if self.peek(from).is_none() {
                return Some(from);
            }
            match memchr::memchr(b'\n', &self.held()[from..]) {
                Some(distance) => return Some(from + distance).filter(|&end| end <= limit),
                None => from = self.held().len(),
            }
        }
        None
    }

    /// Moves past bytes that have been peeked at.
    pub fn advance(&mut self, count: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.held()[..count]).count() as u64;
        self.start += count;
    }

    #[cold]
    fn read_more(&mut self) -> Option<()> {
        if self.ended.is_some() {
            return None;
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() < self.end + READ_BYTES {
            self.buffer.resize(self.end + READ_BYTES, 0);
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.ended = Some(Ok(())),
            Ok(count) => self.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.ended = Some(Err(error)),
        }
        Some(())
    }
}
