//! "What arrives": tables and their entries, as a level gives them.

use serde_json::Value;

use super::json::{list, positive, text};
use super::tiles::{Special, Tile};

#[derive(Clone, Default)]
pub struct Entry {
    /// Where in the level it stands, since each entry keeps counts of its own.
    pub id: String,
    pub weight: usize,
    /// None for `#`. A rainbow is a tile here, and no special.
    pub tile: Option<Tile>,
    /// `same` or `next`, in place of `tile`.
    pub relative_tile: Option<&'static str>,
    pub special: Option<Special>,
    pub piece: Option<String>,
    pub layers: u64,
    pub total: Option<u64>,
    pub most_on_board: Option<u64>,
    pub least_on_board: Option<u64>,
    pub every: Option<u64>,
    pub once_in: Option<u64>,
    pub first: Option<u64>,
}

impl Entry {
    pub fn from_json(id: String, entry: &Value) -> Self {
        let tile = entry["tile"].as_str().and_then(|it| it.parse().ok()).map(Tile::from_letter);
        let (tile, special) = match Special::from_json(&entry["special"]) {
            Some(Special::Rainbow) => (Some(Tile::Rainbow), None),
            special => (tile.filter(|&tile| tile != Tile::Undecided), special),
        };
        Self {
            id,
            weight: entry["weight"].as_u64().unwrap_or(1) as usize,
            tile,
            relative_tile: ["same", "next"].into_iter().find(|word| entry["tile"] == *word),
            special,
            piece: text(&entry["piece"]),
            layers: positive(&entry["layers"]).unwrap_or(1),
            total: positive(&entry["total"]),
            most_on_board: positive(&entry["most_on_board"]),
            least_on_board: positive(&entry["least_on_board"]),
            every: positive(&entry["every"]),
            once_in: positive(&entry["once_in"]),
            first: positive(&entry["first"]).or(positive(&entry["once_in"])),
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
        let limits =
            [self.total, self.most_on_board, self.least_on_board, self.every, self.once_in];
        limits.iter().any(Option::is_some)
    }

    /// Whether its table's n-th draw is its turn.
    pub fn has_turn(&self, n: u64) -> bool {
        let (Some(once_in), Some(first)) = (self.once_in, self.first) else { return false };
        n >= first && (n - first).is_multiple_of(once_in)
    }
}

pub struct Table {
    pub name: String,
    pub entries: Vec<Entry>,
}

pub fn table_named<'a>(tables: &'a [Table], name: &str) -> Option<&'a Table> {
    tables.iter().find(|table| table.name == name)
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
