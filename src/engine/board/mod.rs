//! A position: which cells exist and what each holds.

mod any;
mod matches;
mod pieces;
mod spelling;
mod stack;
mod swaps;

pub use any::AnyBoard;
pub(crate) use any::on_board;
pub use matches::Matches;
pub use pieces::Pieces;
pub use stack::Stack;
pub use swaps::match_partners;

use super::grid::{Bitboard, Edges, Planes, Pos, Size, Swap};
use super::pieces::{Color, Kind, KindId, Piece, Special};

#[derive(Clone)]
pub struct Board<B> {
    pub size: Size,
    pub squares_match: bool,
    /// Everything but the holes.
    pub cells: B,
    pub colored: B,
    /// Each tile's colour, and 0 outside `colored`.
    pub colors: Planes<B, 3>,
    /// The legal swaps. They are kept current between turns, since ending one turn and checking the next both need it.
    pub swaps: Edges<B>,
    /// Absent from a board of plain tiles, which then pays nothing for them.
    pub pieces: Option<Box<Pieces<B>>>,
}

impl<B: Bitboard> Board<B> {
    #[inline]
    pub fn among_pieces(&self, cells: impl FnOnce(&Pieces<B>) -> B) -> B {
        self.pieces.as_deref().map_or(B::EMPTY, cells)
    }

    /// A board of plain tiles gets its pieces here, when it is first given a special.
    #[inline]
    pub fn pieces_mut(&mut self) -> &mut Pieces<B> {
        #[cold]
        fn first<B: Bitboard>(cells: B) -> Box<Pieces<B>> {
            Box::new(Pieces::new(Kind::BUILT_IN, cells))
        }
        self.pieces.get_or_insert_with(|| first(self.cells))
    }

    /// Adds pieces that were there before the turn, where their slots are free.
    pub fn add_pieces(&mut self, added: &[Piece]) {
        if !added.is_empty() {
            let pieces = self.pieces_mut();
            added.iter().for_each(|piece| pieces.stacks[piece.kind.index()].add(piece, false));
            pieces.update_masks();
        }
    }

    /// The cells that share a side with one of `cells`, with no wall between.
    pub fn next_to(&self, cells: B) -> B {
        self.pieces.as_ref().map_or(Edges::NONE, |pieces| pieces.walls).reached_from(cells)
    }

    /// Whether each cell holds just what it does on another board of the same game.
    pub fn looks_like(&self, other: &Self) -> bool {
        let same_pieces = |(ours, theirs): (&Pieces<B>, &Pieces<B>)| {
            let same = |(a, b): (&Stack<B>, &Stack<B>)| a.pieces(a.cells).eq(b.pieces(b.cells));
            (ours.codes.0 == theirs.codes.0 && ours.drops == theirs.drops)
                && ours.stacks.iter().zip(&theirs.stacks).all(same)
        };
        (self.colored == other.colored && self.colors.0 == other.colors.0)
            && self.pieces.as_deref().zip(other.pieces.as_deref()).is_none_or(same_pieces)
    }

    #[inline]
    pub fn swappable(&self) -> B {
        self.cells - self.among_pieces(|pieces| pieces.masks.held)
    }

    /// The cells with no tile and no body.
    #[inline]
    pub fn vacant(&self) -> B {
        let colorless = self.among_pieces(|p| p.colorless_specials() | p.drops | p.masks.bodies);
        self.cells - self.colored - colorless
    }

    /// The cells with no tile, body or cover.
    #[inline]
    pub fn empty(&self) -> B {
        self.vacant() - self.among_pieces(|pieces| pieces.masks.covers)
    }

    /// The tiles with a colour, no special, and no cover or mark.
    #[inline]
    pub fn plain(&self) -> B {
        self.colored - self.among_pieces(|p| p.specials() | p.masks.covers | p.masks.marks)
    }

    /// The tiles whose colour is not hidden.
    #[inline(always)]
    pub fn shown(&self) -> B {
        self.colored - self.among_pieces(|pieces| pieces.masks.hidden)
    }

    pub fn drops(&self) -> B {
        self.among_pieces(|pieces| pieces.drops)
    }

    pub fn specials(&self) -> B {
        self.among_pieces(Pieces::specials)
    }

    pub fn cells_of(&self, kind: KindId) -> B {
        self.among_pieces(|pieces| pieces.stack(kind).cells)
    }

    /// The tiles of a colour, but for hidden ones.
    #[inline]
    pub fn tiles_of(&self, color: Color) -> B {
        self.colors.holding(color.index(), self.shown())
    }

    #[inline]
    pub fn color_at(&self, pos: Pos) -> Option<Color> {
        self.colored.contains(pos).then(|| Color::new(self.colors.get(pos)))
    }

    pub fn special_at(&self, pos: Pos) -> Option<Special> {
        Special::from_code(self.pieces.as_ref()?.codes.get(pos))
    }

    /// The tiles of `among` whose neighbour at this offset is one too, and has their colour.
    #[inline(always)]
    fn alike(&self, among: B, down: i32, right: i32) -> B {
        let [low, middle, high] = self.colors.0;
        let differ = (low ^ low.at(down, right))
            | (middle ^ middle.at(down, right))
            | (high ^ high.at(down, right));
        (among & among.at(down, right)) - differ
    }

    #[inline]
    pub fn remove_colors(&mut self, cells: B) {
        self.colored = self.colored - cells;
        self.colors.fill(cells, 0);
    }

    /// Gives a colour to a cell that has none.
    #[inline]
    pub fn paint(&mut self, pos: Pos, color: Color) {
        self.colored.flip_if(pos, true);
        self.colors.put(pos, color.index());
    }

    #[inline(always)]
    pub fn exchange(&mut self, swap: Swap) {
        let Swap { from, to } = swap;
        let Some(pieces) = &mut self.pieces else { return self.colors.exchange(from, to) };
        let both = B::only(from) | B::only(to);
        if both.meets(pieces.masks.travellers() | (self.cells - self.colored)) {
            return self.relocate([swap, Swap { from: to, to: from }].into_iter());
        }
        self.colors.exchange(from, to);
        if both.meets(pieces.specials()) {
            pieces.codes.exchange(from, to);
        }
    }

    /// Lifts the thing on each `from`, then puts each down on its `to`, which must be empty by then.
    #[inline(never)]
    pub fn relocate(&mut self, moves: impl Iterator<Item = Swap> + Clone) {
        fn carry<B: Bitboard, const BITS: usize>(
            planes: [&mut B; BITS],
            lifted: B,
            moves: impl Iterator<Item = Swap>,
        ) {
            let before = Planes::<B, BITS>(std::array::from_fn(|bit| *planes[bit]));
            if before.nonzero().meets(lifted) {
                let mut after = before;
                after.fill(lifted, 0);
                moves.for_each(|Swap { from, to }| after.put(to, before.get(from)));
                planes.into_iter().zip(after.0).for_each(|(plane, moved)| *plane = moved);
            }
        }
        let lifted = moves.clone().fold(B::EMPTY, |cells, one| cells | B::only(one.from));
        let [low, middle, high] = &mut self.colors.0;
        carry([low, middle, high, &mut self.colored], lifted, moves.clone());

        let Some(pieces) = &mut self.pieces else { return };
        let coded = pieces.specials() | pieces.drops;
        let [low, middle, high] = &mut pieces.codes.0;
        let of_codes = moves.clone().filter(|one| coded.contains(one.from));
        carry([low, middle, high, &mut pieces.drops], lifted, of_codes);
        if pieces.masks.travellers().meets(lifted) {
            for stack in &mut pieces.stacks {
                if stack.traits.slot.travels() && stack.cells.meets(lifted) {
                    stack.relocate(lifted, moves.clone());
                }
            }
            pieces.update_masks();
        }
    }
}
