//! Figures in columns, for people.

use std::io::{Result, Write};

use super::output::{Printer, escaped};

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".into(), |value| value.to_string())
}

/// The first and last columns are text, and those between them are figures.
pub fn write(
    out: &mut Printer<impl Write>,
    heading: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> Result<()> {
    let heading = Vec::from_iter(heading.iter().map(|&title| title.to_owned()));
    // Cells are escaped first, so that their widths are those that are shown.
    let rows = rows.map(|row| Vec::from_iter(row.iter().map(|cell| escaped(cell, &[]))));
    let rows = Vec::from_iter([heading].into_iter().chain(rows));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths = Vec::from_iter((0..rows[0].len()).filter_map(width));
    for row in &rows {
        let cell = |(column, (text, &width)): (usize, (&String, &usize))| {
            let is_text = column == 0 || column + 1 == widths.len();
            if is_text { format!("{text:<width$}") } else { format!("{text:>width$}") }
        };
        let cells = Vec::from_iter(row.iter().zip(&widths).enumerate().map(cell));
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}
