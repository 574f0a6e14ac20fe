//! A bot that tries each move on a few made-up futures, against the lab's greedy one.
//!
//! `cargo run --profile quick --example bot -- examples/levels/07-jam-jar.json`

use std::error::Error;

use match3::{Bot, GreedyBot, Level, Move, View, simulate};

const FUTURES: u32 = 4;
const GAMES: u32 = 100;

struct Sampler {
    dice: String,
}

impl Sampler {
    /// What is left of the goals after the move, over all futures. Less is better, and then more points.
    fn outlook(&self, game: View<'_>, played: &Move) -> (u64, i64) {
        let (mut remaining, mut points) = (0, 0);
        for future in 0..FUTURES {
            let mut guess = game.fork(&format!("{}/{}/{future}", self.dice, game.turn()));
            points += guess.advance(played.clone()).map_or(0, |outcome| outcome.points as i64);
            remaining += guess.goals().iter().map(|goal| goal.remaining()).sum::<u64>();
        }
        (remaining, -points)
    }
}

impl Bot for Sampler {
    fn choose(&mut self, game: View<'_>) -> Option<Move> {
        game.moves().into_iter().min_by_key(|played| self.outlook(game, played))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a level's file")?;
    let level = Level::from_json(std::fs::read(path)?)?;
    let sampler = simulate(&level, GAMES, "0", |dice| Sampler { dice: dice.into() });
    let greedy = simulate(&level, GAMES, "0", GreedyBot::new);
    for (name, summary) in [("sampler", sampler), ("greedy", greedy)] {
        println!("{name}: wins {} of {GAMES}, median score {}", summary.wins, summary.score.p50);
    }
    Ok(())
}
