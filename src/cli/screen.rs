//! `match3 screen`

use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use super::Failure;
use super::output::Printer;
use super::records::Files;
use crate::anticheat::{Copies, Job, Players, Screened, Screening, random_seed};
use crate::verify::verdict::Divergence;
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
    /// Print a line for each meta.reference, in place of one for each record
    #[arg(long)]
    by_player: bool,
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
    let seed = arguments.seed.clone().unwrap_or_else(random_seed);
    let screening =
        Screening::new(&seed).thorough(arguments.thorough).false_alarms(arguments.false_alarms);
    let screening =
        screening.map_err(|_| "--false-alarms must be above 0 and below 1, such as 0.001")?;
    let (mut copies, mut players) = (Copies::default(), Players::new(&screening));
    let (mut flagged, mut over_budget, mut left_out) = (0, 0, 0);
    let judge = |record: &[u8], verdict| Job::new(&screening, record, verdict).run();
    let verdicts = arguments.files.read(RECORDS_A_THREAD, judge, |mut screened, out| {
        let screen = screened.screen();
        over_budget += u64::from(screen.is_some_and(|screen| screen.over_budget_at.is_some()));
        if arguments.by_player {
            left_out += u64::from(screen.is_some() && !players.add(&screened));
        } else {
            flagged += u64::from(screen.is_some_and(|screen| screen.flagged));
            copies.mark(&mut screened);
            writeln!(Printer(out), "{}", json::write(&Line::of(&screened)))
                .expect("a Vec takes any write");
        }
    })?;
    let mut out = io::BufWriter::new(io::stdout().lock());
    for player in players.evidence() {
        writeln!(Printer(&mut out), "{}", json::write(&player))?;
        flagged += u64::from(player.flagged);
    }
    out.flush()?;

    let noun = if arguments.by_player { "players" } else { "games" };
    eprintln!("{}; {noun} flagged: {flagged}", verdicts.summary());
    let is_full = copies.is_full() || players.is_full();
    for (applies, note) in [
        (
            over_budget > 0,
            format!(
                "games that were over the budget of work, and weighed only in part: {over_budget}"
            ),
        ),
        (
            left_out > 0 && !is_full,
            format!("games that were left out for having no meta.reference: {left_out}"),
        ),
        (
            is_full,
            "only the first 10 million games were remembered; split the files by player".into(),
        ),
        (arguments.seed.is_none(), format!("to repeat this run, add --seed {seed}")),
    ] {
        if applies {
            eprintln!("note: {note}");
        }
    }
    Ok(verdicts.exit_code(flagged > 0, over_budget > 0 || left_out > 0 || is_full))
}
