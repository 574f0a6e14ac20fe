//! Reading a kind's reactions, and the three traits that are short for one.

use super::kind_parts::{Addition, KindJson, ReactionJson};
use super::parts::EntryJson;
use super::read_entries::{EntryReader, Owner, refuse_any};
use crate::engine::{
    BlastKind, Effect, Entry, Form, Heading, KindId, Reach, Reaction, Slot, Traits, Trigger,
};
use crate::wire::json::{Blank, each, given, optional_within, within};
use crate::wire::{Error, Reason};

const MAX_REACTIONS: usize = 8;
const MAX_EVERY: u16 = 1000;
const MAX_COUNT: u8 = 16;
const MAX_MOVES: u32 = 100;
const MAX_POINTS: u32 = 1_000_000;

impl Blank for Addition {
    fn is_blank(&self) -> bool {
        self.moves.is_blank() && self.points.is_blank()
    }
}

fn read_blast(blast: BlastKind) -> Result<Effect, Error> {
    if BlastKind::OF_PIECES.contains(&blast) {
        return Ok(Effect::Blast(blast));
    }
    let known = BlastKind::OF_PIECES.map(BlastKind::name).join(", ");
    Err(Reason::UnknownName.of_field("blast", format!("must be one of {known}")))
}

fn read_every_and_count(every: Option<i64>, count: Option<i64>) -> Result<(u16, u8), Error> {
    Ok((
        optional_within("every", every, 1..=MAX_EVERY)?.unwrap_or(1),
        optional_within("count", count, 1..=MAX_COUNT)?.unwrap_or(1),
    ))
}

impl EntryReader<'_> {
    /// The reactions of the kind `id`, whose traits are known.
    pub fn read_reactions(&mut self, id: KindId, json: &KindJson) -> Result<Vec<Reaction>, Error> {
        let (mut reactions, traits) = (Vec::new(), self.kinds[id.index()].1);
        if let Some(leaves) = json.leaves.as_ref().filter(|json| !json.is_blank()) {
            let effect = self.read_leaves(leaves).map_err(|error| error.in_field("leaves"))?;
            reactions.push(Reaction::new(Trigger::Break, effect, Form::Leaves));
            let endless = "an endless piece never breaks; let it emit instead";
            refuse_any(&[(traits.never_breaks(), "leaves", endless)])?;
        }
        if let Some(emits) = json.emits.as_ref().filter(|json| !json.is_blank()) {
            let emits = self.read_emits(emits).map_err(|error| error.in_field("emits"))?;
            let unhurt = "on a hit needs a hit_by; or let it emit on a move";
            refuse_any(&[(emits.on == Trigger::Hit && !traits.can_be_hurt(), "emits", unhurt)])?;
            reactions.push(emits);
        }
        if traits.spreads {
            let itself = Effect::Put(Entry::of(None, Some((id, 1))));
            let spreads = Reaction::new(Trigger::QuietMove, itself, Form::Spreads);
            reactions.push(Reaction { to: Reach::Beside, ..spreads });
        }
        let list = json.reactions.as_ref().map(|list| list.iter().collect());
        reactions.extend(each("reactions", list, MAX_REACTIONS, |it| self.read_long(it, &traits))?);
        Ok(reactions)
    }

    fn read_leaves(&mut self, json: &EntryJson) -> Result<Effect, Error> {
        let Some(blast) = json.blast else { return self.read_put(json) };
        let weight = json.weight.filter(|_| self.is_strict());
        let rest = EntryJson { blast: None, weight, ..json.clone() };
        let both = "stands alone; a piece leaves a blast or an entry, not both";
        refuse_any(&[(!rest.is_blank(), "blast", both)])?;
        read_blast(blast)
    }

    fn read_emits(&mut self, json: &EntryJson) -> Result<Reaction, Error> {
        let (every, count) = read_every_and_count(json.every, json.count)?;
        let (on, to) = (json.on.unwrap_or(Trigger::Hit), json.to.unwrap_or(Reach::Beside));
        let long = "must be hit or move; for others, write one of reactions";
        if !matches!(on, Trigger::Hit | Trigger::Move) {
            return Err(Reason::UnknownName.of_field("on", long));
        } else if to == Reach::Own {
            return Err(Reason::UnknownName.of_field("to", "must be beside or anywhere"));
        }
        let entry = EntryJson { every: None, count: None, on: None, to: None, ..json.clone() };
        let effect = self.read_put(&entry)?;
        Ok(Reaction { on, every, effect, to, count, form: Form::Emits })
    }

    fn read_put(&mut self, json: &EntryJson) -> Result<Effect, Error> {
        let Some(table) = given(json.table.clone()) else {
            return self.read(json, Owner::Piece).map(Effect::Put);
        };
        let rest = EntryJson { table: None, ..json.clone() };
        refuse_any(&[(!rest.is_blank(), "table", "stands alone; its entries say what comes")])?;
        self.table_named(&table).map(Effect::Draw)
    }

    fn read_long(&mut self, json: &ReactionJson, traits: &Traits) -> Result<Reaction, Error> {
        let put = json.put.as_ref().filter(|put| !put.is_blank());
        let effect = match (
            put,
            json.blast,
            json.step,
            json.add.as_ref().filter(|it| !it.is_blank()),
        ) {
            (Some(put), None, None, None) => {
                self.read_put(put).map_err(|error| error.in_field("put"))?
            }
            (None, Some(blast), None, None) => read_blast(blast)?,
            (None, None, Some(heading), None) => Effect::Step(heading),
            (None, None, None, Some(&Addition { moves, points })) => Effect::Add {
                moves: within("add.moves", moves.unwrap_or(0), 0..=MAX_MOVES)?,
                points: within("add.points", points.unwrap_or(0), 0..=MAX_POINTS)?,
            },
            (None, None, None, None) => {
                let detail = "needs something to do: one of put, blast, step and add";
                return Err(Error::invalid(detail).because(Reason::Required));
            }
            _ => {
                let detail = "has more than one of put, blast, step and add; give each a reaction of its own";
                return Err(Error::invalid(detail).because(Reason::Contradiction));
            }
        };
        let (every, count) = read_every_and_count(json.every, json.count)?;
        let (on, to) = (json.on, json.to.unwrap_or(Reach::Own));
        let reaction = Reaction { on, every, effect, to, count, form: Form::Long };
        let (steps, adds) = (reaction.is_a_step(), matches!(effect, Effect::Add { .. }));
        let stays = traits.lasts() && traits.slot != Slot::Buried;
        refuse_any(&[
            (
                on == Trigger::Hit && !traits.can_be_hurt(),
                "on",
                "nothing hits this piece; give it a hit_by",
            ),
            (on == Trigger::Break && stays, "on", "this piece never breaks"),
            (on == Trigger::Empty && traits.slot != Slot::Floor, "on", "empty is for a floor"),
            (on == Trigger::Break && every > 1, "every", "a piece breaks only once; leave it out"),
            ((steps || adds) && to != Reach::Own, "to", "is for put and blast; leave it out"),
            (
                count > 1 && to == Reach::Own && !steps,
                "count",
                "needs step, or a to of beside or anywhere",
            ),
            (steps && !traits.slot.travels(), "step", "is for a body or a cover"),
            (steps && on == Trigger::Break, "step", "a piece that has broken cannot"),
        ])?;
        Ok(reaction)
    }
}

pub fn steps_ahead(reaction: &Reaction) -> bool {
    matches!(reaction.effect, Effect::Step(Heading::Ahead))
}
