//! What both benchmarks use: the binary, games to play, the peers' folder, and the table.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};

use match3::{Game, Level, Swap};

pub const CLASSIC: &str = r#"{"rows": 8, "cols": 8, "colors": 6, "move_limit": 30}"#;

pub fn match3() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_match3"));
    command.env_clear();
    command
}

/// On the disk that holds the build, which a temporary folder may not be.
pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn peer_script(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(name)
}

/// Where a peer is installed, once, from its registry.
pub fn peer_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers").join(name)
}

/// The standard output of a command that must succeed.
pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A figure from Linux's account of a process, in bytes.
pub fn memory(process: &Child, figure: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap();
    let line = status.lines().find(|line| line.starts_with(figure)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1024.0
}

/// Whether to run a part: all of them, unless the command line names some.
pub fn wanted(part: &str) -> bool {
    let mut named =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).peekable();
    named.peek().is_none() || named.any(|name| name == part)
}

/// Plays random legal swaps until the game ends, and shows each to `visit` with the game after it.
pub fn play_randomly(
    level: &Level,
    seed: &str,
    dice: &mut fastrand::Rng,
    mut visit: impl FnMut(Swap, &Game),
) -> Game {
    let mut game = Game::new(level, seed).unwrap();
    while let Some(swap) = dice.choice(game.hints()) {
        game.play(swap).unwrap();
        visit(swap, &game);
    }
    game
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The median of each figure over some rounds. Taking turns spreads any noise over all of them.
pub fn medians<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds: Vec<_> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|figure| median(rounds.iter().map(|round| round[figure]).collect()))
}

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

static MISSED: AtomicBool = AtomicBool::new(false);

/// A failure, if any row has missed its target.
pub fn outcome() -> ExitCode {
    if MISSED.load(Ordering::Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

pub fn heading() {
    println!("| Work | Measured | Ratio | Target | |\n|---|---|---|---|---|");
}

pub fn row(work: &str, measured: &str, ratio: f64, target: Target) {
    let (met, target) = match target {
        Target::AtLeast(least) => (ratio >= least, format!("at least {least}")),
        Target::AtMost(most) => (ratio <= most, format!("at most {most}")),
    };
    MISSED.fetch_or(!met, Ordering::Relaxed);
    let digits = if ratio < 100.0 { 2 } else { 0 };
    println!(
        "| {work} | {measured} | {ratio:.digits$} | {target} | {} |",
        if met { "met" } else { "**missed**" }
    );
}
