//! Reading boards as people type them.

use super::Error;
use crate::engine::{Color, Direction, Pos, Size, Tile};

/// One value a cell, in reading order.
#[derive(Debug, PartialEq)]
pub struct Grid<T> {
    pub size: Size,
    pub cells: Vec<T>,
}

/// Reads a level's shape, in which `#` waits for the deal.
pub fn shape(field: &str, text: &str) -> Result<Grid<Tile>, Error> {
    let advice = "write a colour (R G B Y P O W N), # for a random tile or . for a hole";
    read(text, symbol, advice).map_err(|detail| Error::board(field, detail))
}

/// Reads a board on which every cell is known.
pub fn tiles(field: &str, text: &str) -> Result<Grid<Tile>, Error> {
    let known = |character| symbol(character).filter(|&symbol| symbol != Tile::Undealt);
    let advice = "write a colour (R G B Y P O W N) or . for a hole";
    read(text, known, advice).map_err(|detail| Error::board(field, detail))
}

/// Reads a count of layers for each cell.
pub fn layers(field: &str, text: &str) -> Result<Grid<u8>, Error> {
    let count = |character| match character {
        '.' | '⬛' => Some(0),
        digit => digit.to_digit(10).map(|count| count as u8),
    };
    let advice = "write the number of layers, 1 to 9, or 0 or . for none";
    read(text, count, advice).map_err(|detail| Error::board(field, detail))
}

pub const ARROWS: [(char, Direction); 4] =
    [('v', Direction::Down), ('^', Direction::Up), ('<', Direction::Left), ('>', Direction::Right)];

/// Reads the way in which each cell's tile falls.
pub fn directions(field: &str, text: &str) -> Result<Grid<Direction>, Error> {
    let direction = |character| match character {
        '.' | '⬛' | 'V' => Some(Direction::Down),
        arrow => ARROWS.iter().find(|(known, _)| *known == arrow).map(|&(_, direction)| direction),
    };
    read(text, direction, "write v, ^, < or >, or . for v")
        .map_err(|detail| Error::board(field, detail))
}

/// Reads a list of colours. It has no layout, so separators are free.
pub fn colors(field: &str, text: &str) -> Result<Box<[Color]>, Error> {
    let letters = text.chars().filter(|&c| !is_invisible(c) && !is_gap(c) && !is_line_break(c));
    let color = |(index, character)| match symbol(character) {
        Some(Tile::Colored(color)) => Ok(color),
        _ => Err(Error::request(
            field,
            format!("{character:?}, at index {index}, is not a colour; write R G B Y P O W or N"),
        )),
    };
    letters.enumerate().map(color).collect()
}

pub fn symbol(character: char) -> Option<Tile> {
    let tile = |index| Some(Tile::Colored(Color::new(index)));
    match character.to_ascii_uppercase() {
        'R' | '🟥' => tile(0),
        'G' | '🟩' => tile(1),
        'B' | '🟦' => tile(2),
        'Y' | '🟨' => tile(3),
        'P' | '🟪' => tile(4),
        'O' | '🟧' => tile(5),
        'W' | '⬜' => tile(6),
        'N' | '🟫' => tile(7),
        '.' | '0' | '⬛' => Some(Tile::Hole),
        '#' | '1' => Some(Tile::Undealt),
        other => Tile::from_character(other),
    }
}

/// The byte-order mark and variation selectors.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{FEFF}' | '\u{FE00}'..='\u{FE0F}')
}

fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// Text copied from a web page has no-break spaces.
fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\u{A0}')
}

fn is_gap(character: char) -> bool {
    is_space(character) || matches!(character, '\t' | ',' | ';')
}

/// What stands between two cells.
#[derive(Clone, Copy, Default, PartialEq)]
struct Gap {
    spaces: usize,
    separator: Option<char>,
    /// More than one separator: an empty cell of a spreadsheet.
    repeated: bool,
}

impl Gap {
    fn add(&mut self, character: char) {
        if !is_space(character) {
            self.repeated |= self.separator.replace(character).is_some();
        }
        // Spaces around another separator mean nothing.
        self.spaces = if self.separator.is_some() { 0 } else { self.spaces + 1 };
    }
}

fn read<T>(text: &str, cell: impl Fn(char) -> Option<T>, advice: &str) -> Result<Grid<T>, String> {
    let text: String = text.replace("\r\n", "\n").replace(is_invisible, "");
    let lines: Vec<&str> = text.split(is_line_break).map(str::trim_end).collect();
    let first = lines
        .iter()
        .position(|line| !line.is_empty())
        .ok_or("has no rows; give one line of text for each")?;
    let last = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(first);
    let rows = &lines[first..=last];
    let most = Size::MAX_SIDE;
    if rows.len() > most.into() {
        return Err(format!("has {} rows, and the limit is {most} x {most}", rows.len()));
    }

    let indentation = |line: &str| line.len() - line.trim_start().len();
    let margin = &rows[0][..indentation(rows[0])];
    let (mut cells, mut usual_gap, mut width) = (Vec::new(), None, None);
    for (row, line) in (0..).zip(rows) {
        if line.is_empty() {
            return Err(format!("row {row} is blank; remove it, or write a . for each hole"));
        }
        if &line[..indentation(line)] != margin {
            return Err(format!(
                "row {row}, col 0: the row is not indented like row 0; indent all rows alike, and write . for a hole"
            ));
        }
        let cols = read_row(row, line.trim_start(), &mut usual_gap, |pos, character| {
            cells
                .push(cell(character).ok_or_else(|| {
                    format!("{pos}: {character:?} is not allowed here; {advice}")
                })?);
            Ok(())
        })?;
        let wanted = *width.get_or_insert(cols);
        if cols != wanted {
            let pos = Pos::new(row, cols.min(wanted));
            return Err(format!(
                "{pos}: row {row} has {cols} cells, and row 0 has {wanted}; fill short rows with ."
            ));
        }
    }
    Ok(Grid { size: Size { rows: rows.len() as u8, cols: width.unwrap_or(0) as u8 }, cells })
}

/// Hands each cell's character to `take`, and returns how many there were.
fn read_row(
    row: i32,
    line: &str,
    usual_gap: &mut Option<Gap>,
    mut take: impl FnMut(Pos, char) -> Result<(), String>,
) -> Result<i32, String> {
    let empty_cell = |pos| format!("{pos}: the cell is empty; write . for a hole");
    let (mut pos, mut gap) = (Pos::new(row, 0), Gap::default());
    for character in line.chars() {
        if is_gap(character) {
            gap.add(character);
            continue;
        }
        if gap.repeated || (pos.col == 0 && gap != Gap::default()) {
            return Err(empty_cell(pos));
        }
        let most = Size::MAX_SIDE;
        if pos.col == i32::from(most) {
            return Err(format!(
                "row {row} has more than {most} cells, and the limit is {most} x {most}"
            ));
        }
        take(pos, character)?;
        if gap.spaces > 1 {
            return Err(format!(
                "{pos}: several spaces could be a hole; write . for a hole, and at most one space between cells"
            ));
        }
        if pos.col > 0 && gap != *usual_gap.get_or_insert(gap) {
            return Err(format!(
                "{pos}: the spacing changes here; put the same separator between every two cells or none at all, and write . for a hole"
            ));
        }
        (pos.col, gap) = (pos.col + 1, Gap::default());
    }
    if gap == Gap::default() { Ok(pos.col) } else { Err(empty_cell(pos)) }
}
