//! The rows of the table, and how one is measured. The tests run them on fewer games.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use match3::{Level, Players, Screening};

use super::players::Aim::{Goals, Points};
use super::players::LEVELS;
use super::players::Player::{self, *};

const GAMES_A_PLAYER: u32 = 10;

/// In percent.
#[derive(Clone, Copy)]
pub enum Target {
    Honest,
    Games(f64),
    Players(f64),
}

/// In percent.
#[derive(Debug)]
pub struct Flagged {
    pub games: f64,
    pub players: f64,
}

pub struct Row {
    pub name: &'static str,
    pub players: &'static [Player],
    thorough: bool,
    /// For each of `players`, on each level.
    pub games: u32,
    pub target: Target,
}

pub fn rows() -> [Row; 13] {
    let row =
        |name, players, thorough, games, target| Row { name, players, thorough, games, target };
    let honest: &[_] = &[Random, Greedy, Sampler];
    let skilled: &[_] = &[Skilled(25), Skilled(75), Skilled(100)];
    [
        row(
            "honest: random, greedy, and one that samples made-up streams",
            honest,
            false,
            4000,
            Target::Honest,
        ),
        row("the same, `--thorough`", honest, true, 340, Target::Honest),
        row("honest: `--skill` 0.25, 0.75 and the planner", skilled, false, 1000, Target::Honest),
        row("those three, `--thorough`", skilled, true, 340, Target::Honest),
        row(
            "looks one move ahead, for points",
            &[OneAhead(Points)],
            false,
            1000,
            Target::Games(98.0),
        ),
        row(
            "looks one move ahead, for the goals",
            &[OneAhead(Goals)],
            false,
            1000,
            Target::Games(98.0),
        ),
        row("cheats on half its moves", &[HalfTheMoves], false, 1000, Target::Players(90.0)),
        row(
            "stops at the honest 99th percentile",
            &[StopsAtPar],
            false,
            1000,
            Target::Players(90.0),
        ),
        row(
            "cheats only to keep on course for that",
            &[PacesToPar],
            false,
            1000,
            Target::Players(90.0),
        ),
        row("looks two ahead, `--thorough`", &[TwoAhead(Points)], true, 1000, Target::Games(95.0)),
        row(
            "looks two ahead for the goals, `--thorough`",
            &[TwoAhead(Goals)],
            true,
            1000,
            Target::Games(95.0),
        ),
        row("beam search, `--thorough`", &[Beam(Points)], true, 1000, Target::Games(95.0)),
        row(
            "beam search for the goals, `--thorough`",
            &[Beam(Goals)],
            true,
            1000,
            Target::Games(95.0),
        ),
    ]
}

impl Target {
    pub fn is_met_by(self, flagged: &Flagged) -> bool {
        match self {
            Self::Honest => flagged.games <= 0.1 && flagged.players <= 0.1,
            Self::Games(least) => flagged.games >= least,
            Self::Players(least) => flagged.players >= least,
        }
    }
}

impl Row {
    /// On all cores. Nothing, where the row is about goals and the level has none.
    pub fn run(&self, level: usize, games: u32) -> Option<Flagged> {
        let (name, json) = LEVELS[level];
        if matches!(self.players, [OneAhead(Goals) | TwoAhead(Goals) | Beam(Goals)])
            && !json.contains("goals")
        {
            return None;
        }
        let level = Level::from_json(json).unwrap();
        let mut honest_scores = Vec::from_iter(
            (0..1000).map(|number| Greedy.play(&level, &format!("par {number}"), "", 0).1),
        );
        let par = *honest_scores.select_nth_unstable(990).1;

        let screening = Screening::new("the table").thorough(self.thorough);
        let (players, all) =
            (Mutex::new(Players::new(&screening)), games * self.players.len() as u32);
        let (next, flagged) = (AtomicU32::new(0), AtomicU32::new(0));
        let play_on = || {
            for number in std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&number| number < all)
            {
                let (player, reference) = (
                    self.players[(number / games) as usize],
                    (number / GAMES_A_PLAYER).to_string(),
                );
                let screened = screening
                    .run(player.play(&level, &format!("{name} {number}"), &reference, par).0);
                let screen = screened.screen().unwrap();
                assert_eq!(screen.over_budget_at, None);
                flagged.fetch_add(screen.flagged.into(), Relaxed);
                assert!(players.lock().unwrap().add(&screened));
            }
        };
        let cores = std::thread::available_parallelism().unwrap().get();
        std::thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(play_on)));

        let flagged_players =
            players.into_inner().unwrap().evidence().filter(|player| player.flagged).count();
        Some(Flagged {
            games: 100.0 * f64::from(flagged.into_inner()) / f64::from(all),
            players: 100.0 * flagged_players as f64 / f64::from(all / GAMES_A_PLAYER),
        })
    }
}
