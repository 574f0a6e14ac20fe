//! `cargo bench --bench engine [-- PART...]`, with the parts `peer`, `matches`, `turns`, `verify`,
//! `screen`, `lab`, `memory` and `slowest`.

mod lab;
mod matches;
#[path = "../shared.rs"]
mod shared;
mod slowest;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use match3::{Game, Level, Move, Record};
use serde_json::Value;
use shared::Target::{AtLeast, AtMost};
use shared::*;

const ROUNDS: usize = 7;
const EVERY_MECHANIC: &str = include_str!("every-mechanic.json");
/// Slides, portals and six kinds of piece, at 9 x 9.
const FLOWING: &str = include_str!("flowing.json");

fn main() -> ExitCode {
    heading();
    let parts: [(&str, fn()); 8] = [
        ("peer", against_the_peer),
        ("matches", matches::run),
        ("turns", turns),
        ("verify", verify),
        ("screen", screen),
        ("lab", lab::run),
        ("memory", verify_memory),
        ("slowest", slowest::run),
    ];
    parts.into_iter().filter(|(name, _)| wanted(name)).for_each(|(_, run)| run());
    outcome()
}

/// In nanoseconds, deals included.
struct Cost {
    turn: f64,
    step: f64,
}

/// `match3 simulate`, on one thread.
fn simulate(level: &str, games: u32) -> Cost {
    let folder = scratch();
    let file = folder.path().join("level.json");
    fs::write(&file, level).unwrap();
    let options = ["--bot", "random", "--threads", "1", "--json", "--games", &games.to_string()];
    let report: Value =
        serde_json::from_str(&output(match3().arg("simulate").arg(file).args(options))).unwrap();
    let figure = |name: &str| report[name].as_f64().unwrap();
    assert_eq!(figure("games"), f64::from(games));
    assert!(report["score"]["p10"].as_u64().unwrap() > 0 && figure("steps") >= figure("turns"));
    let turn = figure("seconds") * 1e9 / (figure("turns") + figure("extra_turns"));
    Cost { turn, step: turn * figure("turns") / figure("steps") }
}

fn against_the_peer() {
    let venv = peer_folder("tile-match-gym");
    if !venv.exists() {
        output(Command::new("python3").args(["-m", "venv"]).arg(&venv));
    }
    let python = venv.join("bin/python");
    output(Command::new(&python).args(["-m", "pip", "install", "tile-match-gym==1.0.6"]));
    let [ours, theirs] = medians(3, || {
        let peer = output(Command::new(&python).arg(peer_script("gym_turns.py")));
        [simulate(CLASSIC, 100_000).turn, peer.trim().parse().unwrap()]
    });
    let measured = format!("{ours:.0} ns; tile-match-gym {:.0} µs", theirs / 1e3);
    row("`simulate`: a turn at 8 x 8, 6 colours", &measured, theirs / ours, AtLeast(3000.0));
}

fn turns() {
    let square =
        |side: u32| format!(r#"{{"rows": {side}, "cols": {side}, "colors": 6, "move_limit": 30}}"#);
    let [classic, mechanics, flowing, small, big] = medians(ROUNDS, || {
        [
            simulate(&square(9), 30_000).turn,
            simulate(EVERY_MECHANIC, 10_000).turn,
            simulate(FLOWING, 3000).turn,
            simulate(&square(8), 50_000).step / 64.0,
            simulate(&square(32), 2000).step / 1024.0,
        ]
    });
    let measured = format!("{mechanics:.0} ns; classic {classic:.0} ns");
    row("A turn at 9 x 9 with every mechanic", &measured, mechanics / classic, AtMost(4.0));
    let measured = format!("{flowing:.0} ns; classic {classic:.0} ns");
    row(
        "A turn with slides, portals and six kinds of piece",
        &measured,
        flowing / classic,
        AtMost(10.0),
    );
    row(
        "A step at 32 x 32, a cell",
        &format!("{big:.2} ns; at 8 x 8 {small:.2} ns"),
        big / small,
        AtMost(1.0),
    );
}

/// A file of records.
struct Records {
    folder: tempfile::TempDir,
    games: u32,
    moves: u32,
}

impl Records {
    fn of(level: &str, games: u32) -> Self {
        let folder = scratch();
        let moves = write_records(&folder.path().join("records.jsonl"), level, games);
        Self { folder, games, moves }
    }

    /// Runs a command on the file, and returns its nanoseconds for each move.
    fn check(&self, arguments: &[&str]) -> f64 {
        let mut program = match3();
        program.args(arguments).arg("records.jsonl").current_dir(&self.folder);
        let began = Instant::now();
        let run = program.stdout(Stdio::null()).output().unwrap();
        let (took, all_valid) =
            (began.elapsed(), format!(" {} valid, 0 invalid, 0 unverifiable", self.games));
        assert!(String::from_utf8_lossy(&run.stderr).contains(&all_valid));
        took.as_secs_f64() * 1e9 / f64::from(self.moves)
    }
}

fn verify() {
    let records = Records::of(CLASSIC, 40_000);
    let nanoseconds_a_move = |threads| records.check(&["verify", "--threads", threads]);
    let [turn, one, two] = medians(ROUNDS, || {
        [simulate(CLASSIC, 50_000).turn, nanoseconds_a_move("1"), nanoseconds_a_move("2")]
    });
    row(
        "`verify`: a move, in simulated turns",
        &format!("{one:.0} ns; a turn {turn:.0} ns"),
        one / turn,
        AtMost(8.0),
    );
    row("`verify` on two threads", &format!("{two:.0} ns a move"), one / two, AtLeast(1.7));
}

fn screen() {
    // A cheat's game costs most: a move that was not the best on the real stream needs no rivals on the others.
    let (level, folder, games) = (Level::from_json(CLASSIC).unwrap(), scratch(), 100);
    let record = |number: u32| {
        let seed = number.to_string();
        let (mut game, mut record) =
            (Game::new(&level, &seed).unwrap(), Record::new(&level, &seed).unwrap());
        let points = |game: &Game, swap| game.clone().advance(swap).unwrap().points;
        while let Some(swap) = game.hints().into_iter().max_by_key(|&swap| points(&game, swap)) {
            game.advance(swap).unwrap();
            record.push(swap);
        }
        record.to_json() + "\n"
    };
    fs::write(folder.path().join("records.jsonl"), String::from_iter((0..games).map(record)))
        .unwrap();
    let (cheats, honest) =
        (Records { folder, games, moves: 30 * games }, Records::of(CLASSIC, games));
    let [turn, honest, cheat] = medians(ROUNDS, || {
        let game = |records: &Records| 30.0 * records.check(&["screen", "--threads", "1"]);
        [simulate(CLASSIC, 50_000).turn, game(&honest), game(&cheats)]
    });
    for (whose, game) in [("a random player's", honest), ("a cheat's", cheat)] {
        let measured = format!("{:.1} ms; a turn {turn:.0} ns", game / 1e6);
        row(
            &format!("`screen`: {whose} game of 30 moves, in simulated turns"),
            &measured,
            game / turn,
            AtMost(100_000.0),
        );
    }
}

fn verify_memory() {
    const RECORDS: u32 = 10_000;
    let folder = scratch();
    let file = folder.path().join("records.jsonl");
    write_records(&file, r#"{"move_limit": 5}"#, RECORDS);
    let records = fs::read(file).unwrap();
    let [few, many] = [1, 100].map(|copies| {
        let mut command = match3();
        command
            .args(["verify", "-"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        (0..copies).for_each(|_| process.stdin.as_ref().unwrap().write_all(&records).unwrap());
        let peak = memory(&process, "VmHWM") / f64::from(1 << 20);
        assert!(process.wait().unwrap().success());
        peak
    });
    let measured = format!("{many:.0} MiB; for 10,000 {few:.0} MiB");
    row("`verify`: peak memory for 1,000,000 records", &measured, many / few, AtMost(2.0));
}

/// Records with all the fields that a server gives them. Returns how many moves they have.
fn write_records(file: &Path, level: &str, games: u32) -> u32 {
    const TIME: &str = "2026-01-01T00:00:00.000Z";
    let (level, mut dice, mut count) =
        (Level::from_json(level).unwrap(), fastrand::Rng::with_seed(1), 0);
    let mut out = BufWriter::new(File::create(file).unwrap());
    for number in 0..games {
        let (seed, mut moves) = (format!("{number:064x}"), Vec::new());
        let game = play_randomly(&level, &seed, &mut dice, |swap, game| {
            let (played, score, digest) = (Move::from(swap).to_json(), game.score(), game.digest());
            let fields = played.strip_suffix('}').unwrap();
            moves.push(format!(
                r#"{fields},"score":{score},"digest":"{digest}","meta":{{"played_at":"{TIME}"}}}}"#
            ));
        });
        count += game.turn();
        let commitment = &serde_json::from_str::<Value>(&game.to_json()).unwrap()["commitment"];
        let (id, level, moves) =
            (uuid::Uuid::from_u128(number.into()), level.to_json(), moves.join(","));
        let (score, digest, status) = (game.score(), game.digest(), game.status().name());
        write!(out, r#"{{"id":"{id}","rules":3,"level":{level},"seed":"{seed}","commitment":{commitment},"moves":[{moves}],"#).unwrap();
        write!(out, r#""score":{score},"status":"{status}","digest":"{digest}","#).unwrap();
        writeln!(out, r#""meta":{{"seed_source":"server","created_at":"{TIME}","ended_at":"{TIME}","end_reason":"move_limit"}}}}"#).unwrap();
    }
    out.into_inner().unwrap().sync_all().unwrap();
    count
}
