//! The objects inside a level. As in the level, fields are declared in alphabetical order.

use crate::engine::{BlastKind, Reach, Special, Trigger};
use crate::wire::json::strict_object;
use crate::wire::position::{LevelPosition, Position};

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
    pub struct SpawnerJson {
        pub col: i32,
        /// It fills its own cell before the cell upstream may.
        pub first: Option<bool>,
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
    /// Something that a table gives, or a piece puts: a `tile`, a `special`, a `piece`, or with none of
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
        /// With `once_in`: the table's draw, from 1, as which it first comes. The default is `once_in`.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 1000000)]
        pub first: Option<i64>,
        /// Of the `piece`. The default is 1.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 999)]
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
        /// In a table: it comes as one draw in so many, and at no other time.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 1000000)]
        pub once_in: Option<i64>,
        /// `jelly`, `lock`, `crate`, or one of the level's `pieces`.
        pub piece: Option<String>,
        /// `row`, `column`, `bomb`, `seeker` or `rainbow`.
        #[schema(value_type = Option<String>)]
        pub special: Option<Special>,
        /// Outside a table, in place of an entry: the table to draw one from.
        pub table: Option<String>,
        /// A colour's letter, `@`, `*`, or `#` for one of the level's colours. A piece can also put `same`, the
        /// colour of the tile under it, or `next`, the one after that.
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
