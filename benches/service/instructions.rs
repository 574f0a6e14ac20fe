//! Counts of instructions, which a noisy host cannot move. Valgrind counts them.
//!
//! Each is the difference between a run with the work and a run without, so starting up is not in it.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::load::{self, KEY, Plan};
use crate::shared::Target::AtMost;
use crate::shared::*;
use crate::{Node, real};

/// What each took on x86-64 when it was last made quicker. A row misses its target at a tenth more.
const A_CLASSIC_TURN: f64 = 2550.0;
const A_REAL_TURN: f64 = 49_700.0;
const A_REAL_SWAP: f64 = 502_000.0;

pub fn turns_and_swaps(_: &[Plan]) {
    let counts = [
        ("a classic turn in `simulate`", turn(CLASSIC), A_CLASSIC_TURN),
        ("a turn of `14-wormhole.json` in `simulate`", turn(real::WORMHOLE), A_REAL_TURN),
        ("a lone client's real swap on SQLite", swap(), A_REAL_SWAP),
    ];
    for (work, count, recorded) in counts {
        let measured = format!("{count:.0}; recorded {recorded:.0}");
        row(&format!("Instructions for {work}"), &measured, count / recorded, AtMost(1.1));
    }
}

/// Gives `run` the binary under Valgrind. Returns its instructions, and what `run` returns.
fn count(run: impl FnOnce(Command, &Path) -> f64) -> [f64; 2] {
    let folder = scratch();
    let file = folder.path().join("counts");
    let mut command = Command::new("valgrind");
    command.env_clear().args(["--quiet", "--tool=cachegrind", "--cache-sim=no"]);
    command.arg(format!("--cachegrind-out-file={}", file.display())).arg(match3().get_program());
    let done = run(command, folder.path());
    let counts = fs::read_to_string(file).unwrap();
    [counts.rsplit_once("summary:").unwrap().1.trim().parse().unwrap(), done]
}

fn each([few, many]: [[f64; 2]; 2]) -> f64 {
    (many[0] - few[0]) / (many[1] - few[1])
}

fn turn(level: &str) -> f64 {
    each(["100", "2100"].map(|games| {
        count(|mut command, folder| {
            let file = folder.join("level.json");
            fs::write(&file, level).unwrap();
            let options = ["--bot", "random", "--threads", "1", "--json", "--games", games];
            let report: Value =
                output(command.arg("simulate").arg(file).args(options)).parse().unwrap();
            report["turns"].as_f64().unwrap() + report["extra_turns"].as_f64().unwrap()
        })
    }))
}

/// One client, so that each swap has a commit of its own whatever the timing.
fn swap() -> f64 {
    let plans = real::plans(64);
    each([100, usize::MAX].map(|swaps| {
        count(|command, _| {
            let mut node = real::with_the_level(Node::run(command, &["--api-keys", KEY]));
            let mut scripts = real::deal(&[node.address], &plans, 1);
            scripts[0].truncate(swaps);
            let swaps = scripts[0].len();
            load::run(&[node.address], scripts);
            // Valgrind writes its counts only if the server ends by itself.
            output(Command::new("kill").arg(node.process.id().to_string()));
            assert!(node.process.wait().unwrap().success());
            swaps as f64
        })
    }))
}
