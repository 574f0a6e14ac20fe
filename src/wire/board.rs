//! A board, as answers show it and as programs read it.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};

use super::json::strict_object;
use super::rows::Rows;
use crate::engine::{
    self, Bitboard, Color, Kind, KindId, Options, Palette, Pos, Size, Slot, Special, Switch, Tile,
    on_board,
};

/// The field that holds each built-in kind's layers, in a level and in a board.
pub const LAYER_FIELDS: [&str; Kind::BUILT_IN.len()] = ["jelly", "locks", "crates"];

/// Declares a struct with the fields of a board, and then any of its own.
macro_rules! with_board_fields {
    ($(#[$($meta:tt)*])* pub struct $name:ident { $($own:tt)* }) => {
        $crate::wire::json::strict_object! {
            $(#[$($meta)*])*
            pub struct $name {
                /// One string a row: a colour's letter, `.` hole, `*` rainbow, `@` drop, `=` crate,
                /// `_` no tile, `&` a body, `!` a power-up. One string with line breaks is read too.
                #[schema(value_type = Vec<String>)]
                pub(crate) tiles: Rows,
                pub(crate) specials: Option<Vec<PlacedSpecial>>,
                /// Rows of digits: each cell's layers.
                #[schema(value_type = Option<Vec<String>>)]
                pub(crate) jelly: Option<Rows>,
                /// Rows of digits: each cell's layers.
                #[schema(value_type = Option<Vec<String>>)]
                pub(crate) locks: Option<Rows>,
                /// Rows of digits: each cell's layers.
                #[schema(value_type = Option<Vec<String>>)]
                pub(crate) crates: Option<Rows>,
                /// The pieces of the level's own kinds.
                pub(crate) pieces: Option<Vec<PieceJson>>,
                $($own)*
            }
        }
    };
}
pub(crate) use with_board_fields;

with_board_fields! {
    /// A board. Besides `tiles`, it has the fields of the mechanics that its level uses.
    #[derive(Clone, Debug, Default)]
    #[schema(as = Board)]
    pub struct BoardJson {}
}

strict_object! {
    /// A special on the board.
    #[derive(Clone, Debug)]
    pub struct PlacedSpecial {
        pub col: i32,
        /// `row`, `column`, `bomb`, `seeker` or `rainbow`. The list may grow.
        #[schema(value_type = String)]
        pub kind: Special,
        pub row: i32,
    }
}

strict_object! {
    /// A piece of one of the level's own kinds. `row` and `col` are those of its top left cell.
    #[derive(Clone, Debug)]
    #[schema(as = Piece)]
    pub struct PieceJson {
        #[schema(value_type = String)]
        pub name: Cow<'static, str>,
        /// `body`, `cover`, `floor` or `buried`. The list may grow.
        #[schema(value_type = String)]
        pub slot: Slot,
        pub row: i32,
        pub col: i32,
        #[schema(value_type = i32)]
        pub layers: i64,
        /// Only if it has several cells.
        #[schema(value_type = Option<i32>)]
        pub rows: Option<i64>,
        /// Only if it has several cells.
        #[schema(value_type = Option<i32>)]
        pub cols: Option<i64>,
        /// The moves until it loses the game.
        #[schema(value_type = Option<i32>)]
        pub countdown: Option<i64>,
        /// The letters of the colours that it has a layer left for, if its kind has `colors`.
        pub colors: Option<Vec<String>>,
        /// How often it has been hurt, if a reaction of its kind waits for several hits.
        pub times_hit: Option<i64>,
    }
}

/// The letters of some colours, unless there are none.
pub fn letters_of(colors: Palette) -> Option<Vec<String>> {
    (colors != 0).then(|| Color::all_in(colors).map(|color| color.letter().into()).collect())
}

impl PieceJson {
    pub fn of(piece: &engine::Piece, options: &Options) -> Self {
        let engine::Piece { kind, corner, size, layers, countdown, colors, times_hit } = *piece;
        let Kind { name, traits, .. } = &options.kinds[kind.index()];
        let shows_hits = times_hit > 0 && options.rules.has(Switch::BoardsShowTimesHit);
        Self {
            name: name.clone(),
            slot: traits.slot,
            row: corner.row,
            col: corner.col,
            layers: layers.into(),
            rows: (size != Size::ONE).then_some(size.rows.into()),
            cols: (size != Size::ONE).then_some(size.cols.into()),
            countdown: countdown.map(i64::from),
            colors: letters_of(colors),
            times_hit: shows_hits.then_some(times_hit.into()),
        }
    }

    pub fn to_piece(&self) -> Piece {
        let [rows, cols] = [self.rows, self.cols].map(|side| side.unwrap_or(1) as u32);
        let letters = self.colors.iter().flatten().flat_map(|letter| letter.chars());
        Piece {
            name: self.name.to_string(),
            slot: self.slot,
            at: Pos::new(self.row, self.col),
            rows,
            cols,
            layers: self.layers as u32,
            countdown: self.countdown.map(|left| left as u32),
            colors: letters.filter_map(Color::from_letter).collect(),
            times_hit: self.times_hit.unwrap_or(0) as u32,
        }
    }
}

/// Which of a board's optional fields a level's games have.
#[derive(Clone, Copy)]
pub struct Shown {
    specials: bool,
    layers: [bool; LAYER_FIELDS.len()],
}

impl Shown {
    pub fn of(level: &engine::Level) -> Self {
        let specials = level.rules().has(Switch::BoardsAlwaysListSpecials)
            || !level.options.allowed.is_empty()
            || on_board!(&level.start, start => !start.specials().is_empty());
        Self { specials, layers: std::array::from_fn(|kind| level.can_have(KindId(kind as u8))) }
    }
}

impl BoardJson {
    /// The grids of layers, in the order of the built-in kinds.
    pub fn layers(&self) -> [Option<&Rows>; LAYER_FIELDS.len()] {
        [&self.jelly, &self.locks, &self.crates].map(Option::as_ref)
    }

    pub fn of<B: Bitboard>(board: &engine::Board<B>, options: &Options, shown: Shown) -> Self {
        let [jelly, locks, crates] = std::array::from_fn(|kind| {
            shown.layers[kind].then(|| {
                Rows::written(board.size, |out| board.write_layers(KindId(kind as u8), out))
            })
        });
        let special =
            |pos @ Pos { row, col }| Some(PlacedSpecial { row, col, kind: board.special_at(pos)? });
        let piece = |piece| PieceJson::of(&piece, options);
        let declares = board.pieces.as_ref().filter(|_| !options.declared().is_empty());
        Self {
            tiles: Rows::written(board.size, |out| board.write_tiles(out)),
            specials: shown.specials.then(|| {
                board.specials().in_reading_order().into_iter().filter_map(special).collect()
            }),
            jelly,
            locks,
            crates,
            pieces: declares.map(|pieces| pieces.declared().map(piece).collect()),
        }
    }
}

/// A board at one moment. It prints as its rows, and serializes as the server sends it.
///
/// ```
/// use match3::{Game, Level, Pos};
///
/// let level = Level::from_json(r#"{"shape": ["RRGR", "B..Y"], "jelly": ["0200", "0000"]}"#)?;
/// let board = Game::new(&level, "seed")?.board();
/// assert_eq!((board.rows(), board.cols(), board.to_string()), (2, 4, "RRGR\nB..Y\n".into()));
///
/// let cell = board.cell(Pos::new(0, 1)).unwrap();
/// assert_eq!(cell.tile.character(), 'R');
/// assert_eq!((&*cell.pieces[0].name, cell.pieces[0].layers), ("jelly", 2));
/// # Ok::<(), match3::Error>(())
/// ```
#[derive(Clone, Default, Serialize)]
#[serde(transparent)]
pub struct Board(pub(crate) BoardJson);

/// All that is on one position of a [`Board`], which has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Where it is.
    pub at: Pos,
    /// What it shows.
    pub tile: Tile,
    /// The special that its tile is.
    pub special: Option<Special>,
    /// At most one for each slot. Jelly, a lock and a crate are among them.
    pub pieces: Vec<Piece>,
}

/// A blocker, a floor or a buried item. [`Board`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Its kind: `jelly`, `lock`, `crate`, or one that the level declares.
    pub name: String,
    /// Where on its cells it lies.
    pub slot: Slot,
    /// Its top left cell.
    pub at: Pos,
    /// Its height in cells.
    pub rows: u32,
    /// Its width in cells.
    pub cols: u32,
    /// How many more hits it takes.
    pub layers: u32,
    /// The moves until it loses the game.
    pub countdown: Option<u32>,
    /// The colours that it has a layer left for, if its kind has `colors`.
    pub colors: Vec<Color>,
    /// How often it has been hurt, if a reaction of its kind waits for several hits.
    pub times_hit: u32,
}

/// A piece is written as a board lists it.
impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let side = |side: u32| ((self.rows, self.cols) != (1, 1)).then_some(side.into());
        PieceJson {
            name: self.name.clone().into(),
            slot: self.slot,
            row: self.at.row,
            col: self.at.col,
            layers: self.layers.into(),
            rows: side(self.rows),
            cols: side(self.cols),
            countdown: self.countdown.map(i64::from),
            colors: letters_of(self.colors.iter().fold(0, |all, color| all | color.bit())),
            times_hit: (self.times_hit > 0).then_some(self.times_hit.into()),
        }
        .serialize(output)
    }
}

impl Board {
    /// Its height.
    pub fn rows(&self) -> u32 {
        self.0.tiles.size().rows.into()
    }

    /// Its width.
    pub fn cols(&self) -> u32 {
        self.0.tiles.size().cols.into()
    }

    /// Nothing, if the position is off the board.
    pub fn cell(&self, at: Pos) -> Option<Cell> {
        let json = &self.0;
        let tile =
            json.tiles.size().contains(at).then(|| Tile::from_character(json.tiles.at(at)))??;
        let special =
            json.specials.iter().flatten().find(|special| Pos::new(special.row, special.col) == at);
        let built_in = Kind::BUILT_IN.iter().zip(json.layers()).filter_map(|(kind, rows)| {
            let layers = rows?.at(at).to_digit(10).filter(|&layers| layers > 0)?;
            Some(Piece {
                name: kind.name.to_string(),
                slot: kind.traits.slot,
                at,
                rows: 1,
                cols: 1,
                layers,
                countdown: None,
                colors: Vec::new(),
                times_hit: 0,
            })
        });
        let declared = json.pieces.iter().flatten().filter_map(|piece| {
            let [rows, cols] = [piece.rows, piece.cols].map(|side| side.unwrap_or(1) as u32);
            let covers = at.row.wrapping_sub(piece.row).cast_unsigned() < rows
                && at.col.wrapping_sub(piece.col).cast_unsigned() < cols;
            covers.then(|| piece.to_piece())
        });
        Some(Cell {
            at,
            tile,
            special: special.map(|special| special.kind),
            pieces: built_in.chain(declared).collect(),
        })
    }

    /// Every position, holes included, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.tiles.size().positions().filter_map(|at| self.cell(at))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.tiles.text())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&super::json::write(self))
    }
}

/// A tile is written as its character.
impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_char(self.character())
    }
}

/// A colour is written as its letter.
impl Serialize for Color {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_char(self.letter())
    }
}
