//! Reading boards as people type them.

use super::{Code, Error, Reason};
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
    read(text, symbol, advice).map_err(|error| error.in_field(field))
}

/// Reads a board on which every cell is known.
pub fn tiles(field: &str, text: &str) -> Result<Grid<Tile>, Error> {
    let known = |character| symbol(character).filter(|&symbol| symbol != Tile::Undealt);
    let advice = "write a colour (R G B Y P O W N) or . for a hole";
    read(text, known, advice).map_err(|error| error.in_field(field))
}

/// Reads a count of layers for each cell.
pub fn layers(field: &str, text: &str) -> Result<Grid<u8>, Error> {
    let count = |character| match character {
        '.' | '⬛' => Some(0),
        digit => digit.to_digit(10).map(|count| count as u8),
    };
    let advice = "write the number of layers, 1 to 9, or 0 or . for none";
    read(text, count, advice).map_err(|error| error.in_field(field))
}

pub const ARROWS: [(char, Direction); 4] =
    [('v', Direction::Down), ('^', Direction::Up), ('<', Direction::Left), ('>', Direction::Right)];

/// Reads the way in which each cell's tile falls.
pub fn directions(field: &str, text: &str) -> Result<Grid<Direction>, Error> {
    let direction = |character| match character {
        '.' | '⬛' | 'V' => Some(Direction::Down),
        arrow => ARROWS.iter().find(|(known, _)| *known == arrow).map(|&(_, direction)| direction),
    };
    read(text, direction, "write v, ^, < or >, or . for v").map_err(|error| error.in_field(field))
}

/// Reads a list of colours. It has no layout, so separators are free.
pub fn colors(field: &str, text: &str) -> Result<Box<[Color]>, Error> {
    let letters = text.chars().filter(|&c| !is_invisible(c) && !is_gap(c) && !is_line_break(c));
    let color = |(index, character)| match symbol(character) {
        Some(Tile::Colored(color)) => Ok(color),
        _ => Err(Error::request(
            field,
            format!("{character:?}, at index {index}, is not a colour; write R G B Y P O W or N"),
        )
        .because(Reason::UnknownName)),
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

fn bad_grid(detail: impl Into<String>) -> Error {
    Error::new(Code::InvalidBoard, detail).because(Reason::BadGrid)
}

fn bad_cell(pos: Pos, detail: &str) -> Error {
    bad_grid(format!("{pos}: {detail}")).on([pos])
}

fn empty_cell(pos: Pos) -> Error {
    bad_cell(
        pos,
        "the cell is empty; write . for a hole, or leave out what is no part of the board",
    )
}

fn too_big(detail: String) -> Error {
    let most = Size::MAX_SIDE;
    bad_grid(format!("{detail}, and the limit is {most} x {most}")).because(Reason::TooMany)
}

fn read<T>(text: &str, cell: impl Fn(char) -> Option<T>, advice: &str) -> Result<Grid<T>, Error> {
    let text: String = text.replace("\r\n", "\n").replace(is_invisible, "");
    let lines: Vec<&str> = text.split(is_line_break).collect();
    let has_text = |line: &&str| !line.trim().is_empty();
    let first = lines.iter().position(has_text);
    let first = first.ok_or_else(|| bad_grid("has no rows; give one line of text for each"))?;
    let rows = &lines[first..=lines.iter().rposition(has_text).unwrap_or(first)];
    if rows.len() > Size::MAX_SIDE.into() {
        return Err(too_big(format!("has {} rows", rows.len())));
    }

    let indentation = |line: &str| line.len() - line.trim_start().len();
    let margin = &rows[0][..indentation(rows[0])];
    // Where tabs part the cells, a tab before the first cell is a spreadsheet's empty cell, which may be a hole.
    if rows.iter().any(|line| line.trim().contains('\t'))
        && lines[..first].iter().chain([&margin]).any(|blank| blank.contains('\t'))
    {
        return Err(empty_cell(Pos::new(0, 0)));
    }
    let (mut cells, mut usual_gap, mut width) = (Vec::new(), None, None);
    for (row, line) in (0..).zip(rows) {
        if !has_text(line) {
            let detail = format!("row {row} is blank; remove it, or write a . for each hole");
            return Err(bad_grid(detail).on([Pos::new(row, 0)]));
        }
        if &line[..indentation(line)] != margin {
            return Err(bad_cell(
                Pos::new(row, 0),
                "the row is not indented like row 0; indent all rows alike, and write . for a hole",
            ));
        }
        let cols = read_row(row, line.trim(), &mut usual_gap, |pos, character| {
            let unknown = || bad_cell(pos, &format!("{character:?} is not allowed here; {advice}"));
            cells.push(cell(character).ok_or_else(unknown)?);
            Ok(())
        })?;
        let wanted = *width.get_or_insert(cols);
        if cols != wanted {
            return Err(bad_cell(
                Pos::new(row, cols.min(wanted)),
                &format!(
                    "row {row} has {cols} cells, and row 0 has {wanted}; fill short rows with ."
                ),
            ));
        }
    }
    Ok(Grid { size: Size { rows: rows.len() as u8, cols: width.unwrap_or(0) as u8 }, cells })
}

/// Hands each cell's character to `take`, and returns how many there were. One separator may end the row, as
/// Tiled and LDtk write it.
fn read_row(
    row: i32,
    line: &str,
    usual_gap: &mut Option<Gap>,
    mut take: impl FnMut(Pos, char) -> Result<(), Error>,
) -> Result<i32, Error> {
    let (mut pos, mut gap) = (Pos::new(row, 0), Gap::default());
    for character in line.chars() {
        if is_gap(character) {
            gap.add(character);
            continue;
        }
        if gap.repeated || (pos.col == 0 && gap != Gap::default()) {
            return Err(empty_cell(pos));
        }
        if pos.col == i32::from(Size::MAX_SIDE) {
            return Err(too_big(format!("row {row} has more than {} cells", pos.col)));
        }
        take(pos, character)?;
        if gap.spaces > 1 {
            return Err(bad_cell(
                pos,
                "several spaces could be a hole; write . for a hole, and at most one space between cells",
            ));
        }
        if pos.col > 0 && gap != *usual_gap.get_or_insert(gap) {
            return Err(bad_cell(
                pos,
                "the spacing changes here; put the same separator between every two cells or none at all, and write . for a hole",
            ));
        }
        (pos.col, gap) = (pos.col + 1, Gap::default());
    }
    if gap.repeated || pos.col == 0 { Err(empty_cell(pos)) } else { Ok(pos.col) }
}
