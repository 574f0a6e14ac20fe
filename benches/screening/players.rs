//! Honest players and cheats, written with the public API alone. The tests use them too.

use match3::{Bot, Game, GreedyBot, Level, Move, RandomBot, Record, SkilledBot, Status};

/// Classic 8 x 8, 9 x 9 with specials, and a level with goals. A game of each lasts 30 moves.
pub const LEVELS: [(&str, &str); 3] = [
    ("8 x 8", r#"{"colors": 6, "move_limit": 30}"#),
    (
        "9 x 9, specials",
        r#"{"rows": 9, "cols": 9, "colors": 6, "move_limit": 30, "allow_specials": ["line", "bomb", "rainbow", "seeker"]}"#,
    ),
    ("with goals", include_str!("goals.json")),
];

/// A level of 16 moves that the greedy bot often loses.
pub const CASTLE: (&str, &str) =
    ("12-castle", include_str!("../../examples/levels/12-castle.json"));

const RETRIES: usize = 10;
const SAMPLES: u32 = 4;
const BEAM_WIDTH: usize = 12;

#[derive(Clone, Copy)]
pub enum Aim {
    Points,
    /// The goals, with points to settle ties.
    Goals,
}

#[derive(Clone, Copy)]
pub enum Player {
    Random,
    Greedy,
    /// Tries each move on made-up streams.
    Sampler,
    /// As `--skill` gives it, in per cent.
    Skilled(u8),
    OneAhead(Aim),
    TwoAhead(Aim),
    /// Searches the whole game before its first move.
    Beam(Aim),
    /// Looks one ahead at a random half of its moves, and is otherwise greedy.
    HalfTheMoves,
    /// Looks one ahead until it has the score of `par`, and is then greedy.
    StopsAtPar,
    /// Looks one ahead only while it is not on course for that score.
    PacesToPar,
    /// Is greedy but for one move, which it finds by playing games out until one is won.
    ChangesOneMove,
    /// Is greedy. After a loss it takes back half of the game and plays on differently, up to ten times.
    TakesMovesBack,
}

impl Aim {
    fn worth(self, game: &Game) -> i64 {
        let remaining = || game.goals().iter().map(|goal| goal.remaining() as i64).sum::<i64>();
        game.score() as i64 - if matches!(self, Self::Goals) { remaining() << 24 } else { 0 }
    }

    /// The best that can be reached in so many moves.
    fn reach(self, game: &Game, depth: u32) -> i64 {
        let next = if depth > 0 { game.view().moves() } else { Vec::new() };
        let reached = next.iter().map(|played| self.reach(&after(game.clone(), played), depth - 1));
        reached.max().unwrap_or_else(|| self.worth(game))
    }

    fn look_ahead(self, game: &Game, depth: u32) -> Option<Move> {
        let moves = game.view().moves().into_iter();
        moves.max_by_key(|played| self.reach(&after(game.clone(), played), depth - 1))
    }

    fn beam(self, game: &Game) -> Vec<Move> {
        let mut beam = vec![(game.clone(), Vec::new())];
        while beam[0].0.status() == Status::Playing {
            let mut next = Vec::new();
            for (parent, (game, _)) in beam.iter().enumerate() {
                let moves = game.view().moves().into_iter();
                next.extend(moves.map(|played| (after(game.clone(), &played), parent, played)));
            }
            next.sort_by_cached_key(|(game, ..)| -self.worth(game));
            let line = |(game, parent, played): (Game, usize, Move)| {
                (game, [&beam[parent].1[..], &[played]].concat())
            };
            beam = next.into_iter().take(BEAM_WIDTH).map(line).collect();
        }
        beam.swap_remove(0).1
    }
}

fn after(mut game: Game, played: &Move) -> Game {
    game.advance(played.clone()).unwrap();
    game
}

/// Plays these moves, and then greedily to the end. Returns all the moves, and whether they win.
fn played_out(dealt: &Game, mut moves: Vec<Move>, dice: &str) -> (Vec<Move>, bool) {
    let mut game = moves.iter().fold(dealt.clone(), after);
    let mut greedy = GreedyBot::new(dice);
    while game.status() == Status::Playing {
        let played = greedy.choose(game.view()).unwrap();
        game = after(game, &played);
        moves.push(played);
    }
    (moves, game.status() == Status::Won)
}

/// The greedy bot's game if it wins, or else the first win that starts with one of the `changes` to it.
fn first_win(
    dealt: &Game,
    dice: &str,
    changes: impl FnOnce(&[Move]) -> Vec<Vec<Move>>,
) -> Vec<Move> {
    let (honest, won) = played_out(dealt, Vec::new(), dice);
    let starts = if won { Vec::new() } else { changes(&honest) };
    let mut tries = starts.into_iter().map(|start| played_out(dealt, start, dice));
    tries.find(|(_, won)| *won).map_or(honest, |(moves, _)| moves)
}

/// Each way to keep the first `kept` moves, and then play another than the one that came next.
fn branches(dealt: &Game, moves: &[Move], kept: usize) -> impl Iterator<Item = Vec<Move>> {
    let others = moves[..kept].iter().fold(dealt.clone(), after).view().moves().into_iter();
    others
        .filter(move |other| *other != moves[kept])
        .map(move |other| [&moves[..kept], &[other]].concat())
}

impl Player {
    /// Returns the game's record, with this reference, and the game at its end.
    pub fn play(self, level: &Level, seed: &str, reference: &str, par: u64) -> (String, Game) {
        let (mut game, mut record) =
            (Game::new(level, seed).unwrap(), Record::new(level, seed).unwrap());
        let dice = format!("dice for {seed}");
        let (mut random, mut greedy) = (RandomBot::new(&dice), GreedyBot::new(&dice));
        let skill = if let Self::Skilled(skill) = self { f64::from(skill) / 100.0 } else { 0.0 };
        let mut skilled = SkilledBot::new(skill, &dice);
        let mut coin =
            fastrand::Rng::with_seed(u64::from_str_radix(&game.digest()[..15], 16).unwrap());
        let mut plan = match self {
            Self::Beam(aim) => aim.beam(&game),
            Self::ChangesOneMove => first_win(&game, &dice, |lost| {
                (0..lost.len()).rev().flat_map(|kept| branches(&game, lost, kept)).collect()
            }),
            Self::TakesMovesBack => first_win(&game, &dice, |lost| {
                branches(&game, lost, lost.len() / 2).take(RETRIES).collect()
            }),
            _ => Vec::new(),
        }
        .into_iter();
        while game.status() == Status::Playing {
            let played = match self {
                Self::Random => random.choose(game.view()),
                Self::Sampler => sample(&game, &dice),
                Self::Skilled(_) => skilled.choose(game.view()),
                Self::OneAhead(aim) => aim.look_ahead(&game, 1),
                Self::TwoAhead(aim) => aim.look_ahead(&game, 2),
                Self::Beam(_) | Self::ChangesOneMove | Self::TakesMovesBack => plan.next(),
                Self::HalfTheMoves if coin.bool() => Aim::Points.look_ahead(&game, 1),
                Self::StopsAtPar if game.score() < par => Aim::Points.look_ahead(&game, 1),
                Self::PacesToPar if game.score() * 30 < par * u64::from(game.turn() + 1) => {
                    Aim::Points.look_ahead(&game, 1)
                }
                _ => greedy.choose(game.view()),
            };
            let played = played.unwrap();
            game = after(game, &played);
            record.push(played);
        }
        let json = record.to_json();
        let meta = format!(r#","meta":{{"reference":"{reference}"}}}}"#);
        (json.strip_suffix('}').unwrap().to_owned() + &meta, game)
    }
}

fn sample(game: &Game, dice: &str) -> Option<Move> {
    let forks = Vec::from_iter(
        (0..SAMPLES).map(|number| game.view().fork(&format!("{dice}/{}/{number}", game.turn()))),
    );
    let worth = |played: &Move| {
        forks.iter().map(|fork| Aim::Goals.worth(&after(fork.clone(), played))).sum::<i64>()
    };
    game.view().moves().into_iter().max_by_key(worth)
}
