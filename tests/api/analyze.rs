//! `POST /analyze`

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::Server;

type Cell = (usize, usize);
type Grid = Vec<Vec<char>>;
/// Matches or swaps, each as its cells.
type Groups = BTreeSet<BTreeSet<Cell>>;

fn tiles(grid: &Grid) -> Value {
    json!({"tiles": Vec::from_iter(grid.iter().map(String::from_iter))})
}

fn cell(row: &Value, col: &Value) -> Cell {
    (row.as_u64().unwrap() as usize, col.as_u64().unwrap() as usize)
}

fn cells<'a>(positions: impl IntoIterator<Item = &'a Value>) -> BTreeSet<Cell> {
    positions.into_iter().map(|at| cell(&at["row"], &at["col"])).collect()
}

fn matches_in(analysis: &Value) -> Groups {
    let matches =
        Vec::from_iter(list(&analysis["matches"]).iter().map(|m| cells(list(&m["cells"]))));
    assert!(matches.is_sorted_by(|a, b| a.first() < b.first()), "{analysis}");
    matches.into_iter().collect()
}

fn swaps_in(analysis: &Value) -> Groups {
    let swaps = list(&analysis["swaps"]);
    let distinct: Groups = swaps.iter().map(|swap| cells([&swap["from"], &swap["to"]])).collect();
    assert_eq!(distinct.len(), swaps.len(), "a swap is listed twice");
    distinct
}

#[tokio::test]
async fn the_worked_boards_hold_in_all_eight_turns_and_mirrors() {
    let server = Server::start();
    let file: Value = serde_json::from_str(include_str!("../data/boards.json")).unwrap();
    assert!(!list(&file["boards"]).is_empty());
    for board in list(&file["boards"]) {
        let grid: Grid = list(&board["tiles"]).iter().map(|r| text(r).chars().collect()).collect();
        let (rows, cols) = (grid.len(), grid[0].len());
        for symmetry in 0..8 {
            let transpose = |(a, b): Cell| if symmetry & 4 == 0 { (a, b) } else { (b, a) };
            let place = |(row, col): Cell| {
                let row = if symmetry & 1 == 0 { row } else { rows - 1 - row };
                transpose((row, if symmetry & 2 == 0 { col } else { cols - 1 - col }))
            };
            let (height, width) = transpose((rows, cols));
            let mut moved = vec![vec!['?'; width]; height];
            for (row, col) in every_cell(&grid) {
                let to = place((row, col));
                moved[to.0][to.1] = grid[row][col];
            }
            let expected = |groups: &Value| -> Groups {
                let group = |g| list(g).iter().map(|at| place(cell(&at[0], &at[1]))).collect();
                list(groups).iter().map(group).collect()
            };
            let analysis = server.post("/analyze", &tiles(&moved)).await.ok();
            assert_eq!(matches_in(&analysis), expected(&board["matches"]), "{moved:?}");
            if let Some(swaps) = board.get("swaps") {
                assert_eq!(swaps_in(&analysis), expected(swaps), "{moved:?}");
            }
        }
    }
    assert_eq!(stored_rows(&server.database()), [0; 4]);
}

fn every_cell(grid: &Grid) -> Vec<Cell> {
    (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |col| (row, col))).collect()
}

fn is_in_a_run(grid: &Grid, (row, col): Cell) -> bool {
    let tile = grid[row][col];
    let same = |row: usize, col: usize| grid.get(row).and_then(|r| r.get(col)) == Some(&tile);
    tile != '.'
        && ((col.saturating_sub(2)..=col).any(|start| (start..start + 3).all(|c| same(row, c)))
            || (row.saturating_sub(2)..=row).any(|start| (start..start + 3).all(|r| same(r, col))))
}

/// Those after which either cell is in a run, even one that stood before.
fn try_every_swap(mut grid: Grid) -> Groups {
    let mut legal = Groups::new();
    for a in every_cell(&grid) {
        for b in [(a.0 + 1, a.1), (a.0, a.1 + 1)] {
            let Some(&second) = grid.get(b.0).and_then(|row| row.get(b.1)) else { continue };
            let first = grid[a.0][a.1];
            if first != '.' && second != '.' {
                (grid[a.0][a.1], grid[b.0][b.1]) = (second, first);
                if is_in_a_run(&grid, a) || is_in_a_run(&grid, b) {
                    legal.insert([a, b].into());
                }
                (grid[a.0][a.1], grid[b.0][b.1]) = (first, second);
            }
        }
    }
    legal
}

#[tokio::test]
async fn random_boards_with_standing_matches_agree_with_trying_every_swap() {
    let server = Server::start();
    let mut rng = Rng::with_seed(3);
    let mut with_matches = 0;
    for _ in 0..300 {
        let most = rng.choice([6, 12, 32]).unwrap();
        let (rows, cols, symbols) = (rng.usize(1..=most), rng.usize(1..=most), rng.usize(3..=11));
        let tile = |_| char::from(b"RGB.RGYPOWN"[rng.usize(..symbols)]);
        let mut all = (0..).map(tile);
        let mut grid: Grid = (0..rows).map(|_| all.by_ref().take(cols).collect()).collect();
        grid[0][0] = 'R';

        let analysis = server.post("/analyze", &tiles(&grid)).await.ok();
        let matched =
            Vec::from_iter(every_cell(&grid).into_iter().filter(|&c| is_in_a_run(&grid, c)));
        let mut served = Vec::from_iter(matches_in(&analysis).into_iter().flatten());
        served.sort_unstable();
        assert_eq!(served, matched, "{}", tiles(&grid));
        assert_eq!(swaps_in(&analysis), try_every_swap(grid.clone()), "{}", tiles(&grid));
        with_matches += usize::from(!matched.is_empty());
    }
    assert!(with_matches > 100);
}

#[tokio::test]
async fn a_served_board_is_analyzed_as_it_is_and_has_the_games_hints() {
    let server = Server::start();
    // A board does not say whether a square is a match, so this level has no seekers.
    let lines = json!({"allow_specials": ["line", "bomb", "rainbow"]});
    // Nor does it say what remains of any goal, by which a game's hints are ordered too.
    let mechanics = without(with(every_mechanic(), lines.clone()), &["goals"]);
    for (level, allowed) in [(json!({}), json!({})), (mechanics, lines)] {
        let (game, mut state) = server.create(&with(level, json!({"seed": "s"}))).await;
        for turn in 0..10 {
            let analysis = server.post("/analyze", &state["board"]).await.ok();
            let hints = server.read(&game, "hints").await;
            assert_eq!(swaps_in(&analysis), swaps_in(&hints));
            // A special that a swap makes is not cleared, and so the order needs the level's list.
            let question = with(state["board"].take(), allowed.clone());
            let ranked = server.post("/analyze", &question).await.ok();
            assert_eq!(ranked, with(hints, json!({"matches": []})));
            state = server.play_hint(&game, turn).await["game"].take();
        }
    }
}

#[tokio::test]
async fn a_board_with_pieces_has_the_games_hints_when_its_level_comes_with_it() {
    let server = Server::start();
    let level = every_field();
    let (game, mut state) = server.create(&with(level.clone(), json!({"seed": "s"}))).await;
    let (mut with_taps, mut needing_the_level) = (0, 0);
    for turn in 0..15 {
        let hints = server.read(&game, "hints").await;
        let question = with(state["board"].clone(), json!({"level": level}));
        let analysis = server.post("/analyze", &question).await.ok();
        // Their order also goes by the game's goals and lean, which no board shows.
        assert_eq!(swaps_in(&analysis), swaps_in(&hints), "turn {turn}");
        assert_eq!((&analysis["taps"], &analysis["matches"]), (&hints["taps"], &json!([])));
        let bare = server.post("/analyze", &state["board"]).await.ok();
        with_taps += usize::from(!list(&hints["taps"]).is_empty());
        needing_the_level += usize::from(swaps_in(&bare) != swaps_in(&hints));
        state = server.play_hint(&game, turn).await["game"].take();
    }
    assert!(with_taps > 0 && needing_the_level > 0, "{with_taps}, {needing_the_level}");
}

#[tokio::test]
async fn a_board_that_cannot_be_read_is_refused() {
    let server = Server::start();
    for tiles in [json!("RG?"), json!("R#B"), json!([]), json!("R".repeat(33))] {
        let answer = server.post("/analyze", &json!({"tiles": tiles})).await;
        assert_eq!(answer.refused(422, "invalid_board")["field"], "tiles");
    }
}
