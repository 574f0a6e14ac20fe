//! Plays a level in the terminal.
//!
//! `cargo run --example terminal -- examples/levels/07-jam-jar.json [SEED]`

use std::error::Error;

use match3::{Cell, Game, Level, Move, Pos, Swap};

const HELP: &str = "Type ROW COL ROW COL to swap, ROW COL to tap, or nothing for the first hint.";

/// Its tile, then a mark for a special, or else the layers of its first piece.
fn draw(cell: &Cell) -> String {
    let layers = cell.pieces.first().and_then(|piece| char::from_digit(piece.layers, 10));
    let mark = cell.special.map(|_| '+').or(layers).unwrap_or(' ');
    format!("{}{mark} ", cell.tile.character())
}

fn show(game: &Game) {
    let board = game.board();
    let cells: Vec<_> = board.cells().collect();
    println!("   {}", String::from_iter((0..board.cols()).map(|col| format!("{col:<3}"))));
    for (row, cells) in cells.chunks(board.cols() as usize).enumerate() {
        println!("{row:>2} {}", String::from_iter(cells.iter().map(draw)));
    }
    for goal in game.goals() {
        let name = goal.name().unwrap_or(goal.kind().name());
        let color = goal.color().map_or(String::new(), |color| format!(" {}", color.letter()));
        println!("{name}{color}: {} to go", goal.remaining());
    }
    let moves = game.moves_left().map_or(String::new(), |left| format!(", {left} moves left"));
    println!("{}: score {}{moves}", game.status().name(), game.score());
}

fn read(line: &str, game: &Game) -> Option<Move> {
    let numbers: Result<Vec<i32>, _> = line.split_whitespace().map(str::parse).collect();
    match numbers.ok()?[..] {
        [] => game.view().moves().into_iter().next(),
        [row, col] => Some(Move::tap(Pos::new(row, col))),
        [row, col, to_row, to_col] => {
            Some(Swap { from: Pos::new(row, col), to: Pos::new(to_row, to_col) }.into())
        }
        _ => None,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let level = Level::from_json(std::fs::read(arguments.next().ok_or("name a level's file")?)?)?;
    let mut game = Game::new(&level, &arguments.next().unwrap_or("terminal".into()))?;
    let mut lines = std::io::stdin().lines();
    println!("{HELP}");
    show(&game);
    while !game.status().is_over()
        && let Some(line) = lines.next()
    {
        match read(&line?, &game).map(|played| game.play(played)) {
            None => println!("{HELP}"),
            Some(Err(refusal)) => println!("{refusal}"),
            Some(Ok(turn)) => {
                for step in turn.steps() {
                    println!("{} cleared, for {} points", step.cleared().len(), step.points());
                }
                // Nobody here can grant it more.
                if game.moves_left() == Some(0) {
                    game.finish();
                }
                show(&game);
            }
        }
    }
    Ok(())
}
