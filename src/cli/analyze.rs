//! `match3 analyze`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anstream::AutoStream;
use anstyle::{Ansi256Color, Style};

use super::{Failure, input};
use crate::engine::{Color, Pos};
use crate::lab::analyze::{Analysis, BoardQuestion};
use crate::wire::json;
use crate::wire::rows::Rows;

#[derive(clap::Args)]
pub struct Arguments {
    /// One line a row, such as RRGR, or the JSON that POST /analyze takes; - is standard input
    file: PathBuf,
    /// Print the JSON that POST /analyze answers with
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let text = input::read_small(&arguments.file)?;
    let question = match text.trim_start().starts_with(['{', '/']) {
        true => json::parse(&json::as_typed(text.as_bytes())),
        false => Ok(BoardQuestion::of_tiles(Rows::from_text(text))),
    };
    let analysis = question
        .and_then(BoardQuestion::answer)
        .map_err(|error| input::about(&arguments.file, error))?;
    let mut out = AutoStream::auto(io::stdout().lock());
    if arguments.json {
        writeln!(out, "{}", json::write(&analysis))?;
    } else {
        draw_board(&mut out, &analysis)?;
        list(&mut out, &analysis)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Brackets mark matched tiles, and an arrow stands between the two cells of each legal swap.
fn draw_board(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let matched =
        |pos| analysis.matches.iter().flat_map(|found| &found.cells).any(|&cell| cell == pos);
    let swaps =
        |from: Pos, offset| {
            analysis.hints.swaps.iter().any(|swap| {
                Pos::from(swap.from) == from && Pos::from(swap.to) == from.offset(offset)
            })
        };
    let rows: Vec<_> = analysis.tiles.text().lines().collect();
    let heading: String = (0..rows[0].len()).map(|col| format!("{col:^3} ")).collect();
    writeln!(out, "   {}", heading.trim_end())?;
    for (row, tiles) in (0..).zip(&rows) {
        let (mut line, mut below) = (format!("{row:>2} "), String::from("   "));
        for (pos, tile) in (0..).map(|col| Pos::new(row, col)).zip(tiles.chars()) {
            let (style, (open, close)) =
                (style(tile), if matched(pos) { ('[', ']') } else { (' ', ' ') });
            line += &format!(
                "{open}{style}{tile}{style:#}{close}{}",
                if swaps(pos, (0, 1)) { '↔' } else { ' ' }
            );
            below += if swaps(pos, (1, 0)) { " ↕  " } else { "    " };
        }
        writeln!(out, "{}\n{}", line.trim_end(), below.trim_end())?;
    }
    Ok(())
}

fn style(tile: char) -> Style {
    const SHADES: [u8; 8] = [196, 34, 33, 220, 135, 208, 250, 130];
    let shade = Color::all()
        .position(|color| color.letter() == tile)
        .map(|index| Ansi256Color(SHADES[index]).into());
    Style::new().fg_color(shade)
}

fn list(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let cell = |at: Pos| format!("({}, {})", at.row, at.col);
    writeln!(out, "Cells are (row, col).\nMatches: {}", analysis.matches.len())?;
    for found in &analysis.matches {
        let cells: Vec<_> = found.cells.iter().map(|&at| cell(at)).collect();
        writeln!(out, "  {} x {}: {}", cells.len(), found.color.letter(), cells.join(" "))?;
    }
    writeln!(out, "Legal swaps: {}", analysis.hints.swaps.len())?;
    for swap in &analysis.hints.swaps {
        writeln!(out, "  {} with {}", cell(swap.from.into()), cell(swap.to.into()))?;
    }
    let Some(taps) = &analysis.hints.taps else { return Ok(()) };
    writeln!(out, "Taps: {}", taps.len())?;
    taps.iter().try_for_each(|tap| writeln!(out, "  {}", cell(tap.at.into())))
}
