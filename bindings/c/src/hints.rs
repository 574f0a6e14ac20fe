//! Hints, as the server writes them.

use match3::{Pos, View};

pub fn to_json(view: View<'_>) -> String {
    let swaps = view.hints().into_iter();
    let swaps =
        list(swaps.map(|swap| format!(r#"{{"from":{},"to":{}}}"#, cell(swap.from), cell(swap.to))));
    match list(view.taps().into_iter().map(cell)) {
        taps if taps.is_empty() => format!(r#"{{"swaps":[{swaps}]}}"#),
        taps => format!(r#"{{"swaps":[{swaps}],"taps":[{taps}]}}"#),
    }
}

fn cell(Pos { row, col }: Pos) -> String {
    format!(r#"{{"row":{row},"col":{col}}}"#)
}

fn list(entries: impl Iterator<Item = String>) -> String {
    entries.collect::<Vec<_>>().join(",")
}
