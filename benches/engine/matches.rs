//! All merged matches of a board: bitboards against a scan of the grid.

use std::hint::black_box;
use std::time::Instant;

use match3::internal::RawBoard;

use crate::shared::{Target, medians, row};

/// Too many for a branch predictor to learn.
const BOARDS: usize = 20_000;

type Grid = [[u8; 8]; 8];

pub fn run() {
    let mut dice = fastrand::Rng::with_seed(1);
    let grids: Vec<Grid> = (0..BOARDS)
        .map(|_| [[0; 8]; 8].map(|row| row.map(|_| b"RGBYP"[dice.usize(..5)])))
        .collect();
    let read = |grid: &Grid| {
        RawBoard::read(&grid.map(|row| String::from_utf8(row.into()).unwrap()).join("\n")).unwrap()
    };
    let boards: Vec<_> = grids.iter().map(read).collect();
    let expected: Vec<_> = grids.iter().map(scan).collect();
    let [ours, scanned] = medians(51, || {
        [time(&boards, RawBoard::count_matches, &expected), time(&grids, scan, &expected)]
    });
    let measured = format!("{ours:.0} ns; a scan {scanned:.0} ns");
    row("All merged matches at 8 x 8, 5 colours", &measured, scanned / ours, Target::AtLeast(4.0));
}

fn time<T>(boards: &[T], count: impl Fn(&T) -> (u32, u32), expected: &[(u32, u32)]) -> f64 {
    let began = Instant::now();
    let found: Vec<_> = boards.iter().map(|board| count(black_box(board))).collect();
    let took = began.elapsed();
    assert_eq!(found, expected);
    took.as_secs_f64() * 1e9 / boards.len() as f64
}

/// The usual way, done well: a window over the rows, the same over the transpose, and a merge of
/// the runs that share a cell. It allocates nothing.
fn scan(grid: &Grid) -> (u32, u32) {
    let transposed: Grid = std::array::from_fn(|col| std::array::from_fn(|row| grid[row][col]));
    let (mut matches, mut count) = ([0_u64; 32], 0);
    let mut add = |mut run: u64| {
        let mut index = 0;
        while index < count {
            if matches[index] & run == 0 {
                index += 1;
            } else {
                run |= matches[index];
                count -= 1;
                matches[index] = matches[count];
            }
        }
        matches[count] = run;
        count += 1;
    };
    for (lines, line_stride, cell_stride) in [(grid, 8, 1), (&transposed, 1, 8)] {
        for (number, line) in lines.iter().enumerate() {
            let mut start = 0;
            while start + 2 < 8 {
                if (line[start] == line[start + 1]) & (line[start] == line[start + 2]) {
                    let end = (start + 3..8).find(|&end| line[end] != line[start]).unwrap_or(8);
                    add((start..end).fold(0, |run, cell| {
                        run | 1 << (number * line_stride + cell * cell_stride)
                    }));
                    start = end;
                } else {
                    start += 1;
                }
            }
        }
    }
    (count as u32, matches[..count].iter().map(|cells| cells.count_ones()).sum())
}
