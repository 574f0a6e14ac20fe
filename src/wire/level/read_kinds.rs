//! Reading the kinds of piece that a level declares.

use std::borrow::Cow;

use super::parts::{EntryJson, KindJson};
use super::read_entries::{EntryReader, check_name};
use crate::engine::{Kind, Leaves, Slot, Stroke, Traits, Trigger};
use crate::wire::goal::read_color;
use crate::wire::json::{Blank, at_most, each, given, optional_within};
use crate::wire::{Error, Reason};

pub const MAX_KINDS: usize = 32;
const MAX_HIT_BY: usize = 16;
pub const MAX_COUNTDOWN: u16 = 999;

pub(super) fn read_kinds(
    declared: &[KindJson],
    entries: &mut EntryReader<'_>,
) -> Result<Cow<'static, [Kind]>, Error> {
    let mut kinds = Cow::Borrowed(Kind::BUILT_IN);
    each("pieces", Some(declared.iter().collect()), MAX_KINDS, |json| {
        check_name(&json.name, kinds.iter().map(|kind| &*kind.name))?;
        let kind = json.read(entries)?;
        contradiction(&kind)
            .map_or(Ok(()), |(field, detail)| Err(Reason::Contradiction.of_field(field, detail)))?;
        kinds.to_mut().push(kind);
        Ok(())
    })?;
    Ok(kinds)
}

impl KindJson {
    fn read(&self, entries: &mut EntryReader<'_>) -> Result<Kind, Error> {
        fn entry<T>(
            field: &str,
            json: Option<&EntryJson>,
            read: impl FnOnce(&EntryJson) -> Result<T, Error>,
        ) -> Result<Option<T>, Error> {
            json.filter(|json| !json.is_blank())
                .map(read)
                .transpose()
                .map_err(|error| error.in_field(field))
        }
        let is = |flag: Option<bool>| flag.unwrap_or(false);
        let traits = Traits {
            color: given(self.color.clone()).map(|letter| read_color(&letter)).transpose()?,
            falls: is(self.falls),
            swaps: is(self.swaps),
            hides: is(self.hides),
            stops_blasts: is(self.stops_blasts),
            endless: is(self.endless),
            spreads: is(self.spreads),
            coats: is(self.coats),
            ..Traits::new(self.slot, &at_most("hit_by", self.hit_by.clone(), MAX_HIT_BY)?)
        };
        Ok(Kind {
            name: self.name.clone().into(),
            traits,
            countdown: optional_within("countdown", self.countdown, 1..=MAX_COUNTDOWN)?
                .unwrap_or(0),
            leaves: entry("leaves", self.leaves.as_ref(), |json| entries.read_leaves(json))?,
            emits: entry("emits", self.emits.as_ref(), |json| entries.read_emits(json))?,
        })
    }
}

/// The first trait that has no meaning beside the others, and why.
fn contradiction(
    Kind { traits, leaves, emits, .. }: &Kind,
) -> Option<(&'static str, &'static str)> {
    const STAYS: &str = "is for a body or a cover; a floor and what is buried stay beneath";
    const UNHURT: &str = "needs a hit_by, since nothing hits a piece that has none";
    let (slot, unbreakable) = (traits.slot, traits.hit_by.is_empty());
    let contradictions = [
        (traits.falls && !slot.travels(), "falls", STAYS),
        (traits.swaps && !slot.travels(), "swaps", STAYS),
        (traits.stops_blasts && !slot.travels(), "stops_blasts", STAYS),
        (traits.hides && slot != Slot::Cover, "hides", "is for a cover, which has a tile under it"),
        (traits.coats && slot != Slot::Floor, "coats", "is for a floor"),
        (
            slot == Slot::Buried && !unbreakable,
            "hit_by",
            "a buried piece is never hit; it is collected once no floor is left on it",
        ),
        (
            slot == Slot::Buried && traits.spreads,
            "spreads",
            "a buried piece can only be there from the start",
        ),
        (
            slot == Slot::Buried && matches!(leaves, Some(Leaves::Blast(_))),
            "leaves",
            "a buried piece is collected after all blasts have fired",
        ),
        (
            slot == Slot::Body && traits.hit_by.has(Stroke::Match),
            "hit_by",
            "a body has no tile to match; a match next to it is \"beside\"",
        ),
        (unbreakable && traits.color.is_some(), "color", UNHURT),
        (unbreakable && traits.endless, "endless", UNHURT),
        (
            unbreakable && emits.is_some_and(|emits| emits.on == Trigger::Hit),
            "emits",
            "on a hit needs a hit_by; or let it emit on a move",
        ),
        (
            traits.endless && leaves.is_some(),
            "leaves",
            "an endless piece never breaks; let it emit instead",
        ),
    ];
    contradictions.into_iter().find(|(holds, ..)| *holds).map(|(_, field, detail)| (field, detail))
}
