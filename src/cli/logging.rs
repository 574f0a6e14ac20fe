//! Log lines, on standard error.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Past this, lines are dropped: a log that nobody reads must not stop the games.
const MAX_WAITING_LINES: usize = 16_384;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Text on a terminal, and otherwise JSON
    Auto,
    Text,
    Json,
}

/// Rests after each flush, so that a busy server wakes the log's thread for many lines and not for each.
struct Paced<W>(W);

impl<W: Write> Write for Paced<W> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.0.flush();
        std::thread::sleep(Duration::from_millis(10));
        flushed
    }
}

/// Dropping the guard writes the lines that are still waiting.
pub fn start(level: LevelFilter, format: Format) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(MAX_WAITING_LINES)
        .finish(Paced(BufWriter::with_capacity(64 << 10, io::stderr())));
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
    guard
}
