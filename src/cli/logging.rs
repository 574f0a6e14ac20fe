//! Log lines, on standard error.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Past this, lines are dropped: a log that nobody reads must not stop the games.
const MAX_WAITING_LINES: usize = 16_384;
/// So that a busy server wakes the log's thread for many lines and not for each.
const REST: Duration = Duration::from_millis(10);
/// How long the last lines may hold up the exit.
const LAST_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Text on a terminal, and otherwise JSON
    Auto,
    Text,
    Json,
}

enum Entry {
    Line(Vec<u8>),
    /// Dropped once the lines before it have been written.
    Receipt(SyncSender<()>),
}

struct Queue(SyncSender<Entry>);

impl Write for Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let _ = self.0.try_send(Entry::Line(line.into()));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Dropping it writes the lines that are still waiting.
pub struct Log(SyncSender<Entry>);

impl Drop for Log {
    fn drop(&mut self) {
        let (receipt, written) = mpsc::sync_channel(0);
        let _ = self.0.try_send(Entry::Receipt(receipt));
        let _ = written.recv_timeout(LAST_WAIT);
    }
}

/// A failure to write has nowhere to be reported.
fn write_lines(entries: &Receiver<Entry>) {
    let mut output = BufWriter::with_capacity(64 << 10, io::stderr());
    while let Ok(first) = entries.recv() {
        for entry in std::iter::once(first).chain(entries.try_iter()) {
            let _ = match entry {
                Entry::Line(line) => output.write_all(&line),
                Entry::Receipt(_held_until_flushed) => output.flush(),
            };
        }
        let _ = output.flush();
        std::thread::sleep(REST);
    }
}

pub fn start(level: LevelFilter, format: Format) -> Log {
    let (queue, entries) = mpsc::sync_channel(MAX_WAITING_LINES);
    std::thread::spawn(move || write_lines(&entries));
    let log = Log(queue.clone());
    let writer = move || Queue(queue.clone());
    let on_terminal = io::stderr().is_terminal();
    let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
    let lines = match (format, on_terminal) {
        (Format::Text, _) | (Format::Auto, true) => lines.with_ansi(on_terminal).boxed(),
        _ => {
            lines.json().flatten_event(true).with_current_span(false).with_span_list(false).boxed()
        }
    };
    // Only our own lines: the database driver's would show query parameters, and so seeds.
    tracing_subscriber::registry()
        .with(lines)
        .with(Targets::new().with_target("match3", level))
        .init();
    log
}
