//! Goals in JSON, and how far a game is from each.

use serde::Serialize;

use super::json::{Blank, by_name, given, optional_within, strict_object};
use super::{Error, Reason, notation};
use crate::engine::{self, BlastKind, Color, Fired, Kind, KindId, Special, named};

const MAX_COUNT: u32 = 1_000_000_000;
pub const MAX_SCORE: u64 = 1_000_000_000_000;
const LINE: &str = "line";

named! {
    /// What a [`Goal`] counts, which has an example.
    #[non_exhaustive]
    pub enum GoalKind {
        /// Points.
        Score = "score",
        /// Tiles of one colour.
        Color = "color",
        /// Cells of jelly.
        Jelly = "jelly",
        /// Crates.
        Crates = "crates",
        /// Drops.
        Drops = "drops",
        /// Locks.
        Locks = "locks",
        /// Pieces of a kind that the level declares.
        Piece = "piece",
        /// Cells that lack a coat.
        Coat = "coat",
        /// Specials that fire.
        Special = "special",
        /// Layers of one kind of piece.
        Layers = "layers",
        /// Swaps of two specials.
        Combination = "combination",
    }
}
by_name!(GoalKind);

/// The goal of each built-in kind.
const OF_BUILT_IN: [GoalKind; Kind::BUILT_IN.len()] =
    [GoalKind::Jelly, GoalKind::Locks, GoalKind::Crates];

strict_object! {
    /// Something that a level asks for.
    #[derive(Clone, Debug)]
    #[schema(as = Goal)]
    pub struct GoalJson {
        /// For `color`: the colour's letter.
        pub color: Option<String>,
        /// How many points, tiles or specials. For pieces, layers and drops it is optional, and without it none may be left.
        #[schema(minimum = 1)]
        pub count: Option<i64>,
        /// `score`, `color`, `jelly`, `crates`, `drops`, `locks`, `piece`, `coat`, `special`, `layers` or `combination`. The list may grow.
        #[schema(value_type = String)]
        pub kind: GoalKind,
        /// For `piece`, `coat` and `layers`: the name of a kind of piece. For `combination`, optionally: one such as `bomb_bomb`.
        pub name: Option<String>,
        /// For `special`: a special's kind, or `line` for `row` and `column`.
        pub special: Option<String>,
    }
}

impl GoalJson {
    pub fn of(goal: engine::Goal, kinds: &[Kind]) -> Self {
        let of = |kind, count: Option<u32>| Self {
            color: None,
            count: count.map(i64::from),
            kind,
            name: None,
            special: None,
        };
        let name = |kind: KindId| Some(kinds[kind.index()].name.to_string());
        match goal {
            engine::Goal::Score(count) => {
                Self { count: Some(count as i64), ..of(GoalKind::Score, None) }
            }
            engine::Goal::Color(color, count) => {
                Self { color: Some(color.letter().into()), ..of(GoalKind::Color, Some(count)) }
            }
            engine::Goal::Pieces(kind, count) => match OF_BUILT_IN.get(kind.index()) {
                Some(&own) => of(own, count),
                None => Self { name: name(kind), ..of(GoalKind::Piece, count) },
            },
            engine::Goal::Layers(kind, count) => {
                Self { name: name(kind), ..of(GoalKind::Layers, count) }
            }
            engine::Goal::Combination(kind, count) => Self {
                name: kind.map(|kind| kind.name().into()),
                ..of(GoalKind::Combination, Some(count))
            },
            engine::Goal::Drops(count) => of(GoalKind::Drops, count),
            engine::Goal::Coat(kind) => Self { name: name(kind), ..of(GoalKind::Coat, None) },
            engine::Goal::Special(fired, count) => {
                let special = match fired {
                    Fired::Line => LINE,
                    Fired::One(special) => special.name(),
                };
                Self { special: Some(special.into()), ..of(GoalKind::Special, Some(count)) }
            }
        }
    }

    pub fn read(self, kinds: &[Kind]) -> Result<engine::Goal, Error> {
        use GoalKind::*;
        let Self { color, count, kind, name, special } = self;
        let required = |field| {
            Reason::Required.of_field(field, format!("is required for a {} goal", kind.name()))
        };
        let stray = |field| {
            Reason::NoMeaning
                .of_field(field, format!("a {} goal has none; leave it out", kind.name()))
        };
        let text = |field, value, wanted| match (given::<String>(value), wanted) {
            (None, true) => Err(required(field)),
            (Some(_), false) => Err(stray(field)),
            (value, _) => Ok(value.unwrap_or_default()),
        };
        let color = text("color", color, kind == Color)?;
        let has_a_name =
            matches!(kind, Piece | Coat | Layers) || (kind == Combination && !name.is_blank());
        let name = text("name", name, has_a_name)?;
        let special = text("special", special, kind == Special)?;
        let optional = || optional_within("count", count, 1..=MAX_COUNT);
        let needed = || optional()?.ok_or_else(|| required("count"));
        Ok(match kind {
            Score => engine::Goal::Score(
                optional_within("count", count, 1..=MAX_SCORE)?.ok_or_else(|| required("count"))?,
            ),
            Color => engine::Goal::Color(read_color(&color)?, needed()?),
            Drops => engine::Goal::Drops(optional()?),
            Special => engine::Goal::Special(read_fired(&special)?, needed()?),
            Piece => engine::Goal::Pieces(
                kind_named("name", &name, kinds.iter().map(|kind| &*kind.name))?,
                optional()?,
            ),
            Combination => {
                let only = has_a_name.then(|| read_combination(&name)).transpose()?;
                engine::Goal::Combination(only, needed()?)
            }
            Layers => {
                let id = kind_named("name", &name, kinds.iter().map(|kind| &*kind.name))?;
                if kinds[id.index()].traits.endless {
                    let detail = format!(
                        "{name} is endless, and loses no layer; count its hits with a piece goal"
                    );
                    return Err(Reason::Contradiction.of_field("name", detail));
                }
                engine::Goal::Layers(id, optional()?)
            }
            Coat => {
                let coat = kind_named("name", &name, kinds.iter().map(|kind| &*kind.name))?;
                if !kinds[coat.index()].traits.coats {
                    return Err(Reason::Contradiction.of_field(
                        "name",
                        format!(
                            "{name} does not coat; turn on its coats, or choose a piece that does"
                        ),
                    ));
                }
                optional()?.map_or(Ok(engine::Goal::Coat(coat)), |_| Err(stray("count")))?
            }
            Jelly | Locks | Crates => {
                let own = OF_BUILT_IN
                    .iter()
                    .position(|&own| own == kind)
                    .expect("these three are listed");
                engine::Goal::Pieces(KindId(own as u8), optional()?)
            }
        })
    }
}

pub fn read_color(letter: &str) -> Result<Color, Error> {
    match notation::colors("color", letter).as_deref() {
        Ok(&[color]) => Ok(color),
        _ => Err(Reason::UnknownName.of_field("color", "must be one letter of R G B Y P O W N")),
    }
}

fn read_combination(name: &str) -> Result<BlastKind, Error> {
    BlastKind::named(name).filter(|kind| kind.is_a_combination()).ok_or_else(|| {
        let known = BlastKind::ALL.iter().filter(|kind| kind.is_a_combination());
        let known = Vec::from_iter(known.map(|kind| kind.name())).join(", ");
        Reason::UnknownName.of_field("name", format!("must be one of {known}, or left out for any"))
    })
}

fn read_fired(name: &str) -> Result<Fired, Error> {
    let unknown = || {
        Reason::UnknownName
            .of_field("special", "must be one of line, row, column, bomb, seeker, rainbow")
    };
    if name == LINE {
        Ok(Fired::Line)
    } else {
        Special::named(name).map(Fired::One).ok_or_else(unknown)
    }
}

/// Finds a kind by its name. `names` are those of the level's kinds, in order.
pub fn kind_named<'a>(
    field: &str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<KindId, Error> {
    KindId::all().zip(names.clone()).find(|&(_, known)| known == name).map(|(id, _)| id).ok_or_else(
        || {
            let (name, known) = (super::json::shortened(name), Vec::from_iter(names).join(", "));
            Reason::UnknownName.of_field(
                field,
                format!("there is no piece called {name:?}; the level has {known}"),
            )
        },
    )
}

/// A goal, and how far it is from being met.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct GoalProgress {
    #[serde(flatten)]
    pub goal: GoalJson,
    /// Points, tiles, pieces or cells. 0 means that it is met.
    pub remaining: u64,
}

/// Something that a level asks for, and how far a game is from it.
///
/// ```
/// use match3::{Game, GoalKind, Level};
///
/// let level = Level::from_json(r#"{"goals": [{"kind": "color", "color": "R", "count": 20}]}"#)?;
/// let goal = &Game::new(&level, "seed")?.goals()[0];
/// assert_eq!((goal.kind(), goal.color().unwrap().letter()), (GoalKind::Color, 'R'));
/// assert_eq!((goal.count(), goal.remaining()), (Some(20), 20));
/// # Ok::<(), match3::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Goal(pub(crate) GoalProgress);

impl Goal {
    pub(crate) fn list(
        goals: impl IntoIterator<Item = (engine::Goal, u64)>,
        kinds: &[Kind],
    ) -> Vec<Self> {
        goals
            .into_iter()
            .map(|(goal, remaining)| {
                Self(GoalProgress { goal: GoalJson::of(goal, kinds), remaining })
            })
            .collect()
    }

    /// What it counts.
    pub fn kind(&self) -> GoalKind {
        self.0.goal.kind
    }

    /// The colour that it counts.
    pub fn color(&self) -> Option<Color> {
        Color::from_letter(self.0.goal.color.as_ref()?.chars().next()?)
    }

    /// The piece, the coat, the special or the combination that it counts.
    pub fn name(&self) -> Option<&str> {
        self.0.goal.name.as_deref().or(self.0.goal.special.as_deref())
    }

    /// How many it asks for, unless it asks that none be left.
    pub fn count(&self) -> Option<u64> {
        self.0.goal.count.map(i64::unsigned_abs)
    }

    /// 0 means that it is met.
    pub fn remaining(&self) -> u64 {
        self.0.remaining
    }
}
