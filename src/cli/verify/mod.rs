//! `match3 verify`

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
use crate::audit::verdict::{Judgement, VerdictJson};
use crate::audit::verify::verify;
use crate::wire::Error;

#[derive(clap::Args)]
pub struct Arguments {
    /// A record, an array of them, JSON Lines or a page of the feed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many threads to use [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// A verdict's result, and its line of output.
type Checked = (Judgement, Vec<u8>);

struct Report {
    /// Indexed by `Judgement`.
    counts: [u64; 3],
    progress: ProgressBar,
}

pub fn run(Arguments { files, threads }: &Arguments) -> Result<ExitCode, Failure> {
    let began = Instant::now();
    let size = |path: &PathBuf| {
        path.metadata().ok().filter(std::fs::Metadata::is_file).map(|file| file.len())
    };
    let progress = match files.iter().map(size).sum() {
        Some(total) => progress_bar(Some(total), "{wide_bar} {bytes}/{total_bytes}, {eta} left")?,
        None => progress_bar(None, "{spinner} {bytes} read")?,
    };
    let (pool, mut report, mut all_read) =
        (thread_pool(*threads)?, Report { counts: [0; 3], progress }, true);
    for path in files {
        let read = match input::open(path) {
            Ok(file) => pool.install(|| report.check_file(path, file))?,
            Err(error) => Err(error),
        };
        if let Err(cause) = read {
            report.progress.suspend(|| eprintln!("error: {}", input::about(path, cause)));
            all_read = false;
        }
    }
    report.progress.finish_and_clear();

    let [valid, invalid, unverifiable] = report.counts;
    let (records, seconds) = (valid + invalid + unverifiable, began.elapsed().as_secs_f64());
    let noun = if records == 1 { "record" } else { "records" };
    eprintln!(
        "{records} {noun} in {seconds:.2} s: {valid} valid, {invalid} invalid, {unverifiable} unverifiable"
    );
    Ok(match (invalid, unverifiable) {
        (1.., _) => ExitCode::FAILURE,
        (0, 0) if all_read => ExitCode::SUCCESS,
        _ => ExitCode::from(FAILED),
    })
}

impl Report {
    /// The outer error is from writing, and stops the command. The inner is from reading this file.
    fn check_file(&mut self, path: &Path, file: impl Read + Send) -> io::Result<io::Result<()>> {
        let name = input::name(path);
        let mut splitter = Splitter::new(input::as_utf8(self.progress.wrap_read(file)));
        let (mut chunk, mut next, mut checked) = (Chunk::default(), Chunk::default(), Vec::new());
        splitter.fill(&mut chunk, rayon::current_num_threads());
        while !chunk.items.is_empty() {
            // While one chunk is checked, the one before is written and the one after is read.
            let (written, now_checked) = rayon::join(
                || {
                    self.write(&checked)
                        .map(|()| splitter.fill(&mut next, rayon::current_num_threads()))
                },
                || {
                    chunk
                        .items
                        .par_iter()
                        .with_max_len(16)
                        .map(|item| check(&chunk, item, &name))
                        .collect()
                },
            );
            written?;
            checked = now_checked;
            std::mem::swap(&mut chunk, &mut next);
        }
        self.write(&checked)?;
        Ok(splitter.finish())
    }

    fn write(&mut self, checked: &[Checked]) -> io::Result<()> {
        let mut lines = Vec::with_capacity(checked.iter().map(|(_, line)| line.len()).sum());
        for (result, line) in checked {
            self.counts[*result as usize] += 1;
            lines.extend_from_slice(line);
        }
        let write = || io::stdout().write_all(&lines);
        if io::stdout().is_terminal() { self.progress.suspend(write) } else { write() }
    }
}

fn check(chunk: &Chunk, item: &Item, file: &str) -> Checked {
    let mut verdict = match &item.text {
        Ok(range) => verify(&chunk.bytes[range.clone()]).0,
        Err((kind, detail)) => VerdictJson::unverifiable(None, Error::new(*kind, *detail)),
    };
    if let (Judgement::Unverifiable, Some(divergence)) = (verdict.result, &mut verdict.divergence) {
        // The parser counts lines from the record's start, which is confusing beside the file's own.
        let detail = divergence.detail.replace(" at line 1 column ", " at column ");
        divergence.detail = format!("{file}, line {}: {detail}", item.line);
    }
    let mut line = Vec::with_capacity(640);
    serde_json::to_writer(&mut line, &verdict)
        .expect("a verdict has only string keys, and cannot fail");
    line.push(b'\n');
    (verdict.result, line)
}
