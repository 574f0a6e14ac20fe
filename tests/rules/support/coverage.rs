//! What a set of games has shown, so that a test fails once it stops reaching a rule.

use std::collections::BTreeSet;

use serde_json::Value;

use super::engine::list;

/// Each line is a subject, and what must be seen of it.
pub const WIDTHS: &str = "side: up_to_8 up_to_11 up_to_32";
pub const MECHANICS: &str = "\
    blast: row column bomb seeker rainbow hammer line_line line_bomb bomb_bomb line_seeker
    blast: bomb_seeker seeker_seeker line_rainbow bomb_rainbow seeker_rainbow rainbow_rainbow
    created: row column bomb seeker rainbow
    hit: jelly lock crate
    collected: drop
    met: score color jelly crates drops
    move: swap hammer shuffle grant continue rainbow_with_plain_tile
    level: refills stars play_to_limit
    deal: FreshColors Search
    shuffle: SameTiles FreshColors Search Failed
    status: playing out_of_moves finished won lost
    end: goals_met move_limit no_moves player";
pub const REFUSALS: &str = "\
    refusal: game_over out_of_moves off_board not_adjacent hole immovable no_match no_booster
    refusal: invalid_request";

#[derive(Default)]
pub struct Coverage {
    seen: BTreeSet<String>,
    /// Those of the latest level.
    pub(super) kinds: Vec<Value>,
}

impl Coverage {
    pub fn note(&mut self, subject: &str, seen: &str) {
        self.seen.insert(format!("{subject}: {seen}"));
    }

    pub(super) fn note_text(&mut self, subject: &str, seen: &Value) {
        if let Some(seen) = seen.as_str() {
            self.note(subject, seen);
        }
    }

    pub fn note_level(&mut self, canonical: &Value) {
        for field in canonical.as_object().unwrap().keys() {
            self.note("level", field);
        }
        let shape = list(&canonical["shape"]);
        let side = match shape.len().max(shape[0].as_str().unwrap().len()) {
            ..=8 => "up_to_8",
            9..=11 => "up_to_11",
            _ => "up_to_32",
        };
        self.note("side", side);
        self.note_mixed_level(canonical);
    }

    pub fn note_game(&mut self, game: &Value) {
        self.note_text("status", &game["status"]);
        self.note_text("waiting_for", &game["waiting_for"]);
        self.note_text("end", &game["end_reason"]);
        for goal in list(&game["goals"]).iter().filter(|goal| goal["remaining"] == 0) {
            self.note_text("met", &goal["kind"]);
            if goal.get("count").is_some() {
                self.note_text("met_count", &goal["kind"]);
            }
        }
    }

    pub fn note_turn(&mut self, game_before: &Value, turn: &Value) {
        let played = &turn["move"];
        self.note_text("move", played.get("booster").unwrap_or(&played["kind"]));
        if game_before["status"] == "out_of_moves" && played.get("moves").is_some() {
            self.note("move", "continue");
        }
        for gift in ["specials", "countdown", "continues"] {
            if played.get(gift).is_some() {
                self.note("move", &format!("grant_of_{gift}"));
            }
        }
        if let Some(lacking) = game_before["waiting_for"].as_str() {
            self.note_text(&format!("waiting_for_{lacking}"), &played["kind"]);
        }
        if turn.get("shuffle").is_some() {
            self.note("event", "shuffle");
        }
        let opening = &turn["steps"][0];
        if played["kind"] == "swap"
            && opening["matches"] == Value::Array(Vec::new())
            && opening["blasts"][0]["kind"] == "rainbow"
        {
            self.note("move", "rainbow_with_plain_tile");
        }
        self.note("steps", &list(&turn["steps"]).len().to_string());
        for step in list(&turn["steps"]) {
            for (subject, field) in [("blast", "blasts"), ("created", "created"), ("hit", "hits")] {
                for event in list(&step[field]) {
                    self.note_text(subject, &event["kind"]);
                }
            }
            if step.get("collected").is_some() {
                self.note("collected", "drop");
            }
            if game_before["rules"] != 1 {
                self.note_mixed_step(step);
            }
        }
    }

    pub fn note_refusal(&mut self, played: &Value, code: &str) {
        let name = played.get("booster").unwrap_or(&played["kind"]).as_str().unwrap();
        self.note("refusal", code);
        self.note(&format!("refused_{name}"), code);
    }

    /// Takes in what another has seen.
    pub fn add(&mut self, other: Self) {
        self.seen.extend(other.seen);
    }

    pub fn missing(&self, wanted: &str) -> Vec<String> {
        let expand = |line: &str| {
            let (subject, things) = line.trim().split_once(": ").unwrap();
            things.split(' ').map(|thing| format!("{subject}: {thing}")).collect::<Vec<_>>()
        };
        wanted.lines().flat_map(expand).filter(|entry| !self.seen.contains(entry)).collect()
    }

    #[track_caller]
    pub fn assert_has(&self, wanted: &str) {
        let missing = self.missing(wanted);
        assert!(missing.is_empty(), "never seen: {missing:?}");
    }
}
