//! A turn's steps in JSON, and the observer that writes them down.

use serde::Serialize;

#[cfg(feature = "server")]
use super::board::Position;
use super::board::{BoardJson, Cell, Match, positions};
use super::json;
use super::moves::MoveJson;
use crate::engine::{
    Bitboard, BlastKind, Board, Damage, Layer, Level, Matches, Observer, Pos, falls,
};

/// Everything that happened in one turn.
#[derive(Clone, Debug)]
pub struct Turn(pub(crate) TurnJson);

impl Turn {
    /// What the turn scored.
    pub fn points(&self) -> u64 {
        self.0.points
    }

    /// Whether the board was shuffled after the last step.
    pub fn shuffled(&self) -> bool {
        self.0.shuffled
    }

    /// The turn as the server sends it, without `game`: `move`, `steps`, `points` and `shuffled`.
    pub fn to_json(&self) -> String {
        json::write(&self.0)
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct TurnJson {
    #[serde(rename = "move")]
    pub action: MoveJson,
    pub steps: Vec<Step>,
    /// The sum of the steps' points.
    pub points: u64,
    /// Whether the board was shuffled after the last step. If so, redraw it.
    pub shuffled: bool,
}

impl TurnJson {
    /// At least the length of its JSON, with that of the game or board that is sent beside it.
    pub fn most_bytes(&self, after: &BoardJson) -> usize {
        const MOVE_AND_GAME: usize = 3000;
        MOVE_AND_GAME + after.most_bytes() + self.steps.iter().map(Step::most_bytes).sum::<usize>()
    }
}

/// One round of a cascade. Apply `hits`, `cleared`, `created`, `falls` and `spawns`, in that order,
/// and you have `board`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Step {
    #[serde(flatten)]
    events: Events,
    points: u64,
    board: BoardJson,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
struct Events {
    matches: Vec<Match>,
    /// In firing order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    blasts: Vec<Blast>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hits: Vec<Hit>,
    /// Exactly the cells that become empty.
    #[cfg_attr(feature = "server", schema(value_type = Vec<Position>))]
    cleared: Vec<Cell>,
    /// The drops among `cleared`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "server", schema(value_type = Vec<Position>))]
    collected: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    created: Vec<Created>,
    /// In an order in which each tile lands on an empty cell.
    falls: Vec<Fall>,
    spawns: Vec<Spawn>,
}

impl Step {
    fn most_bytes(&self) -> usize {
        const POSITION: usize = 20;
        const ENTRY: usize = 3 * POSITION + 12;
        let Events { matches, blasts, hits, cleared, collected, created, falls, spawns } =
            &self.events;
        let listed = matches.iter().map(|found| found.cells.len()).sum::<usize>()
            + blasts.iter().map(|blast| blast.cells.len() + blast.targets.len()).sum::<usize>()
            + cleared.len()
            + collected.len();
        let entries =
            matches.len() + blasts.len() + hits.len() + created.len() + falls.len() + spawns.len();
        150 + POSITION * listed + ENTRY * entries + self.board.most_bytes()
    }
}

/// A special, a combination or a hammer firing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
struct Blast {
    #[cfg_attr(feature = "server", schema(value_type = Position))]
    at: Cell,
    /// A special's kind, `hammer`, or a combination such as `line_bomb`. The list may grow.
    kind: &'static str,
    /// The cells that it covers.
    #[cfg_attr(feature = "server", schema(value_type = Vec<Position>))]
    cells: Vec<Cell>,
    /// Where a seeker flew.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "server", schema(value_type = Vec<Position>))]
    targets: Vec<Cell>,
}

/// A layer lost.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
struct Hit {
    #[cfg_attr(feature = "server", schema(value_type = Position))]
    at: Cell,
    /// `jelly`, `lock` or `crate`. The list may grow.
    kind: &'static str,
    layers_left: u8,
}

/// A new special, which takes the place of the tile on its cell.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
struct Created {
    #[cfg_attr(feature = "server", schema(value_type = Position))]
    at: Cell,
    /// `row`, `column`, `bomb`, `seeker` or `rainbow`. The list may grow.
    kind: &'static str,
    /// Its colour's letter, or `*`.
    #[cfg_attr(feature = "server", schema(value_type = String))]
    tile: char,
}

/// A tile moving down its column, with its special if it has one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
struct Fall {
    #[cfg_attr(feature = "server", schema(value_type = Position))]
    from: Cell,
    #[cfg_attr(feature = "server", schema(value_type = Position))]
    to: Cell,
}

/// A new plain tile.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
struct Spawn {
    #[cfg_attr(feature = "server", schema(value_type = Position))]
    at: Cell,
    /// Its colour's letter.
    #[cfg_attr(feature = "server", schema(value_type = String))]
    tile: char,
}

pub struct Recorder<'a> {
    level: &'a Level,
    current: Events,
    pub steps: Vec<Step>,
}

impl<'a> Recorder<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self { level, current: Events::default(), steps: Vec::new() }
    }
}

fn tile_at<B: Bitboard>(board: &Board<B>, pos: Pos) -> char {
    board.color_at(pos).map_or('*', |color| color.letter())
}

impl Observer for Recorder<'_> {
    fn matched<B: Bitboard>(&mut self, board: &Board<B>, matches: &Matches<B>) {
        self.current.matches = Match::list(board, matches);
    }

    fn blast<B: Bitboard>(&mut self, at: Pos, kind: BlastKind, cells: B, targets: &[Pos]) {
        let targets = targets.iter().copied().map(Cell).collect();
        self.current.blasts.push(Blast {
            at: Cell(at),
            kind: kind.name(),
            cells: positions(cells),
            targets,
        });
    }

    fn damaged<B: Bitboard>(&mut self, board: &Board<B>, damage: &Damage<B>) {
        let events = &mut self.current;
        for (&layer, cells) in Layer::ALL.iter().zip(damage.layers_lost) {
            cells.for_each(|pos| {
                events.hits.push(Hit {
                    at: Cell(pos),
                    kind: layer.name(),
                    layers_left: board.layers_at(layer, pos),
                });
            });
        }
        events.hits.sort_unstable_by_key(|hit| hit.at);
        events.cleared = positions(damage.cleared);
        events.collected = positions(damage.collected);
        let created = |pos: Pos| {
            Some(Created {
                at: Cell(pos),
                kind: board.special_at(pos)?.name(),
                tile: tile_at(board, pos),
            })
        };
        events.created =
            damage.created.in_reading_order().into_iter().filter_map(created).collect();
        events.falls.reserve(4 * events.cleared.len());
        falls(board.movable(), damage.cleared, |from, to| {
            events.falls.push(Fall { from: Cell(from), to: Cell(to) })
        });
    }

    fn refilled<B: Bitboard>(&mut self, board: &Board<B>, spawned: B, points: u64) {
        let mut events = std::mem::take(&mut self.current);
        spawned
            .for_each(|pos| events.spawns.push(Spawn { at: Cell(pos), tile: tile_at(board, pos) }));
        self.steps.push(Step { events, points, board: BoardJson::of(board, self.level) });
    }
}
