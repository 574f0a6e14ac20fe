//! `match3 screen`

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use super::output::{Printer, Replacement};
use super::records::{Files, VerdictCounts};
use super::{Failure, input};
use crate::anticheat::history::{self, Known};
use crate::anticheat::{Copies, Job, Players, Screened, Screening};
use crate::verify::verdict::{Divergence, Judgement, VerdictJson};
use crate::wire::json;
use crate::wire::screen::Screen;

const RECORDS_A_THREAD: usize = 64;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// Also look two moves deep, for players who plan. It takes several times as long
    #[arg(long)]
    thorough: bool,
    /// The most often that an honest game or player may be flagged
    #[arg(long, default_value_t = Screening::USUAL_FALSE_ALARMS, value_name = "RATE")]
    false_alarms: f64,
    /// Decides the made-up streams, so keep it from players. The same seed gives the same result [default: a random one]
    #[arg(long)]
    seed: Option<String>,
    /// Print a line for each meta.reference, in place of one for each record. It takes the output of match3 export records
    #[arg(long)]
    by_player: bool,
    /// Keep the screened games in this file, and count those of earlier runs without screening them again
    #[arg(long, value_name = "FILE", requires_all = ["by_player", "seed"])]
    history: Option<PathBuf>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Line<'a> {
    id: Option<&'a str>,
    reference: Option<&'a str>,
    result: &'a str,
    divergence: Option<&'a Divergence>,
    #[serde(flatten)]
    screen: Option<&'a Screen>,
}

impl<'a> Line<'a> {
    fn of(screened: &'a Screened) -> Self {
        let verdict = &screened.verdict().0;
        Self {
            id: verdict.id.as_deref(),
            reference: screened.reference(),
            result: verdict.result.name(),
            divergence: verdict.divergence.as_ref(),
            screen: screened.screen(),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let seed = arguments.seed.clone().unwrap_or_else(|| uuid::Uuid::new_v4().simple().to_string());
    let screening =
        Screening::new(&seed).thorough(arguments.thorough).false_alarms(arguments.false_alarms);
    let screening =
        screening.map_err(|_| "--false-alarms must be above 0 and below 1, such as 0.001")?;
    let mut counts = Counts::default();
    let (verdicts, noun) = if arguments.by_player {
        (screen_players(arguments, &screening, &mut counts)?, "players")
    } else {
        (screen_games(&arguments.files, &screening, &mut counts)?, "games")
    };

    let Counts { flagged, over_budget, known, unnamed, is_full } = counts;
    eprintln!("{}; {noun} flagged: {flagged}", verdicts.summary());
    for (games, which) in [
        (known, "were in the history, and not screened again"),
        (over_budget, "were over the budget of work, and weighed only in part"),
        (unnamed, "were left out for having no meta.reference"),
    ] {
        if games > 0 {
            eprintln!("note: games that {which}: {games}");
        }
    }
    if is_full {
        eprintln!(
            "note: only the first 10 million games were remembered; split the files by player"
        );
    }
    if arguments.seed.is_none() {
        eprintln!("note: to repeat this run, add --seed {seed}");
    }
    Ok(verdicts.exit_code(flagged > 0, over_budget > 0 || unnamed > 0 || is_full))
}

/// What a run reports beside its verdicts.
#[derive(Default)]
struct Counts {
    flagged: u64,
    over_budget: u64,
    known: u64,
    unnamed: u64,
    is_full: bool,
}

fn screen_games(
    files: &Files,
    screening: &Screening,
    counts: &mut Counts,
) -> Result<VerdictCounts, Failure> {
    let mut copies = Copies::default();
    let judge = |record: &[u8], verdict| Job::new(screening, record, verdict).run();
    let verdicts = files.read(RECORDS_A_THREAD, judge, |mut screened, out| {
        if let Some(screen) = screened.screen() {
            counts.flagged += u64::from(screen.flagged);
            counts.over_budget += u64::from(screen.over_budget_at.is_some());
        }
        copies.mark(&mut screened);
        writeln!(Printer(out), "{}", json::write(&Line::of(&screened)))
            .expect("a Vec takes any write");
    })?;
    counts.is_full = copies.is_full();
    Ok(verdicts)
}

fn screen_players(
    arguments: &Arguments,
    screening: &Screening,
    counts: &mut Counts,
) -> Result<VerdictCounts, Failure> {
    let (mut players, mut known) = (Players::new(screening), Known::default());
    let new_history = arguments.history.as_deref().map(Replacement::of).transpose()?;
    if let Some(path) = &arguments.history {
        known = read_history(path, screening, &mut players)
            .map_err(|cause| input::about(path, cause))?;
    }
    let judge = |record: &[u8], verdict: VerdictJson| {
        let is_known = verdict.result == Judgement::Valid && known.has(&verdict);
        (!is_known).then(|| Job::new(screening, record, verdict).run())
    };
    let mut live = 0;
    let mut verdicts = arguments.files.read_export(RECORDS_A_THREAD, judge, |screened, _| {
        let Some(screened) = screened else { return counts.known += 1 };
        match screened.screen() {
            Some(screen) => counts.over_budget += u64::from(screen.over_budget_at.is_some()),
            None if screened.is_live_game() => live += 1,
            None => return,
        }
        counts.unnamed += u64::from(screened.reference().is_none());
        players.add(&screened);
    })?;
    verdicts.count_as_not_ended(live);
    counts.is_full = players.is_full();
    if let Some(file) = new_history {
        file.write_with(|file| history::write(file, screening, &players))?;
    }
    let mut out = Printer(io::BufWriter::new(io::stdout().lock()));
    for player in players.evidence() {
        writeln!(out, "{}", json::write(&player))?;
        counts.flagged += u64::from(player.flagged);
    }
    out.0.flush()?;
    Ok(verdicts)
}

fn read_history(path: &Path, screening: &Screening, players: &mut Players) -> io::Result<Known> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            eprintln!("note: {} is a new history", path.display());
            Ok(Known::default())
        }
        file => history::read(BufReader::new(file?), screening, players),
    }
}
