//! Cutting a file of any size into records, without parsing them.
//!
//! A JSON parser would need the whole of an array, and could not go on after a bad line.

use std::io::{self, Read};
use std::ops::Range;

use super::window::Window;
use crate::wire::Code;

/// Room for the longest record that a server can serve, pretty-printed.
const MAX_RECORD_BYTES: usize = 32 << 20;
const CHUNK_BYTES_A_THREAD: usize = 2 << 20;
/// How far into an object its `records` may start, for it to be a page of the feed.
const MAX_PAGE_PREAMBLE: usize = 512;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Why there is no record to read.
type Fault = (Code, &'static str);
const TOO_LONG: Fault = (Code::TooLarge, "this is over the limit of 32 MiB for a record");
const CUT_SHORT: Fault =
    (Code::MalformedJson, "the list of records has no end, so some may be missing");

#[derive(Default)]
pub struct Chunk {
    pub bytes: Vec<u8>,
    pub items: Vec<Item>,
}

pub struct Item {
    pub line: u64,
    /// Its place in the chunk's bytes.
    pub text: Result<Range<usize>, Fault>,
}

#[derive(Clone, Copy, PartialEq)]
enum List {
    Array,
    Page,
}

pub struct Splitter<R> {
    window: Window<R>,
    /// The list that the window is in.
    list: Option<List>,
    /// Whether there has been neither a record nor a list.
    blank: bool,
}

impl<R: Read> Splitter<R> {
    pub fn new(source: R) -> Self {
        Self { window: Window::new(source), list: None, blank: true }
    }

    /// Replaces the chunk with the next records. It is left empty at the end of the file.
    pub fn fill(&mut self, chunk: &mut Chunk, threads: usize, items_a_thread: usize) {
        chunk.bytes.clear();
        chunk.items.clear();
        while chunk.items.len() < threads * items_a_thread
            && chunk.bytes.len() < threads * CHUNK_BYTES_A_THREAD
            && let Some(length) = self.find_next()
        {
            self.blank = false;
            let line = self.window.line;
            let text = length.map(|length| {
                chunk.bytes.extend_from_slice(&self.window.held()[..length]);
                self.window.advance(length);
                chunk.bytes.len() - length..chunk.bytes.len()
            });
            if text == Err(TOO_LONG) {
                self.skip_while(|byte| byte != b'\n');
            }
            chunk.items.push(Item { line, text });
        }
    }

    /// Whether the file could be read to its end. An empty one is what a failed download leaves.
    pub fn finish(self) -> io::Result<()> {
        self.window.ended.unwrap_or(Ok(()))?;
        if self.blank {
            return Err(io::Error::other(
                "it is empty, so nothing was verified; a list of no records is written []",
            ));
        }
        Ok(())
    }

    /// Moves to the start of the next record, and returns its length, which is never 0.
    fn find_next(&mut self) -> Option<Result<usize, Fault>> {
        // Each round uses up at least one byte, or ends the loop.
        let length = loop {
            let in_list = self.list.is_some();
            match self.skip_while(|byte| byte.is_ascii_whitespace() || (in_list && byte == b',')) {
                None => return self.list.take().map(|_| Err(CUT_SHORT)),
                // Files that were joined with `cat` have one each.
                _ if self.window.has_at(0, BYTE_ORDER_MARK) => {
                    self.window.advance(BYTE_ORDER_MARK.len())
                }
                Some(b']') if in_list => self.leave_list(),
                Some(b'}') if self.list == Some(List::Page) => self.leave_list(),
                _ if in_list => break self.value_length(),
                Some(b'[') if matches!(self.after_spaces(1).1, Some(b'{' | b']')) => {
                    self.enter(List::Array, 1)
                }
                Some(b'{') => match self.page_preamble() {
                    Some(length) => self.enter(List::Page, length),
                    None => break self.whole_line().or_else(|| self.value_length()),
                },
                Some(_) => break None,
            }
        };
        Some(length.map_or_else(|| self.broken_length(), Ok))
    }

    fn enter(&mut self, list: List, length: usize) {
        self.window.advance(length);
        (self.list, self.blank) = (Some(list), false);
    }

    fn leave_list(&mut self) {
        self.window.advance(1);
        // After a page's records come only its cursor and `has_more`. Stopping at a brace loses no record.
        if self.list.take() == Some(List::Page)
            && self.skip_while(|byte| byte != b'}' && byte != b'{') == Some(b'}')
        {
            self.window.advance(1);
        }
    }

    /// Returns the byte that it stopped at.
    fn skip_while(&mut self, skipped: impl Fn(u8) -> bool) -> Option<u8> {
        loop {
            let next = self.window.peek(0)?;
            match self.window.held().iter().take_while(|&&byte| skipped(byte)).count() {
                0 => return Some(next),
                count => self.window.advance(count),
            }
        }
    }

    /// The first byte from `offset` on that is not white space, and its offset.
    fn after_spaces(&mut self, mut offset: usize) -> (usize, Option<u8>) {
        while offset < MAX_RECORD_BYTES
            && self.window.peek(offset).is_some_and(|byte| byte.is_ascii_whitespace())
        {
            offset += 1;
        }
        (offset, self.window.peek(offset))
    }

    /// If this object is a page of the feed or a batch: the length up to its first record.
    fn page_preamble(&mut self) -> Option<usize> {
        let (first_key, _) = self.after_spaces(1);
        [&b"\"records\""[..], b"\"has_more\"", b"\"next_cursor\""]
            .iter()
            .find(|key| self.window.has_at(first_key, key))?;
        let mut offsets = first_key..first_key + MAX_PAGE_PREAMBLE;
        let key = offsets.find(|&offset| {
            self.window.has_at(offset, b"\"records\"") || self.window.has_at(offset, b"{")
        })?;
        let (colon, Some(b':')) = self.after_spaces(key + "\"records\"".len()) else { return None };
        let (bracket, opening) = self.after_spaces(colon + 1);
        // Lua writes an empty list as `{}`.
        let is_list = opening == Some(b'[')
            || (opening == Some(b'{') && self.after_spaces(bracket + 1).1 == Some(b'}'));
        (is_list && self.window.has_at(key, b"\"")).then_some(bracket + 1)
    }

    /// The quick way for JSON Lines. Within one JSON value, `{` never follows `}`.
    fn whole_line(&mut self) -> Option<usize> {
        // A longer line is scanned instead, so that a file of one line is not searched once a record.
        const QUICK_LIMIT: usize = 1 << 20;
        let end = self.window.line_end(0, QUICK_LIMIT)?;
        let line = self.window.held()[..end].trim_ascii_end();
        // Records may be joined with no line break, or with a carriage return alone.
        let is_several =
            memchr::memchr(b'\r', line).is_some() || memchr::memmem::find(line, b"}{").is_some();
        let length = (line.ends_with(b"}") && !is_several).then_some(line.len())?;
        matches!(self.after_spaces(end).1, None | Some(b'{')).then_some(length)
    }

    /// The length of the JSON value here, unless it is plainly broken or too long.
    fn value_length(&mut self) -> Option<usize> {
        let (mut depth, mut previous, mut offset) = (0_usize, b',', 0);
        while offset < MAX_RECORD_BYTES {
            let byte = self.window.peek(offset)?;
            match byte {
                b'"' => offset = self.string_end(offset)?,
                b'{' | b'[' if !matches!(previous, b',' | b':' | b'[') => return None,
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth == 1 => return Some(offset + 1),
                b',' | b']' if depth == 0 => return Some(offset).filter(|&length| length > 0),
                b'}' | b']' => depth = depth.checked_sub(1)?,
                _ => {}
            }
            if !byte.is_ascii_whitespace() {
                previous = byte;
            }
            offset += 1;
        }
        None
    }

    /// The offset of the quote that closes the one at `offset`.
    fn string_end(&mut self, mut offset: usize) -> Option<usize> {
        while offset < MAX_RECORD_BYTES {
            offset += 1;
            match self.window.peek(offset)? {
                b'"' => return Some(offset),
                // A line that was cut just after a backslash must not run on into the next.
                b'\\' if !self.window.has_at(offset + 1, b"\n") => offset += 1,
                b'\n' => return None,
                _ => {}
            }
        }
        None
    }

    /// What is lost to something that is no record: its line, and the lines after it up to one that
    /// could start a record or end the list. So a broken pretty-printed record gets one verdict.
    fn broken_length(&mut self) -> Result<usize, Fault> {
        let mut end = self.window.line_end(0, MAX_RECORD_BYTES).ok_or(TOO_LONG)?;
        let (second_line, _) = self.after_spaces(end);
        // Pretty-printing indents a record's fields more than its braces.
        let indentation = |held: &[u8], start: usize| {
            held[..start].iter().rev().take_while(|&&byte| byte != b'\n').count()
        };
        let inner = indentation(self.window.held(), second_line);
        let is_pretty = self.window.has_at(0, b"{") && self.window.has_at(second_line, b"\"");
        while is_pretty && let (start, Some(first)) = self.after_spaces(end) {
            let depth = indentation(self.window.held(), start);
            let is_outside = depth < inner.max(1) && matches!(first, b'{' | b'[' | b']');
            match self.window.line_end(start, MAX_RECORD_BYTES) {
                Some(line_end) if !is_outside => end = line_end,
                _ => break,
            }
        }
        Ok(end)
    }
}
