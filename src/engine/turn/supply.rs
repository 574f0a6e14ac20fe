//! Where new things come from: the stream, the script, and what each entry has given so far.

use crate::engine::board::Board;
use crate::engine::deal::{Dealer, Stream};
use crate::engine::grid::Bitboard;
use crate::engine::level::{Level, Table};
use crate::engine::pieces::{Color, Entry, Limits, Tile};

const EFFORT_A_TABLE_ENTRY: u64 = 10;

#[derive(Clone)]
pub struct Supply {
    pub stream: Stream,
    refills_used: usize,
    /// As the rules count it.
    pub effort: u64,
    /// One for each of the level's entries.
    uses: Box<[Uses]>,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    count: u32,
    last_move: u32,
}

impl Supply {
    pub fn new(level: &Level, seed: &str) -> Self {
        let uses = level.options.entries().map(|_| Uses::default()).collect();
        Self { stream: Stream::new(seed), refills_used: 0, effort: 0, uses }
    }

    pub fn with_stream(&self, stream: Stream) -> Self {
        Self { stream, uses: self.uses.clone(), ..*self }
    }

    /// Fills the open cells of an accepted level's board.
    pub fn deal<B: Bitboard>(&mut self, board: &mut Board<B>, level: &Level) {
        let undealt = level.undealt(board);
        let hidden = undealt & board.among_pieces(|pieces| pieces.masks.hidden);
        for pos in hidden.in_reading_order() {
            board.paint(pos, level.dealing.draw_at(pos, &mut self.stream));
        }
        let mut dealer = Dealer::new(board, undealt - hidden, &level.dealing);
        let playable = dealer.deal(&mut self.stream);
        debug_assert!(playable, "the deal ends with the search that accepted the level");
        self.effort += dealer.effort;
    }

    #[inline]
    pub(super) fn script_is_spent(&self, level: &Level) -> bool {
        self.refills_used >= level.options.refills.len()
    }

    #[inline(never)]
    pub(super) fn next_color(&mut self, level: &Level) -> Color {
        self.next_scripted(level).unwrap_or_else(|| level.dealing.draw(&mut self.stream))
    }

    pub(super) fn next_scripted(&mut self, level: &Level) -> Option<Color> {
        let &scripted = level.options.refills.get(self.refills_used)?;
        self.refills_used += 1;
        Some(scripted)
    }

    /// Nothing, if the table leaves it to the level's colours.
    pub(super) fn draw_from<'t, B: Bitboard>(
        &mut self,
        table: &'t Table,
        board: &Board<B>,
        moves: u32,
    ) -> Option<&'t Entry> {
        self.effort += EFFORT_A_TABLE_ENTRY * table.entries.len() as u64;
        let is_due = |entry: &&Entry| {
            let least = entry.limits.least_on_board;
            least > 0 && !self.is_spent(entry) && on_board(entry, board) < least
        };
        table.entries.iter().find(is_due).or_else(|| {
            let mut weights = [0; Table::MAX_ENTRIES];
            for (weight, entry) in weights.iter_mut().zip(&table.entries) {
                *weight = if self.holds_back(entry, board, moves) { 0 } else { entry.weight };
            }
            let weights = weights[..table.entries.len()].iter().copied();
            self.stream.weighted(weights).map(|index| &table.entries[index])
        })
    }

    fn is_spent(&self, entry: &Entry) -> bool {
        (1..=self.uses[entry.number].count).contains(&entry.limits.total)
    }

    /// For an entry that the level lists.
    #[inline]
    pub(super) fn holds_back<B: Bitboard>(
        &self,
        entry: &Entry,
        board: &Board<B>,
        moves: u32,
    ) -> bool {
        let Limits { most_on_board: most, every, .. } = entry.limits;
        self.is_spent(entry)
            || moves < self.uses[entry.number].last_move + every
            || (most > 0 && on_board(entry, board) >= most)
    }

    pub(super) fn count_use(&mut self, entry: &Entry, moves: u32) {
        if let Some(uses) = self.uses.get_mut(entry.number) {
            *uses = Uses { count: uses.count + 1, last_move: moves };
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.uses)
    }
}

/// How many of what the entry makes there are.
fn on_board<B: Bitboard>(entry: &Entry, board: &Board<B>) -> u32 {
    let cells = board.among_pieces(|pieces| match (entry.piece, entry.makes(), entry.tile) {
        (Some((kind, _)), ..) => pieces.stack(kind).corners(pieces.stack(kind).cells),
        (_, Some(special), _) => pieces.with_special(special),
        (.., Tile::Drop) => pieces.drops,
        (.., Tile::Colored(color)) => board.colors.holding(color.index(), board.colored),
        _ => board.colored,
    });
    cells.count()
}
