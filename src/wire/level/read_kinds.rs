//! Reading the kinds of piece that a level declares.

use std::borrow::Cow;

use super::kind_parts::{Coats, HitBy, KindJson, Way, WayJson, Whom};
use super::read_entries::{EntryReader, check_name, refuse_any};
use super::read_reactions::steps_ahead;
use super::set_up::{MAX_CELLS, MAX_COUNTDOWN};
use crate::engine::{
    Color, Counted, FromAfar, Kind, KindId, Palette, Pin, Reaction, Slot, Stroke, Tile, Traits,
    Trigger,
};
use crate::wire::goal::read_color;
use crate::wire::json::{Blank, at_most, each, given, optional_within};
use crate::wire::notation::Grid;
use crate::wire::{Error, Reason};

pub const MAX_KINDS: usize = 32;
const MAX_WAYS: usize = 16;
const MAX_WAYS_FROM_AFAR: usize = 8;

/// Reads the traits of every kind first, since an entry may name a kind that is listed after its own.
pub(super) fn read_traits(declared: &[KindJson]) -> Result<Vec<Traits>, Error> {
    let mut names: Vec<&str> = Kind::BUILT_IN.iter().map(|kind| &*kind.name).collect();
    each("pieces", Some(declared.iter().collect()), MAX_KINDS, |json| {
        check_name(&json.name, names.iter().copied())?;
        names.push(&json.name);
        json.read_traits()
    })
}

pub(super) fn read_kinds(
    declared: &[KindJson],
    shape: &Grid<Tile>,
    entries: &mut EntryReader<'_>,
) -> Result<Cow<'static, [Kind]>, Error> {
    let mut kinds = Cow::Borrowed(Kind::BUILT_IN);
    each("pieces", Some(declared.iter().collect()), MAX_KINDS, |json| {
        let kind = json.read(KindId(kinds.len() as u8), shape, entries)?;
        kinds.to_mut().push(kind);
        Ok(())
    })?;
    Ok(kinds)
}

impl KindJson {
    fn ways(&self) -> Option<Vec<WayJson>> {
        let long = |way: &HitBy| match way {
            &HitBy::Short(by) => WayJson { by, color: None, piece: None, to: None },
            HitBy::Long(way) => way.clone(),
        };
        self.hit_by.as_ref().map(|ways| ways.iter().map(long).collect())
    }

    fn read_traits(&self) -> Result<Traits, Error> {
        let (mut strokes, mut bound, mut is_hit_from_afar) =
            (Vec::new(), [0; Stroke::ALL.len()], false);
        each("hit_by", self.ways(), MAX_WAYS, |WayJson { by, color, piece, to }| {
            let Some(&stroke) = Stroke::ALL.get(by as usize) else {
                is_hit_from_afar = true;
                return Ok(());
            };
            const AFAR: &str = "is only for the way cleared; leave it out";
            refuse_any(&[(!piece.is_blank(), "piece", AFAR), (to.is_some(), "to", AFAR)])?;
            let color = given(color).map(|letter| read_color(&letter)).transpose()?;
            bound[stroke as usize] |= color.map_or(Palette::MAX, Color::bit);
            strokes.push(stroke);
            Ok(())
        })?;
        let colors = each("colors", self.colors.clone(), Color::COUNT.into(), |letter| {
            read_color(&letter).map_err(|_| Error::invalid(ONE_LETTER).because(Reason::UnknownName))
        })?;
        let pins = at_most("pins", self.pins.clone(), MAX_WAYS)?;

        let (is, is_mark) =
            (|flag: Option<bool>| flag.unwrap_or(false), self.shields == Some(false));
        let mut traits = Traits {
            bound: bound.map(|colors| if colors == Palette::MAX { 0 } else { colors }),
            color: given(self.color.clone()).map(|letter| read_color(&letter)).transpose()?,
            colors: colors.iter().fold(0, |all, color| all | color.bit()),
            is_mark,
            falls: is(self.falls) || is_mark,
            swaps: is(self.swaps) || is_mark,
            hides: is(self.hides),
            stops_blasts: is(self.stops_blasts),
            endless: is(self.endless),
            spreads: is(self.spreads),
            coats: matches!(self.coats, Some(Coats::Short(true) | Coats::Long(_))),
            pins_swap: pins.contains(&Pin::Swap),
            pins_fall: pins.contains(&Pin::Fall),
            passes: is(self.passes),
            is_hit_from_afar,
            has_exits: !self.exits.is_blank(),
            ..Traits::new(self.slot, &strokes)
        };
        if let Some(Coats::Long(coat)) = &self.coats {
            traits.coats_from = coat.from;
        }
        check_traits(&traits)?;
        if is_mark {
            traits.hit_by = MARK.hit_by;
        }
        Ok(traits)
    }

    fn read(
        &self,
        id: KindId,
        shape: &Grid<Tile>,
        entries: &mut EntryReader<'_>,
    ) -> Result<Kind, Error> {
        let reactions = entries.read_reactions(id, self)?;
        let traits = Traits {
            steps: reactions.iter().any(Reaction::is_a_step),
            counts_hits: reactions.iter().any(|it| it.on == Trigger::Hit && it.every > 1),
            ..entries.kinds[id.index()].1
        };
        let path = each("path", self.path.clone(), MAX_CELLS, |pos| shape.cell(pos))?;
        if let Some(pair) = path.windows(2).find(|pair| pair[0] == pair[1]) {
            let detail = format!("{} follows itself; list it once", pair[0]);
            return Err(Reason::Duplicate.of_cells([pair[0]], detail).in_field("path"));
        }
        let (has_a_path, walks) = (!path.is_empty(), reactions.iter().any(steps_ahead));
        refuse_any(&[
            (path.len() == 1, "path", "needs at least two cells"),
            (has_a_path && !walks, "path", "needs a reaction that steps ahead"),
            (
                walks && !has_a_path && !traits.has_exits,
                "reactions",
                "to step ahead, the piece needs a path or exits",
            ),
        ])?;
        Ok(Kind {
            name: self.name.clone().into(),
            traits,
            countdown: optional_within("countdown", self.countdown, 1..=MAX_COUNTDOWN)?
                .unwrap_or(0),
            reactions,
            from_afar: self.read_ways_from_afar(entries)?,
            exits: shape.cells_in_order("exits", self.exits.clone())?,
            path,
            hiding_places: Vec::new(),
        })
    }

    fn read_ways_from_afar(&self, entries: &EntryReader<'_>) -> Result<Vec<FromAfar>, Error> {
        let mut ways: Vec<FromAfar> = Vec::new();
        each("hit_by", self.ways(), MAX_WAYS, |WayJson { by, color, piece, to }| {
            let counts = match (given(color), given(piece)) {
                _ if by != Way::Cleared => return Ok(()),
                (Some(letter), None) => Counted::Tiles(read_color(&letter)?),
                (None, Some(name)) => Counted::Pieces(entries.kind_named(&name)?),
                _ => {
                    let detail = "cleared needs either the color of the tiles that count, or the piece that does";
                    return Err(Error::invalid(detail).because(Reason::Required));
                }
            };
            if ways.iter().any(|earlier| earlier.counts == counts) {
                let detail = "counts the same thing as an earlier way; keep one of them";
                return Err(Error::invalid(detail).because(Reason::Duplicate));
            }
            ways.push(FromAfar { counts, hurts_one: to == Some(Whom::One) });
            Ok(())
        })?;
        at_most("hit_by", Some(ways), MAX_WAYS_FROM_AFAR)
    }
}

const ONE_LETTER: &str = "must be one letter of R G B Y P O W N";
/// A mark is hurt by whatever destroys its tile.
const MARK: Traits = Traits::new(Slot::Cover, &[Stroke::Match, Stroke::Blast]);

/// Refuses the first trait that has no meaning beside the others.
fn check_traits(traits: &Traits) -> Result<(), Error> {
    const STAYS: &str = "is for a body or a cover; a floor and what is buried stay beneath";
    const UNHURT: &str =
        "needs a hit_by of match, beside or blast, since no colour hits a piece that has none";
    const MARKED: &str = "is not for a mark, which breaks whenever its tile is destroyed";
    const ONE_RULE: &str =
        "cannot go with color, colors or a way that has a colour; keep one of them";
    let Traits { slot, is_mark, endless, .. } = *traits;
    let (beneath, unstruck) = (!slot.travels(), traits.hit_by.is_empty());
    let (has_color, has_colors, is_bound) =
        (traits.color.is_some(), traits.colors != 0, traits.bound != [0; _]);
    let has_own_ways =
        is_bound || traits.is_hit_from_afar || !(unstruck || traits.hit_by == MARK.hit_by);
    refuse_any(&[
        (is_mark && slot != Slot::Cover, "shields", "is for a cover; leave it out"),
        (traits.falls && beneath, "falls", STAYS),
        (traits.swaps && beneath, "swaps", STAYS),
        (traits.stops_blasts && beneath, "stops_blasts", STAYS),
        (traits.has_exits && beneath, "exits", STAYS),
        (traits.hides && slot != Slot::Cover, "hides", "is for a cover, which has a tile under it"),
        (traits.coats && slot != Slot::Floor, "coats", "is for a floor"),
        ((traits.pins_swap || traits.pins_fall) && slot != Slot::Floor, "pins", "is for a floor"),
        (
            traits.passes && !traits.fixes(),
            "passes",
            "is for a body or a cover that does not fall, or a floor that pins fall",
        ),
        (is_mark && traits.hides, "hides", MARKED),
        (is_mark && endless, "endless", MARKED),
        (is_mark && has_color, "color", MARKED),
        (is_mark && has_colors, "colors", MARKED),
        (is_mark && has_own_ways, "hit_by", MARKED),
        (
            slot == Slot::Buried && traits.can_be_hurt(),
            "hit_by",
            "a buried piece is never hit; it is collected once no floor is left on it",
        ),
        (
            slot == Slot::Buried && traits.spreads,
            "spreads",
            "a buried piece can only be there from the start",
        ),
        (
            slot == Slot::Body && traits.hit_by.has(Stroke::Match),
            "hit_by",
            "a body has no tile to match; a match next to it is \"beside\"",
        ),
        (unstruck && has_color, "color", UNHURT),
        (unstruck && has_colors, "colors", UNHURT),
        (has_color && is_bound, "color", ONE_RULE),
        (has_colors && (has_color || is_bound), "colors", ONE_RULE),
        (has_colors && traits.is_hit_from_afar, "colors", "cannot go with the way cleared"),
        (has_colors && endless, "colors", "an endless piece loses no layer, and so no colour"),
        (
            endless && !traits.can_be_hurt(),
            "endless",
            "needs a hit_by, since nothing hits a piece that has none",
        ),
    ])
}
