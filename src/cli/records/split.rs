//! Cuts a file of any size into records.
//!
//! serde_json finds where each record ends. This file steps into lists and past broken records, since serde_json's
//! own stream stops for good at the first error, and would hold a whole list as one value.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memmem};
use serde::de::IgnoredAny;

/// Room for the longest record that a server can serve, pretty-printed.
const MAX_RECORD_BYTES: usize = 32 << 20;
const CHUNK_BYTES_A_THREAD: usize = 2 << 20;
/// The buffer holds at least this much of what is left of the file.
const LOOKAHEAD: usize = 256 << 10;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// What the next record stands in.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// Nothing: the record is alone, or one of JSON Lines.
    Bare,
    Array,
    /// `{"records": [...]}`, which is a page of the feed or a batch.
    Page,
}

#[derive(Default)]
pub struct Chunk {
    pub items: Vec<Item>,
}

pub struct Item {
    pub line: u64,
    pub is_from_page: bool,
    pub text: Result<Vec<u8>, Fault>,
}

pub enum Fault {
    TooLong,
    UnclosedList,
}

pub struct Splitter<R> {
    file: R,
    buffer: Vec<u8>,
    /// Where the unused part of `buffer` begins, and on which line of the file.
    start: usize,
    line: u64,
    inside: Source,
    /// How reading ended, once it has.
    pub ended: Option<io::Result<()>>,
}

impl<R: Read> Splitter<R> {
    pub fn new(file: R) -> Self {
        Self { file, buffer: Vec::new(), start: 0, line: 1, inside: Source::Bare, ended: None }
    }

    /// Replaces the chunk with the next records. The chunk is left empty at the end of the file.
    pub fn fill(&mut self, chunk: &mut Chunk, threads: usize, items_a_thread: usize) {
        chunk.items.clear();
        let mut bytes = 0;
        while chunk.items.len() < threads * items_a_thread
            && bytes < threads * CHUNK_BYTES_A_THREAD
            && let Some(item) = self.next_item()
        {
            bytes += item.text.as_ref().map_or(0, Vec::len);
            chunk.items.push(item);
        }
    }

    /// The next [`LOOKAHEAD`] bytes, or all that are left.
    pub fn peek(&mut self) -> &[u8] {
        self.ahead(LOOKAHEAD)
    }

    fn ahead(&mut self, wanted: usize) -> &[u8] {
        if self.buffer.len() - self.start < wanted && self.ended.is_none() {
            self.buffer.drain(..std::mem::take(&mut self.start));
            match self.file.by_ref().take(wanted as u64).read_to_end(&mut self.buffer) {
                Ok(count) if count == wanted => {}
                end => self.ended = Some(end.map(drop)),
            }
        }
        &self.buffer[self.start..self.buffer.len().min(self.start + wanted)]
    }

    fn advance(&mut self, count: usize) -> &[u8] {
        let passed = &self.buffer[self.start..][..count];
        self.start += count;
        self.line += memchr_iter(b'\n', passed).count() as u64;
        passed
    }

    fn next_item(&mut self) -> Option<Item> {
        // Each round passes at least one byte that is part of no record.
        loop {
            let (line, source, is_from_page) =
                (self.line, self.inside, self.inside == Source::Page);
            let text = self.peek();
            let (length, inside) = match (text, source) {
                ([], Source::Bare) => return None,
                ([], _) => {
                    self.inside = Source::Bare;
                    return Some(Item { line, is_from_page, text: Err(Fault::UnclosedList) });
                }
                ([b' ' | b'\t' | b'\r' | b'\n' | b',', ..], _) => (1, source),
                // Files that were joined with `cat` have a byte-order mark each.
                _ if text.starts_with(BYTE_ORDER_MARK) => (BYTE_ORDER_MARK.len(), source),
                ([b']', ..], Source::Array) => (1, Source::Bare),
                // Lua writes an empty list as `{}`.
                ([b']' | b'}', rest @ ..], Source::Page) => (1 + page_end(rest), Source::Bare),
                (_, Source::Bare) if let Some(list) = list_start(text) => list,
                _ => return Some(Item { line, is_from_page, text: self.take_record() }),
            };
            self.advance(length);
            self.inside = inside;
        }
    }

    fn take_record(&mut self) -> Result<Vec<u8>, Fault> {
        let (mut wanted, is_bare) = (LOOKAHEAD, self.inside == Source::Bare);
        while wanted <= MAX_RECORD_BYTES {
            let text = self.ahead(wanted);
            if let Some(length) = record_length(text, is_bare, text.len() < wanted) {
                return Ok(self.advance(length).to_vec());
            }
            wanted *= 2;
        }
        while let text @ [first, ..] = self.peek()
            && *first != b'\n'
        {
            let length = memchr(b'\n', text).unwrap_or(text.len());
            self.advance(length);
        }
        Err(Fault::TooLong)
    }
}

/// If a list of records starts here: the length up to its first record, and its kind.
fn list_start(text: &[u8]) -> Option<(usize, Source)> {
    let (first, rest) = text.split_first()?;
    if *first == b'[' {
        return matches!(rest.trim_ascii_start(), [b'{' | b']', ..]).then_some((1, Source::Array));
    }
    // A page's other fields hold no brackets, so its first bracket opens `records`.
    let bracket = memchr::memchr3(b'[', b'{', b'}', rest).filter(|_| *first == b'{')?;
    let key = rest[..bracket].trim_ascii_end().strip_suffix(b":")?.trim_ascii_end();
    key.ends_with(b"\"records\"").then_some((bracket + 2, Source::Page))
}

/// The length of the fields that follow a page's records, with its closing brace.
fn page_end(text: &[u8]) -> usize {
    memchr::memchr2(b'{', b'}', text).map_or(0, |at| at + usize::from(text[at] == b'}'))
}

/// The length of the record that `text` starts with, whole or broken. `None` asks for more of the file.
fn record_length(text: &[u8], is_bare: bool, is_all: bool) -> Option<usize> {
    // A line of JSON Lines needs no parsing here, which would be on one thread.
    if is_bare
        && text[0] == b'{'
        && let Some(end) = memchr(b'\n', text)
        && let line @ [.., b'}'] = text[..end].trim_ascii_end()
        && text.get(end + 1) == Some(&b'{')
        && memchr(b'\r', line).or_else(|| memmem::find(line, b"}{")).is_none()
    {
        return Some(line.len());
    }
    // To serde_json, a number that the buffer's end cuts after one of these signs is wrong, not unfinished.
    let cut = text.iter().rev().take_while(|byte| b"-+.eE".contains(byte)).count();
    let mut values = serde_json::Deserializer::from_slice(&text[..text.len() - cut]).into_iter();
    match values.next() {
        Some(Ok(IgnoredAny)) => {
            let length = values.byte_offset();
            // An object with other text after it is the remains of a line that lost its start.
            let next = text[length..].iter().find(|byte| !b" \t,".contains(byte));
            if !is_bare || (text[0] == b'{' && next.is_none_or(|byte| b"\r\n{[\xEF".contains(byte)))
            {
                return Some(length);
            }
        }
        Some(Err(error)) if error.is_eof() && !is_all => return None,
        _ => {}
    }
    Some(broken_length(text)).filter(|&length| is_all || length < text.len())
}

/// A broken record is one line, unless it is pretty-printed. Then it runs up to the next bracket that is
/// indented less than its fields, so that it gets one verdict.
fn broken_length(text: &[u8]) -> usize {
    let indent = |line: &[u8]| line.len() - line.trim_ascii_start().len();
    let mut lines = text.split_inclusive(|&byte| byte == b'\n').peekable();
    let first = lines.next().unwrap_or_default();
    let field = lines.peek().filter(|line| text[0] == b'{' && line.trim_ascii().starts_with(b"\""));
    let Some(depth) = field.map(|line| indent(line).max(1)) else { return first.len() };
    let is_inside = |line: &&[u8]| {
        indent(line) >= depth || !matches!(line.trim_ascii(), [b'{' | b'[' | b']', ..])
    };
    first.len() + lines.take_while(is_inside).map(<[u8]>::len).sum::<usize>()
}
