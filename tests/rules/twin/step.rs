//! "A step in full", up to the moment before gravity.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::blasts::{Blast, Firing};
use super::board::{Board, COLORS, Cells, Piece, Pos, Special, beside, cells_json, pos_json};
use super::goals::Goal;
use super::level::Level;
use super::matches::{Match, find_matches};
use super::specials;
use super::swaps::is_combination;

/// What sets a step off.
#[derive(Clone, Copy)]
pub enum Cause {
    /// The tiles have been exchanged already.
    Swap {
        from: Pos,
        to: Pos,
    },
    Hammer {
        at: Pos,
    },
    Cascade,
}

#[derive(Default)]
pub struct Clearing {
    matches: Vec<Match>,
    blasts: Vec<Blast>,
    hits: Vec<(Pos, &'static str, u8)>,
    collected: Vec<Pos>,
    created: BTreeMap<Pos, (Special, Piece)>,
    pub cleared: Vec<Pos>,
    pub destroyed: Vec<Piece>,
}

pub fn clear(level: &Level, board: &mut Board, unmet: &[Goal], cause: Cause) -> Clearing {
    let mut step = Clearing { matches: find_matches(level, board), ..Clearing::default() };
    let swapped = if let Cause::Swap { from, to } = cause { vec![to, from] } else { Vec::new() };

    let mut hit = Cells::new();
    for found in &step.matches {
        for &pos in &found.cells {
            hit.insert(pos);
            hit.extend(beside(pos).into_iter().filter(|&side| board[side].piece == Piece::Crate));
        }
        if let Some((pos, special)) = specials::choose(level, board, found, &swapped) {
            let is_rainbow = special == Special::Rainbow;
            let piece = if is_rainbow { Piece::Rainbow } else { Piece::Color(found.color) };
            step.created.insert(pos, (special, piece));
        }
    }

    let combines = matches!(swapped[..], [to, from] if is_combination(&board[from], &board[to]));
    let mut firing = Firing::new(board, unmet, hit);
    match cause {
        Cause::Swap { from, to } if combines => firing.combination(from, to),
        Cause::Hammer { at } => firing.hammer(at),
        _ => {}
    }
    firing.chain();
    let Firing { hit, blasts, .. } = firing;
    step.blasts = blasts;

    for pos in hit {
        step.damage(board, pos);
    }
    step.collected = board.drops_on_exits();
    for &pos in &step.collected {
        board[pos].piece = Piece::Empty;
    }
    for (&pos, &(special, piece)) in &step.created {
        (board[pos].special, board[pos].piece) = (Some(special), piece);
    }
    step.cleared = board.holding(Piece::Empty);
    step
}

impl Clearing {
    fn damage(&mut self, board: &mut Board, pos: Pos) {
        let cell = &mut board[pos];
        if cell.crates > 0 {
            cell.crates -= 1;
            self.hits.push((pos, "crate", cell.crates));
            if cell.crates == 0 {
                cell.piece = Piece::Empty;
            }
        } else if cell.locks > 0 {
            cell.locks -= 1;
            self.hits.push((pos, "lock", cell.locks));
        } else {
            if cell.jelly > 0 {
                cell.jelly -= 1;
                self.hits.push((pos, "jelly", cell.jelly));
            }
            if cell.piece != Piece::Drop {
                self.destroyed.push(cell.piece);
                (cell.piece, cell.special) = (Piece::Empty, None);
            }
        }
    }

    pub fn to_json(&self) -> Value {
        let matches = self
            .matches
            .iter()
            .map(|found| json!({"color": COLORS[found.color], "cells": cells_json(&found.cells)}));
        let hits = self.hits.iter().map(
            |&(at, kind, left)| json!({"at": pos_json(at), "kind": kind, "layers_left": left}),
        );
        let created = self.created.iter().map(|(&at, (special, piece))| {
            json!({"at": pos_json(at), "kind": special.name(), "tile": piece.letter()})
        });
        let mut step = json!({});
        step["matches"] = matches.collect();
        step["cleared"] = cells_json(&self.cleared);
        set_unless_empty(&mut step, "blasts", self.blasts.iter().map(blast_json).collect());
        set_unless_empty(&mut step, "hits", hits.collect());
        set_unless_empty(&mut step, "collected", cells_json(&self.collected));
        set_unless_empty(&mut step, "created", created.collect());
        step
    }
}

fn blast_json(blast: &Blast) -> Value {
    let mut fired = json!({"at": pos_json(blast.at), "kind": blast.kind});
    fired["cells"] = cells_json(&blast.cells);
    set_unless_empty(&mut fired, "targets", cells_json(&blast.targets));
    fired
}

fn set_unless_empty(object: &mut Value, name: &str, list: Value) {
    if list != json!([]) {
        object[name] = list;
    }
}
