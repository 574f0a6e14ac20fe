//! Hints, as the server writes them.

use match3::{Pos, View};

pub fn to_json(view: View<'_>) -> String {
    let swaps = view.hints().into_iter();
    let swaps =
        list(swaps.map(|swap| format!(r#"{{"from":{},"to":{}}}"#, cell(swap.from), cell(swap.to))));
    // The canonical form has one spelling, and escapes any quote inside a name.
    if !view.level().to_json().contains(r#""power_ups":true"#) {
        return format!(r#"{{"swaps":[{swaps}]}}"#);
    }
    let taps = list(view.taps().into_iter().map(|at| format!(r#"{{"at":{}}}"#, cell(at))));
    format!(r#"{{"swaps":[{swaps}],"taps":[{taps}]}}"#)
}

fn cell(Pos { row, col }: Pos) -> String {
    format!(r#"{{"row":{row},"col":{col}}}"#)
}

fn list(entries: impl Iterator<Item = String>) -> String {
    entries.collect::<Vec<_>>().join(",")
}
