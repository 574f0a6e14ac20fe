//! The specials that a swap sets off directly, with no match: two specials that combine, a rainbow
//! and a tile, or a power-up that was moved.

use super::assess::Chain;
use crate::engine::grid::{Bitboard, Pos, Swap};
use crate::engine::pieces::{BlastKind, Special, SpecialFamily};

impl<B: Bitboard> Chain<'_, B> {
    /// Fires the specials in the two cells of a swap. The tiles have already changed places.
    #[inline]
    pub fn fire_swapped(&mut self, Swap { from, to }: Swap) {
        let both = B::only(from) | B::only(to);
        if !both.meets(self.armed) {
            return;
        }
        let tiles = (self.board.colored | self.armed) - self.pieces.masks.covers;
        match (self.board.special_at(from), self.board.special_at(to)) {
            // Only uncovered coloured tiles and specials combine. A power-up still fires alone.
            _ if both & tiles != both => self.strike_by_blast(both & self.board.taps(), None),
            (Some(Special::Rainbow), Some(Special::Rainbow)) => {
                self.fire_pair(from, to, [Special::Rainbow; 2])
            }
            (Some(Special::Rainbow), _) => self.spread_rainbow(from, to, to),
            (_, Some(Special::Rainbow)) => self.spread_rainbow(to, from, to),
            (Some(first), Some(second)) => self.fire_pair(from, to, [first, second]),
            _ => self.strike_by_blast(both & self.board.taps(), None),
        }
    }

    /// Counts a special as fired and disarms it, so that a blast over it does not fire it again.
    fn spend(&mut self, at: Pos, special: Special) {
        self.armed.set(at, false);
        self.count_fired(special);
    }

    /// Fires two specials as one combined blast, centred on `at`, the swap's destination.
    fn fire_pair(&mut self, from: Pos, at: Pos, [first, second]: [Special; 2]) {
        use SpecialFamily::*;
        self.spend(from, first);
        self.spend(at, second);
        // `origin` can omit `from`: every combined blast covers the cells beside `at`.
        let origin = B::only(at);
        // A seeker carries a line or a bomb to its target, and fires it there.
        let carried = if first == Special::Seeker { second } else { first }.blast();
        let kind = match (first.family(), second.family()) {
            (Rainbow, _) | (_, Rainbow) => BlastKind::RainbowRainbow,
            (Seeker, Seeker) => BlastKind::SeekerSeeker,
            (Seeker, Bomb) | (Bomb, Seeker) => BlastKind::BombSeeker,
            (Seeker, Line) | (Line, Seeker) => BlastKind::LineSeeker,
            (Line, Line) => BlastKind::LineLine,
            (Bomb, Bomb) => BlastKind::BombBomb,
            (Line, Bomb) | (Bomb, Line) => BlastKind::LineBomb,
        };
        self.count_combination(kind);
        match kind {
            BlastKind::BombSeeker | BlastKind::LineSeeker => {
                self.seek::<1>(at, origin, kind, carried, None);
            }
            _ => self.fire(at, origin, kind, None),
        }
    }

    fn count_combination(&mut self, kind: BlastKind) {
        if let Some(extras) = &mut self.damage.extras {
            extras.combination = Some(kind);
        }
    }

    /// Fires a rainbow that was swapped with `partner`, which is not a rainbow. It clears the tiles
    /// of the partner's colour, or of the commonest colour if the partner has none. If the partner
    /// is a special, the plain tiles of that colour first become copies of it, and so fire too.
    fn spread_rainbow(&mut self, rainbow: Pos, partner: Pos, centre: Pos) {
        self.spend(rainbow, Special::Rainbow);
        let color = self.board.color_at(partner).or_else(|| self.commonest_color());
        let Some(special) = self.board.special_at(partner) else {
            return self.take_color(rainbow, B::EMPTY, BlastKind::Rainbow, color);
        };
        let plain = color.map_or(B::EMPTY, |color| self.board.tiles_of(color) & self.board.plain());
        plain.for_each(|pos| {
            let copy = match special.family() {
                SpecialFamily::Line if (pos.row + pos.col) % 2 == 0 => Special::Row,
                SpecialFamily::Line => Special::Column,
                _ => special,
            };
            self.codes.put(pos, copy.code());
            self.observer.converted(pos, copy);
        });
        self.armed = self.armed | plain;
        let kind = match special.family() {
            SpecialFamily::Line => BlastKind::LineRainbow,
            SpecialFamily::Bomb => BlastKind::BombRainbow,
            _ => BlastKind::SeekerRainbow,
        };
        self.count_combination(kind);
        self.take_color(centre, B::only(rainbow) | B::only(partner), kind, color);
    }
}
