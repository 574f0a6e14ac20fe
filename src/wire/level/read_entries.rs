//! Reading entries: those of tables, and what pieces put.

use super::kind_parts::KindJson;
use super::parts::{EntryJson, TableJson};
use crate::engine::{
    Entry, Kind, KindId, Limits, Piece, Relative, Rules, Slot, Special, Stroke, Switch, Table,
    Tile, Traits, Weights,
};
use crate::wire::goal::kind_named;
use crate::wire::json::{Blank, each, given, optional_within, shortened, within};
use crate::wire::{Error, Reason, notation};

const MAX_TABLES: usize = 32;
const MAX_NAME_CHARS: usize = 64;
const MAX_LIMIT: u32 = 1_000_000;

/// Where an entry is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Table,
    Piece,
}

/// Knows the kinds and tables that an entry can name, and numbers the entries that it reads.
pub struct EntryReader<'a> {
    pub rules: Rules,
    /// Each of the level's kinds, the built-in ones first.
    pub kinds: Vec<(&'a str, Traits)>,
    tables: &'a [TableJson],
    count: usize,
}

/// Names are hashed as JSON, so they have no character that JSON escapes, and none that cannot be seen.
pub(super) fn check_name<'a>(
    name: &str,
    mut earlier: impl Iterator<Item = &'a str>,
) -> Result<(), Error> {
    let is_plain = |character: char| match character {
        ' ' | '_' | '-' | '.' | '\u{200C}' | '\u{200D}' => true,
        '\u{80}'..='\u{A0}' | '\u{2000}'..='\u{206F}' | '\u{FEFF}' => false,
        _ => character.is_ascii_alphanumeric() || !character.is_ascii(),
    };
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || !name.chars().all(is_plain) {
        let detail = format!("must have 1 to {MAX_NAME_CHARS} letters, digits, spaces, _, - or .");
        return Err(Reason::BadName.of_field("name", detail));
    }
    if earlier.any(|earlier| earlier == name) {
        return Err(Reason::Duplicate.of_field("name", format!("{name} is taken; choose another")));
    }
    Ok(())
}

pub(super) fn table_named<'a>(
    name: &str,
    mut names: impl Iterator<Item = &'a str>,
) -> Result<u8, Error> {
    names.position(|known| known == name).map(|index| index as u8).ok_or_else(|| {
        let detail = format!("there is no table called {:?}; add it to tables", shortened(name));
        Reason::UnknownName.of_field("table", detail)
    })
}

/// Reads the `layers` of a piece that starts on the board, or that an entry puts.
pub(super) fn read_layers(
    layers: Option<i64>,
    (kind, traits): (KindId, &Traits),
    rules: Rules,
) -> Result<u16, Error> {
    if layers == Some(0) && rules.has(Switch::IgnoredValuesAreRefused) {
        let detail =
            "a piece with 0 would not be there; give it at least 1, or leave the piece out";
        return Err(Reason::OutOfRange.of_field("layers", detail));
    }
    // Three such covers in a line would match once for each layer, and a cascade has only so many steps.
    let is_matched = traits.shields() && traits.hit_by.has(Stroke::Match);
    let most = match kind.declared() {
        _ if traits.is_mark => 1,
        Some(_) if !is_matched => Piece::MAX_LAYERS,
        _ => Piece::MAX_LAYERS_IN_A_GRID,
    };
    let layers = optional_within("layers", layers, 1..=most)?.unwrap_or(1);
    match traits.colors.count_ones() as u16 {
        0 => Ok(layers),
        colors if layers == 1 || layers == colors => Ok(colors),
        colors => {
            let detail =
                format!("the piece has one for each of its {colors} colours; leave them out");
            Err(Reason::Contradiction.of_field("layers", detail))
        }
    }
}

impl Blank for EntryJson {
    fn is_blank(&self) -> bool {
        let numbers = [
            self.count,
            self.every,
            self.first,
            self.layers,
            self.least_on_board,
            self.most_on_board,
            self.once_in,
            self.total,
            self.weight,
        ];
        numbers.iter().all(Blank::is_blank)
            && (self.piece.is_blank() && self.table.is_blank() && self.tile.is_blank())
            && (self.blast, self.on, self.special, self.to) == (None, None, None, None)
    }
}

impl<'a> EntryReader<'a> {
    /// `traits` are those of `declared`.
    pub fn new(
        rules: Rules,
        declared: &'a [KindJson],
        traits: Vec<Traits>,
        tables: &'a [TableJson],
    ) -> Self {
        let built_in = Kind::BUILT_IN.iter().map(|kind| (&*kind.name, kind.traits));
        let kinds = built_in.chain(declared.iter().map(|kind| &*kind.name).zip(traits)).collect();
        Self { rules, kinds, tables, count: 0 }
    }

    /// Whether a value that would have no effect is refused.
    pub fn is_strict(&self) -> bool {
        self.rules.has(Switch::IgnoredValuesAreRefused)
    }

    pub fn kind_named(&self, name: &str) -> Result<KindId, Error> {
        kind_named("piece", name, self.kinds.iter().map(|&(name, _)| name))
    }

    pub fn table_named(&self, name: &str) -> Result<u8, Error> {
        table_named(name, self.tables.iter().map(|table| &*table.name))
    }

    pub fn read_tables(&mut self) -> Result<Box<[Table]>, Error> {
        let mut tables: Vec<Table> = Vec::new();
        each("tables", Some(self.tables.iter().collect()), MAX_TABLES, |json| {
            check_name(&json.name, tables.iter().map(|table| &*table.name))?;
            let list = Some(json.entries.iter().collect());
            let entries =
                each("entries", list, Table::MAX_ENTRIES, |it| self.read(it, Owner::Table))?;
            if entries.is_empty() {
                return Err(Reason::Required.of_field("entries", "must have at least one"));
            }
            if entries.iter().map(|entry| entry.weight).sum::<u32>() > Weights::MAX_SUM {
                let detail = format!("their weights sum to more than {}", Weights::MAX_SUM);
                return Err(Reason::OutOfRange.of_field("entries", detail));
            }
            tables.push(Table { name: json.name.clone(), entries: entries.into() });
            Ok(())
        })?;
        Ok(tables.into())
    }

    pub fn read(&mut self, json: &EntryJson, owner: Owner) -> Result<Entry, Error> {
        let is_strict = self.is_strict();
        let (tile, relative, special) = read_tile(json)?;
        let in_a_table = owner == Owner::Table;
        let misplaced = [
            ("blast", json.blast.is_some(), "leaves"),
            ("count", !json.count.is_blank(), "emits"),
            ("on", json.on.is_some(), "emits"),
            ("to", json.to.is_some(), "emits"),
            ("least_on_board", !json.least_on_board.is_blank() && !in_a_table, "a table"),
            ("once_in", !json.once_in.is_blank() && !in_a_table, "a table"),
            ("weight", is_strict && json.weight.is_some() && !in_a_table, "a table"),
            ("table", !json.table.is_blank(), "what a piece puts"),
            ("tile", relative.is_some() && in_a_table, "what a piece puts"),
        ];
        if let Some((field, _, place)) = misplaced.into_iter().find(|&(_, is_set, _)| is_set) {
            let detail = format!("has a meaning only in {place}; leave it out");
            return Err(Reason::NoMeaning.of_field(field, detail));
        }
        let piece = match given(json.piece.clone()) {
            Some(name) => {
                let kind = self.kind_named(&name)?;
                let traits = &self.kinds[kind.index()].1;
                let has_a_tile = tile != Tile::Undealt || relative.is_some() || special.is_some();
                check_slot(traits, owner, has_a_tile.then_some(tile))?;
                Some((kind, read_layers(json.layers, (kind, traits), self.rules)?))
            }
            None if json.layers.is_blank() => None,
            None => {
                let detail = "are those of a piece; name one, or leave them out";
                return Err(Reason::NoMeaning.of_field("layers", detail));
            }
        };
        let weight = within("weight", json.weight.unwrap_or(1), 0..=Weights::MAX_SUM)?;
        let limits = read_limits(json, is_strict)?;
        self.count += 1;
        Ok(Entry { tile, relative, special, piece, weight, limits, number: self.count - 1 })
    }
}

fn read_tile(json: &EntryJson) -> Result<(Tile, Option<Relative>, Option<Special>), Error> {
    let text = json.tile.as_deref().unwrap_or_default();
    let relative = Relative::named(text);
    let mut characters = text.chars().filter(|_| relative.is_none());
    let tile = match (characters.next().map(notation::symbol), characters.next()) {
        (None, _) => Tile::Undealt,
        (Some(Some(Tile::PowerUp)), None) if json.special.is_some() => Tile::Undealt,
        (
            Some(Some(tile @ (Tile::Colored(_) | Tile::Undealt | Tile::Drop | Tile::Rainbow))),
            None,
        ) => tile,
        _ => {
            let detail = "must be one letter of R G B Y P O W N, or @, *, #, same or next";
            return Err(Reason::UnknownName.of_field("tile", detail));
        }
    };
    let contradiction = |detail| Err(Reason::Contradiction.of_field("special", detail));
    match (tile, json.special) {
        (Tile::Drop, Some(_)) => contradiction("a drop cannot be one; leave it out"),
        (_, Some(Special::Rainbow)) => Ok((Tile::Rainbow, None, None)),
        (Tile::Rainbow, Some(_)) => contradiction("a rainbow is one already; leave it out"),
        (tile, special) => Ok((tile, relative, special)),
    }
}

/// `tile` is the one that the entry names, if it names a tile or a special.
fn check_slot(traits: &Traits, owner: Owner, tile: Option<Tile>) -> Result<(), Error> {
    let fault = match traits.slot {
        Slot::Buried => "is buried, and so can only be there from the start",
        Slot::Floor if owner == Owner::Table => "is a floor, which cannot fall in",
        Slot::Body | Slot::Floor if tile.is_some() => {
            "is no cover, and so brings no tile or special; leave those out"
        }
        _ if traits.is_mark && tile == Some(Tile::Drop) => {
            "is a mark, which breaks with its tile, and a drop is never destroyed"
        }
        _ => return Ok(()),
    };
    Err(Reason::Contradiction.of_field("piece", fault))
}

fn read_limits(json: &EntryJson, is_strict: bool) -> Result<Limits, Error> {
    for (field, most) in [("total", json.total), ("most_on_board", json.most_on_board)] {
        if is_strict && most == Some(0) {
            let detail =
                "with 0 it would never come; remove the entry, or for no limit leave this out";
            return Err(Reason::OutOfRange.of_field(field, detail));
        }
    }
    let limit = |field, value| optional_within(field, value, 1..=MAX_LIMIT);
    let (once_in, first) = (limit("once_in", json.once_in)?, limit("first", json.first)?);
    let limits = Limits {
        total: limit("total", json.total)?.unwrap_or(0),
        most_on_board: limit("most_on_board", json.most_on_board)?.unwrap_or(0),
        least_on_board: limit("least_on_board", json.least_on_board)?.unwrap_or(0),
        every: limit("every", json.every)?.unwrap_or(0),
        once_in: once_in.unwrap_or(0),
        first: first.or(once_in).unwrap_or(0),
    };
    let has_turns = once_in.is_some();
    refuse_any(&[
        (
            (1..limits.least_on_board).contains(&limits.most_on_board),
            "least_on_board",
            "is above most_on_board",
        ),
        (first.is_some() && !has_turns, "first", "needs once_in"),
        (has_turns && limits.least_on_board > 0, "least_on_board", "cannot go with once_in"),
        (
            has_turns && json.weight == Some(0),
            "weight",
            "with 0 it would miss its turns; leave it out",
        ),
    ])?;
    Ok(limits)
}

/// Refuses the first of some contradictions that holds. Each has its field, and what to tell the designer.
pub(super) fn refuse_any(contradictions: &[(bool, &str, &str)]) -> Result<(), Error> {
    match contradictions.iter().find(|(holds, ..)| *holds) {
        Some(&(_, field, detail)) => Err(Reason::Contradiction.of_field(field, detail)),
        None => Ok(()),
    }
}
