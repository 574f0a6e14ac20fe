//! "What arrives": tables and their entries, as a level gives them.

use serde_json::Value;

use super::json::{list, positive, text};
use super::tiles::{Special, Tile};

#[derive(Default)]
pub struct Entry {
    /// Where in the level it stands, since each entry keeps counts of its own.
    pub id: String,
    pub weight: usize,
    /// None for `#`. A rainbow is a tile here, and no special.
    pub tile: Option<Tile>,
    pub special: Option<Special>,
    pub piece: Option<String>,
    pub layers: u8,
    pub total: Option<u64>,
    pub most_on_board: Option<u64>,
    pub least_on_board: Option<u64>,
    pub every: Option<u64>,
}

impl Entry {
    pub fn from_json(id: String, entry: &Value) -> Self {
        let tile = entry["tile"].as_str().map(|letter| Tile::from_letter(letter.parse().unwrap()));
        let (tile, special) = match Special::from_json(&entry["special"]) {
            Some(Special::Rainbow) => (Some(Tile::Rainbow), None),
            special => (tile.filter(|&tile| tile != Tile::Undecided), special),
        };
        Self {
            id,
            weight: entry["weight"].as_u64().unwrap_or(1) as usize,
            tile,
            special,
            piece: text(&entry["piece"]),
            layers: positive(&entry["layers"]).unwrap_or(1) as u8,
            total: positive(&entry["total"]),
            most_on_board: positive(&entry["most_on_board"]),
            least_on_board: positive(&entry["least_on_board"]),
            every: positive(&entry["every"]),
        }
    }

    pub fn of_piece(name: &str) -> Self {
        Self { piece: Some(name.into()), layers: 1, ..Self::default() }
    }

    pub fn of_special(special: Special) -> Self {
        Self { special: Some(special), ..Self::default() }
    }

    /// The special that it puts, a rainbow included.
    pub fn any_special(&self) -> Option<Special> {
        self.special.or((self.tile == Some(Tile::Rainbow)).then_some(Special::Rainbow))
    }

    pub fn has_limit(&self) -> bool {
        self.total.or(self.most_on_board).or(self.least_on_board).or(self.every).is_some()
    }
}

pub struct Table {
    pub name: String,
    pub entries: Vec<Entry>,
}

impl Table {
    pub fn from_json(table: &Value) -> Self {
        let name = text(&table["name"]).unwrap();
        let read = |(index, entry)| Entry::from_json(format!("table {index} {name}"), entry);
        Self { entries: list(&table["entries"]).iter().enumerate().map(read).collect(), name }
    }

    /// For each colour, the sum of the weights of the entries that are just that colour.
    pub fn color_weights(&self) -> Vec<usize> {
        let bare = || self.entries.iter().filter(|it| it.special.is_none() && it.piece.is_none());
        let weight = |tile| bare().filter(|it| it.tile == Some(tile)).map(|it| it.weight).sum();
        (0..8).map(Tile::Color).map(weight).collect()
    }
}
