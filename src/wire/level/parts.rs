//! The objects inside a level. As in the level, fields are declared in alphabetical order.

use crate::engine::{BlastKind, Reach, Slot, Special, Stroke, Trigger};
use crate::wire::json::strict_object;
use crate::wire::position::LevelPosition;
use crate::wire::position::Position;
use crate::wire::rows::Rows;

strict_object! {
    /// Two cells: the ends of a portal, or the sides of a wall.
    #[derive(Clone)]
    #[schema(as = Link)]
    pub struct Link {
        #[schema(value_type = Position)]
        pub from: LevelPosition,
        #[schema(value_type = Position)]
        pub to: LevelPosition,
    }
}

strict_object! {
    /// A cell that makes tiles.
    #[derive(Clone)]
    #[schema(as = Spawner)]
    pub struct Spawner {
        pub col: i32,
        pub row: i32,
        /// One of `tables`. By default, the one called `default`, or else the level's colours.
        pub table: Option<String>,
    }
}

strict_object! {
    /// A loop: after each move, all but the floor goes one cell on.
    #[derive(Clone)]
    #[schema(as = Conveyor)]
    pub struct Conveyor {
        #[schema(value_type = Vec<Position>)]
        pub cells: Vec<LevelPosition>,
    }
}

strict_object! {
    /// Cells that are dealt from the colours of a table.
    #[derive(Clone)]
    #[schema(as = Deal)]
    pub struct Deal {
        #[schema(value_type = Vec<Position>)]
        pub cells: Vec<LevelPosition>,
        pub table: String,
    }
}

strict_object! {
    /// What a win earns for the moves that are left.
    #[derive(Clone)]
    #[schema(as = EndBonus)]
    pub struct EndBonusJson {
        /// Each also becomes a line, and every special goes off.
        pub fire: Option<bool>,
        /// For each move.
        #[schema(minimum = 0, maximum = 1000000)]
        pub points: Option<i64>,
    }
}

strict_object! {
    /// What a spawner draws from.
    #[derive(Clone)]
    #[schema(as = Table)]
    pub struct TableJson {
        #[schema(max_items = 32)]
        pub entries: Vec<EntryJson>,
        pub name: String,
    }
}

strict_object! {
    /// Something that a table gives, or a piece leaves or emits: a `tile`, a `special`, a `piece`, or with none of
    /// them a tile in the level's colours.
    #[derive(Clone, Default)]
    #[schema(as = Entry)]
    pub struct EntryJson {
        /// In `leaves`, alone: the kind of blast that fires, such as `bomb`.
        #[schema(value_type = Option<String>)]
        pub blast: Option<BlastKind>,
        /// In `emits`: how many at a time. The default is 1.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 16)]
        pub count: Option<i64>,
        /// At most once in so many moves. In `emits`: once in so many hits or moves.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 1000000)]
        pub every: Option<i64>,
        /// Of the `piece`. The default is 1.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 9)]
        pub layers: Option<i64>,
        /// In a table: while the board has fewer, this comes for certain.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 1000000)]
        pub least_on_board: Option<i64>,
        /// While the board has so many, no more come.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 1000000)]
        pub most_on_board: Option<i64>,
        /// In `emits`: `hit`, the default, or `move`.
        #[schema(value_type = Option<String>)]
        pub on: Option<Trigger>,
        /// `jelly`, `lock`, `crate`, or one of the level's `pieces`.
        pub piece: Option<String>,
        /// `row`, `column`, `bomb`, `seeker` or `rainbow`.
        #[schema(value_type = Option<String>)]
        pub special: Option<Special>,
        /// A colour's letter, `@`, `*`, or `#` for one of the level's colours.
        pub tile: Option<String>,
        /// In `emits`: `beside`, the default, or `anywhere`.
        #[schema(value_type = Option<String>)]
        pub to: Option<Reach>,
        /// No more than so many in a game.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 1000000)]
        pub total: Option<i64>,
        /// In a table. The default is 1.
        #[schema(value_type = Option<i32>, minimum = 0, maximum = 65536)]
        pub weight: Option<i64>,
    }
}

strict_object! {
    /// Where one piece starts. `row` and `col` are those of its top left cell.
    #[derive(Clone)]
    #[schema(as = Placement)]
    pub struct Placement {
        pub col: i32,
        /// The default is 1.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 32)]
        pub cols: Option<i64>,
        /// In place of its kind's.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 999)]
        pub countdown: Option<i64>,
        /// The default is 1.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 9)]
        pub layers: Option<i64>,
        pub row: i32,
        /// The default is 1.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 32)]
        pub rows: Option<i64>,
    }
}

strict_object! {
    /// A kind of piece that a level declares, and where its pieces start.
    #[derive(Clone)]
    #[schema(as = PieceKind)]
    pub struct KindJson {
        #[schema(max_items = 1024)]
        pub at: Option<Vec<Placement>>,
        /// For a floor: a match or a blast that starts on it lays it under all its cells.
        pub coats: Option<bool>,
        /// The letter of the only colour that hurts it.
        pub color: Option<String>,
        /// It loses one a move, and at 0 the game is lost.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 999)]
        pub countdown: Option<i64>,
        pub emits: Option<EntryJson>,
        /// It never loses a layer, and each hit counts towards its goal.
        pub endless: Option<bool>,
        /// For a body or a cover.
        pub falls: Option<bool>,
        /// For a cover: the tile under it does not match.
        pub hides: Option<bool>,
        /// Any of `match`, `beside` and `blast`. With none it is unbreakable.
        #[schema(value_type = Option<Vec<String>>)]
        pub hit_by: Option<Vec<Stroke>>,
        /// Rows of digits: each cell's layers, with `0` or `.` for none.
        #[schema(value_type = Option<Vec<String>>)]
        pub layers: Option<Rows>,
        pub leaves: Option<EntryJson>,
        #[schema(min_length = 1, max_length = 64)]
        pub name: String,
        /// `body`, `cover`, `floor` or `buried`.
        #[schema(value_type = String)]
        pub slot: Slot,
        /// After a move in which none of it was hit, it takes a neighbouring plain tile.
        pub spreads: Option<bool>,
        /// A line's blast ends here.
        pub stops_blasts: Option<bool>,
        /// For a body or a cover.
        pub swaps: Option<bool>,
    }
}
