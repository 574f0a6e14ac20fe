//! What the greedy bot costs against random play, and generating a level against tuning one.

use std::path::Path;
use std::time::Instant;

use super::shared::Target::AtMost;
use super::shared::*;

/// A greedy bot with fixed weights and no study costs 1.94 times random play on these levels. Ours may cost three times that.
const GREEDY_TO_RANDOM: f64 = 5.8;
/// How many examples are used, and how many levels are generated.
const LEVELS: usize = 20;

/// Runs a command on one thread, with the first example levels after it.
fn seconds(arguments: &[&str]) -> f64 {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/levels");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut levels = Vec::from_iter(
        files.filter(|file| std::fs::read_to_string(file).unwrap().contains("\"goals\"")),
    );
    levels.sort();
    levels.truncate(LEVELS);
    let (scratch, began) = (scratch(), Instant::now());
    let mut command = match3();
    command
        .args(&arguments[..1])
        .args(["--threads", "1", "--json"])
        .args(&arguments[1..])
        .args(&levels);
    // `tune` exits with 1 if one level's rate is out of reach, so the lines show that all were done.
    let printed = command.current_dir(&scratch).output().unwrap().stdout;
    assert_eq!(printed.iter().filter(|&&byte| byte == b'\n').count(), levels.len(), "{command:?}");
    began.elapsed().as_secs_f64() / levels.len() as f64
}

pub fn run() {
    let [greedy, random] = ["greedy", "random"].map(|bot| seconds(&["simulate", "--bot", bot]));
    let measured = format!("{:.0} ms; random play {:.0} ms", greedy * 1e3, random * 1e3);
    row(
        "`simulate` an example with the greedy bot, its study included",
        &measured,
        greedy / random,
        AtMost(GREEDY_TO_RANDOM),
    );

    let tune = seconds(&["tune", "--win-rate", "0.9,0.4", "--replace"]);
    let generate = seconds(&["generate", "--count", &LEVELS.to_string(), "--out", "new", "--like"]);
    let measured = format!("{:.0} ms; `tune` {:.0} ms", generate * 1e3, tune * 1e3);
    row("`generate` a level like the examples", &measured, generate / tune, AtMost(10.0));
}
