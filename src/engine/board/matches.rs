//! Finding runs and squares, and merging them into matches.

use super::Board;
use crate::engine::grid::Bitboard;

/// Every match on a board, as the top left cells of the pieces that make them up.
#[derive(Clone, Copy)]
pub struct Matches<B> {
    pub row_triples: B,
    pub column_triples: B,
    pub squares: B,
}

impl<B: Bitboard> Board<B> {
    #[inline]
    pub fn matches(&self) -> Matches<B> {
        let runs = self.runs();
        match &self.pieces {
            Some(pieces) if !pieces.masks.sealed.is_empty() => {
                runs.unless_within(pieces.masks.sealed)
            }
            _ => runs,
        }
    }

    /// The triples and squares, whether or not they are sealed.
    #[inline]
    pub(super) fn runs(&self) -> Matches<B> {
        let shown = self.shown();
        let (across, down) = (self.alike(shown, 0, 1), self.alike(shown, 1, 0));
        Matches {
            row_triples: across & across.at(0, 1),
            column_triples: down & down.at(1, 0),
            squares: if self.squares_match { across & down & across.at(1, 0) } else { B::EMPTY },
        }
    }
}

impl<B: Bitboard> Matches<B> {
    /// Without the triples and squares that lie wholly within `cells`.
    #[cold]
    fn unless_within(self, cells: B) -> Self {
        let (across, down) = (cells & cells.at(0, 1), cells & cells.at(1, 0));
        Self {
            row_triples: self.row_triples - (across & across.at(0, 1)),
            column_triples: self.column_triples - (down & down.at(1, 0)),
            squares: self.squares - (across & across.at(1, 0)),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        (self.row_triples | self.column_triples | self.squares).is_empty()
    }

    /// The cells in a run or square with their right neighbour, and those with the one below.
    #[inline]
    fn links(&self) -> (B, B) {
        let Self { row_triples, column_triples, squares } = *self;
        (
            row_triples | row_triples.at(0, -1) | squares | squares.at(-1, 0),
            column_triples | column_triples.at(-1, 0) | squares | squares.at(0, -1),
        )
    }

    #[inline]
    pub fn cells(&self) -> B {
        let (across, down) = self.links();
        across | across.at(0, -1) | down | down.at(-1, 0)
    }

    /// The cells that are in both a horizontal and a vertical run.
    #[inline]
    pub fn crossings(&self) -> B {
        let (rows, columns) = (self.row_triples, self.column_triples);
        (rows | rows.at(0, -1) | rows.at(0, -2)) & (columns | columns.at(-1, 0) | columns.at(-2, 0))
    }

    /// The cells of each merged match, in no particular order.
    #[inline]
    pub fn merged(&self) -> impl Iterator<Item = B> + use<B> {
        self.merged_through(self.row_triples | self.column_triples | self.squares)
    }

    /// The same for the matches that include one of `cells`, all of which must be matched.
    #[inline]
    pub fn merged_through(&self, mut cells: B) -> impl Iterator<Item = B> + use<B> {
        let (across, down) = self.links();
        let spread = move |found: B| {
            let found = found | (found & across).at(0, -1) | (found.at(0, 1) & across);
            found | (found & down).at(-1, 0) | (found.at(1, 0) & down)
        };
        std::iter::from_fn(move || {
            if cells.is_empty() {
                return None;
            }
            // Every match is at least two spreads across. After those, each adds a cell or is the last.
            let mut found = spread(spread(cells.any_one()));
            loop {
                let grown = spread(found);
                if grown == found {
                    cells = cells - found;
                    return Some(found);
                }
                found = grown;
            }
        })
    }
}
