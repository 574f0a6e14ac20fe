//! A level, and its canonical form ("Level hash").

use serde_json::{Value, json};

use super::board::{Board, Piece, Special, cells_json, color_of, pos_from_json};
use super::digest::{Hash, sha256};
use super::goals::Goal;
use super::moves::Boosters;
use super::search::search;

const LAYERS: [&str; 3] = ["jelly", "locks", "crates"];
const SORTS: [&str; 4] = ["line", "bomb", "rainbow", "seeker"];

#[derive(Clone)]
pub struct Level {
    /// Its open cells are empty.
    pub start: Board,
    pub colors: usize,
    pub move_limit: Option<u64>,
    pub refills: String,
    pub allowed: Vec<&'static str>,
    pub goals: Vec<Goal>,
    pub play_to_limit: bool,
    pub stars: Vec<u64>,
    pub boosters: Boosters,
    pub continues: u64,
}

impl Level {
    /// Reads a well-formed level whose rows are arrays of strings. The error is the search's.
    pub fn from_json(level: &Value) -> Result<Self, &'static str> {
        let allows = |sort: &&str| list(&level["allow_specials"]).contains(&json!(sort));
        let level = Self {
            start: read_start(level),
            colors: level["colors"].as_u64().unwrap_or(5) as usize,
            move_limit: level["move_limit"].as_u64(),
            refills: level["refills"].as_str().unwrap_or("").to_uppercase(),
            allowed: SORTS.into_iter().filter(allows).collect(),
            goals: list(&level["goals"]).iter().map(Goal::from_json).collect(),
            play_to_limit: level["play_to_limit"] == true,
            stars: list(&level["stars"]).iter().map(|score| score.as_u64().unwrap()).collect(),
            boosters: Boosters::from_json(&level["boosters"]),
            continues: level["continues"].as_u64().unwrap_or(0),
        };
        search(&level, &level.start, &mut 0)?;
        Ok(level)
    }

    pub fn allows(&self, sort: &str) -> bool {
        self.allowed.contains(&sort)
    }

    pub fn squares_match(&self) -> bool {
        self.allows("seeker")
    }

    pub fn canonical(&self) -> String {
        let shape = self.start.draw(|cell| match cell.piece {
            Piece::Crate | Piece::Drop | Piece::Rainbow => '#',
            piece => piece.letter(),
        });
        let mut form = json!({
            "allow_specials": self.allowed,
            "boosters": self.boosters.without_zeros(),
            "colors": self.colors,
            "continues": self.continues,
            "drops": cells_json(&self.start.holding(Piece::Drop)),
            "goals": self.goals.iter().map(|goal| goal.to_json()).collect::<Value>(),
            "move_limit": self.move_limit,
            "play_to_limit": self.play_to_limit,
            "refills": self.refills,
            "shape": shape,
            "specials": self.start.specials_json(),
            "stars": self.stars,
        });
        self.add_layers(&self.start, &mut form);
        let left_out = [json!(null), json!(false), json!(0), json!(""), json!([]), json!({})];
        form.as_object_mut().unwrap().retain(|_, value| !left_out.contains(value));
        form.sort_all_objects();
        form.to_string()
    }

    pub fn hash(&self) -> Hash {
        sha256(self.canonical().as_bytes())
    }

    /// A board shows the fields of the mechanics that its level uses, even once they are empty.
    pub fn board_json(&self, board: &Board) -> Value {
        let mut shown = json!({"tiles": board.tiles()});
        if !self.allowed.is_empty() || self.start.has("specials") {
            shown["specials"] = board.specials_json();
        }
        self.add_layers(board, &mut shown);
        shown
    }

    fn add_layers(&self, board: &Board, object: &mut Value) {
        for layer in LAYERS.into_iter().filter(|layer| self.start.has(layer)) {
            object[layer] = json!(board.digits(layer));
        }
    }
}

fn list(field: &Value) -> &[Value] {
    field.as_array().map_or(&[], Vec::as_slice)
}

fn read_start(level: &Value) -> Board {
    let side = |name: &str| level[name].as_u64().unwrap_or(8) as usize;
    let shape: Vec<String> = serde_json::from_value(level["shape"].clone())
        .unwrap_or_else(|_| vec!["#".repeat(side("cols")); side("rows")]);
    let mut board = Board::of_holes(shape.len(), shape[0].len());
    for (row, letters) in shape.iter().enumerate() {
        for (col, letter) in letters.chars().enumerate() {
            let layers = |name: &str| {
                let digit = level[name][row].as_str().and_then(|digits| digits.chars().nth(col));
                digit.and_then(|digit| digit.to_digit(10)).unwrap_or(0) as u8
            };
            let cell = &mut board[(row as i32, col as i32)];
            [cell.jelly, cell.locks, cell.crates] = LAYERS.map(layers);
            cell.piece = match letter {
                '.' => Piece::Hole,
                _ if cell.crates > 0 => Piece::Crate,
                '#' => Piece::Empty,
                _ => Piece::Color(color_of(letter)),
            };
        }
    }
    for placed in list(&level["specials"]) {
        let cell = &mut board[pos_from_json(placed)];
        cell.special = Special::ALL.into_iter().find(|special| placed["kind"] == special.name());
        if cell.special == Some(Special::Rainbow) {
            cell.piece = Piece::Rainbow;
        }
    }
    for drop in list(&level["drops"]) {
        board[pos_from_json(drop)].piece = Piece::Drop;
    }
    board
}
