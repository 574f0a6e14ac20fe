//! "Matches and swaps": runs, squares, and how they merge.

use super::board::Board;
use super::kinds::{Kind, Slot};
use super::level::Level;
use super::positions::{ACROSS, Cells, DOWN, Pos, along};
use super::reached::reached;
use super::tiles::Tile;

pub struct Match {
    pub color: usize,
    pub cells: Cells,
    pub runs_across: Vec<Cells>,
    pub runs_down: Vec<Cells>,
    pub has_square: bool,
}

/// How many cells that pass the test lie in an unbroken line through `pos`, which counts itself.
fn line_length(pos: Pos, way: Pos, test: impl Fn(Pos) -> bool) -> usize {
    let passes = |n: &i32| test(along(pos, way, *n));
    1 + (1..).take_while(passes).count() + (1..).map(|n| -n).take_while(passes).count()
}

fn square_from((row, col): Pos) -> [Pos; 4] {
    [(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)]
}

fn is_one_color(board: &Board, cells: &[Pos]) -> bool {
    let color = board.color(cells[0]);
    color.is_some() && cells[1..].iter().all(|&pos| board.color(pos) == color)
}

/// Sealed or not.
pub fn is_in_run_or_square(level: &Level, board: &Board, pos @ (row, col): Pos) -> bool {
    let Some(color) = board.color(pos) else { return false };
    let is_run = |way| line_length(pos, way, |other| board.color(other) == Some(color)) >= 3;
    let starts_square = |&corner: &Pos| is_one_color(board, &square_from(corner));
    is_run(ACROSS)
        || is_run(DOWN)
        || level.squares_match() && square_from((row - 1, col - 1)).iter().any(starts_square)
}

pub fn is_in_match(level: &Level, board: &Board, pos: Pos) -> bool {
    find_matches(level, board).iter().any(|found| found.cells.contains(&pos))
}

pub fn has_match(level: &Level, board: &Board) -> bool {
    !find_matches(level, board).is_empty()
}

/// Whether the colour fits the undecided cell, which is left so.
pub fn fits(level: &Level, board: &mut Board, pos: Pos, color: usize) -> bool {
    board[pos].tile = Tile::Color(color);
    let fits = !is_in_run_or_square(level, board, pos);
    board[pos].tile = Tile::Undecided;
    fits
}

/// In the order of their first cells.
pub fn find_matches(level: &Level, board: &Board) -> Vec<Match> {
    let across = runs(board, ACROSS);
    let down = runs(board, DOWN);
    let squares = if level.squares_match() { parts(board, square_from) } else { Vec::new() };
    let describe = |cells: Cells| {
        let own = |parts: &[Cells]| -> Vec<Cells> {
            parts.iter().filter(|part| part.is_subset(&cells)).cloned().collect()
        };
        Match {
            color: board.color(*cells.first().unwrap()).unwrap(),
            runs_across: own(&across),
            runs_down: own(&down),
            has_square: !own(&squares).is_empty(),
            cells,
        }
    };
    merge([&across[..], &down, &squares].concat()).into_iter().map(describe).collect()
}

/// A long run is found as overlapping runs of three.
fn runs(board: &Board, way: Pos) -> Vec<Cells> {
    merge(parts(board, |start| [start, along(start, way, 1), along(start, way, 2)]))
}

/// Each place where a shape is of one colour, and not all sealed.
fn parts<const N: usize>(board: &Board, shape: impl Fn(Pos) -> [Pos; N]) -> Vec<Cells> {
    let is_sealed = |&pos: &Pos| {
        reached(board.has(pos, Slot::Cover, |cover| cover.renews), "mend", "cover_that_renews");
        board.has(pos, Slot::Cover, Kind::seals)
    };
    let is_part = |cells: [Pos; N]| is_one_color(board, &cells) && !cells.iter().all(is_sealed);
    board.select(|pos, _| is_part(shape(pos))).into_iter().map(|pos| shape(pos).into()).collect()
}

/// Joins those that share a cell, transitively.
fn merge(parts: Vec<Cells>) -> Vec<Cells> {
    let mut merged: Vec<Cells> = Vec::new();
    for part in parts {
        let joined = merged.extract_if(.., |other| !other.is_disjoint(&part)).flatten();
        let whole = joined.chain(part.iter().copied()).collect();
        merged.push(whole);
    }
    merged.sort();
    merged
}
