//! Where new things come from: the stream, the script, the secrets, and what each entry has given so far.

use crate::engine::board::Board;
use crate::engine::deal::{Dealer, Stream};
use crate::engine::grid::{Bitboard, ExitsOf, Wide};
use crate::engine::level::{Level, Table, Unplaced, place_by_chance, place_in_order};
use crate::engine::pieces::{Color, Entry, Limits, Piece, Tile};

const EFFORT_A_TABLE_ENTRY: u64 = 10;
pub(super) const EFFORT_A_TRY: u64 = 30;

#[derive(Clone)]
pub struct Supply {
    pub stream: Stream,
    refills_used: usize,
    /// The game's effort, as the rules count it.
    pub effort: u64,
    /// One for each of the level's entries, and after them one for each table, last first.
    uses: Box<[Uses]>,
    /// The buried pieces that are not on the board yet, each with its place among the level's secrets.
    /// They are kept here, with the stream, so that nothing that reads a board can tell where they are.
    pub secrets: Vec<(usize, Piece)>,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    count: u32,
    last_move: u32,
}

impl Supply {
    pub fn new(level: &Level, stream: Stream) -> Self {
        let counters = level.options.entries().count() + level.options.tables.len();
        let uses = vec![Uses::default(); counters].into();
        Self { stream, refills_used: 0, effort: 0, uses, secrets: Vec::new() }
    }

    pub fn with_stream(&self, stream: Stream) -> Self {
        Self { stream, uses: self.uses.clone(), secrets: self.secrets.clone(), ..*self }
    }

    /// Places what chance puts in plain sight on an accepted level's board, and fills its open cells.
    pub fn deal<B: Bitboard>(&mut self, board: &mut Board<B>, level: &Level) {
        if !level.scattered.is_empty() {
            let (placed, sought) = place_by_chance(&level.scattered, &mut self.stream);
            self.effort += EFFORT_A_TRY * sought;
            if let Some(placed) = placed {
                let start = board.clone();
                board.add_pieces(&placed);
                if self.deal_tiles(board, level) {
                    return;
                }
                *board = start;
            }
            board.add_pieces(&place_in_order(&level.scattered));
        }
        let playable = self.deal_tiles(board, level);
        debug_assert!(playable, "the deal ends with the search that accepted the level");
    }

    /// Fills the open cells. Returns whether the board is playable.
    fn deal_tiles<B: Bitboard>(&mut self, board: &mut Board<B>, level: &Level) -> bool {
        let undealt = level.undealt(board);
        let hidden = undealt & board.among_pieces(|pieces| pieces.masks.hidden);
        for pos in hidden.in_reading_order() {
            board.paint(pos, level.dealing.draw_at(pos, &mut self.stream));
        }
        let mut dealer = Dealer::new(board, undealt - hidden, &level.dealing);
        let playable = dealer.deal(&mut self.stream);
        self.effort += dealer.effort;
        playable
    }

    /// Buries the level's secrets with these numbers on `room`. Any that finds no place is left out.
    pub fn bury(&mut self, level: &Level, numbers: Vec<usize>, room: Wide, stream: &mut Stream) {
        let narrowed = |&number: &usize| {
            let secret = &level.secrets[number];
            Unplaced { room: secret.room & room, ..*secret }
        };
        let unplaced: Vec<_> = numbers.iter().map(narrowed).collect();
        let placed = place_by_chance(&unplaced, stream).0;
        let placed = placed.unwrap_or_else(|| place_in_order(&unplaced));
        self.secrets = numbers.into_iter().zip(placed).collect();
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

    /// Draws from the table with this index. Returns nothing if the table leaves it to the level's colours.
    /// `exits_behind` is whose exits the new thing has gone beyond.
    pub(super) fn draw_from<'l, B: Bitboard>(
        &mut self,
        (level, table): (&'l Level, u8),
        board: &Board<B>,
        moves: u32,
        exits_behind: u64,
    ) -> Option<&'l Entry> {
        let entries = &level.options.tables[usize::from(table)].entries;
        self.effort += EFFORT_A_TABLE_ENTRY * entries.len() as u64;
        let draws = &mut self.uses[self.uses.len() - 1 - usize::from(table)].count;
        *draws += 1;
        let draw = *draws;

        let is_too_late =
            |entry: &Entry| exits_behind != 0 && exits_behind & exits_of(entry, level) != 0;
        let mut weights = [[0; Table::MAX_ENTRIES]; 2];
        let (mut due, mut has_a_turn) = (None, false);
        for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| !is_too_late(entry)) {
            let Limits { least_on_board: least, once_in, .. } = entry.limits;
            if due.is_none() && least > 0 && !self.is_spent(entry) && on_board(entry, board) < least
            {
                due = Some(entry);
            }
            let is_its_turn = entry.limits.is_its_turn(draw);
            if (once_in == 0 || is_its_turn) && !self.holds_back(entry, board, moves) {
                weights[usize::from(is_its_turn)][index] = entry.weight;
                has_a_turn |= is_its_turn;
            }
        }
        due.filter(|_| !has_a_turn).or_else(|| {
            let weights = weights[usize::from(has_a_turn)][..entries.len()].iter().copied();
            self.stream.weighted(weights).map(|index| &entries[index])
        })
    }

    fn is_spent(&self, entry: &Entry) -> bool {
        (1..=self.uses[entry.number].count).contains(&entry.limits.total)
    }

    #[inline]
    pub(super) fn holds_back<B: Bitboard>(
        &self,
        entry: &Entry,
        board: &Board<B>,
        moves: u32,
    ) -> bool {
        let Some(uses) = self.uses.get(entry.number) else { return false };
        let Limits { most_on_board: most, every, .. } = entry.limits;
        self.is_spent(entry)
            || moves < uses.last_move + every
            || (most > 0 && on_board(entry, board) >= most)
    }

    pub(super) fn count_use(&mut self, entry: &Entry, moves: u32) {
        if let Some(uses) = self.uses.get_mut(entry.number) {
            *uses = Uses { count: uses.count + 1, last_move: moves };
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.uses) + size_of_val(&*self.secrets)
    }
}

/// Whose exits the thing that an entry makes would have, as a set.
fn exits_of(entry: &Entry, level: &Level) -> u64 {
    match entry.kind().filter(|kind| level.options.kinds[kind.index()].traits.has_exits) {
        Some(kind) => ExitsOf(kind.0).bit(),
        None if entry.tile == Tile::Drop => ExitsOf::DROPS.bit(),
        None => 0,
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
