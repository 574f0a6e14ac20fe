//! A level as JSON, alone and as the body that creates a game.
//!
//! Fields are declared in alphabetical order, nested ones too: that is the order of the canonical form.

use super::kind_parts::KindJson;
use super::notes::Meta;
use super::parts::{Conveyor, Deal, EndBonusJson, Link, SpawnerJson, TableJson};
use crate::engine::{Gravity, SpecialFamily};
use crate::wire::board::PlacedSpecial;
use crate::wire::boosters::Boosters;
use crate::wire::goal::GoalJson;
use crate::wire::json::strict_object;
use crate::wire::position::LevelPosition;
use crate::wire::rows::Rows;
use crate::wire::{json, position::Position, seed::Seed};

/// Serde cannot both flatten a struct and refuse unknown fields, so the fields are declared twice.
macro_rules! level_fields {
    ($($(#[doc = $doc:literal])+ $(as $name:tt)? [$($schema:tt)*] $field:ident: {$($type:tt)+},)+) => {
        strict_object! {
            /// A level. In a record it is in canonical form.
            #[derive(Clone, Default)]
            #[schema(as = Level)]
            pub struct LevelJson {
                $(
                    $(#[doc = $doc])+
                    $(#[serde(rename = $name)])?
                    #[schema($($schema)*)]
                    pub $field: Option<$($type)+>,
                )+
            }
        }

        strict_object! {
            /// A level, and how to play it. Every field is optional.
            pub struct NewGame {
                $(
                    $(#[doc = $doc])+
                    $(#[serde(rename = $name)])?
                    #[schema($($schema)*)]
                    pub $field: Option<$($type)+>,
                )+
                /// A name in the catalogue, in place of a level's fields. The game gets its newest version.
                #[schema(max_length = 64)]
                #[serde(default, deserialize_with = "json::even_if_empty")]
                pub level: Option<String>,
                /// With `level`: that version, and not the newest.
                pub level_hash: Option<String>,
                /// Decides the deal and every refill. By default the server picks a secret one.
                /// A whole number below 2^53 is read as its digits. With API keys, it needs 32 characters.
                #[schema(value_type = Option<String>, min_length = 1, max_length = 128)]
                pub seed: Option<Seed>,
                /// Any text. The first board is dealt from it, and all later chance from the seed. So games with one `deal`
                /// share a board, and each has secret refills.
                #[schema(value_type = Option<String>, min_length = 1, max_length = 128)]
                pub deal: Option<Seed>,
                /// Your own label, such as a player's id. It is returned as given.
                #[schema(max_length = 128)]
                #[serde(default, deserialize_with = "json::even_if_empty")]
                pub reference: Option<String>,
                /// Shows the game's `seed` and `level` to its player, who can then play with no signal, and look ahead.
                pub offline: Option<bool>,
                /// Up to 8 pairs of short texts, such as `{"ab": "B"}`. They come back on the game, its record and its result.
                pub tags: Option<std::collections::BTreeMap<String, String>>,
                /// When the game ends, whether it is idle or not.
                #[schema(format = DateTime)]
                pub expires_at: Option<String>,
                /// A grant that is the game's first turn, with the `grant_id` `extra`.
                pub extra: Option<crate::wire::goods::Goods>,
                /// For an offline game: its first moves, as on `/games/{id}/moves`. If one is refused, no game is created.
                #[schema(max_items = 1000)]
                pub moves: Option<Vec<crate::wire::moves::RecordedMove>>,
                /// For an offline game: ends it after `moves`.
                pub finish: Option<bool>,
                /// Only with a pass's token: the game's number in the pass, from 1.
                #[schema(value_type = Option<i32>, minimum = 1, maximum = 1000)]
                pub number: Option<i64>,
            }
        }

        impl NewGame {
            /// Moves the level's own fields out.
            pub fn take_level(&mut self) -> LevelJson {
                LevelJson { $($field: self.$field.take(),)+ }
            }
        }
    };
}

level_fields! {
    /// For a text editor: the address of `/level.schema.json`. It is kept, and is in no hash.
    as "$schema" [max_length = 512] schema: {String},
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
    /// Loops that move after each move.
    [max_items = 64] conveyors: {Vec<Conveyor>},
    /// Rows of digits: the layers of crate on each cell, with `0` or `.` for none.
    [value_type = Option<Vec<String>>] crates: {Rows},
    /// Regions with a deal of their own.
    [max_items = 32] deals: {Vec<Deal>},
    /// Rows of `v`, `^`, `<` and `>`: the way that each cell's tile falls. `.` is `v`.
    [value_type = Option<Vec<String>>] directions: {Rows},
    /// Where drops start.
    [max_items = 1024] drops: {Vec<LevelPosition>},
    /// What a win earns for the moves that are left.
    [] end_bonus: {EndBonusJson},
    /// Where drops leave. By default, the last cell of each lane.
    [value_type = Option<Vec<Position>>, max_items = 1024] exits: {Vec<LevelPosition>},
    /// What it takes to win. With none, the game ends as `finished`.
    [max_items = 12] goals: {Vec<GoalJson>},
    /// `through`, the default: tiles fall past blockers. With `stop` they do not, and with `slide` they slide round them.
    [value_type = Option<String>] gravity: {Gravity},
    /// Holes stop tiles, which by default fall through them.
    [] holes_stop: {bool},
    /// Rows of digits: the layers of jelly under each cell, with `0` or `.` for none.
    [value_type = Option<Vec<String>>] jelly: {Rows},
    /// Rows of digits: the layers of lock on each tile, with `0` or `.` for none.
    [value_type = Option<Vec<String>>] locks: {Rows},
    /// The designer's own, such as a `title`, `notes`, a target `win_rate` and `help` for each piece. It is kept, and is in no hash.
    [value_type = Option<Object>] meta: {Meta},
    /// How many swaps a game has. By default there is no limit.
    [value_type = Option<i32>, minimum = 1, maximum = 10000] move_limit: {i64},
    /// The least time between a player's moves, in milliseconds.
    [value_type = Option<i32>, minimum = 1, maximum = 60000] pace_ms: {i64},
    /// The level's own kinds of piece.
    [max_items = 32] pieces: {Vec<KindJson>},
    /// Play on after the goals are met, and judge the game at its end.
    [] play_to_limit: {bool},
    /// A tile that leaves `from` arrives in `to`.
    [max_items = 1024] portals: {Vec<Link>},
    /// Specials have no colour, and fire on a tap or any swap.
    [] power_ups: {bool},
    /// Up to 10,000 colour letters, used for refills before the random stream. Not a secret.
    [] refills: {String},
    /// The height of a full rectangle, in place of `shape`. The default is 8.
    [value_type = Option<i32>, minimum = 1, maximum = 32] rows: {i64},
    /// The version of the rules. By default the newest, which is 3.
    [value_type = Option<i32>] rules: {i64},
    /// One string a row, up to 32 x 32: `#` a random tile, `.` a hole, a letter of `RGBYPOWN` a fixed tile, `_` an empty cell.
    /// Here and for every layer, one string with line breaks is read too.
    [value_type = Option<Vec<String>>] shape: {Rows},
    /// The only cells that make tiles. By default, the first cell of each lane.
    [max_items = 1024] spawners: {Vec<SpawnerJson>},
    /// The specials on the board at the start.
    [max_items = 1024] specials: {Vec<PlacedSpecial>},
    /// Ascending scores, each of which earns a star.
    [max_items = 10] stars: {Vec<i64>},
    /// What spawners draw from.
    [max_items = 32] tables: {Vec<TableJson>},
    /// How many seconds a game lasts, from `/start`.
    [value_type = Option<i32>, minimum = 1, maximum = 86400] time_limit: {i64},
    /// Edges between two cells, across which nothing falls, slides, swaps or spreads.
    [max_items = 2048] walls: {Vec<Link>},
    /// How often each of the level's colours comes.
    [value_type = Option<Vec<i32>>, max_items = 8] weights: {Vec<i64>},
}
