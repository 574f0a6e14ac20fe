//! Drawing an example's pieces anew, on another board.

use super::figures::Figure;
use super::picture::Picture;
use super::shapes::Canvas;
use crate::engine::{Bitboard, Piece, Pos, Slot, Stream, Traits, Wide};

/// So many figures are tried for each kind, and the one that is most like the example's is kept.
const SKETCHES: u32 = 10;
/// Bodies and covers may always take this share of a board, and more if the example's do.
const BLOCKED: f64 = 0.36;
/// The rows at the top that stay free of what does not fall, unless the example has some there.
const OPEN_ROWS: i32 = 2;

pub struct Easel<'a> {
    pub canvas: Canvas,
    pub cells: Wide,
    pub dice: &'a mut Stream,
    example: &'a Picture,
    /// The pictures to trace figures from.
    stencils: Vec<&'a Picture>,
    /// The cells with a body or a cover, with a floor, and with something buried.
    taken: [Wide; 3],
    /// The first figure that was drawn, which later kinds may go on with.
    motif: Option<Figure>,
    /// The place across from a large piece that has no twin. The next such piece of its size goes there.
    vacancy: Option<Piece>,
}

impl<'a> Easel<'a> {
    pub fn new(
        canvas: Canvas,
        cells: Wide,
        example: &'a Picture,
        models: &[&'a Picture],
        dice: &'a mut Stream,
    ) -> Self {
        let fits = |it: &&Picture| {
            it.size == canvas.size && it.symmetry == canvas.symmetry && !std::ptr::eq(*it, example)
        };
        let stencils = models.iter().copied().filter(fits).collect();
        Self {
            canvas,
            cells,
            dice,
            example,
            stencils,
            taken: [Wide::EMPTY; 3],
            motif: None,
            vacancy: None,
        }
    }

    pub fn tops(&self) -> Wide {
        self.cells - self.cells.below()
    }

    pub fn bottoms(&self) -> Wide {
        self.cells - self.cells.above()
    }

    /// The cells with no body or cover.
    pub fn free(&self) -> Wide {
        self.cells - self.taken[0]
    }

    /// Notes where pieces are.
    pub fn take(&mut self, slot: Slot, pieces: &[Piece]) {
        self.taken[layer_of(slot)] = self.taken[layer_of(slot)] | area_of(pieces);
    }

    /// Pieces in the sizes and layers of `like`, at about their height and as close together. They are `plenty` times as many for the board's size.
    pub fn draw(&mut self, traits: Traits, like: &[Piece], plenty: f64) -> Vec<Piece> {
        let (room, most) = self.room_for(traits, like);
        let scale = plenty * f64::from(self.cells.count()) / f64::from(self.example.cells.count());
        let most = most * like.len() / area_of(like).count() as usize;
        let count = ((like.len() as f64 * scale).round() as usize).min(most).max(1);
        let is_single = matches!(like, [only] if count == 1 && only.size.area() > 1);
        if let Some(Piece { corner, .. }) = self
            .vacancy
            .take_if(|it| is_single && it.size == like[0].size && room & it.area() == it.area())
        {
            let pieces = vec![Piece { corner, ..like[0] }];
            self.take(traits.slot, &pieces);
            return pieces;
        }
        let (height, huddle) = look_of(like, self.example.size.rows);
        let row = (height * f64::from(self.canvas.size.rows)).round() as i32;
        let is_half_a_pair = is_single && self.example.has_a_counterpart(&like[0]);
        let mut best = (f64::MAX, Vec::new(), None);
        for _ in 0..SKETCHES {
            let (figure, is_in_keeping) = self.figure(row);
            let (pieces, missing) = if like.iter().all(|piece| piece.size.area() == 1) {
                let (ranked, missing) = figure.fill(room, count);
                (small(&ranked, like), missing)
            } else {
                (self.large(room, count, like, &figure), 0)
            };
            let (own_height, own_huddle) = look_of(&pieces, self.canvas.size.rows);
            let unlike = 2.5
                * (pieces.len() as f64 / (count + usize::from(is_half_a_pair)) as f64).ln().abs()
                + 3.0 * (own_height - height).abs()
                + 2.0 * (own_huddle - huddle).abs()
                + if traits.has_exits {
                    0.0
                } else {
                    4.0 * missing as f64 / (missing + count) as f64
                }
                - 0.4 * f64::from(is_in_keeping);
            if unlike < best.0 {
                best = (unlike, pieces, Some(figure));
            }
        }
        let (_, mut pieces, figure) = best;
        if is_half_a_pair && pieces.len() == 2 {
            self.vacancy = pieces.pop();
        }
        self.motif = self.motif.take().or(figure.filter(|_| !traits.has_exits));
        self.take(traits.slot, &pieces);
        pieces
    }

    /// Where a kind may go, and how many cells it may take.
    fn room_for(&self, traits: Traits, like: &[Piece]) -> (Wide, usize) {
        let mut room = self.cells - self.taken[layer_of(traits.slot)];
        let mut most = room.count();
        if traits.slot == Slot::Buried {
            room = room & self.taken[layer_of(Slot::Floor)];
        } else if traits.has_exits {
            room = room & if traits.falls { self.tops() } else { self.bottoms() };
        } else if traits.slot.travels() {
            let open = like.iter().map(|piece| piece.corner.row).fold(OPEN_ROWS, i32::min);
            room = (0..open).fold(room, |room, row| room - Wide::row(row));
            let share = BLOCKED.max(self.example.blocked_share());
            most = ((share * f64::from(self.cells.count())) as u32)
                .saturating_sub(self.taken[0].count());
        }
        (room, most as usize)
    }

    /// A figure, and whether it goes with what is drawn already.
    fn figure(&mut self, row: i32) -> (Figure, bool) {
        let (canvas, cells, dice) = (self.canvas, self.cells, &mut *self.dice);
        let traced = match (dice.draw(8), &self.motif) {
            (0, Some(motif)) => return (motif.clone(), true),
            (1, Some(_)) => return (Figure::around(canvas, cells, self.taken[0], dice), true),
            (2, _) if !self.stencils.is_empty() => {
                let model = self.stencils[dice.draw(self.stencils.len() as u32) as usize];
                Figure::traced(canvas, cells, model, dice)
            }
            _ => None,
        };
        (traced.unwrap_or_else(|| Figure::any(canvas, cells, row, dice)), false)
    }

    /// Places each piece with its twin, the largest first, as near to the figure's heart as there is room.
    fn large(&self, mut room: Wide, count: usize, like: &[Piece], figure: &Figure) -> Vec<Piece> {
        let (canvas, mut like, mut placed) = (self.canvas, like.to_vec(), Vec::new());
        like.sort_by_key(|piece| std::cmp::Reverse((piece.size.area(), piece.layers)));
        let ranks =
            Vec::from_iter(canvas.size.positions().map(|pos| figure.rank(pos).unwrap_or(9)));
        while placed.len() < count {
            let model = like[placed.len() * like.len() / count];
            let pair = |corner: Pos| {
                let far =
                    corner.offset((i32::from(model.size.rows) - 1, i32::from(model.size.cols) - 1));
                if !canvas.size.contains(far) {
                    return None;
                }
                let [one, other] = [corner, far].map(|pos| canvas.twin(pos));
                let twin = Pos::new(one.row.min(other.row), one.col.min(other.col));
                let mut pair = Vec::from([corner, twin].map(|corner| Piece { corner, ..model }));
                pair.dedup_by_key(|piece| piece.corner);
                let fits =
                    (area_of(&pair) & room).count() as usize == pair.len() * model.size.area();
                fits.then_some(pair)
            };
            let rank = |pair: &Vec<Piece>| {
                pair[0].cells().map(|pos| ranks[canvas.size.index(pos)]).sum::<i32>()
            };
            let Some(best) = canvas.size.positions().filter_map(pair).min_by_key(rank) else {
                break;
            };
            room = room - area_of(&best);
            placed.extend(best);
        }
        placed
    }
}

fn layer_of(slot: Slot) -> usize {
    match slot {
        Slot::Body | Slot::Cover => 0,
        Slot::Floor => 1,
        Slot::Buried => 2,
    }
}

fn area_of(pieces: &[Piece]) -> Wide {
    pieces.iter().fold(Wide::EMPTY, |cells, piece| cells | piece.area())
}

/// How far down the pieces are, and what share of their sides touch one another. Both are from 0 to 1.
fn look_of(pieces: &[Piece], rows: u8) -> (f64, f64) {
    let cells = area_of(pieces);
    let count = f64::from(cells.count().max(1));
    let depth: i32 = cells.in_reading_order().iter().map(|pos| pos.row).sum();
    let touches = (cells & cells.at(0, 1)).count() + (cells & cells.at(1, 0)).count();
    (f64::from(depth) / count / f64::from(rows), f64::from(touches) / count / 2.0)
}

/// The thickest go to the heart of the figure, and cells of one rank get the same.
fn small(ranked: &[(i32, Pos)], like: &[Piece]) -> Vec<Piece> {
    let mut like = like.to_vec();
    like.sort_by_key(|piece| std::cmp::Reverse(piece.layers));
    let piece = |&(rank, corner): &(i32, Pos)| {
        let (first, end) =
            (ranked.partition_point(|it| it.0 < rank), ranked.partition_point(|it| it.0 <= rank));
        Piece { corner, ..like[(first + end - 1) * like.len() / (2 * ranked.len())] }
    };
    ranked.iter().map(piece).collect()
}
