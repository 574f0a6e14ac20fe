//! The way that tiles take on a level as it starts, for an editor to draw.

use serde::Serialize;

use super::fields::LevelJson;
use crate::engine::{self, Bitboard, Board, Pos, Swap, on_board, sort_by_rank};
use crate::wire::Error;
use crate::wire::position::Position;

/// The way that tiles take on a level as it starts. Every list is in reading order.
#[derive(Serialize, utoipa::ToSchema)]
#[schema(as = Flow)]
pub struct FlowJson {
    /// The level's, or else those that it has by default.
    spawners: Vec<Position>,
    /// The level's, or else those that it has by default.
    exits: Vec<Position>,
    /// From each cell to its next, unless a piece stops tiles on either.
    falls: Vec<FlowLink>,
    /// Into the cells that no tile reaches straight.
    slides: Vec<FlowLink>,
    /// The cells that no new tile reaches until a blocker goes.
    dry: Vec<Position>,
}

/// One cell of a tile's way, and the next.
#[derive(Serialize, utoipa::ToSchema)]
pub struct FlowLink {
    from: Position,
    to: Position,
}

impl LevelJson {
    /// The level need not be playable, so that an editor can show the flow of a draft.
    pub fn flow(self) -> Result<FlowJson, Error> {
        let (level, _) = self.lay_out()?;
        Ok(on_board!(&level.start, start => FlowJson::of(&level, start)))
    }
}

impl FlowJson {
    fn of<B: Bitboard>(level: &engine::Level, start: &Board<B>) -> Self {
        let flow = level.flow_or_columns();
        let open = start.cells - start.stopping(flow.gravity);
        let (mut falls, mut slides) = (Vec::new(), Vec::new());
        open.for_each(|to| {
            let link = |from| open.contains(from).then_some(Swap { from, to });
            falls.extend(flow.feeders_of(to).filter_map(link));
            slides.extend(flow.donors_of(to).filter_map(link));
        });

        let spawners = B::of(flow.spawners().map(|(pos, _)| pos));
        let mut onward = vec![Vec::new(); start.size.area()];
        for link in falls.iter().chain(&slides) {
            onward[start.size.index(link.from)].push(link.to);
        }
        let (mut fed, mut waiting) = (B::EMPTY, (spawners & open).in_refill_order());
        while let Some(pos) = waiting.pop() {
            fed.set(pos, true);
            waiting.append(&mut onward[start.size.index(pos)]);
        }
        let fed_falls = falls.iter().filter(|fall| fed.contains(fall.from));
        let straight = spawners | B::of(fed_falls.map(|fall| fall.to));
        slides.retain(|slide| fed.contains(slide.from) && !straight.contains(slide.to));
        Self {
            spawners: positions(spawners.in_reading_order()),
            exits: positions(flow.exits().collect()),
            falls: links(falls),
            slides: links(slides),
            dry: positions((open - fed).in_reading_order()),
        }
    }
}

fn positions(cells: Vec<Pos>) -> Vec<Position> {
    cells.into_iter().map(Position::from).collect()
}

fn links(mut links: Vec<Swap>) -> Vec<FlowLink> {
    sort_by_rank(&mut links, |link| link.rank());
    links.iter().map(|link| FlowLink { from: link.from.into(), to: link.to.into() }).collect()
}
