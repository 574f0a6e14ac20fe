//! "The flow": which cell may slide to which, and how far a thing can get.

use std::collections::BTreeMap;

use super::flow::Flow;
use super::positions::{Cells, Pos, along};

/// The donors of each cell.
pub fn donors(flow: &Flow, rules: u32) -> BTreeMap<Pos, Vec<Pos>> {
    let mut donors: BTreeMap<Pos, Vec<Pos>> = BTreeMap::new();
    for &a in flow.directions.keys() {
        for b in slides_from(flow, a) {
            if rules >= 3 || !is_removed_by_bends(flow, a, b) {
                donors.entry(b).or_default().push(a);
            }
        }
    }
    donors
}

/// Whether rules 2 forbids a slide, since it could close a circle.
pub fn is_removed_by_bends(flow: &Flow, a: Pos, b: Pos) -> bool {
    bends(flow, b) > bends(flow, a) && reachable_from(flow, b).contains(&a)
}

fn slides_from(flow: &Flow, a: Pos) -> impl Iterator<Item = Pos> {
    let way @ (down, across) = flow.direction(a);
    [-1, 1].into_iter().filter_map(move |side| {
        let corners = [along(a, way, 1), along(a, (across, down), side)];
        let b = along(corners[1], way, 1);
        let is_open = |&corner: &Pos| !flow.has_wall(a, corner) && !flow.has_wall(corner, b);
        (flow.directions.get(&b) == Some(&way) && corners.iter().any(is_open)).then_some(b)
    })
}

fn bends(flow: &Flow, start: Pos) -> usize {
    let way: Vec<Pos> = flow.onward(start).collect();
    let is_bend = |pair: &&[Pos]| {
        flow.portals.contains_key(&pair[0]) || flow.direction(pair[0]) != flow.direction(pair[1])
    };
    way.windows(2).filter(is_bend).count()
}

fn reachable_from(flow: &Flow, start: Pos) -> Cells {
    let (mut reached, mut waiting) = (Cells::new(), vec![start]);
    while let Some(pos) = waiting.pop() {
        if reached.insert(pos) {
            waiting.extend(slides_from(flow, pos).chain(flow.next.get(&pos).copied()));
        }
    }
    reached
}

/// Under rules 2: the most cells that one thing could travel over, both ends included.
pub fn longest_travel(flow: &Flow) -> usize {
    let mut known = BTreeMap::new();
    flow.directions.keys().map(|&end| longest_to(flow, end, &mut known)).max().unwrap_or(0)
}

fn longest_to(flow: &Flow, end: Pos, known: &mut BTreeMap<Pos, usize>) -> usize {
    if !known.contains_key(&end) {
        let before = flow.feeders(end).iter().chain(flow.donors.get(&end).into_iter().flatten());
        let longest = before.map(|&pos| longest_to(flow, pos, known)).max().unwrap_or(0);
        known.insert(end, longest + 1);
    }
    known[&end]
}
