//! Files of records, of any size, judged on all cores and reported in order.

pub mod split;
mod window;

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use indicatif::ProgressBar;
use rayon::prelude::*;

use self::split::{Chunk, Item, Splitter};
use super::{FAILED, Failure, input, progress_bar, thread_pool};
use crate::verify::verdict::{Judgement, VerdictJson};
use crate::verify::verify;
use crate::wire::Error;

#[derive(clap::Args)]
pub struct Files {
    /// A record, an array of them, JSON Lines or a page of the feed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many threads to use [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

/// What came of all the files.
pub struct VerdictCounts {
    /// Indexed by `Judgement`.
    counts: [u64; 3],
    all_read: bool,
    began: Instant,
}

struct Reading<Judge, Report> {
    judge: Judge,
    report: Report,
    at_once: usize,
    progress: ProgressBar,
    verdicts: VerdictCounts,
}

impl Files {
    /// Gives each record and its verdict to `judge`, on any thread, and then what that made to `report`, in
    /// order, with the output to add to. Each thread takes `at_once` records between two writes.
    pub fn read<T: Send>(
        &self,
        at_once: usize,
        judge: impl Fn(&[u8], VerdictJson) -> T + Send + Sync,
        report: impl FnMut(T, &mut Vec<u8>) + Send,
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
        let verdicts = VerdictCounts { counts: [0; 3], all_read: true, began: Instant::now() };
        let (pool, mut reading) =
            (thread_pool(self.threads)?, Reading { judge, report, at_once, progress, verdicts });
        for path in &self.files {
            let read = match input::open(path) {
                Ok(file) => pool.install(|| reading.file(path, file))?,
                Err(error) => Err(error),
            };
            if let Err(cause) = read {
                reading.progress.suspend(|| eprintln!("error: {}", input::about(path, cause)));
                reading.verdicts.all_read = false;
            }
        }
        reading.progress.finish_and_clear();
        Ok(reading.verdicts)
    }
}

impl VerdictCounts {
    pub fn summary(&self) -> String {
        let [valid, invalid, unverifiable] = self.counts;
        let (records, seconds) =
            (valid + invalid + unverifiable, self.began.elapsed().as_secs_f64());
        let noun = if records == 1 { "record" } else { "records" };
        format!(
            "{records} {noun} in {seconds:.2} s: {valid} valid, {invalid} invalid, {unverifiable} unverifiable"
        )
    }

    /// The command may have found more that is wrong, or left more undone, than the verdicts say.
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

impl<T, Judge, Report> Reading<Judge, Report>
where
    T: Send,
    Judge: Fn(&[u8], VerdictJson) -> T + Sync,
    Report: FnMut(T, &mut Vec<u8>) + Send,
{
    /// The outer error is from writing, and stops the command. The inner is from reading this file.
    fn file(&mut self, path: &Path, file: impl Read + Send) -> io::Result<io::Result<()>> {
        let Self { ref judge, ref mut report, at_once, ref progress, ref mut verdicts } = *self;
        let (name, mut splitter) = (input::name(path), Splitter::new(input::as_utf8(file)));
        let mut fill =
            |chunk: &mut Chunk| splitter.fill(chunk, rayon::current_num_threads(), at_once);
        let mut write = |judged: Vec<(Judgement, T)>| {
            let mut lines = Vec::new();
            for (result, made) in judged {
                verdicts.counts[result as usize] += 1;
                report(made, &mut lines);
            }
            let write = || io::stdout().write_all(&lines);
            if io::stdout().is_terminal() { progress.suspend(write) } else { write() }
        };
        let (mut chunk, mut next, mut judged) = (Chunk::default(), Chunk::default(), Vec::new());
        fill(&mut chunk);
        while !chunk.items.is_empty() {
            let judge_one = |item: &Item| {
                let (record, verdict) = check(&chunk, item, &name);
                let judged = (verdict.result, judge(record, verdict));
                progress.inc(record.len() as u64 + 1);
                judged
            };
            // While one chunk is judged, the one before is written and the one after is read.
            let written;
            (written, judged) = rayon::join(
                || write(judged).map(|()| fill(&mut next)),
                || {
                    chunk
                        .items
                        .par_iter()
                        .with_max_len(at_once.div_ceil(128))
                        .map(judge_one)
                        .collect()
                },
            );
            written?;
            std::mem::swap(&mut chunk, &mut next);
        }
        write(judged)?;
        Ok(splitter.finish())
    }
}

fn check<'a>(chunk: &'a Chunk, item: &Item, file: &str) -> (&'a [u8], VerdictJson) {
    let record = item.text.as_ref().map(|range| &chunk.bytes[range.clone()]);
    let mut verdict = match record {
        Ok(record) => verify(record).0,
        Err(&(kind, detail)) => VerdictJson::unverifiable(None, Error::new(kind, detail)),
    };
    if let (Judgement::Unverifiable, Some(divergence)) = (verdict.result, &mut verdict.divergence) {
        // The parser counts lines from the record's start, which is confusing beside the file's own.
        let detail = divergence.detail.replace(" at line 1 column ", " at column ");
        divergence.detail = format!("{file}, line {}: {detail}", item.line);
    }
    (record.unwrap_or_default(), verdict)
}

pub fn write_line(value: &impl serde::Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, value)
        .expect("our types have only string keys, and cannot fail");
    out.push(b'\n');
}
