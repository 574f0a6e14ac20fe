//! How pieces answer a step's damage: their reactions to it, and the coats that it lays.

use super::Turn;
use super::reactions::Actor;
use crate::engine::grid::Bitboard;
use crate::engine::pieces::{
    CoatFrom, Color, Effect, Entry, Heading, KindId, Limits, Piece, Reach, Reaction, Slot, Tile,
    Trigger,
};
use crate::engine::rules::Switch;
use crate::engine::sort_by_rank;

/// What a step did to one piece whose kind reacts to that.
#[derive(Clone, Copy)]
pub(super) struct Harm {
    /// The piece as the step found it.
    pub piece: Piece,
    /// The colour of the tile that was on its corner.
    pub color: Option<Color>,
    /// How often it was hurt.
    pub times: u32,
    pub broke: bool,
}

/// What is left to answer once a step's damage is done.
pub(super) struct Aftermath<B> {
    pub harms: Vec<Harm>,
    /// For each kind that coats, the cells that it reaches, or that it floods from.
    pub coats: Vec<(KindId, B)>,
    /// How many pieces of each kind have broken since the last round.
    pub gone: Vec<(KindId, u32)>,
    pub bodies_broken: B,
    /// The cells whose tile was destroyed.
    pub destroyed: B,
    pub any_broke: bool,
    pub floor_broke: bool,
}

impl<B: Bitboard> Aftermath<B> {
    #[inline]
    pub fn new() -> Self {
        Self {
            harms: Vec::new(),
            coats: Vec::new(),
            gone: Vec::new(),
            bodies_broken: B::EMPTY,
            destroyed: B::EMPTY,
            any_broke: false,
            floor_broke: false,
        }
    }

    /// Leaves one harm for each piece, in piece order.
    #[inline]
    pub fn merge_harms(&mut self) {
        if self.harms.len() > 1 {
            merge(&mut self.harms);
        }
    }
}

fn merge(harms: &mut Vec<Harm>) {
    let rank = |harm: &Harm| u64::from(harm.piece.kind.0) << 16 | harm.piece.corner.rank();
    sort_by_rank(harms, rank);
    harms.dedup_by(|later, first| {
        let is_the_same = rank(later) == rank(first);
        if is_the_same {
            (first.times, first.broke) = (first.times + later.times, later.broke);
        }
        is_the_same
    });
}

impl<B: Bitboard> Turn<'_, B> {
    #[inline(always)]
    pub(super) fn react(&mut self, after: &Aftermath<B>) {
        if !after.harms.is_empty() || !after.coats.is_empty() || !self.bare_covers(after).is_empty()
        {
            self.react_in_order(after);
        }
    }

    #[inline(never)]
    fn react_in_order(&mut self, after: &Aftermath<B>) {
        self.answer_harms(after, Trigger::Break, false);
        for pos in self.bare_covers(after).in_reading_order() {
            self.place(&Entry::of(None, None), pos, None);
        }
        after
            .coats
            .iter()
            .for_each(|&(kind, reached)| self.lay_coat(kind, reached, after.destroyed));
        self.answer_harms(after, Trigger::Hit, false);
        self.answer_harms(after, Trigger::Hit, true);
    }

    /// Sets off either the steps that a trigger has, or its other reactions.
    fn answer_harms(&mut self, after: &Aftermath<B>, trigger: Trigger, steps: bool) {
        for &Harm { piece, color, times, broke } in &after.harms {
            let (kind, mut actor) = (self.kind(piece.kind), Actor::new(piece, color, broke));
            for reaction in kind.reactions.iter().filter(|it| it.on == trigger) {
                if reaction.is_a_step() == steps
                    && reaction.answers(piece.times_hit, times, broke)
                    && !kind.fires_at_once(reaction)
                {
                    self.set_off(&mut actor, reaction);
                }
            }
        }
    }

    /// The covers that a broken body has left on nothing.
    #[inline]
    fn bare_covers(&self, after: &Aftermath<B>) -> B {
        let covers = after.bodies_broken & self.board.among_pieces(|pieces| pieces.masks.covers);
        if covers.is_empty() || !self.level.rules().has(Switch::CoversNeedATile) {
            return B::EMPTY;
        }
        covers & self.board.vacant()
    }

    fn lay_coat(&mut self, kind: KindId, mut reached: B, destroyed: B) {
        if self.kind(kind).traits.coats_from == CoatFrom::Touching {
            let mut rim = reached & destroyed;
            reached = B::EMPTY;
            while !rim.is_empty() {
                reached = reached | rim;
                rim = (rim.with_neighbours() & destroyed) - reached;
            }
        }
        if self.level.rules().has(Switch::CoatsWaitForBodies) {
            reached = reached - self.board.among_pieces(|pieces| pieces.masks.bodies);
        }
        let entry = Entry::of(None, Some((kind, 1)));
        let bare = reached & self.board.uncoated(kind) & self.room_for(&entry);
        bare.in_reading_order().into_iter().for_each(|pos| self.place(&entry, pos, None));
    }

    /// Whether a player can tell what the pieces will do, without the stream, a secret or any count that no board shows.
    pub(super) fn is_certain(&self, after: &Aftermath<B>) -> bool {
        let is_certain = |harm: &Harm| {
            let may_answer = |reaction: &&Reaction| match reaction.on {
                Trigger::Hit => harm.times > 0,
                trigger => trigger == Trigger::Break && harm.broke,
            };
            let mut reactions = self.kind(harm.piece.kind).reactions.iter().filter(may_answer);
            reactions.all(|reaction| self.needs_no_chance(harm, reaction))
        };
        (self.level.secrets.is_empty() || !after.floor_broke)
            && self.bare_covers(after).is_empty()
            && after.harms.iter().all(is_certain)
    }

    fn needs_no_chance(&self, harm: &Harm, reaction: &Reaction) -> bool {
        let is_fixed = |entry: &Entry| {
            let actor = Actor::new(harm.piece, harm.color, harm.broke);
            let has_its_color = entry.tile != Tile::Undealt
                || (entry.relative.is_some() && self.same_color(&actor).is_some());
            let needs_no_color = self.traits_of(entry).is_some_and(|it| it.slot != Slot::Cover)
                || (self.level.options.power_ups && entry.special.is_some());
            entry.limits == Limits::NONE && (has_its_color || needs_no_color)
        };
        reaction.to == Reach::Own
            && match &reaction.effect {
                Effect::Put(entry) => is_fixed(entry),
                Effect::Draw(_) | Effect::Step(Heading::Random) => false,
                Effect::Blast(_) | Effect::Step(_) | Effect::Add { .. } => true,
            }
    }
}
