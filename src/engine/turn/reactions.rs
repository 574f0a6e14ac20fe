//! Setting off a reaction: what it puts, fires or adds, and where. `walking` has its steps.

use super::Turn;
use super::assess::Shot;
use crate::engine::board::on_board;
use crate::engine::grid::{Bitboard, Pos, Size};
use crate::engine::pieces::{
    BlastKind, Color, Effect, Entry, Kind, KindId, Piece, Reach, Reaction, Relative, Slot, Tile,
    Trigger,
};
use crate::engine::rules::Switch;

/// What a reaction acts from: a piece as it was listed, or all of a kind.
pub(super) struct Actor<B> {
    pub piece: Piece,
    pub cells: B,
    /// The cells that `self` means.
    pub own: B,
    /// The colour of the tile on its corner.
    pub color: Option<Color>,
    pub broke: bool,
}

impl<B: Bitboard> Actor<B> {
    pub fn new(piece: Piece, color: Option<Color>, broke: bool) -> Self {
        let cells = piece.area();
        Self { piece, cells, own: cells, color, broke }
    }
}

impl<'a, B: Bitboard> Turn<'a, B> {
    pub(super) fn kind(&self, id: KindId) -> &'a Kind {
        &self.level.options.kinds[id.index()]
    }

    /// The level's own kinds.
    pub(super) fn kinds(&self) -> impl Iterator<Item = (KindId, &'a Kind)> + use<'a, B> {
        KindId::all().zip(&*self.level.options.kinds).skip(Kind::BUILT_IN.len())
    }

    pub(super) fn stands(&self, actor: &Actor<B>) -> bool {
        !actor.broke && self.board.cells_of(actor.piece.kind).contains(actor.piece.corner)
    }

    /// Whether the number of moves is one on which a reaction to `move`, `quiet_move` or `empty` acts.
    pub(super) fn is_its_move(&self, reaction: &Reaction) -> bool {
        reaction.every == 1 || self.scorecard.moves.is_multiple_of(reaction.every.into())
    }

    /// Carries out a reaction's effect. Returns whether it did anything.
    #[inline(never)]
    pub(super) fn set_off(&mut self, actor: &mut Actor<B>, reaction: &Reaction) -> bool {
        let is_an_addition = matches!(reaction.effect, Effect::Add { .. });
        if self.effort_for_reactions() == 0 || (self.is_plain_bonus() && !is_an_addition) {
            return false;
        }
        match reaction.effect {
            Effect::Put(_) | Effect::Draw(_) if reaction.to == Reach::Own => {
                self.put_on_itself(actor, reaction)
            }
            Effect::Put(_) | Effect::Draw(_) => self.put_around(actor, reaction),
            Effect::Blast(kind) => self.put_off(actor, reaction, kind),
            Effect::Step(heading) => {
                self.stands(actor) && self.walk(actor, heading, reaction.count)
            }
            Effect::Add { moves, points } => self.add(&actor.piece, moves, points),
        }
    }

    /// Sets off the reactions of the floors that have an empty cell.
    #[inline(never)]
    pub(super) fn grow(&mut self) {
        let (empty, mut listed) = (self.board.empty(), Vec::new());
        for (id, _) in self.kinds().filter(|(_, kind)| kind.reacts_on(Trigger::Empty)) {
            let stack = self.board.pieces_mut().stack(id);
            listed.extend(stack.pieces(stack.whole(empty)));
        }
        for piece in listed {
            let mut actor = Actor::new(piece, None, false);
            actor.own = actor.cells & empty;
            for reaction in &self.kind(piece.kind).reactions {
                if reaction.on == Trigger::Empty
                    && self.is_its_move(reaction)
                    && self.stands(&actor)
                {
                    actor.color = self.board.color_at(piece.corner);
                    self.set_off(&mut actor, reaction);
                }
            }
        }
    }

    /// What one try would put. Nothing, if the reaction's entry is held back.
    fn entry_for(&mut self, actor: &Actor<B>, reaction: &Reaction) -> Option<Entry> {
        let (level, moves) = (self.level, self.scorecard.moves);
        let mut entry = match reaction.effect {
            Effect::Put(entry) => entry,
            Effect::Draw(table) => {
                let drawn = self.supply.draw_from((level, table), self.board, moves, 0);
                return Some(drawn.copied().unwrap_or(Entry::of(None, None)));
            }
            _ => return None,
        };
        if let Some(relative) = entry.relative
            && let Some(same) = self.same_color(actor)
        {
            let is_next = relative == Relative::Next;
            entry.tile = Tile::Colored(if is_next { level.dealing.after(same) } else { same });
        }
        (!self.supply.holds_back(&entry, self.board, moves)).then_some(entry)
    }

    pub(super) fn same_color(&self, actor: &Actor<B>) -> Option<Color> {
        actor.color.or_else(|| on_board!(&self.level.start, it => it.color_at(actor.piece.corner)))
    }

    fn put_on_itself(&mut self, actor: &Actor<B>, reaction: &Reaction) -> bool {
        let mut any = false;
        for pos in actor.own.in_reading_order() {
            self.count_try();
            if let Some(entry) = self.entry_for(actor, reaction)
                && (self.room_for(&entry).contains(pos) || self.makes_way(actor, &entry, pos))
            {
                self.place(&entry, pos, None);
                any = true;
            }
        }
        any
    }

    /// Whether a piece lets an entry change its own tile, or take its place. For that, it leaves the board.
    fn makes_way(&mut self, actor: &Actor<B>, entry: &Entry, pos: Pos) -> bool {
        let (kind, board) = (actor.piece.kind, &*self.board);
        let own_slot = self.kind(kind).traits.slot;
        if !self.stands(actor) || !board.cells_of(kind).contains(pos) {
            return false;
        }
        let Some(new) = self.traits_of(entry) else {
            return own_slot == Slot::Cover
                && entry.tile != Tile::Drop
                && board.colored.contains(pos);
        };
        let in_the_way = board.among_pieces(|pieces| match new.slot {
            Slot::Body => pieces.masks.covers,
            _ if new.is_mark => pieces.masks.bodies | pieces.drops,
            _ => B::EMPTY,
        });
        let takes_its_place =
            new.slot == own_slot && actor.piece.size == Size::ONE && !in_the_way.contains(pos);
        if takes_its_place {
            self.board.pieces_mut().stacks[kind.index()].remove(B::only(pos));
        }
        takes_its_place
    }

    fn reach_of(&self, actor: &Actor<B>, to: Reach) -> B {
        match to {
            Reach::Beside => (self.board.next_to(actor.cells) & self.board.cells) - actor.cells,
            _ if actor.cells.is_empty() => B::EMPTY,
            _ => self.board.cells,
        }
    }

    fn put_around(&mut self, actor: &Actor<B>, reaction: &Reaction) -> bool {
        let (reach, is_spreading) =
            (self.reach_of(actor, reaction.to), reaction.is_of_the_whole_kind());
        let mut any = false;
        for _ in 0..reaction.count {
            self.count_try();
            if actor.cells.is_empty() {
                continue;
            }
            let Some(entry) = self.entry_for(actor, reaction) else { continue };
            let mut free = self.board.plain();
            if !is_spreading {
                free = free | self.board.empty();
            }
            if self.traits_of(&entry).is_some_and(|it| it.slot.travels() && !it.falls) {
                free = free - self.board.among_pieces(|pieces| pieces.kept_clear);
            }
            let Some(pos) = self.supply.stream.pick(free & reach & self.room_for(&entry)) else {
                continue;
            };
            let from = if is_spreading && reaction.to == Reach::Beside {
                (self.board.next_to(B::only(pos)) & actor.cells).first()
            } else {
                Some(actor.piece.corner)
            };
            self.place(&entry, pos, from);
            any = true;
        }
        any
    }

    /// Leaves blasts for the next step to fire.
    fn put_off(&mut self, actor: &Actor<B>, reaction: &Reaction, kind: BlastKind) -> bool {
        let before = self.shots.len();
        for _ in 0..reaction.count {
            self.count_try();
            if reaction.to == Reach::Own {
                self.shots.push(Shot { at: actor.piece.corner, size: actor.piece.size, kind });
            } else if let Some(at) = self.supply.stream.pick(self.reach_of(actor, reaction.to)) {
                self.shots.push(Shot { at, size: Size::ONE, kind });
            }
        }
        self.shots.len() > before
    }

    fn add(&mut self, piece: &Piece, moves: u32, points: u32) -> bool {
        self.count_try();
        let moves = if self.scorecard.won { 0 } else { moves };
        self.outcome.moves_added += moves;
        self.outcome.points += u64::from(points);
        self.scorecard.score += u64::from(points);
        if moves > 0 || points > 0 {
            self.observer.added(piece, moves, points);
        }
        true
    }

    /// How much more effort the turn may add before pieces stop reacting.
    #[inline]
    pub(super) fn effort_for_reactions(&self) -> u64 {
        if self.level.rules().has(Switch::SpentTurnsStopReactions) {
            self.effort_limit.saturating_sub(self.supply.effort)
        } else {
            u64::MAX
        }
    }
}
