//! "Reactions": when one is set off, and what it does. Stages 8 and 11 of a step.

use serde_json::{Value, json};

use super::board::{Board, Located};
use super::clearing::Clearing;
use super::entries::Entry;
use super::json::without_nulls;
use super::kinds::Slot;
use super::positions::{Pos, pos_json};
use super::reached::reached;
use super::reactions::{Effect, Reaction};
use super::state::State;
use super::tiles::Tile;

/// What sets reactions off.
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    /// With the board as the step found it.
    HitOrBreak(&'a Board),
    AfterMove,
    /// With the cells that were empty when the floors were listed.
    Empty(&'a [Pos]),
}

/// What the reactions of the step under way have done.
#[derive(Clone, Default)]
pub struct Effects {
    pub placed: Vec<Value>,
    pub walks: Vec<Value>,
    pub added: Vec<Value>,
    pub points: u64,
}

impl State {
    /// Stage 8.
    pub fn react(&mut self, clearing: &Clearing, found: &Board) {
        let occasion = Occasion::HitOrBreak(found);
        for piece in &clearing.broken {
            self.set_off(piece, occasion, |it| it.on == "break");
        }
        for pos in self.board.select(|_, cell| cell.is_covered() && cell.is_bare()) {
            if reached(self.level.rules >= 3, "mend", "cover_gets_a_tile") {
                self.place(&Entry::default(), pos, None);
            }
        }
        self.lay_coats(clearing, found);
        for with_step in [false, true] {
            for piece in &clearing.hurt {
                let [before, after] = [found, &self.board].map(|it| it.pieces[piece.id].times_hit);
                let is_due = |it: &Reaction| it.is_on_hits(before, after);
                self.set_off(piece, occasion, |it| is_due(it) && it.is_step() == with_step);
            }
        }
    }

    /// Stage 11.
    pub fn grow(&mut self) {
        let empty = self.board.select(|_, cell| cell.is_empty());
        for floor in self.board.locate(|_, kind| kind.reactions.iter().any(|it| it.on == "empty")) {
            if floor.cells.iter().any(|pos| empty.contains(pos)) {
                self.set_off(&floor, Occasion::Empty(&empty), |it| it.on == "empty");
            }
        }
    }

    /// Sets off, in order, those of a listed piece's reactions that are chosen and may be.
    pub fn set_off(&mut self, listed: &Located, on: Occasion, chosen: impl Fn(&Reaction) -> bool) {
        let mut piece = listed.clone();
        for reaction in listed.kind.reactions.iter().filter(|it| chosen(it)) {
            let must_stand = !reaction.is_on_hit_or_break() || reaction.is_step();
            let is_smothered = |&pos: &Pos| self.board.is_smothered(pos, &piece.kind);
            if piece.kind.blast_at_once(reaction).is_none()
                && !reached(must_stand && !self.stands(&piece), "stopped", "does_not_stand")
                && !(reaction.is_after_move() && piece.cells.iter().any(is_smothered))
                && self.may_set_off(piece.kind.index, reaction)
            {
                self.act(&mut piece, reaction, on);
            }
        }
    }

    /// The conditions that are the same for all pieces of a kind.
    pub fn may_set_off(&self, kind: usize, reaction: &Reaction) -> bool {
        let is_add = matches!(reaction.effect, Effect::Add { .. });
        (reaction.is_on_hit_or_break() || self.moves.is_multiple_of(reaction.every))
            && !(reaction.on == "quiet_move" && self.turn.kinds_disturbed.contains(&kind))
            && !reached(self.is_in_plain_bonus() && !is_add, "stopped", "in_the_bonus")
            && !reached(self.level.rules >= 3 && self.effort_left() == 0, "stopped", "spent")
    }

    fn stands(&self, piece: &Located) -> bool {
        self.board.pieces[piece.id].layers > 0 && self.board.has_kind(piece.corner, &piece.kind)
    }

    /// A piece that steps is left where it then is.
    pub fn act(&mut self, piece: &mut Located, reaction: &Reaction, on: Occasion) {
        let level = self.level.clone();
        match &reaction.effect {
            Effect::Put(entry) => {
                let entry = self.with_its_color(entry, piece.corner, on);
                self.try_to_put(piece, reaction, on, |state| {
                    Some(entry.clone()).filter(|it| !state.is_held_back(it))
                });
            }
            Effect::PutFrom(name) => self.try_to_put(piece, reaction, on, |state| {
                Some(state.draw_entry(level.table(name).unwrap(), &[]))
            }),
            Effect::Blast(blast) => self.put_off(piece, reaction, blast),
            Effect::Step(way) => self.walk(piece, way, reaction.count),
            Effect::Add { moves, points } => self.add(piece, *moves, *points),
        }
        let effect = match reaction.effect {
            Effect::Put(_) => "put",
            Effect::PutFrom(_) => "table",
            Effect::Blast(_) => "blast",
            Effect::Step(_) => "step",
            Effect::Add { .. } => "add",
        };
        reached(true, effect, &reaction.on);
        reached(true, effect, &reaction.to);
    }

    /// The entry with `same` or `next` worked out.
    fn with_its_color(&self, entry: &Entry, corner: Pos, on: Occasion) -> Entry {
        let Some(relative) = entry.relative_tile else { return entry.clone() };
        let board = if let Occasion::HitOrBreak(found) = on { found } else { &self.board };
        let in_shape = self.level.start[corner].tile.color();
        let same = board[corner].tile.color().or(in_shape);
        let weights = self.level.color_weights();
        let dealt = || (0..weights.len()).filter(|&color| weights[color] > 0);
        let next = same.and_then(|same| dealt().find(|&color| color > same).or(dealt().next()));

        reached(board[corner].tile.color().is_some(), relative, "of_the_tile");
        reached(board[corner].tile.color().is_none() && same.is_some(), relative, "of_the_shape");
        reached(same.is_none(), relative, "of_nothing");
        let color = if relative == "same" { same } else { next };
        Entry { tile: color.map(Tile::Color), ..entry.clone() }
    }

    fn try_to_put(
        &mut self,
        piece: &Located,
        reaction: &Reaction,
        on: Occasion,
        entry_of_try: impl Fn(&mut Self) -> Option<Entry>,
    ) {
        if reaction.to == "self" {
            let has_try = |pos: &&Pos| !matches!(on, Occasion::Empty(all) if !all.contains(pos));
            for &pos in piece.cells.iter().filter(has_try) {
                self.spend(30);
                if let Some(entry) = entry_of_try(self) {
                    self.put_on_self(piece, &entry, pos);
                }
            }
        } else {
            for _ in 0..reaction.count {
                self.spend(30);
                if let Some(entry) = entry_of_try(self) {
                    self.put_elsewhere(piece, reaction, &entry);
                }
            }
        }
    }

    fn put_on_self(&mut self, piece: &Located, entry: &Entry, pos: Pos) {
        let (slot, put_slot) = (piece.kind.slot, self.level.kind_of(entry).map(|kind| kind.slot));
        let (before, stands) = (self.board[pos], self.stands(piece));
        let replaces_itself =
            stands && piece.cells.len() == 1 && put_slot.map(Slot::name) == Some(slot.name());
        let changes_its_tile = stands
            && slot.name() == "cover"
            && put_slot.is_none()
            && entry.tile != Some(Tile::Drop)
            && before.tile.color().is_some();
        if replaces_itself {
            self.board.remove_piece(piece);
        }
        if self.fits(entry, pos) || changes_its_tile {
            reached(replaces_itself, "changes_itself", slot.name());
            reached(changes_its_tile, "changes_itself", "tile");
            reached(changes_its_tile && before.special.is_some(), "changes_itself", "special");
            self.place(entry, pos, None);
        } else {
            self.board[pos] = before;
        }
    }

    fn put_elsewhere(&mut self, piece: &Located, reaction: &Reaction, entry: &Entry) {
        let shuns_conveyors = self.level.rules >= 3
            && self
                .level
                .kind_of(entry)
                .is_some_and(|kind| kind.slot != Slot::Floor && !kind.falls);
        let mut cells = self.cells_reached(piece, reaction);
        cells.retain(|&pos| {
            let cell = &self.board[pos];
            (cell.is_plain() || cell.is_empty() && !reaction.is_for_whole_kind())
                && self.fits(entry, pos)
                && !reached(shuns_conveyors && self.level.flow.conveys(pos), "mend", "conveyor")
        });
        let Some(pos) = self.stream.pick(cells) else { return };
        let from = if reaction.is_for_whole_kind() && reaction.to == "beside" {
            self.level.flow.neighbours(pos).find(|side| piece.cells.contains(side))
        } else {
            Some(piece.corner)
        };
        self.place(entry, pos, from);
    }

    /// The cells, other than holes, that are next to the piece, or anywhere.
    fn cells_reached(&self, piece: &Located, reaction: &Reaction) -> Vec<Pos> {
        let touches = |pos| self.level.flow.neighbours(pos).any(|it| piece.cells.contains(&it));
        (self.board).select(|pos, _| {
            reaction.to == "anywhere" || !piece.cells.contains(&pos) && touches(pos)
        })
    }

    /// Puts the entry, and reports that.
    pub fn place(&mut self, entry: &Entry, pos: Pos, from: Option<Pos>) {
        let mut placed = self.put(entry, pos);
        placed["from"] = from.map(pos_json).into();
        self.effects.placed.push(without_nulls(placed));
    }

    fn put_off(&mut self, piece: &Located, reaction: &Reaction, blast: &str) {
        for _ in 0..reaction.count {
            self.spend(30);
            let origins = if reaction.to == "self" {
                Some(piece.cells.clone())
            } else {
                let cells = self.cells_reached(piece, reaction);
                self.stream.pick(cells).map(|pos| vec![pos])
            };
            self.turn.put_off.extend(origins.map(|origins| (blast.to_owned(), origins)));
        }
    }

    fn add(&mut self, piece: &Located, moves: u64, points: u64) {
        self.spend(30);
        let gives_moves = !reached(moves > 0 && self.has_won, "stopped", "moves_in_the_bonus");
        let moves = if gives_moves { moves } else { 0 };
        self.moves_left = self.moves_left.map(|left| left + moves);
        self.effects.points += points;
        if moves + points > 0 {
            self.effects.added.push(without_nulls(json!({
                "at": pos_json(piece.corner),
                "piece": piece.kind.name,
                "moves": (moves > 0).then_some(moves),
                "points": (points > 0).then_some(points),
            })));
        }
    }
}
