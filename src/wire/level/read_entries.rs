//! Reading entries: those of tables, and what pieces leave and emit.

use super::parts::{EntryJson, KindJson, TableJson};
use crate::engine::{
    BlastKind, Emits, Entry, Kind, Leaves, Limits, Piece, Reach, Slot, Special, Table, Tile,
    Trigger, Weights,
};
use crate::wire::goal::kind_named;
use crate::wire::json::{Blank, each, given, optional_within, within};
use crate::wire::{Error, Reason, notation};

const MAX_TABLES: usize = 32;
const MAX_NAME_CHARS: usize = 64;
const MAX_LIMIT: u32 = 1_000_000;
const MAX_EMIT_EVERY: u16 = 1000;
const MAX_EMIT_COUNT: u8 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Table,
    Leaves,
    Emits,
}

/// Knows the kinds that an entry can name, and numbers the entries that it reads.
pub struct EntryReader<'a> {
    declared: &'a [KindJson],
    count: usize,
}

/// Names are hashed as JSON, so they have no character that could be spelled in two ways.
pub(super) fn check_name<'a>(
    name: &str,
    mut earlier: impl Iterator<Item = &'a str>,
) -> Result<(), Error> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b" _-.".contains(&byte);
    if !(1..=MAX_NAME_CHARS).contains(&name.len()) || !name.bytes().all(is_plain) {
        return Err(Reason::BadName.of_field(
            "name",
            format!("must have 1 to {MAX_NAME_CHARS} ASCII letters, digits, spaces, _, - or ."),
        ));
    }
    match earlier.any(|earlier| earlier == name) {
        true => Err(Reason::Duplicate.of_field("name", format!("{name} is taken; choose another"))),
        false => Ok(()),
    }
}

impl Blank for EntryJson {
    fn is_blank(&self) -> bool {
        let numbers = [
            self.count,
            self.every,
            self.layers,
            self.least_on_board,
            self.most_on_board,
            self.total,
            self.weight,
        ];
        numbers.iter().all(Blank::is_blank)
            && (self.piece.is_blank() && self.tile.is_blank())
            && (self.blast, self.on, self.special, self.to) == (None, None, None, None)
    }
}

impl<'a> EntryReader<'a> {
    pub fn new(declared: &'a [KindJson]) -> Self {
        Self { declared, count: 0 }
    }

    fn kinds(&self) -> impl Iterator<Item = (&'a str, Slot)> + Clone + use<'a> {
        let built_in = Kind::BUILT_IN.iter().map(|kind| (&*kind.name, kind.traits.slot));
        built_in.chain(self.declared.iter().map(|kind| (&*kind.name, kind.slot)))
    }

    pub fn read_tables(&mut self, list: Option<Vec<TableJson>>) -> Result<Box<[Table]>, Error> {
        let mut tables: Vec<Table> = Vec::new();
        each("tables", list, MAX_TABLES, |TableJson { name, entries }| {
            check_name(&name, tables.iter().map(|table| &*table.name))?;
            let entries = each("entries", Some(entries), Table::MAX_ENTRIES, |entry| {
                self.read(&entry, Owner::Table)
            })?;
            if entries.is_empty() {
                return Err(Reason::Required.of_field("entries", "must have at least one"));
            }
            if entries.iter().map(|entry| entry.weight).sum::<u32>() > Weights::MAX_SUM {
                return Err(Reason::OutOfRange.of_field(
                    "entries",
                    format!("their weights sum to more than {}", Weights::MAX_SUM),
                ));
            }
            tables.push(Table { name, entries: entries.into() });
            Ok(())
        })?;
        Ok(tables.into())
    }

    pub fn read_leaves(&mut self, json: &EntryJson) -> Result<Leaves, Error> {
        match json.blast {
            None => self.read(json, Owner::Leaves).map(Leaves::Entry),
            Some(_) if !(EntryJson { blast: None, weight: None, ..json.clone() }).is_blank() => {
                Err(Reason::Contradiction.of_field(
                    "blast",
                    "stands alone; a piece leaves a blast or an entry, not both",
                ))
            }
            Some(blast) if BlastKind::OF_PIECES.contains(&blast) => Ok(Leaves::Blast(blast)),
            Some(_) => {
                let known = BlastKind::OF_PIECES.map(BlastKind::name).join(", ");
                Err(Reason::UnknownName.of_field("blast", format!("must be one of {known}")))
            }
        }
    }

    pub fn read_emits(&mut self, json: &EntryJson) -> Result<Emits, Error> {
        Ok(Emits {
            on: json.on.unwrap_or(Trigger::Hit),
            every: optional_within("every", json.every, 1..=MAX_EMIT_EVERY)?.unwrap_or(1),
            count: optional_within("count", json.count, 1..=MAX_EMIT_COUNT)?.unwrap_or(1),
            to: json.to.unwrap_or(Reach::Beside),
            entry: self.read(&EntryJson { every: None, ..json.clone() }, Owner::Emits)?,
        })
    }

    fn read(&mut self, json: &EntryJson, owner: Owner) -> Result<Entry, Error> {
        let owned = [
            ("blast", json.blast.is_some(), Owner::Leaves, "leaves"),
            ("count", !json.count.is_blank(), Owner::Emits, "emits"),
            ("on", json.on.is_some(), Owner::Emits, "emits"),
            ("to", json.to.is_some(), Owner::Emits, "emits"),
            ("least_on_board", !json.least_on_board.is_blank(), Owner::Table, "a table"),
        ];
        if let Some((field, .., place)) =
            owned.into_iter().find(|&(_, is_set, own, _)| is_set && own != owner)
        {
            return Err(Reason::NoMeaning
                .of_field(field, format!("has a meaning only in {place}; leave it out")));
        }
        let (tile, special) = read_tile(json)?;
        let piece = match given(json.piece.clone()) {
            Some(name) => {
                let kind = kind_named("piece", &name, self.kinds().map(|(name, _)| name))?;
                let (_, slot) = self.kinds().nth(kind.index()).expect("it was found among them");
                check_slot(slot, owner, tile != Tile::Undealt || special.is_some())?;
                Some((
                    kind,
                    optional_within("layers", json.layers, 1..=Piece::MAX_LAYERS)?.unwrap_or(1),
                ))
            }
            None if json.layers.is_blank() => None,
            None => {
                return Err(Reason::NoMeaning
                    .of_field("layers", "are those of a piece; name one, or leave them out"));
            }
        };
        let weight = within("weight", json.weight.unwrap_or(1), 0..=Weights::MAX_SUM)?;
        self.count += 1;
        Ok(Entry {
            tile,
            special,
            piece,
            weight,
            limits: read_limits(json)?,
            number: self.count - 1,
        })
    }
}

fn read_tile(json: &EntryJson) -> Result<(Tile, Option<Special>), Error> {
    let mut characters = json.tile.as_deref().unwrap_or_default().chars();
    let tile = match (characters.next().map(notation::symbol), characters.next()) {
        (None, _) => Tile::Undealt,
        (Some(Some(Tile::PowerUp)), None) if json.special.is_some() => Tile::Undealt,
        (
            Some(Some(tile @ (Tile::Colored(_) | Tile::Undealt | Tile::Drop | Tile::Rainbow))),
            None,
        ) => tile,
        _ => {
            return Err(Reason::UnknownName
                .of_field("tile", "must be one letter of R G B Y P O W N, or @, * or #"));
        }
    };
    match (tile, json.special) {
        (Tile::Drop, Some(_)) => {
            Err(Reason::Contradiction.of_field("special", "a drop cannot be one; leave it out"))
        }
        (_, Some(Special::Rainbow)) => Ok((Tile::Rainbow, None)),
        (Tile::Rainbow, Some(_)) => {
            Err(Reason::Contradiction.of_field("special", "a rainbow is one already; leave it out"))
        }
        read => Ok(read),
    }
}

fn check_slot(slot: Slot, owner: Owner, has_a_tile: bool) -> Result<(), Error> {
    let fault = match slot {
        Slot::Buried => "is buried, and so can only be there from the start",
        Slot::Floor if owner == Owner::Table => "is a floor, which cannot fall in",
        Slot::Body | Slot::Floor if has_a_tile => {
            "is no cover, and so brings no tile or special; leave those out"
        }
        _ => return Ok(()),
    };
    Err(Reason::Contradiction.of_field("piece", fault))
}

fn read_limits(json: &EntryJson) -> Result<Limits, Error> {
    let limit =
        |field, value| optional_within(field, value, 1..=MAX_LIMIT).map(Option::unwrap_or_default);
    let limits = Limits {
        total: limit("total", json.total)?,
        most_on_board: limit("most_on_board", json.most_on_board)?,
        least_on_board: limit("least_on_board", json.least_on_board)?,
        every: limit("every", json.every)?,
    };
    if (1..limits.least_on_board).contains(&limits.most_on_board) {
        return Err(Reason::Contradiction.of_field("least_on_board", "is above most_on_board"));
    }
    Ok(limits)
}
