//! This build against the first release, run in turn.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::shared::Target::AtMost;
use crate::shared::*;
use crate::{EVERY_MECHANIC, Records, simulate};

const COMMIT: &str = "191f9cd";
/// Many and short, so that both of a pair meet the same load on the host.
const PAIRS: usize = 31;
/// Slides, portals and six kinds of piece, at 9 x 9.
const FLOWING: &str = include_str!("flowing.json");

/// `MATCH3_BENCH_RELEASED`, or else a release build from the git history, which is made once.
fn binary() -> PathBuf {
    if let Some(given) = std::env::var_os("MATCH3_BENCH_RELEASED") {
        return given.into();
    }
    let folder = peer_folder(COMMIT);
    fs::create_dir_all(&folder).unwrap();
    let archive = folder.join("source.tar");
    output(
        Command::new("git")
            .args(["archive", COMMIT, "-o"])
            .arg(&archive)
            .current_dir(env!("CARGO_MANIFEST_DIR")),
    );
    output(Command::new("tar").arg("-xf").arg(archive).current_dir(&folder));
    output(
        Command::new("cargo")
            .args(["build", "--release", "--locked", "--target-dir", "target"])
            .current_dir(&folder),
    );
    folder.join("target/release/match3")
}

pub fn run() {
    let released = binary();
    let theirs = || Command::new(&released);
    let compare = |work: &str, pair: &dyn Fn() -> [f64; 2], most| {
        let [now, then, ratio] = medians(PAIRS, || {
            let [now, then] = pair();
            [now, then, now / then]
        });
        row(work, &format!("{now:.0} ns; the first release {then:.0} ns"), ratio, AtMost(most));
    };
    let nine = r#"{"rows": 9, "cols": 9, "colors": 6, "move_limit": 30}"#;
    for (work, level, bot, games) in [
        ("A classic turn at 8 x 8", CLASSIC, "random", 12_000),
        ("A classic turn at 9 x 9", nine, "random", 8000),
        ("A turn with every mechanic of rules 1", EVERY_MECHANIC, "random", 3000),
        ("The same, by the greedy bot", EVERY_MECHANIC, "greedy", 1000),
    ] {
        let round =
            || [match3(), theirs()].map(|program| simulate(program, level, bot, games).turn);
        compare(work, &round, 1.1);
    }
    for (work, level) in [
        ("`verify`: a classic move", CLASSIC),
        ("`verify`: a move with every mechanic", EVERY_MECHANIC),
    ] {
        let records = Records::of(level, 2000);
        compare(work, &|| [match3(), theirs()].map(|program| records.verify(program, "1")), 1.1);
    }
    let round = || {
        [
            simulate(match3(), FLOWING, "random", 1000).turn,
            simulate(theirs(), nine, "random", 8000).turn,
        ]
    };
    compare("A turn with slides, portals and six kinds of piece, in classic turns", &round, 10.0);
}
