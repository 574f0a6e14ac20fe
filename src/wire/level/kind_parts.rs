//! A kind of piece as JSON, and the objects inside one. As in the level, fields are declared in alphabetical order.

use super::parts::EntryJson;
use crate::engine::{BlastKind, CoatFrom, Heading, Pin, Reach, Slot, Trigger, named};
use crate::wire::json::{by_name, short_or_long, strict_object};
use crate::wire::position::{LevelPosition, Position};
use crate::wire::rows::Rows;

named! {
    /// A way of being hit. The first three are the strokes, in their order.
    pub enum Way {
        Match = "match",
        Beside = "beside",
        Blast = "blast",
        Cleared = "cleared",
    }
}

named! {
    pub enum Whom {
        All = "all",
        One = "one",
    }
}
by_name!(Way, Whom);

strict_object! {
    /// A way of being hit that needs a colour, or that counts what goes anywhere.
    #[derive(Clone)]
    #[schema(as = Way)]
    pub struct WayJson {
        /// `match`, `beside`, `blast` or `cleared`.
        #[schema(value_type = String)]
        pub by: Way,
        /// The letter of the colour that hurts in this way, or with `cleared`, of the tiles that count.
        pub color: Option<String>,
        /// With `cleared`: the kind of piece that counts.
        pub piece: Option<String>,
        /// With `cleared`: `all`, the default, or `one`, which hurts only the piece that is nearest to breaking.
        #[schema(value_type = Option<String>)]
        pub to: Option<Whom>,
    }
}

short_or_long! {
    object, "a way's name, or an object with by",
    /// `match`, `beside` or `blast`; or a way with more to say.
    pub enum HitBy {
        #[schema(value_type = String)] Short(Way),
        #[schema(value_type = WayJson)] Long(WayJson),
    }
}

strict_object! {
    /// How a coat spreads.
    #[derive(Clone)]
    pub struct Coat {
        /// `start`: a match or a blast that starts on it. `crossing`: also a line, from where it crosses it.
        /// `touching`: it floods all the joined cells whose tiles are destroyed in a step.
        #[schema(value_type = String)]
        pub from: CoatFrom,
    }
}

short_or_long! {
    object, "true, or an object with from",
    /// `true` is from `start`.
    pub enum Coats {
        #[schema(value_type = bool)] Short(bool),
        #[schema(value_type = Coat)] Long(Coat),
    }
}

short_or_long! {
    list, "a floor's name, or an array of cells",
    /// The name of a floor, or a list of cells.
    #[schema(as = Within)]
    pub enum WithinJson {
        #[schema(value_type = String)] Short(String),
        #[schema(value_type = Vec<Position>)] Long(Vec<LevelPosition>),
    }
}

strict_object! {
    /// Where one piece starts, by the `row` and `col` of its top left cell; or a `count` of pieces that chance places.
    #[derive(Clone)]
    #[schema(as = Placement)]
    pub struct Placement {
        pub col: Option<i32>,
        /// The default is 1.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 32)]
        pub cols: Option<i64>,
        /// So many are placed afresh in each game.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 1024)]
        pub count: Option<i64>,
        /// In place of its kind's.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 999)]
        pub countdown: Option<i64>,
        /// The default is 1.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 999)]
        pub layers: Option<i64>,
        pub row: Option<i32>,
        /// The default is 1.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 32)]
        pub rows: Option<i64>,
        /// With `count`: each lies wholly on this. By default, anywhere.
        pub within: Option<WithinJson>,
    }
}

strict_object! {
    /// What a reaction adds to a game.
    #[derive(Clone)]
    pub struct Addition {
        #[schema(value_type = Option<i32>, minimum = 0, maximum = 100)]
        pub moves: Option<i64>,
        #[schema(minimum = 0, maximum = 1000000)]
        pub points: Option<i64>,
    }
}

strict_object! {
    /// When this happens, do that, there. It has one of `put`, `blast`, `step` and `add`.
    #[derive(Clone)]
    #[schema(as = Reaction)]
    pub struct ReactionJson {
        pub add: Option<Addition>,
        /// The kind of blast that fires, such as `bomb`.
        #[schema(value_type = Option<String>)]
        pub blast: Option<BlastKind>,
        /// How many cells it acts on, or steps over. The default is 1.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 16)]
        pub count: Option<i64>,
        /// Once in so many hits, or moves. The default is 1.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 1000)]
        pub every: Option<i64>,
        /// `hit`, `break`, `move`, `quiet_move` (none of its kind was hit) or `empty` (a floor's cell is left so).
        #[schema(value_type = String)]
        pub on: Trigger,
        pub put: Option<EntryJson>,
        /// It changes places with what is `upstream`, `downstream`, `ahead` or on a `random` side.
        #[schema(value_type = Option<String>)]
        pub step: Option<Heading>,
        /// `self`, the default, `beside` or `anywhere`.
        #[schema(value_type = Option<String>)]
        pub to: Option<Reach>,
    }
}

strict_object! {
    /// A kind of piece that a level declares, and where its pieces start.
    #[derive(Clone)]
    #[schema(as = PieceKind)]
    pub struct KindJson {
        #[schema(max_items = 1024)]
        pub at: Option<Vec<Placement>>,
        /// For a floor: matches and blasts lay more of it.
        pub coats: Option<Coats>,
        /// The letter of the only colour that hurts it.
        pub color: Option<String>,
        /// Colours' letters. It has a layer for each, which they take in any order.
        #[schema(max_items = 8)]
        pub colors: Option<Vec<String>>,
        /// It loses one a move, and at 0 the game cannot go on.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 999)]
        pub countdown: Option<i64>,
        /// Short for a reaction that puts an entry beside it or anywhere, on a hit or a move.
        pub emits: Option<EntryJson>,
        /// It never loses a layer, and each hit counts towards its goal.
        pub endless: Option<bool>,
        /// For a body or a cover: the cells at which it is collected.
        #[schema(value_type = Option<Vec<Position>>, max_items = 1024)]
        pub exits: Option<Vec<LevelPosition>>,
        /// For a body or a cover.
        pub falls: Option<bool>,
        /// For a cover: the tile under it does not match.
        pub hides: Option<bool>,
        /// The ways in which it is hurt. With none it is unbreakable.
        #[schema(max_items = 16)]
        pub hit_by: Option<Vec<HitBy>>,
        /// Rows of digits: each cell's layers, with `0` or `.` for none.
        #[schema(value_type = Option<Vec<String>>)]
        pub layers: Option<Rows>,
        /// Short for a reaction on `break`: an entry that takes its place, or a `blast`.
        pub leaves: Option<EntryJson>,
        #[schema(min_length = 1, max_length = 64)]
        pub name: String,
        /// For what does not fall: tiles fall through it, under any `gravity`.
        pub passes: Option<bool>,
        /// The cells that it steps `ahead` along. Without one, it makes for its nearest exit.
        #[schema(value_type = Option<Vec<Position>>, max_items = 1024)]
        pub path: Option<Vec<LevelPosition>>,
        /// For a floor: any of `swap` and `fall`, which the thing on it cannot do.
        #[schema(value_type = Option<Vec<String>>)]
        pub pins: Option<Vec<Pin>>,
        #[schema(max_items = 8)]
        pub reactions: Option<Vec<ReactionJson>>,
        /// With `false`, a cover is a mark: its tile plays as any other, and the mark breaks with it.
        pub shields: Option<bool>,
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
