//! A level as JSON, alone and as the body that creates a game.
//!
//! Fields are declared in alphabetical order, nested ones too: that is the order of the canonical form.

use crate::engine::{SpecialFamily, named};
use crate::wire::board::{PlacedDrop, PlacedSpecial, Rows};
use crate::wire::json::{by_name, strict_object};
use crate::wire::moves::Boosters;
#[cfg(feature = "server")]
use crate::wire::seed::Seed;

named! {
    pub enum GoalKind {
        Score = "score",
        Color = "color",
        Jelly = "jelly",
        Crates = "crates",
        Drops = "drops",
    }
}
by_name!(GoalKind);

strict_object! {
    /// Something that a level asks for.
    #[derive(Clone, Debug)]
    #[cfg_attr(feature = "server", schema(as = Goal))]
    pub struct GoalJson {
        /// For `color`: the colour's letter.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub color: Option<String>,
        /// For `score` and `color`: how many points or tiles.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "server", schema(minimum = 1))]
        pub count: Option<i64>,
        /// `score`, `color`, `jelly`, `crates` or `drops`. The list may grow.
        #[cfg_attr(feature = "server", schema(value_type = String))]
        pub kind: GoalKind,
    }
}

/// Serde cannot both flatten a struct and refuse unknown fields, so the fields are declared twice.
macro_rules! level_fields {
    ($($(#[doc = $doc:literal])+ [$($schema:tt)*] $field:ident: {$($type:tt)+},)+) => {
        strict_object! {
            /// A level. In a record it is in canonical form.
            #[derive(Default)]
            #[cfg_attr(feature = "server", schema(as = Level))]
            pub struct LevelJson {
                $(
                    $(#[doc = $doc])+
                    #[serde(skip_serializing_if = "Option::is_none")]
                    #[cfg_attr(feature = "server", schema($($schema)*))]
                    pub $field: Option<$($type)+>,
                )+
            }
        }

        #[cfg(feature = "server")]
        strict_object! {
            /// A level, and how to play it. Every field is optional.
            pub struct NewGame {
                $(
                    $(#[doc = $doc])+
                    #[schema($($schema)*)]
                    pub $field: Option<$($type)+>,
                )+
                /// Decides the deal and every refill. By default the server picks a secret one.
                /// A whole number below 2^53 is read as its digits. With API keys, it needs 32 characters.
                #[schema(value_type = Option<String>, min_length = 1, max_length = 128)]
                pub seed: Option<Seed>,
                /// Your own label, such as a player's id. It is returned as given.
                #[schema(max_length = 128)]
                pub reference: Option<String>,
                /// The version of the rules. The default is 1, for ever.
                #[schema(value_type = Option<i32>)]
                pub rules: Option<i64>,
            }
        }

        #[cfg(feature = "server")]
        impl NewGame {
            pub fn take_level(&mut self) -> LevelJson {
                LevelJson { $($field: self.$field.take(),)+ }
            }
        }
    };
}

level_fields! {
    /// Which specials a match can make: any of `line`, `bomb`, `rainbow`, `seeker`.
    [value_type = Option<Vec<String>>, max_items = 16] allow_specials: {Vec<SpecialFamily>},
    /// The boosters that a game starts with.
    [] boosters: {Boosters},
    /// How many colours are dealt. The default is 5.
    [value_type = Option<i32>, minimum = 3, maximum = 8] colors: {i64},
    /// The width of a full rectangle, in place of `shape`. The default is 8.
    [value_type = Option<i32>, minimum = 1, maximum = 32] cols: {i64},
    /// How many times a game may stop at `out_of_moves` and wait for a grant.
    [value_type = Option<i32>, minimum = 0, maximum = 100] continues: {i64},
    /// Rows of digits: the layers of crate on each cell, with `0` or `.` for none.
    [value_type = Option<Vec<String>>] crates: {Rows},
    /// Where drops start.
    [max_items = 1024] drops: {Vec<PlacedDrop>},
    /// What it takes to win. With none, the game ends as `finished`.
    [max_items = 12] goals: {Vec<GoalJson>},
    /// Rows of digits: the layers of jelly under each cell, with `0` or `.` for none.
    [value_type = Option<Vec<String>>] jelly: {Rows},
    /// Rows of digits: the layers of lock on each tile, with `0` or `.` for none.
    [value_type = Option<Vec<String>>] locks: {Rows},
    /// How many swaps a game has. By default there is no limit.
    [value_type = Option<i32>, minimum = 1, maximum = 10000] move_limit: {i64},
    /// Play on after the goals are met, and judge the game at its end.
    [] play_to_limit: {bool},
    /// Up to 10,000 colour letters, used for refills before the random stream. Not a secret.
    [] refills: {String},
    /// The height of a full rectangle, in place of `shape`. The default is 8.
    [value_type = Option<i32>, minimum = 1, maximum = 32] rows: {i64},
    /// One string a row, up to 32 x 32: `#` a random tile, `.` a hole, a letter of `RGBYPOWN` a fixed tile.
    /// Here and for every layer, one string with line breaks is read too.
    [value_type = Option<Vec<String>>] shape: {Rows},
    /// The specials on the board at the start.
    [max_items = 1024] specials: {Vec<PlacedSpecial>},
    /// Ascending scores, each of which earns a star.
    [max_items = 10] stars: {Vec<i64>},
}
