//! "Goals and ends": what remains of a goal.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Value, json};

use super::board::Board;
use super::json::{positive, text, without_nulls};
use super::kinds::{BUILT_IN, Kind, Slot};
use super::positions::Pos;
use super::tiles::{COLORS, Special, Tile, color_from_json};

pub struct Goal {
    pub subject: Subject,
    pub count: Option<u64>,
}

pub enum Subject {
    Score,
    Color(usize),
    Pieces(Rc<Kind>),
    Layers(Rc<Kind>),
    Drops,
    Coat(Rc<Kind>),
    /// `line`, or the name of a special.
    Special(String),
    /// Its kind, unless any will do.
    Combination(Option<String>),
}

/// What a game has achieved that its board does not show.
#[derive(Clone, Default)]
pub struct Tally {
    pub score: u64,
    pub destroyed: [u64; 8],
    /// By kind: pieces broken, or for an endless kind the times that one was hurt.
    pub pieces: BTreeMap<usize, u64>,
    /// By kind.
    pub layers_lost: BTreeMap<usize, u64>,
    pub collected: u64,
    pub fired: Vec<Special>,
    pub combinations: Vec<String>,
}

impl Goal {
    pub fn from_json(goal: &Value, kinds: &[Rc<Kind>]) -> Self {
        let named = || kinds.iter().find(|kind| goal["name"] == kind.name).unwrap().clone();
        let subject = match goal["kind"].as_str().unwrap() {
            "score" => Subject::Score,
            "color" => Subject::Color(color_from_json(&goal["color"]).unwrap()),
            "drops" => Subject::Drops,
            "piece" => Subject::Pieces(named()),
            "layers" => Subject::Layers(named()),
            "combination" => Subject::Combination(text(&goal["name"])),
            "coat" => Subject::Coat(named()),
            "special" => Subject::Special(text(&goal["special"]).unwrap()),
            field => {
                Subject::Pieces(kinds[BUILT_IN.iter().position(|&it| it == field).unwrap()].clone())
            }
        };
        Self { subject, count: positive(&goal["count"]) }
    }

    pub fn to_json(&self) -> Value {
        let mut goal = match &self.subject {
            Subject::Score => json!({"kind": "score"}),
            Subject::Color(color) => json!({"kind": "color", "color": COLORS[*color]}),
            Subject::Pieces(kind) if kind.is_built_in() => json!({"kind": BUILT_IN[kind.index]}),
            Subject::Pieces(kind) => json!({"kind": "piece", "name": kind.name}),
            Subject::Layers(kind) => json!({"kind": "layers", "name": kind.name}),
            Subject::Combination(name) => json!({"kind": "combination", "name": name}),
            Subject::Drops => json!({"kind": "drops"}),
            Subject::Coat(kind) => json!({"kind": "coat", "name": kind.name}),
            Subject::Special(name) => json!({"kind": "special", "special": name}),
        };
        goal["count"] = self.count.into();
        without_nulls(goal)
    }

    pub fn remaining(&self, board: &Board, tally: &Tally) -> u64 {
        let less = |done: u64| self.count.unwrap().saturating_sub(done);
        let layers_of = |kind: &Kind| {
            let secrets = board.secrets.iter().filter(|it| it.kind.index == kind.index).cloned();
            let pieces = board.of_kind(kind.index).into_iter().chain(secrets);
            pieces.map(|piece| board.pieces[piece.id].layers).collect::<Vec<_>>()
        };
        match &self.subject {
            Subject::Pieces(kind) if self.count.is_none() => layers_of(kind).len() as u64,
            Subject::Layers(kind) if self.count.is_none() => layers_of(kind).iter().sum(),
            Subject::Drops if self.count.is_none() => board.holding(Tile::Drop).len() as u64,
            Subject::Coat(kind) => board.select(|pos, _| lacks_coat(board, pos, kind)).len() as u64,
            Subject::Score => less(tally.score),
            Subject::Color(color) => less(tally.destroyed[*color]),
            Subject::Pieces(kind) => less(tally.pieces.get(&kind.index).copied().unwrap_or(0)),
            Subject::Drops => less(tally.collected),
            Subject::Layers(kind) => less(tally.layers_lost.get(&kind.index).copied().unwrap_or(0)),
            Subject::Special(name) => {
                less(tally.fired.iter().filter(|it| it.is_called(name)).count() as u64)
            }
            Subject::Combination(name) => {
                let counts = |fired: &&String| name.as_ref().is_none_or(|name| name == *fired);
                less(tally.combinations.iter().filter(counts).count() as u64)
            }
        }
    }
}

/// Whether the cell remains for the goal of that coat.
pub fn lacks_coat(board: &Board, pos: Pos, coat: &Kind) -> bool {
    !board.has_kind(pos, coat)
        && !board.has(pos, Slot::Body, Kind::is_lasting)
        && !board.has(pos, Slot::Floor, |floor| floor.is_lasting() && floor.coats.is_none())
}
