//! The first half of a step: what is hit, and what that does. It needs no chance.

use super::blasts::Chain;
use super::board::Pieces;
use super::goals::Tally;
use super::planes::Planes;
use super::{Bitboard, BlastKind, Board, Level, Matches, Watch, Pos, Swap};

/// What the player did, which shapes the first step of a turn.
#[derive(Clone, Copy)]
pub(super) enum Opening {
    Swap(Swap),
    Hammer(Pos),
}

/// What a step needs to know besides the board.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub level: &'a Level,
    pub tally: &'a Tally,
}

/// What a step did before gravity.
pub struct Damage<B> {
    /// The tiles that score, with those that a new special replaces.
    pub destroyed: B,
    /// The cells that are now empty.
    pub cleared: B,
    pub created: B,
    pub collected: B,
    /// The cells that lost a layer, indexed by `Layer`.
    pub layers_lost: [B; 3],
}

impl<B: Bitboard> Board<B> {
    #[inline]
    pub(super) fn has_drop_on_exit(&self) -> bool {
        !self.among_pieces(|pieces| pieces.drops() & pieces.exits).is_empty()
    }

    /// Resolves `matches` and the opening, and leaves the cleared cells empty.
    #[inline]
    pub(super) fn take_hits(
        &mut self,
        matches: &Matches<B>,
        opening: Option<Opening>,
        context: Context<'_>,
        mut observer: Watch<'_, B>,
    ) -> Damage<B> {
        let mut hit = matches.cells();
        if let Some(Opening::Hammer(at)) = opening {
            hit.set(at, true);
            observer.blast(at, BlastKind::Hammer, B::only(at), &[]);
        }
        let Some(pieces) = &self.pieces else {
            self.remove_colors(hit);
            let none = B::EMPTY;
            return Damage {
                destroyed: hit,
                cleared: hit,
                created: none,
                collected: none,
                layers_lost: [none; 3],
            };
        };

        let swap = match opening {
            Some(Opening::Swap(swap)) => Some(swap),
            _ => None,
        };
        let made =
            matches.specials_made(context.level.options.allowed, swap, pieces.locks.nonzero());
        let crates_beside = matches.cells().with_neighbours() & pieces.crates.nonzero();
        let mut chain = Chain::new(self, pieces, context, observer, hit | crates_beside);
        if let Some(swap) = swap {
            chain.combine(swap);
        }
        let hit = chain.run();

        let pieces = self.pieces.as_mut().expect("the board had pieces a moment ago");
        let damage = pieces.take_hits(hit, &made);
        let colorless = damage.cleared | (pieces.rainbows() & damage.created);
        self.remove_colors(colorless);
        damage
    }
}

impl<B: Bitboard> Pieces<B> {
    #[inline]
    fn take_hits(&mut self, hit: B, made: &Planes<B, 3>) -> Damage<B> {
        let (locks, crates) = (hit & self.locks.nonzero(), hit & self.crates.nonzero());
        let exposed = hit - locks - crates;
        let jelly = exposed & self.jelly.nonzero();
        self.jelly.decrement(jelly);
        self.locks.decrement(locks);
        self.crates.decrement(crates);

        let (destroyed, collected) = (exposed - self.drops(), self.drops() & self.exits);
        let created = made.nonzero();
        for (marks, &made) in self.marks.0.iter_mut().zip(&made.0) {
            *marks = (*marks - destroyed - collected) | made;
        }
        let cleared = (destroyed - created) | collected | (crates - self.crates.nonzero());
        Damage { destroyed, cleared, created, collected, layers_lost: [jelly, locks, crates] }
    }
}
