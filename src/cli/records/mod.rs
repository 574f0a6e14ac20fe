//! Files of records, of any size, judged on all cores and reported in order.

pub mod split;

use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use memchr::memmem;
use rayon::prelude::*;

use self::split::{Chunk, Fault, Item, Splitter};
use super::{FAILED, Failure, Threads, input, output, progress_bar};
use crate::verify::verdict::{Judgement, VerdictJson};
use crate::verify::verify;
use crate::wire::{Code, Error, json};

const PAGE: &str = "this is a page of a list, which leaves out games that were dealt, such as those that players left. Use the output of \"match3 export records\"";

#[derive(clap::Args)]
pub struct Files {
    /// A record, an array of them, JSON Lines or a page of the feed, plain or gzipped; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
}

/// How many records of all the files got each verdict.
pub struct VerdictCounts {
    /// Indexed by `Judgement`.
    counts: [u64; 3],
    not_ended: u64,
    all_read: bool,
    began: Instant,
}

impl Files {
    /// Calls `judge` with each record and its verdict, on any thread. Then calls `report`, in the records' order,
    /// with what `judge` returned and the output to add to. A thread takes `at_once` records between two writes.
    pub fn read<T: Send>(
        &self,
        at_once: usize,
        judge: impl Fn(&[u8], VerdictJson) -> T + Send + Sync,
        report: impl FnMut(T, &mut Vec<u8>) + Send,
    ) -> Result<VerdictCounts, Failure> {
        self.read_all(true, at_once, judge, report)
    }

    /// As [`read`](Self::read), but stops at a page, for commands whose figures need every game that was dealt.
    pub fn read_export<T: Send>(
        &self,
        at_once: usize,
        judge: impl Fn(&[u8], VerdictJson) -> T + Send + Sync,
        report: impl FnMut(T, &mut Vec<u8>) + Send,
    ) -> Result<VerdictCounts, Failure> {
        self.read_all(false, at_once, judge, report)
    }

    fn read_all<T: Send>(
        &self,
        takes_pages: bool,
        at_once: usize,
        judge: impl Fn(&[u8], VerdictJson) -> T + Send + Sync,
        mut report: impl FnMut(T, &mut Vec<u8>) + Send,
    ) -> Result<VerdictCounts, Failure> {
        let size = |path: &PathBuf| {
            path.metadata().ok().filter(std::fs::Metadata::is_file).map(|file| file.len())
        };
        let progress = match self.files.iter().map(size).sum() {
            Some(total) => {
                progress_bar(Some(total), "{wide_bar} {bytes}/{total_bytes}, {eta} left")?
            }
            None => progress_bar(None, "{spinner} {bytes} read")?,
        };
        let (mut counts, mut all_read, began) = ([0; 3], true, Instant::now());
        let mut write = |judged: Vec<(Judgement, T)>| {
            let mut lines = Vec::new();
            for (result, made) in judged {
                counts[result as usize] += 1;
                report(made, &mut lines);
            }
            let write = || io::stdout().write_all(&lines);
            if io::stdout().is_terminal() { progress.suspend(write) } else { write() }
        };
        let pool = self.threads.pool()?;
        let threads = pool.current_num_threads();
        for path in &self.files {
            let name = input::name(path);
            let judge = |item: &Item| {
                let (record, verdict) = check(item, &name);
                (verdict.result, judge(record, verdict))
            };
            let file = input::open(path).and_then(|file| input::decoded(progress.wrap_read(file)));
            let mut file = file.map(Splitter::new);
            if !takes_pages && file.as_mut().is_ok_and(|splitter| is_page(splitter.peek())) {
                return Err(input::about(path, PAGE));
            }
            let mut file = file.and_then(unless_foreign);
            if let Ok(splitter) = &mut file {
                let (mut chunk, mut next, mut judged) =
                    (Chunk::default(), Chunk::default(), vec![]);
                splitter.fill(&mut chunk, threads, at_once);
                while !chunk.items.is_empty() {
                    if !takes_pages && chunk.items.iter().any(|item| item.is_from_page) {
                        return Err(input::about(path, PAGE));
                    }
                    // While one chunk is judged, the one before is written and the one after is read.
                    let items = chunk.items.par_iter().with_max_len(at_once.div_ceil(128));
                    let written;
                    (written, judged) = pool.join(
                        || write(judged).map(|()| splitter.fill(&mut next, threads, at_once)),
                        || items.map(judge).collect(),
                    );
                    written?;
                    std::mem::swap(&mut chunk, &mut next);
                }
                write(judged)?;
            }
            if let Err(cause) = file.and_then(|splitter| splitter.ended.unwrap_or(Ok(()))) {
                progress.suspend(|| eprintln!("error: {}", input::about(path, cause)));
                all_read = false;
            }
        }
        progress.finish_and_clear();
        Ok(VerdictCounts { counts, not_ended: 0, all_read, began })
    }
}

impl VerdictCounts {
    /// Takes out of the unverifiable records those of live games, whose seed is still hidden.
    pub fn count_as_not_ended(&mut self, games: u64) {
        self.counts[Judgement::Unverifiable as usize] -= games;
        self.not_ended += games;
    }

    pub fn summary(&self) -> String {
        let [valid, invalid, unverifiable] = self.counts;
        let (records, seconds) =
            (valid + invalid + unverifiable + self.not_ended, self.began.elapsed().as_secs_f64());
        let noun = if records == 1 { "record" } else { "records" };
        let live = if self.not_ended > 0 {
            format!(", {} not ended", self.not_ended)
        } else {
            String::new()
        };
        format!(
            "{records} {noun} in {seconds:.2} s: {valid} valid, {invalid} invalid, {unverifiable} unverifiable{live}"
        )
    }

    /// `found_more` counts as an invalid record does, and `left_more` as an unverifiable one.
    pub fn exit_code(&self, found_more: bool, left_more: bool) -> ExitCode {
        let [_, invalid, unverifiable] = self.counts;
        if invalid > 0 || found_more {
            ExitCode::FAILURE
        } else if unverifiable > 0 || !self.all_read || left_more {
            ExitCode::from(FAILED)
        } else {
            ExitCode::SUCCESS
        }
    }
}

/// Whether a file starts with a page of any of the server's lists.
fn is_page(start: &[u8]) -> bool {
    let first_field = start.split(|&byte| byte == b'"').nth(1).unwrap_or_default();
    matches!(first_field, b"records" | b"results" | b"games" | b"has_more" | b"next_cursor")
}

/// Refuses a file that holds no records at all, where each of its lines would get a verdict.
fn unless_foreign<R: Read>(mut splitter: Splitter<R>) -> io::Result<Splitter<R>> {
    let start = splitter.peek().trim_ascii();
    let has_field = |name: &str| {
        let mut places = memmem::find_iter(start, name);
        places.any(|at| start[at + name.len()..].trim_ascii_start().starts_with(b":"))
    };
    let is_empty_list = start.iter().all(|byte| b"[] \t\r\n".contains(byte));
    let has_records = [r#""seed""#, r#""moves""#, r#""records""#].into_iter().any(has_field);
    // An archive or a database may have records in it, after a header with zeros.
    let is_text = !start.iter().take_while(|&&byte| byte != b'\n').any(|&byte| byte == 0);
    let cause = if start.is_empty() {
        "it is empty, so nothing was verified; a list of no records is written []".into()
    } else if is_text && (has_records || is_empty_list) {
        return Ok(splitter);
    } else {
        let start = start.split(|&byte| byte == 0).next().unwrap_or_default();
        let start = output::escaped(&String::from_utf8_lossy(&start[..start.len().min(60)]), &[]);
        format!(
            "it is not records, which are JSON with a level, a seed and moves; it begins: {start}"
        )
    };
    splitter.ended.unwrap_or(Ok(())).and(Err(io::Error::other(cause)))
}

fn check<'a>(item: &'a Item, file: &str) -> (&'a [u8], VerdictJson) {
    let unverifiable = |code, detail| VerdictJson::unverifiable(None, Error::new(code, detail));
    let mut verdict = match &item.text {
        Ok(record) => verify(record.trim_ascii_end()).0,
        Err(Fault::TooLong) => {
            unverifiable(Code::TooLarge, "this is over the limit of 32 MiB for a record")
        }
        Err(Fault::UnclosedList) => unverifiable(
            Code::MalformedJson,
            "the list of records has no end, so some may be missing",
        ),
    };
    if let (Judgement::Unverifiable, Some(divergence)) = (verdict.result, &mut verdict.divergence) {
        // The parser counts lines from the record's start, and a user needs the file's line.
        let place = divergence.detail.rsplit_once(" at line ").and_then(|(cause, place)| {
            let (line, column) = place.split_once(" column ")?;
            let line = item.line + u64::from(line.parse::<u32>().ok()?) - 1;
            Some(format!("{line}: {cause} at column {column}"))
        });
        let place = place.unwrap_or_else(|| format!("{}: {}", item.line, divergence.detail));
        divergence.detail = format!("{file}, line {place}");
    }
    (item.text.as_deref().unwrap_or_default(), verdict)
}

pub fn write_line(value: &impl serde::Serialize, out: &mut Vec<u8>) {
    let line = json::write(value);
    // serde_json escapes only the control characters below the space.
    let is_plain = line.is_ascii() && !line.contains('\x7f');
    out.extend_from_slice(if is_plain { line } else { output::escaped(&line, &[]) }.as_bytes());
    out.push(b'\n');
}
