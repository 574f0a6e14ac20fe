//! The rows of the table, and how one is measured. The tests run them on fewer games.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use match3::{Level, Players, Screening, Status};

use super::players::Aim::{Goals, Points};
use super::players::Player::{self, *};

const GAMES_A_PLAYER: u32 = 10;

/// The percentage that must be flagged.
#[derive(Clone, Copy)]
pub enum Target {
    Honest,
    Games(f64),
    Players(f64),
    /// Screening promises nothing here. The row shows its limits.
    None,
}

/// Percentages: of the games that were won, and of the games and players that were flagged.
#[derive(Debug)]
pub struct Flagged {
    pub won: f64,
    pub games: f64,
    pub players: f64,
}

pub struct Row {
    pub name: &'static str,
    pub players: &'static [Player],
    pub thorough: bool,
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

/// The rows for a short level. The last two cheats use so little foresight that they look merely lucky.
pub fn short_game_rows() -> [Row; 4] {
    let row = |name, players, target| Row { name, players, thorough: false, games: 1000, target };
    [
        row("honest: greedy", &[Greedy], Target::Honest),
        row("looks one move ahead, for the goals", &[OneAhead(Goals)], Target::None),
        row("changes one move, chosen by playing games out", &[ChangesOneMove], Target::None),
        row("takes back half of a lost game, up to ten times", &[TakesMovesBack], Target::None),
    ]
}

impl Target {
    pub fn is_met_by(self, flagged: &Flagged) -> bool {
        match self {
            Self::Honest => flagged.games <= 0.1 && flagged.players <= 0.1,
            Self::Games(least) => flagged.games >= least,
            Self::Players(least) => flagged.players >= least,
            Self::None => true,
        }
    }
}

impl Row {
    /// Plays and screens on all cores. Gives `None` if the row is about goals and the level has none.
    pub fn run(&self, (name, json): (&str, &str), games: u32) -> Option<Flagged> {
        if matches!(self.players, [OneAhead(Goals) | TwoAhead(Goals) | Beam(Goals)])
            && !json.contains("goals")
        {
            return None;
        }
        let level = Level::from_json(json).unwrap();
        let par = if matches!(self.players, [StopsAtPar | PacesToPar]) { par(&level) } else { 0 };

        let screening = Screening::new("the table").thorough(self.thorough);
        let (players, all) =
            (Mutex::new(Players::new(&screening)), games * self.players.len() as u32);
        let [next, won, flagged] = [0; 3].map(AtomicU32::new);
        let play_on = || {
            for number in std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&number| number < all)
            {
                let (player, reference) = (
                    self.players[(number / games) as usize],
                    (number / GAMES_A_PLAYER).to_string(),
                );
                let (record, game) =
                    player.play(&level, &format!("{name} {number}"), &reference, par);
                won.fetch_add((game.status() == Status::Won).into(), Relaxed);
                let screened = screening.run(record);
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
            won: 100.0 * f64::from(won.into_inner()) / f64::from(all),
            games: 100.0 * f64::from(flagged.into_inner()) / f64::from(all),
            players: 100.0 * flagged_players as f64 / f64::from(all / GAMES_A_PLAYER),
        })
    }
}

/// The 99th percentile of the greedy bot's scores.
fn par(level: &Level) -> u64 {
    let score = |number| Greedy.play(level, &format!("par {number}"), "", 0).1.score();
    *Vec::from_iter((0..1000).map(score)).select_nth_unstable(990).1
}
