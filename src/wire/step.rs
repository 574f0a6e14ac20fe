//! A step and its events, as answers show them and as programs read them.

use std::borrow::Cow;

use serde::Serialize;

use super::board::{Board, Piece, PieceJson};
use super::goal::Goal;
use super::position::{write_cell, write_cells};
use super::{board::BoardJson, goal::GoalProgress, position::Position};
use crate::engine::{BlastKind, Color, Phase, Pos, Slot, Special, Tile};

/// Declares what a step reports. Each field has, in brackets, its type in the API's reference.
macro_rules! events {
    ($(
        $(#[doc = $about:literal])+
        pub struct $name:ident {
            $($(#[doc = $doc:literal])+ $(#[serde $serde:tt])? $field:ident: $type:ty [$($schema:tt)+],)+
        }
    )+) => {$(
        $(#[doc = $about])+
        #[serde_with::skip_serializing_none]
        #[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
        #[non_exhaustive]
        pub struct $name {$(
            $(#[doc = $doc])+
            $(#[serde $serde])?
            #[schema(value_type = $($schema)+)]
            pub $field: $type,
        )+}
    )+};
}

events! {
    /// Tiles of one colour that clear together.
    pub struct Match {
        /// The colour's letter.
        color: Color [String],
        /// In reading order.
        #[serde(serialize_with = "write_cells")]
        cells: Vec<Pos> [Vec<Position>],
    }

    /// A special, a combination, a booster or a piece firing.
    pub struct Blast {
        /// Where it starts.
        #[serde(serialize_with = "write_cell")]
        at: Pos [Position],
        /// A special's kind, `hammer`, or a combination such as `line_bomb`. The list may grow.
        kind: BlastKind [String],
        /// The cells that it covers.
        #[serde(serialize_with = "write_cells")]
        cells: Vec<Pos> [Vec<Position>],
        /// Where a seeker flew.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        targets: Vec<Pos> [Vec<Position>],
    }

    /// A plain tile that a rainbow combination turns into a special, which fires in the same step.
    pub struct Converted {
        /// Its cell.
        at: Pos [Position],
        /// `row`, `column`, `bomb` or `seeker`. The list may grow.
        kind: Special [String],
    }

    /// A piece that was hurt or collected.
    pub struct Hit {
        /// Its top left cell.
        #[serde(serialize_with = "write_cell")]
        at: Pos [Position],
        /// `jelly`, `lock`, `crate`, or the name of one of the level's `pieces`.
        kind: Cow<'static, str> [String],
        /// At 0 it is gone.
        layers_left: u16 [u16],
        /// The colours that it has a layer left for, if its kind has `colors`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        colors: Vec<Color> [Vec<String>],
        /// How often it has now been hurt, if boards show that.
        times_hit: Option<u32> [Option<u32>],
    }

    /// A new special, which takes the place of the tile on its cell.
    pub struct Created {
        /// Its cell.
        at: Pos [Position],
        /// `row`, `column`, `bomb`, `seeker` or `rainbow`. The list may grow.
        kind: Special [String],
        /// Its colour's letter, `*` or `!`.
        tile: Tile [String],
    }

    /// A countdown that has changed.
    pub struct Countdown {
        /// The piece's top left cell.
        at: Pos [Position],
        /// The piece's name.
        piece: Cow<'static, str> [String],
        /// What is left of it.
        countdown: u16 [u16],
    }

    /// A tile or a body moving, with its special and its cover.
    pub struct Fall {
        /// Where it is lifted.
        #[serde(serialize_with = "write_cell")]
        from: Pos [Position],
        /// Where it is put down.
        #[serde(serialize_with = "write_cell")]
        to: Pos [Position],
        /// Unless the level's columns fall straight down: each cell that it is on, both ends included.
        #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "write_cells")]
        path: Vec<Pos> [Vec<Position>],
        /// With `path`: when it starts. It goes one cell a tick.
        tick: Option<u16> [Option<u16>],
        /// Only if it waits on the way: when it reaches each cell of `path`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        ticks: Vec<u16> [Vec<u16>],
    }

    /// Something new on a cell, which falls in or is placed there.
    pub struct Spawn {
        /// Where it rests.
        #[serde(serialize_with = "write_cell")]
        at: Pos [Position],
        /// The character that the cell then shows.
        tile: Tile [String],
        /// The special that the cell then has.
        special: Option<Special> [Option<String>],
        /// The name of the piece that it brings.
        piece: Option<Cow<'static, str>> [Option<String>],
        /// With `piece`.
        slot: Option<Slot> [Option<String>],
        /// With `piece`.
        layers: Option<u16> [Option<u16>],
        /// With a `piece` that has one.
        countdown: Option<u16> [Option<u16>],
        /// With a `piece` whose kind has `colors`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        colors: Vec<Color> [Vec<String>],
        /// In `placed` and `grown`: the piece that put it, unless that was on this cell.
        from: Option<Pos> [Option<Position>],
        /// In `spawns`, unless the level's columns fall straight down: each cell that it is on.
        #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "write_cells")]
        path: Vec<Pos> [Vec<Position>],
        /// With `path`: when it is on the first of them. It goes one cell a tick.
        tick: Option<u16> [Option<u16>],
        /// Only if it waits on the way: when it reaches each cell of `path`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        ticks: Vec<u16> [Vec<u16>],
    }

    /// A piece that steps. The things on the two cells change places.
    pub struct Walk {
        /// Where the piece was.
        from: Pos [Position],
        /// Where it is.
        to: Pos [Position],
        /// Its name.
        piece: Cow<'static, str> [String],
    }

    /// Moves or points that a piece gave.
    pub struct Added {
        /// The piece's top left cell.
        at: Pos [Position],
        /// Its name.
        piece: Cow<'static, str> [String],
        /// What the game's `moves_left` gains.
        moves: Option<u32> [Option<u32>],
        /// The step's `points` include them.
        points: Option<u64> [Option<u64>],
    }

    /// Where a shuffle put one tile.
    pub struct Shuffled {
        /// Where it was.
        #[serde(serialize_with = "write_cell")]
        from: Pos [Position],
        /// Where it is.
        #[serde(serialize_with = "write_cell")]
        to: Pos [Position],
        /// Its colour's letter, which is new if the tiles had to be dealt afresh.
        tile: Tile [String],
    }
}

impl Fall {
    /// The cells to animate it through: its `path`, or where it has none, its two ends.
    pub fn path(&self) -> Vec<Pos> {
        if self.path.is_empty() { vec![self.from, self.to] } else { self.path.clone() }
    }
}

/// Declares the step as JSON, and a method of [`Step`] for each of its lists.
macro_rules! step_lists {
    ($(#[doc = $doc:literal] $(#[serde $serde:tt])? $field:ident: $type:ident [$schema:ident],)+) => {
        /// One round of a cascade. Apply `countdowns`, `revealed`, `hits`, `cleared`, `created`, `placed`, `walks`,
        /// `falls`, `spawns` and `grown`, in that order, and you have `board`.
        #[serde_with::skip_serializing_none]
        #[derive(Clone, Debug, Default, Serialize, utoipa::ToSchema)]
        #[schema(as = Step)]
        pub struct StepJson {
            /// `after_move` or `bonus`, where it is no ordinary step. The list may grow.
            #[schema(value_type = Option<String>)]
            pub phase: Option<Phase>,
            $(
                #[doc = $doc]
                $(#[serde $serde])?
                #[schema(value_type = Vec<$schema>)]
                pub $field: Vec<$type>,
            )+
            pub points: u64,
            #[schema(value_type = BoardJson)]
            pub board: Board,
        }

        impl Step {
            $(
                #[doc = $doc]
                pub fn $field(&self) -> &[$type] {
                    &self.0.$field
                }
            )+
        }
    };
}

step_lists! {
    /// The matches that it began with.
    matches: Match [Match],
    /// What fired, in firing order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    blasts: Blast [Blast],
    /// The tiles that a rainbow combination turned into specials.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    converted: Converted [Converted],
    /// The countdowns that changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    countdowns: Countdown [Countdown],
    /// The buried pieces whose place is no longer a secret.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    revealed: Piece [PieceJson],
    /// The pieces that were hurt or collected.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hits: Hit [Hit],
    /// Exactly the cells that lose their tile or body.
    #[serde(serialize_with = "write_cells")]
    cleared: Pos [Position],
    /// The cells of the drops and pieces that left by an exit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    collected: Pos [Position],
    /// The specials that matches made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    created: Created [Created],
    /// What pieces put, and what a grant or the bonus gave. A piece takes the place of any in its slot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    placed: Spawn [Spawn],
    /// The pieces that stepped. Apply them one by one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    walks: Walk [Walk],
    /// Lift every `from`, then put down every `to`.
    falls: Fall [Fall],
    /// What came in.
    spawns: Spawn [Spawn],
    /// What floors put once tiles had fallen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    grown: Spawn [Spawn],
    /// The moves and points that pieces gave.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    added: Added [Added],
    /// The level's goals, after this step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    goals: Goal [GoalProgress],
}

/// One round of a cascade, with all that a client needs to animate it.
///
/// ```
/// use match3::{Game, Level, Pos, Swap};
///
/// let level = Level::from_json(r#"{"shape": ["BYB.", "RRGR"], "refills": "GGR"}"#)?;
/// let turn = Game::new(&level, "seed")?.play(Swap { from: Pos::new(1, 3), to: Pos::new(1, 2) })?;
/// let step = &turn.steps()[0];
/// assert_eq!((step.matches()[0].color.letter(), step.cleared().len()), ('R', 3));
/// assert_eq!(step.falls()[0].path(), [Pos::new(0, 0), Pos::new(1, 0)]);
/// assert_eq!(step.spawns()[2].tile.character(), 'R');
/// assert_eq!(step.board().to_string(), "GGR.\nBYBG\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Step(pub(crate) StepJson);

impl Step {
    /// The part of the turn that it belongs to, unless it is an ordinary step of a cascade.
    pub fn phase(&self) -> Option<Phase> {
        self.0.phase
    }

    /// What it scored.
    pub fn points(&self) -> u64 {
        self.0.points
    }

    /// The board after it.
    pub fn board(&self) -> &Board {
        &self.0.board
    }
}
