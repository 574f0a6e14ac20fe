//! Which fields each version of the rules has.

use crate::engine::{
    CoatFrom, Effect, Form, Goal, Gravity, Kind, KindId, Options, Piece, Rules, Setup, Slot,
    Switch, Tile,
};
use crate::wire::json::given;
use crate::wire::{Code, Error, Reason};

/// A field, the switch that brought something to it, and whether a level uses that.
type Feature = (&'static str, Switch, fn(&Options) -> bool);

const FEATURES: [Feature; 22] = {
    use Switch::{DeclaredPieces as Declared, MoreBoosters, Reactions};
    [
        ("goals", Reactions, |level| level.goals.iter().any(counts_layers_or_combinations)),
        ("pieces", Reactions, |level| level.declared().iter().any(needs_reactions)),
        ("spawners", Reactions, |level| level.course.spawners.iter().any(|it| it.is_first)),
        ("tables", Reactions, has_later_tables),
        ("boosters", MoreBoosters, |level| level.boosters.has_later_boosters()),
        ("conveyors", Declared, |level| !level.course.conveyors.is_empty()),
        ("deals", Declared, |level| !level.deals.is_empty()),
        ("directions", Declared, |level| !level.course.directions.is_empty()),
        ("end_bonus", Declared, |level| level.end_bonus.is_some()),
        ("exits", Declared, |level| !level.course.exits.is_empty()),
        ("goals", Declared, |level| !level.goals.iter().all(is_one_of_the_first)),
        ("gravity", Declared, |level| level.course.gravity != Gravity::Through),
        ("holes_stop", Declared, |level| level.course.holes_stop),
        ("pace_ms", Declared, |level| level.pace_ms.is_some()),
        ("pieces", Declared, |level| !level.declared().is_empty()),
        ("portals", Declared, |level| !level.course.portals.is_empty()),
        ("power_ups", Declared, |level| level.power_ups),
        ("spawners", Declared, |level| !level.course.spawners.is_empty()),
        ("tables", Declared, |level| !level.tables.is_empty()),
        ("time_limit", Declared, |level| level.time_limit.is_some()),
        ("walls", Declared, |level| !level.course.walls.is_empty()),
        ("weights", Declared, |level| level.weights.is_some()),
    ]
};

fn is_one_of_the_first(goal: &Goal) -> bool {
    matches!(
        goal,
        Goal::Score(_)
            | Goal::Color(..)
            | Goal::Pieces(KindId::JELLY | KindId::CRATE, None)
            | Goal::Drops(None)
    )
}

fn counts_layers_or_combinations(goal: &Goal) -> bool {
    matches!(goal, Goal::Layers(..) | Goal::Combination(..))
}

fn has_many_layers(piece: Option<(KindId, u16)>) -> bool {
    piece.is_some_and(|(_, layers)| layers > Piece::MAX_LAYERS_IN_A_GRID)
}

fn has_later_tables(level: &Options) -> bool {
    level.tables.iter().any(|table| {
        !table.name.is_ascii()
            || table.entries.iter().any(|it| it.limits.once_in > 0 || has_many_layers(it.piece))
    })
}

fn needs_reactions(kind: &Kind) -> bool {
    let traits = &kind.traits;
    let is_later = |effect| match effect {
        Effect::Put(entry) => entry.relative.is_some() || has_many_layers(entry.piece),
        Effect::Blast(_) => traits.slot == Slot::Buried,
        _ => true,
    };
    kind.reactions.iter().any(|it| it.form == Form::Long || is_later(it.effect))
        || !kind.name.is_ascii()
        || (traits.is_mark || traits.pins_swap || traits.pins_fall || traits.passes)
        || (traits.colors != 0 || traits.bound != [0; _] || traits.is_hit_from_afar)
        || (traits.has_exits || traits.coats_from != CoatFrom::Start)
}

/// The version that was asked for, if any.
pub fn check_rules(rules: Option<i64>) -> Result<Option<Rules>, Error> {
    let known = |asked: i64| {
        Rules::ALL.into_iter().find(|&rules| rules as i64 == asked).ok_or_else(|| {
            let newest = Rules::NEWEST as u8;
            let detail = format!(
                "this release knows rules 1 to {newest}, not {asked}; send a version that it knows"
            );
            Error::new(Code::UnknownRules, detail).because(Reason::UnknownName).in_field("rules")
        })
    };
    given(rules).map(known).transpose()
}

fn require(rules: Rules, switch: Switch, field: &str, is_used: bool) -> Result<(), Error> {
    if rules.has(switch) || !is_used {
        return Ok(());
    }
    let detail = format!(
        "has something that came with rules {}, and the level asks for rules {}; let it play by the newest",
        switch.since() as u8,
        rules as u8
    );
    Err(Reason::NeedsLaterRules.of_field(field, detail))
}

/// Refuses what the level's rules lack. `shape` is its cells.
pub(super) fn check_options(options: &Options, shape: &[Tile]) -> Result<(), Error> {
    for (field, switch, is_used) in FEATURES {
        require(options.rules, switch, field, is_used(options))?;
    }
    require(options.rules, Switch::DeclaredPieces, "shape", shape.contains(&Tile::Empty))
}

/// The same for the pieces that it starts with.
pub(super) fn check_pieces(setup: &Setup<'_>) -> Result<(), Error> {
    let is_later = !setup.scatters.is_empty()
        || setup.pieces.iter().any(|piece| piece.layers > Piece::MAX_LAYERS_IN_A_GRID);
    require(setup.options.rules, Switch::Reactions, "pieces", is_later)
}
