//! The engine and the twin playing one game, compared after everything that either does.

use serde_json::{Value, json};

use super::coverage::Coverage;
use super::engine::{Engine, canonical, list};
use super::levels::Case;
use super::player::{legal_move, wild_move};
use crate::twin;

pub struct Lockstep<'a> {
    pub engine: Engine,
    pub twin: twin::Game,
    /// The game as both last showed it.
    pub game: Value,
    /// Whether a turn has come to its limit of steps or effort. More such turns would cost much, and show little.
    has_run_away: bool,
    label: String,
    coverage: &'a mut Coverage,
}

impl<'a> Lockstep<'a> {
    /// Gives nothing if both refuse the level, for the same reason.
    pub fn deal(case: &Case, coverage: &'a mut Coverage) -> Option<Self> {
        let engine = case.try_to_deal();
        twin::take_reached();
        let level = twin::Level::from_json(&case.level);
        assert_eq!(engine.as_ref().err(), level.as_ref().err(), "engine, then twin: {case}");
        let level = level.inspect_err(|code| coverage.note("refusal", code)).ok()?;

        let (served, mut form) = (canonical(&case.level), level.canonical.clone());
        form["rules"] = level.rules.into();
        assert_eq!(served, form, "{}\n{case}", first_difference(String::new(), &served, &form));
        let twin = twin::Game::new(&level, &case.seed, case.deal.as_deref());
        coverage.note_level(&served);
        coverage.note("game", if case.deal.is_some() { "with_a_deal" } else { "with_no_deal" });
        coverage.note("deal", &format!("{:?}", twin.dealt_by));

        let label = case.to_string();
        let mut pair = Self {
            engine: engine.ok()?,
            twin,
            game: Value::Null,
            has_run_away: false,
            label,
            coverage,
        };
        pair.compare_games("the deal");
        Some(pair)
    }

    /// Gives the turn, or the code of the refusal.
    pub fn play(&mut self, played: &Value) -> Result<Value, &'static str> {
        let effort_before = self.twin.effort();
        let [engine, twin] = [self.engine.play(played), self.twin.play(played)];
        match (&engine, &twin) {
            (Ok(turn), Ok(twins_turn)) => {
                self.compare(&format!("the turn of {played}"), turn, twins_turn);
                self.coverage.note_turn(&self.game, turn);
                self.has_run_away |= list(&turn["steps"]).len() >= 100
                    || self.twin.effort() - effort_before >= 500_000;
                if let Some(method) = self.twin.shuffled_by {
                    self.coverage.note("shuffle", &format!("{method:?}"));
                }
                self.compare_games(&format!("the game after {played}"));
            }
            _ => {
                let codes = [&engine, &twin].map(|result| json!(result.as_ref().err()));
                self.compare(&format!("the refusal of {played}"), &codes[0], &codes[1]);
                self.coverage.note_refusal(played, codes[0].as_str().unwrap());
                // Had it drawn from the stream, a later turn would differ.
                self.compare(
                    &format!("the game that refused {played}"),
                    &self.engine.to_json(),
                    &self.game,
                );
            }
        }
        engine
    }

    pub fn finish(&mut self) {
        self.engine.0.finish();
        self.twin.finish();
        self.compare_games("the finished game");
    }

    pub fn compare_hints(&self) {
        self.compare("the hints", &json!(self.engine.hints()), &json!(self.twin.hints()));
        self.compare("the taps", &json!(self.engine.taps()), &json!(self.twin.taps()));
    }

    fn compare_games(&mut self, subject: &str) {
        let game = self.engine.to_json();
        self.compare(subject, &game, &self.twin.to_json());
        #[cfg(feature = "server")]
        self.compare(
            &format!("the effort of {subject}"),
            &match3::internal::effort(&self.engine.0).into(),
            &self.twin.effort().into(),
        );
        self.coverage.note_game(&game);
        for (subject, rule) in twin::take_reached() {
            self.coverage.note(subject, &rule);
        }
        self.game = game;
    }

    fn compare(&self, subject: &str, engine: &Value, twin: &Value) {
        if engine != twin {
            let difference = first_difference(String::new(), engine, twin);
            panic!("{subject}: {difference}\n{}\nbefore it: {}", self.label, self.game);
        }
    }
}

/// Plays random moves, legal and not, and then ends the game. False if the level is refused.
pub fn play_randomly(mut case: Case, rounds: usize, coverage: &mut Coverage) -> bool {
    let Some(mut pair) = Lockstep::deal(&case, coverage) else { return false };
    for _ in 0..rounds {
        pair.compare_hints();
        for _ in 0..2 {
            let _ = pair.play(&wild_move(&mut case.rng, &pair.engine));
        }
        if pair.engine.has_ended() || pair.has_run_away {
            break;
        }
        let played = legal_move(&mut case.rng, &pair.engine);
        pair.play(&played).unwrap_or_else(|code| panic!("{played} is {code}: {case}"));
    }
    pair.finish();
    pair.compare_hints();
    assert_eq!(pair.play(&wild_move(&mut case.rng, &pair.engine)), Err("game_over"), "{case}");
    true
}

/// A turn can be megabytes long, so a failure shows only the part that differs.
fn first_difference(path: String, engine: &Value, twin: &Value) -> String {
    let parts: Vec<(String, &Value, &Value)> = match (engine, twin) {
        (Value::Object(a), Value::Object(b)) => {
            // Causes come before their effects.
            let causes = [
                "steps",
                "phase",
                "countdowns",
                "matches",
                "blasts",
                "converted",
                "revealed",
                "hits",
                "created",
                "cleared",
                "placed",
                "walks",
                "falls",
                "spawns",
                "grown",
                "added",
                "board",
            ];
            let names = causes.into_iter().chain(a.keys().chain(b.keys()).map(String::as_str));
            names.map(|name| (format!(".{name}"), &engine[name], &twin[name])).collect()
        }
        (Value::Array(a), Value::Array(b)) if path == ".steps" => {
            (0..a.len().max(b.len())).map(|n| (format!("[{n}]"), &engine[n], &twin[n])).collect()
        }
        _ => Vec::new(),
    };
    match parts.into_iter().find(|(_, engine, twin)| engine != twin) {
        Some((part, engine, twin)) => first_difference(path + &part, engine, twin),
        None => format!("differs at `{path}`\nengine {engine}\ntwin   {twin}"),
    }
}
